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
  play_half_tick();
  play_half_tick();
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
  for (int i = 0; i < 20; i++) make_noise(seen, at(i - 10, 0), 30);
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

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_refused_restore_changes_nothing_and_can_be_tried_again, IN_2D),
      TEST(a_refused_restore_into_an_edited_level_changes_nothing, IN_2D),
      TEST(after_a_refused_step_the_world_can_be_saved_restored_and_stepped, IN_2D),
      TEST(a_refused_hash_or_save_can_be_tried_again, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
