#include "narrator.h"
#include "roster.h"

const narrator *narrator_for(const options *o) {
  return o->given & FLAG_JSON ? &json_lines : &story;
}

void tell_tick(const session *s, const options *o) {
  const narrator *teller = narrator_for(o);
  for (uint32_t i = 0; lurk_get_scene_note(s->scene, i); i++)
    teller->note(s, lurk_get_scene_note(s->scene, i));
  // The world lists spawns after what the newcomers have already noticed.
  lurk_event event;
  for (int spawns = 1; spawns >= 0; spawns--)
    for (uint32_t i = 0; lurk_get_events(s->world, i, &event, 1); i++)
      if ((event.type == LURK_EVENT_SPAWNED) == spawns) teller->event(s, &event);
  lurk_actor_def actor;
  for (uint32_t i = 0; (o->given & FLAG_POSES) && i < count_actors(s); i++)
    if (get_actor(s, i, &actor)) teller->pose(s, &actor);
}
