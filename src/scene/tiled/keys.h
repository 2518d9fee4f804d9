// Custom properties, turned into the keys of a scene.
#ifndef LURK_SCENE_TILED_KEYS_H
#define LURK_SCENE_TILED_KEYS_H

#include "text/nodes.h"

// Whose properties they are.
typedef struct lks_holder {
  lks_loader *loader;
  const char *label;    // For messages, such as: object "Ada" (id 7). It is "" for the map.
  const lks_keys *keys; // Those that it takes. Any other property is the game's own.
  json_t *actor_names;  // From the ids of the objects that are actors, as text.
} lks_holder;

// Lays `properties`, which may be null, over the object `keys`. A "patrol" that refers to an object
// stays {"object": ID}.
bool lks_take_properties(const lks_holder *holder, const json_t *properties, json_t *keys);

// Sets the error to: MAP: LABEL: property "NAME": cause. It returns false.
bool lks_refuse_property(const lks_holder *holder, const char *name, const char *cause);

// The id that a value refers to, or -1 if it is no reference.
double lks_referred_id(const json_t *value);

// An id as the key of a table.
typedef struct lks_id_text {
  char text[32];
} lks_id_text;
lks_id_text lks_spell_id(double id);

#endif
