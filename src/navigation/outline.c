// A sweep that works out the depth on each side of every edge, and keeps those that bound
// something.
#include "navigation/carver.h"

#include <string.h>

uint32_t lk_sweep_find(const lk_carver *carver, const lk_edge *edges, uint32_t vertex,
                       uint32_t *ending) {
  const lk_peg *at = carver->vertices.at;
  const lk_swept *swept = carver->swept.at;
  uint32_t low = 0, high = carver->swept.count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    const lk_edge *edge = &edges[swept[middle].edge];
    bool is_above = lk_peg_side(at[edge->from], at[edge->to], at[vertex]) > 0;
    low = is_above ? middle + 1 : low;
    high = is_above ? high : middle;
  }
  while (high < carver->swept.count && edges[swept[high].edge].to == vertex) high++;
  *ending = high - low;
  return low;
}

void lk_sweep_replace(lk_carver *carver, uint32_t place, uint32_t ending, uint32_t first,
                      uint32_t starting) {
  lk_swept *swept = carver->swept.at + place;
  if (ending != starting)
    memmove(swept + starting, swept + ending,
            (carver->swept.count - place - ending) * sizeof *swept);
  carver->swept.count += starting - ending;
  for (uint32_t i = 0; i < starting; i++) swept[i] = (lk_swept){first + i, LK_NO};
}

// The one edge of the outline among these swept edges, or LK_NO. Each notes its place there.
static uint32_t sole_outline_edge(const lk_swept *swept, uint32_t count) {
  uint32_t sole = LK_NO, found = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (swept[i].note == LK_NO) continue;
    sole = swept[i].note;
    found++;
  }
  return found == 1 ? sole : LK_NO;
}

// If the outline only runs straight on through the vertex, it is one edge and not two.
static void straighten(lk_carver *carver, uint32_t arriving, lk_swept *starting, uint32_t count) {
  uint32_t leaving = sole_outline_edge(starting, count);
  if (arriving == LK_NO || leaving == LK_NO) return;
  lk_edge *before = &carver->outline.at[arriving], after = carver->outline.at[leaving];
  const lk_peg *at = carver->vertices.at;
  if (carver->pinned.at[after.from] || lk_peg_side(at[before->from], at[after.from], at[after.to]))
    return;
  before->to = after.to;
  carver->outline.count--;
  for (uint32_t i = 0; i < count; i++)
    if (starting[i].note == leaving) starting[i].note = arriving;
}

bool lk_trace_outline(lk_carver *carver) {
  lk_edge *edges = carver->edges.at;
  carver->outline.count = carver->swept.count = 0;
  if (!lk_reserve(carver->context, carver->swept, carver->edges.count + 1)) return false;
  for (uint32_t vertex = 0, next = 0; vertex < carver->vertices.count; vertex++) {
    uint32_t ending, place = lk_sweep_find(carver, edges, vertex, &ending), first = next;
    lk_swept *swept = carver->swept.at + place;
    uint32_t arriving = sole_outline_edge(swept, ending);
    while (next < carver->edges.count && edges[next].from == vertex) next++;
    lk_sweep_replace(carver, place, ending, first, next - first);

    int32_t depth = place > 0 ? edges[swept[-1].edge].weight : 0;
    for (uint32_t i = first; i < next; i++) {
      lk_edge *edge = &edges[i];
      edge->is_free_below = depth < 0;
      depth = edge->weight += depth;
      edge->is_free_above = depth < 0;
      if (edge->is_free_above == edge->is_free_below && !(edge->is_border && depth < 0)) continue;
      swept[i - first].note = carver->outline.count;
      lk_push(carver->outline, *edge);
    }
    straighten(carver, arriving, swept, next - first);
  }
  return true;
}
