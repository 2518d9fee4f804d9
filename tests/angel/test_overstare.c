// Being stared at round a corner, backing off, and coming from another side.
//
// The ring is a corridor round a block that reaches from (-SIDE, 0) to (0, SIDE). The player stands
// south of the block and looks east at the corner (0, 0), and the angel comes from the north.
#include "stage.h"

#define SIDE 16.0

static const point corner = {0, 0, 0};

static void add_ring(double width, double player_x, double player_y) {
  double low = -SIDE - width, high = SIDE + width;
  navmesh = add_floor(low - 4, -width - 4, width + 4, high + 4, BODY);
  add_wall(-SIDE, 0, 0, SIDE);
  add_wall(low - 0.25, -width - 0.25, width + 0.25, -width);
  add_wall(low - 0.25, high, width + 0.25, high + 0.25);
  add_wall(low - 0.25, -width, low, high);
  add_wall(width, -width, width + 0.25, high);
  add_watcher(player_x, player_y);
  face_point(player, corner);
  add_angel(BODY + 0.05, 8);
}

static void peek_in_a_ring(void) {
  add_ring(3, -6, -1.5);
  ticks_until_in("staring", 300);
}

// From the step in which it entered `staring`, or in which its sightlines changed.
static void assert_backs_off_after_five_seconds(void) {
  assert_frozen_for(299);
  assert_true(is_in("staring"));
  assert_int_equal(ticks_until_in("repositioning", 2), 1);
  assert_int_equal(count_barriers(), 1);
}

static void assert_arrives_from_behind(void) {
  ticks_until_in("stalking", 200);
  assert_false(is_watched(angel));
  int ticks = 0;
  for (; !count_events(LURK_EVENT_HIT) && ticks < 1500; ticks++) {
    tick();
    assert_true(is_in("stalking"));
  }
  assert_in_range(ticks, 400, 1499);
  assert_true(angel_place().x < on_plan(position_of(player)).x);
}

static void stared_at_round_a_corner_it_arrives_from_behind(void) {
  const double widths[] = {1.5, 3, 6}, distances[] = {2, 5, 12}, shares[] = {0.3, 0.5, 0.7};
  for (uint32_t i = 0; i < 27; i++) {
    restart();
    double width = widths[i % 3];
    add_ring(width, -distances[i / 3 % 3], -width * shares[i / 9]);
    ticks_until_in("staring", 300);
    assert_int_equal(watch_of(angel).sightlines, right_edge());
    assert_backs_off_after_five_seconds();
    assert_arrives_from_behind();
  }
}

// The player walks along the line that grazes the corner, and ends a little to the open side of it.
static void it_works_from_where_the_watcher_has_walked_to(void) {
  const double widths[] = {1.5, 3, 6};
  for (uint32_t i = 0; i < 6; i++) {
    restart();
    double width = widths[i % 3], x = i < 3 ? -4 : -11;
    add_ring(width, -8, -width / 2);
    ticks_until_in("staring", 300);
    SET_MOVEMENT(player, turn_rate, 0);
    go_to(player, at(x, x * width / 16 - 0.03));
    assert_backs_off_after_five_seconds();
    assert_false(is_going(player));
    assert_arrives_from_behind();
  }
}

// In the open, the spot on the blocked edge's sightline is itself hidden and within reach.
static void it_backs_off_along_the_blocked_edges_sightline_from_where_the_watcher_is_now(void) {
  double least = 3, most = 2;
  for (uint32_t seed = 0; seed < 12; seed++) {
    lurk_world_def def = world_def();
    def.seed = seed;
    restart_with(&def);
    navmesh = add_floor(-20, -20, 20, 20, BODY);
    add_wall(-0.5, 0, 0, 6);
    add_watcher(-6, 0);
    add_angel(3, 1);
    ticks_until_in("staring", 100);
    point eye = {-4, -0.5, 0}, from = angel_place();
    move_to(player, at(eye.x, eye.y));
    ticks_until_in("repositioning", 400);
    ticks_until_in("stalking", 100);
    point to = angel_place();
    double range = hypot(from.x - eye.x, from.y - eye.y);
    double edge = atan2(from.y - eye.y, from.x - eye.x) + asin(BODY / range);
    double along = (to.x - eye.x) * cos(edge) + (to.y - eye.y) * sin(edge) - range;
    assert_near((to.y - eye.y) * cos(edge) - (to.x - eye.x) * sin(edge), 0, 0.01);
    assert_near(along, 2.5, 0.55);
    least = fmin(least, along);
    most = fmax(most, along);
    assert_true(ticks_until(LURK_EVENT_HIT, 300) > 0);
    assert_true(angel_place().y > eye.y + 1);
  }
  assert_true(most - least > 0.5);
}

// The player looks along y = 0, past the end of a wall, and the angel is just north of that line.
static void its_barrier_reaches_the_nearest_obstacle_behind_or_else_30_metres(void) {
  const double walls[] = {5, 60, 0};
  for (uint32_t i = 0; i < COUNT(walls); i++) {
    restart();
    navmesh = add_floor(-20, -20, 100, 20, BODY);
    add_wall(-0.5, 0, 0, 6);
    if (walls[i] > 0) add_wall(walls[i], -10, walls[i] + 1, 10);
    add_watcher(-6, 0);
    add_angel(1, 0.01);
    ticks_until_in("repositioning", 302);
    assert_int_equal(count_barriers(), 1);
    lurk_mark mark;
    for (uint32_t k = 0; lurk_get_marks(world, k, &mark, 1) && mark.detail != 0;) k++;
    double end = fmax(on_plan(mark.points[0]).x, on_plan(mark.points[1]).x);
    assert_near(end, walls[i] > 0 ? walls[i] : 31, 0.25);
  }
}

static void a_changed_sightline_restarts_the_timer(void) {
  peek_in_a_ring();
  assert_frozen_for(200);
  move_to(player, at(-1, -2.5));
  face_point(player, corner);
  assert_true(watch_of(angel).sightlines & LURK_SIGHTLINE_MIDDLE);
  assert_frozen_for(1);
  move_to(player, at(-6, -1.5));
  face_point(player, corner);
  assert_frozen_for(1);
  assert_backs_off_after_five_seconds();
}

static void in_plain_view_it_stares_for_ever(void) {
  peek_in_a_ring();
  lurk_id second = add_actor(1.5, -2, PLAYERS);
  add_view_for(second);
  face(second, 0, 1);
  assert_frozen_for(1000);
  assert_true(is_in("staring"));
  assert_ok(lurk_remove_actor(world, second));
  assert_frozen_for(1);
  assert_backs_off_after_five_seconds();
}

static void two_watchers_with_the_same_sightline_count_as_one(void) {
  peek_in_a_ring();
  lurk_id second = add_actor(-3, -0.8, LURK_NO_TEAM);
  add_view_for(second);
  assert_int_equal(watch_of(angel).watcher_count, 2);
  assert_backs_off_after_five_seconds();
  assert_arrives_from_behind();
}

static void it_freezes_if_more_shows_as_it_slips_away(void) {
  peek_in_a_ring();
  ticks_until_in("repositioning", 400);
  move_to(player, at(1.5, -2));
  face(player, 0, 1);
  assert_frozen_for(1);
  assert_true(is_in("staring"));
  assert_int_equal(count_barriers(), 0);
  assert_frozen_for(100);
}

static void one_that_may_not_slip_waits_for_a_blink(void) {
  SET_KIND(angel, slips, false);
  peek_in_a_ring();
  assert_backs_off_after_five_seconds();
  assert_frozen_for(600);
  assert_true(is_in("repositioning"));
  SET_VIEW(view, enabled, false);
  run_ticks(10);
  SET_VIEW(view, enabled, true);
  assert_arrives_from_behind();
}

static void a_wary_one_goes_round_a_player_who_looks_away(void) {
  SET_KIND(angel, wary, true);
  add_ring(3, -6, -1.5);
  face(player, 0, -1);
  ticks_until_in("staring", 300);
  assert_backs_off_after_five_seconds();
  ticks_until_in("stalking", 200);
  ticks_until_in("staring", 1500);
  assert_true(angel_place().x < -SIDE);
}

static void in_a_dead_end_it_resumes_stalking(void) {
  const double widths[] = {1.5, 3, 6};
  for (uint32_t i = 0; i < COUNT(widths); i++) {
    restart();
    add_ring(widths[i], -6, -widths[i] / 2);
    add_wall(0, 12, widths[i], 13);
    ticks_until_in("staring", 300);
    for (int round = 0; round < 2; round++) {
      assert_backs_off_after_five_seconds();
      ticks_until_in("stalking", 200);
      run_ticks(3);
      assert_int_equal(count_barriers(), 0);
      ticks_until_in("staring", 100);
    }
    face(player, -1, 0);
    assert_true(ticks_until(LURK_EVENT_HIT, 200) > 0);
  }
}

// The post hides its middle and one edge, and is too thin to hide all of it anywhere near.
static void with_nowhere_to_hide_it_goes_on_staring(void) {
  navmesh = add_floor(-30, -10, 10, 10, BODY);
  add_wall(-0.1, -0.05, 0, 0.45);
  add_watcher(-25, 0);
  add_angel(0.5, 0);
  assert_int_equal(watch_of(angel).sightlines, right_edge());
  for (int i = 0; i < 700; i++) {
    assert_frozen_for(1);
    assert_true(is_in("staring"));
  }
  assert_int_equal(count_barriers(), 0);
}

static void with_no_navmesh_it_still_backs_off(void) {
  add_wall(-0.5, 0, 0, 6);
  add_watcher(-6, 0);
  add_angel(3, 0.35);
  ticks_until_in("repositioning", 302);
  ticks_until_in("stalking", 100);
  assert_true(angel_place().x > 4.9 && !is_watched(angel));
}

static void its_barrier_ends_with_its_life_or_its_brain(void) {
  for (int way = 0; way < 4; way++) {
    restart();
    peek_in_a_ring();
    assert_backs_off_after_five_seconds();
    if (way == 0) assert_ok(lurk_request_state(lurk_get_brain(world, angel), "dead", NULL));
    if (way == 1) assert_ok(lurk_set_brain(world, angel, LURK_NONE));
    if (way == 2) assert_ok(lurk_reset_actor(world, angel));
    if (way == 3) assert_ok(lurk_remove_actor(world, angel));
    run_ticks(2);
    assert_int_equal(count_barriers(), 0);
  }
}

// Whether the refusal was reached.
static bool play_refusing(size_t request) {
  heap.refuse = 0;
  restart();
  SET_KIND(angel, overstare_time, 0.5F);
  add_ring(3, -6, -1.5);
  heap.refuse = heap.requests + request;
  bool has_hit = false;
  for (int i = 0; i < 400 && !has_hit; i++) {
    lurk_actor_def before = actor_def(angel);
    bool must_freeze = is_watched(angel) && !is_in("repositioning");
    lurk_status status = lurk_step(world, 0.1);
    assert_true(status == LURK_OK || status == LURK_ERROR_MEMORY);
    lurk_actor_def after = actor_def(angel);
    assert_true(!must_freeze || is_same_pose(&before, &after));
    has_hit = count_events(LURK_EVENT_HIT) > 0;
  }
  assert_true(has_hit && angel_place().x < -6);
  return heap.requests >= heap.refuse;
}

static void it_gets_there_whichever_allocation_fails(void) {
  size_t request = 1;
  while (play_refusing(request)) request++;
  assert_true(request > 5);
}

static void stalking_and_staring_allocate_nothing_once_under_way(void) {
  add_ring(3, -6, -1.5);
  size_t requests = 0;
  for (int lap = 0; lap < 4; lap++) {
    requests = heap.requests;
    move_to(angel, at(1.5, 8));
    ticks_until_in("staring", 300);
    assert_frozen_for(100);
  }
  assert_int_equal(heap.requests, requests);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(stared_at_round_a_corner_it_arrives_from_behind, IN_2D | Y_UP | TURNED),
      TEST(it_works_from_where_the_watcher_has_walked_to, ALL_SPACES | TURNED | PIXELS),
      TEST(it_backs_off_along_the_blocked_edges_sightline_from_where_the_watcher_is_now,
           ALL_SPACES | TURNED),
      TEST(its_barrier_reaches_the_nearest_obstacle_behind_or_else_30_metres, ALL_SPACES),
      TEST(a_changed_sightline_restarts_the_timer, ALL_SPACES),
      TEST(in_plain_view_it_stares_for_ever, ALL_SPACES),
      TEST(two_watchers_with_the_same_sightline_count_as_one, ALL_SPACES),
      TEST(it_freezes_if_more_shows_as_it_slips_away, ALL_SPACES),
      TEST(one_that_may_not_slip_waits_for_a_blink, ALL_SPACES),
      TEST(a_wary_one_goes_round_a_player_who_looks_away, ALL_SPACES),
      TEST(in_a_dead_end_it_resumes_stalking, ALL_SPACES | TURNED),
      TEST(with_nowhere_to_hide_it_goes_on_staring, ALL_SPACES),
      TEST(with_no_navmesh_it_still_backs_off, ALL_SPACES),
      TEST(its_barrier_ends_with_its_life_or_its_brain, IN_2D),
      TEST(it_gets_there_whichever_allocation_fails, IN_2D | Y_UP),
      TEST(stalking_and_staring_allocate_nothing_once_under_way, ALL_SPACES),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
