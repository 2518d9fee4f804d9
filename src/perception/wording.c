// An explanation, in words.
#include "perception/awareness.h"
#include "perception/perception.h"

#include <inttypes.h>

// "52 > 45". The value is rounded to `steps` to the unit, unless that would hide the excess.
static void word_excess(char *text, double value, double limit, double steps, const char *unit) {
  if (value <= limit) {
    lk_format(text, "a hair over %s%s", lk_number(limit).text, unit);
    return;
  }
  double rounded = floor(value * steps + 0.5) / steps;
  lk_phrase larger = (float)rounded > limit ? lk_digits(rounded, 12) : lk_number(value);
  lk_format(text, "%s%s > %s%s", larger.text, unit, lk_number(limit).text, unit);
}

static void word_ignored(const lk_perception *p, uint32_t sensor, uint32_t target,
                         const lurk_explanation *why, char *text) {
  const lk_sight *sight = &p->sights.at[sensor];
  uint32_t layers = p->actors.at[target].layers;
  if (target == p->sensors.at[sensor].owner || target == sight->mount)
    lk_format(text, "a sensor never sees its owner or its mount");
  else if (sight->def.target && sight->def.target != lk_ids_at(&p->bodies->ids, target))
    lk_format(text, "the sensor watches only %s",
              lk_ids_has(&p->bodies->ids, sight->def.target)
                  ? lk_body_name(p->bodies, lk_id_index(sight->def.target)).text
                  : "an actor that was removed");
  else if (!(layers & sight->def.target_layers))
    lk_format(text, "it is on layers 0x%" PRIX32 ", and the sensor watches 0x%" PRIX32, layers,
              sight->def.target_layers);
  else
    lk_format(text, "it is %s, which the sensor does not watch", lurk_attitude_name(why->attitude));
}

static void word_seen(const lk_perception *p, uint32_t sensor, const lurk_explanation *why,
                      char *text) {
  const lurk_sight_def *def = &p->sights.at[sensor].def;
  lk_phrase distance = lk_rounded(why->distance);
  if (def->aggro_radius > 0 && why->distance <= def->aggro_radius) {
    lk_format(text, "%s away, within the aggro radius of %s", distance.text,
              lk_number(def->aggro_radius).text);
    return;
  }
  lk_format(text, "%s away, %s° off its facing%s, %s", distance.text,
            lk_digits(floor(why->angle + 0.5), 3).text,
            why->angle > why->half_fov && why->distance <= def->notice_radius
                ? " but within the notice radius"
                : "",
            def->line_of_sight ? "with a clear line" : "and walls are ignored");
}

// Rounded down, so that too little never reads as enough.
static lk_phrase percent(double share) { return lk_digits(floor(share * 1000 + 1e-4) / 10, 4); }

static void word_gloom(const lk_perception *p, const lurk_explanation *why, char *text) {
  lk_phrase needed = lk_digits(100.0 * p->sights.at[lk_id_index(why->sensor)].def.min_light, 4);
  if (why->verdict == LURK_VERDICT_TOO_DARK)
    lk_format(text, "too dark: %s%% light < %s%%", percent(why->light).text, needed.text);
  else
    lk_format(text, "hidden by smoke, which leaves %s%% light < %s%%",
              percent(why->light * why->clarity).text, needed.text);
}

// "; suspicious: awareness 45%, rising 60% a second in 30% light"
static void word_awareness(const lk_perception *p, uint32_t observer, uint32_t target,
                           const lurk_explanation *why, char *text) {
  const lk_gauge *gauge = lk_find_gauge(p, observer, target);
  char trend[LURK_TEXT_SIZE] = "", gloom[LURK_TEXT_SIZE] = "";
  if (why->awareness == 0 && why->rate == 0) return;
  if (why->rate > 0 && why->rate < LK_AT_ONCE && why->awareness < 1)
    lk_format(trend, ", rising %s%% a second", lk_digits(floor(100.0 * why->rate + 0.5), 9).text);
  if (*trend && why->light * why->clarity < 1)
    lk_format(gloom, " in %s%% light%s", percent(why->light * why->clarity).text,
              why->clarity < 1 ? " through smoke" : "");
  lk_format(text, "; %s: awareness %s%%%s%s",
            lurk_awareness_level_name(why->awareness > 0 && gauge ? gauge->level
                                                                  : LURK_AWARENESS_UNAWARE),
            lk_digits(floor(100.0 * why->awareness + 1e-4), 3).text, trend, gloom);
}

static void word_cause(const lk_perception *p, uint32_t target, const lurk_explanation *why,
                       char *text) {
  uint32_t sensor = lk_id_index(why->sensor);
  char excess[LURK_TEXT_SIZE];
  switch (why->verdict) {
  case LURK_VERDICT_SEEN: word_seen(p, sensor, why, text); break;
  case LURK_VERDICT_NO_SENSOR:
    lk_format(text, "%s", why->sensor ? "its sensor is switched off" : "it has no sensor");
    break;
  case LURK_VERDICT_IMPERCEPTIBLE: lk_format(text, "the target is not perceivable"); break;
  case LURK_VERDICT_HIDDEN: lk_format(text, "the target is hidden"); break;
  case LURK_VERDICT_IGNORED: word_ignored(p, sensor, target, why, text); break;
  case LURK_VERDICT_NOT_GATHERED: lk_format(text, "the gather hook did not offer it"); break;
  case LURK_VERDICT_OUT_OF_RANGE:
    word_excess(excess, why->distance, why->range, 100, "");
    lk_format(text, "out of range: %s", excess);
    break;
  case LURK_VERDICT_OUTSIDE_CONE:
    word_excess(excess, why->angle, why->half_fov, 1, "°");
    lk_format(text, "outside the cone: %s", excess);
    break;
  case LURK_VERDICT_BLOCKED:
    lk_format(text, "blocked by %s at %s", lk_solid_name(p->solids, lk_id_index(why->blocker)).text,
              lk_place(why->blocked_at, p->bodies->space.is_3d).text);
    break;
  case LURK_VERDICT_TOO_DARK:
  case LURK_VERDICT_OBSCURED: word_gloom(p, why, text); break;
  default: lk_format(text, "blocked by an occluder hook"); break;
  }
}

void lk_word_explanation(const lk_perception *p, uint32_t observer, uint32_t target,
                         lurk_explanation *why) {
  char cause[LURK_TEXT_SIZE], points[LURK_TEXT_SIZE] = "";
  word_cause(p, target, why, cause);
  bool sees = why->verdict == LURK_VERDICT_SEEN;
  if (why->points_needed > 1 && (sees || why->verdict >= LURK_VERDICT_OUT_OF_RANGE))
    lk_format(points, " (%" PRIu32 " of the %" PRIu32 " sight points needed)", why->points_passed,
              why->points_needed);
  const char *stale = "";
  if (why->seen && !sees) stale = "; its last look still saw it";
  if (!why->seen && sees && p->time > 0) stale = "; its next look will notice";
  if (why->seen && sees && !lk_find_percept(p, observer, target))
    stale = "; but its max_percepts leaves no room to notice";
  char delay[LURK_TEXT_SIZE] = "";
  uint32_t waited = why->sensor ? p->sights.at[lk_id_index(why->sensor)].waited : 0;
  if (waited > 0)
    lk_format(delay, "; the ray budget has put its look off for %" PRIu32 " step%s", waited,
              waited == 1 ? "" : "s");
  char awareness[LURK_TEXT_SIZE] = "", mood[LURK_TEXT_SIZE] = "";
  uint32_t alertness = p->actors.at[observer].alertness;
  word_awareness(p, observer, target, why, awareness);
  if (alertness != LURK_ALERTNESS_CALM)
    lk_format(mood, "; it is %s", lurk_alertness_name(alertness));
  lk_format(why->text, "%s %s %s: %s%s%s%s%s%s", lk_body_name(p->bodies, observer).text,
            sees ? "sees" : "does not see", lk_body_name(p->bodies, target).text, cause, points,
            stale, delay, awareness, mood);
}
