// Finding the nearest hostile without the senses, for enemies that know their prey.
#include "base/sort.h"
#include "world/world.h"

// Sorts the actors by team, so that a wave of a thousand passes over its own side at once.
static bool call_roll(lurk_world *world) {
  if (world->has_roster) return true;
  uint32_t count = lk_body_count(&world->bodies);
  if (!lk_reserve(&world->context, world->roster, 2 * (uint64_t)count)) return false;
  world->roster.count = 0;
  for (uint32_t i = 0; i < count; i++)
    lk_push(world->roster, (uint64_t)world->perception.actors.at[i].team << LK_INDEX_BITS | i);
  lk_sort_unique_keys(world->roster.at, world->roster.at + count, count);
  world->has_roster = true;
  return true;
}

static bool is_prey(const lk_perception *p, uint32_t hunter, uint32_t other) {
  if (other == hunter || !p->actors.at[other].perceivable || lk_is_dead(p->bodies, other))
    return false;
  const lk_percept *known = lk_find_percept(p, hunter, other);
  return !known || !known->current || known->attitude == LURK_HOSTILE;
}

static uint32_t nearest_prey(const lurk_world *world, uint32_t hunter) {
  const lk_perception *p = &world->perception;
  const uint64_t *roster = world->roster.at;
  uint32_t nearest = LK_NO;
  double least = INFINITY;
  for (uint32_t first = 0, end; first < world->roster.count; first = end) {
    uint64_t team = roster[first] >> LK_INDEX_BITS;
    end = lk_count_keys_below(roster, world->roster.count, (team + 1) << LK_INDEX_BITS);
    if (lk_teams_get(&p->teams, p->actors.at[hunter].team, (uint32_t)team) != LURK_HOSTILE)
      continue;
    for (uint32_t i = first; i < end; i++) {
      uint32_t other = (uint32_t)roster[i] & LK_UNKNOWN;
      lk_vec offset =
          lk_between(lk_body_position(p->bodies, hunter), lk_body_position(p->bodies, other));
      if (lk_dot(offset, offset) >= least || !is_prey(p, hunter, other)) continue;
      least = lk_dot(offset, offset);
      nearest = other;
    }
  }
  return nearest;
}

lurk_status lurk_find_prey_sized(lurk_world *world, lurk_id observer, lurk_percept *percept,
                                 bool *found, size_t size) {
  LK_NEED_WORLD(world);
  uint32_t hunter;
  LK_TRY(lk_find_actor(world, observer, "observer", &hunter));
  LK_TRY(lk_need(world, percept));
  LK_TRY(lk_need(world, found));
  if (!call_roll(world)) return lk_out_of_memory(&world->context);
  const lk_bodies *bodies = &world->bodies;
  uint32_t prey = nearest_prey(world, hunter);
  lurk_percept whole = {0};
  if (prey != LK_NO)
    whole = (lurk_percept){.target = lk_ids_at(&bodies->ids, prey),
                           .target_user = lk_body_user(bodies, prey),
                           .sense = LURK_SENSE_SIGHT,
                           .attitude = LURK_HOSTILE,
                           .current = true,
                           .position = lk_body_position(bodies, prey),
                           .velocity = lk_body_velocity(bodies, prey)};
  lk_copy_result(percept, size, &whole, sizeof whole);
  *found = prey != LK_NO;
  return LURK_OK;
}
