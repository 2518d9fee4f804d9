// Reading many things at once: lists of ids, and poses.
#include "world/bulk.h"
#include "world/world.h"

lurk_status lk_list_ids(lurk_world *world, const lk_ids *ids, lurk_id *list, uint32_t capacity,
                        uint32_t *count) {
  LK_TRY(lk_check_list(world, list, capacity, count));
  *count = 0;
  for (uint32_t i = 0; i < ids->slots.count; i++)
    if (lk_ids_live(ids, i) && (*count)++ < capacity) list[*count - 1] = lk_ids_at(ids, i);
  return LURK_OK;
}

lurk_status lurk_get_actors(lurk_world *world, lurk_id *actors, uint32_t capacity,
                            uint32_t *count) {
  LK_NEED_WORLD(world);
  return lk_list_ids(world, &world->bodies.ids, actors, capacity, count);
}

lurk_status lk_check_actor_column(lurk_world *world, lk_id_column actors, const char *what) {
  if (actors.count > 0) LK_TRY(lk_check_given(&world->context, what, actors.first));
  for (uint32_t i = 0, index; i < actors.count; i++) {
    if (lk_ids_has(&world->bodies.ids, lk_column_id(actors, i))) continue;
    char place[LURK_TEXT_SIZE];
    lk_format(place, "%s[%u]", what, (unsigned)i);
    return lk_find_actor(world, lk_column_id(actors, i), place, &index);
  }
  return LURK_OK;
}

lurk_status lurk_get_poses(lurk_world *world, const lurk_pose_buffers_def *buffers) {
  LK_NEED_WORLD(world);
  lurk_pose_buffers_def batch;
  LK_TRY(lk_read(world, LURK_DEF_POSE_BUFFERS, buffers, &batch));
  lk_id_column actors = {batch.actors, batch.actor_stride, batch.count};
  LK_TRY(lk_check_actor_column(world, actors, "pose_buffers.actors"));
  const lk_bodies *bodies = &world->bodies;
  for (uint32_t i = 0; i < batch.count; i++) {
    uint32_t actor = lk_id_index(lk_column_id(actors, i));
    lk_write_strided(batch.positions, batch.position_stride, i, bodies->positions.at[actor]);
    lk_write_strided(batch.facings, batch.facing_stride, i, bodies->facings.at[actor]);
    lk_write_strided(batch.velocities, batch.velocity_stride, i, bodies->velocities.at[actor]);
  }
  return LURK_OK;
}
