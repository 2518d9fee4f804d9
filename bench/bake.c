// How long a 2D navmesh takes to bake, and how that grows with the level.
#include "ours.h"
#include "report.h"

#include <math.h>

static const float radii[] = {0, BODY_RADIUS};

typedef struct bakery {
  lurk_world *world;
  int columns, rows;
  float radius;
  lurk_id navmesh;
  lurk_navmesh_info info;
} bakery;

static bakery open_rooms(int rooms, lurk_simd simd) {
  level map = make_rooms(rooms);
  bakery self = {.world = make_empty_world(simd), .columns = map.columns, .rows = map.rows};
  add_boxes(self.world, map.walls, map.wall_count, INFINITY);
  add_boxes(self.world, map.crates, map.crate_count, INFINITY);
  free_level(&map);
  return self;
}

static bakery open_map(const grid_map *source, lurk_simd simd) {
  level map = read_map(find_level(source->file));
  bakery self = {.world = make_empty_world(simd), .columns = map.columns, .rows = map.rows};
  add_tiles(self.world, &map);
  free_level(&map);
  return self;
}

static void discard(void *context) {
  bakery *self = context;
  if (lurk_exists(self->world, self->navmesh))
    must(self->world, lurk_remove_navmesh(self->world, self->navmesh));
}

// Asking about the navmesh makes Lurk do whatever it has put off.
static void bake(void *context) {
  bakery *self = context;
  self->navmesh = bake_level(self->world, self->columns, self->rows, self->radius);
  must(self->world, lurk_get_navmesh(self->world, self->navmesh, &self->info));
}

static side baking(bakery *self) { return (side){discard, bake, self}; }

typedef struct timed_bake {
  const char *name;
  bakery done;
  double ms;
} timed_bake;

static timed_bake time_bake(const workload *work, const options *chosen, const char *name,
                            bakery *self) {
  race_plan plan = plan_race(work, chosen);
  if (chosen->solo_ticks) plan = (race_plan){.runs = 1, .ticks = chosen->solo_ticks};
  double ms = time_fastest(baking(self), plan);
  return (timed_bake){name, *self, ms};
}

static void report_bake(const workload *work, const timed_bake *result) {
  const bakery *done = &result->done;
  report_figure(work, result->ms / 1e3, AT_MOST,
                "seconds at radius %g for %s: %d x %d, %u polygons", done->radius, result->name,
                done->columns, done->rows, done->info.polygon_count);
}

void measure_map_bakes(const workload *work, const options *chosen) {
  timed_bake slowest[COUNT_OF(radii)] = {{0}};
  for (size_t i = 0; i < GRID_MAP_COUNT; i++) {
    if (!wants_map(work, chosen, &grid_maps[i])) continue;
    bakery self = open_map(&grid_maps[i], chosen->simd);
    for (size_t j = 0; j < COUNT_OF(radii); j++) {
      self.radius = radii[j];
      timed_bake result = time_bake(work, chosen, grid_maps[i].name, &self);
      if (result.ms >= slowest[j].ms) slowest[j] = result;
    }
    lurk_destroy_world(self.world);
  }
  for (size_t j = 0; j < COUNT_OF(radii); j++)
    if (slowest[j].name) report_bake(work, &slowest[j]);
}

void measure_rooms_bake(const workload *work, const options *chosen) {
  const crowd_setup *setup = work->setup;
  bakery self = open_rooms(setup->rooms, chosen->simd);
  for (size_t j = 0; j < COUNT_OF(radii); j++) {
    self.radius = radii[j];
    timed_bake result = time_bake(work, chosen, "Rooms", &self);
    report_bake(work, &result);
  }
  lurk_destroy_world(self.world);
}

void measure_bake_growth(const workload *work, const options *chosen) {
  const crowd_setup *setup = work->setup;
  bakery small = open_rooms(setup->rooms, chosen->simd);
  bakery large = open_rooms(2 * setup->rooms, chosen->simd);
  small.radius = large.radius = BODY_RADIUS;
  if (chosen->solo_ticks) {
    report_solo(work, chosen, baking(&large));
  } else {
    race_result times = race(baking(&small), baking(&large), plan_race(work, chosen));
    report_figure(work, times.second_ms / times.first_ms, AT_MOST,
                  "times the time for 4 times the area: %.0f ms for %u polygons, %.0f ms for %u",
                  times.first_ms, small.info.polygon_count, times.second_ms,
                  large.info.polygon_count);
  }
  lurk_destroy_world(small.world);
  lurk_destroy_world(large.world);
}
