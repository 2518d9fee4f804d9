// Level files. One is refused with a message, or else it can be walked on and looked across.
//
// An input is a letter and then the file: m for a map, o for OBJ, g for glTF and b for GLB. The
// last two have their JSON, a zero, and then their buffer.
#include "files.h"

#include <stdio.h>
#include <string.h>

static void put_glb(const uint8_t *json, size_t json_size, const uint8_t *data, size_t data_size) {
  static uint8_t file[LONGEST_INPUT + 40];
  size_t padded = (json_size + 3) / 4 * 4, size = 28 + padded + data_size;
  const uint32_t head[] = {0x46546C67, 2, (uint32_t)size, (uint32_t)padded, 0x4E4F534A};
  for (uint32_t i = 0; i < LENGTH(head); i++) store_u32(file + 4 * i, head[i]);
  memcpy(memset(file + 20, ' ', padded), json, json_size);
  store_u32(file + 20 + padded, (uint32_t)data_size);
  store_u32(file + 24 + padded, 0x004E4942);
  memcpy(file + 28 + padded, data, data_size);
  put_file("level.glb", file, size);
}

// Gives the file's name, or null.
static const char *put_level(uint8_t format, const uint8_t *bytes, size_t size) {
  const uint8_t *zero = memchr(bytes, 0, size);
  size_t json_size = zero ? (size_t)(zero - bytes) : size, data_at = json_size + (zero != NULL);
  if (format == 'm' || format == 'o') {
    const char *name = format == 'm' ? "level.map" : "level.obj";
    put_file(name, bytes, size);
    return name;
  }
  if (could_stray(bytes, json_size)) return NULL;
  put_file("level.bin", bytes + data_at, size - data_at);
  if (format == 'b') {
    put_glb(bytes, json_size, bytes + data_at, size - data_at);
    return "level.glb";
  }
  put_file("level.gltf", bytes, json_size);
  return "level.gltf";
}

// A mesh serves as a level to bake, and then as its own ready navmesh.
static bool run(const uint8_t *bytes, size_t size) {
  static const char *const scenes[] = {
      "{\"level\": \"%s\", \"rate\": 2, \"actors\": [{\"kind\": \"patroller\", "
      "\"at\": [0.5, 0.5], \"patrol\": [[7.5, 5.5]]}]}",
      "{\"level\": \"%s\", \"rate\": 2, \"bake\": {\"voxel_size\": 0.25}, \"actors\": "
      "[{\"kind\": \"patroller\", \"at\": [1, 0, 1], \"patrol\": [[3, 0, 3]]}]}",
      "{\"space\": \"3d\", \"navmesh\": \"%s\", \"rate\": 2, \"actors\": "
      "[{\"kind\": \"patroller\", \"at\": [1, 0, 1], \"patrol\": [[3, 0, 3]]}]}"};
  const char *name = size > 0 ? put_level(bytes[0], bytes + 1, size - 1) : NULL;
  if (!name) return false;
  for (int i = bytes[0] != 'm'; i < (bytes[0] == 'm' ? 1 : 3); i++) {
    char text[256];
    put_file("scene.json", text, (size_t)snprintf(text, sizeof text, scenes[i], name));
    if (!play_file("scene.json")) return false;
  }
  return true;
}

static void keep_level(seed_fn *keep, char format, const char *path) {
  static const float corners[] = {0, 0, 0, 4, 0, 0, 0, 0, 4, 4, 0, 4};
  static const uint16_t indices[] = {0, 2, 1, 1, 2, 3};
  static const char uri[] = "\"uri\": \"level.bin\", ";
  buffer file = read_own_file(path);
  const char *text = (char *)file.bytes;
  if (format == 'b') splice(&file, (size_t)(strstr(text, uri) - text), strlen(uri), "", 0);
  splice(&file, 0, 0, &format, 1);
  if (format == 'g' || format == 'b') {
    splice(&file, file.size, 0, "", 1);
    splice(&file, file.size, 0, corners, sizeof corners);
    splice(&file, file.size, 0, indices, sizeof indices);
  }
  keep(file.bytes, file.size);
}

static void make_seeds(seed_fn *keep) {
  keep_level(keep, 'm', "tests/fuzz/seeds/level.map");
#ifdef READS_MESHES
  keep_level(keep, 'o', "tests/fuzz/seeds/level.obj");
  keep_level(keep, 'g', "tests/fuzz/seeds/level.gltf");
  keep_level(keep, 'b', "tests/fuzz/seeds/level.gltf");
#endif
}

static void mutate(buffer *input) {
  static const char *const words[] = {"v",    "f",    "1 2",  "-1",   "map",  "width",  "VEC2",
                                      "MAT4", "5120", "5121", "5125", "null", "SCALAR", NULL};
  uint8_t *zero = memchr(input->bytes, 0, input->size);
  size_t data_size = zero ? (size_t)(input->bytes + input->size - zero) - 1 : 0;
  if (input->size > 0 && input->bytes[0] == 'm' && roll(4)) {
    uint8_t *cell = &input->bytes[roll(input->size)];
    if (*cell == '.' || *cell == '@') *cell ^= '.' ^ '@';
  } else if (data_size >= 4 && roll(4) == 0) {
    uint8_t *word = zero + 1 + 4 * roll(data_size / 4);
    float value = (float)awkward_real(roll(8));
    memcpy(word, &value, sizeof value);
    if (roll(4) == 0) store_u32(word, awkward_integer(0));
  } else {
    mutate_text(input, words);
  }
}

const fuzz_target target = {run, make_seeds, mutate, 400};
