// Composes a picture, back to front: ground, navmesh, solids, cones, ways, actors, words.
#include "picture.h"

#include "painter.h"
#include "print.h"
#include "relief.h"
#include "ways.h"

#include <math.h>
#include <string.h>

enum { VIEW_WIDTH = 1200, TALLEST_VIEW = 1100, SHORTEST_VIEW = 240, BORDER = 24, PADDING = 14 };
enum { MOST_LABELLED_ACTORS = 60, MOST_LABELLED_MOMENTS = 24 };

#define GROUND 0x171D29FFU
#define WALL 0x46536AFFU
#define WALL_EDGE 0x8493ADFFU

// What a picture shows besides the scene as it stands. Any of it may be left out.
typedef struct extras {
  const char *title; // In place of the file's name.
  const history *past;
  const lurk_explanation *look;
  lurk_id navmesh; // It takes the place of what the actors sense.
  const route *routes;
  uint32_t route_count;
} extras;

bool can_draw(void) { return true; }

uint32_t team_colour(uint32_t team) {
  static const uint32_t colours[] = {0xFFA94DFF, 0x5CC8FFFF, 0x7EE08AFF,
                                     0xF78FD0FF, 0xB79CFFFF, 0x5FE3CFFF};
  return team == LURK_NO_TEAM ? 0xC9D3E0FF : colours[(team - 1) % COUNT(colours)];
}

// The scene's actor number `index`, unless it has been removed.
static bool find_actor(const session *s, uint32_t index, lurk_actor_def *actor) {
  lurk_id id = actor_of(s, index + 1).id;
  return lurk_exists(s->world, id) && lurk_get_actor(s->world, id, actor) == LURK_OK;
}

static void include(patch *area, spot at) {
  area->corner = (spot){fmin(area->corner.x, at.x), fmin(area->corner.y, at.y)};
  area->opposite = (spot){fmax(area->opposite.x, at.x), fmax(area->opposite.y, at.y)};
}

// Fits the scene's bounds and its actors.
static view frame(const session *s) {
  view v = {.is_3d = s->is_3d, .y_is_up = s->settings.up == LURK_UP_Y, .scale = 1};
  patch area = {project(&v, s->info.min), project(&v, s->info.min)};
  include(&area, project(&v, s->info.max));
  for (uint32_t i = 0; i < s->info.actor_count; i++) {
    lurk_actor_def actor;
    if (find_actor(s, i, &actor)) include(&area, project(&v, actor.position));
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

static void draw_ground(painter *p) {
  lurk_vec3 a = p->s->info.min, b = p->s->info.max;
  spot from = project(&p->v, a), to = project(&p->v, b);
  cairo_rectangle(p->c.cr, from.x, from.y, to.x - from.x, to.y - from.y);
  use_colour(p->c.cr, p->s->is_3d ? faded(GROUND, 0x80) : GROUND);
  cairo_fill(p->c.cr);
}

bool record(const painter *p, uint32_t part) {
  lurk_draw_def def = lurk_default_draw(p->s->world);
  def.parts = part;
  return succeeded(p->s, lurk_draw(p->s->world, &def));
}

// Adds to the path one solid's lines or its areas, and returns where they end.
static uint32_t trace_solid(painter *p, uint32_t first, lurk_id solid, bool lines) {
  lurk_mark mark;
  for (; lurk_get_marks(p->s->world, first, &mark, 1) && mark.subject == solid; first++)
    if (looks_like_a_line(&p->v, &mark) == lines) trace_mark(&p->c, &p->v, &mark);
  return first;
}

static uint32_t solid_colour(painter *p, const lurk_solid_info *solid, uint32_t ordinary) {
  bool see_through = solid->blocks != LURK_TRIGGER && !(solid->blocks & LURK_BLOCKS_SIGHT);
  if (!solid->door && !see_through) return ordinary;
  symbol which = solid->door ? SYMBOL_DOOR : SYMBOL_SEE_THROUGH;
  p->words.in_key[which] = true;
  return symbol_colour(which);
}

// Draws the solid whose marks start at `first`, and returns where they end.
static uint32_t draw_flat_solid(painter *p, uint32_t first, const lurk_mark *mark,
                                const lurk_solid_info *solid) {
  cairo_t *cr = p->c.cr;
  uint32_t edge = solid_colour(p, solid, WALL_EDGE), fill = solid_colour(p, solid, WALL);
  bool opaque = mark->detail & LURK_BLOCKS_SIGHT, tiles = solid->shape == LURK_SHAPE_TILES;
  double dash = mark->detail == 0 ? 4 : 0;
  trace_solid(p, first, mark->subject, false);
  use_colour(cr, opaque ? fill : faded(fill, mark->detail ? 0x30 : 0x10));
  cairo_fill_preserve(cr);
  // Tiles and 3D solids come in many pieces, whose outlines would show as seams.
  if (p->s->is_3d || (tiles && opaque)) cairo_new_path(cr);
  stroke(cr, edge, 1.25, dash);
  uint32_t end = trace_solid(p, first, mark->subject, true);
  stroke(cr, edge, tiles || p->s->is_3d ? 1 : 3, dash);
  return end;
}

// The height above which a whole solid is a roof, and would hide the actors.
static double roof_height(const painter *p) {
  double highest = -INFINITY;
  for (uint32_t i = 0; i < p->s->info.actor_count; i++) {
    lurk_actor_def actor;
    if (find_actor(p->s, i, &actor))
      highest = fmax(highest, height_of(&p->v, actor.position) + actor.height);
  }
  return isfinite(highest) ? highest : INFINITY;
}

static bool is_in_relief(const painter *p, const lurk_mark *mark, const lurk_solid_info *solid) {
  return p->s->is_3d && (mark->detail & LURK_BLOCKS_SIGHT) && !solid->door;
}

static bool draw_relief(painter *p) {
  if (!record(p, LURK_DRAW_SOLIDS)) return false;
  relief *r = start_relief(&p->v, p->s->settings.units_per_metre);
  if (!r) {
    complain("out of memory");
    return false;
  }
  double roof = roof_height(p);
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(p->s->world, i, &mark, 1); i++) {
    lurk_solid_info solid;
    if (lurk_get_solid(p->s->world, mark.subject, &solid) == LURK_OK &&
        is_in_relief(p, &mark, &solid) && height_of(&p->v, solid.min) <= roof)
      add_to_relief(r, mark.points, mark.point_count, solid.shape == LURK_SHAPE_MESH);
  }
  paint_relief(r, &p->c);
  return true;
}

static bool draw_solids(painter *p) {
  if (!record(p, LURK_DRAW_SOLIDS)) return false;
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(p->s->world, i, &mark, 1);) {
    lurk_solid_info solid;
    // The boxes round a grid have no user value.
    bool flat = lurk_get_solid(p->s->world, mark.subject, &solid) == LURK_OK && solid.user != 0 &&
                !is_in_relief(p, &mark, &solid);
    i = flat ? draw_flat_solid(p, i, &mark, &solid) : i + 1;
  }
  return true;
}

static void add_colour_stop(cairo_pattern_t *pattern, double offset, uint32_t colour,
                            double alpha) {
  cairo_pattern_add_color_stop_rgba(pattern, offset, (colour >> 24) / 255.0,
                                    (colour >> 16 & 255) / 255.0, (colour >> 8 & 255) / 255.0,
                                    alpha);
}

static void draw_cone(painter *p, const lurk_mark *mark) {
  lurk_sight_def sight;
  if (mark->point_count == 0 || lurk_get_sensor(p->s->world, mark->subject, &sight) != LURK_OK)
    return;
  symbol which = mark->detail ? SYMBOL_ALERT_CONE : SYMBOL_CONE;
  uint32_t colour = symbol_colour(which);
  p->words.in_key[which] = true;
  spot eye = project(&p->v, mark->points[0]);
  double reach = fmin(fmax(sight.range * p->v.scale, 1), 4 * VIEW_WIDTH);
  cairo_pattern_t *glow = cairo_pattern_create_radial(eye.x, eye.y, 0, eye.x, eye.y, reach);
  add_colour_stop(glow, 0, colour, 0.45);
  add_colour_stop(glow, 1, colour, 0.08);
  trace_mark(&p->c, &p->v, mark);
  cairo_set_source(p->c.cr, glow);
  cairo_fill_preserve(p->c.cr);
  cairo_pattern_destroy(glow);
  stroke(p->c.cr, faded(colour, 0x58), 1, 0);
}

static bool draw_cones(painter *p) {
  if (!record(p, LURK_DRAW_CONES)) return false;
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(p->s->world, i, &mark, 1); i++) draw_cone(p, &mark);
  return true;
}

static symbol symbol_of(const lurk_event *event) {
  if (event->type == LURK_EVENT_BLOCKED) return SYMBOL_BLOCKED;
  if (event->type == LURK_EVENT_LOST) return SYMBOL_LOST;
  return event->sense == LURK_SENSE_SIGHT ? SYMBOL_SEEN : SYMBOL_SENSED;
}

void place_symbol(painter *p, symbol which, lurk_vec3 point) {
  spot at = project(&p->v, point);
  if (!is_in_view(&p->v, at)) return;
  draw_symbol(&p->c, which, at);
  keep_clear(&p->words, at, 6);
  p->words.in_key[which] = true;
}

static void draw_past(painter *p, const history *past) {
  for (uint32_t i = 0; i < p->s->info.actor_count; i++) draw_trail(p, &past->trails[i]);
  for (const moment *m = past->moments; m < past->moments + past->moment_count; m++)
    place_symbol(p, symbol_of(&m->event), m->event.at);
}

static void label_moments(painter *p, const history *past) {
  if (past->moment_count > MOST_LABELLED_MOMENTS) return;
  for (const moment *m = past->moments; m < past->moments + past->moment_count; m++) {
    char text[LURK_TEXT_SIZE];
    snprintf(text, sizeof text, "%s, %.1f s", actor_of(p->s, m->event.actor_user).name, m->time);
    lettering style = {12, symbol_colour(symbol_of(&m->event)), false};
    draw_label(&p->c, &p->v, &p->words, project(&p->v, m->event.at), 7, text, style);
  }
}

static bool draw_memories(painter *p) {
  if (!record(p, LURK_DRAW_PERCEPTS)) return false;
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(p->s->world, i, &mark, 1); i++) {
    trace_mark(&p->c, &p->v, &mark);
    p->words.in_key[SYMBOL_REMEMBERED] = true;
  }
  stroke(p->c.cr, symbol_colour(SYMBOL_REMEMBERED), 2, 0);
  return true;
}

// Solid as far as the look gets, and dashed from there to the sight point.
static void draw_line_of_look(painter *p, const lurk_explanation *look) {
  bool seen = look->verdict == LURK_SEEN, blocked = look->verdict == LURK_BLOCKED;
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

// To scale, but never too small to see. The world's own marks would vanish on a large map.
static double body_radius(const painter *p, const lurk_actor_def *actor) {
  return fmin(fmax(actor->radius * p->v.scale, 4), VIEW_WIDTH);
}

static void draw_actor(painter *p, const lurk_actor_def *actor) {
  cairo_t *cr = p->c.cr;
  spot at = project(&p->v, actor->position);
  view directions = {.is_3d = p->v.is_3d, .y_is_up = p->v.y_is_up, .scale = 1};
  spot ahead = project(&directions, actor->facing);
  double radius = body_radius(p, actor), angle = atan2(ahead.y, ahead.x);
  cairo_move_to(cr, at.x + 1.414 * radius * cos(angle), at.y + 1.414 * radius * sin(angle));
  cairo_arc(cr, at.x, at.y, radius, angle + TURN / 8, angle + 7 * TURN / 8);
  cairo_close_path(cr);
  use_colour(cr, faded(team_colour(actor->team), actor->hidden ? 0x50 : 0xFF));
  cairo_fill_preserve(cr);
  stroke(cr, actor->hidden ? team_colour(actor->team) : PAPER, 1.5, actor->hidden ? 2 : 0);
  keep_clear(&p->words, at, radius);
}

static void label_actor(painter *p, lurk_id id, const lurk_actor_def *actor) {
  const char *state = "";
  lurk_get_state(p->s->world, id, &state);
  if (!*state && actor->hidden) state = "hidden";
  char text[LURK_TEXT_SIZE];
  snprintf(text, sizeof text, "%s%s%s", actor->name, *state ? ": " : "", state);
  draw_label(&p->c, &p->v, &p->words, project(&p->v, actor->position), 1.3 * body_radius(p, actor),
             text, (lettering){13, team_colour(actor->team), true});
}

static void draw_actors(painter *p) {
  uint32_t count = p->s->info.actor_count;
  lurk_actor_def actor;
  for (uint32_t i = 0; i < count; i++)
    if (find_actor(p->s, i, &actor)) draw_actor(p, &actor);
  for (uint32_t i = 0; i < count && count <= MOST_LABELLED_ACTORS; i++)
    if (find_actor(p->s, i, &actor)) label_actor(p, actor_of(p->s, i + 1).id, &actor);
}

static bool draw_level(painter *p, lurk_id navmesh) {
  draw_ground(p);
  return (!p->s->is_3d || draw_relief(p)) && draw_navmesh(p, navmesh) && draw_solids(p);
}

static bool draw_world(painter *p, const extras *with) {
  if (!draw_level(p, with->navmesh) || (!with->navmesh && !draw_cones(p))) return false;
  draw_links(p);
  if (with->past) draw_past(p, with->past);
  if (with->look) draw_line_of_look(p, with->look);
  for (uint32_t i = 0; i < with->route_count; i++) draw_route(p, &with->routes[i]);
  if (!with->navmesh && !(draw_paths_ahead(p) && draw_memories(p))) return false;
  draw_actors(p);
  if (with->past) label_moments(p, with->past);
  return true;
}

static bool draw(const session *s, const extras *with, const char *path) {
  painter p = {.s = s, .v = frame(s)};
  const view *v = &p.v;
  open_canvas(&p.c, has_extension(path, ".svg"), VIEW_WIDTH + 2 * BORDER,
              (int)v->opposite.y + FOOTER_HEIGHT);
  use_colour(p.c.cr, PAPER);
  cairo_paint(p.c.cr);
  cairo_rectangle(p.c.cr, v->corner.x, v->corner.y, VIEW_WIDTH, v->opposite.y - v->corner.y);
  cairo_clip(p.c.cr);
  bool ok = draw_world(&p, with);
  cairo_reset_clip(p.c.cr);
  const char *slash = strrchr(s->path, '/'), *file = slash ? slash + 1 : s->path;
  draw_header(&p.c, v, with->title ? with->title : file, session_time(s));
  draw_footer(&p.c, v, &p.words, s->settings.units_per_metre);
  ok = ok && save_canvas(&p.c, path);
  close_canvas(&p.c);
  return ok;
}

bool draw_run(const session *s, const history *past, const char *path) {
  return draw(s, &(extras){.past = past}, path);
}

bool draw_look(const session *s, const char *title, const lurk_explanation *look,
               const char *path) {
  return draw(s, &(extras){.title = title, .look = look}, path);
}

bool draw_routes(const session *s, lurk_id navmesh, const route *routes, uint32_t count,
                 const char *path) {
  return draw(s, &(extras){.navmesh = navmesh, .routes = routes, .route_count = count}, path);
}
