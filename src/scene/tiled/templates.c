// Object templates. Each file is read once, and its instances share its points and values.
#include "reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BYTES_IN_A_VALUE = 64 }; // So that long text is paid for too.

typedef struct pattern {
  char *path;
  json_t *raw, *object;
  uint64_t elements, values; // What each use costs.
  bool has_tileset;          // Only once an object of the map needs it.
  size_t tileset;
  uint32_t tile; // Within that tileset, with its flags.
} pattern;

typedef struct instance {
  json_t *object;
  size_t pattern;
  bool takes_tile;
} instance;

static pattern *pattern_at(const lks_reader *reader, size_t number) {
  return (pattern *)reader->templates.items + number;
}

static void weigh(json_t *value, pattern *total) {
  const char *key;
  json_t *member;
  total->elements += json_is_object(value) || json_is_array(value);
  total->values += 1 + json_string_length(value) / BYTES_IN_A_VALUE;
  for (size_t i = 0; i < json_array_size(value); i++) weigh(json_array_get(value, i), total);
  json_object_foreach(value, key, member) {
    total->values += strlen(key) / BYTES_IN_A_VALUE;
    weigh(member, total);
  }
}

static bool read_pattern(lks_reader *reader, const json_t *user, const lks_named_file *file,
                         pattern *own) {
  json_t *object;
  if (!lks_spend(reader, lks_raw_line(user), LKS_COST_PARTS, 1) ||
      !lks_enter_file(reader, user, file, "template", &own->raw) ||
      !lks_get_tiled_part(reader, own->raw, "object", &object))
    return false;
  if (!object) return LKS_REFUSE_RAW(reader, own->raw, "the template has no object");
  if (!(own->object = json_object())) return lks_out_of_memory(reader->loader);
  if (!lks_read_tiled_object(reader, object, LKS_IN_TEMPLATE, own->object)) return false;
  json_object_del(own->object, "id");
  json_object_del(own->object, "x");
  json_object_del(own->object, "y");
  weigh(own->object, own);
  own->elements--; // The instance has paid for itself.
  return true;
}

static bool find_pattern(lks_reader *reader, const json_t *user, size_t *number) {
  lks_named_file file;
  bool ok = lks_name_file(reader, user, "template", &file);
  const json_t *known = ok ? json_object_get(reader->template_numbers, file.plain) : NULL;
  *number = known ? (size_t)json_integer_value(known) : reader->templates.count;
  pattern *own =
      ok && !known ? lks_append(reader->loader, &reader->templates, 1, sizeof *own) : NULL;
  if (!own) {
    free(file.path);
    return known != NULL;
  }
  const char *outer = reader->path;
  own->path = file.path;
  ok = lks_put_json(reader, reader->template_numbers, file.plain,
                    json_integer((json_int_t)*number)) &&
       read_pattern(reader, user, &file, own);
  reader->path = outer;
  return ok;
}

// The tileset's collision shapes may use more templates, which moves the list of them.
static bool find_tileset(lks_reader *reader, size_t number) {
  pattern own = *pattern_at(reader, number);
  if (own.has_tileset) return true;
  const char *outer = reader->path;
  const json_t *entry = json_object_get(own.raw, "tileset");
  uint32_t gid = (uint32_t)json_number_value(json_object_get(own.object, "gid"));
  uint32_t tile = gid & LKS_TILE_MASK;
  double first = 1;
  reader->path = own.path;
  reader->subject[0] = 0;
  own.has_tileset = lks_get_tiled_number(reader, entry, "firstgid", LKS_VALUE_COUNT, &first) &&
                    ((json_is_object(entry) && tile >= first) ||
                     LKS_REFUSE_RAW(reader, json_object_get(own.raw, "object"),
                                    "no tileset has the tile %u", tile)) &&
                    lks_borrow_tileset(reader, entry, tile - (uint32_t)first, &own.tileset);
  if (own.has_tileset) own.tile = gid - (uint32_t)first;
  *pattern_at(reader, number) = own;
  reader->path = outer;
  return own.has_tileset;
}

bool lks_use_template(lks_reader *reader, const json_t *raw, lks_object_home home, json_t *object) {
  size_t number, line = lks_raw_line(raw);
  if (home == LKS_IN_TEMPLATE)
    return LKS_REFUSE_RAW(reader, raw, "a template may not refer to itself or to another");
  if (!find_pattern(reader, raw, &number)) return false;
  const pattern *own = pattern_at(reader, number);
  if (own->elements > lks_left_to_spend(reader, LKS_COST_ELEMENTS) ||
      own->values > lks_left_to_spend(reader, LKS_COST_VALUES))
    snprintf(reader->subject, sizeof reader->subject, "counting each use of \"%.40s\", ",
             lks_file_name(own->path));
  if (!lks_spend(reader, line, LKS_COST_ELEMENTS, own->elements) ||
      !lks_spend(reader, line, LKS_COST_VALUES, own->values))
    return false;
  bool takes_tile =
      home == LKS_IN_MAP && json_object_get(own->object, "gid") && !json_object_get(object, "gid");
  if (takes_tile && !find_tileset(reader, number)) return false;
  instance *use = lks_append(reader->loader, &reader->instances, 1, sizeof *use);
  if (use) *use = (instance){json_incref(object), number, takes_tile};
  return use != NULL;
}

static bool is_shape(const char *key) {
  static const char *const shapes[] = {"ellipse", "capsule",  "point",
                                       "polygon", "polyline", "text"};
  for (size_t i = 0; i < LKS_COUNT(shapes); i++)
    if (strcmp(key, shapes[i]) == 0) return true;
  return false;
}

// As in Tiled, an instance has a size of its own only if it gives both sides.
static void drop_part_size(json_t *object) {
  if (json_number_value(json_object_get(object, "width")) > 0 &&
      json_number_value(json_object_get(object, "height")) > 0)
    return;
  json_object_del(object, "width");
  json_object_del(object, "height");
}

static bool apply(lks_reader *reader, const instance *use) {
  const pattern *from = pattern_at(reader, use->pattern);
  json_t *object = use->object, *value, *properties = json_object_get(object, "properties");
  const char *key;
  bool has_shape = false;
  json_object_foreach(object, key, value) has_shape |= is_shape(key) && !json_is_false(value);
  drop_part_size(object);
  json_object_foreach(json_object_get(from->object, "properties"), key, value) {
    if (!properties) break;
    if (!json_object_get(properties, key) &&
        !lks_put_json(reader, properties, key, json_incref(value)))
      return false;
  }
  json_object_foreach(from->object, key, value) {
    bool is_own =
        is_shape(key) ? has_shape : strcmp(key, "gid") == 0 || json_object_get(object, key);
    if (!is_own && !lks_put_json(reader, object, key, json_incref(value))) return false;
  }
  lks_drop_usual_keys(lks_tiled_object_keys, object);
  if (!use->takes_tile) return true;
  uint32_t first = lks_first_tile_of(reader, from->tileset);
  return lks_put_json(reader, object, "gid", json_real(from->tile + first));
}

bool lks_apply_templates(lks_reader *reader) {
  const instance *uses = reader->instances.items;
  for (size_t i = 0; i < reader->instances.count; i++)
    if (!apply(reader, &uses[i])) return false;
  return true;
}

void lks_forget_templates(lks_reader *reader) {
  const instance *uses = reader->instances.items;
  for (size_t i = 0; i < reader->instances.count; i++) json_decref(uses[i].object);
  for (size_t i = 0; i < reader->templates.count; i++) {
    pattern *own = pattern_at(reader, i);
    free(own->path);
    json_decref(own->raw);
    json_decref(own->object);
  }
  free(reader->instances.items);
  free(reader->templates.items);
  json_decref(reader->template_numbers);
}
