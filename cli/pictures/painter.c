#include "painter.h"

#include "print.h"
#include "roster.h"
#include "words.h"

#include <math.h>

enum { VIEW_WIDTH = 1200, TALLEST_VIEW = 1100, SHORTEST_VIEW = 240, BORDER = 24, PADDING = 14 };

static void include(patch *area, spot at) {
  area->corner = (spot){fmin(area->corner.x, at.x), fmin(area->corner.y, at.y)};
  area->opposite = (spot){fmax(area->opposite.x, at.x), fmax(area->opposite.y, at.y)};
}

view frame_scene(const session *s) {
  view v = {.is_3d = s->is_3d, .y_is_up = s->settings.up == LURK_UP_Y, .scale = 1};
  patch area = {project(&v, s->info.min), project(&v, s->info.min)};
  include(&area, project(&v, s->info.max));
  for (uint32_t i = 0; i < s->info.actor_count; i++) {
    lurk_actor_def actor;
    if (get_actor(s, i, &actor)) include(&area, project(&v, actor.position));
  }
  double width = fmax(area.opposite.x - area.corner.x, s->settings.units_per_metre);
  double depth = fmax(area.opposite.y - area.corner.y, s->settings.units_per_metre);
  v.scale = fmin((VIEW_WIDTH - 2 * PADDING) / width, (TALLEST_VIEW - 2 * PADDING) / depth);
  // A whole number of pixels to a cell keeps a grid's walls even.
  if (s->info.columns && v.scale > 2) v.scale = floor(v.scale);
  double height = fmax(ceil(depth * v.scale) + 2 * PADDING, SHORTEST_VIEW);
  v.corner = (spot){BORDER, HEADER_HEIGHT};
  v.opposite = (spot){BORDER + VIEW_WIDTH, HEADER_HEIGHT + height};
  v.origin.x = round(BORDER + (VIEW_WIDTH - (area.corner.x + area.opposite.x) * v.scale) / 2);
  v.origin.y = round(HEADER_HEIGHT + (height - (area.corner.y + area.opposite.y) * v.scale) / 2);
  return v;
}

void begin_picture(painter *p, const char *path, int footer_height) {
  spot corner = p->v.corner, opposite = p->v.opposite;
  open_canvas(&p->c, has_extension(path, ".svg"), (int)opposite.x + BORDER,
              (int)opposite.y + footer_height);
  use_colour(p->c.cr, PAPER);
  cairo_paint(p->c.cr);
  cairo_rectangle(p->c.cr, corner.x, corner.y, opposite.x - corner.x, opposite.y - corner.y);
  cairo_clip(p->c.cr);
}

bool end_picture(painter *p, const char *path, bool is_whole) {
  bool ok = is_whole && save_canvas(&p->c, path);
  close_canvas(&p->c);
  release_fonts();
  return ok;
}

uint32_t team_colour(uint32_t team) {
  static const uint32_t colours[] = {0xFFA94DFF, 0x5CC8FFFF, 0x7EE08AFF,
                                     0xF78FD0FF, 0xB79CFFFF, 0x5FE3CFFF};
  return team == LURK_NO_TEAM ? 0xC9D3E0FF : colours[(team - 1) % COUNT(colours)];
}

void place_symbol(painter *p, symbol which, lurk_vec3 point) {
  spot at = project(&p->v, point);
  if (!is_in_view(&p->v, at)) return;
  draw_symbol(&p->c, which, at);
  keep_clear(&p->words, at, 6);
  p->words.in_key[which] = true;
}
