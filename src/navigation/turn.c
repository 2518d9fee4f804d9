// Turning an actor to face its way.
#include "navigation/stepper.h"

static bool turns_at_once(float turn_rate, double seconds) {
  return turn_rate * seconds >= 180 || turn_rate >= LURK_MAX_COORDINATE;
}

lk_xy lk_turned_towards(lk_xy old, lk_xy towards, float turn_rate, double seconds) {
  if (turns_at_once(turn_rate, seconds)) return towards;
  double most = turn_rate * seconds;
  lk_angle by = lk_angle_of(lk_xy_cross(old, towards) < 0 ? -most : most);
  return lk_xy_dot(old, towards) < by.cos ? lk_xy_turn(old, by) : towards;
}

double lk_turn_stepper(lk_stepper *s, lk_xy towards) {
  float rate = s->mover->turn_rate;
  if (rate == 0 || s->mover->manner.is_looking || (towards.x == 0 && towards.y == 0)) return 1;
  const lk_bodies *bodies = s->nav->bodies;
  lk_xy ahead = towards = lk_xy_unit(towards);
  if (!turns_at_once(rate, s->seconds)) {
    lk_xy old = lk_flat(lk_level(bodies->space, lk_body_facing(bodies, s->actor, true)));
    ahead = lk_turned_towards(lk_xy_unit(old), towards, rate, s->seconds);
  }
  s->facing = (lk_vec){ahead.x, ahead.y, 0};
  if (bodies->space.is_3d) {
    lk_vec whole = lk_unit(lk_level(bodies->space, lk_body_facing(bodies, s->actor, false)));
    double level = lk_xy_length(lk_flat(whole));
    s->facing = (lk_vec){ahead.x * level, ahead.y * level, whole.z};
  }
  s->has_turned = true;
  return lk_xy_same(ahead, towards) ? 1 : lk_xy_dot(ahead, towards);
}
