#include "glows.h"

#include <math.h>

enum { TEXELS = 96 }; // From a glow's centre to its rim.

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
  double scale = TEXELS / fmin(fmax(radius, 1), FARTHEST_PIXEL);
  // A centre that is far off the canvas would overflow, and gives the outer shade anyway.
  double x = fmin(fmax(centre.x, -FARTHEST_PIXEL), c->width + FARTHEST_PIXEL);
  double y = fmin(fmax(centre.y, -FARTHEST_PIXEL), c->height + FARTHEST_PIXEL);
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
  double side = ceil(2 * fmin(radius, FARTHEST_PIXEL)) + 1;
  use_glow(c, centre, radius, colour, inner, 0);
  cairo_rectangle(c->cr, floor(centre.x - side / 2), floor(centre.y - side / 2), side, side);
  cairo_fill(c->cr);
}
