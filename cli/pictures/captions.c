#include "captions.h"

#include "print.h"

#include <math.h>

static const lettering small = {13, FAINT_INK, false};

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
  return text_width(c, symbol_meaning((symbol)which), small) + 36;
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
      draw_text(c, (spot){at.x + 15, at.y + 4.5}, symbol_meaning((symbol)i), small);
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
