// Carving: from overlapping outlines of ground and walls to the convex facets of what is free.
//
// The stages are snap.c, outline.c, triangles.c and facets.c. Each works on pegs with exact tests,
// so no input can make one fail or loop, and the result does not depend on the strokes' order.
#ifndef LK_CARVER_H
#define LK_CARVER_H

#include "navigation/plane.h"

enum { LK_MOST_CORNERS = 6 };

// What crossing a stroke from right to left adds to the depth. A place of negative depth is free.
enum { LK_GROUND = -1, LK_BORDER = 0, LK_WALL = 256 };

// One edge of a closed ring. A border has free ground on both sides, which no facet spans.
typedef struct lk_stroke {
  lk_peg from, to;
  int32_t weight;
} lk_stroke;

// An edge between two vertices, of which `from` sorts first. Its left side is called "above".
typedef struct lk_edge {
  uint32_t from, to;
  int32_t weight; // In the end, the depth above it.
  bool is_border, is_free_above, is_free_below;
} lk_edge;

// Half-edges 2 * e and 2 * e + 1 run along edge e and back. Each has its face on its left.
typedef struct lk_half {
  uint32_t from, next, previous;
  uint32_t face; // LK_NO where the left is not free.
} lk_half;

// A convex polygon, anticlockwise.
typedef struct lk_facet {
  lk_peg corners[LK_MOST_CORNERS];
  uint32_t across[LK_MOST_CORNERS]; // The facet beyond the edge that leaves each corner, or LK_NO.
  uint32_t count;
} lk_facet;

// An edge that the sweep line meets, and what a stage notes of it.
typedef struct lk_swept {
  uint32_t edge, note;
} lk_swept;

typedef LK_ARRAY(lk_edge) lk_edges;
typedef LK_ARRAY(uint64_t) lk_keys;

typedef struct lk_carver {
  lk_context *context;
  LK_ARRAY(lk_stroke) strokes; // The input.
  LK_ARRAY(lk_facet) facets;   // The output.

  lk_pegs vertices;        // Sorted by lk_peg_key.
  LK_ARRAY(bool) pinned;   // Corners of the ground, which stay even where they are straight.
  lk_edges edges, outline; // Each sorted by `from`, and then from the lowest to the highest.
  LK_ARRAY(lk_swept) swept;
  LK_ARRAY(lk_half) halves; // The outline's come first.
  lk_keys keys, spare_keys;
  lk_indices scratch;
} lk_carver;

// Each of these is false if memory ran out.
bool lk_add_strokes(lk_carver *carver, const lk_peg *ring, uint32_t count, int32_t weight);

// Turns the strokes into facets, and empties the strokes.
bool lk_carve(lk_carver *carver);

void lk_carver_release(lk_carver *carver);

// Whether a ring is anticlockwise and convex, with some area and no repeated corner.
bool lk_is_convex(const lk_peg *ring, uint32_t count);

// The stages.
bool lk_snap_strokes(lk_carver *carver);
bool lk_trace_outline(lk_carver *carver);
bool lk_triangulate(lk_carver *carver);

// A sweep keeps the edges that span the current vertex, lowest first. This finds where the vertex
// is among them, and how many from there on end at it.
uint32_t lk_sweep_find(const lk_carver *carver, const lk_edge *edges, uint32_t vertex,
                       uint32_t *ending);

// Replaces `ending` swept edges from `place` on by the `starting` edges from `first` on.
void lk_sweep_replace(lk_carver *carver, uint32_t place, uint32_t ending, uint32_t first,
                      uint32_t starting);

static inline lk_peg lk_half_start(const lk_carver *carver, uint32_t half) {
  return carver->vertices.at[carver->halves.at[half].from];
}

static inline void lk_chain(lk_carver *carver, uint32_t half, uint32_t next) {
  carver->halves.at[half].next = next;
  carver->halves.at[next].previous = half;
}

#endif
