#include "navigation/steering.h"

lk_xy lk_steer(const lk_helm *helm, const lk_neighbours *others) {
  lk_xy velocity = helm->wanted, ahead = lk_xy_unit(helm->wanted);
  double firmness = LK_MAX(1 - helm->stalled / 2, 0);
  for (uint32_t i = 0; i < others->count; i++) {
    const lk_neighbour *other = &others->at[i];
    double room = lk_xy_length(other->offset) - helm->radius - other->radius;
    double aside = lk_xy_cross(ahead, other->offset);
    if (room > 2 * helm->radius || lk_xy_dot(ahead, other->offset) <= 0 ||
        fabs(aside) > helm->radius + other->radius)
      continue;
    lk_xy away = aside >= 0 ? (lk_xy){ahead.y, -ahead.x} : (lk_xy){-ahead.y, ahead.x};
    velocity = lk_xy_add(velocity, lk_xy_scale(away, firmness * helm->speed));
  }
  double speed = lk_xy_length(velocity);
  return speed > 1.001 * helm->speed ? lk_xy_scale(velocity, helm->speed / speed) : velocity;
}
