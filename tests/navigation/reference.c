#include "reference.h"

#include <stdlib.h>

// A circle that the body's centre may touch and not enter. A place is one with no radius.
typedef struct post {
  spot centre;
  double radius;
} post;

static post posts[MAX_PLACES + 2 * MAX_RAILS];
static uint32_t post_count, place_count;

static void add_post(spot centre, double radius) {
  for (uint32_t i = place_count; i < post_count; i++)
    if (apart(posts[i].centre, centre) == 0 && posts[i].radius == radius) return;
  posts[post_count++] = (post){centre, radius};
}

static uint32_t add_node(reference *graph, uint32_t on, double angle) {
  if (on < place_count) return on;
  assert_true(graph->node_count < MAX_NODES);
  spot point = spot_at_angle(posts[on].centre, angle, posts[on].radius);
  graph->nodes[graph->node_count] = (struct node){point, remainder(angle, 2 * PI), 0, on};
  return graph->node_count++;
}

static void add_way(reference *graph, uint32_t a, uint32_t b, double length) {
  assert_true(graph->way_count < MAX_WAYS);
  graph->ways[graph->way_count++] = (struct way){a, b, length};
}

// The two tangents that pass between the posts, or the two that do not.
static void add_tangents(reference *graph, uint32_t i, uint32_t k, bool between) {
  post a = posts[i], b = posts[k];
  double gap = apart(a.centre, b.centre);
  double offset = between ? a.radius + b.radius : a.radius - b.radius;
  if (fabs(offset) > gap + 1e-9) return;
  double bearing = atan2(b.centre.y - a.centre.y, b.centre.x - a.centre.x);
  double spread = gap > 0 ? acos(fmax(-1, fmin(1, offset / gap))) : 0;
  for (int side = -1; side <= 1; side += 2) {
    double here = bearing + side * spread, there = between ? here + PI : here;
    spot from = spot_at_angle(a.centre, here, a.radius);
    spot to = spot_at_angle(b.centre, there, b.radius);
    if (!fits_along(graph->walker, from, to)) continue;
    uint32_t first = add_node(graph, i, here);
    add_way(graph, first, add_node(graph, k, there), apart(from, to));
  }
}

typedef struct arc {
  post round;
  double start, sweep;
} arc;

// Infinity if the point is not in the arc's sector.
static double straight_out_from(const arc *bend, spot p) {
  spot centre = bend->round.centre;
  double angle = fmod(atan2(p.y - centre.y, p.x - centre.x) - bend->start + 4 * PI, 2 * PI);
  return angle <= bend->sweep ? fabs(apart(centre, p) - bend->round.radius) : INFINITY;
}

// Leaves out the arc's own ends. The rail comes nearest at one of its ends, at the foot of the
// perpendicular from the centre, or where it crosses the circle.
static double arc_to_rail(const arc *bend, const rail *near) {
  spot centre = bend->round.centre, a = near->a, b = near->b;
  double least = fmin(straight_out_from(bend, a), straight_out_from(bend, b));
  double length = apart(a, b);
  if (length == 0) return least;
  least = fmin(least, straight_out_from(bend, nearest_on_segment(centre, a, b)));
  double along = ((centre.x - a.x) * (b.x - a.x) + (centre.y - a.y) * (b.y - a.y)) / length;
  double aside = turn_of(a, b, centre) / length;
  if (fabs(aside) > bend->round.radius) return least;
  for (int side = -1; side <= 1; side += 2) {
    double t = (along + side * sqrt(pow(bend->round.radius, 2) - aside * aside)) / length;
    spot crossing = {a.x + t * (b.x - a.x), a.y + t * (b.y - a.y)};
    if (t >= 0 && t <= 1) least = fmin(least, straight_out_from(bend, crossing));
  }
  return least;
}

static bool fits_round(body walker, const arc *bend) {
  for (uint32_t i = 0; i < level.rail_count; i++) {
    const rail *near = &level.rails[i];
    double reach = reach_of(walker, near) - 1e-8;
    if (point_to_segment(bend->round.centre, near->a, near->b) > bend->round.radius + reach)
      continue;
    if (arc_to_rail(bend, near) < reach) return false;
  }
  return true;
}

static const struct node *sorting;

static int by_post_then_angle(const void *left, const void *right) {
  const struct node *a = &sorting[*(const uint32_t *)left], *b = &sorting[*(const uint32_t *)right];
  if (a->post != b->post) return a->post < b->post ? -1 : 1;
  return (a->angle > b->angle) - (a->angle < b->angle);
}

// Joins each node to the next one anticlockwise on its post.
static void add_arcs(reference *graph) {
  static uint32_t order[MAX_NODES];
  const struct node *nodes = sorting = graph->nodes;
  uint32_t count = graph->node_count - place_count;
  for (uint32_t i = 0; i < count; i++) order[i] = place_count + i;
  qsort(order, count, sizeof *order, by_post_then_angle);
  for (uint32_t i = 0, first = 0; i < count; i++) {
    const struct node *from = &nodes[order[i]];
    bool last = i + 1 == count || nodes[order[i + 1]].post != from->post;
    uint32_t next = order[last ? first : i + 1];
    arc bend = {posts[from->post], from->angle,
                nodes[next].angle - from->angle + (last ? 2 * PI : 0)};
    if (fits_round(graph->walker, &bend))
      add_way(graph, order[i], next, bend.sweep * bend.round.radius);
    if (last) first = i + 1;
  }
}

void build_reference(reference *graph, body walker, const lurk_vec3 *places, uint32_t count) {
  graph->walker = walker;
  graph->way_count = 0;
  graph->node_count = post_count = place_count = count;
  for (uint32_t i = 0; i < count; i++) {
    posts[i] = (post){spot_of(places[i]), 0};
    graph->nodes[i] = (struct node){.at = posts[i].centre, .post = i};
  }
  for (uint32_t i = 0; i < level.rail_count; i++) {
    add_post(level.rails[i].a, reach_of(walker, &level.rails[i]));
    add_post(level.rails[i].b, reach_of(walker, &level.rails[i]));
  }
  for (uint32_t i = 0; i < post_count; i++) {
    for (uint32_t k = i + 1; k < post_count; k++) {
      add_tangents(graph, i, k, false);
      if (i >= count) add_tangents(graph, i, k, true);
    }
  }
  add_arcs(graph);
}

static bool shorten(struct node *to, const struct node *from, double length) {
  if (from->distance + length >= to->distance) return false;
  to->distance = from->distance + length;
  return true;
}

void measure_from(reference *graph, uint32_t start) {
  for (uint32_t i = 0; i < graph->node_count; i++)
    graph->nodes[i].distance = i == start ? 0 : INFINITY;
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t i = 0; i < 2 * graph->way_count; i++) {
      const struct way *way = &graph->ways[i < graph->way_count ? i : 2 * graph->way_count - 1 - i];
      changed |= shorten(&graph->nodes[way->a], &graph->nodes[way->b], way->length);
      changed |= shorten(&graph->nodes[way->b], &graph->nodes[way->a], way->length);
    }
  }
}

bool is_within_reach(const reference *graph, spot p) {
  if (!fits_at(graph->walker, p)) return false;
  for (uint32_t i = 0; i < graph->node_count; i++) {
    const struct node *node = &graph->nodes[i];
    if (isfinite(node->distance) && fits_along(graph->walker, node->at, p)) return true;
  }
  return false;
}
