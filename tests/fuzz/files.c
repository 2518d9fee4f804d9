#define _POSIX_C_SOURCE 200809L

#include "files.h"

#include <lurk/scene.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MEMORY_LIMIT = 4 << 20, TICKS = 8, LONGEST_PATH = 1024 };

static char folder[LONGEST_PATH / 2];
static const char *names[16];

static const char *path_of(const char *name) {
  static char path[LONGEST_PATH];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  return path;
}

static void remove_folder(void) {
  for (uint32_t i = 0; names[i]; i++) remove(path_of(names[i]));
  rmdir(folder);
}

buffer read_own_file(const char *path) {
  static uint8_t room[LONGEST_INPUT];
  char whole[LONGEST_PATH];
  snprintf(whole, sizeof whole, "%s/%s", ROOT, path);
  FILE *file = fopen(whole, "rb");
  REQUIRE(file);
  buffer text = {room, fread(room, 1, sizeof room - 1, file)};
  fclose(file);
  room[text.size] = 0;
  return text;
}

void put_file(const char *name, const void *bytes, size_t size) {
  if (!*folder) {
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/lurk-fuzz-XXXXXX", parent ? parent : "/tmp");
    REQUIRE(mkdtemp(folder) && atexit(remove_folder) == 0);
  }
  uint32_t i = 0;
  while (names[i] && strcmp(names[i], name) != 0) i++;
  REQUIRE(i + 1 < LENGTH(names));
  names[i] = name;
  remove(path_of(name)); // Some file systems write a file out to disk when it is truncated.
  FILE *file = fopen(path_of(name), "wb");
  REQUIRE(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

bool could_stray(const uint8_t *text, size_t size) {
  return memchr(text, '/', size) || memchr(text, '\\', size) || memchr(text, '%', size);
}

static void read_lists(const lurk_scene *scene) {
  lurk_scene_actor actor;
  lurk_scene_kind kind;
  lurk_scene_solid solid;
  lurk_scene_link link;
  lurk_scene_navmesh navmesh;
  const char *text;
  for (uint32_t i = 0; lurk_get_scene_actor(scene, i, &actor); i++)
    REQUIRE(strlen(actor.name) <= LURK_MAX_NAME && strlen(actor.kind) <= LURK_MAX_NAME);
  for (uint32_t i = 0; lurk_get_scene_kind(scene, i, &kind); i++)
    REQUIRE(strlen(kind.name) <= LURK_MAX_NAME && strlen(kind.start) <= LURK_MAX_NAME);
  for (uint32_t i = 0; lurk_get_scene_solid(scene, i, &solid); i++)
    REQUIRE(strlen(solid.name) <= LURK_MAX_NAME);
  for (uint32_t i = 0; lurk_get_scene_link(scene, i, &link); i++)
    REQUIRE(strlen(link.name) <= LURK_MAX_NAME && is_finite(link.from));
  for (uint32_t i = 0; lurk_get_scene_navmesh(scene, i, &navmesh); i++)
    REQUIRE(lurk_exists(lurk_get_scene_world(scene), navmesh.id));
  for (uint32_t i = 0; (text = lurk_get_scene_warning(scene, i)) != NULL; i++) REQUIRE(*text);
}

// A 3D bake takes time in proportion to its area, and is allowed to take minutes.
static bool is_quick_to_prepare(const lurk_scene *scene) {
  lurk_scene_info info;
  lurk_world_def def;
  REQUIRE(lurk_get_scene(scene, &info) && is_finite(info.min) && is_finite(info.max));
  REQUIRE(lurk_get_world(lurk_get_scene_world(scene), &def) == LURK_OK);
  float size = info.max.x - info.min.x + info.max.y - info.min.y + info.max.z - info.min.z;
  return def.space == LURK_2D || size < 100 * def.units_per_metre;
}

// The scene's own part of a save is its note. Saving the world again gives it a good checksum.
static void spoil_note(lurk_scene *scene, const uint8_t *saved, uint32_t size, uint64_t hash) {
  static uint8_t room[LONGEST_INPUT], bytes[1 << 20];
  lurk_world *world = lurk_get_scene_world(scene);
  const void *original;
  uint64_t after;
  REQUIRE(lurk_find_snapshot_note(saved, size, &original, &size, NULL) == LURK_OK);
  if (size > sizeof room) return;
  buffer note = {memcpy(room, original, size), size};
  seed_dice(hash);
  mutate_bytes(&note);
  if (!WORKS(world, lurk_save_snapshot(world, room, note.size, bytes, sizeof bytes, &size))) return;
  if (size > sizeof bytes) return;
  lurk_status status = lurk_restore_scene(scene, bytes, size, false);
  if (status == LURK_OK || status == LURK_ERROR_MEMORY) return;
  if (WORKS(world, lurk_get_scene_hash(scene, &after))) REQUIRE(after == hash);
}

static void save_and_restore(lurk_scene *scene) {
  static uint8_t bytes[1 << 20];
  lurk_world *world = lurk_get_scene_world(scene);
  uint64_t before, after;
  uint32_t size;
  if (!WORKS(world, lurk_save_scene(scene, bytes, sizeof bytes, &size))) return;
  if (size > sizeof bytes || !WORKS(world, lurk_get_scene_hash(scene, &before))) return;
  lurk_step_scene(scene);
  if (!WORKS(world, lurk_restore_scene(scene, bytes, size, true))) return;
  if (WORKS(world, lurk_get_scene_hash(scene, &after))) REQUIRE(after == before);
  spoil_note(scene, bytes, size, before);
}

static void play(lurk_scene *scene) {
  lurk_world *world = lurk_get_scene_world(scene);
  lurk_status status = LURK_OK;
  if (is_quick_to_prepare(scene)) {
    status = lurk_prepare_scene(scene);
    for (int i = 0; i < TICKS && status == LURK_OK; i++) {
      status = lurk_step_scene(scene);
      read_events(world);
      if (status == LURK_OK && i == TICKS / 2) save_and_restore(scene);
    }
  }
  REQUIRE(status == LURK_OK || *lurk_get_scene_error(scene));
  read_lists(scene);
  ask_about_world(world, lurk_count_events(world));
  roll_back(world, 0.1);
}

bool play_file(const char *name) {
  lurk_world_def host = lurk_default_world();
  lurk_message error = {""};
  lurk_scene *scene;
  host.memory_limit = MEMORY_LIMIT;
  lurk_scene_def def = lurk_default_scene();
  def.world = &host;
  if (lurk_load_scene(path_of(name), &def, &scene, &error) != LURK_OK) {
    REQUIRE(!scene && *error.text);
    if (is_verbose()) puts(error.text);
    return false;
  }
  play(scene);
  lurk_destroy_scene(scene);
  return true;
}
