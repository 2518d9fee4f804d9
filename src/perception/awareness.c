// The rate at which awareness rises, and finding its gauges.
#include "perception/awareness.h"
#include "perception/perception.h"
#include "perception/work.h"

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

// Some of the gauges, with all of the observer's among them.
static lk_gauges gauges_round(const lk_perception *p, uint32_t observer) {
  const lk_indices *starts = &p->work->gauge_starts;
  uint32_t block = observer / LK_GAUGE_BLOCK;
  if (block >= starts->count) return p->gauges;
  return (lk_gauges){p->gauges.at + starts->at[block], starts->at[block + 1] - starts->at[block],
                     0};
}

void lk_prefetch_gauges(const lk_perception *p, uint32_t observer) {
  lk_gauges near = gauges_round(p, observer);
  if (near.count > 0) lk_prefetch_span(near.at, 0, LK_MIN(near.count, 8) * sizeof *near.at);
}

static bool is_gauge_of(const lk_gauges *gauges, uint32_t place, uint32_t observer) {
  return place < gauges->count && lk_pair_observer(gauges->at[place].pair) == observer;
}

const lk_gauge *lk_find_gauge(const lk_perception *p, uint32_t observer, uint32_t target) {
  const lk_gauges near = gauges_round(p, observer);
  const lk_gauge *highest = NULL;
  uint32_t place = lk_gauge_place(&near, lk_pair_of(observer, target == LK_NO ? 0 : target));
  for (; is_gauge_of(&near, place, observer); place++) {
    const lk_gauge *gauge = &near.at[place];
    if (target != LK_NO) return lk_pair_target(gauge->pair) == target ? gauge : NULL;
    if (!lk_is_gone(p, lk_pair_target(gauge->pair)) && (!highest || gauge->value > highest->value))
      highest = gauge;
  }
  return highest;
}

void lk_empty_gauges(lk_perception *p, uint32_t observer) {
  for (uint32_t i = lk_gauge_place(&p->gauges, lk_pair_of(observer, 0));
       is_gauge_of(&p->gauges, i, observer); i++) {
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
