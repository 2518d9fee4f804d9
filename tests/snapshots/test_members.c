// A state's members are saved as the format says, however they lie in its data.
#include "saving.h"

enum { DATA_SIZE = 200, BRAINS = 3, MOST_MEMBERS = 20 };

static const uint32_t widths[] = {1, 1, 4, 8, 4, 8};
static lurk_member members[MOST_MEMBERS];
static uint32_t member_count;
static uint64_t luck;

static uint32_t draw(uint32_t choices) {
  luck = luck * 6364136223846793005u + 1442695040888963407u;
  return (uint32_t)(luck >> 33) % choices;
}

static void lay_out(bool is_aligned) {
  member_count = 0;
  for (uint32_t offset = 0, wanted = 1 + draw(MOST_MEMBERS); member_count < wanted;) {
    lurk_member member = {.type = draw(6), .count = 1 + draw(3)};
    uint32_t width = widths[member.type], unit = is_aligned ? width : 1;
    member.offset = (offset + draw(2) * draw(3) + unit - 1) / unit * unit;
    offset = member.offset + member.count * width;
    if (offset > DATA_SIZE) return;
    (void)snprintf(member.name, sizeof member.name, "m%u", (unsigned)member_count);
    members[member_count++] = member;
  }
}

// The least of what is not a number differs from infinity in its last bit alone.
static uint64_t draw_bits(uint32_t type, bool is_odd) {
  uint64_t sign = draw(2);
  if (type == LURK_MEMBER_BOOL) return is_odd ? 2u << draw(7) : sign;
  if (type == LURK_MEMBER_FLOAT) return sign << 31 | (is_odd ? 0x7F800001u : 0x7F800000u - draw(2));
  if (type == LURK_MEMBER_DOUBLE)
    return sign << 63 | (is_odd ? 0x7FF0000000000001u : 0x7FF0000000000000u - draw(2));
  return UINT64_MAX - draw(1000);
}

static void write_number(uint8_t *to, uint64_t bits, uint32_t width) {
  uint32_t word = (uint32_t)bits;
  uint8_t byte = (uint8_t)bits;
  memcpy(to, width == 8 ? (void *)&bits : width == 4 ? (void *)&word : &byte, width);
}

// Fills the data, in which one number is odd if `odd` is its place. Gives what a snapshot should
// hold, and its size, and what should be restored.
static uint32_t fill(uint8_t *data, uint32_t odd, uint8_t *packed, uint8_t *restored) {
  uint32_t size = 0, number = 0;
  for (const lurk_member *m = members; m < members + member_count; m++) {
    for (uint32_t i = 0, width = widths[m->type]; i < m->count; i++, number++) {
      uint64_t bits = draw_bits(m->type, number == odd);
      write_number(data + m->offset + (size_t)i * width, bits, width);
      if (number == odd && m->type == LURK_MEMBER_BOOL) bits = 1;
      if (number == odd && m->type >= LURK_MEMBER_FLOAT) bits = 0;
      write_number(restored + m->offset + (size_t)i * width, bits, width);
      for (uint32_t k = 0; k < width; k++) packed[size++] = (uint8_t)(bits >> 8 * k);
    }
  }
  return size;
}

static uint8_t *root_data_of(lurk_id actor) {
  lurk_machine_info info;
  assert_ok(lurk_get_machine(lurk_get_brain(world, actor), &info));
  return info.root_data;
}

static bool holds(const snapshot *saved, const uint8_t *bytes, uint32_t size) {
  for (uint32_t i = 0; i + size <= saved->count; i++)
    if (memcmp(saved->bytes + i, bytes, size) == 0) return true;
  return false;
}

static lurk_id add_kind_with_members(uint32_t size) {
  lurk_id kind;
  lurk_state_def def = lurk_default_state();
  assert_ok(lurk_add_kind(world, "odd", LURK_NONE, &kind));
  assert_ok(lurk_add_state(lurk_get_chart(world, kind), "idle", &def));
  def.data_size = size;
  def.members = members;
  def.member_count = member_count;
  assert_ok(lurk_set_root(lurk_get_chart(world, kind), &def));
  return kind;
}

// The first brain of a kind is copied a number at a time, and the rest in runs where they can be.
static void any_layout_is_packed_little_endian_with_its_odd_numbers_tamed(void) {
  static snapshot saved;
  lurk_id actors[BRAINS];
  for (int i = 0; i < BRAINS; i++) actors[i] = add_actor(i, 0, GUARDS);
  for (luck = 1; lurk_get_time(world) < 300 * TICK;) {
    uint8_t packed[BRAINS * DATA_SIZE], restored[BRAINS][DATA_SIZE] = {{0}};
    uint32_t size = 0;
    lay_out(draw(4) > 0);
    lurk_id kind = add_kind_with_members(DATA_SIZE);
    for (int i = 0; i < BRAINS; i++) assert_ok(lurk_set_brain(world, actors[i], kind));
    tick();
    for (int i = 0; i < BRAINS; i++)
      size += fill(root_data_of(actors[i]), draw(4 * member_count), packed + size, restored[i]);
    save(&saved);
    assert_true(holds(&saved, packed, size));
    restore(&saved);
    for (int i = 0; i < BRAINS; i++) {
      assert_memory_equal(root_data_of(actors[i]), restored[i], DATA_SIZE);
      assert_ok(lurk_set_brain(world, actors[i], LURK_NONE));
    }
    assert_ok(lurk_remove_kind(world, kind));
  }
}

static void data_too_large_to_copy_in_runs_comes_back(void) {
  enum { FLOATS = 1500 };
  static snapshot saved;
  static float numbers[BRAINS][FLOATS];
  lurk_id actors[BRAINS];
  members[0] = (lurk_member){"many", 0, LURK_MEMBER_FLOAT, FLOATS};
  member_count = 1;
  lurk_id kind = add_kind_with_members(sizeof *numbers);
  for (int i = 0; i < BRAINS; i++)
    assert_ok(lurk_set_brain(world, actors[i] = add_actor(i, 0, GUARDS), kind));
  tick();
  for (int i = 0; i < BRAINS; i++) {
    for (int k = 0; k < FLOATS; k++) numbers[i][k] = k == i ? NAN : (float)(i * FLOATS + k);
    memcpy(root_data_of(actors[i]), numbers[i], sizeof *numbers);
    numbers[i][i] = 0;
  }
  save(&saved);
  restore(&saved);
  for (int i = 0; i < BRAINS; i++)
    assert_memory_equal(root_data_of(actors[i]), numbers[i], sizeof *numbers);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(any_layout_is_packed_little_endian_with_its_odd_numbers_tamed, IN_2D),
      TEST(data_too_large_to_copy_in_runs_comes_back, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
