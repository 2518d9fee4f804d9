// Props: the lamps, smoke and evidence of a scene. Each is a def and a name.
#ifndef LURK_SCENE_PROPS_H
#define LURK_SCENE_PROPS_H

#include "script/verbs.h"

#define LKS_MAX_PROPS 10000u
#define LKS_MAX_PROP_FIELDS 16u

typedef union lks_prop_def {
  lurk_lamp_def lamp;
  lurk_smoke_def smoke;
  lurk_evidence_def evidence;
} lks_prop_def;

// What sets one sort of prop apart. Saves hold the sorts by their place in `lks_sorts`.
typedef struct lks_sort {
  lurk_def_type type;
  uint32_t size;
  const char *noun, *list_key, *add_key;
  // Reads all but the name into a def that holds the defaults.
  bool (*read)(lks_loader *loader, const lks_node *node, lks_prop_def *def);
  lurk_status (*add)(lurk_world *world, const lks_prop_def *def, lurk_id *id);
  // These two are null for a sort that cannot be changed once it is added.
  lurk_status (*get)(lurk_world *world, lurk_id id, lks_prop_def *def);
  lurk_status (*set)(lurk_world *world, lurk_id id, const lks_prop_def *def);
  lurk_status (*remove)(lurk_world *world, lurk_id id);
} lks_sort;

extern const lks_sort lks_sorts[LKS_SORT_COUNT];

typedef struct lks_prop {
  lurk_scene_prop listed;
  uint32_t sort;
  lks_prop_def def;    // As the file gives it. It knows actors by their first ids.
  uint64_t door_print; // Tells one door that is kept shut from another.
} lks_prop;

static inline lks_prop *lks_props(const lurk_scene *scene) { return scene->props.items; }

// props.c

// Adds the prop to the world, unless it is there or names an actor that has gone.
lurk_status lks_place_prop(const lurk_scene *scene, lks_prop *prop);

// Its def, with the ids that actors have now. False if it names one that has gone.
bool lks_resolve_prop(const lurk_scene *scene, const lks_prop *prop, lks_prop_def *def);

lks_verb_fn lks_read_addition;

// saves/props.c

// A print of each field of the def that the file gives, or 0 for one at its default.
void lks_fingerprint_prop(const lurk_scene *scene, const lks_prop *prop,
                          uint64_t prints[LKS_MAX_PROP_FIELDS]);

#endif
