// Bad arguments to navigation get an error that names the cause, and change nothing.
#include "plane.h"

static const lurk_vec3 spare = {1, 2, 0};
static lurk_id link, barrier;

// Places for results that no test reads.
static struct {
  lurk_navmesh_info info;
  lurk_movement_def movement;
  lurk_statistics statistics;
  lurk_intent intent;
  lurk_path path;
  lurk_vec3 point;
  uint32_t count;
  bool flag;
} out;

static void add_scene(void) {
  add_yard();
  add_divider(-11, 11);
  link = add_link(link_def(at(-1, 3), at(1, 3)));
  barrier = add_barrier(guard, at(7, 7), at(8, 8));
  assert_ok(lurk_set_patrol(world, guard, &spare, 1));
  go_to(guard, at(5, 0));
}

static void check_scene_is_unchanged(void) {
  assert_true(lurk_exists(world, link) && lurk_exists(world, barrier));
  assert_near(metres(path_across(guard)), 12, 2 * rounding());
  assert_ok(lurk_get_patrol(world, guard, NULL, 0, &out.count));
  assert_int_equal(out.count, 1);
  assert_string_equal(walk(guard), "arrived");
  assert_at(position_of(guard), at(5, 0));
}

static void bad_numbers_are_refused_by_name(void) {
  static const float bad[] = {NAN, INFINITY, -2e9F};
  add_scene();
  for (uint32_t i = 0; i < COUNT(bad); i++) {
    lurk_vec3 v = lurk_xy(1, bad[i]);
    assert_bad(lurk_find_path(world, guard, v, spare, &out.path), "from is");
    assert_bad(lurk_find_path(world, guard, spare, v, &out.path), "to is");
    assert_bad(lurk_can_walk(world, guard, v, spare, &out.flag, NULL), "from is");
    assert_bad(lurk_can_walk(world, guard, spare, v, &out.flag, NULL), "to is");
    assert_bad(lurk_find_walkable(world, guard, v, &out.point, &out.flag), "place");
    assert_bad(lurk_find_random_point(world, guard, v, 1, 0, &out.point, &out.flag), "from is");
    assert_bad(lurk_find_random_point(world, guard, spare, bad[i], 0, &out.point, &out.flag),
               "range");
    assert_bad(lurk_add_barrier(world, guard, v, spare, NULL), "from is");
    assert_bad(lurk_add_barrier(world, guard, spare, v, NULL), "to is");
    assert_bad(lurk_set_patrol(world, guard, (lurk_vec3[]){spare, v}, 2), "points[1]");
  }
  static const lurk_vec3 many[LURK_MAX_PATROL_POINTS + 1];
  assert_bad(lurk_set_patrol(world, guard, many, COUNT(many)), "65");
  check_scene_is_unchanged();
}

static void the_farthest_points_that_are_allowed_get_sane_answers(void) {
  add_scene();
  const float most = LURK_MAX_COORDINATE;
  const lurk_vec3 beyond = towards(most, most, 0), before = towards(-most, -most, 0);
  assert_int_equal(find_path(guard, at(-5, 0), beyond).outcome, LURK_PATH_PARTIAL);
  assert_int_equal(find_path(guard, beyond, at(-5, 0)).outcome, LURK_PATH_NONE);
  assert_false(can_walk(guard, at(-5, 0), before, &out.point));
  assert_close_to(out.point, BODY - 10, BODY - 5);
  assert_between(point_to_box(random_point(guard, at(-5, 0), most, 1), -10, -10, 10, 10), 0, 0);
  add_barrier(guard, before, beyond);
  assert_close_to(end_of(find_path(guard, at(-5, 0), at(-3, -5))), -4, -4);
  add_wall(-most, -3, most, -2);
  assert_close_to(end_of(find_path(navmesh, at(-5, 0), at(-5, -5))), -5, BODY - 2);
}

static void a_barrier_or_a_link_of_no_length_does_no_harm(void) {
  add_scene();
  add_barrier(guard, at(-8, 1), at(-8, 1));
  add_link(link_def(at(-3, 1.5), at(-3, 1.5)));
  check_scene_is_unchanged();
}

static void each_call_that_takes_a_def_checks_it_first(void) {
  add_scene();
  assert_bad(lurk_bake_navmesh(world, &(lurk_bake_def){0}, NULL), "lurk_default_bake");
  assert_bad(lurk_add_navmesh(world, &(lurk_navmesh_def){0}, NULL), "lurk_default_navmesh");
  assert_bad(lurk_add_link(world, &(lurk_link_def){0}, NULL), "lurk_default_link");
  assert_bad(lurk_set_movement(world, guard, &(lurk_movement_def){0}), "lurk_default_movement");
  assert_bad(lurk_get_intents(world, &(lurk_intents_def){0}), "lurk_default_intents");
  check_scene_is_unchanged();
}

static void a_bake_needs_a_2d_world_and_a_box_of_some_area_however_large(void) {
  lurk_bake_def def = lurk_default_bake(world);
  if (place.space != IN_2D) {
    def.max = lurk_xyz(9, 9, 9);
    assert_refused(lurk_bake_navmesh(world, &def, NULL), LURK_ERROR_UNSUPPORTED,
                   "lurk_bake_navmesh_3d");
    return;
  }
  assert_bad(lurk_bake_navmesh(world, &def, NULL), "max");
  def.max = lurk_xy(LURK_MAX_COORDINATE, LURK_MAX_COORDINATE);
  assert_ok(lurk_bake_navmesh(world, &def, &navmesh));
  assert_true(can_walk(navmesh, at(1e8, 1e8), at(9e8, 8e8), NULL));
  assert_in_range(heap.live_bytes, 0, 1 << 28);
}

static void check_is_no_walker(lurk_id id) {
  assert_bad_id(lurk_find_path(world, id, spare, spare, &out.path));
  assert_bad_id(lurk_find_walkable(world, id, spare, &out.point, &out.flag));
  assert_bad_id(lurk_can_walk(world, id, spare, spare, &out.flag, NULL));
  assert_bad_id(lurk_find_random_point(world, id, spare, 1, 0, &out.point, &out.flag));
}

static void check_is_no_actor(lurk_id id) {
  lurk_movement_def movement = lurk_default_movement(world);
  assert_bad_id(lurk_set_movement(world, id, &movement));
  assert_bad_id(lurk_get_movement(world, id, &out.movement));
  assert_bad_id(lurk_add_barrier(world, id, at(0, 0), spare, NULL));
  assert_bad_id(lurk_finish_link(world, id));
  assert_bad_id(lurk_get_intent(world, id, &out.intent));
  assert_bad_id(lurk_get_path(world, id, &out.path));
  assert_bad_id(lurk_set_patrol(world, id, NULL, 0));
  assert_bad_id(lurk_get_patrol(world, id, NULL, 0, &out.count));
  lurk_vec3 facings[2] = {{0}};
  lurk_intents_def intents = lurk_default_intents(world);
  intents.actors = (lurk_id[]){guard, id};
  intents.facings = facings;
  intents.count = 2;
  assert_refused(lurk_get_intents(world, &intents), LURK_ERROR_ID, "actors[1]");
  assert_zeroed(facings);
}

static void check_is_no_navmesh(lurk_id id) {
  assert_bad_id(lurk_remove_navmesh(world, id));
  assert_bad_id(lurk_get_navmesh(world, id, &out.info));
  assert_bad_id(lurk_save_navmesh(world, id, NULL, 0, &out.count));
  lurk_movement_def movement = lurk_default_movement(world);
  movement.navmesh = id;
  movement.host_moves = true;
  if (id) assert_refused(lurk_set_movement(world, guard, &movement), LURK_ERROR_ID, "navmesh");
  assert_false(movement_def(guard).host_moves);
}

static void stale_and_made_up_ids_and_those_of_the_wrong_kind_are_refused(void) {
  add_yard();
  const lurk_id bad[] = {LURK_NONE,
                         UINT64_MAX,
                         guard,
                         navmesh,
                         add_link(link_def(at(0, 0), spare)),
                         add_barrier(guard, at(0, 0), spare),
                         add_wall(50, 50, 51, 51)};
  assert_ok(lurk_remove_actor(world, guard));
  assert_ok(lurk_remove_navmesh(world, navmesh));
  assert_ok(lurk_remove_link(world, bad[4]));
  add_scene();
  for (uint32_t i = 0; i < COUNT(bad); i++) {
    check_is_no_walker(bad[i]);
    check_is_no_actor(bad[i]);
    check_is_no_navmesh(bad[i]);
    assert_bad_id(lurk_remove_link(world, bad[i]));
    assert_bad_id(lurk_remove_barrier(world, bad[i]));
  }
  check_is_no_walker(link);
  check_is_no_actor(navmesh);
  check_is_no_navmesh(guard);
  assert_bad_id(lurk_remove_link(world, barrier));
  assert_bad_id(lurk_remove_barrier(world, link));
  check_scene_is_unchanged();
}

static void a_question_for_an_actor_with_no_navmesh_is_an_error_that_says_so(void) {
  guard = add_actor(0, 0, GUARDS);
  assert_bad(lurk_find_path(world, guard, spare, spare, &out.path), "navmesh");
}

static void null_defs_and_outputs_are_refused(void) {
  add_scene();
  lurk_intents_def nobody = lurk_default_intents(world);
  nobody.count = 1;
  const lurk_status statuses[] = {
      lurk_bake_navmesh(world, NULL, NULL),
      lurk_add_navmesh(world, NULL, NULL),
      lurk_get_navmesh(world, navmesh, NULL),
      lurk_save_navmesh(world, navmesh, NULL, 1, &out.count),
      lurk_save_navmesh(world, navmesh, NULL, 0, NULL),
      lurk_load_navmesh(world, NULL, 100, NULL),
      lurk_add_link(world, NULL, NULL),
      lurk_find_path(world, guard, spare, spare, NULL),
      lurk_find_walkable(world, guard, spare, NULL, &out.flag),
      lurk_find_walkable(world, guard, spare, &out.point, NULL),
      lurk_can_walk(world, guard, spare, spare, NULL, NULL),
      lurk_find_random_point(world, guard, spare, 1, 0, NULL, &out.flag),
      lurk_find_random_point(world, guard, spare, 1, 0, &out.point, NULL),
      lurk_set_movement(world, guard, NULL),
      lurk_get_movement(world, guard, NULL),
      lurk_get_intent(world, guard, NULL),
      lurk_get_intents(world, NULL),
      lurk_get_intents(world, &nobody),
      lurk_get_path(world, guard, NULL),
      lurk_set_patrol(world, guard, NULL, 1),
      lurk_get_patrol(world, guard, NULL, 1, &out.count),
      lurk_get_patrol(world, guard, NULL, 0, NULL),
      lurk_get_statistics(world, NULL)};
  assert_all_bad(statuses, COUNT(statuses));
  check_scene_is_unchanged();
}

static void a_null_world_is_refused(void) {
  const lurk_status statuses[] = {
      lurk_bake_navmesh(NULL, NULL, NULL),
      lurk_add_navmesh(NULL, NULL, NULL),
      lurk_remove_navmesh(NULL, 1),
      lurk_get_navmesh(NULL, 1, &out.info),
      lurk_save_navmesh(NULL, 1, NULL, 0, &out.count),
      lurk_load_navmesh(NULL, &out, sizeof out, NULL),
      lurk_add_link(NULL, NULL, NULL),
      lurk_remove_link(NULL, 1),
      lurk_find_path(NULL, 1, spare, spare, &out.path),
      lurk_find_walkable(NULL, 1, spare, &out.point, &out.flag),
      lurk_can_walk(NULL, 1, spare, spare, &out.flag, NULL),
      lurk_find_random_point(NULL, 1, spare, 1, 0, &out.point, &out.flag),
      lurk_add_barrier(NULL, 1, spare, spare, NULL),
      lurk_remove_barrier(NULL, 1),
      lurk_set_movement(NULL, 1, NULL),
      lurk_get_movement(NULL, 1, &out.movement),
      lurk_finish_link(NULL, 1),
      lurk_get_intent(NULL, 1, &out.intent),
      lurk_get_intents(NULL, NULL),
      lurk_get_path(NULL, 1, &out.path),
      lurk_set_patrol(NULL, 1, NULL, 0),
      lurk_get_patrol(NULL, 1, NULL, 0, &out.count),
      lurk_get_statistics(NULL, &out.statistics)};
  assert_all_bad(statuses, COUNT(statuses));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(bad_numbers_are_refused_by_name, ALL_SPACES),
      TEST(the_farthest_points_that_are_allowed_get_sane_answers, ALL_SPACES),
      TEST(a_barrier_or_a_link_of_no_length_does_no_harm, ALL_SPACES),
      TEST(each_call_that_takes_a_def_checks_it_first, IN_2D),
      TEST(a_bake_needs_a_2d_world_and_a_box_of_some_area_however_large, IN_2D | Y_UP),
      TEST(stale_and_made_up_ids_and_those_of_the_wrong_kind_are_refused, IN_2D),
      TEST(a_question_for_an_actor_with_no_navmesh_is_an_error_that_says_so, IN_2D),
      TEST(null_defs_and_outputs_are_refused, IN_2D),
      TEST(a_null_world_is_refused, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
