// How a search map spreads, is cleared and is shared, through the public calls alone.
#include "arena.h"

#define CELL 1.5

static lurk_search_cell cells[2048];
static uint32_t cell_count;

static lurk_trail_def trail_at(lurk_vec3 position, float age, float speed) {
  lurk_trail_def trail = lurk_default_trail(world);
  trail.target = player;
  trail.position = position;
  trail.age = age;
  trail.speed = speed * place.scale;
  return trail;
}

static void join(lurk_id actor, lurk_trail_def trail) {
  assert_ok(lurk_join_search(world, actor, &trail, NULL));
}

static void list_cells(void) {
  assert_ok(lurk_get_search_cells(world, guard, cells, COUNT(cells), &cell_count));
  assert_in_range(cell_count, 0, COUNT(cells));
}

static double metres(lurk_vec3 a, lurk_vec3 b) { return distance_between(a, b) / place.scale; }

// The likelihood that the target is within a box on the plan.
static double likelihood_in(double x0, double y0, double x1, double y1) {
  double sum = 0;
  list_cells();
  for (uint32_t i = 0; i < cell_count; i++) {
    double x = x_of(cells[i].position), y = y_of(cells[i].position);
    if (x >= x0 && x <= x1 && y >= y0 && y <= y1) sum += cells[i].likelihood;
  }
  return sum;
}

static double likelihood_east(void) { return likelihood_in(0, -99, 99, 99); }

static lurk_vec3 claim(lurk_id actor) {
  lurk_vec3 claimed;
  bool found;
  assert_ok(lurk_claim_search_place(world, actor, &claimed, &found));
  assert_true(found);
  return claimed;
}

// The guard has no sensor, and so clears nothing.
static void add_blind_yard(void) {
  add_yard();
  player = add_actor(-9, 9, PLAYERS);
}

static void it_spreads_at_the_targets_speed_whatever_the_step(void) {
  static const double steps[] = {1.0 / 240, 1.0 / 30, 0.5, 2};
  uint32_t least = UINT32_MAX, most = 0;
  for (uint32_t k = 0; k < COUNT(steps); k++) {
    restart();
    navmesh = add_floor(-30, -30, 30, 30, BODY);
    guard = add_actor(0, 0, GUARDS);
    player = add_actor(20, 20, PLAYERS);
    join(guard, trail_at(at(1, 2), 1, 3));
    for (long i = lround(4 / steps[k]); i > 0; i--) step(steps[k]);
    list_cells();
    double area = 0, sum = 0;
    for (uint32_t i = 0; i < cell_count; i++) {
      assert_true(metres(cells[i].position, at(1, 2)) <= 15.1);
      area += cells[i].area / (place.scale * place.scale);
      sum += cells[i].likelihood;
    }
    // Ways across a grid are up to 8% long, and the last update may be a third of a second ago.
    assert_within(sqrt(area / PI), 14 / 1.08, 15);
    assert_near(sum, 1, 1e-5);
    least = cell_count < least ? cell_count : least;
    most = cell_count > most ? cell_count : most;
  }
  assert_true(most <= least * 1.15);
}

static void it_never_crosses_a_wall_however_thin(void) {
  add_blind_yard();
  add_wall(-0.01, -11, 0.01, 11);
  join(guard, trail_at(at(-0.5, 0), 30, 3));
  assert_true(likelihood_east() == 0);
  double area = 0;
  for (uint32_t i = 0; i < cell_count; i++) area += cells[i].area / (place.scale * place.scale);
  assert_near(area, (10 - 2 * BODY - 0.01) * (20 - 2 * BODY), 2);
}

static void it_finds_a_gap_far_narrower_than_a_cell_and_takes_the_long_way(void) {
  for (int i = 0; i < 6; i++) {
    restart();
    add_blind_yard();
    add_doorway(6 + 0.25 * i, 7 + 0.25 * i);
    // To (1, 0) by the gap is over 13 m, and under 18.
    join(guard, trail_at(at(-2, 0), 0, 2));
    step(5);
    assert_true(likelihood_in(0, -1, 2, 1) == 0);
    step(5.5);
    assert_true(likelihood_in(0, -1, 2, 1) > 0);
  }
}

static void it_passes_a_shut_door_but_only_one_who_opens_it_claims_beyond(void) {
  add_blind_yard();
  add_doorway(-1, 1);
  add_door(-1, 1);
  join(guard, trail_at(at(3, 0), 2, 3));
  assert_true(likelihood_in(-99, -99, -1, 99) > 0);
  SET_MOVEMENT(guard, opens, 0);
  for (int i = 0; i < 5; i++) assert_true(x_of(claim(guard)) < 0);
  SET_MOVEMENT(guard, opens, LURK_ALL_LAYERS);
  int beyond = 0;
  for (int i = 0; i < 5; i++) beyond += x_of(claim(guard)) > 0;
  assert_true(beyond > 0);
}

static double likelihood_upstairs(void) {
  double sum = 0;
  list_cells();
  for (uint32_t i = 0; i < cell_count; i++)
    if (height_of(cells[i].position) > 2) sum += cells[i].likelihood;
  return sum;
}

static void it_gets_to_another_floor_only_along_a_link_and_the_way_that_leads(void) {
  lurk_navmesh_def def = lurk_default_navmesh(world);
  def.vertices = (lurk_vec3[]){
      at(-6, -6),           at(6, -6),           at(6, 6),           at(-6, 6),
      at_height(-6, -6, 4), at_height(6, -6, 4), at_height(6, 6, 4), at_height(-6, 6, 4)};
  def.indices = (uint32_t[]){0, 1, 2, 3, 4, 5, 6, 7};
  def.corner_counts = (uint32_t[]){4, 4};
  def.vertex_count = def.index_count = 8;
  def.polygon_count = 2;
  assert_ok(lurk_add_navmesh(world, &def, &navmesh));
  guard = add_actor(0, 0, GUARDS);
  player = add_actor(1, 1, PLAYERS);
  lurk_link_def ladder = link_def(at(5, 0), at_height(5, 0, 4));
  ladder.two_way = false;
  add_link(ladder);

  // It is 9 m to the foot of the ladder, and 4 m up.
  join(guard, trail_at(at(-4, 0), 0, 1));
  step(11.5);
  assert_true(likelihood_upstairs() == 0);
  step(3);
  assert_within(likelihood_upstairs(), 1e-4, 0.1);
  step(20);
  assert_within(likelihood_upstairs(), 0.3, 0.5);
  join(guard, trail_at(at_height(-4, 0, 4), 30, 1));
  assert_near(likelihood_upstairs(), 1, 1e-5);
}

static void give_all_round_sight(void) {
  lurk_sight_def sight = level_sight();
  sight.fov = 360;
  sight.range = 30 * place.scale;
  sensor = add_sensor(guard, sight);
}

static void what_is_seen_is_cleared_and_can_be_entered_again(void) {
  add_blind_yard();
  add_doorway(7, 9);
  give_all_round_sight();
  join(guard, trail_at(at(3, 0), 30, 3));
  assert_true(likelihood_in(-99, -99, 0, 99) > 0.3);
  run_ticks(120);
  assert_true(likelihood_in(-99, -99, -0.3, 99) == 0);
  assert_true(likelihood_in(0, -99, 99, 0) > 0.3);

  // From the doorway, the far corner is over 15 m.
  SET_SENSOR(sensor, enabled, false);
  run_ticks(120);
  assert_true(likelihood_in(-3, 5, -0.3, 99) > 0);
  assert_true(likelihood_in(-99, -99, -5, -5) == 0);
  run_ticks(480);
  assert_within(likelihood_in(-99, -99, -5, -5), 1e-9, likelihood_in(5, -99, 99, -5) / 2);
}

static void a_map_that_is_cleared_altogether_spreads_afresh_to_the_nearest_cover(void) {
  add_blind_yard();
  add_wall(6, -2, 7, 2);
  give_all_round_sight();
  join(guard, trail_at(at(0, 0), 0, 3));
  run_ticks(90);
  assert_true(likelihood_east() == 0);
  run_ticks(210);
  assert_near(likelihood_in(6, -4, 99, 4), 1, 1e-5);
}

static void a_watched_doorway_holds_back_even_a_fast_target(void) {
  add_blind_yard();
  add_doorway(-1, 1);
  move_to(guard, at(-1, 0));
  give_all_round_sight();
  SET_SENSOR(sensor, range, 3 * place.scale);
  join(guard, trail_at(at(9.5, 9.5), 0, 12));
  run_ticks(300);
  assert_near(likelihood_east(), 1, 1e-5);
}

static void darkness_and_smoke_keep_a_place_suspect(void) {
  add_blind_yard();
  give_all_round_sight();
  assert_ok(lurk_set_ambient(world, 0));
  join(guard, trail_at(at(3, 0), 30, 3));
  run_ticks(30);
  assert_true(likelihood_in(-99, -99, 99, -5) > 0.1);
  assert_ok(lurk_set_ambient(world, 1));
  lurk_smoke_def smoke = lurk_default_smoke(world);
  smoke.a = smoke.b = at_height(7, 0, 0.9);
  smoke.radius = 3 * place.scale;
  smoke.depth = 1 * place.scale;
  assert_ok(lurk_add_smoke(world, &smoke, NULL));
  run_ticks(30);
  assert_near(likelihood_in(4, -4, 99, 4), 1, 1e-5);
}

static void places_the_way_that_it_was_going_are_likelier(void) {
  add_blind_yard();
  lurk_trail_def trail = trail_at(at(0, 0), 3, 3);
  trail.velocity = towards(0, 3, 0);
  join(guard, trail);
  assert_true(likelihood_in(-99, 1, 99, 99) > 1.2 * likelihood_in(-99, -99, 99, -1));
}

static void it_stops_at_its_most_cells_and_has_the_nearest(void) {
  add_blind_yard();
  lurk_search_def def = lurk_default_search(world);
  lurk_trail_def trail = trail_at(at(0, 0), 100, 3);
  def.max_cells = 40;
  assert_ok(lurk_join_search(world, guard, &trail, &def));
  step(10);
  list_cells();
  assert_int_equal(cell_count, 40);
  for (uint32_t i = 0; i < cell_count; i++)
    assert_true(metres(cells[i].position, at(0, 0)) < 5 * CELL);
}

static void a_team_shares_one_map_for_each_target_and_only_newer_news_restarts_it(void) {
  add_blind_yard();
  lurk_id mate = add_actor(-5, 2, GUARDS), stranger = add_actor(-5, 4, 3);
  join(guard, trail_at(at(5, 5), 2, 1));
  join(mate, trail_at(at(-5, -5), 3, 1));
  join(stranger, trail_at(at(0, 0), 0, 1));
  assert_int_equal(search_of(mate).searcher_count, 2);
  assert_int_equal(search_of(stranger).searcher_count, 1);
  assert_int_equal(search_of(mate).scout, guard);
  assert_at(search_of(mate).origin, at(5, 5));
  claim(guard);
  assert_true(search_of(guard).has_place && !search_of(guard).scout);
  assert_contains(why(guard, player).text, "; searching from (");
  assert_contains(why(guard, player).text, "), with 1 other");
  assert_contains(why(stranger, player).text, "), alone");
  assert_null(strstr(why(guard, mate).text, "searching"));

  join(mate, trail_at(at(-5, -5), 1, 1));
  assert_int_equal(search_of(guard).scout, mate);
  assert_near(search_of(guard).age, 1, 1e-6);
  assert_false(search_of(guard).has_place);
  assert_true(likelihood_east() == 0);
}

static void unknown_leads_share_by_place_and_those_with_no_team_never(void) {
  add_blind_yard();
  lurk_id near = add_actor(0, 2, GUARDS), far = add_actor(0, 4, GUARDS);
  lurk_id loners[] = {add_actor(0, 6, LURK_NO_TEAM), add_actor(0, 8, LURK_NO_TEAM)};
  player = LURK_NONE;
  join(guard, trail_at(at(-5, 0), 0, 3));
  join(near, trail_at(at(2, 0), 0, 3));
  join(far, trail_at(at(4, 0), 0, 3));
  for (int i = 0; i < 2; i++) join(loners[i], trail_at(at(0, 0), 0, 3));
  assert_int_equal(search_of(near).searcher_count, 2);
  assert_int_equal(search_of(far).searcher_count, 1);
  assert_int_equal(search_of(loners[1]).searcher_count, 1);
  join(far, trail_at(at(-5, 1), 5, 3));
  assert_int_equal(search_of(guard).searcher_count, 3);
  assert_at(search_of(loners[1]).origin, at(0, 0));
}

static uint32_t count_marks(lurk_id actor, double *sum) {
  lurk_draw_def def = lurk_default_draw(world);
  def.parts = LURK_DRAW_SEARCHES;
  def.actor = actor;
  assert_ok(lurk_draw(world, &def));
  uint32_t count = 0;
  *sum = 0;
  for (lurk_mark mark; lurk_get_marks(world, count, &mark, 1); count++) {
    assert_true(mark.subject == player && mark.point_count == 4 && mark.detail == GUARDS);
    *sum += mark.amount;
  }
  return count;
}

static void it_is_drawn_until_its_last_searcher_goes_in_any_way(void) {
  add_blind_yard();
  lurk_id squad[5];
  double sum;
  join(guard, trail_at(at(0, 0), 2, 3));
  for (uint32_t i = 0; i < COUNT(squad); i++)
    join(squad[i] = add_actor(0, i, GUARDS), trail_at(at(0, 0), 2, 3));
  list_cells();
  assert_int_equal(count_marks(guard, &sum), cell_count);
  assert_near(sum, 1, 1e-5);
  assert_int_equal(count_marks(player, &sum), 0);

  give_health(squad[0], 100);
  wound(squad[0], player, 1000);
  tick();
  assert_ok(lurk_remove_actor(world, squad[1]));
  assert_ok(lurk_reset_actor(world, squad[2]));
  SET_ACTOR(squad[3], team, 7);
  assert_ok(lurk_leave_search(world, squad[4]));
  assert_ok(lurk_remove_actor(world, player));
  assert_int_equal(search_of(guard).searcher_count, 1);
  assert_ok(lurk_leave_search(world, guard));
  assert_int_equal(count_marks(LURK_NONE, &sum), 0);

  join(guard, trail_at(at(0, 0), 2, 3));
  assert_ok(lurk_remove_navmesh(world, navmesh));
  lurk_search none = search_of(guard);
  assert_zeroed(none);
}

static void searchers_claim_places_apart_and_do_not_linger_where_they_cannot_see(void) {
  add_blind_yard();
  lurk_id squad[] = {guard, add_actor(-5, 0, GUARDS), add_actor(-5, 0, GUARDS)};
  lurk_vec3 claims[COUNT(squad)];
  for (uint32_t i = 0; i < COUNT(squad); i++) {
    join(squad[i], trail_at(at(0, 0), 10, 3));
    claims[i] = claim(squad[i]);
    for (uint32_t k = 0; k < i; k++) assert_true(metres(claims[i], claims[k]) > 5);
  }
  assert_true(metres(claims[0], at(-5, 0)) < 2 * CELL);
  assert_at(search_of(guard).place, claims[0]);
  assert_true(metres(claim(guard), claims[0]) > 1.2 * CELL);
}

static void bad_calls_are_refused(void) {
  guard = add_actor(0, 0, GUARDS);
  player = add_actor(5, 0, PLAYERS);
  lurk_trail_def trail = trail_at(at(0, 0), 0, 3);
  assert_bad(lurk_join_search(world, guard, &trail, NULL), "no navmesh serves its radius");
  navmesh = add_floor(-10, -10, 10, 10, BODY);
  lurk_search_def def = lurk_default_search(world);
  def.max_cells = 0;
  assert_bad(lurk_join_search(world, guard, &trail, &def), "search.max_cells");
  assert_bad(lurk_join_search(world, guard, NULL, NULL), "null");
  trail.age = NAN;
  assert_bad(lurk_join_search(world, guard, &trail, NULL), "trail.age");
  trail.age = 0;
  trail.target = navmesh;
  assert_bad_id(lurk_join_search(world, guard, &trail, NULL));
  lurk_vec3 claimed;
  bool found = true;
  assert_bad(lurk_claim_search_place(world, guard, NULL, &found), "place is null");
  assert_ok(lurk_claim_search_place(world, guard, &claimed, &found));
  assert_false(found);
}

static void extreme_settings_give_a_map_that_can_be_saved(void) {
  static const float sizes[] = {0, 1e-30F, 1, LURK_MAX_COORDINATE};
  static uint8_t bytes[1 << 17];
  add_blind_yard();
  add_doorway(-1, 1);
  for (uint32_t i = 0; i < 256; i++) {
    lurk_search_def def = lurk_default_search(world);
    lurk_trail_def trail = trail_at(lurk_xy(sizes[i & 3], 0), i & 64 ? 1e9F : 0, 0);
    trail.speed = sizes[i >> 2 & 3];
    def.cell_size = sizes[i >> 4 & 3];
    def.spacing = sizes[i >> 6];
    def.max_cells = 64;
    assert_ok(lurk_join_search(world, guard, &trail, &def));
    step(1);
    claim(guard);
    uint32_t count;
    assert_ok(lurk_save_snapshot(world, NULL, 0, bytes, sizeof bytes, &count));
    assert_ok(lurk_restore_snapshot(world, bytes, count, true));
    assert_ok(lurk_leave_search(world, guard));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(it_spreads_at_the_targets_speed_whatever_the_step, ALL_SPACES | TURNED | PIXELS),
      TEST(it_never_crosses_a_wall_however_thin, EVERYWHERE | PIXELS),
      TEST(it_finds_a_gap_far_narrower_than_a_cell_and_takes_the_long_way, EVERYWHERE),
      TEST(it_passes_a_shut_door_but_only_one_who_opens_it_claims_beyond, EVERYWHERE),
      TEST(it_gets_to_another_floor_only_along_a_link_and_the_way_that_leads,
           IN_3D | MOVED | TURNED),
      TEST(what_is_seen_is_cleared_and_can_be_entered_again, EVERYWHERE | PIXELS),
      TEST(a_map_that_is_cleared_altogether_spreads_afresh_to_the_nearest_cover, EVERYWHERE),
      TEST(a_watched_doorway_holds_back_even_a_fast_target, EVERYWHERE),
      TEST(darkness_and_smoke_keep_a_place_suspect, EVERYWHERE),
      TEST(places_the_way_that_it_was_going_are_likelier, EVERYWHERE | PIXELS),
      TEST(it_stops_at_its_most_cells_and_has_the_nearest, EVERYWHERE),
      TEST(a_team_shares_one_map_for_each_target_and_only_newer_news_restarts_it, EVERYWHERE),
      TEST(unknown_leads_share_by_place_and_those_with_no_team_never, ALL_SPACES | PIXELS),
      TEST(it_is_drawn_until_its_last_searcher_goes_in_any_way, ALL_SPACES),
      TEST(searchers_claim_places_apart_and_do_not_linger_where_they_cannot_see,
           EVERYWHERE | PIXELS),
      TEST(bad_calls_are_refused, IN_2D),
      TEST(extreme_settings_give_a_map_that_can_be_saved, ALL_SPACES),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
