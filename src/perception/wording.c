// An explanation, in words.
#include "perception/gates.h"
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

static void word_unwatched(const lk_perception *p, uint32_t sensor, uint32_t target,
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

static void word_cause(const lk_perception *p, uint32_t target, const lurk_explanation *why,
                       char *text) {
  uint32_t sensor = lk_id_index(why->sensor);
  char excess[LURK_TEXT_SIZE];
  switch (why->verdict) {
  case LURK_SEEN: word_seen(p, sensor, why, text); break;
  case LURK_NO_SENSOR:
    lk_format(text, "%s", why->sensor ? "its sensor is switched off" : "it has no sensor");
    break;
  case LURK_IMPERCEPTIBLE: lk_format(text, "the target is not perceivable"); break;
  case LURK_HIDDEN: lk_format(text, "the target is hidden"); break;
  case LURK_UNWATCHED: word_unwatched(p, sensor, target, why, text); break;
  case LURK_NOT_GATHERED: lk_format(text, "the gather hook did not offer it"); break;
  case LURK_OUT_OF_RANGE:
    word_excess(excess, why->distance, why->range, 100, "");
    lk_format(text, "out of range: %s", excess);
    break;
  case LURK_OUTSIDE_CONE:
    word_excess(excess, why->angle, why->half_fov, 1, "°");
    lk_format(text, "outside the cone: %s", excess);
    break;
  case LURK_BLOCKED:
    lk_format(text, "blocked by %s at %s", lk_solid_name(p->solids, lk_id_index(why->blocker)).text,
              lk_place(why->blocked_at, p->bodies->space.is_3d).text);
    break;
  default: lk_format(text, "blocked by an occluder hook"); break;
  }
}

void lk_word_explanation(const lk_perception *p, uint32_t observer, uint32_t target,
                         lurk_explanation *why) {
  char cause[LURK_TEXT_SIZE], points[LURK_TEXT_SIZE] = "";
  word_cause(p, target, why, cause);
  bool sees = why->verdict == LURK_SEEN;
  if (why->points_needed > 1 && (sees || why->verdict >= LURK_OUT_OF_RANGE))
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
  lk_format(why->text, "%s %s %s: %s%s%s%s", lk_body_name(p->bodies, observer).text,
            sees ? "sees" : "does not see", lk_body_name(p->bodies, target).text, cause, points,
            stale, delay);
}
