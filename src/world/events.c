#include "world/world.h"

// Every actor with a brain can change state, and any actor can be sent somewhere and arrive.
bool lk_reserve_events(lurk_world *world) {
  uint64_t pending = world->stepping ? world->events.count : 0;
  return lk_reserve(&world->context, world->events,
                    pending + 2 * (uint64_t)world->brain_count + world->navigation.busy_count + 2);
}

void lk_tell(lurk_world *world, lurk_event event, uint32_t actor) {
  event.actor = lk_ids_at(&world->bodies.ids, actor);
  event.actor_user = lk_body_user(&world->bodies, actor);
  event.at = lk_body_position(&world->bodies, actor);
  lk_push(world->events, event);
}

uint32_t lurk_count_events(const lurk_world *world) {
  return world ? world->perception.events.count + world->events.count : 0;
}

// Perception keeps its events small, since a crowd makes thousands a step and few are read.
static lurk_event event_at(const lurk_world *world, uint32_t index) {
  uint32_t perceived = world->perception.events.count;
  if (index >= perceived) return world->events.at[index - perceived];
  lk_event event = world->perception.events.at[index];
  const lk_bodies *bodies = &world->bodies;
  uint32_t actor = lk_pair_observer(event.pair), target = lk_pair_target(event.pair);
  return (lurk_event){.actor = lk_ids_at(&bodies->ids, actor),
                      .actor_user = lk_body_user(bodies, actor),
                      .target = lk_ids_at(&bodies->ids, target),
                      .target_user = lk_body_user(bodies, target),
                      .type = event.type,
                      .sense = event.sense,
                      .attitude = event.attitude,
                      .at = event.at};
}

uint32_t lurk_get_events_sized(const lurk_world *world, uint32_t first, lurk_event *events,
                               uint32_t capacity, size_t size) {
  uint32_t total = lurk_count_events(world);
  if (!events || first >= total) return 0;
  uint32_t count = LK_MIN(capacity, total - first);
  for (uint32_t i = 0; i < count; i++) {
    lurk_event event = event_at(world, first + i);
    lk_copy_result((char *)events + i * size, size, &event, sizeof event);
  }
  return count;
}
