// What a sensor sees, from sight.h alone: every pair, with no index and no shortcuts.
#include "crowd.h"

#include <float.h>

// Lurk's cone leans towards seeing by about 1e-12 in the cosine.
static const double cone_slack = 1e-11, cosine_error = 1e-15;

static truth both(truth a, truth b) { return a < b ? a : b; }

static truth either(truth a, truth b) { return a > b ? a : b; }

int up_axis(const level *lv) { return lv->axes == 3 && lv->up == LURK_UP_Y ? 1 : 2; }

static vec on_ground(const level *lv, vec v) {
  v.at[up_axis(lv)] = 0;
  return v;
}

// The rounding of an offset that is turned is not promised, unless by a quarter turn.
static spot in_frame(const level *lv, const lurk_actor_def *actor, vec offset) {
  int side = 3 - up_axis(lv);
  vec heading = on_ground(lv, widen(actor->facing)), turned = offset;
  double run = length(heading), sideways = length(on_ground(lv, offset));
  double rounding =
      sideways > 0
          ? 2 * FLT_EPSILON * (length(widen(actor->position)) + length(offset)) + 2 * FLT_TRUE_MIN
          : 0;
  // Facing straight up or down, it keeps an earlier heading, so the offset may point any way.
  if (run == 0)
    return (spot){widen(narrow(plus(widen(actor->position), offset))), 2 * sideways + rounding};
  double cosine = heading.at[0] / run, sine = heading.at[side] / run;
  turned.at[0] = cosine * offset.at[0] - sine * offset.at[side];
  turned.at[side] = sine * offset.at[0] + cosine * offset.at[side];
  spot placed = {widen(narrow(plus(widen(actor->position), turned))), 0};
  if (cosine != 0 && sine != 0) placed.slop = rounding;
  return placed;
}

spot eye_of(const crowd *c, const sensor *s) {
  vec offset = widen(s->def.eye_offset);
  if (c->level.axes == 3) offset.at[up_axis(&c->level)] += s->def.eye_height;
  return in_frame(&c->level, &c->people[s->mount].def, offset);
}

spot sight_point_of(const crowd *c, const person *p, int number) {
  vec offset = {{0}};
  if (p->def.sight_point_count)
    offset = widen(p->points[number]);
  else if (c->level.axes == 3)
    offset.at[up_axis(&c->level)] = p->def.height / 2.0;
  return in_frame(&c->level, &p->def, offset);
}

// A point that is exactly `radius` away is a whole number of the radius's ulps along each axis,
// since odd squares do not sum to a multiple of four. Then the sum of squares has no rounding.
static bool sum_is_exact(vec run, float radius) {
  double ulp = (double)nextafterf(radius, INFINITY) - radius;
  for (int i = 0; i < 3; i++)
    if (fmod(run.at[i], ulp) != 0) return false;
  return true;
}

static truth within(spot run, float radius, crowd_tally *total) {
  double beyond = length(run.at) - radius;
  if (fabs(beyond) > run.slop + 4 * DBL_EPSILON * radius) return beyond < 0 ? YES : NO;
  if (run.slop > 0 || !sum_is_exact(run.at, radius)) return UNSURE;
  total->on_range_edge += radius > 0 && beyond == 0;
  return dot(run.at, run.at) <= (double)radius * radius ? YES : NO;
}

static truth in_cone(spot run, vec facing, float fov, crowd_tally *total) {
  if (fov == 360 || (length(run.at) == 0 && run.slop == 0)) return YES;
  if (length(facing) == 0 || length(run.at) <= 2 * run.slop) return UNSURE;
  double inside = dot(unit(run.at), unit(facing)) - cos(fov * (RADIANS_PER_DEGREE / 2));
  double doubt = 2 * run.slop / length(run.at);
  total->on_cone_edge += doubt == 0 && fabs(inside) <= cosine_error;
  if (inside >= doubt - cosine_error) return YES;
  return inside < -doubt - cone_slack ? NO : UNSURE;
}

typedef struct gaze {
  const crowd *crowd;
  const sensor *sensor;
  spot eye;
  judge judge;
  crowd_tally *total;
} gaze;

static truth in_range(const gaze *g, spot run, truth already_seen) {
  const lurk_sight_def *def = &g->sensor->def;
  truth near = within(run, def->range, g->total);
  if (already_seen == NO) return near;
  return either(near, both(already_seen, within(run, def->lose_range, g->total)));
}

static truth in_view(const gaze *g, spot run) {
  const lurk_sight_def *def = &g->sensor->def;
  if (!def->cone) return YES;
  vec facing = widen(g->crowd->people[g->sensor->mount].def.facing);
  if (def->flat) facing = on_ground(&g->crowd->level, facing);
  return either(in_cone(run, facing, def->fov, g->total),
                within(run, def->notice_radius, g->total));
}

static truth in_the_clear(const gaze *g, spot point) {
  const lurk_sight_def *def = &g->sensor->def;
  if (!def->line_of_sight || g->crowd->level.count == 0) return YES;
  if (g->eye.slop + point.slop > 0) return UNSURE;
  question q = {{narrow(g->eye.at), narrow(point.at)}, LURK_ALL_LAYERS, NOBODY, NOBODY};
  if (def->blocking_layers != LURK_WORLD_LAYERS) q.layers = (uint32_t)def->blocking_layers;
  return (truth)(YES - g->judge.ask(g->judge.context, &g->crowd->level, &q).blocked);
}

static truth sees_point(const gaze *g, spot point, truth already_seen) {
  const lurk_sight_def *def = &g->sensor->def;
  spot run = {minus(point.at, g->eye.at), g->eye.slop + point.slop};
  if (def->flat) run.at = on_ground(&g->crowd->level, run.at);
  truth seen = in_range(g, run, already_seen);
  if (seen != NO) seen = both(seen, in_view(g, run));
  if (seen != NO) seen = both(seen, in_the_clear(g, point));
  return def->aggro_radius > 0 ? either(seen, within(run, def->aggro_radius, g->total)) : seen;
}

static bool watches(const crowd *c, const sensor *s, int target) {
  const lurk_actor_def *def = &c->people[target].def;
  lurk_attitude attitude = c->attitudes[c->people[s->owner].def.team][def->team];
  if (target == s->owner || target == s->mount) return false;
  if (s->target != NOBODY && target != s->target) return false;
  return s->def.enabled && def->perceivable && !def->hidden &&
         (def->layers & s->def.target_layers) && (s->def.attitudes >> attitude & 1);
}

static truth sees_person(const gaze *g, int target) {
  const person *p = &g->crowd->people[target];
  uint32_t points = p->def.sight_point_count ? p->def.sight_point_count : 1;
  uint32_t needed = g->sensor->def.points_needed < points ? g->sensor->def.points_needed : points;
  uint32_t votes[YES + 1] = {0};
  for (uint32_t i = 0; i < points; i++)
    votes[sees_point(g, sight_point_of(g->crowd, p, (int)i), g->sensor->sees[target])]++;
  if (votes[YES] >= needed) return YES;
  return votes[YES] + votes[UNSURE] >= needed ? UNSURE : NO;
}

void look(const crowd *c, sensor *s, judge j, crowd_tally *total) {
  gaze g = {c, s, eye_of(c, s), j, total};
  for (int target = 0; target < c->count; target++)
    s->sees[target] = watches(c, s, target) ? sees_person(&g, target) : NO;
}
