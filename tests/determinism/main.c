// Usage: games play|resume KERNELS THREADS PREFIX
//
// Prints a line of hashes for each stretch of each game. `play` also saves each game before its
// last stretch, to PREFIX and the game's name. `resume` restores those, and plays only that
// stretch. If this processor lacks the kernels, the exit status is 77.
#include "game.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STRETCH = 16, STRETCHES = 3, SHARED_LOOKS = 256, MOST_BYTES = 1 << 22, SKIPPED = 77 };

static const game_def games[] = {
    {"baked", LURK_2D, LURK_UP_Y, true, LURK_NO_BUDGET, 4000, 1},
    {"given", LURK_2D, LURK_UP_Y, false, 1000, 300, 2},
    {"y-up", LURK_3D, LURK_UP_Y, false, LURK_NO_BUDGET, 4000, 3},
    {"z-up", LURK_3D, LURK_UP_Z, false, 1000, 300, 4},
};

static const char *const kernels[] = {"best", "scalar", "sse2", "avx2", "neon", "wasm"};

typedef struct run_options {
  lurk_simd simd;
  uint32_t threads;
  const char *prefix;
} run_options;

// What has happened in any game, so that the games cannot quietly stop testing something.
static struct {
  bool events[LURK_EVENT_LAST + 1], senses[LURK_SENSE_LAST + 1];
  bool shared_looks[LURK_3D + 1], put_off_looks, put_off_paths, watched_angel, search_map;
} seen;

static unsigned char snapshot[MOST_BYTES];

static void observe(game_state *game) {
  lurk_event event;
  for (uint32_t i = 0; lurk_get_events(game->world, i, &event, 1); i++) {
    seen.events[event.type] = true;
    if (event.type == LURK_EVENT_NOTICED) seen.senses[event.sense] = true;
    if (event.type == LURK_EVENT_STATE && !strcmp(event.to, "staring")) seen.watched_angel = true;
    uint32_t cells = 0;
    if (lurk_exists(game->world, event.actor))
      MUST(game, lurk_get_search_cells(game->world, event.actor, NULL, 0, &cells));
    seen.search_map |= cells > 1;
  }
  lurk_statistics did;
  MUST(game, lurk_get_statistics(game->world, &did));
  seen.shared_looks[game->def->space] |= did.looks >= SHARED_LOOKS;
  seen.put_off_looks |= did.looks_put_off > 0;
  seen.put_off_paths |= did.paths_waiting > 0;
}

static void require(bool happened, const char *what) {
  if (!happened) fail("No game had this", what);
}

static void require_everything(void) {
  for (uint32_t type = 0; type <= LURK_EVENT_FOUND; type++)
    if (type != LURK_EVENT_LOOPED) require(seen.events[type], lurk_event_name(type));
  for (uint32_t sense = 0; sense <= LURK_SENSE_HOST; sense++)
    if (lurk_sense_name(sense)) require(seen.senses[sense], lurk_sense_name(sense));
  require(seen.shared_looks[LURK_2D] && seen.shared_looks[LURK_3D], "enough looks for threads");
  require(seen.put_off_looks && seen.put_off_paths, "work that a budget put off");
  require(seen.watched_angel, "an angel that was watched");
  require(seen.search_map, "a search map");
}

static game_state open_game(const game_def *def, const run_options *options) {
  game_state game = {.def = def, .now.random = def->seed};
  lurk_world_def world = lurk_default_world();
  lurk_message error;
  world.space = def->space;
  world.up = def->up;
  world.ray_budget = def->ray_budget;
  world.path_budget = def->path_budget;
  world.seed = def->seed;
  world.simd = options->simd;
  world.threads = options->threads;
  if (lurk_create_world(&world, &game.world, &error) != LURK_OK) fail(def->name, error.text);
  build_level(&game);
  add_kinds(&game);
  MUST(&game, lurk_seal_level(game.world));
  return game;
}

static void play_stretch(game_state *game) {
  uint64_t state, events = 0;
  for (uint32_t i = 0; i < STRETCH; i++) {
    play_tick(game);
    observe(game);
    events = hash_step(game, events);
  }
  uint64_t queries = hash_queries(game, 0);
  MUST(game, lurk_get_hash(game->world, &state));
  bool is_last = game->now.tick == (uint64_t)STRETCH * STRETCHES;
  printf("%s %s tick %" PRIu64 " state %016" PRIx64 " events %016" PRIx64 " queries %016" PRIx64
         "\n",
         game->def->name, is_last ? "ends" : "passes", game->now.tick, state, events, queries);
}

static FILE *open_file(const game_state *game, const run_options *options, const char *mode) {
  char path[4096];
  snprintf(path, sizeof path, "%s%s", options->prefix, game->def->name);
  FILE *file = fopen(path, mode);
  if (!file) fail(path, "cannot be opened");
  return file;
}

static void play(game_state *game, const run_options *options) {
  uint32_t size;
  add_cast(game);
  for (uint32_t i = 1; i < STRETCHES; i++) play_stretch(game);
  MUST(game,
       lurk_save_snapshot(game->world, &game->now, sizeof game->now, snapshot, MOST_BYTES, &size));
  if (size > MOST_BYTES) fail(game->def->name, "its snapshot is too large");
  FILE *file = open_file(game, options, "wb");
  size_t written = fwrite(snapshot, 1, size, file);
  if (fclose(file) != 0 || written != size) fail(options->prefix, "cannot be written");
  play_stretch(game);
}

static void resume(game_state *game, const run_options *options) {
  FILE *file = open_file(game, options, "rb");
  uint32_t size = (uint32_t)fread(snapshot, 1, MOST_BYTES, file), note_size;
  const void *note;
  fclose(file);
  MUST(game, lurk_restore_snapshot(game->world, snapshot, size, true));
  MUST(game, lurk_find_snapshot_note(snapshot, size, &note, &note_size, NULL));
  if (note_size != sizeof game->now) fail(options->prefix, "is not from this program");
  memcpy(&game->now, note, sizeof game->now);
  play_stretch(game);
}

static lurk_simd find_kernels(const char *name) {
  for (uint32_t i = 0; i < COUNT(kernels); i++)
    if (!strcmp(name, kernels[i])) return (lurk_simd)i;
  fail(name, "is not best, scalar, sse2, avx2, neon or wasm");
}

int main(int count, char **arguments) {
  bool plays = count == 5 && !strcmp(arguments[1], "play");
  if (!plays && (count != 5 || strcmp(arguments[1], "resume") != 0))
    fail("Usage", "games play|resume KERNELS THREADS PREFIX");
  run_options options = {find_kernels(arguments[2]), (uint32_t)strtoul(arguments[3], NULL, 10),
                         arguments[4]};
  if (!lurk_has_simd(options.simd)) return SKIPPED;
  for (uint32_t i = 0; i < COUNT(games); i++) {
    game_state game = open_game(&games[i], &options);
    (plays ? play : resume)(&game, &options);
    MUST(&game, lurk_destroy_world(game.world));
  }
  if (plays) require_everything();
  return EXIT_SUCCESS;
}
