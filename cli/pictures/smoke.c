#include "smoke.h"
#include "glows.h"
#include "print.h"

#include <math.h>
#include <string.h>

bool is_foliage(const lurk_scene_prop *prop) {
  static const char *const words[] = {"bush", "foliage", "grass", "hedge", "reed", "tree"};
  for (size_t i = 0; prop->type == LURK_DEF_SMOKE && i < COUNT(words); i++)
    if (strncmp(prop->name, words[i], strlen(words[i])) == 0) return true;
  return false;
}

static symbol symbol_of(const session *s, lurk_id smoke) {
  lurk_scene_prop prop;
  for (uint32_t i = 0; lurk_get_scene_prop(s->scene, i, &prop); i++)
    if (prop.id == smoke && is_foliage(&prop)) return SYMBOL_FOLIAGE;
  return SYMBOL_SMOKE;
}

// The share of light that is lost across its narrowest way.
static double thickness_of(const view *v, const lurk_smoke_def *smoke) {
  spot a = flatten(v, smoke->a), b = flatten(v, smoke->b);
  double width = smoke->radius > 0 ? 2 * smoke->radius : fmin(fabs(a.x - b.x), fabs(a.y - b.y));
  return smoke->depth > width ? width / smoke->depth : 1;
}

// A smoke from above, in pixels: all within `radius` of a segment, or else a box.
typedef struct cloud {
  spot a, b;
  double radius, thickness;
  uint32_t colour;
  bool is_leafy;
} cloud;

// The nearest place to `at` that is `margin` inside the cloud, or as far inside as there is.
static spot pulled_inside(const cloud *c, spot at, double margin) {
  spot way = {c->b.x - c->a.x, c->b.y - c->a.y};
  if (c->radius == 0) {
    spot half = {fmax(fabs(way.x) / 2 - margin, 0), fmax(fabs(way.y) / 2 - margin, 0)};
    spot middle = {c->a.x + way.x / 2, c->a.y + way.y / 2};
    return (spot){middle.x + fmin(fmax(at.x - middle.x, -half.x), half.x),
                  middle.y + fmin(fmax(at.y - middle.y, -half.y), half.y)};
  }
  double squared = way.x * way.x + way.y * way.y;
  double share = squared > 0 ? ((at.x - c->a.x) * way.x + (at.y - c->a.y) * way.y) / squared : 0;
  share = fmin(fmax(share, 0), 1);
  spot core = {c->a.x + way.x * share, c->a.y + way.y * share};
  double out = hypot(at.x - core.x, at.y - core.y), most = fmax(c->radius - margin, 0);
  if (out <= most) return at;
  return (spot){core.x + (at.x - core.x) * most / out, core.y + (at.y - core.y) * most / out};
}

// From 0 to 1, and the same in every frame.
static double scatter(uint32_t puff, uint32_t draw) {
  uint32_t bits = (4 * puff + draw + 1) * 0x9E3779B1U;
  bits = (bits ^ bits >> 15) * 0x85EBCA6BU;
  return (bits >> 16) / 65536.0;
}

static void draw_puff(painter *p, const cloud *c, spot at, double radius, double shade) {
  if (!c->is_leafy) {
    draw_haze(&p->c, at, radius, c->colour, (uint8_t)((0x50 + 0x50 * shade) * c->thickness));
    return;
  }
  uint32_t lighter = c->colour + (uint32_t)(5 * shade) * 0x04080300U;
  cairo_arc(p->c.cr, at.x, at.y, radius, 0, TURN);
  use_colour(p->c.cr, faded(lighter, (uint32_t)(0xC0 * c->thickness)));
  cairo_fill(p->c.cr);
}

// They lie on a shaken grid. One that is too large for that many stays a plain shape.
static void draw_puffs(painter *p, const cloud *c) {
  enum { MOST_ACROSS = 24, MOST_PUFFS = 80 };
  spot size = {fabs(c->b.x - c->a.x) + 2 * c->radius, fabs(c->b.y - c->a.y) + 2 * c->radius};
  spot from = {fmin(c->a.x, c->b.x) - c->radius, fmin(c->a.y, c->b.y) - c->radius};
  double metre = p->s->settings.units_per_metre * p->v.scale;
  double columns = fmin(ceil(size.x / (metre * (c->is_leafy ? 0.6 : 1.6))), MOST_ACROSS);
  double rows = fmin(ceil(size.y / (metre * (c->is_leafy ? 0.6 : 1.6))), MOST_ACROSS);
  if (columns * rows > MOST_PUFFS || columns * rows < 1 || metre < 8) return;
  double pitch = fmin(size.x / columns, size.y / rows);
  for (uint32_t i = 0; i < (uint32_t)(columns * rows); i++) {
    double radius = pitch * ((c->is_leafy ? 0.5 : 0.9) + 0.3 * scatter(i, 0));
    spot at = {from.x + (fmod(i, columns) + 0.2 + 0.6 * scatter(i, 1)) * size.x / columns,
               from.y + (floor(i / columns) + 0.2 + 0.6 * scatter(i, 2)) * size.y / rows};
    at = pulled_inside(c, at, radius * (c->is_leafy ? 0.95 : 0.5));
    if (radius < p->c.width && is_in_view(&p->v, at)) draw_puff(p, c, at, radius, scatter(i, 3));
  }
}

static void draw_cloud(painter *p, const lurk_mark *mark, const lurk_smoke_def *smoke,
                       symbol wanted) {
  trace_mark(&p->c, &p->v, mark);
  symbol which = cairo_has_current_point(p->c.cr) ? symbol_of(p->s, mark->subject) : SYMBOL_COUNT;
  if (which != wanted) {
    cairo_new_path(p->c.cr);
    return;
  }
  const cloud c = {.a = project(&p->v, smoke->a),
                   .b = project(&p->v, smoke->b),
                   .radius = smoke->radius * p->v.scale,
                   .thickness = 0.15 + 0.85 * thickness_of(&p->v, smoke),
                   .colour = symbol_colour(which),
                   .is_leafy = which == SYMBOL_FOLIAGE};
  p->words.in_key[which] = true;
  use_colour(p->c.cr, faded(c.colour, (uint32_t)((c.is_leafy ? 0x90 : 0x38) * c.thickness)));
  cairo_fill(p->c.cr);
  draw_puffs(p, &c);
}

bool draw_smoke(painter *p, bool foliage) {
  if (!record(p, LURK_DRAW_SMOKE)) return false;
  lurk_mark mark;
  lurk_smoke_def smoke;
  for (uint32_t i = 0; lurk_get_marks(p->s->world, i, &mark, 1); i++)
    if (lurk_get_smoke(p->s->world, mark.subject, &smoke) == LURK_OK)
      draw_cloud(p, &mark, &smoke, foliage ? SYMBOL_FOLIAGE : SYMBOL_SMOKE);
  return true;
}
