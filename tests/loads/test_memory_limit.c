// The cap on a world's memory, and the count of its bytes.
#include "walking.h"

static void a_limit_too_low_for_an_empty_world_is_named(void) {
  lurk_world_def def = world_def();
  size_t empty = heap.live_bytes;
  for (def.memory_limit = 0; def.memory_limit < empty; def.memory_limit += 97) {
    lurk_world *made = NULL;
    lurk_message error;
    char expected[64];
    (void)snprintf(expected, sizeof expected, "out of memory: world.memory_limit is %u bytes",
                   (unsigned)def.memory_limit);
    assert_int_equal(lurk_create_world(&def, &made, &error), LURK_ERROR_MEMORY);
    assert_string_equal(error.text, expected);
    assert_true(!made && heap.live_bytes == empty);
  }
  def.memory_limit = empty;
  restart_with(&def);
}

static void a_limit_past_the_largest_is_refused(void) {
  lurk_world_def def = world_def();
  lurk_message error;
  def.memory_limit = UINT64_MAX;
  assert_int_equal(lurk_validate_def(LURK_DEF_WORLD, &def, &error), LURK_ERROR_ARGUMENT);
  assert_contains(error.text, "memory_limit");
}

// Each guard that is added to the heap sees all the others, so steps need memory too.
static void a_world_never_holds_more_than_its_limit(void) {
  for (uint32_t limit = 200000; limit < 900000; limit += 50000) {
    lurk_world_def def = world_def();
    def.memory_limit = limit;
    restart_with(&def);
    lurk_spawn_def spawn = lurk_default_spawn(world);
    spawn.kind = stock_kind("guard");
    lurk_status status = LURK_OK;
    for (uint32_t i = 0; status == LURK_OK; i++) {
      lurk_id actor;
      spawn.team = 1 + i;
      status = lurk_spawn(world, &spawn, &actor);
      if (status == LURK_OK) status = lurk_step(world, TICK);
      assert_in_range(heap.live_bytes, 1, limit);
      assert_int_equal(statistics().bytes, heap.live_bytes);
    }
    assert_refused(status, LURK_ERROR_MEMORY, "world.memory_limit is");
  }
}

static void what_is_given_back_can_be_used_again(void) {
  lurk_world_def def = world_def();
  def.memory_limit = 1000000;
  restart_with(&def);
  for (int round = 0; round < 200; round++) {
    assert_ok(lurk_remove_kind(world, stock_kind("guard")));
    assert_ok(lurk_remove_navmesh(world, add_floor(-10, -10, 10, 10, BODY)));
    assert_int_equal(statistics().bytes, heap.live_bytes);
  }
}

static void the_limit_is_not_blamed_for_the_allocator(void) {
  lurk_actor_def def = lurk_default_actor(world);
  lurk_id actor;
  heap.refuse = heap.requests + 1;
  assert_int_equal(lurk_add_actor(world, &def, &actor), LURK_ERROR_MEMORY);
  assert_string_equal(lurk_get_error(world), "out of memory");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_limit_too_low_for_an_empty_world_is_named, IN_2D),
      TEST(a_limit_past_the_largest_is_refused, IN_2D),
      TEST(a_world_never_holds_more_than_its_limit, IN_2D | Y_UP),
      TEST(what_is_given_back_can_be_used_again, IN_2D | Y_UP),
      TEST(the_limit_is_not_blamed_for_the_allocator, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
