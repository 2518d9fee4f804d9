#include "perception/glances.h"
#include "perception/work.h"

void lk_begin_glances(lk_perception *p, lk_glances *glances) {
  glances->count = p->work->questions.count = 0;
}

bool lk_take_glance(lk_perception *p, lk_glances *glances, uint32_t sensor,
                    const lk_subject *subject, uint32_t tag) {
  uint32_t actor = subject->actor, count = lk_subject_point_count(p, subject);
  if (!lk_reserve_more(p->context, p->work->questions, count) ||
      !lk_reserve_more(p->context, *glances, 1))
    return false;
  lk_gaze gaze = lk_gaze_of(p, sensor);
  lk_glance glance = {.observer = p->sensors.at[sensor].owner,
                      .actor = actor,
                      .tag = tag,
                      .first_question = p->work->questions.count,
                      .points_short = actor == LK_NO ? 1 : lk_points_needed(p, sensor, actor),
                      .distance = lk_length(lk_between(gaze.eye, subject->position))};
  float light = -1; // It costs most, so it is measured only where full light would do.
  for (uint32_t i = 0; i < count && glance.points_short > 0; i++) {
    lurk_vec3 point = lk_subject_point(p, subject, i);
    lk_trial trial = lk_try_point(p, sensor, subject, point, 1);
    if (trial.verdict != LURK_VERDICT_SEEN) continue;
    if (light < 0) light = lk_light_on(p, subject, false);
    if (lk_light_left(p, &gaze, point, light) < gaze.sight->def.min_light) continue;
    if (trial.needs_line && p->occluders.count > 0)
      lk_push(p->work->questions, ((lk_question){sensor, actor, trial.line, LURK_NONE}));
    else
      glance.points_short--;
  }
  glance.question_count = p->work->questions.count - glance.first_question;
  if (glance.question_count >= glance.points_short)
    lk_push(*glances, glance);
  else
    p->work->questions.count = glance.first_question;
  return true;
}

bool lk_occlude_glances(lk_perception *p, lk_glances *glances) {
  if (p->work->questions.count == 0) return true;
  if (!lk_ask_occluders(p)) return false;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < glances->count; i++) {
    lk_glance glance = glances->at[i];
    uint32_t clear = 0;
    for (uint32_t k = 0; k < glance.question_count; k++)
      clear += !p->work->questions.at[glance.first_question + k].blocked_by;
    if (clear >= glance.points_short) glances->at[kept++] = glance;
  }
  glances->count = kept;
  return true;
}

bool lk_classify_glances(lk_perception *p, lk_glances *glances) {
  lk_pairs *pairs = &p->work->classified;
  if (p->classifiers.count == 0 || glances->count == 0) return true;
  if (!lk_reserve(p->context, *pairs, glances->count)) return false;
  pairs->count = 0;
  for (uint32_t i = 0; i < glances->count; i++)
    if (glances->at[i].actor != LK_NO)
      lk_push(*pairs, lk_pair_of(glances->at[i].observer, glances->at[i].actor));
  if (!lk_sort_pairs(p, pairs) || !lk_ask_classifiers(p)) return false;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < glances->count; i++) {
    lk_glance glance = glances->at[i];
    if (glance.actor == LK_NO ||
        p->work->attitudes.at[lk_pair_place(pairs, lk_pair_of(glance.observer, glance.actor))] ==
            LURK_FRIENDLY)
      glances->at[kept++] = glance;
  }
  glances->count = kept;
  return true;
}
