// Snapshots whose tables and members are not this release's.
#include "directory.h"

static snapshot whole, other;
static listing table;
static uint64_t expected;

static void prepare(void) {
  open_brawl(1);
  for (int i = 0; i < 121; i++) play_half_tick();
  save(&whole);
  expected = state_hash();
}

// The world goes on first, so that nothing is merely left as it was.
static void check_other(void) {
  step(0.1);
  restore(&other);
  assert_int_equal(state_hash(), expected);
}

static void unknown_tables_are_skipped(void) {
  prepare();
  other = whole;
  for (uint32_t rows = 0; rows < 60; rows++) add_first_table(&other, rows);
  check_other();
}

static void an_unknown_member_of_any_table_is_skipped_however_wide(void) {
  prepare();
  for (uint32_t i = 0; list_table(&whole, i, &table); i++) {
    if (holds_bytes(&table) || table.rows == 0) continue;
    other = whole;
    add_first_member(&other, &table, 1);
    check_other();
    other = whole;
    add_first_member(&other, &table, WIDE);
    check_other();
  }
}

static void a_table_of_bytes_that_holds_anything_else_is_refused(void) {
  prepare();
  for (uint32_t i = 0; list_table(&whole, i, &table); i++) {
    if (!holds_bytes(&table)) continue;
    other = whole;
    add_first_member(&other, &table, 1);
    assert_bad(lurk_restore_snapshot(world, other.bytes, other.count, false), "directory");
  }
}

static void drop_member(const char *table_name, const char *name) {
  assert_true(find_table(&other, table_name, &table));
  for (const column *m = table.members; m < table.members + table.member_count; m++)
    if (strcmp(m->name, name) == 0) other.bytes[(const uint8_t *)m->name - other.bytes] = '?';
  reseal(&other);
}

static void a_setting_that_is_missing_has_its_default(void) {
  lurk_sight_def sight = level_sight();
  sight.memory = 77;
  guard = add_actor(0, 0, GUARDS);
  sensor = add_sensor(guard, sight);
  SET_ACTOR(guard, speed, 88);
  save(&other);
  drop_member("sights", "memory");
  drop_member("actors", "speed");
  restore(&other);
  assert_true(sensor_def(sensor).memory == lurk_default_sight(world).memory);
  assert_true(actor_def(guard).speed == lurk_default_actor(world).speed);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(unknown_tables_are_skipped, IN_2D),
      TEST(an_unknown_member_of_any_table_is_skipped_however_wide, IN_2D | Y_UP),
      TEST(a_table_of_bytes_that_holds_anything_else_is_refused, IN_2D),
      TEST(a_setting_that_is_missing_has_its_default, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
