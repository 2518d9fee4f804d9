// Stock enemies, health and views in scene files, and how the program tells of them.
#include "harness.h"

#include <stdlib.h>
#include <string.h>

// An enemy at the origin that faces +x, and a player one metre in front of it.
#define DUEL(enemy, player, script)                                                                \
  "{'seconds': 5, 'actors': [{'name': 'foe', 'team': 1, " enemy "},"                               \
  " {'name': 'player', 'team': 2, 'at': [1, 0]" player "}], 'script': [" script "]}"

static void a_scene_with_every_sort_of_key_runs_without_a_warning(void **state) {
  (void)state;
  json_t *events = events_of(every_sort_of_key, "");
  long alerted = tick_of(events, "{'actor': 'rex', 'from': 'patrol', 'to': 'alert'}");
  assert_int_equal(tick_of(events, "{'actor': 'rex', 'from': 'alert'}"), alerted + 60);
  event_like(events, "{'tick': 181, 'actor': 'rex', 'to': 'investigate'}");
  event_like(events, "{'tick': 301, 'event': 'damaged', 'actor': 'brute', 'damage': 30,"
                     " 'health': 20, 'attacker': null}");
  event_like(events, "{'tick': 319, 'actor': 'brute', 'from': 'hurt', 'to': 'idle'}");
  assert_contains(output_of("check scene.json"), "scene.json: ok");
}

static void a_fight_keeps_the_attacks_times_and_ends_in_death(void **state) {
  (void)state;
  json_t *events = events_of(
      DUEL("'kind': 'melee', 'attack': {'windup': 0.25, 'damage': 20}", ", 'health': 30", ""), "");
  event_like(events, "{'tick': 1, 'event': 'windup', 'target': 'player', 'seconds': 0.25}");
  event_like(events, "{'tick': 16, 'event': 'hit', 'actor': 'foe', 'target': 'player',"
                     " 'damage': 20, 'at': [1, 0]}");
  event_like(events, "{'tick': 17, 'event': 'damaged', 'attacker': 'foe', 'health': 10}");
  event_like(events, "{'tick': 91, 'event': 'hit'}");
  event_like(events, "{'tick': 92, 'event': 'died', 'actor': 'player', 'attacker': 'foe'}");
  assert_int_equal(count_like(events, "{'event': 'hit'}"), 2);
  const char *told = output_of("run scene.json");
  assert_contains(told, "   0.02 s  foe began an attack on player\n"
                        "   0.27 s  foe hit player\n"
                        "   0.28 s  player took 20 damage from foe (health now 10)\n");
  assert_contains(told, "   1.53 s  player was killed by foe at (1, 0)\n");
}

static void only_an_actor_with_health_dies(void **state) {
  (void)state;
#define STRUCK(keys) events_of(DUEL(keys, "", "{'time': 1, 'actor': 'foe', 'damage': 100}"), "")
  assert_int_equal(count_like(STRUCK("'speed': 1"), "{'event': 'died'}"), 0);
  assert_int_equal(count_like(STRUCK("'health': 100"), "{'event': 'died'}"), 1);
  assert_int_equal(count_like(STRUCK("'kind': 'guard'"), "{'to': 'dead'}"), 1);
  assert_int_equal(count_like(STRUCK("'kind': 'guard', 'health': 101"), "{'to': 'dead'}"), 0);
  assert_int_equal(count_like(STRUCK("'kind': 'guard', 'health': false"), "{'to': 'dead'}"), 0);
}

static void a_blow_cancels_a_wind_up_and_healing_stops_at_full_health(void **state) {
  (void)state;
  json_t *events = events_of(DUEL("'kind': 'melee'", "",
                                  "{'time': 0.25, 'actor': 'foe', 'damage': 20, 'from': 'player'},"
                                  "{'time': 1, 'actor': 'foe', 'heal': 50, 'damage': 1}"),
                             "");
  event_like(events, "{'tick': 16, 'event': 'miss', 'actor': 'foe', 'target': 'player'}");
  event_like(events, "{'tick': 61, 'event': 'damaged', 'health': 99}");
}

static void a_stock_kinds_own_settings_lie_under_the_files(void **state) {
  (void)state;
  // A shooter reaches 10 m and hears, and naming another setting leaves both so.
  json_t *events = events_of(
      "{'seconds': 1, 'kinds': {'ranged': {'attack': {'damage': 3}},"
      "  'sniper': {'kind': 'ranged', 'speed': 0, 'attack': {'windup': 0.1}}},"
      " 'actors': [{'name': 'a', 'kind': 'sniper', 'team': 1},"
      "  {'name': 'b', 'kind': 'sniper', 'team': 1, 'at': [0, 2], 'attack': {'damage': 7}},"
      "  {'name': 'deaf', 'kind': 'sniper', 'team': 1, 'at': [20, 0], 'hearing': false},"
      "  {'name': 'keen', 'kind': 'sniper', 'team': 1, 'at': [20, 2]}, {'team': 2, 'at': [9, 0]}],"
      " 'script': [{'time': 0.5, 'noise': 3, 'at': [19, 1]}]}",
      "");
  event_like(events, "{'tick': 7, 'event': 'hit', 'actor': 'a', 'damage': 3}");
  event_like(events, "{'tick': 7, 'event': 'hit', 'actor': 'b', 'damage': 7}");
  event_like(events, "{'actor': 'keen', 'sense': 'hearing'}");
  assert_int_equal(count_like(events, "{'actor': 'deaf', 'sense': 'hearing'}"), 0);
}

static void a_patrol_point_has_its_own_wait_and_look(void **state) {
  (void)state;
  json_t *events = events_of("{'seconds': 4, 'actors': [{'kind': 'patroller', 'speed': 2,"
                             " 'patrol': [{'at': [2, 0], 'wait': 2, 'look': [0, 1]}, [2, 9]]}]}",
                             "--poses");
  assert_between((double)tick_of(events, "{'event': 'arrived'}"), 60, 61);
  event_like(events, "{'tick': 175, 'at': [2, 0], 'facing': [0, 1]}");
  assert_between(coordinate_of(event_like(events, "{'tick': 240, 'event': 'pose'}"), 1), 1.9, 2);
}

static char *search_with_seed(const char *seed) {
  char scene[512];
  snprintf(scene, sizeof scene,
           "{'seed': %s, 'seconds': 5, 'bounds': [[-9, -9], [9, 9]],"
           " 'actors': [{'kind': 'guard', 'search': false}],"
           " 'script': [{'time': 0, 'noise': 5, 'at': [1, 0]}]}",
           seed);
  write_file("scene.json", scene);
  return strdup(output_of("run scene.json --poses"));
}

static void the_seed_steers_a_search(void **state) {
  (void)state;
  char *runs[] = {search_with_seed("1"), search_with_seed("1"), search_with_seed("2"),
                  search_with_seed("4294967297")};
  assert_string_equal(runs[0], runs[1]);
  assert_true(strcmp(runs[0], runs[2]) != 0 && strcmp(runs[0], runs[3]) != 0);
  for (size_t i = 0; i < COUNT(runs); i++) free(runs[i]);
}

static void a_suspended_brain_takes_orders_and_then_goes_on(void **state) {
  (void)state;
  json_t *events = events_of(DUEL("'kind': 'melee'", "",
                                  "{'time': 0, 'actor': 'foe', 'go_to': [-3, 0], 'suspend': true},"
                                  "{'time': 2, 'actor': 'foe', 'look_at': 'player'},"
                                  "{'time': 3, 'actor': 'foe', 'suspend': false}"),
                             "--poses");
  event_like(events, "{'tick': 180, 'actor': 'foe', 'at': [-3, 0], 'facing': [1, 0]}");
  assert_int_equal(tick_of(events, "{'event': 'state'}"), 181);
}

static void a_look_lasts_through_the_walk_that_it_comes_with(void **state) {
  (void)state;
  json_t *events = events_of(
      DUEL("'speed': 2", "", "{'time': 0, 'actor': 'foe', 'look_at': 'player', 'go_to': [-3, 0]}"),
      "--poses");
  event_like(events, "{'tick': 60, 'actor': 'foe', 'facing': [1, 0]}");
  event_like(events, "{'event': 'arrived', 'at': [-3, 0]}");
}

static void only_a_reset_brings_back_the_dead(void **state) {
  (void)state;
  json_t *events = events_of(DUEL("'kind': 'melee'", "",
                                  "{'time': 0, 'actor': 'foe', 'damage': 100},"
                                  "{'time': 1, 'actor': 'foe', 'heal': 100, 'state': 'chase'},"
                                  "{'time': 2, 'actor': 'foe', 'reset': true}"),
                             "");
  assert_int_equal(tick_of(events, "{'event': 'windup'}"), 121);
}

static void why_gives_the_state_and_how_it_came_about(void **state) {
  (void)state;
  write_file("scene.json", DUEL("'kind': 'guard', 'awareness': false", "", ""));
  assert_contains(output_of("why scene.json foe player --seconds 2"),
                  "\nfoe is in the state attack, after:\n"
                  "   0.02 s  idle to alert: sees a hostile\n"
                  "   1.02 s  alert to chase: sees a hostile\n"
                  "   1.02 s  chase to attack: has its target in reach\n");
  const char *text = output_of("why scene.json foe player --seconds 0.5 --json");
  json_t *list = json_pack("[o]", json_loads(text, JSON_DECODE_INT_AS_REAL, NULL));
  json_t *why = event_like(list, "{'verdict': 'seen', 'state': 'alert', 'suspended': false}");
  event_like(json_object_get(why, "transitions"), "{'tick': 1, 'from': 'idle', 'to': 'alert'}");
  json_decref(list);
  assert_null(strstr(output_of("why scene.json player foe --seconds 1"), "state"));
}

// The player backs away along -x for 2 s, from an angel that is 5 m off and faces it.
#define VIGIL(space, z, player, script)                                                            \
  "{'space': '" space "', 'seconds': 3, 'actors': ["                                               \
  " {'name': 'angel', 'kind': 'angel', 'team': 1, 'at': [5, 0" z "], 'facing': [-1, 0" z "]},"     \
  " {'name': 'player', 'team': 2, 'speed': 2, " player "}],"                                       \
  " 'script': [{'time': 0, 'actor': 'player', 'go_to': [-4, 0" z "]}" script "]}"

static double angels_last_x(const char *scene) {
  json_t *events = events_of(scene, "--poses");
  return coordinate_of(event_like(events, "{'tick': 180, 'event': 'pose', 'actor': 'angel'}"), 0);
}

static void a_player_who_does_not_turn_keeps_an_angel_still_while_backing_away(void **state) {
  (void)state;
  assert_true(angels_last_x(VIGIL("2d", "", "'view': {}, 'turn_rate': 0", "")) == 5);
  event_like(events_of(VIGIL("2d", "", "'view': {}, 'turn_rate': 0", ""), "--poses"),
             "{'tick': 180, 'actor': 'player', 'at': [-4, 0], 'facing': [1, 0]}");
  assert_contains(output_of("why scene.json angel player --seconds 3"),
                  "angel is watched by player, with a clear line to its left edge, middle, right "
                  "edge\nangel is in the state staring");
  assert_contains(output_of("why scene.json player angel --json"),
                  "'watch':{'angel':'angel','watched':true,'by':'player',"
                  "'sightlines':['left','middle','right']}}");
  assert_true(angels_last_x(VIGIL("3d", ", 0", "'view': {}, 'turn_rate': 0", "")) == 5);
}

static void a_view_turns_with_its_actor_and_ends_at_its_fog(void **state) {
  (void)state;
  assert_true(angels_last_x(VIGIL("2d", "", "'view': {}", "")) < 4);
  assert_contains(output_of("why scene.json angel player --seconds 1"), "angel is not watched\n");
  assert_true(angels_last_x(VIGIL("3d", ", 0", "'view': {}", "")) < 4);
  assert_true(angels_last_x(VIGIL("2d", "", "'view': [{'fov': 10}, {'fov': 360}]", "")) == 5);
  // It follows at the edge of the fog: its near side is 6 m from where the player stops.
  assert_between(angels_last_x(VIGIL("2d", "", "'view': {'far': 6}, 'turn_rate': 0", "")), 2.3,
                 2.4);
}

static void the_script_can_switch_a_view_off(void **state) {
  (void)state;
  json_t *events = events_of(VIGIL("2d", "", "'view': {}, 'turn_rate': 0",
                                   ", {'time': 1, 'actor': 'player', 'view': {'enabled': false}},"
                                   "{'time': 1.5, 'actor': 'player', 'view': {'enabled': true}}"),
                             "");
  event_like(events, "{'tick': 61, 'from': 'staring', 'to': 'stalking'}");
  event_like(events, "{'tick': 91, 'from': 'stalking', 'to': 'staring'}");
}

static void an_angels_settings_are_its_own_to_change(void **state) {
  (void)state;
  assert_true(angels_last_x("{'seconds': 3, 'actors': [{'name': 'angel', 'kind': 'angel',"
                            " 'team': 1, 'at': [-5, 0], 'angel': {'wary': true}},"
                            " {'team': 2, 'view': {}}]}") == -5);
}

#define HIDING(place)                                                                              \
  "{'seconds': 6, 'solids': [{'box': [[3.3, -1.1], [4.7, 2.3]]}], 'actors': ["                     \
  "{'name': 'guard', 'kind': 'guard', 'team': 1, 'patrol': [[9, 0.2], [0, 0]]}, {'name': "         \
  "'player', 'team': 2, 'at': [20, 20]}],"                                                         \
  "'script': [{'time': 0, 'actor': 'player', 'teleport': " place                                   \
  "}, {'time': 1, 'actor': 'player', 'go_to': [30, 30]}]}"

static json_t *guards_poses(const char *scene) {
  json_t *events = events_of(scene, "--poses"), *poses = json_array();
  for (size_t i = 0; i < json_array_size(events); i++) {
    const char *actor = json_string_value(json_object_get(json_array_get(events, i), "actor"));
    if (actor && strcmp(actor, "guard") == 0) json_array_append(poses, json_array_get(events, i));
  }
  return poses;
}

static void an_unsensed_player_sways_nobody_through_the_default_bounds(void **state) {
  (void)state;
  json_t *near = guards_poses(HIDING("[20, 21]")), *far = guards_poses(HIDING("[-60, 85]"));
  assert_true(json_array_size(near) >= 360);
  assert_true(json_equal(near, far));
  json_decref(near);
  json_decref(far);
}

#define SHORT_ARM(kind, script)                                                                    \
  "{'seconds': 6, 'actors': [{'name': 'foe', 'kind': '" kind "', 'team': 1,"                       \
  "'attack': {'reach': 0.86}}, {'name': 'player', 'team': 2, 'at': [3, 0]}], 'script': [" script   \
  "]}"

// The bodies touch at 0.8.
static void a_reach_just_past_the_bodies_is_kept_to(void **state) {
  (void)state;
  static const char *const scenes[] = {
      SHORT_ARM("melee", "{'time': 2, 'actor': 'player', 'teleport': [3.08, 0]}"),
      SHORT_ARM("guard", "{'time': 2, 'actor': 'player', 'teleport': [3.08, 0]}"),
      SHORT_ARM("angel", "{'time': 2, 'actor': 'player', 'teleport': [3.08, 0]}")};
  for (size_t i = 0; i < COUNT(scenes); i++) {
    json_t *events = events_of(scenes[i], "--poses");
    assert_true(count_like(events, "{'event': 'hit'}") >= 3);
    assert_between(
        coordinate_of(event_like(events, "{'event': 'pose', 'actor': 'foe', 'tick': 360}"), 0),
        3.08 - 0.861, 3.08 - 0.799);
  }
}

static void an_angel_goes_round_a_ring_in_pixels_with_no_scale_given(void **state) {
  (void)state;
  json_t *events = events_of("{'seconds': 16, 'bounds': [[0, 0], [704, 704]], 'solids': [{'box': "
                             "[[192, 192], [512, 512]]}],"
                             " 'actors': [{'name': 'angel', 'kind': 'angel', 'team': 1, 'at': "
                             "[608, 384], 'radius': 13, 'speed': 160},"
                             " {'team': 2, 'at': [320, 96], 'radius': 13, 'view': {'far': 960}}]}",
                             "--poses");
  event_like(events, "{'event': 'hit'}");
  assert_true(coordinate_of(event_like(events, "{'event': 'pose', 'actor': 'angel', 'tick': 960}"),
                            0) < 320);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_scene_with_every_sort_of_key_runs_without_a_warning),
      cmocka_unit_test(a_fight_keeps_the_attacks_times_and_ends_in_death),
      cmocka_unit_test(only_an_actor_with_health_dies),
      cmocka_unit_test(a_blow_cancels_a_wind_up_and_healing_stops_at_full_health),
      cmocka_unit_test(a_stock_kinds_own_settings_lie_under_the_files),
      cmocka_unit_test(a_patrol_point_has_its_own_wait_and_look),
      cmocka_unit_test(the_seed_steers_a_search),
      cmocka_unit_test(a_suspended_brain_takes_orders_and_then_goes_on),
      cmocka_unit_test(a_look_lasts_through_the_walk_that_it_comes_with),
      cmocka_unit_test(only_a_reset_brings_back_the_dead),
      cmocka_unit_test(why_gives_the_state_and_how_it_came_about),
      cmocka_unit_test(a_player_who_does_not_turn_keeps_an_angel_still_while_backing_away),
      cmocka_unit_test(a_view_turns_with_its_actor_and_ends_at_its_fog),
      cmocka_unit_test(the_script_can_switch_a_view_off),
      cmocka_unit_test(an_unsensed_player_sways_nobody_through_the_default_bounds),
      cmocka_unit_test(a_reach_just_past_the_bodies_is_kept_to),
      cmocka_unit_test(an_angel_goes_round_a_ring_in_pixels_with_no_scale_given),
      cmocka_unit_test(an_angels_settings_are_its_own_to_change),
  };
  return RUN_TESTS(tests);
}
