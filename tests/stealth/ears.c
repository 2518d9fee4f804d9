#include "ears.h"

lurk_hearing_def wall_ears(void) {
  lurk_hearing_def def = lurk_default_hearing(world);
  def.walls = true;
  return def;
}

lurk_id add_listener(double x, double y) {
  lurk_id actor = add_actor(x, y, GUARDS);
  lurk_hearing_def def = wall_ears();
  assert_ok(lurk_set_hearing(world, actor, &def));
  return actor;
}

void add_pair(double x, double y) {
  guard = add_listener(x, y);
  player = add_actor(50, 50, PLAYERS);
}

lurk_noise_def noise_def(lurk_vec3 position, double radius) {
  lurk_noise_def def = lurk_default_noise(world);
  def.maker = player;
  def.position = position;
  def.radius = (float)radius * place.scale;
  return def;
}

bool senses(lurk_id listener) {
  return knows(listener, player) && percept_of(listener, player).current;
}

bool hears(lurk_vec3 position, double radius) {
  lurk_noise_def def = noise_def(position, radius);
  assert_ok(lurk_make_noise(world, &def));
  tick();
  return senses(guard);
}

lurk_listener forecast(lurk_vec3 position, double radius) {
  lurk_noise_def def = noise_def(position, radius);
  lurk_listener listener;
  uint32_t count;
  assert_ok(lurk_forecast_noise(world, &def, &listener, 1, &count));
  assert_int_equal(count, 1);
  return listener;
}

lurk_id add_with(lurk_solid_def def, float transmission) {
  def.transmission = transmission;
  return add_solid(def);
}

void assert_points(lurk_vec3 direction, double x, double y) {
  double length = hypot(x, y);
  lurk_vec3 unit = towards(1, 0, 0), zero = lurk_xy(0, 0);
  double scale = distance_between(unit, zero) * length;
  assert_near(distance_between(direction, towards(x / scale, y / scale, 0)), 0, 0.02);
}
