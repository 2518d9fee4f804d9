// Mapping the crowd.
#include "world/world.h"

#include <string.h>

#define CROWD_CELL_METRES 4.0f
#define CROWD_STRAY_METRES 0.75f

bool lk_grow_crowd(lk_context *context, lk_crowd *crowd, uint32_t count) {
  if (!lk_grid_reserve(context, &crowd->grid, count) ||
      !lk_reserve(context, crowd->discs, count + LK_WIDE) ||
      !lk_reserve(context, crowd->urgent.places, count + LK_WIDE) ||
      !lk_reserve(context, crowd->urgent.urgencies, count + LK_WIDE) ||
      !lk_reserve(context, crowd->ranks, count) || !lk_reserve(context, crowd->gridded, count) ||
      !lk_reserve(context, crowd->deciders, count))
    return false;
  crowd->room = count;
  return true;
}

void lk_release_crowd(lk_context *context, lk_crowd *crowd) {
  lk_grid_release(context, &crowd->grid);
  lk_release(context, crowd->discs.at);
  lk_release(context, crowd->urgent.places.at);
  lk_release(context, crowd->urgent.urgencies.at);
  lk_release(context, crowd->ranks.at);
  lk_release(context, crowd->gridded.at);
  lk_release(context, crowd->deciders.at);
}

static void build_crowd_grid(lurk_world *world, uint32_t count) {
  lk_crowd *crowd = &world->crowd;
  const lk_bodies *bodies = &world->bodies;
  lk_grid_build(&world->context, &crowd->grid, bodies->space, bodies->positions.at, count,
                CROWD_CELL_METRES * world->def.units_per_metre);
  for (uint32_t i = 0; i < count; i++) crowd->ranks.at[crowd->grid.order.at[i]] = i;
  memcpy(crowd->gridded.at, bodies->positions.at, count * sizeof(lurk_vec3));
  crowd->gridded.count = count;
}

// Returns the greatest radius.
static float size_discs(lurk_world *world, uint32_t count) {
  const lk_bodies *bodies = &world->bodies;
  float widest = 0;
  world->crowd.has_teamless = false;
  for (uint32_t i = 0; i < count; i++) {
    lk_disc *disc = lk_disc_of(&world->crowd, i);
    bool has_body = lk_ids_live(&bodies->ids, i) && !lk_is_dead(bodies, i);
    disc->radius = has_body ? bodies->details.at[i].radius : 0;
    disc->team = world->perception.actors.at[i].team;
    world->crowd.has_teamless |= has_body && disc->team == LURK_NO_TEAM;
    disc->floor = 0;
    disc->actor = i;
    widest = LK_MAX(widest, disc->radius);
  }
  return widest;
}

static void place_discs(const lk_crowd *crowd, const lk_bodies *bodies, uint32_t count) {
  const lurk_vec3 *positions = bodies->positions.at, *velocities = bodies->velocities.at;
  lk_space space = bodies->space;
  for (uint32_t i = 0; i < count; i++) {
    lk_disc *disc = lk_disc_of(crowd, i);
    lurk_vec3 position = positions[i], velocity = velocities[i];
    disc->x = position.x, disc->velocity_x = velocity.x;
    if (space.side == 1)
      disc->y = position.y, disc->velocity_y = velocity.y;
    else
      disc->y = position.z, disc->velocity_y = velocity.z;
    if (space.is_3d) disc->floor = lk_part(position, space.up);
  }
}

static bool has_any_strayed(const float *now, const float *then, size_t count, float most) {
  uint32_t any = 0;
  for (size_t i = 0; i < count; i++) any |= 0u - (fabsf(now[i] - then[i]) > most);
  return any;
}

// A game that moves an actor by its intent need not give it a velocity.
void lk_signal_velocity(lurk_world *world, uint32_t actor) {
  const lk_mover *mover = &world->navigation.movers.at[actor];
  lurk_vec3 velocity = mover->host_moves && lk_is_on_its_way(mover)
                           ? mover->velocity
                           : world->bodies.velocities.at[actor];
  lk_disc *disc = lk_disc_of(&world->crowd, actor);
  disc->velocity_x = velocity.x;
  disc->velocity_y = lk_part(velocity, world->bodies.space.side);
}

static uint32_t guises_of_strangers(const lurk_world *world) {
  if (world->perception.classifiers.count > 0) return UINT32_MAX;
  bool has_neutrals = world->crowd.has_teamless || world->perception.teams.count > 0;
  return 1u << LURK_HOSTILE | (uint32_t)has_neutrals << LURK_NEUTRAL;
}

void lk_map_crowd(lurk_world *world) {
  lk_crowd *crowd = &world->crowd;
  lk_navigation *nav = &world->navigation;
  uint32_t count = lk_body_count(&world->bodies);
  float stray = CROWD_STRAY_METRES * world->def.units_per_metre;
  bool is_stale = count != crowd->gridded.count ||
                  has_any_strayed((const float *)world->bodies.positions.at,
                                  (const float *)crowd->gridded.at, 3 * (size_t)count, stray);
  if (is_stale) build_crowd_grid(world, count);
  if (is_stale || nav->has_new_bodies) crowd->margin = size_discs(world, count) + stray;
  crowd->guises = guises_of_strangers(world);
  place_discs(crowd, &world->bodies, count);
  for (uint32_t i = 0; nav->has_host_movers && i < crowd->deciders.count; i++)
    lk_signal_velocity(world, crowd->deciders.at[i]);
  nav->has_new_bodies = false;
}
