// The rules of sight, for one sensor and one point. The step and "why" both decide by these.
#ifndef LK_GATES_H
#define LK_GATES_H

#include "lurk/explain.h"
#include "perception/state.h"

// A sensor, where it is and the way it faces.
typedef struct lk_gaze {
  const lk_sight *sight;
  lk_space space;
  lurk_vec3 eye;
  lk_vec facing; // Of any length.
} lk_gaze;

typedef enum lk_gate {
  LK_FAILS_RANGE,
  LK_FAILS_CONE,
  LK_NEEDS_LINE, // It is seen if the line to it is clear.
  LK_PASSES,     // It is seen whatever stands in between.
} lk_gate;

lurk_vec3 lk_eye_of(const lk_perception *p, uint32_t sensor);
lk_gaze lk_gaze_of(const lk_perception *p, uint32_t sensor);

// From the eye to a point, as range and cone measure it.
lk_vec lk_gaze_offset(const lk_gaze *gaze, lurk_vec3 point);

static inline float lk_range_of(const lk_sight *sight, bool already_seen) {
  return already_seen ? LK_MAX(sight->range, sight->lose_range) : sight->range;
}

static inline float lk_reach_of(const lk_sight *sight) {
  return LK_MAX(lk_range_of(sight, true), sight->def.aggro_radius);
}

// In degrees.
static inline float lk_half_fov_of(const lk_sight *sight) {
  return sight->def.cone ? sight->fov / 2 : 180;
}

static inline double lk_degrees_off(const lk_gaze *gaze, lk_vec offset) {
  return lk_degrees_of(lk_dot(offset, gaze->facing), lk_length(lk_cross(offset, gaze->facing)));
}

// Edge included. `facing` is of any length.
bool lk_is_in_cone(lk_vec offset, lk_vec facing, lk_angle half);

lk_gate lk_judge(const lk_gaze *gaze, lurk_vec3 point, bool already_seen);

// How much of the `light` on a point is left at the eye: all, if the sensor needs none there.
float lk_light_left(const lk_perception *p, const lk_gaze *gaze, lurk_vec3 point, float light);

// LURK_VERDICT_SEEN if the sensor watches the target, attitude aside. Otherwise why it does not.
lurk_verdict lk_watch_verdict(const lk_perception *p, uint32_t sensor, uint32_t target);

static inline bool lk_watches_attitude(const lurk_sight_def *def, uint32_t attitude) {
  return def->attitudes >> attitude & 1;
}

// Which solids can block a sensor's line to a target, which may be LK_NO.
lk_filter lk_sight_filter(const lk_perception *p, uint32_t sensor, uint32_t target);

static inline bool lk_sensor_sees(const lk_perception *p, uint32_t sensor, uint32_t target) {
  const lk_sensor *looker = &p->sensors.at[sensor];
  return lk_has_index(lk_seen_by(p, looker), looker->seen.count, target);
}

static inline uint32_t lk_sight_point_count(const lk_perception *p, uint32_t actor) {
  return LK_MAX(p->actors.at[actor].point_count, 1u);
}

static inline uint32_t lk_points_needed(const lk_perception *p, uint32_t sensor, uint32_t target) {
  return LK_MIN(p->sights.at[sensor].def.points_needed, lk_sight_point_count(p, target));
}

static inline uint32_t lk_subject_point_count(const lk_perception *p, const lk_subject *subject) {
  return subject->actor == LK_NO ? 1 : lk_sight_point_count(p, subject->actor);
}

lurk_vec3 lk_subject_point(const lk_perception *p, const lk_subject *subject, uint32_t index);

static inline lurk_vec3 lk_sight_point(const lk_perception *p, uint32_t actor, uint32_t index) {
  lk_subject subject = {.actor = actor, .position = p->bodies->positions.at[actor]};
  return lk_subject_point(p, &subject, index);
}

// How one sight point fares at every gate but the occluders.
typedef struct lk_trial {
  lurk_verdict verdict;
  lurk_line line;
  bool needs_line; // It is seen so far, and an occluder may yet block it.
} lk_trial;

lk_trial lk_try_point(const lk_perception *p, uint32_t sensor, const lk_subject *subject,
                      lurk_vec3 point, float light);

// Whether the sensor would see something at a bare point, occluders aside.
bool lk_would_see_point(const lk_perception *p, uint32_t sensor, lurk_vec3 point);

#endif
