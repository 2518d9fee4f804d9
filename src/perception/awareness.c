// The rate at which awareness rises, and finding its gauges.
#include "perception/awareness.h"
#include "perception/perception.h"

void lk_set_awareness(lk_perception *p, uint32_t actor, const lurk_awareness_def *def) {
  lk_actor *own = &p->actors.at[actor];
  p->aware_count -= own->aware_of != 0;
  own->aware_of = def ? def->attitudes & LURK_WATCH_ALL : 0;
  p->aware_count += own->aware_of != 0;
  if (def) p->awareness_defs.at[actor] = *def;
}

LK_DEFINE_PLACE(place_among_gauges, lk_gauge, lk_pair, LK_PAIR_OF)

uint32_t lk_gauge_place(const lk_gauges *gauges, lk_pair pair) {
  return place_among_gauges(gauges->at, gauges->count, pair);
}

static bool is_gauge_of(const lk_perception *p, uint32_t place, uint32_t observer) {
  return place < p->gauges.count && lk_pair_observer(p->gauges.at[place].pair) == observer;
}

const lk_gauge *lk_find_gauge(const lk_perception *p, uint32_t observer, uint32_t target) {
  const lk_gauge *highest = NULL;
  uint32_t place = lk_gauge_place(&p->gauges, lk_pair_of(observer, target == LK_NO ? 0 : target));
  for (; is_gauge_of(p, place, observer); place++) {
    const lk_gauge *gauge = &p->gauges.at[place];
    if (target != LK_NO) return lk_pair_target(gauge->pair) == target ? gauge : NULL;
    if (!lk_is_gone(p, lk_pair_target(gauge->pair)) && (!highest || gauge->value > highest->value))
      highest = gauge;
  }
  return highest;
}

void lk_empty_gauges(lk_perception *p, uint32_t observer) {
  for (uint32_t i = lk_gauge_place(&p->gauges, lk_pair_of(observer, 0));
       is_gauge_of(p, i, observer); i++) {
    p->gauges.at[i].value = 0;
    p->gauges.at[i].rate = 0;
  }
}

// From 1 at no `amount` to `last` at `most` and beyond.
static double ramp(double amount, double most, double last) {
  if (amount == 0) return 1;
  return amount < most ? 1 + (last - 1) * (amount / most) : last;
}

double lk_rate_by_point(const lk_perception *p, uint32_t sensor, const lk_subject *subject,
                        lurk_vec3 point, float light) {
  uint32_t owner = p->sensors.at[sensor].owner;
  const lurk_awareness_def *def = lk_awareness_of(p, owner);
  lk_gaze gaze = lk_gaze_of(p, sensor);
  const lk_sight *sight = gaze.sight;
  lk_vec offset = lk_gaze_offset(&gaze, point);
  double distance = lk_length(offset);
  if (def->rise_time == 0 || (sight->def.aggro_radius > 0 && distance <= sight->def.aggro_radius))
    return LK_AT_ONCE;
  double closeness = ramp(distance, sight->range, def->far_share);
  double centre = ramp(lk_degrees_off(&gaze, offset), lk_half_fov_of(sight), def->edge_share);
  double movement =
      ramp(lk_length(lk_widen(subject->velocity)), def->motion_speed, def->motion_gain);
  double alertness = p->actors.at[owner].alertness == LURK_ALERTNESS_ALERT ? def->alert_gain : 1;
  return closeness * centre * lk_light_left(p, &gaze, point, light) * movement * alertness /
         def->rise_time;
}
