// Saving a navmesh, and loading it again.
#include "level.h"

#include <stdlib.h>

static uint8_t saved[1 << 16];

static uint32_t save(void) {
  uint32_t count = 0;
  assert_ok(lurk_save_navmesh(world, navmesh, saved, sizeof saved, &count));
  assert_in_range(count, 1, sizeof saved - 1);
  return count;
}

static uint32_t save_a_yard(void) {
  add_yard();
  add_wall(0, -4, 0, 3);
  return save();
}

static void a_loaded_navmesh_needs_none_of_the_solids_that_shaped_it(void) {
  uint32_t count = save_a_yard();
  lurk_navmesh_info before = navmesh_info(navmesh);
  restart();
  assert_ok(lurk_load_navmesh(world, saved, count, &navmesh));
  memset(saved, 0, count);
  lurk_navmesh_info after = navmesh_info(navmesh);
  assert_near(after.area / before.area, 1, rounding());
  assert_true(after.radius == before.radius && after.island_count == 1);
  lurk_path path = path_across(navmesh);
  assert_as_short_as(path, way_round((spot){-5, 0}, (spot){0, 3}, (spot){5, 0}, BODY));
  assert_at_least(path_to_box(path, 0, -4, 0, 3), BODY - rounding());
  add_divider(3, 11);
  assert_between(crossing_of(path_across(navmesh)), -5, -4);
}

static void what_belongs_to_the_world_is_left_out(void) {
  uint32_t count = save_a_yard();
  static uint8_t plain[sizeof saved];
  memcpy(plain, saved, count);
  add_door(3, 11);
  lurk_solid_def crate = wall_def(5, 5, 6, 6), mud = wall_def(-8, -8, -2, -2);
  crate.movable = true;
  mud.blocks = LURK_BLOCKS_NOTHING;
  mud.cost = 5;
  add_solid(crate);
  add_solid(mud);
  add_link(link_def(at(-1, 0), at(1, 0)));
  add_barrier(guard, at(-9, 1), at(9, 2));
  uint64_t path = hash_path(0, path_across(guard));
  assert_int_equal(save(), count);
  assert_memory_equal(saved, plain, count);
  assert_int_equal(hash_path(0, path_across(guard)), path);
}

static void a_short_buffer_gets_the_whole_count_and_is_not_overrun(void) {
  uint32_t whole = save_a_yard(), count = 0;
  assert_ok(lurk_save_navmesh(world, navmesh, NULL, 0, &count));
  assert_int_equal(count, whole);
  uint8_t start[12] = {0};
  assert_ok(lurk_save_navmesh(world, navmesh, start, 11, &count));
  assert_int_equal(count, whole);
  assert_memory_equal(start, saved, 11);
  assert_int_equal(start[11], 0);
}

// The copy is of the exact size and at an odd address, for the sanitizers to judge.
static lurk_status load_a_copy(uint32_t count) {
  uint8_t *copy = malloc(count + 1);
  if (!copy) return LURK_ERROR_MEMORY;
  lurk_status status = lurk_load_navmesh(world, memcpy(copy + 1, saved, count), count, NULL);
  free(copy);
  return status;
}

static void bytes_cut_short_or_run_on_are_refused(void) {
  uint32_t whole = save_a_yard();
  for (uint32_t count = 0; count <= whole + 1; count++)
    assert_int_equal(load_a_copy(count), count == whole ? LURK_OK : LURK_ERROR_ARGUMENT);
}

static void bytes_with_any_one_bit_flipped_are_refused(void) {
  uint32_t count = save_a_yard();
  for (uint32_t bit = 0; bit < 8 * count; bit++) {
    saved[bit / 8] ^= (uint8_t)(1U << bit % 8);
    if (load_a_copy(count) != LURK_ERROR_ARGUMENT) fail_msg("Bit %u may flip", (unsigned)bit);
    saved[bit / 8] ^= (uint8_t)(1U << bit % 8);
  }
}

static void a_navmesh_saved_with_another_axis_up_is_refused(void) {
  uint32_t count = save_a_yard();
  lurk_world_def def = world_def();
  def.space = LURK_3D;
  def.up = place.space == Y_UP ? LURK_UP_Z : LURK_UP_Y;
  restart_with(&def);
  assert_int_equal(load_a_copy(count), LURK_ERROR_ARGUMENT);
}

static void a_navmesh_with_no_ground_left_is_saved_and_loaded(void) {
  add_yard();
  add_wall(-11, -11, 11, 11);
  assert_ok(lurk_load_navmesh(world, saved, save(), &navmesh));
  assert_int_equal(path_across(navmesh).outcome, LURK_PATH_NONE);
}

// Sets a field, and the CRC-32 that then goes with it.
static void forge(uint32_t count, uint32_t offset, uint32_t value) {
  for (uint32_t i = 0; i < 4; i++) saved[offset + i] = (uint8_t)(value >> 8 * i);
  reseal_navmesh(saved, count);
}

static void an_impossible_field_behind_a_good_checksum_is_refused(void) {
  enum { FORMAT = 8, SPACE = 12, EXPONENT = 16, RADIUS = 20, CORNERS = 36, COST = 40, X = 44 };
  const uint32_t lies[][2] = {{SPACE, 3},      {EXPONENT, 1000}, {RADIUS, UINT32_MAX}, {CORNERS, 0},
                              {CORNERS, 1000}, {COST, 0},        {X, INT32_MAX}};
  uint32_t count = save_a_yard();
  size_t held = heap.live_bytes;
  forge(count, FORMAT, 2);
  assert_refused(load_a_copy(count), LURK_ERROR_UNSUPPORTED, "format 2");
  assert_int_equal(heap.live_bytes, held);
  for (uint32_t i = 0; i < COUNT(lies); i++) {
    forge(save(), lies[i][0], lies[i][1]);
    assert_bad(load_a_copy(count), "damaged");
  }
  forge(save(), FORMAT, 1);
  assert_ok(load_a_copy(count));
}

enum { QUESTIONS = 12 };

static uint32_t levels_loaded;

static void check_saving(void) {
  static uint8_t bytes[1 << 20];
  lurk_vec3 from[QUESTIONS], to[QUESTIONS];
  uint32_t outcomes[QUESTIONS], count = 0;
  for (int i = 0; i < QUESTIONS; i++) {
    if (!find_free_place(&from[i]) || !find_free_place(&to[i])) return;
    outcomes[i] = find_path(navmesh, from[i], to[i]).outcome;
  }
  lurk_navmesh_info before = navmesh_info(navmesh);
  assert_ok(lurk_save_navmesh(world, navmesh, bytes, sizeof bytes, &count));
  assert_in_range(count, 1, sizeof bytes);
  assert_ok(lurk_remove_navmesh(world, navmesh));
  assert_ok(lurk_load_navmesh(world, bytes, count, &navmesh));
  require(navmesh_info(navmesh).island_count == before.island_count, "the islands differ");
  assert_near(navmesh_info(navmesh).area, before.area, 200 * level.skin);
  for (int i = 0; i < QUESTIONS; i++) {
    lurk_path path = find_path(navmesh, from[i], to[i]);
    require(path.outcome == outcomes[i], "path %d is now %s", i, lurk_outcome_name(path.outcome));
    require_clear(path, 0);
  }
  levels_loaded++;
}

static void a_saved_and_loaded_navmesh_joins_the_same_places(void) {
  for_each_level(30, check_saving);
  assert_true(levels_loaded >= 20);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_loaded_navmesh_needs_none_of_the_solids_that_shaped_it, EVERYWHERE | PIXELS),
      TEST(what_belongs_to_the_world_is_left_out, ALL_SPACES | TURNED),
      TEST(a_short_buffer_gets_the_whole_count_and_is_not_overrun, IN_2D),
      TEST(bytes_cut_short_or_run_on_are_refused, IN_2D | Y_UP),
      TEST(bytes_with_any_one_bit_flipped_are_refused, IN_2D | Y_UP),
      TEST(a_navmesh_saved_with_another_axis_up_is_refused, ALL_SPACES),
      TEST(a_navmesh_with_no_ground_left_is_saved_and_loaded, IN_2D | Y_UP),
      TEST(an_impossible_field_behind_a_good_checksum_is_refused, IN_2D | Y_UP),
      TEST(a_saved_and_loaded_navmesh_joins_the_same_places, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
