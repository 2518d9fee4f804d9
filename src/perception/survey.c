// The start of a step: who can be seen and where, and who looks.
#include "perception/gates.h"
#include "perception/work.h"

#include <string.h>

enum {
  MOST_INTERESTS = 16,
  // With no more sight points than this, it pays to find first which sensors are near any.
  FEW_POINTS = 64,
  PLACES_AHEAD = 32,
};

// Whom one or more sensors watch.
typedef struct interest {
  uint32_t layers, attitudes, team;
} interest;

// Lists the distinct interests, and marks named targets. Too many are listed as one in everybody.
static uint32_t list_interests(lk_perception *p, interest interests[MOST_INTERESTS]) {
  uint32_t count = 0;
  bool overflowed = false;
  for (uint32_t i = 0; i < p->sensor_ids.slots.count; i++) {
    const lk_sensor *sensor = &p->sensors.at[i];
    if (sensor->flags & LK_SWITCHED_OFF) continue;
    const lurk_sight_def *def = &p->sights.at[i].def;
    if (sensor->flags & LK_NAMED) {
      lk_set_bit(&p->work->is_target, lk_id_index(def->target), true);
      continue;
    }
    interest wanted = {sensor->target_layers, LURK_WATCH_ALL, LURK_NO_TEAM};
    if (sensor->flags & LK_CHOOSY && p->classifiers.count == 0)
      wanted = (interest){sensor->target_layers, def->attitudes, p->actors.at[sensor->owner].team};
    uint32_t k = 0;
    while (k < count && memcmp(&interests[k], &wanted, sizeof wanted) != 0) k++;
    overflowed |= k == MOST_INTERESTS;
    if (k == count && !overflowed) interests[count++] = wanted;
  }
  if (!overflowed) return count;
  interests[0] = (interest){LURK_ALL_LAYERS, LURK_WATCH_ALL, LURK_NO_TEAM};
  return 1;
}

bool lk_choose_targets(lk_perception *p) {
  lk_work *work = p->work;
  uint32_t actor_count = lk_body_count(p->bodies);
  if (!p->targets_changed || actor_count == 0) return true;
  if (!lk_reserve(p->context, work->targets, actor_count) ||
      !lk_reserve(p->context, work->target_layers, actor_count))
    return false;
  memset(work->is_target.at, 0, lk_words_for(actor_count) * sizeof(uint32_t));
  interest interests[MOST_INTERESTS];
  uint32_t interest_count = list_interests(p, interests);

  work->targets.count = 0;
  work->has_offsets = p->bodies->space.is_3d;
  for (uint32_t i = 0; i < actor_count; i++) {
    const lk_actor *actor = &p->actors.at[i];
    bool wanted = lk_bit(&work->is_target, i);
    for (uint32_t k = 0; k < interest_count && !wanted; k++)
      wanted =
          actor->layers & interests[k].layers &&
          interests[k].attitudes >> lk_teams_get(&p->teams, interests[k].team, actor->team) & 1;
    wanted &= actor->perceivable && !actor->hidden && actor->layers;
    lk_set_bit(&work->is_target, i, wanted);
    if (wanted) lk_push(work->targets, i);
    work->target_layers.at[i] = actor->layers;
    work->has_offsets |= wanted && actor->point_count > 0;
  }
  p->targets_changed = false;
  return true;
}

void lk_behold_targets(const lk_perception *p, uint32_t job, uint32_t jobs) {
  const lk_bodies bodies = *p->bodies;
  const lk_indices targets = p->work->targets;
  lk_motion *beholding = p->work->beholding.at;
  uint32_t first = lk_job_start(targets.count, job, jobs);
  uint32_t end = lk_job_start(targets.count, job + 1, jobs);
  // As in reclaim_points.
  for (uint32_t i = first; jobs > 1 && i < end; i += 2) beholding[targets.at[i]].position.x = 0;
  for (uint32_t i = first; i < end; i++) {
    uint32_t actor = targets.at[i];
    beholding[actor] =
        (lk_motion){lk_body_position(&bodies, actor), lk_body_velocity(&bodies, actor)};
  }
}

static bool light_targets(lk_perception *p) {
  lk_work *work = p->work;
  work->is_dim = lk_is_dim(&p->lighting);
  work->is_murky = work->is_dim || lk_has_smoke(&p->lighting);
  if (!work->is_dim) return true;
  if (!lk_reserve(p->context, work->lights, p->actors.capacity)) return false;
  lk_follow_lamps(p);
  for (uint32_t i = 0; i < work->targets.count; i++) {
    lk_subject subject = lk_subject_of(p->bodies, work->targets.at[i]);
    work->lights.at[subject.actor] = lk_light_on(p, &subject, true);
  }
  return true;
}

static bool list_sight_points(lk_perception *p) {
  lk_work *work = p->work;
  const lk_indices targets = work->targets;
  uint64_t total = targets.count;
  for (uint32_t i = 0; i < targets.count && work->has_offsets; i++)
    total += lk_sight_point_count(p, targets.at[i]) - 1;
  if (!lk_reserve(p->context, work->places, total) ||
      !lk_reserve(p->context, work->place_owners, total))
    return false;

  lurk_vec3 *places = work->places.at;
  uint32_t *owners = work->place_owners.at;
  work->places.count = (uint32_t)total;
  if (!work->has_offsets) {
    const lurk_vec3 *positions = p->bodies->positions.at;
    for (uint32_t i = 0; i < targets.count; i++) {
      owners[i] = targets.at[i];
      places[i] = lurk_xy(positions[owners[i]].x, positions[owners[i]].y);
    }
    return true;
  }
  for (uint32_t i = 0; i < targets.count; i++) {
    for (uint32_t k = 0; k < lk_sight_point_count(p, targets.at[i]); k++) {
      *places++ = lk_sight_point(p, targets.at[i], k);
      *owners++ = targets.at[i];
    }
  }
  return true;
}

// Other threads have read these lines, and a write must wait to get each back. One write to a line
// waits for many at once, where filling them in order would wait for each in turn.
static void reclaim_points(const lk_points *points, uint32_t count) {
  for (uint32_t i = 0; i < count; i += LK_CACHE_LINE / sizeof(float)) {
    points->x[i] = points->y[i] = 0;
    points->layers[i] = points->actors[i] = 0;
  }
}

// Sorts points into the grid. With no owners, each is the position of the actor of that slot.
static bool grid_sight_points(lk_perception *p, const lurk_vec3 *places, const uint32_t *owners,
                              uint32_t count) {
  lk_work *work = p->work;
  const lk_space space = p->bodies->space;
  if (!lk_points_reserve(p->context, &work->points, count) ||
      !lk_grid_build(p->context, &work->target_grid, space, places, count, work->typical_reach))
    return false;
  lk_points points = work->points;
  if (work->jobs.count > 1) reclaim_points(&points, count);
  const uint32_t *order = work->target_grid.order.at, *layers = work->target_layers.at;
  for (uint32_t i = 0; i < count; i++) {
    lk_prefetch(&places[order[LK_MIN(i + PLACES_AHEAD, count - 1)]]);
    uint32_t place = order[i], owner = owners ? owners[place] : place;
    lk_points_add(&points, lk_in_space(space, places[place]), layers[owner], owner);
  }
  lk_points_seal(&points);
  work->points = points;
  work->has_handful = count <= LK_WIDE;
  work->has_repeats = count > work->targets.count;
  return true;
}

bool lk_survey_targets(lk_perception *p) {
  lk_work *work = p->work;
  work->has_handful = false;
  work->has_repeats = true;
  if (!light_targets(p)) return false;
  if (work->gathered) return true;
  if (!work->has_offsets && work->targets.count == lk_body_count(p->bodies))
    return grid_sight_points(p, p->bodies->positions.at, NULL, work->targets.count);
  return list_sight_points(p) &&
         grid_sight_points(p, work->places.at, work->place_owners.at, work->places.count);
}

// Looks fall on a beat that each sensor starts at its own phase. Multiples of the golden ratio
// spread any number of sensors evenly.
bool lk_is_due(const lk_perception *p, uint32_t sensor, double from, double to) {
  double interval = p->sights.at[sensor].def.interval;
  double phase = (sensor * 0x9E3779B9u + 0x00123457u) * 0x1p-32;
  return to - from >= interval || floor(to / interval - phase) > floor(from / interval - phase);
}

static bool is_to_look(const lk_perception *p, uint32_t sensor) {
  const lk_work *work = p->work;
  return lk_bit(&work->active, sensor) &&
         (!lk_bit(&work->timed, sensor) || lk_is_due(p, sensor, p->time, work->now));
}

static void wake(lk_perception *p, uint32_t sensor) {
  lk_work *work = p->work;
  lk_set_bit(&work->awake, sensor, true);
  if (is_to_look(p, sensor) || lk_bit(&p->forced, sensor)) lk_push(work->looks, sensor);
}

static void wake_sensors_of(lk_perception *p, uint32_t actor) {
  uint32_t sensor = p->work->sole_sensors.at[actor];
  if (sensor != LK_NO) {
    lk_prefetch(&p->work->perches.at[sensor]);
    wake(p, sensor);
    return;
  }
  for (sensor = p->traits.at[actor].first_mounted; sensor != LK_NO;
       sensor = p->sights.at[sensor].next_of_mount)
    wake(p, sensor);
}

// Takes up to LK_NEAR_BLOCK actors. A sector can stand for a sole sensor whose eye is right above
// its mount and whose cone is level. Any other actor's is left with no facing.
static void wake_facing_sensors(lk_perception *p, const uint32_t *actors, uint32_t count) {
  const lk_bodies *bodies = p->bodies;
  int side = bodies->space.side;
  uint32_t level = bodies->space.is_3d ? LK_FLAT : 0;
  lk_sectors sectors = {0};
  for (uint32_t i = 0; i < count; i++) {
    uint32_t sole = p->work->sole_sensors.at[actors[i]];
    const lk_sensor *sensor = &p->sensors.at[sole != LK_NO ? sole : 0];
    if (sole == LK_NO || (sensor->flags & (level | LK_OFFSET_EYE)) != level) continue;
    lurk_vec3 at = bodies->positions.at[actors[i]], facing = bodies->facings.at[actors[i]];
    sectors.x[i] = at.x;
    sectors.y[i] = lk_part(at, side);
    sectors.facing_x[i] = facing.x;
    sectors.facing_y[i] = lk_part(facing, side);
    sectors.cos[i] = sensor->cos;
    sectors.near[i] = sensor->near;
    sectors.reach[i] = sensor->reach;
  }
  uint32_t held = p->solids->kernels->sift_sectors(&sectors, count, &p->work->points, side);
  for (held &= UINT32_MAX >> (LK_NEAR_BLOCK - count); held; held &= held - 1)
    wake_sensors_of(p, actors[lk_lowest_bit(held)]);
}

// Wakes the sensors that are near some sight point and may face it. The rest can only go on seeing
// nothing.
static bool wake_near_sensors(lk_perception *p) {
  lk_work *work = p->work;
  const lk_bodies *bodies = p->bodies;
  uint32_t count = work->reaches_squared.count;
  if (!lk_reserve(p->context, work->near, count + LK_NEAR_BLOCK)) return false;
  const uint32_t *near = work->near.at, *soles = work->sole_sensors.at;
  uint32_t found =
      p->solids->kernels->find_near(bodies->positions.at, work->reaches_squared.at, count,
                                    &work->points, bodies->space.side, work->near.at);
  for (uint32_t i = 0; i < found; i++) {
    lk_prefetch(&soles[near[i]]);
    lk_prefetch(&bodies->positions.at[near[i]]);
    lk_prefetch(&bodies->facings.at[near[i]]);
  }
  for (uint32_t i = 0; i < found; i++)
    if (soles[near[i]] != LK_NO) lk_prefetch(&p->sensors.at[soles[near[i]]]);
  for (uint32_t i = 0; i < found; i += LK_NEAR_BLOCK)
    wake_facing_sensors(p, near + i, LK_MIN(found - i, LK_NEAR_BLOCK));
  return true;
}

bool lk_schedule_looks(lk_perception *p) {
  lk_work *work = p->work;
  uint32_t sensor_count = p->sensor_ids.slots.count, words = lk_words_for(sensor_count);
  work->looks.count = 0;
  if (sensor_count == 0) return true;
  if (!lk_reserve(p->context, work->looks, sensor_count)) return false;
  memset(work->awake.at, 0, words * sizeof *work->awake.at);
  bool has_few = !work->gathered && work->points.count <= FEW_POINTS;
  if (has_few && !wake_near_sensors(p)) return false;

  const uint32_t *wanted = has_few ? p->seeing.at : work->active.at, *forced = p->forced.at,
                 *awake = work->awake.at;
  uint32_t *looks = work->looks.at, count = work->looks.count;
  for (uint32_t word = 0; word < words; word++) {
    uint32_t rest = (wanted[word] | forced[word]) & ~awake[word];
    if (!rest) continue;
    uint32_t timed = work->timed.at[word] & ~forced[word];
    for (; rest; rest &= rest - 1) {
      uint32_t bit = lk_lowest_bit(rest), sensor = word * 32 + bit;
      if (!(timed >> bit & 1) || lk_is_due(p, sensor, p->time, work->now)) looks[count++] = sensor;
    }
  }
  work->looks.count = count;
  return true;
}
