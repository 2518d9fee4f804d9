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

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_failed_load_gives_no_scene_and_a_status_for_its_cause),
      cmocka_unit_test(the_hosts_settings_hold_unless_the_file_gives_them),
      cmocka_unit_test(the_script_passes_over_an_actor_that_the_game_removed),
      cmocka_unit_test(a_result_is_cut_to_the_size_of_the_callers_struct),
  };
  return RUN_TESTS(tests);
}
