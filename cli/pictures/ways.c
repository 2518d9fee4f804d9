#include "ways.h"

#include <math.h>

// In square pixels. Where polygons are smaller than this on average, their edges would be a fog.
enum { SMALLEST_OUTLINED = 150 };

// Adds to the path the navmesh's polygons of one kind of ground, and says whether there are any.
static bool trace_ground(painter *p, lurk_id navmesh, lurk_ground ground) {
  bool any = false;
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(p->s->world, i, &mark, 1); i++) {
    if (mark.subject != navmesh || mark.shape != LURK_MARK_POLYGON || mark.detail != ground)
      continue;
    trace_mark(&p->c, &p->v, &mark);
    any = true;
  }
  return any;
}

static lurk_id narrowest_navmesh(const session *s) {
  lurk_scene_navmesh navmesh, best = {.radius = INFINITY};
  for (uint32_t i = 0; lurk_get_scene_navmesh(s->scene, i, &navmesh); i++)
    if (navmesh.radius < best.radius) best = navmesh;
  return best.id;
}

bool draw_navmesh(painter *p, lurk_id navmesh) {
  static const symbol symbols[] = {[LURK_GROUND_PLAIN] = SYMBOL_NAVMESH,
                                   [LURK_GROUND_COSTLY] = SYMBOL_COSTLY,
                                   [LURK_GROUND_DOOR] = SYMBOL_DOOR};
  // The relief is lighter and busier than the flat ground.
  uint32_t strength = navmesh || p->s->is_3d ? 0x30 : 0x12;
  if (!navmesh) navmesh = narrowest_navmesh(p->s);
  if (!navmesh) return true;
  lurk_navmesh_info info;
  if (!succeeded(p->s, lurk_get_navmesh(p->s->world, navmesh, &info)) ||
      !record(p, LURK_DRAW_NAVMESH))
    return false;
  bool outlined =
      info.area * p->v.scale * p->v.scale >= (double)SMALLEST_OUTLINED * info.polygon_count;
  for (int ground = LURK_GROUND_PLAIN; ground <= LURK_GROUND_DOOR; ground++) {
    if (!trace_ground(p, navmesh, (lurk_ground)ground)) continue;
    p->words.in_key[symbols[ground]] = true;
    uint32_t colour = symbol_colour(symbols[ground]);
    use_colour(p->c.cr, faded(colour, ground == LURK_GROUND_PLAIN ? strength : 0x40));
    cairo_fill_preserve(p->c.cr);
    if (!outlined) cairo_new_path(p->c.cr);
    stroke(p->c.cr, faded(colour, 2 * strength), 0.75, 0);
  }
  return true;
}

// Over a relief a line needs a dark casing, to show on light and dark alike.
static void stroke_way(painter *p, uint32_t colour, double dash) {
  if (p->s->is_3d) {
    cairo_set_dash(p->c.cr, NULL, 0, 0);
    cairo_set_line_width(p->c.cr, 5);
    use_colour(p->c.cr, faded(PAPER, 0xB0));
    cairo_stroke_preserve(p->c.cr);
  }
  stroke(p->c.cr, colour, p->s->is_3d ? 2.25 : 1.75, dash);
}

static void draw_dot(painter *p, lurk_vec3 point, uint32_t colour, bool hollow) {
  spot at = project(&p->v, point);
  if (!is_in_view(&p->v, at)) return;
  cairo_arc(p->c.cr, at.x, at.y, hollow ? 3.5 : 2.25, 0, TURN);
  use_colour(p->c.cr, hollow ? PAPER : colour);
  cairo_fill_preserve(p->c.cr);
  stroke(p->c.cr, colour, 1.5, 0);
}

void draw_links(painter *p) {
  uint32_t colour = symbol_colour(SYMBOL_LINK);
  lurk_scene_link link;
  for (uint32_t i = 0; lurk_get_scene_link(p->s->scene, i, &link); i++) {
    trace_line(&p->c, &p->v, (const lurk_vec3[]){link.from, link.to}, 2);
    stroke(p->c.cr, faded(colour, 0x90), 6, 0);
    draw_dot(p, link.from, colour, false);
    draw_dot(p, link.to, colour, true);
    p->words.in_key[SYMBOL_LINK] = true;
  }
}

void draw_trail(painter *p, const trail *t) {
  if (t->count < 2) return;
  p->words.in_key[SYMBOL_TRAIL] = true;
  spot last = {0, 0};
  for (uint32_t i = 0; i < t->count; i++) {
    spot at = project(&p->v, t->prints[i].at);
    bool lifts = t->prints[i].jumped || !is_in_view(&p->v, at) || !is_in_view(&p->v, last);
    bool ends = i + 1 == t->count || t->prints[i + 1].jumped;
    if (!lifts && !ends && hypot(at.x - last.x, at.y - last.y) < 3) continue;
    if (is_in_view(&p->v, at)) (lifts ? cairo_move_to : cairo_line_to)(p->c.cr, at.x, at.y);
    last = at;
  }
  stroke_way(p, faded(team_colour(t->team), p->s->is_3d ? 0xFF : 0xA0), 0);
}

bool draw_paths_ahead(painter *p) {
  if (!record(p, LURK_DRAW_PATHS)) return false;
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(p->s->world, i, &mark, 1); i++) {
    lurk_actor_def actor;
    if (mark.detail == LURK_PATH_NONE || mark.point_count < 2 ||
        lurk_get_actor(p->s->world, mark.subject, &actor) != LURK_OK)
      continue;
    trace_mark(&p->c, &p->v, &mark);
    stroke_way(p, team_colour(actor.team), 4);
    draw_dot(p, mark.points[mark.point_count - 1], team_colour(actor.team), true);
    p->words.in_key[SYMBOL_PATH] = true;
  }
  return true;
}

void draw_route(painter *p, const route *r) {
  if (r->point_count == 0) {
    place_symbol(p, SYMBOL_NO_GROUND, r->query.from);
    return;
  }
  symbol which = r->outcome == LURK_PATH_COMPLETE ? SYMBOL_COMPLETE : SYMBOL_PARTIAL;
  uint32_t colour = symbol_colour(which);
  p->words.in_key[which] = true;
  trace_line(&p->c, &p->v, (const lurk_vec3[]){r->points[r->point_count - 1], r->query.to}, 2);
  stroke(p->c.cr, faded(colour, 0xA0), 1, 3);
  trace_line(&p->c, &p->v, r->points, r->point_count);
  stroke_way(p, colour, 0);
  draw_dot(p, r->query.from, colour, false);
  draw_dot(p, r->query.to, colour, true);
}
