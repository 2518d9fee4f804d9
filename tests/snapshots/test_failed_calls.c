// A call that fails leaves the hash as it was, so a peer that had to try again stays in step.
#include "saving.h"

static lurk_id kind, crate;

static lurk_status spawn(void) {
  lurk_spawn_def def = lurk_default_spawn(world);
  def.kind = kind;
  return lurk_spawn(world, &def, NULL);
}

static lurk_status give_brain(void) { return lurk_set_brain(world, player, kind); }
static lurk_status give_patrol(void) { return lurk_set_patrol(world, player, &(lurk_vec3){0}, 1); }
static lurk_status give_order(void) { return lurk_go_to(world, player, at(1, 1), 0); }
static lurk_status give_look(void) { return lurk_look_at(world, player, at(1, 1)); }
static lurk_status bar(void) { return lurk_add_barrier(world, player, at(0, 0), at(0, 1), NULL); }
static lurk_status move_crate(void) { return lurk_move_solid(world, crate, at(1, 0), turned(0)); }

static void set_up(void) {
  restart();
  add_yard();
  crate = add_wall(1, 1, 2, 2);
  kind = stock_kind("guard");
  player = add_actor(5, 0, PLAYERS);
  find_path(navmesh, at(-5, 0), at(5, 0));
  tick();
}

static void running_out_of_memory_changes_nothing(void) {
  lurk_status (*const calls[])(void) = {spawn,     give_brain, give_patrol, give_order,
                                        give_look, bar,        move_crate};
  for (uint32_t i = 0; i < COUNT(calls); i++) {
    size_t refusals = 0;
    for (lurk_status status = LURK_ERROR_MEMORY; status != LURK_OK;) {
      set_up();
      uint64_t before = state_hash();
      heap.refuse = heap.requests + refusals + 1;
      status = calls[i]();
      heap.refuse = 0;
      if (status == LURK_OK) break;
      assert_int_equal(status, LURK_ERROR_MEMORY);
      assert_int_equal(state_hash(), before);
      refusals++;
    }
    assert_true(refusals > 0);
  }
}

static void a_bad_argument_changes_nothing(void) {
  set_up();
  lurk_id blank;
  lurk_sight_def sight = lurk_default_sight(world);
  sight.mount = guard;
  assert_ok(lurk_set_settings(world, kind, &sight));
  assert_ok(lurk_remove_actor(world, guard));
  assert_ok(lurk_add_kind(world, "blank", LURK_NONE, &blank));
  uint64_t before = state_hash();
  assert_refused(spawn(), LURK_ERROR_ID, "sight.mount");
  assert_bad(lurk_set_brain(world, player, blank), "no state");
  assert_bad(lurk_move_solid(world, crate, at(1, 0), lurk_rotation(lurk_xy(1, 0), 30)), "about z");
  assert_int_equal(state_hash(), before);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(running_out_of_memory_changes_nothing, IN_2D),
      TEST(a_bad_argument_changes_nothing, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
