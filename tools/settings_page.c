// Prints docs/settings.md, the reference page of every def, from the library's field tables.
#include "lurk/lurk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char introduction[] =
    "# Settings\n"
    "\n"
    "Every field of every def. `make docs` writes this page from the library's field tables, so\n"
    "edit those and not the page.\n"
    "\n"
    "Start a def from its `lurk_default_*` function. After that, zero means zero, never \"use the\n"
    "default\". Lengths are in the game's own units. A default in m or m/s is multiplied by the\n"
    "world's `units_per_metre`. Ranges include their ends, and a vector's holds for each part.\n";

static void print_number(double value) {
  // %g pads an exponent to two digits, and gives it a sign.
  char text[32];
  snprintf(text, sizeof text, "%g", value);
  char *exponent = strchr(text, 'e');
  if (exponent)
    printf("%.*se%ld", (int)(exponent - text), text, strtol(exponent + 1, NULL, 10));
  else
    fputs(text, stdout);
}

static void print_vector(const double *parts, int count) {
  for (int i = 0; i < count; i++) {
    fputs(i ? ", " : "(", stdout);
    print_number(parts[i]);
  }
  putchar(')');
}

// Prints the names whose bits are set.
static void print_names(const lurk_field *field, uint32_t bits) {
  const char *separator = "";
  for (int i = 0; field->names[i]; i++) {
    if (!(bits >> i & 1)) continue;
    printf("%s`%s`", separator, field->names[i]);
    separator = ", ";
  }
  if (!*separator) fputs("none", stdout);
}

static void print_range(const char *kind, const lurk_field *field) {
  printf("%s, ", kind);
  print_number(field->min);
  fputs(" to ", stdout);
  print_number(field->max);
  if (*field->unit && !strstr(field->unit, "length")) printf(" %s", field->unit);
}

static void print_values(const lurk_field *field) {
  switch ((lurk_field_type)field->type) {
  case LURK_FIELD_BOOL: fputs("on or off", stdout); break;
  case LURK_FIELD_BYTES:
  case LURK_FIELD_COUNT: printf("integer, %.0f to %.0f", field->min, field->max); break;
  case LURK_FIELD_FLOAT:
    print_range(strstr(field->unit, "length") ? field->unit : "number", field);
    break;
  case LURK_FIELD_VEC3: print_range("vector", field); break;
  case LURK_FIELD_QUAT: fputs("quaternion", stdout); break;
  case LURK_FIELD_CHOICE:
  case LURK_FIELD_FLAGS:
    fputs(field->type == LURK_FIELD_CHOICE ? "one of " : "any of ", stdout);
    print_names(field, UINT32_MAX);
    break;
  case LURK_FIELD_LAYERS: fputs("32 layer bits", stdout); break;
  case LURK_FIELD_OPTIONAL_LAYERS: fputs("32 layer bits, or the world's", stdout); break;
  case LURK_FIELD_ID: fputs("id", stdout); break;
  case LURK_FIELD_USER: fputs("any 64 bits", stdout); break;
  case LURK_FIELD_NAME: fputs("text", stdout); break;
  case LURK_FIELD_POINTER: fputs("pointer", stdout); break;
  }
}

static void print_layers(double layers) {
  if (layers == LURK_WORLD_LAYERS)
    fputs("the world's", stdout);
  else if (layers == LURK_ALL_LAYERS)
    fputs("all", stdout);
  else
    printf("0x%X", (unsigned)layers);
}

static void print_default(const lurk_field *field) {
  double value = field->initial[0];
  switch ((lurk_field_type)field->type) {
  case LURK_FIELD_BOOL: fputs(value != 0 ? "on" : "off", stdout); break;
  case LURK_FIELD_COUNT:
  case LURK_FIELD_BYTES:
  case LURK_FIELD_USER: printf("%.0f", value); break;
  case LURK_FIELD_FLOAT: print_number(value); break;
  case LURK_FIELD_VEC3:
    if (value == LURK_UNSET)
      fputs("unset", stdout);
    else
      print_vector(field->initial, 3);
    break;
  case LURK_FIELD_QUAT: print_vector(field->initial, 4); break;
  case LURK_FIELD_CHOICE: print_names(field, 1u << (unsigned)value); break;
  case LURK_FIELD_FLAGS: print_names(field, (uint32_t)value); break;
  case LURK_FIELD_LAYERS:
  case LURK_FIELD_OPTIONAL_LAYERS: print_layers(value); break;
  case LURK_FIELD_ID: fputs("none", stdout); break;
  case LURK_FIELD_NAME:
  case LURK_FIELD_POINTER: fputs("null", stdout); break;
  }
  if (field->scaled) fputs(strcmp(field->unit, "length/s") == 0 ? " m/s" : " m", stdout);
}

static void print_def(lurk_def_type type) {
  printf("\n## lurk_%s_def\n\n| Field | Values | Default | Meaning |\n|---|---|---|---|\n",
         lurk_def_name(type));
  const lurk_field *field;
  for (uint32_t i = 0; (field = lurk_get_field(type, i)); i++) {
    if (strcmp(field->name, "reserved") == 0) continue;
    printf("| `%s` | ", field->name);
    print_values(field);
    fputs(" | ", stdout);
    print_default(field);
    printf(" | %s |\n", field->help);
  }
}

int main(void) {
  fputs(introduction, stdout);
  for (int type = 0; lurk_def_name((lurk_def_type)type); type++) print_def((lurk_def_type)type);
  return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
