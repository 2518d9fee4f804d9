#include "navigation/search.h"

#include <stdlib.h>

// A second way through a portal is kept if it saves this share of the whole path at either end.
#define WORTHWHILE 0.005f

// Room for this many labels is made at a time.
enum { SPARE_LABELS = 256 };

// What a label holds in `earlier` until it is followed.
enum { WAITING = INT32_MAX, OUTDONE = INT32_MAX - 1 };

bool lk_choose_end(lk_navmesh *mesh, lk_pass pass, lk_spot start, lk_vec goal, lk_spot *end,
                   lurk_outcome *outcome) {
  *end = lk_find_ground(mesh, pass, goal);
  *outcome = LURK_PATH_COMPLETE;
  if (end->cell != LK_NO && mesh->has_stale_islands &&
      lk_is_close_by(mesh, pass, start.cell, end->cell))
    return true;
  if (!lk_find_islands(mesh)) return false;
  if (end->cell != LK_NO && lk_island_of(mesh, end->cell) == lk_island_of(mesh, start.cell))
    return true;
  lk_reach(mesh, pass, start.cell);
  if (end->cell != LK_NO && lk_is_reached(mesh, end->cell)) return true;
  *end = lk_find_nearest_ground(mesh, pass, goal, true);
  *outcome = LURK_PATH_PARTIAL;
  return true;
}

// The lowest estimate sorts first, and of equals the latest, which is the farthest on.
static uint64_t key_of(float estimate, uint32_t label) {
  return (uint64_t)lk_bits_of(estimate) << 32 | ~label;
}

static float estimate_of(uint64_t key) { return lk_float_of((uint32_t)(key >> 32)); }

static void rise(uint64_t *heap, uint32_t at, uint64_t key) {
  for (; at > 0 && key < heap[(at - 1) / 2]; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
  heap[at] = key;
}

static void push(lk_keys *heap, uint64_t key) { rise(heap->at, heap->count++, key); }

// The hole sinks to the bottom with no test of the key, which nearly always belongs down there.
static uint64_t pop(lk_keys *heap) {
  uint64_t *at = heap->at, least = at[0], key = at[--heap->count];
  uint32_t hole = 0;
  at[heap->count] = UINT64_MAX;
  for (uint32_t child; (child = 2 * hole + 1) < heap->count; hole = child) {
    child += at[child + 1] < at[child];
    at[hole] = at[child];
  }
  rise(at, hole, key);
  return least;
}

static inline bool make_room(lk_search *search, uint32_t labels) {
  lk_context *context = search->mesh->terrain->context;
  return lk_reserve_more(context, search->labels, labels) &&
         lk_reserve(context, search->heap, (uint64_t)search->labels.count + labels + 1) &&
         lk_reserve_more(context, search->knots, 3 * (uint64_t)labels);
}

static lk_best *best_of(const lk_search *search, uint32_t id) {
  lk_best *best = &search->bests.at[id];
  bool counts = best->label < search->labels.count && search->labels.at[best->label].id == id;
  return counts ? best : NULL;
}

bool lk_begin_search(lk_search *search, lk_navmesh *mesh, lk_pass pass, lk_spot goal) {
  search->mesh = mesh;
  search->pass = pass;
  search->goal = goal;
  search->knots.count = search->labels.count = search->heap.count = 0;
  if (!make_room(search, 1) ||
      !lk_reserve(mesh->terrain->context, search->bests, mesh->portal_limit) ||
      !lk_reserve(mesh->terrain->context, search->entries, mesh->cells.count))
    return false;
  lk_push(search->knots, ((lk_knot){.at = lk_to_grid(mesh, goal.at), .parent = LK_NO}));
  lk_push(search->labels, ((lk_label){lk_funnel_at(0), LK_NO, goal.cell, LK_NO, LK_NO, WAITING}));
  push(&search->heap, key_of(0, 0));
  return true;
}

// The least that the whole path could cost, if it goes through this funnel's portal.
typedef struct promise {
  double cost;
  uint32_t knot; // Where that way leaves the funnel...
  lk_xy towards; // ...and for what.
} promise;

static inline promise promise_of(const lk_knot *knots, lk_funnel funnel, lk_xy target,
                                 double rate) {
  lk_xy left = knots[funnel.left].at, right = knots[funnel.right].at;
  lk_xy across = lk_xy_sub(right, left);
  double beyond = lk_xy_cross(across, lk_xy_sub(target, left));
  // To go through the portal and come back is as far as to go on to the target's mirror image.
  if (beyond < 0)
    target = lk_xy_add(
        target, lk_xy_scale((lk_xy){across.y, -across.x}, 2 * beyond / lk_xy_dot(across, across)));
  int side;
  uint32_t last = lk_last_knot(knots, funnel, target, &side);
  double cost = knots[last].cost + lk_xy_distance(knots[last].at, target);
  if (rate > 1)
    cost += (rate - 1) *
            lk_xy_distance(knots[last].at, lk_cut_by_line(left, right, knots[last].at, target));
  return (promise){cost, last, target};
}

static lk_funnel cross_link(lk_search *search, lk_funnel funnel, const lk_portal *portal,
                            double rate) {
  const lk_navmesh *mesh = search->mesh;
  const lurk_link_def *link = &mesh->terrain->links.at[portal->link];
  lk_xy near = lk_xy_of(portal->left), far = lk_xy_of(portal->right);
  lk_vec climb = lk_level(mesh->terrain->space, lk_between(link->from, link->to));
  double length = lk_xy_length((lk_xy){lk_xy_distance(near, far), climb.z * mesh->per_unit});
  lk_knots *knots = &search->knots;
  int side;
  uint32_t foot = lk_tie(knots, lk_last_knot(knots->at, funnel, near, &side), near, rate, 0);
  knots->at[knots->count] =
      (lk_knot){.at = far, .cost = knots->at[foot].cost + link->cost * length, .parent = foot};
  return lk_funnel_at(knots->count++);
}

// What holds for every portal of the cell that is being followed.
typedef struct outset {
  lk_xy target;
  double rate;
  float estimate, margin;
} outset;

static outset outset_of(const lk_search *search, uint32_t cell, float estimate) {
  return (outset){lk_to_grid(search->mesh, search->start.at), search->mesh->cells.at[cell].cost,
                  estimate, WORTHWHILE * estimate};
}

// Where the cost changes the way bends, so a funnel starts afresh from the likeliest crossing.
static lk_funnel refract(lk_knots *knots, lk_funnel funnel, const outset *from) {
  promise best = promise_of(knots->at, funnel, from->target, from->rate);
  lk_xy crossing = lk_cut_by_line(knots->at[funnel.left].at, knots->at[funnel.right].at,
                                  knots->at[best.knot].at, best.towards);
  return lk_funnel_at(lk_tie(knots, best.knot, crossing, from->rate, 0));
}

static inline lk_best merge(lk_search *search, lk_best old, lk_best own, bool leads, float margin) {
  if (leads && own.ends[0] <= old.ends[0] + margin && own.ends[1] <= old.ends[1] + margin)
    search->labels.at[old.label].earlier = OUTDONE;
  lk_best both = leads ? own : old;
  for (int i = 0; i < 2; i++) both.ends[i] = LK_MIN(old.ends[i], own.ends[i]);
  return both;
}

// On so short a portal, a way that came first by its estimate is nearly as good everywhere as any
// that comes later.
static inline bool is_narrow(const lk_portal *portal, const lk_best *rival) {
  return (float)(abs(portal->left.x - portal->right.x) + abs(portal->left.y - portal->right.y)) <
         WORTHWHILE * rival->estimate;
}

// Cells and portals that are close together mostly have numbers that are.
static inline void prefetch_way_on(const lk_search *search, const lk_portal *portal) {
  const uint32_t per_line = LK_CACHE_LINE / sizeof(lk_best), id = portal->id, to = portal->to;
  const lk_cell *cells = search->mesh->cells.at;
  lk_prefetch(lk_portals_of(search->mesh, &cells[to]));
  if (!search->is_cold) return;
  lk_prefetch_exits(search->mesh, &cells[to]);
  lk_prefetch(&cells[to - LK_MIN(to, 2)].portals);
  lk_prefetch(&cells[LK_MIN(to + 2, search->mesh->cells.count - 1)].portals);
  lk_prefetch(&search->entries.at[to]);
  lk_prefetch(&search->bests.at[id - LK_MIN(id, per_line)]);
  lk_prefetch(&search->bests.at[LK_MIN(id + per_line, search->bests.capacity)]);
}

// Returns the new label's key, or UINT64_MAX if this way through the portal is no better.
static inline uint64_t try_portal(lk_search *search, lk_label label, const lk_portal *portal,
                                  const outset *from) {
  const lk_cell *beyond = &search->mesh->cells.at[portal->to];
  bool is_start = portal->to == search->start.cell;
  if ((beyond->portals.count == 1 && !is_start) || !(portal->ways & LK_INWARD)) return UINT64_MAX;
  lk_best *rival = best_of(search, portal->id);
  bool is_late = rival && search->labels.at[rival->label].earlier != WAITING;
  if ((is_late && is_narrow(portal, rival)) || !lk_may_enter(search->mesh, search->pass, beyond))
    return UINT64_MAX;
  prefetch_way_on(search, portal);

  lk_knots *knots = &search->knots;
  uint32_t knot_count = knots->count;
  label.funnel = portal->link == LK_NO ? lk_advance(knots, label.funnel, lk_xy_of(portal->left),
                                                    lk_xy_of(portal->right), from->rate, 0)
                                       : cross_link(search, label.funnel, portal, from->rate);
  lk_best own = {search->labels.count, 0, {0, 0}};
  bool is_lesser = label.cell < portal->to;
  own.ends[!is_lesser] = (float)knots->at[label.funnel.left].cost;
  own.ends[is_lesser] = (float)knots->at[label.funnel.right].cost;
  bool adds =
      rival && LK_MAX(rival->ends[0] - own.ends[0], rival->ends[1] - own.ends[1]) > from->margin;
  // A cell with one way on offers no choice, so it is followed at once and needs no estimate.
  if ((adds || !is_late) && (rival || beyond->portals.count > 2))
    own.estimate = (float)promise_of(knots->at, label.funnel, from->target, from->rate).cost;
  bool leads = rival && !is_late && own.estimate < rival->estimate;
  if (rival && !adds && !leads) {
    knots->count = knot_count;
    return UINT64_MAX;
  }
  search->bests.at[portal->id] = rival ? merge(search, *rival, own, leads, from->margin) : own;
  if (beyond->cost != from->rate && portal->link == LK_NO)
    label.funnel = refract(knots, label.funnel, from);
  label.cell = portal->to;
  label.id = portal->id;
  lk_push(search->labels, label);
  return key_of(own.estimate > 0 ? own.estimate : from->estimate, own.label);
}

// Offers the last stretch, from a label in the start's cell to the start itself.
static uint64_t finish(lk_search *search, uint32_t index, lk_xy target) {
  lk_label label = search->labels.at[index];
  int side;
  const lk_knot *last =
      &search->knots.at[lk_last_knot(search->knots.at, label.funnel, target, &side)];
  double rate = search->mesh->cells.at[label.cell].cost;
  lk_push(search->labels, ((lk_label){label.funnel, index, LK_NO, LK_NO, LK_NO, WAITING}));
  return key_of((float)(last->cost + rate * lk_xy_distance(last->at, target)),
                search->labels.count - 1);
}

static uint32_t latest_entry(const lk_search *search, uint32_t cell) {
  uint32_t index = search->entries.at[cell];
  if (index >= search->labels.count) return LK_NO;
  const lk_label *label = &search->labels.at[index];
  return label->cell == cell && label->earlier != WAITING && label->earlier != OUTDONE ? index
                                                                                       : LK_NO;
}

// Follows a label through its cell. The best of the new labels is returned, not put on the heap,
// since it is usually the next to be followed.
static uint64_t follow(lk_search *search, uint64_t own_key) {
  uint32_t index = ~(uint32_t)own_key;
  lk_label label = search->labels.at[index];
  const lk_cell *cell = &search->mesh->cells.at[label.cell];
  const lk_portal *portals = lk_portals_of(search->mesh, cell);
  for (uint32_t i = 0; search->is_cold && i < cell->portals.count; i++)
    lk_prefetch(&search->bests.at[portals[i].id]);
  outset from = outset_of(search, label.cell, estimate_of(own_key));
  search->labels.at[index].earlier = latest_entry(search, label.cell);
  search->entries.at[label.cell] = index;
  uint64_t least =
      label.cell == search->start.cell ? finish(search, index, from.target) : UINT64_MAX;
  label.parent = index;
  for (label.portal = 0; label.portal < cell->portals.count; label.portal++) {
    if (portals[label.portal].id == label.id) continue;
    uint64_t key = try_portal(search, label, &portals[label.portal], &from);
    if (LK_MAX(key, least) != UINT64_MAX) push(&search->heap, LK_MAX(key, least));
    least = LK_MIN(key, least);
  }
  return least;
}

bool lk_run_search(lk_search *search, uint64_t limit) {
  lk_keys *heap = &search->heap;
  uint64_t key = UINT64_MAX;
  uint32_t room = 0;
  bool fits = true;
  while (!search->is_over && search->work < limit) {
    if (heap->count > 0 && heap->at[0] < key) {
      uint64_t held = key;
      key = pop(heap);
      if (held != UINT64_MAX) push(heap, held);
    }
    uint32_t index = ~(uint32_t)key,
             cell = key == UINT64_MAX ? LK_NO : search->labels.at[index].cell;
    if (cell == LK_NO) {
      search->is_over = true;
      search->found = key == UINT64_MAX ? LK_NO : search->labels.at[index].parent;
      return true;
    }
    if (search->labels.at[index].earlier == OUTDONE) {
      key = UINT64_MAX;
      continue;
    }
    uint32_t most_labels = search->mesh->cells.at[cell].portals.count + 1;
    if (most_labels > room && !(fits = make_room(search, room = most_labels + SPARE_LABELS))) break;
    room -= most_labels;
    key = follow(search, key);
    search->work++;
  }
  if (key != UINT64_MAX) push(heap, key);
  return fits;
}

// The best of the ways into the start's cell that have already been followed, or LK_NO.
static uint32_t best_way_in(lk_search *search, lk_xy target) {
  uint32_t found = LK_NO;
  uint64_t least = UINT64_MAX;
  for (uint32_t i = latest_entry(search, search->start.cell); i != LK_NO;
       i = search->labels.at[i].earlier) {
    uint64_t key = finish(search, i, target);
    search->labels.count--;
    if (key < least) least = key, found = i;
  }
  return found;
}

// A dead end is passed over unless the start is in it, so the ways to its mouth wait once more.
static void reopen_mouth(lk_search *search) {
  const lk_cell *cell = &search->mesh->cells.at[search->start.cell];
  if (cell->portals.count != 1) return;
  for (uint32_t i = latest_entry(search, lk_portals_of(search->mesh, cell)->to); i != LK_NO;) {
    uint32_t earlier = search->labels.at[i].earlier;
    search->labels.at[i].earlier = WAITING;
    lk_push(search->heap, key_of(0, i));
    i = earlier;
  }
}

bool lk_aim_search(lk_search *search, lk_spot start) {
  if (!make_room(search, 1)) return false;
  lk_xy target = lk_to_grid(search->mesh, start.at);
  search->start = start;
  search->found = best_way_in(search, target);
  search->is_over = search->found != LK_NO;
  if (search->is_over) return true;

  reopen_mouth(search);
  uint32_t count = search->heap.count;
  search->heap.count = 0;
  search->work += count / 2;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t index = ~(uint32_t)search->heap.at[i];
    lk_label label = search->labels.at[index];
    if (label.cell == LK_NO || label.earlier == OUTDONE) continue;
    double rate = search->mesh->cells.at[label.cell].cost;
    float estimate = (float)promise_of(search->knots.at, label.funnel, target, rate).cost;
    if (label.id != LK_NO && search->bests.at[label.id].label == index)
      search->bests.at[label.id].estimate = estimate;
    push(&search->heap, key_of(estimate, index));
  }
  return true;
}

void lk_search_release(lk_context *context, lk_search *search) {
  void *const arrays[] = {search->knots.at,   search->labels.at, search->bests.at,
                          search->entries.at, search->heap.at,   search->path.at};
  for (size_t i = 0; i < LK_COUNT(arrays); i++) lk_release(context, arrays[i]);
}
