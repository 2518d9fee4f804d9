#include "geometry/fans.h"

bool lk_list_nearby(const lk_solids *solids, lk_box box, uint32_t most, lk_nearby *nearby) {
  const lk_kernels *kernels = solids->kernels;
  if (solids->space.is_3d || !kernels->collect_pieces) return false;
  nearby->count = 0;
  for (int i = 0; i < LK_TREES; i++)
    if (solids->trees[i].item_count &&
        !kernels->collect_pieces(&solids->trees[i], &box, LK_MIN(most, LK_MOST_NEARBY), nearby))
      return false;
  return true;
}

uint32_t lk_drop_blocked(const lk_solids *solids, lk_nearby *nearby, const lk_fan *fan,
                         uint32_t *picks, uint32_t count) {
  if (nearby) return solids->kernels->cast_shadows(solids, nearby, fan, picks, count);
  lk_filter filter = fan->filter;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < count; i++) {
    filter.target = fan->points->actors[picks[i]];
    if (!lk_is_blocked(solids, &filter, (lurk_line){fan->eye, lk_point_at(fan->points, picks[i])}))
      picks[kept++] = picks[i];
  }
  return kept;
}

bool lk_settle_shadows(const lk_solids *solids, const lk_fan *fan, uint32_t pick,
                       const uint32_t *pieces, uint32_t lanes, uint32_t *cleared) {
  lurk_line line = {fan->eye, lk_point_at(fan->points, pick)};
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
    else if (solid->actor != fan->points->actors[pick] &&
             lk_meets_part(solids, shape, piece.part, line, NULL))
      return true;
  }
  return false;
}
