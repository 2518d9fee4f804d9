#include "geometry/fans.h"

lk_box lk_bound_reaches(const lk_fan *fans, uint32_t count) {
  lk_box box = lk_empty_box();
  for (const lk_fan *fan = fans; fan < fans + count; fan++) {
    lk_box own = lk_box_grown(lk_box_at(fan->eye), fan->reach);
    for (int axis = 1; axis < 3; axis++) {
      if (axis == 1 ? fan->counts_y : fan->counts_z) continue;
      own.min[axis] = -LK_BEYOND;
      own.max[axis] = LK_BEYOND;
    }
    lk_box_join(&box, own);
  }
  return box;
}

bool lk_list_nearby(const lk_solids *solids, lk_box box, uint32_t most, lk_nearby *nearby) {
  const lk_kernels *kernels = solids->kernels;
  nearby->count = 0;
  for (int i = 0; i < LK_TREES; i++)
    if (solids->trees[i].item_count &&
        !kernels->collect_pieces(&solids->trees[i], &box, LK_MIN(most, LK_MOST_NEARBY), nearby))
      return false;
  for (uint32_t i = nearby->count; i < nearby->count + LK_WIDE; i++)
    for (int side = 0; side < 4; side++) nearby->sides[side][i] = side < 2 ? LK_BEYOND : -LK_BEYOND;
  for (uint32_t i = 0; i < nearby->count; i++) lk_prefetch(&solids->slabs.at[nearby->pieces[i]]);
  return true;
}

void lk_drop_blocked(const lk_solids *solids, lk_fan *fan, const lk_points *picks) {
  lk_filter filter = fan->filter;
  uint32_t kept = fan->first;
  for (uint32_t i = fan->first; i < fan->first + fan->count; i++) {
    filter.target = picks->actors[i];
    if (!lk_is_blocked(solids, &filter, (lurk_line){fan->eye, lk_point_at(picks, i)}))
      lk_point_set(picks, kept++, lk_point_at(picks, i), filter.target);
  }
  fan->count = kept - fan->first;
}

bool lk_settle_shadows(const lk_solids *solids, const lk_fan *fan, lurk_vec3 point, uint32_t actor,
                       const uint32_t *pieces, uint32_t lanes, uint32_t *cleared) {
  lurk_line line = {fan->eye, point};
  for (lanes &= ~*cleared; lanes; lanes &= lanes - 1) {
    uint32_t lane = lk_lowest_bit(lanes);
    lk_piece piece = solids->pieces.at[pieces[lane]];
    const lk_solid *solid = &solids->all.at[piece.solid];
    const lk_shape *shape = &solid->shape;
    // A polygon's edges answer for every line that starts outside it.
    if (!lk_filter_takes(&fan->filter, solid) ||
        (lk_part_is_inside(shape, piece.part) &&
         lk_is_off_polygon(fan->eye, shape->world, shape->point_count)))
      *cleared |= 1u << lane;
    else if (solid->actor != actor && lk_meets_part(solids, shape, piece.part, line, NULL))
      return true;
  }
  return false;
}
