// Taking the looks: range, cone, light and Lurk's own solids.
//
// Looks are sorted by place and taken in groups. A group lists the sight points and the pieces of
// solids round it once, and each of its looks then works on those short lists alone. Jobs only read
// the world, and each look's result is its own, so nothing depends on how they are shared out.
#include "perception/gates.h"
#include "perception/work.h"

enum {
  LOOK_AHEAD = LK_MOST_FANS,
  // Listing this many pieces for shadows costs about as much as one line through the trees.
  PIECES_PER_LINE = 64,
  LEAST_LINES = 4, // Fewer do not pay for the listing.
};

typedef struct group {
  lk_look *looks;
  lk_fan *fans;
  uint32_t count;
  uint32_t flags; // Those that any of its sensors may have.
  lk_box box;     // Round all that it may see.
} group;

static void aim_in_2d(const lk_bodies *bodies, uint32_t mount, lk_fan *fan) {
  lurk_vec3 at = bodies->positions.at[mount], facing = bodies->facings.at[mount];
  fan->eye = lurk_xy(at.x, at.y);
  fan->direction = lurk_xy(facing.x, facing.y);
  if (fabsf(facing.x) + fabsf(facing.y) < 1e-15f)
    fan->direction = lk_round(lk_unit(lk_body_facing(bodies, mount, true)));
  fan->is_3d = false;
  fan->counts_y = fan->counts_z = true;
}

static void aim_in_3d(const lk_bodies *bodies, const lk_sensor *sensor, lk_fan *fan) {
  bool is_flat = sensor->flags & LK_FLAT;
  fan->eye =
      lk_body_point(bodies, sensor->mount, lk_compose(bodies->space, 0, 0, sensor->eye_height));
  fan->direction = lk_round(lk_unit(lk_body_facing(bodies, sensor->mount, is_flat)));
  fan->is_3d = true;
  fan->counts_y = !is_flat || bodies->space.side == 1;
  fan->counts_z = !is_flat || bodies->space.side == 2;
}

static void set_up_fan(const lk_sensor *sensor, uint32_t world_layers, lk_fan *restrict fan) {
  fan->cos = sensor->cos;
  fan->sin = sensor->sin;
  fan->reach = sensor->reach;
  fan->near = sensor->near;
  fan->range = sensor->range;
  fan->target_layers = sensor->target_layers;
  uint32_t layers = sensor->flags & LK_WORLD_MASK ? world_layers : sensor->blocking_layers;
  fan->filter = (lk_filter){layers, LURK_BLOCKS_SIGHT, sensor->owner, sensor->mount, LK_NO};
}

static inline void prefetch_look(const lk_sensor *sensors, const lk_bodies *bodies,
                                 lk_queued_look look) {
  const lurk_vec3 *at = &bodies->positions.at[look.mount],
                  *facing = &bodies->facings.at[look.mount];
  lk_prefetch(&sensors[look.sensor]);
  // A vector may lie across two cache lines.
  lk_prefetch(&at->x);
  lk_prefetch(&at->z);
  lk_prefetch(&facing->x);
  lk_prefetch(&facing->z);
}

// Starts the next looks that stand in one cell, and prefetches what as many later ones will read.
static void form_group(const lk_perception *p, const lk_job *job, group *batch) {
  const lk_queued_look *queue = p->work->queue.at + job->next;
  const lk_sensor *sensors = p->sensors.at;
  const lk_bodies *bodies = p->bodies;
  const bool is_3d = bodies->space.is_3d;
  const uint32_t world_layers = p->blocking_layers, left = job->end - job->next;
  uint32_t count = LK_MIN(LK_MIN(left, queue->cell_end - job->next), LK_MOST_FANS), flags = 0;
  lk_fan *restrict fans = batch->fans;
  lk_look *restrict looks = batch->looks;
  const lk_queued_look *later = queue + LK_MIN(LOOK_AHEAD, left - count);
  const lk_queued_look *latest = queue + LK_MIN(3 * LOOK_AHEAD, left - count);
  for (uint32_t i = 0; i < count; i++) {
    const lk_sensor *sensor = &sensors[queue[i].sensor];
    looks[i] = (lk_look){&fans[i], sensor, queue[i].sensor, 0, 0};
    set_up_fan(sensor, world_layers, &fans[i]);
    if (!is_3d) aim_in_2d(bodies, queue[i].mount, &fans[i]);
    flags |= sensor->flags;
    lk_prefetch(&latest[i]);
    prefetch_look(sensors, bodies, later[i]);
  }
  for (uint32_t i = 0; is_3d && i < count; i++) aim_in_3d(bodies, looks[i].sensor, &fans[i]);
  for (uint32_t i = 0; flags & LK_OFFSET_EYE && i < count; i++)
    if (looks[i].sensor->flags & LK_OFFSET_EYE) fans[i].eye = lk_eye_of(p, looks[i].index);
  batch->count = count;
  batch->flags = flags;
}

static bool has_room_for_points(lk_job *job, uint64_t count) {
  job->neighbours.count = 0;
  if (count <= job->neighbours.capacity) return true;
  job->points_wanted = (uint32_t)LK_MIN(count, INT32_MAX);
  return false;
}

// So many reaches from the origin, a box's margin for rounding starts to cover whole cells.
#define FAR_OUT 1e5f

static void trim_margin(lk_box *box, int side, const lk_fan *fans, uint32_t count) {
  lk_box tight = lk_empty_box();
  for (uint32_t i = 0; i < count; i++)
    lk_box_join(&tight, lk_box_within(fans[i].eye, fans[i].reach));
  for (int axis = 0; axis <= side; axis += side) {
    box->min[axis] = tight.min[axis];
    box->max[axis] = tight.max[axis];
  }
}

static void aim_group(const lk_perception *p, group *batch) {
  lk_fan *fans = batch->fans;
  lk_box *box = &batch->box;
  int side = p->bodies->space.side;
  *box = p->bodies->space.is_3d ? lk_bound_reaches(fans, batch->count)
                                : p->solids->kernels->aim_cones(fans, batch->count);
  if (fabsf(box->min[0]) + fabsf(box->min[side]) > FAR_OUT * p->work->typical_reach)
    trim_margin(box, side, fans, batch->count);
}

static bool list_neighbours(const lk_perception *p, lk_job *job, const group *batch) {
  const lk_work *work = p->work;
  return p->solids->kernels->select_points(&work->points,
                                           lk_grid_search(&work->target_grid, batch->box),
                                           &batch->box, batch->fans->is_3d, &job->neighbours) ||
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
    // The gatherer may have left it on no layers, which the kernels do not expect.
    if (!lk_bit(&work->is_target, actor) || !p->actors.at[actor].layers) continue;
    for (uint32_t k = 0; k < lk_sight_point_count(p, actor); k++)
      lk_points_add(&job->neighbours, lk_sight_point(p, actor, k), p->actors.at[actor].layers,
                    actor);
  }
  return true;
}

static bool is_watched(const lk_perception *p, const lk_look *one, uint32_t target) {
  return lk_watch_verdict(p, one->index, target) == LURK_VERDICT_SEEN &&
         (p->classifiers.count > 0 ||
          lk_watches_attitude(&p->sights.at[one->index].def,
                              lk_team_attitude(p, one->sensor->owner, target)));
}

// Settles what the kernel could not, and sets aside the picks that need no line.
static void settle_picks(const lk_perception *p, lk_job *job, lk_look *one) {
  const lk_points *picks = &job->picks;
  lk_fan *fan = one->fan;
  uint32_t kept = fan->first, flags = one->sensor->flags;
  one->passed = 0;
  const lk_gaze gaze = {&p->sights.at[one->index], p->bodies->space, fan->eye,
                        lk_body_facing(p->bodies, one->sensor->mount, flags & LK_FLAT)};
  for (uint32_t i = fan->first; i < fan->first + fan->count; i++) {
    uint32_t target = picks->actors[i] & ~LK_UNSURE;
    lurk_vec3 point = lk_point_at(picks, i);
    if (flags & LK_CHOOSY && !is_watched(p, one, target)) continue;
    lk_gate gate = flags & LK_THROUGH_WALLS ? LK_PASSES : LK_NEEDS_LINE;
    if (picks->actors[i] & LK_UNSURE) {
      gate = lk_judge(&gaze, point, lk_sensor_sees(p, one->index, target));
      if (gate == LK_NEEDS_LINE && fan->near > 0) lk_leave_cone(fan);
    }
    if (gate >= LK_NEEDS_LINE && p->work->is_murky &&
        lk_light_left(p, &gaze, point, lk_light_in_step(p, target)) < gaze.sight->def.min_light)
      continue;
    if (gate == LK_NEEDS_LINE) lk_point_set(picks, kept++, point, target);
    if (gate == LK_PASSES) job->passed.at[fan->first + one->passed++] = target;
  }
  fan->count = kept - fan->first;
}

static bool has_neighbours(const lk_perception *p, uint32_t flags) {
  return !p->work->gathered && !(flags & (LK_SWITCHED_OFF | LK_NAMED));
}

// Range and cone. Returns how many of the looks there was room for.
static uint32_t pick_targets(const lk_perception *p, lk_job *job, group *batch) {
  uint32_t done = 0;
  job->picks.count = 0;
  for (uint32_t end = 0; done == end && done < batch->count;) {
    // A run of ordinary looks shares one list of points.
    bool is_ordinary = has_neighbours(p, batch->looks[end++].sensor->flags);
    if (has_neighbours(p, batch->flags)) end = batch->count;
    while (is_ordinary && end < batch->count && has_neighbours(p, batch->looks[end].sensor->flags))
      end++;
    const lk_points *points = &p->work->points;
    if (!is_ordinary || !p->work->has_handful) {
      if (!(is_ordinary ? list_neighbours(p, job, batch)
                        : list_candidates(p, job, batch->looks[done].index)))
        break;
      lk_points_seal(points = &job->neighbours);
    }
    uint32_t picked =
        p->solids->kernels->pick_in_cones(points, batch->fans + done, end - done, &job->picks);
    job->effort.tested += (uint64_t)points->count * picked;
    done += picked;
  }
  const bool is_murky = p->work->is_murky;
  for (lk_look *one = batch->looks; one < batch->looks + done; one++) {
    if (one->fan->unsure || is_murky || one->sensor->flags & (LK_CHOOSY | LK_THROUGH_WALLS))
      settle_picks(p, job, one);
    one->rays = one->fan->count;
    lk_prefetch_seen(p, one->sensor);
  }
  return done;
}

// A walk of the tree waits for memory at each level, unless its nodes are known beforehand.
static void note_nodes(const lk_nearby *nearby, lk_queued_look *queue, uint32_t count) {
  for (uint32_t i = 0, noted = LK_MIN(count, nearby->node_count); i < noted; i++)
    queue[i].node = nearby->nodes[nearby->node_count - 1 - i];
}

static void prefetch_nodes(const lk_tree *tree, const lk_queued_look *queue, uint32_t count) {
  const lk_node *nodes = tree->nodes.at;
  for (uint32_t i = 0, total = tree->nodes.count; total > 0 && i < count; i++) {
    const lk_node *node = &nodes[LK_MIN(queue[i].node, total - 1)];
    lk_prefetch(node->sides[0]);
    lk_prefetch(node->sides[2]);
    lk_prefetch(node->children);
  }
}

// Line of sight.
static void drop_blocked(const lk_perception *p, lk_job *job, group *batch) {
  const lk_kernels *kernels = p->solids->kernels;
  lk_fan *fans = batch->fans;
  lk_box box = {{LK_BEYOND, LK_BEYOND, 0}, {-LK_BEYOND, -LK_BEYOND, 0}};
  uint32_t lines = 0;
  for (const lk_fan *fan = fans; kernels->cast_shadows && fan < fans + batch->count; fan++) {
    if (fan->count == 0) continue;
    lines += LK_MIN(fan->count, LK_MOST_NEARBY);
    lk_box_join(&box,
                (lk_box){{fan->bounds[0], fan->bounds[1], 0}, {fan->bounds[2], fan->bounds[3], 0}});
  }
  if (lines < LEAST_LINES ||
      !lk_list_nearby(p->solids, box, lines * PIECES_PER_LINE, job->nearby)) {
    for (lk_fan *fan = fans; fan < fans + batch->count; fan++)
      if (fan->count > 0) lk_drop_blocked(p->solids, fan, &job->picks);
    return;
  }
  note_nodes(job->nearby, p->work->queue.at + job->next, batch->count);
  if (job->nearby->count > 0)
    kernels->cast_shadows(p->solids, job->nearby, fans, batch->count, &job->picks,
                          p->occluders.count > 0);
}

static uint32_t note_prices(const lk_perception *p, const group *batch) {
  for (const lk_look *one = batch->looks; one < batch->looks + batch->count; one++) {
    bool is_idle = one->fan->count == 0 && one->passed == 0 && one->sensor->seen.count == 0;
    p->work->prices.at[one->index] = is_idle ? LK_IDLE : one->fan->count;
  }
  return batch->count;
}

// Returns how many of the looks there was room for. Only those count, as the rest are taken again.
static uint32_t finish_looks(const lk_perception *p, lk_job *job, group *batch) {
  if (p->bodies->space.is_3d)
    lk_drop_blocked_3d(p->solids, batch->fans, batch->count, &job->picks);
  else
    drop_blocked(p, job, batch);
  uint32_t kept = lk_keep_views(p, job, batch->looks, batch->count), looks = 0;
  uint64_t rays = 0, passed = 0;
  for (const lk_look *one = batch->looks; one < batch->looks + kept; one++) {
    rays += one->rays;
    passed += one->passed;
    looks += (one->rays | one->passed) != 0;
  }
  job->effort.rays += rays;
  job->effort.candidates += rays + passed;
  job->effort.looks += looks;
  return kept;
}

// Returns how many of the looks there was room for.
static uint32_t take_group(const lk_perception *p, lk_job *job, group batch) {
  if (!p->bodies->space.is_3d)
    prefetch_nodes(&p->solids->trees[LK_FIXED], p->work->queue.at + job->next, batch.count);
  batch.count = pick_targets(p, job, &batch);
  uint32_t kept = p->work->is_pricing ? note_prices(p, &batch) : finish_looks(p, job, &batch);
  job->next += kept;
  return kept;
}

// How many looks from the first belong together. One that sees much farther than most goes alone.
static uint32_t count_fellows(const lk_fan *fans, uint32_t count, float usual) {
  for (uint32_t i = 1; i < count; i++) {
    lurk_vec3 a = fans->eye, b = fans[i].eye;
    float apart = fabsf(a.x - b.x) + fabsf(a.y - b.y) + fabsf(a.z - b.z);
    if (LK_MAX(LK_MAX(fans[i].reach, fans->reach), apart / 3) > usual) return i;
  }
  return count;
}

// The grid wraps round, so a cell may hold looks that are far apart. False if room ran out.
static bool take_cell(const lk_perception *p, lk_job *job) {
  lk_look looks[LK_MOST_FANS];
  lk_fan fans[LK_MOST_FANS];
  group all = {.looks = looks, .fans = fans};
  form_group(p, job, &all);
  aim_group(p, &all);
  float usual = 2 * p->work->typical_reach;
  int side = p->bodies->space.side;
  float across = LK_MAX(all.box.max[0] - all.box.min[0], all.box.max[side] - all.box.min[side]);
  bool is_compact = !p->bodies->space.is_3d && across <= 3 * usual;
  for (uint32_t first = 0; first < all.count;) {
    group part = {looks + first, fans + first, all.count - first, all.flags, all.box};
    if (!is_compact) part.count = count_fellows(part.fans, part.count, usual);
    if (part.count < all.count) aim_group(p, &part);
    uint32_t taken = take_group(p, job, part);
    if (taken == 0) return false;
    first += taken;
  }
  return true;
}

void lk_run_job(void *perception, uint32_t index) {
  const lk_perception *p = perception;
  lk_job *job = &p->work->jobs.at[index];
  while (job->next < job->end && take_cell(p, job)) continue;
  if (!p->work->is_pricing) lk_behold_targets(p, index, p->work->jobs.count);
}
