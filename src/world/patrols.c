// The points that an actor's brain patrols.
#include "world/world.h"

lurk_status lurk_set_patrol(lurk_world *world, lurk_id actor, const lurk_vec3 *points,
                            uint32_t count) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_check_number(&world->context, "count", count, 0, LURK_MAX_PATROL_POINTS));
  LK_TRY(lk_check_vectors(&world->context, "points", points, count));
  lurk_patrol_point *copy = count ? lk_allocate(&world->context, count, sizeof *copy) : NULL;
  lk_mover *mover = copy || !count ? lk_make_mover(&world->navigation, index) : NULL;
  if (!mover) {
    lk_release(&world->context, copy);
    return lk_out_of_memory(&world->context);
  }
  for (uint32_t i = 0; i < count; i++) copy[i] = (lurk_patrol_point){points[i], {0, 0, 0}, -1};
  lk_release(&world->context, mover->patrol);
  mover->patrol = copy;
  mover->patrol_count = count;
  lk_wake_actor(world, index);
  return LURK_OK;
}

lurk_status lurk_get_patrol(lurk_world *world, lurk_id actor, lurk_vec3 *points, uint32_t capacity,
                            uint32_t *count) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_check_list(world, points, capacity, count));
  const lk_mover *mover = lk_mover_of(&world->navigation, index);
  *count = mover ? mover->patrol_count : 0;
  for (uint32_t i = 0; i < LK_MIN(*count, capacity); i++) points[i] = mover->patrol[i].position;
  return LURK_OK;
}

static lurk_status find_point(lurk_world *world, lurk_id actor, uint32_t index,
                              lurk_patrol_point **point) {
  LK_NEED_WORLD(world);
  uint32_t slot;
  LK_TRY(lk_find_actor(world, actor, "actor", &slot));
  const lk_mover *mover = lk_mover_of(&world->navigation, slot);
  uint32_t count = mover ? mover->patrol_count : 0;
  if (index >= count)
    return lk_refuse(&world->context, "index is %u, but the patrol has %u points", (unsigned)index,
                     (unsigned)count);
  *point = &mover->patrol[index];
  return LURK_OK;
}

lurk_status lurk_set_patrol_point(lurk_world *world, lurk_id actor, uint32_t index,
                                  lurk_patrol_point point) {
  lurk_patrol_point *own;
  LK_TRY(find_point(world, actor, index, &own));
  LK_TRY(lk_check_vector(&world->context, "point.position", point.position));
  LK_TRY(lk_check_vector(&world->context, "point.look", point.look));
  LK_TRY(lk_check_number(&world->context, "point.wait", point.wait, -FLT_MAX, FLT_MAX));
  *own = point;
  lk_wake_actor(world, lk_id_index(actor));
  return LURK_OK;
}

lurk_status lurk_get_patrol_point(lurk_world *world, lurk_id actor, uint32_t index,
                                  lurk_patrol_point *point) {
  lurk_patrol_point *own;
  LK_TRY(find_point(world, actor, index, &own));
  LK_TRY(lk_need(world, point));
  *point = *own;
  return LURK_OK;
}
