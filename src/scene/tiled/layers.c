// Layers and their objects.
#include "reader.h"

#include <math.h>
#include <string.h>

static const lks_tiled_key layer_keys[] = {
    {"id", LKS_VALUE_INTEGER, 0},     {"name", LKS_VALUE_TEXT, 0},
    {"type", LKS_VALUE_TEXT, 0},      {"class", LKS_VALUE_TEXT, 0},
    {"visible", LKS_VALUE_FLAG, 1},   {"x", LKS_VALUE_REAL, 0},
    {"y", LKS_VALUE_REAL, 0},         {"offsetx", LKS_VALUE_REAL, 0},
    {"offsety", LKS_VALUE_REAL, 0},   {"parallaxx", LKS_VALUE_REAL, 1},
    {"parallaxy", LKS_VALUE_REAL, 1}, {0}};

const lks_tiled_key lks_tiled_object_keys[] = {
    {"id", LKS_VALUE_INTEGER, 0},    {"name", LKS_VALUE_TEXT, 0},    {"x", LKS_VALUE_REAL, 0},
    {"y", LKS_VALUE_REAL, 0},        {"width", LKS_VALUE_REAL, 0},   {"height", LKS_VALUE_REAL, 0},
    {"rotation", LKS_VALUE_REAL, 0}, {"visible", LKS_VALUE_FLAG, 1}, {"ellipse", LKS_VALUE_FLAG, 0},
    {"capsule", LKS_VALUE_FLAG, 0},  {"point", LKS_VALUE_FLAG, 0},   {0}};

static bool add_point(lks_reader *reader, json_t *points, double x, double y) {
  return lks_push_json(reader, points, json_pack("{sfsf}", "x", x, "y", y));
}

static bool parse_coordinate(const char *start, const char *end, double *value) {
  return lks_parse_decimal((lks_span){start, (size_t)(end - start)}, value) &&
         fabs(*value) <= LKS_LARGEST_REAL;
}

// XML has them in one attribute, as "0,0 16,8".
static bool parse_points(lks_reader *reader, const json_t *raw, json_t *points) {
  lks_span rest = lks_span_of_json(json_object_get(raw, "points"));
  uint64_t count = 0;
  for (lks_span copy = rest; lks_next_word(&copy).length;) count++;
  if (!lks_spend(reader, lks_raw_line(raw), LKS_COST_ELEMENTS, count)) return false;
  for (; count; count--) {
    lks_span word = lks_next_word(&rest);
    const char *comma = memchr(word.start, ',', word.length);
    double x, y;
    if (!comma || !parse_coordinate(word.start, comma, &x) ||
        !parse_coordinate(comma + 1, word.start + word.length, &y))
      return LKS_REFUSE_RAW(reader, raw,
                            "expected a point as x,y within the limit of 1e12, not \"%.*s\"",
                            lks_shown(word), word.start);
    if (!add_point(reader, points, x, y)) return false;
  }
  return true;
}

static bool read_points(lks_reader *reader, const json_t *raw, const char *key, json_t *out) {
  json_t *list = json_object_get(raw, key);
  if (!list || json_is_null(list)) return true;
  json_t *points = json_array();
  if (!lks_put_json(reader, out, key, points)) return false;
  if (lks_raw_line(list)) return parse_points(reader, list, points);
  if (!lks_get_tiled_list(reader, raw, key, &list)) return false;
  for (size_t i = 0; i < json_array_size(list); i++) {
    double x = 0, y = 0;
    if (!lks_get_tiled_number(reader, json_array_get(list, i), "x", LKS_VALUE_REAL, &x) ||
        !lks_get_tiled_number(reader, json_array_get(list, i), "y", LKS_VALUE_REAL, &y) ||
        !add_point(reader, points, x, y))
      return false;
  }
  return true;
}

static bool read_text(lks_reader *reader, const json_t *raw, json_t *out) {
  json_t *text;
  if (!lks_get_tiled_part(reader, raw, "text", &text)) return false;
  lks_span words = lks_span_of_json(json_object_get(text, lks_raw_line(text) ? "#" : "text"));
  return !text || lks_put_json(reader, out, "text", json_pack("{ss}", "text", words.start));
}

// A collision shape is never a tile, and a template's tile is numbered by its own tileset.
static bool read_gid(lks_reader *reader, const json_t *raw, lks_object_home home, json_t *out) {
  double number = 0;
  if (!lks_get_tiled_number(reader, raw, "gid", LKS_VALUE_TILE, &number)) return false;
  uint32_t gid = (uint32_t)number;
  size_t line = lks_raw_line(raw);
  if (home == LKS_IN_MAP && !lks_use_tile(reader, line, !line, &gid)) return false;
  return home == LKS_IN_TILE || !(gid & LKS_TILE_MASK) ||
         lks_put_json(reader, out, "gid", json_real(gid));
}

bool lks_read_tiled_object(lks_reader *reader, const json_t *raw, lks_object_home home,
                           json_t *out) {
  lks_set_subject(reader, "object", raw);
  if (!lks_copy_tiled_keys(reader, raw, lks_tiled_object_keys, out) ||
      !lks_read_tiled_class(reader, raw, out) || !lks_read_tiled_properties(reader, raw, out) ||
      !read_points(reader, raw, "polygon", out) || !read_points(reader, raw, "polyline", out) ||
      !read_text(reader, raw, out) || !read_gid(reader, raw, home, out))
    return false;
  const json_t *name = json_object_get(raw, "template");
  if (name && !json_is_null(name) && !lks_is_text(name, ""))
    return lks_use_template(reader, raw, home, out);
  lks_drop_usual_keys(lks_tiled_object_keys, out);
  return true;
}

static bool read_objects(lks_reader *reader, const json_t *raw, lks_object_home home, json_t *out) {
  json_t *list, *objects = json_array();
  if (!lks_put_json(reader, out, "objects", objects) ||
      !lks_get_tiled_list(reader, raw, "objects", &list))
    return false;
  for (size_t i = 0; i < json_array_size(list); i++) {
    json_t *object = json_object();
    if (!lks_push_json(reader, objects, object) ||
        !lks_read_tiled_object(reader, json_array_get(list, i), home, object))
      return false;
    json_array_set_new(list, i, json_null());
  }
  return true;
}

static bool read_common(lks_reader *reader, const json_t *raw, json_t *out) {
  return lks_read_tiled_keys(reader, raw, layer_keys, out) &&
         lks_read_tiled_properties(reader, raw, out);
}

bool lks_read_tile_shapes(lks_reader *reader, const json_t *raw, json_t *out) {
  return read_common(reader, raw, out) && read_objects(reader, raw, LKS_IN_TILE, out);
}

static bool read_layer(lks_reader *reader, json_t *raw, unsigned depth, json_t *layers) {
  const json_t *type = json_object_get(raw, "type");
  bool is_tiles = lks_is_text(type, "tilelayer"), is_group = lks_is_text(type, "group");
  bool is_objects = lks_is_text(type, "objectgroup");
  lks_set_subject(reader, "layer", raw);
  if (!is_tiles && !is_group && !is_objects && !lks_is_text(type, "imagelayer"))
    return LKS_REFUSE_RAW(reader, raw,
                          "\"type\" must be tilelayer, objectgroup, imagelayer or group");
  if (is_group && depth == LKS_DEEPEST_GROUP)
    return LKS_REFUSE_RAW(reader, raw, "groups are nested past the limit, a depth of %d",
                          LKS_DEEPEST_GROUP);
  json_t *out = json_object();
  if (!lks_push_json(reader, layers, out) || !read_common(reader, raw, out)) return false;
  if (is_tiles) return lks_declare_chunks(reader, raw, out);
  if (is_group) return lks_read_tiled_layers(reader, raw, depth + 1, out);
  return !is_objects || read_objects(reader, raw, LKS_IN_MAP, out);
}

bool lks_read_tiled_layers(lks_reader *reader, const json_t *raw, unsigned depth, json_t *out) {
  json_t *list, *layers = json_array();
  if (!lks_put_json(reader, out, "layers", layers) ||
      !lks_get_tiled_list(reader, raw, "layers", &list))
    return false;
  for (size_t i = 0; i < json_array_size(list); i++) {
    if (!read_layer(reader, json_array_get(list, i), depth, layers)) return false;
    json_array_set_new(list, i, json_null());
  }
  return true;
}
