// Awareness: how sure an observer is of a target that it sees, from 0 to 1. And forecasts of it.
//
// It is a layer over sight, and changes no percept. Each look sets the rate at which it rises, and
// that holds until the next, so the time to detection depends on no step length or interval:
//
//   rate = closeness * centre * light * clarity * visible share * movement * alertness / rise_time
//
// The best of the observer's sensors counts. A blow or a touch from the target gives 1 at once, as
// does its coming within an `aggro_radius`. Any other sense of a target that is in sight gives at
// least `suspicion`. The dead raise none.
#ifndef LURK_AWARENESS_H
#define LURK_AWARENESS_H

#include "defs.h"

// How far awareness has got. Each change is an `awareness` event. A level lasts until awareness has
// fallen to where the one below it begins, so that none flickers.
typedef enum lurk_awareness_level {
  LURK_AWARENESS_UNAWARE = 0,
  LURK_AWARENESS_SUSPICIOUS = 1, // From `suspicion`.
  LURK_AWARENESS_DETECTED = 2,   // From 1.
} lurk_awareness_level;

// How keenly an actor keeps watch.
typedef enum lurk_alertness {
  LURK_ALERTNESS_CALM = 0,
  LURK_ALERTNESS_DROWSY = 1, // Its sensors have their `drowsy_share` of their ranges.
  LURK_ALERTNESS_ALERT = 2,  // Its cones gain their `alert_widening`, and `alert_gain` applies.
} lurk_alertness;

// How fast an observer's awareness rises and falls.
typedef struct lurk_awareness_def {
  lurk_stamp stamp;
  float rise_time;    // Seconds from 0 to 1 for a still, lit target right before its eyes.
  float far_share;    // Closeness falls evenly from 1 at the eye to this at the sensor's range.
  float edge_share;   // Centre falls evenly from 1 straight ahead to this at the cone's edge.
  float motion_speed; // Movement rises evenly from 1 at a standstill, up to this speed...
  float motion_gain;  // ...at which it is this.
  float alert_gain;   // Alertness is this while the observer is alert, and otherwise 1.
  float hold_time;    // Seconds after losing sight before it begins to fall.
  float fall_time;    // Seconds from 1 to 0.
  float suspicion;    // Where LURK_AWARENESS_SUSPICIOUS begins.
  uint32_t attitudes; // Of the targets that it applies to: LURK_WATCH_* flags.
} lurk_awareness_def;

// An observer's awareness of one target.
typedef struct lurk_awareness {
  lurk_id target; // None, and all the rest is zero, if the observer has no awareness of it.
  uint64_t target_user;
  float value;        // From 0 to 1.
  float rate;         // A second, as of the latest look. 0 unless it is rising.
  uint32_t level;     // A lurk_awareness_level.
  lurk_vec3 position; // Where the target last raised it.
} lurk_awareness;

// What one observer would make of a target.
typedef struct lurk_forecast {
  lurk_id observer;
  uint64_t observer_user;
  uint32_t attitude; // The observer's.
  float rate;        // Of its awareness. 1e9 if seeing is enough, as for one that has none.
  float seconds;     // Until it detects the target, from its awareness now, if nothing changes.
  uint32_t reserved;
} lurk_forecast;

static inline lurk_awareness_def lurk_default_awareness(const lurk_world *world) {
  lurk_awareness_def def;
  lurk_init_def(world, LURK_DEF_AWARENESS, &def, sizeof def);
  return def;
}

// Gives an actor awareness. A null def takes it away, and what it had falls to nothing in the next
// step.
LURK_API lurk_status lurk_set_awareness(lurk_world *world, lurk_id actor,
                                        const lurk_awareness_def *def);

// Whether the observer's awareness applies to targets of this lurk_attitude.
LURK_API bool lurk_has_awareness(const lurk_world *world, lurk_id observer, uint32_t attitude);

// The observer's awareness of the target. With no target, it gives the highest: the meter over a
// guard's head. A target that has been removed is no error. For the def, see
// lurk_get_actor_settings.
LURK_API lurk_status lurk_get_awareness_sized(lurk_world *world, lurk_id observer, lurk_id target,
                                              lurk_awareness *awareness, size_t size);
static inline lurk_status lurk_get_awareness(lurk_world *world, lurk_id observer, lurk_id target,
                                             lurk_awareness *awareness) {
  return lurk_get_awareness_sized(world, observer, target, awareness, sizeof *awareness);
}

// Sets or gets an actor's lurk_alertness. It holds from the actor's next look, which is at once if
// its range changes. A reset makes it calm.
LURK_API lurk_status lurk_set_alertness(lurk_world *world, lurk_id actor, uint32_t alertness);
LURK_API lurk_status lurk_get_alertness(lurk_world *world, lurk_id actor, uint32_t *alertness);

// "Would I be seen there?" Lists, in slot order, everyone who would see the target if it were at
// `position` with `velocity`, and all else as it is now. It asks the step's own gates and the
// occluders, and changes nothing. Attitudes are the teams' and then the classifiers'.
LURK_API lurk_status lurk_forecast_sight_sized(lurk_world *world, lurk_id target,
                                               lurk_vec3 position, lurk_vec3 velocity,
                                               lurk_forecast *forecasts, uint32_t capacity,
                                               uint32_t *count, size_t size);
static inline lurk_status lurk_forecast_sight(lurk_world *world, lurk_id target, lurk_vec3 position,
                                              lurk_vec3 velocity, lurk_forecast *forecasts,
                                              uint32_t capacity, uint32_t *count) {
  return lurk_forecast_sight_sized(world, target, position, velocity, forecasts, capacity, count,
                                   sizeof *forecasts);
}

// "unaware", "suspicious" or "detected", and "calm", "drowsy" or "alert". Null for other values.
LURK_API const char *lurk_awareness_level_name(uint32_t level);
LURK_API const char *lurk_alertness_name(uint32_t alertness);

#endif
