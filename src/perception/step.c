// Perception's step, and its making and freeing.
#include "perception/perception.h"
#include "perception/work.h"

#include <string.h>

bool lk_perception_create(lk_perception *p) {
  p->sensor_ids.kind = LK_SENSOR;
  p->hook_ids.kind = LK_HOOK;
  p->work = lk_allocate_zeroed(p->context, 1, sizeof *p->work);
  return p->work != NULL;
}

// The flags stay up until a step succeeds.
static bool take_in_changes(lk_perception *p, double seconds) {
  lk_work *work = p->work;
  work->now = p->time + seconds;
  work->thorough |= p->attitudes_changed || p->classifiers.count > 0;
  work->sweep |= p->actors_left;
  work->gathered = p->gather != NULL;
  work->findings.views.count = work->findings.targets.count = 0;
  p->attitudes_changed = p->actors_left = false;
  p->events.count = 0;
  return lk_compile_sensors(p) && lk_recall_late_looks(p) && lk_choose_targets(p) &&
         lk_collect_stimuli(p);
}

// A step that is thorough or sweeps, as any is after a restore, meets what its hooks changed at
// once. So every step must, or its outcome would depend on that. The next takes it in again.
static void meet_changes_by_hooks(lk_perception *p) {
  p->work->thorough |= p->attitudes_changed || p->sensors_changed;
  p->work->sweep |= p->actors_left;
}

static bool gather(lk_perception *p) {
  lk_work *work = p->work;
  if (!work->gathered) return lk_survey_targets(p) && lk_schedule_looks(p);
  if (!lk_schedule_looks(p) || !lk_ask_gatherer(p, work->looks.at, work->looks.count)) return false;
  meet_changes_by_hooks(p);
  lk_recompile_looks(p);
  return lk_survey_targets(p);
}

static bool occlude(lk_perception *p) {
  return lk_ration_looks(p) && lk_run_looks(p) && lk_occlude_views(p);
}

// Awareness works from the doubts. If it asks the occluders, they may change what is in doubt.
static bool plan(lk_perception *p) {
  meet_changes_by_hooks(p);
  if (!lk_list_doubts(p) || !lk_weigh_awareness(p)) return false;
  if (p->work->questions.count == 0) return lk_equip_clerks(p);
  lk_close_reviews(p);
  meet_changes_by_hooks(p);
  return lk_list_doubts(p) && lk_equip_clerks(p);
}

static void abandon_step(lk_perception *p) {
  lk_unmark_put_off(p);
  p->effort = (lk_effort){0};
  lk_close_reviews(p);
  const lk_findings *found = &p->work->findings;
  for (uint32_t i = 0; i < found->views.count; i++)
    p->sensors.at[found->views.at[i].sensor].view = 0;
}

lurk_status lk_perceive(lk_perception *p, double seconds, uint32_t ray_budget) {
  double start = p->time;
  p->work->ray_budget = ray_budget;
  if (!(take_in_changes(p, seconds) && gather(p) && occlude(p) && lk_classify_views(p) &&
        plan(p))) {
    abandon_step(p);
    return lk_out_of_memory(p->context);
  }
  lk_commit(p);
  lk_log_looks(p, start);
  lk_close_sensors(p);
  return LURK_OK;
}

static void clear_bits(lk_bits *set) {
  if (set->at) memset(set->at, 0, set->capacity * sizeof *set->at);
}

void lk_forget_caches(lk_perception *p) {
  lk_work *work = p->work;
  clear_bits(&work->active);
  clear_bits(&work->timed);
  clear_bits(&work->is_target);
  work->any_forced = work->acoustics.knows_ears = false;
  work->targets.count = work->gauge_starts.count = 0;
  p->sensors_changed = p->targets_changed = p->attitudes_changed = p->actors_left = true;
}

static void release_work(lk_context *context, lk_work *work) {
  for (uint32_t i = 0; i < work->jobs.capacity; i++) {
    lk_job *job = &work->jobs.at[i];
    lk_release_findings(context, &job->findings);
    lk_points_release(context, &job->neighbours);
    lk_points_release(context, &job->picks);
    lk_release(context, job->passed.at);
    lk_release(context, job->nearby);
  }
  lk_release_findings(context, &work->findings);
  lk_grid_release(context, &work->target_grid);
  lk_grid_release(context, &work->look_grid);
  lk_points_release(context, &work->points);
  lk_release_reviews(context, &work->reviews);
  lk_release_acoustics(context, &work->acoustics);
  lk_release(context, work->tidings.at);
  lk_release(context, work->tellings.at);
  lk_release(context, work->gauge_starts.at);
  void *const arrays[] = {work->active.at,
                          work->timed.at,
                          work->perches.at,
                          work->reaches_squared.at,
                          work->is_target.at,
                          work->targets.at,
                          work->beholding.at,
                          work->places.at,
                          work->place_owners.at,
                          work->awake.at,
                          work->near.at,
                          work->looks.at,
                          work->jobs.at,
                          work->candidates.at,
                          work->asked.at,
                          work->questions.at,
                          work->classified.at,
                          work->attitudes.at,
                          work->batch.at,
                          work->stimuli.at,
                          work->spare_pairs.at,
                          work->sole_sensors.at,
                          work->queue.at,
                          work->target_layers.at,
                          work->prices.at,
                          work->line.at,
                          work->late.at,
                          work->put_off.at,
                          work->spare_stimuli.at,
                          work->lights.at,
                          work->weighed.at,
                          work->watched.at,
                          work->gauges.at,
                          work->glimpses.at,
                          work};
  for (size_t i = 0; i < LK_COUNT(arrays); i++) lk_release(context, arrays[i]);
}

void lk_perception_release(lk_perception *p) {
  lk_context *context = p->context;
  if (p->work) release_work(context, p->work);
  for (uint32_t i = 0; i < lk_body_count(p->bodies); i++)
    lk_release(context, p->traits.at[i].sight_points);
  lk_ids_release(context, &p->sensor_ids);
  lk_ids_release(context, &p->hook_ids);
  lk_release_lighting(context, &p->lighting);
  void *const arrays[] = {p->teams.at,           p->actors.at,      p->traits.at,
                          p->beheld.at,          p->due.at,         p->due_by_block.at,
                          p->sensors.at,         p->sights.at,      p->changed.at,
                          p->forced.at,          p->seeing.at,      p->lists.units.at,
                          p->sightings.units.at, p->beliefs.at,     p->free_beliefs.at,
                          p->queued.at,          p->noises.at,      p->fleeting.at,
                          p->occluders.at,       p->classifiers.at, p->gauges.at,
                          p->awareness_defs.at,  p->events.at,      p->origins.at,
                          p->free_origins.at,    p->calls.at,       p->sounded.at};
  for (size_t i = 0; i < LK_COUNT(arrays); i++) lk_release(context, arrays[i]);
}
