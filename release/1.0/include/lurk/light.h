// Light and smoke: what dims sight.
//
// A world is fully lit until its `ambient` is lowered. The light on a point is the ambient plus
// each lamp that shines on it, up to 1. The light on an actor is that on its brightest sight point,
// or the game's own value. A line keeps a share of that light, less for each smoke that it crosses.
// A sensor or a view needs its `min_light` to be left.
//
// Lurk's own solids cast the shadows. Occluder hooks are not asked.
#ifndef LURK_LIGHT_H
#define LURK_LIGHT_H

#include "defs.h"

// For lurk_set_light: Lurk works it out.
#define LURK_WORLD_LIGHT (-1.0f)

// A lamp. At a distance d it gives brightness * (1 - (d / range)^2), within its cone.
typedef struct lurk_lamp_def {
  lurk_stamp stamp;
  // The actor that carries it, or none. Position and direction are then in that actor's frame, its
  // solids cast no shadow, and the lamp is removed with it.
  lurk_id owner;
  int64_t blocking_layers; // The layers of solids that cast its shadows, or LURK_WORLD_LAYERS.
  lurk_vec3 position;      // In the world, unless it has an owner.
  lurk_vec3 direction;     // Of its cone. Of any length but zero.
  float range;             // The distance at which its light ends.
  float brightness;        // At the lamp, where 1 is full light.
  float fov;               // The cone's full width: 1 to 360 degrees.
  lurk_bool enabled;       // Off: it is put out.
} lurk_lamp_def;

// Smoke or foliage. It stops nothing, and takes from a line the share of `depth` that it crosses.
typedef struct lurk_smoke_def {
  lurk_stamp stamp;
  // It fills all within `radius` of the segment from `a` to `b`: a ball if they are the same. With
  // a radius of 0, it fills the box of which they are opposite corners.
  lurk_vec3 a, b;
  float radius; // A length.
  float depth;  // The length through it that hides all.
} lurk_smoke_def;

static inline lurk_lamp_def lurk_default_lamp(const lurk_world *world) {
  lurk_lamp_def def;
  lurk_init_def(world, LURK_DEF_LAMP, &def, sizeof def);
  return def;
}

static inline lurk_smoke_def lurk_default_smoke(const lurk_world *world) {
  lurk_smoke_def def;
  lurk_init_def(world, LURK_DEF_SMOKE, &def, sizeof def);
  return def;
}

// Changes the world def's `ambient`: 0 to 1.
LURK_API lurk_status lurk_set_ambient(lurk_world *world, float light);

// Adds or removes a lamp, for the next query or step.
LURK_API lurk_status lurk_add_lamp(lurk_world *world, const lurk_lamp_def *def, lurk_id *id);
LURK_API lurk_status lurk_remove_lamp(lurk_world *world, lurk_id lamp);

// The lamp's def. To move a lamp or put it out, get the def, edit it and set it.
LURK_API lurk_status lurk_get_lamp_sized(lurk_world *world, lurk_id lamp, lurk_lamp_def *def,
                                         size_t size);
static inline lurk_status lurk_get_lamp(lurk_world *world, lurk_id lamp, lurk_lamp_def *def) {
  return lurk_get_lamp_sized(world, lamp, def, sizeof *def);
}

// Replaces the lamp's def.
LURK_API lurk_status lurk_set_lamp(lurk_world *world, lurk_id lamp, const lurk_lamp_def *def);

// Lists every lamp in the world, lit or not.
LURK_API lurk_status lurk_get_lamps(lurk_world *world, lurk_id *lamps, uint32_t capacity,
                                    uint32_t *count);

// Adds or removes a smoke, for the next query or step.
LURK_API lurk_status lurk_add_smoke(lurk_world *world, const lurk_smoke_def *def, lurk_id *id);
LURK_API lurk_status lurk_remove_smoke(lurk_world *world, lurk_id smoke);

// The smoke's def. To move or thin it, get the def, edit it and set it.
LURK_API lurk_status lurk_get_smoke_sized(lurk_world *world, lurk_id smoke, lurk_smoke_def *def,
                                          size_t size);
static inline lurk_status lurk_get_smoke(lurk_world *world, lurk_id smoke, lurk_smoke_def *def) {
  return lurk_get_smoke_sized(world, smoke, def, sizeof *def);
}

// Replaces the smoke's def.
LURK_API lurk_status lurk_set_smoke(lurk_world *world, lurk_id smoke, const lurk_smoke_def *def);

// Lists every smoke in the world.
LURK_API lurk_status lurk_get_smokes(lurk_world *world, lurk_id *smokes, uint32_t capacity,
                                     uint32_t *count);

// Gives the light on an actor from the game's own renderer: 0 to 1, or LURK_WORLD_LIGHT. It holds
// until it is set again.
LURK_API lurk_status lurk_set_light(lurk_world *world, lurk_id actor, float light);

// The light on an actor now, from 0 to 1: a light gem.
LURK_API lurk_status lurk_get_light(lurk_world *world, lurk_id actor, float *light);

// The light on a point, from 0 to 1.
LURK_API lurk_status lurk_measure_light(lurk_world *world, lurk_vec3 point, float *light);

// The share of light that smoke lets along a line: 1 through clear air, whatever solids it meets.
LURK_API lurk_status lurk_measure_clarity(lurk_world *world, lurk_vec3 from, lurk_vec3 to,
                                          float *clarity);

#endif
