// The words for the public enums.
#include "base/array.h"
#include "lurk/lurk.h"

const char *lurk_event_name(uint32_t type) {
  static const char *const names[] = {"noticed",   "lost",    "forgotten", "attitude", "state",
                                      "arrived",   "blocked", "link",      "opened",   "damaged",
                                      "died",      "windup",  "hit",       "miss",     "looped",
                                      "awareness", "called",  "told",      "found"};
  if (type >= LURK_EVENT_HOST && type <= LURK_EVENT_LAST) return "host";
  return type < LK_COUNT(names) ? names[type] : NULL;
}

const char *lurk_outcome_name(uint32_t outcome) {
  static const char *const names[] = {"none", "partial", "complete"};
  return outcome < LK_COUNT(names) ? names[outcome] : NULL;
}

const char *lurk_attitude_name(uint32_t attitude) {
  static const char *const names[] = {"hostile", "neutral", "friendly"};
  return attitude < LK_COUNT(names) ? names[attitude] : NULL;
}

const char *lurk_sense_name(uint32_t sense) {
  static const char *const names[] = {"sight", "touch", "damage", "hearing", "evidence", "news"};
  if (sense >= LURK_SENSE_HOST && sense <= LURK_SENSE_LAST) return "host";
  return sense < LK_COUNT(names) ? names[sense] : NULL;
}

const char *lurk_awareness_level_name(uint32_t level) {
  static const char *const names[] = {"unaware", "suspicious", "detected"};
  return level < LK_COUNT(names) ? names[level] : NULL;
}

const char *lurk_verdict_name(uint32_t verdict) {
  static const char *const names[] = {"seen",    "no_sensor",       "imperceptible", "hidden",
                                      "ignored", "not_gathered",    "out_of_range",  "outside_cone",
                                      "blocked", "blocked_by_hook", "too_dark",      "obscured"};
  return verdict < LK_COUNT(names) ? names[verdict] : NULL;
}

const char *lurk_alertness_name(uint32_t alertness) {
  static const char *const names[] = {"calm", "drowsy", "alert"};
  return alertness < LK_COUNT(names) ? names[alertness] : NULL;
}
