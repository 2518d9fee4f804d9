// The forms of a scene's objects: which keys each may have, and what they hold. The loader lets in
// no other keys, and the JSON Schema is written from the same tables, which are in forms/.
#ifndef LURK_SCENE_FORMS_H
#define LURK_SCENE_FORMS_H

#include "text/nodes.h"

typedef struct lks_form lks_form;

typedef enum lks_value_type {
  LKS_SWITCH,
  LKS_OFF, // false alone.
  LKS_NULL,
  LKS_NUMBER,   // From `min` to `max`.
  LKS_WHOLE,    // The same.
  LKS_TEXT,     // Up to `max` long, unless that is 0. `name_at` may suggest some.
  LKS_WORD,     // One of `words`, or of what `name_at` gives.
  LKS_LIST,     // `min` to `max` of `item`, or any number if `max` is 0.
  LKS_TABLE,    // An object with any keys, each holding an `item`.
  LKS_EITHER,   // Any of `choices`.
  LKS_OBJECT,   // Of `form`.
  LKS_SETTINGS, // An object of the settings of `def`.
  LKS_SETTING,  // As the setting `words[0]` of `def`.
  LKS_SHARED,   // `item`, which the schema defines once, under the name `words[0]`.
} lks_value_type;

typedef struct lks_value {
  lks_value_type type;
  lurk_def_type def;
  double min, max;
  const char *const *words;               // Ended by null, as `choices` is.
  const char *(*name_at)(uint32_t index); // Gives null past the last.
  const struct lks_value *item;
  const struct lks_value *const *choices;
  const lks_form *form;
} lks_value;

// An object has exactly one of the keys that are shapes.
typedef enum lks_need { LKS_OPTIONAL, LKS_REQUIRED, LKS_SHAPE } lks_need;

typedef struct lks_key {
  const char *name;
  lks_need need;
  const lks_value *value;
  const char *initial; // The default as JSON, or null.
  const char *help;
} lks_key;

struct lks_form {
  const char *name;
  const lks_form *base; // Another form whose keys it has too, or null.
  const lks_key *keys;  // Ended by a null name.
  size_t def_count;
  lurk_def_type defs[3]; // Their settings are keys too.
  bool is_change;        // What it leaves out stays as it is, so nothing has a default.
};

// forms/world.c
extern const lks_form lks_scene_form, lks_solid_form, lks_turn_form, lks_lamp_form, lks_smoke_form,
    lks_trace_form, lks_attitude_form, lks_link_form, lks_navmesh_form;

// forms/cast.c
extern const lks_form lks_kind_form, lks_actor_form, lks_spawn_form, lks_unwatched_form,
    lks_stop_form, lks_rule_form, lks_removed_rule_form;

// forms/entries.c
extern const lks_form lks_actor_entry_form, lks_solid_entry_form, lks_lamp_entry_form,
    lks_smoke_entry_form, lks_evidence_entry_form, lks_world_entry_form, lks_call_form;

void lks_allow_form(lks_keys *keys, const lks_form *form);

// Checks that the node is an object with no keys but the form's.
bool lks_check_form(lks_loader *loader, const lks_node *node, const lks_form *form);

#endif
