#include "world/pen.h"

#include <string.h>

enum { ARC_STEP = 15 };

void lk_pen_point(lk_pen *pen, lurk_vec3 point) {
  pen->failed = pen->failed || !lk_reserve_more(&pen->world->context, pen->drawing.points, 1);
  if (!pen->failed) lk_push(pen->drawing.points, point);
}

void lk_pen_finish(lk_pen *pen, lurk_mark_shape shape) {
  pen->failed = pen->failed || !lk_reserve_more(&pen->world->context, pen->drawing.marks, 1);
  if (pen->failed) return;
  lurk_mark mark = pen->style;
  mark.shape = shape;
  mark.point_count = pen->drawing.points.count - pen->first_point;
  pen->first_point = pen->drawing.points.count;
  lk_push(pen->drawing.marks, mark);
}

void lk_pen_mark(lk_pen *pen, lurk_mark_shape shape, const lurk_vec3 *points, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) lk_pen_point(pen, points[i]);
  lk_pen_finish(pen, shape);
}

void lk_pen_label(lk_pen *pen, lurk_vec3 at, const char *text) {
  uint32_t size = (uint32_t)strlen(text) + 1;
  pen->failed = pen->failed || !lk_reserve_more(&pen->world->context, pen->drawing.text, size);
  if (pen->failed) return;
  memcpy(pen->drawing.text.at + pen->drawing.text.count, text, size);
  pen->drawing.text.count += size;
  lk_pen_mark(pen, LURK_MARK_LABEL, &at, 1);
}

void lk_pen_arc(lk_pen *pen, lk_vec centre, lk_vec u, lk_vec v, int from, int to) {
  for (int degrees = from; degrees <= to; degrees += ARC_STEP) {
    lk_angle angle = lk_angle_of(degrees);
    lk_pen_point(pen,
                 lk_round(lk_add(centre, lk_add(lk_scale(u, angle.cos), lk_scale(v, angle.sin)))));
  }
}

void lk_pen_close(lk_pen *pen) {
  const lurk_vec3 *points = pen->drawing.points.at;
  const char *text = pen->drawing.text.at;
  for (uint32_t i = 0; i < pen->drawing.marks.count; i++) {
    lurk_mark *mark = &pen->drawing.marks.at[i];
    mark->points = points;
    points += mark->point_count;
    if (mark->shape != LURK_MARK_LABEL) continue;
    mark->text = text;
    text += strlen(text) + 1;
  }
}

void lk_release_drawing(lk_context *context, lk_drawing *drawing) {
  lk_release_array(context, drawing->marks);
  lk_release_array(context, drawing->points);
  lk_release_array(context, drawing->text);
}
