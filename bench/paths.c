// The paths workload: the published queries on each real map, against Detour.
#include "ours.h"
#include "peer_paths.h"
#include "report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// A scenario's queries come in order of length, so one in every few is a fair sample.
enum { QUERY_STRIDE = 3 };

// The paths are checked against the tiles at points this far apart, and may cut a wall this deep.
#define CHECK_SPACING 0.25
#define CHECK_TOLERANCE 0.01

#define PEER_NAME "Detour: findNearestPoly, findPath and findStraightPath"

typedef struct tally {
  race_result times;              // Of all the queries that count.
  double our_length, peer_length; // Likewise.
  uint32_t queries, left_out;
  uint32_t polygons, tiles;
} tally;

typedef struct course {
  const grid_map *source;
  level map;
  query_list queries;
  lurk_world *world;
  lurk_id navmesh;
  path_peer *rival;
} course;

static course make_course(const grid_map *source, lurk_simd simd) {
  course self = {.source = source, .world = make_empty_world(simd)};
  self.map = read_map(find_level(source->file));
  self.queries = read_queries(find_level(source->scenario), QUERY_STRIDE);
  add_tiles(self.world, &self.map);
  self.navmesh = bake_level(self.world, self.map.columns, self.map.rows, 0);
  return self;
}

static void free_course(course *self) {
  lurk_destroy_world(self->world);
  free_level(&self->map);
  free(self->queries.items);
}

static lurk_path find_our_path(const course *self, query asked) {
  lurk_path path;
  must(self->world, lurk_find_path(self->world, self->navmesh, asked.from, asked.to, &path));
  return path;
}

static void find_our_paths(void *context) {
  const course *self = context;
  for (uint32_t i = 0; i < self->queries.count; i++) find_our_path(self, self->queries.items[i]);
}

static void find_peer_paths(void *context) {
  const course *self = context;
  for (uint32_t i = 0; i < self->queries.count; i++)
    find_peer_path(self->rival, self->queries.items[i].from, self->queries.items[i].to);
}

static _Noreturn void reject(const course *self, query asked, const char *who, const char *fault) {
  fail("on %s, %s path from (%g, %g) to (%g, %g) %s", self->source->file, who, asked.from.x,
       asked.from.y, asked.to.x, asked.to.y, fault);
}

static double distance(lurk_vec3 a, lurk_vec3 b) { return hypotf(a.x - b.x, a.y - b.y); }

static bool is_deep_in_wall(const level *map, double x, double y) {
  for (int corner = 0; corner < 4; corner++) {
    double column = floor(x + (corner & 1 ? CHECK_TOLERANCE : -CHECK_TOLERANCE));
    double row = floor(y + (corner & 2 ? CHECK_TOLERANCE : -CHECK_TOLERANCE));
    if (!is_wall(map, (int)column, (int)row)) return false;
  }
  return true;
}

static bool enters_wall(const level *map, lurk_vec3 a, lurk_vec3 b) {
  int steps = 1 + (int)(distance(a, b) / CHECK_SPACING);
  for (int i = 0; i <= steps; i++) {
    double along = (double)i / steps;
    if (is_deep_in_wall(map, a.x + (b.x - a.x) * along, a.y + (b.y - a.y) * along)) return true;
  }
  return false;
}

// Fails unless the points lead from the start to the goal, round the walls.
static double measure_path(const course *self, query asked, const char *who,
                           const lurk_vec3 *points, uint32_t count) {
  if (!count || distance(points[0], asked.from) > CHECK_TOLERANCE ||
      distance(points[count - 1], asked.to) > CHECK_TOLERANCE)
    reject(self, asked, who, "does not join the two");
  double length = 0;
  for (uint32_t i = 1; i < count; i++) {
    if (enters_wall(&self->map, points[i - 1], points[i]))
      reject(self, asked, who, "enters a wall");
    length += distance(points[i - 1], points[i]);
  }
  return length;
}

static double measure_peer_path(const course *self, query asked, peer_path path) {
  lurk_vec3 *points = allocate(path.point_count, sizeof *points);
  for (uint32_t i = 0; i < path.point_count; i++)
    points[i] = lurk_xy(path.points[3 * i], path.points[3 * i + 2]);
  double length = measure_path(self, asked, "the peer's", points, path.point_count);
  free(points);
  return length;
}

// Checks both sides' answers, and takes out the queries for which the peer has too few nodes.
static void check_queries(course *self, tally *sum) {
  for (uint32_t i = 0; i < self->queries.count; i++) {
    query asked = self->queries.items[i];
    lurk_path own = find_our_path(self, asked);
    if (own.outcome != LURK_PATH_COMPLETE) reject(self, asked, "Lurk's", "is not complete");
    double our_length = measure_path(self, asked, "Lurk's", own.points, own.point_count);
    peer_path other = find_peer_path(self->rival, asked.from, asked.to);
    if (!other.complete) {
      if (!other.out_of_nodes) reject(self, asked, "the peer's", "is not complete");
      sum->left_out++;
      continue;
    }
    sum->our_length += our_length;
    sum->peer_length += measure_peer_path(self, asked, other);
    self->queries.items[sum->queries++] = asked;
  }
  self->queries.count = sum->queries;
}

static tally race_course(course *self, race_plan plan) {
  polygon_mesh mesh = read_polygons(self->world);
  self->rival = make_path_peer(&mesh);
  tally sum = {.polygons = mesh.polygon_count, .tiles = count_peer_tiles(self->rival)};
  free_polygons(&mesh);
  check_queries(self, &sum);
  sum.times = race((side){NULL, find_our_paths, self}, (side){NULL, find_peer_paths, self}, plan);
  free_path_peer(self->rival);
  return sum;
}

static void add_tally(tally *total, const tally *part) {
  total->times.first_ms += part->times.first_ms;
  total->times.second_ms += part->times.second_ms;
  total->our_length += part->our_length;
  total->peer_length += part->peer_length;
  total->queries += part->queries;
  total->left_out += part->left_out;
  total->polygons += part->polygons;
  total->tiles += part->tiles;
}

static void report_tally(const workload *row, const tally *sum) {
  if (!sum->queries) {
    report_skipped(row, "the peer has too few nodes for every query");
    return;
  }
  double count = sum->queries;
  report_race(row, PEER_NAME, sum->times,
              "%.1f against %.1f us a query, mean length %.2f against %.2f; %u queries (1 in %d), "
              "%u left out for the peer's lack of nodes; %u polygons in %u tile%s",
              sum->times.first_ms * 1e3 / count, sum->times.second_ms * 1e3 / count,
              sum->our_length / count, sum->peer_length / count, sum->queries, QUERY_STRIDE,
              sum->left_out, sum->polygons, sum->tiles, sum->tiles == 1 ? "" : "s");
}

// Its name is valid until the next call.
static workload row_for_map(const workload *work, const grid_map *source) {
  static char name[32];
  snprintf(name, sizeof name, "%s-%s", work->name, source->name);
  return (workload){.name = name, .target = work->target, .also = true};
}

static bool wants_course(const workload *row, const options *chosen, const grid_map *source) {
  if (!wants_map(row, chosen, source)) return false;
  if (find_level(source->scenario)) return true;
  report_missing_level(row, source->scenario);
  return false;
}

// The total is printed only if it covers every map.
void race_paths(const workload *work, const options *chosen) {
  if (!chosen->solo_ticks && !has_path_peer()) {
    report_skipped(work, "this build lacks Detour or a C++ compiler (librecast-dev, g++)");
    return;
  }
  tally total = {0};
  uint32_t raced = 0;
  for (size_t i = 0; i < GRID_MAP_COUNT; i++) {
    workload row = row_for_map(work, &grid_maps[i]);
    if (!wants_course(&row, chosen, &grid_maps[i])) continue;
    course self = make_course(&grid_maps[i], chosen->simd);
    if (chosen->solo_ticks) {
      find_our_paths(&self);
      report_solo(&row, chosen, (side){NULL, find_our_paths, &self});
    } else {
      tally sum = race_course(&self, plan_race(work, chosen));
      report_tally(&row, &sum);
      add_tally(&total, &sum);
      raced++;
    }
    free_course(&self);
  }
  if (raced == GRID_MAP_COUNT) report_tally(work, &total);
}
