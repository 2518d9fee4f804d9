#include "support.h"

#include <stdio.h>
#include <stdlib.h>

// SplitMix64.
uint64_t scramble(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9u;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBu;
  return bits ^ (bits >> 31);
}

uint64_t seed_for(const char *name, uint64_t seed) {
  for (; *name; name++) seed = scramble(seed + (uint8_t)*name);
  return seed;
}

static uint64_t draw(dice *d) {
  d->state += 0x9E3779B97F4A7C15u;
  return scramble(d->state);
}

int roll(dice *d, int sides) { return (int)(((draw(d) >> 32) * (uint64_t)sides) >> 32); }

int between(dice *d, int low, int high) { return low + roll(d, high - low + 1); }

bool one_in(dice *d, int times) { return roll(d, times) == 0; }

double uniform(dice *d, double low, double high) {
  return low + (high - low) * ((double)(draw(d) >> 11) * 0x1p-53);
}

vec whole_vec(dice *d, int axes, int reach) {
  vec v = {{0}};
  for (int i = 0; i < axes; i++) v.at[i] = between(d, -reach, reach);
  return v;
}

vec uniform_vec(dice *d, int axes, double reach) {
  vec v = {{0}};
  for (int i = 0; i < axes; i++) v.at[i] = uniform(d, -reach, reach);
  return v;
}

lurk_vec3 nudge(dice *d, int axes, lurk_vec3 point) {
  vec v = widen(point);
  int chosen = roll(d, axes);
  for (int i = 0; i < axes; i++) {
    if (i != chosen && !one_in(d, 4)) continue;
    v.at[i] = nextafterf((float)v.at[i], one_in(d, 2) ? INFINITY : -INFINITY);
  }
  return narrow(v);
}

static _Noreturn void give_up(const char *why) {
  fflush(stdout);
  fprintf(stderr, "cannot go on: %s\n", why);
  abort();
}

void *zeroed(size_t count, size_t size) {
  void *memory = calloc(count ? count : 1, size);
  if (!memory) give_up("out of memory");
  return memory;
}

void must(const lurk_world *world, lurk_status status) {
  if (status != LURK_OK) give_up(lurk_get_error(world));
}

lurk_world *must_create(const lurk_world_def *def) {
  lurk_world *world = NULL;
  lurk_message error;
  if (lurk_create_world(def, &world, &error) != LURK_OK) give_up(error.text);
  lurk_world_def used = lurk_default_world();
  must(world, lurk_get_world(world, &used));
  if (def->simd != LURK_SIMD_BEST && used.simd != def->simd) give_up("another kernel is in use");
  return world;
}

int list_kernels(lurk_simd kernels[MAX_KERNELS]) {
  int count = 0;
  kernels[count++] = LURK_SIMD_SCALAR;
  for (int kernel = LURK_SIMD_SSE2; kernel <= LURK_SIMD_WASM; kernel++)
    if (lurk_has_simd((lurk_simd)kernel)) kernels[count++] = (lurk_simd)kernel;
  return count;
}

const char *kernel_name(lurk_simd kernel) {
  static const char *const names[] = {"best", "scalar", "sse2", "avx2", "neon", "wasm"};
  return names[kernel];
}
