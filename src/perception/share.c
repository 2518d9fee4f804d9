// Sharing the looks out among jobs, and putting their findings together again.
#include "perception/work.h"

#include <string.h>

enum { LEAST_LOOKS_PER_JOB = 128, LEAST_TARGETS = 256, QUEUE_LIFE = 5 };

// Larger cells share more of the listing, and make every list longer.
#define CELL_IN_REACHES 1.55f

// Roughly, since it only sorts.
static lurk_vec3 ahead_of(lurk_vec3 at, lurk_vec3 facing, float distance) {
  float share = distance / (0.7f * (fabsf(facing.x) + fabsf(facing.y) + fabsf(facing.z)) + 1e-20f);
  return lurk_xyz(at.x + facing.x * share, at.y + facing.y * share, at.z + facing.z * share);
}

// The order changes little, so the guessed node stays with the place.
static void enqueue(lk_work *work, uint32_t place, uint32_t sensor, uint32_t cell_end) {
  lk_queued_look *look = &work->queue.at[place];
  *look = (lk_queued_look){sensor, work->perches.at[sensor].mount, cell_end, look->node};
}

// By the middles of their cones, which overlap more than the cones of eyes that stand together.
static bool queue_by_place(lk_perception *p) {
  lk_work *work = p->work;
  const lk_indices looks = work->looks;
  lurk_vec3 *places = work->places.at;
  const lurk_vec3 *positions = p->bodies->positions.at, *facings = p->bodies->facings.at;
  const lk_perch *perches = work->perches.at;
  for (uint32_t i = 0; i < looks.count; i++) {
    lk_perch perch = perches[looks.at[i]];
    places[i] = ahead_of(positions[perch.mount], facings[perch.mount], perch.lead);
  }
  if (!lk_grid_build(p->context, &work->look_grid, p->bodies->space, places, looks.count,
                     work->typical_reach * CELL_IN_REACHES))
    return false;
  const lk_grid grid = work->look_grid;
  for (uint32_t i = 0; i < looks.count; i++) {
    uint32_t look = grid.order.at[i];
    enqueue(work, i, looks.at[look], grid.starts.at[grid.cells.at[look] + 1]);
  }
  return true;
}

static uint32_t nearest_point(const lk_points *points, lurk_vec3 at) {
  uint32_t nearest = 0;
  float least = INFINITY;
  for (uint32_t i = 0; i < points->count; i++) {
    float distance =
        fabsf(points->x[i] - at.x) + fabsf(points->y[i] - at.y) + fabsf(points->z[i] - at.z);
    nearest = distance < least ? i : nearest;
    least = LK_MIN(least, distance);
  }
  return nearest;
}

// With a handful of sight points, all the lines end at one of them, so those make the cells.
static void queue_by_target(lk_perception *p) {
  lk_work *work = p->work;
  const lk_indices looks = work->looks;
  uint32_t *cells = work->look_grid.cells.at, ends[LK_WIDE] = {0}, places[LK_WIDE];
  for (uint32_t i = 0; i < looks.count; i++) {
    lurk_vec3 at = p->bodies->positions.at[work->perches.at[looks.at[i]].mount];
    ends[cells[i] = nearest_point(&work->points, at)]++;
  }
  for (uint32_t i = 0, sum = 0; i < LK_WIDE; i++) {
    places[i] = sum;
    ends[i] = sum += ends[i];
  }
  for (uint32_t i = 0; i < looks.count; i++)
    enqueue(work, places[cells[i]]++, looks.at[i], ends[cells[i]]);
}

static bool queue_looks(lk_perception *p) {
  lk_work *work = p->work;
  // Room for every sensor, since the number awake rises and falls.
  uint32_t most = p->sensor_ids.slots.count;
  if (!lk_reserve(p->context, work->places, most) || !lk_reserve(p->context, work->queue, most) ||
      !lk_grid_reserve(p->context, &work->look_grid, most))
    return false;
  // Cones move little in a step, and their order only affects speed. So while every sensor looks,
  // the queue is kept for a few steps.
  bool is_everyone =
      !work->has_handful && work->looks.count == work->active_count && !work->any_forced;
  if (is_everyone && work->queue_life > 0) {
    work->queue_life--;
    return true;
  }
  work->queue_life = 0;
  if (work->has_handful)
    queue_by_target(p);
  else if (!queue_by_place(p))
    return false;
  work->queue_life = is_everyone ? QUEUE_LIFE : 0;
  return true;
}

static bool reserve_findings(lk_perception *p, lk_findings *findings, uint64_t views,
                             uint64_t targets) {
  targets = LK_MAX(targets, LEAST_TARGETS);
  return lk_reserve(p->context, findings->views, LK_MAX(views, LEAST_TARGETS)) &&
         lk_reserve(p->context, findings->targets, targets) &&
         lk_reserve(p->context, findings->lines, p->occluders.count ? targets : 0);
}

static bool equip_job(lk_perception *p, lk_job *job) {
  if (!job->nearby && !p->bodies->space.is_3d) {
    job->nearby = lk_allocate_zeroed(p->context, 1, sizeof *job->nearby);
    if (!job->nearby) return false;
  }
  uint32_t views = job->findings.views.count + (job->end - job->next);
  return reserve_findings(p, &job->findings, views, job->targets_wanted) &&
         lk_points_reserve(p->context, &job->neighbours,
                           LK_MAX(job->points_wanted, LEAST_TARGETS)) &&
         lk_points_reserve(p->context, &job->picks, job->neighbours.capacity + LK_WIDE) &&
         lk_reserve(p->context, job->passed, job->picks.capacity);
}

// The first job's findings are the work's own, and those of the others are added to them.
static bool merge_findings(lk_perception *p) {
  lk_work *work = p->work;
  lk_findings *all = &work->findings;
  uint64_t views = all->views.count, targets = all->targets.count;
  for (uint32_t i = 1; i < work->jobs.count; i++) {
    views += work->jobs.at[i].findings.views.count;
    targets += work->jobs.at[i].findings.targets.count;
  }
  if (!reserve_findings(p, all, views, targets)) return false;
  for (uint32_t i = 1; i < work->jobs.count; i++) {
    const lk_findings *part = &work->jobs.at[i].findings;
    uint32_t offset = all->targets.count, count = part->targets.count;
    for (uint32_t k = 0; k < part->views.count; k++) {
      lk_view view = part->views.at[k];
      view.first += offset;
      lk_push(all->views, view);
    }
    memcpy(all->targets.at + offset, part->targets.at, count * sizeof *all->targets.at);
    if (p->occluders.count)
      memcpy(all->lines.at + offset, part->lines.at, count * sizeof *all->lines.at);
    all->targets.count += count;
  }
  for (const lk_job *job = work->jobs.at; job < work->jobs.at + work->jobs.count; job++) {
    p->effort.candidates += job->effort.candidates;
    p->effort.rays += job->effort.rays;
    p->effort.looks += job->effort.looks;
    p->effort.tested += job->effort.tested;
  }
  return true;
}

static bool finish_jobs(lk_perception *p) {
  lk_job *jobs = p->work->jobs.at;
  uint32_t count = p->work->jobs.count;
  for (bool unfinished = true; unfinished;) {
    for (uint32_t i = 0; i < count; i++)
      if (!equip_job(p, &jobs[i])) return false;
    lk_run_jobs(p->jobs, lk_run_job, p, count);
    unfinished = false;
    for (uint32_t i = 0; i < count; i++) unfinished |= jobs[i].next < jobs[i].end;
  }
  return true;
}

static bool run_jobs(lk_perception *p, bool is_pricing) {
  lk_work *work = p->work;
  work->is_pricing = is_pricing;
  uint32_t looks = work->looks.count, count = lk_jobs_for(p->jobs, looks, LEAST_LOOKS_PER_JOB);
  if (!queue_looks(p) || !lk_reserve(p->context, work->jobs, count)) return false;
  work->jobs.count = count;
  for (uint32_t i = 0; i < count; i++) {
    lk_job *job = &work->jobs.at[i];
    job->next = lk_job_start(looks, i, count);
    job->end = lk_job_start(looks, i + 1, count);
    job->findings.views.count = job->findings.targets.count = 0;
    job->points_wanted = job->targets_wanted = 0;
    job->effort = (lk_effort){0};
  }
  work->jobs.at->findings = work->findings;
  bool finished = finish_jobs(p);
  work->findings = work->jobs.at->findings;
  work->jobs.at->findings = (lk_findings){0};
  return finished;
}

bool lk_price_looks(lk_perception *p) { return run_jobs(p, true); }

bool lk_run_looks(lk_perception *p) { return run_jobs(p, false) && merge_findings(p); }

void lk_release_findings(lk_context *context, lk_findings *findings) {
  lk_release_array(context, findings->views);
  lk_release_array(context, findings->targets);
  lk_release_array(context, findings->lines);
}
