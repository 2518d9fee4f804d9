// Calls about the level, actors, senses and orders, and queries.
#include "arguments.h"

#include <math.h>

static uint32_t fill_points(lurk_vec3 points[MOST_POINTS], lurk_vec3 (*any)(void)) {
  for (uint32_t i = 0; i < MOST_POINTS; i++) points[i] = i < 8 ? any() : any_point();
  return roll(8) ? 3 + roll(4) : roll(MOST_POINTS + 1);
}

static lurk_status add_solid(lurk_world *world) {
  lurk_vec3 points[MOST_POINTS];
  uint32_t indices[18];
  uint8_t tiles[16];
  float heights[16];
  VARIED(solid, SOLID);
  def.shape = roll(3) == 0 ? roll(2) : 2 + roll(5) + (run_of.def.space == LURK_3D ? 5 : 0);
  def.position = any_point();
  def.b = any_offset();
  def.radius = any_real(1.5F);
  def.points = is_wild() && roll(4) == 0 ? NULL : points;
  def.point_count = fill_points(points, any_offset);
  for (uint32_t i = 0; i < LENGTH(indices); i++) indices[i] = any_below(def.point_count);
  for (uint32_t i = 0; i < LENGTH(tiles); i++) tiles[i] = (uint8_t)roll(2);
  for (uint32_t i = 0; i < LENGTH(heights); i++) heights[i] = any_real(2);
  def.indices = indices;
  def.tiles = tiles;
  def.heights = heights;
  def.triangle_count = roll(7);
  def.columns = roll(5);
  def.rows = roll(5);
  return lurk_add_solid(world, &def, new_id(SOLIDS));
}

static lurk_status bake(lurk_world *world) {
  VARIED(bake, BAKE);
  def.min = roll(4) ? lurk_xy(-10, -10) : any_point();
  def.max = roll(4) ? lurk_xy(10, 10) : any_point();
  return lurk_bake_navmesh(world, &def, new_id(NAVMESHES));
}

static lurk_status add_navmesh(lurk_world *world) {
  lurk_vec3 points[MOST_POINTS];
  uint32_t indices[12], counts[3];
  float costs[3];
  VARIED(navmesh, NAVMESH);
  fill_points(points, any_point);
  def.polygon_count = 1 + roll(3);
  for (uint32_t i = 0; i < def.polygon_count; i++) {
    def.index_count += counts[i] = 3 + roll(2);
    costs[i] = 1 + any_real(2);
  }
  // Mostly a strip, so that polygons share edges.
  for (uint32_t i = 0; i < LENGTH(indices); i++)
    indices[i] = roll(8) ? i / 3 + i % 3 : any_below(8);
  def.vertices = points;
  def.vertex_count = 8;
  def.indices = indices;
  def.corner_counts = counts;
  def.costs = roll(2) ? costs : NULL;
  return lurk_add_navmesh(world, &def, new_id(NAVMESHES));
}

static lurk_status copy_navmesh(lurk_world *world) {
  static uint8_t bytes[1 << 16];
  uint32_t size;
  lurk_status status = lurk_save_navmesh(world, any_id(NAVMESHES), bytes, sizeof bytes, &size);
  if (status != LURK_OK || size > sizeof bytes) return status;
  return lurk_load_navmesh(world, bytes, size, new_id(NAVMESHES));
}

static lurk_status add_link(lurk_world *world) {
  VARIED(link, LINK);
  def.from = any_point();
  def.to = any_point();
  return lurk_add_link(world, &def, new_id(LINKS));
}

static lurk_status change_level(lurk_world *world, uint32_t number) {
  lurk_id solid = any_id(SOLIDS);
  lurk_vec3 a = any_point(), b = any_point();
  uint32_t layers = any_below(4);
  switch (number) {
  case 0: return lurk_remove_solid(world, solid);
  case 1: return lurk_move_solid(world, solid, a, any_rotation());
  case 2: return lurk_enable_solid(world, solid, roll(2));
  case 3: return lurk_set_solid_blocking(world, solid, layers, any_below(8));
  case 4: return lurk_set_blocking_layers(world, layers);
  case 5: return run_of.def.space == LURK_2D ? bake(world) : add_navmesh(world);
  case 6: return roll(2) ? add_navmesh(world) : copy_navmesh(world);
  case 7: return roll(2) ? lurk_remove_navmesh(world, any_id(NAVMESHES)) : lurk_seal_level(world);
  case 8: return add_link(world);
  case 9: return lurk_remove_link(world, any_id(LINKS));
  case 10: return lurk_add_barrier(world, any_id(ACTORS), a, b, new_id(BARRIERS));
  case 11: return lurk_remove_barrier(world, any_id(BARRIERS));
  case 12: return (roll(2) ? lurk_set_path_budget : lurk_set_ray_budget)(world, 1 + 5 * layers);
  default: return add_solid(world);
  }
}

const family level_calls = {"level", change_level, 17};

// With an actor, its def is handed back, pointers and all.
static lurk_status put_actor(lurk_world *world, lurk_id actor) {
  lurk_vec3 points[MOST_POINTS];
  lurk_actor_def def = lurk_default_actor(world);
  def.position = any_point();
  if (actor) lurk_get_actor(world, actor, &def);
  vary(LURK_DEF_ACTOR, &def);
  if (roll(4) == 0) {
    def.sight_points = points;
    def.sight_point_count = fill_points(points, any_offset);
  }
  return roll(4) && actor ? lurk_set_actor(world, actor, &def)
                          : lurk_add_actor(world, &def, new_id(ACTORS));
}

static lurk_status spawn(lurk_world *world) {
  VARIED(spawn, SPAWN);
  def.kind = any_id(KINDS);
  def.position = any_point();
  def.team = 1 + roll(2);
  return lurk_spawn(world, &def, new_id(ACTORS));
}

static lurk_status set_poses(lurk_world *world) {
  lurk_poses_def def = lurk_default_poses(world);
  lurk_id actors[4];
  lurk_vec3 points[MOST_POINTS];
  fill_points(points, any_point);
  for (uint32_t i = 0; i < LENGTH(actors); i++) actors[i] = any_id(ACTORS);
  def.actors = actors;
  def.count = roll(LENGTH(actors) + 1);
  def.positions = roll(4) ? points : NULL;
  def.facings = roll(2) ? points + 4 : NULL;
  def.velocities = roll(2) ? points + 8 : NULL;
  return lurk_set_poses(world, &def);
}

static lurk_status set_health(lurk_world *world, lurk_id actor) {
  VARIED(health, HEALTH);
  return lurk_set_health(world, actor, roll(4) ? &def : NULL);
}

static lurk_status emit_event(lurk_world *world, lurk_id actor) {
  VARIED(event, EVENT);
  def.actor = actor;
  def.type = roll(2) ? LURK_EVENT_HOST : LURK_EVENT_WINDUP + any_below(3);
  return lurk_emit_event(world, &def);
}

static lurk_status change_actors(lurk_world *world, uint32_t number) {
  lurk_id actor = any_id(ACTORS);
  lurk_vec3 point = any_point();
  uint32_t team = any_below(3), other = any_below(3);
  switch (number) {
  case 0: return put_actor(world, LURK_NONE);
  case 1: return put_actor(world, actor);
  case 2: return lurk_remove_actor(world, actor);
  case 3: return lurk_set_pose(world, actor, point, any_offset());
  case 4: return set_poses(world);
  case 5: return lurk_set_attitude(world, team, other, (lurk_attitude)any_below(3));
  case 6: return set_health(world, actor);
  case 7: return lurk_heal(world, actor, any_real(50));
  case 8: return lurk_reset_actor(world, actor);
  case 9: return lurk_set_brain(world, actor, roll(4) ? any_id(KINDS) : LURK_NONE);
  case 10: return lurk_suspend_brain(world, actor, roll(2));
  case 11: return emit_event(world, actor);
  default: return spawn(world);
  }
}

const family actor_calls = {"actor", change_actors, 15};

static lurk_status put_sensor(lurk_world *world, lurk_id owner) {
  VARIED(sight, SIGHT);
  return roll(2) ? lurk_add_sensor(world, owner, &def, new_id(SENSORS))
                 : lurk_set_sensor(world, any_id(SENSORS), &def);
}

static lurk_status put_view(lurk_world *world, lurk_id owner) {
  VARIED(view, VIEW);
  if (roll(4)) def.owner = owner;
  return roll(2) ? lurk_add_view(world, &def, new_id(VIEWS))
                 : lurk_set_view(world, any_id(VIEWS), &def);
}

static lurk_status set_hearing(lurk_world *world, lurk_id actor) {
  VARIED(hearing, HEARING);
  return lurk_set_hearing(world, actor, roll(4) ? &def : NULL);
}

static lurk_status set_touch(lurk_world *world, lurk_id actor) {
  VARIED(touch, TOUCH);
  return lurk_set_touch(world, actor, roll(4) ? &def : NULL);
}

static lurk_status make_noise(lurk_world *world) {
  VARIED(noise, NOISE);
  def.position = any_point();
  return lurk_make_noise(world, &def);
}

static lurk_status deal_damage(lurk_world *world, lurk_id victim) {
  VARIED(damage, DAMAGE);
  def.victim = victim;
  def.amount = any_real(120);
  return lurk_deal_damage(world, &def);
}

static lurk_status submit_stimulus(lurk_world *world, lurk_id observer) {
  VARIED(stimulus, STIMULUS);
  def.observer = observer;
  return lurk_submit_stimulus(world, &def);
}

static void gather(void *context, lurk_world *world, const lurk_gather_batch *batch) {
  (void)context;
  meddle();
  for (uint32_t i = 0; i < batch->count; i++) {
    REQUIRE(batch->sensors[i] && batch->observers[i] && is_finite(batch->eyes[i]));
    for (uint32_t k = 0; k < POOL_SIZE; k++) lurk_add_candidate(world, i, run_of.ids[ACTORS][k]);
  }
  REQUIRE(lurk_add_candidate(world, batch->count, run_of.ids[ACTORS][0]) != LURK_OK);
  meddle();
}

static bool occlude(void *context, lurk_world *world, const lurk_occlude_batch *batch) {
  REQUIRE(lurk_destroy_world(world) == LURK_ERROR_BUSY);
  meddle();
  for (uint32_t i = 0; i < batch->count; i++) {
    REQUIRE(is_finite(batch->points[i]) && !batch->blocked[i]);
    batch->blocked[i] = batch->eyes[i].x < 4 && batch->points[i].x > 4;
  }
  return context == NULL;
}

static void classify(void *context, lurk_world *world, const lurk_classify_batch *batch) {
  (void)context;
  REQUIRE(lurk_step(world, 0) == LURK_ERROR_BUSY);
  meddle();
  for (uint32_t i = 0; i < batch->count; i++)
    if (batch->targets[i] % 3 == 0) batch->attitudes[i] = batch->observers[i] % 4;
}

static lurk_status change_senses(lurk_world *world, uint32_t number) {
  lurk_id actor = any_id(ACTORS), other = any_id(ACTORS);
  lurk_vec3 point = any_point();
  switch (number) {
  case 0: return put_sensor(world, actor);
  case 1: return lurk_remove_sensor(world, any_id(SENSORS));
  case 2: return put_view(world, actor);
  case 3: return lurk_remove_view(world, any_id(VIEWS));
  case 4: return set_hearing(world, actor);
  case 5: return set_touch(world, actor);
  case 6: return make_noise(world);
  case 7: return lurk_make_contact(world, actor, other, point, any_below(4));
  case 8: return deal_damage(world, actor);
  case 9: return submit_stimulus(world, actor);
  case 10: return lurk_set_gatherer(world, roll(2) ? gather : NULL, NULL);
  case 11: return lurk_add_occluder(world, occlude, roll(8) ? NULL : world, new_id(HOOKS));
  case 12: return lurk_add_classifier(world, classify, NULL, (int32_t)any_below(3), new_id(HOOKS));
  default: return lurk_remove_hook(world, any_id(HOOKS));
  }
}

const family sense_calls = {"sense", change_senses, 14};

static lurk_status set_movement(lurk_world *world, lurk_id actor) {
  VARIED(movement, MOVEMENT);
  return lurk_set_movement(world, actor, &def);
}

static lurk_status give_order(lurk_world *world, uint32_t number) {
  lurk_id actor = any_id(ACTORS);
  lurk_vec3 points[MOST_POINTS];
  uint32_t count = fill_points(points, any_point);
  float amount = any_real(2);
  switch (number) {
  case 0: return set_movement(world, actor);
  case 1: return lurk_stop(world, actor);
  case 2: return lurk_look_at(world, actor, points[0]);
  case 3: return lurk_set_pace(world, actor, amount);
  case 4: return lurk_shove(world, actor, points[0], amount);
  case 5: return lurk_limit_stride(world, actor, amount);
  case 6: return lurk_finish_link(world, actor);
  case 7: return lurk_set_patrol(world, actor, points, count);
  case 8:
    return lurk_set_patrol_point(world, actor, any_below(3),
                                 (lurk_patrol_point){points[0], points[1], amount - 1});
  default: return lurk_go_to(world, actor, points[0], roll(2) ? 0 : amount);
  }
}

const family order_calls = {"order", give_order, 12};

static lurk_status cast_rays(lurk_world *world) {
  lurk_line lines[9];
  lurk_hit hits[LENGTH(lines)];
  bool clear[LENGTH(lines)];
  uint32_t count = roll(LENGTH(lines) + 1);
  VARIED(filter, FILTER);
  for (uint32_t i = 0; i < count; i++) {
    lines[i].from = any_point();
    lines[i].to = any_point();
  }
  lurk_status status = lurk_test_lines(world, lines, count, &def, clear);
  if (status == LURK_OK) status = lurk_cast_rays(world, lines, count, &def, hits);
  for (uint32_t i = 0; status == LURK_OK && i < count; i++)
    REQUIRE(clear[i] == !hits[i].solid && is_finite(hits[i].point) && is_finite(hits[i].normal));
  return status;
}

static lurk_status find_path(lurk_world *world, lurk_id walker, lurk_vec3 from, lurk_vec3 to) {
  lurk_path path;
  lurk_status status = lurk_find_path(world, walker, from, to, &path);
  for (uint32_t i = 0; status == LURK_OK && i < path.point_count; i++)
    REQUIRE(is_finite(path.points[i]) && isfinite(path.length));
  return status;
}

static lurk_status draw(lurk_world *world) {
  lurk_mark mark;
  VARIED(draw, DRAW);
  lurk_status status = lurk_draw(world, &def);
  for (uint32_t i = 0; lurk_get_marks(world, i, &mark, 1); i++)
    for (uint32_t k = 0; k < mark.point_count; k++) REQUIRE(is_finite(mark.points[k]));
  return status;
}

static lurk_status ask(lurk_world *world, uint32_t number) {
  union {
    lurk_vec3 points[3];
    lurk_triangle triangles[3];
    lurk_warning warnings[3];
    lurk_explanation why;
    lurk_navmesh_info navmesh;
    lurk_percept percept;
    lurk_report report;
    lurk_watch watch;
    lurk_focus focus;
  } out;
  lurk_id actor = any_id(ACTORS), other = any_id(ACTORS), walker = any_walker();
  lurk_vec3 a = any_point(), b = any_point();
  uint32_t count, room = roll(4);
  float range = any_real(10);
  bool yes;
  switch (number) {
  case 0: return cast_rays(world);
  case 1: return find_path(world, walker, a, b);
  case 2: return lurk_find_walkable(world, walker, a, out.points, &yes);
  case 3: return lurk_can_walk(world, walker, a, b, &yes, out.points);
  case 4: return lurk_find_random_point(world, walker, a, range, roll(99), out.points, &yes);
  case 5: return lurk_find_unwatched_point(world, walker, a, 1, range, roll(99), out.points, &yes);
  case 6: return lurk_get_navmesh(world, any_id(NAVMESHES), &out.navmesh);
  case 7: return lurk_get_solid_surface(world, any_id(SOLIDS), out.triangles, room, &count);
  case 8: return lurk_get_outline(world, any_id(SENSORS), out.points, room, &count);
  case 9: return lurk_get_report(world, any_id(SENSORS), other, &out.report);
  case 10: return lurk_why(world, roll(2) ? actor : any_id(SENSORS), other, &out.why);
  case 11: return lurk_check(world, out.warnings, room, &count);
  case 12: return draw(world);
  case 13: return (roll(2) ? lurk_get_watch : lurk_get_exposure)(world, actor, &out.watch);
  case 14: return lurk_would_be_watched(world, actor, a, range / 4, &yes);
  case 15: return lurk_would_be_exposed(world, actor, a, range / 4, &yes);
  case 16: return lurk_find_nearest(world, actor, any_below(4), room, &out.percept, &yes);
  case 17: return lurk_find_percept(world, actor, other, &out.percept, &yes);
  case 18: return lurk_find_prey(world, actor, &out.percept, &yes);
  default: return lurk_get_focus(world, actor, &out.focus);
  }
}

const family query_calls = {"query", ask, 20};
