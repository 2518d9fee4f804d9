#include "terrain.h"

#include "print.h"
#include "relief.h"
#include "roster.h"

#include <math.h>

#define GROUND 0x171D29FFU
#define WALL 0x46536AFFU
#define WALL_EDGE 0x8493ADFFU

void draw_ground(painter *p) {
  lurk_vec3 a = p->s->info.min, b = p->s->info.max;
  spot from = project(&p->v, a), to = project(&p->v, b);
  cairo_rectangle(p->c.cr, from.x, from.y, to.x - from.x, to.y - from.y);
  use_colour(p->c.cr, p->s->is_3d ? faded(GROUND, 0x80) : GROUND);
  cairo_fill(p->c.cr);
}

// Adds to the path one solid's lines or its areas, and returns where they end.
static uint32_t trace_solid(painter *p, uint32_t first, lurk_id solid, bool lines) {
  lurk_mark mark;
  for (; lurk_get_marks(p->s->world, first, &mark, 1) && mark.subject == solid; first++)
    if (looks_like_a_line(&p->v, &mark) == lines) trace_mark(&p->c, &p->v, &mark);
  return first;
}

static uint32_t solid_colour(painter *p, const lurk_solid_info *solid, uint32_t ordinary) {
  bool see_through = solid->blocks != LURK_BLOCKS_NOTHING && !(solid->blocks & LURK_BLOCKS_SIGHT);
  bool cover = (solid->blocks & LURK_BLOCKS_SIGHT) && !(solid->blocks & LURK_BLOCKS_MOVEMENT);
  if (!solid->door && !see_through && !cover) return ordinary;
  symbol which = solid->door ? SYMBOL_DOOR : cover ? SYMBOL_COVER : SYMBOL_SEE_THROUGH;
  p->words.in_key[which] = true;
  return symbol_colour(which);
}

// A row of round dots along the path, which it leaves in place.
static void draw_leaves(painter *p, uint32_t colour) {
  double size = fmin(0.4 * p->s->settings.units_per_metre * p->v.scale, 14);
  if (size < 4) return;
  cairo_set_dash(p->c.cr, (const double[]){0, 0.9 * size}, 2, 0);
  cairo_set_line_width(p->c.cr, size);
  use_colour(p->c.cr, colour);
  cairo_stroke_preserve(p->c.cr);
}

// Draws the solid whose marks start at `first`, and returns where they end.
static uint32_t draw_flat_solid(painter *p, uint32_t first, const lurk_mark *mark,
                                const lurk_solid_info *solid) {
  cairo_t *cr = p->c.cr;
  uint32_t edge = solid_colour(p, solid, WALL_EDGE), fill = solid_colour(p, solid, WALL);
  bool opaque = mark->detail & LURK_BLOCKS_SIGHT, tiles = solid->shape == LURK_SHAPE_TILES;
  double dash = mark->detail == 0 ? 4 : 0;
  trace_solid(p, first, mark->subject, false);
  use_colour(cr, opaque ? fill : faded(fill, mark->detail ? 0x30 : 0x10));
  cairo_fill_preserve(cr);
  if (fill == symbol_colour(SYMBOL_COVER) && opaque && !tiles) draw_leaves(p, fill);
  // Tiles and 3D solids come in many pieces, whose outlines would show as seams.
  if (p->s->is_3d || (tiles && opaque)) cairo_new_path(cr);
  stroke(cr, edge, 1.25, dash);
  uint32_t end = trace_solid(p, first, mark->subject, true);
  stroke(cr, edge, tiles || p->s->is_3d ? 1 : 3, dash);
  return end;
}

// The height above which a whole solid is a roof, and would hide the actors.
static double roof_height(const painter *p) {
  double highest = -INFINITY;
  for (uint32_t i = 0; i < count_actors(p->s); i++) {
    lurk_actor_def actor;
    if (get_actor(p->s, i, &actor))
      highest = fmax(highest, height_of(&p->v, actor.position) + actor.height);
  }
  return isfinite(highest) ? highest : INFINITY;
}

static bool is_in_relief(const painter *p, const lurk_mark *mark, const lurk_solid_info *solid) {
  return p->s->is_3d && (mark->detail & LURK_BLOCKS_SIGHT) && !solid->door && !solid->actor;
}

bool draw_relief(painter *p) {
  if (!record(p, LURK_DRAW_SOLIDS)) return false;
  relief *r = start_relief(&p->v, p->s->settings.units_per_metre);
  if (!r) {
    complain("out of memory");
    return false;
  }
  double roof = roof_height(p);
  lurk_mark mark;
  lurk_id known = LURK_NONE;
  lurk_solid_info solid = {0};
  for (uint32_t i = 0; lurk_get_marks(p->s->world, i, &mark, 1); i++) {
    if (mark.subject != known) lurk_get_solid(p->s->world, mark.subject, &solid);
    known = mark.subject;
    if (is_in_relief(p, &mark, &solid) && height_of(&p->v, solid.min) <= roof)
      add_to_relief(r, mark.points, mark.point_count, solid.shape == LURK_SHAPE_MESH);
  }
  paint_relief(r, &p->c);
  return true;
}

static uint32_t end_of_solid(const painter *p, uint32_t first, lurk_id solid) {
  lurk_mark mark;
  while (lurk_get_marks(p->s->world, first, &mark, 1) && mark.subject == solid) first++;
  return first;
}

bool draw_solids(painter *p, solid_filter *wanted) {
  if (!record(p, LURK_DRAW_SOLIDS)) return false;
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(p->s->world, i, &mark, 1);) {
    lurk_solid_info solid;
    // The boxes round a grid have no user value.
    bool flat = lurk_get_solid(p->s->world, mark.subject, &solid) == LURK_OK && solid.user != 0 &&
                !is_in_relief(p, &mark, &solid) && (!wanted || wanted(&solid));
    i = flat ? draw_flat_solid(p, i, &mark, &solid) : end_of_solid(p, i, mark.subject);
  }
  return true;
}
