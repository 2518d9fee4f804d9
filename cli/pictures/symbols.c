#include "symbols.h"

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

const char *symbol_meaning(symbol which) { return symbols[which].meaning; }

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
