// Fills the free side of the outline with Delaunay triangles.
//
// A sweep does the filling. Each free gap between two swept edges keeps the rim of what is still
// unfilled as a chain of half-edges, from its upper edge round to its lower one. A new vertex joins
// the chain and cuts off every ear that it can. Flips then make the triangles as fat as they can
// be.
#include "navigation/carver.h"

// Returns the half that runs from a to b.
static uint32_t add_edge(lk_carver *carver, uint32_t a, uint32_t b) {
  lk_push(carver->halves, ((lk_half){a, LK_NO, LK_NO, 0}));
  lk_push(carver->halves, ((lk_half){b, LK_NO, LK_NO, 0}));
  return carver->halves.count - 2;
}

static uint32_t end_of(const lk_carver *carver, uint32_t half) {
  return carver->halves.at[half ^ 1].from;
}

// Makes a triangle of a half and the next, and returns the half that replaces them in the chain.
static uint32_t cut_ear(lk_carver *carver, uint32_t first) {
  const lk_half *halves = carver->halves.at;
  uint32_t second = halves[first].next, before = halves[first].previous;
  uint32_t after = halves[second].next;
  uint32_t shortcut = add_edge(carver, halves[first].from, end_of(carver, second));
  if (before != LK_NO) lk_chain(carver, before, shortcut);
  if (after != LK_NO) lk_chain(carver, shortcut, after);
  lk_chain(carver, second, shortcut ^ 1);
  lk_chain(carver, shortcut ^ 1, first);
  return shortcut;
}

// Whether a half and the next make an ear that the sweep has wholly passed.
static bool is_ear(const lk_carver *carver, uint32_t first, uint32_t vertex) {
  uint32_t second = carver->halves.at[first].next;
  return carver->halves.at[first].from <= vertex && end_of(carver, second) <= vertex &&
         lk_peg_side(lk_half_start(carver, first), lk_half_start(carver, second),
                     lk_half_start(carver, second ^ 1)) > 0;
}

static uint32_t fan_down(lk_carver *carver, uint32_t leaving, uint32_t vertex) {
  while (is_ear(carver, leaving, vertex)) leaving = cut_ear(carver, leaving);
  return leaving;
}

static uint32_t fan_up(lk_carver *carver, uint32_t arriving, uint32_t vertex) {
  while (is_ear(carver, carver->halves.at[arriving].previous, vertex))
    arriving = cut_ear(carver, carver->halves.at[arriving].previous);
  return arriving;
}

static void close_gap(lk_carver *carver, uint32_t lower, uint32_t upper) {
  const lk_half *halves = carver->halves.at;
  lk_chain(carver, lower, upper);
  while (halves[halves[upper].next].next != lower) upper = cut_ear(carver, upper);
}

// Where a vertex meets the chains of the gaps below and above it. LK_NO for a gap that is not free.
typedef struct junction {
  uint32_t down, up;
} junction;

// A swept edge notes the half that leaves the latest vertex in the gap above it. That vertex is in
// view of any new one in the gap.
static junction split_gap(lk_carver *carver, uint32_t latest, uint32_t vertex) {
  uint32_t before = carver->halves.at[latest].previous;
  uint32_t bridge = add_edge(carver, vertex, carver->halves.at[latest].from);
  lk_chain(carver, bridge, latest);
  lk_chain(carver, before, bridge ^ 1);
  uint32_t down = fan_down(carver, bridge, vertex);
  return (junction){down, fan_up(carver, bridge ^ 1, vertex)};
}

static junction end_edges(lk_carver *carver, const lk_swept *ending, uint32_t count,
                          uint32_t vertex) {
  const lk_edge *edges = carver->outline.at;
  uint32_t lowest = ending[0].edge, highest = ending[count - 1].edge;
  junction met = {LK_NO, LK_NO};
  for (uint32_t i = 1; i < count; i++)
    if (edges[ending[i].edge].is_free_below)
      close_gap(carver, 2 * ending[i - 1].edge, 2 * ending[i].edge + 1);
  if (edges[lowest].is_free_below) met.down = fan_down(carver, 2 * lowest + 1, vertex);
  if (edges[highest].is_free_above) met.up = fan_up(carver, 2 * highest, vertex);
  return met;
}

static void start_edges(lk_carver *carver, lk_swept *starting, uint32_t count, junction met) {
  if (met.down != LK_NO) {
    starting[-1].note = met.down;
    lk_chain(carver, count ? 2 * starting[0].edge + 1 : met.up, met.down);
  }
  for (uint32_t i = 0; i < count; i++) {
    uint32_t edge = starting[i].edge;
    if (!carver->outline.at[edge].is_free_above) continue;
    starting[i].note = 2 * edge;
    lk_chain(carver, i + 1 < count ? 2 * (edge + 1) + 1 : met.up, 2 * edge);
  }
}

static void fill(lk_carver *carver) {
  const lk_edge *edges = carver->outline.at;
  for (uint32_t vertex = 0, next = 0; vertex < carver->vertices.count; vertex++) {
    if (!carver->pinned.at[vertex]) continue;
    uint32_t ending, place = lk_sweep_find(carver, edges, vertex, &ending), first = next;
    while (next < carver->outline.count && edges[next].from == vertex) next++;
    lk_swept *swept = carver->swept.at + place;
    junction met = {LK_NO, LK_NO};
    if (ending > 0)
      met = end_edges(carver, swept, ending, vertex);
    else if (edges[first].is_free_below)
      met = split_gap(carver, swept[-1].note, vertex);
    lk_sweep_replace(carver, place, ending, first, next - first);
    start_edges(carver, swept, next - first, met);
  }
}

// Whether d is inside the circle through a, b and c beyond any doubt. So flips always end.
static bool is_in_circle(lk_peg a, lk_peg b, lk_peg c, lk_peg d) {
  const lk_peg corners[] = {a, b, c, a, b};
  double sum = 0, size = 0;
  for (int i = 0; i < 3; i++) {
    lk_xy arm = lk_xy_sub(lk_xy_of(corners[i]), lk_xy_of(d));
    double term = lk_xy_dot(arm, arm) * (double)lk_peg_side(d, corners[i + 1], corners[i + 2]);
    sum += term;
    size += fabs(term);
  }
  return sum > 1e-14 * size;
}

// Flips the edge if it should be, and lists the four round it.
static bool flip(lk_carver *carver, uint32_t half, uint32_t rim[4]) {
  lk_half *halves = carver->halves.at;
  rim[0] = halves[half].next, rim[1] = halves[half].previous;
  rim[2] = halves[half ^ 1].next, rim[3] = halves[half ^ 1].previous;
  if (!is_in_circle(lk_half_start(carver, half), lk_half_start(carver, rim[0]),
                    lk_half_start(carver, rim[1]), lk_half_start(carver, rim[3])))
    return false;
  halves[half].from = halves[rim[3]].from;
  halves[half ^ 1].from = halves[rim[1]].from;
  const uint32_t triangles[2][3] = {{half, rim[1], rim[2]}, {half ^ 1, rim[3], rim[0]}};
  for (int t = 0; t < 2; t++)
    for (int i = 0; i < 3; i++) lk_chain(carver, triangles[t][i], triangles[t][(i + 1) % 3]);
  return true;
}

// While an edge waits to be looked at, the `face` of its first half is 1.
static void fatten(lk_carver *carver) {
  lk_indices *waiting = &carver->scratch;
  lk_half *halves = carver->halves.at;
  uint32_t fixed = 2 * carver->outline.count;
  waiting->count = 0;
  for (uint32_t half = fixed; half < carver->halves.count; half += 2) {
    halves[half].face = 1;
    lk_push(*waiting, half);
  }
  while (waiting->count > 0) {
    uint32_t half = waiting->at[--waiting->count], rim[4];
    halves[half].face = 0;
    if (!flip(carver, half, rim)) continue;
    for (int i = 0; i < 4; i++) {
      uint32_t first = rim[i] & ~1u;
      if (first < fixed || halves[first].face) continue;
      halves[first].face = 1;
      lk_push(*waiting, first);
    }
  }
}

bool lk_triangulate(lk_carver *carver) {
  // A plane graph has fewer than three edges for each vertex.
  uint64_t most_edges = 3 * (uint64_t)carver->vertices.count;
  if (!lk_reserve(carver->context, carver->halves, 2 * most_edges) ||
      !lk_reserve(carver->context, carver->scratch, 2 * most_edges))
    return false;
  carver->halves.count = carver->swept.count = 0;
  // From here on, the pinned vertices are those that the outline has.
  for (uint32_t i = 0; i < carver->vertices.count; i++) carver->pinned.at[i] = false;
  for (uint32_t i = 0; i < carver->outline.count; i++) {
    lk_edge edge = carver->outline.at[i];
    lk_half *pair = &carver->halves.at[add_edge(carver, edge.from, edge.to)];
    pair[0].face = edge.is_free_above ? 0 : LK_NO;
    pair[1].face = edge.is_free_below ? 0 : LK_NO;
    carver->pinned.at[edge.from] = carver->pinned.at[edge.to] = true;
  }
  fill(carver);
  fatten(carver);
  return true;
}
