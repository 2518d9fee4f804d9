// Adding, describing, placing and removing actors, and how their teams regard each other.
#include "world/world.h"

// An actor def, with the world's own copies of what it points to.
typedef struct description {
  lurk_actor_def def;
  char *name;
  lurk_vec3 *sight_points;
} description;

static lurk_status read_actor(lurk_world *world, const lurk_actor_def *given, lurk_actor_def *def) {
  LK_TRY(lk_read(world, LURK_DEF_ACTOR, given, def));
  return lk_check_vectors(&world->context, "actor.sight_points", def->sight_points,
                          def->sight_point_count);
}

static lurk_status take_copies(lurk_world *world, description *actor) {
  lk_context *context = &world->context;
  const lurk_actor_def *def = &actor->def;
  actor->sight_points = NULL;
  if (!lk_copy_name(context, def->name, &actor->name)) return lk_out_of_memory(context);
  if (def->sight_point_count == 0) return LURK_OK;
  actor->sight_points =
      lk_duplicate(context, def->sight_points, def->sight_point_count, sizeof(lurk_vec3));
  if (actor->sight_points) return LURK_OK;
  lk_release(context, actor->name);
  return lk_out_of_memory(context);
}

static void place(lurk_world *world, uint32_t index, lurk_vec3 position, lurk_vec3 facing) {
  world->bodies.positions.at[index] = position;
  lk_body_face(&world->bodies, index, facing);
  lk_solids_follow(&world->solids, index);
}

static void describe(lurk_world *world, uint32_t index, const description *actor) {
  const lurk_actor_def *def = &actor->def;
  lk_body *body = &world->bodies.details.at[index];
  lk_release(&world->context, body->name);
  body->name = actor->name;
  body->user = def->user;
  body->radius = def->radius;
  body->height = def->height;
  world->bodies.velocities.at[index] = def->velocity;
  body->speed = def->speed;
  lk_note_body(&world->navigation, index);
  place(world, index, def->position, def->facing);
  world->has_roster &= def->team == world->perception.actors.at[index].team;
  if (def->team != world->perception.actors.at[index].team)
    lk_leave_search(&world->searches, index);
  lk_describe_actor(&world->perception, index, def, actor->sight_points);
  if (world->brains.at[index]) world->brains.at[index]->moment.user = def->user;
}

bool lk_reserve_actor_slots(lk_context *context, lurk_world *world, uint32_t count) {
  return lk_bodies_reserve(context, &world->bodies, count) &&
         lk_reserve_actors(&world->perception, count) &&
         // NOLINTNEXTLINE(bugprone-sizeof-expression): the array does hold pointers.
         lk_reserve(context, world->brains, count) && lk_reserve(context, world->leavers, count) &&
         lk_reserve(context, world->alarms, count) && lk_reserve(context, world->lives, count) &&
         (world->turns.capacity == 0 || lk_reserve(context, world->turns, count)) &&
         (world->responses.capacity == 0 || lk_reserve(context, world->responses, count)) &&
         (world->crowd.room == 0 || lk_reserve_crowd(world));
}

lurk_status lurk_add_actor(lurk_world *world, const lurk_actor_def *def, lurk_id *id) {
  if (id) *id = LURK_NONE;
  LK_NEED_WORLD(world);
  description actor;
  uint32_t index;
  LK_TRY(read_actor(world, def, &actor.def));
  LK_TRY(lk_ids_prepare(&world->context, &world->bodies.ids, &index));
  if (!lk_reserve_actor_slots(&world->context, world, index + 1))
    return lk_out_of_memory(&world->context);
  LK_TRY(take_copies(world, &actor));

  lurk_id made = lk_ids_issue(&world->bodies.ids);
  world->bodies.facings.at[index] = lurk_xy(1, 0);
  world->bodies.details.at[index].died_at = world->alarms.at[index] = INFINITY;
  world->bodies.details.at[index].revived_at = INFINITY;
  world->lives.at[index] = (lk_life){0};
  world->has_roster = false;
  lk_enter_actor(&world->perception, index);
  describe(world, index, &actor);
  if (id) *id = made;
  return LURK_OK;
}

lurk_status lurk_remove_actor(lurk_world *world, lurk_id actor) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  while (world->brains.at[index]) lk_drop_brain(world, index);
  if (!lk_ids_has(&world->bodies.ids, actor)) return LURK_OK;
  lk_drop_turns(world, index);
  lk_end_response(world, index);
  lk_clear_finds(world, index);
  lk_set_vigil(&world->evidence, index, NULL);
  lk_remove_views_of(world, actor);
  lk_leave_search(&world->searches, index);
  lk_remove_mover(&world->navigation, index);
  lk_solids_remove_of_actor(&world->solids, index);
  lk_leave_actor(&world->perception, index);
  lk_ids_retire(&world->bodies.ids, index);
  lk_push(world->leavers, index);
  return LURK_OK;
}

lurk_actor_def lk_actor_def_of(const lurk_world *world, uint32_t index) {
  const lk_body *body = &world->bodies.details.at[index];
  const lk_actor *senses = &world->perception.actors.at[index];
  return (lurk_actor_def){
      .user = body->user,
      .name = body->name ? body->name : "",
      .sight_points = senses->point_count ? world->perception.traits.at[index].sight_points : NULL,
      .sight_point_count = senses->point_count,
      .position = world->bodies.positions.at[index],
      .facing = world->bodies.facings.at[index],
      .velocity = world->bodies.velocities.at[index],
      .radius = body->radius,
      .height = body->height,
      .speed = body->speed,
      .team = senses->team,
      .layers = senses->layers,
      .max_percepts = senses->max_percepts,
      .perceivable = senses->perceivable,
      .hidden = senses->hidden,
      .debug = senses->debug};
}

lurk_status lurk_get_actor_sized(lurk_world *world, lurk_id actor, lurk_actor_def *def,
                                 size_t size) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  lurk_actor_def whole = lk_actor_def_of(world, index);
  return lk_write_def(&world->context, LURK_DEF_ACTOR, &whole, def, size);
}

lurk_status lurk_set_actor(lurk_world *world, lurk_id actor, const lurk_actor_def *def) {
  LK_NEED_WORLD(world);
  description changed;
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(read_actor(world, def, &changed.def));
  LK_TRY(take_copies(world, &changed));
  describe(world, index, &changed);
  lk_wake_actor(world, index);
  return LURK_OK;
}

lurk_status lurk_set_pose(lurk_world *world, lurk_id actor, lurk_vec3 position, lurk_vec3 facing) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_check_vector(&world->context, "position", position));
  LK_TRY(lk_check_vector(&world->context, "facing", facing));
  place(world, index, position, facing);
  return LURK_OK;
}

lurk_status lurk_get_pose(lurk_world *world, lurk_id actor, lurk_vec3 *position,
                          lurk_vec3 *facing) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  if (position) *position = world->bodies.positions.at[index];
  if (facing) *facing = world->bodies.facings.at[index];
  return LURK_OK;
}

lurk_status lurk_set_poses(lurk_world *world, const lurk_poses_def *poses) {
  LK_NEED_WORLD(world);
  lurk_poses_def batch;
  LK_TRY(lk_read(world, LURK_DEF_POSES, poses, &batch));
  LK_TRY(lk_bodies_set_poses(&world->context, &world->bodies, world->solids.kernels, &batch));
  for (uint32_t i = 0; world->solids.follower_count > 0 && i < batch.count; i++)
    lk_solids_follow(&world->solids, lk_posed_actor(&batch, i));
  return LURK_OK;
}

lurk_status lurk_set_attitude(lurk_world *world, uint32_t team, uint32_t other, uint32_t attitude) {
  LK_NEED_WORLD(world);
  lk_perception *p = &world->perception;
  LK_TRY(lk_check_number(&world->context, "attitude", (int)attitude, LURK_HOSTILE, LURK_FRIENDLY));
  if (!lk_teams_set(&world->context, &p->teams, team, other, attitude))
    return lk_out_of_memory(&world->context);
  p->attitudes_changed = p->targets_changed = true;
  return LURK_OK;
}

lurk_attitude lurk_get_attitude(const lurk_world *world, uint32_t team, uint32_t other) {
  return world ? lk_teams_get(&world->perception.teams, team, other) : LURK_NEUTRAL;
}
