// Cutting the navmesh into a map's cells.
//
// A cell is found by flooding the navmesh's polygons through the portals that touch its square, so
// a gap of any width is found and no wall is crossed. Doors and barriers stop nothing. Lengths are
// in steps of the navmesh's grid. Squares' sides lie half way between steps, where no corner does.
#include "search/map.h"

enum { MOST_POLYGONS = 128, SIDES = 4, MOST_POINTS = 2 * LK_MOST_CORNERS + 2 * SIDES };

typedef struct square {
  int32_t column, row;
  lk_xy low, high;
} square;

// The polygons of one cell.
typedef struct piece {
  square square;
  uint32_t count, polygons[MOST_POLYGONS];
} piece;

typedef struct outline {
  uint32_t count;
  lk_xy points[MOST_POINTS];
} outline;

static double side_of(const lk_map_work *work) {
  return floor(lk_clamp(work->map->cell_size * work->mesh->per_unit, 4 * LK_ON_MESH, 0x1p32));
}

static lk_xy first_corner(const lk_map_work *work, double side) {
  lk_xy origin = lk_to_grid(work->mesh, work->origin);
  return (lk_xy){floor(origin.x - side / 2) + 0.5, floor(origin.y - side / 2) + 0.5};
}

static square square_of(const lk_map_work *work, int32_t column, int32_t row) {
  double side = side_of(work);
  lk_xy low = lk_xy_add(first_corner(work, side), (lk_xy){column * side, row * side});
  return (square){column, row, low, {low.x + side, low.y + side}};
}

static square square_at(const lk_map_work *work, lk_xy point) {
  const double most = LK_FARTHEST_SQUARE;
  double side = side_of(work);
  lk_xy offset = lk_xy_sub(point, first_corner(work, side));
  return square_of(work, (int32_t)lk_clamp(floor(offset.x / side), -most, most),
                   (int32_t)lk_clamp(floor(offset.y / side), -most, most));
}

// A point is a line of no length.
static bool touches(const square *s, lk_xy a, lk_xy b) {
  if (LK_MAX(a.x, b.x) < s->low.x || LK_MIN(a.x, b.x) > s->high.x || LK_MAX(a.y, b.y) < s->low.y ||
      LK_MIN(a.y, b.y) > s->high.y)
    return false;
  double reach = (fabs(b.x - a.x) + fabs(b.y - a.y)) * (s->high.x - s->low.x) / 2;
  return fabs(lk_xy_side(a, b, lk_xy_mix(s->low, s->high, 0.5))) <= reach;
}

static bool holds(const piece *p, uint32_t polygon) {
  for (uint32_t i = 0; i < p->count; i++)
    if (p->polygons[i] == polygon) return true;
  return false;
}

static void flood(const lk_navmesh *mesh, square within, uint32_t polygon, piece *p) {
  p->square = within;
  p->count = 1;
  p->polygons[0] = polygon;
  for (uint32_t i = 0; i < p->count; i++) {
    const lk_cell *from = &mesh->cells.at[p->polygons[i]];
    const lk_portal *portals = lk_portals_of(mesh, from);
    for (uint32_t k = 0; k < from->portals.count && p->count < MOST_POLYGONS; k++)
      if (portals[k].link == LK_NO &&
          touches(&within, lk_xy_of(portals[k].left), lk_xy_of(portals[k].right)) &&
          !holds(p, portals[k].to))
        p->polygons[p->count++] = portals[k].to;
  }
}

// How far a point is beyond a side. They are numbered left, right, bottom, top.
static double beyond(const square *s, uint32_t side, lk_xy point) {
  if (side < 2) return side == 0 ? s->low.x - point.x : point.x - s->high.x;
  return side == 2 ? s->low.y - point.y : point.y - s->high.y;
}

static void clip_side(const square *s, uint32_t side, const outline *from, outline *to) {
  to->count = 0;
  if (from->count == 0) return;
  lk_xy a = from->points[from->count - 1];
  double a_out = beyond(s, side, a);
  for (uint32_t i = 0; i < from->count && to->count + 2 <= MOST_POINTS; i++) {
    lk_xy b = from->points[i];
    double b_out = beyond(s, side, b);
    if ((a_out > 0) != (b_out > 0))
      to->points[to->count++] = lk_xy_mix(a, b, a_out / (a_out - b_out));
    if (b_out <= 0) to->points[to->count++] = b;
    a = b, a_out = b_out;
  }
}

static void clip(const lk_cell *polygon, const square *s, outline *part) {
  outline spare;
  part->count = lk_cell_ring(polygon, part->points);
  for (uint32_t side = 0; side < SIDES; side += 2) {
    clip_side(s, side, part, &spare);
    clip_side(s, side + 1, &spare, part);
  }
}

// A bit for each side of the square that a polygon runs on through.
static uint32_t sides_crossed(const lk_cell *polygon, const square *s) {
  const double rounding = 1e-3;
  outline part;
  clip(polygon, s, &part);
  uint32_t sides = 0;
  for (uint32_t i = 0; i < part.count; i++)
    for (uint32_t side = 0; side < SIDES; side++)
      sides |= (uint32_t)(beyond(s, side, part.points[i]) > -rounding) << side;
  return sides;
}

// The middle of a piece, or if that is off it, of its largest polygon's part.
static lk_spot middle_of(const lk_navmesh *mesh, const piece *p, double *area) {
  lk_xy low = p->square.low, sum = {0, 0};
  lk_xy best = lk_nearest_in_cell(&mesh->cells.at[p->polygons[0]], low);
  uint32_t largest = 0;
  double most = *area = 0;
  for (uint32_t i = 0; i < p->count; i++) {
    outline part;
    lk_xy centre = low;
    clip(&mesh->cells.at[p->polygons[i]], &p->square, &part);
    double own = part.count < 3 ? 0 : lk_ring_area(part.points, part.count, &centre);
    if (own <= 0) continue;
    *area += own;
    sum = lk_xy_add(sum, lk_xy_scale(lk_xy_sub(centre, low), own));
    if (own > most) most = own, best = centre, largest = i;
  }
  for (uint32_t i = 0; *area > most && i < p->count; i++) {
    lk_xy middle = lk_xy_add(low, lk_xy_scale(sum, 1 / *area));
    if (lk_xy_same(lk_nearest_in_cell(&mesh->cells.at[p->polygons[i]], middle), middle))
      return lk_spot_in(mesh, p->polygons[i], middle);
  }
  return lk_spot_in(mesh, p->polygons[largest], best);
}

static uint16_t *bucket_of(lk_search_map *map, int32_t column, int32_t row) {
  return &map->buckets[((uint32_t)column + 23 * (uint32_t)row) % LK_MAP_BUCKETS];
}

static void index_cell(lk_search_map *map, uint32_t index) {
  lk_map_cell *cell = &map->cells.at[index];
  uint16_t *bucket = bucket_of(map, cell->column, cell->row);
  cell->ground = LK_NO;
  cell->next = *bucket;
  *bucket = (uint16_t)index;
}

void lk_index_cells(lk_search_map *map) {
  for (uint32_t i = 0; i < LK_MAP_BUCKETS; i++) map->buckets[i] = LK_NO_CELL;
  for (uint32_t i = 0; i < map->cells.count; i++) index_cell(map, i);
}

#define THROUGH_DOORS ((lk_pass){UINT32_MAX, LK_NO})

uint32_t lk_ground_of(const lk_map_work *work, uint32_t cell) {
  lk_map_cell *own = &work->map->cells.at[cell];
  if (own->ground == LK_NO)
    own->ground =
        lk_find_ground(work->mesh, THROUGH_DOORS, lk_add(work->origin, lk_cell_offset(own))).cell;
  return own->ground;
}

static uint32_t find_cell(const lk_map_work *work, const piece *p) {
  const lk_map_cell *cells = work->map->cells.at;
  int32_t column = p->square.column, row = p->square.row;
  for (uint32_t i = *bucket_of(work->map, column, row); i != LK_NO_CELL; i = cells[i].next)
    if (cells[i].column == column && cells[i].row == row && holds(p, lk_ground_of(work, i)))
      return i;
  return LK_NO;
}

// LK_NO if it is new and the map is full.
static uint32_t lay_cell(const lk_map_work *work, const piece *p) {
  lk_search_map *map = work->map;
  uint32_t found = find_cell(work, p);
  if (found != LK_NO || map->cells.count == map->max_cells) return found;
  double area, step = work->mesh->step, never = lk_never(map);
  lk_vec offset = lk_sub(middle_of(work->mesh, p, &area).at, work->origin);
  lk_map_cell cell = {.offset = {(float)offset.x, (float)offset.y, (float)offset.z},
                      .area = LK_MAX((float)(LK_MAX(area, 1) * step * step), FLT_MIN),
                      .cleared_at = never,
                      .tried_at = never,
                      .column = p->square.column,
                      .row = p->square.row};
  lk_push(map->cells, cell);
  index_cell(map, map->cells.count - 1);
  return map->cells.count - 1;
}

uint32_t lk_cell_at(const lk_map_work *work, lk_spot spot) {
  piece p;
  flood(work->mesh, square_at(work, lk_to_grid(work->mesh, spot.at)), spot.cell, &p);
  return find_cell(work, &p);
}

// A target may be where searchers cannot stand: against a wall, on a crate or in the air.
void lk_lay_origin(const lk_map_work *work) {
  lk_spot spot = lk_find_footing(work->mesh, THROUGH_DOORS, work->origin);
  if (spot.cell == LK_NO)
    spot = lk_find_nearest_ground(work->mesh, THROUGH_DOORS, work->origin, false);
  if (spot.cell == LK_NO) return;
  piece p;
  flood(work->mesh, square_at(work, lk_to_grid(work->mesh, spot.at)), spot.cell, &p);
  lay_cell(work, &p);
}

static void add_way(const lk_map_work *work, uint32_t from, const piece *to, uint32_t kind) {
  lk_map_cell *cell = &work->map->cells.at[from];
  uint32_t end = cell->way_count < LK_MOST_WAYS ? lay_cell(work, to) : LK_NO;
  if (end == LK_NO || end == from) return;
  for (uint32_t i = 0; i < cell->way_count; i++)
    if (lk_way_end(cell->ways[i]) == end) return;
  cell->ways[cell->way_count++] = end | kind;
}

static void follow_links(const lk_map_work *work, uint32_t cell, const piece *own) {
  for (uint32_t i = 0; i < own->count; i++) {
    const lk_cell *polygon = &work->mesh->cells.at[own->polygons[i]];
    for (uint32_t k = 0; k < polygon->portals.count; k++) {
      const lk_portal *portal = &lk_portals_of(work->mesh, polygon)[k];
      lk_xy near = lk_xy_of(portal->left);
      if (portal->link == LK_NO || !(portal->ways & LK_OUTWARD) ||
          !touches(&own->square, near, near))
        continue;
      piece far;
      flood(work->mesh, square_at(work, lk_xy_of(portal->right)), portal->to, &far);
      add_way(work, cell, &far, LK_BY_LINK);
    }
  }
}

void lk_find_ways(const lk_map_work *work, uint32_t cell) {
  static const int32_t columns[SIDES] = {-1, 1, 0, 0}, rows[SIDES] = {0, 0, -1, 1};
  lk_map_cell *from = &work->map->cells.at[cell];
  from->has_ways = true;
  if (lk_ground_of(work, cell) == LK_NO) return;
  piece own, next;
  uint8_t crossed[MOST_POLYGONS];
  flood(work->mesh, square_of(work, from->column, from->row), from->ground, &own);
  for (uint32_t i = 0; i < own.count; i++)
    crossed[i] = (uint8_t)sides_crossed(&work->mesh->cells.at[own.polygons[i]], &own.square);
  for (uint32_t side = 0; side < SIDES; side++) {
    square beside = square_of(work, from->column + columns[side], from->row + rows[side]);
    next.count = 0;
    for (uint32_t i = 0; i < own.count; i++) {
      if (!(crossed[i] >> side & 1) || holds(&next, own.polygons[i])) continue;
      flood(work->mesh, beside, own.polygons[i], &next);
      add_way(work, cell, &next, 0);
    }
  }
  follow_links(work, cell, &own);
}
