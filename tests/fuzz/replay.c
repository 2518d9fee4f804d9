// The driver that needs no libFuzzer.
//
//   (no arguments)   runs the seeds, then seeded mutations of them, $LURK_ROUNDS times over
//   --seeds FOLDER   writes the seeds there
//   FILE...          runs those inputs
#include "../core/setting.h"
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static buffer seeds[64];
static uint32_t seed_count;
static uint8_t room[LONGEST_INPUT];

static uint8_t *copy_of(const void *bytes, size_t size) {
  uint8_t *copy = malloc(size ? size : 1);
  REQUIRE(copy);
  return memcpy(copy, bytes, size);
}

static void keep_seed(const void *bytes, size_t size) {
  REQUIRE(seed_count < LENGTH(seeds) && size <= LONGEST_INPUT);
  seeds[seed_count++] = (buffer){copy_of(bytes, size), size};
}

// From a block of just its size, so that a sanitizer sees any read past the end.
static bool run(buffer input) {
  uint8_t *copy = copy_of(input.bytes, input.size);
  bool is_taken = target.run(copy, input.size);
  free(copy);
  return is_taken;
}

static void write_seeds(const char *folder) {
  target.make_seeds(keep_seed);
  for (uint32_t i = 0; i < seed_count; i++) {
    char path[4096];
    snprintf(path, sizeof path, "%s/seed-%u", folder, i);
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(seeds[i].bytes, 1, seeds[i].size, file) == seeds[i].size);
    REQUIRE(fclose(file) == 0);
  }
}

static void run_file(const char *path) {
  FILE *file = fopen(path, "rb");
  REQUIRE(file);
  buffer input = {room, fread(room, 1, sizeof room, file)};
  fclose(file);
  printf("%s: %s\n", path, run(input) ? "taken" : "refused");
}

static void run_mutations(void) {
  uint32_t count = target.short_run * rounds(), taken = 0;
  target.make_seeds(keep_seed);
  REQUIRE(seed_count > 0);
  for (uint32_t i = 0; i < seed_count; i++) REQUIRE(run(seeds[i]));
  for (uint32_t i = 0; i < count; i++) {
    const buffer *seed = &seeds[i % seed_count];
    buffer input = {memcpy(room, seed->bytes, seed->size), seed->size};
    seed_dice(i + 1);
    for (uint32_t left = 1 + roll(3); left > 0; left--)
      (roll(8) ? target.mutate : mutate_bytes)(&input);
    taken += run(input);
  }
  printf("%u seeds and %u mutations, of which %u were taken\n", seed_count, count, taken);
  // Mutations that are all turned away at the door would test little.
  REQUIRE(taken >= count / 10);
}

int main(int count, char **arguments) {
  setvbuf(stdout, NULL, _IOLBF, BUFSIZ); // So that a crash loses nothing.
  if (count == 1)
    run_mutations();
  else if (count == 3 && strcmp(arguments[1], "--seeds") == 0)
    write_seeds(arguments[2]);
  else
    for (int i = 1; i < count; i++) run_file(arguments[i]);
  return 0;
}
