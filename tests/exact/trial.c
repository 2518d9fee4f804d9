// Setting up a trial's worlds and actors, and aiming each round of rays.
#include "trial.h"

#include "aim.h"

#include <stdlib.h>

// A step takes other routes for few and many targets, and for few and many rays from one eye.
static void choose_layout(trial *t) {
  static const struct {
    int fans, fan_size;
  } layouts[] = {{1, 2},  {1, 5},  {2, 3},  {2, 9},   {3, 7},   {4, 12}, {1, 33},
                 {1, 70}, {16, 1}, {16, 5}, {2, 160}, {16, 20}, {5, 65}};
  int chosen = roll(&t->dice, COUNT_OF(layouts));
  bool huge = one_in(&t->dice, 100);
  t->fans = huge ? 1 : layouts[chosen].fans;
  t->fan_size = huge ? 1100 : layouts[chosen].fan_size;
  t->ray_count = t->fans * t->fan_size;
  t->actor_count = t->fans + t->ray_count;
  int lookers = roll(&t->dice, 4);
  t->looks[0] = lookers != 0;
  t->looks[1] = lookers < 2;
}

static void open_worlds(trial *t) {
  lurk_world_def def = lurk_default_world();
  def.space = t->level.axes == 2 ? LURK_2D : LURK_3D;
  def.up = t->level.up;
  def.threads = t->fan_size > 1000 ? 3 : 1;
  t->world_layers = def.blocking_layers;
  t->world_count = list_kernels(t->kernels);
  for (int w = 0; w < t->world_count; w++) {
    def.simd = t->kernels[w];
    t->worlds[w] = must_create(&def);
  }
}

static int side_of(const trial *t, int actor) { return actor >= t->fans; }

static int fan_of(const trial *t, int actor) {
  return side_of(t, actor) ? (actor - t->fans) / t->fan_size : actor;
}

// Each side of each fan has a layer, and watches the other side's.
static uint32_t layer_of(int fan, int side) { return 1u << (fan + MAX_FANS * side); }

static void add_actor(trial *t, int actor) {
  const lurk_vec3 feet = {0, 0, 0};
  int side = side_of(t, actor);
  lurk_actor_def def = lurk_default_actor(NULL);
  def.user = (uint64_t)actor;
  def.sight_points = &feet;
  def.sight_point_count = t->level.axes == 3;
  def.layers = layer_of(fan_of(t, actor), side);
  def.perceivable = t->looks[!side];
  def.max_percepts = (uint32_t)t->actor_count;
  lurk_sight_def sight = lurk_default_sight(NULL);
  for (int w = 0; w < t->world_count; w++) {
    lurk_world *world = t->worlds[w];
    must(world, lurk_add_actor(world, &def, &t->actors[actor]));
    if (t->looks[side])
      must(world, lurk_add_sensor(world, t->actors[actor], &sight, &t->sensors[actor]));
  }
}

static void open_trial(trial *t) {
  int most = t->recipe->most_solids;
  t->level = make_level(&t->dice, t->recipe->axes, between(&t->dice, (most + 3) / 4, most));
  choose_layout(t);
  t->actors = zeroed((size_t)t->actor_count, sizeof *t->actors);
  t->sensors = zeroed((size_t)t->actor_count, sizeof *t->sensors);
  t->rays = zeroed((size_t)t->ray_count, sizeof *t->rays);
  open_worlds(t);
  for (int actor = 0; actor < t->actor_count; actor++) add_actor(t, actor);
  for (int number = 0; number < t->level.count; number++) add_solid(t, number);
}

static void close_trial(trial *t) {
  for (int w = 0; w < t->world_count; w++) must(t->worlds[w], lurk_destroy_world(t->worlds[w]));
  free_level(&t->level);
  free(t->actors);
  free(t->sensors);
  free(t->rays);
}

static void choose_masks(trial *t) {
  dice *d = &t->dice;
  bool changing = t->recipe->changing;
  if (changing) t->world_layers = one_in(d, 2) ? LURK_ALL_LAYERS : random_layers(d);
  for (int w = 0; w < t->world_count; w++)
    must(t->worlds[w], lurk_set_blocking_layers(t->worlds[w], t->world_layers));
  for (int fan = 0; fan < t->fans; fan++)
    t->fan_layers[fan] = changing && one_in(d, 3) ? (int64_t)random_layers(d) : LURK_WORLD_LAYERS;
}

// The range only just holds the ray, or all of them for an eye, or else is as long as can be.
static void place_actor(trial *t, int actor, lurk_vec3 position, double farthest) {
  int fan = fan_of(t, actor);
  lurk_sight_def sight = lurk_default_sight(NULL);
  sight.range = one_in(&t->dice, 4) ? LURK_MAX_COORDINATE : nextafterf((float)farthest, INFINITY);
  sight.fov = 360;
  sight.cone = one_in(&t->dice, 2);
  sight.memory = 0;
  sight.eye_height = 0;
  sight.target_layers = layer_of(fan, !side_of(t, actor));
  sight.blocking_layers = t->fan_layers[fan];
  for (int w = 0; w < t->world_count; w++) {
    lurk_world *world = t->worlds[w];
    must(world, lurk_set_pose(world, t->actors[actor], position, lurk_xy(1, 0)));
    if (t->sensors[actor]) must(world, lurk_set_sensor(world, t->sensors[actor], &sight));
  }
}

static void aim_fan(trial *t, int fan) {
  stand from = choose_stand(&t->dice, &t->level);
  int64_t layers = t->fan_layers[fan];
  double farthest = 0;
  for (int i = fan * t->fan_size; i < (fan + 1) * t->fan_size; i++) {
    lurk_vec3 end = choose_end(&t->dice, &t->level, &from);
    t->rays[i].question = (question){
        .line = {from.eye, end},
        .layers = layers == LURK_WORLD_LAYERS ? t->world_layers : (uint32_t)layers,
        .looker = fan,
        .target = i < OWNING_RAYS ? t->fans + i : NOBODY,
    };
    double distance = length(minus(widen(end), widen(from.eye)));
    place_actor(t, t->fans + i, end, distance);
    farthest = fmax(farthest, distance);
  }
  place_actor(t, fan, from.eye, farthest);
}

static void judge_ray(const trial *t, ray *r, judge j, tally *total) {
  question back = r->question;
  back.line = (lurk_line){back.line.to, back.line.from};
  r->truth[0] = j.ask(j.context, &t->level, &r->question);
  r->truth[1] = r->truth[0].blocked == NO ? r->truth[0] : j.ask(j.context, &t->level, &back);
  total->rays++;
  total->blocked += r->truth[0].blocked == YES;
  total->unsure += r->truth[0].blocked == UNSURE;
  total->degenerate += r->truth[0].degenerate;
  total->normals += length(widen(r->truth[0].normal)) > 0;
}

// A large level is dear to make, so it gets more rays.
static void run_trial(trial *t, judge j, tally *total) {
  open_trial(t);
  int round_count = (t->recipe->changing ? 3 : 1) + (40 + t->level.count) / t->ray_count;
  if (round_count > 24) round_count = 24;
  for (int round = 0; round < round_count; round++) {
    if (round > 0 && t->recipe->changing) change_solids(t);
    choose_masks(t);
    for (int fan = 0; fan < t->fans; fan++) aim_fan(t, fan);
    for (int i = 0; i < t->ray_count; i++) judge_ray(t, &t->rays[i], j, total);
    compare_routes(t, total);
  }
  close_trial(t);
}

void run_recipe(const recipe *r, uint64_t seed, uint64_t rays, judge j, tally *total) {
  seed = seed_for(r->name, seed);
  for (uint64_t goal = total->rays + rays; total->rays < goal; seed++) {
    trial t = {.dice = {scramble(seed)}, .recipe = r};
    run_trial(&t, j, total);
  }
}
