// From the labels that a search found to a path: one funnel through their portals, start to end.
#include "navigation/search.h"

// A point is left out of a draped path if the line passes within this many metres of it.
#define DRAPE 0.002

typedef struct puller {
  lk_search *search;
  bool draped;
  uint32_t first_knot; // Of the stretch in hand, which ends at a link or at the path's end.
  uint32_t label;      // The one whose cell the path has been written up to.
} puller;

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

static lk_vec place_in(const lk_search *search, uint32_t label, lk_xy point) {
  return lk_spot_in(search->mesh, search->labels.at[label].cell, point).at;
}

// Takes back the last point if it is no corner, and lies on the way to the next.
static void add_draped(lk_search *search, uint32_t corner, lk_vec at) {
  lk_waypoints *path = &search->path;
  if (path->count > corner + 1) {
    lk_vec from = path->at[path->count - 2].at, middle = path->at[path->count - 1].at;
    double share = lk_share_along(lk_flat(from), lk_flat(at), lk_flat(middle));
    double stray = fabs(from.z + share * (at.z - from.z) - middle.z);
    if (stray <= DRAPE * search->mesh->terrain->metre) path->count--;
  }
  add_waypoint(path, at, LK_NO);
}

// Writes the leg to a knot, which notes the label in whose cell it was tied.
static void add_leg(puller *p, lk_xy from, const lk_knot *to) {
  lk_search *search = p->search;
  uint32_t corner = search->path.count - 1;
  for (; p->draped && p->label != to->note; p->label = search->labels.at[p->label].parent) {
    const lk_portal *portal = exit_of(search, p->label);
    lk_xy crossing = lk_cut_by_line(lk_xy_of(portal->left), lk_xy_of(portal->right), from, to->at);
    add_draped(search, corner, place_in(search, p->label, crossing));
  }
  add_draped(search, corner, place_in(search, to->note, to->at));
}

// Writes the way through the funnel to a point in a label's cell, and gives the knots back.
static void finish_stretch(puller *p, lk_funnel funnel, uint32_t label, lk_xy point) {
  lk_knots *knots = &p->search->knots;
  int side;
  uint32_t last = lk_last_knot(knots->at, funnel, point, &side), next = LK_NO;
  if (last != p->first_knot && lk_xy_same(knots->at[last].at, point)) last = knots->at[last].parent;
  lk_push(*knots, ((lk_knot){point, 0, last, label}));
  for (uint32_t i = knots->count - 1; i != LK_NO;) {
    uint32_t parent = knots->at[i].parent;
    knots->at[i].parent = next;
    next = i;
    i = parent;
  }
  for (uint32_t i = p->first_knot; knots->at[i].parent != LK_NO; i = knots->at[i].parent)
    add_leg(p, knots->at[i].at, &knots->at[knots->at[i].parent]);
  knots->count = p->first_knot;
}

static lk_funnel start_stretch(puller *p, uint32_t label, lk_xy point, uint32_t link) {
  add_waypoint(&p->search->path, place_in(p->search, label, point), link);
  lk_push(p->search->knots, ((lk_knot){point, 0, LK_NO, label}));
  p->label = label;
  return lk_funnel_at(p->first_knot);
}

bool lk_pull_path(lk_search *search, lk_spot end, bool draped) {
  const lk_navmesh *mesh = search->mesh;
  const lk_label *labels = search->labels.at;
  uint64_t count = 0;
  for (uint32_t i = search->found; i != LK_NO; i = labels[i].parent) count++;
  search->path.count = 0;
  if (!lk_reserve_more(mesh->terrain->context, search->knots, 2 * count + 2) ||
      !lk_reserve(mesh->terrain->context, search->path, 3 * count + 2))
    return false;
  search->work += 1 + count / 2;
  if (search->found == LK_NO) {
    add_waypoint(&search->path, search->start.at, LK_NO);
    return true;
  }

  puller p = {search, draped && mesh->terrain->space.is_3d, search->knots.count, 0};
  uint32_t label = search->found;
  lk_funnel funnel = start_stretch(&p, label, lk_to_grid(mesh, search->start.at), LK_NO);
  for (; labels[label].parent != LK_NO; label = labels[label].parent) {
    const lk_portal *portal = exit_of(search, label);
    lk_xy left = lk_xy_of(portal->right), right = lk_xy_of(portal->left);
    if (portal->link == LK_NO) {
      funnel = lk_advance(&search->knots, funnel, left, right, 1, label);
      continue;
    }
    finish_stretch(&p, funnel, label, left);
    funnel = start_stretch(&p, labels[label].parent, right, portal->link);
  }
  finish_stretch(&p, funnel, label, lk_to_grid(mesh, end.at));
  return true;
}
