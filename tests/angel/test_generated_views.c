// The watched test and the angel's guarantee against the oracle, on generated levels.
#include "stage.h"

#define REACH 7.0

static void compare(const level *scene, lurk_id body, int seed) {
  int samples = place.space == IN_2D ? 1440 : 40;
  figure shape = figure_at(position_of(body));
  if (is_watched(body) ? !may_be_watched(scene, shape, samples)
                       : is_surely_watched(scene, shape, samples))
    fail_msg("level %d: at (%.9g, %.9g) watched is %d", seed, shape.feet.x, shape.feet.y,
             is_watched(body));
}

static void put_between(lurk_id body, point a, point b, double share) {
  move_to(body, at(a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)));
}

// Both ends of a line, and where they differ, a hair to each side of where the answer changes.
static bool compare_along_a_line(const level *scene, lurk_id body, int seed) {
  point a = random_camera(REACH).eye, b = random_camera(REACH).eye;
  bool answers[2];
  double ends[] = {0, 1};
  for (int i = 0; i < 2; i++) {
    put_between(body, a, b, ends[i]);
    compare(scene, body, seed);
    answers[i] = is_watched(body);
  }
  if (answers[0] == answers[1]) return false;
  for (int i = 0; i < 16; i++) {
    double middle = (ends[0] + ends[1]) / 2;
    put_between(body, a, b, middle);
    ends[is_watched(body) == answers[1]] = middle;
  }
  for (int i = 0; i < 2; i++) {
    put_between(body, a, b, ends[i]);
    compare(scene, body, seed);
  }
  return true;
}

static void watched_agrees_with_dense_rays(void) {
  int edges = 0, levels = (int)rounds() * (place.space == IN_2D ? 150 : 50);
  for (int seed = 1; seed <= levels; seed++) {
    restart();
    seed_random((uint64_t)seed + (uint64_t)(1000000 * fabsf(place.degrees)) +
                77777ULL * place.space);
    level scene = {.camera_count = 1};
    scatter_obstacles(&scene, random_int(0, 14), REACH);
    lurk_id body = add_actor(0, 0, GUARDS);
    for (int i = 0; i < 3; i++) {
      scene.cameras[0] = random_camera(REACH);
      aim_camera(&scene.cameras[0], (point){0, 0, 1}, 40);
      apply_camera(&scene, 0);
      edges += compare_along_a_line(&scene, body, seed);
    }
  }
  assert_true(edges > levels / 2);
}

enum { ANGELS = 3 };

typedef struct trial {
  level scene;
  lurk_id angels[ANGELS];
  bool slips, host_moves;
  int seed, moves, stops, hits, slipped;
} trial;

static void set_up(trial *t) {
  restart();
  seed_random((uint64_t)t->seed + 77777ULL * place.space);
  t->scene = (level){.camera_count = random_int(1, MOST_CAMERAS)};
  t->slips = one_in(2);
  t->host_moves = one_in(4);
  if (!one_in(6)) add_floor(-REACH - 3, -REACH - 3, REACH + 3, REACH + 3, BODY);
  scatter_obstacles(&t->scene, random_int(4, 10), REACH);
  if (one_in(2)) add_link(link_def(at(-REACH - 2, 0), at(REACH + 2, 1)));
  SET_KIND(angel, slips, t->slips);
  SET_KIND(angel, overstare_time, 0.1F);
  SET_KIND(attack, windup, one_in(2) ? 0.1F : 0);
  SET_KIND(attack, cooldown, 0.1F);
  SET_KIND(actor, speed, one_in(3) ? 60 : 5);
  SET_KIND(movement, host_moves, t->host_moves);
  SET_KIND(movement, turn_rate, one_in(3) ? 360 : 1e6F);
  player = add_actor(0, 0, PLAYERS);
  for (int i = 0; i < ANGELS; i++) {
    point start = random_camera(REACH + 2).eye;
    t->angels[i] = add_angel(start.x, start.y);
  }
  for (int i = 0; i < t->scene.camera_count; i++) {
    t->scene.cameras[i] = random_camera(REACH);
    t->scene.cameras[i].fov = random_int(10, 70);
    t->scene.cameras[i].margin = 0;
  }
}

static void flick_cameras(trial *t, bool all) {
  for (int i = 0; i < t->scene.camera_count; i++) {
    if (!all && !one_in(12)) continue;
    point target = on_plan(position_of(t->angels[random_int(0, ANGELS - 1)]));
    aim_camera(&t->scene.cameras[i], target, one_in(4) ? 10 : 180);
    apply_camera(&t->scene, i);
  }
  if (!one_in(40)) return;
  point spot = t->scene.cameras[random_int(0, t->scene.camera_count - 1)].eye;
  move_to(player, at(spot.x, spot.y));
}

static bool attacked(lurk_id actor) {
  lurk_event event;
  for (uint32_t i = 0; lurk_get_events(world, i, &event, 1); i++)
    if (event.actor == actor && (event.type == LURK_EVENT_HIT || event.type == LURK_EVENT_WINDUP))
      return true;
  return false;
}

static void judge(trial *t, lurk_id actor, const lurk_actor_def *before) {
  int samples = place.space == IN_2D ? 180 : 14;
  lurk_actor_def after = actor_def(actor);
  figure was = figure_at(before->position), core = figure_at(after.position);
  bool has_moved = distance_between(before->position, after.position) > 0;
  // The facing in an intent is scaled to unit length, which rounds it.
  bool has_turned = distance_between(before->facing, after.facing) > (t->host_moves ? 2e-7 : 0);
  if (!has_moved && !has_turned && !attacked(actor)) return;
  t->hits += attacked(actor);
  t->moves += has_moved;
  if (t->slips && strcmp(state_of(actor), "repositioning") == 0) {
    // It may be peeking, but its middle must not show.
    t->slipped++;
    was.radius = core.radius = 1e-6;
    was.low = was.high = core.low = core.high = (was.low + was.high) / 2;
  } else {
    core.radius -= SLIVER + 0.005;
  }
  if (is_surely_watched(&t->scene, was, samples))
    fail_msg("level %d: it acted while watched at %g s", t->seed, lurk_get_time(world));
  t->stops += has_moved && is_watched(actor);
  if (has_moved && is_surely_watched(&t->scene, core, samples))
    fail_msg("level %d: more than a sliver shows at %g s", t->seed, lurk_get_time(world));
}

static void play_a_step(trial *t) {
  lurk_actor_def before[ANGELS];
  double seconds = one_in(30) ? random_real(0.1, 5) : 1.0 / 30;
  for (int i = 0; i < ANGELS; i++) before[i] = actor_def(t->angels[i]);
  step(seconds);
  for (int i = 0; i < ANGELS; i++) {
    if (t->host_moves) follow_intent(t->angels[i], seconds);
    judge(t, t->angels[i], &before[i]);
  }
}

static void an_angel_that_the_oracle_finds_watched_keeps_still(void) {
  static trial t;
  t = (trial){0};
  for (t.seed = 1; t.seed <= 24 * (int)rounds(); t.seed++) {
    set_up(&t);
    for (int i = 0; i < 150; i++) {
      flick_cameras(&t, i == 0);
      play_a_step(&t);
    }
  }
  assert_true(t.moves > 1000 && t.stops > 50 && t.hits > 100 && t.slipped > 10);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(watched_agrees_with_dense_rays, ALL_SPACES | TURNED),
      TEST(an_angel_that_the_oracle_finds_watched_keeps_still, ALL_SPACES),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
