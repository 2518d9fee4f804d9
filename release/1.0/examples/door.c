// A porter with a key takes the short way through a door. A dog, which has none, goes round.
#include "lurk/lurk.h"

#include <stdio.h>

static void add_box(lurk_world *world, lurk_vec3 corner, lurk_vec3 opposite, bool is_door) {
  lurk_solid_def box = lurk_default_solid(world);
  box.a = corner;
  box.b = opposite;
  box.door = is_door;
  lurk_add_solid(world, &box, NULL);
}

static void send(lurk_world *world, const char *name, float y, uint32_t opens) {
  lurk_actor_def actor = lurk_default_actor(world); // 0.4 m in radius, at 3 m/s.
  actor.name = name;
  actor.position = lurk_xy(2, y);
  lurk_id id = LURK_NONE;
  lurk_add_actor(world, &actor, &id);
  lurk_movement_def movement = lurk_default_movement(world);
  movement.opens = opens;
  lurk_set_movement(world, id, &movement);
  lurk_go_to(world, id, lurk_xy(14, y), 0);
}

int main(void) {
  lurk_world_def settings = lurk_default_world();
  lurk_world *world;
  if (lurk_create_world(&settings, &world, NULL) != LURK_OK) return 1;
  add_box(world, lurk_xy(7.5f, 0), lurk_xy(8.5f, 2), false);
  add_box(world, lurk_xy(7.5f, 2), lurk_xy(8.5f, 4), true);
  add_box(world, lurk_xy(7.5f, 4), lurk_xy(8.5f, 16), false);
  lurk_bake_def bake = lurk_default_bake(world);
  bake.max = lurk_xy(16, 20);
  lurk_bake_navmesh(world, &bake, NULL);

  send(world, "porter", 3, LURK_ALL_LAYERS);
  send(world, "dog", 12, 0);
  for (int tick = 0; tick < 600; tick++) {
    lurk_step(world, 1.0 / 60);
    lurk_event event;
    lurk_actor_def actor;
    for (uint32_t i = 0; lurk_get_events(world, i, &event, 1); i++)
      if (lurk_get_actor(world, event.actor, &actor) == LURK_OK)
        printf("%.1f s: %s %s at (%.1f, %.1f)\n", lurk_get_time(world), actor.name,
               lurk_event_name(event.type), event.at.x, event.at.y);
  }
  lurk_destroy_world(world);
  return 0;
}
