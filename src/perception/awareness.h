// Awareness. Only a pair whose awareness is above 0, or about to be, has a gauge, so an observer
// who sees nobody that it cares about costs nothing.
#ifndef LK_AWARENESS_H
#define LK_AWARENESS_H

#include "perception/gates.h"

// A rate at which seeing is enough.
#define LK_AT_ONCE 1e9f

// Null for an actor that has none.
static inline const lurk_awareness_def *lk_awareness_of(const lk_perception *p, uint32_t actor) {
  return p->actors.at[actor].aware_of ? &p->awareness_defs.at[actor] : NULL;
}

static inline bool lk_is_aware_of(const lk_perception *p, uint32_t observer, uint32_t attitude) {
  return p->actors.at[observer].aware_of >> attitude & 1;
}

static inline bool lk_reserve_awareness(lk_perception *p, uint32_t actor) {
  return lk_reserve(p->context, p->awareness_defs, actor + 1);
}

// Null takes it away. Any other def needs its room.
void lk_set_awareness(lk_perception *p, uint32_t actor, const lurk_awareness_def *def);

// Gauges are indexed by blocks of this many observers.
enum { LK_GAUGE_BLOCK = 4 };

void lk_prefetch_gauges(const lk_perception *p, uint32_t observer);

// The first gauge that is not below the pair.
uint32_t lk_gauge_place(const lk_gauges *gauges, lk_pair pair);

// Null if there is none. With LK_NO as the target, the observer's highest.
const lk_gauge *lk_find_gauge(const lk_perception *p, uint32_t observer, uint32_t target);

// They fall to nothing, and the next step tells of it.
void lk_empty_gauges(lk_perception *p, uint32_t observer);

// For an observer that a blow kills in this step: it never knew, so a take-down is no detection.
void lk_retract_detections(lk_perception *p, uint32_t observer);

// How fast a sensor's owner, who has awareness, would gain it if all the subject's sight points
// were as this one, which passes every gate.
double lk_rate_by_point(const lk_perception *p, uint32_t sensor, const lk_subject *subject,
                        lurk_vec3 point, float light);

// From the sum of those, for a subject with `count` sight points.
static inline float lk_mean_rate(double sum, uint32_t count) {
  return sum >= LK_AT_ONCE ? LK_AT_ONCE : (float)(sum / count);
}

#endif
