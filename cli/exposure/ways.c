// The shortest way and the least exposed one. The latter is a search over the cells, pulled
// straight where that costs nothing. Every leg of it is a path from the navmesh, so it can be
// walked.
#include "print.h"
#include "progress.h"
#include "survey.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A second of walking costs this much exposure, so that of two safe ways the shorter wins.
#define HASTE 0.002
// A leg between neighbours may be this many cells long, to get round a door post.
#define LONGEST_LEG 3.0
// One that skips a cell may be this long. Such legs free a way from the eight directions.
#define LONGEST_SHORTCUT 24.0
// Pulling straight gives up after this many corners that are no better.
enum { MOST_REFUSALS = 12 };

#define NOWHERE UINT32_MAX

static bool find_leg(const survey *v, lurk_vec3 from, lurk_vec3 to, lurk_path *path) {
  return find_whole_path(v->s, v->stand_in, from, to, path);
}

static bool extend(way *w, const lurk_path *path) {
  uint32_t skipped = w->point_count > 0, count = w->point_count + path->point_count - skipped;
  lurk_vec3 *grown = realloc(w->points, count * sizeof *grown);
  if (!grown) {
    complain("out of memory");
    return false;
  }
  memcpy(grown + w->point_count, path->points + skipped, (count - w->point_count) * sizeof *grown);
  w->points = grown;
  w->point_count = count;
  w->length += path->length;
  return true;
}

bool find_shortest_way(survey *v, const options *o) {
  lurk_path path;
  if (!succeeded(v->s, lurk_find_path(v->s->world, v->stand_in, o->from.point, o->to.point, &path)))
    return false;
  if (path.outcome == LURK_PATH_COMPLETE) return extend(&v->shortest, &path);
  complain(path.outcome == LURK_PATH_NONE
               ? "%s: --from is not on ground where a body of radius %g can stand"
               : "%s: there is no way from --from to --to for a body of radius %g",
           v->s->path, v->body.radius);
  return false;
}

// By the cells that it crosses, but for a factor of the speed.
static double cost_of_line(const survey *v, lurk_vec3 a, lurk_vec3 b) {
  double length = distance_between(a, b), sum = 0;
  uint32_t pieces = (uint32_t)fmin(ceil(2 * length / v->cell_size), 1e5);
  for (uint32_t i = 0; i < pieces; i++)
    sum += cell_at(v, along(a, b, (i + 0.5) / pieces))->mean_rate;
  return pieces ? length * (HASTE + sum / pieces) : 0;
}

static double cost_of_path(const survey *v, const lurk_path *path) {
  double cost = 0;
  for (uint32_t i = 1; i < path->point_count; i++)
    cost += cost_of_line(v, path->points[i - 1], path->points[i]);
  return cost;
}

// One for each cell.
typedef struct node {
  double cost;
  uint32_t parent;
  uint32_t slot; // Its place in the heap, counted from 1. Otherwise 0.
  bool is_settled;
} node;

typedef struct search {
  survey *v;
  node *nodes;
  uint32_t *heap; // Counted from 1.
  uint32_t heap_size;
  uint32_t (*links)[2]; // The cells at the ends of each of the scene's links.
} search;

static void put(search *f, uint32_t slot, uint32_t index) {
  f->heap[slot] = index;
  f->nodes[index].slot = slot;
}

static void improve(search *f, uint32_t index, uint32_t parent, double cost) {
  node *n = &f->nodes[index];
  n->cost = cost;
  n->parent = parent;
  uint32_t slot = n->slot ? n->slot : ++f->heap_size;
  for (; slot > 1 && f->nodes[f->heap[slot / 2]].cost > cost; slot /= 2)
    put(f, slot, f->heap[slot / 2]);
  put(f, slot, index);
}

static uint32_t settle_cheapest(search *f) {
  uint32_t cheapest = f->heap[1], last = f->heap[f->heap_size--], slot = 1;
  for (uint32_t child = 2; child <= f->heap_size; slot = child, child *= 2) {
    child +=
        child < f->heap_size && f->nodes[f->heap[child + 1]].cost < f->nodes[f->heap[child]].cost;
    if (f->nodes[f->heap[child]].cost >= f->nodes[last].cost) break;
    put(f, slot, f->heap[child]);
  }
  put(f, slot, last);
  f->nodes[cheapest].is_settled = true;
  return cheapest;
}

static void try_leg(search *f, uint32_t from, uint32_t to, double longest) {
  const survey *v = f->v;
  const node *n = &f->nodes[to];
  if (!v->cells[to].has_ground || n->is_settled || n->parent == from) return;
  lurk_vec3 a = v->cells[from].spot, b = v->cells[to].spot;
  lurk_path path;
  if (distance_between(a, b) > longest || f->nodes[from].cost + cost_of_line(v, a, b) >= n->cost ||
      !find_leg(v, a, b, &path) || path.length > longest)
    return;
  double cost = f->nodes[from].cost + cost_of_path(v, &path);
  if (cost < n->cost) improve(f, to, from, cost);
}

static void expand(search *f, uint32_t index) {
  const survey *v = f->v;
  uint32_t row = index / v->columns, column = index % v->columns, before = f->nodes[index].parent;
  for (uint32_t r = row - (row > 0); r <= row + 1 && r < v->rows; r++)
    for (uint32_t c = column - (column > 0); c <= column + 1 && c < v->columns; c++) {
      if (before != NOWHERE)
        try_leg(f, before, r * v->columns + c, LONGEST_SHORTCUT * v->cell_size);
      try_leg(f, index, r * v->columns + c, LONGEST_LEG * v->cell_size);
    }
  for (uint32_t i = 0; i < v->s->info.link_count; i++)
    for (int end = 0; end < 2; end++)
      if (f->links[i][end] == index && f->links[i][1 - end] != NOWHERE)
        try_leg(f, index, f->links[i][1 - end], INFINITY);
}

// Of the cells round a place, the one that is the shortest walk from it.
static uint32_t find_entry(const survey *v, lurk_vec3 place) {
  flat at = flat_of(v, place);
  double size = v->cell_size, shortest = INFINITY;
  uint32_t best = NOWHERE;
  for (uint32_t r = row_at(v, at.y - size); r <= row_at(v, at.y + size); r++)
    for (uint32_t c = column_at(v, at.x - size); c <= column_at(v, at.x + size); c++) {
      const cell *near = &v->cells[r * v->columns + c];
      lurk_path path;
      if (!near->has_ground || !find_leg(v, place, near->spot, &path) || path.length >= shortest)
        continue;
      shortest = path.length;
      best = r * v->columns + c;
    }
  return best;
}

static bool reach(search *f, uint32_t start, uint32_t goal) {
  const survey *v = f->v;
  lurk_scene_link link;
  for (uint32_t i = 0; lurk_get_scene_link(v->s->scene, i, &link); i++) {
    f->links[i][0] = find_entry(v, link.from);
    f->links[i][1] = find_entry(v, link.to);
  }
  for (size_t i = 0; i < count_cells(v); i++)
    f->nodes[i] = (node){.cost = INFINITY, .parent = NOWHERE};
  improve(f, start, NOWHERE, 0);
  progress shown = start_progress("finding the route");
  for (uint32_t done = 0; f->heap_size > 0 && !f->nodes[goal].is_settled; done++) {
    expand(f, settle_cheapest(f));
    show_progress(&shown, done, v->ground_count);
  }
  end_progress(&shown);
  return f->nodes[goal].is_settled;
}

typedef struct stop {
  lurk_vec3 place;
  double cost; // From the start.
} stop;

static uint32_t farthest_shortcut(const survey *v, const stop *stops, uint32_t count,
                                  uint32_t from) {
  uint32_t best = from + 1;
  for (uint32_t to = from + 2; to < count && to <= best + MOST_REFUSALS; to++) {
    lurk_path path;
    if (find_leg(v, stops[from].place, stops[to].place, &path) &&
        cost_of_path(v, &path) <= 1.001 * (stops[to].cost - stops[from].cost))
      best = to;
  }
  return best;
}

// If a leg fails, as a one-way link could make it, the way is left without points.
static bool follow(survey *v, const stop *stops, uint32_t count) {
  for (uint32_t from = 0, to; from + 1 < count; from = to) {
    to = farthest_shortcut(v, stops, count, from);
    lurk_path path;
    if (!find_leg(v, stops[from].place, stops[to].place, &path)) {
      v->safest.point_count = 0;
      return true;
    }
    if (!extend(&v->safest, &path)) return false;
  }
  return true;
}

static bool trace_back(const search *f, uint32_t goal, lurk_vec3 from, lurk_vec3 to) {
  survey *v = f->v;
  uint32_t count = 2;
  for (uint32_t i = goal; i != NOWHERE; i = f->nodes[i].parent) count++;
  stop *stops = allocate(count, sizeof *stops);
  if (!stops) return false;
  stops[count - 1] = (stop){to, f->nodes[goal].cost + cost_of_line(v, v->cells[goal].spot, to)};
  for (uint32_t i = goal, k = count - 2; i != NOWHERE; i = f->nodes[i].parent)
    stops[k--] = (stop){v->cells[i].spot, f->nodes[i].cost};
  stops[0] = (stop){from, -cost_of_line(v, from, stops[1].place)};
  bool ok = follow(v, stops, count);
  free(stops);
  return ok;
}

bool find_safest_way(survey *v) {
  lurk_vec3 from = v->shortest.points[0], to = v->shortest.points[v->shortest.point_count - 1];
  uint32_t start = find_entry(v, from), goal = find_entry(v, to);
  search f = {.v = v,
              .nodes = allocate(count_cells(v), sizeof *f.nodes),
              .heap = allocate(count_cells(v) + 1, sizeof *f.heap),
              .links = allocate(v->s->info.link_count, sizeof *f.links)};
  bool ok = f.nodes && f.heap && f.links;
  if (ok && start != NOWHERE && goal != NOWHERE && reach(&f, start, goal))
    ok = trace_back(&f, goal, from, to);
  if (ok && v->safest.point_count == 0)
    complain("warning: %s: the map's cells do not join the two points, so the shortest route "
             "stands in for the least exposed; try a smaller --cell",
             v->s->path);
  free(f.nodes);
  free(f.heap);
  free((void *)f.links);
  return ok;
}
