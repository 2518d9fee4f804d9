// Drawing solids, in the colour of what they block.
#include "geometry/surface.h"
#include "world/pen.h"

#define WALL 0x6B7489FFu
#define GLASS 0x6FC3DF80u
#define OPEN 0x6B748938u

static void draw_triangles(lk_pen *pen, const lk_shape *shape) {
  for (uint32_t i = 0; i < shape->mesh->triangle_count; i++) {
    for (int k = 0; k < 3; k++)
      lk_pen_point(pen, shape->world[shape->mesh->triangles[i].corners[k]]);
    lk_pen_finish(pen, LURK_MARK_POLYGON);
  }
}

// The outline of a capsule in the plane of u, along its axis, and v.
static void draw_stadium(lk_pen *pen, const lk_shape *shape, lk_vec u, lk_vec v) {
  lk_pen_arc(pen, lk_widen(shape->world[1]), u, v, -90, 90);
  lk_pen_arc(pen, lk_widen(shape->world[0]), u, v, 90, 270);
  lk_pen_finish(pen, LURK_MARK_POLYGON);
}

static void draw_round(lk_pen *pen, const lk_shape *shape) {
  lk_space space = pen->world->solids.space;
  lk_vec ends[] = {lk_widen(shape->world[0]), lk_widen(shape->world[1])};
  lk_round_axes axes = lk_round_axes_of(space, shape);
  lk_vec sides[2] = {lk_scale(axes.across, shape->radius)};
  sides[1] = lk_cross(axes.along, sides[0]);

  for (int i = 0; i < (space.is_3d ? 2 : 1); i++) {
    if (shape->form == LK_FORM_CAPSULE) {
      draw_stadium(pen, shape, lk_scale(axes.along, shape->radius), sides[i]);
    } else {
      const lurk_vec3 corners[] = {
          lk_round(lk_add(ends[0], sides[i])), lk_round(lk_add(ends[1], sides[i])),
          lk_round(lk_sub(ends[1], sides[i])), lk_round(lk_sub(ends[0], sides[i]))};
      lk_pen_mark(pen, LURK_MARK_POLYGON, corners, 4);
    }
    if (!space.is_3d) continue;
    lk_pen_arc(pen, ends[i], sides[0], sides[1], 0, 345);
    lk_pen_finish(pen, LURK_MARK_POLYGON);
  }
}

static void draw_shape(lk_pen *pen, const lk_shape *shape) {
  switch (shape->form) {
  case LK_FORM_CHAIN: lk_pen_mark(pen, LURK_MARK_LINE, shape->world, shape->point_count); break;
  case LK_FORM_QUAD:
  case LK_FORM_POLYGON:
    lk_pen_mark(pen, LURK_MARK_POLYGON, shape->world, shape->point_count);
    break;
  case LK_FORM_CAPSULE:
  case LK_FORM_CYLINDER: draw_round(pen, shape); break;
  case LK_FORM_HULL:
  case LK_FORM_MESH: draw_triangles(pen, shape); break;
  case LK_FORM_TILES:
    for (uint32_t i = 0; i < lk_part_count(shape); i++) {
      lurk_vec3 corners[4];
      lk_pen_mark(pen, LURK_MARK_POLYGON, corners, lk_part_corners(shape, i, corners));
    }
    break;
  }
}

void lk_draw_solids(lk_pen *pen) {
  const lk_solids *solids = &pen->world->solids;
  for (uint32_t i = 0; i < solids->ids.slots.count; i++) {
    if (!lk_ids_live(&solids->ids, i)) continue;
    const lk_solid *solid = &solids->all.at[i];
    uint32_t blocks = solid->enabled ? solid->blocks : 0;
    pen->style = (lurk_mark){.subject = lk_ids_at(&solids->ids, i),
                             .part = LURK_DRAW_SOLIDS,
                             .detail = blocks,
                             .colour = blocks ? GLASS : OPEN};
    if (blocks & LURK_BLOCKS_SIGHT) pen->style.colour = WALL;
    draw_shape(pen, &solid->shape);
  }
}
