// lurk play, driven by scripted input: lamps, smoke, take-downs, and what the window says of them.
#include "harness.h"

#include <stdlib.h>
#include <string.h>

#define ROOM(keys, actors)                                                                         \
  "{'bounds': [[0, 0], [20, 10]], " keys "'actors': ["                                             \
  "{'name': 'player', 'team': 2, 'at': [5, 5], 'radius': 0.5, 'speed': 3}" actors "]}"

// Whatever the angle, the distance and the pace, its awareness rises by the light in 4 s.
#define WATCHER(at, facing)                                                                        \
  ",{'name': 'Ada', 'team': 1, 'at': " at ", 'facing': " facing ", 'health': 100, 'hearing': {},"  \
  " 'sight': {'range': 15, 'fov': 60, 'min_light': 0.2}, 'awareness': {'rise_time': 4,"            \
  " 'far_share': 1, 'edge_share': 1, 'motion_gain': 1, 'suspicion': 0.25}}"
#define LAMP(at) "'ambient': 0.1, 'lamps': [{'name': 'lantern', 'at': " at ", 'range': 2}], "

static json_t *events_in(const char *scene, const char *input) {
  played(scene, input);
  return events_from("play scene.json --input input.txt --json");
}

static void a_lamp_in_reach_is_put_out_and_lit_again(void **state) {
  (void)state;
  const char *scene = ROOM(LAMP("[6, 5]"), WATCHER("[15, 5]", "[-1, 0]"));
  // 0.1 + 1 - (1 / 2)^2.
  assert_contains(played(scene, "read"), "-- Light 85%\n");
  assert_contains(played(scene, "press E\nwait 0.1\nread"), "-- Light 10%\n");
  json_t *events = events_in(scene, "wait 0.5\npress E\nwait 0.5\npress E\nwait 0.5");
  assert_int_equal(tick_of(events, "{'text': 'player put out lantern'}"), 30);
  assert_int_equal(tick_of(events, "{'event': 'lost', 'actor': 'Ada'}"), 31);
  event_like(events, "{'text': 'player lit lantern'}");
  event_like(events, "{'event': 'noticed', 'actor': 'Ada', 'tick': 61}");
}

static void a_lamp_that_is_far_walled_off_or_carried_stays_lit(void **state) {
  (void)state;
  static const char *const scenes[] = {
      ROOM(LAMP("[6.8, 5]"), ""),
      ROOM(LAMP("[6, 5]") "'solids': [{'segment': [[5.8, 0], [5.8, 10]]}], ", ""),
      ROOM("'lamps': [{'owner': 'post', 'at': [5, 5]}], ", ",{'name': 'post', 'at': [0, 0]}")};
  for (size_t i = 0; i < COUNT(scenes); i++)
    assert_null(strstr(played(scenes[i], "press E\nwait 0.1"), "put out"));
}

static void the_nearer_of_a_lamp_and_a_door_is_used(void **state) {
  (void)state;
#define GATE "'solids': [{'name': 'gate', 'box': [[3.7, 4], [3.9, 6]], 'door': true}], "
  assert_contains(played(ROOM(LAMP("[6, 5]") GATE, ""), "press E\nwait 0.1"), "put out lantern");
  assert_contains(played(ROOM(LAMP("[6.2, 5]") GATE, ""), "press E\nwait 0.1"), "opened gate");
}

static void a_smoke_bomb_hides_the_player_until_it_clears_and_there_are_three(void **state) {
  (void)state;
  const char *scene = ROOM("", WATCHER("[15, 5]", "[-1, 0]"));
  json_t *events = events_in(scene, "wait 0.5\npress G\nwait 9");
  assert_in_range(tick_of(events, "{'event': 'lost', 'actor': 'Ada'}"), 31, 31 + 18);
  assert_int_equal(count_like(events, "{'event': 'noticed', 'actor': 'Ada'}"), 2);
  assert_contains(played(scene, "press G\nwait 6\nread"), "-- UNSEEN\n");
  assert_contains(played(scene, "press G\nwait 8\nread"), "-- GLIMPSED\n");
  const char *text = played(scene, "press G\npress G\npress G\nwait 9\npress G\nwait 1\nread\n"
                                   "press R\nwait 0.1\nread");
  assert_contains(text, "-- Smoke 0\n");
  assert_contains(text, "-- Smoke 3\n");
  assert_null(strstr(text, "UNSEEN"));
}

static void a_strike_takes_down_in_silence_only_one_who_is_unaware(void **state) {
  (void)state;
#define EAR ",{'name': 'ear', 'at': [5, 7], 'hearing': {}}"
  const char *heard = "{'event': 'noticed', 'actor': 'ear'}";
  const char *input = "wait 1.1\npress Space\nwait 0.1";
  json_t *events = events_in(ROOM("", WATCHER("[6.5, 5]", "[1, 0]") EAR), input);
  event_like(events, "{'event': 'died', 'actor': 'Ada'}");
  assert_int_equal(count_like(events, heard), 0);
  events = events_in(ROOM("", WATCHER("[6.5, 5]", "[-1, 0]") EAR), input);
  event_like(events, "{'event': 'damaged', 'actor': 'Ada', 'damage': 35}");
  event_like(events, heard);
}

static void the_status_counts_down_to_detection(void **state) {
  (void)state;
  const char *scene = ROOM("", WATCHER("[15, 5]", "[-1, 0]"));
  const char *text = played(scene, "wait 1.5\nread");
  assert_contains(text, "-- GLIMPSED\n");
  assert_contains(text, "-- 2.5 s to hide from Ada\n");
  assert_contains(played(scene, "wait 4.1\nread"), "-- SEEN\n");
}

static void the_pointer_tells_how_soon_the_player_would_be_detected_there(void **state) {
  (void)state;
  const char *scene = ROOM(LAMP("[12, 5]"), WATCHER("[15, 5]", "[-1, 0]"));
  assert_contains(played(scene, "point 12 5\nwait 0.1\nread"), "-- detected here in 4.0 s\n");
  assert_null(strstr(played(scene, "point 8 5\nwait 0.1\nread"), "detected here"));
}

static void those_who_would_hear_a_run_are_marked(void **state) {
  (void)state;
  assert_contains(played(ROOM("", WATCHER("[11.9, 5]", "[1, 0]")), "read"), "Ada would hear a run");
  assert_null(strstr(played(ROOM("", WATCHER("[12.1, 5]", "[1, 0]")), "read"), "would hear"));
}

static void the_yard_can_be_won_with_no_guard_the_wiser(void **state) {
  (void)state;
  copy_bundled("yard.json", "scene.json");
  copy_bundled("yard-win.txt", "input.txt");
  json_t *events = events_from("play scene.json --input input.txt --json");
  assert_int_equal(count_like(events, "{'text': 'Took a prize.'}"), 3);
  event_like(events, "{'text': 'Won.'}");
  assert_int_equal(count_like(events, "{'event': 'awareness'}"), 0);
}

int main(void) {
  setenv("SDL_VIDEODRIVER", "dummy", 1);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_lamp_in_reach_is_put_out_and_lit_again),
      cmocka_unit_test(a_lamp_that_is_far_walled_off_or_carried_stays_lit),
      cmocka_unit_test(the_nearer_of_a_lamp_and_a_door_is_used),
      cmocka_unit_test(a_smoke_bomb_hides_the_player_until_it_clears_and_there_are_three),
      cmocka_unit_test(a_strike_takes_down_in_silence_only_one_who_is_unaware),
      cmocka_unit_test(the_status_counts_down_to_detection),
      cmocka_unit_test(the_pointer_tells_how_soon_the_player_would_be_detected_there),
      cmocka_unit_test(those_who_would_hear_a_run_are_marked),
      cmocka_unit_test(the_yard_can_be_won_with_no_guard_the_wiser),
  };
  return RUN_TESTS(tests);
}
