// Random sequences of public calls, with good, stale and bad arguments, from outside and inside
// hooks, while allocations fail. A call that fails changes nothing, whatever is saved comes back
// with the same hash, and nothing leaks.
//
// An input is a list of records. The first sets up the world, and each of the rest is a call.
#include "../core/backwards.h"
#include "arguments.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A record's bytes. The last four seed its arguments.
enum { WHAT, WILDNESS, SHORTAGE, MEDDLING, SEED, RECORD = 8 };

enum { MOST_RECORDS = 200, MEMORY_LIMIT = 4 << 20 };

static const family *const families[FAMILIES] = {&level_calls, &actor_calls,   &sense_calls,
                                                 &order_calls, &query_calls,   &kind_calls,
                                                 &chart_calls, &machine_calls, &stealth_calls};

static struct {
  size_t bytes;
  uint32_t countdown; // The request that takes this to 0 is refused.
  bool stays_short, is_short;
} heap;

static struct {
  uint8_t bytes[1 << 18];
  uint32_t size;
  uint64_t hash;
  bool has_same_kinds; // A restore does not report every change to them, such as a new fact.
} kept;

static void *allocate(void *context, size_t size) {
  (void)context;
  if (heap.is_short) return NULL;
  if (heap.countdown > 0 && --heap.countdown == 0) {
    heap.is_short = heap.stays_short;
    return NULL;
  }
  void *memory = malloc(size);
  REQUIRE(memory);
  heap.bytes += size;
  return memset(memory, 0xA5, size);
}

static void release(void *context, void *memory, size_t size) {
  (void)context;
  heap.bytes -= size;
  free(memory);
}

static void take_line(void *context, const char *line) {
  (void)context;
  REQUIRE(strlen(line) < LURK_TEXT_SIZE);
}

static lurk_status keep_snapshot(lurk_world *world) {
  uint32_t size;
  kept.size = 0;
  kept.has_same_kinds = true;
  lurk_status status = lurk_save_snapshot(world, NULL, 0, kept.bytes, sizeof kept.bytes, &size);
  if (status == LURK_OK) status = lurk_get_hash(world, &kept.hash);
  if (status == LURK_OK && size <= sizeof kept.bytes) kept.size = size;
  return status;
}

static lurk_status go_back(lurk_world *world) {
  bool is_strict = roll(2);
  uint32_t mismatches;
  uint64_t hash;
  lurk_status status = lurk_restore_snapshot(world, kept.bytes, kept.size, is_strict);
  if (kept.size > 0 && !is_strict && status != LURK_ERROR_BUSY) WORKS(world, status);
  if (status != LURK_OK) return status;
  REQUIRE(lurk_get_mismatches(world, NULL, 0, &mismatches) == LURK_OK);
  if (mismatches == 0 && kept.has_same_kinds && lurk_get_hash(world, &hash) == LURK_OK)
    REQUIRE(hash == kept.hash);
  return status;
}

static lurk_status call_family(const family *calls) {
  uint32_t number = roll(calls->count);
  lurk_status status = calls->call(run_of.world, number);
  if (status == LURK_OK && (calls == &chart_calls || calls == &kind_calls))
    kept.has_same_kinds = false;
  if (is_verbose())
    printf("%s %u: %s\n", calls->name, number, status ? lurk_get_error(run_of.world) : "done");
  return status;
}

void meddle(void) {
  while (run_of.meddling > 0 && roll(3)) {
    run_of.meddling--;
    if (roll(32))
      call_family(families[roll(FAMILIES)]);
    else
      (roll(2) ? keep_snapshot : go_back)(run_of.world);
  }
}

static void run_steps(lurk_world *world) {
  double seconds = any_real(0.25F);
  for (uint32_t left = 1 + roll(4); left > 0; left--) {
    double before = lurk_get_time(world);
    lurk_status status = lurk_step(world, seconds);
    if (seconds >= 0 && seconds <= 1e6) WORKS(world, status);
    if (status == LURK_OK) REQUIRE(lurk_get_time(world) == before + seconds);
    read_events(world);
  }
}

static void calm_down(void) {
  heap.countdown = run_of.meddling = 0;
  heap.is_short = false;
}

static void play(const uint8_t *record) {
  lurk_world *world = run_of.world;
  uint32_t what = record[WHAT] % 16;
  uint64_t before, after;
  lurk_status status = LURK_OK;
  bool is_watched = (record[SHORTAGE] >= 224 || record[WILDNESS] >= 240) && what < 12 &&
                    lurk_get_hash(world, &before) == LURK_OK;
  seed_dice(load_u32(record + SEED));
  run_of.wildness = record[WILDNESS] < 192 ? 0 : 1 + record[WILDNESS] % 8;
  run_of.meddling = record[MEDDLING] < 128 || is_watched ? 0 : record[MEDDLING] % 16;
  heap.countdown = record[SHORTAGE] < 224 ? 0 : 1 + roll(2 << record[SHORTAGE] % 7);
  heap.stays_short = record[SHORTAGE] % 2;
  if (is_verbose()) printf("record of type %u\n", what);
  if (what < 11) {
    status = call_family(families[what % FAMILIES]);
  } else if (what == 11) {
    status = (roll(2) ? keep_snapshot : go_back)(world);
  } else if (what < 15) {
    run_steps(world);
  } else {
    calm_down();
    roll(4) ? roll_back(world, 0.1) : ask_about_world(world, roll(64));
  }
  calm_down();
  if (is_watched && status != LURK_OK && lurk_get_hash(world, &after) == LURK_OK)
    REQUIRE(after == before);
}

static void lay_floor(lurk_world *world) {
  bool is_y_up = run_of.def.space == LURK_3D && run_of.def.up == LURK_UP_Y;
  lurk_navmesh_def def = lurk_default_navmesh(world);
  lurk_vec3 corners[4];
  for (int i = 0; i < 4; i++) {
    float x = i % 2 ? 10 : -10, y = i / 2 ? 10 : -10;
    corners[i] = is_y_up ? lurk_xyz(x, 0, y) : lurk_xy(x, y);
  }
  def.vertices = corners;
  def.indices = (uint32_t[]){0, 1, 2, 1, 3, 2};
  def.vertex_count = 4;
  def.index_count = 6;
  def.polygon_count = 2;
  WORKS(world, lurk_add_navmesh(world, &def, new_id(NAVMESHES)));
}

// Enough that most calls have something to work on.
static void furnish(lurk_world *world) {
  if (roll(4)) lay_floor(world);
  for (int i = 0; i < 3; i++) kind_calls.call(world, 1);
  for (uint32_t i = roll(12); i > 0; i--) call_family(&chart_calls);
  for (uint32_t i = roll(6); i > 0; i--) call_family(&kind_calls);
  for (uint32_t i = roll(6); i > 0; i--) level_calls.call(world, level_calls.count - 1);
  for (uint32_t i = roll(6); i > 0; i--) actor_calls.call(world, actor_calls.count - 1);
}

static bool open_session(const uint8_t *record) {
  static const float scales[] = {1, 1, 1, 1, 1, 0.5F, 32, 0.01F};
  lurk_world_def def = lurk_default_world();
  lurk_chart_def chart = lurk_default_chart();
  seed_dice(load_u32(record + SEED));
  def.space = record[WHAT] % 2;
  def.up = roll(2);
  def.units_per_metre = ANY_OF(scales);
  def.simd = roll(LURK_SIMD_WASM + 1);
  if (!lurk_has_simd(def.simd)) def.simd = LURK_SIMD_BEST;
  def.threads = 1 + roll(3);
  def.parallel_for = run_backwards;
  def.memory_limit = record[SHORTAGE] < 240 ? MEMORY_LIMIT : 20000 + roll(200000);
  def.allocate = chart.allocate = allocate;
  def.release = chart.release = release;
  def.log = chart.log = take_line;
  run_of = (session){.def = def};
  kept.size = 0;
  if (lurk_create_world(&def, &run_of.world, NULL) != LURK_OK) return false;
  REQUIRE(lurk_create_chart(&chart, &run_of.chart, NULL) == LURK_OK);
  furnish(run_of.world);
  return true;
}

static bool run(const uint8_t *bytes, size_t size) {
  if (size < RECORD || !open_session(bytes)) return false;
  for (size_t i = 1; i < size / RECORD && i < MOST_RECORDS; i++) play(bytes + i * RECORD);
  roll_back(run_of.world, 0.1);
  run_of.meddling = bytes[MEDDLING] % 8;
  REQUIRE(lurk_destroy_world(run_of.world) == LURK_OK);
  calm_down();
  for (uint32_t i = 0; i < MACHINES; i++)
    REQUIRE(lurk_destroy_machine(run_of.machines[i]) == LURK_OK);
  REQUIRE(lurk_destroy_chart(run_of.chart) == LURK_OK && heap.bytes == 0);
  return true;
}

static void fill(uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)roll(256);
}

static void make_seeds(seed_fn *keep) {
  uint8_t bytes[100 * RECORD];
  for (uint32_t i = 1; i <= 48; i++) {
    seed_dice(i);
    fill(bytes, sizeof bytes);
    keep(bytes, sizeof bytes);
  }
}

static void mutate(buffer *input) {
  uint8_t fresh[8 * RECORD];
  size_t count = input->size / RECORD, at = RECORD * roll(count), size = RECORD * (1 + roll(8));
  fill(fresh, size);
  switch (count < MOST_RECORDS ? roll(5) : 0) {
  case 0: splice(input, at, size, "", 0); break;
  case 1: splice(input, at, RECORD, fresh, RECORD); break;
  case 2: splice(input, at + roll(SEED), 1, fresh, 1); break;
  default: splice(input, at + RECORD, 0, fresh, size);
  }
}

const fuzz_target target = {run, make_seeds, mutate, 200};
