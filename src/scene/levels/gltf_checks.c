// Assimp trusts much of a glTF file. It allocates whatever an accessor's count claims, reads past
// the end of a buffer, and follows nodes by recursion. So those parts of the JSON are checked
// first.
#include "gltf_files.h"
#include "level.h"
#include "text/json_text.h"
#include "text/nodes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GLB_HEADER = 20, DEEPEST = 500 };

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

// The most elements that one byte may stand for, in an accessor that is compressed or all zero.
enum { DENSEST = 64 };

typedef struct gltf {
  lks_loader *loader;
  const char *path;
  const json_t *buffers, *views, *accessors, *nodes;
  double bytes; // Of the file and its buffers.
} gltf;

#define REFUSE(file, ...) LKS_FAIL_IN((file)->loader, (file)->path, 0, __VA_ARGS__)

// Not a number unless it is a whole one that fits 31 bits, so that every test of it fails.
static double whole(const json_t *value) {
  double number = json_is_number(value) ? json_number_value(value) : NAN;
  return number >= 0 && number <= INT32_MAX && number == floor(number) ? number : NAN;
}

static double member(const json_t *object, const char *key, double otherwise) {
  const json_t *value = json_object_get(object, key);
  return value ? whole(value) : otherwise;
}

static const json_t *item(const json_t *list, double index) {
  return index >= 0 ? json_array_get(list, (size_t)index) : NULL;
}

static double component_size(const json_t *object) {
  double type = member(object, "componentType", NAN);
  if (type == BYTE || type == UNSIGNED_BYTE) return 1;
  if (type == SHORT || type == UNSIGNED_SHORT) return 2;
  return type == UNSIGNED_INT || type == FLOAT ? 4 : NAN;
}

static double element_size(const json_t *accessor) {
  static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"};
  static const int parts[] = {1, 2, 3, 4, 4, 9, 16};
  for (size_t i = 0; i < LKS_COUNT(types); i++)
    if (lks_is_text(json_object_get(accessor, "type"), types[i]))
      return parts[i] * component_size(accessor);
  return NAN;
}

// Assimp leaves a buffer's file open if it is too short.
static bool check_buffer_file(const gltf *file, size_t index, double length) {
  const char *uri = json_string_value(json_object_get(json_array_get(file->buffers, index), "uri"));
  if (!uri || strncmp(uri, "data:", 5) == 0) return true;
  const char *path = lks_find_gltf_buffer(file->loader, file->path, uri);
  if (!path) return false;
  FILE *data = fopen(path, "rb");
  if (!data)
    return REFUSE(file, "cannot open buffers[%zu], \"%.200s\": %s", index, uri,
                  lks_why_not_opened(path).text);
  bool is_whole = fseek(data, (long)length - 1, SEEK_SET) == 0 && fgetc(data) != EOF;
  fclose(data);
  return is_whole ||
         REFUSE(file, "buffers[%zu], \"%.200s\", is shorter than its byteLength of %.0f", index,
                uri, length);
}

static bool check_views(gltf *file) {
  for (size_t i = 0; i < json_array_size(file->buffers); i++) {
    double length = member(json_array_get(file->buffers, i), "byteLength", NAN);
    if (!(length >= 1 && length <= LKS_MAX_LEVEL_MEGABYTES << 20))
      return REFUSE(file, "buffers[%zu] needs a length from 1 byte to %d MiB", i,
                    LKS_MAX_LEVEL_MEGABYTES);
    if (!check_buffer_file(file, i, length)) return false;
  }
  for (size_t i = 0; i < json_array_size(file->views); i++) {
    const json_t *view = json_array_get(file->views, i);
    const json_t *buffer = item(file->buffers, member(view, "buffer", NAN));
    double end = member(view, "byteOffset", 0) + member(view, "byteLength", NAN);
    if (!(end <= member(buffer, "byteLength", NAN)))
      return REFUSE(file, "bufferViews[%zu] does not lie within a buffer", i);
    file->bytes = fmax(file->bytes, end);
  }
  return true;
}

// `user` names a view, and an offset into it.
static bool fits(const gltf *file, const json_t *user, double count, double size) {
  const json_t *view = item(file->views, member(user, "bufferView", NAN));
  double stride = member(view, "byteStride", 0);
  if (stride == 0) stride = size;
  double end = member(user, "byteOffset", 0) + (count - 1) * stride + size;
  return count >= 1 && stride >= size && end <= member(view, "byteLength", NAN);
}

static bool is_sound_accessor(const gltf *file, const json_t *accessor) {
  double count = member(accessor, "count", NAN), size = element_size(accessor);
  const json_t *sparse = json_object_get(accessor, "sparse");
  if (sparse) {
    const json_t *indices = json_object_get(sparse, "indices");
    double changes = member(sparse, "count", NAN);
    if (!fits(file, indices, changes, component_size(indices)) ||
        !fits(file, json_object_get(sparse, "values"), changes, size))
      return false;
  }
  if (json_object_get(accessor, "bufferView"))
    return count == 0 || fits(file, accessor, count, size);
  return size > 0 && count <= DENSEST * file->bytes;
}

static bool check_accessors(const gltf *file) {
  for (size_t i = 0; i < json_array_size(file->accessors); i++)
    if (!is_sound_accessor(file, json_array_get(file->accessors, i)))
      return REFUSE(file, "accessors[%zu] has no known type, or does not lie within a buffer view",
                    i);
  return true;
}

static bool check_primitive(const gltf *file, size_t mesh, const json_t *primitive) {
  // By mode: points, three kinds of line, and three of triangle.
  static const int fewest[] = {1, 2, 2, 2, 3, 3, 3};
  const json_t *attributes = json_object_get(primitive, "attributes");
  const json_t *corners = item(file->accessors, member(attributes, "POSITION", NAN));
  if (!lks_is_text(json_object_get(corners, "type"), "VEC3") ||
      member(corners, "componentType", NAN) != FLOAT)
    return REFUSE(file, "meshes[%zu] needs a POSITION accessor of three floats", mesh);
  if (json_object_get(primitive, "indices")) {
    corners = item(file->accessors, member(primitive, "indices", NAN));
    if (!lks_is_text(json_object_get(corners, "type"), "SCALAR"))
      return REFUSE(file, "the indices of meshes[%zu] must be an accessor of scalars", mesh);
  }
  double mode = member(primitive, "mode", 4);
  return (mode < 7 && member(corners, "count", NAN) >= fewest[(int)mode]) ||
         REFUSE(file, "meshes[%zu] has an unknown mode, or too few vertices for it", mesh);
}

static bool check_meshes(const gltf *file, const json_t *meshes) {
  for (size_t i = 0; i < json_array_size(meshes); i++) {
    const json_t *primitives = json_object_get(json_array_get(meshes, i), "primitives");
    for (size_t k = 0; k < json_array_size(primitives); k++)
      if (!check_primitive(file, i, json_array_get(primitives, k))) return false;
  }
  return true;
}

// Notes each node's parent, counted from 1.
static bool find_parents(const gltf *file, size_t *parents) {
  for (size_t i = 0; i < json_array_size(file->nodes); i++) {
    const json_t *children = json_object_get(json_array_get(file->nodes, i), "children");
    for (size_t k = 0; k < json_array_size(children); k++) {
      double child = whole(json_array_get(children, k));
      if (!item(file->nodes, child))
        return REFUSE(file, "nodes[%zu] has a child that is not there", i);
      if (parents[(size_t)child]) return REFUSE(file, "nodes[%.0f] is a child twice over", child);
      parents[(size_t)child] = i + 1;
    }
  }
  return true;
}

static bool check_nodes(const gltf *file) {
  size_t count = json_array_size(file->nodes);
  size_t *parents = lks_allocate(file->loader, count + 1, sizeof *parents);
  bool ok = parents && find_parents(file, parents);
  for (size_t i = 0; ok && i < count; i++) {
    size_t above = i + 1;
    for (int depth = 0; above && depth < DEEPEST; depth++) above = parents[above - 1];
    ok = !above ||
         REFUSE(file, "its nodes go round in a circle, or nest deeper than the limit of %d",
                DEEPEST);
  }
  free(parents);
  return ok;
}

// Assimp passes over a transform that is not just so, and leaves the node unmoved.
static bool check_transforms(const gltf *file) {
  static const struct {
    const char *key;
    size_t count;
  } parts[] = {{"translation", 3}, {"rotation", 4}, {"scale", 3}, {"matrix", 16}};
  for (size_t i = 0; i < json_array_size(file->nodes); i++) {
    for (size_t k = 0; k < LKS_COUNT(parts); k++) {
      const json_t *list = json_object_get(json_array_get(file->nodes, i), parts[k].key);
      size_t numbers = 0;
      while (json_is_number(json_array_get(list, numbers))) numbers++;
      if (list && (numbers != parts[k].count || numbers != json_array_size(list)))
        return REFUSE(file, "nodes[%zu].%s must be %zu numbers, with no quotes or decimal commas",
                      i, parts[k].key, parts[k].count);
    }
  }
  return true;
}

// It also passes over an index or offset that is written as 1.0 or "1". `key` is the nearest above.
// NOLINTNEXTLINE(misc-no-recursion): Jansson limits the depth.
static bool check_integers(const gltf *file, const char *key, json_t *json) {
  static const char *const keys[] = {"scene",         "nodes",      "children",   "mesh",
                                     "mode",          "indices",    "POSITION",   "bufferView",
                                     "buffer",        "byteOffset", "byteLength", "byteStride",
                                     "componentType", "count",      NULL};
  if (strcmp(key, "extras") == 0 || strcmp(key, "extensions") == 0) return true;
  for (size_t i = 0; i < json_array_size(json); i++)
    if (!check_integers(file, key, json_array_get(json, i))) return false;
  for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
    if (!check_integers(file, json_object_iter_key(at), json_object_iter_value(at))) return false;
  return !(json_is_real(json) || json_is_string(json)) || !lks_is_among(key, keys) ||
         REFUSE(file, "\"%s\" takes whole numbers, with no point or quotes", key);
}

static bool check_json(gltf *file, const json_t *root) {
  const char *version =
      json_string_value(json_object_get(json_object_get(root, "asset"), "version"));
  if (!version || version[0] != '2') return REFUSE(file, "is not glTF 2, by its asset.version");
  file->buffers = json_object_get(root, "buffers");
  file->views = json_object_get(root, "bufferViews");
  file->accessors = json_object_get(root, "accessors");
  file->nodes = json_object_get(root, "nodes");
  return check_views(file) && check_accessors(file) &&
         check_meshes(file, json_object_get(root, "meshes")) && check_nodes(file) &&
         check_transforms(file);
}

static size_t read_length(const char *bytes) {
  const unsigned char *at = (const unsigned char *)bytes;
  return (size_t)at[0] | (size_t)at[1] << 8 | (size_t)at[2] << 16 | (size_t)at[3] << 24;
}

// Narrows a GLB file to its JSON. A second chunk, if it has one, must be whole too.
static bool open_glb(const gltf *file, lks_span *bytes) {
  if (bytes->length >= GLB_HEADER && memcmp(bytes->start, "glTF", 4) == 0) {
    size_t length = read_length(bytes->start + 12), room = bytes->length - GLB_HEADER;
    size_t next = (length + 3) / 4 * 4;
    *bytes = (lks_span){bytes->start + GLB_HEADER, length};
    if (length <= room && (next + 8 > room || read_length(bytes->start + next) <= room - next - 8))
      return true;
  }
  return REFUSE(file, "cannot be read as a mesh: it is not a GLB file, or is cut short");
}

static bool check_bytes(gltf *file, lks_span bytes) {
  if (bytes.length == 0) return REFUSE(file, "is empty");
  if (lks_has_extension(file->path, ".glb") && !open_glb(file, &bytes)) return false;
  // Some exporters pad the JSON with zeros. Of duplicate keys, Assimp would take the other one.
  const size_t flags = JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL;
  json_error_t error;
  json_t *root = lks_load_json(bytes, flags, &error);
  // With an integer too large for Jansson, as an "extras" may hold, none can be told from a real.
  bool has_integers = root != NULL;
  if (!root && json_error_code(&error) == json_error_numeric_overflow)
    root = lks_load_json(bytes, flags | JSON_DECODE_INT_AS_REAL, &error);
  if (!root && json_error_code(&error) == json_error_stack_overflow)
    return REFUSE(file, "its JSON nests deeper than the limit of %d", JSON_PARSER_MAX_DEPTH);
  if (!root)
    return LKS_FAIL_IN(file->loader, file->path, error.line > 0 ? (size_t)error.line : 0,
                       "cannot be read as a mesh: bad JSON at column %d: %s", error.column,
                       error.text);
  bool ok = (!has_integers || check_integers(file, "", root)) && check_json(file, root);
  json_decref(root);
  return ok;
}

bool lks_check_gltf(lks_loader *loader, const char *path, lks_span bytes) {
  gltf file = {.loader = loader, .path = path, .bytes = (double)bytes.length};
  return check_bytes(&file, bytes);
}
