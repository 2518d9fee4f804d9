// A guard spots a thief who crosses a gap in a wall, gives chase, loses him and forgets him.
#include "lurk/lurk.h"

#include <stdio.h>

static void add_wall(lurk_world *world, lurk_vec3 corner, lurk_vec3 opposite) {
  lurk_solid_def wall = lurk_default_solid(world);
  wall.name = "wall";
  wall.shape = LURK_SHAPE_BOX;
  wall.a = corner;
  wall.b = opposite;
  lurk_add_solid(world, &wall, NULL);
}

static lurk_id add_actor(lurk_world *world, const char *name, uint32_t team) {
  lurk_actor_def actor = lurk_default_actor(world);
  actor.name = name;
  actor.team = team; // Different teams are hostile.
  lurk_id id = LURK_NONE;
  lurk_add_actor(world, &actor, &id);
  return id;
}

int main(void) {
  lurk_world_def settings = lurk_default_world(); // 2D, in metres.
  lurk_world *world;
  if (lurk_create_world(&settings, &world, NULL) != LURK_OK) return 1;
  add_wall(world, lurk_xy(8, -9), lurk_xy(9, -1));
  add_wall(world, lurk_xy(8, 1), lurk_xy(9, 9));

  lurk_id thief = add_actor(world, "thief", 1);
  lurk_id guard = add_actor(world, "guard", 2); // At the origin, facing +x.
  lurk_sight_def eyes = lurk_default_sight(world);
  eyes.fov = 70;
  lurk_add_sensor(world, guard, &eyes, NULL);
  lurk_id kind;
  lurk_add_stock_kind(world, "watchman", "patroller", &kind);
  lurk_set_brain(world, guard, kind);

  for (int tick = 0; tick < 300; tick++) {
    lurk_set_pose(world, thief, lurk_xy(10, -3 + 0.05f * tick), lurk_xy(0, 1));
    lurk_step(world, 1.0 / 60);

    lurk_event event;
    for (uint32_t i = 0; lurk_get_events(world, i, &event, 1); i++) {
      printf("%.2f s: ", lurk_get_time(world));
      if (event.type == LURK_EVENT_STATE)
        printf("guard goes from %s to %s\n", event.from, event.to);
      else
        printf("%s at (%.1f, %.1f)\n", lurk_event_name(event.type), event.at.x, event.at.y);

      lurk_explanation why;
      if (event.type == LURK_EVENT_LOST && lurk_why(world, guard, thief, &why) == LURK_OK)
        printf("        %s\n", why.text);
    }
  }
  lurk_destroy_world(world);
  return 0;
}
