// Walking a straight line from cell to cell.
//
// Paths graze corners and run along edges, so a portal counts if the line passes within a little
// slack of it. More than one can then count, and the others are tried if the first leads nowhere.
// But most lines leave most cells well clear of any corner, and then there is nothing to weigh.
#include "navigation/navmesh.h"

// In grid steps: how far a line may be from a portal that it passes, or its end from its cell.
#define SLACK 2.5
// A leg that is chosen with less slack can then be walked from any point along it.
#define PLANNING_SLACK 1.0

enum { MOST_FORKS = 64 };

typedef struct walker {
  lk_navmesh *mesh;
  lk_pass pass;
  lk_xy from, to, ahead; // `ahead` has length 1.
  lk_xy way;             // From `from` to `to`.
  double length, slack;
  uint32_t onward;                        // A cell that the line goes squarely into next, or LK_NO.
  uint32_t forks[MOST_FORKS], fork_count; // Cells still to try, the likeliest last.
  double farthest;
  lk_walk walk;
} walker;

static bool holds(const lk_cell *cell, lk_xy point) {
  lk_xy from = lk_xy_of(cell->corners[cell->corner_count - 1]);
  bool is_inside = true;
  for (uint32_t i = 0; i < cell->corner_count; i++) {
    lk_xy to = lk_xy_of(cell->corners[i]), along = lk_xy_sub(to, from);
    double side = lk_xy_side(from, to, point);
    if (side < -SLACK * (fabs(along.x) + fabs(along.y))) return false;
    is_inside &= side >= 0;
    from = to;
  }
  return is_inside || lk_xy_distance(point, lk_nearest_in_cell(cell, point)) <= SLACK;
}

typedef enum meeting { MISSES, TOUCHES, CROSSES } meeting;

static meeting meet(const walker *w, const lk_portal *portal) {
  lk_xy left = lk_xy_sub(lk_xy_of(portal->left), w->from);
  lk_xy right = lk_xy_sub(lk_xy_of(portal->right), w->from);
  double left_off = lk_xy_cross(w->ahead, left), right_off = lk_xy_cross(w->ahead, right);
  if (left_off > w->slack && right_off < -w->slack) return CROSSES;
  if (LK_MIN(left_off, right_off) > w->slack || LK_MAX(left_off, right_off) < -w->slack)
    return MISSES;
  // How far along the line the part of the portal that is within the slack begins and ends.
  double left_on = lk_xy_dot(w->ahead, left), right_on = lk_xy_dot(w->ahead, right);
  double rate = left_off != right_off ? (right_on - left_on) / (right_off - left_off) : 0;
  left_on += rate * (lk_clamp(left_off, -w->slack, w->slack) - left_off);
  right_on += rate * (lk_clamp(right_off, -w->slack, w->slack) - right_off);
  bool is_beside =
      LK_MAX(left_on, right_on) >= -2 * SLACK && LK_MIN(left_on, right_on) <= w->length + 2 * SLACK;
  return is_beside ? TOUCHES : MISSES;
}

// Records where the line stops, if that is the farthest yet.
static void note_end(walker *w, uint32_t index, lk_xy end, lk_xy wall) {
  double gone = lk_xy_dot(w->ahead, lk_xy_sub(end, w->from));
  if (gone <= w->farthest) return;
  w->farthest = gone;
  w->walk.end = lk_spot_in(w->mesh, index, end);
  w->walk.wall = wall;
}

static void note_exit(walker *w, uint32_t index, uint32_t door) {
  const lk_cell *cell = &w->mesh->cells.at[index];
  lk_xy from = lk_xy_of(cell->corners[cell->corner_count - 1]), wall = {0, 0};
  double exit = w->length;
  for (uint32_t i = 0; i < cell->corner_count; i++) {
    lk_xy to = lk_xy_of(cell->corners[i]), along = lk_xy_unit(lk_xy_sub(to, from));
    double closing = lk_xy_cross(w->ahead, along);
    double room = lk_xy_cross(along, lk_xy_sub(w->from, from)) + w->slack;
    if (closing > 0 && room < exit * closing) exit = room / closing, wall = along;
    from = to;
  }
  if (door != LK_NO) w->walk.door = door;
  note_end(w, index,
           lk_nearest_in_cell(cell, lk_xy_add(w->from, lk_xy_scale(w->ahead, LK_MAX(exit, 0)))),
           wall);
}

// The same, where the edge that stops it is known.
static void note_wall(walker *w, uint32_t index, uint32_t edge) {
  const lk_cell *cell = &w->mesh->cells.at[index];
  lk_xy right = lk_xy_of(cell->corners[edge]),
        left = lk_xy_of(cell->corners[(edge + 1) % LK_MOST_CORNERS]);
  lk_xy span = lk_xy_sub(left, right);
  double length = lk_xy_length(span);
  lk_xy along = lk_xy_scale(span, 1 / length), start = lk_xy_sub(w->from, right);
  double exit = (lk_xy_cross(along, start) + w->slack) / lk_xy_cross(w->ahead, along);
  double share = lk_xy_dot(along, lk_xy_add(start, lk_xy_scale(w->ahead, LK_MAX(exit, 0))));
  note_end(w, index, lk_xy_add(right, lk_xy_scale(along, lk_clamp(share, 0, length))), along);
}

static void push_fork(walker *w, uint32_t cell) {
  if (w->fork_count == MOST_FORKS) {
    for (uint32_t i = 0; i < MOST_FORKS / 2; i++) w->forks[i] = w->forks[i + MOST_FORKS / 2];
    w->fork_count = MOST_FORKS / 2;
  }
  w->forks[w->fork_count++] = cell;
}

static void leave(walker *w, uint32_t index) {
  lk_navmesh *mesh = w->mesh;
  const lk_cell *cell = &mesh->cells.at[index];
  const lk_portal *portals = lk_portals_of(mesh, cell);
  uint32_t door = LK_NO;
  for (uint32_t i = 0; i < cell->portals.count; i++) {
    if (portals[i].link != LK_NO || portals[i].to == cell->came_from) continue;
    meeting met = meet(w, &portals[i]);
    if (met == MISSES) continue;
    lk_cell *beyond = &mesh->cells.at[portals[i].to];
    if (beyond->visited == mesh->walk_count) continue;
    if (!lk_may_enter(mesh, w->pass, beyond)) {
      door = LK_MIN(door, beyond->door);
      continue;
    }
    beyond->visited = mesh->walk_count;
    beyond->came_from = index;
    if (met == CROSSES && w->onward == LK_NO)
      w->onward = portals[i].to;
    else
      push_fork(w, portals[i].to);
  }
  if (w->onward == LK_NO) note_exit(w, index, door);
}

typedef enum fate { IN_DOUBT, ENDS_INSIDE, GOES_BEYOND } fate;

// What becomes of a line that is in a cell, if it leaves by an edge whose ends are both well to the
// side of it.
static inline fate fate_in(const lk_cell *cell, lk_xy from, lk_xy way, uint32_t *edge) {
  double level = lk_xy_cross(way, from), margin = 2 * SLACK * (fabs(way.x) + fabs(way.y));
  double high = level + margin, low = level - margin;
  uint32_t lefts = 0, rights = 0;
  LK_UNROLL
  for (uint32_t i = LK_MOST_CORNERS; i-- > 0;) {
    double off = lk_xy_cross(way, lk_xy_of(cell->corners[i]));
    lefts = 2 * lefts + (off > high);
    rights = 2 * rights + (off < low);
  }
  uint32_t exits = rights & (lefts >> 1 | (lefts & 1) << (LK_MOST_CORNERS - 1));
  if (!exits) return IN_DOUBT;
  *edge = lk_lowest_bit(exits);
  lk_xy right = lk_xy_of(cell->corners[*edge]);
  lk_xy along =
      lk_xy_sub(lk_xy_of(cell->corners[*edge + 1 < LK_MOST_CORNERS ? *edge + 1 : 0]), right);
  double side = lk_xy_cross(along, lk_xy_sub(lk_xy_add(from, way), right));
  if (side >= 0) return ENDS_INSIDE;
  return side < -SLACK * (fabs(along.x) + fabs(along.y)) ? GOES_BEYOND : IN_DOUBT;
}

// A cell, and the two that are numbered next to it, which it often leads to.
static inline void prefetch_round(const lk_navmesh *mesh, uint32_t cell) {
  const uint32_t cells[] = {cell, cell - (cell > 0), LK_MIN(cell + 1, mesh->cells.count - 1)};
  LK_UNROLL
  for (size_t i = 0; i < LK_COUNT(cells); i++) {
    lk_prefetch(&mesh->cells.at[cells[i]]);
    lk_prefetch(&mesh->cells.at[cells[i]].portals);
  }
}

// Takes the line out of a cell by an edge. False if that needs a closer look.
static bool pass_edge(walker *w, uint32_t index, uint32_t edge) {
  lk_navmesh *mesh = w->mesh;
  const lk_cell *cell = &mesh->cells.at[index];
  uint32_t next = cell->across[edge];
  if (next == LK_NO) {
    if (cell->part_count == 0) note_wall(w, index, edge);
    return cell->part_count == 0;
  }
  lk_cell *beyond = &mesh->cells.at[next];
  prefetch_round(mesh, next);
  if (beyond->visited == mesh->walk_count || !lk_is_open_to_all(beyond)) return false;
  beyond->visited = mesh->walk_count;
  beyond->came_from = index;
  w->onward = next;
  return true;
}

// `first` does not hold the line's end.
static lk_walk walk_on(walker *w, uint32_t first, uint32_t edge, uint32_t most_cells) {
  lk_navmesh *mesh = w->mesh;
  if (++mesh->walk_count == 0) {
    for (uint32_t i = 0; i < mesh->cells.count; i++) mesh->cells.at[i].visited = 0;
    mesh->walk_count = 1;
  }
  mesh->cells.at[first].visited = mesh->walk_count;
  mesh->cells.at[first].came_from = LK_NO;
  for (uint32_t index = first;; most_cells--) {
    w->onward = LK_NO;
    if (edge == LK_NO || !pass_edge(w, index, edge)) leave(w, index);
    bool is_crossed = w->onward != LK_NO;
    if (most_cells == 0 || (!is_crossed && w->fork_count == 0)) return w->walk;
    index = is_crossed ? w->onward : w->forks[--w->fork_count];
    const lk_cell *cell = &mesh->cells.at[index];
    w->walk.dearest = LK_MAX(w->walk.dearest, cell->cost);
    fate end = fate_in(cell, w->from, w->way, &edge);
    if (end == GOES_BEYOND) continue;
    if ((end == ENDS_INSIDE && is_crossed) || holds(cell, w->to))
      return (lk_walk){lk_spot_in(mesh, index, w->to), true, w->walk.dearest, {0, 0}, LK_NO};
    edge = LK_NO;
  }
}

static lk_walk walk_with(double slack, lk_navmesh *mesh, lk_pass pass, lk_spot from, lk_vec to,
                         uint32_t most_cells) {
  const lk_cell *cell = &mesh->cells.at[from.cell];
  lk_xy start = lk_to_grid(mesh, from.at), end = lk_to_grid(mesh, to), way = lk_xy_sub(end, start);
  uint32_t edge;
  fate first = fate_in(cell, start, way, &edge);
  if (first == ENDS_INSIDE || (first == IN_DOUBT && holds(cell, end)))
    return (lk_walk){lk_spot_in(mesh, from.cell, end), true, cell->cost, {0, 0}, LK_NO};
  walker w;
  w.mesh = mesh, w.pass = pass, w.slack = slack;
  w.from = start, w.to = end, w.way = way;
  w.length = lk_xy_length(way);
  w.ahead = lk_xy_unit(way);
  w.fork_count = 0;
  w.farthest = -INFINITY;
  w.walk = (lk_walk){from, false, cell->cost, {0, 0}, LK_NO};
  return w.length > 0 ? walk_on(&w, from.cell, first == GOES_BEYOND ? edge : LK_NO, most_cells)
                      : w.walk;
}

lk_walk lk_walk_straight(lk_navmesh *mesh, lk_pass pass, lk_spot from, lk_vec to,
                         uint32_t most_cells) {
  return walk_with(SLACK, mesh, pass, from, to, most_cells);
}

lk_spot lk_walk_plainly(lk_navmesh *mesh, lk_pass pass, lk_spot from, lk_vec to,
                        uint32_t most_cells) {
  lk_walk walk = walk_with(PLANNING_SLACK, mesh, pass, from, to, most_cells);
  bool is_plain = lk_gets_to(mesh, walk, to) && (walk.dearest == 1 || walk.end.cell == from.cell);
  return is_plain ? walk.end : (lk_spot){to, LK_NO};
}
