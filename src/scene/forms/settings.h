// Filling defs from JSON objects, by the core's field tables. A field is a key of the same name,
// unless it is the host's business or the scene spells it another way.
#ifndef LURK_SCENE_SETTINGS_H
#define LURK_SCENE_SETTINGS_H

#include "text/nodes.h"

// The setting of this name, or null.
const lurk_field *lks_find_setting(lurk_def_type type, const char *name);

void lks_allow_settings(lks_keys *keys, lurk_def_type type);

// Reads one setting's value into the `field->size` bytes at `value`.
bool lks_read_setting(lks_loader *loader, const lks_node *node, const lurk_field *field,
                      void *value);

// Overwrites the settings that the object gives, and passes over its other keys.
bool lks_read_settings(lks_loader *loader, const lks_node *object, lurk_def_type type, void *def);

// Checks that the node is an object of settings and nothing else.
bool lks_check_settings(lks_loader *loader, const lks_node *object, lurk_def_type type);

#endif
