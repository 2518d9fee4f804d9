#include "navigation/ripple.h"

// A second wave through a portal is kept if it saves this share of the way to either end.
#define WORTHWHILE 0.001

#define EVERY_DOOR ((lk_pass){UINT32_MAX, LK_NO})

static bool is_later(lk_crest a, lk_crest b) {
  return (a.least > b.least) | ((a.least >= b.least) & (a.wave > b.wave));
}

static void raise_crest(lk_crest *heap, uint32_t at, lk_crest crest) {
  for (; at > 0 && is_later(heap[(at - 1) / 2], crest); at = (at - 1) / 2)
    heap[at] = heap[(at - 1) / 2];
  heap[at] = crest;
}

// The hole sinks to the bottom with no test of the last crest, which nearly always belongs there.
static void drop_nearest_crest(lk_ripple *ripple) {
  lk_crest *heap = ripple->heap.at;
  uint32_t count = --ripple->heap.count, hole = 0;
  for (uint32_t child; (child = 2 * hole + 1) < count; hole = child) {
    child += is_later(heap[child], heap[child + 1]) & (child + 1 < count);
    heap[hole] = heap[child];
  }
  raise_crest(heap, hole, heap[count]);
}

static inline void launch(lk_ripple *ripple, lk_wave wave, double least) {
  raise_crest(ripple->heap.at, ripple->heap.count++, (lk_crest){least, ripple->waves.count});
  lk_push(ripple->waves, wave);
}

static bool make_room(lk_ripple *ripple, uint32_t waves) {
  lk_context *context = ripple->mesh->terrain->context;
  return lk_reserve_more(context, ripple->waves, waves) &&
         lk_reserve_more(context, ripple->heap, waves) &&
         lk_reserve_more(context, ripple->knots, 2 * (uint64_t)waves);
}

// Clear of shut doors if it can be, so that a way counts as past one only if it went through.
static lk_spot ground_for(const lk_navmesh *mesh, lk_vec place) {
  lk_spot spot = lk_find_footing(mesh, LK_ANYONE, place);
  return spot.cell != LK_NO ? spot : lk_find_nearest_ground(mesh, EVERY_DOOR, place, false);
}

bool lk_begin_ripple(lk_ripple *ripple, lk_navmesh *mesh, lk_vec source) {
  lk_context *context = mesh->terrain->context;
  ripple->mesh = mesh;
  ripple->source = ground_for(mesh, source);
  ripple->knots.count = ripple->waves.count = ripple->heap.count = 0;
  uint32_t cell = ripple->source.cell;
  if (cell == LK_NO) return true;
  if (!make_room(ripple, 64) ||
      !lk_reserve(context, ripple->fronts, 2 * (uint64_t)mesh->portal_limit) ||
      !lk_reserve(context, ripple->entries, mesh->cells.count))
    return false;
  lk_push(ripple->knots,
          ((lk_knot){.at = lk_to_grid(mesh, ripple->source.at), .parent = LK_NO, .note = cell}));
  launch(ripple, (lk_wave){.funnel = lk_funnel_at(0), .cell = cell, .portal = LK_NO}, 0);
  return true;
}

static lk_front front_of(const lk_ripple *ripple, uint32_t portal, bool is_past_door) {
  lk_front front = ripple->fronts.at[2 * (size_t)portal + is_past_door];
  const lk_wave *wave = front.wave < ripple->waves.count ? &ripple->waves.at[front.wave] : NULL;
  if (wave && wave->portal == portal && wave->is_past_door == is_past_door) return front;
  return (lk_front){LK_NO, {INFINITY, INFINITY}};
}

static bool gains_on(lk_front own, lk_front old) {
  return own.ends[0] * (1 + WORTHWHILE) + 1 < old.ends[0] ||
         own.ends[1] * (1 + WORTHWHILE) + 1 < old.ends[1];
}

static void pass_portal(lk_ripple *ripple, lk_wave from, const lk_portal *portal, double least) {
  lk_knots *knots = &ripple->knots;
  uint32_t knot_count = knots->count;
  lk_xy left = lk_xy_of(portal->left), right = lk_xy_of(portal->right);
  lk_wave wave = {.funnel = lk_advance(knots, from.funnel, left, right, 1, from.cell),
                  .cell = portal->to,
                  .portal = portal->id,
                  .is_past_door = from.is_past_door || ripple->mesh->cells.at[portal->to].locks};
  double costs[] = {knots->at[wave.funnel.left].cost, knots->at[wave.funnel.right].cost};
  // Both cells must agree on which end is which.
  bool is_lesser = from.cell < portal->to;
  lk_front own = {ripple->waves.count, {(float)costs[is_lesser], (float)costs[!is_lesser]}};
  lk_front old = front_of(ripple, portal->id, wave.is_past_door);
  if (!gains_on(own, old) ||
      (wave.is_past_door && !gains_on(own, front_of(ripple, portal->id, false)))) {
    knots->count = knot_count;
    return;
  }
  for (int i = 0; i < 2; i++) own.ends[i] = LK_MIN(own.ends[i], old.ends[i]);
  ripple->fronts.at[2 * (size_t)portal->id + wave.is_past_door] = own;
  const lk_cell *beyond = &ripple->mesh->cells.at[portal->to];
  lk_prefetch(lk_portals_of(ripple->mesh, beyond));
  if (lk_outgrows_cache(ripple->mesh)) lk_prefetch_exits(ripple->mesh, beyond);
  const lk_knot *apex = &knots->at[wave.funnel.apex];
  double by_apex = apex->cost + lk_distance_to_segment(left, right, apex->at);
  launch(ripple, wave, LK_MAX(least, by_apex));
}

static uint32_t latest_entry(const lk_ripple *ripple, uint32_t cell) {
  uint32_t index = ripple->entries.at[cell];
  if (index >= ripple->waves.count) return LK_NO;
  const lk_wave *wave = &ripple->waves.at[index];
  return wave->cell == cell && wave->is_followed ? index : LK_NO;
}

static bool follow_nearest(lk_ripple *ripple) {
  lk_crest crest = ripple->heap.at[0];
  const lk_cell *cell = &ripple->mesh->cells.at[ripple->waves.at[crest.wave].cell];
  if (!make_room(ripple, cell->portals.count)) return false;
  drop_nearest_crest(ripple);

  lk_wave *wave = &ripple->waves.at[crest.wave];
  wave->earlier = latest_entry(ripple, wave->cell);
  wave->is_followed = true;
  wave->least = crest.least;
  ripple->entries.at[wave->cell] = crest.wave;
  const lk_portal *portals = lk_portals_of(ripple->mesh, cell);
  for (uint32_t i = 0; i < cell->portals.count; i++) {
    lk_prefetch(&ripple->fronts.at[2 * (size_t)portals[i].id]);
    lk_prefetch(&ripple->mesh->cells.at[portals[i].to].portals);
    lk_prefetch(&ripple->entries.at[portals[i].to]);
  }
  for (uint32_t i = 0; i < cell->portals.count; i++)
    if (portals[i].id != wave->portal && portals[i].link == LK_NO)
      pass_portal(ripple, *wave, &portals[i], crest.least);
  return true;
}

// The best ways to a point so far.
typedef struct contest {
  lk_xy point;
  double costs[2];
  uint32_t waves[2], knots[2];
} contest;

static void enter_contest(const lk_ripple *ripple, contest *best, uint32_t index) {
  const lk_wave *wave = &ripple->waves.at[index];
  int side, kind = wave->is_past_door;
  uint32_t knot = lk_last_knot(ripple->knots.at, wave->funnel, best->point, &side);
  double cost =
      ripple->knots.at[knot].cost + lk_xy_distance(ripple->knots.at[knot].at, best->point);
  cost = LK_MAX(cost, wave->least); // Not even by rounding may a wave beat its promise.
  if (cost > best->costs[kind] || (cost == best->costs[kind] && index > best->waves[kind])) return;
  best->costs[kind] = cost;
  best->waves[kind] = index;
  best->knots[kind] = knot;
}

bool lk_ripple_to(lk_ripple *ripple, lk_vec place, double limit, lk_arrival *arrival) {
  const lk_navmesh *mesh = ripple->mesh;
  *arrival = (lk_arrival){.knots = {LK_NO, LK_NO}};
  if (ripple->source.cell == LK_NO) return true;
  lk_spot end = arrival->end = ground_for(mesh, place);
  if (end.cell == LK_NO) return true;
  limit *= mesh->per_unit;
  contest best = {lk_to_grid(mesh, end.at), {limit, limit}, {LK_NO, LK_NO}, {LK_NO, LK_NO}};
  for (uint32_t i = latest_entry(ripple, end.cell); i != LK_NO; i = ripple->waves.at[i].earlier)
    enter_contest(ripple, &best, i);
  while (ripple->heap.count > 0 && ripple->heap.at[0].least <= best.costs[0]) {
    uint32_t wave = ripple->heap.at[0].wave;
    if (!follow_nearest(ripple)) return false;
    if (ripple->waves.at[wave].cell == end.cell) enter_contest(ripple, &best, wave);
  }
  arrival->knots[0] = best.knots[0];
  if (best.costs[1] < best.costs[0]) arrival->knots[1] = best.knots[1];
  return true;
}

bool lk_trace_ripple(lk_ripple *ripple, uint32_t knot, lk_spot end) {
  lk_navmesh *mesh = ripple->mesh;
  const lk_knot *knots = ripple->knots.at;
  uint32_t count = 1;
  for (uint32_t i = knot; i != LK_NO; i = knots[i].parent) count++;
  if (!lk_reserve(mesh->terrain->context, ripple->corners, count)) return false;
  ripple->corners.count = count;
  ripple->corners.at[--count] = (lk_waypoint){.at = end.at, .link = LK_NO};
  lk_xy next = lk_to_grid(mesh, end.at);
  for (uint32_t i = knot; i != LK_NO; next = knots[i].at, i = knots[i].parent) {
    // A corner of the game's own navmesh may be on a solid, which would then count as crossed.
    lk_xy outwards =
        lk_xy_sub(lk_xy_unit(knots[i].heading), lk_xy_unit(lk_xy_sub(next, knots[i].at)));
    lk_xy clear = lk_xy_add(knots[i].at, lk_xy_scale(lk_xy_unit(outwards), i ? LK_SKIN / 2.0 : 0));
    ripple->corners.at[--count] =
        (lk_waypoint){.at = lk_spot_in(mesh, knots[i].note, clear).at, .link = LK_NO};
  }
  return lk_drape_path((lk_walker){mesh, EVERY_DOOR}, &ripple->corners, &ripple->path);
}

void lk_ripple_release(lk_context *context, lk_ripple *ripple) {
  void *const arrays[] = {ripple->knots.at,   ripple->waves.at, ripple->fronts.at,
                          ripple->entries.at, ripple->heap.at,  ripple->corners.at,
                          ripple->path.at};
  for (size_t i = 0; i < LK_COUNT(arrays); i++) lk_release(context, arrays[i]);
}
