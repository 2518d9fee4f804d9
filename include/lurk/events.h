// Events: what happened in the last step.
//
// They come in a fixed order: perception, decisions, movement; within each by actor, then target.
// For one actor and target, `noticed` and `lost` always alternate. When another sense takes over,
// the old one is lost and the new one noticed in the same step.
#ifndef LURK_EVENTS_H
#define LURK_EVENTS_H

#include "base.h"

// Later versions add types, so ignore those that you do not know.
typedef enum lurk_event_type {
  LURK_EVENT_NOTICED = 0,   // The actor began to sense the target.
  LURK_EVENT_LOST = 1,      // It stopped, and now only remembers.
  LURK_EVENT_FORGOTTEN = 2, // The percept is gone.
  LURK_EVENT_ATTITUDE = 3,  // The attitude of a percept that it already had has changed.
  LURK_EVENT_STATE = 4,     // Its brain changed state.
  LURK_EVENT_ARRIVED = 5,   // It reached the place that it was going to.
  LURK_EVENT_BLOCKED = 6,   // It can get no nearer to that place.
  LURK_EVENT_LINK = 7,      // It waits at a link, the target, for lurk_finish_link.
  LURK_EVENT_OPENED = 8,    // It opened a door, the target, by switching that solid off.
} lurk_event_type;

typedef struct lurk_event {
  lurk_id actor;
  uint64_t actor_user;
  lurk_id target; // None where the event has no target. Stale in a removed target's closing events.
  uint64_t target_user;
  const char *from, *to, *reason; // Of a state event. Otherwise null.
  uint32_t type;                  // A lurk_event_type.
  uint32_t sense;                 // A lurk_sense, in the four events about percepts.
  uint32_t attitude;              // A lurk_attitude, in the same four.
  lurk_vec3 at; // Where the target is believed to be. In the other events, where the actor is.
} lurk_event;

// How many events the last step made.
LURK_API uint32_t lurk_count_events(const lurk_world *world);

// Copies up to `capacity` events, starting from number `first`, and returns how many it copied:
//
//   for (uint32_t i = 0; lurk_get_events(world, i, &event, 1); i++) { ... }
LURK_API uint32_t lurk_get_events_sized(const lurk_world *world, uint32_t first, lurk_event *events,
                                        uint32_t capacity, size_t size);
static inline uint32_t lurk_get_events(const lurk_world *world, uint32_t first, lurk_event *events,
                                       uint32_t capacity) {
  return lurk_get_events_sized(world, first, events, capacity, sizeof *events);
}

// "noticed", "lost" and so on. Null for an unknown type.
LURK_API const char *lurk_event_name(uint32_t type);

#endif
