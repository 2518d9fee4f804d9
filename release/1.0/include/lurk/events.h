// Events: what happened in the last step.
//
// They come in a fixed order: those from between steps, perception, awareness, finds, damage,
// decisions, movement. Damage is in the order that it was dealt, and the rest by actor, then
// target. For one actor and target, `noticed` and `lost` always alternate. When another sense takes
// over, the old one is lost and the new one noticed in the same step.
#ifndef LURK_EVENTS_H
#define LURK_EVENTS_H

#include "defs.h"

// Later versions add types, so ignore those that you do not know.
typedef enum lurk_event_type {
  LURK_EVENT_NOTICED = 0,    // The actor began to sense the target.
  LURK_EVENT_LOST = 1,       // It stopped, and now only remembers.
  LURK_EVENT_FORGOTTEN = 2,  // The percept is gone.
  LURK_EVENT_ATTITUDE = 3,   // The attitude of a percept that it already had has changed.
  LURK_EVENT_STATE = 4,      // Its brain changed state.
  LURK_EVENT_ARRIVED = 5,    // It reached the place that it was going to.
  LURK_EVENT_BLOCKED = 6,    // It can get no nearer to that place.
  LURK_EVENT_LINK = 7,       // It waits at a link, the target, for lurk_finish_link.
  LURK_EVENT_OPENED = 8,     // It opened a door, the target, by switching that solid off.
  LURK_EVENT_DAMAGED = 9,    // A blow took `amount`. The target is the attacker, if any.
  LURK_EVENT_DIED = 10,      // The target is the attacker, if any.
  LURK_EVENT_WINDUP = 11,    // It began an attack, which is due in `amount` seconds.
  LURK_EVENT_HIT = 12,       // The attack landed, for `amount` of damage.
  LURK_EVENT_MISS = 13,      // It was cancelled, or found nobody. A wind-up ends in either.
  LURK_EVENT_LOOPED = 14,    // Its brain made LURK_MAX_CHAIN transitions, and was cut off.
  LURK_EVENT_AWARENESS = 15, // Its awareness of the target came to a new `level`.
  LURK_EVENT_CALLED = 16,    // It passed on what it knows, which is `amount` seconds old.
  LURK_EVENT_TOLD = 17,      // It had news from the `teller`, which was `amount` seconds old.
  LURK_EVENT_FOUND = 18,     // It found evidence. The target is the body, door or trace.
  LURK_EVENT_HOST = 128,     // The game numbers its own events from here...
  LURK_EVENT_LAST = 255,     // ...to here.
} lurk_event_type;

// One thing that happened. Members that its type has no use for are zero.
typedef struct lurk_event {
  lurk_id actor; // To whom it happened, or who did it.
  uint64_t actor_user;
  lurk_id target; // None where the event has no target. Stale in a removed target's closing events.
  uint64_t target_user;
  // Of a state event, and valid until the next step. Otherwise null.
  const char *from, *to, *reason;
  uint32_t type;     // A lurk_event_type.
  uint32_t sense;    // A lurk_sense, in the four events about percepts.
  uint32_t attitude; // A lurk_attitude, in the same four.
  // Where the target is believed to be, in events about percepts, awareness, news and finds. In an
  // attack's events, the aim point: the middle of the target's body. In `damaged`, where the blow
  // came from. In the rest, where the actor is.
  lurk_vec3 at;
  float amount;   // As its type says.
  uint32_t level; // A lurk_awareness_level, in an `awareness` event.
  lurk_id teller; // In a `told` event.
  uint64_t teller_user;
} lurk_event;

// An event of a state's own, or the game's.
typedef struct lurk_event_def {
  lurk_stamp stamp;
  lurk_id actor, target; // The target may be none, and either may be stale.
  uint32_t type;         // LURK_EVENT_WINDUP, _HIT or _MISS, or one of the game's own.
  lurk_vec3 at;          // These two are passed on as they are.
  float amount;
  uint32_t reserved; // Must be 0.
} lurk_event_def;

static inline lurk_event_def lurk_default_event(const lurk_world *world) {
  lurk_event_def def;
  lurk_init_def(world, LURK_DEF_EVENT, &def, sizeof def);
  return def;
}

// For states to tell the game something. From outside a step, it comes with the next step's events.
LURK_API lurk_status lurk_emit_event(lurk_world *world, const lurk_event_def *def);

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

// "noticed", "lost" and so on, or "host" for any of the game's own. Null for an unknown type.
LURK_API const char *lurk_event_name(uint32_t type);

#endif
