// Custom properties. A value that does not fit its type stays as it was written.
#include "reader.h"

#include <math.h>

static bool read_members(lks_reader *reader, const json_t *raw, bool is_in_class, json_t *out);
static json_t *make_value(lks_reader *reader, const json_t *raw, bool is_in_class);

// Each make_ function gives null once it has set the error.
static json_t *made(lks_reader *reader, json_t *value) {
  if (!value) lks_out_of_memory(reader->loader);
  return value;
}

static json_t *kept_if(bool ok, json_t *value) {
  if (!ok) json_decref(value);
  return ok ? value : NULL;
}

// JSON does not say which members of a class are references, so there they are numbers in XML too.
static json_t *make_scalar(lks_reader *reader, const json_t *type, json_t *value,
                           bool is_in_class) {
  lks_span text = lks_trim(lks_span_of_json(value));
  double number = json_number_value(value);
  bool is_number = json_is_number(value) || lks_parse_decimal(text, &number);
  bool is_reference = lks_is_text(type, "object");
  if (lks_is_text(type, "bool") && !json_is_boolean(value))
    return json_boolean(is_number ? number != 0 : text.length && !lks_is_word(text, "false"));
  if (is_reference && !is_in_class && is_number && number >= 0 && number <= INT32_MAX)
    return made(reader, json_pack("{sf}", "object", floor(number)));
  if (is_number && (is_reference || lks_is_text(type, "int") || lks_is_text(type, "float")))
    return made(reader, json_real(number));
  return value && !json_is_null(value) ? json_incref(value) : made(reader, json_string(""));
}

static json_t *make_list(lks_reader *reader, const json_t *items) {
  json_t *list = made(reader, json_array());
  bool ok = list != NULL;
  for (size_t i = 0; ok && i < json_array_size(items); i++) {
    json_t *item = json_array_get(items, i);
    item = json_is_object(item) ? make_value(reader, item, false) : json_incref(item);
    ok = item && lks_push_json(reader, list, item);
  }
  return kept_if(ok, list);
}

// From a JSON value, with its type if the file gives one.
static json_t *make_typed(lks_reader *reader, const json_t *type, json_t *value, bool is_in_class) {
  if (json_is_array(value)) return make_list(reader, value);
  if (!json_is_object(value)) return make_scalar(reader, type, value, is_in_class);
  json_t *members = made(reader, json_object()), *member;
  const char *name;
  if (!members) return NULL;
  json_object_foreach(value, name, member) {
    json_t *copy = make_typed(reader, NULL, member, true);
    if (!copy || !lks_put_json(reader, members, name, copy)) return kept_if(false, members);
  }
  return members;
}

static json_t *make_value(lks_reader *reader, const json_t *raw, bool is_in_class) {
  const json_t *type = json_object_get(raw, "type");
  json_t *value = json_object_get(raw, "value");
  if (lks_is_text(type, "list") && !json_is_array(value))
    return make_list(reader, json_object_get(raw, "items"));
  if (lks_is_text(type, "class") && !json_is_object(value)) {
    json_t *members = made(reader, json_object());
    return kept_if(members && read_members(reader, raw, true, members), members);
  }
  return make_typed(reader, type, value ? value : json_object_get(raw, "#"), is_in_class);
}

// Before Tiled 1.2, JSON had an object of values and another of types.
static bool read_old_members(lks_reader *reader, json_t *values, const json_t *types, json_t *out) {
  const char *name;
  json_t *value;
  json_object_foreach(values, name, value) {
    json_t *copy = make_typed(reader, json_object_get(types, name), value, false);
    if (!copy || !lks_put_json(reader, out, name, copy)) return false;
  }
  return true;
}

static bool read_members(lks_reader *reader, const json_t *raw, bool is_in_class, json_t *out) {
  json_t *list = json_object_get(raw, "properties");
  if (json_is_object(list))
    return read_old_members(reader, list, json_object_get(raw, "propertytypes"), out);
  if (!lks_get_tiled_list(reader, raw, "properties", &list)) return false;
  for (size_t i = 0; i < json_array_size(list); i++) {
    const json_t *property = json_array_get(list, i);
    json_t *value = make_value(reader, property, is_in_class);
    const char *name = lks_span_of_json(json_object_get(property, "name")).start;
    if (!value || !lks_put_json(reader, out, name, value)) return false;
  }
  return true;
}

bool lks_read_tiled_properties(lks_reader *reader, const json_t *raw, json_t *out) {
  if (!json_object_get(raw, "properties")) return true;
  json_t *properties = json_object();
  if (!lks_put_json(reader, out, "properties", properties) ||
      !read_members(reader, raw, false, properties))
    return false;
  if (!json_object_size(properties)) json_object_del(out, "properties");
  return true;
}
