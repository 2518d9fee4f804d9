// What each shape means, from solids.h and the documented rounding alone.
#include "level.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct placer {
  const level *level;
  solid *solid;
  vec rows[3];
} placer;

static void fill_rotation(lurk_quat q, vec rows[3]) {
  double x = q.x, y = q.y, z = q.z, w = q.w;
  double n = ((x * x + y * y) + z * z) + w * w;
  rows[0].at[0] = ((w * w + x * x) - (y * y + z * z)) / n;
  rows[1].at[1] = ((w * w + y * y) - (x * x + z * z)) / n;
  rows[2].at[2] = ((w * w + z * z) - (x * x + y * y)) / n;
  rows[0].at[1] = 2 * (x * y - w * z) / n;
  rows[1].at[0] = 2 * (x * y + w * z) / n;
  rows[0].at[2] = 2 * (x * z + w * y) / n;
  rows[2].at[0] = 2 * (x * z - w * y) / n;
  rows[1].at[2] = 2 * (y * z - w * x) / n;
  rows[2].at[1] = 2 * (y * z + w * x) / n;
}

static lurk_vec3 to_world(const placer *p, vec local) {
  vec position = widen(p->solid->def.position), world = {{0}};
  for (int i = 0; i < p->level->axes; i++) world.at[i] = dot(p->rows[i], local) + position.at[i];
  return narrow(world);
}

bounds bound_points(const lurk_vec3 *points, int count, double margin) {
  bounds box = {{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}};
  for (int k = 0; k < count; k++) {
    vec point = widen(points[k]);
    for (int i = 0; i < 3; i++) {
      if (point.at[i] - margin < box.min.at[i]) box.min.at[i] = point.at[i] - margin;
      if (point.at[i] + margin > box.max.at[i]) box.max.at[i] = point.at[i] + margin;
    }
  }
  return box;
}

static void open_piece(const placer *p, piece_kind kind) {
  solid *s = p->solid;
  s->pieces[s->piece_count++] = (piece){.kind = kind, .corners = s->corners + s->corner_count};
}

static void add_corner(const placer *p, vec local) {
  solid *s = p->solid;
  s->corners[s->corner_count++] = to_world(p, local);
  s->pieces[s->piece_count - 1].count++;
}

static void add_points(const placer *p, piece_kind kind, const lurk_vec3 *points, uint32_t count) {
  open_piece(p, kind);
  for (uint32_t i = 0; i < count; i++) add_corner(p, widen(points[i]));
}

static void add_pair(const placer *p, piece_kind kind, lurk_vec3 a, lurk_vec3 b) {
  add_points(p, kind, (lurk_vec3[]){a, b}, 2);
  if (kind != PIECE_CONVEX) p->solid->pieces[0].radius = p->solid->def.radius;
}

static void add_rectangle(const placer *p, vec a, vec b, double z) {
  add_corner(p, (vec){{a.at[0], a.at[1], z}});
  add_corner(p, (vec){{b.at[0], a.at[1], z}});
  add_corner(p, (vec){{b.at[0], b.at[1], z}});
  add_corner(p, (vec){{a.at[0], b.at[1], z}});
}

static void add_box(const placer *p, vec a, vec b) {
  open_piece(p, p->level->axes == 2 ? PIECE_POLYGON : PIECE_CONVEX);
  add_rectangle(p, a, b, a.at[2]);
  if (p->level->axes == 3) add_rectangle(p, a, b, b.at[2]);
}

static vec grid_point(const lurk_solid_def *def, uint32_t i, uint32_t j) {
  return (vec){{(double)i * def->cell_width, (double)j * def->cell_depth, 0}};
}

static void add_tiles(const placer *p, const lurk_solid_def *def) {
  for (uint32_t j = 0; j < def->rows; j++)
    for (uint32_t i = 0; i < def->columns; i++)
      if (def->tiles[j * def->columns + i])
        add_box(p, grid_point(def, i, j), grid_point(def, i + 1, j + 1));
}

static void add_sample(const placer *p, uint32_t i, uint32_t j) {
  const lurk_solid_def *def = &p->solid->def;
  vec ground = grid_point(def, i, j);
  double height = def->heights[j * def->columns + i];
  if (p->level->up == LURK_UP_Y)
    add_corner(p, (vec){{ground.at[0], height, ground.at[1]}});
  else
    add_corner(p, (vec){{ground.at[0], ground.at[1], height}});
}

static void add_height_field(const placer *p, const lurk_solid_def *def) {
  for (uint32_t j = 0; j + 1 < def->rows; j++)
    for (uint32_t i = 0; i + 1 < def->columns; i++)
      for (uint32_t half = 0; half < 2; half++) {
        open_piece(p, PIECE_CONVEX);
        add_sample(p, i, j);
        add_sample(p, i + half, j + 1 - half);
        add_sample(p, i + 1, j + 1);
      }
}

static void add_mesh(const placer *p, const lurk_solid_def *def) {
  for (uint32_t i = 0; i < 3 * def->triangle_count; i++) {
    if (i % 3 == 0) open_piece(p, PIECE_CONVEX);
    add_corner(p, widen(def->points[def->indices[i]]));
  }
}

static void add_polyline(const placer *p, const lurk_solid_def *def) {
  for (uint32_t i = 0; i + 1 < def->point_count; i++)
    add_points(p, PIECE_CONVEX, def->points + i, 2);
}

static void add_pieces(const placer *p, const lurk_solid_def *def) {
  switch ((lurk_shape)def->shape) {
  case LURK_SHAPE_BOX: add_box(p, widen(def->a), widen(def->b)); break;
  case LURK_SHAPE_SEGMENT: add_pair(p, PIECE_CONVEX, def->a, def->b); break;
  case LURK_SHAPE_POLYLINE: add_polyline(p, def); break;
  case LURK_SHAPE_POLYGON: add_points(p, PIECE_POLYGON, def->points, def->point_count); break;
  case LURK_SHAPE_TILES: add_tiles(p, def); break;
  case LURK_SHAPE_HULL: add_points(p, PIECE_CONVEX, def->points, def->point_count); break;
  case LURK_SHAPE_HEIGHT_FIELD: add_height_field(p, def); break;
  case LURK_SHAPE_MESH: add_mesh(p, def); break;
  case LURK_SHAPE_CAPSULE: add_pair(p, PIECE_CAPSULE, def->a, def->b); break;
  case LURK_SHAPE_CYLINDER: add_pair(p, PIECE_CYLINDER, def->a, def->b); break;
  case LURK_SHAPE_CIRCLE:
  case LURK_SHAPE_SPHERE: add_pair(p, PIECE_CAPSULE, def->a, def->a); break;
  }
}

static void bound_solid(solid *s) {
  double margin = 0;
  for (int i = 0; i < s->piece_count; i++) {
    piece *part = &s->pieces[i];
    margin = 2 * part->radius; // Ample for the tolerance that round pieces get.
    part->box = bound_points(part->corners, part->count, margin);
  }
  s->box = bound_points(s->corners, s->corner_count, margin);
}

void place_solid(const level *lv, solid *s) {
  static uint64_t placings;
  const lurk_solid_def *def = &s->def;
  size_t most_pieces = 2 * (size_t)def->columns * def->rows + def->triangle_count;
  most_pieces += def->point_count + 1;
  free(s->pieces);
  free(s->corners);
  s->pieces = zeroed(most_pieces, sizeof *s->pieces);
  s->corners = zeroed(3 * most_pieces + 8, sizeof *s->corners);
  s->piece_count = s->corner_count = 0;
  s->placing = ++placings;

  placer p = {.level = lv, .solid = s};
  fill_rotation(def->rotation, p.rows);
  add_pieces(&p, def);
  bound_solid(s);
}

static void print_point(const char *label, lurk_vec3 v) {
  printf(" %s(%.9g, %.9g, %.9g)", label, v.x, v.y, v.z);
}

void print_solid(const solid *s) {
  const lurk_solid_def *def = &s->def;
  lurk_quat q = def->rotation;
  printf("  shape %u, radius %.9g, %u by %u cells of %.9g by %.9g,", def->shape, def->radius,
         def->columns, def->rows, def->cell_width, def->cell_depth);
  print_point("a ", def->a);
  print_point("b ", def->b);
  print_point("position ", def->position);
  printf(" rotation (%.9g, %.9g, %.9g, %.9g)\n", q.x, q.y, q.z, q.w);
  for (int i = 0; i < s->piece_count && i < 24; i++) {
    printf("    piece %d of %d:", i + 1, s->piece_count);
    for (int k = 0; k < s->pieces[i].count; k++) print_point("", s->pieces[i].corners[k]);
    printf("\n");
  }
}
