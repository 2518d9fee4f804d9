// A Cairo surface that becomes a PNG or an SVG file, and text on it.
#ifndef LURK_CLI_CANVAS_H
#define LURK_CLI_CANVAS_H

#include <cairo.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TURN 6.283185307179586 // In radians.

enum { FARTHEST_PIXEL = 4800 }; // In pixels. Cairo's coordinates overflow a long way out.

// In pixels, with y down.
typedef struct spot {
  double x, y;
} spot;

typedef struct bytes {
  char *data;
  size_t size, capacity;
} bytes;

typedef struct canvas {
  cairo_t *cr;
  int width, height;
  bool is_svg, out_of_memory;
  bytes file;  // As Cairo writes it.
  bytes texts; // SVG's <text> elements. Cairo would turn text into outlines.
} canvas;

typedef struct lettering {
  double size;
  uint32_t colour;
  bool bold;
} lettering;

// The canvas must stay where it is until it is closed.
void open_canvas(canvas *c, bool is_svg, int width, int height);
void close_canvas(canvas *c);

// Frees the caches of Cairo and Fontconfig. No canvas may be open, and no surface left.
void release_fonts(void);

// Writes the file, after which nothing more can be drawn on an SVG. False once it has said why.
bool save_canvas(canvas *c, const char *path);

// Colours are 0xRRGGBBAA.
void use_colour(cairo_t *cr, uint32_t colour);
static inline uint32_t faded(uint32_t colour, uint32_t alpha) { return (colour & ~0xFFU) | alpha; }

// Strokes and clears the path. `dash` is the length of dashes and gaps, or 0 for a whole line.
void stroke(cairo_t *cr, uint32_t colour, double width, double dash);

// Text may hold any bytes. `at` is the left end of its baseline.
double text_width(canvas *c, const char *text, lettering style);
void draw_text(canvas *c, spot at, const char *text, lettering style);

#endif
