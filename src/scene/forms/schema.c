// The JSON Schema of scenes, written from the forms and the field tables. It is of draft 7, which
// most editors read.
//
// Each function that gives JSON gives null if memory runs out, and takes over the JSON that it is
// given, which may be null for the same reason.
#include "rows.h"
#include "settings.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(misc-no-recursion): the tables nest only a few deep.

static json_t *with(json_t *object, const char *key, json_t *value) {
  if (json_object_set_new(object, key, value) == 0) return object;
  json_decref(object);
  return NULL;
}

static json_t *plus(json_t *list, json_t *item) {
  if (json_array_append_new(list, item) == 0) return list;
  json_decref(list);
  return NULL;
}

// The tables hold some numbers as floats. These come out as they were typed: 0.01, not
// 0.0099999998.
static json_t *number(double value) {
  if (value == floor(value)) return json_integer((json_int_t)value);
  lurk_message digits;
  lks_say(&digits, "%.*g", FLT_DIG, value);
  return json_real(strtod(digits.text, NULL));
}

static json_t *typed(const char *type) { return json_pack("{ss}", "type", type); }

static json_t *ranged(const char *type, double min, double max) {
  if (max == DBL_MAX) return typed(type);
  return with(with(typed(type), "minimum", number(min)), "maximum", number(max));
}

static json_t *words_of(const lks_value *value) {
  json_t *words = json_array();
  for (uint32_t i = 0; value->words ? value->words[i] : value->name_at(i); i++)
    words = plus(words, json_string(value->words ? value->words[i] : value->name_at(i)));
  return words;
}

static json_t *text_schema(const lks_value *value) {
  json_t *schema = with(typed("string"), "minLength", number(1));
  if (value->max > 0) schema = with(schema, "maxLength", number(value->max));
  return value->name_at ? with(schema, "examples", words_of(value)) : schema;
}

static json_t *value_schema(json_t *definitions, const lks_value *value);

#define LAYERS                                                                                     \
  SHARED("layers", EITHER(LIST(0, 0, WHOLE(0, 31)), WHOLE(0, LURK_ALL_LAYERS), WORD("all")))

static json_t *field_schema(json_t *definitions, const lurk_field *field) {
  const lks_value *name = VALUE(WORD, .words = field->names);
  const lks_value *values[] = {
      [LURK_FIELD_BOOL] = SWITCH,
      [LURK_FIELD_COUNT] = WHOLE(field->min, field->max),
      [LURK_FIELD_FLOAT] = NUMBER(field->min, field->max),
      [LURK_FIELD_VEC3] = POINT,
      [LURK_FIELD_QUAT] =
          SHARED("rotation", EITHER(COORDINATE, OBJECT(turn), LIST(4, 4, COORDINATE))),
      [LURK_FIELD_CHOICE] = name,
      [LURK_FIELD_FLAGS] = EITHER(LIST(0, 0, name), name),
      [LURK_FIELD_LAYERS] = LAYERS,
      [LURK_FIELD_OPTIONAL_LAYERS] = EITHER(LAYERS, WORD("world")),
      [LURK_FIELD_ID] = EITHER(NAME, NOTHING)};
  return field->type < LKS_COUNT(values) ? value_schema(definitions, values[field->type]) : NULL;
}

// The names of the bits that are set, or with no names, their numbers.
static json_t *list_bits(uint32_t bits, const char *const *names) {
  json_t *list = json_array();
  for (uint32_t i = 0; names ? names[i] != NULL : i < 32; i++)
    if (bits >> i & 1) list = plus(list, names ? json_string(names[i]) : number(i));
  return list;
}

static json_t *field_default(const lurk_field *field) {
  double initial = field->initial[0];
  switch (field->type) {
  case LURK_FIELD_BOOL: return json_boolean(initial != 0);
  case LURK_FIELD_CHOICE: return json_string(field->names[(size_t)initial]);
  case LURK_FIELD_FLAGS: return list_bits((uint32_t)initial, field->names);
  case LURK_FIELD_LAYERS:
  case LURK_FIELD_OPTIONAL_LAYERS:
    if (initial == LURK_WORLD_LAYERS) return json_string("world");
    return initial == LURK_ALL_LAYERS ? json_string("all") : list_bits((uint32_t)initial, NULL);
  case LURK_FIELD_ID: return json_null();
  default: return number(initial);
  }
}

// In draft 7, whatever stands beside a "$ref" is passed over.
static json_t *described(json_t *schema, const char *help) {
  if (json_object_get(schema, "$ref"))
    schema = with(json_object(), "allOf", plus(json_array(), schema));
  return with(schema, "description", json_string(help));
}

// A point has no default here, as the number of its parts depends on the scene.
static json_t *setting_schema(json_t *definitions, const lurk_field *field, bool is_change) {
  bool has_default = !is_change && field->type != LURK_FIELD_VEC3;
  bool has_unit = *field->unit && !strstr(field->unit, "length");
  lurk_message help;
  lks_say(&help, "%s%s%s%s%s", field->help, has_unit ? " (" : "", has_unit ? field->unit : "",
          has_unit ? ")" : "", has_default && field->scaled ? ". The default is for metres" : "");
  json_t *schema = described(field_schema(definitions, field), help.text);
  return has_default ? with(schema, "default", field_default(field)) : schema;
}

static json_t *key_schema(json_t *definitions, const lks_key *key) {
  json_t *schema = described(value_schema(definitions, key->value), key->help);
  return key->initial ? with(schema, "default", json_loads(key->initial, JSON_DECODE_ANY, NULL))
                      : schema;
}

// A form's own key takes the place of a setting of the same name.
static json_t *properties_of(json_t *definitions, const lks_form *form) {
  json_t *properties = form->base ? properties_of(definitions, form->base) : json_object();
  for (size_t i = 0; i < form->def_count; i++) {
    lks_keys keys = {0};
    lks_allow_settings(&keys, form->defs[i]);
    for (size_t k = 0; k < keys.count; k++) {
      const lurk_field *field = lks_find_setting(form->defs[i], keys.names[k]);
      properties =
          with(properties, keys.names[k], setting_schema(definitions, field, form->is_change));
    }
  }
  for (const lks_key *key = form->keys; key->name; key++)
    properties = with(properties, key->name, key_schema(definitions, key));
  return properties;
}

// Lists the keys that have this need, if there are any.
static json_t *with_needs(json_t *schema, const lks_form *form, lks_need need) {
  json_t *list = json_array();
  for (; form; form = form->base)
    for (const lks_key *key = form->keys; key->name; key++)
      if (key->need == need)
        list = plus(list, need == LKS_SHAPE ? json_pack("{s[s]}", "required", key->name)
                                            : json_string(key->name));
  if (!list || json_array_size(list) > 0)
    return with(schema, need == LKS_SHAPE ? "oneOf" : "required", list);
  json_decref(list);
  return schema;
}

static json_t *form_schema(json_t *definitions, const lks_form *form) {
  json_t *schema = with(typed("object"), "additionalProperties", json_false());
  schema = with_needs(with_needs(schema, form, LKS_REQUIRED), form, LKS_SHAPE);
  return with(schema, "properties", properties_of(definitions, form));
}

// Defines a form, or else a value, the first time that it is referred to.
static json_t *refer(json_t *definitions, const char *name, const lks_form *form,
                     const lks_value *value) {
  if (!json_object_get(definitions, name) &&
      json_object_set_new(definitions, name,
                          form ? form_schema(definitions, form)
                               : value_schema(definitions, value)) != 0)
    return NULL;
  return json_pack("{ss+}", "$ref", "#/definitions/", name);
}

static json_t *settings_schema(json_t *definitions, lurk_def_type def) {
  const lks_form form = {
      .name = lurk_def_name(def), .keys = &(const lks_key){0}, .def_count = 1, .defs = {def}};
  return refer(definitions, form.name, &form, NULL);
}

static json_t *list_schema(json_t *definitions, const lks_value *value) {
  json_t *schema = with(typed("array"), "items", value_schema(definitions, value->item));
  if (value->min > 0) schema = with(schema, "minItems", number(value->min));
  return value->max > 0 ? with(schema, "maxItems", number(value->max)) : schema;
}

static json_t *either_schema(json_t *definitions, const lks_value *value) {
  json_t *choices = json_array();
  for (size_t i = 0; value->choices[i]; i++)
    choices = plus(choices, value_schema(definitions, value->choices[i]));
  return with(json_object(), "anyOf", choices);
}

static json_t *value_schema(json_t *definitions, const lks_value *value) {
  switch (value->type) {
  case LKS_SWITCH: return typed("boolean");
  case LKS_OFF: return with(json_object(), "const", json_false());
  case LKS_NULL: return typed("null");
  case LKS_NUMBER: return ranged("number", value->min, value->max);
  case LKS_WHOLE: return ranged("integer", value->min, value->max);
  case LKS_TEXT: return text_schema(value);
  case LKS_WORD: return with(json_object(), "enum", words_of(value));
  case LKS_LIST: return list_schema(definitions, value);
  case LKS_TABLE:
    return with(typed("object"), "additionalProperties", value_schema(definitions, value->item));
  case LKS_EITHER: return either_schema(definitions, value);
  case LKS_OBJECT: return refer(definitions, value->form->name, value->form, NULL);
  case LKS_SETTINGS: return settings_schema(definitions, value->def);
  case LKS_SETTING: return field_schema(definitions, lks_find_setting(value->def, value->words[0]));
  case LKS_SHARED: return refer(definitions, value->words[0], NULL, value->item);
  }
  return NULL;
}

// NOLINTEND(misc-no-recursion)

static json_t *scene_schema(void) {
  json_t *definitions = json_object();
  json_t *schema =
      json_pack("{sssssbsb}", "$schema", "http://json-schema.org/draft-07/schema#", "title",
                "Lurk scene", "allowComments", true, "allowTrailingCommas", true);
  json_t *top = form_schema(definitions, &lks_scene_form);
  // The default of "space" depends on the level.
  json_object_del(json_object_get(json_object_get(top, "properties"), "space"), "default");
  if (json_object_update_new(schema, top) != 0) {
    json_decref(schema);
    schema = NULL;
  }
  return with(schema, "definitions", definitions);
}

typedef struct page {
  char *text;
  size_t capacity, length;
} page;

static int add_text(const char *text, size_t length, void *context) {
  page *p = context;
  for (size_t i = 0; i < length; i++, p->length++)
    if (p->length < p->capacity) p->text[p->length] = text[i];
  return 0;
}

static void write_page(void *context) {
  page *p = context;
  json_t *schema = scene_schema();
  if (!schema ||
      json_dump_callback(schema, add_text, p, JSON_INDENT(1) | JSON_REAL_PRECISION(15)) != 0)
    p->length = 0;
  json_decref(schema);
}

lurk_status lurk_write_scene_schema(char *text, uint32_t capacity, uint32_t *count) {
  if (!count || (!text && capacity)) return LURK_ERROR_ARGUMENT;
  page p = {.capacity = capacity};
  p.text = text;
  lks_in_c_locale(write_page, &p);
  *count = (uint32_t)p.length;
  return p.length ? LURK_OK : LURK_ERROR_MEMORY;
}
