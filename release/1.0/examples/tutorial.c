// The stealth guard of docs/tutorial.md. It plays each step in turn, with all the steps before it.
#include "lurk/lurk.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct game {
  lurk_world *world;
  lurk_id kind, guard, thief;
} game;

static void check(const game *g, lurk_status status) {
  if (status == LURK_OK) return;
  fprintf(stderr, "%s\n", lurk_get_error(g->world));
  exit(1);
}

static void build_yard(game *g) {
  lurk_world_def settings = lurk_default_world(); // 2D, in metres.
  if (lurk_create_world(&settings, &g->world, NULL) != LURK_OK) exit(1);

  lurk_solid_def wall = lurk_default_solid(g->world);
  wall.name = "wall";
  wall.shape = LURK_SHAPE_BOX;
  wall.a = lurk_xy(10, 0);
  wall.b = lurk_xy(11, 8);
  check(g, lurk_add_solid(g->world, &wall, NULL));

  lurk_actor_def thief = lurk_default_actor(g->world);
  thief.name = "thief";
  thief.team = 2;
  thief.position = lurk_xy(12, 2);
  check(g, lurk_add_actor(g->world, &thief, &g->thief));
}

static void add_stock_state(const game *g, const char *name) {
  lurk_state_def state;
  lurk_find_stock_state(name, &state);
  check(g, lurk_add_state(lurk_get_chart(g->world, g->kind), name, &state));
}

static void add_rule(const game *g, const char *from, const char *to, const char *when) {
  check(g, lurk_add_rule(lurk_get_chart(g->world, g->kind), from, to, when, 0, NULL));
}

static void spawn_guard(game *g) {
  lurk_spawn_def spawn = lurk_default_spawn(g->world); // On team 1, facing +x.
  spawn.kind = g->kind;
  spawn.position = lurk_xy(2, 2);
  check(g, lurk_spawn(g->world, &spawn, &g->guard));
}

static void tick(const game *g) {
  check(g, lurk_step(g->world, 1.0 / 60));
  lurk_event e;
  for (uint32_t i = 0; lurk_get_events(g->world, i, &e, 1); i++) {
    if (e.type == LURK_EVENT_NOTICED || e.type == LURK_EVENT_LOST)
      printf("%s by %s\n", lurk_event_name(e.type), lurk_sense_name(e.sense));
    if (e.type == LURK_EVENT_AWARENESS) puts(lurk_awareness_level_name(e.level));
    if (e.type == LURK_EVENT_STATE) printf("%s -> %s: %s\n", e.from, e.to, e.reason);
  }
}

// Stands in for the player: puts the thief at a place, and lets some time pass.
static void stay(const game *g, float x, float y, float seconds) {
  check(g, lurk_set_pose(g->world, g->thief, lurk_xy(x, y), lurk_xy(0, 0)));
  for (int i = 0; i < (int)(seconds * 60); i++) tick(g);
}

static void say_why(const game *g) {
  lurk_explanation why;
  check(g, lurk_why(g->world, g->guard, g->thief, &why));
  puts(why.text);
}

// 1. Eyes.

static void give_eyes(game *g) {
  check(g, lurk_add_stock_kind(g->world, "sentry", "enemy", &g->kind));
  add_stock_state(g, "patrol"); // With no route, it stands.
  lurk_sight_def eyes = lurk_default_sight(g->world);
  eyes.range = 12;
  eyes.fov = 100;
  check(g, lurk_set_settings(g->world, g->kind, &eyes));
}

static void step_into_view(game *g) {
  stay(g, 12, 2, 1);
  say_why(g);
  stay(g, 8, 2, 1);
  stay(g, 2, 9, 1);
  say_why(g);
}

// 2. A patrol.

static void bake_ground(game *g) {
  lurk_bake_def bake = lurk_default_bake(g->world); // For a body of the default radius.
  bake.max = lurk_xy(20, 12);
  check(g, lurk_bake_navmesh(g->world, &bake, NULL));
}

static void walk_round_the_wall(game *g) {
  const lurk_vec3 route[] = {lurk_xy(16, 2), lurk_xy(2, 2)};
  check(g, lurk_set_patrol(g->world, g->guard, route, 2));
  stay(g, 12, 2, 14);
}

// 3. Chase and search.

static void add_hunt(game *g) {
  add_stock_state(g, "chase");
  add_stock_state(g, "search");
  add_rule(g, "patrol, search", "chase", "sees_hostile");
  add_rule(g, "chase", "search", "not sees_hostile");
  add_rule(g, "search", "patrol", "done");
}

static void be_seen_and_vanish(game *g) {
  stay(g, 7, 2, 0.5f);
  stay(g, 19, 1, 9);
}

// 4. Awareness and light.

static void add_doubt(game *g) {
  lurk_awareness_def wary = lurk_default_awareness(g->world);
  check(g, lurk_set_settings(g->world, g->kind, &wary));

  check(g, lurk_set_ambient(g->world, 0.05f));
  lurk_lamp_def lamp = lurk_default_lamp(g->world);
  lamp.position = lurk_xy(8, 6);
  lamp.range = 4;
  check(g, lurk_add_lamp(g->world, &lamp, NULL));
}

static void creep_into_the_light(game *g) {
  stay(g, 8, 1, 2);
  say_why(g);
  stay(g, 8, 5, 2);
}

// 5. Ears.

static void add_ears(game *g) {
  lurk_hearing_def ears = lurk_default_hearing(g->world);
  ears.walls = true; // Sound comes round corners, and is placed only roughly.
  check(g, lurk_set_settings(g->world, g->kind, &ears));
  add_stock_state(g, "investigate");
  add_rule(g, "patrol, search", "investigate", "has_lead");
  add_rule(g, "investigate", "chase", "sees_hostile");
  add_rule(g, "investigate", "search", "done");
}

static void throw_a_stone(game *g) {
  lurk_noise_def stone = lurk_default_noise(g->world); // With no maker.
  stone.position = lurk_xy(3, 9);
  stone.radius = 10;
  check(g, lurk_make_noise(g->world, &stone));
  stay(g, 19, 1, 12);
}

static const struct {
  const char *title;
  void (*build)(game *g), (*play)(game *g);
} steps[] = {{"Eyes", give_eyes, step_into_view},
             {"A patrol", bake_ground, walk_round_the_wall},
             {"Chase and search", add_hunt, be_seen_and_vanish},
             {"Awareness and light", add_doubt, creep_into_the_light},
             {"Ears", add_ears, throw_a_stone}};

int main(void) {
  for (size_t last = 0; last < sizeof steps / sizeof *steps; last++) {
    game g;
    printf("== %s\n", steps[last].title);
    build_yard(&g);
    for (size_t i = 0; i <= last; i++) steps[i].build(&g);
    spawn_guard(&g);
    steps[last].play(&g);
    lurk_destroy_world(g.world);
  }
  return 0;
}
