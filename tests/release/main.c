// Usage: release-tool surface            Prints the manifest's lines that come from the libraries.
//        release-tool unused SCENE...    Prints the keys that no scene uses, and fails if any.
//        release-tool tables SAVE        Says which tables have rows.
//        release-tool save SCENE SAVE    Plays the scene, saves it, and prints what it holds.
//        release-tool open SCENE [SAVE]  Loads, restores strictly, prints what it holds, and plays.
#include "tool.h"

enum { TICKS_AFTER_RESTORE = 120 };

lurk_world *world;

static lurk_scene *scene;
static uint8_t bytes[1 << 20];

_Noreturn void fail(const char *message) {
  fprintf(stderr, "release-tool: %s\n", message);
  exit(EXIT_FAILURE);
}

void must(lurk_status status) {
  if (status != LURK_OK) fail(lurk_get_error(world));
}

static void must_play(lurk_status status) {
  if (status != LURK_OK) fail(lurk_get_scene_error(scene));
}

static uint32_t read_save(const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file) fail("cannot open the save");
  size_t count = fread(bytes, 1, sizeof bytes, file);
  fclose(file);
  return (uint32_t)count;
}

static void write_save(const char *path) {
  uint32_t count;
  must_play(lurk_save_scene(scene, bytes, sizeof bytes, &count));
  if (count > sizeof bytes) fail("the save is too large");
  FILE *file = fopen(path, "wb");
  if (!file) fail("cannot create the save");
  bool is_whole = fwrite(bytes, 1, count, file) == count;
  if (fclose(file) != 0 || !is_whole) fail("cannot write the save");
}

static void load(const char *path) {
  lurk_message error;
  if (lurk_load_scene(path, NULL, &scene, &error) != LURK_OK) fail(error.text);
  world = lurk_get_scene_world(scene);
  must_play(lurk_prepare_scene(scene));
}

static void play_to_end(void) {
  lurk_scene_info info;
  uint64_t ticks;
  lurk_get_scene(scene, &info);
  must_play(lurk_count_scene_ticks(scene, info.seconds, &ticks));
  for (; ticks > 0; ticks--) must_play(lurk_step_scene(scene));
}

static void describe_and_step(void) {
  describe(scene);
  must_play(lurk_step_scene(scene));
  describe_deliveries();
}

static void make_save(const char *path, const char *save) {
  load(path);
  add_own_kind();
  play_to_end();
  stir(scene);
  write_save(save);
  describe_and_step();
}

static void open_save(const char *path, const char *save) {
  load(path);
  add_own_kind();
  must_play(lurk_restore_scene(scene, bytes, read_save(save), true));
  describe_and_step();
  for (int i = 1; i < TICKS_AFTER_RESTORE; i++) must_play(lurk_step_scene(scene));
}

static void open_scene(const char *path) {
  load(path);
  describe(scene);
  play_to_end();
}

static void print_manifest(void) {
  lurk_world_def def = lurk_default_world();
  uint32_t count;
  must(lurk_create_world(&def, &world, NULL));
  must(lurk_save_snapshot(world, NULL, 0, bytes, sizeof bytes, &count));
  print_directory(bytes, count, true);
  print_surface();
  print_keys();
  lurk_destroy_world(world);
}

int main(int count, char **words) {
  const char *command = count > 1 ? words[1] : "";
  if (strcmp(command, "unused") == 0) return print_unused_keys(words + 2, count - 2) > 0;
  if (strcmp(command, "surface") == 0)
    print_manifest();
  else if (strcmp(command, "tables") == 0 && count == 3)
    print_directory(bytes, read_save(words[2]), false);
  else if (strcmp(command, "save") == 0 && count == 4)
    make_save(words[2], words[3]);
  else if (strcmp(command, "open") == 0 && count == 4)
    open_save(words[2], words[3]);
  else if (strcmp(command, "open") == 0 && count == 3)
    open_scene(words[2]);
  else
    fail("bad usage: see tests/release/main.c");
  lurk_destroy_scene(scene);
  return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
