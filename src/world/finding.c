// The stage of a step in which vigilant actors look for evidence.
//
// The pieces that are there to be found go into a grid. Each finder whose look is due tries those
// near its sensors that its side has not found, the hooks are asked about them all at once, and
// each finder takes the best that is left.
#include "world/world.h"

#define CELL_METRES 8

// Spreads the finders' looks evenly over their interval, however many there are.
#define GOLDEN_SHARE 0.6180339887498949

static bool body_lure(const lurk_world *world, uint32_t body, lk_lure *lure) {
  const lk_perception *p = &world->perception;
  if (!lk_ids_live(&world->bodies.ids, body) || !lk_is_dead(&world->bodies, body) ||
      !p->actors.at[body].perceivable || p->actors.at[body].hidden)
    return false;
  *lure = (lk_lure){.point = lk_sight_point(p, body, 0),
                    .place = lk_body_position(&world->bodies, body),
                    .subject = lk_ids_at(&world->bodies.ids, body),
                    .piece = LK_BODY_PIECE + body,
                    .clue = LURK_CLUE_BODY,
                    .is_fresh = world->bodies.details.at[body].died_at == p->time};
  return true;
}

static bool place_door(const lk_solids *solids, lurk_id door, lk_lure *lure) {
  if (!lk_ids_has(&solids->ids, door)) return false;
  const lk_solid *solid = &solids->all.at[lk_id_index(door)];
  if (solid->enabled) return false;
  lk_box box = solid->bounds;
  float at[3];
  for (int i = 0; i < 3; i++) at[i] = (box.min[i] + box.max[i]) / 2;
  lure->point = lk_in_space(solids->space, lurk_xyz(at[0], at[1], at[2]));
  at[solids->space.up] = box.min[solids->space.up];
  lure->place = lk_in_space(solids->space, lurk_xyz(at[0], at[1], at[2]));
  lure->clue = LURK_CLUE_DOOR;
  return true;
}

bool lk_lure_of(const lurk_world *world, uint32_t piece, lk_lure *lure) {
  if (piece >= LK_BODY_PIECE) return body_lure(world, piece - LK_BODY_PIECE, lure);
  if (!lk_ids_live(&world->evidence.ids, piece)) return false;
  const lurk_evidence_def *def = &world->evidence.exhibits.at[piece].def;
  lurk_vec3 at = lk_in_space(world->bodies.space, def->position);
  *lure = (lk_lure){at, at, lk_ids_at(&world->evidence.ids, piece), piece, LURK_CLUE_TRACE, false};
  return !def->door || place_door(&world->solids, def->door, lure);
}

// The actor whose solids do not hide it, or LK_NO.
static uint32_t body_of(const lk_lure *lure) {
  return lure->clue == LURK_CLUE_BODY ? lure->piece - LK_BODY_PIECE : LK_NO;
}

static bool list_dead(lurk_world *world) {
  lk_evidence *evidence = &world->evidence;
  if (evidence->has_dead) return true;
  evidence->dead.count = 0;
  for (uint32_t i = 0; i < lk_body_count(&world->bodies); i++) {
    if (!world->lives.at[i].vitals.dead) continue;
    if (!lk_reserve_more(&world->context, evidence->dead, 1)) return false;
    lk_push(evidence->dead, i);
  }
  evidence->has_dead = true;
  return true;
}

// What all of a step's looks share.
typedef struct sweep {
  double seconds;
  double spread; // No body has a sight point farther than this from its first.
  bool has_fresh;
} sweep;

static void lay_lure(lurk_world *world, uint32_t piece, sweep *all) {
  const lk_perception *p = &world->perception;
  lk_lure lure;
  if (!lk_lure_of(world, piece, &lure)) return;
  lk_push(world->evidence.lures, lure);
  lk_push(world->evidence.points, lure.point);
  all->has_fresh |= lure.is_fresh;
  uint32_t body = body_of(&lure);
  for (uint32_t i = 1; body != LK_NO && i < lk_sight_point_count(p, body); i++)
    all->spread =
        LK_MAX(all->spread, lk_length(lk_between(lure.point, lk_sight_point(p, body, i))));
}

static bool lay_lures(lurk_world *world, sweep *all) {
  lk_evidence *evidence = &world->evidence;
  evidence->lures.count = evidence->points.count = 0;
  if (!list_dead(world)) return false;
  uint32_t count = evidence->dead.count + evidence->ids.slots.count;
  if (!lk_reserve(&world->context, evidence->lures, count) ||
      !lk_reserve(&world->context, evidence->points, count))
    return false;
  for (uint32_t i = 0; i < evidence->dead.count; i++)
    lay_lure(world, LK_BODY_PIECE + evidence->dead.at[i], all);
  for (uint32_t i = 0; i < evidence->ids.slots.count; i++) lay_lure(world, i, all);
  return evidence->lures.count == 0 ||
         lk_grid_build(&world->context, &evidence->grid, world->bodies.space, evidence->points.at,
                       evidence->points.count, CELL_METRES * world->def.units_per_metre);
}

// With classifiers, whether a body is a friend's is not known until it is seen.
static bool is_amiss(const lurk_world *world, uint32_t finder, const lk_lure *lure) {
  const lk_perception *p = &world->perception;
  if (lure->clue == LURK_CLUE_BODY)
    return p->classifiers.count > 0 || lk_team_attitude(p, finder, body_of(lure)) == LURK_FRIENDLY;
  const lk_exhibit *exhibit = &world->evidence.exhibits.at[lure->piece];
  return !exhibit->opener || (exhibit->opener != lk_ids_at(&world->bodies.ids, finder) &&
                              lk_teams_get(&p->teams, p->actors.at[finder].team,
                                           exhibit->opener_team) != LURK_FRIENDLY);
}

static bool try_lure(lurk_world *world, uint32_t sensor, uint32_t index) {
  const lk_lure *lure = &world->evidence.lures.at[index];
  lk_subject subject = {.actor = body_of(lure),
                        .position = lure->clue == LURK_CLUE_BODY ? lure->place : lure->point};
  return lk_take_glance(&world->perception, &world->evidence.glances, sensor, &subject, index);
}

static bool look_through(lurk_world *world, uint32_t sensor, const sweep *all, bool is_due) {
  const lk_perception *p = &world->perception;
  const lk_evidence *evidence = &world->evidence;
  uint32_t finder = p->sensors.at[sensor].owner, finds = evidence->vigils.at[finder].finds;
  lk_gaze gaze = lk_gaze_of(p, sensor);
  // A little more, for the rounding of the sum.
  double reach = 1.001 * (lk_reach_of(gaze.sight) + all->spread);
  lk_box box = lk_box_grown(lk_box_at(gaze.eye), (float)reach);
  for (lk_grid_walk walk = lk_grid_search(&evidence->grid, box); lk_grid_next(&walk);) {
    for (uint32_t i = walk.begin; i < walk.end; i++) {
      uint32_t index = evidence->grid.order.at[i];
      const lk_lure *lure = &evidence->lures.at[index];
      if (!(is_due || lure->is_fresh) || !(finds >> lure->clue & 1)) continue;
      lk_vec offset = lk_gaze_offset(&gaze, lure->point);
      if (lk_dot(offset, offset) > reach * reach ||
          lure->piece == LK_BODY_PIECE + gaze.sight->mount || !is_amiss(world, finder, lure) ||
          lk_has_found(world, finder, lure->piece))
        continue;
      if (!try_lure(world, sensor, index)) return false;
    }
  }
  return true;
}

static bool is_look_due(double time, double seconds, float interval, uint32_t finder) {
  if (interval <= seconds) return true;
  double phase = GOLDEN_SHARE * finder;
  return floor((time + seconds) / interval + phase) != floor(time / interval + phase);
}

static bool look_round(lurk_world *world, const sweep *all) {
  const lk_perception *p = &world->perception;
  const lk_evidence *evidence = &world->evidence;
  for (uint32_t i = 0; i < evidence->vigils.capacity; i++) {
    if (!evidence->vigils.at[i].finds) continue;
    bool is_due = is_look_due(p->time, all->seconds, evidence->vigils.at[i].interval, i);
    // A find from a step that then failed stands for this one's.
    if (!(is_due || all->has_fresh) || evidence->discoveries.at[i].time > p->time) continue;
    for (uint32_t s = lk_first_sensor(p, i); s != LK_NO; s = lk_next_sensor(p, s))
      if (lk_is_switched_on(p, s) && !look_through(world, s, all, is_due)) return false;
  }
  return true;
}

// A hook may have removed or revived it, and a team mate may have found it in this very step.
static bool is_still_there(const lurk_world *world, lk_glance glance) {
  const lk_lure *laid = &world->evidence.lures.at[glance.tag];
  lk_lure now;
  return lk_vigil_of(&world->evidence, glance.observer).finds &&
         lk_lure_of(world, laid->piece, &now) && now.subject == laid->subject &&
         !lk_has_found(world, glance.observer, laid->piece);
}

static bool is_better(lk_glance one, lk_glance other) {
  if ((one.actor == LK_NO) != (other.actor == LK_NO)) return one.actor != LK_NO;
  return one.distance != other.distance ? one.distance < other.distance : one.tag < other.tag;
}

static lurk_finding find_of(const lurk_world *world, const lk_lure *lure) {
  lurk_finding find = {.subject = lure->subject, .clue = lure->clue, .position = lure->place};
  if (lure->clue == LURK_CLUE_BODY) {
    find.subject_user = lk_body_user(&world->bodies, body_of(lure));
    return find;
  }
  const lurk_evidence_def *def = &world->evidence.exhibits.at[lure->piece].def;
  if (def->door) find.subject = def->door;
  find.subject_user = def->door ? world->solids.all.at[lk_id_index(def->door)].user : def->user;
  return find;
}

static void discover(lurk_world *world, lk_glance glance, double time) {
  const lk_lure *lure = &world->evidence.lures.at[glance.tag];
  lk_discovery *latest = &world->evidence.discoveries.at[glance.observer];
  lurk_finding find = find_of(world, lure);
  // Movement can carry a body a little past the coordinates that calls accept.
  find.position = lk_round_in_bounds(lk_widen(find.position));
  find.count = latest->find.count + 1;
  *latest = (lk_discovery){find, time};
  lk_mark_found(world, glance.observer, lure->piece);
  lurk_event event = {
      .type = LURK_EVENT_FOUND, .target = find.subject, .target_user = find.subject_user};
  lk_tell(world, event, glance.observer)->at = find.position;
  lk_queue_stimulus(&world->perception,
                    (lk_stimulus){.pair = lk_pair_of(glance.observer, LK_UNKNOWN),
                                  .motion.position = find.position,
                                  .memory = world->evidence.vigils.at[glance.observer].memory,
                                  .sense = LURK_SENSE_EVIDENCE});
}

// The glances are in the order of their finders.
static bool take_the_best(lurk_world *world, double time) {
  lk_evidence *evidence = &world->evidence;
  uint32_t count = evidence->glances.count, most = LK_MIN(count, evidence->vigil_count);
  if (!lk_reserve_more(&world->context, evidence->known, most) ||
      !lk_reserve_more(&world->context, world->perception.queued, most) ||
      !lk_reserve_decisions(world, world->brain_count + most))
    return false;
  const lk_glance *all = evidence->glances.at, *best = NULL;
  for (uint32_t i = 0; i < count; i++) {
    if ((!best || is_better(all[i], *best)) && is_still_there(world, all[i])) best = &all[i];
    if (!best || (i + 1 < count && all[i + 1].observer == best->observer)) continue;
    discover(world, *best, time);
    best = NULL;
  }
  return true;
}

static bool find_all(lurk_world *world, double seconds) {
  sweep all = {.seconds = seconds};
  if (!lay_lures(world, &all)) return false;
  if (world->evidence.lures.count == 0) return true;
  lk_perception *p = &world->perception;
  lk_glances *glances = &world->evidence.glances;
  lk_begin_glances(p, glances);
  return look_round(world, &all) && lk_occlude_glances(p, glances) &&
         lk_classify_glances(p, glances) && take_the_best(world, world->perception.time + seconds);
}

lurk_status lk_find_evidence(lurk_world *world, double seconds) {
  if (world->evidence.vigil_count == 0 || find_all(world, seconds)) return LURK_OK;
  return lk_out_of_memory(&world->context);
}
