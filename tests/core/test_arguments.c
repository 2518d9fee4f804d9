// Bad arguments get an error that names the cause, and change nothing.
// Those of navigation are in tests/navigation/test_bad_calls.c.
#include "support.h"

static const lurk_quat upright = {0, 0, 0, 1};
static lurk_id wall;

// Places for results that no test reads.
static struct {
  lurk_actor_def actor;
  lurk_sight_def sight;
  lurk_solid_info solid;
  lurk_percept percept;
  lurk_report report;
  lurk_explanation explanation;
  lurk_hit hit;
  const char *text;
  uint32_t count;
  bool flag;
} out;

static void add_scene(void) {
  add_cast(5, 0);
  give_hearing(guard);
  give_touch(guard);
  wall = add_wall(-1, 4, 1, 5);
  tick();
}

static void check_scene_is_unchanged(void) {
  assert_near(lurk_get_time(world), TICK, 0);
  assert_events(guard, player, "noticed sight");
  tick();
  assert_int_equal(lurk_count_events(world), 0);
  assert_at(actor_def(guard).position, at(0, 0));
  assert_at(percept_of(guard, player).position, at(5, 0));
  assert_at(cast_ray(at(0, 0), at(0, 9)).point, at(0, 4));
  assert_ok(lurk_get_sensors(world, guard, NULL, 0, &out.count));
  assert_int_equal(out.count, 1);
}

static void bad_numbers_are_refused_by_name_and_value(void) {
  static const struct {
    float value;
    const char *text;
  } bad[] = {{NAN, "nan"}, {INFINITY, "inf"}, {-2e9F, "-2"}};
  add_scene();
  for (uint32_t i = 0; i < COUNT(bad); i++) {
    lurk_vec3 v = lurk_xy(1, bad[i].value);
    assert_bad(lurk_step(world, bad[i].value), "seconds");
    assert_contains(lurk_get_error(world), bad[i].text);
    assert_bad(lurk_set_pose(world, player, v, at(1, 0)), "position");
    assert_contains(lurk_get_error(world), bad[i].text);
    assert_bad(lurk_set_pose(world, player, at(9, 9), v), "facing");
    assert_bad(lurk_move_solid(world, wall, v, upright), "position");
    assert_bad(lurk_go_to(world, guard, v, 0), "goal");
    assert_bad(lurk_go_to(world, guard, at(9, 9), bad[i].value), "distance");
    assert_bad(lurk_make_contact(world, guard, LURK_NONE, v, 1), "point");
    assert_bad(lurk_test_line(world, v, at(0, 0), NULL, &out.flag), "from is");
    assert_bad(lurk_cast_ray(world, at(0, 0), v, NULL, &out.hit), "to is");
  }
  assert_bad(lurk_step(world, 2e6), "seconds");
  assert_bad(lurk_move_solid(world, wall, at(9, 9), (lurk_quat){0, 0, 0, 0}), "rotation");
  assert_bad(lurk_move_solid(world, wall, at(9, 9), (lurk_quat){0, 0, NAN, 1}), "rotation");
  assert_bad(lurk_set_solid_blocking(world, wall, 0, 8), "blocks");
  assert_bad(lurk_set_attitude(world, GUARDS, PLAYERS, (lurk_attitude)3), "attitude");
  assert_bad(lurk_find_nearest(world, guard, 0, 3, &out.percept, &out.flag), "attitude");
  assert_bad(lurk_find_nearest(world, guard, 257, 0, &out.percept, &out.flag), "sense");
  check_scene_is_unchanged();
}

static void each_call_that_takes_a_def_checks_it_first(void) {
  add_scene();
  lurk_sight_def sight = sensor_def(sensor);
  sight.range = 1;
  sight.fov = 361;
  assert_bad(lurk_set_sensor(world, sensor, &sight), "361");
  assert_bad(lurk_add_sensor(world, guard, &sight, NULL), "fov");
  assert_contains(logged, lurk_get_error(world));
  lurk_actor_def actor = actor_def(player);
  actor.position = at(3, 0);
  actor.radius = -1;
  assert_bad(lurk_set_actor(world, player, &actor), "radius");
  assert_bad(lurk_add_actor(world, &actor, NULL), "-1");
  assert_bad(lurk_add_solid(world, &(lurk_solid_def){0}, NULL), "lurk_default_solid");
  assert_bad(lurk_set_poses(world, &(lurk_poses_def){0}), "lurk_default_poses");
  assert_bad(lurk_set_hearing(world, guard, &(lurk_hearing_def){0}), "lurk_default_hearing");
  assert_bad(lurk_set_touch(world, guard, &(lurk_touch_def){0}), "lurk_default_touch");
  assert_bad(lurk_make_noise(world, &(lurk_noise_def){0}), "lurk_default_noise");
  assert_bad(lurk_deal_damage(world, &(lurk_damage_def){0}), "lurk_default_damage");
  assert_bad(lurk_submit_stimulus(world, &(lurk_stimulus_def){0}), "lurk_default_stimulus");
  assert_bad(lurk_draw(world, &(lurk_draw_def){0}), "lurk_default_draw");
  assert_bad(lurk_set_health(world, guard, &(lurk_health_def){0}), "lurk_default_health");
  assert_bad(lurk_test_line(world, at(0, 0), at(1, 0), &(lurk_filter_def){0}, &out.flag),
             "lurk_default_filter");
  check_scene_is_unchanged();
}

static void what_an_actor_or_a_patroller_points_to_is_checked(void) {
  add_scene();
  lurk_actor_def actor = actor_def(player);
  actor.hidden = true;
  actor.sight_point_count = 2;
  actor.sight_points = NULL;
  assert_bad(lurk_set_actor(world, player, &actor), "sight_points");
  actor.sight_points = (lurk_vec3[]){{0, 0, 0}, {NAN, 0, 0}};
  assert_bad(lurk_set_actor(world, player, &actor), "sight_points[1]");
  char name[LURK_MAX_NAME + 2] = {0};
  actor.name = memset(name, 'n', LURK_MAX_NAME + 1);
  actor.sight_point_count = 0;
  assert_bad(lurk_set_actor(world, player, &actor), "name");
  assert_bad(lurk_set_patrol(world, guard, NULL, 2), "points");
  assert_bad(lurk_set_patrol(world, guard, actor.sight_points, 2), "points[1]");
  check_scene_is_unchanged();
}

static void one_bad_pose_moves_nobody(void) {
  add_scene();
  lurk_id actors[] = {guard, player};
  lurk_vec3 positions[] = {at(9, 9), lurk_xy(NAN, 0)};
  lurk_poses_def poses = lurk_default_poses(world);
  poses.count = 2;
  poses.positions = positions;
  assert_bad(lurk_set_poses(world, &poses), "actors");
  poses.actors = actors;
  assert_bad(lurk_set_poses(world, &poses), "positions[1]");
  positions[1] = at(9, 9);
  poses.velocities = (lurk_vec3[]){{0, 0, 0}, {0, INFINITY, 0}};
  assert_bad(lurk_set_poses(world, &poses), "velocities[1]");
  poses.velocities = NULL;
  actors[1] = wall;
  assert_refused(lurk_set_poses(world, &poses), LURK_ERROR_ID, "actors[1]");
  check_scene_is_unchanged();
}

static void bad_2d_shapes_are_refused(void) {
  add_scene();
  lurk_solid_def def = solid_def(LURK_SHAPE_SPHERE);
  assert_bad(lurk_add_solid(world, &def, NULL), "sphere");
  def = solid_def(LURK_SHAPE_POLYGON);
  def.point_count = 3;
  assert_bad(lurk_add_solid(world, &def, NULL), "points");
  def.points = (lurk_vec3[]){{1, -1, 0}, {1, 1, 0}, {NAN, 0, 0}};
  assert_bad(lurk_add_solid(world, &def, NULL), "points[2]");
  def.point_count = 2;
  assert_bad(lurk_add_solid(world, &def, NULL), "point_count");
  def = solid_def(LURK_SHAPE_TILES);
  def.columns = def.rows = 1;
  assert_bad(lurk_add_solid(world, &def, NULL), "tiles");
  def.tiles = (uint8_t[]){1};
  def.cell_width = 0;
  assert_bad(lurk_add_solid(world, &def, NULL), "cell_width");
  def.cell_width = 1;
  def.cell_depth = 0;
  assert_bad(lurk_add_solid(world, &def, NULL), "cell_depth is 0");
  def = wall_def(1, -1, 2, 1);
  def.rotation = lurk_rotation(lurk_xyz(1, 0, 0), 30);
  assert_bad(lurk_add_solid(world, &def, NULL), "rotation");
  assert_bad(lurk_move_solid(world, wall, at(9, 9), def.rotation), "rotation");
  check_scene_is_unchanged();
}

static void bad_3d_shapes_are_refused(void) {
  static const lurk_vec3 points[LURK_MAX_HULL_POINTS + 1];
  add_scene();
  lurk_solid_def def = solid_def(LURK_SHAPE_CIRCLE);
  assert_bad(lurk_add_solid(world, &def, NULL), "circle");
  def = solid_def(LURK_SHAPE_HULL);
  def.points = points;
  assert_bad(lurk_add_solid(world, &def, NULL), "point_count");
  def.point_count = COUNT(points);
  assert_bad(lurk_add_solid(world, &def, NULL), "1025");
  def.shape = LURK_SHAPE_MESH;
  assert_bad(lurk_add_solid(world, &def, NULL), "triangle_count is 0");
  def.triangle_count = 1;
  assert_bad(lurk_add_solid(world, &def, NULL), "indices");
  def.indices = (uint32_t[]){0, 1, COUNT(points)};
  assert_bad(lurk_add_solid(world, &def, NULL), "indices[2]");
  def = solid_def(LURK_SHAPE_HEIGHT_FIELD);
  def.columns = def.rows = 2;
  assert_bad(lurk_add_solid(world, &def, NULL), "heights");
  def.heights = (float[]){0, 0, 0, NAN};
  assert_bad(lurk_add_solid(world, &def, NULL), "heights[3]");
  def.rows = 1;
  assert_bad(lurk_add_solid(world, &def, NULL), "rows");
  def = solid_def(LURK_SHAPE_CYLINDER);
  def.a = def.b = lurk_xyz(1, 2, 3);
  assert_bad(lurk_add_solid(world, &def, NULL), "both (1, 2, 3), so the cylinder has no axis");
  check_scene_is_unchanged();
}

static void check_is_no_actor(lurk_id id) {
  lurk_actor_def actor = lurk_default_actor(world);
  lurk_sight_def sight = level_sight();
  assert_bad_id(lurk_remove_actor(world, id));
  assert_bad_id(lurk_get_actor(world, id, &out.actor));
  assert_bad_id(lurk_set_actor(world, id, &actor));
  assert_bad_id(lurk_set_pose(world, id, at(9, 9), at(1, 0)));
  assert_bad_id(lurk_add_sensor(world, id, &sight, NULL));
  assert_bad_id(lurk_get_sensors(world, id, NULL, 0, &out.count));
  assert_bad_id(lurk_set_hearing(world, id, NULL));
  assert_bad_id(lurk_set_touch(world, id, NULL));
  assert_bad_id(lurk_make_contact(world, id, player, at(0, 0), 1));
  assert_bad_id(lurk_get_percepts(world, id, NULL, 0, &out.count));
  assert_bad_id(lurk_find_percept(world, id, player, &out.percept, &out.flag));
  assert_bad_id(lurk_find_nearest(world, id, 0, 0, &out.percept, &out.flag));
  assert_bad_id(lurk_count_dropped_percepts(world, id, &out.count));
  assert_bad_id(lurk_why(world, guard, id, &out.explanation));
  assert_bad_id(lurk_go_to(world, id, at(9, 9), 0));
  assert_bad_id(lurk_stop(world, id));
  assert_bad_id(lurk_is_going(world, id, &out.flag));
  assert_bad_id(lurk_set_brain(world, id, LURK_NONE));
  assert_bad_id(lurk_get_state(world, id, &out.text));
  assert_bad_id(lurk_reset_actor(world, id));
}

static void check_is_no_actor_in_a_def(lurk_id id) {
  lurk_sight_def sight = level_sight();
  lurk_solid_def solid = wall_def(1, -1, 2, 1);
  lurk_filter_def filter = lurk_default_filter(world);
  lurk_noise_def noise = lurk_default_noise(world);
  lurk_damage_def damage = lurk_default_damage(world);
  lurk_stimulus_def stimulus = lurk_default_stimulus(world);
  lurk_draw_def picture = lurk_default_draw(world);
  sight.mount = solid.actor = filter.looker = noise.maker = id;
  damage.attacker = stimulus.target = picture.actor = id;
  damage.victim = stimulus.observer = guard;
  assert_refused(lurk_add_sensor(world, guard, &sight, NULL), LURK_ERROR_ID, "mount");
  assert_refused(lurk_add_solid(world, &solid, NULL), LURK_ERROR_ID, "actor");
  assert_refused(lurk_cast_ray(world, at(0, 0), at(1, 0), &filter, &out.hit), LURK_ERROR_ID,
                 "looker");
  assert_refused(lurk_make_noise(world, &noise), LURK_ERROR_ID, "maker");
  assert_refused(lurk_deal_damage(world, &damage), LURK_ERROR_ID, "attacker");
  assert_refused(lurk_submit_stimulus(world, &stimulus), LURK_ERROR_ID, "target");
  assert_refused(lurk_draw(world, &picture), LURK_ERROR_ID, "actor");
  assert_refused(lurk_make_contact(world, guard, id, at(0, 0), 1), LURK_ERROR_ID, "other");
}

static void check_is_no_solid_sensor_or_hook(lurk_id id) {
  lurk_sight_def sight = level_sight();
  assert_bad_id(lurk_remove_solid(world, id));
  assert_bad_id(lurk_move_solid(world, id, at(9, 9), upright));
  assert_bad_id(lurk_enable_solid(world, id, false));
  assert_bad_id(lurk_set_solid_blocking(world, id, 0, 0));
  assert_bad_id(lurk_get_solid(world, id, &out.solid));
  assert_bad_id(lurk_remove_sensor(world, id));
  assert_bad_id(lurk_get_sensor(world, id, &out.sight));
  assert_bad_id(lurk_set_sensor(world, id, &sight));
  assert_bad_id(lurk_get_report(world, id, player, &out.report));
  assert_bad_id(lurk_get_outline(world, id, NULL, 0, &out.count));
  assert_bad_id(lurk_remove_hook(world, id));
}

static void none_and_stale_and_made_up_ids_are_refused_everywhere(void) {
  lurk_id bad[] = {LURK_NONE, add_actor(0, 0, GUARDS), 0, 0, 0, UINT64_MAX, 123456789};
  bad[2] = add_sensor(bad[1], level_sight());
  bad[3] = add_body(bad[1], 0);
  assert_ok(lurk_add_occluder(world, occlude_nothing, NULL, &bad[4]));
  assert_ok(lurk_remove_hook(world, bad[4]));
  assert_ok(lurk_remove_actor(world, bad[1]));
  assert_ok(lurk_add_occluder(world, occlude_nothing, NULL, NULL));
  add_scene();
  for (uint32_t i = 0; i < COUNT(bad); i++) {
    assert_false(lurk_exists(world, bad[i]));
    check_is_no_actor(bad[i]);
    check_is_no_solid_sensor_or_hook(bad[i]);
    if (bad[i] != LURK_NONE) check_is_no_actor_in_a_def(bad[i]);
  }
  check_scene_is_unchanged();
}

static void an_id_of_the_wrong_kind_is_refused_everywhere(void) {
  add_scene();
  check_is_no_actor(wall);
  check_is_no_actor(sensor);
  check_is_no_actor_in_a_def(wall);
  check_is_no_solid_sensor_or_hook(guard);
  assert_bad_id(lurk_remove_solid(world, sensor));
  assert_bad_id(lurk_remove_sensor(world, wall));
  check_scene_is_unchanged();
}

static void ids_fit_in_53_bits_and_never_come_back(void) {
  lurk_id first = add_actor(0, 0, GUARDS);
  lurk_id latest = first;
  for (int i = 0; i < 70000; i++) {
    assert_ok(lurk_remove_actor(world, latest));
    latest = add_actor(0, 0, GUARDS);
    assert_true(latest >> 53 == 0 && !lurk_exists(world, first));
  }
}

static void null_defs_and_outputs_are_refused(void) {
  add_scene();
  const lurk_line line = {at(0, 0), at(1, 0)};
  const lurk_status statuses[] = {lurk_add_actor(world, NULL, NULL),
                                  lurk_set_actor(world, guard, NULL),
                                  lurk_get_actor(world, guard, NULL),
                                  lurk_set_poses(world, NULL),
                                  lurk_add_solid(world, NULL, NULL),
                                  lurk_get_solid(world, wall, NULL),
                                  lurk_add_sensor(world, guard, NULL, NULL),
                                  lurk_set_sensor(world, sensor, NULL),
                                  lurk_get_sensor(world, sensor, NULL),
                                  lurk_get_sensors(world, guard, NULL, 1, &out.count),
                                  lurk_get_report(world, sensor, player, NULL),
                                  lurk_get_outline(world, sensor, NULL, 1, &out.count),
                                  lurk_make_noise(world, NULL),
                                  lurk_deal_damage(world, NULL),
                                  lurk_submit_stimulus(world, NULL),
                                  lurk_get_percepts(world, guard, NULL, 1, &out.count),
                                  lurk_get_percepts(world, guard, NULL, 0, NULL),
                                  lurk_find_percept(world, guard, player, NULL, NULL),
                                  lurk_find_nearest(world, guard, 0, 0, NULL, NULL),
                                  lurk_count_dropped_percepts(world, guard, NULL),
                                  lurk_why(world, guard, player, NULL),
                                  lurk_check(world, NULL, 1, &out.count),
                                  lurk_test_line(world, line.from, line.to, NULL, NULL),
                                  lurk_test_lines(world, NULL, 1, NULL, &out.flag),
                                  lurk_cast_rays(world, &line, 1, NULL, NULL),
                                  lurk_is_going(world, guard, NULL),
                                  lurk_get_state(world, guard, NULL),
                                  lurk_spawn(world, NULL, NULL),
                                  lurk_add_occluder(world, NULL, NULL, NULL),
                                  lurk_add_classifier(world, NULL, NULL, 0, NULL),
                                  lurk_get_world(world, NULL)};
  assert_all_bad(statuses, COUNT(statuses));
  assert_int_equal(lurk_get_events(world, 0, NULL, 1), 0);
  assert_ok(lurk_test_lines(world, NULL, 0, NULL, NULL));
  check_scene_is_unchanged();
}

static void a_null_world_is_refused_by_every_call_that_changes_one(void) {
  const lurk_vec3 v = {1, 0, 0};
  const lurk_actor_def actor = lurk_default_actor(NULL);
  const lurk_status statuses[] = {lurk_step(NULL, 1),
                                  lurk_set_blocking_layers(NULL, 1),
                                  lurk_add_actor(NULL, &actor, NULL),
                                  lurk_remove_actor(NULL, 1),
                                  lurk_set_actor(NULL, 1, &actor),
                                  lurk_set_pose(NULL, 1, v, v),
                                  lurk_set_poses(NULL, NULL),
                                  lurk_set_attitude(NULL, 1, 2, LURK_HOSTILE),
                                  lurk_add_solid(NULL, NULL, NULL),
                                  lurk_remove_solid(NULL, 1),
                                  lurk_move_solid(NULL, 1, v, upright),
                                  lurk_enable_solid(NULL, 1, true),
                                  lurk_set_solid_blocking(NULL, 1, 1, 1),
                                  lurk_add_sensor(NULL, 1, NULL, NULL),
                                  lurk_remove_sensor(NULL, 1),
                                  lurk_set_sensor(NULL, 1, NULL),
                                  lurk_set_hearing(NULL, 1, NULL),
                                  lurk_set_touch(NULL, 1, NULL),
                                  lurk_make_noise(NULL, NULL),
                                  lurk_make_contact(NULL, 1, 1, v, 1),
                                  lurk_deal_damage(NULL, NULL),
                                  lurk_submit_stimulus(NULL, NULL),
                                  lurk_go_to(NULL, 1, v, 0),
                                  lurk_stop(NULL, 1),
                                  lurk_set_brain(NULL, 1, LURK_NONE),
                                  lurk_add_stock_kind(NULL, "a", "guard", NULL),
                                  lurk_set_gatherer(NULL, NULL, NULL),
                                  lurk_add_candidate(NULL, 0, 1),
                                  lurk_add_occluder(NULL, occlude_nothing, NULL, NULL),
                                  lurk_add_classifier(NULL, classify_nothing, NULL, 0, NULL),
                                  lurk_remove_hook(NULL, 1),
                                  lurk_draw(NULL, NULL)};
  assert_all_bad(statuses, COUNT(statuses));
}

static void a_null_world_is_safe_in_every_query(void) {
  const lurk_vec3 v = {1, 0, 0};
  const lurk_status statuses[] = {lurk_get_world(NULL, NULL),
                                  lurk_get_actor(NULL, 1, &out.actor),
                                  lurk_get_solid(NULL, 1, &out.solid),
                                  lurk_get_sensor(NULL, 1, &out.sight),
                                  lurk_get_sensors(NULL, 1, NULL, 0, &out.count),
                                  lurk_get_report(NULL, 1, 1, &out.report),
                                  lurk_get_outline(NULL, 1, NULL, 0, &out.count),
                                  lurk_get_percepts(NULL, 1, NULL, 0, &out.count),
                                  lurk_find_percept(NULL, 1, 1, &out.percept, &out.flag),
                                  lurk_find_nearest(NULL, 1, 0, 0, &out.percept, &out.flag),
                                  lurk_count_dropped_percepts(NULL, 1, &out.count),
                                  lurk_why(NULL, 1, 1, &out.explanation),
                                  lurk_check(NULL, NULL, 0, &out.count),
                                  lurk_test_line(NULL, v, v, NULL, &out.flag),
                                  lurk_test_lines(NULL, NULL, 0, NULL, NULL),
                                  lurk_cast_ray(NULL, v, v, NULL, &out.hit),
                                  lurk_is_going(NULL, 1, &out.flag),
                                  lurk_get_state(NULL, 1, &out.text)};
  assert_all_bad(statuses, COUNT(statuses));
  assert_non_null(lurk_get_error(NULL));
  assert_false(lurk_exists(NULL, 1) || lurk_count_events(NULL) || lurk_get_time(NULL) != 0);
  assert_false(lurk_get_events(NULL, 0, NULL, 0) || lurk_get_marks(NULL, 0, NULL, 0));
  assert_ok(lurk_destroy_world(NULL));
}

static void check_no_world(const lurk_world_def *def, lurk_status status, const char *words) {
  lurk_world *made = world;
  lurk_message error;
  assert_int_equal(lurk_create_world(def, &made, &error), status);
  assert_null(made);
  assert_contains(error.text, words);
  assert_int_equal(lurk_create_world(def, &made, NULL), status);
}

static void a_bad_def_makes_no_world(void) {
  check_no_world(&(lurk_world_def){0}, LURK_ERROR_ARGUMENT, "lurk_default_world");
  lurk_world_def def = world_def();
  assert_int_equal(lurk_create_world(&def, NULL, NULL), LURK_ERROR_ARGUMENT);
  def.units_per_metre = 0;
  check_no_world(&def, LURK_ERROR_ARGUMENT, "units_per_metre");
  def = world_def();
  def.release = NULL;
  check_no_world(&def, LURK_ERROR_ARGUMENT, "release");
  def = world_def();
  def.simd = lurk_has_simd(LURK_SIMD_NEON) ? LURK_SIMD_AVX2 : LURK_SIMD_NEON;
  check_no_world(&def, LURK_ERROR_UNSUPPORTED, "simd");
}

static void code_built_on_lurk_can_leave_its_own_error(void) {
  assert_refused(lurk_set_error(world, LURK_ERROR_LIMIT, "100%s full"), LURK_ERROR_LIMIT,
                 "100%s full");
  assert_contains(logged, "100%s full");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(bad_numbers_are_refused_by_name_and_value, ALL_SPACES),
      TEST(each_call_that_takes_a_def_checks_it_first, IN_2D),
      TEST(what_an_actor_or_a_patroller_points_to_is_checked, IN_2D),
      TEST(one_bad_pose_moves_nobody, ALL_SPACES),
      TEST(bad_2d_shapes_are_refused, IN_2D),
      TEST(bad_3d_shapes_are_refused, Y_UP),
      TEST(none_and_stale_and_made_up_ids_are_refused_everywhere, IN_2D),
      TEST(an_id_of_the_wrong_kind_is_refused_everywhere, IN_2D),
      TEST(ids_fit_in_53_bits_and_never_come_back, IN_2D),
      TEST(null_defs_and_outputs_are_refused, IN_2D),
      TEST(a_null_world_is_refused_by_every_call_that_changes_one, IN_2D),
      TEST(a_null_world_is_safe_in_every_query, IN_2D),
      TEST(a_bad_def_makes_no_world, IN_2D),
      TEST(code_built_on_lurk_can_leave_its_own_error, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
