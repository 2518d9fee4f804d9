// Recast's points stand on the tops of voxels. Each is moved to the highest ground that is near it
// in height, so that feet do not hover.
#include "bake.h"

#include <math.h>

// Points are sorted into square buckets, of which the last in each row takes all that lie beyond.
enum { BUCKET = 8, BUCKETS = LKR_TILE / BUCKET + 1 };

#define NO_POINT UINT32_MAX

typedef struct settling {
  const lurk_vec3 *points;
  uint32_t *next;
  float *surfaces; // The best so far for each point.
  double reach;
  uint32_t first[BUCKETS][BUCKETS];
} settling;

// Finds ground for a point on the very edge of a triangle, or in a hairline crack.
#define SLACK 0.02

static int bucket_of(double place) { return (int)LKR_MAX(0, LKR_MIN(place / BUCKET, BUCKETS - 1)); }

static void offer(const settling *work, const lurk_triangle *triangle) {
  lkr_box box = lkr_box_of(triangle);
  for (int z = bucket_of(box.min.z - SLACK); z <= bucket_of(box.max.z + SLACK); z++) {
    for (int x = bucket_of(box.min.x - SLACK); x <= bucket_of(box.max.x + SLACK); x++) {
      for (uint32_t i = work->first[z][x]; i != NO_POINT; i = work->next[i]) {
        lurk_vec3 point = work->points[i];
        double height;
        if (lkr_height_at(triangle, point.x, point.z, SLACK, &height) &&
            fabs(height - point.y) <= work->reach)
          work->surfaces[i] = LKR_MAX(work->surfaces[i], (float)height);
      }
    }
  }
}

lurk_status lkr_settle(lkr_bake *bake, lurk_vec3 *points, uint32_t count) {
  const lkr_rules *rules = &bake->grid.rules;
  LKR_TRY(lkr_reserve(bake, bake->next_in_bucket, count));
  LKR_TRY(lkr_reserve(bake, bake->surfaces, count));
  // A point may have the height of a column that is a few voxels up the slope.
  double reach = 3 * (bake->steepest + rules->layer);
  settling work = {.points = points,
                   .next = bake->next_in_bucket.at,
                   .surfaces = bake->surfaces.at,
                   .reach = LKR_MIN(reach, (rules->head_room / 2.0 + 1) * rules->layer)};
  for (int z = 0; z < BUCKETS; z++)
    for (int x = 0; x < BUCKETS; x++) work.first[z][x] = NO_POINT;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t *first = &work.first[bucket_of(points[i].z)][bucket_of(points[i].x)];
    work.next[i] = *first;
    *first = i;
    work.surfaces[i] = -INFINITY;
  }
  for (uint32_t i = 0; i < bake->ground.count; i++) offer(&work, &bake->ground.at[i]);
  for (uint32_t i = 0; i < count; i++)
    if (work.surfaces[i] > -INFINITY) points[i].y = work.surfaces[i];
  return LURK_OK;
}
