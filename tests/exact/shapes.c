// Random solids. Most points lie on a coarse lattice, so that repeated, collinear and coplanar
// points, shared edges and self-crossings all come about by chance.
#include "level.h"

#include <stdlib.h>

enum { LONGEST_GRID = 40, LARGEST_SOLID = 3 * LONGEST_GRID }; // In cells, and in steps.

static const site sites[] = {
    {{{0, 0, 0}}, 1},           {{{0, 0, 0}}, 1},
    {{{0, 0, 0}}, 32},          {{{0, 0, 0}}, 0.1},
    {{{1e5, 1e5, 1e5}}, 1},     {{{-1e5, 3, 1e5}}, 0.3},
    {{{1e5, -1e5, 0}}, 0x1p-7}, // A step is one ulp, so rounding crushes the shapes.
    {{{0, 0, 0}}, 1e-6},        {{{0, 0, 0}}, 0x1p-70},      // Products of two floats underflow.
    {{{0, 0, 0}}, 0x1p-140},                                 // Every coordinate is subnormal.
    {{{0, 0, 0}}, 0x1p21},      {{{-2e8, 1e8, 2e8}}, 12345}, // Near the largest coordinate.
};

level make_level(dice *d, int axes, int count) {
  level lv = {.axes = axes, .count = count, .solids = zeroed((size_t)count, sizeof(solid))};
  // Where float products underflow, every triangle needs exact arithmetic: too slow for many.
  do lv.site = PICK(d, sites);
  while (count > 20 && lv.site.step < 1e-10);
  lv.up = one_in(d, 2) ? LURK_UP_Y : LURK_UP_Z;
  lv.tidy = one_in(d, 2);
  lv.spread = (int)(3 * sqrt(count));
  if (axes == 2) lv.site.origin.at[2] = 0;
  while (lv.site.step * (lv.spread + LARGEST_SOLID) > LURK_MAX_COORDINATE / 2) lv.site.step /= 2;
  return lv;
}

void free_level(level *lv) {
  for (int i = 0; i < lv->count; i++) free_solid(&lv->solids[i]);
  free(lv->solids);
}

void free_solid(solid *s) {
  free((void *)s->def.points);
  free((void *)s->def.indices);
  free((void *)s->def.tiles);
  free((void *)s->def.heights);
  free(s->pieces);
  free(s->corners);
  *s = (solid){0};
}

static bool off_lattice(dice *d, const level *lv) { return !lv->tidy && one_in(d, 3); }

static vec random_offset(dice *d, const level *lv, int reach) {
  vec v = off_lattice(d, lv) ? uniform_vec(d, lv->axes, reach) : whole_vec(d, lv->axes, reach);
  return times(v, lv->site.step);
}

static float random_size(dice *d, const level *lv) {
  return (float)(lv->site.step * (off_lattice(d, lv) ? uniform(d, 0.2, 2) : between(d, 1, 2)));
}

static bool rarely_large(dice *d, const level *lv) { return lv->count < 20 && one_in(d, 8); }

static lurk_vec3 *make_points(lurk_solid_def *def, int count) {
  lurk_vec3 *points = zeroed((size_t)count, sizeof *points);
  def->points = points;
  def->point_count = (uint32_t)count;
  return points;
}

static void scatter_points(dice *d, const level *lv, lurk_solid_def *def, int count) {
  lurk_vec3 *points = make_points(def, count);
  int reach = count > 12 ? 8 : 3;
  for (int i = 0; i < count; i++) {
    if (i == 0 || !one_in(d, 8)) {
      points[i] = narrow(random_offset(d, lv, reach));
      continue;
    }
    points[i] = points[roll(d, i)];
    if (off_lattice(d, lv)) points[i] = nudge(d, lv->axes, points[i]);
  }
}

// Points that span a plane, a line or nothing, until they are rounded.
static void flatten_points(dice *d, const level *lv, lurk_solid_def *def, int count) {
  lurk_vec3 *points = make_points(def, count);
  vec base = random_offset(d, lv, 2);
  vec u = random_offset(d, lv, 1);
  vec v = one_in(d, 3) ? u : random_offset(d, lv, 1);
  for (int i = 0; i < count; i++) {
    vec k = whole_vec(d, 2, 2);
    points[i] = narrow(plus(base, plus(times(u, k.at[0]), times(v, k.at[1]))));
  }
}

static void choose_points(dice *d, const level *lv, lurk_solid_def *def, int fewest) {
  int count = between(d, fewest, rarely_large(d, lv) ? 36 : 9);
  if (one_in(d, def->shape == LURK_SHAPE_HULL ? 3 : 8))
    flatten_points(d, lv, def, count);
  else
    scatter_points(d, lv, def, count);
}

// Triangles are chosen with replacement, so they share edges and some have no area.
static void choose_triangles(dice *d, const level *lv, lurk_solid_def *def) {
  choose_points(d, lv, def, 3);
  def->triangle_count = (uint32_t)between(d, 1, 2 * (int)def->point_count);
  uint32_t *indices = zeroed(def->triangle_count, 3 * sizeof *indices);
  for (uint32_t i = 0; i < 3 * def->triangle_count; i++) {
    bool shares_edge = i >= 3 && i % 3 < 2 && i / 3 % 2 == 1;
    indices[i] = shares_edge ? indices[i - 2] : (uint32_t)roll(d, (int)def->point_count);
  }
  def->indices = indices;
}

static size_t choose_grid(dice *d, const level *lv, lurk_solid_def *def, int fewest) {
  int most = rarely_large(d, lv) ? LONGEST_GRID : 5;
  def->columns = (uint32_t)between(d, fewest, most);
  def->rows = (uint32_t)between(d, fewest, lv->axes == 2 ? most : most / 4 + 3);
  def->cell_width = random_size(d, lv);
  def->cell_depth = one_in(d, 2) ? def->cell_width : random_size(d, lv);
  return (size_t)def->columns * def->rows;
}

static void choose_tiles(dice *d, const level *lv, lurk_solid_def *def) {
  size_t count = choose_grid(d, lv, def, 1);
  uint8_t *tiles = zeroed(count, 1);
  int rarity = between(d, 2, count > 30 ? 12 : 4);
  bool full = one_in(d, 10);
  for (size_t i = 0; i < count; i++)
    if (full || one_in(d, rarity)) tiles[i] = (uint8_t)between(d, 1, 255);
  tiles[roll(d, (int)count)] = 1;
  def->tiles = tiles;
}

static void choose_heights(dice *d, const level *lv, lurk_solid_def *def) {
  size_t count = choose_grid(d, lv, def, 2);
  float *heights = zeroed(count, sizeof *heights);
  int relief = roll(d, 3);
  for (size_t i = 0; i < count; i++) heights[i] = (float)random_offset(d, lv, relief).at[0];
  def->heights = heights;
}

static void choose_ends(dice *d, const level *lv, lurk_solid_def *def) {
  def->a = narrow(random_offset(d, lv, 3));
  def->b = narrow(random_offset(d, lv, 3));
}

// A cylinder whose caps round to one point has no axis, so they are kept a few steps apart.
static void choose_round(dice *d, const level *lv, lurk_solid_def *def) {
  do choose_ends(d, lv, def);
  while (def->shape == LURK_SHAPE_CYLINDER &&
         length(minus(widen(def->a), widen(def->b))) < 2 * lv->site.step);
  def->radius = random_size(d, lv);
}

// One in four is a rectangle at any angle, or a hair from one, which the library treats as a box.
static void choose_polygon(dice *d, const level *lv, lurk_solid_def *def) {
  if (!one_in(d, 4)) {
    choose_points(d, lv, def, 3);
    return;
  }
  vec corner = random_offset(d, lv, 3), along = random_offset(d, lv, 2);
  vec across = times((vec){{-along.at[1], along.at[0], 0}}, one_in(d, 2) ? 0.5 : -1);
  double stray = one_in(d, 2) ? 2e-5 : 0;
  vec hair = times(random_offset(d, lv, 1), stray);
  lurk_vec3 *points = make_points(def, 4);
  points[0] = narrow(corner);
  points[1] = narrow(plus(corner, along));
  points[2] = narrow(plus(plus(corner, along), plus(across, hair)));
  points[3] = narrow(plus(corner, across));
}

static void choose_geometry(dice *d, const level *lv, lurk_solid_def *def) {
  switch (def->shape) {
  case LURK_SHAPE_BOX:
  case LURK_SHAPE_SEGMENT: choose_ends(d, lv, def); break;
  case LURK_SHAPE_POLYLINE: choose_points(d, lv, def, 2); break;
  case LURK_SHAPE_POLYGON: choose_polygon(d, lv, def); break;
  case LURK_SHAPE_HULL: choose_points(d, lv, def, 1); break;
  case LURK_SHAPE_TILES: choose_tiles(d, lv, def); break;
  case LURK_SHAPE_HEIGHT_FIELD: choose_heights(d, lv, def); break;
  case LURK_SHAPE_MESH: choose_triangles(d, lv, def); break;
  default: choose_round(d, lv, def); break;
  }
}

static lurk_quat quarter_turn(dice *d, int axes) {
  static const lurk_quat turns[] = {{0, 0, 0, 1},  {0, 0, 0, -2}, {0, 0, 1, 1},  {0, 0, 1, 0},
                                    {0, 0, -1, 1}, {1, 0, 0, 1},  {0, 1, 0, -1}, {1, 1, 1, 1},
                                    {1, -1, 0, 0}, {0, 0, 0, 1}};
  enum { ABOUT_Z = 5 };
  return turns[roll(d, axes == 2 ? ABOUT_Z : COUNT_OF(turns))];
}

static lurk_quat random_rotation(dice *d, const level *lv) {
  static const double shares[] = {1, 1, 1, 1, 1e-3, 1e-7};
  static const double lengths[] = {1, 1, 1e-20, 1e6};
  if (lv->tidy || one_in(d, 4)) return quarter_turn(d, lv->axes);
  vec axis = one_in(d, 3) ? whole_vec(d, 3, 3) : uniform_vec(d, 3, 2);
  if (lv->axes == 2) axis.at[0] = axis.at[1] = 0;
  double w = PICK(d, lengths);
  lurk_vec3 v = narrow(times(axis, w * PICK(d, shares)));
  return (lurk_quat){v.x, v.y, v.z, (float)w};
}

void pose_solid(dice *d, const level *lv, solid *s) {
  s->def.position = narrow(plus(lv->site.origin, random_offset(d, lv, lv->spread)));
  s->def.rotation = random_rotation(d, lv);
  place_solid(lv, s);
}

solid make_solid(dice *d, const level *lv, uint32_t shapes) {
  solid s = {.def = lurk_default_solid(NULL), .owner = NOBODY};
  do s.def.shape = (uint32_t)roll(d, LURK_SHAPE_MESH + 1);
  while (!(shapes >> s.def.shape & 1));
  s.def.follows = false;
  s.def.layers = 1;
  choose_geometry(d, lv, &s.def);
  pose_solid(d, lv, &s);
  return s;
}
