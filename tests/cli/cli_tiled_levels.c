// The walls of real Tiled maps.
#include "harness.h"

#include <glob.h>
#include <lurk/lurk.h>
#include <lurk/scene.h>
#include <string.h>
#include <unistd.h>

// Its two templates are missing where it came from, too.
#define BROKEN "levels/tiled/excalibur/formats/example-city.tmj"

// The usual markings, with every layer that has a name that Tiled gave it.
#define MANY_WALLS "Tile Layer 1,Object Layer 1,Root,shapes,solid,collides"

static void find_maps(glob_t *found) {
  char pattern[100] = "levels/tiled";
  *found = (glob_t){0};
  for (int depth = 0; depth < 5; depth++) {
    size_t length = strlen(pattern);
    snprintf(pattern + length, sizeof pattern - length, "/*.tm[xj]");
    glob(pattern, depth ? GLOB_APPEND : 0, NULL, found);
    pattern[length + 2] = 0;
  }
}

static lurk_scene *load(const char *path, const char *walls) {
  lurk_scene *scene;
  lurk_message error;
  lurk_scene_def def = lurk_default_scene();
  def.walls = walls;
  if (lurk_load_scene(path, &def, &scene, &error) != LURK_OK) fail_msg("%s", error.text);
  return scene;
}

static void every_map_loads_and_bakes_or_says_why_not(void **state) {
  (void)state;
  glob_t maps;
  find_maps(&maps);
  assert_true(maps.gl_pathc >= 50);
  for (size_t i = 0; i < maps.gl_pathc; i++) {
    if (strcmp(maps.gl_pathv[i], BROKEN) == 0) continue;
    lurk_scene *scene = load(maps.gl_pathv[i], NULL);
    lurk_id navmesh;
    if (lurk_make_scene_navmesh(scene, 1, 0, &navmesh) != LURK_OK)
      fail_msg("%s", lurk_get_scene_error(scene));
    lurk_destroy_scene(scene);
  }
  globfree(&maps);
  assert_refused("info " BROKEN, 1, "cannot open the template 'cone.tx'");
}

static bool is_near(lurk_vec3 a, lurk_vec3 b) {
  // XML keeps six digits of a number.
  return a.x - b.x < 0.02F && b.x - a.x < 0.02F && a.y - b.y < 0.02F && b.y - a.y < 0.02F;
}

static bool have_same_solids(lurk_scene *const twins[2]) {
  for (uint32_t i = 0;; i++) {
    lurk_solid_info solids[2] = {0};
    for (int k = 0; k < 2; k++) {
      lurk_scene_solid listed;
      if (lurk_get_scene_solid(twins[k], i, &listed))
        lurk_get_solid(lurk_get_scene_world(twins[k]), listed.id, &solids[k]);
    }
    if (!solids[0].name || !solids[1].name) return !solids[0].name && !solids[1].name;
    if (solids[0].shape != solids[1].shape || strcmp(solids[0].name, solids[1].name) != 0 ||
        !is_near(solids[0].min, solids[1].min) || !is_near(solids[0].max, solids[1].max))
      return false;
  }
}

static bool block_same_lines(lurk_scene *const twins[2]) {
  lurk_scene_info info;
  lurk_get_scene(twins[0], &info);
  uint64_t seed = 1;
  for (int i = 0; i < 2000; i++) {
    uint32_t x = next_random(&seed, (uint32_t)(info.max.x - info.min.x));
    uint32_t y = next_random(&seed, (uint32_t)(info.max.y - info.min.y));
    lurk_vec3 at = lurk_xy(info.min.x + (float)x + 0.37F, info.min.y + (float)y + 0.61F);
    bool clear[2];
    for (int k = 0; k < 2; k++)
      assert_int_equal(lurk_test_line(lurk_get_scene_world(twins[k]), at,
                                      lurk_xy(at.x + 5, at.y + 3), NULL, &clear[k]),
                       LURK_OK);
    if (clear[0] != clear[1]) return false;
  }
  return true;
}

static bool find_twin(const char *xml, char *path, size_t size) {
  int stem = (int)strlen(xml) - 4;
  snprintf(path, size, "%.*s.tmj", stem, xml);
  if (access(path, R_OK) != 0) snprintf(path, size, "%.*s.json", stem, xml);
  return strcmp(xml + stem, ".tmx") == 0 && access(path, R_OK) == 0 && strcmp(path, BROKEN) != 0;
}

static void xml_and_json_twins_have_the_same_walls(void **state) {
  (void)state;
  glob_t maps;
  find_maps(&maps);
  int pairs = 0, walled = 0, unlike = 0;
  for (size_t i = 0; i < maps.gl_pathc; i++) {
    char path[300];
    if (!find_twin(maps.gl_pathv[i], path, sizeof path)) continue;
    lurk_scene *twins[] = {load(maps.gl_pathv[i], MANY_WALLS), load(path, MANY_WALLS)};
    pairs++;
    walled += lurk_get_scene_solid(twins[0], 0, &(lurk_scene_solid){0});
    if (!have_same_solids(twins) || !block_same_lines(twins)) {
      print_error("%s differs from its twin\n", path);
      unlike++;
    }
    for (int k = 0; k < 2; k++) lurk_destroy_scene(twins[k]);
  }
  globfree(&maps);
  // Two maps with no walls would agree.
  assert_true(pairs >= 16 && walled > pairs / 2);
  assert_int_equal(unlike, 0);
}

int main(void) {
  if (!has_levels("tiled")) return SKIPPED;
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_map_loads_and_bakes_or_says_why_not),
      cmocka_unit_test(xml_and_json_twins_have_the_same_walls),
  };
  return cmocka_run_group_tests(tests, enter_with_levels, leave_scratch_folder);
}
