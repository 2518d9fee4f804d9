// Evidence: who finds a body, an open door or a trace, and how often.
#include "arena.h"
#include "saving.h"

enum { TRACE_USER = 77, OTHERS = 3 };

static void make_vigilant(lurk_id actor, float interval) {
  lurk_vigilance_def def = lurk_default_vigilance(world);
  def.interval = interval;
  assert_ok(lurk_set_vigilance(world, actor, &def));
}

static lurk_id add_finder(double x, double y, uint32_t team) {
  lurk_id finder = add_actor(x, y, team);
  lurk_sight_def sight = level_sight();
  sight.attitudes = LURK_WATCH_HOSTILE;
  sensor = add_sensor(finder, sight);
  make_vigilant(finder, 0);
  return finder;
}

static lurk_id add_corpse(double x, double y, uint32_t team) {
  lurk_id corpse = add_actor(x, y, team);
  slay(corpse);
  return corpse;
}

static lurk_id add_piece(lurk_id door, lurk_vec3 position) {
  lurk_evidence_def def = lurk_default_evidence(world);
  def.door = door;
  def.position = position;
  def.user = TRACE_USER;
  lurk_id id;
  assert_ok(lurk_add_evidence(world, &def, &id));
  return id;
}

static lurk_id add_trace(double x, double y) { return add_piece(LURK_NONE, at_height(x, y, 0.9)); }

static lurk_finding find_of(lurk_id actor) {
  lurk_finding find;
  assert_ok(lurk_get_finding(world, actor, &find));
  return find;
}

static uint32_t finds_in(int ticks) {
  uint32_t count = 0;
  for (; ticks > 0; ticks--) {
    tick();
    count += count_events(LURK_EVENT_FOUND);
  }
  return count;
}

static void a_friends_body_gives_one_event_and_a_percept_at_the_place(void) {
  guard = add_finder(0, 0, GUARDS);
  add_corpse(4, -1, PLAYERS);
  add_corpse(4, 0, LURK_NO_TEAM);
  lurk_id corpse = add_corpse(6, 2, GUARDS);
  add_body(corpse, 0);
  assert_int_equal(finds_in(1), 1);
  assert_events(guard, corpse, "found");
  lurk_percept percept = percept_of(guard, LURK_NONE);
  assert_true(percept.current && percept.sense == LURK_SENSE_EVIDENCE);
  assert_at(percept.position, at(6, 2));
  assert_true(find_of(guard).subject == corpse && find_of(guard).age == 0);
  assert_int_equal(finds_in(30), 0);
  assert_near(find_of(guard).age, 0.5, 1e-6);
}

static bool occlude_all(void *context, lurk_world *caller, const lurk_occlude_batch *batch) {
  (void)context, (void)caller;
  for (uint32_t i = 0; i < batch->count; i++) batch->blocked[i] = true;
  return true;
}

// Each of these hides what is at (6, 0) from a finder at the origin, and then shows it again.
static void hide(int way, bool hides) {
  static lurk_id cover;
  lurk_smoke_def smoke = lurk_default_smoke(world);
  smoke.a = smoke.b = at_height(3, 0, 0.9);
  smoke.radius = smoke.depth = 1;
  if (way == 0) face(guard, hides ? -1 : 1, 0);
  if (way == 1) SET_SENSOR(sensor, range, hides ? 5.9F : 6.1F);
  if (way == 2) SET_SENSOR(sensor, enabled, !hides);
  if (way == 3) assert_ok(lurk_set_ambient(world, hides ? 0.05F : 0.2F));
  if (way == 4 && hides) cover = add_wall(2, -1, 3, 1);
  if (way == 5 && hides) cover = add_body(add_actor(3, 0, GUARDS), 0);
  if ((way == 4 || way == 5) && !hides) assert_ok(lurk_remove_solid(world, cover));
  if (way == 6)
    assert_ok(hides ? lurk_add_smoke(world, &smoke, &cover) : lurk_remove_smoke(world, cover));
  if (way == 7)
    assert_ok(hides ? lurk_add_occluder(world, occlude_all, NULL, &cover)
                    : lurk_remove_hook(world, cover));
}

static void whatever_stops_sight_hides_evidence(void) {
  for (int i = 0; i < 16; i++) {
    restart();
    guard = add_finder(0, 0, GUARDS);
    assert_ok(lurk_add_occluder(world, occlude_nothing, NULL, &(lurk_id){0}));
    hide(i / 2, true);
    lurk_id piece = i % 2 ? add_corpse(6, 0, GUARDS) : add_trace(6, 0);
    assert_int_equal(finds_in(3), 0);
    hide(i / 2, false);
    assert_int_equal(finds_in(3), 1);
    assert_int_equal(find_of(guard).subject, piece);
  }
}

static void a_body_in_a_locker_is_not_found_until_it_is_dragged_out(void) {
  guard = add_finder(0, 0, GUARDS);
  lurk_id corpse = add_corpse(-40, 0, GUARDS);
  SET_ACTOR(corpse, hidden, true);
  move_to(corpse, at(5, 0));
  assert_int_equal(finds_in(3), 0);
  SET_ACTOR(corpse, hidden, false);
  assert_int_equal(finds_in(3), 1);
}

static void befriend_all(void *context, lurk_world *caller, const lurk_classify_batch *batch) {
  (void)caller;
  for (uint32_t i = 0; i < batch->count; i++) batch->attitudes[i] = *(const uint32_t *)context;
}

static void a_classifier_decides_whose_body_is_a_friends(void) {
  uint32_t attitude = LURK_NEUTRAL;
  guard = add_finder(0, 0, GUARDS);
  assert_ok(lurk_add_classifier(world, befriend_all, &attitude, 0, &(lurk_id){0}));
  add_corpse(5, 0, GUARDS);
  add_corpse(5, 1, PLAYERS);
  assert_int_equal(finds_in(3), 0);
  attitude = LURK_FRIENDLY;
  assert_int_equal(finds_in(3), 2);
}

static void each_team_finds_a_piece_once_and_so_does_each_loner(void) {
  static const uint32_t teams[] = {GUARDS, GUARDS, OTHERS, LURK_NO_TEAM, LURK_NO_TEAM};
  lurk_id finders[COUNT(teams)], trace = add_trace(6, 0);
  for (uint32_t i = 0; i < COUNT(teams); i++) finders[i] = add_finder(0, i, teams[i]);
  assert_int_equal(finds_in(5), 4);
  assert_int_equal(find_of(finders[1]).count, 0);
  assert_int_equal(find_of(finders[0]).subject_user, TRACE_USER);
  assert_ok(lurk_reset_actor(world, finders[0]));
  assert_ok(lurk_reset_actor(world, finders[3]));
  assert_int_equal(finds_in(5), 1);
  assert_ok(lurk_remove_evidence(world, trace));
  assert_false(lurk_exists(world, trace));
  assert_ok(lurk_dismiss_evidence(world, finders[1], add_trace(6, 0)));
  assert_int_equal(finds_in(5), 3);
}

static void a_body_is_new_after_each_death(void) {
  guard = add_finder(0, 0, GUARDS);
  lurk_id corpse = add_corpse(5, 0, GUARDS);
  assert_int_equal(finds_in(5), 1);
  assert_ok(lurk_reset_actor(world, corpse));
  assert_int_equal(finds_in(5), 0);
  slay(corpse);
  assert_int_equal(finds_in(5), 1);
  assert_ok(lurk_remove_actor(world, corpse));
  assert_int_equal(finds_in(5), 0);
  add_corpse(5, 0, GUARDS);
  assert_int_equal(finds_in(5), 1);
}

static void a_look_finds_a_body_before_the_rest_and_then_the_nearest(void) {
  guard = add_finder(0, 0, GUARDS);
  lurk_id order[3] = {add_corpse(9, 0, GUARDS)};
  order[2] = add_trace(5, 0);
  order[1] = add_trace(4, 0);
  for (int i = 0; i < 3; i++) {
    assert_int_equal(finds_in(1), 1);
    assert_int_equal(find_of(guard).subject, order[i]);
  }
}

static void looks_are_spread_over_the_interval_but_a_death_is_seen_at_once(void) {
  for (uint32_t i = 0; i < 60; i++) make_vigilant(guard = add_finder(0, 0, 10 + i), 0.5F);
  add_trace(5, 0);
  uint32_t total = 0;
  for (int i = 0; i < 31; i++) {
    uint32_t count = finds_in(1);
    assert_in_range(count, 0, 4);
    total += count;
  }
  assert_int_equal(total, 60);
  add_corpse(5, 0, actor_def(guard).team);
  assert_int_equal(finds_in(1), 1);
}

static void a_door_is_amiss_each_time_that_someone_else_leaves_it_open(void) {
  add_yard();
  add_doorway(-1, 1);
  lurk_id door = add_door(-1, 1), unmarked = add_wall(-3, 1, -2, 2);
  add_piece(door, at(0, 0));
  lurk_id finder = add_finder(-8, 0, GUARDS);
  assert_ok(lurk_enable_solid(world, unmarked, false));
  for (uint32_t i = 0; i < 4; i++) {
    assert_ok(lurk_enable_solid(world, door, true));
    assert_int_equal(finds_in(3), 0);
    move_to(guard, at(-5, 0));
    SET_ACTOR(guard, team, i == 1 ? GUARDS : PLAYERS);
    SET_MOVEMENT(guard, opens, LURK_ALL_LAYERS);
    if (i == 0) assert_ok(lurk_enable_solid(world, door, false));
    if (i == 3) assert_ok(lurk_set_attitude(world, GUARDS, PLAYERS, LURK_FRIENDLY));
    go_to(guard, at(5, 0));
    assert_int_equal(finds_in(240), i % 2 == 0);
    assert_false(is_enabled(door));
  }
  lurk_finding find = find_of(finder);
  assert_true(find.subject == door && find.subject_user == DOOR_USER);
  assert_int_equal(find.clue, LURK_CLUE_DOOR);
}

static void it_finds_only_the_clues_that_it_looks_for(void) {
  guard = add_finder(0, 0, GUARDS);
  lurk_vigilance_def def = lurk_default_vigilance(world);
  def.finds = LURK_FIND_BODIES;
  assert_ok(lurk_set_vigilance(world, guard, &def));
  add_trace(5, 0);
  assert_int_equal(finds_in(30), 0);
  assert_ok(lurk_set_vigilance(world, guard, NULL));
  add_corpse(5, 0, GUARDS);
  assert_int_equal(finds_in(30), 0);
}

static void bad_calls_are_refused(void) {
  guard = add_finder(0, 0, GUARDS);
  lurk_evidence_def def = lurk_default_evidence(world);
  def.door = guard;
  assert_bad_id(lurk_add_evidence(world, &def, NULL));
  assert_bad(lurk_dismiss_evidence(world, guard, guard), "is alive");
  assert_bad_id(lurk_remove_evidence(world, guard));
  assert_bad(lurk_get_finding(world, guard, NULL), "find");
}

static void a_restore_brings_back_who_had_found_what(void) {
  static snapshot before, after;
  lurk_id door = add_wall(5, 2, 6, 3);
  guard = add_finder(0, 0, GUARDS);
  add_piece(door, at(0, 0));
  lurk_id trace = add_trace(5, -1);
  assert_ok(lurk_enable_solid(world, door, false));
  add_corpse(5, 0, GUARDS);
  assert_int_equal(find_of(guard).subject, trace);
  save(&before);
  assert_int_equal(finds_in(5), 2);
  uint64_t hash = state_hash();
  save(&after);
  assert_ok(lurk_remove_evidence(world, trace));
  restore(&before);
  assert_int_equal(finds_in(5), 2);
  assert_int_equal(state_hash(), hash);
  restore(&after);
  assert_int_equal(finds_in(5), 0);
  assert_int_equal(find_of(guard).count, 3);
}

static void a_step_that_runs_out_of_memory_loses_no_find_and_doubles_none(void) {
  size_t refusals = 0;
  for (lurk_status status = LURK_ERROR_MEMORY; status != LURK_OK; refusals++) {
    restart();
    add_corpse(5, 0, GUARDS);
    add_trace(5, 1);
    guard = add_finder(0, 0, GUARDS);
    assert_ok(lurk_add_occluder(world, occlude_nothing, NULL, &(lurk_id){0}));
    heap.refuse = heap.requests + refusals + 1;
    status = lurk_step(world, TICK);
    heap.refuse = 0;
    if (status != LURK_OK) tick();
    assert_int_equal(count_events(LURK_EVENT_FOUND), 1);
    assert_at(percept_of(guard, LURK_NONE).position, at(5, 0));
    assert_int_equal(finds_in(3), 1);
  }
  assert_true(refusals > 5);
}

static void why_and_drawings_show_what_was_found(void) {
  guard = add_finder(0, 0, GUARDS);
  lurk_id mate = add_finder(0, 1, GUARDS), corpse = add_corpse(5, 0, GUARDS);
  SET_ACTOR(corpse, name, "Bob");
  add_trace(-5, 0);
  run_ticks(31);
  assert_contains(why(guard, corpse).text, "; it found the body of Bob at (5, 0), 0.5 s ago");
  assert_contains(why(mate, corpse).text, "; the body has been found already");
  lurk_draw_def def = lurk_default_draw(world);
  def.parts = LURK_DRAW_EVIDENCE;
  lurk_mark marks[3];
  assert_ok(lurk_draw(world, &def));
  assert_int_equal(lurk_get_marks(world, 0, marks, 3), 2);
  assert_true(marks[0].subject == corpse && marks[0].detail == 1 && marks[1].detail == 0);
  assert_at(marks[0].points[0], at(5.6, 0));
}

static void a_dismissed_body_is_found_only_by_another_team(void) {
  assert_ok(lurk_set_attitude(world, OTHERS, GUARDS, LURK_FRIENDLY));
  lurk_id corpse = add_corpse(5, 0, GUARDS);
  lurk_id finder = add_finder(0, 0, GUARDS), stranger = add_finder(0, 1, OTHERS);
  assert_ok(lurk_dismiss_evidence(world, finder, corpse));
  assert_int_equal(ticks_until(LURK_EVENT_FOUND, 3), 1);
  assert_int_equal(count_events(LURK_EVENT_FOUND), 1);
  lurk_finding finding;
  assert_ok(lurk_get_finding(world, stranger, &finding));
  assert_int_equal(finding.subject, corpse);
  assert_int_equal(ticks_until(LURK_EVENT_FOUND, 3), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_friends_body_gives_one_event_and_a_percept_at_the_place, EVERYWHERE),
      TEST(whatever_stops_sight_hides_evidence, EVERYWHERE),
      TEST(a_body_in_a_locker_is_not_found_until_it_is_dragged_out, ALL_SPACES | PIXELS),
      TEST(a_classifier_decides_whose_body_is_a_friends, ALL_SPACES),
      TEST(each_team_finds_a_piece_once_and_so_does_each_loner, ALL_SPACES),
      TEST(a_body_is_new_after_each_death, ALL_SPACES),
      TEST(a_look_finds_a_body_before_the_rest_and_then_the_nearest, EVERYWHERE),
      TEST(looks_are_spread_over_the_interval_but_a_death_is_seen_at_once, IN_2D),
      TEST(a_door_is_amiss_each_time_that_someone_else_leaves_it_open, ALL_SPACES),
      TEST(it_finds_only_the_clues_that_it_looks_for, IN_2D),
      TEST(bad_calls_are_refused, IN_2D),
      TEST(a_restore_brings_back_who_had_found_what, ALL_SPACES),
      TEST(a_step_that_runs_out_of_memory_loses_no_find_and_doubles_none, IN_2D),
      TEST(why_and_drawings_show_what_was_found, IN_2D),
      TEST(a_dismissed_body_is_found_only_by_another_team, IN_2D | Y_UP),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
