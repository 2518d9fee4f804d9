// Calls about senses, stimuli and hooks.
#include "arguments.h"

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
