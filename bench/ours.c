#include "ours.h"

#include <stdlib.h>

static void *counted_allocate(void *context, size_t size) {
  ours *self = context;
  self->allocations++;
  self->bytes += size;
  return malloc(size);
}

static void counted_release(void *context, void *memory, size_t size) {
  ours *self = context;
  self->bytes -= size;
  free(memory);
}

lurk_quat box_rotation(const box *shape) {
  return lurk_rotation(lurk_xyz(0, 0, 1), shape->degrees);
}

lurk_id add_box(lurk_world *world, const box *shape, uint32_t layers) {
  lurk_solid_def def = lurk_default_solid(world);
  def.shape = LURK_SHAPE_BOX;
  def.a = lurk_xy(-shape->half_width, -shape->half_depth);
  def.b = lurk_xy(shape->half_width, shape->half_depth);
  def.position = lurk_xy(shape->x, shape->y);
  def.rotation = box_rotation(shape);
  def.layers = layers;
  lurk_id solid;
  must(world, lurk_add_solid(world, &def, &solid));
  return solid;
}

void move_box(lurk_world *world, lurk_id solid, const box *shape) {
  must(world, lurk_move_solid(world, solid, lurk_xy(shape->x, shape->y), box_rotation(shape)));
}

uint32_t add_boxes(lurk_world *world, const box *boxes, uint32_t count, float extent) {
  uint32_t added = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (boxes[i].x - boxes[i].half_width > extent || boxes[i].y - boxes[i].half_depth > extent)
      continue;
    add_box(world, &boxes[i], WALL_LAYER);
    added++;
  }
  return added;
}

void add_tiles(lurk_world *world, const level *map) {
  lurk_solid_def def = lurk_default_solid(world);
  def.shape = LURK_SHAPE_TILES;
  def.tiles = map->tiles;
  def.columns = map->columns;
  def.rows = map->rows;
  def.cell_width = def.cell_depth = 1;
  def.layers = WALL_LAYER;
  must(world, lurk_add_solid(world, &def, NULL));
}

static void add_level(ours *self) {
  const level *map = &self->people.map;
  if (self->people.setup.map)
    add_tiles(self->world, map);
  else
    for (uint32_t i = 0; i < map->wall_count; i++) add_box(self->world, &map->walls[i], WALL_LAYER);
  self->crates = allocate(map->crate_count, sizeof *self->crates);
  for (uint32_t i = 0; i < map->crate_count; i++)
    self->crates[i] = add_box(self->world, &map->crates[i], CRATE_LAYER);
}

lurk_id add_watcher(lurk_world *world, const crowd *people, uint32_t index) {
  const traits *own = &people->traits[index];
  lurk_actor_def body = lurk_default_actor(world);
  body.user = index;
  body.position = people->positions[index];
  body.facing = people->facings[index];
  body.layers = own->layers;
  lurk_id actor;
  must(world, lurk_add_actor(world, &body, &actor));

  lurk_sight_def sight = lurk_default_sight(world);
  sight.range = own->range;
  sight.fov = own->fov;
  sight.target_layers = own->target_layers;
  if (own->sees_through_crates) sight.blocking_layers = WALL_LAYER;
  must(world, lurk_add_sensor(world, actor, &sight, NULL));
  return actor;
}

lurk_id bake_level(lurk_world *world, float width, float depth, float radius) {
  lurk_bake_def def = lurk_default_bake(world);
  def.min = lurk_xy(0, 0);
  def.max = lurk_xy(width, depth);
  def.radius = radius;
  lurk_id navmesh;
  must(world, lurk_bake_navmesh(world, &def, &navmesh));
  return navmesh;
}

lurk_vec3 nearest_ground(lurk_world *world, lurk_id navmesh, lurk_vec3 place) {
  lurk_vec3 point;
  bool found;
  must(world, lurk_find_walkable(world, navmesh, place, &point, &found));
  if (!found) fail("the navmesh is empty");
  return point;
}

lurk_vec3 random_ground(lurk_world *world, lurk_id navmesh, lurk_vec3 from, float range,
                        uint64_t seed) {
  lurk_vec3 point;
  bool found;
  must(world, lurk_find_random_point(world, navmesh, from, range, seed, &point, &found));
  if (!found) fail("(%.9g, %.9g) is off the navmesh", from.x, from.y);
  return point;
}

void keep_walking(lurk_world *world, lurk_id actor, lurk_id navmesh, float range, uint64_t *seed) {
  lurk_intent intent;
  must(world, lurk_get_intent(world, actor, &intent));
  if (intent.progress == LURK_PROGRESS_PLANNING || intent.progress == LURK_PROGRESS_WALKING) return;
  lurk_vec3 position;
  must(world, lurk_get_pose(world, actor, &position, NULL));
  must(world,
       lurk_go_to(world, actor, random_ground(world, navmesh, position, range, (*seed)++), 1));
}

void step_world(lurk_world *world) { must(world, lurk_step(world, TICK_SECONDS)); }

lurk_world *make_empty_world(lurk_simd simd) {
  lurk_world_def def = lurk_default_world();
  def.simd = simd;
  return create_world(&def);
}

ours *make_our_level(const crowd_setup *setup, lurk_simd simd, uint32_t threads) {
  ours *self = allocate(1, sizeof *self);
  self->people = make_crowd(setup);
  lurk_world_def def = lurk_default_world();
  def.space = LURK_2D;
  def.simd = simd;
  def.threads = threads;
  def.allocate = counted_allocate;
  def.release = counted_release;
  def.context = self;
  self->world = create_world(&def);
  add_level(self);
  step_world(self->world);
  self->level_bytes = self->bytes;
  self->actors = allocate(self->people.count, sizeof *self->actors);
  return self;
}

ours *make_ours(const crowd_setup *setup, lurk_simd simd, uint32_t threads) {
  ours *self = make_our_level(setup, simd, threads);
  for (uint32_t i = 0; i < self->people.count; i++)
    self->actors[i] = add_watcher(self->world, &self->people, i);
  time_ticks(our_side(self), CROWD_WARM_UP_TICKS);
  return self;
}

void free_ours(ours *self) {
  lurk_destroy_world(self->world);
  free_crowd(&self->people);
  free(self->actors);
  free(self->crates);
  free(self);
}

static void move(void *context) {
  ours *self = context;
  move_crowd(&self->people);
}

static void step(void *context) {
  ours *self = context;
  lurk_world *world = self->world;
  for (uint32_t i = 0; i < self->people.setup.moving_crates; i++)
    move_box(world, self->crates[i], &self->people.map.crates[i]);
  lurk_poses_def poses = lurk_default_poses(world);
  poses.actors = self->actors;
  poses.positions = self->people.positions;
  poses.facings = self->people.facings;
  poses.count = self->people.count;
  must(world, lurk_set_poses(world, &poses));
  step_world(world);
}

side our_side(ours *self) { return (side){move, step, self}; }

pair_list list_our_pairs(const ours *self) {
  pair_list pairs = {0};
  uint32_t most = self->people.count;
  lurk_percept *percepts = allocate(most, sizeof *percepts);
  for (uint32_t i = 0; i < self->people.count; i++) {
    uint32_t count;
    must(self->world, lurk_get_percepts(self->world, self->actors[i], percepts, most, &count));
    reserve_pairs(&pairs, count);
    for (uint32_t j = 0; j < count; j++)
      if (percepts[j].current)
        pairs.items[pairs.count++] = (pair){i, (uint32_t)percepts[j].target_user};
  }
  free(percepts);
  return pairs;
}
