#include "backdrop.h"

#include "goals.h"
#include "pictures/lighting.h"
#include "pictures/smoke.h"
#include "pictures/terrain.h"
#include "pictures/ways.h"
#include "print.h"
#include "reload.h"

#include <string.h>

#define MOST_PIXELS 8e6 // A level that fits in these is drawn whole.
#define MARGIN 400.0    // Otherwise, the pixels beyond the window for the camera to move in.
#define FRINGE 24.0     // Pixels beyond the bounds, for outlines and shadows.
#define SETTLING_FRAMES 8
#define FLOOR 0x202A3AFFU

static bool is_lively(const lurk_solid_info *solid) {
  return (solid->movable || solid->actor) && !is_prize(solid) && !is_exit(solid);
}

static bool is_still(const lurk_solid_info *solid) {
  return !is_lively(solid) && !is_prize(solid) && !is_exit(solid);
}

// Lamplight passes over what it can see through, and would wash it out.
static bool lies_over_light(const lurk_solid_info *solid) {
  bool is_clear = !(solid->blocks & LURK_BLOCKS_SIGHT) && (solid->blocks & LURK_BLOCKS_MOVEMENT);
  return is_lively(solid) || (is_clear && solid->shape != LURK_SHAPE_TILES);
}

static bool casts_shadow(const lurk_solid_info *solid) {
  return is_still(solid) && solid->enabled && (solid->blocks & LURK_BLOCKS_SIGHT);
}

// `size` is a multiple of four.
static uint64_t stir_in(uint64_t fingerprint, const void *data, size_t size) {
  for (size_t i = 0; i < size; i += sizeof(uint32_t)) {
    uint32_t word;
    memcpy(&word, (const char *)data + i, sizeof word);
    fingerprint = stir(fingerprint, word);
  }
  return fingerprint;
}

// A shadow can change while the box round its solid stays the same, so the outlines are taken.
static bool survey_dressing(const painter *p, uint64_t *fingerprint) {
  lurk_world *world = p->s->world;
  lurk_scene_prop prop;
  lurk_smoke_def smoke;
  for (uint32_t i = 0; lurk_get_scene_prop(p->s->scene, i, &prop); i++)
    if (is_foliage(&prop) && lurk_exists(world, prop.id) &&
        lurk_get_smoke(world, prop.id, &smoke) == LURK_OK)
      *fingerprint = stir_in(*fingerprint, &smoke, sizeof smoke);
  if (!is_night(p->s)) return true;
  if (!record(p, LURK_DRAW_LAMPS)) return false;
  lurk_mark mark;
  lurk_lamp_def lamp;
  for (uint32_t i = 0; lurk_get_marks(world, i, &mark, 1); i++) {
    if (lurk_get_lamp(world, mark.subject, &lamp) != LURK_OK || lamp.owner) continue;
    *fingerprint = stir_in(*fingerprint, &lamp, sizeof lamp);
    *fingerprint = stir_in(*fingerprint, mark.points, mark.point_count * sizeof *mark.points);
  }
  return true;
}

// In 3D a movable crate is part of the relief, and so of the backdrop.
static uint64_t survey_solids(const session *s, bool *any_lively) {
  uint64_t fingerprint = (uint64_t)(255 * ambient_of(s));
  lurk_id id;
  lurk_solid_info solid;
  for (uint32_t i = s->info.script_count ? 0 : first_prop(s); next_solid(s, &i, &id, &solid);) {
    *any_lively |= is_lively(&solid);
    if (!is_still(&solid) && !(s->is_3d && is_lively(&solid) && !solid.door && !solid.actor))
      continue;
    uint32_t facts[9] = {i, solid.enabled, solid.blocks};
    memcpy(facts + 3, &solid.min, sizeof solid.min);
    memcpy(facts + 6, &solid.max, sizeof solid.max);
    for (size_t k = 0; k < COUNT(facts); k++) fingerprint = stir(fingerprint, facts[k]);
  }
  return fingerprint;
}

// Lighter than a picture's, as the dark is laid over it. Its lines show that the camera moves.
static void draw_floor(painter *p) {
  double pitch = metres(p->s, 2) * p->v.scale;
  cairo_t *cr = p->c.cr;
  spot a = project(&p->v, p->s->info.min), b = project(&p->v, p->s->info.max);
  spot from = {fmax(a.x, 0), fmax(a.y, 0)}, to = {fmin(b.x, p->c.width), fmin(b.y, p->c.height)};
  if (from.x >= to.x || from.y >= to.y) return;
  cairo_rectangle(cr, from.x, from.y, to.x - from.x, to.y - from.y);
  use_colour(cr, FLOOR);
  cairo_fill(cr);
  if (pitch < 24) return;
  spot first = {from.x + pitch - fmod(from.x - a.x, pitch),
                from.y + pitch - fmod(from.y - a.y, pitch)};
  for (int i = 0; first.x + i * pitch < to.x; i++)
    cairo_rectangle(cr, round(first.x + i * pitch), from.y, 1, to.y - from.y);
  for (int i = 0; first.y + i * pitch < to.y; i++)
    cairo_rectangle(cr, from.x, round(first.y + i * pitch), to.x - from.x, 1);
  use_colour(cr, faded(FAINT_INK, 0x12));
  cairo_fill(cr);
}

static bool draw_shadows(painter *p) {
  cairo_t *cr = p->c.cr;
  cairo_push_group_with_content(cr, CAIRO_CONTENT_ALPHA);
  bool ok = draw_solids(p, casts_shadow);
  cairo_pattern_t *shapes = cairo_pop_group(cr);
  int depth = (int)fmin(metres(p->s, 0.25) * p->v.scale, 12);
  cairo_save(cr);
  use_colour(cr, 0x00000020U);
  for (int i = 0; i < depth; i += 2) {
    cairo_translate(cr, 1, 2);
    cairo_mask(cr, shapes);
  }
  cairo_restore(cr);
  // Tiles have no outline of their own, so they get a rim where the light falls.
  cairo_save(cr);
  use_colour(cr, FAINT_INK);
  cairo_translate(cr, -1, -1);
  cairo_mask(cr, shapes);
  cairo_restore(cr);
  cairo_pattern_destroy(shapes);
  return ok;
}

static bool draw_still_parts(painter *p, lurk_id navmesh) {
  use_colour(p->c.cr, PAPER);
  cairo_paint(p->c.cr);
  (p->s->is_3d ? draw_ground : draw_floor)(p);
  bool ok = p->s->is_3d ? draw_relief(p) && draw_navmesh(p, navmesh) : draw_shadows(p);
  draw_night(p, 0.6);
  draw_links(p);
  ok = ok && draw_solids(p, is_still);
  draw_night(p, 0.4);
  return ok;
}

// The part of the level within `margin` of the view, in pixels from the world's origin.
static patch area_near(const painter *p, double margin) {
  const view *v = &p->v;
  spot a = minus(project(v, p->s->info.min), v->origin);
  spot b = minus(project(v, p->s->info.max), v->origin);
  spot from = minus(v->corner, v->origin), to = minus(v->opposite, v->origin);
  // Solids may stand outside the bounds, so the view itself is always covered.
  return (patch){{floor(clamp(fmin(a.x, b.x) - FRINGE, from.x - margin, from.x)),
                  floor(clamp(fmin(a.y, b.y) - FRINGE, from.y - margin, from.y))},
                 {ceil(clamp(fmax(a.x, b.x) + FRINGE, to.x, to.x + margin)),
                  ceil(clamp(fmax(a.y, b.y) + FRINGE, to.y, to.y + margin))}};
}

static bool covers(patch outer, patch inner) {
  return outer.corner.x <= inner.corner.x && outer.corner.y <= inner.corner.y &&
         outer.opposite.x >= inner.opposite.x && outer.opposite.y >= inner.opposite.y;
}

// Opens a canvas that covers the backdrop's area.
static void start_layer(painter *p, const painter *frame, const backdrop *level) {
  spot size = minus(level->area.opposite, level->area.corner);
  *p = (painter){.s = frame->s, .v = frame->v};
  p->v.corner = (spot){0, 0};
  p->v.opposite = size;
  p->v.origin = minus(p->v.corner, level->area.corner);
  open_canvas(&p->c, false, (int)size.x, (int)size.y);
}

static cairo_surface_t *finish_layer(painter *p) {
  cairo_surface_t *image = cairo_surface_reference(cairo_get_target(p->c.cr));
  close_canvas(&p->c);
  return image;
}

static bool redraw(const painter *frame, backdrop *level, lurk_id navmesh) {
  discard_backdrop(level);
  level->area = area_near(frame, INFINITY);
  spot size = minus(level->area.opposite, level->area.corner);
  if (size.x * size.y > MOST_PIXELS) level->area = area_near(frame, MARGIN);
  level->scale = frame->v.scale;
  painter p;
  start_layer(&p, frame, level);
  bool ok = draw_still_parts(&p, navmesh);
  level->image = finish_layer(&p);
  return ok;
}

static void copy_layer(painter *p, const backdrop *level, cairo_surface_t *image) {
  spot at = along(level->area.corner, p->v.origin, 1);
  cairo_set_source_surface(p->c.cr, image, at.x, at.y);
  cairo_paint(p->c.cr);
}

static bool dress(painter *p, const backdrop *level) {
  copy_layer(p, level, level->image);
  return draw_lamplight(p, false) && draw_smoke(p, true);
}

// While they keep changing, it is quicker to draw only the part that shows.
static bool draw_dressed(painter *frame, backdrop *level) {
  uint64_t dressing = 0;
  if (!survey_dressing(frame, &dressing)) return false;
  if (dressing != level->dressing) {
    cairo_surface_destroy(level->dressed);
    level->dressed = NULL;
    level->dressing = dressing;
    level->calm_frames = 0;
  }
  if (!level->dressed && (dressing == 0 || ++level->calm_frames < SETTLING_FRAMES))
    return dress(frame, level);
  if (!level->dressed) {
    painter p;
    start_layer(&p, frame, level);
    bool ok = dress(&p, level);
    level->dressed = finish_layer(&p);
    if (!ok) return false;
  }
  copy_layer(frame, level, level->dressed);
  return true;
}

bool draw_level(painter *p, backdrop *level, lurk_id navmesh) {
  bool any_lively = false;
  uint64_t solids = survey_solids(p->s, &any_lively);
  bool current = level->image && level->scale == p->v.scale && level->solids == solids &&
                 covers(level->area, area_near(p, 0));
  if (!current && !redraw(p, level, navmesh)) return false;
  level->solids = solids;
  if (!draw_dressed(p, level)) return false;
  if (is_night(p->s)) return draw_lamplight(p, true) && draw_solids(p, lies_over_light);
  return !any_lively || draw_solids(p, is_lively);
}

void discard_backdrop(backdrop *level) {
  cairo_surface_destroy(level->image);
  cairo_surface_destroy(level->dressed);
  *level = (backdrop){0};
}
