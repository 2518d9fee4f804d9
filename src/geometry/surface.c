// A round shape is wrapped in rings of points about its axis. They stand far enough out for every
// face between them to touch the shape or clear it.
#include "geometry/surface.h"

enum { SIDES = 24, RINGS_PER_DOME = SIDES / 4 };

#define SIDE_DEGREES (360.0 / SIDES)

typedef struct sink {
  lurk_triangle *triangles;
  uint32_t capacity, count;
} sink;

typedef struct ring {
  lurk_vec3 points[SIDES];
} ring;

static void put(sink *out, lurk_vec3 a, lurk_vec3 b, lurk_vec3 c) {
  if (out->count < out->capacity) out->triangles[out->count] = (lurk_triangle){{a, b, c}};
  out->count++;
}

lk_round_axes lk_round_axes_of(lk_space space, const lk_shape *shape) {
  lk_vec along = lk_same(shape->world[0], shape->world[1])
                     ? (lk_vec){1, 0, 0}
                     : lk_unit(lk_between(shape->world[0], shape->world[1]));
  lk_vec across = lk_cross(lk_compose(space, 0, 0, 1), along);
  if (lk_dot(across, across) == 0) across.x = 1;
  across = lk_unit(across);
  return (lk_round_axes){along, across, lk_cross(along, across)};
}

static uint32_t count_rings(const lk_shape *shape) {
  return shape->form == LK_FORM_CAPSULE ? 2 * RINGS_PER_DOME : 2;
}

// Rings are counted from the shape's first end to its second.
static ring ring_at(const lk_shape *shape, const lk_round_axes *axes, uint32_t index) {
  double outwards = 1 / lk_angle_of(SIDE_DEGREES / 2).cos, width = shape->radius * outwards;
  lk_vec centre = lk_widen(shape->world[index >= count_rings(shape) / 2]);
  if (shape->form == LK_FORM_CAPSULE) {
    lk_angle latitude = lk_angle_of((index + 0.5) * SIDE_DEGREES - 90);
    centre = lk_add(centre, lk_scale(axes->along, width * latitude.sin));
    width *= outwards * latitude.cos;
  }
  ring made;
  for (int i = 0; i < SIDES; i++) {
    lk_angle angle = lk_angle_of((i + 0.5) * SIDE_DEGREES);
    lk_vec spoke = lk_add(lk_scale(axes->across, angle.cos), lk_scale(axes->over, angle.sin));
    made.points[i] = lk_round(lk_add(centre, lk_scale(spoke, width)));
  }
  return made;
}

static void put_round(sink *out, lk_space space, const lk_shape *shape) {
  lk_round_axes axes = lk_round_axes_of(space, shape);
  ring last = ring_at(shape, &axes, 0);
  for (int i = 2; i < SIDES; i++) put(out, last.points[0], last.points[i], last.points[i - 1]);
  for (uint32_t index = 1; index < count_rings(shape); index++) {
    ring next = ring_at(shape, &axes, index);
    for (int i = 0; i < SIDES; i++) {
      int j = (i + 1) % SIDES;
      put(out, last.points[i], last.points[j], next.points[j]);
      put(out, last.points[i], next.points[j], next.points[i]);
    }
    last = next;
  }
  for (int i = 2; i < SIDES; i++) put(out, last.points[0], last.points[i - 1], last.points[i]);
}

uint32_t lk_shape_surface(lk_space space, const lk_shape *shape, lurk_triangle *triangles,
                          uint32_t capacity) {
  sink out = {triangles, capacity, 0};
  if (shape->form == LK_FORM_CAPSULE || shape->form == LK_FORM_CYLINDER) {
    put_round(&out, space, shape);
    return out.count;
  }
  for (uint32_t i = 0; i < LK_MIN(capacity, shape->mesh->triangle_count); i++) {
    const uint32_t *corners = shape->mesh->triangles[i].corners;
    put(&out, shape->world[corners[0]], shape->world[corners[1]], shape->world[corners[2]]);
  }
  return shape->mesh->triangle_count;
}
