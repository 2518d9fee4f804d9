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
  nearby->count = nearby->node_count = 0;
  for (int i = LK_TREES; i-- > 0;)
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

enum { LINES_IN_BUNDLE = 128 };

// Lines to picks, waiting to be tested together.
typedef struct line_bundle {
  lurk_line lines[LINES_IN_BUNDLE];
  lk_filter filters[LINES_IN_BUNDLE];
  lk_fan *fans[LINES_IN_BUNDLE];
  uint32_t count;
} line_bundle;

// Gives each clear line's pick back to its fan, and empties the bundle.
static void test_bundle(const lk_solids *solids, line_bundle *bundle, const lk_points *picks) {
  bool clear[LINES_IN_BUNDLE];
  solids->kernels->test_lines(solids, bundle->filters, 1, bundle->lines, bundle->count, clear);
  for (uint32_t i = 0; i < bundle->count; i++) {
    lk_fan *fan = bundle->fans[i];
    lk_point_set(picks, fan->first + fan->count, bundle->lines[i].to, bundle->filters[i].target);
    fan->count += clear[i];
  }
  bundle->count = 0;
}

void lk_drop_blocked_3d(const lk_solids *solids, lk_fan *fans, uint32_t count,
                        const lk_points *picks) {
  line_bundle bundle;
  bundle.count = 0;
  for (lk_fan *fan = fans; fan < fans + count; fan++) {
    uint32_t end = fan->first + fan->count;
    fan->count = 0;
    for (uint32_t i = fan->first; i < end; i++) {
      uint32_t place = bundle.count++;
      bundle.lines[place] = (lurk_line){fan->eye, lk_point_at(picks, i)};
      bundle.filters[place] = fan->filter;
      bundle.filters[place].target = picks->actors[i];
      bundle.fans[place] = fan;
      if (bundle.count == LINES_IN_BUNDLE) test_bundle(solids, &bundle, picks);
    }
  }
  if (bundle.count > 0) test_bundle(solids, &bundle, picks);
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
