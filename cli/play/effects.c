#include "effects.h"

#include "pictures/history.h"
#include "pictures/signs.h"

#include <stdio.h>

#define LONGEST_SWING 4 // Metres. An attack of longer reach shows as a shot.

void add_effect(effects *shown, const session *s, effect e) {
  e.born = session_time(s);
  shown->all[shown->next] = e;
  shown->next = (shown->next + 1) % MOST_EFFECTS;
}

static double reach_of(const session *s, lurk_id actor) {
  lurk_attack_def attack = lurk_default_attack(s->world);
  lurk_id kind = lurk_get_kind(s->world, actor);
  if (kind) lurk_get_settings(s->world, kind, &attack);
  return attack.reach;
}

bool is_shooter(const session *s, lurk_id actor) {
  return reach_of(s, actor) > metres(s, LONGEST_SWING);
}

static void end_windup(effects *shown, lurk_id actor) {
  for (effect *e = shown->all; e < shown->all + MOST_EFFECTS; e++)
    if (e->type == WINDUP && e->actor == actor) e->type = NO_EFFECT;
}

static void show_event(effects *shown, const session *s, const lurk_event *event, const body *b) {
  effect e = {.actor = b->id, .from = b->def.position, .to = event->at, .colour = DANGER_COLOUR};
  e.size = event->amount;
  switch (event->type) {
  case LURK_EVENT_WINDUP: e.type = WINDUP; break;
  case LURK_EVENT_DAMAGED: e.type = WOUND; break;
  case LURK_EVENT_TOLD:
    e.type = TELLING;
    e.actor = event->teller;
    e.other = b->id;
    break;
  case LURK_EVENT_FOUND:
    e.type = BURST;
    e.from = event->at;
    e.size = metres(s, 1.5);
    break;
  case LURK_EVENT_SPAWNED:
  case LURK_EVENT_DIED:
    e.type = BURST;
    e.size = metres(s, 1.5);
    break;
  case LURK_EVENT_HIT:
    e.type = is_shooter(s, b->id) ? SHOT : SWING;
    e.angle = angle_of(minus(on_plane(s, e.to), on_plane(s, e.from)));
    e.size = reach_of(s, b->id);
    break;
  default: return;
  }
  add_effect(shown, s, e);
}

void show_events(effects *shown, const session *s) {
  lurk_event event;
  for (uint32_t i = 0; lurk_get_events(s->world, i, &event, 1); i++) {
    if (event.type == LURK_EVENT_HIT || event.type == LURK_EVENT_MISS)
      end_windup(shown, event.actor);
    body b;
    if (get_body(s, event.actor, &b)) show_event(shown, s, &event, &b);
  }
}

bool show_sounds(effects *shown, const session *s) {
  if (!record_sounds(s)) return false;
  sound heard;
  for (uint32_t i = 0; get_sound(s, i, &heard); i++)
    add_effect(shown, s,
               (effect){.type = RIPPLE,
                        .from = heard.at,
                        .size = heard.radius,
                        .colour = symbol_colour(heard.is_shout ? SYMBOL_SHOUT : SYMBOL_NOISE)});
  return true;
}

// An effect as it is drawn: in pixels, and with its age as a share of its life.
typedef struct placed {
  spot from;
  double radius, age;
} placed;

static uint32_t fading(uint32_t colour, double strength) {
  return faded(colour, (uint32_t)(255 * clamp(strength, 0, 1)));
}

static void trace_sector(cairo_t *cr, spot centre, double radius, double angle) {
  cairo_move_to(cr, centre.x, centre.y);
  cairo_arc(cr, centre.x, centre.y, radius, angle - HALF_SWING, angle + HALF_SWING);
  cairo_close_path(cr);
}

static void draw_ripple(painter *p, const effect *e, placed at) {
  cairo_arc(p->c.cr, at.from.x, at.from.y, at.radius * (1 - pow(1 - at.age, 4)), 0, TURN);
  stroke(p->c.cr, fading(e->colour, 0.75 * (1 - at.age)), 1.75, 0);
}

static void draw_told(painter *p, const effect *e, placed at) {
  body teller, listener;
  if (get_body(p->s, e->actor, &teller) && get_body(p->s, e->other, &listener))
    draw_telling(p, teller.def.position, listener.def.position,
                 fading(0, 2.5 * (1 - at.age)) & 0xFF);
}

static void draw_swing(painter *p, const effect *e, placed at) {
  cairo_t *cr = p->c.cr;
  trace_sector(cr, at.from, at.radius, e->angle);
  use_colour(cr, fading(e->colour, 0.35 * (1 - at.age)));
  cairo_fill(cr);
  cairo_arc(cr, at.from.x, at.from.y, at.radius, e->angle - HALF_SWING,
            e->angle + HALF_SWING * fmin(6 * at.age - 0.5, 1));
  stroke(cr, fading(INK, 1.3 - 1.3 * at.age), 3.5, 0);
}

static void draw_shot(painter *p, const effect *e, placed at) {
  trace_line(&p->c, &p->v, (const lurk_vec3[]){e->from, e->to}, 2);
  stroke(p->c.cr, fading(e->colour, 0.5 * (1 - at.age)), 6, 0);
  trace_line(&p->c, &p->v, (const lurk_vec3[]){e->from, e->to}, 2);
  stroke(p->c.cr, fading(INK, 1 - at.age), 1.75, 0);
}

static void draw_burst(painter *p, const effect *e, placed at) {
  enum { SPARKS = 10 };
  for (int i = 0; i < SPARKS; i++) {
    spot way = {cos(TURN * i / SPARKS), sin(TURN * i / SPARKS)};
    spot tail = along(at.from, way, at.radius * (0.3 + 0.7 * at.age));
    spot head = along(at.from, way, at.radius * (0.5 + 0.5 * sqrt(at.age)));
    cairo_move_to(p->c.cr, tail.x, tail.y);
    cairo_line_to(p->c.cr, head.x, head.y);
  }
  stroke(p->c.cr, fading(e->colour, 1.5 * (1 - at.age)), 2.5, 0);
}

static void draw_wound(painter *p, const effect *e, placed at) {
  char text[32];
  snprintf(text, sizeof text, "−%.4g", e->size);
  draw_text(&p->c, (spot){at.from.x + 14, at.from.y - 4 - 26 * at.age}, text,
            (lettering){16, fading(INK, 2.5 * (1 - at.age)), true});
}

// A blow fills its sector as it comes due, and a shot's ring closes in.
static void draw_windup(painter *p, const effect *e, placed at) {
  cairo_t *cr = p->c.cr;
  body b;
  if (!get_body(p->s, e->actor, &b)) return;
  lurk_focus focus = {.position = e->to};
  lurk_get_focus(p->s->world, b.id, &focus);
  if (is_shooter(p->s, b.id)) {
    trace_line(&p->c, &p->v, (const lurk_vec3[]){b.def.position, focus.position}, 2);
    spot aim = project(&p->v, focus.position);
    cairo_new_sub_path(cr);
    if (is_in_view(&p->v, aim))
      cairo_arc(cr, aim.x, aim.y, metres(p->s, 1.5 - 0.9 * at.age) * p->v.scale, 0, TURN);
    stroke(cr, fading(e->colour, 0.45 + 0.55 * at.age), 1 + 2 * at.age, 0);
    return;
  }
  spot centre = project(&p->v, b.def.position);
  double reach = reach_of(p->s, b.id) * p->v.scale, angle = angle_of(on_plane(p->s, b.def.facing));
  if (!is_in_view(&p->v, centre)) return;
  trace_sector(cr, centre, reach * at.age, angle);
  use_colour(cr, faded(e->colour, 0x78));
  cairo_fill(cr);
  trace_sector(cr, centre, reach, angle);
  stroke(cr, e->colour, 1.5, 0);
}

void draw_effects(painter *p, const effects *shown, bool numbers) {
  static const struct {
    double life; // Seconds.
    void (*draw)(painter *p, const effect *e, placed at);
  } types[] = {
      [RIPPLE] = {0.7, draw_ripple}, [SWING] = {0.28, draw_swing}, [SHOT] = {0.3, draw_shot},
      [BURST] = {0.5, draw_burst},   [WOUND] = {0.8, draw_wound},  [WINDUP] = {0, draw_windup},
      [TELLING] = {1.5, draw_told}};
  for (const effect *e = shown->all; e < shown->all + MOST_EFFECTS; e++) {
    if (!types[e->type].draw || (e->type == WOUND) != numbers) continue;
    double life = e->type == WINDUP ? e->size : types[e->type].life;
    placed at = {project(&p->v, e->from), e->size * p->v.scale,
                 (session_time(p->s) - e->born) / fmax(life, 1e-6)};
    bool is_near = length_of(minus(at.from, p->v.corner)) < 3 * length_of(p->v.opposite);
    if (at.age <= 1 && is_near) types[e->type].draw(p, e, at);
  }
}
