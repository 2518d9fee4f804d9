#include "level.h"

// Far below any skin, and far above the rounding of doubles.
#define HAIR 1e-8

generated_level level;

// Whole and half numbers make shapes touch exactly, line up and end on the borders of plots.
static float random_length(double low, double high, bool tidy) {
  double length = random_real(low, high);
  return (float)(tidy ? round(length * 2) / 2 : length);
}

static lurk_vec3 random_offset(double reach, bool tidy) {
  float x = random_length(-reach, reach, tidy);
  return lurk_xy(x, random_length(-reach, reach, tidy));
}

lurk_vec3 random_place(void) {
  bool tidy = one_in(2);
  float x = random_length(level.min.x, level.max.x, tidy);
  return lurk_xy(x, random_length(level.min.y, level.max.y, tidy));
}

void place_at_random(shape *solid) {
  solid->def.position = random_place();
  float degrees = 45.0F * (float)random_int(0, 7);
  if (one_in(2)) degrees = 0;
  if (one_in(3)) degrees = (float)random_real(0, one_in(8) ? 0.01 : 360);
  solid->def.rotation = lurk_rotation(lurk_xyz(0, 0, 1), degrees);
}

// Points in any order cross themselves. Those in order of angle make a star.
static void choose_points(shape *solid, bool tidy) {
  solid->def.point_count = (uint32_t)random_int(3, MAX_POINTS);
  bool star = one_in(2);
  for (uint32_t i = 0; i < solid->def.point_count; i++) {
    spot tip = spot_at_angle((spot){0, 0}, 2 * PI * i / solid->def.point_count, random_real(1, 5));
    solid->points[i] = star ? lurk_xy((float)tip.x, (float)tip.y) : random_offset(5, tidy);
  }
}

static void choose_tiles(shape *solid, bool tidy) {
  solid->def.columns = (uint32_t)random_int(2, MAX_TILES);
  solid->def.rows = (uint32_t)random_int(2, MAX_TILES);
  solid->def.cell_width = random_length(0.5, 2.5, tidy);
  solid->def.cell_depth = random_length(0.5, 2.5, tidy);
  for (uint32_t i = 0; i < COUNT(solid->tiles); i++) solid->tiles[i] = one_in(2);
}

shape random_shape(void) {
  shape solid = {.def = lurk_default_solid(NULL)};
  lurk_solid_def *def = &solid.def;
  bool tidy = one_in(2);
  def->shape = one_in(4) ? LURK_SHAPE_BOX : (uint32_t)random_int(0, LURK_SHAPE_TILES);
  def->a = random_offset(2, tidy);
  def->b = random_offset(def->shape == LURK_SHAPE_SEGMENT ? 20 : 6, tidy);
  if (def->shape == LURK_SHAPE_CIRCLE) def->radius = random_length(0, 3, tidy);
  if (def->shape == LURK_SHAPE_CAPSULE) def->radius = random_length(0, 1, tidy);
  if (def->shape == LURK_SHAPE_POLYGON || def->shape == LURK_SHAPE_POLYLINE)
    choose_points(&solid, tidy);
  if (def->shape == LURK_SHAPE_TILES) choose_tiles(&solid, tidy);
  place_at_random(&solid);
  return solid;
}

// A box in another's frame that shares its corner, or a part of its side.
static shape box_against(const shape *other) {
  shape solid = *other;
  lurk_vec3 a = other->def.a, b = other->def.b;
  solid.def.a = b;
  solid.def.b.x += copysignf((float)random_int(1, 9), b.x - a.x);
  solid.def.b.y += (float)random_int(-9, 9);
  return solid;
}

static void generate_level(uint64_t seed) {
  static const float radii[] = {0, 0, 0.05F, 0.25F, 0.4F, 0.5F, 1};
  static const double origins[] = {0, 0, -16, 1000, -100000};
  seed_random(seed);
  level.seed = seed;
  level.radius = radii[random_int(0, COUNT(radii) - 1)];
  level.plot_size = one_in(4) ? 4 : 16;
  double origin = origins[random_int(0, COUNT(origins) - 1)];
  level.min.x = origin - random_int(0, 12);
  level.min.y = -origin - random_int(0, 12);
  level.max.x = level.min.x + random_int(14, 36);
  level.max.y = level.min.y + random_int(14, 36);
  level.shape_count = (uint32_t)random_int(3, 16);
  for (uint32_t i = 0; i < level.shape_count; i++) {
    bool touches = i > 0 && level.shapes[i - 1].def.shape == LURK_SHAPE_BOX && one_in(2);
    level.shapes[i] = touches ? box_against(&level.shapes[i - 1]) : random_shape();
  }
}

void add_shape(shape *solid) {
  solid->def.points = solid->points;
  solid->def.tiles = solid->tiles;
  solid->id = add_solid(solid->def);
}

static void bake_floor(void) {
  lurk_bake_def def = lurk_default_bake(world);
  def.min = lurk_xy((float)level.min.x, (float)level.min.y);
  def.max = lurk_xy((float)level.max.x, (float)level.max.y);
  def.radius = level.radius;
  def.plot_size = level.plot_size;
  assert_ok(lurk_bake_navmesh(world, &def, &navmesh));
}

static lurk_vec3 on_floor(double x_share, double y_share) {
  double width = level.max.x - level.min.x - 2 * level.radius;
  double depth = level.max.y - level.min.y - 2 * level.radius;
  return lurk_xy((float)(level.min.x + level.radius + width * x_share),
                 (float)(level.min.y + level.radius + depth * y_share));
}

// Three strips of triangles, each divided in its own way, so that corners meet the sides of others.
static void give_floor(void) {
  enum { STRIPS = 3, CORNERS = 6 * (1 + 2 + 3) };
  static const int square[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {0, 1}, {1, 1}};
  lurk_vec3 vertices[CORNERS];
  uint32_t indices[CORNERS], count = 0;
  for (int strip = 0; strip < STRIPS; strip++) {
    for (int i = 0; i < 6 * (strip + 1); i++, count++) {
      int column = i / 6 + square[i % 6][0], row = strip + square[i % 6][1];
      vertices[count] = on_floor(column / (strip + 1.0), (double)row / STRIPS);
      indices[count] = count;
    }
  }
  lurk_navmesh_def def = lurk_default_navmesh(world);
  def.vertices = vertices;
  def.indices = indices;
  def.vertex_count = def.index_count = CORNERS;
  def.polygon_count = CORNERS / 3;
  def.radius = level.radius;
  assert_ok(lurk_add_navmesh(world, &def, &navmesh));
}

void build_level(void) {
  restart();
  uint32_t early = level.is_given ? 0 : level.shape_count / 2;
  for (uint32_t i = 0; i < early; i++) add_shape(&level.shapes[i]);
  (level.is_given ? give_floor : bake_floor)();
  for (uint32_t i = early; i < level.shape_count; i++) add_shape(&level.shapes[i]);
  level.skin = navmesh_info(navmesh).skin;
  trace_level(false);
}

void for_each_level(uint32_t count, void (*check)(void)) {
  for (uint64_t i = 0; i < (uint64_t)count * rounds(); i++) {
    uint64_t seed = setting("LURK_SEED", 1) + i;
    for (int given = 0; given <= (seed % 3 == 0); given++) {
      generate_level(seed);
      level.is_given = given;
      build_level();
      check();
    }
  }
}

// As solids.h says: turned and moved in doubles, and rounded once.
static spot corner_in_world(const lurk_solid_def *def, double x, double y) {
  double z = def->rotation.z, w = def->rotation.w;
  double cosine = (w * w - z * z) / (w * w + z * z), sine = 2 * w * z / (w * w + z * z);
  return (spot){(float)(def->position.x + (x * cosine - y * sine)),
                (float)(def->position.y + (x * sine + y * cosine))};
}

static void add_rail(spot a, spot b, double thickness) {
  level.rails[level.rail_count++] = (rail){a, b, thickness};
}

static void add_outline(const fill *outline, bool filled) {
  for (uint32_t i = filled ? 0 : 1; i < outline->count; i++)
    add_rail(outline->corners[(i + outline->count - 1) % outline->count], outline->corners[i], 0);
  if (filled) level.fills[level.fill_count++] = *outline;
}

static void trace_box(const lurk_solid_def *def, double x0, double y0, double x1, double y1) {
  const fill outline = {{corner_in_world(def, x0, y0), corner_in_world(def, x1, y0),
                         corner_in_world(def, x1, y1), corner_in_world(def, x0, y1)},
                        4};
  add_outline(&outline, true);
}

static void trace_tiles(const shape *solid) {
  const lurk_solid_def *def = &solid->def;
  double width = def->cell_width, depth = def->cell_depth;
  for (uint32_t j = 0; j < def->rows; j++)
    for (uint32_t i = 0; i < def->columns; i++)
      if (solid->tiles[j * def->columns + i])
        trace_box(def, i * width, j * depth, (i + 1) * width, (j + 1) * depth);
}

static void trace_shape(const shape *solid) {
  const lurk_solid_def *def = &solid->def;
  spot a = corner_in_world(def, def->a.x, def->a.y), b = corner_in_world(def, def->b.x, def->b.y);
  fill outline = {.count = def->point_count};
  for (uint32_t i = 0; i < outline.count; i++)
    outline.corners[i] = corner_in_world(def, solid->points[i].x, solid->points[i].y);
  switch (def->shape) {
  case LURK_SHAPE_BOX: trace_box(def, def->a.x, def->a.y, def->b.x, def->b.y); break;
  case LURK_SHAPE_TILES: trace_tiles(solid); break;
  case LURK_SHAPE_CIRCLE: add_rail(a, a, def->radius); break;
  case LURK_SHAPE_CAPSULE: add_rail(a, b, def->radius); break;
  case LURK_SHAPE_SEGMENT: add_rail(a, b, 0); break;
  default: add_outline(&outline, def->shape == LURK_SHAPE_POLYGON); break;
  }
}

void trace_level(bool opens) {
  level.rail_count = level.fill_count = 0;
  // The box is no solid and has no skin, so rounding may take a body that much nearer to its sides.
  double x0 = level.min.x - level.skin / 2, x1 = level.max.x + level.skin / 2;
  double y0 = level.min.y - level.skin / 2, y1 = level.max.y + level.skin / 2;
  const spot sides[] = {{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}};
  for (int i = 0; i < 4; i++) add_rail(sides[i], sides[(i + 1) % 4], 0);
  for (uint32_t i = 0; i < level.shape_count; i++) {
    const lurk_solid_def *def = &level.shapes[i].def;
    if (def->enabled && (def->blocks & LURK_BLOCKS_MOVEMENT) && !(opens && def->door))
      trace_shape(&level.shapes[i]);
  }
}

spot spot_of(lurk_vec3 point) { return (spot){point.x, point.y}; }

bool is_filled(spot p) {
  spot low = level.rails[0].a, high = level.rails[2].a;
  if (p.x < low.x || p.x > high.x || p.y < low.y || p.y > high.y) return true;
  for (uint32_t i = 0; i < level.fill_count; i++)
    if (winding_round(p, level.fills[i].corners, level.fills[i].count)) return true;
  return false;
}

// A body with no radius has the least that tells touching from passing.
body true_body(void) { return (body){fmax(level.radius, 4 * HAIR), 0}; }

// No polygon follows a curve, so a round solid is allowed a share of its own radius too.
body widened_body(void) { return (body){1.05 * level.radius + 2 * level.skin, 0.01}; }

double reach_of(body walker, const rail *from) {
  return walker.radius + from->thickness * (1 + walker.swelling);
}

static bool are_far_apart(double a0, double a1, double b0, double b1, double gap) {
  return (a0 - b0 > gap && a0 - b1 > gap && a1 - b0 > gap && a1 - b1 > gap) ||
         (b0 - a0 > gap && b0 - a1 > gap && b1 - a0 > gap && b1 - a1 > gap);
}

bool fits_along(body walker, spot a, spot b) {
  for (uint32_t i = 0; i < level.rail_count; i++) {
    const rail *near = &level.rails[i];
    double reach = reach_of(walker, near) - HAIR;
    if (are_far_apart(a.x, b.x, near->a.x, near->b.x, reach)) continue;
    if (are_far_apart(a.y, b.y, near->a.y, near->b.y, reach)) continue;
    if (segment_to_segment(a, b, near->a, near->b) < reach) return false;
  }
  return !is_filled(a);
}

bool fits_at(body walker, spot p) { return fits_along(walker, p, p); }

bool find_free_place(lurk_vec3 *found) {
  for (int tries = 0; tries < 50; tries++) {
    *found = random_place();
    if (fits_at(widened_body(), spot_of(*found))) return true;
  }
  return false;
}

// A goal within two skins of the navmesh is kept as it was given. Rounding adds half a skin.
static bool ends_in_a_hop(lurk_path path) {
  return path.outcome == LURK_PATH_COMPLETE && path.point_count > 1 &&
         distance_between(path.points[path.point_count - 2], end_of(path)) <= 2.5 * level.skin;
}

void require_clear(lurk_path path, uint32_t first) {
  path.point_count -= ends_in_a_hop(path);
  for (uint32_t i = first; i < path.point_count; i++) {
    spot a = spot_of(path.points[i > first ? i - 1 : i]), b = spot_of(path.points[i]);
    require(fits_along(true_body(), a, b), "no room from (%.9g, %.9g) to (%.9g, %.9g)", a.x, a.y,
            b.x, b.y);
  }
}
