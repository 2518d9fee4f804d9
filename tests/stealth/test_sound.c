// Sound as a whole: forecasts, shouts, snapshots, memory, drawing and settings.
#include "ears.h"

enum { LISTENERS = 12 };
static lurk_id listeners[LISTENERS];

// Never on the face of a wall.
static lurk_vec3 random_place(void) {
  double x = random_int(-70, 70) / 8.0 + 0.09;
  return at(x, random_int(-70, 70) / 8.0 + 0.09);
}

static void add_maze(uint64_t seed) {
  seed_random(seed);
  add_floor(-10, -10, 10, 10, seed % 2 ? BODY : 0);
  for (int i = 0; i < 16; i++) {
    int x = random_int(-9, 7), y = random_int(-9, 7), length = random_int(2, 7);
    lurk_solid_def def =
        one_in(2) ? wall_def(x, y, x + length, y + 0.25) : wall_def(x, y, x + 0.25, y + length);
    def.door = one_in(4);
    add_with(def, (float)random_int(0, 7) / 8);
  }
  player = add_actor(50, 50, PLAYERS);
  for (int i = 0; i < LISTENERS; i++) {
    lurk_hearing_def ears = wall_ears();
    ears.sensitivity = (float)random_int(1, 20) / 8;
    ears.walls = !one_in(6);
    listeners[i] = add_actor(0, 0, GUARDS);
    move_to(listeners[i], random_place());
    assert_ok(lurk_set_hearing(world, listeners[i], &ears));
  }
}

// The step puts listeners to a noise in another order than the forecast does.
static void a_forecast_agrees_with_what_then_happens(void) {
  int ways[3] = {0};
  for (uint64_t seed = 1; seed <= 60; seed++) {
    if (seed % 10 == 1) restart(), add_maze(seed + seed / 10);
    lurk_noise_def def = noise_def(random_place(), random_int(5, 25));
    lurk_listener list[LISTENERS];
    uint32_t count, heard = 0;
    uint64_t before = state_hash();
    assert_ok(lurk_forecast_noise(world, &def, list, LISTENERS, &count));
    assert_true(state_hash() == before);
    assert_ok(lurk_make_noise(world, &def));
    tick();
    for (int i = 0; i < LISTENERS; i++) heard += senses(listeners[i]);
    assert_int_equal(heard, count);
    for (uint32_t i = 0; i < count; i++) {
      lurk_percept percept = percept_of(list[i].actor, player);
      assert_true(percept.current && percept.error == list[i].error);
      assert_true(distance_between(percept.position, list[i].position) == 0);
      assert_true(distance_between(percept.direction, list[i].direction) == 0);
      assert_true(list[i].loudness >= 0 && list[i].loudness <= 1);
      ways[list[i].way]++;
    }
  }
  assert_true(ways[0] > 5 && ways[1] > 5 && ways[2] > 5);
}

// A shout takes the first way that is loud enough, and a noise the loudest.
static void a_shout_reaches_those_who_would_hear_a_noise_as_loud(void) {
  uint32_t total = 0;
  for (uint64_t seed = 1; seed <= 30; seed++) {
    if (seed % 10 == 1) restart(), add_maze(seed + seed / 10);
    lurk_call_def call = lurk_default_call(world);
    call.caller = listeners[seed % LISTENERS];
    deal_damage(call.caller, LURK_NONE, at(0, 0));
    step(5);
    lurk_noise_def noise = noise_def(position_of(call.caller), 15);
    noise.maker = call.caller;
    lurk_listener list[LISTENERS];
    uint32_t count;
    assert_ok(lurk_forecast_noise(world, &noise, list, LISTENERS, &count));
    assert_ok(lurk_make_call(world, &call));
    tick();
    assert_int_equal(count_events(LURK_EVENT_TOLD), count);
    for (uint32_t i = 0; i < count; i++)
      assert_true(percept_of(list[i].actor, LURK_NONE).teller == call.caller);
    total += count;
  }
  assert_true(total > 60);
}

static void among_walls_that_stop_it_sound_travels_as_far_as_a_path(void) {
  int compared = 0;
  navmesh = add_floor(-10, -10, 10, 10, 0);
  for (int i = 0; i < 20; i++) {
    int x = random_int(-8, 5), y = random_int(-8, 5), wide = random_int(0, 3);
    add_with(wall_def(x, y, x + wide + 0.3, y + 3.3 - wide), 0);
  }
  add_pair(0, 0);
  for (int i = 0; i < 100; i++) {
    lurk_vec3 from = random_place(), to = random_place();
    lurk_path path = find_path(navmesh, from, to);
    if (path.outcome != LURK_PATH_COMPLETE) continue;
    move_to(guard, to);
    assert_near(forecast(from, 200).distance, path.length, 0.01 * path.length + 5 * slack());
    compared++;
  }
  assert_true(compared > 40);
}

static uint64_t make_a_din(void) {
  seed_random(7);
  uint64_t hash = 0;
  for (int i = 0; i < 12; i++) {
    make_noise(one_in(3) ? LURK_NONE : player, random_place(), 12 * place.scale);
    step(0.5);
    hash = hash_events(hash) ^ state_hash();
  }
  return hash;
}

static void what_was_heard_survives_a_snapshot_and_play_goes_on_the_same(void) {
  static snapshot saved;
  add_maze(3);
  make_a_din();
  guard = add_listener(0, 9.5);
  assert_true(hears(at(9.5, 9.5), 1e3));
  lurk_id late = add_with(wall_def(4, -9, 4.5, 9), 0.75f);
  lurk_percept before = percept_of(guard, player);
  save(&saved);
  uint64_t first = make_a_din();
  assert_ok(lurk_remove_solid(world, late));
  restore(&saved);
  lurk_percept after = percept_of(guard, player);
  assert_true(before.error > 0 && before.error == after.error);
  assert_true(distance_between(before.direction, after.direction) == 0);
  assert_true(make_a_din() == first);
}

static void a_step_or_forecast_that_runs_out_of_memory_can_be_tried_again(void) {
  uint64_t expected = 0;
  for (size_t refuse = 0;; refuse++) {
    restart();
    add_maze(4);
    tick();
    lurk_noise_def def = noise_def(at(0.5, 0.5), 20);
    assert_ok(lurk_make_noise(world, &def));
    uint32_t count;
    size_t last = heap.refuse = refuse ? heap.requests + refuse : 0;
    if (lurk_forecast_noise(world, &def, NULL, 0, &count) != LURK_OK)
      assert_contains(lurk_get_error(world), "memory");
    RETRY(lurk_step(world, TICK));
    heap.refuse = 0;
    bool is_done = last > heap.requests;
    if (refuse == 0) expected = state_hash();
    assert_true(state_hash() == expected);
    if (!is_done) continue;
    assert_true(refuse > 10);
    return;
  }
}

static void steady_noise_allocates_nothing(void) {
  add_maze(5);
  for (int i = 0; i < 4; i++) make_a_din();
  size_t requests = heap.requests;
  make_a_din();
  assert_int_equal(heap.requests, requests);
}

static void the_last_steps_noises_are_drawn_as_rings(void) {
  add_pair(0, 0);
  hears(at(3, 4), 2);
  lurk_draw_def def = lurk_default_draw(world);
  def.parts = LURK_DRAW_NOISES;
  lurk_mark marks[2];
  assert_ok(lurk_draw(world, &def));
  assert_int_equal(lurk_get_marks(world, 0, marks, 2), 1);
  assert_true(marks[0].subject == player && marks[0].point_count > 12);
  for (uint32_t i = 0; i < marks[0].point_count; i++)
    assert_near(distance_between(marks[0].points[i], at(3, 4)), 2 * place.scale, slack());
  tick();
  assert_ok(lurk_draw(world, &def));
  assert_int_equal(lurk_get_marks(world, 0, marks, 2), 0);
}

static bool is_warned(void) {
  lurk_warning warnings[8];
  uint32_t count;
  assert_ok(lurk_check(world, warnings, COUNT(warnings), &count));
  while (count > 0 && warnings[count - 1].type != LURK_WARNING_NO_WAY_ROUND) count--;
  return count > 0;
}

static void a_check_says_when_no_navmesh_carries_sound_round_the_walls(void) {
  add_pair(-5, 0);
  assert_false(is_warned());
  add_divider(-5, 5);
  assert_true(is_warned());
  give_hearing(guard);
  assert_false(is_warned());
  add_listener(5, 0);
  add_floor(-10, -10, 10, 10, BODY);
  assert_false(is_warned());
}

static void bad_settings_are_refused_by_name(void) {
  add_pair(0, 0);
  lurk_solid_def wall = wall_def(1, 1, 2, 2);
  wall.transmission = 1.5f;
  assert_bad(lurk_add_solid(world, &wall, NULL), "transmission");
  lurk_hearing_def ears = wall_ears();
  ears.error = NAN;
  assert_bad(lurk_set_hearing(world, guard, &ears), "error");
  lurk_noise_def noise = noise_def(at(0, 0), -1);
  uint32_t count;
  assert_bad(lurk_forecast_noise(world, &noise, NULL, 0, &count), "radius");
  noise.radius = 1;
  assert_bad(lurk_forecast_noise(world, &noise, NULL, 0, NULL), "count");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_forecast_agrees_with_what_then_happens, ALL_SPACES | TURNED),
      TEST(a_shout_reaches_those_who_would_hear_a_noise_as_loud, ALL_SPACES | TURNED),
      TEST(among_walls_that_stop_it_sound_travels_as_far_as_a_path, EVERYWHERE),
      TEST(what_was_heard_survives_a_snapshot_and_play_goes_on_the_same, ALL_SPACES),
      TEST(a_step_or_forecast_that_runs_out_of_memory_can_be_tried_again, IN_2D | Y_UP),
      TEST(steady_noise_allocates_nothing, ALL_SPACES),
      TEST(the_last_steps_noises_are_drawn_as_rings, EVERYWHERE),
      TEST(a_check_says_when_no_navmesh_carries_sound_round_the_walls, ALL_SPACES),
      TEST(bad_settings_are_refused_by_name, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
