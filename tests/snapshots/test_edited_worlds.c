// Loading a player's save after a patch has changed the kinds or the level.
#include "saving.h"

static snapshot saved;

static void load(void) { assert_ok(lurk_restore_snapshot(world, saved.bytes, saved.count, false)); }

static lurk_id spawn(lurk_id kind, lurk_vec3 position) {
  lurk_spawn_def def = lurk_default_spawn(world);
  lurk_id actor;
  def.kind = kind;
  def.position = position;
  assert_ok(lurk_spawn(world, &def, &actor));
  return actor;
}

static lurk_id add_hound(float speed, float range, float health) {
  lurk_id kind;
  lurk_actor_def body = lurk_default_actor(world);
  lurk_sight_def sight = lurk_default_sight(world);
  lurk_health_def life = lurk_default_health(world);
  body.speed = speed;
  sight.range = range;
  life.health = health;
  assert_ok(lurk_add_stock_kind(world, "hound", "guard", &kind));
  assert_ok(lurk_set_settings(world, kind, &body));
  assert_ok(lurk_set_settings(world, kind, &sight));
  assert_ok(lurk_set_settings(world, kind, &life));
  return kind;
}

static void wound(lurk_id victim, float amount) {
  lurk_damage_def blow = lurk_default_damage(world);
  blow.victim = victim;
  blow.amount = amount;
  assert_ok(lurk_deal_damage(world, &blow));
  tick();
}

static void a_retuned_kind_holds_but_for_what_play_changed(void) {
  lurk_id kind = add_hound(5, 6, 100), lamed = spawn(kind, at(0, 5));
  guard = spawn(kind, at(0, 0));
  SET_ACTOR(lamed, speed, 1);
  wound(guard, 25);
  save(&saved);
  restart();
  stock_kind("melee");
  add_hound(8, 9, 200);
  uint64_t before = state_hash();
  assert_bad(lurk_restore_snapshot(world, saved.bytes, saved.count, true), "\"hound\"");
  assert_int_equal(state_hash(), before);
  load();
  assert_string_equal(mismatches(),
                      "the kind \"hound\" has other settings or rules, which now hold\n");
  lurk_vitals vitals;
  assert_ok(lurk_get_vitals(world, guard, &vitals));
  assert_ok(lurk_get_sensors(world, guard, &sensor, 1, &saved.count));
  assert_true(actor_def(guard).speed == 8 && actor_def(lamed).speed == 1);
  assert_true(sensor_def(sensor).range == 9 && vitals.health == 150 && vitals.full_health == 200);
  assert_string_equal(state_of(guard), "hurt");
}

static void a_sensor_that_is_given_an_interval_does_not_follow_its_target_between_looks(void) {
  guard = spawn(add_hound(0, 12, 100), at(0, 0));
  player = add_actor(5, 0, PLAYERS);
  tick();
  save(&saved);
  restart();
  lurk_id kind = add_hound(0, 12, 100);
  lurk_sight_def sight = lurk_default_sight(world);
  sight.interval = 1000;
  assert_ok(lurk_set_settings(world, kind, &sight));
  load();
  move_to(player, at(-50, 0));
  tick();
  assert_at(percept_of(guard, player).position, at(5, 0));
}

// With so many targets, a step takes its looks from the sensors that are on.
static void a_sensor_that_the_patch_switched_off_loses_its_targets(void) {
  guard = spawn(add_hound(0, 12, 100), at(0, 0));
  player = add_actor(5, 0, PLAYERS);
  for (int i = 0; i < 100; i++) add_actor(-50, i, PLAYERS);
  add_sensor(player, level_sight());
  tick();
  assert_true(sees(guard, player));
  save(&saved);
  restart();
  lurk_id kind = add_hound(0, 12, 100);
  lurk_sight_def sight = lurk_default_sight(world);
  sight.enabled = false;
  assert_ok(lurk_set_settings(world, kind, &sight));
  load();
  tick();
  assert_false(sees(guard, player));
}

static void a_brain_whose_kind_or_state_is_gone_says_so_and_a_corpse_stays_one(void) {
  lurk_id kind = add_hound(3, 12, 100), corpse = spawn(kind, at(0, 5));
  guard = spawn(kind, at(0, 0));
  player = spawn(stock_kind("melee"), at(9, 9));
  wound(corpse, 100);
  assert_ok(lurk_request_state(lurk_get_brain(world, guard), "search", NULL));
  tick();
  save(&saved);
  restart();
  assert_ok(lurk_add_stock_kind(world, "hound", "patroller", NULL));
  load();
  assert_contains(mismatches(), "the kind \"melee\" is gone");
  assert_contains(mismatches(), "the state \"search\" is gone");
  tick();
  assert_string_equal(state_of(guard), "patrol");
  assert_string_equal(state_of(corpse), "dead");
  assert_string_equal(state_of(player), "");
}

typedef struct first_data {
  float charge;
  uint32_t laps;
} first_data;

typedef struct patched_data {
  double heat;
  uint32_t laps;
} patched_data;

static void add_runner(uint32_t size, const lurk_member *members, uint32_t count) {
  lurk_id kind;
  lurk_state_def state = lurk_default_state();
  state.data_size = size;
  state.members = members;
  state.member_count = count;
  restart();
  assert_ok(lurk_add_kind(world, "runner", LURK_NONE, &kind));
  assert_ok(lurk_add_state(lurk_get_chart(world, kind), "run", &state));
  guard = spawn(kind, at(0, 0));
  tick();
}

static void *data_of(lurk_id actor) {
  lurk_machine_info info;
  assert_ok(lurk_get_machine(lurk_get_brain(world, actor), &info));
  return info.data;
}

static void declared_data_is_found_by_name_and_raw_data_needs_its_size(void) {
  const lurk_member first[] = {{"charge", offsetof(first_data, charge), LURK_MEMBER_FLOAT, 1},
                               {"laps", offsetof(first_data, laps), LURK_MEMBER_INT32, 1}};
  const lurk_member patched[] = {{"heat", offsetof(patched_data, heat), LURK_MEMBER_DOUBLE, 1},
                                 {"laps", offsetof(patched_data, laps), LURK_MEMBER_INT32, 1}};
  for (uint32_t count = 0; count <= 2; count += 2) {
    add_runner(sizeof(first_data), first, count);
    *(first_data *)data_of(guard) = (first_data){0.5F, 7};
    save(&saved);
    add_runner(sizeof(patched_data), patched, count);
    load();
    const patched_data *data = data_of(guard);
    assert_true(data->heat == 0 && data->laps == (count ? 7 : 0));
    assert_int_equal(strstr(mismatches(), "data of another size") == NULL, count > 0);
    assert_bad(lurk_restore_snapshot(world, saved.bytes, saved.count, true), "\"runner\"");
  }
}

static void bad_members_are_refused_by_name(void) {
  const struct {
    lurk_member member;
    const char *words;
  } bad[] = {{{"", 0, LURK_MEMBER_BYTE, 1}, "members[1]"},
             {{"laps", 0, LURK_MEMBER_BYTE, 1}, "two members are called \"laps\""},
             {{"odd", 0, 6, 1}, "\"odd\" has no known type"},
             {{"long", 4, LURK_MEMBER_DOUBLE, 1}, "\"long\" ends past"}};
  lurk_chart *chart = lurk_get_chart(world, stock_kind("melee"));
  for (uint32_t i = 0; i < COUNT(bad); i++) {
    const lurk_member members[] = {{"laps", 0, LURK_MEMBER_INT32, 1}, bad[i].member};
    lurk_state_def state = lurk_default_state();
    state.data_size = 8;
    state.members = members;
    state.member_count = 2;
    assert_bad(lurk_add_state(chart, "run", &state), bad[i].words);
  }
}

static lurk_id add_named(lurk_solid_def def, const char *name) {
  def.name = name;
  return add_solid(def);
}

static void a_walker_goes_round_a_crate_that_the_patch_moved_into_its_way(void) {
  add_yard();
  add_named(wall_def(0, 5, 2, 7), "crate");
  go_to(guard, at(8, 0));
  run_ticks(30);
  lurk_vec3 was = position_of(guard);
  save(&saved);
  restart();
  add_yard();
  add_named(wall_def(0, -1, 2, 1), "crate");
  load();
  assert_string_equal(mismatches(),
                      "the level's solids are not as they were, so actors plan again\n");
  assert_at(position_of(guard), was);
  assert_true(is_clear(at(-1, 6), at(3, 6)) && !is_clear(at(-1, 0), at(3, 0)));
  run_ticks(2);
  assert_true(path_of(guard).point_count > 2);
  assert_string_equal(walk(guard), "arrived");
}

static void what_play_did_to_a_solid_follows_its_name_through_an_edit(void) {
  lurk_id gate = add_named(door_def(-1, 1), "gate"), vase = add_named(wall_def(4, 4, 5, 5), "vase");
  lurk_id cart = add_named(wall_def(7, 7, 8, 8), "cart");
  tick();
  assert_ok(lurk_enable_solid(world, gate, false));
  assert_ok(lurk_remove_solid(world, vase));
  assert_ok(lurk_enable_solid(world, cart, false));
  lurk_id rubble = add_named(wall_def(-5, -5, -4, -4), "rubble");
  save(&saved);
  restart();
  add_wall(20, 20, 21, 21);
  lurk_id pillar = add_wall(30, 20, 31, 21);
  vase = add_named(wall_def(4, 4, 5, 5), "vase");
  gate = add_named(door_def(5, 7), "gate");
  load();
  assert_contains(mismatches(), "\"cart\", which play had changed, is not in the level");
  assert_contains(mismatches(), "\"rubble\", which was added in play, has a new id");
  assert_int_equal(rubble, gate);
  assert_true(!is_enabled(gate) && !lurk_exists(world, vase) && is_enabled(pillar));
  assert_false(is_clear(at(-6, -4.5), at(-3, -4.5)));
  assert_ok(lurk_enable_solid(world, gate, true));
  assert_true(is_clear(at(-1, 0), at(1, 0)) && !is_clear(at(-1, 6), at(1, 6)));
}

static void marking_the_level_takes_in_what_was_added_since_and_lets_go_of_the_removed(void) {
  lurk_id old = add_wall(0, 0, 1, 1);
  tick();
  save(&saved);
  uint32_t empty = saved.count;
  lurk_id wall = add_wall(2, -1, 3, 1);
  assert_ok(lurk_remove_solid(world, old));
  save(&saved);
  assert_true(saved.count > empty + 100);
  assert_ok(lurk_seal_level(world));
  save(&saved);
  assert_true(saved.count < empty + 20);
  assert_ok(lurk_remove_solid(world, wall));
  restore(&saved);
  assert_true(lurk_exists(world, wall) && !lurk_exists(world, old));
  assert_false(is_clear(at(0, 0), at(5, 0)));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_retuned_kind_holds_but_for_what_play_changed, IN_2D),
      TEST(a_sensor_that_is_given_an_interval_does_not_follow_its_target_between_looks, IN_2D),
      TEST(a_sensor_that_the_patch_switched_off_loses_its_targets, IN_2D),
      TEST(a_brain_whose_kind_or_state_is_gone_says_so_and_a_corpse_stays_one, IN_2D),
      TEST(declared_data_is_found_by_name_and_raw_data_needs_its_size, IN_2D),
      TEST(bad_members_are_refused_by_name, IN_2D),
      TEST(a_walker_goes_round_a_crate_that_the_patch_moved_into_its_way, ALL_SPACES),
      TEST(what_play_did_to_a_solid_follows_its_name_through_an_edit, ALL_SPACES),
      TEST(marking_the_level_takes_in_what_was_added_since_and_lets_go_of_the_removed, ALL_SPACES),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
