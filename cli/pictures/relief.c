#include "relief.h"

#include "print.h"

#include <math.h>
#include <stdlib.h>

enum { NOTHING = 0, CEILING = 1, FLOOR = 2 }; // A higher rank covers a lower, whatever the heights.
enum { BANDS = 256, SHADE_REACH = 7 };

typedef struct pixel {
  float height; // Of the surface that shows.
  float wall;   // The top of the highest upright face that crosses the pixel.
  float light;
  int rank;
} pixel;

struct relief {
  view v;
  int width, height;
  double metre;
  pixel *pixels;
  double lowest, highest;
  double share_below[BANDS]; // Of the picture, for each band of heights.
};

// x and y are pixels within the relief. z is the height, in the world's units.
typedef struct vertex {
  double x, y, z;
} vertex;

relief *start_relief(const view *v, double metre) {
  int width = (int)(v->opposite.x - v->corner.x), height = (int)(v->opposite.y - v->corner.y);
  size_t count = (size_t)width * (size_t)height;
  relief *r = malloc(sizeof *r);
  pixel *pixels = r ? malloc(count * sizeof *pixels) : NULL;
  if (!pixels) {
    free(r);
    return NULL;
  }
  for (size_t i = 0; i < count; i++) pixels[i] = (pixel){-INFINITY, -INFINITY, 1, NOTHING};
  *r = (relief){.v = *v, .width = width, .height = height, .metre = metre, .pixels = pixels};
  return r;
}

static pixel *pixel_at(const relief *r, int x, int y) {
  x = x < 0 ? 0 : x >= r->width ? r->width - 1 : x;
  y = y < 0 ? 0 : y >= r->height ? r->height - 1 : y;
  return &r->pixels[(size_t)y * (size_t)r->width + (size_t)x];
}

static int within(double value, int limit) { return (int)fmin(fmax(value, 0), limit); }

// An upright face covers no pixel's centre, so its edges are drawn as lines.
static void add_wall_edge(relief *r, vertex a, vertex b) {
  bool wide = fabs(b.x - a.x) > fabs(b.y - a.y);
  double from = wide ? a.x : a.y, to = wide ? b.x : b.y;
  int limit = wide ? r->width : r->height;
  for (int i = within(fmin(from, to), limit); i < within(fmax(from, to) + 1, limit); i++) {
    double t = from == to ? 0 : fmin(fmax((i + 0.5 - from) / (to - from), 0), 1);
    double x = a.x + (b.x - a.x) * t, y = a.y + (b.y - a.y) * t;
    if (x < 0 || y < 0 || x >= r->width || y >= r->height) continue;
    pixel *p = pixel_at(r, (int)x, (int)y);
    p->wall = fmaxf(p->wall, (float)(a.z + (b.z - a.z) * t));
  }
}

// Twice the signed area of the triangle on the picture.
static double area(vertex a, vertex b, vertex c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static void fill_triangle(relief *r, vertex a, vertex b, vertex c, float light, int rank) {
  double whole = area(a, b, c);
  int left = within(fmin(a.x, fmin(b.x, c.x)), r->width);
  int right = within(fmax(a.x, fmax(b.x, c.x)) + 1, r->width);
  int bottom = within(fmax(a.y, fmax(b.y, c.y)) + 1, r->height);
  for (int y = within(fmin(a.y, fmin(b.y, c.y)), r->height); y < bottom; y++) {
    for (int x = left; x < right; x++) {
      vertex centre = {x + 0.5, y + 0.5, 0};
      double u = area(centre, b, c) / whole, w = area(a, b, centre) / whole;
      if (u < -1e-9 || w < -1e-9 || u + w > 1 + 1e-9) continue;
      float height = (float)(b.z + u * (a.z - b.z) + w * (c.z - b.z));
      pixel *p = pixel_at(r, x, y);
      if (rank > p->rank || (rank == p->rank && height > p->height))
        *p = (pixel){height, p->wall, light, rank};
    }
  }
}

static void add_triangle(relief *r, vertex a, vertex b, vertex c, bool one_sided) {
  double rise_b = (b.z - a.z) * r->v.scale, rise_c = (c.z - a.z) * r->v.scale;
  vertex normal = {(b.y - a.y) * rise_c - rise_b * (c.y - a.y),
                   rise_b * (c.x - a.x) - (b.x - a.x) * rise_c, area(a, b, c)};
  double length = copysign(hypot(hypot(normal.x, normal.y), normal.z), normal.z);
  if (length == 0) return;
  if (normal.z / length < 0.1) {
    add_wall_edge(r, a, b);
    add_wall_edge(r, b, c);
    add_wall_edge(r, c, a);
  }
  if (normal.z == 0) return;
  // The light is up and to the left. With y down, a face that looks up has a negative area.
  double light = 0.55 + (0.45 * normal.z - 0.3 * normal.x - 0.4 * normal.y) / length;
  fill_triangle(r, a, b, c, (float)fmax(light, 0.4), one_sided && normal.z > 0 ? CEILING : FLOOR);
}

static vertex vertex_of(const relief *r, lurk_vec3 point) {
  spot at = project(&r->v, point);
  return (vertex){at.x - r->v.corner.x, at.y - r->v.corner.y, height_of(&r->v, point)};
}

void add_to_relief(relief *r, const lurk_vec3 *points, size_t count, bool one_sided) {
  for (size_t i = 2; i < count; i++)
    add_triangle(r, vertex_of(r, points[0]), vertex_of(r, points[i - 1]), vertex_of(r, points[i]),
                 one_sided);
}

static double relative_height(const relief *r, double height) {
  return (height - r->lowest) / fmax(r->highest - r->lowest, 2 * r->metre);
}

static int band_of(const relief *r, double height) {
  return within(relative_height(r, height) * BANDS, BANDS - 1);
}

// One tower would leave every floor the same shade, so tones also follow the share of the picture
// that lies lower.
static void survey(relief *r) {
  const pixel *end = r->pixels + (size_t)r->width * (size_t)r->height;
  r->lowest = INFINITY;
  r->highest = -INFINITY;
  double covered = 0, below = 0;
  for (const pixel *p = r->pixels; p < end; p++) {
    if (p->rank == NOTHING) continue;
    r->lowest = fmin(r->lowest, p->height);
    r->highest = fmax(r->highest, p->height);
    covered++;
  }
  for (const pixel *p = r->pixels; p < end; p++)
    if (p->rank != NOTHING) r->share_below[band_of(r, p->height)] += 1 / covered;
  for (int i = 0; i < BANDS; i++) {
    double share = r->share_below[i];
    r->share_below[i] = below;
    below += share;
  }
}

// From 1 in the open, down to about half at the foot of something tall.
static double openness(const relief *r, int x, int y) {
  static const int ways[][2] = {{-1, -1}, {-1, 0}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}};
  double here = pixel_at(r, x, y)->height, shade = 0;
  for (size_t i = 0; i < COUNT(ways); i++) {
    for (int step = 1; step <= (i < 3 ? SHADE_REACH : 2); step++) {
      const pixel *near = pixel_at(r, x + ways[i][0] * step, y + ways[i][1] * step);
      if (near->rank == FLOOR && (near->height - here) * r->v.scale > 1.6 * step) shade++;
    }
  }
  return 1 - 0.6 * shade / (3 * SHADE_REACH + 6);
}

static uint32_t colour_at(const relief *r, int x, int y) {
  static const double low[] = {30, 40, 58}, high[] = {128, 146, 170};
  const pixel *p = pixel_at(r, x, y);
  if (p->wall > p->height + 0.5 * r->metre) return 0xFFA9B8CCU;
  if (p->rank == NOTHING) return 0;
  double tone = (relative_height(r, p->height) + r->share_below[band_of(r, p->height)]) / 2;
  double light = p->light * openness(r, x, y);
  uint32_t colour = 0xFF;
  for (int i = 0; i < 3; i++)
    colour = colour << 8 | (uint32_t)within((low[i] + (high[i] - low[i]) * tone) * light, 255);
  return colour;
}

void paint_relief(relief *r, canvas *c) {
  survey(r);
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, r->width, r->height);
  uint32_t *data = (void *)cairo_image_surface_get_data(image);
  size_t stride = (size_t)cairo_image_surface_get_stride(image) / sizeof *data;
  for (int y = 0; data && y < r->height; y++)
    for (int x = 0; x < r->width; x++) data[(size_t)y * stride + (size_t)x] = colour_at(r, x, y);
  cairo_surface_mark_dirty(image);
  cairo_set_source_surface(c->cr, image, r->v.corner.x, r->v.corner.y);
  cairo_paint(c->cr);
  cairo_surface_destroy(image);
  free(r->pixels);
  free(r);
}
