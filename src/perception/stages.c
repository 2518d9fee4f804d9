// Putting a step's findings to the occluders and the classifiers.
#include "base/sort.h"
#include "perception/gates.h"
#include "perception/work.h"

#define BY_SENSOR(a, b) ((a).sensor < (b).sensor)
LK_DEFINE_SORT(sort_views, lk_view, BY_SENSOR)

static bool asks_first(lk_question a, lk_question b) {
  if (a.target != b.target) return a.target < b.target;
  lurk_vec3 one = a.line.to, other = b.line.to;
  if (one.x != other.x) return one.x < other.x;
  return one.y != other.y ? one.y < other.y : one.z < other.z;
}

LK_DEFINE_SORT(sort_questions, lk_question, asks_first)

// Turns a view's lines into questions, and leaves it the targets that need none.
static void put_questions(lk_perception *p, lk_view *view) {
  lk_work *work = p->work;
  uint32_t *targets = lk_view_targets(p, view), kept = 0, first = work->questions.count;
  for (uint32_t k = 0; k < view->count; k++) {
    if (targets[k] & LK_UNBLOCKABLE)
      targets[kept++] = targets[k] & ~LK_UNBLOCKABLE;
    else
      lk_push(work->questions,
              ((lk_question){view->sensor, targets[k], work->findings.lines.at[view->first + k],
                             LURK_NONE}));
  }
  view->count = kept;
  sort_questions(work->questions.at + first, work->questions.count - first);
}

bool lk_occlude_views(lk_perception *p) {
  if (p->occluders.count == 0) return true;
  lk_work *work = p->work;
  lk_findings *found = &work->findings;
  if (!lk_reserve(p->context, work->questions, found->targets.count + 1)) return false;
  // The order of looks and picks depends on the kernels, and a hook must not be able to tell.
  sort_views(found->views.at, found->views.count);
  work->questions.count = 0;
  for (uint32_t i = 0; i < found->views.count; i++) put_questions(p, &found->views.at[i]);
  if (!lk_ask_occluders(p)) return false;

  const lk_question *answer = work->questions.at, *end = answer + work->questions.count;
  for (lk_view *view = found->views.at; view < found->views.at + found->views.count; view++) {
    uint32_t *targets = found->targets.at + view->first;
    for (; answer < end && answer->sensor == view->sensor; answer++)
      if (!answer->blocked_by) targets[view->count++] = answer->target;
    lk_sort_indices(targets, view->count);
    view->count = lk_tally(p, view->sensor, targets, view->count);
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
    if (!lk_news_in(p, &work->stimuli.at[i])) list_for_classifiers(p, work->stimuli.at[i].pair);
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
