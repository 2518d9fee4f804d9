// Recording the marks of a drawing. After memory runs out a pen writes nothing more.
#ifndef LK_PEN_H
#define LK_PEN_H

#include "world/world.h"

typedef struct lk_pen {
  lurk_world *world;
  lk_drawing drawing;
  lurk_mark style;      // The subject, part, detail and colour of the marks to come.
  uint32_t first_point; // Of the mark under way.
  bool failed;
} lk_pen;

void lk_pen_point(lk_pen *pen, lurk_vec3 point);

// Makes a mark of the points since the last one.
void lk_pen_finish(lk_pen *pen, lurk_mark_shape shape);

void lk_pen_mark(lk_pen *pen, lurk_mark_shape shape, const lurk_vec3 *points, uint32_t count);
void lk_pen_label(lk_pen *pen, lurk_vec3 at, const char *text);

// Adds the points centre + u * cos + v * sin, from one angle to another, both included.
void lk_pen_arc(lk_pen *pen, lk_vec centre, lk_vec u, lk_vec v, int from, int to);

// Points each mark at its points and text, which no longer move.
void lk_pen_close(lk_pen *pen);

void lk_draw_solids(lk_pen *pen);
void lk_draw_lamps(lk_pen *pen);
void lk_draw_smoke(lk_pen *pen);
void lk_draw_awareness(lk_pen *pen, uint32_t actor);

// The navmesh of one actor, or with LK_NO all of them.
void lk_draw_navmeshes(lk_pen *pen, uint32_t actor);
// The search of one actor, or with LK_NO all of them.
void lk_draw_searches(lk_pen *pen, uint32_t actor);
void lk_draw_path(lk_pen *pen, uint32_t actor);

// Those that one actor made, or with LK_NO all of them.
void lk_draw_noises(lk_pen *pen, uint32_t actor);
void lk_draw_news(lk_pen *pen, uint32_t actor);

#endif
