// A field as an exported property: its tooltip, its control in the inspector and its default.
#include "generator.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#define COLUMNS 100
#define NEVER 1e9    // A default this large stands for no limit.
#define OWN_LAYERS 8 // Shown of the layers and channels that are not Godot's collision layers.

static bool is_listed(const char *word, const char *list) {
  size_t length = strlen(word);
  for (const char *at = strstr(list, word); at; at = strstr(at + length, word))
    if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length])) return true;
  return false;
}

static bool is_exported(const script *s, const section *part, const lurk_field *field) {
  bool is_plain = field->type != LURK_FIELD_ID && field->type != LURK_FIELD_USER &&
                  field->type != LURK_FIELD_NAME && field->type != LURK_FIELD_POINTER;
  return is_plain && strcmp(field->name, "reserved") != 0 &&
         !is_listed(field->name, part->left_out) &&
         (s->is_3d || !is_listed(field->name, "eye_height flat"));
}

static bool holds_layers(const lurk_field *field) {
  return field->type == LURK_FIELD_LAYERS || field->type == LURK_FIELD_OPTIONAL_LAYERS;
}

static double value_of(const lurk_field *field, const void *def) {
  const char *at = (const char *)def + field->offset;
  if (field->type == LURK_FIELD_FLOAT) return *(const float *)at;
  if (field->type == LURK_FIELD_OPTIONAL_LAYERS) return (double)*(const int64_t *)at;
  return *(const uint32_t *)at;
}

void write_comment(const script *s, const char *text) {
  int column = fprintf(s->file, "##");
  while (*text) {
    int length = (int)strcspn(text, " ");
    if (column + length + 2 > COLUMNS) column = fprintf(s->file, "\n##") - 1;
    column += fprintf(s->file, " %.*s", length, text);
    text += length + (text[length] == ' ');
  }
  fputs(".\n", s->file);
}

// Seven digits drop what a float adds to a decimal such as 0.1.
static void write_float(const script *s, double value) {
  if (value == floor(value))
    fprintf(s->file, "%.1f", value);
  else
    fprintf(s->file, "%.7g", value);
}

// How a slider for a field feels: where it ends if the field's own limit is far off, and its step.
typedef struct slider {
  double end, step;
  const char *suffix;
} slider;

static slider slider_for(const script *s, const lurk_field *field) {
  if (field->type == LURK_FIELD_COUNT)
    return (slider){field->max == UINT32_MAX ? 16 : field->max, 1, ""};
  if (strcmp(field->unit, "length") == 0)
    return s->is_3d ? (slider){50, 0.01, "m"} : (slider){1000, 0.1, "px"};
  if (strcmp(field->unit, "length/s") == 0)
    return s->is_3d ? (slider){20, 0.01, "m/s"} : (slider){600, 0.1, "px/s"};
  if (strcmp(field->unit, "s") == 0) return (slider){20, 0.01, "s"};
  if (strcmp(field->unit, "degrees") == 0) return (slider){360, 0.1, "\xC2\xB0"};
  if (strcmp(field->unit, "degrees/s") == 0) return (slider){720, 1, "\xC2\xB0/s"};
  bool is_factor = field->initial[0] < 10;
  return is_factor ? (slider){4, 0.01, ""} : (slider){500, 0.1, ""};
}

static void write_range(const script *s, const lurk_field *field) {
  slider feel = slider_for(s, field);
  // Godot counts steps from the least value, which must therefore be a whole number of them.
  double least = field->min > 0 ? fmax(field->min, feel.step) : field->min;
  fprintf(s->file, "@export_range(%g, %g, %g", least, fmin(feel.end, field->max), feel.step);
  if (feel.end < field->max) fputs(", \"or_greater\"", s->file);
  if (*feel.suffix) fprintf(s->file, ", \"suffix:%s\"", feel.suffix);
  fputs(")\n", s->file);
}

static void write_names(const script *s, const char *annotation, const lurk_field *field) {
  fprintf(s->file, "@%s(", annotation);
  for (const char *const *name = field->names; *name; name++)
    fprintf(s->file, "\"%c%s\"%s", toupper((unsigned char)**name), *name + 1, name[1] ? ", " : "");
  fputs(")\n", s->file);
}

static void write_layers(const script *s, const lurk_field *field) {
  if (is_listed(field->name, "blocking_layers opens")) {
    fprintf(s->file, "@export_flags_%s_physics ", s->is_3d ? "3d" : "2d");
    return;
  }
  fputs("@export_flags(", s->file);
  for (int i = 1; i <= OWN_LAYERS; i++)
    fprintf(s->file, "\"%d\"%s", i, i < OWN_LAYERS ? ", " : ")\n");
}

static void write_setter(const script *s, const char *prefix, const char *name) {
  fprintf(s->file, ":\n\tset(value):\n\t\t%s%s = value\n\t\temit_changed()\n", prefix, name);
}

void write_switch(const script *s, const char *prefix, const char *name, const char *help,
                  bool on) {
  write_comment(s, help);
  fprintf(s->file, "@export var %s%s: bool = %s", prefix, name, on ? "true" : "false");
  write_setter(s, prefix, name);
}

static void write_property(const script *s, const char *prefix, const lurk_field *field,
                           double value) {
  bool is_layers = holds_layers(field);
  char help[LURK_TEXT_SIZE];
  snprintf(help, sizeof help, "%s%s", field->help,
           value >= NEVER && !is_layers ? ". The default is so large as to be endless" : "");
  write_comment(s, help);
  if (!*prefix && strcmp(field->name, "range") == 0)
    fputs("@warning_ignore(\"shadowed_global_identifier\")\n", s->file);
  if (is_layers)
    write_layers(s, field);
  else if (field->names)
    write_names(s, field->type == LURK_FIELD_FLAGS ? "export_flags" : "export_enum", field);
  else
    write_range(s, field);
  fprintf(s->file, "var %s%s: %s = ", prefix, field->name,
          field->type == LURK_FIELD_FLOAT ? "float" : "int");
  if (field->type == LURK_FIELD_FLOAT)
    write_float(s, value);
  else
    fprintf(s->file, is_layers ? "0x%X" : "%u", (unsigned)(int64_t)value);
  write_setter(s, prefix, field->name);
}

static void write_field(const script *s, const section *part, const lurk_field *field,
                        const void *def) {
  double value = value_of(field, def);
  // The inspector's grid of layers has no way to say "the world's".
  if (field->type == LURK_FIELD_OPTIONAL_LAYERS)
    write_switch(s, part->prefix, "own_layers",
                 "On: the blocking layers below count, in place of the world's",
                 value != LURK_WORLD_LAYERS);
  if (field->type == LURK_FIELD_BOOL)
    write_switch(s, part->prefix, field->name, field->help, value != 0);
  else
    write_property(s, part->prefix, field, value);
}

// Grids of layers are large and seldom changed, so they come last.
void write_properties(const script *s, const section *part, const void *def) {
  const lurk_field *field;
  for (int layers = 0; layers < 2; layers++)
    for (uint32_t i = 0; (field = lurk_get_field(part->type, i)); i++)
      if (is_exported(s, part, field) && holds_layers(field) == layers)
        write_field(s, part, field, def);
}

void write_entries(const script *s, const section *part, const char *indent) {
  const lurk_field *field;
  for (uint32_t i = 0; (field = lurk_get_field(part->type, i)); i++) {
    if (!is_exported(s, part, field)) continue;
    fprintf(s->file, "%s\"%s\": %s%s", indent, field->name, part->prefix, field->name);
    if (field->type == LURK_FIELD_OPTIONAL_LAYERS)
      fprintf(s->file, " if %sown_layers else %d", part->prefix, (int)LURK_WORLD_LAYERS);
    fputs(",\n", s->file);
  }
}
