// Reading the level back, for code that is built on the public API.
#include "geometry/surface.h"
#include "world/world.h"

lurk_status lurk_get_solids(lurk_world *world, lurk_id *solids, uint32_t capacity,
                            uint32_t *count) {
  LK_NEED_WORLD(world);
  LK_TRY(lk_check_list(world, solids, capacity, count));
  const lk_ids *ids = &world->solids.ids;
  *count = 0;
  for (uint32_t i = 0; i < ids->slots.count; i++) {
    if (!lk_ids_live(ids, i)) continue;
    if (*count < capacity) solids[*count] = lk_ids_at(ids, i);
    ++*count;
  }
  return LURK_OK;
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
