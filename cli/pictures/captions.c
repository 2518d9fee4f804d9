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
    [SYMBOL_LAMP] = {0xFFBE66FF, "lamp"},
    [SYMBOL_LAMP_OUT] = {0x93A0B4FF, "put out"},
    [SYMBOL_SMOKE] = {0xB4BDCCFF, "smoke"},
    [SYMBOL_FOLIAGE] = {0x1F5238FF, "foliage"},
    [SYMBOL_AWARENESS] = {0xFF9F43FF, "awareness"},
    [SYMBOL_NOISE] = {0xC9A2FFFF, "noise"},
    [SYMBOL_SHOUT] = {0xFF8FD8FF, "shout"},
    [SYMBOL_NEWS] = {0xFF8FD8FF, "told"},
    [SYMBOL_EVIDENCE] = {0xE6EBF2FF, "evidence"},
    [SYMBOL_FOUND] = {0xFF7A7AFF, "found"},
    [SYMBOL_SEARCH] = {0x6E9BFFFF, "could be here"},
    [SYMBOL_TURN] = {0xFF5C5CFF, "has a turn"},
    [SYMBOL_WAITING] = {0xFF9F43FF, "awaits one"},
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

void trace_diamond(cairo_t *cr, spot at, double radius) {
  cairo_move_to(cr, at.x, at.y - radius);
  cairo_line_to(cr, at.x + radius, at.y);
  cairo_line_to(cr, at.x, at.y + radius);
  cairo_line_to(cr, at.x - radius, at.y);
  cairo_close_path(cr);
}

static void fill_lightly(cairo_t *cr, uint32_t colour, uint32_t alpha) {
  use_colour(cr, faded(colour, alpha));
  cairo_fill_preserve(cr);
}

// Those of stealth, and the box that stands for any area.
static void shape_other_symbol(cairo_t *cr, symbol which, spot at) {
  uint32_t colour = symbols[which].colour;
  switch (which) {
  case SYMBOL_LAMP:
  case SYMBOL_LAMP_OUT:
    trace_circle(cr, at, 3.5);
    fill_lightly(cr, which == SYMBOL_LAMP ? 0xFFF8E6FF : PAPER, 0xFF);
    for (int i = 0; i < 8; i++)
      trace_stroke(cr, (spot){at.x + 7 * cos(i * TURN / 8), at.y + 7 * sin(i * TURN / 8)},
                   0.8 * cos(i * TURN / 8), 0.8 * sin(i * TURN / 8));
    break;
  case SYMBOL_SMOKE:
  case SYMBOL_FOLIAGE:
    trace_circle(cr, at, 6);
    fill_lightly(cr, colour, 0xA0);
    break;
  case SYMBOL_AWARENESS:
    cairo_rectangle(cr, at.x - 8, at.y - 3, 9, 6);
    fill_lightly(cr, colour, 0xFF);
    cairo_rectangle(cr, at.x - 8, at.y - 3, 16, 6);
    break;
  case SYMBOL_NOISE:
  case SYMBOL_SHOUT: trace_circle(cr, at, 7.5); break;
  case SYMBOL_EVIDENCE:
  case SYMBOL_FOUND: trace_diamond(cr, at, 7.5); break;
  case SYMBOL_SEARCH:
    for (int i = 0; i < 4; i++)
      cairo_rectangle(cr, at.x + (i & 1 ? 3 : -5), at.y + (i & 2 ? 3 : -5), 2, 2);
    break;
  case SYMBOL_NEWS:
  case SYMBOL_TURN:
  case SYMBOL_WAITING: trace_stroke(cr, at, 8, 0); break;
  default:
    cairo_rectangle(cr, at.x - 7, at.y - 4, 14, 8);
    fill_lightly(cr, colour, which == SYMBOL_DOOR ? 0xC0 : 0x30);
  }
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
  default: shape_other_symbol(cr, which, at);
  }
  double dash = which == SYMBOL_PATH || which == SYMBOL_WAITING    ? 4
                : which == SYMBOL_NEWS || which == SYMBOL_EVIDENCE ? 2
                                                                   : 0;
  stroke(cr, colour, which == SYMBOL_TURN ? 3.5 : 1.5, dash);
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

// Returns how many rows it takes. With `middle` null it only counts them.
static int lay_out_key(canvas *c, const view *v, const captions *words, const double *middle) {
  double left = v->corner.x + 8, right = v->opposite.x - 160, x = left;
  int row = 0;
  for (int i = 0; i < SYMBOL_COUNT; i++) {
    if (!words->in_key[i]) continue;
    if (x + key_width(c, i) > right) x = left, row++;
    if (middle) {
      spot at = {x, *middle + row * KEY_ROW};
      draw_symbol(c, (symbol)i, at);
      draw_text(c, (spot){at.x + 15, at.y + 4.5}, symbols[i].meaning, small);
    }
    x += key_width(c, i);
  }
  return row + 1;
}

void draw_footer(canvas *c, const view *v, const captions *words, double units_per_metre) {
  double middle = (v->opposite.y + c->height) / 2;
  double first = middle - (lay_out_key(c, v, words, NULL) - 1) * KEY_ROW / 2.0;
  lay_out_key(c, v, words, &first);
  draw_scale(c, v, middle, units_per_metre);
}
