// Composes a picture, back to front: the level, light, smoke, senses, ways, signs, actors, words.
#include "picture.h"

#include "figures.h"
#include "lighting.h"
#include "roster.h"
#include "signs.h"
#include "smoke.h"
#include "terrain.h"
#include "ways.h"
#include "words.h"

#include <stdio.h>

enum { MOST_LABELLED_ACTORS = 60, MOST_LABELLED_MOMENTS = 24 };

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

static bool draw_views(painter *p) {
  if (!record(p, LURK_DRAW_VIEWS)) return false;
  uint32_t colour = symbol_colour(SYMBOL_VIEW);
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(p->s->world, i, &mark, 1); i++) {
    p->words.in_key[SYMBOL_VIEW] = true;
    trace_mark(&p->c, &p->v, &mark);
    use_colour(p->c.cr, faded(colour, 0x24));
    cairo_fill_preserve(p->c.cr);
    stroke(p->c.cr, faded(colour, 0x70), 1, 0);
  }
  return true;
}

static bool draw_cones(painter *p) {
  if (!record(p, LURK_DRAW_CONES)) return false;
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(p->s->world, i, &mark, 1); i++) {
    symbol which = mark.detail ? SYMBOL_ALERT_CONE : SYMBOL_CONE;
    p->words.in_key[which] = true;
    draw_cone(p, &mark, symbol_colour(which));
  }
  return true;
}

static symbol symbol_of(const lurk_event *event) {
  if (event->type == LURK_EVENT_BLOCKED) return SYMBOL_BLOCKED;
  if (event->type == LURK_EVENT_LOST) return SYMBOL_LOST;
  return event->sense == LURK_SENSE_SIGHT ? SYMBOL_SEEN : SYMBOL_SENSED;
}

static void draw_sound(painter *p, const sound *heard) {
  spot at = project(&p->v, heard->at);
  double radius = heard->radius * p->v.scale;
  if (!is_in_view(&p->v, at) || radius > p->c.width + p->c.height) return;
  symbol which = heard->is_shout ? SYMBOL_SHOUT : SYMBOL_NOISE;
  cairo_arc(p->c.cr, at.x, at.y, radius, 0, TURN);
  stroke(p->c.cr, faded(symbol_colour(which), 0x60), 1, 0);
  p->words.in_key[which] = true;
}

static void draw_past(painter *p, const history *past) {
  for (uint64_t i = 0; i < past->sound_count && i < MOST_SOUNDS; i++)
    draw_sound(p, &past->sounds[i]);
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

static void label_actor(painter *p, lurk_id id, const lurk_actor_def *actor) {
  const char *state = "";
  lurk_get_state(p->s->world, id, &state);
  bool dead = is_dead(p->s, id);
  if (!*state && dead) state = "dead";
  if (!*state && actor->hidden) state = "hidden";
  char text[LURK_TEXT_SIZE];
  snprintf(text, sizeof text, "%s%s%s", actor->name, *state ? ": " : "", state);
  draw_label(&p->c, &p->v, &p->words, project(&p->v, actor->position), 1.3 * body_radius(p, actor),
             text, (lettering){13, dead ? FAINT_INK : team_colour(actor->team), !dead});
}

static void draw_corpse(painter *p, const lurk_actor_def *actor) {
  spot at = project(&p->v, actor->position);
  trace_crossed_ring(p->c.cr, at, body_radius(p, actor));
  stroke(p->c.cr, faded(team_colour(actor->team), 0xA0), 2, 0);
  keep_clear(&p->words, at, body_radius(p, actor));
  p->words.in_key[SYMBOL_DEAD] = true;
}

// The dead lie under the living.
static void draw_actors(painter *p) {
  uint32_t count = p->s->info.actor_count;
  lurk_actor_def actor;
  for (uint32_t i = 0; i < count; i++)
    if (is_dead(p->s, actor_of(p->s, i + 1).id) && get_actor(p->s, i, &actor))
      draw_corpse(p, &actor);
  for (uint32_t i = 0; i < count; i++)
    if (!is_dead(p->s, actor_of(p->s, i + 1).id) && get_actor(p->s, i, &actor))
      draw_actor(p, &actor, team_colour(actor.team));
  for (uint32_t i = 0; i < count; i++)
    if (!is_dead(p->s, actor_of(p->s, i + 1).id) && get_actor(p->s, i, &actor))
      draw_awareness(p, actor_of(p->s, i + 1).id, &actor);
  for (uint32_t i = 0; i < count && count <= MOST_LABELLED_ACTORS; i++)
    if (get_actor(p->s, i, &actor)) label_actor(p, actor_of(p->s, i + 1).id, &actor);
}

// A picture of a navmesh is drawn by day.
static bool draw_level(painter *p, lurk_id navmesh) {
  draw_ground(p);
  if ((p->s->is_3d && !draw_relief(p)) || !draw_navmesh(p, navmesh)) return false;
  if (navmesh) return draw_solids(p, NULL);
  draw_night(p, 1);
  return draw_lamplight(p, false) && draw_smoke(p, true) && draw_lamplight(p, true) &&
         draw_solids(p, NULL);
}

static bool draw_senses(painter *p) {
  if (!draw_smoke(p, false) || !draw_searches(p) || !draw_views(p) || !draw_cones(p)) return false;
  draw_lamps(p);
  return true;
}

static bool draw_minds(painter *p) {
  return draw_paths_ahead(p) && draw_memories(p) && draw_news(p) && draw_evidence(p) &&
         draw_turns(p);
}

static bool draw_world(painter *p, const extras *with) {
  if (!draw_level(p, with->navmesh) || (!with->navmesh && !draw_senses(p))) return false;
  draw_links(p);
  if (with->past) draw_past(p, with->past);
  if (with->look) draw_line_of_look(p, with->look);
  for (uint32_t i = 0; i < with->route_count; i++) draw_route(p, &with->routes[i]);
  if (!with->navmesh && !draw_minds(p)) return false;
  draw_actors(p);
  if (with->past) label_moments(p, with->past);
  return true;
}

static bool draw(const session *s, const extras *with, const char *path) {
  painter p = {.s = s, .v = frame_scene(s)};
  const view *v = &p.v;
  int footer = FOOTER_HEIGHT + (s->info.prop_count > 0 ? KEY_ROW : 0); // Stealth has a long key.
  begin_picture(&p, path, footer);
  bool ok = draw_world(&p, with);
  cairo_reset_clip(p.c.cr);
  draw_header(&p.c, v, with->title ? with->title : file_name(s->path), session_time(s));
  draw_footer(&p.c, v, &p.words, s->settings.units_per_metre);
  return end_picture(&p, path, ok);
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
