// Snapshots and saved navmeshes, changed behind a good checksum. One is refused and changes
// nothing, or else the world still works.
//
// An input is a byte that chooses the world, and then the saved bytes.
#define _POSIX_C_SOURCE 200809L

#include "saving.h"
#include "tour.h"

#include <stdlib.h>

enum { WORLDS = 6, MOST_TABLES = 96 };

static snapshot saved;

static void open_world(uint8_t choice) {
  static const unsigned spaces[] = {IN_2D, Y_UP, IN_2D, Z_UP};
  // Outside a test, cmocka would otherwise leave without a word.
  setenv("CMOCKA_TEST_ABORT", "1", 0);
  choice %= WORLDS;
  place = (placement){.space = spaces[choice % LENGTH(spaces)], .scale = 1};
  open_brawl(1 + choice);
}

static bool is_navmesh(const uint8_t *bytes, size_t size) {
  return size >= 12 && memcmp(bytes, "LURKNAV", 7) == 0;
}

static void play_on(uint32_t choice) {
  ask_about_world(world, choice);
  roll_back(world, 1.0 / 20);
  change_world(world, choice);
  WORKS(world, lurk_step(world, 0.5));
  roll_back(world, 1.0 / 20);
}

static void walk_on(lurk_id mesh) {
  lurk_navmesh_info info = navmesh_info(mesh);
  lurk_vec3 from, to;
  lurk_path path;
  bool found;
  assert_ok(lurk_remove_navmesh(world, navmesh));
  add_door(-3, 3);
  assert_ok(lurk_find_walkable(world, mesh, at(-9, -9), &from, &found));
  if (lurk_find_random_point(world, mesh, from, 30, 1, &to, &found) == LURK_OK)
    lurk_find_path(world, mesh, from, to, &path);
  lurk_find_path(world, mesh, info.min, info.max, &path);
  for (int i = 0; i < 3; i++) go_to(add_actor(4 * i - 8, i, GUARDS), at(9, 9 - 8 * i));
  assert_ok(lurk_save_navmesh(world, mesh, saved.bytes, sizeof saved.bytes, &saved.count));
  if (saved.count <= sizeof saved.bytes) lurk_load_navmesh(world, saved.bytes, saved.count, NULL);
}

// From a block of just their size, so that a sanitizer sees any read past the end.
static lurk_status load(const uint8_t *bytes, size_t size, lurk_id *mesh) {
  uint8_t *copy = malloc(size);
  REQUIRE(copy);
  memcpy(saved.bytes, bytes, saved.count = (uint32_t)size);
  if (is_navmesh(bytes, size))
    reseal_navmesh(saved.bytes, size);
  else
    reseal(&saved);
  memcpy(copy, saved.bytes, size);
  lurk_status status = is_navmesh(bytes, size)
                           ? lurk_load_navmesh(world, copy, saved.count, mesh)
                           : lurk_restore_snapshot(world, copy, saved.count, false);
  free(copy);
  return status;
}

static bool run(const uint8_t *bytes, size_t size) {
  if (size < 9) return false;
  lurk_id mesh = LURK_NONE;
  open_world(bytes[0]);
  for (int i = 0; i < (bytes[0] & 128 ? 4 : 2); i++) play_half_tick();
  uint64_t before = state_hash();
  lurk_status status = load(bytes + 1, size - 1, &mesh);
  if (status == LURK_OK) {
    if (mesh) walk_on(mesh);
    play_on(load_u32(saved.bytes + saved.count - 4) >> 8);
  } else {
    REQUIRE(*lurk_get_error(world) && state_hash() == before);
  }
  // Nothing so small may hold this much.
  REQUIRE(heap.live_bytes < 64 << 20);
  close_world();
  return status == LURK_OK;
}

// Solids that are added in play are saved whole, and the game itself adds only boxes.
static void add_each_shape(void) {
  lurk_vec3 points[] = {local(0, 0, 0), local(1, 0, 0), local(1, 1, 0), local(0, 1, 2)};
  for (uint32_t shape = LURK_SHAPE_CAPSULE; shape <= LURK_SHAPE_MESH; shape++) {
    lurk_solid_def def = solid_def(shape);
    def.position = at(2.0 * shape - 12, 6);
    def.b = points[3];
    def.radius = 0.5F;
    def.points = points;
    def.point_count = LENGTH(points);
    def.indices = (uint32_t[]){0, 1, 2, 0, 2, 3};
    def.tiles = (uint8_t[]){1, 0, 0, 1};
    def.heights = (float[]){0, 1, 0.5F, 0};
    def.triangle_count = def.columns = def.rows = 2;
    lurk_add_solid(world, &def, NULL); // Each space refuses the other's shapes.
  }
}

static void keep_saved(seed_fn *keep, uint8_t choice) {
  memmove(saved.bytes + 1, saved.bytes, saved.count);
  saved.bytes[0] = choice;
  keep(saved.bytes, saved.count + 1);
}

static void make_seeds(seed_fn *keep) {
  for (uint32_t choice = 0; choice < WORLDS; choice++) {
    open_world(choice);
    assert_ok(lurk_save_navmesh(world, navmesh, saved.bytes, sizeof saved.bytes, &saved.count));
    if (choice < 4) keep_saved(keep, choice);
    for (int i = 1; i <= 122; i++) {
      play_half_tick();
      if (i == 100 && choice < 2) add_each_shape();
      if (i != 21 && i != 73 && i != 122) continue;
      save(&saved);
      keep_saved(keep, i == 73 ? choice + 22 * WORLDS : choice);
    }
    close_world();
  }
}

// Places are offsets into the input.
typedef struct table {
  size_t rows_at, count_at, members_at;
  uint64_t row_count, member_count, row_size;
} table;

static const uint8_t widths[] = {1, 1, 4, 8, 4, 8};

// Moves past a name and the two numbers after it.
static bool read_entry(const buffer *input, size_t *at, uint64_t *first, uint64_t *second) {
  const uint8_t *end = memchr(input->bytes + *at, 0, input->size - *at);
  if (!end || (*at = (size_t)(end - input->bytes) + 9) > input->size) return false;
  *first = load_u32(end + 1);
  *second = load_u32(end + 5);
  return true;
}

// Lists the tables that have rows, for as far as the directory makes sense.
static uint32_t list_tables(const buffer *input, table tables[MOST_TABLES]) {
  if (input->size < 25) return 0;
  size_t end = input->size - 12, length = load_u32(input->bytes + end), rows_at = 13;
  uint32_t count = 0;
  if (length > end - rows_at) return 0;
  for (size_t at = end - length; at < end && count < MOST_TABLES;) {
    table t = {.rows_at = rows_at};
    if (!read_entry(input, &at, &t.row_count, &t.member_count)) break;
    t.count_at = at - 8;
    t.members_at = at;
    for (uint64_t i = 0, type, many; i < t.member_count; i++) {
      if (!read_entry(input, &at, &type, &many) || type >= LENGTH(widths)) return count;
      t.row_size += widths[type] * many;
    }
    if (t.row_size > end || (rows_at += t.row_count * t.row_size) > end) break;
    if (t.row_count * t.row_size > 0) tables[count++] = t;
  }
  return count;
}

static void mutate_number(uint8_t *at, uint64_t type) {
  float single;
  double real;
  switch (type) {
  case LURK_MEMBER_BYTE: *at = (uint8_t)awkward_integer(*at); break;
  case LURK_MEMBER_BOOL: *at = !*at; break;
  case LURK_MEMBER_FLOAT:
    memcpy(&single, at, sizeof single);
    single = (float)awkward_real(single);
    memcpy(at, &single, sizeof single);
    break;
  case LURK_MEMBER_DOUBLE:
    memcpy(&real, at, sizeof real);
    real = awkward_real(real);
    memcpy(at, &real, sizeof real);
    break;
  default:
    if (type == LURK_MEMBER_INT64 && roll(3) == 0) at += 4;
    store_u32(at, awkward_integer(load_u32(at)));
  }
}

static void mutate_member(buffer *input, const table *t, size_t row, size_t other) {
  uint64_t type = 0, many = 0;
  size_t at = t->members_at, offset = 0;
  for (uint32_t left = 1 + roll(t->member_count); left > 0; left--) {
    offset += widths[type] * many;
    read_entry(input, &at, &type, &many);
  }
  if (many == 0) return;
  // A table of bytes holds numbers too: shapes, and states' data.
  if (t->row_size == 1 && row + 8 <= t->rows_at + t->row_count)
    mutate_number(input->bytes + row, roll(LENGTH(widths)));
  else if (roll(4) == 0)
    memmove(input->bytes + row + offset, input->bytes + other + offset, widths[type] * many);
  else
    mutate_number(input->bytes + row + offset + widths[type] * roll(many), type);
}

static void mutate(buffer *input) {
  table tables[MOST_TABLES];
  if (input->size > 24 && is_navmesh(input->bytes + 1, input->size - 1)) {
    uint8_t *word = input->bytes + 13 + 4 * roll((input->size - 13) / 4);
    if (roll(3) == 0 && word - input->bytes > 48)
      memcpy(word, word - 4 * (1 + roll(9)), 4);
    else
      mutate_number(word, roll(3) ? LURK_MEMBER_INT32 : LURK_MEMBER_FLOAT);
    return;
  }
  uint32_t count = list_tables(input, tables), how = roll(16);
  if (count == 0) return;
  // Tables with many members get more turns.
  const table *t = &tables[roll(count)], *rival = &tables[roll(count)];
  if (rival->member_count > t->member_count) t = rival;
  size_t row = t->rows_at + t->row_size * roll(t->row_count);
  size_t other = t->rows_at + t->row_size * roll(t->row_count);
  if (how < 2) {
    store_u32(input->bytes + t->count_at, (uint32_t)t->row_count + (how ? 1 : -1));
    splice(input, row, how ? 0 : t->row_size, input->bytes + other, how ? t->row_size : 0);
  } else {
    mutate_member(input, t, row, other);
  }
}

const fuzz_target target = {run, make_seeds, mutate, 500};
