// The reference kernels. They take no short cuts in floats, and leave every case to the exact code.
#include "base/sort.h"
#include "geometry/fans.h"

#include <string.h>

static bool are_plain(const lurk_vec3 *vectors, uint32_t count, int side, lurk_vec3 *copy) {
  (void)vectors, (void)count, (void)side, (void)copy;
  return false;
}

static bool count_up(const void *ids, uint32_t count, lurk_id first) {
  for (size_t i = 0; i < count; i++, first++)
    if (memcmp((const char *)ids + i * sizeof first, &first, sizeof first) != 0) return false;
  return true;
}

static uint32_t find_near(const lurk_vec3 *positions, const float *reaches_squared, uint32_t count,
                          const lk_points *points, int side, uint32_t *near) {
  (void)positions, (void)points, (void)side;
  uint32_t found = 0;
  for (uint32_t i = 0; i < count; i++)
    if (reaches_squared[i] >= 0) near[found++] = i;
  return found;
}

static uint32_t sift_sectors(const lk_sectors *sectors, uint32_t count, const lk_points *points,
                             int side) {
  (void)sectors, (void)count, (void)points, (void)side;
  return UINT32_MAX;
}

static lk_box aim_cones(lk_fan *fans, uint32_t count) { return lk_bound_reaches(fans, count); }

static bool select_points(const lk_points *from, lk_grid_walk walk, const lk_box *box, bool is_3d,
                          lk_points *to) {
  (void)is_3d;
  for (to->count = 0; lk_grid_next(&walk);) {
    if (to->count + (walk.end - walk.begin) > to->capacity) return false;
    for (uint32_t i = walk.begin; i < walk.end; i++)
      if (lk_box_holds(*box, lk_box_at(lk_point_at(from, i))))
        lk_points_add(to, lk_point_at(from, i), from->layers[i], from->actors[i]);
  }
  return true;
}

static uint32_t pick_in_cones(const lk_points *points, lk_fan *fans, uint32_t count,
                              lk_points *picks) {
  uint32_t done = 0;
  for (; done < count && lk_has_room_to_pick(points, picks); done++) {
    lk_fan *fan = &fans[done];
    fan->first = picks->count;
    for (uint32_t i = 0; i < points->count; i++)
      if (points->layers[i] & fan->target_layers && points->actors[i] != fan->filter.looker)
        lk_point_set(picks, picks->count++, lk_point_at(points, i), points->actors[i] | LK_UNSURE);
    fan->count = picks->count - fan->first;
    fan->unsure = true;
    picks->count += LK_WIDE;
  }
  return done;
}

static bool has_all(const uint32_t *found, const uint32_t *wanted, uint32_t count) {
  (void)found, (void)wanted, (void)count;
  return false;
}

static void sort_few(const uint32_t *from, uint32_t count, uint32_t *to) {
  for (uint32_t i = 0; i < count; i++) to[i] = from[i];
  lk_sort_indices(to, count);
}

static uint32_t sift_triangles(const lk_block *block, lurk_line line) {
  (void)block, (void)line;
  return (1u << LK_WIDE) - 1;
}

static uint32_t find_urgent(const lk_disc *discs, lk_grid_walk *walk, const lk_lookout *from,
                            const lk_urgent_discs *found) {
  uint32_t count = 0;
  while (lk_grid_next(walk)) {
    for (uint32_t i = walk->begin; i < walk->end; i++) {
      if (!lk_is_in_focus(from, &discs[i])) continue;
      found->places.at[count] = i;
      found->urgencies.at[count] = lk_urgency_of(from, &discs[i]);
      count += found->urgencies.at[count] < from->foresight;
    }
  }
  return count;
}

const lk_kernels lk_scalar_kernels = {
    .simd = LURK_SIMD_SCALAR,
    .are_plain = are_plain,
    .count_up = count_up,
    .find_near = find_near,
    .sift_sectors = sift_sectors,
    .aim_cones = aim_cones,
    .select_points = select_points,
    .pick_in_cones = pick_in_cones,
    .has_all = has_all,
    .sort_few = sort_few,
    .sift_triangles = sift_triangles,
    .is_blocked = lk_walk_is_blocked,
    .test_lines = lk_test_each_line,
    .find_urgent = find_urgent,
};
