// JSON as people type it: with comments and trailing commas, and errors that name the slip.
#ifndef LURK_SCENE_JSON_TEXT_H
#define LURK_SCENE_JSON_TEXT_H

#include "files.h"

// Parses the rest of a text, which it overwrites. Every number becomes a real, and a duplicate key
// is an error. The caller releases `*root`, which is null after a failure.
bool lks_parse_json(lks_loader *loader, lks_text *text, json_t **root);

// Jansson's json_loadb, whatever the locale.
json_t *lks_load_json(lks_span text, size_t flags, json_error_t *error);

#endif
