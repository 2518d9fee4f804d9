// Snapshots that are cut short or changed.
#include "directory.h"

static snapshot whole, spoilt;
static uint64_t before;

static void prepare(uint64_t seed) {
  open_brawl(seed);
  for (int i = 0; i < 121; i++) play_half_tick();
  save(&whole);
  spoilt = whole;
  before = state_hash();
}

static lurk_status try_spoilt(uint32_t count) {
  return lurk_restore_snapshot(world, spoilt.bytes, count, false);
}

static void one_that_is_cut_at_any_byte_is_refused(void) {
  prepare(1);
  for (uint32_t count = 0; count < whole.count; count++)
    assert_bad(try_spoilt(count), count < 8 ? "not a snapshot" : "cut short");
  assert_bad(try_spoilt(whole.count + 1), "checksum");
  assert_int_equal(state_hash(), before);
}

static void one_with_any_byte_changed_is_refused(void) {
  prepare(1);
  for (uint32_t i = 0; i < whole.count; i++) {
    spoilt.bytes[i] ^= (uint8_t)random_int(1, 255);
    assert_int_not_equal(try_spoilt(whole.count), LURK_OK);
    spoilt.bytes[i] = whole.bytes[i];
  }
  assert_int_equal(state_hash(), before);
}

static void the_checksum_is_as_the_format_says(void) {
  prepare(1);
  reseal(&spoilt);
  assert_memory_equal(spoilt.bytes, whole.bytes, whole.count);
}

static void a_later_format_and_another_space_are_named(void) {
  prepare(1);
  spoilt.bytes[8] = 2;
  assert_refused(try_spoilt(whole.count), LURK_ERROR_UNSUPPORTED, "format 2");
  lurk_world_def def = world_def();
  def.space = LURK_3D;
  restart_with(&def);
  assert_bad(lurk_restore_snapshot(world, whole.bytes, whole.count, false), "is 2D");
}

static void refuse_directory_with(uint32_t at, uint32_t value) {
  spoilt = whole;
  set_word(&spoilt, at, value);
  assert_bad(try_spoilt(spoilt.count), "its directory makes no sense");
}

static void a_directory_that_does_not_fit_the_rows_is_refused(void) {
  listing table;
  prepare(1);
  assert_true(find_table(&whole, "actor ids", &table));
  const uint32_t length = whole.count - 12, type = table.entry + 8 + (uint32_t)sizeof "id";
  refuse_directory_with(length, whole.count);
  refuse_directory_with(length, 0);
  refuse_directory_with(length, 3);
  refuse_directory_with(table.entry, table.rows - 1);
  refuse_directory_with(table.entry, table.rows + 1);
  refuse_directory_with(table.entry, table.rows + (1u << 29)); // The same size, in 32 bits.
  refuse_directory_with(table.entry + 4, 0);
  refuse_directory_with(table.entry + 4, LURK_MAX_MEMBERS + 1);
  refuse_directory_with(type, LURK_MEMBER_DOUBLE + 1);
  refuse_directory_with(type + 4, 0);
  refuse_directory_with(type + 4, 1 + (1u << 29));
  spoilt = whole;
  for (int i = 0; i < 100; i++) add_first_table(&spoilt, 0);
  assert_bad(try_spoilt(spoilt.count), "its directory makes no sense");
  assert_int_equal(state_hash(), before);
}

static void an_infinite_velocity_is_refused(void) {
  const float telltale = 1234.5F, endless = INFINITY;
  uint32_t bits, found = 0;
  memcpy(&bits, &telltale, sizeof bits);
  guard = add_actor(0, 0, GUARDS);
  assert_ok(lurk_shove(world, guard, lurk_xy(telltale, 0), 1));
  step(0.5);
  save(&whole);
  for (uint32_t at = 0; at + sizeof bits <= whole.count; at++) {
    if (memcmp(whole.bytes + at, &bits, sizeof bits) != 0) continue;
    spoilt = whole;
    memcpy(spoilt.bytes + at, &endless, sizeof endless);
    reseal(&spoilt);
    assert_bad(try_spoilt(spoilt.count), "damaged");
    found++;
  }
  assert_int_equal(found, 2); // The actor's, and its intent's.
}

static void a_world_that_is_restored_at_any_time_can_be_saved_and_restored_after_a_step(void) {
  enum { TIME_OFFSET = 32 }; // After the header, and five words of the first row.
  const double times[] = {1e15, 0x1p73, 0x1p80};
  for (uint32_t i = 0; i < COUNT(times); i++) {
    uint64_t bits;
    prepare(1);
    memcpy(&bits, &times[i], sizeof bits);
    for (uint32_t k = 0; k < 8; k++) spoilt.bytes[TIME_OFFSET + k] = (uint8_t)(bits >> 8 * k);
    reseal(&spoilt);
    restore(&spoilt);
    assert_true(lurk_get_time(world) == times[i]);
    step(1e6);
    save(&spoilt);
    restore(&spoilt);
  }
}

static void exercise(void) {
  for (int i = 0; i < 4; i++) step(1.0 / 20);
  assert_ok(lurk_draw(world, NULL));
  for (uint32_t i = 0; i < CAST; i += 3) lurk_remove_actor(world, game.actors[i]);
  step(1.0 / 20);
  state_hash();
}

// With $LURK_ROUNDS at 40, every byte is changed.
static void a_change_behind_a_good_checksum_is_refused_or_harmless(void) {
  static const uint8_t masks[] = {0x01, 0x02, 0x10, 0x40, 0x7F, 0x80, 0xFF};
  uint32_t refused = 0, accepted = 0;
  for (uint32_t round = 0; round < rounds(); round++) {
    prepare(1 + round / 40);
    for (uint32_t i = 12 + round % 40; i < whole.count - 8; i += 40) {
      spoilt.bytes[i] ^= masks[random_int(0, COUNT(masks) - 1)];
      reseal(&spoilt);
      lurk_status status = try_spoilt(whole.count);
      spoilt.bytes[i] = whole.bytes[i];
      if (status == LURK_OK) {
        accepted++;
        exercise();
        restore(&whole);
      } else {
        refused++;
        assert_int_equal(status, LURK_ERROR_ARGUMENT);
      }
      assert_int_equal(state_hash(), before);
    }
  }
  assert_true(refused > 50 && accepted > 50);
}

// What a snapshot lacks must not be left over from the world that it replaces.
static void exercise_and_restore(void) {
  uint64_t hash = state_hash();
  exercise();
  assert_ok(try_spoilt(whole.count));
  assert_int_equal(state_hash(), hash);
}

// Each name in the directory follows a number whose last byte is 0.
static void drop_each_name(void) {
  uint32_t refused = 0, accepted = 0;
  const uint8_t *length = whole.bytes + whole.count - 12;
  uint32_t end = whole.count - 12, start = end - (uint32_t)(length[0] | length[1] << 8);
  for (uint32_t i = start; i < end; i++) {
    if (whole.bytes[i] < 'a' || whole.bytes[i + 1] == 0 || (i > start && whole.bytes[i - 1] != 0))
      continue;
    spoilt.bytes[i] = '?';
    reseal(&spoilt);
    bool is_taken = try_spoilt(whole.count) == LURK_OK;
    *(is_taken ? &accepted : &refused) += 1;
    if (is_taken) exercise_and_restore();
    spoilt.bytes[i] = whole.bytes[i];
    restore(&whole);
  }
  assert_true(refused > 5 && accepted > 50);
}

// In a quiet world, fewer tables refer to each other and so give a gap away.
static void one_that_lacks_any_table_or_member_is_refused_or_harmless(void) {
  prepare(1);
  drop_each_name();
  restart();
  assert_ok(lurk_set_brain(world, add_actor(0, 0, GUARDS), stock_kind("guard")));
  save(&whole);
  spoilt = whole;
  drop_each_name();
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(one_that_is_cut_at_any_byte_is_refused, IN_2D),
      TEST(one_with_any_byte_changed_is_refused, IN_2D),
      TEST(the_checksum_is_as_the_format_says, IN_2D),
      TEST(a_later_format_and_another_space_are_named, IN_2D),
      TEST(a_directory_that_does_not_fit_the_rows_is_refused, IN_2D),
      TEST(an_infinite_velocity_is_refused, IN_2D),
      TEST(a_world_that_is_restored_at_any_time_can_be_saved_and_restored_after_a_step, IN_2D),
      TEST(one_that_lacks_any_table_or_member_is_refused_or_harmless, IN_2D | Y_UP),
      TEST(a_change_behind_a_good_checksum_is_refused_or_harmless, IN_2D | Y_UP),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
