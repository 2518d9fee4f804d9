// Placing a shape in the world, and describing its parts to the index.
#include "geometry/shape.h"

// Rounding can put both caps of a thin cylinder at one point, which would leave it no axis. They
// are then parted by one float, in the coordinate along which the axis mostly runs.
static void part_caps(lk_shape *shape, const lk_frame *frame) {
  lk_vec axis = lk_frame_turn(frame, lk_between(shape->local[0], shape->local[1]));
  double x = fabs(axis.x), y = fabs(axis.y), z = fabs(axis.z);
  lurk_vec3 *cap = &shape->world[1];
  float *part = x >= y && x >= z ? &cap->x : y >= z ? &cap->y : &cap->z;
  *part = nextafterf(*part, FLT_MAX);
}

void lk_shape_place(lk_shape *shape, const lk_frame *frame) {
  lk_vec stretch = lk_widen(shape->stretch);
  for (uint32_t i = 0; i < shape->point_count; i++) {
    lurk_vec3 p = shape->local[i];
    shape->world[i] =
        lk_frame_apply(frame, (lk_vec){p.x * stretch.x, p.y * stretch.y, p.z * stretch.z});
  }
  if (shape->form == LK_FORM_CYLINDER && lk_same(shape->world[0], shape->world[1]))
    part_caps(shape, frame);
  if (shape->form == LK_FORM_TILES) shape->tiles->frame = *frame;
  if (shape->form == LK_FORM_HULL) lk_hull_wrap(shape->mesh, shape->world, shape->point_count);
  if (shape->form == LK_FORM_MESH) lk_mesh_place(shape->mesh, shape->world);
}

uint32_t lk_part_count(const lk_shape *shape) {
  switch (shape->form) {
  case LK_FORM_CHAIN: return shape->point_count - 1;
  case LK_FORM_POLYGON: return shape->point_count + 1;
  case LK_FORM_TILES: return shape->tiles->patches.count;
  default: return 1;
  }
}

uint32_t lk_part_corners(const lk_shape *shape, uint32_t part, lurk_vec3 corners[4]) {
  if (lk_part_is_inside(shape, part)) return 0;
  if (shape->form == LK_FORM_TILES) {
    lk_patch_corners(shape->tiles, part, corners);
    return 4;
  }
  uint32_t count = shape->form == LK_FORM_QUAD ? 4 : 2;
  for (uint32_t i = 0; i < count; i++) corners[i] = shape->world[(part + i) % shape->point_count];
  return count;
}

lk_box lk_part_box(const lk_shape *shape, uint32_t part) {
  lurk_vec3 corners[4];
  switch (shape->form) {
  case LK_FORM_MESH: return lk_tree_bounds(&shape->mesh->tree);
  case LK_FORM_CAPSULE:
  case LK_FORM_CYLINDER: return lk_box_grown(lk_box_round(shape->world, 2), shape->radius);
  case LK_FORM_TILES: {
    float stray = lk_patch_corners(shape->tiles, part, corners);
    return stray > 0 ? lk_box_grown(lk_box_round(corners, 4), stray) : lk_box_round(corners, 4);
  }
  default:
    if (shape->form == LK_FORM_HULL || lk_part_is_inside(shape, part))
      return lk_box_round(shape->world, shape->point_count);
    return lk_box_round(corners, lk_part_corners(shape, part, corners));
  }
}

// Fits a slab to four corners in order, and measures how far each is from the slab's own.
static lk_slab fit_slab(const lurk_vec3 corners[4]) {
  lk_vec along = lk_add(lk_between(corners[0], corners[1]), lk_between(corners[3], corners[2]));
  lk_vec across = lk_add(lk_between(corners[0], corners[3]), lk_between(corners[1], corners[2]));
  lk_vec axis = lk_dot(along, along) >= lk_dot(across, across)
                    ? lk_unit(along)
                    : lk_unit((lk_vec){across.y, -across.x, 0});
  if (axis.x == 0 && axis.y == 0) axis.x = 1;
  lk_vec side = {-axis.y, axis.x, 0};
  double length = lk_dot(along, axis) / 4, width = lk_dot(across, side) / 4;
  lurk_vec3 centre = lk_round(lk_scale(lk_add(lk_widen(corners[0]), lk_widen(corners[2])), 0.5));

  double slack = 0;
  for (int i = 0; i < 4; i++) {
    lk_vec ideal = lk_add(lk_scale(axis, i == 1 || i == 2 ? length : -length),
                          lk_scale(side, i >= 2 ? width : -width));
    double stray = lk_length(lk_sub(lk_between(centre, corners[i]), ideal));
    slack = LK_MAX(slack, stray);
  }
  return (lk_slab){
      centre.x,     centre.y, (float)axis.x, (float)axis.y, (float)fabs(length), (float)fabs(width),
      (float)slack, 0};
}

lk_slab lk_part_slab(const lk_shape *shape, uint32_t part) {
  lurk_vec3 corners[4];
  float stray = 0;
  bool is_inside = lk_part_is_inside(shape, part);
  if (shape->form == LK_FORM_TILES) {
    stray = lk_patch_corners(shape->tiles, part, corners);
  } else if (is_inside) {
    lk_box box = lk_part_box(shape, part);
    for (int i = 0; i < 4; i++)
      corners[i] =
          lurk_xy(i == 1 || i == 2 ? box.max[0] : box.min[0], i < 2 ? box.min[1] : box.max[1]);
  } else if (lk_part_corners(shape, part, corners) == 2) {
    corners[2] = corners[1];
    corners[3] = corners[0];
  }
  lk_slab slab = fit_slab(corners);

  slab.length += shape->radius;
  slab.width += shape->radius;
  slab.margin = 1.5f * (slab.margin + stray) + LK_SLAB_ROUNDING * (slab.length + slab.width);
  if (is_inside || shape->form == LK_FORM_CAPSULE) slab.margin = -slab.margin;
  return slab;
}
