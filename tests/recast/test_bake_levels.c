// Real levels, from $LURK_LEVELS. The solids themselves judge each walk.
#include <lurk/scene.h> // First, or its parameters would shadow the tests' `navmesh`.

#include "baking.h"

#include <stdlib.h>

// In metres, on ground that has no high steps.
#define NEAR_GROUND 0.3

typedef struct soup {
  lurk_vec3 *points;
  uint32_t *indices;
  uint32_t count; // Of each.
} soup;

static const char *levels;

static const char *path_of_level(const char *name) {
  static char path[4096];
  snprintf(path, sizeof path, "%s/mesh/%s", levels, name);
  return path;
}

// No two of its triangles share a vertex.
static soup read_level(const char *name) {
  lurk_scene *scene;
  lurk_message error;
  if (lurk_load_scene(path_of_level(name), NULL, &scene, &error) != LURK_OK)
    fail_msg("%s", error.text);
  lurk_world *source = lurk_get_scene_world(scene);
  lurk_id solid;
  uint32_t count;
  assert_int_equal(lurk_get_solids(source, &solid, 1, &count), LURK_OK);
  assert_int_equal(count, 1);
  assert_int_equal(lurk_get_solid_surface(source, solid, NULL, 0, &count), LURK_OK);
  lurk_triangle *triangles = test_calloc(count, sizeof *triangles);
  assert_int_equal(lurk_get_solid_surface(source, solid, triangles, count, &count), LURK_OK);
  lurk_destroy_scene(scene);
  soup level = {triangles->corners, test_calloc(count, 3 * sizeof(uint32_t)), 3 * count};
  for (uint32_t i = 0; i < level.count; i++) level.indices[i] = i;
  return level;
}

static void add_level(const char *name) {
  soup level = read_level(name);
  lurk_solid_def def = solid_def(LURK_SHAPE_MESH);
  def.points = level.points;
  def.point_count = level.count;
  def.indices = level.indices;
  def.triangle_count = level.count / 3;
  add_solid(def);
  test_free(level.points);
  test_free(level.indices);
}

// Walks from each stop to the next, and then to places chosen at random.
static void tour(const lurk_vec3 *stops, uint32_t count, double height_error) {
  for (uint32_t i = 0; i < count; i++) assert_near(gap_to_navmesh(stops[i]), 0, height_error);
  lurk_vec3 here = find_walkable(navmesh, stops[0]);
  for (uint32_t i = 1; i < count + 12; i++) {
    lurk_vec3 next = i < count ? find_walkable(navmesh, stops[i])
                               : random_point(navmesh, here, 200 * place.scale, i);
    assert_near(march(here, next), 0, height_error);
    here = next;
  }
}

// The stops are ground that a ray finds in the level file.
static void guards_cross_the_dungeon_and_its_stairs(void) {
  add_level("recast/dungeon.obj");
  bake();
  const lurk_vec3 stops[] = {{-11, 0, -2}, {43, 10, -2}, {19, 14.94F, -87}, {-11, 0, -2}};
  tour(stops, COUNT(stops), NEAR_GROUND);
  // A portcullis shuts off the cell at the foot of the stairs.
  assert_false(connects(stops[0], lurk_xyz(-4, 0, -2)));
}

// Its stairs have risers of over 1.3, so only the ramp leads up.
static void guards_cross_nav_test_and_climb_its_ramp(void) {
  add_level("recast/nav_test.obj");
  bake();
  const lurk_vec3 floor[] = {{-25, -2.37F, -17}, {24, -2.37F, 22}};
  const lurk_vec3 ramp[] = {{35, 0.17F, 22}, {45, 7.8F, 14}};
  tour(floor, COUNT(floor), NEAR_GROUND);
  tour(ramp, COUNT(ramp), NEAR_GROUND);
  assert_false(connects(floor[0], lurk_xyz(-15, 7.93F, 4)));
}

static void guards_cross_hills_that_are_far_from_the_origin(void) {
  add_level("recast/undulating.obj");
  bake();
  const lurk_vec3 stops[] = {
      {5002, -0.8F, 5008}, {5095, -0.73F, 5095}, {5095, -2.67F, 5003}, {5003, 0.3F, 5095}};
  tour(stops, COUNT(stops), NEAR_GROUND);
}

static const lurk_vec3 dive_stops[] = {{-55, -4.61F, -15}, {40, -7.15F, 35}, {-35, -4.91F, 40}};

static void guards_cross_dive(void) {
  add_level("dive/level.glb");
  bake();
  tour(dive_stops, COUNT(dive_stops), NEAR_GROUND);
}

static void dives_own_navmesh_joins_all_its_triangles(void) {
  add_level("dive/level.glb");
  soup given = read_level("dive/navmesh.glb");
  lurk_navmesh_def def = lurk_default_navmesh(world);
  def.vertices = given.points;
  def.indices = given.indices;
  def.vertex_count = def.index_count = given.count;
  def.polygon_count = given.count / 3;
  assert_ok(lurk_add_navmesh(world, &def, &navmesh));
  for (uint32_t i = 0; i < given.count; i += 3) {
    const lurk_vec3 *p = &given.points[i];
    lurk_vec3 middle = {(p[0].x + p[1].x + p[2].x) / 3, (p[0].y + p[1].y + p[2].y) / 3,
                        (p[0].z + p[1].z + p[2].z) / 3};
    assert_true(connects(dive_stops[i / 3 % COUNT(dive_stops)], middle));
  }
  test_free(given.points);
  test_free(given.indices);
  tour(dive_stops, COUNT(dive_stops), STEP);
}

static void guards_cross_a_level_in_other_units(void) {
  place.scale = 20;
  restart();
  add_level("pandora/pandora.obj");
  bake();
  const lurk_vec3 stops[] = {{-620, 316, 150}, {-555.3F, 353, 264.3F}};
  tour(stops, COUNT(stops), STEP + 2 * VOXEL);
}

static void a_town_on_a_vast_plain_is_baked_in_part(void) {
  add_level("truck_town/town_model.gltf");
  lurk_bake_def def = lurk_default_bake(world);
  def.min = lurk_xyz(-110, -10, -110);
  def.max = lurk_xyz(110, 20, 110);
  def.voxel_size = 0.2F;
  bake_with(def);
  assert_true(connects(lurk_xyz(-100, 0, -100), lurk_xyz(100, 0, 100)));
}

int main(void) {
  levels = getenv("LURK_LEVELS");
  FILE *file = levels && *levels ? fopen(path_of_level("recast/dungeon.obj"), "rb") : NULL;
  if (!file) {
    puts("Skipped: set LURK_LEVELS to a folder of levels that holds mesh/.");
    return 77;
  }
  fclose(file);
  const struct CMUnitTest tests[] = {
      TEST(guards_cross_the_dungeon_and_its_stairs, Y_UP),
      TEST(guards_cross_nav_test_and_climb_its_ramp, Y_UP),
      TEST(guards_cross_hills_that_are_far_from_the_origin, Y_UP),
      TEST(guards_cross_dive, Y_UP),
      TEST(dives_own_navmesh_joins_all_its_triangles, Y_UP),
      TEST(guards_cross_a_level_in_other_units, Y_UP),
      TEST(a_town_on_a_vast_plain_is_baked_in_part, Y_UP),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
