#include "runner.h"

#include "vec.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FAR 100000.0

lurk_world *world;
placement place;
heap_record heap;
char logged[8192];

static bool running;
static uint64_t random_state;

static void *allocate(void *context, size_t size) {
  heap_record *record = context;
  if (++record->requests == record->refuse) return NULL;
  void *memory = malloc(size);
  if (!memory) return NULL;
  memset(memory, 0xA5, size); // So that nothing works only because fresh memory is zero.
  record->live_bytes += size;
  return memory;
}

static void release(void *context, void *memory, size_t size) {
  heap_record *record = context;
  record->live_bytes -= size;
  free(memory);
}

static void keep_line(void *context, const char *line) {
  (void)context;
  size_t used = strlen(logged);
  (void)snprintf(logged + used, sizeof logged - used, "%s\n", line);
}

lurk_world_def world_def(void) {
  lurk_world_def def = lurk_default_world();
  def.space = place.space == IN_2D ? LURK_2D : LURK_3D;
  def.up = place.space == Z_UP ? LURK_UP_Z : LURK_UP_Y;
  def.simd = place.simd;
  def.units_per_metre = place.scale;
  def.allocate = allocate;
  def.release = release;
  def.log = keep_line;
  def.context = &heap;
  return def;
}

void close_world(void) {
  assert_int_equal(lurk_destroy_world(world), LURK_OK);
  world = NULL;
  assert_int_equal(heap.live_bytes, 0);
}

void restart_with(const lurk_world_def *def) {
  close_world();
  logged[0] = '\0';
  lurk_message error;
  if (lurk_create_world(def, &world, &error) != LURK_OK) fail_msg("%s", error.text);
}

void restart(void) {
  lurk_world_def def = world_def();
  restart_with(&def);
}

static void run_once(const test_case *test) {
  running = true;
  heap = (heap_record){0};
  seed_random(1);
  restart();
  test->body();
  close_world();
  running = false;
}

static void run_in_each_frame(const test_case *test, unsigned space, lurk_simd simd, float scale) {
  static const struct {
    unsigned needs;
    float degrees;
    bool mirrored, far;
  } frames[] = {
      {0, 0, false, false},       {MOVED, 0, true, false},     {MOVED, 90, false, false},
      {MOVED, 180, false, false}, {MOVED, 0, false, true},     {MOVED, 270, true, true},
      {TURNED, 37, false, false}, {TURNED, -112, true, false},
  };
  for (uint32_t i = 0; i < COUNT(frames); i++) {
    if (frames[i].needs & ~test->where) continue;
    place = (placement){space, simd, scale, frames[i].degrees, frames[i].mirrored, frames[i].far};
    run_once(test);
  }
}

void run_case(void **state) {
  const test_case *test = *state;
  if (!(test->where & ALL_SPACES)) fail_msg("The test names no space to run in");
  for (unsigned space = IN_2D; space <= Z_UP; space *= 2) {
    for (lurk_simd simd = LURK_SIMD_BEST; simd <= LURK_SIMD_WASM; simd++) {
      bool wanted = (simd == LURK_SIMD_BEST) == !(test->where & MOVED);
      if (!(test->where & space) || !wanted || !lurk_has_simd(simd)) continue;
      run_in_each_frame(test, space, simd, 1);
      if (test->where & PIXELS) run_in_each_frame(test, space, simd, 32);
    }
  }
}

int finish_case(void **state) {
  (void)state;
  if (!running) return 0;
  static const char *const spaces[] = {[IN_2D] = "2D", [Y_UP] = "Y up", [Z_UP] = "Z up"};
  print_error("Failed in %s, kernel %d, scale %g, turned %g%s%s\n", spaces[place.space],
              (int)place.simd, place.scale, place.degrees, place.mirrored ? ", mirrored" : "",
              place.far ? ", far away" : "");
  (void)lurk_destroy_world(world);
  world = NULL;
  running = false;
  return 0;
}

static lurk_vec3 on_world_axes(double x, double y, double height) {
  if (place.space == Y_UP) return lurk_xyz((float)x, (float)height, (float)-y);
  return lurk_xyz((float)x, (float)y, place.space == Z_UP ? (float)height : 0);
}

static lurk_vec3 carry(double x, double y, double height, double shift) {
  double cosine = cos(place.degrees * RADIANS_PER_DEGREE);
  double sine = sin(place.degrees * RADIANS_PER_DEGREE);
  if (fmod(place.degrees, 90) == 0) {
    cosine = round(cosine);
    sine = round(sine);
  }
  if (place.mirrored) y = -y;
  return on_world_axes((x * cosine - y * sine) * place.scale + shift,
                       (x * sine + y * cosine) * place.scale - shift, height * place.scale);
}

lurk_vec3 at_height(double x, double y, double height) {
  return carry(x, y, height, place.far ? FAR : 0);
}

lurk_vec3 at(double x, double y) { return at_height(x, y, 0); }

lurk_vec3 towards(double x, double y, double height) { return carry(x, y, height, 0); }

lurk_vec3 at_bearing(double degrees, double distance) {
  double angle = degrees * RADIANS_PER_DEGREE;
  return at(distance * cos(angle), distance * sin(angle));
}

double metres_along(lurk_vec3 axis, lurk_vec3 from, lurk_vec3 to) {
  return dot(widen(axis), minus(widen(to), widen(from))) / place.scale / place.scale;
}

double x_of(lurk_vec3 point) { return metres_along(towards(1, 0, 0), at(0, 0), point); }
double y_of(lurk_vec3 point) { return metres_along(towards(0, 1, 0), at(0, 0), point); }
double height_of(lurk_vec3 point) { return metres_along(towards(0, 0, 1), at(0, 0), point); }

lurk_vec3 local(double x, double y, double height) {
  return on_world_axes(x * place.scale, (place.mirrored ? -y : y) * place.scale,
                       height * place.scale);
}

lurk_quat turned(float degrees) {
  lurk_vec3 up = place.space == Y_UP ? lurk_xyz(0, 1, 0) : lurk_xyz(0, 0, 1);
  return lurk_rotation(up, place.degrees + (place.mirrored ? -degrees : degrees));
}

double slack(void) { return (place.far ? 0.02 : 0.001) * place.scale; }

void seed_random(uint64_t seed) { random_state = seed * 0x9E3779B97F4A7C15U; }

int random_int(int low, int high) {
  random_state = random_state * 6364136223846793005U + 1442695040888963407U;
  return low + (int)((random_state >> 33) % (uint64_t)(high - low + 1));
}

double random_real(double low, double high) {
  return low + (high - low) * random_int(0, 1 << 24) / (1 << 24);
}

bool one_in(int n) { return random_int(1, n) == 1; }
