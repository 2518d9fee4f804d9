// Reading the level back, for code that is built on the public API.
#include "geometry/surface.h"
#include "world/world.h"

lurk_status lurk_get_solids(lurk_world *world, lurk_id *solids, uint32_t capacity,
                            uint32_t *count) {
  LK_NEED_WORLD(world);
  return lk_list_ids(world, &world->solids.ids, solids, capacity, count);
}

lurk_status lurk_get_solid_surface(lurk_world *world, lurk_id solid, lurk_triangle *triangles,
                                   uint32_t capacity, uint32_t *count) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_ids_find(&world->context, &world->solids.ids, solid, "solid", &index));
  LK_TRY(lk_check_list(world, triangles, capacity, count));
  if (!world->solids.space.is_3d)
    return lk_refuse(&world->context, "the world is 2D, so its solids have no surface");
  *count = lk_shape_surface(world->solids.space, &world->solids.all.at[index].shape, triangles,
                            capacity);
  return LURK_OK;
}
