#include "lighting.h"

void set_ambient(float light) { assert_ok(lurk_set_ambient(world, light)); }

lurk_id add_lamp(double x, double y, double range) {
  lurk_lamp_def def = lurk_default_lamp(world);
  lurk_id id = LURK_NONE;
  def.position = at_height(x, y, WAIST);
  def.range = (float)range * place.scale;
  assert_ok(lurk_add_lamp(world, &def, &id));
  return id;
}

lurk_id add_torch(lurk_id owner, double range) {
  lurk_lamp_def def = lurk_default_lamp(world);
  lurk_id id = LURK_NONE;
  def.owner = owner;
  def.position = local(0.5, 0, WAIST);
  def.range = (float)range * place.scale;
  def.fov = 60;
  assert_ok(lurk_add_lamp(world, &def, &id));
  return id;
}

lurk_id add_smoke(double x, double y, double radius, double depth) {
  lurk_smoke_def def = lurk_default_smoke(world);
  lurk_id id = LURK_NONE;
  def.a = def.b = at_height(x, y, WAIST);
  def.radius = (float)radius * place.scale;
  def.depth = (float)depth * place.scale;
  assert_ok(lurk_add_smoke(world, &def, &id));
  return id;
}

float light_at(double x, double y) {
  float light = -1;
  assert_ok(lurk_measure_light(world, at_height(x, y, WAIST), &light));
  return light;
}

float light_on(lurk_id actor) {
  float light = -1;
  assert_ok(lurk_get_light(world, actor, &light));
  return light;
}

void give_awareness(lurk_id actor) {
  lurk_awareness_def def = lurk_default_awareness(world);
  assert_ok(lurk_set_awareness(world, actor, &def));
}

lurk_awareness awareness_of(lurk_id observer, lurk_id target) {
  lurk_awareness awareness;
  assert_ok(lurk_get_awareness(world, observer, target, &awareness));
  return awareness;
}

void give_shoulders(lurk_id actor, double spread) {
  const lurk_vec3 points[] = {local(0, -spread, WAIST), local(0, 0, WAIST),
                              local(0, spread, WAIST)};
  lurk_actor_def def = actor_def(actor);
  def.sight_points = points;
  def.sight_point_count = COUNT(points);
  assert_ok(lurk_set_actor(world, actor, &def));
}
