// Calls about actors, and the orders that they are given.
#include "arguments.h"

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
