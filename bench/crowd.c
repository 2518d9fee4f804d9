#include "crowd.h"

#include <math.h>
#include <stdlib.h>

#define PACE 0.08f
#define MOST_TURN 0.05f // Radians a tick.
#define CRATE_ORBIT 0.5f
#define FREE_TILES_PER_ACTOR 24 // As in Rooms.

// Actors are kept out of solids, because the peer's solids are hollow and Lurk's are filled. The
// margin is more than half the diagonal of a fine cell, so a free cell is free all over.
enum { FINE_CELLS = 4 };
#define FINE_MARGIN 0.18

static size_t fine_cell(const level *map, double x, double y) {
  return (size_t)(y * FINE_CELLS) * map->columns * FINE_CELLS + (size_t)(x * FINE_CELLS);
}

static bool is_inside(const level *map, double x, double y) {
  return x > 0 && y > 0 && x < map->columns && y < map->rows;
}

static bool is_free(const crowd *people, lurk_vec3 at) {
  if (!is_inside(&people->map, at.x, at.y)) return false;
  size_t cell = fine_cell(&people->map, at.x, at.y);
  return !(people->taken[cell / 8] >> cell % 8 & 1);
}

static void take_ground(crowd *people, const box *shape) {
  lurk_vec3 corners[4];
  get_corners(shape, corners);
  float reach_x = fmaxf(fabsf(corners[0].x - shape->x), fabsf(corners[1].x - shape->x)) + 1;
  float reach_y = fmaxf(fabsf(corners[0].y - shape->y), fabsf(corners[1].y - shape->y)) + 1;
  for (int j = (shape->y - reach_y) * FINE_CELLS; j < (shape->y + reach_y) * FINE_CELLS; j++)
    for (int i = (shape->x - reach_x) * FINE_CELLS; i < (shape->x + reach_x) * FINE_CELLS; i++) {
      double x = (i + 0.5) / FINE_CELLS, y = (j + 0.5) / FINE_CELLS, local[2];
      to_box_frame(shape, x, y, local);
      if (!is_inside(&people->map, x, y) || fabs(local[0]) > shape->half_width + FINE_MARGIN ||
          fabs(local[1]) > shape->half_depth + FINE_MARGIN)
        continue;
      size_t cell = fine_cell(&people->map, x, y);
      people->taken[cell / 8] |= 1u << cell % 8;
    }
}

static box swept_ground(const box *home) {
  float reach = CRATE_ORBIT + hypotf(home->half_width, home->half_depth);
  return (box){home->x, home->y, reach, reach, 0};
}

static void mark_solids(crowd *people) {
  const level *map = &people->map;
  people->taken = allocate((size_t)map->columns * map->rows, FINE_CELLS * FINE_CELLS / 8);
  for (uint32_t i = 0; i < map->wall_count; i++) take_ground(people, &map->walls[i]);
  for (uint32_t i = 0; i < map->crate_count; i++) {
    box ground = i < people->setup.moving_crates ? swept_ground(&map->crates[i]) : map->crates[i];
    take_ground(people, &ground);
  }
}

static traits choose_traits(const crowd_setup *setup, uint32_t index, uint64_t *random) {
  traits chosen = {.range = 15, .fov = 120, .layers = 1, .target_layers = LURK_ALL_LAYERS};
  if (setup->targets) {
    chosen.target_layers = 2;
    if (index < setup->targets) chosen.layers = 2;
  }
  if (setup->mixed) {
    static const float cones[] = {20, 60, 90, 120, 160, 220, 360};
    chosen.range = random_between(random, 5, 25);
    chosen.fov = cones[random_below(random, COUNT_OF(cones))];
    chosen.layers = 1u << random_below(random, 4);
    chosen.target_layers = 1 + random_below(random, 15);
    chosen.sees_through_crates = random_below(random, 4) == 0;
  }
  return chosen;
}

static void place_actor(crowd *people, uint32_t index) {
  lurk_vec3 *at = &people->positions[index];
  do {
    at->x = random_between(&people->random, 0, people->map.columns);
    at->y = random_between(&people->random, 0, people->map.rows);
  } while (!is_free(people, *at));
  double angle = random_between(&people->random, 0, 360) * RADIANS_PER_DEGREE;
  people->facings[index] = lurk_xy((float)cos(angle), (float)sin(angle));
  people->paces[index] = random_below(&people->random, 2) ? PACE : -PACE;
  people->traits[index] = choose_traits(&people->setup, index, &people->random);
}

static uint32_t count_free_tiles(const level *map) {
  uint32_t count = 0;
  for (int i = 0; i < map->columns * map->rows; i++) count += !map->tiles[i];
  return count;
}

crowd make_crowd(const crowd_setup *setup) {
  crowd people = {.setup = *setup, .random = 2};
  people.map = setup->map ? read_map(find_level(setup->map)) : make_rooms(setup->rooms);
  people.count = setup->map ? count_free_tiles(&people.map) / FREE_TILES_PER_ACTOR : setup->actors;
  people.traits = allocate(people.count, sizeof *people.traits);
  people.positions = allocate(people.count, sizeof *people.positions);
  people.facings = allocate(people.count, sizeof *people.facings);
  people.paces = allocate(people.count, sizeof *people.paces);
  people.crate_homes = allocate(setup->moving_crates, sizeof *people.crate_homes);
  for (uint32_t i = 0; i < setup->moving_crates; i++) people.crate_homes[i] = people.map.crates[i];
  mark_solids(&people);
  for (uint32_t i = 0; i < people.count; i++) place_actor(&people, i);
  return people;
}

void free_crowd(crowd *people) {
  free_level(&people->map);
  free(people->traits);
  free(people->positions);
  free(people->facings);
  free(people->paces);
  free(people->crate_homes);
  free(people->taken);
}

static lurk_vec3 turn_a_little(lurk_vec3 facing, uint64_t *random) {
  float turn = random_between(random, -MOST_TURN, MOST_TURN);
  float x = facing.x - turn * facing.y, y = facing.y + turn * facing.x;
  float length = sqrtf(x * x + y * y);
  return lurk_xy(x / length, y / length);
}

static void move_actor(crowd *people, uint32_t index) {
  lurk_vec3 facing = turn_a_little(people->facings[index], &people->random);
  lurk_vec3 *at = &people->positions[index];
  float *pace = &people->paces[index];
  people->facings[index] = facing;
  for (int tries = 0; tries < 2; tries++) {
    lurk_vec3 next = lurk_xy(at->x + *pace * facing.x, at->y + *pace * facing.y);
    if (is_free(people, next)) {
      *at = next;
      return;
    }
    *pace = -*pace;
  }
}

static void move_crate(crowd *people, uint32_t index) {
  box crate = people->crate_homes[index];
  crate.degrees += 4.0f * (float)(people->tick % 90);
  crate.x += CRATE_ORBIT * (float)cos(crate.degrees * RADIANS_PER_DEGREE);
  crate.y += CRATE_ORBIT * (float)sin(crate.degrees * RADIANS_PER_DEGREE);
  people->map.crates[index] = crate;
}

void move_crowd(crowd *people) {
  people->tick++;
  for (uint32_t i = 0; i < people->count; i++) move_actor(people, i);
  for (uint32_t i = 0; i < people->setup.moving_crates; i++) move_crate(people, i);
}

void reserve_pairs(pair_list *pairs, uint32_t more) {
  if (pairs->count + more <= pairs->capacity) return;
  pairs->capacity = 2 * (pairs->count + more);
  pair *larger = realloc(pairs->items, pairs->capacity * sizeof *larger);
  if (!larger) fail("out of memory");
  pairs->items = larger;
}
