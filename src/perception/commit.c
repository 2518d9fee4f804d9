// The end of a step, where what it found becomes what is known. Nothing here can fail.
#include "perception/work.h"

#include <string.h>

static void keep_views(lk_perception *p) {
  const lk_findings *found = &p->work->findings;
  for (uint32_t i = 0; i < found->views.count; i++) {
    if (i + 16 < found->views.count) {
      lk_prefetch(&p->sensors.at[found->views.at[i + 16].sensor]);
      lk_prefetch_seen(p, &p->sensors.at[found->views.at[i + 8].sensor]);
    }
    lk_view view = found->views.at[i];
    lk_sensor *sensor = &p->sensors.at[view.sensor];
    uint32_t *seen = lk_seen_by(p, sensor);
    if (view.count > 0) memcpy(seen, found->targets.at + view.first, view.count * sizeof *seen);
    sensor->seen.count = view.count;
    lk_list_trim(&p->sightings, &sensor->seen, sizeof *seen);
    sensor->view = 0;
    lk_set_bit(&p->seeing, view.sensor, view.count > 0);
  }
}

// A sensor that has not looked in this step may still list an actor whose slot is about to be
// reused.
static void unlist_gone(lk_perception *p) {
  for (uint32_t i = 0; i < p->sensor_ids.slots.count; i++) {
    lk_sensor *sensor = &p->sensors.at[i];
    if (!lk_bit(&p->seeing, i) || !(lk_bit(&p->work->timed, i) || sensor->flags & LK_PUT_OFF))
      continue;
    uint32_t *seen = lk_seen_by(p, sensor), kept = 0;
    for (uint32_t k = 0; k < sensor->seen.count; k++)
      if (!lk_is_gone(p, seen[k])) seen[kept++] = seen[k];
    sensor->seen.count = kept;
    lk_set_bit(&p->seeing, i, kept > 0);
  }
}

void lk_commit(lk_perception *p) {
  lk_work *work = p->work;
  lk_run_clerks(p);
  lk_close_reviews(p);
  lk_commit_awareness(p);
  keep_views(p);
  if (work->sweep) unlist_gone(p);
  lk_finish_stimuli(p);
  lk_count_waits(p);
  p->effort.looks_put_off = p->waiting_count;
  p->effort.stimuli = work->stimuli.count;

  lk_motions beheld = p->beheld;
  p->beheld = work->beholding;
  work->beholding = beheld;
  p->time = work->now;
  work->sweep = work->thorough = false;
}
