#include "extent.h"

#include <float.h>
#include <math.h>

typedef struct extent {
  const lks_tiled_level *level;
  lks_point min, max;
} extent;

static void include(extent *e, lks_point p) {
  e->min = (lks_point){fmin(e->min.x, p.x), fmin(e->min.y, p.y)};
  e->max = (lks_point){fmax(e->max.x, p.x), fmax(e->max.y, p.y)};
}

// Where lines are staggered, the second cell from a corner may reach further than the first.
static void include_cells(extent *e, lks_point first, lks_point size, lks_point offset) {
  if (size.x < 1 || size.y < 1) return;
  const double columns[] = {0, size.x > 1, size.x - 1}, rows[] = {0, size.y > 1, size.y - 1};
  for (int i = 0; i < 9; i++) {
    lks_point box[2];
    lks_box_cell(&e->level->layout, first.x + columns[i % 3], first.y + rows[i / 3], box);
    include(e, lks_plus(box[0], offset));
    include(e, lks_plus(box[1], offset));
  }
}

static bool include_layer(void *context, const lks_layer *layer) {
  extent *e = context;
  const lks_chunk *chunk;
  for (size_t i = 0; (chunk = lks_chunk_of(e->level, layer, i)) != NULL; i++)
    include_cells(e, (lks_point){chunk->x, chunk->y}, (lks_point){chunk->columns, chunk->rows},
                  layer->offset);
  return true;
}

// With a tile's room to walk round it.
static bool include_object(void *context, const lks_object *object) {
  extent *e = context;
  const lks_figure *figure = &object->figure;
  lks_point room = e->level->layout.tile;
  size_t count = figure->points ? json_array_size(figure->points) : 4;
  for (size_t i = 0; i < count; i++) {
    lks_point corner = {i % 2 ? figure->size.x : 0, i >= 2 ? figure->size.y : 0};
    lks_point p = figure->points ? lks_figure_point(figure, i) : lks_apply(figure->frame, corner);
    include(e, lks_plus(p, room));
    include(e, (lks_point){p.x - room.x, p.y - room.y});
  }
  return true;
}

static double reach_of(const extent *e) {
  return fmax(fmax(-e->min.x, e->max.x), fmax(-e->min.y, e->max.y));
}

static bool is_infinite(const lks_tiled_level *level) {
  const json_t *flag = json_object_get(level->map.root, "infinite");
  return json_is_true(flag) || json_number_value(flag) != 0;
}

bool lks_measure_map(lks_masonry *m) {
  const lks_tiled_level *level = m->level;
  const extent nothing = {level, {INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  const lks_point zero = {0, 0}, size = lks_point_at(level->map.root, "width", "height");
  extent cells = nothing, bounds = nothing;
  lks_walk_layers(level, include_layer, &cells);
  if (is_infinite(level)) {
    bounds = cells;
    lks_walk_objects(level, include_object, &bounds);
  }
  if (!is_infinite(level) || cells.min.x > cells.max.x)
    include_cells(&bounds, zero, (lks_point){fmax(size.x, 1), fmax(size.y, 1)}, zero);
  // Corners lie on half pixels at the finest.
  const double farthest = 1 << (FLT_MANT_DIG - 1);
  double reach = fmax(fmax(reach_of(&cells), reach_of(&bounds)), 1);
  if (reach >= farthest) {
    m->loader->status = LURK_ERROR_LIMIT;
    return LKS_FAIL_IN(m->loader, level->map.path, 0,
                       "the map reaches %.0f pixels from its origin, and the limit is %.0f", reach,
                       farthest - 1);
  }
  int exponent;
  frexp(reach, &exponent);
  m->grain = ldexp(1, exponent - FLT_MANT_DIG);
  m->loader->scene->info.min = lks_rounded(bounds.min);
  m->loader->scene->info.max = lks_rounded(bounds.max);
  return true;
}

bool lks_lay_outside(lks_masonry *m) {
  const lks_layout *layout = &m->level->layout;
  if (lks_staggers(layout) || is_infinite(m->level)) return true;
  const lurk_scene_info *info = &m->loader->scene->info;
  lks_point size = lks_point_at(m->level->map.root, "width", "height");
  const lks_point corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}, {0, 0}};
  lks_point middle = lks_apply(layout->lattice, (lks_point){size.x / 2, size.y / 2});
  for (int i = 0; i < 4; i++) {
    lurk_vec3 a = lks_rounded(lks_apply(layout->lattice, corners[i]));
    lurk_vec3 b = lks_rounded(lks_apply(layout->lattice, corners[i + 1]));
    if (a.x == b.x || a.y == b.y) continue;
    // The corner of the bounds that this edge of the map faces.
    lks_point normal = {(double)b.y - a.y, (double)a.x - b.x};
    bool is_out = normal.x * (a.x - middle.x) + normal.y * (a.y - middle.y) > 0;
    lurk_vec3 corner = lurk_xy((normal.x > 0) == is_out ? info->max.x : info->min.x,
                               (normal.y > 0) == is_out ? info->max.y : info->min.y);
    lurk_solid_def def = m->blank;
    def.shape = LURK_SHAPE_POLYGON;
    def.points = (const lurk_vec3[]){a, b, corner};
    def.point_count = 3;
    def.blocks = LURK_BLOCKS_MOVEMENT;
    if (!lks_lay_solid(m, &def,
                       &(lks_label){.name = "the outside of the map", .marking = LKS_UNMARKED}))
      return false;
  }
  return true;
}
