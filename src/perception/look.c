// Taking the looks: range, cone and Lurk's own solids.
//
// Looks are sorted by place and taken in groups. A group lists the sight points and the pieces of
// solids round it once, and each of its looks then works on those short lists alone. Jobs only read
// the world, and each look's result is its own, so nothing depends on how they are shared out.
#include "base/sort.h"
#include "perception/gates.h"
#include "perception/work.h"

#include <string.h>

enum {
  LARGEST_GROUP = 32,
  LOOK_AHEAD = 20,
  // Listing this many pieces for shadows costs about as much as one line through the trees.
  PIECES_PER_LINE = 64,
  LEAST_LINES = 4, // Fewer do not pay for the listing.
};

typedef struct look {
  lk_fan *fan;
  const lk_sensor *sensor;
  uint32_t index; // Of the sensor.
  uint32_t
      passed; // How many picks need no line. The job keeps their actors, from the fan's first on.
} look;

typedef struct group {
  look looks[LARGEST_GROUP];
  lk_fan fans[LARGEST_GROUP];
  uint32_t count;
} group;

static lurk_vec3 direction_of(const lk_bodies *bodies, const lk_sensor *sensor) {
  lurk_vec3 facing = bodies->facings.at[sensor->mount];
  float squared = facing.x * facing.x + facing.y * facing.y;
  if (bodies->space.is_3d || squared < 1e-30f)
    return lk_round(lk_unit(lk_body_facing(bodies, sensor->mount, sensor->flags & LK_FLAT)));
  float scale = 1 / sqrtf(squared);
  return lurk_xy(facing.x * scale, facing.y * scale);
}

static void start_look(const lk_perception *p, uint32_t index, look *one) {
  lk_space space = p->bodies->space;
  // A copy, so that writing the fan cannot be thought to change it.
  const lk_sensor copy = *(one->sensor = &p->sensors.at[one->index = index]), *sensor = &copy;

  lk_fan *fan = one->fan;
  fan->eye = lk_body_position(p->bodies, sensor->mount);
  if (sensor->flags & LK_OFFSET_EYE)
    fan->eye = lk_eye_of(p, index);
  else if (space.is_3d)
    fan->eye = lk_body_point(p->bodies, sensor->mount, lk_compose(space, 0, 0, sensor->eye_height));
  lurk_vec3 direction = fan->direction = direction_of(p->bodies, sensor);
  float x_sin = direction.x * sensor->sin, y_sin = direction.y * sensor->sin;
  float x_cos = direction.x * sensor->cos, y_cos = direction.y * sensor->cos;
  fan->edges[0][0] = x_sin + y_cos;
  fan->edges[0][1] = y_sin - x_cos;
  fan->edges[1][0] = x_sin - y_cos;
  fan->edges[1][1] = y_sin + x_cos;
  fan->cos = sensor->cos;
  fan->sin = sensor->sin;
  fan->range = sensor->range;
  fan->reach = sensor->reach;
  fan->near = sensor->near;
  fan->keeps_to_cone = true;
  one->passed = 0;
  fan->is_3d = space.is_3d;
  fan->counts_y = !(sensor->flags & LK_FLAT) || space.side == 1;
  fan->counts_z = !(sensor->flags & LK_FLAT) || space.side == 2;
  fan->target_layers = sensor->target_layers;
  uint32_t layers = sensor->flags & LK_WORLD_MASK ? p->blocking_layers : sensor->blocking_layers;
  fan->filter = (lk_filter){layers, LURK_BLOCKS_SIGHT, sensor->owner, sensor->mount, LK_NO};
}

static void prefetch_look(const lk_perception *p, lk_queued_look turn) {
  lk_prefetch(&p->sensors.at[turn.sensor]);
  lk_prefetch(&p->bodies->positions.at[turn.mount]);
  lk_prefetch(&p->bodies->facings.at[turn.mount]);
}

// Takes the next looks that stand in one cell. One that sees much farther than most goes alone.
static void form_group(const lk_perception *p, const lk_job *job, group *batch) {
  const lk_queued_look *queue = p->work->queue.at;
  uint32_t end = LK_MIN(LK_MIN(job->end, queue[job->next].cell_end), job->next + LARGEST_GROUP),
           count = 0;
  float usual = p->work->has_handful ? INFINITY : 2 * p->work->typical_reach;
  const lk_fan *first = batch->fans;
  for (uint32_t place = job->next; place < end; place++, count++) {
    batch->looks[count].fan = &batch->fans[count];
    prefetch_look(p, queue[LK_MIN(place + LOOK_AHEAD, job->end - 1)]);
    start_look(p, queue[place].sensor, &batch->looks[count]);
    const lk_fan *next = &batch->fans[count];
    float apart = fabsf(next->eye.x - first->eye.x) + fabsf(next->eye.y - first->eye.y) +
                  fabsf(next->eye.z - first->eye.z);
    if (LK_MAX(LK_MAX(next->reach, first->reach), apart / 3) > usual && count > 0) break;
  }
  batch->count = count;
}

static bool has_room_for_points(lk_job *job, uint64_t count) {
  job->neighbours.count = 0;
  if (count <= job->neighbours.capacity) return true;
  job->points_wanted = (uint32_t)LK_MIN(count, INT32_MAX);
  return false;
}

static bool list_neighbours(const lk_perception *p, lk_job *job, const lk_fan *fans,
                            uint32_t count) {
  const lk_work *work = p->work;
  const lk_kernels *kernels = p->solids->kernels;
  lk_box box = fans->is_3d ? lk_bound_reaches(fans, count) : kernels->bound_cones(fans, count);
  return kernels->select_points(&work->points, lk_grid_search(&work->target_grid, box), &box,
                                fans->is_3d, &job->neighbours) ||
         has_room_for_points(job, job->neighbours.capacity + 1ull);
}

// For a look whose candidates are its named target, or come from the gatherer.
static bool list_candidates(const lk_perception *p, lk_job *job, uint32_t sensor) {
  const lk_work *work = p->work;
  lk_pair named = lk_id_index(p->sights.at[sensor].def.target);
  const lk_pair *candidates = &named;
  uint32_t count = p->sensors.at[sensor].flags & LK_SWITCHED_OFF ? 0 : 1;
  if (work->gathered && count > 0) {
    uint32_t first = lk_pair_place(&work->candidates, lk_pair_of(sensor, 0));
    count = lk_pair_place(&work->candidates, lk_pair_of(sensor + 1, 0)) - first;
    if (count > 0) candidates = work->candidates.at + first;
  }
  uint64_t total = 0;
  for (uint32_t i = 0; i < count; i++)
    total += lk_sight_point_count(p, lk_pair_target(candidates[i]));
  if (!has_room_for_points(job, total)) return false;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t actor = lk_pair_target(candidates[i]);
    if (!lk_bit(&work->is_target, actor)) continue;
    for (uint32_t k = 0; k < lk_sight_point_count(p, actor); k++)
      lk_points_add(&job->neighbours, lk_sight_point(p, actor, k), p->actors.at[actor].layers,
                    actor);
  }
  return true;
}

static bool is_watched(const lk_perception *p, const look *one, uint32_t target) {
  return lk_watch_verdict(p, one->index, target) == LURK_SEEN &&
         (p->classifiers.count > 0 ||
          lk_watches_attitude(&p->sights.at[one->index].def,
                              lk_team_attitude(p, one->sensor->owner, target)));
}

// Settles what the kernel could not, and sets aside the picks that need no line.
static void settle_picks(const lk_perception *p, lk_job *job, look *one) {
  const lk_points *picks = &job->picks;
  lk_fan *fan = one->fan;
  uint32_t kept = fan->first, flags = one->sensor->flags;
  const lk_gaze gaze = {&p->sights.at[one->index], p->bodies->space, fan->eye,
                        lk_body_facing(p->bodies, one->sensor->mount, flags & LK_FLAT)};
  for (uint32_t i = fan->first; i < fan->first + fan->count; i++) {
    uint32_t target = picks->actors[i] & ~LK_UNSURE;
    lurk_vec3 point = lk_point_at(picks, i);
    if (flags & LK_CHOOSY && !is_watched(p, one, target)) continue;
    lk_gate gate = flags & LK_THROUGH_WALLS ? LK_PASSES : LK_NEEDS_LINE;
    if (picks->actors[i] & LK_UNSURE) {
      gate = lk_judge(&gaze, point, lk_sensor_sees(p, one->index, target));
      fan->keeps_to_cone &= gate != LK_NEEDS_LINE || fan->near == 0;
    }
    if (gate == LK_NEEDS_LINE) lk_point_set(picks, kept++, point, target);
    if (gate == LK_PASSES) job->passed.at[fan->first + one->passed++] = target;
  }
  fan->count = kept - fan->first;
}

static bool has_neighbours(const lk_perception *p, const look *one) {
  return !p->work->gathered && !(one->sensor->flags & (LK_SWITCHED_OFF | LK_NAMED));
}

// Range and cone. Returns how many of the looks there was room for.
static uint32_t pick_targets(const lk_perception *p, lk_job *job, group *batch) {
  uint32_t done = 0;
  job->picks.count = 0;
  for (uint32_t end = 0; done == end && done < batch->count;) {
    // A run of ordinary looks shares one list of points.
    bool is_ordinary = has_neighbours(p, &batch->looks[end++]);
    while (is_ordinary && end < batch->count && has_neighbours(p, &batch->looks[end])) end++;
    const lk_points *points = &p->work->points;
    if (!is_ordinary || !p->work->has_handful) {
      if (!(is_ordinary ? list_neighbours(p, job, batch->fans + done, end - done)
                        : list_candidates(p, job, batch->looks[done].index)))
        break;
      lk_points_seal(points = &job->neighbours);
    }
    done += p->solids->kernels->pick_in_cones(points, batch->fans + done, end - done, &job->picks);
  }
  for (look *one = batch->looks; one < batch->looks + done; one++) {
    lk_prefetch(lk_seen_by(p, one->sensor));
    if (one->fan->unsure || one->sensor->flags & (LK_CHOOSY | LK_THROUGH_WALLS))
      settle_picks(p, job, one);
  }
  return done;
}

// Line of sight.
static void drop_blocked(const lk_perception *p, lk_job *job, group *batch) {
  lk_box box = {{LK_BEYOND, LK_BEYOND, 0}, {-LK_BEYOND, -LK_BEYOND, 0}};
  uint32_t lines = 0;
  bool casts_shadows = job->nearby && !p->work->has_handful && p->solids->kernels->cast_shadows;
  for (uint32_t i = 0; i < batch->count && casts_shadows; i++) {
    const lk_fan *fan = &batch->fans[i];
    if (fan->count == 0) continue;
    lines += LK_MIN(fan->count, LK_MOST_NEARBY);
    lk_box_join(&box,
                (lk_box){{fan->bounds[0], fan->bounds[1], 0}, {fan->bounds[2], fan->bounds[3], 0}});
  }
  if (lines >= LEAST_LINES && lk_list_nearby(p->solids, box, lines * PIECES_PER_LINE, job->nearby))
    p->solids->kernels->cast_shadows(p->solids, job->nearby, batch->fans, batch->count,
                                     &job->picks);
  else
    for (uint32_t i = 0; i < batch->count; i++)
      if (batch->fans[i].count > 0) lk_drop_blocked(p->solids, &batch->fans[i], &job->picks);
}

uint32_t lk_tally(const lk_perception *p, uint32_t sensor, uint32_t *targets, uint32_t count) {
  lk_sort_indices(targets, count);
  bool needs_several = p->sensors.at[sensor].flags & LK_NEEDS_SEVERAL;
  uint32_t kept = 0;
  for (uint32_t i = 0, run = 0, previous = LK_NO; i < count; i++) {
    uint32_t target = targets[i];
    run = target == previous ? run + 1 : 1;
    previous = target;
    targets[kept] = target;
    kept += run == (needs_several ? lk_points_needed(p, sensor, target) : 1);
  }
  return kept;
}

static bool is_thorough(const lk_perception *p, const look *one) {
  return p->work->thorough || !(one->sensor->flags & LK_EVERY_STEP) ||
         lk_bit(&p->forced, one->index);
}

// Whether a look is sure to tell the commit nothing. It may say no when in doubt.
static bool is_no_news(const lk_perception *p, const lk_job *job, const look *one) {
  const lk_sensor *sensor = one->sensor;
  uint32_t count = one->fan->count;
  if (count != sensor->seen.count || one->passed > 0) return false;
  return count == 0 ||
         (!is_thorough(p, one) && !p->occluders.count && !(sensor->flags & LK_NEEDS_SEVERAL) &&
          p->solids->kernels->has_all(job->picks.actors + one->fan->first, lk_seen_by(p, sensor),
                                      count));
}

// Keeps what a look found as a view, if that is news. False if there is no room.
static bool keep_view(const lk_perception *p, lk_job *job, const look *one) {
  lk_findings *found = &job->findings;
  const lk_fan *fan = one->fan;
  uint32_t first = found->targets.count, count = fan->count + one->passed;
  bool is_provisional = p->occluders.count > 0, thorough = is_thorough(p, one);
  if (first + count > found->targets.capacity ||
      (is_provisional && first + count > found->lines.capacity)) {
    job->targets_wanted = first + count;
    return false;
  }
  uint32_t *targets = found->targets.at + first;
  memcpy(targets, job->picks.actors + fan->first, fan->count * sizeof *targets);
  for (uint32_t i = 0; i < one->passed; i++)
    targets[fan->count + i] =
        job->passed.at[fan->first + i] | (is_provisional ? LK_UNBLOCKABLE : 0);
  if (is_provisional) {
    for (uint32_t i = 0; i < fan->count; i++)
      found->lines.at[first + i] = (lurk_line){fan->eye, lk_point_at(&job->picks, fan->first + i)};
  } else {
    count = lk_tally(p, one->index, targets, count);
    if (count == one->sensor->seen.count &&
        (count == 0 ||
         (!thorough && memcmp(targets, lk_seen_by(p, one->sensor), count * sizeof *targets) == 0)))
      return true;
  }
  found->targets.count += count;
  lk_push(found->views, ((lk_view){one->index, first, count, thorough}));
  return true;
}

// False if the job ran out of room.
static bool take_group(const lk_perception *p, lk_job *job) {
  group batch;
  form_group(p, job, &batch);
  batch.count = pick_targets(p, job, &batch);
  drop_blocked(p, job, &batch);
  for (const lk_fan *fan = batch.fans; fan < batch.fans + batch.count; fan++)
    memset(job->picks.actors + fan->first + fan->count, 0xFF, LK_WIDE * sizeof *job->picks.actors);
  for (uint32_t i = 0; i < batch.count; i++, job->next++)
    if (!is_no_news(p, job, &batch.looks[i]) && !keep_view(p, job, &batch.looks[i])) return false;
  return batch.count > 0;
}

void lk_run_job(void *perception, uint32_t index) {
  const lk_perception *p = perception;
  lk_job *job = &p->work->jobs.at[index];
  while (job->next < job->end && take_group(p, job)) continue;
}
