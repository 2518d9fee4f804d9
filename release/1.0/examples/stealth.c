// A guard grows aware of a thief by lamplight, until the lamp is put out.
#include "lurk/lurk.h"
#include <stdio.h>

static lurk_id add_actor(lurk_world *world, const char *name, uint32_t team, lurk_vec3 position) {
  lurk_actor_def def = lurk_default_actor(world);
  lurk_id actor;
  def.name = name;
  def.team = team;
  def.position = position;
  lurk_add_actor(world, &def, &actor);
  return actor;
}

static void forecast(lurk_world *world, lurk_id thief, lurk_vec3 place) {
  lurk_forecast first;
  uint32_t count;
  lurk_forecast_sight(world, thief, place, lurk_xy(0, 0), &first, 1, &count);
  if (count == 0)
    printf("(%g, %g) is safe\n", place.x, place.y);
  else
    printf("(%g, %g) is safe for %.1f s\n", place.x, place.y, first.seconds);
}

static void play(lurk_world *world, lurk_id guard, lurk_id thief, int ticks) {
  lurk_explanation why;
  for (int tick = 0; tick < ticks; tick++) lurk_step(world, 1.0 / 60);
  lurk_why(world, guard, thief, &why);
  puts(why.text);
}

int main(void) {
  lurk_world_def settings = lurk_default_world();
  lurk_world *world;
  if (lurk_create_world(&settings, &world, NULL) != LURK_OK) return 1;

  lurk_id guard = add_actor(world, "guard", 1, lurk_xy(0, 0));
  lurk_id thief = add_actor(world, "thief", 2, lurk_xy(8, 0));
  lurk_sight_def eyes = lurk_default_sight(world);
  lurk_add_sensor(world, guard, &eyes, NULL);
  lurk_awareness_def wary = lurk_default_awareness(world);
  lurk_set_awareness(world, guard, &wary);

  lurk_set_ambient(world, 0.05f);
  lurk_lamp_def lantern = lurk_default_lamp(world);
  lantern.position = lurk_xy(8, 4);
  lurk_id lamp;
  lurk_add_lamp(world, &lantern, &lamp);

  forecast(world, thief, lurk_xy(8, 0));
  forecast(world, thief, lurk_xy(8, -5));
  play(world, guard, thief, 30);
  lantern.enabled = false;
  lurk_set_lamp(world, lamp, &lantern);
  play(world, guard, thief, 30);
  lurk_destroy_world(world);
}
