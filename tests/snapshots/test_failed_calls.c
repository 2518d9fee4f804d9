// A call that fails leaves the hash as it was, so a peer that had to try again stays in step.
#include "saving.h"

static lurk_id kind, cart, crate, corpse;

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

static lurk_status slow_down(void) { return lurk_set_pace(world, player, 0.5F); }
static lurk_status dismiss(void) { return lurk_dismiss_evidence(world, guard, corpse); }
static lurk_status respond(void) { return lurk_respond(world, guard, player, 1, &(bool){0}); }

static lurk_status spawn_with_no_brain(void) {
  lurk_spawn_def def = lurk_default_spawn(world);
  def.kind = cart;
  return lurk_spawn(world, &def, NULL);
}

static lurk_status make_aware(void) {
  lurk_awareness_def def = lurk_default_awareness(world);
  return lurk_set_awareness(world, guard, &def);
}

static lurk_status make_vigilant(void) {
  lurk_vigilance_def def = lurk_default_vigilance(world);
  return lurk_set_vigilance(world, guard, &def);
}

static lurk_status light_lamp(void) {
  lurk_lamp_def def = lurk_default_lamp(world);
  return lurk_add_lamp(world, &def, NULL);
}

static lurk_status make_smoke(void) {
  lurk_smoke_def def = lurk_default_smoke(world);
  return lurk_add_smoke(world, &def, NULL);
}

static lurk_status leave_trace(void) {
  lurk_evidence_def def = lurk_default_evidence(world);
  return lurk_add_evidence(world, &def, NULL);
}

static lurk_status save_navmesh(void) {
  return lurk_save_navmesh(world, navmesh, NULL, 0, &(uint32_t){0});
}

// These two are the first to ask the hooks.
static lurk_status explain(void) { return lurk_why(world, guard, player, &(lurk_explanation){0}); }
static lurk_status report(void) {
  return lurk_get_report(world, sensor, player, &(lurk_report){0});
}

static void set_up(void) {
  restart();
  add_yard();
  crate = add_wall(1, 1, 2, 2);
  kind = stock_kind("guard");
  player = add_actor(5, 0, PLAYERS);
  find_path(navmesh, at(-5, 0), at(5, 0));
  lurk_movement_def movement = lurk_default_movement(world);
  assert_ok(lurk_add_kind(world, "cart", LURK_NONE, &cart));
  assert_ok(lurk_set_settings(world, cart, &movement));
  sensor = add_sensor(guard, level_sight());
  corpse = add_actor(-5, 5, GUARDS);
  lurk_health_def health = lurk_default_health(world);
  lurk_damage_def blow = lurk_default_damage(world);
  blow.victim = corpse;
  blow.amount = health.health;
  assert_ok(lurk_set_health(world, corpse, &health));
  assert_ok(lurk_deal_damage(world, &blow));
  tick();
  for (int i = 0; i < 8; i++) add_wall(2 * i - 8, 7, 2 * i - 7.5, 8); // Not yet carved.
  assert_ok(lurk_add_occluder(world, occlude_nothing, NULL, NULL));
  assert_ok(lurk_add_classifier(world, classify_nothing, NULL, 0, NULL));
}

static void running_out_of_memory_changes_nothing(void) {
  lurk_status (*const calls[])(void) = {spawn,         give_brain, give_patrol,         give_order,
                                        give_look,     bar,        move_crate,          slow_down,
                                        dismiss,       respond,    spawn_with_no_brain, make_aware,
                                        make_vigilant, light_lamp, make_smoke,          leave_trace,
                                        explain,       report,     save_navmesh};
  for (uint32_t i = 0; i < COUNT(calls); i++) {
    size_t refusals = 0;
    for (lurk_status status = LURK_ERROR_MEMORY; status != LURK_OK;) {
      set_up();
      uint64_t before = state_hash();
      heap.refuse = heap.requests + refusals + 1;
      status = calls[i]();
      heap.refuse = 0;
      if (status == LURK_OK) break;
      assert_refused(status, LURK_ERROR_MEMORY, "out of memory");
      assert_int_equal(state_hash(), before);
      refusals++;
    }
    if (refusals == 0) fail_msg("Call %u needed no memory", (unsigned)i);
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
  lurk_trail_def trail = lurk_default_trail(world);
  assert_bad(lurk_join_search(world, corpse, &trail, NULL), "is dead, and cannot search");
  assert_int_equal(state_hash(), before);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(running_out_of_memory_changes_nothing, IN_2D),
      TEST(a_bad_argument_changes_nothing, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
