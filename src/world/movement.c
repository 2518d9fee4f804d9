// Orders, movement settings and intents.
#include "world/bulk.h"
#include "world/world.h"

#include <string.h>

lurk_status lurk_set_movement(lurk_world *world, lurk_id actor, const lurk_movement_def *def) {
  LK_NEED_WORLD(world);
  lk_navigation *nav = &world->navigation;
  lurk_movement_def movement;
  uint32_t index, mesh;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_read(world, LURK_DEF_MOVEMENT, def, &movement));
  LK_TRY(lk_ids_find_optional(&world->context, &nav->mesh_ids, movement.navmesh, "movement.navmesh",
                              &mesh));
  if (!lk_make_mover(nav, index)) return lk_out_of_memory(&world->context);
  lk_describe_mover(nav, index, &movement, mesh);
  return LURK_OK;
}

lurk_status lurk_get_movement_sized(lurk_world *world, lurk_id actor, lurk_movement_def *def,
                                    size_t size) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  const lk_mover *mover = lk_mover_of(&world->navigation, index);
  lurk_movement_def whole = lurk_default_movement(world);
  if (mover) {
    whole.navmesh = lk_ids_at(&world->navigation.mesh_ids, mover->named_mesh);
    whole.turn_rate = mover->turn_rate;
    whole.opens = mover->opens;
    whole.steers = mover->steers;
    whole.host_moves = mover->host_moves;
  }
  return lk_write_def(&world->context, LURK_DEF_MOVEMENT, &whole, def, size);
}

lurk_status lurk_go_to(lurk_world *world, lurk_id actor, lurk_vec3 goal, float distance) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_check_vector(&world->context, "goal", goal));
  LK_TRY(lk_check_number(&world->context, "distance", distance, 0, LURK_MAX_COORDINATE));
  if (lk_is_dead(&world->bodies, index)) return LURK_OK;
  if (!lk_reserve_event(world)) return LURK_ERROR_MEMORY;
  bool fits = lk_reserve_crowd(world) &&
              lk_give_order(&world->navigation, index,
                            lk_level(world->bodies.space, lk_widen(goal)), distance);
  if (!fits) return lk_out_of_memory(&world->context);
  lk_end_gestures(&world->navigation, index);
  lk_wake_actor(world, index);
  return LURK_OK;
}

lurk_status lurk_stop(lurk_world *world, lurk_id actor) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  lk_cancel_order(&world->navigation, index);
  lk_end_gestures(&world->navigation, index);
  lk_wake_actor(world, index);
  return LURK_OK;
}

lurk_status lurk_is_going(lurk_world *world, lurk_id actor, bool *going) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_need(world, going));
  const lk_mover *mover = lk_mover_of(&world->navigation, index);
  *going = mover && mover->order.is_given;
  return LURK_OK;
}

lurk_status lurk_finish_link(lurk_world *world, lurk_id actor) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  const lk_mover *mover = lk_mover_of(&world->navigation, index);
  if (!mover || !mover->transit.waits)
    return lk_refuse(&world->context, "%s is not waiting at a link",
                     lk_body_name(&world->bodies, index).text);
  lk_finish_link(&world->navigation, index);
  lk_solids_follow(&world->solids, index);
  return LURK_OK;
}

static lurk_progress progress_of(const lk_navigation *nav, uint32_t actor) {
  const lk_mover *mover = &nav->movers.at[actor];
  if (mover->transit.link != LURK_NONE)
    return mover->transit.waits ? LURK_PROGRESS_AT_LINK : LURK_PROGRESS_WALKING;
  if (mover->manner.shove_seconds > 0) return LURK_PROGRESS_SHOVED;
  if (!mover->order.is_given) {
    lk_vec moved = lk_between(mover->left_at, lk_body_position(nav->bodies, actor));
    return mover->order.is_fulfilled && lk_length(moved) <= mover->radius ? LURK_PROGRESS_ARRIVED
                                                                          : LURK_PROGRESS_IDLE;
  }
  if (mover->order.is_blocked) return LURK_PROGRESS_STUCK;
  bool needs_path =
      mover->course.outcome == LURK_PATH_NONE && lk_choose_navmesh(nav, actor) != LK_NO;
  return needs_path ? LURK_PROGRESS_PLANNING : LURK_PROGRESS_WALKING;
}

static lk_vec next_place_of(const lk_navigation *nav, const lk_mover *mover, lk_vec here) {
  const lk_course *course = &mover->course;
  if (mover->transit.link != LURK_NONE) return mover->transit.to;
  if (course->next < course->waypoints.count) return lk_waypoints_of(nav, course)[course->next].at;
  return mover->order.is_given && mover->mesh == LK_NO ? mover->order.goal : here;
}

static lurk_intent intent_of(const lurk_world *world, uint32_t actor) {
  const lk_navigation *nav = &world->navigation;
  const lk_mover *mover = lk_mover_of(nav, actor);
  lk_space space = world->bodies.space;
  lurk_intent intent = {.facing = lk_round(lk_unit(lk_body_facing(&world->bodies, actor, false))),
                        .next = lk_body_position(&world->bodies, actor)};
  if (!mover) return intent;
  intent.goal = lk_unlevel(space, mover->order.goal);
  intent.link = mover->transit.link;
  intent.velocity = lk_intended_velocity(nav, actor);
  if (!lk_same(mover->facing, lurk_xy(0, 0))) intent.facing = mover->facing;
  intent.next =
      lk_unlevel(space, next_place_of(nav, mover, lk_level(space, lk_widen(intent.next))));
  intent.progress = progress_of(nav, actor);
  return intent;
}

lurk_status lurk_get_intent_sized(lurk_world *world, lurk_id actor, lurk_intent *intent,
                                  size_t size) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_need(world, intent));
  lurk_intent whole = intent_of(world, index);
  whole.navmesh =
      lk_ids_at(&world->navigation.mesh_ids, lk_choose_navmesh(&world->navigation, index));
  lk_copy_result(intent, size, &whole, sizeof whole);
  return LURK_OK;
}

lurk_status lurk_get_intents(lurk_world *world, const lurk_intents_def *intents) {
  LK_NEED_WORLD(world);
  lurk_intents_def batch;
  LK_TRY(lk_read(world, LURK_DEF_INTENTS, intents, &batch));
  lk_id_column actors = {batch.actors, batch.actor_stride, batch.count};
  LK_TRY(lk_check_actor_column(world, actors, "intents.actors"));
  for (uint32_t i = 0; i < batch.count; i++) {
    lurk_intent intent = intent_of(world, lk_id_index(lk_column_id(actors, i)));
    lk_write_strided(batch.velocities, batch.velocity_stride, i, intent.velocity);
    lk_write_strided(batch.facings, batch.facing_stride, i, intent.facing);
  }
  return LURK_OK;
}
