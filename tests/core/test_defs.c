// Defs, their field tables, and structs of other releases.
#include "lurk/scene.h"
#include "walking.h"

static const size_t sizes[] = {
    sizeof(lurk_world_def),        sizeof(lurk_solid_def),     sizeof(lurk_filter_def),
    sizeof(lurk_actor_def),        sizeof(lurk_poses_def),     sizeof(lurk_sight_def),
    sizeof(lurk_hearing_def),      sizeof(lurk_touch_def),     sizeof(lurk_noise_def),
    sizeof(lurk_damage_def),       sizeof(lurk_stimulus_def),  sizeof(lurk_draw_def),
    sizeof(lurk_enemy_def),        sizeof(lurk_bake_def),      sizeof(lurk_navmesh_def),
    sizeof(lurk_link_def),         sizeof(lurk_movement_def),  sizeof(lurk_intents_def),
    sizeof(lurk_chart_def),        sizeof(lurk_state_def),     sizeof(lurk_fact_def),
    sizeof(lurk_machine_def),      sizeof(lurk_spawn_def),     sizeof(lurk_health_def),
    sizeof(lurk_attack_def),       sizeof(lurk_angel_def),     sizeof(lurk_view_def),
    sizeof(lurk_event_def),        sizeof(lurk_awareness_def), sizeof(lurk_lamp_def),
    sizeof(lurk_smoke_def),        sizeof(lurk_search_def),    sizeof(lurk_trail_def),
    sizeof(lurk_vigilance_def),    sizeof(lurk_evidence_def),  sizeof(lurk_call_def),
    sizeof(lurk_pose_buffers_def), sizeof(lurk_scene_def)};

// Room for any def, and for one of a later release.
typedef union any_def {
  lurk_stamp stamp;
  lurk_sight_def sight;
  unsigned char bytes[512];
} any_def;

static any_def default_def(lurk_def_type type) {
  any_def def;
  memset(&def, 0xEE, sizeof def);
  lurk_init_def(world, type, &def, sizes[type]);
  return def;
}

static void for_each_field(void (*check)(lurk_def_type type, const lurk_field *field)) {
  for (lurk_def_type type = LURK_DEF_WORLD; type < COUNT(sizes); type++)
    for (uint32_t i = 0; lurk_get_field(type, i); i++) check(type, lurk_get_field(type, i));
}

static void each_field_table_covers_its_def_with_no_gaps(void) {
  for (lurk_def_type type = LURK_DEF_WORLD; type < COUNT(sizes); type++) {
    assert_non_null(lurk_def_name(type));
    size_t end = sizeof(lurk_stamp);
    for (uint32_t i = 0; lurk_get_field(type, i); i++) {
      const lurk_field *field = lurk_get_field(type, i);
      if (field->offset != end)
        fail_msg("%s has a gap before %s", lurk_def_name(type), field->name);
      end += field->size;
      assert_true(*field->name && *field->help && field->unit);
      assert_int_equal(field->names != NULL,
                       field->type == LURK_FIELD_CHOICE || field->type == LURK_FIELD_FLAGS);
    }
    assert_int_equal(end, sizes[type]);
  }
  assert_string_equal(lurk_def_name(LURK_DEF_SIGHT), "sight");
  assert_null(lurk_def_name((lurk_def_type)COUNT(sizes)));
  assert_null(lurk_get_field((lurk_def_type)COUNT(sizes), 0));
}

static void check_default(lurk_def_type type, const lurk_field *field) {
  any_def def = default_def(type);
  assert_int_equal(def.bytes[sizes[type]], 0xEE);
  assert_int_equal(lurk_validate_def(type, &def, NULL), LURK_OK);
  if (field->type != LURK_FIELD_FLOAT) return;
  float value = 0;
  memcpy(&value, def.bytes + field->offset, sizeof value);
  assert_near(value, (float)field->initial[0] * (field->scaled ? place.scale : 1), 0);
  bool is_no_limit = value == LURK_MAX_COORDINATE;
  if (value != 0 && !is_no_limit)
    assert_int_equal(field->scaled, strncmp(field->unit, "length", 6) == 0);
}

static void defaults_are_valid_and_only_lengths_scale(void) { for_each_field(check_default); }

static void the_defaults_are_the_documented_ones(void) {
  float metre = place.scale;
  lurk_sight_def sight = lurk_default_sight(world);
  assert_true(sight.range == 12 * metre && sight.eye_height == 1.6F * metre && sight.fov == 90);
  assert_true(sight.lose_range == 0 && sight.notice_radius == 0 && sight.aggro_radius == 0);
  assert_true(sight.memory == 3 && sight.interval == 0 && sight.points_needed == 1 && !sight.flat);
  assert_true(sight.target_layers == LURK_ALL_LAYERS && sight.blocking_layers == LURK_WORLD_LAYERS);
  lurk_actor_def actor = lurk_default_actor(world);
  assert_true(actor.radius == 0.4F * metre && actor.height == 1.8F * metre &&
              actor.speed == 3 * metre);
  assert_true(actor.layers == 1 && actor.team == LURK_NO_TEAM && actor.max_percepts == UINT32_MAX);
  assert_true(lurk_default_solid(world).layers == 1 && lurk_default_noise(world).layers == 1);
  assert_true(lurk_default_damage(world).memory == 3 && lurk_default_stimulus(world).memory == 3);
  assert_true(lurk_default_touch(world).memory == 3 && lurk_default_enemy(world).wait == 0);
  assert_true(lurk_default_sight(NULL).range == 12);
}

static void check_refused(lurk_def_type type, const lurk_field *field, const void *value,
                          size_t size, const char *value_text) {
  any_def def = default_def(type);
  memcpy(def.bytes + field->offset + field->size - size, value, size);
  lurk_message error = {""};
  if (lurk_validate_def(type, &def, &error) != LURK_ERROR_ARGUMENT)
    fail_msg("%s.%s took %s", lurk_def_name(type), field->name, value_text);
  assert_contains(error.text, field->name);
  assert_contains(error.text, value_text);
}

static void check_bad_floats(lurk_def_type type, const lurk_field *field) {
  check_refused(type, field, &(float){NAN}, sizeof(float), "nan");
  check_refused(type, field, &(float){INFINITY}, sizeof(float), "inf");
  check_refused(type, field, &(float){-INFINITY}, sizeof(float), "-inf");
  if (field->type == LURK_FIELD_QUAT) return;
  check_refused(type, field, &(float){nextafterf((float)field->max, INFINITY)}, sizeof(float), "");
  check_refused(type, field, &(float){nextafterf((float)field->min, -INFINITY)}, sizeof(float), "");
}

static void check_bad_number(lurk_def_type type, const lurk_field *field, uint32_t value) {
  char text[16];
  (void)snprintf(text, sizeof text, "%u", (unsigned)value);
  check_refused(type, field, &value, sizeof value, text);
}

static void check_bad_values(lurk_def_type type, const lurk_field *field) {
  uint32_t names = 0;
  while (field->names && field->names[names]) names++;
  switch (field->type) {
  case LURK_FIELD_FLOAT:
  case LURK_FIELD_VEC3:
  case LURK_FIELD_QUAT: check_bad_floats(type, field); break;
  case LURK_FIELD_BOOL: check_bad_number(type, field, 2); break;
  case LURK_FIELD_CHOICE: check_bad_number(type, field, names); break;
  case LURK_FIELD_FLAGS: check_bad_number(type, field, 1U << names); break;
  case LURK_FIELD_COUNT:
    if (field->max < UINT32_MAX) check_bad_number(type, field, (uint32_t)field->max + 1);
    if (field->min > 0) check_bad_number(type, field, (uint32_t)field->min - 1);
    break;
  case LURK_FIELD_OPTIONAL_LAYERS:
    check_refused(type, field, &(int64_t){-2}, sizeof(int64_t), "-2");
    check_refused(type, field, &(int64_t){4294967296}, sizeof(int64_t), "4294967296");
    break;
  default: break;
  }
}

static void every_field_refuses_bad_values_and_names_itself_and_the_value(void) {
  for_each_field(check_bad_values);
}

static void an_unstamped_def_is_refused_with_the_function_to_call(void) {
  for (lurk_def_type type = LURK_DEF_WORLD; type < COUNT(sizes); type++) {
    any_def def = {.bytes = {0}};
    lurk_message error;
    char function[64];
    (void)snprintf(function, sizeof function, "lurk_default_%s", lurk_def_name(type));
    assert_int_equal(lurk_validate_def(type, &def, &error), LURK_ERROR_ARGUMENT);
    assert_contains(error.text, function);
    assert_int_equal(lurk_validate_def(type, NULL, NULL), LURK_ERROR_ARGUMENT);
  }
}

static void a_def_of_another_type_is_refused(void) {
  for (lurk_def_type type = LURK_DEF_WORLD; type < COUNT(sizes); type++) {
    any_def def = default_def(type);
    for (lurk_def_type other = LURK_DEF_WORLD; other <= COUNT(sizes); other++)
      assert_int_equal(lurk_validate_def(other, &def, NULL),
                       other == type ? LURK_OK : LURK_ERROR_ARGUMENT);
  }
}

static void a_def_that_is_too_long_or_cut_inside_a_field_is_refused(void) {
  static const size_t bad_sizes[] = {sizeof(lurk_sight_def) + 8,
                                     offsetof(lurk_sight_def, range) + 2, 4};
  add_cast(5, 0);
  for (uint32_t i = 0; i < COUNT(bad_sizes); i++) {
    any_def def = default_def(LURK_DEF_SIGHT);
    def.stamp.size = (uint32_t)bad_sizes[i];
    assert_int_equal(lurk_add_sensor(world, guard, &def.sight, NULL), LURK_ERROR_ARGUMENT);
  }
}

static void an_older_def_gets_the_defaults_for_the_fields_it_lacks(void) {
  const size_t old_size = offsetof(lurk_sight_def, fov);
  add_cast(5, 0);
  any_def def;
  memset(&def, 0xEE, sizeof def);
  lurk_init_def(world, LURK_DEF_SIGHT, &def, old_size);
  assert_int_equal(def.bytes[old_size], 0xEE);
  def.sight.range = 7;
  assert_ok(lurk_add_sensor(world, guard, &def.sight, &sensor));
  lurk_sight_def whole = sensor_def(sensor);
  assert_true(whole.range == 7 && whole.fov == 90 && whole.eye_height == 1.6F * place.scale);
  assert_ok(lurk_get_sensor_sized(world, sensor, &def.sight, old_size));
  assert_true(def.stamp.size == old_size && def.bytes[old_size] == 0xEE);
  assert_ok(lurk_set_sensor(world, sensor, &def.sight));
}

enum { OLD_SIZE = 16 };

static uint64_t old_results[8];

static void *fresh_results(void) { return memset(old_results, 0xEE, sizeof old_results); }

// Every result starts with an id. Nothing may be written past the last of the short structs.
static void check_old_results(uint32_t count, lurk_id last) {
  const uint32_t words = OLD_SIZE / sizeof *old_results;
  assert_int_equal(old_results[(count - 1) * words], last);
  for (uint32_t i = count * words; i < COUNT(old_results); i++)
    assert_int_equal(old_results[i], 0xEEEEEEEEEEEEEEEEU);
}

static void older_lists_of_results_are_packed_and_never_overrun(void) {
  add_cast(5, 0);
  lurk_id second = add_actor(6, 0, PLAYERS);
  lurk_id wall = add_wall(-1, 4, 1, 5);
  tick();
  uint32_t count = 0;
  assert_ok(lurk_get_percepts_sized(world, guard, fresh_results(), 4, &count, OLD_SIZE));
  check_old_results(2, second);
  assert_ok(lurk_get_percepts_sized(world, guard, fresh_results(), 1, &count, OLD_SIZE));
  check_old_results(1, player);
  assert_int_equal(count, 2);
  assert_int_equal(lurk_get_events_sized(world, 0, fresh_results(), 4, OLD_SIZE), 2);
  check_old_results(2, guard);
  const lurk_line lines[] = {{at(0, 0), at(1, 0)}, {at(0, 0), at(0, 9)}};
  assert_ok(lurk_cast_rays_sized(world, lines, 2, NULL, fresh_results(), OLD_SIZE));
  check_old_results(2, wall);
  assert_ok(lurk_draw(world, NULL));
  assert_int_equal(lurk_get_marks_sized(world, 0, fresh_results(), 1, OLD_SIZE), 1);
  check_old_results(1, wall);
  move_to(guard, at(0, 4.5));
  assert_ok(lurk_check_sized(world, fresh_results(), 1, &count, OLD_SIZE));
  check_old_results(1, sensor);
}

static void older_single_results_are_never_overrun(void) {
  add_cast(5, 0);
  lurk_solid_def wall = wall_def(-1, 4, 1, 5);
  wall.user = 42;
  assert_ok(lurk_get_solid_sized(world, add_solid(wall), fresh_results(), OLD_SIZE));
  check_old_results(1, 42);
  tick();
  bool found = false;
  assert_ok(lurk_find_percept_sized(world, guard, player, fresh_results(), &found, OLD_SIZE));
  check_old_results(1, player);
  assert_ok(lurk_find_nearest_sized(world, guard, LURK_SENSE_SIGHT, LURK_HOSTILE, fresh_results(),
                                    &found, OLD_SIZE));
  check_old_results(1, player);
  assert_ok(lurk_get_report_sized(world, sensor, player, fresh_results(), OLD_SIZE));
  check_old_results(1, player);
  assert_ok(lurk_why_sized(world, guard, player, fresh_results(), OLD_SIZE));
  check_old_results(1, sensor);
}

static void what_a_def_points_to_is_copied(void) {
  char name[] = "sentry";
  lurk_vec3 points[] = {{1, 2, 0}};
  lurk_actor_def def = lurk_default_actor(world);
  def.name = name;
  def.sight_points = points;
  def.sight_point_count = 1;
  assert_ok(lurk_add_actor(world, &def, &guard));
  name[0] = 'g';
  points[0].x = 9;
  SET_ACTOR(guard, team, 3); // This passes the actor's own name and points back to it.
  assert_string_equal(actor_def(guard).name, "sentry");
  assert_at(actor_def(guard).sight_points[0], lurk_xy(1, 2));
  assert_non_null(actor_def(add_actor(0, 0, GUARDS)).name);
}

static void a_world_tells_the_def_that_it_runs_by(void) {
  assert_ok(lurk_set_blocking_layers(world, 5));
  lurk_world_def def;
  assert_ok(lurk_get_world(world, &def));
  assert_true(def.space == world_def().space && def.simd == place.simd && def.blocking_layers == 5);
  def.simd = LURK_SIMD_BEST;
  def.allocate = NULL;
  def.release = NULL;
  restart_with(&def);
  assert_ok(lurk_get_world(world, &def));
  assert_true(def.simd != LURK_SIMD_BEST && lurk_has_simd((lurk_simd)def.simd));
}

static void unknown_values_have_no_name(void) {
  assert_string_equal(lurk_version(), LURK_VERSION);
  assert_string_equal(lurk_sense_name(LURK_SENSE_LAST), "host");
  assert_null(lurk_sense_name(LURK_SENSE_LAST + 1));
  assert_null(lurk_sense_name(LURK_SENSE_HOST - 1));
  assert_null(lurk_attitude_name(LURK_FRIENDLY + 1));
  assert_null(lurk_event_name(LURK_EVENT_FOUND + 1));
  assert_string_equal(lurk_outcome_name(LURK_PATH_PARTIAL), "partial");
  assert_null(lurk_outcome_name(LURK_PATH_COMPLETE + 1));
}

static void a_rotation_follows_the_right_hand_and_bad_input_gives_zero(void) {
  lurk_quat q = lurk_rotation(lurk_xyz(0, 0, 5), 60);
  assert_near(q.z / q.w, 1 / sqrt(3), 1e-6);
  const lurk_quat bad[] = {lurk_rotation(lurk_xyz(0, 0, 0), 60),
                           lurk_rotation(lurk_xyz(0, 0, 1), NAN),
                           lurk_rotation(lurk_xyz(INFINITY, 0, 1), 60)};
  assert_zeroed(bad);
}

static void a_default_navmesh_fits_a_default_actor(void) {
  lurk_actor_def actor = lurk_default_actor(world);
  lurk_bake_def bake = lurk_default_bake(world);
  lurk_navmesh_def given = lurk_default_navmesh(world);
  assert_true(bake.radius == actor.radius && bake.height == actor.height);
  assert_true(given.radius == actor.radius && given.height == actor.height);
  assert_true(bake.layers == LURK_ALL_LAYERS && given.layers == LURK_ALL_LAYERS);
  lurk_movement_def unset = movement_def(add_actor(0, 0, GUARDS));
  lurk_movement_def defaults = lurk_default_movement(world);
  assert_true(unset.turn_rate == defaults.turn_rate && unset.navmesh == LURK_NONE);
  assert_true(unset.steers && !unset.host_moves && !unset.opens);
}

static void check_not_overrun(lurk_status status, size_t size) {
  assert_ok(status);
  const unsigned char *bytes = (const unsigned char *)old_results;
  for (size_t i = size; i < sizeof old_results; i++) assert_int_equal(bytes[i], 0xEE);
}

static void older_results_of_navigation_are_never_overrun(void) {
  add_yard();
  go_to(guard, at(5, 0));
  tick();
  check_not_overrun(lurk_get_navmesh_sized(world, navmesh, fresh_results(), OLD_SIZE), OLD_SIZE);
  check_not_overrun(lurk_get_movement_sized(world, guard, fresh_results(), OLD_SIZE), OLD_SIZE);
  check_not_overrun(lurk_get_intent_sized(world, guard, fresh_results(), 20), 20);
  check_not_overrun(lurk_get_path_sized(world, guard, fresh_results(), OLD_SIZE), OLD_SIZE);
  check_not_overrun(lurk_get_statistics_sized(world, fresh_results(), 8), 8);
  check_not_overrun(
      lurk_find_path_sized(world, guard, at(0, 0), at(1, 0), fresh_results(), OLD_SIZE), OLD_SIZE);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(each_field_table_covers_its_def_with_no_gaps, IN_2D),
      TEST(defaults_are_valid_and_only_lengths_scale, IN_2D | PIXELS),
      TEST(the_defaults_are_the_documented_ones, IN_2D | PIXELS),
      TEST(every_field_refuses_bad_values_and_names_itself_and_the_value, IN_2D),
      TEST(an_unstamped_def_is_refused_with_the_function_to_call, IN_2D),
      TEST(a_def_of_another_type_is_refused, IN_2D),
      TEST(a_def_that_is_too_long_or_cut_inside_a_field_is_refused, IN_2D),
      TEST(an_older_def_gets_the_defaults_for_the_fields_it_lacks, IN_2D | PIXELS),
      TEST(older_lists_of_results_are_packed_and_never_overrun, IN_2D),
      TEST(older_single_results_are_never_overrun, IN_2D),
      TEST(what_a_def_points_to_is_copied, IN_2D),
      TEST(a_world_tells_the_def_that_it_runs_by, ALL_SPACES | MOVED),
      TEST(unknown_values_have_no_name, IN_2D),
      TEST(a_rotation_follows_the_right_hand_and_bad_input_gives_zero, IN_2D),
      TEST(a_default_navmesh_fits_a_default_actor, IN_2D | PIXELS),
      TEST(older_results_of_navigation_are_never_overrun, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
