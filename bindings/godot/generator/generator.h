// Writes the add-on's settings resources, in GDScript, from the field tables and the stock kinds.
#ifndef LURK_GODOT_GENERATOR_H
#define LURK_GODOT_GENERATOR_H

#include "lurk/lurk.h"

#include <stdio.h>

// As in the add-on's 2D worlds.
#define PIXELS_A_METRE 32

// A script being written.
typedef struct script {
  FILE *file;
  lurk_world *world; // Of the script's space, so its defaults have the right scale.
  bool is_3d;
} script;

// The fields of one def, as a script exports them.
typedef struct section {
  lurk_def_type type;
  size_t size;
  const char *prefix;   // Of the properties' names.
  const char *left_out; // Fields that a node or the add-on sets, with a space between them.
  const char *group;    // The inspector's heading. Null goes on under the last.
  const char *presence; // Help for a switch that takes the whole def away. Null for no switch.
} section;

// Writes a doc comment, wrapped, with a full stop added.
void write_comment(const script *s, const char *text);

// Writes an exported property for each field, with its default from `def`.
void write_properties(const script *s, const section *part, const void *def);

// Writes the exported switch `prefix` + `name`.
void write_switch(const script *s, const char *prefix, const char *name, const char *help, bool on);

// Writes the entries of the def's Dictionary, each after `indent`.
void write_entries(const script *s, const section *part, const char *indent);

#endif
