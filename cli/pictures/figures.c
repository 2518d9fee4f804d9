#include "figures.h"

#include "lighting.h"

#include <math.h>

enum { LONGEST = 4800 }; // In pixels. Cairo's coordinates overflow a long way out.
enum { TEXELS = 96 };    // From a glow's centre to its rim.

static void add_colour_stop(cairo_pattern_t *pattern, double offset, uint32_t colour) {
  cairo_pattern_add_color_stop_rgba(pattern, offset, (colour >> 24) / 255.0,
                                    (colour >> 16 & 255) / 255.0, (colour >> 8 & 255) / 255.0,
                                    (colour & 255) / 255.0);
}

static cairo_pattern_t *smooth_glow(uint32_t colour, const double *alphas) {
  cairo_pattern_t *glow = cairo_pattern_create_radial(TEXELS, TEXELS, 0, TEXELS, TEXELS, TEXELS);
  for (int i = 0; i <= GLOW_STEPS; i++)
    add_colour_stop(glow, (double)i / GLOW_STEPS, faded(colour, (uint32_t)alphas[i]));
  return glow;
}

// As Cairo's pixels are: with alpha first, and multiplied into the rest.
static uint32_t pixel_of(uint32_t colour) {
  uint32_t alpha = colour & 255, pixel = alpha;
  for (int shift = 24; shift > 0; shift -= 8)
    pixel = pixel << 8 | ((colour >> shift & 255) * alpha + 127) / 255;
  return pixel;
}

// Cairo takes several times longer over a gradient than over a stretched image of one.
static cairo_pattern_t *quick_glow(uint32_t colour, const double *alphas) {
  uint32_t shades[TEXELS + 1];
  for (int i = 0; i <= TEXELS; i++) {
    int step = i < TEXELS ? i * GLOW_STEPS / TEXELS : GLOW_STEPS - 1;
    double share = (double)i * GLOW_STEPS / TEXELS - step;
    double alpha = alphas[step] + (alphas[step + 1] - alphas[step]) * share;
    shades[i] = pixel_of(faded(colour, (uint32_t)(alpha + 0.5)));
  }
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 2 * TEXELS, 2 * TEXELS);
  uint32_t *data = (void *)cairo_image_surface_get_data(image);
  int stride = cairo_image_surface_get_stride(image) / (int)sizeof *data;
  for (int y = 0; data && y < TEXELS; y++) {
    uint32_t *above = data + (TEXELS - 1 - y) * stride, *below = data + (TEXELS + y) * stride;
    for (int x = 0; x < TEXELS; x++) {
      int out = (int)(sqrt((x + 0.5) * (x + 0.5) + (y + 0.5) * (y + 0.5)) + 0.5);
      above[TEXELS - 1 - x] = above[TEXELS + x] = below[TEXELS - 1 - x] = below[TEXELS + x] =
          shades[out < TEXELS ? out : TEXELS];
    }
  }
  cairo_surface_mark_dirty(image);
  cairo_pattern_t *glow = cairo_pattern_create_for_surface(image);
  cairo_surface_destroy(image);
  cairo_pattern_set_filter(glow, CAIRO_FILTER_NEAREST);
  cairo_pattern_set_extend(glow, CAIRO_EXTEND_PAD);
  return glow;
}

void use_shaped_glow(canvas *c, spot centre, double radius, uint32_t colour,
                     const double alphas[GLOW_STEPS + 1]) {
  cairo_pattern_t *glow = c->is_svg ? smooth_glow(colour, alphas) : quick_glow(colour, alphas);
  double scale = TEXELS / fmin(fmax(radius, 1), LONGEST);
  // A centre that is far off the canvas would overflow, and gives the outer shade anyway.
  double x = fmin(fmax(centre.x, -LONGEST), c->width + LONGEST);
  double y = fmin(fmax(centre.y, -LONGEST), c->height + LONGEST);
  cairo_pattern_set_matrix(
      glow, &(cairo_matrix_t){scale, 0, 0, scale, TEXELS - x * scale, TEXELS - y * scale});
  cairo_set_source(c->cr, glow);
  cairo_pattern_destroy(glow);
}

void use_glow(canvas *c, spot centre, double radius, uint32_t colour, uint8_t inner,
              uint8_t outer) {
  double alphas[GLOW_STEPS + 1];
  for (int i = 0; i <= GLOW_STEPS; i++)
    alphas[i] = inner + (outer - inner) * (double)i / GLOW_STEPS;
  use_shaped_glow(c, centre, radius, colour, alphas);
}

// A square of whole pixels is much quicker to fill than the disc.
void draw_haze(canvas *c, spot centre, double radius, uint32_t colour, uint8_t inner) {
  double side = ceil(2 * fmin(radius, LONGEST)) + 1;
  use_glow(c, centre, radius, colour, inner, 0);
  cairo_rectangle(c->cr, floor(centre.x - side / 2), floor(centre.y - side / 2), side, side);
  cairo_fill(c->cr);
}

// At night it is little more than an outline, so that it is not taken for light.
void draw_cone(painter *p, const lurk_mark *mark, uint32_t colour) {
  lurk_sight_def sight;
  if (mark->point_count == 0 || lurk_get_sensor(p->s->world, mark->subject, &sight) != LURK_OK)
    return;
  bool night = is_night(p->s);
  if (night)
    use_colour(p->c.cr, faded(colour, 0x0E));
  else
    use_glow(&p->c, project(&p->v, mark->points[0]), sight.range * p->v.scale, colour, 0x73, 0x14);
  trace_mark(&p->c, &p->v, mark);
  cairo_fill_preserve(p->c.cr);
  stroke(p->c.cr, faded(colour, night ? 0xA8 : 0x58), 1, 0);
}

bool draw_memories(painter *p) {
  if (!record(p, LURK_DRAW_PERCEPTS)) return false;
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(p->s->world, i, &mark, 1); i++) {
    trace_mark(&p->c, &p->v, &mark);
    p->words.in_key[SYMBOL_REMEMBERED] = true;
  }
  stroke(p->c.cr, symbol_colour(SYMBOL_REMEMBERED), 2, 0);
  return true;
}

void draw_line_of_look(painter *p, const lurk_explanation *look) {
  bool seen = look->verdict == LURK_VERDICT_SEEN, blocked = look->verdict == LURK_VERDICT_BLOCKED;
  const lurk_vec3 points[] = {look->eye,
                              seen      ? look->point
                              : blocked ? look->blocked_at
                                        : look->eye,
                              look->point};
  trace_line(&p->c, &p->v, points + 1, 2);
  stroke(p->c.cr, FAINT_INK, 1.5, 4);
  trace_line(&p->c, &p->v, points, 2);
  stroke(p->c.cr, INK, 2, 0);
  if (blocked && is_in_view(&p->v, project(&p->v, look->blocked_at)))
    draw_symbol(&p->c, SYMBOL_LOST, project(&p->v, look->blocked_at));
}

double body_radius(const painter *p, const lurk_actor_def *actor) {
  return fmin(fmax(actor->radius * p->v.scale, 4), LONGEST);
}

void draw_actor(painter *p, const lurk_actor_def *actor, uint32_t colour) {
  cairo_t *cr = p->c.cr;
  spot at = project(&p->v, actor->position);
  spot ahead = flatten(&p->v, actor->facing);
  double radius = body_radius(p, actor), angle = atan2(ahead.y, ahead.x);
  cairo_move_to(cr, at.x + 1.414 * radius * cos(angle), at.y + 1.414 * radius * sin(angle));
  cairo_arc(cr, at.x, at.y, radius, angle + TURN / 8, angle + 7 * TURN / 8);
  cairo_close_path(cr);
  use_colour(cr, faded(colour, actor->hidden ? 0x50 : 0xFF));
  cairo_fill_preserve(cr);
  stroke(cr, actor->hidden ? colour : PAPER, 1.5, actor->hidden ? 2 : 0);
  keep_clear(&p->words, at, radius);
}
