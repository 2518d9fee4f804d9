// Snap rounding: strokes that cross become edges that meet only at their ends.
//
// Every end and every crossing makes its grid square "hot", and each stroke is bent through the
// middle of each hot square that it passes. No stroke moves by more than half a square's diagonal.
#include "base/sort.h"
#include "navigation/carver.h"

#include <stdlib.h>
#include <string.h>

bool lk_add_strokes(lk_carver *carver, const lk_peg *ring, uint32_t count, int32_t weight) {
  if (!lk_reserve_more(carver->context, carver->strokes, count)) return false;
  for (uint32_t i = 0, last = count - 1; i < count; last = i++) {
    lk_peg a = ring[last], b = ring[i];
    if (lk_same_peg(a, b)) continue;
    lk_stroke stroke = {a, b, weight}, reversed = {b, a, -weight};
    lk_push(carver->strokes, lk_peg_key(a) < lk_peg_key(b) ? stroke : reversed);
  }
  return true;
}

static bool reserve_keys(lk_carver *carver, uint64_t extra) {
  return lk_reserve_more(carver->context, carver->keys, extra) &&
         lk_reserve(carver->context, carver->spare_keys, carver->keys.count + extra);
}

static bool are_opposite(int64_t a, int64_t b) { return (a < 0 && b > 0) || (a > 0 && b < 0); }

// Where rounding leaves the square in doubt, both are made hot. An extra one does no harm.
static bool heat_crossing(lk_carver *carver, lk_stroke s, lk_stroke t) {
  if (lk_peg_key(t.from) < lk_peg_key(s.from)) return heat_crossing(carver, t, s);
  int64_t before = lk_peg_side(t.from, t.to, s.from), after = lk_peg_side(t.from, t.to, s.to);
  if (!are_opposite(before, after) ||
      !are_opposite(lk_peg_side(s.from, s.to, t.from), lk_peg_side(s.from, s.to, t.to)))
    return true;
  if (!reserve_keys(carver, 4)) return false;
  const double doubt = 1e-6;
  lk_xy at = lk_xy_mix(lk_xy_of(s.from), lk_xy_of(s.to), (double)before / (double)(before - after));
  lk_peg low = lk_peg_at((lk_xy){at.x - doubt, at.y - doubt});
  lk_peg high = lk_peg_at((lk_xy){at.x + doubt, at.y + doubt});
  for (int32_t x = low.x; x <= high.x; x++)
    for (int32_t y = low.y; y <= high.y; y++) lk_push(carver->keys, lk_peg_key((lk_peg){x, y}));
  return true;
}

// Puts the strokes' indices in `scratch`, by the x that they start at.
static bool order_strokes(lk_carver *carver) {
  uint32_t count = carver->strokes.count;
  carver->keys.count = 0;
  if (!reserve_keys(carver, 2 * (uint64_t)count) ||
      !lk_reserve(carver->context, carver->scratch, count))
    return false;
  uint64_t *keys = carver->keys.at;
  for (uint32_t i = 0; i < count; i++)
    keys[i] = lk_peg_key(carver->strokes.at[i].from) >> 32 << 32 | i;
  lk_sort_unique_keys(keys, carver->spare_keys.at, count);
  for (uint32_t i = 0; i < count; i++) carver->scratch.at[i] = (uint32_t)keys[i];
  return true;
}

static bool find_hot_squares(lk_carver *carver) {
  if (!order_strokes(carver)) return false;
  const lk_stroke *strokes = carver->strokes.at;
  const uint32_t *order = carver->scratch.at, count = carver->strokes.count;
  for (uint32_t i = 0; i < count; i++) {
    lk_push(carver->keys, lk_peg_key(strokes[order[i]].from));
    lk_push(carver->keys, lk_peg_key(strokes[order[i]].to));
  }
  for (uint32_t i = 0; i < count; i++) {
    lk_stroke s = strokes[order[i]];
    int32_t low = LK_MIN(s.from.y, s.to.y), high = LK_MAX(s.from.y, s.to.y);
    for (uint32_t j = i + 1; j < count && strokes[order[j]].from.x < s.to.x; j++) {
      const lk_stroke *t = &strokes[order[j]];
      bool is_apart = (LK_MAX(t->from.y, t->to.y) <= low) | (LK_MIN(t->from.y, t->to.y) >= high);
      if (!is_apart && !heat_crossing(carver, s, *t)) return false;
    }
  }
  uint32_t hot = lk_sort_unique_keys(carver->keys.at, carver->spare_keys.at, carver->keys.count);
  if (!lk_reserve(carver->context, carver->vertices, hot) ||
      !lk_reserve(carver->context, carver->pinned, hot) ||
      !lk_reserve(carver->context, carver->scratch, hot + 2))
    return false;
  for (uint32_t i = 0; i < hot; i++) {
    carver->vertices.at[i] = lk_key_peg(carver->keys.at[i]);
    carver->pinned.at[i] = false;
  }
  carver->vertices.count = hot;
  return true;
}

// A square holds its lower left corner and no other, which only a falling line can graze.
static bool passes_square(lk_stroke stroke, lk_peg middle) {
  int32_t rise = stroke.to.y - stroke.from.y;
  int64_t side = 2 * lk_peg_side(stroke.from, stroke.to, middle);
  int64_t reach = (int64_t)stroke.to.x - stroke.from.x + abs(rise);
  return side > -reach && (side < reach || (side == reach && rise < 0));
}

// Lists in `scratch` the hot squares that the stroke passes, in its own order. Returns how many.
static uint32_t list_squares(lk_carver *carver, lk_stroke stroke) {
  const lk_peg *vertices = carver->vertices.at;
  uint32_t *passed = carver->scratch.at, count = 0;
  int32_t low = LK_MIN(stroke.from.y, stroke.to.y), high = LK_MAX(stroke.from.y, stroke.to.y);
  uint32_t i = lk_count_keys_below(carver->keys.at, carver->vertices.count,
                                   lk_peg_key((lk_peg){stroke.from.x, low}));
  uint64_t last = lk_peg_key((lk_peg){stroke.to.x, high});
  for (; i < carver->vertices.count && carver->keys.at[i] <= last; i++) {
    if ((uint32_t)(vertices[i].y - low) > (uint32_t)(high - low) ||
        !passes_square(stroke, vertices[i]))
      continue;
    uint32_t at = count++;
    for (; stroke.to.y < stroke.from.y && at > 0 && vertices[passed[at - 1]].x == vertices[i].x;
         at--)
      passed[at] = passed[at - 1];
    passed[at] = i;
  }
  return count;
}

static bool bend_stroke(lk_carver *carver, lk_stroke stroke) {
  uint32_t count = list_squares(carver, stroke);
  const uint32_t *passed = carver->scratch.at;
  if (!lk_reserve_more(carver->context, carver->outline, count)) return false;
  if (abs(stroke.weight) == -LK_GROUND)
    carver->pinned.at[passed[0]] = carver->pinned.at[passed[count - 1]] = true;
  for (uint32_t i = 1; i < count; i++) {
    uint32_t a = passed[i - 1], b = passed[i];
    lk_edge edge = {.from = LK_MIN(a, b),
                    .to = LK_MAX(a, b),
                    .weight = a < b ? stroke.weight : -stroke.weight,
                    .is_border = stroke.weight == LK_BORDER};
    lk_push(carver->outline, edge);
  }
  return true;
}

// Adds an edge among the last ones, which leave the same vertex, or merges it with its double.
static void file_edge(lk_carver *carver, lk_edge edge) {
  lk_edge *edges = carver->edges.at;
  const lk_peg *at = carver->vertices.at;
  uint32_t place = carver->edges.count;
  for (; place > 0 && edges[place - 1].from == edge.from; place--) {
    lk_edge *other = &edges[place - 1];
    if (other->to == edge.to) {
      other->weight += edge.weight;
      other->is_border |= edge.is_border;
      return;
    }
    if (lk_peg_side(at[edge.from], at[other->to], at[edge.to]) > 0) break;
  }
  for (uint32_t i = carver->edges.count++; i > place; i--) edges[i] = edges[i - 1];
  edges[place] = edge;
}

// Moves the bent strokes, for which `outline` is borrowed, into `edges`, in order.
static bool sort_edges(lk_carver *carver) {
  uint32_t count = carver->outline.count, *starts = carver->scratch.at;
  if (!lk_reserve(carver->context, carver->edges, count)) return false;
  memset(starts, 0, (carver->vertices.count + 1) * sizeof *starts);
  for (uint32_t i = 0; i < count; i++) starts[carver->outline.at[i].from + 1]++;
  for (uint32_t i = 1; i < carver->vertices.count; i++) starts[i] += starts[i - 1];
  for (uint32_t i = 0; i < count; i++)
    carver->edges.at[starts[carver->outline.at[i].from]++] = carver->outline.at[i];
  for (uint32_t i = 0; i < count; i++) file_edge(carver, carver->edges.at[i]);
  return true;
}

bool lk_snap_strokes(lk_carver *carver) {
  carver->edges.count = carver->outline.count = 0;
  if (!find_hot_squares(carver)) return false;
  for (uint32_t i = 0; i < carver->strokes.count; i++)
    if (!bend_stroke(carver, carver->strokes.at[i])) return false;
  return sort_edges(carver);
}
