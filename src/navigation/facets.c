// Merges triangles into convex facets, taking out the longest edges first.
#include "base/sort.h"
#include "navigation/carver.h"

// The face of a half that is free and has not been given its facet.
#define UNNUMBERED (LK_NO - 1)

static uint32_t count_sides(const lk_half *halves, uint32_t first) {
  uint32_t count = 1;
  for (uint32_t half = halves[first].next; half != first; half = halves[half].next) count++;
  return count;
}

// Whether the corner at the start of a half would be convex, or straight, without that edge.
static bool stays_convex(const lk_carver *carver, uint32_t half) {
  uint32_t arriving = carver->halves.at[half].previous, leaving = carver->halves.at[half ^ 1].next;
  return arriving != (leaving ^ 1) &&
         lk_peg_side(lk_half_start(carver, arriving), lk_half_start(carver, half),
                     lk_half_start(carver, leaving ^ 1)) >= 0;
}

static void try_merging(lk_carver *carver, uint32_t half) {
  lk_half *halves = carver->halves.at;
  if (!stays_convex(carver, half) || !stays_convex(carver, half ^ 1) ||
      count_sides(halves, half) + count_sides(halves, half ^ 1) - 2 > LK_MOST_CORNERS)
    return;
  lk_chain(carver, halves[half].previous, halves[half ^ 1].next);
  lk_chain(carver, halves[half ^ 1].previous, halves[half].next);
  halves[half].face = halves[half ^ 1].face = LK_NO;
}

static bool merge(lk_carver *carver) {
  uint32_t first = 2 * carver->outline.count, count = (carver->halves.count - first) / 2;
  if (!lk_reserve(carver->context, carver->keys, count) ||
      !lk_reserve(carver->context, carver->spare_keys, count))
    return false;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t half = first + 2 * i;
    lk_xy along =
        lk_xy_sub(lk_xy_of(lk_half_start(carver, half)), lk_xy_of(lk_half_start(carver, half ^ 1)));
    uint32_t bits = lk_bits_of((float)lk_xy_dot(along, along));
    carver->keys.at[i] = (uint64_t)(bits >> 16) << 32 | half;
  }
  lk_sort_unique_keys(carver->keys.at, carver->spare_keys.at, count);
  while (count-- > 0) try_merging(carver, (uint32_t)carver->keys.at[count]);
  return true;
}

static bool list_facets(lk_carver *carver) {
  lk_half *halves = carver->halves.at;
  lk_indices *firsts = &carver->scratch;
  firsts->count = 0;
  for (uint32_t i = 0; i < carver->halves.count; i++)
    if (halves[i].face != LK_NO) halves[i].face = UNNUMBERED;
  for (uint32_t i = 0; i < carver->halves.count; i++) {
    if (halves[i].face != UNNUMBERED) continue;
    for (uint32_t half = i; halves[half].face == UNNUMBERED; half = halves[half].next)
      halves[half].face = firsts->count;
    lk_push(*firsts, i);
  }
  if (!lk_reserve(carver->context, carver->facets, firsts->count)) return false;
  for (uint32_t i = 0; i < firsts->count; i++) {
    lk_facet *facet = &carver->facets.at[carver->facets.count++];
    uint32_t half = firsts->at[i];
    facet->count = count_sides(halves, half);
    for (uint32_t corner = 0; corner < facet->count; corner++, half = halves[half].next) {
      facet->corners[corner] = lk_half_start(carver, half);
      facet->across[corner] = halves[half ^ 1].face;
    }
  }
  return true;
}

// One convex ring of ground, with nothing on it, is its own facet.
static bool take_as_it_is(lk_carver *carver) {
  const lk_stroke *strokes = carver->strokes.at;
  lk_facet facet = {.count = carver->strokes.count};
  if (facet.count < 3 || facet.count > LK_MOST_CORNERS) return false;
  for (uint32_t i = 0; i < facet.count; i++) {
    if (strokes[i].weight != LK_GROUND && strokes[i].weight != -LK_GROUND) return false;
    facet.corners[i] = strokes[i].weight == LK_GROUND ? strokes[i].to : strokes[i].from;
    facet.across[i] = LK_NO;
  }
  if (!lk_is_convex(facet.corners, facet.count)) return false;
  lk_push(carver->facets, facet);
  return true;
}

bool lk_is_convex(const lk_peg *ring, uint32_t count) {
  bool has_area = false;
  for (uint32_t i = 0, last = count - 1; i < count; last = i++) {
    for (uint32_t other = 0; other < count; other++) {
      int64_t side = lk_peg_side(ring[last], ring[i], ring[other]);
      if (side < 0 || (other != i && lk_same_peg(ring[other], ring[i]))) return false;
      has_area |= side > 0;
    }
  }
  return has_area;
}

bool lk_carve(lk_carver *carver) {
  carver->facets.count = 0;
  bool carved = lk_reserve(carver->context, carver->facets, 1) &&
                (carver->strokes.count == 0 || take_as_it_is(carver) ||
                 (lk_snap_strokes(carver) && lk_trace_outline(carver) && lk_triangulate(carver) &&
                  merge(carver) && list_facets(carver)));
  carver->strokes.count = 0;
  return carved;
}

void lk_carver_release(lk_carver *carver) {
  void *const arrays[] = {carver->strokes.at,    carver->facets.at, carver->vertices.at,
                          carver->pinned.at,     carver->edges.at,  carver->outline.at,
                          carver->swept.at,      carver->halves.at, carver->keys.at,
                          carver->spare_keys.at, carver->scratch.at};
  for (size_t i = 0; i < LK_COUNT(arrays); i++) lk_release(carver->context, arrays[i]);
}
