#include "tiled_maps.h"

#include <stdlib.h>
#include <string.h>

static lks_tiled_map last;
static lks_loader loader;

const lks_tiled_map *try_map(const char *path) {
  lks_free_tiled_map(&last);
  lurk_destroy_scene(loader.scene);
  loader = (lks_loader){.scene = calloc(1, sizeof *loader.scene)};
  if (!loader.scene) abort();
  loader.scene->path = path;
  return lks_read_tiled_map(&loader, path, &last) ? &last : NULL;
}

const lks_tiled_map *read_map(const char *path) {
  if (!try_map(path)) fail_msg("%s", map_error());
  return &last;
}

const lks_tiled_map *map_of(const char *text) {
  write_file("map", text);
  return read_map("map");
}

const char *map_error(void) { return loader.error.text; }
size_t count_map_warnings(void) { return loader.scene->warnings.count; }

void assert_map_refused(const char *text, const char *cause) {
  if (text) write_file("map", text);
  if (try_map("map")) fail_msg("a map was read, instead of: %s", cause);
  assert_contains(map_error(), cause);
}

static json_t *part_of(const lks_tiled_map *map, const char *path) {
  json_t *part = map->root;
  while (*path) {
    size_t length = strcspn(path, "/");
    char key[64];
    snprintf(key, sizeof key, "%.*s", (int)length, path);
    part = json_is_array(part) ? json_array_get(part, strtoul(key, NULL, 10))
                               : json_object_get(part, key);
    path += length + (path[length] != 0);
  }
  return part;
}

void assert_part(const lks_tiled_map *map, const char *path, const char *json) {
  write_file("expected.json", json);
  json_t *expected =
      json_load_file("expected.json", JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
  assert_non_null(expected);
  if (!json_equal(part_of(map, path), expected)) {
    json_dumpf(part_of(map, path), stderr, JSON_ENCODE_ANY);
    fail_msg("\n%s is not %s", path, json);
  }
  json_decref(expected);
}
