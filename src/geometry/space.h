// Boxes, frames, and which way is up.
#ifndef LK_SPACE_H
#define LK_SPACE_H

#include "base/maths.h"

// The ground plane is spanned by x and the `side` axis. 2D is the plane z = 0, with z up.
typedef struct lk_space {
  bool is_3d;
  int side, up;
} lk_space;

// Drops z in 2D.
static inline lurk_vec3 lk_in_space(lk_space space, lurk_vec3 v) {
  return lurk_xyz(v.x, v.y, space.is_3d ? v.z : 0);
}

static inline lk_vec lk_on_ground(lk_space space, lk_vec v) {
  return space.up == 1 ? (lk_vec){v.x, 0, v.z} : (lk_vec){v.x, v.y, 0};
}

static inline lk_vec lk_compose(lk_space space, double x, double side, double up) {
  return space.up == 1 ? (lk_vec){x, up, side} : (lk_vec){x, side, up};
}

// Turns about the up axis, from x towards the side axis.
static inline lk_vec lk_turn(lk_space space, lk_angle angle, lk_vec v) {
  double side = space.up == 1 ? v.z : v.y, up = space.up == 1 ? v.y : v.z;
  return lk_compose(space, angle.cos * v.x - angle.sin * side, angle.sin * v.x + angle.cos * side,
                    up);
}

typedef struct lk_box {
  float min[3], max[3];
} lk_box;

// Beyond any coordinate, yet small enough for the ray kernels to multiply.
#define LK_BEYOND 1e20f

static inline lk_box lk_empty_box(void) {
  return (lk_box){{LK_BEYOND, LK_BEYOND, LK_BEYOND}, {-LK_BEYOND, -LK_BEYOND, -LK_BEYOND}};
}

static inline lk_box lk_box_at(lurk_vec3 p) { return (lk_box){{p.x, p.y, p.z}, {p.x, p.y, p.z}}; }

static inline void lk_box_join(lk_box *box, lk_box other) {
  for (int i = 0; i < 3; i++) {
    box->min[i] = LK_MIN(box->min[i], other.min[i]);
    box->max[i] = LK_MAX(box->max[i], other.max[i]);
  }
}

static inline lk_box lk_box_round(const lurk_vec3 *points, uint32_t count) {
  lk_box box = lk_empty_box();
  for (uint32_t i = 0; i < count; i++) lk_box_join(&box, lk_box_at(points[i]));
  return box;
}

// Grows by at least `margin`, rounding included.
static inline lk_box lk_box_grown(lk_box box, float margin) {
  for (int i = 0; i < 3; i++) {
    box.min[i] -= margin + (margin + fabsf(box.min[i])) * 1e-6f;
    box.max[i] += margin + (margin + fabsf(box.max[i])) * 1e-6f;
  }
  return box;
}

static inline bool lk_box_holds(lk_box box, lk_box inner) {
  bool holds = true;
  for (int i = 0; i < 3; i++) holds &= box.min[i] <= inner.min[i] && inner.max[i] <= box.max[i];
  return holds;
}

static inline bool lk_boxes_meet(lk_box a, lk_box b) {
  bool meet = true;
  for (int i = 0; i < 3; i++) meet &= a.min[i] <= b.max[i] && b.min[i] <= a.max[i];
  return meet;
}

// In proportion to the chance that a random line meets the box.
static inline float lk_box_exposure(lk_box box, bool is_3d) {
  float x = box.max[0] - box.min[0], y = box.max[1] - box.min[1], z = box.max[2] - box.min[2];
  return is_3d ? x * y + y * z + z * x : x + y;
}

// A rotation, as the images of the three axes, and then a move.
typedef struct lk_frame {
  lk_vec x, y, z, origin;
} lk_frame;

// The order of operations in these two is part of the documented rounding.
static inline lk_frame lk_frame_of(lurk_vec3 position, lurk_quat rotation) {
  double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
  double n = x * x + y * y + z * z + w * w;
  return (lk_frame){
      {((w * w + x * x) - (y * y + z * z)) / n, 2 * (x * y + w * z) / n, 2 * (x * z - w * y) / n},
      {2 * (x * y - w * z) / n, ((w * w + y * y) - (x * x + z * z)) / n, 2 * (y * z + w * x) / n},
      {2 * (x * z + w * y) / n, 2 * (y * z - w * x) / n, ((w * w + z * z) - (x * x + y * y)) / n},
      lk_widen(position)};
}

static inline lk_vec lk_frame_turn(const lk_frame *frame, lk_vec local) {
  return lk_add(lk_add(lk_scale(frame->x, local.x), lk_scale(frame->y, local.y)),
                lk_scale(frame->z, local.z));
}

static inline lurk_vec3 lk_frame_apply(const lk_frame *frame, lk_vec local) {
  return lk_round(lk_add(lk_frame_turn(frame, local), frame->origin));
}

#endif
