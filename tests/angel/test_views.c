// Keeping views, what counts for them, and the calls built on them.
#include "stage.h"

static uint32_t count_views(lurk_id owner) {
  uint32_t count = 0;
  assert_ok(lurk_get_views(world, owner, NULL, 0, &count));
  return count;
}

static void a_view_follows_its_owner_unless_told_not_to(void) {
  add_watcher_and_statue();
  assert_true(is_watched(statue));
  assert_false(is_watched(player));
  assert_at(watch_of(statue).eye, at_height(0, 0, EYE));
  face(player, -1, 0);
  assert_false(is_watched(statue));
  SET_VIEW(view, position, at_height(10, 5, 1));
  SET_VIEW(view, forward, towards(0, -1, 0));
  assert_false(is_watched(statue));
  SET_VIEW(view, follows, false);
  assert_true(is_watched(statue));
  SET_VIEW(view, enabled, false);
  assert_false(is_watched(statue));
}

static void a_view_goes_with_its_owner(void) {
  add_watcher_and_statue();
  lurk_id other = add_view_for(statue), listed[2] = {0};
  uint32_t count = 0;
  assert_ok(lurk_get_views(world, LURK_NONE, listed, 1, &count));
  assert_true(count == 2 && listed[0] == view && listed[1] == LURK_NONE);
  assert_int_equal(count_views(statue), 1);
  assert_ok(lurk_remove_actor(world, player));
  assert_false(lurk_exists(world, view) || is_watched(statue));
  assert_true(lurk_exists(world, other));
  assert_true(add_view_for(LURK_NONE) != view);
  assert_ok(lurk_remove_view(world, other));
  assert_int_equal(count_views(statue), 0);
  assert_int_equal(count_views(LURK_NONE), 1);
}

static void only_solids_that_block_this_view_count(void) {
  add_watcher_and_statue();
  add_body(player, 2);
  add_body(statue, -2);
  assert_true(is_watched(statue));
  lurk_id wall = add_wall(4, -3, 5, 3);
  assert_false(is_watched(statue));
  assert_ok(lurk_set_solid_blocking(world, wall, 2, LURK_BLOCKS_MOVEMENT));
  assert_true(is_watched(statue));
  assert_ok(lurk_set_solid_blocking(world, wall, 2, LURK_BLOCKS_SIGHT));
  assert_ok(lurk_set_blocking_layers(world, 1));
  assert_true(is_watched(statue));
  SET_VIEW(view, blocking_layers, 2);
  assert_false(is_watched(statue));
  assert_ok(lurk_move_solid(world, wall, at(0, 10), turned(0)));
  assert_true(is_watched(statue));
}

static void a_watch_sums_up_the_watchers(void) {
  add_watcher_and_statue();
  add_wall(5, -3, 5, 0.1);
  lurk_id second = add_actor(10, 5, PLAYERS);
  add_view_for(second);
  lurk_watch watch = watch_of(statue);
  assert_true(watch.view == view && watch.watcher_count == 1);
  assert_true(watch.sightlines == left_edge() && watch.common_sightlines == left_edge());
  assert_ok(lurk_get_exposure(world, statue, &watch));
  assert_true(watch.watcher_count == 2 && watch.sightlines == 7);
  assert_int_equal(watch.common_sightlines, left_edge());
  face(player, -1, 0);
  watch = watch_of(statue);
  assert_zeroed(watch);
}

static void a_body_can_be_supposed_elsewhere_and_wider(void) {
  add_watcher_and_statue();
  add_wall(5, -3, 6, 0);
  bool answer = true;
  assert_ok(lurk_would_be_watched(world, statue, at(10, -1), 0.9F, &answer));
  assert_false(answer);
  assert_ok(lurk_would_be_watched(world, statue, at(10, -1), 1.1F, &answer));
  assert_true(answer);
  assert_ok(lurk_would_be_watched(world, statue, at(-10, 0), 1, &answer));
  assert_false(answer);
  assert_ok(lurk_would_be_exposed(world, statue, at(-10, 0), 1, &answer));
  assert_true(answer);
  assert_ok(lurk_would_be_exposed(world, statue, at(-42, 0), 1, &answer));
  assert_false(answer);
}

// A wall at x = 5 with one opening.
static struct opening {
  double low_y, high_y, low_z, high_z;
  bool has_physics;
} gap;

static bool occlude_by_wall(void *context, lurk_world *caller, const lurk_occlude_batch *batch) {
  (void)context;
  bool watched;
  assert_int_equal(lurk_is_watched(caller, statue, &watched), LURK_ERROR_BUSY);
  for (uint32_t i = 0; i < batch->count; i++) {
    assert_true(batch->observers[i] == player && batch->targets[i] == statue);
    point eye = on_plan(batch->eyes[i]), end = on_plan(batch->points[i]);
    double share = (5 - eye.x) / (end.x - eye.x);
    double y = eye.y + share * (end.y - eye.y), z = eye.z + share * (end.z - eye.z);
    batch->blocked[i] =
        share < 1 && (y < gap.low_y || y > gap.high_y || z < gap.low_z || z > gap.high_z);
  }
  return gap.has_physics;
}

// The wall is half way, so lines that are a quarter of a radius apart pass it 0.05 apart.
static void occluders_are_asked_about_lines_a_quarter_of_a_radius_apart(void) {
  add_watcher_and_statue();
  assert_ok(lurk_add_occluder(world, occlude_by_wall, NULL, NULL));
  for (int i = 0; i < 30; i++) {
    double y = -0.2 + i * 0.011, z = place.space == IN_2D ? -0.01 : 1 + i * 0.014;
    gap = (struct opening){y, y + 0.055, z, z + 0.055, true};
    assert_true(is_watched(statue));
  }
  gap = (struct opening){0.199, 9, -9, 9, true};
  assert_int_equal(watch_of(statue).sightlines, left_edge());
  gap.low_y = 0.201;
  assert_false(is_watched(statue));
  gap.has_physics = false;
  assert_true(is_watched(statue));
}

static bool remove_everything(void *context, lurk_world *caller, const lurk_occlude_batch *batch) {
  (void)context, (void)batch;
  if (lurk_exists(caller, player)) assert_ok(lurk_remove_actor(caller, player));
  if (lurk_exists(caller, statue)) assert_ok(lurk_remove_actor(caller, statue));
  for (int i = 0; i < 40; i++) add_view_for(LURK_NONE);
  return true;
}

static void an_occluder_may_change_the_views_that_ask_it(void) {
  add_watcher_and_statue();
  assert_ok(lurk_add_occluder(world, remove_everything, NULL, NULL));
  lurk_watch watch = watch_of(statue);
  assert_true(watch.view == view && watch.watcher_count == 1);
}

static double drawn_area(void) {
  lurk_draw_def def = lurk_default_draw(world);
  def.parts = LURK_DRAW_VIEWS;
  assert_ok(lurk_draw(world, &def));
  lurk_mark mark;
  if (!lurk_get_marks(world, 0, &mark, 1)) return 0;
  assert_true(mark.subject == view && mark.shape == LURK_MARK_POLYGON);
  double twice = 0;
  for (uint32_t i = 0; i < mark.point_count; i++) {
    point a = on_plan(mark.points[i]), b = on_plan(mark.points[(i + 1) % mark.point_count]);
    twice += a.x * b.y - a.y * b.x;
  }
  return fabs(twice) / 2;
}

static void a_view_is_drawn_clipped_by_walls(void) {
  add_watcher_and_statue();
  assert_near(drawn_area(), PI * 40 * 40 / 4, 1);
  add_wall(5, -20, 6, 20);
  assert_near(drawn_area(), 25, 0.01);
  if (place.space != IN_2D) {
    SET_VIEW(view, aspect, 2);
    assert_near(drawn_area(), 50, 0.01);
    assert_ok(lurk_set_pose(world, player, at(0, 0), towards(1, 0, -2)));
    assert_near(drawn_area(), 0, 0);
  }
  SET_VIEW(view, enabled, false);
  assert_near(drawn_area(), 0, 0);
}

// The one that the warning is about, or none.
static lurk_id who_lacks_a_view(void) {
  lurk_warning warnings[8];
  uint32_t count = 0;
  assert_ok(lurk_check(world, warnings, COUNT(warnings), &count));
  for (uint32_t i = 0; i < count; i++)
    if (warnings[i].type == LURK_WARNING_NO_VIEW) return warnings[i].subject;
  return LURK_NONE;
}

static void an_angel_with_no_view_to_watch_it_is_warned_of(void) {
  spawn_kind(stock_kind("melee"), 5, 0);
  assert_int_equal(who_lacks_a_view(), LURK_NONE);
  add_angel(10, 0);
  assert_int_equal(who_lacks_a_view(), angel);
  add_watcher(0, 0);
  assert_int_equal(who_lacks_a_view(), LURK_NONE);
}

// The player looks along +x from the origin, and the part beyond y = 6 is walled off.
static void an_unwatched_point_is_hidden_reachable_and_in_range(void) {
  navmesh = add_floor(-10, -10, 10, 10, BODY);
  add_wall(-11, 6, 11, 7);
  add_watcher_and_statue();
  lurk_vec3 spot, again;
  bool found = false;
  for (uint64_t seed = 0; seed < 100; seed++) {
    lurk_id walker = seed % 2 ? statue : navmesh;
    assert_ok(lurk_find_unwatched_point(world, walker, at(0, 0), 4, 9, seed, &spot, &found));
    point p = on_plan(spot);
    assert_true(found && hypot(p.x, p.y) > 3.999 && hypot(p.x, p.y) < 9.001 && p.y < 6);
    assert_true((fabs(p.y) - p.x) / sqrt(2) > BODY - 0.001);
    assert_ok(lurk_find_unwatched_point(world, walker, at(0, 0), 4, 9, seed, &again, &found));
    assert_true(distance_between(spot, again) == 0);
  }
  SET_VIEW(view, margin, 180);
  assert_ok(lurk_find_unwatched_point(world, statue, at(1, 0), 4, 9, 1, &spot, &found));
  assert_false(found);
  assert_at(spot, at(1, 0));
}

static void bad_views_are_refused_and_change_nothing(void) {
  add_watcher_and_statue();
  lurk_id id = view;
  lurk_view_def def = lurk_default_view(world);
  def.forward = lurk_xyz(0, 0, place.space == IN_2D ? 1 : 0);
  assert_bad(lurk_add_view(world, &def, &id), "view.forward");
  assert_int_equal(id, LURK_NONE);
  assert_bad(lurk_set_view(world, view, &def), "view.forward");
  def = lurk_default_view(world);
  def.fov = place.space == IN_2D ? 361 : 180;
  assert_bad(lurk_set_view(world, view, &def), "view.fov");
  def.fov = 90;
  def.far_distance = NAN;
  assert_bad(lurk_set_view(world, view, &def), "view.far_distance");
  def.far_distance = 1;
  def.owner = view;
  assert_bad_id(lurk_add_view(world, &def, &id));
  assert_bad(lurk_add_view(world, NULL, &id), "null");
  assert_int_equal(lurk_add_view(NULL, &def, &id), LURK_ERROR_ARGUMENT);
  assert_bad_id(lurk_remove_view(world, player));
  assert_bad_id(lurk_get_view(world, LURK_NONE, &def));
  assert_bad(lurk_get_views(world, LURK_NONE, &id, 1, NULL), "count");
  assert_true(count_views(LURK_NONE) == 1 && is_watched(statue));
}

static void bad_questions_are_refused(void) {
  add_watcher_and_statue();
  bool answer;
  lurk_vec3 spot = at(0, 0);
  assert_bad_id(lurk_is_watched(world, view, &answer));
  assert_bad(lurk_is_watched(world, statue, NULL), "watched");
  assert_int_equal(lurk_is_watched(NULL, statue, &answer), LURK_ERROR_ARGUMENT);
  assert_bad(lurk_get_watch(world, statue, NULL), "watch");
  assert_bad(lurk_would_be_watched(world, statue, lurk_xy(NAN, 0), 1, &answer), "position");
  assert_bad(lurk_would_be_exposed(world, statue, spot, -1, &answer), "radius");
  assert_bad(lurk_find_unwatched_point(world, statue, spot, 1, 2, 0, &spot, &answer), "navmesh");
  assert_bad(lurk_find_unwatched_point(world, statue, spot, 3, 2, 0, &spot, &answer), "min_range");
  assert_bad(lurk_find_unwatched_point(world, statue, spot, 1, 2, 0, NULL, &answer), "point");
  assert_bad_id(lurk_find_unwatched_point(world, view, spot, 1, 2, 0, &spot, &answer));
}

static void a_view_that_cannot_be_allocated_is_not_added(void) {
  int refusals = 0;
  for (lurk_status status = LURK_ERROR_MEMORY; status != LURK_OK; refusals += status != LURK_OK) {
    heap.refuse = 0;
    restart();
    lurk_view_def def = lurk_default_view(world);
    heap.refuse = heap.requests + 1 + (size_t)refusals;
    status = lurk_add_view(world, &def, &view);
    assert_true(status == LURK_OK || status == LURK_ERROR_MEMORY);
    assert_int_equal(count_views(LURK_NONE), status == LURK_OK);
  }
  assert_true(refusals >= 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_view_follows_its_owner_unless_told_not_to, EVERYWHERE | PIXELS),
      TEST(a_view_goes_with_its_owner, ALL_SPACES),
      TEST(only_solids_that_block_this_view_count, EVERYWHERE),
      TEST(a_watch_sums_up_the_watchers, EVERYWHERE),
      TEST(a_body_can_be_supposed_elsewhere_and_wider, EVERYWHERE),
      TEST(occluders_are_asked_about_lines_a_quarter_of_a_radius_apart, ALL_SPACES | TURNED),
      TEST(an_occluder_may_change_the_views_that_ask_it, ALL_SPACES),
      TEST(a_view_is_drawn_clipped_by_walls, ALL_SPACES | TURNED),
      TEST(an_angel_with_no_view_to_watch_it_is_warned_of, IN_2D),
      TEST(an_unwatched_point_is_hidden_reachable_and_in_range, ALL_SPACES),
      TEST(bad_views_are_refused_and_change_nothing, ALL_SPACES),
      TEST(bad_questions_are_refused, ALL_SPACES),
      TEST(a_view_that_cannot_be_allocated_is_not_added, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
