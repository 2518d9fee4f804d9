// The walls of a tile layer. A cell gives its tile's collision shapes, or else is filled.
#include "masonry.h"

#include <math.h>
#include <stdlib.h>

// A layer's chunks share one grid, unless it would be this many times their size, or this long.
enum { SPARSEST = 16, LONGEST_SIDE = 16384 };

// The mark of a cell whose shape has been merged with a neighbour's, until its turn comes.
enum { MERGED = 255 };

typedef struct cell_walk {
  lks_masonry *m;
  int verdict; // On the layer.
  lks_marks area;
  const lks_chunk *chunk;
} cell_walk;

static uint8_t *mark_of(const cell_walk *w, size_t x, size_t y) {
  size_t left = (size_t)(w->chunk->x - w->area.x), top = (size_t)(w->chunk->y - w->area.y);
  return &w->area.marks[(top + y) * w->area.columns + left + x];
}

// The top left and bottom right of a figure that is an upright box.
static bool find_box(const lks_figure *figure, lks_point box[2]) {
  lks_frame f = figure->frame;
  bool is_upright = (f.across.y == 0 && f.down.x == 0) || (f.across.x == 0 && f.down.y == 0);
  lks_point far = lks_apply(f, figure->size);
  box[0] = (lks_point){fmin(f.origin.x, far.x), fmin(f.origin.y, far.y)};
  box[1] = (lks_point){fmax(f.origin.x, far.x), fmax(f.origin.y, far.y)};
  return figure->sort == LKS_RECTANGLE && is_upright;
}

// How many cells after this one, across or down, have the very same tile. It takes them.
static double take_run(const cell_walk *w, size_t x, size_t y, bool goes_down) {
  const lks_chunk *chunk = w->chunk;
  uint32_t gid = chunk->cells[y * chunk->columns + x];
  for (size_t taken = 0;; taken++) {
    x += !goes_down;
    y += goes_down;
    if (x == chunk->columns || y == chunk->rows || chunk->cells[y * chunk->columns + x] != gid ||
        *mark_of(w, x, y))
      return (double)taken;
    *mark_of(w, x, y) = MERGED;
  }
}

// A box that reaches across its cell is joined to those of the same tile in line with it.
static bool lay_box(const cell_walk *w, size_t x, size_t y, const lks_point box[2],
                    lks_point anchor, const lks_label *label) {
  lks_point cell = w->m->level->layout.tile, size = {box[1].x - box[0].x, box[1].y - box[0].y};
  if (box[0].x == 0 && box[1].x == cell.x && box[0].y == -cell.y && box[1].y == 0) {
    *mark_of(w, x, y) = (uint8_t)(label->marking + 1);
    return true;
  }
  if (size.x >= cell.x)
    size.x += take_run(w, x, y, false) * cell.x;
  else if (size.y >= cell.y)
    size.y += take_run(w, x, y, true) * cell.y;
  lks_figure figure = {LKS_RECTANGLE, size, NULL, lks_shift(lks_plus(anchor, box[0]))};
  return lks_lay_figure(w->m, &figure, label);
}

static bool lay_shapes(const cell_walk *w, size_t x, size_t y, const lks_tile_walls *walls,
                       int marking) {
  const lks_layout *layout = &w->m->level->layout;
  lks_tile tile = lks_tile_of(w->m->level, w->chunk->cells[y * w->chunk->columns + x]);
  lks_frame image = lks_frame_in_cell(layout, &tile);
  double column = w->chunk->x + (double)x, row = w->chunk->y + (double)y;
  lks_point anchor = lks_plus(w->area.offset, lks_cell_anchor(layout, column, row)), box[2];
  lks_label label = {w->area.name, "cell", 2, {column, row}, marking};
  lks_figure first = lks_shape_of_tile(w->m, walls->first, image);
  if (layout->orientation == LKS_ORTHOGONAL && walls->count == 1 && find_box(&first, box))
    return lay_box(w, x, y, box, anchor, &label);
  return lks_lay_tile_shapes(w->m, walls, lks_within(lks_shift(anchor), image), &label);
}

static bool mark_chunk(const cell_walk *w) {
  for (size_t y = 0; y < w->chunk->rows; y++) {
    for (size_t x = 0; x < w->chunk->columns; x++) {
      uint32_t gid = w->chunk->cells[y * w->chunk->columns + x];
      if (!(gid & LKS_TILE_MASK)) continue;
      const lks_tile_walls *walls = lks_walls_of_tile(w->m, gid);
      int marking = lks_verdict_or(w->verdict, walls->verdict);
      if (marking < 0) continue;
      uint8_t *mark = mark_of(w, x, y);
      if (*mark == MERGED)
        *mark = 0;
      else if (walls->count == 0)
        *mark = (uint8_t)(marking + 1);
      else if (!lay_shapes(w, x, y, walls, marking))
        return false;
    }
  }
  return true;
}

// Fits the area round some of the layer's chunks, and returns how many cells they have.
static double fit_area(cell_walk *w, const lks_layer *layer, size_t first, size_t end) {
  lks_point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
  double cells = 0;
  for (size_t i = first; i < end; i++) {
    const lks_chunk *c = lks_chunk_of(w->m->level, layer, i);
    low = (lks_point){fmin(low.x, c->x), fmin(low.y, c->y)};
    high =
        (lks_point){fmax(high.x, (double)c->x + c->columns), fmax(high.y, (double)c->y + c->rows)};
    cells += (double)c->columns * c->rows;
  }
  w->area.x = (int64_t)low.x;
  w->area.y = (int64_t)low.y;
  w->area.columns = (size_t)fmin(high.x - low.x, UINT32_MAX);
  w->area.rows = (size_t)fmin(high.y - low.y, UINT32_MAX);
  return cells;
}

static bool lay_chunks(cell_walk *w, const lks_layer *layer, size_t first, size_t end) {
  if (fit_area(w, layer, first, end) == 0) return true;
  w->area.marks = lks_allocate(w->m->loader, w->area.columns, w->area.rows);
  bool ok = w->area.marks != NULL;
  for (size_t i = first; ok && i < end; i++) {
    w->chunk = lks_chunk_of(w->m->level, layer, i);
    ok = mark_chunk(w);
  }
  ok = ok && lks_lay_blocks(w->m, &w->area);
  free(w->area.marks);
  return ok;
}

static double snapped(double value, double grain) { return floor(value / grain + 0.5) * grain; }

bool lks_lay_cells(lks_masonry *m, const lks_layer *layer) {
  size_t count = json_array_size(json_object_get(layer->json, "chunks"));
  if (count == 0) return true;
  cell_walk w = {.m = m, .verdict = lks_judge_layer(&m->markings, layer)};
  w.area.name = lks_text_at(layer->json, "name");
  w.area.offset =
      (lks_point){snapped(layer->offset.x, m->grain), snapped(layer->offset.y, m->grain)};
  double cells = fit_area(&w, layer, 0, count);
  if ((double)w.area.columns * (double)w.area.rows <= SPARSEST * cells &&
      w.area.columns <= LONGEST_SIDE && w.area.rows <= LONGEST_SIDE)
    return lay_chunks(&w, layer, 0, count);
  for (size_t i = 0; i < count; i++)
    if (!lay_chunks(&w, layer, i, i + 1)) return false;
  return true;
}
