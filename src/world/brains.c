#include "world/world.h"

#include <string.h>

void lk_drop_brain(lurk_world *world, uint32_t actor) {
  lk_brain *brain = &world->brains.at[actor];
  if (brain->data != world->running_data) lk_release(&world->context, brain->data);
  world->brain_count -= brain->think != NULL;
  lk_set_bit(&world->thinking, actor, false);
  *brain = (lk_brain){0};
}

lurk_status lurk_set_brain(lurk_world *world, lurk_id actor, lurk_think_fn *think,
                           const char *state, const void *data, size_t size) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  lk_brain brain = {think, NULL, state};
  if (think) {
    LK_TRY(lk_need(world, state));
    if (size > 0) LK_TRY(lk_need(world, data));
    if (lk_reserve_events(world)) brain.data = lk_duplicate(&world->context, data, size, 1);
    if (!brain.data) return lk_out_of_memory(&world->context);
  }
  lk_drop_brain(world, index);
  lk_cancel_order(&world->navigation, index);
  if (!think) return LURK_OK;
  world->brains.at[index] = brain;
  world->brain_count++;
  lk_set_bit(&world->thinking, index, true);
  return LURK_OK;
}

lurk_status lurk_get_state(lurk_world *world, lurk_id actor, const char **state) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_need(world, state));
  const lk_brain *brain = &world->brains.at[index];
  *state = brain->think ? brain->state : "";
  return LURK_OK;
}

static void think(lurk_world *world, uint32_t actor, double seconds) {
  lk_brain brain = world->brains.at[actor];
  lurk_decision decision = {brain.state, ""};
  world->running_data = brain.data;
  brain.think(world, lk_ids_at(&world->bodies.ids, actor), brain.data, seconds, &decision);
  world->running_data = NULL;

  if (world->brains.at[actor].data != brain.data) {
    lk_release(&world->context, brain.data);
  } else if (decision.state && strcmp(decision.state, brain.state) != 0) {
    world->brains.at[actor].state = decision.state;
    lk_tell(world,
            (lurk_event){.type = LURK_EVENT_STATE,
                         .from = brain.state,
                         .to = decision.state,
                         .reason = decision.reason ? decision.reason : ""},
            actor);
  }
}

void lk_run_brains(lurk_world *world, double seconds) {
  // Actors that a brain adds in new slots wait for the next step, so a spawner cannot loop for
  // ever.
  uint32_t count = world->brain_count ? lk_body_count(&world->bodies) : 0;
  for (uint32_t i = 0; i < count; i++)
    if (lk_bit(&world->thinking, i)) think(world, i, seconds);
}
