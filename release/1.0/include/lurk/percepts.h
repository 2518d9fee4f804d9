// Percepts: what an actor believes about others. It has at most one for each target.
//
// A percept never follows a target that is not being sensed. Its position, velocity and attitude
// stay as they were, until the target is sensed again or forgotten.
#ifndef LURK_PERCEPTS_H
#define LURK_PERCEPTS_H

#include "base.h"

// What an observer believes about one target.
typedef struct lurk_percept {
  lurk_id target; // None for something of unknown source.
  uint64_t target_user;
  uint32_t sense;     // The lurk_sense that reports it, or that last did.
  uint32_t attitude;  // A lurk_attitude.
  lurk_bool current;  // Whether it is being sensed, or only remembered.
  float age;          // Seconds since the position was learned.
  lurk_vec3 position; // Last known. For sight, the target's own position: its feet in 3D.
  lurk_vec3 velocity; // Last known. Zero from hearing, contacts and damage.
  lurk_bool dead;     // Whether the target was dead when it was last sensed.
  float error; // The most that `position` is off by, if it was heard with `walls`. Otherwise 0.
  // Of a sound heard with `walls`: towards where it arrived from, of length 1. Otherwise zero, as
  // it is for a sound at the listener's own position.
  lurk_vec3 direction;
  uint32_t reserved;
  // Of news: who passed it on, and who first sensed it. Either may be stale.
  lurk_id teller, witness;
} lurk_percept;

// Lists an observer's percepts, in a fixed order.
LURK_API lurk_status lurk_get_percepts_sized(lurk_world *world, lurk_id observer,
                                             lurk_percept *percepts, uint32_t capacity,
                                             uint32_t *count, size_t size);
static inline lurk_status lurk_get_percepts(lurk_world *world, lurk_id observer,
                                            lurk_percept *percepts, uint32_t capacity,
                                            uint32_t *count) {
  return lurk_get_percepts_sized(world, observer, percepts, capacity, count, sizeof *percepts);
}

// One percept. If there is none, or the target has been removed, *found is false and the percept
// is all zero.
LURK_API lurk_status lurk_find_percept_sized(lurk_world *world, lurk_id observer, lurk_id target,
                                             lurk_percept *percept, bool *found, size_t size);
static inline lurk_status lurk_find_percept(lurk_world *world, lurk_id observer, lurk_id target,
                                            lurk_percept *percept, bool *found) {
  return lurk_find_percept_sized(world, observer, target, percept, found, sizeof *percept);
}

// The nearest percept of one lurk_attitude that this lurk_sense reports now, by believed position:
// "the hostile I can see". The dead do not count. If there is none, *found is false and the percept
// is all zero.
LURK_API lurk_status lurk_find_nearest_sized(lurk_world *world, lurk_id observer, uint32_t sense,
                                             uint32_t attitude, lurk_percept *percept, bool *found,
                                             size_t size);
static inline lurk_status lurk_find_nearest(lurk_world *world, lurk_id observer, uint32_t sense,
                                            uint32_t attitude, lurk_percept *percept, bool *found) {
  return lurk_find_nearest_sized(world, observer, sense, attitude, percept, found, sizeof *percept);
}

// A cheat: the nearest living, perceivable actor of a hostile team, as if it were seen now. One
// that the observer has a percept of counts by that percept's attitude.
LURK_API lurk_status lurk_find_prey_sized(lurk_world *world, lurk_id observer,
                                          lurk_percept *percept, bool *found, size_t size);
static inline lurk_status lurk_find_prey(lurk_world *world, lurk_id observer, lurk_percept *percept,
                                         bool *found) {
  return lurk_find_prey_sized(world, observer, percept, found, sizeof *percept);
}

// How many percepts the observer's `max_percepts` left no room for in the last step.
LURK_API lurk_status lurk_count_dropped_percepts(lurk_world *world, lurk_id observer,
                                                 uint32_t *count);

#endif
