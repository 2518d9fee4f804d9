// A stock guard notices a thief, runs up and strikes.
#include "lurk/lurk.h"
#include <stdio.h>

int main(void) {
  lurk_world_def settings = lurk_default_world(); // 2D, in metres.
  lurk_world *world;
  if (lurk_create_world(&settings, &world, NULL) != LURK_OK) return 1;

  lurk_spawn_def guard = lurk_default_spawn(world); // At the origin, facing +x, on team 1.
  lurk_add_stock_kind(world, "guard", "guard", &guard.kind);
  lurk_spawn(world, &guard, NULL);
  lurk_actor_def body = lurk_default_actor(world);
  body.team = 2;
  lurk_id thief;
  lurk_add_actor(world, &body, &thief);

  for (int tick = 0; tick < 200; tick++) {
    lurk_set_pose(world, thief, lurk_xy(5, 1), lurk_xy(0, 1));
    lurk_step(world, 1.0 / 60);
    lurk_event e;
    for (uint32_t i = 0; lurk_get_events(world, i, &e, 1); i++)
      puts(e.to ? e.to : lurk_event_name(e.type)); // noticed, ... alert, ... chase, attack
  }
  lurk_destroy_world(world);
}
