// A game that has some of everything, with each allocation of a restore or a step refused in turn.
#include "lighting.h"
#include "saving.h"

static snapshot whole, after;

// What the brawl has only now and then.
static void add_clutter(void) {
  lurk_id seer = add_actor(0, 0, GUARDS), seen = add_actor(0.5, 0, PLAYERS), trace;
  lurk_view_def view = lurk_default_view(world);
  lurk_evidence_def blood = lurk_default_evidence(world);
  lurk_call_def call = lurk_default_call(world);
  lurk_trail_def trail = lurk_default_trail(world);
  give_shoulders(seen, 0.25);
  give_touch(seer);
  deal_damage(seer, seen, at(0.5, 0));
  assert_ok(lurk_set_path_budget(world, 1));
  for (uint32_t i = 0; i < CAST; i++) go_to(game.actors[i], at(11, 11));
  tick();
  call.caller = seer;
  call.target = trail.target = seen;
  assert_ok(lurk_make_call(world, &call));
  assert_ok(lurk_join_search(world, seer, &trail, NULL));
  assert_ok(lurk_add_view(world, &view, NULL));
  assert_ok(lurk_add_evidence(world, &blood, &trace));
  assert_ok(lurk_dismiss_evidence(world, seer, trace));
  assert_ok(lurk_remove_actor(world, game.actors[0]));
  add_lamp(0, 0, 5);
  add_smoke(3, 3, 1, 5);
  add_wall(6, 6, 7, 7);
  for (int i = 0; i < 20; i++) make_noise(game.actors[1 + i % (CAST - 1)], at(i - 10, 0), 30);
}

static void prepare(uint64_t seed) {
  open_brawl(seed);
  for (int i = 0; i < 60; i++) play_half_tick();
  add_clutter();
  save(&whole);
}

// True if the allocation was asked for.
static bool stop_refusing(void) {
  bool was_refused = heap.requests >= heap.refuse;
  heap.refuse = 0;
  return was_refused;
}

static void check_restores(uint64_t seed, bool is_edited) {
  prepare(seed);
  uint64_t expected = 0;
  for (size_t number = 0;; number++) {
    open_brawl(seed);
    if (is_edited) add_wall(-3, -3, -2, -2);
    uint64_t before = state_hash();
    heap.refuse = number ? heap.requests + number : 0;
    lurk_status status = lurk_restore_snapshot(world, whole.bytes, whole.count, false);
    if (!stop_refusing()) break;
    if (number == 0) expected = state_hash();
    if (status != LURK_OK) {
      assert_true(number > 0);
      assert_refused(status, LURK_ERROR_MEMORY, "out of memory");
      assert_int_equal(state_hash(), before);
      assert_ok(lurk_restore_snapshot(world, whole.bytes, whole.count, false));
    }
    assert_int_equal(state_hash(), expected);
  }
}

static void a_refused_restore_changes_nothing_and_can_be_tried_again(void) {
  for (uint64_t seed = 1; seed <= rounds(); seed++) check_restores(seed, false);
}

static void a_refused_restore_into_an_edited_level_changes_nothing(void) {
  for (uint64_t seed = 1; seed <= rounds(); seed++) check_restores(seed + 1, true);
}

static void name_the_cast(uint32_t renamed_from) {
  for (uint32_t i = 0; i < CAST; i++)
    if (lurk_exists(world, game.actors[i]))
      SET_ACTOR(game.actors[i], name, i < renamed_from ? "same" : "other");
}

// Some of its brains, names and patrols are the snapshot's, and some are not.
static void play_past_a_save(uint64_t seed) {
  open_brawl(seed);
  for (int i = 0; i < 20; i++) play_half_tick();
  name_the_cast(CAST);
  save(&whole);
  for (int i = 0; i < 40; i++) play_half_tick();
  name_the_cast(CAST / 2);
}

static void a_refused_rollback_leaves_the_world_what_they_have_in_common(void) {
  for (uint64_t seed = 1; seed <= rounds(); seed++) {
    play_past_a_save(seed);
    restore(&whole);
    uint64_t expected = state_hash();
    for (size_t number = 1;; number++) {
      play_past_a_save(seed);
      uint64_t before = state_hash();
      heap.refuse = heap.requests + number;
      lurk_status status = lurk_restore_snapshot(world, whole.bytes, whole.count, true);
      if (!stop_refusing()) break;
      if (status != LURK_OK) {
        assert_refused(status, LURK_ERROR_MEMORY, "out of memory");
        assert_int_equal(state_hash(), before);
        restore(&whole);
      }
      assert_int_equal(state_hash(), expected);
    }
  }
}

// A world that is fresh from a snapshot has little room to spare, so its step asks for much.
static void after_a_refused_step_the_world_can_be_saved_restored_and_stepped(void) {
  for (uint64_t seed = 1; seed <= 2 * (uint64_t)rounds(); seed++) {
    prepare(seed);
    for (size_t number = 1;; number++) {
      open_brawl(seed);
      restore(&whole);
      add_wall(-6, -6, -5, 2);
      heap.refuse = heap.requests + number;
      lurk_status status = lurk_step(world, 0.5);
      if (!stop_refusing()) break;
      if (status != LURK_OK) assert_refused(status, LURK_ERROR_MEMORY, "out of memory");
      save(&after);
      step(0.5);
      uint64_t expected = state_hash();
      restore(&after);
      step(0.5);
      if (state_hash() != expected)
        fail_msg("With seed %d, allocation %zu left what a snapshot lacks", (int)seed, number);
    }
  }
}

static void a_refused_hash_or_save_can_be_tried_again(void) {
  open_brawl(1);
  uint64_t hash, expected = state_hash();
  open_brawl(1);
  heap.refuse = heap.requests + 1;
  assert_refused(lurk_get_hash(world, &hash), LURK_ERROR_MEMORY, "out of memory");
  heap.refuse = heap.requests + 1;
  assert_refused(lurk_save_snapshot(world, NULL, 0, NULL, 0, &after.count), LURK_ERROR_MEMORY,
                 "out of memory");
  assert_int_equal(state_hash(), expected);
}

// It builds in the middle of a step, after the navmesh was carved for planning.
static void build_and_refuse(void *context, lurk_world *caller, const lurk_classify_batch *batch) {
  (void)caller, (void)batch;
  size_t *number = context;
  if (*number == 0) return;
  for (int i = 0; i < 8; i++) add_wall(2 * i - 8, 7, 2 * i - 7.5, 8);
  heap.refuse = heap.requests + *number;
  *number = 0;
}

static void a_search_whose_ground_cannot_be_carved_spreads_in_the_next_step(void) {
  uint32_t cells, waits = 0;
  for (size_t number = 1;; number++) {
    restart();
    add_yard();
    add_sensor(guard, level_sight());
    add_actor(-4, 0, PLAYERS);
    size_t pending = number;
    lurk_trail_def trail = lurk_default_trail(world);
    assert_ok(lurk_join_search(world, guard, &trail, NULL));
    assert_ok(lurk_add_classifier(world, build_and_refuse, &pending, 0, NULL));
    lurk_status status = lurk_step(world, 1);
    if (!stop_refusing()) break;
    assert_refused(status, LURK_ERROR_MEMORY, "out of memory");
    waits += lurk_get_time(world) == 1;
    step(3);
    assert_ok(lurk_get_search_cells(world, guard, NULL, 0, &cells));
    assert_true(cells > 4);
  }
  assert_true(waits > 0);
}

static void a_din_that_a_refused_step_could_not_deliver_is_heard_in_the_next(void) {
  lurk_id crowd[40];
  for (size_t number = 1;; number++) {
    restart();
    for (uint32_t i = 0; i < COUNT(crowd); i++) give_hearing(crowd[i] = add_actor(i, 0, GUARDS));
    for (uint32_t i = 0; i < COUNT(crowd); i++) make_noise(crowd[i], at(i, 0), 50);
    heap.refuse = heap.requests + number;
    lurk_status status = lurk_step(world, TICK);
    if (!stop_refusing()) break;
    assert_refused(status, LURK_ERROR_MEMORY, "out of memory");
    tick();
    assert_int_equal(count_events(LURK_EVENT_NOTICED), COUNT(crowd) * (COUNT(crowd) - 1));
  }
}

// The restore does the search over. If it cannot, the next hash, save or step does.
static void a_search_for_a_path_survives_a_refused_restore(void) {
  uint32_t put_off = 0;
  open_maze();
  begin_search();
  save(&whole);
  uint64_t hash, expected = state_hash();
  for (size_t number = 1;; number++) {
    open_maze();
    heap.refuse = heap.requests + number;
    lurk_status status = lurk_restore_snapshot(world, whole.bytes, whole.count, true);
    if (!stop_refusing()) break;
    if (status != LURK_OK) restore(&whole);
    heap.refuse = heap.requests + 1;
    status = lurk_get_hash(world, &hash);
    if (stop_refusing()) assert_refused(status, LURK_ERROR_MEMORY, "out of memory");
    put_off += status != LURK_OK;
    assert_int_equal(state_hash(), expected);
  }
  assert_true(put_off > 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_refused_restore_changes_nothing_and_can_be_tried_again, IN_2D),
      TEST(a_refused_restore_into_an_edited_level_changes_nothing, IN_2D),
      TEST(a_refused_rollback_leaves_the_world_what_they_have_in_common, IN_2D),
      TEST(after_a_refused_step_the_world_can_be_saved_restored_and_stepped, IN_2D),
      TEST(a_refused_hash_or_save_can_be_tried_again, IN_2D),
      TEST(a_search_whose_ground_cannot_be_carved_spreads_in_the_next_step, IN_2D),
      TEST(a_din_that_a_refused_step_could_not_deliver_is_heard_in_the_next, IN_2D),
      TEST(a_search_for_a_path_survives_a_refused_restore, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
