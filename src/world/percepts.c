// Reading what an actor knows.
#include "world/world.h"

#include <string.h>

lurk_status lurk_get_percepts_sized(lurk_world *world, lurk_id observer, lurk_percept *percepts,
                                    uint32_t capacity, uint32_t *count, size_t size) {
  LK_NEED_WORLD(world);
  uint32_t actor;
  LK_TRY(lk_find_actor(world, observer, "observer", &actor));
  LK_TRY(lk_check_list(world, percepts, capacity, count));
  const lk_perception *p = &world->perception;
  const lk_percept *list = lk_percepts_of(p, actor);
  *count = 0;
  for (uint32_t i = 0; i < p->actors.at[actor].percepts.count; i++) {
    if (lk_is_gone(p, list[i].target) || (*count)++ >= capacity) continue;
    lurk_percept whole = lk_public_percept(p, list[i]);
    lk_copy_result((char *)percepts + (*count - 1) * size, size, &whole, sizeof whole);
  }
  return LURK_OK;
}

static void bookmark(lurk_world *world, uint32_t observer, lk_percept known) {
  if (observer < world->bookmarks.capacity && !known.live)
    world->bookmarks.at[observer] =
        (lk_bookmark){known.belief + 1u, world->perception.beliefs.at[known.belief].origin};
}

static lurk_status give(lurk_world *world, uint32_t observer, const lk_percept *known,
                        lurk_percept *percept, bool *found, size_t size) {
  LK_TRY(lk_need(world, percept));
  LK_TRY(lk_need(world, found));
  if (known) {
    bookmark(world, observer, *known);
    lurk_percept whole = lk_public_percept(&world->perception, *known);
    lk_copy_result(percept, size, &whole, sizeof whole);
  } else {
    memset(percept, 0, size);
  }
  *found = known != NULL;
  return LURK_OK;
}

lurk_status lurk_find_percept_sized(lurk_world *world, lurk_id observer, lurk_id target,
                                    lurk_percept *percept, bool *found, size_t size) {
  LK_NEED_WORLD(world);
  uint32_t actor, other;
  LK_TRY(lk_find_actor(world, observer, "observer", &actor));
  if (lk_ids_is_stale(&world->bodies.ids, target))
    return give(world, actor, NULL, percept, found, size);
  LK_TRY(lk_find_optional_actor(world, target, "target", &other));
  return give(world, actor, lk_find_percept(&world->perception, actor, LK_MIN(other, LK_UNKNOWN)),
              percept, found, size);
}

static const lk_percept *nearest_percept(lk_perception *p, uint32_t observer, uint32_t sense,
                                         uint32_t attitude) {
  lk_actor *own = &p->actors.at[observer];
  if (attitude == LURK_HOSTILE && own->senses_no_foe) return NULL;
  const lk_percept *list = lk_percepts_of(p, observer), *nearest = NULL;
  double least = INFINITY;
  bool senses_none = true;
  for (uint32_t i = 0, count = own->percepts.count; i < count; i++) {
    if (list[i].attitude != attitude) continue;
    senses_none &= !list[i].current;
    if (!list[i].current || (sense != LURK_SENSE_ANY && list[i].sense != sense) ||
        lk_is_gone(p, list[i].target))
      continue;
    lk_belief belief = lk_belief_of(p, list[i]);
    lk_vec offset = lk_between(lk_body_position(p->bodies, observer), belief.motion.position);
    if (lk_dot(offset, offset) >= least || lk_was_dead(p->bodies, list[i].target, belief.sensed_at))
      continue;
    least = lk_dot(offset, offset);
    nearest = &list[i];
  }
  if (attitude == LURK_HOSTILE) own->senses_no_foe = senses_none;
  return nearest;
}

lurk_status lurk_find_nearest_sized(lurk_world *world, lurk_id observer, uint32_t sense,
                                    uint32_t attitude, lurk_percept *percept, bool *found,
                                    size_t size) {
  LK_NEED_WORLD(world);
  uint32_t actor;
  LK_TRY(lk_find_actor(world, observer, "observer", &actor));
  if (sense != LURK_SENSE_ANY && !lurk_sense_name(sense))
    return lk_refuse(&world->context, "sense is %u, which is no sense", (unsigned)sense);
  LK_TRY(lk_check_number(&world->context, "attitude", attitude, LURK_HOSTILE, LURK_FRIENDLY));
  return give(world, actor, nearest_percept(&world->perception, actor, sense, attitude), percept,
              found, size);
}

lurk_status lurk_count_dropped_percepts(lurk_world *world, lurk_id observer, uint32_t *count) {
  LK_NEED_WORLD(world);
  uint32_t actor;
  LK_TRY(lk_find_actor(world, observer, "observer", &actor));
  LK_TRY(lk_need(world, count));
  *count = world->perception.actors.at[actor].dropped;
  return LURK_OK;
}
