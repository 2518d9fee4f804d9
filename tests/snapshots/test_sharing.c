// What a snapshot writes once for many comes back to each, however many there are.
#include "saving.h"

#include <stdlib.h>

enum { BRAINS = 20, TURNS = LURK_HISTORY_LENGTH + 3 };

// The world goes on for a while in between, so that nothing is merely left as it was.
static void save_move_and_restore(lurk_id mover) {
  uint32_t size;
  uint64_t hash = state_hash();
  assert_ok(lurk_save_snapshot(world, NULL, 0, NULL, 0, &size));
  void *bytes = malloc(size);
  assert_ok(lurk_save_snapshot(world, NULL, 0, bytes, size, &size));
  move_to(mover, lurk_xy(-50, 0));
  tick();
  assert_ok(lurk_restore_snapshot(world, bytes, size, true));
  free(bytes);
  assert_int_equal(state_hash(), hash);
}

// Every third is common to all, and the others are far more than there are phrases.
static const char *reason_for(uint32_t brain, uint32_t turn) {
  static char text[LURK_MAX_REASON + 1];
  (void)snprintf(text, sizeof text, "a long start that all of them share, then %u",
                 turn % 3 ? (unsigned)(brain * TURNS + turn) : 0);
  return text;
}

static void every_transition_keeps_its_reason(void) {
  lurk_id kind, actors[BRAINS];
  lurk_state_def def = lurk_default_state();
  assert_ok(lurk_add_kind(world, "fickle", LURK_NONE, &kind));
  assert_ok(lurk_add_state(lurk_get_chart(world, kind), "on", &def));
  assert_ok(lurk_add_state(lurk_get_chart(world, kind), "off", &def));
  for (uint32_t i = 0; i < BRAINS; i++)
    assert_ok(lurk_set_brain(world, actors[i] = add_actor(i, 0, GUARDS), kind));
  tick();
  for (uint32_t turn = 0; turn < TURNS; turn++, tick())
    for (uint32_t i = 0; i < BRAINS; i++)
      assert_ok(lurk_request_state(lurk_get_brain(world, actors[i]), turn % 2 ? "on" : "off",
                                   reason_for(i, turn)));
  save_move_and_restore(actors[0]);
  for (uint32_t i = 0; i < BRAINS; i++) {
    lurk_transition history[LURK_HISTORY_LENGTH];
    uint32_t count;
    assert_ok(lurk_get_history(lurk_get_brain(world, actors[i]), history, COUNT(history), &count));
    assert_int_equal(count, COUNT(history));
    for (uint32_t k = 0; k < count; k++)
      assert_string_equal(history[k].reason, reason_for(i, TURNS - 1 - k));
  }
}

// Those in view are spread over the slots of a large crowd. Half of them are then only remembered.
static void every_percept_keeps_its_place(void) {
  enum { CROWD = 18000, EVERY = 60, SEEN = CROWD / EVERY };
  lurk_id watcher = add_actor(0, 0, GUARDS), targets[SEEN];
  lurk_sight_def sight = level_sight();
  sight.range = sight.lose_range = 20;
  sight.memory = 10;
  add_sensor(watcher, sight);
  for (uint32_t i = 0; i < CROWD; i++) {
    lurk_id actor = add_actor(i % EVERY ? -100 : 2 + i / 2048.0, 0, PLAYERS);
    if (i % EVERY == 0) targets[i / EVERY] = actor;
  }
  tick();
  for (uint32_t i = 0; i < SEEN; i += 2) move_to(targets[i], lurk_xy(-100, 0));
  tick();
  save_move_and_restore(targets[SEEN - 1]);
  assert_int_equal(count_percepts(watcher), SEEN);
  for (uint32_t i = 0; i < SEEN; i++) {
    lurk_percept percept = percept_of(watcher, targets[i]);
    assert_int_equal(percept.current, i % 2);
    assert_near(percept.position.x, 2 + i * EVERY / 2048.0, 0);
  }
}

static lurk_vec3 first_patrol_point(lurk_id actor, uint32_t expected_count) {
  lurk_vec3 point;
  uint32_t count;
  assert_ok(lurk_get_patrol(world, actor, &point, 1, &count));
  assert_int_equal(count, expected_count);
  return point;
}

// A restore keeps the memory of those that are the same.
static void names_and_patrols_come_back_whether_or_not_they_have_changed(void) {
  static snapshot saved;
  const lurk_vec3 points[] = {at(1, 0), at(2, 0), at(3, 0)};
  const char *const later_names[] = {"watch", "watchman", "wat", NULL};
  lurk_id actors[COUNT(later_names)];
  for (uint32_t i = 0; i < COUNT(actors); i++) {
    actors[i] = add_actor(i, 0, GUARDS);
    SET_ACTOR(actors[i], name, "watch");
    assert_ok(lurk_set_patrol(world, actors[i], points, 2));
  }
  save(&saved);
  for (uint32_t i = 0; i < COUNT(actors); i++) SET_ACTOR(actors[i], name, later_names[i]);
  assert_ok(lurk_set_patrol(world, actors[1], points + 1, 2));
  assert_ok(lurk_set_patrol(world, actors[2], points, 3));
  assert_ok(lurk_set_patrol(world, actors[3], NULL, 0));
  restore(&saved);
  for (uint32_t i = 0; i < COUNT(actors); i++) {
    assert_string_equal(actor_def(actors[i]).name, "watch");
    assert_true(first_patrol_point(actors[i], 2).x == 1);
  }
}

typedef struct scratch {
  uint32_t saved, unsaved;
} scratch;

static lurk_moment latest_moment;

static void note_moment(const lurk_moment *now) { latest_moment = *now; }

static lurk_id add_scribbler_kind(void) {
  static const lurk_member members[] = {{"saved", offsetof(scratch, saved), LURK_MEMBER_INT32, 1}};
  lurk_id kind;
  lurk_state_def def = lurk_default_state();
  lurk_fact_def fact = lurk_default_fact();
  def.data_size = sizeof(scratch);
  def.members = members;
  def.member_count = COUNT(members);
  def.update = note_moment;
  assert_ok(lurk_add_kind(world, "scribbler", LURK_NONE, &kind));
  lurk_chart *chart = lurk_get_chart(world, kind);
  assert_ok(lurk_set_root(chart, &def));
  assert_ok(lurk_add_state(chart, "first", &def));
  assert_ok(lurk_add_state(chart, "second", &def));
  assert_ok(lurk_add_fact(chart, "mood", &fact));
  return kind;
}

// Leaves a mark on every part of a brain.
static lurk_id add_scribbler(lurk_id kind) {
  lurk_id actor = add_actor(5, 0, GUARDS);
  SET_ACTOR(actor, user, 99);
  assert_ok(lurk_set_brain(world, actor, kind));
  lurk_machine *brain = lurk_get_brain(world, actor);
  tick();
  assert_ok(lurk_request_state(brain, "second", "scribbles"));
  tick();
  *(scratch *)latest_moment.data = *(scratch *)latest_moment.root_data = (scratch){7, 7};
  assert_ok(lurk_set_fact(brain, "mood", 7));
  assert_ok(lurk_start_timer(brain, 0, 7));
  assert_ok(lurk_finish_state(brain, "is done"));
  assert_ok(lurk_suspend_machine(brain, true));
  return actor;
}

static void a_brain_keeps_nothing_of_the_actor_that_had_its_slot(void) {
  static snapshot saved;
  const scratch blank = {0};
  lurk_id kind = add_scribbler_kind(), actor = add_actor(0, 0, GUARDS);
  SET_ACTOR(actor, user, 1);
  assert_ok(lurk_set_brain(world, actor, kind));
  tick();
  save(&saved);
  tick();
  uint64_t expected = state_hash();
  assert_ok(lurk_remove_actor(world, actor));
  tick();
  tick();
  const lurk_machine *used = lurk_get_brain(world, add_scribbler(kind));
  restore(&saved);
  assert_ptr_equal(lurk_get_brain(world, actor), used);
  latest_moment = (lurk_moment){0};
  tick();
  assert_int_equal(latest_moment.actor, actor);
  assert_int_equal(latest_moment.user, 1);
  assert_memory_equal(latest_moment.data, &blank, sizeof blank);
  assert_memory_equal(latest_moment.root_data, &blank, sizeof blank);
  assert_int_equal(state_hash(), expected);
}

// The refusal comes last of all, when everything has been loaded.
static void a_strict_refusal_leaves_the_world_its_brains_names_and_patrols(void) {
  static snapshot saved;
  const lurk_vec3 points[] = {at(1, 0), at(2, 0)};
  lurk_id kind = add_scribbler_kind(), actor = add_actor(0, 0, GUARDS);
  SET_ACTOR(actor, name, "watch");
  assert_ok(lurk_set_patrol(world, actor, points, COUNT(points)));
  assert_ok(lurk_set_brain(world, actor, kind));
  save(&saved);
  assert_ok(lurk_set_brain(world, actor, LURK_NONE));
  assert_ok(lurk_add_rule(lurk_get_chart(world, kind), "first", "second", "mood", 0, NULL));
  assert_ok(lurk_set_brain(world, actor, kind));
  tick();
  *(scratch *)latest_moment.root_data = (scratch){7, 7};
  uint64_t before = state_hash();
  assert_refused(lurk_restore_snapshot(world, saved.bytes, saved.count, true), LURK_ERROR_ARGUMENT,
                 "a strict restore");
  assert_int_equal(state_hash(), before);
  assert_int_equal(((scratch *)latest_moment.root_data)->unsaved, 7);
  assert_string_equal(actor_def(actor).name, "watch");
  assert_true(first_patrol_point(actor, 2).x == 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(every_transition_keeps_its_reason, IN_2D),
      TEST(every_percept_keeps_its_place, IN_2D),
      TEST(names_and_patrols_come_back_whether_or_not_they_have_changed, IN_2D),
      TEST(a_brain_keeps_nothing_of_the_actor_that_had_its_slot, IN_2D),
      TEST(a_strict_refusal_leaves_the_world_its_brains_names_and_patrols, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
