// Going in a straight line with no navmesh, and stopping at solids.
#include "navigation/navigation.h"

// The line that an actor's middle takes between two places.
static lurk_line sweep(const lk_bodies *bodies, uint32_t actor, lk_vec from, lk_vec to) {
  lk_space space = bodies->space;
  lk_vec lift = lk_compose(space, 0, 0, space.is_3d ? bodies->details.at[actor].height / 2.0 : 0);
  return (lurk_line){lk_round(lk_add(from, lift)), lk_round(lk_add(to, lift))};
}

double lk_clear_stride(const lk_navigation *nav, uint32_t actor, lk_vec from, lk_vec direction,
                       double stride) {
  const lk_bodies *bodies = nav->bodies;
  const lk_solids *solids = nav->terrain.solids;
  double farthest = LK_MAX(LK_MAX(fabs(from.x), fabs(from.y)), fabs(from.z));
  // However small the actor, it keeps off a wall by more than its position's rounding.
  double grain = 1.5 * FLT_EPSILON * (farthest + stride) + 1e-4 * nav->terrain.metre;
  double gap = LK_MAX(bodies->details.at[actor].radius, grain), probe = stride + gap;
  const lk_filter filter = {LURK_ALL_LAYERS, LURK_BLOCKS_MOVEMENT, actor, LK_NO, LK_NO};
  lk_hit hit = lk_cast(solids, &filter,
                       sweep(bodies, actor, from, lk_add(from, lk_scale(direction, probe))));
  if (hit.solid != LK_NO) stride = lk_clamp(hit.crossing.fraction * probe - gap, 0, stride);
  // Rounding can bend the step off the probe, and into a wall that it only grazed. A line's own end
  // never counts, so the step is checked as the first half of a line twice as long.
  lk_vec start = lk_widen(lk_round(from));
  lk_vec end = lk_widen(lk_round(lk_add(from, lk_scale(direction, stride))));
  hit = lk_cast(solids, &filter, sweep(bodies, actor, start, lk_sub(lk_scale(end, 2), start)));
  return hit.crossing.fraction < 0.5 + 1e-9 ? 0 : stride;
}
