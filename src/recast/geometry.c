// Triangles and boxes, in double precision.
#include "bake.h"

#include <math.h>

lurk_vec3 lkr_upright(const lkr_bake *bake, lurk_vec3 point) {
  return bake->host.up == LURK_UP_Z ? lurk_xyz(point.x, point.z, point.y) : point;
}

lkr_vec lkr_normal(const lurk_triangle *triangle) {
  lurk_vec3 a = triangle->corners[0], b = triangle->corners[1], c = triangle->corners[2];
  lkr_vec u = {(double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z};
  lkr_vec v = {(double)c.x - a.x, (double)c.y - a.y, (double)c.z - a.z};
  return (lkr_vec){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

lkr_box lkr_empty_box(void) {
  return (lkr_box){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
}

void lkr_join(lkr_box *box, lkr_box other) {
  box->min = (lkr_vec){LKR_MIN(box->min.x, other.min.x), LKR_MIN(box->min.y, other.min.y),
                       LKR_MIN(box->min.z, other.min.z)};
  box->max = (lkr_vec){LKR_MAX(box->max.x, other.max.x), LKR_MAX(box->max.y, other.max.y),
                       LKR_MAX(box->max.z, other.max.z)};
}

lkr_box lkr_box_of(const lurk_triangle *triangle) {
  lkr_box box = lkr_empty_box();
  for (int i = 0; i < 3; i++) {
    lkr_vec at = {triangle->corners[i].x, triangle->corners[i].y, triangle->corners[i].z};
    lkr_join(&box, (lkr_box){at, at});
  }
  return box;
}

bool lkr_height_at(const lurk_triangle *triangle, double x, double z, double slack,
                   double *height) {
  double weights[3], lengths[3], total = 0, sum = 0;
  for (int i = 0; i < 3; i++) {
    lurk_vec3 a = triangle->corners[(i + 1) % 3], b = triangle->corners[(i + 2) % 3];
    double across = (double)b.x - a.x, along = (double)b.z - a.z;
    weights[i] = across * (z - a.z) - along * (x - a.x);
    lengths[i] = fabs(across) + fabs(along);
    total += weights[i];
    sum += weights[i] * triangle->corners[i].y;
  }
  if (total == 0) return false;
  for (int i = 0; i < 3; i++)
    if ((total > 0 ? weights[i] : -weights[i]) < -slack * lengths[i]) return false;
  *height = sum / total;
  return true;
}
