// Putting a step's findings to the occluders and the classifiers.
#include "base/sort.h"
#include "perception/gates.h"
#include "perception/work.h"

#define BY_SENSOR(a, b) ((a).sensor < (b).sensor)
LK_DEFINE_SORT(sort_views, lk_view, BY_SENSOR)

bool lk_occlude_views(lk_perception *p) {
  if (p->occluders.count == 0) return true;
  lk_work *work = p->work;
  lk_findings *found = &work->findings;
  if (!lk_reserve(p->context, work->questions, found->targets.count)) return false;
  // The order of the looks depends on the kernels, and a hook must not be able to tell.
  sort_views(found->views.at, found->views.count);
  work->questions.count = 0;
  for (uint32_t i = 0; i < found->views.count; i++) {
    lk_view view = found->views.at[i];
    for (uint32_t k = view.first; k < view.first + view.count; k++)
      if (!(found->targets.at[k] & LK_UNBLOCKABLE))
        lk_push(work->questions,
                ((lk_question){view.sensor, found->targets.at[k], found->lines.at[k], LURK_NONE}));
  }
  if (!lk_ask_occluders(p)) return false;

  for (uint32_t i = 0, answer = 0; i < found->views.count; i++) {
    lk_view *view = &found->views.at[i];
    uint32_t *targets = lk_view_targets(p, view), kept = 0;
    for (uint32_t k = 0; k < view->count; k++)
      if (targets[k] & LK_UNBLOCKABLE || !work->questions.at[answer++].blocked_by)
        targets[kept++] = targets[k] & ~LK_UNBLOCKABLE;
    view->count = lk_tally(p, view->sensor, targets, kept);
  }
  return true;
}

lurk_attitude lk_attitude_now(const lk_perception *p, lk_pair pair) {
  const lk_pairs *classified = &p->work->classified;
  uint32_t place = lk_pair_place(classified, pair);
  if (place < classified->count && classified->at[place] == pair)
    return (lurk_attitude)p->work->attitudes.at[place];
  return lk_team_attitude(p, lk_pair_observer(pair), lk_pair_target(pair));
}

static void list_for_classifiers(lk_perception *p, lk_pair pair) {
  uint32_t target = lk_pair_target(pair);
  if (target != LK_UNKNOWN && !lk_is_gone(p, target) && !lk_is_gone(p, lk_pair_observer(pair)))
    lk_push(p->work->classified, pair);
}

bool lk_classify_views(lk_perception *p) {
  lk_work *work = p->work;
  lk_findings *found = &work->findings;
  work->classified.count = 0;
  if (p->classifiers.count == 0) return true;
  if (!lk_reserve(p->context, work->classified,
                  (uint64_t)found->targets.count + work->stimuli.count))
    return false;
  for (uint32_t i = 0; i < found->views.count; i++) {
    lk_view view = found->views.at[i];
    uint32_t owner = p->sensors.at[view.sensor].owner;
    for (uint32_t k = 0; k < view.count; k++)
      list_for_classifiers(p, lk_pair_of(owner, found->targets.at[view.first + k]));
  }
  for (uint32_t i = 0; i < work->stimuli.count; i++)
    list_for_classifiers(p, work->stimuli.at[i].pair);
  if (!lk_sort_pairs(p, &work->classified) || !lk_ask_classifiers(p)) return false;

  // Only now is it known whether each sensor watches those that it found.
  for (uint32_t i = 0; i < found->views.count; i++) {
    lk_view *view = &found->views.at[i];
    const lurk_sight_def *def = &p->sights.at[view->sensor].def;
    if (def->attitudes == LURK_WATCH_ALL) continue;
    uint32_t *targets = lk_view_targets(p, view), owner = p->sensors.at[view->sensor].owner,
             kept = 0;
    for (uint32_t k = 0; k < view->count; k++)
      if (lk_watches_attitude(def, lk_attitude_now(p, lk_pair_of(owner, targets[k]))))
        targets[kept++] = targets[k];
    view->count = kept;
  }
  return true;
}
