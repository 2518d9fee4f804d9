#include "support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void fail(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("lurk-bench: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  exit(EXIT_FAILURE);
}

void must(const lurk_world *world, lurk_status status) {
  if (status != LURK_OK) fail("%s", lurk_get_error(world));
}

lurk_world *create_world(const lurk_world_def *def) {
  lurk_world *world;
  lurk_message error;
  if (lurk_create_world(def, &world, &error) != LURK_OK) fail("%s", error.text);
  return world;
}

const char *const *simd_names(void) {
  const lurk_field *field;
  for (uint32_t i = 0; (field = lurk_get_field(LURK_DEF_WORLD, i)); i++)
    if (field->offset == offsetof(lurk_world_def, simd)) return field->names;
  fail("the world's def has no field for simd");
}

void *allocate(size_t count, size_t size) {
  void *memory = calloc(count ? count : 1, size);
  if (!memory) fail("out of memory");
  return memory;
}

void *grow(void *items, size_t count, size_t size) {
  bool is_full = (count & (count - 1)) == 0;
  if (!is_full) return items;
  void *larger = realloc(items, (count ? 2 * count : 1) * size);
  if (!larger) fail("out of memory");
  return larger;
}

// SplitMix64.
static uint32_t random_bits(uint64_t *state) {
  uint64_t z = *state += 0x9E3779B97F4A7C15u;
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
  z = (z ^ z >> 27) * 0x94D049BB133111EBu;
  return (uint32_t)((z ^ z >> 31) >> 32);
}

float random_between(uint64_t *state, float low, float high) {
  return low + (high - low) * ((float)(random_bits(state) >> 8) * 0x1p-24f);
}

uint32_t random_below(uint64_t *state, uint32_t limit) {
  return (uint32_t)((uint64_t)random_bits(state) * limit >> 32);
}

const char *find_level(const char *name) {
  static char path[4096];
  const char *folder = getenv("LURK_LEVELS");
  if (!folder || !*folder) return NULL;
  snprintf(path, sizeof path, "%s/%s", folder, name);
  return access(path, R_OK) == 0 ? path : NULL;
}
