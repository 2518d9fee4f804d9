// Reports on one sensor and one target, and the debug log that prints them.
#include "perception/gates.h"
#include "perception/perception.h"
#include "perception/work.h"

lurk_status lk_report(lk_perception *p, uint32_t sensor, uint32_t target, lurk_report *report) {
  lk_work *work = p->work;
  uint32_t count = lk_sight_point_count(p, target), clear = 0;
  if (!lk_reserve(p->context, work->questions, LURK_MAX_SIGHT_POINTS))
    return lk_out_of_memory(p->context);
  const lk_percept *percept = lk_find_percept(p, p->sensors.at[sensor].owner, target);
  lk_belief belief = percept ? lk_belief_of(p, *percept) : (lk_belief){0};
  *report = (lurk_report){.target = lk_ids_at(&p->bodies->ids, target),
                          .target_user = lk_body_user(p->bodies, target),
                          .can_see = percept && lk_sensor_sees(p, sensor, target),
                          .distance = FLT_MAX,
                          .has_last_seen = belief.has_last_seen,
                          .last_seen = belief.last_seen};
  if (report->can_see) report->position = belief.last_seen;

  lk_gaze gaze = lk_gaze_of(p, sensor);
  lk_filter filter = lk_sight_filter(p, sensor, target);
  work->questions.count = 0;
  for (uint32_t i = 0; i < count; i++) {
    lurk_line line = {gaze.eye, lk_sight_point(p, target, i)};
    float distance = (float)lk_length(lk_gaze_offset(&gaze, line.to));
    report->distance = LK_MIN(report->distance, distance);
    if (lk_same(line.from, line.to))
      clear++;
    else if (!lk_is_blocked(p->solids, &filter, line))
      lk_push(work->questions, ((lk_question){sensor, target, line, LURK_NONE}));
  }
  uint32_t needed = lk_points_needed(p, sensor, target);
  if (!lk_ask_occluders(p)) return lk_out_of_memory(p->context);
  for (uint32_t i = 0; i < work->questions.count; i++) clear += !work->questions.at[i].blocked_by;
  report->has_line_of_sight = clear >= needed;
  return LURK_OK;
}

static bool is_worth_logging(const lk_perception *p, uint32_t sensor, uint32_t target) {
  if (lk_watch_verdict(p, sensor, target) != LURK_VERDICT_SEEN) return false;
  lk_gaze gaze = lk_gaze_of(p, sensor);
  double distance = lk_length(lk_gaze_offset(&gaze, lk_sight_point(p, target, 0)));
  return gaze.sight->def.target || distance <= 2.0 * lk_reach_of(gaze.sight) ||
         lk_find_percept(p, p->sensors.at[sensor].owner, target);
}

static void log_look(lk_perception *p, uint32_t sensor) {
  lk_phrase looker = lk_body_name(p->bodies, p->sensors.at[sensor].owner);
  bool any = false;
  for (uint32_t target = 0, count = lk_body_count(p->bodies); target < count; target++) {
    lurk_report report;
    if (!is_worth_logging(p, sensor, target) || lk_report(p, sensor, target, &report) != LURK_OK)
      continue;
    any = true;
    lk_log(p->context, "%s looks at %s: see %s, distance %s, line of sight %s", looker.text,
           lk_body_name(p->bodies, target).text, report.can_see ? "yes" : "no",
           lk_rounded(report.distance).text, report.has_line_of_sight ? "yes" : "no");
  }
  if (!any) lk_log(p->context, "%s looks: no target is within twice its range", looker.text);
}

void lk_log_looks(lk_perception *p, double from) {
  if (p->debugged_count == 0 || !p->context->log) return;
  for (uint32_t i = 0, count = p->sensor_ids.slots.count; i < count; i++) {
    const lk_sensor *sensor = &p->sensors.at[i];
    if (sensor->flags & LK_SWITCHED_OFF || !p->actors.at[sensor->owner].debug) continue;
    if (p->sights.at[i].waited > 0)
      lk_log(p->context, "%s does not look: the ray budget puts it off",
             lk_body_name(p->bodies, sensor->owner).text);
    else if (lk_bit(&p->forced, i) || lk_is_due(p, i, from, p->time))
      log_look(p, i);
  }
}
