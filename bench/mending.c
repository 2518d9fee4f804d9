// What it costs to change one solid and find a short path past it, in a whole level and in a corner
// cut from it. The two are the same near the change, so any difference is the price of what lies
// far away.
#include "ours.h"
#include "report.h"

#include <math.h>

enum { CORNER = 4 * ROOM_PITCH, WALL_COLUMN = CORNER / 2 };

#define APPROACH 5.0f // From each end of the path to the doorway.
#define CRATE_ORBIT 0.3f
#define CRATE_TURN 15.0f // Degrees a tick.

typedef struct passage {
  lurk_world *world;
  lurk_id navmesh, solid;
  query way;     // Straight through the doorway.
  box shape;     // Of the solid.
  double length; // Of the last path that the solid was in the way of.
  uint32_t polygon_count;
} passage;

typedef struct change {
  void (*add_solid)(passage *self);
  void (*prepare)(void *context);
  void (*work)(void *context);
  uint32_t paths; // In a tick.
  const char *name;
} change;

// The middle of a doorway near the middle of the corner, in a wall that runs along y.
static lurk_vec3 find_doorway(const level *map) {
  for (int row = ROOM_PITCH; row < CORNER - ROOM_PITCH; row++)
    if (is_wall(map, WALL_COLUMN, row - 1) && !is_wall(map, WALL_COLUMN, row) &&
        is_wall(map, WALL_COLUMN, row + DOOR_WIDTH))
      return lurk_xy(WALL_COLUMN + 0.5f, row + DOOR_WIDTH / 2.0f);
  fail("the corner of Rooms has no doorway");
}

static void clear_crates(level *map, lurk_vec3 doorway) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < map->crate_count; i++) {
    box crate = map->crates[i];
    if (fabsf(crate.x - doorway.x) > APPROACH + 2 || fabsf(crate.y - doorway.y) > 2)
      map->crates[kept++] = crate;
  }
  map->crate_count = kept;
}

// Fails unless the path is complete, and bends just when the solid is in its way.
static void cross(passage *self, bool in_the_way) {
  lurk_path path;
  must(self->world,
       lurk_find_path(self->world, self->navmesh, self->way.from, self->way.to, &path));
  bool bends = path.length > 2 * APPROACH + 0.001;
  if (path.outcome != LURK_PATH_COMPLETE || bends != in_the_way)
    fail("with the way %s, the path through the doorway is %s and %g long",
         in_the_way ? "blocked" : "clear", lurk_outcome_name(path.outcome), path.length);
  if (in_the_way) self->length = path.length;
}

static void add_door(passage *self) {
  lurk_solid_def def = lurk_default_solid(self->world);
  def.shape = LURK_SHAPE_BOX;
  def.a = lurk_xy(-0.1f, -DOOR_WIDTH / 2.0f);
  def.b = lurk_xy(0.1f, DOOR_WIDTH / 2.0f);
  def.position = lurk_xy(self->way.from.x + APPROACH, self->way.from.y);
  def.door = true;
  must(self->world, lurk_add_solid(self->world, &def, &self->solid));
}

static void open_and_shut(void *context) {
  passage *self = context;
  must(self->world, lurk_enable_solid(self->world, self->solid, false));
  cross(self, false);
  must(self->world, lurk_enable_solid(self->world, self->solid, true));
  cross(self, true);
}

static void circle(void *context) {
  passage *self = context;
  box *crate = &self->shape;
  crate->degrees = fmodf(crate->degrees + CRATE_TURN, 360);
  double angle = crate->degrees * RADIANS_PER_DEGREE;
  crate->x = self->way.from.x + APPROACH / 2 + CRATE_ORBIT * (float)cos(angle);
  crate->y = self->way.from.y + CRATE_ORBIT * (float)sin(angle);
}

static void add_crate(passage *self) {
  self->shape = (box){.half_width = 0.5f, .half_depth = 0.5f};
  circle(self);
  self->solid = add_box(self->world, &self->shape, CRATE_LAYER);
}

static void move_crate(void *context) {
  passage *self = context;
  move_box(self->world, self->solid, &self->shape);
  cross(self, true);
}

static passage make_passage(const level *map, float extent, lurk_vec3 doorway, const change *kind,
                            lurk_simd simd) {
  passage self = {.world = make_empty_world(simd)};
  self.way.from = lurk_xy(doorway.x - APPROACH, doorway.y);
  self.way.to = lurk_xy(doorway.x + APPROACH, doorway.y);
  add_boxes(self.world, map->walls, map->wall_count, extent);
  add_boxes(self.world, map->crates, map->crate_count, extent);
  kind->add_solid(&self);
  self.navmesh = bake_level(self.world, extent, extent, BODY_RADIUS);
  lurk_navmesh_info info;
  must(self.world, lurk_get_navmesh(self.world, self.navmesh, &info));
  self.polygon_count = info.polygon_count;
  return self;
}

static void measure_change(const workload *work, const options *chosen, const change *kind) {
  const crowd_setup *setup = work->setup;
  level map = make_rooms(setup->rooms);
  lurk_vec3 doorway = find_doorway(&map);
  clear_crates(&map, doorway);
  passage small = make_passage(&map, CORNER, doorway, kind, chosen->simd);
  passage large = make_passage(&map, map.columns, doorway, kind, chosen->simd);
  side in_small = {kind->prepare, kind->work, &small};
  side in_large = {kind->prepare, kind->work, &large};
  if (chosen->solo_ticks) {
    report_solo(work, chosen, in_large);
  } else {
    race_result times = race(in_small, in_large, plan_race(work, chosen));
    report_figure(work, times.second_ms / times.first_ms, AT_MOST,
                  "times the time of %s and a path: %.1f us among %u polygons, %.1f us among %u; "
                  "the way round is %.1f and %.1f long",
                  kind->name, times.first_ms * 1e3 / kind->paths, small.polygon_count,
                  times.second_ms * 1e3 / kind->paths, large.polygon_count, small.length,
                  large.length);
  }
  lurk_destroy_world(small.world);
  lurk_destroy_world(large.world);
  free_level(&map);
}

void measure_path_door(const workload *work, const options *chosen) {
  measure_change(work, chosen, &(change){add_door, NULL, open_and_shut, 2, "a switch"});
}

void measure_path_crate(const workload *work, const options *chosen) {
  measure_change(work, chosen, &(change){add_crate, circle, move_crate, 1, "a move"});
}
