// Many walkers at once: doorways, swaps, gatherings and packs.
#include "throng.h"

static void report(const char *scene, outcome result) {
  print_message(
      "%s: %.1f s, closest %.2f, overlapping %.2f%%, %.3f reversals a second, shake %.2f\n", scene,
      result.seconds, result.closest, 100 * result.overlap, result.reversals, result.shake);
}

// Each placement of a test takes the next seed and conditions, which keeps the long scenes few.
static void begin_next(void) {
  static int turn;
  turn++;
  begin((conditions){.rate = turn % 2 ? 30 : 60,
                     .host_moves = turn % 4 == 3 || turn % 8 == 4,
                     .mirrored = turn % 5 < 2});
  seed_random((uint64_t)turn);
}

// Everyone arrives, and overlaps and dithers for little of the way.
static void assert_orderly(const char *scene, double seconds) {
  outcome result = run_crowd(seconds);
  report(scene, result);
  assert_int_equal(result.going, 0);
  assert_true(result.overlap < 0.03);
  assert_true(result.reversals < 0.2);
  assert_true(result.fastest <= 1.002);
}

static void check_clear_of_corridor_walls(void) {
  for (const walker *one = crowd.walkers; one < crowd.walkers + crowd.count; one++) {
    double x = fabs(x_of(one->position)), y = fabs(y_of(one->position));
    double dx = fmax(x - 0.25, 0), dy = fmax(3 * BODY - y, 0);
    assert_true(dx * dx + dy * dy >= 0.999 * BODY * BODY && y <= 4 - 0.999 * BODY);
  }
}

// A minute allows 40 seconds for the doorway, where one file at full speed would need 27.
static void two_groups_of_50_swap_ends_through_a_doorway(void) {
  begin_next();
  lay_doorway_swap(3);
  crowd.watch = check_clear_of_corridor_walls;
  assert_orderly("doorway", 60);
}

// Enemies know nothing of each other's minds, so they cannot take turns.
static void two_hostile_groups_squeeze_through_a_doorway(void) {
  begin((conditions){.rate = 20, .two_teams = true});
  lay_doorway_swap(3);
  crowd.watch = check_clear_of_corridor_walls;
  assert_int_equal(run_crowd(120).going, 0);
}

static void traffic_between_four_rooms_never_locks(void) {
  begin_next();
  lay_four_rooms();
  assert_orderly("four rooms", 40);
}

static void two_blocks_pass_in_the_open(void) {
  begin_next();
  lay_open_swap();
  assert_orderly("open", 25);
}

static void a_circle_swaps_sides(void) {
  for (int i = 0; i < 2; i++) {
    begin_next();
    lay_ring(24, 10, 0.1 * i);
    assert_orderly("circle", 25);
  }
}

static void two_files_take_turns_in_a_passage_one_wide(void) {
  begin_next();
  lay_single_file(5);
  assert_orderly("passage", 30);
}

static void a_heap_on_one_spot_disperses(void) {
  begin_next();
  lay_heap(20);
  assert_int_equal(run_crowd(15).going, 0);
}

static double metres_from_origin(const walker *one) {
  return distance_between(one->position, at(0, 0)) / place.scale;
}

// Packed tight, 50 would fill a circle of radius 3, or a half circle of 4.2.
static void many_sent_to_one_place_all_arrive_round_it(void) {
  begin_next();
  lay_gathering();
  outcome result = run_crowd(15);
  assert_int_equal(result.going + result.blocked, 0);
  assert_true(result.closest > 0.9);
  for (uint32_t i = 0; i < crowd.count; i++) {
    assert_true(crowd.walkers[i].arrived_at > 0);
    assert_true(metres_from_origin(&crowd.walkers[i]) < 6);
  }
}

static void many_sent_to_a_place_out_of_reach_are_all_blocked(void) {
  begin_next();
  add_floor(-30, -10, 30, 10, BODY);
  add_divider(-11, 11);
  for (int i = 0; i < 8; i++) send_across(-5, 1.2 * i - 4, 5, 0, 0);
  outcome result = run_crowd(12);
  assert_int_equal(result.going, 8);
  assert_int_equal(result.blocked, 8);
  assert_true(result.closest > 0.9);
}

static void a_small_pack_surrounds_its_prey(void) {
  begin_next();
  lay_pack(6, 1.5);
  assert_int_equal(run_crowd(10).going, 0);
  for (uint32_t i = 0; i < crowd.count; i++)
    assert_true(metres_from_origin(&crowd.walkers[i]) < 1.5 + BODY / 8 + 0.01);
}

// No more than 11 fit on the ring.
static void chasers_with_no_room_wait_and_then_take_a_free_place(void) {
  begin_next();
  lay_pack(20, 1.5);
  outcome result = run_crowd(30);
  assert_in_range(result.going, 9, 14);
  assert_int_equal(result.blocked, result.going);
  for (uint32_t i = 0; i < crowd.count; i++) {
    const walker *one = &crowd.walkers[i];
    if (is_going(one->id)) {
      assert_int_equal(intent_of(one->id).progress, LURK_PROGRESS_STUCK);
      assert_true(distance_between(one->velocity, lurk_xy(0, 0)) == 0);
    } else {
      assert_true(metres_from_origin(one) < 1.5 + BODY / 8 + 0.01);
      move_to(one->id, at(20, i - 10.0));
    }
  }
  assert_true(run_crowd(20).going <= result.going - 6);
}

static uint64_t hash_of_swap(void) {
  begin((conditions){.rate = 30});
  seed_random(7);
  lay_open_swap();
  run_crowd(1);
  size_t requests = heap.requests;
  run_crowd(5);
  assert_int_equal(heap.requests, requests);
  uint64_t hash = 0;
  for (uint32_t i = 0; i < crowd.count; i++) hash = hash_point(hash, crowd.walkers[i].position);
  return hash;
}

static void a_crush_repeats_exactly_and_allocates_nothing(void) {
  assert_int_equal(hash_of_swap(), hash_of_swap());
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(two_groups_of_50_swap_ends_through_a_doorway, ALL_SPACES | PIXELS),
      TEST(two_hostile_groups_squeeze_through_a_doorway, IN_2D),
      TEST(traffic_between_four_rooms_never_locks, ALL_SPACES | TURNED),
      TEST(two_blocks_pass_in_the_open, ALL_SPACES),
      TEST(a_circle_swaps_sides, ALL_SPACES),
      TEST(two_files_take_turns_in_a_passage_one_wide, ALL_SPACES | PIXELS),
      TEST(a_heap_on_one_spot_disperses, ALL_SPACES),
      TEST(many_sent_to_one_place_all_arrive_round_it, ALL_SPACES | PIXELS),
      TEST(many_sent_to_a_place_out_of_reach_are_all_blocked, ALL_SPACES),
      TEST(a_small_pack_surrounds_its_prey, ALL_SPACES | PIXELS),
      TEST(chasers_with_no_room_wait_and_then_take_a_free_place, ALL_SPACES | PIXELS),
      TEST(a_crush_repeats_exactly_and_allocates_nothing, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
