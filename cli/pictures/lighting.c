#include "lighting.h"

#include "glows.h"

#include <math.h>

#define NIGHT 0x02040EFFU
#define DEEPEST_NIGHT 0xA8 // As an alpha, like the next.
#define FULL_LIGHT 0x84

float ambient_of(const session *s) {
  lurk_world_def now = s->settings;
  lurk_get_world(s->world, &now);
  return now.ambient;
}

void draw_night(painter *p, double depth) {
  if (!is_night(p->s)) return;
  use_colour(p->c.cr, faded(NIGHT, (uint32_t)(DEEPEST_NIGHT * depth * (1 - ambient_of(p->s)))));
  cairo_paint(p->c.cr);
}

// On the ground plane. A carried lamp is placed in its owner's frame.
static lurk_vec3 source_of(const painter *p, const lurk_lamp_def *lamp) {
  lurk_vec3 position, facing;
  if (!lamp->owner || lurk_get_pose(p->s->world, lamp->owner, &position, &facing) != LURK_OK)
    return lamp->position;
  spot at = flatten(&p->v, position), ahead = flatten(&p->v, facing);
  spot offset = flatten(&p->v, lamp->position);
  double angle = atan2(ahead.y, ahead.x), c = cos(angle), s = sin(angle);
  return lift(&p->v, (spot){at.x + c * offset.x - s * offset.y, at.y + s * offset.x + c * offset.y},
              0);
}

bool draw_lamplight(painter *p, bool carried) {
  double room = 1 - ambient_of(p->s);
  if (room == 0) return true;
  if (!record(p, LURK_DRAW_LAMPS)) return false;
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(p->s->world, i, &mark, 1); i++) {
    lurk_lamp_def lamp;
    if (lurk_get_lamp(p->s->world, mark.subject, &lamp) != LURK_OK ||
        (lamp.owner != LURK_NONE) != carried)
      continue;
    trace_mark(&p->c, &p->v, &mark);
    if (!cairo_has_current_point(p->c.cr)) continue;
    double alphas[GLOW_STEPS + 1];
    for (int k = 0; k <= GLOW_STEPS; k++) {
      double out = (double)k / GLOW_STEPS;
      alphas[k] = FULL_LIGHT * fmin(lamp.brightness * (1 - out * out), room);
    }
    use_shaped_glow(&p->c, project(&p->v, source_of(p, &lamp)), lamp.range * p->v.scale,
                    symbol_colour(SYMBOL_LAMP), alphas);
    cairo_fill(p->c.cr);
    p->words.in_key[SYMBOL_LAMP] = true;
  }
  return true;
}

bool next_standing_lamp(const session *s, uint32_t *index, lurk_scene_prop *prop,
                        lurk_lamp_def *lamp) {
  while (lurk_get_scene_prop(s->scene, (*index)++, prop))
    if (prop->type == LURK_DEF_LAMP && lurk_exists(s->world, prop->id) &&
        lurk_get_lamp(s->world, prop->id, lamp) == LURK_OK && !lamp->owner)
      return true;
  return false;
}

void draw_lamps(painter *p) {
  enum { HALO = 22 };
  lurk_scene_prop prop;
  lurk_lamp_def lamp;
  for (uint32_t i = 0; next_standing_lamp(p->s, &i, &prop, &lamp);) {
    spot at = project(&p->v, lamp.position);
    if (lamp.enabled && is_in_view(&p->v, at))
      draw_haze(&p->c, at, HALO, symbol_colour(SYMBOL_LAMP), 0xA0);
    place_symbol(p, lamp.enabled ? SYMBOL_LAMP : SYMBOL_LAMP_OUT, lamp.position);
  }
}
