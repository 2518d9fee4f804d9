// The senses other than sight, and the stimuli that the game gives them.
#include "world/world.h"

lurk_status lurk_set_hearing(lurk_world *world, lurk_id actor, const lurk_hearing_def *def) {
  LK_NEED_WORLD(world);
  lurk_hearing_def hearing;
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  if (def) LK_TRY(lk_read(world, LURK_DEF_HEARING, def, &hearing));
  lk_set_hearing(&world->perception, index, def ? &hearing : NULL);
  return LURK_OK;
}

lurk_status lurk_set_touch(lurk_world *world, lurk_id actor, const lurk_touch_def *def) {
  LK_NEED_WORLD(world);
  lurk_touch_def touch;
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  if (def) LK_TRY(lk_read(world, LURK_DEF_TOUCH, def, &touch));
  lk_set_touch(&world->perception, index, def ? &touch : NULL);
  return LURK_OK;
}

// None is the unknown actor.
static lurk_status find_source(lurk_world *world, lurk_id id, const char *what, uint32_t *index) {
  LK_TRY(lk_find_optional_actor(world, id, what, index));
  *index = LK_MIN(*index, LK_UNKNOWN);
  return LURK_OK;
}

// An unset point becomes the actor's position.
static lurk_status settle_point(lurk_world *world, lurk_vec3 *point, uint32_t actor,
                                const char *what, const char *who) {
  if (point->x != LURK_UNSET) return LURK_OK;
  if (actor >= LK_UNKNOWN)
    return lk_refuse(&world->context, "%s is unset, and there is no %s to take it from", what, who);
  *point = lk_body_position_in_bounds(&world->bodies, actor);
  return LURK_OK;
}

lurk_status lk_read_noise(lurk_world *world, const lurk_noise_def *def, lk_noise *noise) {
  lurk_noise_def given;
  uint32_t maker;
  LK_TRY(lk_read(world, LURK_DEF_NOISE, def, &given));
  LK_TRY(find_source(world, given.maker, "noise.maker", &maker));
  LK_TRY(settle_point(world, &given.position, maker, "noise.position", "maker"));
  *noise = (lk_noise){lk_in_space(world->bodies.space, given.position), given.radius, maker,
                      given.layers};
  return LURK_OK;
}

lurk_status lurk_make_noise(lurk_world *world, const lurk_noise_def *def) {
  LK_NEED_WORLD(world);
  lk_noise noise;
  LK_TRY(lk_read_noise(world, def, &noise));
  return lk_queue_noise(&world->perception, noise);
}

lurk_status lurk_make_call(lurk_world *world, const lurk_call_def *def) {
  LK_NEED_WORLD(world);
  lk_perception *p = &world->perception;
  lurk_call_def call;
  uint32_t caller, target;
  LK_TRY(lk_read(world, LURK_DEF_CALL, def, &call));
  LK_TRY(lk_find_actor(world, call.caller, "call.caller", &caller));
  if (lk_ids_is_stale(&world->bodies.ids, call.target)) return LURK_OK;
  LK_TRY(find_source(world, call.target, "call.target", &target));
  const lk_percept *percept = lk_find_percept(p, caller, target);
  if (!percept || lk_is_dead(&world->bodies, caller)) return LURK_OK;
  if (!lk_reserve_event(world)) return LURK_ERROR_MEMORY;
  lk_noise shout = {lk_body_position(&world->bodies, caller), call.radius, caller, call.layers};
  LK_TRY(lk_queue_call(p, shout, call.channels, *percept));
  lurk_percept known = lk_public_percept(p, *percept);
  lurk_event event = {.type = LURK_EVENT_CALLED,
                      .target = known.target,
                      .target_user = known.target_user,
                      .amount = known.age};
  lk_tell(world, event, caller)->at = known.position;
  return LURK_OK;
}

lurk_status lurk_make_contact(lurk_world *world, lurk_id actor, lurk_id other, lurk_vec3 point,
                              uint32_t layers) {
  LK_NEED_WORLD(world);
  uint32_t feeler, source;
  LK_TRY(lk_find_actor(world, actor, "actor", &feeler));
  LK_TRY(find_source(world, other, "other", &source));
  LK_TRY(lk_check_vector(&world->context, "point", point));
  const lk_traits *skin = &world->perception.traits.at[feeler];
  if (!(skin->touch_layers & layers)) return LURK_OK;
  return lk_queue_stimulus(&world->perception, (lk_stimulus){.pair = lk_pair_of(feeler, source),
                                                             .motion.position = point,
                                                             .memory = skin->touch_memory,
                                                             .sense = LURK_SENSE_TOUCH});
}

lurk_status lurk_submit_stimulus(lurk_world *world, const lurk_stimulus_def *def) {
  LK_NEED_WORLD(world);
  lurk_stimulus_def given;
  uint32_t observer, target;
  LK_TRY(lk_read(world, LURK_DEF_STIMULUS, def, &given));
  LK_TRY(lk_find_actor(world, given.observer, "stimulus.observer", &observer));
  LK_TRY(find_source(world, given.target, "stimulus.target", &target));
  LK_TRY(settle_point(world, &given.position, target, "stimulus.position", "target"));
  return lk_queue_stimulus(&world->perception,
                           (lk_stimulus){.pair = lk_pair_of(observer, target),
                                         .motion = {given.position, given.velocity},
                                         .memory = given.memory,
                                         .sense = given.sense});
}
