// Calls about solids, navmeshes, links, barriers and budgets.
#include "arguments.h"

static lurk_status add_solid(lurk_world *world) {
  lurk_vec3 points[MOST_POINTS];
  uint32_t indices[18];
  uint8_t tiles[16];
  float heights[16];
  VARIED(solid, SOLID);
  def.shape = roll(3) == 0 ? roll(2) : 2 + roll(5) + (run_of.def.space == LURK_3D ? 5 : 0);
  def.position = any_point();
  def.b = any_offset();
  def.radius = any_real(1.5F);
  def.points = is_wild() && roll(4) == 0 ? NULL : points;
  def.point_count = fill_points(points, any_offset);
  for (uint32_t i = 0; i < LENGTH(indices); i++) indices[i] = any_below(def.point_count);
  for (uint32_t i = 0; i < LENGTH(tiles); i++) tiles[i] = (uint8_t)roll(2);
  for (uint32_t i = 0; i < LENGTH(heights); i++) heights[i] = any_real(2);
  def.indices = indices;
  def.tiles = tiles;
  def.heights = heights;
  def.triangle_count = roll(7);
  def.columns = roll(5);
  def.rows = roll(5);
  return lurk_add_solid(world, &def, new_id(SOLIDS));
}

static lurk_status bake(lurk_world *world) {
  VARIED(bake, BAKE);
  def.min = roll(4) ? lurk_xy(-10, -10) : any_point();
  def.max = roll(4) ? lurk_xy(10, 10) : any_point();
  return lurk_bake_navmesh(world, &def, new_id(NAVMESHES));
}

static lurk_status add_navmesh(lurk_world *world) {
  lurk_vec3 points[MOST_POINTS];
  uint32_t indices[12], counts[3];
  float costs[3];
  VARIED(navmesh, NAVMESH);
  fill_points(points, any_point);
  def.polygon_count = 1 + roll(3);
  for (uint32_t i = 0; i < def.polygon_count; i++) {
    def.index_count += counts[i] = 3 + roll(2);
    costs[i] = 1 + any_real(2);
  }
  // Mostly a strip, so that polygons share edges.
  for (uint32_t i = 0; i < LENGTH(indices); i++)
    indices[i] = roll(8) ? i / 3 + i % 3 : any_below(8);
  def.vertices = points;
  def.vertex_count = 8;
  def.indices = indices;
  def.corner_counts = counts;
  def.costs = roll(2) ? costs : NULL;
  return lurk_add_navmesh(world, &def, new_id(NAVMESHES));
}

static lurk_status copy_navmesh(lurk_world *world) {
  static uint8_t bytes[1 << 16];
  uint32_t size;
  lurk_status status = lurk_save_navmesh(world, any_id(NAVMESHES), bytes, sizeof bytes, &size);
  if (status != LURK_OK || size > sizeof bytes) return status;
  return lurk_load_navmesh(world, bytes, size, new_id(NAVMESHES));
}

static lurk_status add_link(lurk_world *world) {
  VARIED(link, LINK);
  def.from = any_point();
  def.to = any_point();
  return lurk_add_link(world, &def, new_id(LINKS));
}

static lurk_status change_level(lurk_world *world, uint32_t number) {
  lurk_id solid = any_id(SOLIDS);
  lurk_vec3 a = any_point(), b = any_point();
  uint32_t layers = any_below(4);
  switch (number) {
  case 0: return lurk_remove_solid(world, solid);
  case 1: return lurk_move_solid(world, solid, a, any_rotation());
  case 2: return lurk_enable_solid(world, solid, roll(2));
  case 3: return lurk_set_solid_blocking(world, solid, layers, any_below(8));
  case 4: return lurk_set_blocking_layers(world, layers);
  case 5: return run_of.def.space == LURK_2D ? bake(world) : add_navmesh(world);
  case 6: return roll(2) ? add_navmesh(world) : copy_navmesh(world);
  case 7: return roll(2) ? lurk_remove_navmesh(world, any_id(NAVMESHES)) : lurk_seal_level(world);
  case 8: return add_link(world);
  case 9: return lurk_remove_link(world, any_id(LINKS));
  case 10: return lurk_add_barrier(world, any_id(ACTORS), a, b, new_id(BARRIERS));
  case 11: return lurk_remove_barrier(world, any_id(BARRIERS));
  case 12: return (roll(2) ? lurk_set_path_budget : lurk_set_ray_budget)(world, 1 + 5 * layers);
  default: return add_solid(world);
  }
}

const family level_calls = {"level", change_level, 17};
