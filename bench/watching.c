// What views cost, and the angels who keep out of them. These figures have no targets.
#include "ours.h"
#include "report.h"

#include <stdlib.h>
#include <string.h>

#define WALL_HEIGHT 3.0f
#define CRATE_HEIGHT 1.0f
#define STROLL_RANGE 30.0f

enum { PLAYERS = 1, ANGELS = 2, MOST_PLAYERS = 4 };

static void add_blocks(lurk_world *world, const box *boxes, uint32_t count, float height) {
  for (uint32_t i = 0; i < count; i++) {
    lurk_solid_def def = lurk_default_solid(world);
    def.shape = LURK_SHAPE_BOX;
    def.a = lurk_xy(-boxes[i].half_width, -boxes[i].half_depth);
    def.b = lurk_xyz(boxes[i].half_width, boxes[i].half_depth, height);
    def.position = lurk_xy(boxes[i].x, boxes[i].y);
    def.rotation = box_rotation(&boxes[i]);
    must(world, lurk_add_solid(world, &def, NULL));
  }
}

static lurk_id add_person(lurk_world *world, lurk_vec3 position, uint32_t team) {
  lurk_actor_def body = lurk_default_actor(world);
  body.team = team;
  body.position = position;
  lurk_id actor;
  must(world, lurk_add_actor(world, &body, &actor));
  return actor;
}

static void give_view(lurk_world *world, lurk_id player) {
  lurk_view_def view = lurk_default_view(world);
  view.owner = player;
  view.follows = true;
  must(world, lurk_add_view(world, &view, NULL));
}

// Views.

typedef struct gallery {
  crowd people;
  lurk_world *world;
  lurk_id player, *statues;
  uint32_t stand, watched;
} gallery;

// To the place of each statue in turn.
static void move_camera(void *context) {
  gallery *self = context;
  uint32_t at = self->stand++ % self->people.count;
  must(self->world, lurk_set_pose(self->world, self->player, self->people.positions[at],
                                  self->people.facings[at]));
}

static void ask_who_is_watched(void *context) {
  gallery *self = context;
  for (uint32_t i = 0; i < self->people.count; i++) {
    bool watched;
    must(self->world, lurk_is_watched(self->world, self->statues[i], &watched));
    self->watched += watched;
  }
}

static void time_watching(const workload *work, const options *chosen, lurk_space space) {
  lurk_world_def def = lurk_default_world();
  def.space = space;
  def.up = LURK_UP_Z;
  def.simd = chosen->simd;
  gallery self = {.people = make_crowd(work->setup), .world = create_world(&def)};
  const level *map = &self.people.map;
  bool is_3d = space == LURK_3D;
  add_blocks(self.world, map->walls, map->wall_count, is_3d ? WALL_HEIGHT : 0);
  add_blocks(self.world, map->crates, map->crate_count, is_3d ? CRATE_HEIGHT : 0);
  uint32_t count = self.people.count;
  self.statues = allocate(count, sizeof *self.statues);
  for (uint32_t i = 0; i < count; i++)
    self.statues[i] = add_person(self.world, self.people.positions[i], ANGELS);
  self.player = add_person(self.world, self.people.positions[0], PLAYERS);
  give_view(self.world, self.player);
  double ms = time_fastest((side){move_camera, ask_who_is_watched, &self}, plan_race(work, chosen));
  report_cost(work, 1000 * ms / count, "µs a query in %s; %.0f%% are watched", is_3d ? "3D" : "2D",
              100.0 * self.watched / self.stand / count);
  lurk_destroy_world(self.world);
  free_crowd(&self.people);
  free(self.statues);
}

void measure_watching(const workload *work, const options *chosen) {
  time_watching(work, chosen, LURK_2D);
  time_watching(work, chosen, LURK_3D);
}

// Angels.

typedef struct haunt {
  ours *lurk;
  lurk_id navmesh, players[MOST_PLAYERS];
  uint32_t player_count, staring, counted;
  uint64_t seed;
} haunt;

static void send_players(void *context) {
  haunt *self = context;
  lurk_world *world = self->lurk->world;
  for (uint32_t i = 0; i < self->player_count; i++)
    keep_walking(world, self->players[i], self->navmesh, STROLL_RANGE, &self->seed);
  for (uint32_t i = 0; i < self->lurk->people.count; i++, self->counted++) {
    const char *state;
    must(world, lurk_get_state(world, self->lurk->actors[i], &state));
    self->staring += strcmp(state, "staring") == 0;
  }
}

static void step_haunt(void *context) { step_world(((haunt *)context)->lurk->world); }

static void time_angels(const workload *work, const options *chosen, uint32_t players) {
  haunt self = {.lurk = make_our_level(work->setup, chosen->simd, 1), .player_count = players};
  lurk_world *world = self.lurk->world;
  const crowd *people = &self.lurk->people;
  self.navmesh = bake_level(world, people->map.columns, people->map.rows, BODY_RADIUS);
  lurk_spawn_def angel = lurk_default_spawn(world);
  must(world, lurk_add_stock_kind(world, "angel", "angel", &angel.kind));
  angel.team = ANGELS;
  for (uint32_t i = 0; i < people->count; i++) {
    angel.position = nearest_ground(world, self.navmesh, people->positions[i]);
    must(world, lurk_spawn(world, &angel, &self.lurk->actors[i]));
    if (i >= players) continue;
    lurk_vec3 start = random_ground(world, self.navmesh, angel.position, STROLL_RANGE, self.seed++);
    self.players[i] = add_person(world, start, PLAYERS);
    give_view(world, self.players[i]);
  }
  double ms = time_ticks((side){send_players, step_haunt, &self}, work->ticks);
  report_cost(work, ms, "ms a step for %u angels; cameras: %u; %.0f%% stare", people->count,
              players, 100.0 * self.staring / self.counted);
  free_ours(self.lurk);
}

void measure_angels(const workload *work, const options *chosen) {
  time_angels(work, chosen, 1);
  time_angels(work, chosen, MOST_PLAYERS);
}
