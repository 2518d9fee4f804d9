// What the world asks of perception. Actors and sensors are named by slot, and defs are valid.
#ifndef LK_PERCEPTION_H
#define LK_PERCEPTION_H

#include "lurk/explain.h"
#include "lurk/percepts.h"
#include "perception/state.h"

// The caller fills in the fields that point to the rest of the world.
bool lk_perception_create(lk_perception *p);
void lk_perception_release(lk_perception *p);

// Call when all its actors and sensors have been replaced.
void lk_forget_caches(lk_perception *p);

// Gather, occlude, classify, commit. If it fails, no percept has changed and no time has passed.
lurk_status lk_perceive(lk_perception *p, double seconds, uint32_t ray_budget);

// Actors.
bool lk_reserve_actors(lk_perception *p, uint32_t count);
void lk_enter_actor(lk_perception *p, uint32_t actor);
// Takes over `sight_points`, a copy of the def's.
void lk_describe_actor(lk_perception *p, uint32_t actor, const lurk_actor_def *def,
                       lurk_vec3 *sight_points);
void lk_leave_actor(lk_perception *p, uint32_t actor);
// Its sensors look in the next step, whatever their intervals.
void lk_look_again(lk_perception *p, uint32_t actor);
bool lk_sees_anyone(const lk_perception *p, uint32_t actor);
void lk_set_alertness(lk_perception *p, uint32_t actor, lurk_alertness alertness);
// The part of that which fits its sensors to the alertness that it has.
void lk_tune_sensors(lk_perception *p, uint32_t actor);
// What it only remembers is forgotten in the next step, and its awareness goes.
void lk_forget_all(lk_perception *p, uint32_t actor);

// Sensors.
lurk_status lk_add_sensor(lk_perception *p, uint32_t owner, uint32_t mount,
                          const lurk_sight_def *def, lurk_id *id);
// The two halves of that, for a slot of the caller's choosing.
bool lk_reserve_sensors(lk_perception *p, uint32_t count);
void lk_place_sensor(lk_perception *p, uint32_t sensor, uint32_t owner, uint32_t mount,
                     const lurk_sight_def *def);
void lk_set_sensor(lk_perception *p, uint32_t sensor, uint32_t mount, const lurk_sight_def *def);
void lk_remove_sensor(lk_perception *p, uint32_t sensor);

// The owner's first sensor, or its next after `sensor`, that has not been removed. Else LK_NO.
uint32_t lk_first_sensor(const lk_perception *p, uint32_t owner);
uint32_t lk_next_sensor(const lk_perception *p, uint32_t sensor);

// Other senses. A null def takes the sense away.
void lk_set_hearing(lk_perception *p, uint32_t actor, const lurk_hearing_def *def);
void lk_set_touch(lk_perception *p, uint32_t actor, const lurk_touch_def *def);

// The defs that those two were given.
lurk_hearing_def lk_hearing_def_of(const lk_traits *traits);
lurk_touch_def lk_touch_def_of(const lk_traits *traits);
lurk_status lk_queue_noise(lk_perception *p, lk_noise noise);
lurk_status lk_queue_stimulus(lk_perception *p, lk_stimulus stimulus);

// News. The shout's maker is the caller, and the percept is its own.
lurk_status lk_queue_call(lk_perception *p, lk_noise shout, uint32_t channels, lk_percept percept);
// Of one of the last step's `told` events.
const lk_telling *lk_find_telling(const lk_perception *p, lk_pair pair);
// Appends to an explanation's text who told the observer of the target, or how it heard it.
void lk_word_origin(const lk_perception *p, uint32_t observer, uint32_t target, char *text);

// Hooks.
lurk_status lk_add_hook(lk_perception *p, lk_hook hook, lurk_id *id);
void lk_remove_hook(lk_perception *p, lurk_id id);
lurk_status lk_add_candidate(lk_perception *p, uint32_t index, uint32_t actor);
// Asks one occluder about no lines at all, to learn whether it has physics.
bool lk_occluder_is_ready(lk_perception *p, uint32_t index);

// Reading. Null if the observer has no percept of the target.
const lk_percept *lk_find_percept(const lk_perception *p, uint32_t observer, uint32_t target);
lurk_percept lk_public_percept(const lk_perception *p, lk_percept percept);

// These ask the hooks, so they must not be called from inside one.
lurk_status lk_explain_sensor(lk_perception *p, uint32_t sensor, uint32_t target,
                              lurk_explanation *why);
lurk_status lk_explain_actor(lk_perception *p, uint32_t observer, uint32_t target,
                             lurk_explanation *why);
// For a subject that is only supposed, so the gatherer is not asked.
lurk_status lk_foresee(lk_perception *p, uint32_t observer, const lk_subject *subject,
                       lurk_explanation *why);
lurk_status lk_report(lk_perception *p, uint32_t sensor, uint32_t target, lurk_report *report);

// Fills in the text of an explanation.
void lk_word_explanation(const lk_perception *p, uint32_t observer, uint32_t target,
                         lurk_explanation *why);

// Appends a sensor's outline. False if memory ran out.
bool lk_outline(const lk_perception *p, uint32_t sensor, lk_vectors *points);

#endif
