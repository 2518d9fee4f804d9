// Filled cells, merged into few solids. Every corner is one that a float holds exactly, so
// neighbours meet with no seam, even where a corner of one lies along a side of another.
#include "masonry.h"

#include <stdlib.h>

// So that the box round a slanting or ragged solid stays small.
enum { LONGEST_RUN = 32 };

typedef struct block {
  size_t x, y, columns, rows;
} block;

static uint8_t *mark_at(const lks_marks *area, size_t x, size_t y) {
  return &area->marks[y * area->columns + x];
}

static lks_point cell_of(const lks_marks *area, size_t x, size_t y) {
  return (lks_point){(double)area->x + (double)x, (double)area->y + (double)y};
}

static lurk_vec3 corner_of(const lks_masonry *m, const lks_marks *area, size_t x, size_t y) {
  return lks_rounded(
      lks_plus(area->offset, lks_apply(m->level->layout.lattice, cell_of(area, x, y))));
}

// The smallest block that holds every cell with the mark. Its first such cell is in row `top`.
static block round_mark(const lks_marks *area, size_t top, uint8_t mark) {
  size_t left = area->columns, right = 0, bottom = top;
  for (size_t y = top; y < area->rows; y++) {
    for (size_t x = 0; x < area->columns; x++) {
      if (*mark_at(area, x, y) != mark) continue;
      if (x < left) left = x;
      if (x > right) right = x;
      bottom = y;
    }
  }
  return (block){left, top, right - left + 1, bottom - top + 1};
}

static bool lay_grid(lks_masonry *m, const lks_marks *area, size_t top, uint8_t mark) {
  block b = round_mark(area, top, mark);
  uint8_t *tiles = lks_allocate(m->loader, b.columns, b.rows);
  if (!tiles) return false;
  for (size_t y = 0; y < b.rows; y++) {
    uint8_t *marks = mark_at(area, b.x, b.y + y);
    for (size_t x = 0; x < b.columns; x++) {
      tiles[y * b.columns + x] = marks[x] == mark;
      if (marks[x] == mark) marks[x] = 0;
    }
  }
  lurk_solid_def def = m->blank;
  def.shape = LURK_SHAPE_TILES;
  def.tiles = tiles;
  def.columns = (uint32_t)b.columns;
  def.rows = (uint32_t)b.rows;
  def.cell_width = (float)m->level->layout.tile.x;
  def.cell_depth = (float)m->level->layout.tile.y;
  def.position = corner_of(m, area, b.x, b.y);
  bool ok = lks_lay_solid(m, &def, &(lks_label){.name = area->name, .marking = mark - 1});
  free(tiles);
  return ok;
}

static bool is_marked(const lks_marks *area, block b, uint8_t mark) {
  if (b.x + b.columns > area->columns || b.y + b.rows > area->rows) return false;
  for (size_t y = b.y; y < b.y + b.rows; y++)
    for (size_t x = b.x; x < b.x + b.columns; x++)
      if (*mark_at(area, x, y) != mark) return false;
  return true;
}

// Grows a block from a cell, along its row and then down, and clears its marks.
static block take_block(const lks_layout *layout, const lks_marks *area, size_t x, size_t y) {
  uint8_t mark = *mark_at(area, x, y);
  block b = {x, y, 1, 1};
  while (b.columns < LONGEST_RUN && is_marked(area, (block){x + b.columns, y, 1, 1}, mark))
    b.columns++;
  while (b.rows < LONGEST_RUN && is_marked(area, (block){x, y + b.rows, b.columns, 1}, mark))
    b.rows++;
  // Diamonds in one line meet only at their points.
  if (lks_staggers(layout) && layout->side == 0 && (layout->staggers_x ? b.columns : b.rows) == 1)
    b.columns = b.rows = 1;
  for (size_t j = 0; j < b.rows; j++)
    for (size_t i = 0; i < b.columns; i++) *mark_at(area, x + i, y + j) = 0;
  return b;
}

static bool shape_parallelogram(lks_masonry *m, const lks_marks *area, block b,
                                lurk_solid_def *def) {
  lurk_vec3 *at = lks_start_polygon(m->loader, 4, &m->points, def);
  for (int i = 0; at && i < 4; i++)
    at[i] =
        corner_of(m, area, b.x + (i == 1 || i == 2 ? b.columns : 0), b.y + (i >= 2 ? b.rows : 0));
  return at != NULL;
}

// A point of one line of a staggered block: `steps` half cells along it, and `depth` across.
static lurk_vec3 point_in_line(const lks_layout *layout, const lks_marks *area, block b,
                               size_t line, size_t steps, double depth) {
  bool is_x = layout->staggers_x;
  lks_point cell = cell_of(area, b.x + (is_x ? line : 0), b.y + (is_x ? 0 : line)), box[2];
  lks_box_cell(layout, cell.x, cell.y, box);
  double along = (double)steps * layout->half_width;
  lks_point p = {is_x ? depth : along, is_x ? along : depth};
  return lks_rounded(lks_plus(area->offset, lks_plus(box[0], p)));
}

// The outline zigzags along the first line, down the far ends of the lines, back along the last,
// and up the near ends.
static bool shape_hexagons(lks_masonry *m, const lks_marks *area, block b, lurk_solid_def *def) {
  const lks_layout *layout = &m->level->layout;
  size_t lines = layout->staggers_x ? b.columns : b.rows, steps = 2 * b.columns * b.rows / lines;
  const double tip = layout->tip, foot = tip + layout->side;
  bool has_side = layout->side > 0;
  lurk_vec3 *at =
      lks_start_polygon(m->loader, 2 * (steps - 1 + lines * (1 + has_side)), &m->points, def);
  if (!at) return false;
  for (size_t i = 1; i < steps; i++) *at++ = point_in_line(layout, area, b, 0, i, i % 2 ? 0 : tip);
  for (size_t line = 0; line < lines; line++) {
    *at++ = point_in_line(layout, area, b, line, steps, tip);
    if (has_side) *at++ = point_in_line(layout, area, b, line, steps, foot);
  }
  for (size_t i = steps - 1; i > 0; i--)
    *at++ = point_in_line(layout, area, b, lines - 1, i, i % 2 ? foot + tip : foot);
  for (size_t line = lines; line-- > 0;) {
    if (has_side) *at++ = point_in_line(layout, area, b, line, 0, foot);
    *at++ = point_in_line(layout, area, b, line, 0, tip);
  }
  return true;
}

static bool lay_block(lks_masonry *m, const lks_marks *area, size_t x, size_t y) {
  const lks_layout *layout = &m->level->layout;
  uint8_t mark = *mark_at(area, x, y);
  if (layout->orientation == LKS_ORTHOGONAL) return lay_grid(m, area, y, mark);
  lks_point cell = cell_of(area, x, y);
  lks_label label = {area->name, "from cell", 2, {cell.x, cell.y}, mark - 1};
  block b = take_block(layout, area, x, y);
  lurk_solid_def def = m->blank;
  return (lks_staggers(layout) ? shape_hexagons : shape_parallelogram)(m, area, b, &def) &&
         lks_lay_solid(m, &def, &label);
}

bool lks_lay_blocks(lks_masonry *m, const lks_marks *area) {
  for (size_t y = 0; y < area->rows; y++)
    for (size_t x = 0; x < area->columns; x++)
      if (*mark_at(area, x, y) && !lay_block(m, area, x, y)) return false;
  return true;
}
