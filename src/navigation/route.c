// From the labels that a search found to a path.
//
// One funnel through their portals gives the shortest way among those cells. That can still bend at
// a corner in open ground, so each bend that a straight walk can skip is then taken out.
#include "navigation/search.h"

// A point is left out of a draped path if the line passes within this many metres of it.
#define DRAPE 0.002

// The portal by which the path leaves a label's cell, as the cell beyond lists it.
static const lk_portal *exit_of(const lk_search *search, uint32_t index) {
  const lk_label *label = &search->labels.at[index];
  const lk_cell *beyond = &search->mesh->cells.at[search->labels.at[label->parent].cell];
  return &lk_portals_of(search->mesh, beyond)[label->portal];
}

static void add_waypoint(lk_waypoints *path, lk_vec at, uint32_t link) {
  double along = 0;
  if (path->count > 0) {
    const lk_waypoint *last = &path->at[path->count - 1];
    double length = lk_length(lk_sub(at, last->at));
    if (length == 0 && link == LK_NO) return;
    along = last->along + length;
  }
  lk_push(*path, ((lk_waypoint){at, (float)along, link}));
}

// Each knot notes the cell that it was tied in.
static lk_spot spot_of(const lk_search *search, uint32_t knot) {
  return lk_spot_in(search->mesh, search->knots.at[knot].note, search->knots.at[knot].at);
}

// Turns the way to a knot round, so that each one's `parent` is the next.
static void reverse_knots(lk_knot *knots, uint32_t last) {
  for (uint32_t i = last, next = LK_NO; i != LK_NO;) {
    uint32_t parent = knots[i].parent;
    knots[i].parent = next;
    next = i;
    i = parent;
  }
}

// Writes the way from the knot `first`, through the funnel, to a spot, and gives the knots back.
static void add_stretch(lk_search *search, uint32_t first, lk_funnel funnel, lk_xy end,
                        uint32_t cell) {
  lk_knot *knots = search->knots.at;
  int side;
  uint32_t last = lk_last_knot(knots, funnel, end, &side);
  lk_push(search->knots, ((lk_knot){.at = end, .parent = last, .note = cell}));
  reverse_knots(knots, search->knots.count - 1);
  lk_spot from = spot_of(search, first);
  for (uint32_t i = knots[first].parent; i != LK_NO; i = knots[i].parent) {
    if (knots[i].parent != LK_NO && lk_is_plain(search->mesh, search->pass, from,
                                                spot_of(search, knots[i].parent).at, UINT32_MAX))
      continue;
    from = spot_of(search, i);
    add_waypoint(&search->path, from.at, LK_NO);
  }
  search->knots.count = first;
}

static lk_funnel start_stretch(lk_search *search, lk_xy start, uint32_t cell, uint32_t link) {
  lk_push(search->knots, ((lk_knot){.at = start, .parent = LK_NO, .note = cell}));
  add_waypoint(&search->path, spot_of(search, search->knots.count - 1).at, link);
  return lk_funnel_at(search->knots.count - 1);
}

bool lk_pull_path(lk_search *search, lk_spot end) {
  const lk_navmesh *mesh = search->mesh;
  const lk_label *labels = search->labels.at;
  uint64_t count = 0;
  for (uint32_t i = search->found; i != LK_NO; i = labels[i].parent) count++;
  search->path.count = 0;
  if (!lk_reserve_more(mesh->terrain->context, search->knots, 2 * count + 2) ||
      !lk_reserve(mesh->terrain->context, search->path, 2 * count + 2))
    return false;
  search->work += 1 + count;

  uint32_t first = search->knots.count, label = search->found;
  lk_funnel funnel =
      start_stretch(search, lk_to_grid(mesh, search->start.at), search->start.cell, LK_NO);
  for (; label != LK_NO && labels[label].parent != LK_NO; label = labels[label].parent) {
    const lk_portal *portal = exit_of(search, label);
    lk_xy left = lk_xy_of(portal->right), right = lk_xy_of(portal->left);
    if (portal->link == LK_NO) {
      funnel = lk_advance(&search->knots, funnel, left, right, 1, labels[label].cell);
      continue;
    }
    add_stretch(search, first, funnel, left, labels[label].cell);
    funnel = start_stretch(search, right, labels[labels[label].parent].cell, portal->link);
  }
  if (label != LK_NO) add_stretch(search, first, funnel, lk_to_grid(mesh, end.at), end.cell);
  return true;
}

// Takes back the last point if it is no corner, and lies on the way to the next.
static bool add_draped(const lk_navmesh *mesh, lk_waypoints *path, uint32_t corner, lk_vec at) {
  if (path->count > corner + 1) {
    lk_vec from = path->at[path->count - 2].at, middle = path->at[path->count - 1].at;
    double share = lk_share_along(lk_flat(from), lk_flat(at), lk_flat(middle));
    if (fabs(from.z + share * (at.z - from.z) - middle.z) <= DRAPE * mesh->terrain->metre)
      path->count--;
  }
  if (!lk_reserve_more(mesh->terrain->context, *path, 1)) return false;
  add_waypoint(path, at, LK_NO);
  return true;
}

// Walks the leg backwards, so that each cell's `came_from` leads on along it.
static bool drape_leg(lk_walker walker, lk_vec from, lk_vec to, lk_waypoints *path) {
  lk_navmesh *mesh = walker.mesh;
  uint32_t corner = path->count - 1;
  lk_spot end = lk_find_ground(mesh, walker.pass, to);
  lk_walk walk = {.is_clear = false};
  if (end.cell != LK_NO) walk = lk_walk_straight(mesh, walker.pass, end, from, UINT32_MAX);
  for (uint32_t index = walk.end.cell; walk.is_clear && index != end.cell;) {
    const lk_cell *cell = &mesh->cells.at[index];
    const lk_portal *portal = lk_portals_of(mesh, cell);
    while (portal->to != cell->came_from || portal->link != LK_NO) portal++;
    lk_xy a = lk_to_grid(mesh, from), b = lk_to_grid(mesh, to);
    lk_xy crossing = lk_cut_by_line(lk_xy_of(portal->left), lk_xy_of(portal->right), a, b);
    double share = lk_share_along(a, b, crossing);
    double done = lk_share_along(a, b, lk_to_grid(mesh, path->at[path->count - 1].at));
    if (share > done && share < 1 &&
        !add_draped(mesh, path, corner, lk_spot_in(mesh, index, lk_xy_mix(a, b, share)).at))
      return false;
    index = cell->came_from;
  }
  return add_draped(mesh, path, corner, to);
}

bool lk_drape_path(lk_walker walker, const lk_waypoints *corners, lk_waypoints *path) {
  path->count = 0;
  for (uint32_t i = 0; i < corners->count; i++) {
    lk_waypoint corner = corners->at[i];
    if (i > 0 && corner.link == LK_NO && walker.mesh->terrain->space.is_3d) {
      if (!drape_leg(walker, corners->at[i - 1].at, corner.at, path)) return false;
    } else {
      if (!lk_reserve_more(walker.mesh->terrain->context, *path, 1)) return false;
      lk_push(*path, corner);
    }
  }
  return true;
}
