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
  // Listing this many pieces for shadows costs about as much as one line through the trees.
  PIECES_PER_LINE = 96,
};

typedef struct look {
  uint32_t index; // Of the sensor.
  const lk_sensor *sensor;
  lurk_vec3 eye, direction;
} look;

typedef struct group {
  look looks[LARGEST_GROUP];
  uint32_t count;
  lk_box box; // Round all that the looks can reach.
  bool has_listed;
  lk_nearby *nearby; // Once listed: null if there are too many pieces.
} group;

static look look_at(const lk_perception *p, uint32_t place) {
  const lk_bodies *bodies = p->bodies;
  uint32_t index = p->work->looks.at[p->work->look_grid.order.at[place]];
  const lk_sensor *sensor = &p->sensors.at[index];
  lk_prefetch(lk_seen_by(p, sensor));
  lk_vec facing = lk_body_facing(bodies, sensor->mount, sensor->flags & LK_FLAT);
  look result = {index, sensor, lk_body_position(bodies, sensor->mount),
                 lk_round(lk_scale(facing, 1 / lk_length(facing)))};
  if (sensor->flags & LK_OFFSET_EYE)
    result.eye = lk_eye_of(p, index);
  else if (bodies->space.is_3d)
    result.eye =
        lk_body_point(bodies, sensor->mount, lk_compose(bodies->space, 0, 0, sensor->eye_height));
  return result;
}

static void prefetch_look(const lk_perception *p, uint32_t place) {
  uint32_t index = p->work->looks.at[p->work->look_grid.order.at[place]];
  uint32_t mount = p->work->mounts.at[index];
  lk_prefetch(&p->sensors.at[index]);
  lk_prefetch(&p->bodies->positions.at[mount]);
  lk_prefetch(&p->bodies->facings.at[mount]);
}

// Takes the next looks that stand in one cell. One that sees much farther than most goes alone.
static void form_group(const lk_perception *p, const lk_job *job, group *batch) {
  const lk_grid *grid = &p->work->look_grid;
  uint32_t cell = grid->cells.at[grid->order.at[job->next]];
  uint32_t end = LK_MIN(LK_MIN(job->end, grid->starts.at[cell + 1]), job->next + LARGEST_GROUP);
  float usual = 2 * p->work->typical_reach, reach = 0;
  bool has_flat = false;
  int side = p->bodies->space.side;
  batch->count = 0;
  batch->box = lk_empty_box();
  for (uint32_t place = job->next; place < end && reach <= usual; place++) {
    if (place + 16 < job->end) prefetch_look(p, place + 16);
    look next = look_at(p, place);
    if (batch->count > 0) {
      lurk_vec3 first = batch->looks[0].eye;
      if (next.sensor->reach > usual || fabsf(next.eye.x - first.x) > usual ||
          fabsf(lk_part(next.eye, side) - lk_part(first, side)) > usual)
        break;
    }
    batch->looks[batch->count++] = next;
    lk_box_join(&batch->box, lk_box_at(next.eye));
    reach = LK_MAX(reach, next.sensor->reach);
    has_flat |= next.sensor->flags & LK_FLAT;
  }
  batch->box = lk_box_grown(batch->box, reach);
  if (has_flat) {
    batch->box.min[p->bodies->space.up] = -LK_BEYOND;
    batch->box.max[p->bodies->space.up] = LK_BEYOND;
  }
  batch->has_listed = false;
}

static bool has_room_for_points(lk_job *job, uint64_t count) {
  job->neighbours.count = 0;
  if (count <= job->neighbours.capacity) return true;
  job->points_wanted = (uint32_t)LK_MIN(count, INT32_MAX);
  return false;
}

static bool list_neighbours(const lk_perception *p, lk_job *job, const lk_box *box) {
  const lk_work *work = p->work;
  const lk_grid_walk start = lk_grid_search(&work->target_grid, *box);
  uint32_t most = work->points.count;
  if (most > job->neighbours.capacity) {
    most = 0;
    for (lk_grid_walk walk = start; lk_grid_next(&walk);) most += walk.end - walk.begin;
  }
  if (!has_room_for_points(job, most)) return false;
  for (lk_grid_walk walk = start; lk_grid_next(&walk);)
    if (walk.begin < walk.end)
      p->solids->kernels->select_points(&work->points, walk.begin, walk.end, box, &job->neighbours);
  return true;
}

// For a look whose candidates are its named target, or come from the gatherer.
static bool list_candidates(const lk_perception *p, lk_job *job, const look *one) {
  const lk_work *work = p->work;
  lk_pair named = lk_id_index(p->sights.at[one->index].def.target);
  const lk_pair *candidates = &named;
  uint32_t count = 1;
  if (work->gathered) {
    uint32_t first = lk_pair_place(&work->candidates, lk_pair_of(one->index, 0));
    count = lk_pair_place(&work->candidates, lk_pair_of(one->index + 1, 0)) - first;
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

static lk_cone cone_of(lk_space space, const look *one) {
  const lk_sensor *sensor = one->sensor;
  // Squares of floats this small lose their precision.
  const float tiny = 1e-30f;
  bool is_level = !space.is_3d || sensor->flags & LK_FLAT;
  return (lk_cone){.eye = one->eye,
                   .direction = one->direction,
                   .weights = {1, !is_level || space.side == 1, !is_level || space.side == 2},
                   .edge = sensor->sin == 0 ? -2 : sensor->cos * fabsf(sensor->cos),
                   .near_squared = sensor->near * sensor->near * 1.000002f + tiny,
                   .sure_squared = sensor->range * sensor->range * 0.999998f,
                   .reach_squared = sensor->reach * sensor->reach * 1.000002f + tiny,
                   .layers = sensor->target_layers,
                   .skipped_actor = sensor->owner};
}

static bool is_watched(const lk_perception *p, const look *one, uint32_t target) {
  return lk_watch_verdict(p, one->index, target) == LURK_SEEN &&
         (p->classifiers.count > 0 ||
          lk_watches_attitude(&p->sights.at[one->index].def,
                              lk_team_attitude(p, one->sensor->owner, target)));
}

static void note(const lk_perception *p, lk_job *job, const look *one, uint32_t pick,
                 bool is_blockable) {
  lk_findings *found = &job->findings;
  uint32_t target = job->neighbours.actors[pick];
  if (p->occluders.count) {
    found->lines.at[found->targets.count] =
        (lurk_line){one->eye, lk_point_at(&job->neighbours, pick)};
    target |= is_blockable ? 0 : LK_UNBLOCKABLE;
  }
  lk_push(found->targets, target);
}

// Settles what the kernel could not. Notes the picks that need no line, and keeps those that do.
static uint32_t settle_picks(const lk_perception *p, lk_job *job, const look *one, uint32_t count) {
  lk_gaze gaze = {0};
  uint32_t *picks = job->picks.at, kept = 0, flags = one->sensor->flags;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t pick = picks[i] & ~LK_UNSURE, target = job->neighbours.actors[pick];
    if (flags & LK_CHOOSY && !is_watched(p, one, target)) continue;
    lk_gate gate = flags & LK_THROUGH_WALLS ? LK_PASSES : LK_NEEDS_LINE;
    if (picks[i] & LK_UNSURE) {
      if (!gaze.sight)
        gaze = (lk_gaze){&p->sights.at[one->index], p->bodies->space, one->eye,
                         lk_body_facing(p->bodies, one->sensor->mount, flags & LK_FLAT)};
      gate = lk_judge(&gaze, lk_point_at(&job->neighbours, pick),
                      lk_sensor_sees(p, one->index, target));
    }
    if (gate == LK_NEEDS_LINE) picks[kept++] = pick;
    if (gate == LK_PASSES) note(p, job, one, pick, false);
  }
  return kept;
}

static lk_fan fan_of(const lk_perception *p, const lk_job *job, const look *one, bool in_cone) {
  const lk_sensor *sensor = one->sensor;
  uint32_t layers = sensor->flags & LK_WORLD_MASK ? p->blocking_layers : sensor->blocking_layers;
  // The edges of a cone wider than a half turn bound nothing.
  bool is_wedge = in_cone && sensor->cos >= 0;
  float cos = is_wedge ? sensor->cos : 0, sin = is_wedge ? sensor->sin : 0;
  float x = one->direction.x, y = one->direction.y;
  return (lk_fan){.eye = one->eye,
                  .points = &job->neighbours,
                  .filter = {layers, LURK_BLOCKS_SIGHT, sensor->owner, sensor->mount, LK_NO},
                  .reach = sensor->reach * 1.00001f + 1e-6f,
                  .edges = {{x * sin + y * cos, y * sin - x * cos, 0},
                            {x * sin - y * cos, y * sin + x * cos, 0}}};
}

// Notes each sight point that passes all three gates.
static bool find_points(const lk_perception *p, lk_job *job, group *batch, uint32_t member) {
  const look *one = &batch->looks[member];
  lk_cone cone = cone_of(p->bodies->space, one);
  bool unsure = false;
  uint32_t count =
      p->solids->kernels->pick_in_cone(&job->neighbours, &cone, job->picks.at, &unsure);
  lk_findings *found = &job->findings;
  uint32_t room = found->targets.capacity;
  if (p->occluders.count) room = LK_MIN(room, found->lines.capacity);
  if (count > room - found->targets.count) {
    job->targets_wanted = found->targets.count + count;
    return false;
  }
  if (unsure || one->sensor->flags & (LK_CHOOSY | LK_THROUGH_WALLS))
    count = settle_picks(p, job, one, count);
  if (count == 0) return true;

  if (!batch->has_listed) {
    uint32_t lines = LK_MIN(count, LK_MOST_NEARBY) * (batch->count - member);
    bool fits =
        job->nearby && lk_list_nearby(p->solids, batch->box, lines * PIECES_PER_LINE, job->nearby);
    batch->nearby = fits ? job->nearby : NULL;
    batch->has_listed = true;
  }
  lk_fan fan = fan_of(p, job, one, !unsure || one->sensor->near == 0);
  count = lk_drop_blocked(p->solids, batch->nearby, &fan, job->picks.at, count);
  for (uint32_t i = 0; i < count; i++) note(p, job, one, job->picks.at[i], true);
  return true;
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

// Keeps the targets noted since `first` as a view, unless that would tell the commit nothing.
static void finish_view(const lk_perception *p, lk_job *job, const look *one, uint32_t first) {
  lk_findings *found = &job->findings;
  const lk_sensor *sensor = one->sensor;
  uint32_t *targets = found->targets.at + first, count = found->targets.count - first;
  if (!p->occluders.count) count = lk_tally(p, one->index, targets, count);
  bool thorough =
      p->work->thorough || !(sensor->flags & LK_EVERY_STEP) || lk_bit(&p->forced, one->index);
  bool is_same =
      count == sensor->seen.count &&
      (count == 0 || (!thorough && !p->occluders.count &&
                      memcmp(targets, lk_seen_by(p, sensor), count * sizeof *targets) == 0));
  found->targets.count = first + (is_same ? 0 : count);
  if (!is_same) lk_push(found->views, ((lk_view){one->index, first, count, thorough}));
}

// False if the job ran out of room.
static bool take_group(const lk_perception *p, lk_job *job) {
  group batch;
  form_group(p, job, &batch);
  bool has_neighbours = false;
  for (uint32_t i = 0; i < batch.count; i++, job->next++) {
    const look *one = &batch.looks[i];
    uint32_t first = job->findings.targets.count;
    if (!(one->sensor->flags & LK_SWITCHED_OFF)) {
      bool has_own = p->work->gathered || one->sensor->flags & LK_NAMED;
      if (has_own && !list_candidates(p, job, one)) return false;
      if (!has_own && !has_neighbours && !list_neighbours(p, job, &batch.box)) return false;
      has_neighbours = !has_own;
      if (!find_points(p, job, &batch, i)) return false;
    }
    finish_view(p, job, one, first);
  }
  return true;
}

void lk_run_job(void *perception, uint32_t index) {
  const lk_perception *p = perception;
  lk_job *job = &p->work->jobs.at[index];
  while (job->next < job->end && take_group(p, job)) continue;
}
