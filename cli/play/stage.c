// The world in a frame, back to front: level, darkness, goals, smoke, minds, bodies, effects,
// words.
#include "deeds.h"
#include "frame.h"
#include "hints.h"
#include "pictures/figures.h"
#include "pictures/glows.h"
#include "pictures/lighting.h"
#include "pictures/signs.h"
#include "pictures/smoke.h"
#include "roster.h"

#include <stdio.h>
#include <string.h>

enum { MOST_NAMED = 8, MOST_LABELLED = 40 };

#define NIGHT 0x05070CFFU
#define LAMPLIGHT 0xBFE3FFFFU

static bool has_angels(const session *s) {
  lurk_scene_kind kind;
  for (uint32_t i = 0; lurk_get_scene_kind(s->scene, i, &kind); i++)
    if (kind.actor_count > 0 && lurk_has_settings(s->world, kind.id, LURK_DEF_ANGEL)) return true;
  return false;
}

// Lights what the player watches, and dims the rest: deeply, where watching matters. At night only
// lamps may look like light.
static bool draw_darkness(painter *p, const game *g) {
  cairo_t *cr = p->c.cr;
  bool matters = g->blind || has_angels(p->s), night = is_night(p->s);
  if (!lurk_exists(p->s->world, g->hero.id) || (night && !matters)) return true;
  if (!record_marks(p->s, LURK_DRAW_VIEWS, g->hero.id)) return false;
  lurk_mark mark = {0};
  lurk_view_def def;
  if (lurk_get_marks(p->s->world, 0, &mark, 1) && mark.point_count > 0 &&
      lurk_get_view(p->s->world, mark.subject, &def) == LURK_OK) {
    use_glow(&p->c, project(&p->v, g->hero.position), def.far_distance * p->v.scale, LAMPLIGHT,
             matters ? 0x70 : 0x28, matters ? 0x10 : 0);
    trace_mark(&p->c, &p->v, &mark);
    if (!night) cairo_fill_preserve(cr);
  }
  cairo_rectangle(cr, -99, -99, p->c.width + 198, p->c.height + 198);
  cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
  use_colour(cr, faded(NIGHT, g->blind ? 0xB8 : matters ? 0x60 : 0x20));
  cairo_fill(cr);
  cairo_set_fill_rule(cr, CAIRO_FILL_RULE_WINDING);
  return true;
}

static void draw_prize(painter *p, spot at, double clock) {
  cairo_t *cr = p->c.cr;
  double size = fmax(metres(p->s, 0.36) * p->v.scale, 5),
         halo = size * (2.8 + 0.4 * sin(3 * clock));
  use_glow(&p->c, at, halo, PRIZE_COLOUR, 0x70, 0);
  cairo_arc(cr, at.x, at.y, halo, 0, TURN);
  cairo_fill(cr);
  cairo_move_to(cr, at.x, at.y - size);
  cairo_line_to(cr, at.x + 0.7 * size, at.y);
  cairo_line_to(cr, at.x, at.y + size);
  cairo_line_to(cr, at.x - 0.7 * size, at.y);
  cairo_close_path(cr);
  use_colour(cr, PRIZE_COLOUR);
  cairo_fill_preserve(cr);
  stroke(cr, INK, 1.25, 0);
  keep_clear(&p->words, at, size);
}

static void draw_exit(painter *p, spot a, spot b, bool open) {
  lettering style = {11, open ? PRIZE_COLOUR : FAINT_INK, true};
  cairo_rectangle(p->c.cr, a.x, a.y, b.x - a.x, b.y - a.y);
  use_colour(p->c.cr, faded(style.colour, open ? 0x48 : 0x14));
  cairo_fill_preserve(p->c.cr);
  stroke(p->c.cr, style.colour, 1.25, 4);
  spot at = {(a.x + b.x - text_width(&p->c, "EXIT", style)) / 2, (a.y + b.y) / 2 + 4};
  draw_text(&p->c, at, "EXIT", style);
}

static void draw_goals(painter *p, const game *g) {
  lurk_id id;
  lurk_solid_info solid;
  for (uint32_t i = first_prop(p->s); next_solid(p->s, &i, &id, &solid);) {
    spot a = project(&p->v, solid.min), b = project(&p->v, solid.max);
    spot middle = along(a, minus(b, a), 0.5);
    if (!solid.enabled || !is_in_view(&p->v, middle)) continue;
    if (is_prize(&solid)) draw_prize(p, middle, session_time(p->s));
    if (is_exit(&solid)) draw_exit(p, a, b, g->aims.prizes_left == 0);
  }
}

static bool is_on_screen(const painter *p, const game *g, const body *b) {
  return is_in_view(&p->v, project(&p->v, b->def.position)) && is_shown(g, b->id);
}

static bool draw_cones(painter *p, const body *b) {
  if (!record_marks(p->s, LURK_DRAW_CONES, b->id)) return false;
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(p->s->world, i, &mark, 1); i++)
    draw_cone(p, &mark, !*b->state && mark.detail ? DANGER_COLOUR : state_colour(b->state));
  return true;
}

// Whether any of its cones can reach the window.
static bool looks_this_way(const painter *p, const body *b) {
  lurk_id sensor;
  lurk_sight_def sight;
  uint32_t count = 0;
  lurk_get_sensors(p->s->world, b->id, &sensor, 1, &count);
  if (count != 1 || lurk_get_sensor(p->s->world, sensor, &sight) != LURK_OK) return count > 0;
  spot at = project(&p->v, b->def.position);
  spot nearest = {clamp(at.x, 0, p->c.width), clamp(at.y, 0, p->c.height)};
  return sight.mount || length_of(minus(at, nearest)) <= sight.range * p->v.scale;
}

static bool draw_ways(painter *p, const body *b) {
  if (!record_marks(p->s, LURK_DRAW_PATHS, b->id)) return false;
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(p->s->world, i, &mark, 1); i++) {
    trace_mark(&p->c, &p->v, &mark);
    if (mark.subject == b->id)
      stroke(p->c.cr, faded(state_colour(b->state), 0x98), 1.5, 4);
    else
      stroke(p->c.cr, state_colour("repositioning"), 4, 0);
  }
  return true;
}

// A ghost of the player stands where an enemy last knew of it. A guard's outlasts its percept.
static void draw_last_known(painter *p, const game *g, const body *b) {
  lurk_percept percept;
  lurk_focus focus = {0};
  bool found = false;
  lurk_find_percept(p->s->world, b->id, g->hero.id, &percept, &found);
  bool hunts = strcmp(b->state, "search") == 0 || strcmp(b->state, "investigate") == 0;
  if (hunts) lurk_get_focus(p->s->world, b->id, &focus);
  if (!focus.known && (!found || percept.current || knows_prey(p->s, b->id))) return;
  spot at = project(&p->v, focus.known ? focus.position : percept.position);
  if (!is_in_view(&p->v, at)) return;
  cairo_arc(p->c.cr, at.x, at.y, fmax(metres(p->s, 0.4) * p->v.scale, 10), 0, TURN);
  stroke(p->c.cr, faded(symbol_colour(SYMBOL_REMEMBERED), 0xC0), 1.5, 3);
  draw_symbol(&p->c, SYMBOL_REMEMBERED, at);
}

static bool draw_minds(painter *p, const game *g) {
  body b;
  for (uint32_t i = 0; next_body(p->s, &i, &b);) {
    if (b.id == g->hero.id || b.vitals.dead || !is_shown(g, b.id)) continue;
    // One that knows where its prey is has no use for its eyes, and a wave of cones would hide all.
    bool has_cones = looks_this_way(p, &b) && !knows_prey(p->s, b.id);
    if ((has_cones && !draw_cones(p, &b)) || !draw_ways(p, &b)) return false;
    draw_last_known(p, g, &b);
  }
  return true;
}

static void draw_health(painter *p, const body *b, spot at, double radius) {
  double share = b->vitals.health / b->vitals.full_health, half = fmax(radius, 14);
  draw_meter(&p->c, (patch){{at.x - half, at.y + radius + 6}, {at.x + half, at.y + radius + 10}},
             share);
  keep_clear(&p->words, (spot){at.x, at.y + radius + 5}, 5);
}

// A shooter has a barrel, and an angel has wings.
static void draw_trappings(painter *p, const body *b, spot at, double radius, uint32_t colour) {
  cairo_t *cr = p->c.cr;
  spot ahead = unit(on_plane(p->s, b->def.facing));
  if (is_shooter(p->s, b->id)) {
    cairo_move_to(cr, at.x, at.y);
    cairo_rel_line_to(cr, 2 * radius * ahead.x, 2 * radius * ahead.y);
    stroke(cr, colour, 0.45 * radius, 0);
  }
  if (!is_angel(p->s, b->id)) return;
  for (int side = -1; side <= 1; side += 2) {
    cairo_save(cr);
    cairo_translate(cr, at.x, at.y);
    cairo_rotate(cr, angle_of(ahead));
    cairo_scale(cr, radius, side * radius);
    cairo_move_to(cr, 0.4, 0.5);
    cairo_curve_to(cr, 0.7, 1.7, -0.7, 2.1, -2.1, 1.8);
    cairo_curve_to(cr, -1.2, 1.3, -1.1, 0.7, -0.6, 0.2);
    cairo_restore(cr);
    use_colour(cr, faded(colour, 0xA8));
    cairo_fill(cr);
  }
}

static uint32_t colour_of(const game *g, const body *b) {
  if (b->vitals.dead) return state_colour("dead");
  if (b->vitals.blow_count > 0 && b->vitals.age < 0.12) return INK;
  if (b->id == g->hero.id) return PLAYER_COLOUR;
  return *b->state ? state_colour(b->state) : team_colour(b->def.team);
}

static void draw_body(painter *p, const game *g, const body *b) {
  spot at = project(&p->v, b->def.position);
  double radius = body_radius(p, &b->def);
  uint32_t colour = colour_of(g, b);
  if (b->id == g->hero.id || b->id == g->inspected) {
    cairo_arc(p->c.cr, at.x, at.y, 1.45 * radius + 2, 0, TURN);
    stroke(p->c.cr, faded(b->id == g->inspected ? INK : colour, 0xA0), 1.5, 0);
  }
  if (!b->vitals.dead) draw_trappings(p, b, at, radius, colour);
  draw_actor(p, &b->def, colour);
  if (!b->vitals.dead && b->vitals.health < b->vitals.full_health) draw_health(p, b, at, radius);
  if (!b->vitals.dead) draw_awareness(p, b->id, &b->def);
}

// The dead lie under the living. Returns how many of the living show.
static uint32_t draw_bodies(painter *p, const game *g) {
  uint32_t count = 0;
  body b;
  for (uint32_t i = 0; next_body(p->s, &i, &b);)
    if (b.vitals.dead && is_on_screen(p, g, &b)) draw_body(p, g, &b);
  p->words.taken_count = 0;
  for (uint32_t i = 0; next_body(p->s, &i, &b);) {
    if (b.vitals.dead || !is_on_screen(p, g, &b)) continue;
    draw_body(p, g, &b);
    count++;
  }
  return count;
}

static bool is_one_of_a_wave(const session *s, const body *b) {
  return actor_of(s, b->def.user).is_spawned && strchr(b->def.name, '.');
}

static void label_bodies(painter *p, const game *g, uint32_t count) {
  body b;
  for (uint32_t i = 0; next_body(p->s, &i, &b);) {
    if (b.id == g->hero.id || b.vitals.dead || !is_on_screen(p, g, &b)) continue;
    char text[LURK_TEXT_SIZE];
    bool named = !*b.state || (count <= MOST_NAMED && !is_one_of_a_wave(p->s, &b));
    lurk_turn turn = {0};
    lurk_get_turn(p->s->world, b.id, &turn);
    snprintf(text, sizeof text, "%.200s%s%.200s", named ? b.def.name : "",
             named && *b.state ? ": " : "", turn.target && !turn.held ? "waits" : b.state);
    draw_label(&p->c, &p->v, &p->words, project(&p->v, b.def.position),
               1.45 * body_radius(p, &b.def), text, (lettering){12, colour_of(g, &b), true});
  }
}

static void label_what_can_be_used(painter *p, const game *g) {
  lurk_solid_info door;
  lurk_scene_link link;
  char text[LURK_TEXT_SIZE];
  lurk_vec3 at;
  near_lamp lamp = lamp_to_use(g);
  if (lamp.id) {
    snprintf(text, sizeof text, "E: %s %.200s", lamp.def.enabled ? "put out" : "light", lamp.name);
    at = lamp.def.position;
  } else if (door_in_reach(g, &door)) {
    snprintf(text, sizeof text, "E: %s %s", door.enabled ? "open" : "shut", door.name);
    at = nearest_in(&door, g->hero.position);
  } else if (link_in_reach(g, &link)) {
    snprintf(text, sizeof text, "E: take %s", link.name);
    at = link.from;
  } else {
    return;
  }
  draw_label(&p->c, &p->v, &p->words, project(&p->v, at), 12, text,
             (lettering){12, symbol_colour(SYMBOL_DOOR), true});
}

static void label_victims(painter *p, const game *g) {
  body self, b;
  if (!get_body(p->s, g->hero.id, &self) || self.vitals.dead) return;
  for (uint32_t i = 0; next_body(p->s, &i, &b);)
    if (can_take_down(p->s, &self, &b) && is_on_screen(p, g, &b))
      draw_label(&p->c, &p->v, &p->words, project(&p->v, b.def.position),
                 1.45 * body_radius(p, &b.def), "Click: take down",
                 (lettering){12, PLAYER_COLOUR, true});
}

// By its own eyes, the player is not shown what the squad thinks.
bool draw_stage(painter *p, game *g, bool aloud) {
  if (!draw_level(p, &g->level, g->hero.navmesh) || !draw_darkness(p, g)) return false;
  if (!draw_smoke(p, false) || (!g->blind && !draw_searches(p))) return false;
  draw_lamps(p);
  draw_goals(p, g);
  if (!draw_minds(p, g) || !draw_evidence(p) || (!g->blind && !draw_turns(p))) return false;
  lurk_explanation why;
  if (explain_inspected(g, &why) && reached_gates(&why)) draw_line_of_look(p, &why);
  draw_effects(p, &g->shown, false);
  uint32_t count = draw_bodies(p, g);
  label_victims(p, g);
  label_what_can_be_used(p, g);
  if (count <= MOST_LABELLED) label_bodies(p, g, count);
  draw_hints(p, g, aloud);
  draw_effects(p, &g->shown, true);
  return true;
}
