// Stock guards who search with a map.
#include "arena.h"
#include "saving.h"

static lurk_id squad[3];

// Three guards chase the player, who is at (11, 2) until it is gone. It is fast enough to have
// got behind the walls.
static void lose_player(void) {
  stage("guard", 11, 2);
  SET_ACTOR(player, speed, 6 * place.scale);
  add_wall(14, -6, 15, 1);
  add_wall(6, 7, 13, 8);
  squad[0] = guard;
  squad[1] = spawn(kind, at(0, 2), GUARDS);
  squad[2] = spawn(kind, at(0, 4), GUARDS);
  for (int i = 0; i < 600; i++)
    if (!is_in(squad[0], "chase") || !is_in(squad[1], "chase") || !is_in(squad[2], "chase")) tick();
  for (int i = 0; i < 3; i++) assert_true(is_in(squad[i], "chase"));
  vanish();
}

static void check_squad(void) {
  lose_player();
  await("search", 2);
  play(GLANCE + TICK);
  assert_int_equal(search_of(guard).searcher_count, 3);
  assert_contains(why(guard, player).text, "with 2 others");
  lurk_id scout = search_of(guard).scout;
  while (search_of(guard).scout &&
         distance_between(position_of(scout), at(11, 2)) > 0.05 * place.scale)
    play_tick();
  assert_near(distance_between(position_of(scout), at(11, 2)) / place.scale, 0, 0.05);
  double apart[3] = {0};
  for (int tenth = 0; tenth < 49; tenth++) {
    play(0.1);
    for (int i = 0; i < 3; i++) {
      assert_true(is_in(squad[i], "search"));
      apart[i] += distance_between(intent_of(squad[i]).goal, intent_of(squad[(i + 1) % 3]).goal);
    }
  }
  // Their ways may cross, but on average they head for places farther apart than any two that they
  // could wander to.
  for (int i = 0; i < 3; i++) assert_true(apart[i] / 49 > 6 * place.scale);
  play(0.2);
  assert_false(is_in(scout, "search"));
  play(1);
  for (int i = 0; i < 3; i++) assert_int_equal(search_of(squad[i]).searcher_count, 0);
}

static void one_goes_to_the_last_known_position_and_all_search_apart_for_five_seconds_more(void) {
  with_quirks(GLANCES | TURNS_SLOWLY, check_squad);
}

static void with_no_navmesh_it_wanders_from_the_last_known_position(void) {
  quirks = NO_NAVMESH;
  lose_player();
  await("search", 2);
  play(1);
  assert_int_equal(search_of(guard).searcher_count, 0);
  bool has_arrived = false, has_left = false;
  for (int i = 0; i < 600 && is_in(guard, "search"); i++) {
    play_tick();
    has_arrived |= metres_to(at(11, 2)) < 1;
    has_left |= has_arrived && metres_to(at(11, 2)) > 1;
  }
  assert_true(has_left);
  assert_state("idle");
  quirks = 0;
}

static void a_noise_of_unknown_source_is_searched_from_when_it_was_made(void) {
  stage("guard", 25, 25);
  play(2);
  make_noise(LURK_NONE, at(-6, 0), 10 * place.scale);
  double since = await("search", 6);
  assert_int_equal(search_of(guard).searcher_count, 1);
  assert_int_equal(search_of(guard).target, LURK_NONE);
  assert_near(search_of(guard).age, since, 2 * TICK);
}

static uint64_t hash_search(int ticks) {
  uint64_t hash = 0;
  for (int i = 0; i < ticks; i++) {
    tick();
    for (int k = 0; k < 3; k++) hash = hash_point(hash, position_of(squad[k]));
  }
  return hash;
}

static void where_the_unsensed_player_is_and_how_fast_it_has_become_change_nothing(void) {
  uint64_t hashes[2];
  for (int i = 0; i < 2; i++) {
    restart();
    lose_player();
    SET_ACTOR(player, hidden, true);
    SET_ACTOR(player, speed, i ? 1 : 9);
    move_to(player, i ? at(16, -3) : at(9, 10));
    hashes[i] = hash_search(400);
    assert_int_equal(search_of(guard).searcher_count, 3);
  }
  assert_int_equal(hashes[0], hashes[1]);
}

static void a_restored_search_goes_on_the_same(void) {
  static snapshot saved;
  lose_player();
  for (int round = 0; round < 5; round++) {
    save(&saved);
    uint64_t before = state_hash(), walked = hash_search(80), after = state_hash();
    assert_int_equal(search_of(guard).searcher_count, 3);
    restore(&saved);
    assert_int_equal(state_hash(), before);
    assert_int_equal(hash_search(80), walked);
    assert_int_equal(state_hash(), after);
  }
}

static void on_changed_ground_a_restored_map_spreads_afresh(void) {
  static snapshot saved;
  static lurk_search_cell cells[512];
  lose_player();
  play(3);
  save(&saved);
  restart();
  open_arena("guard");
  add_wall(12, -31, 13, 31);
  assert_ok(lurk_restore_snapshot(world, saved.bytes, saved.count, false));
  play(0.3);
  uint32_t count;
  assert_ok(lurk_get_search_cells(world, guard, cells, COUNT(cells), &count));
  assert_in_range(count, 5, COUNT(cells));
  for (uint32_t i = 0; i < count; i++) assert_true(cells[i].position.x < 12);
}

// The map's row opens with its target and its navmesh, and its cells come next.
static uint32_t find_map_row(const snapshot *saved) {
  uint8_t ids[16];
  for (int i = 0; i < 16; i++) ids[i] = (uint8_t)((i < 8 ? player : navmesh) >> 8 * (i % 8));
  uint32_t start = 0;
  for (; memcmp(saved->bytes + start, ids, sizeof ids) != 0; start++)
    assert_true(start + sizeof ids < saved->count);
  return start;
}

static void a_forged_search_is_refused_or_harmless(void) {
  static snapshot saved, forged;
  lose_player();
  play(2.5);
  save(&saved);
  uint32_t start = find_map_row(&saved);
  int refusals = 0;
  for (uint32_t i = 0; i < 1500 * rounds(); i++) {
    forged = saved;
    uint32_t spot = start + (uint32_t)random_int(0, one_in(2) ? 120 : 1500);
    forged.bytes[spot] = one_in(2) ? 0xFF : (uint8_t)random_int(0, 255);
    reseal(&forged);
    if (lurk_restore_snapshot(world, forged.bytes, forged.count, false) != LURK_OK) {
      refusals++;
      continue;
    }
    for (int k = 0; k < 2; k++) step(0.8);
    assert_ok(lurk_draw(world, NULL));
  }
  assert_true(refusals > 100);
}

static void a_search_runs_to_its_end_whichever_allocation_fails(void) {
  size_t number = 1;
  for (bool was_refused = true; was_refused; number++) {
    restart();
    lose_player();
    heap.refuse = heap.requests + number;
    for (int i = 0; i < 150; i++) {
      bool could_fail = heap.requests < heap.refuse;
      lurk_status status = lurk_step(world, 0.1);
      assert_true(status == LURK_OK || (status == LURK_ERROR_MEMORY && could_fail));
    }
    was_refused = heap.requests >= heap.refuse;
    heap.refuse = 0;
    for (int i = 0; i < 3; i++) assert_true(is_in(squad[i], "idle"));
  }
  assert_true(number > 4);
}

static void a_join_that_runs_out_of_memory_changes_nothing(void) {
  lose_player();
  play(1);
  lurk_trail_def trail = lurk_default_trail(world);
  lurk_search_def def = lurk_default_search(world);
  def.max_cells = 4000;
  uint64_t before = state_hash();
  int failures = 0;
  for (;; failures++) {
    heap.refuse = heap.requests + 1 + (size_t)failures;
    lurk_status status = lurk_join_search(world, guard, &trail, &def);
    heap.refuse = 0;
    if (status == LURK_OK) break;
    assert_int_equal(status, LURK_ERROR_MEMORY);
    assert_int_equal(state_hash(), before);
  }
  assert_true(failures > 0);
  assert_int_equal(search_of(squad[1]).searcher_count, 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIGHT(one_goes_to_the_last_known_position_and_all_search_apart_for_five_seconds_more,
            ALL_SPACES | PIXELS | TURNED),
      FIGHT(with_no_navmesh_it_wanders_from_the_last_known_position, ALL_SPACES),
      FIGHT(a_noise_of_unknown_source_is_searched_from_when_it_was_made, ALL_SPACES),
      FIGHT(where_the_unsensed_player_is_and_how_fast_it_has_become_change_nothing, ALL_SPACES),
      FIGHT(a_restored_search_goes_on_the_same, EVERYWHERE),
      FIGHT(on_changed_ground_a_restored_map_spreads_afresh, IN_2D),
      FIGHT(a_forged_search_is_refused_or_harmless, IN_2D),
      FIGHT(a_search_runs_to_its_end_whichever_allocation_fails, IN_2D | Y_UP),
      FIGHT(a_join_that_runs_out_of_memory_changes_nothing, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
