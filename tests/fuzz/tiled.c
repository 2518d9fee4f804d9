// Tiled maps. One is refused with a message, or else it can be played.
//
// An input is up to five files with a form feed between them: the map, then a, b, c and d.
#include "../cli/packing.h"
#include "files.h"

#include <stdlib.h>
#include <string.h>

// A copy that ends with a zero, valid until the next call.
static const char *as_text(const uint8_t *bytes, size_t size) {
  static char text[LONGEST_INPUT + 1];
  memcpy(text, bytes, size);
  text[size] = 0;
  return text;
}

static bool has_far_path(const char *text, const char *key) {
  for (const char *at = text; (at = strstr(at, key)) != NULL;) {
    at += strlen(key);
    at += *at == '"';
    at += strspn(at, " \t\r\n=:");
    const char *end = *at == '"' || *at == '\'' ? strchr(at + 1, *at) : NULL;
    if (end && strcspn(at, "/&") < (size_t)(end - at)) return true;
  }
  return false;
}

// XML is full of slashes, so only the paths are looked at. An escape or UTF-16 could hide one.
static bool could_name_far_file(const uint8_t *bytes, size_t size) {
  const char *text = as_text(bytes, size);
  return strlen(text) < size || strchr(text, '\\') || has_far_path(text, "source") ||
         has_far_path(text, "template");
}

static bool run(const uint8_t *bytes, size_t size) {
  static const char *const names[] = {"map.tmx", "a", "b", "c", "d"};
  if (could_name_far_file(bytes, size)) return false;
  const char *text = as_text(bytes, size);
  for (uint32_t i = 0; i < LENGTH(names); i++) {
    size_t length = strcspn(text, "\f");
    put_file(names[i], text, length);
    text += length + (text[length] != 0);
  }
  return play_file("map.tmx");
}

static void keep_map(seed_fn *keep, const char *path) {
  static uint8_t room[LONGEST_INPUT];
  const char *const paths[] = {path, "tests/fuzz/seeds/tiled.tsx", "tests/fuzz/seeds/tiled.tx",
                               "tests/fuzz/seeds/tiled.tsj", "tests/fuzz/seeds/tiled.tj"};
  buffer all = {room, 0};
  for (uint32_t i = 0; i < LENGTH(paths); i++) {
    buffer file = read_own_file(paths[i]);
    REQUIRE(splice(&all, all.size, 0, file.bytes, file.size) && splice(&all, all.size, 0, "\f", 1));
  }
  keep(all.bytes, all.size);
}

static void make_seeds(seed_fn *keep) {
  keep_map(keep, "tests/fuzz/seeds/tiled.tmx");
  keep_map(keep, "tests/fuzz/seeds/tiled.tmj");
}

// Words that may stand in for each other, between quotes.
static const char *const families[][12] = {
    {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"},
    {"wall", "guard", "melee", "ranged", "angel", "player", "door", "lamp", "smoke", "prize",
     "exit"},
    {"center", "topleft", "right", "bottom", "unspecified"},
    {"int", "float", "bool", "object", "class", "list", "string"},
    {"patrol", "speed", "sight", "sight.fov", "range", "owner", "radius", "collides", "solid",
     "facing"},
    {"ellipse", "capsule", "point", "polygon", "polyline", "text"},
    {"x", "y", "width", "height", "rotation", "gid", "offsetx"},
    {"a", "b", "c", "d", "map.tmx"},
    {"Walls", "Things", "Collision"},
    {"odd", "even"},
    {"stretch", "preserve-aspect-fit"},
};

static void swap_word(buffer *input) {
  const char *text = as_text(input->bytes, input->size);
  const char *const *family = families[roll(LENGTH(families))];
  uint32_t count = 0, seen = 0;
  size_t at = 0, length = 0;
  while (family[count]) count++;
  for (const char *quote = text; (quote = strchr(quote, '"')) != NULL;) {
    size_t size = strcspn(++quote, "\"");
    for (uint32_t i = 0; i < count; i++)
      if (strlen(family[i]) == size && memcmp(quote, family[i], size) == 0 && roll(++seen) == 0) {
        at = (size_t)(quote - text);
        length = size;
      }
  }
  const char *word = family[roll(count)];
  if (seen && word) splice(input, at, length, word, strlen(word));
}

// Gives a compressed layer of the seeds other cells, with a good checksum.
static void repack(buffer *input) {
  static const char *const starts[][2] = {
      {"zlib", "zlib\">"}, {"zstd", "zstd\">"}, {"gzip", "gzip\", \"data\": \""}};
  const char *const *start = starts[roll(LENGTH(starts))];
  const char *text = as_text(input->bytes, input->size), *at = strstr(text, start[1]);
  if (!at) return;
  uint8_t bytes[64];
  for (size_t i = 0; i < sizeof bytes; i += 4)
    store_u32(bytes + i, roll(30) ? roll(4) | roll(16) << 28 : awkward_integer(1));
  char *data = pack_bytes(start[0], bytes, roll(8) ? 48 : roll(sizeof bytes));
  at += strlen(start[1]);
  splice(input, (size_t)(at - text), strcspn(at, "<\""), data, strlen(data));
  free(data);
}

static void mutate(buffer *input) {
  static const char *const words[] = {"null",  "true",  "[]",       "{}",    "ellipse", "polyline",
                                      "point", "layer", "template", "tiles", NULL};
  uint32_t choice = roll(10);
  if (choice == 0)
    repack(input);
  else if (choice < 4)
    swap_word(input);
  else
    mutate_text(input, words);
}

const fuzz_target target = {run, make_seeds, mutate, 400};
