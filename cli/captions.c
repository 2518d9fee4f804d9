#include "captions.h"

#include "print.h"

#include <math.h>

static const struct {
  uint32_t colour;
  const char *meaning;
} symbols[SYMBOL_COUNT] = {
    [SYMBOL_CONE] = {0xF5D76EFF, "sight"},
    [SYMBOL_ALERT_CONE] = {0xFF5C5CFF, "sees a hostile"},
    [SYMBOL_VIEW] = {0x5CC8FFFF, "view"},
    [SYMBOL_DEAD] = {0x93A0B4FF, "dead"},
    [SYMBOL_SEEN] = {0xFF7A7AFF, "seen"},
    [SYMBOL_LOST] = {0xC9D3E0FF, "lost"},
    [SYMBOL_SENSED] = {0xC9A2FFFF, "heard or felt"},
    [SYMBOL_REMEMBERED] = {0xFFB454FF, "remembered"},
    [SYMBOL_TRAIL] = {0x93A0B4FF, "trail"},
    [SYMBOL_PATH] = {0x93A0B4FF, "path ahead"},
    [SYMBOL_COMPLETE] = {0x7EE08AFF, "complete"},
    [SYMBOL_PARTIAL] = {0xFFC14DFF, "partial"},
    [SYMBOL_BLOCKED] = {0xFF8FB8FF, "blocked"},
    [SYMBOL_NO_GROUND] = {0xFF5C5CFF, "none"},
    [SYMBOL_LINK] = {0xF78FD0FF, "link"},
    [SYMBOL_NAVMESH] = {0x4FB8A8FF, "navmesh"},
    [SYMBOL_COSTLY] = {0xB08A5AFF, "costly"},
    [SYMBOL_DOOR] = {0xD9964AFF, "door"},
    [SYMBOL_SEE_THROUGH] = {0x6FD3E8FF, "see-through"},
    [SYMBOL_COVER] = {0x356F4EFF, "cover"},
};

static const lettering small = {13, FAINT_INK, false};

uint32_t symbol_colour(symbol which) { return symbols[which].colour; }

static void trace_circle(cairo_t *cr, spot at, double radius) {
  cairo_new_sub_path(cr);
  cairo_arc(cr, at.x, at.y, radius, 0, TURN);
}

static void trace_stroke(cairo_t *cr, spot at, double dx, double dy) {
  cairo_move_to(cr, at.x - dx, at.y - dy);
  cairo_line_to(cr, at.x + dx, at.y + dy);
}

void trace_crossed_ring(cairo_t *cr, spot at, double radius) {
  double arm = radius / sqrt(2);
  trace_circle(cr, at, radius);
  trace_stroke(cr, at, arm, arm);
  trace_stroke(cr, at, arm, -arm);
}

static void fill_lightly(cairo_t *cr, uint32_t colour, uint32_t alpha) {
  use_colour(cr, faded(colour, alpha));
  cairo_fill_preserve(cr);
}

void draw_symbol(canvas *c, symbol which, spot at) {
  cairo_t *cr = c->cr;
  uint32_t colour = symbols[which].colour;
  switch (which) {
  case SYMBOL_CONE:
  case SYMBOL_ALERT_CONE:
  case SYMBOL_VIEW:
    cairo_move_to(cr, at.x - 8, at.y);
    cairo_arc(cr, at.x - 8, at.y, 16, -TURN / 14, TURN / 14);
    cairo_close_path(cr);
    fill_lightly(cr, colour, 0x60);
    break;
  case SYMBOL_DEAD: trace_crossed_ring(cr, at, 6); break;
  case SYMBOL_SEEN:
    trace_circle(cr, at, 4);
    fill_lightly(cr, colour, 0xFF);
    break;
  case SYMBOL_LOST:
    trace_circle(cr, at, 4);
    fill_lightly(cr, PAPER, 0xFF);
    break;
  case SYMBOL_SENSED:
    trace_circle(cr, at, 3);
    trace_circle(cr, at, 7.5);
    break;
  case SYMBOL_REMEMBERED:
  case SYMBOL_NO_GROUND:
    trace_stroke(cr, at, 5, 5);
    trace_stroke(cr, at, 5, -5);
    break;
  case SYMBOL_BLOCKED: cairo_rectangle(cr, at.x - 4, at.y - 4, 8, 8); break;
  case SYMBOL_TRAIL:
  case SYMBOL_PATH:
  case SYMBOL_COMPLETE:
  case SYMBOL_PARTIAL:
  case SYMBOL_LINK: trace_stroke(cr, at, 8, 0); break;
  default:
    cairo_rectangle(cr, at.x - 7, at.y - 4, 14, 8);
    fill_lightly(cr, colour, which == SYMBOL_DOOR ? 0xC0 : 0x30);
  }
  stroke(cr, colour, 1.5, which == SYMBOL_PATH ? 4 : 0);
}

static void take(captions *words, patch area) {
  if (words->taken_count < MOST_TAKEN) words->taken[words->taken_count++] = area;
}

void keep_clear(captions *words, spot centre, double radius) {
  take(words,
       (patch){{centre.x - radius, centre.y - radius}, {centre.x + radius, centre.y + radius}});
}

static bool is_free(const view *v, const captions *words, patch area) {
  if (!is_in_view(v, area.corner) || !is_in_view(v, area.opposite)) return false;
  for (const patch *p = words->taken; p < words->taken + words->taken_count; p++)
    if (area.corner.x < p->opposite.x && p->corner.x < area.opposite.x &&
        area.corner.y < p->opposite.y && p->corner.y < area.opposite.y)
      return false;
  return true;
}

static void draw_plate(cairo_t *cr, patch area) {
  double radius = (area.opposite.y - area.corner.y) / 2, middle = area.corner.y + radius;
  cairo_new_sub_path(cr);
  cairo_arc(cr, area.corner.x + radius, middle, radius, TURN / 4, 3 * TURN / 4);
  cairo_arc(cr, area.opposite.x - radius, middle, radius, -TURN / 4, TURN / 4);
  use_colour(cr, faded(PAPER, 0xC0));
  cairo_fill(cr);
}

void draw_label(canvas *c, const view *v, captions *words, spot centre, double radius,
                const char *text, lettering style) {
  static const spot sides[] = {{0, -1}, {0, 1},   {1, 0}, {-1, 0},
                               {1, -1}, {-1, -1}, {1, 1}, {-1, 1}};
  if (words->taken_count == MOST_TAKEN) return;
  spot half = {text_width(c, text, style) / 2 + 7, style.size / 2 + 3};
  for (size_t i = 0; i < COUNT(sides); i++) {
    spot middle = {centre.x + sides[i].x * (radius + 2 + half.x),
                   centre.y + sides[i].y * (radius + 2 + half.y)};
    patch area = {{middle.x - half.x, middle.y - half.y}, {middle.x + half.x, middle.y + half.y}};
    if (!is_free(v, words, area)) continue;
    take(words, area);
    draw_plate(c->cr, area);
    draw_text(c, (spot){area.corner.x + 7, middle.y + 0.36 * style.size}, text, style);
    return;
  }
}

void draw_header(canvas *c, const view *v, const char *title, double time) {
  char clock[40];
  snprintf(clock, sizeof clock, "at %.2f s", time);
  lettering plain = {15, FAINT_INK, false}, strong = {17, INK, true};
  double left = v->opposite.x - text_width(c, clock, plain), baseline = HEADER_HEIGHT - 19;
  double room = left - v->corner.x - 24, width = text_width(c, title, strong);
  if (width > room) strong.size *= room / width;
  draw_text(c, (spot){v->corner.x, baseline}, title, strong);
  draw_text(c, (spot){left, baseline}, clock, plain);
}

// The largest of 1, 2 or 5 times a power of ten that fits.
static double round_length(double most) {
  double power = pow(10, floor(log10(most)));
  return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

static void draw_scale(canvas *c, const view *v, double middle, double units_per_metre) {
  double length = round_length(100 / v->scale), left = v->opposite.x - length * v->scale;
  char text[40];
  snprintf(text, sizeof text, "%g %s", length, units_per_metre == 1 ? "m" : "units");
  draw_text(c, (spot){left - 8 - text_width(c, text, small), middle + 4.5}, text, small);
  cairo_move_to(c->cr, left, middle - 3);
  cairo_line_to(c->cr, left, middle + 3);
  cairo_line_to(c->cr, v->opposite.x, middle + 3);
  cairo_line_to(c->cr, v->opposite.x, middle - 3);
  stroke(c->cr, FAINT_INK, 1.5, 0);
}

static double key_width(canvas *c, int which) {
  return text_width(c, symbols[which].meaning, small) + 36;
}

// A long key takes two rows.
void draw_footer(canvas *c, const view *v, const captions *words, double units_per_metre) {
  double left = v->corner.x + 8, right = v->opposite.x - 160, whole = 0;
  double middle = v->opposite.y + FOOTER_HEIGHT / 2.0;
  for (int i = 0; i < SYMBOL_COUNT; i++) whole += words->in_key[i] ? key_width(c, i) : 0;
  spot at = {left, left + whole > right ? middle - 10 : middle};
  for (int i = 0; i < SYMBOL_COUNT; i++) {
    if (!words->in_key[i]) continue;
    if (at.x + key_width(c, i) > right) at = (spot){left, middle + 10};
    draw_symbol(c, (symbol)i, at);
    draw_text(c, (spot){at.x + 15, at.y + 4.5}, symbols[i].meaning, small);
    at.x += key_width(c, i);
  }
  draw_scale(c, v, middle, units_per_metre);
}
