// Random people and sensors, and moves that put them on the edges of each other's sight.
#include "crowd.h"

#include <stdlib.h>

enum { FIELD = 20, FAR = 1000000 }; // In steps.

static bool has_outliers(const crowd *c) { return c->recipe->spacing == SPACING_OUTLIERS; }

// Eighths of a step, so that offsets add up without rounding.
static float eighths(crowd *c, int most) {
  return (float)(c->level.site.step * between(&c->dice, 0, most) / 8);
}

static lurk_vec3 random_offset(crowd *c) {
  vec offset = times(whole_vec(&c->dice, c->level.axes, 4), c->level.site.step / 4);
  if (one_in(&c->dice, 4)) return narrow(offset);
  offset.at[0] = offset.at[3 - up_axis(&c->level)] = 0;
  return narrow(offset);
}

static void choose_traits(crowd *c, lurk_actor_def *def) {
  dice *d = &c->dice;
  def->team = (uint32_t)roll(d, TEAMS);
  def->layers = one_in(d, 4) ? 0x80000000u : (uint32_t)between(d, 1, 3);
  def->hidden = one_in(d, 20);
  def->perceivable = !one_in(d, 20);
}

static void make_person(crowd *c, int number, bool plain) {
  person *p = &c->people[number];
  p->def = lurk_default_actor(NULL);
  p->def.user = (uint64_t)number;
  p->def.max_percepts = (uint32_t)c->count;
  p->def.facing = lurk_xy(1, 0);
  p->def.radius = 0;
  p->def.height = eighths(c, 16);
  choose_traits(c, &p->def);
  if (plain || one_in(&c->dice, 2)) return;
  p->def.sight_points = p->points;
  p->def.sight_point_count = (uint32_t)between(&c->dice, 1, MOST_POINTS);
  for (uint32_t i = 0; i < p->def.sight_point_count; i++) p->points[i] = random_offset(c);
}

// Most are the lengths of whole-numbered vectors.
static float random_radius(crowd *c) {
  static const double radii[] = {0, 1.25, 3, 5, 5, 7, 9, 10, 13, 15, 25};
  dice *d = &c->dice;
  double radius = one_in(d, 5) ? uniform(d, 0, 30) : PICK(d, radii);
  if (has_outliers(c) && one_in(d, 30)) radius = 1.5 * FAR;
  return (float)(radius * c->level.site.step);
}

static void choose_gates(crowd *c, lurk_sight_def *def) {
  static const float fovs[] = {1, 20, 60, 70, 90, 90, 90, 120, 160, 180, 180, 240, 270, 359, 360};
  dice *d = &c->dice;
  def->range = random_radius(c);
  def->lose_range = one_in(d, 3) ? random_radius(c) : 0;
  def->notice_radius = one_in(d, 4) ? random_radius(c) / 2 : 0;
  def->aggro_radius = one_in(d, 6) ? random_radius(c) / 2 : 0;
  def->fov = one_in(d, 4) ? (float)uniform(d, 1, 360) : PICK(d, fovs);
  def->flat = c->level.axes == 3 && one_in(d, 3);
  def->cone = !one_in(d, 10);
  def->line_of_sight = !one_in(d, 10);
}

static sensor make_sensor(crowd *c, bool plain) {
  dice *d = &c->dice;
  sensor s = {.def = lurk_default_sight(NULL), .sees = zeroed((size_t)c->count, sizeof(truth))};
  s.owner = roll(d, c->count);
  s.mount = one_in(d, 10) ? roll(d, c->count) : s.owner;
  s.target = one_in(d, 20) ? (s.owner + between(d, 1, c->count - 1)) % c->count : NOBODY;
  choose_gates(c, &s.def);
  s.def.memory = one_in(d, 2) ? 0 : 0.04f;
  s.def.eye_height = eighths(c, 16);
  if (!plain && one_in(d, 4)) s.def.eye_offset = random_offset(c);
  s.def.points_needed = one_in(d, 2) ? 1 : (uint32_t)between(d, 1, MOST_POINTS);
  if (one_in(d, 4)) s.def.target_layers = one_in(d, 3) ? 0x80000001u : (uint32_t)between(d, 1, 3);
  if (one_in(d, 4)) s.def.attitudes = (uint32_t)between(d, 1, LURK_WATCH_ALL);
  if (one_in(d, 4)) s.def.blocking_layers = between(d, 1, 2);
  s.def.enabled = !one_in(d, 30);
  return s;
}

static void choose_attitudes(crowd *c) {
  for (int team = 0; team < TEAMS; team++)
    for (int other = 0; other < TEAMS; other++) {
      lurk_attitude *attitude = &c->attitudes[team][other];
      *attitude = team == other ? LURK_FRIENDLY : LURK_HOSTILE;
      if (team == LURK_NO_TEAM || other == LURK_NO_TEAM)
        *attitude = LURK_NEUTRAL;
      else if (one_in(&c->dice, 5))
        *attitude = (lurk_attitude)roll(&c->dice, 3);
    }
}

// The step becomes a power of two, small enough for the outliers to stay in the world.
static void make_ground(crowd *c) {
  level *lv = &c->level;
  *lv = make_level(&c->dice, c->recipe->axes, c->recipe->walls);
  lv->site.step = ldexp(1, ilogb(fmin(lv->site.step, has_outliers(c) ? 64 : 0x1p20)));
  for (int i = 0; i < lv->count; i++) {
    solid *wall = &lv->solids[i];
    *wall = make_solid(&c->dice, lv, lv->axes == 2 ? FLAT_2D : FLAT_3D);
    wall->def.layers = (uint32_t)between(&c->dice, 1, 3);
  }
}

// In a plain crowd nobody has offsets, which a step may have a faster way to handle.
crowd make_crowd(const crowd_recipe *r, uint64_t seed) {
  crowd c = {.dice = {seed}, .recipe = r};
  make_ground(&c);
  choose_attitudes(&c);
  bool plain = one_in(&c.dice, 3);
  c.count = between(&c.dice, r->fewest, r->most);
  c.sensor_count = between(&c.dice, 1, c.count < 150 ? c.count + 4 : 150);
  c.people = zeroed((size_t)c.count, sizeof *c.people);
  c.sensors = zeroed((size_t)c.sensor_count, sizeof *c.sensors);
  for (int i = 0; i < c.count; i++) make_person(&c, i, plain);
  for (int i = 0; i < c.sensor_count; i++) c.sensors[i] = make_sensor(&c, plain);
  return c;
}

void free_crowd(crowd *c) {
  for (int i = 0; i < c->sensor_count; i++) free(c->sensors[i].sees);
  free(c->sensors);
  free(c->people);
  free_level(&c->level);
}

static void turn(crowd *c, person *p) {
  static const double lengths[] = {1, 1, 1, 3, 0x1p-100, 0x1p20};
  dice *d = &c->dice;
  int axes = c->level.axes;
  vec facing = one_in(d, 3) ? uniform_vec(d, axes, 1) : whole_vec(d, axes, between(d, 1, 2));
  if (one_in(d, 2)) facing.at[up_axis(&c->level)] = 0;
  p->facing = narrow(times(facing, PICK(d, lengths)));
  if (length(facing) > 0) p->def.facing = p->facing;
}

static void wander(crowd *c, person *p, bool afresh) {
  dice *d = &c->dice;
  const level *lv = &c->level;
  int reach = afresh ? (c->count < 30 ? FIELD / 4 : FIELD) : 1;
  if (afresh && has_outliers(c) && one_in(d, 40)) reach = FAR;
  vec move =
      lv->tidy || one_in(d, 2) ? whole_vec(d, lv->axes, reach) : uniform_vec(d, lv->axes, reach);
  move.at[up_axis(lv)] /= 4;
  vec from = afresh ? lv->site.origin : widen(p->def.position);
  p->def.position = narrow(plus(from, times(move, lv->site.step)));
}

static vec to_range_edge(crowd *c, const lurk_sight_def *def) {
  static const vec whole[] = {{{1, 0, 0}}, {{3, 4, 0}}, {{5, 12, 0}}, {{7, 24, 0}},
                              {{1, 2, 2}}, {{2, 3, 6}}, {{1, 4, 8}}};
  enum { IN_A_PLANE = 4 };
  dice *d = &c->dice;
  bool planar = c->level.axes == 2 || def->flat;
  vec base = whole[roll(d, planar ? IN_A_PLANE : COUNT_OF(whole))], run = {{0}};
  int ground[] = {0, 3 - up_axis(&c->level), up_axis(&c->level)};
  int axes = planar ? 2 : 3, shift = roll(d, axes);
  float radii[] = {def->lose_range, def->notice_radius, def->aggro_radius};
  double radius = PICK(d, radii);
  if (radius == 0) radius = def->range;
  for (int i = 0; i < axes; i++)
    run.at[ground[(i + shift) % axes]] =
        base.at[i] * (one_in(d, 2) ? radius : -radius) / length(base);
  if (def->flat) run.at[ground[2]] = between(d, -100, 100) * c->level.site.step;
  return run;
}

// Scaled by a power of two, so that edges at a multiple of 45 degrees stay on the lattice.
static vec to_cone_edge(crowd *c, const sensor *s) {
  dice *d = &c->dice;
  vec facing = widen(c->people[s->mount].def.facing), up = {{0}};
  up.at[up_axis(&c->level)] = one_in(d, 2) ? 1 : -1;
  if (s->def.flat) facing.at[up_axis(&c->level)] = 0;
  if (c->level.axes == 3 && !s->def.flat && one_in(d, 3)) up = uniform_vec(d, 3, 1);
  vec side = times(unit(cross(facing, up)), length(facing));
  double half = s->def.fov * (RADIANS_PER_DEGREE / 2);
  double ahead = round(cos(half) * 0x1p40), aside = round(sin(half) * 0x1p40);
  vec run = times(plus(times(facing, ahead), times(side, aside)), 1 / fmax(fabs(ahead), aside));
  if (length(run) == 0 || s->def.range == 0) return (vec){{0}};
  return times(run, ldexp(1, ilogb(s->def.range / length(run)) - roll(d, 3)));
}

static void put_on_an_edge(crowd *c, person *p) {
  dice *d = &c->dice;
  const sensor *s = &c->sensors[roll(d, c->sensor_count)];
  vec run = one_in(d, 2) ? to_range_edge(c, &s->def) : to_cone_edge(c, s);
  vec offset = minus(sight_point_of(c, p, 0).at, widen(p->def.position));
  p->def.position = narrow(minus(plus(eye_of(c, s).at, run), offset));
  if (one_in(d, 2)) p->def.position = nudge(d, c->level.axes, p->def.position);
}

void move_crowd(crowd *c, int step) {
  dice *d = &c->dice;
  bool huddled = c->recipe->spacing == SPACING_ONE_SPOT && step % 2 == 0;
  for (int i = 0; i < c->count; i++) {
    person *p = &c->people[i];
    if (step == 0 || one_in(d, 2)) turn(c, p);
    if (step == 0 || one_in(d, 2)) wander(c, p, step == 0 || one_in(d, 2));
    if (one_in(d, 20)) choose_traits(c, &p->def);
    if (huddled) p->def.position = narrow(c->level.site.origin);
  }
  for (int i = 0; i < c->count && !huddled; i++)
    if (one_in(d, 3)) put_on_an_edge(c, &c->people[i]);
}
