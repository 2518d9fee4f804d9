// What lurk/scene.h promises a game, beyond what the program shows.
#include "harness.h"

#include <lurk/lurk.h>
#include <lurk/scene.h>

static lurk_scene *load(const char *text, const lurk_world_def *host) {
  write_file("scene.json", text);
  lurk_scene *scene;
  lurk_message error;
  if (lurk_load_scene("scene.json", host, &scene, &error) != LURK_OK) fail_msg("%s", error.text);
  return scene;
}

static void a_failed_load_gives_no_scene_and_a_status_for_its_cause(void **state) {
  (void)state;
  lurk_scene *loaded = load("{}", NULL), *scene = loaded;
  assert_int_equal(lurk_load_scene("absent.json", NULL, &scene, NULL), LURK_ERROR_ARGUMENT);
  assert_null(scene);
  assert_int_equal(lurk_load_scene("a.tmx", NULL, &scene, NULL), LURK_ERROR_UNSUPPORTED);
  assert_int_equal(lurk_load_scene(NULL, NULL, &scene, NULL), LURK_ERROR_ARGUMENT);
  const lurk_world_def unstamped = {0};
  assert_int_equal(lurk_load_scene("scene.json", &unstamped, &scene, NULL), LURK_ERROR_ARGUMENT);
  lurk_destroy_scene(loaded);
}

static void the_hosts_settings_hold_unless_the_file_gives_them(void **state) {
  (void)state;
  lurk_world_def host = lurk_default_world(), used;
  host.simd = LURK_SIMD_SCALAR;
  host.units_per_metre = 32;
  host.blocking_layers = 1;
  lurk_scene *scene = load("{'blocking_layers': 6}", &host);
  assert_int_equal(lurk_get_world(lurk_get_scene_world(scene), &used), LURK_OK);
  assert_int_equal(used.simd, LURK_SIMD_SCALAR);
  assert_true(used.units_per_metre == 32);
  assert_int_equal(used.blocking_layers, 6);
  lurk_destroy_scene(scene);
}

static void the_script_passes_over_an_actor_that_the_game_removed(void **state) {
  (void)state;
  lurk_scene *scene =
      load("{'actors': [{'name': 'a'}], 'script': [{'time': 0, 'actor': 'a', 'team': 1}]}", NULL);
  lurk_id id;
  assert_int_equal(lurk_find_scene_actor(scene, "a", &id, NULL), LURK_OK);
  assert_int_equal(lurk_remove_actor(lurk_get_scene_world(scene), id), LURK_OK);
  assert_int_equal(lurk_step_scene(scene, NULL), LURK_OK);
  lurk_scene_actor actor = {0};
  assert_true(lurk_get_scene_actor(scene, 0, &actor));
  assert_string_equal(actor.name, "a");
  assert_false(lurk_get_scene_actor(scene, 1, &actor));
  lurk_destroy_scene(scene);
}

static void a_result_is_cut_to_the_size_of_the_callers_struct(void **state) {
  (void)state;
  lurk_scene *scene = load("{'rate': 30, 'seconds': 2}", NULL);
  lurk_scene_info info = {.seconds = -1};
  assert_true(lurk_get_scene_sized(scene, &info, offsetof(lurk_scene_info, seconds)));
  assert_true(info.rate == 30 && info.seconds == -1);
  lurk_destroy_scene(scene);
}

static uint32_t count_navmeshes(const lurk_scene *scene) {
  lurk_scene_info info = {0};
  assert_true(lurk_get_scene(scene, &info));
  return info.navmesh_count;
}

static void navmeshes_are_baked_only_when_needed_and_once_for_each_size(void **state) {
  (void)state;
  lurk_scene *scene = load("{'bounds': [[-5, -5], [5, 5]], 'actors': [{'radius': 2},"
                           " {'kind': 'patroller', 'radius': 0.5}]}",
                           NULL);
  assert_int_equal(count_navmeshes(scene), 0);
  assert_int_equal(lurk_step_scene(scene, NULL), LURK_OK);
  lurk_scene_navmesh first = {0};
  assert_true(lurk_get_scene_navmesh(scene, 0, &first));
  lurk_id id;
  assert_int_equal(lurk_make_scene_navmesh(scene, 0.5F, 9, &id, NULL), LURK_OK);
  assert_int_equal(id, first.id);
  assert_int_equal(count_navmeshes(scene), 1);
  assert_int_equal(lurk_make_scene_navmesh(scene, 0.25F, 9, NULL, NULL), LURK_OK);
  assert_int_equal(lurk_make_scene_navmesh(scene, -1, 9, &id, NULL), LURK_ERROR_ARGUMENT);
  assert_int_equal(count_navmeshes(scene), 2);
  lurk_destroy_scene(scene);
}

static void a_solid_is_movable_if_it_is_a_door_or_the_script_changes_it(void **state) {
  (void)state;
  lurk_scene *scene = load("{'solids': [{'name': 'noted', 'segment': [[0, 0], [1, 0]]},"
                           " {'name': 'pinned', 'segment': [[0, 0], [1, 0]], 'movable': false},"
                           " {'segment': [[0, 0], [1, 0]], 'door': true},"
                           " {'name': 'moved', 'segment': [[0, 0], [1, 0]]}],"
                           " 'script': [{'time': 1, 'solid': 'noted', 'note': 'A wall.'},"
                           " {'time': 1, 'solid': 'pinned', 'enabled': false},"
                           " {'time': 1, 'solid': 'moved', 'rotation': 5}]}",
                           NULL);
  for (uint32_t i = 0; i < 4; i++) {
    lurk_scene_solid listed = {0};
    lurk_solid_info solid;
    assert_true(lurk_get_scene_solid(scene, i, &listed));
    assert_int_equal(lurk_get_solid(lurk_get_scene_world(scene), listed.id, &solid), LURK_OK);
    assert_int_equal(solid.movable, i >= 2);
  }
  lurk_destroy_scene(scene);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_failed_load_gives_no_scene_and_a_status_for_its_cause),
      cmocka_unit_test(the_hosts_settings_hold_unless_the_file_gives_them),
      cmocka_unit_test(the_script_passes_over_an_actor_that_the_game_removed),
      cmocka_unit_test(a_result_is_cut_to_the_size_of_the_callers_struct),
      cmocka_unit_test(navmeshes_are_baked_only_when_needed_and_once_for_each_size),
      cmocka_unit_test(a_solid_is_movable_if_it_is_a_door_or_the_script_changes_it),
  };
  return RUN_TESTS(tests);
}
