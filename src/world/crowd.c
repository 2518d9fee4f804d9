// Mapping the crowd.
#include "world/world.h"

#include <string.h>

#define CROWD_CELL_METRES 4.0f
#define CROWD_STRAY_METRES 0.75f

bool lk_grow_crowd(lk_context *context, lk_crowd *crowd, uint32_t count) {
  if (!lk_grid_reserve(context, &crowd->grid, count) || !lk_reserve(context, crowd->discs, count) ||
      !lk_reserve(context, crowd->gridded, count) || !lk_reserve(context, crowd->deciders, count))
    return false;
  crowd->room = count;
  return true;
}

void lk_release_crowd(lk_context *context, lk_crowd *crowd) {
  lk_grid_release(context, &crowd->grid);
  lk_release(context, crowd->discs.at);
  lk_release(context, crowd->gridded.at);
  lk_release(context, crowd->deciders.at);
}

static void size_discs(lurk_world *world, uint32_t count) {
  const lk_bodies *bodies = &world->bodies;
  float widest = 0;
  for (uint32_t i = 0; i < count; i++) {
    lk_disc *disc = &world->crowd.discs.at[i];
    bool has_body = lk_ids_live(&bodies->ids, i) && !lk_is_dead(bodies, i);
    disc->radius = has_body ? bodies->details.at[i].radius : 0;
    disc->team = world->perception.actors.at[i].team;
    widest = LK_MAX(widest, disc->radius);
  }
  world->crowd.widest = widest;
}

static void place_discs(lk_disc *discs, const lurk_vec3 *positions, uint32_t count, int side) {
  for (uint32_t i = 0; i < count; i++) {
    discs[i].x = positions[i].x;
    discs[i].y = side == 1 ? positions[i].y : positions[i].z;
  }
}

static bool has_any_strayed(const lurk_vec3 *now, const lurk_vec3 *then, uint32_t count, float most) {
  int any = 0;
  for (uint32_t i = 0; i < count; i++)
    any |= (fabsf(now[i].x - then[i].x) > most) | (fabsf(now[i].y - then[i].y) > most) |
           (fabsf(now[i].z - then[i].z) > most);
  return any;
}

void lk_map_crowd(lurk_world *world) {
  lk_crowd *crowd = &world->crowd;
  const lurk_vec3 *positions = world->bodies.positions.at;
  uint32_t count = lk_body_count(&world->bodies);
  float stray = CROWD_STRAY_METRES * world->def.units_per_metre;
  if (world->navigation.has_new_bodies) size_discs(world, count);
  place_discs(crowd->discs.at, positions, count, world->bodies.space.side);
  if (count != crowd->gridded.count || has_any_strayed(positions, crowd->gridded.at, count, stray)) {
    lk_grid_build(&world->context, &crowd->grid, world->bodies.space, positions, count,
                  CROWD_CELL_METRES * world->def.units_per_metre);
    memcpy(crowd->gridded.at, positions, count * sizeof *positions);
    crowd->gridded.count = count;
  }
  crowd->margin = crowd->widest + stray;
  world->navigation.has_new_bodies = false;
  crowd->is_mapped = true;
}
