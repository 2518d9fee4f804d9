#include "stage.h"

lurk_id angel, view, statue;

lurk_id add_view_for(lurk_id owner) {
  lurk_id id = LURK_NONE;
  lurk_view_def def = lurk_default_view(world);
  def.owner = owner;
  def.aspect = 1;
  def.far_distance = 40 * place.scale;
  assert_ok(lurk_add_view(world, &def, &id));
  return id;
}

void add_watcher(double x, double y) {
  player = add_actor(x, y, PLAYERS);
  view = add_view_for(player);
}

void add_watcher_and_statue(void) {
  add_watcher(0, 0);
  statue = add_actor(10, 0, GUARDS);
}

lurk_view_def view_def(lurk_id id) {
  lurk_view_def def;
  assert_ok(lurk_get_view(world, id, &def));
  return def;
}

lurk_id spawn_kind(lurk_id kind, double x, double y) {
  lurk_spawn_def def = lurk_default_spawn(world);
  def.kind = kind;
  def.position = at(x, y);
  def.team = GUARDS;
  assert_ok(lurk_spawn(world, &def, &angel));
  return angel;
}

lurk_id add_angel(double x, double y) { return spawn_kind(stock_kind("angel"), x, y); }

bool is_watched(lurk_id actor) {
  bool watched = false;
  assert_ok(lurk_is_watched(world, actor, &watched));
  return watched;
}

lurk_watch watch_of(lurk_id actor) {
  lurk_watch watch;
  assert_ok(lurk_get_watch(world, actor, &watch));
  return watch;
}

uint32_t left_edge(void) {
  return place.mirrored ? LURK_SIGHTLINE_RIGHT_EDGE : LURK_SIGHTLINE_LEFT_EDGE;
}
uint32_t right_edge(void) {
  return place.mirrored ? LURK_SIGHTLINE_LEFT_EDGE : LURK_SIGHTLINE_RIGHT_EDGE;
}

void face_point(lurk_id actor, point target) {
  point here = on_plan(position_of(actor));
  face(actor, target.x - here.x, target.y - here.y);
}

point angel_place(void) { return on_plan(position_of(angel)); }

bool is_in(const char *state) { return strcmp(state_of(angel), state) == 0; }

uint32_t count_barriers(void) {
  lurk_draw_def def = lurk_default_draw(world);
  def.parts = LURK_DRAW_PATHS;
  assert_ok(lurk_draw(world, &def));
  uint32_t count = 0;
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(world, i, &mark, 1); i++) count += mark.detail == 0;
  return count;
}

int ticks_until_in(const char *state, int limit) {
  int count = 0;
  do {
    if (++count > limit) fail_msg("it is %s, and not %s", state_of(angel), state);
    tick();
  } while (!is_in(state));
  return count;
}

bool is_same_pose(const lurk_actor_def *a, const lurk_actor_def *b) {
  return distance_between(a->position, b->position) == 0 &&
         distance_between(a->facing, b->facing) == 0;
}

void assert_frozen_for(int ticks) {
  lurk_actor_def before = actor_def(angel);
  for (int i = 0; i < ticks; i++) {
    tick();
    lurk_actor_def after = actor_def(angel);
    assert_true(is_same_pose(&before, &after));
    assert_int_equal(count_events(LURK_EVENT_HIT) + count_events(LURK_EVENT_WINDUP), 0);
  }
}
