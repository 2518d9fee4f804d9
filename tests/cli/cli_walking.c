// Scenes in which actors walk: round walls, through doors and across links.
#include "harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A wall with a gate in it, and "a", who sets off through the gate at 15 ticks to the metre.
#define GATED(solid, actor, entries, rest)                                                         \
  "{'bounds': [[0, 0], [20, 10]], 'solids': [{'box': [[9, 0], [10, 4]]}, {'box': [[9, 6], [10, "   \
  "10]]},"                                                                                         \
  " {'name': 'gate', 'box': [[9, 4], [10, 6]]" solid "}],"                                         \
  " 'actors': [{'name': 'a', 'at': [4, 5], 'speed': 4, 'radius': 0.5" actor "}],"                  \
  " 'script': [{'time': 0, 'actor': 'a', 'go_to': [16, 5]}" entries "]" rest "}"
#define DOOR ", 'door': true"
#define ARRIVED "{'event': 'arrived', 'actor': 'a', 'at': [16, 5]}"
#define BLOCKED "{'event': 'blocked', 'actor': 'a'}"

static void go_to_takes_the_short_way_round_a_wall_and_keeps_its_radius(void **state) {
  (void)state;
  json_t *events =
      events_of("{'solids': [{'box': [[3, -9], [5, 4]]}],"
                " 'actors': [{'name': 'a', 'radius': 0.25, 'speed': 2, 'turn_rate': 0}],"
                " 'script': [{'time': 0, 'actor': 'a', 'go_to': [8, 0]}]}",
                "--poses");
  // A point would walk 5 + 2 + 5, and the body adds less than a half circle.
  assert_in_range(tick_of(events, "{'event': 'arrived', 'at': [8, 0]}"), 12 * 30, 12.8 * 30);
  for (size_t i = 0; i + 1 < json_array_size(events); i++) {
    double x = coordinate_of(json_array_get(events, i), 0),
           y = coordinate_of(json_array_get(events, i), 1);
    assert_between(hypot(fmax(fabs(x - 4) - 1, 0), fmax(y - 4, 0)), 0.25 - 1e-6, 9);
  }
}

static void go_to_waits_at_a_shut_door_and_walks_on_when_it_opens(void **state) {
  (void)state;
  json_t *events = events_of(
      GATED(DOOR, ", 'opens': []", ", {'time': 3, 'solid': 'gate', 'enabled': false}", ""), "");
  assert_int_equal(count_like(events, BLOCKED), 1);
  assert_between(coordinate_of(event_like(events, BLOCKED), 0), 8.49, 8.5);
  assert_in_range(tick_of(events, ARRIVED), 180 + 7.5 * 15, 184 + 7.5 * 15);
}

static void go_to_walks_on_once_the_script_moves_or_removes_a_solid(void **state) {
  (void)state;
  event_like(events_of(GATED("", "", ", {'time': 3, 'solid': 'gate', 'position': [0, 3]}", ""), ""),
             ARRIVED);
  event_like(events_of(GATED("", "", ", {'time': 3, 'solid': 'gate', 'remove': true}", ""), ""),
             ARRIVED);
  assert_int_equal(count_like(events_of(GATED("", ", 'opens': 'all'", "", ""), ""), ARRIVED), 0);
}

static void an_actor_opens_the_doors_on_its_layers_and_the_event_names_the_door(void **state) {
  (void)state;
  assert_int_equal(
      count_like(events_of(GATED(DOOR ", 'layers': [3]", ", 'opens': [2]", "", ""), ""), ARRIVED),
      0);
  json_t *events = events_of(GATED(DOOR ", 'layers': [3]", ", 'opens': [3]", "", ""), "");
  event_like(events, "{'event': 'opened', 'actor': 'a', 'target': 'gate'}");
  assert_in_range(tick_of(events, ARRIVED), 180, 184);
  assert_contains(output_of("run scene.json"), "a opened gate\n");
}

static void the_script_can_hand_an_actor_the_key(void **state) {
  (void)state;
  json_t *events = events_of(
      GATED(DOOR, ", 'opens': []", ", {'time': 3, 'actor': 'a', 'opens': 'all'}", ""), "");
  assert_in_range(tick_of(events, "{'event': 'opened'}"), 181, 184);
  event_like(events, ARRIVED);
}

static void an_actor_that_the_script_shrinks_fits_a_gap_that_it_did_not(void **state) {
  (void)state;
  json_t *events = events_of(GATED(", 'enabled': false", "",
                                   ", {'time': 0, 'actor': 'a', 'radius': 1.2},"
                                   " {'time': 3, 'actor': 'a', 'radius': 0.8}",
                                   ""),
                             "");
  assert_in_range(tick_of(events, BLOCKED), 1, 180);
  assert_true(tick_of(events, ARRIVED) > 180);
}

#define LADDER(keys) ", 'links': [{'name': 'ladder', 'from': [8, 5], 'to': [12, 5], " keys "}]"

static void an_actor_glides_along_a_link_that_does_not_wait(void **state) {
  (void)state;
  json_t *events = events_of(GATED("", "", "", LADDER("'waits': false")), "");
  assert_int_equal(count_like(events, "{'event': 'link'}"), 0);
  assert_in_range(tick_of(events, ARRIVED), 180, 184);
  events = events_of(GATED("", "", "", LADDER("'max_radius': 0.4")), "");
  assert_int_equal(count_like(events, ARRIVED), 0);
}

static void the_scene_finishes_a_waiting_link_after_its_seconds(void **state) {
  (void)state;
  json_t *events = events_of(GATED("", "", "", LADDER("'waits': true, 'seconds': 2")), "--poses");
  long tick = tick_of(events, "{'event': 'link', 'actor': 'a', 'target': 'ladder', 'at': [8, 5]}");
  // Each tick has one pose, after its events.
  assert_true(coordinate_of(json_array_get(events, (size_t)tick + 120), 0) == 8);
  assert_between(coordinate_of(json_array_get(events, (size_t)tick + 121), 0), 12, 12.1);
  assert_in_range(tick_of(events, ARRIVED), tick + 180, tick + 183);
  assert_contains(output_of("run scene.json"), "a began to cross ladder at (8, 5)\n");
}

#define AT_LADDER(verb)                                                                            \
  GATED("", "", ", {'time': 2, 'actor': 'a', " verb "}", LADDER("'waits': true, 'seconds': 2"))

static void an_actor_that_is_stopped_at_a_link_crosses_and_goes_no_farther(void **state) {
  (void)state;
  event_like(events_of(AT_LADDER("'stop': true"), "--poses"), "{'tick': 600, 'at': [12, 5]}");
}

static void a_wait_ends_when_its_actor_is_teleported_or_removed(void **state) {
  (void)state;
  event_like(events_of(AT_LADDER("'teleport': [2, 2]"), "--poses"), "{'tick': 600, 'at': [2, 2]}");
  event_like(events_of(AT_LADDER("'remove': true"), ""), "{'event': 'link'}");
  assert_string_equal(run("run scene.json")->err, "");
}

static void a_teleport_ends_a_glide_along_a_link(void **state) {
  (void)state;
  json_t *events = events_of(
      GATED("", "", ", {'time': 1.5, 'actor': 'a', 'teleport': [2, 2]}", LADDER("'waits': false")),
      "--poses");
  event_like(events, "{'tick': 600, 'at': [2, 2]}");
}

static void a_kind_sets_how_fast_its_actors_turn(void **state) {
  (void)state;
  json_t *events =
      events_of("{'kinds': {'tank': {'turn_rate': 30}}, 'actors': [{'name': 'a', 'kind': 'tank'}],"
                " 'script': [{'time': 0, 'actor': 'a', 'go_to': [-1, 90]}]}",
                "--poses --seconds 1");
  const json_t *facing =
      json_object_get(event_like(events, "{'event': 'pose', 'tick': 60}"), "facing");
  assert_between(number_in(json_array_get(facing, 1)), 0.49, 0.501);
}

static void a_patroller_walks_its_route_round_a_wall(void **state) {
  (void)state;
  json_t *events = events_of("{'seconds': 20, 'solids': [{'segment': [[2, -3], [2, 3]]}],"
                             " 'actors': [{'kind': 'patroller', 'patrol': [[4, 0], [0, 0]]}]}",
                             "");
  assert_true(count_like(events, "{'event': 'arrived', 'at': [4, 0]}") >= 2);
  assert_int_equal(count_like(events, "{'event': 'blocked'}"), 0);
}

static void with_bake_off_an_actor_walks_straight_and_stops_at_a_wall(void **state) {
  (void)state;
  json_t *events =
      events_of("{'bake': false, 'solids': [{'box': [[3, -1], [5, 1]]}], 'actors': [{'name': 'a'}],"
                " 'script': [{'time': 0, 'actor': 'a', 'go_to': [8, 0]}]}",
                "");
  assert_between(coordinate_of(event_like(events, BLOCKED), 0), 2.5, 2.6 + 1e-6);
}

static void a_far_off_actor_does_not_spoil_a_walk_near_the_origin(void **state) {
  (void)state;
  json_t *events = events_of("{'solids': [{'box': [[3, -1], [5, 1]]}],"
                             " 'actors': [{'name': 'a'}, {'at': [1e9, -1e9]}],"
                             " 'script': [{'time': 0, 'actor': 'a', 'go_to': [8, 0]}]}",
                             "");
  event_like(events, "{'event': 'arrived', 'at': [8, 0]}");
}

// Their radii run from 0.2 to 0.8, and the gap is 1 wide.
static void hundreds_of_radii_share_a_few_navmeshes_that_are_never_too_narrow(void **state) {
  (void)state;
  FILE *file = create_file("scene.json");
  fputs("{\"bounds\": [[-5, -5], [5, 5]], \"solids\": [{\"segment\": [[2, -5], [2, -0.5]]},"
        " {\"segment\": [[2, 0.5], [2, 5]]}], \"actors\": [",
        file);
  for (int i = 0; i <= 300; i++)
    fprintf(file, "%s{\"name\": \"%d\", \"kind\": \"patroller\", \"radius\": %g}", i ? "," : "",
            200 + 2 * i, 0.2 + 0.002 * i);
  fputs("]}", file);
  fclose(file);
  const outcome *result = run("info scene.json");
  assert_contains(result->out, "navmeshes: 8\n  radius 0.8, baked");
  assert_contains(result->err, "walkers come in 301 sizes, which share 8 navmeshes");
  length_of("complete", "scene.json --seconds 0.02 --actor 400", "0 0 4 0");
  length_of("partial", "scene.json --seconds 0.02 --actor 502", "0 0 4 0");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(go_to_takes_the_short_way_round_a_wall_and_keeps_its_radius),
      cmocka_unit_test(go_to_waits_at_a_shut_door_and_walks_on_when_it_opens),
      cmocka_unit_test(go_to_walks_on_once_the_script_moves_or_removes_a_solid),
      cmocka_unit_test(an_actor_opens_the_doors_on_its_layers_and_the_event_names_the_door),
      cmocka_unit_test(the_script_can_hand_an_actor_the_key),
      cmocka_unit_test(an_actor_that_the_script_shrinks_fits_a_gap_that_it_did_not),
      cmocka_unit_test(an_actor_glides_along_a_link_that_does_not_wait),
      cmocka_unit_test(the_scene_finishes_a_waiting_link_after_its_seconds),
      cmocka_unit_test(an_actor_that_is_stopped_at_a_link_crosses_and_goes_no_farther),
      cmocka_unit_test(a_wait_ends_when_its_actor_is_teleported_or_removed),
      cmocka_unit_test(a_teleport_ends_a_glide_along_a_link),
      cmocka_unit_test(a_kind_sets_how_fast_its_actors_turn),
      cmocka_unit_test(a_patroller_walks_its_route_round_a_wall),
      cmocka_unit_test(with_bake_off_an_actor_walks_straight_and_stops_at_a_wall),
      cmocka_unit_test(a_far_off_actor_does_not_spoil_a_walk_near_the_origin),
      cmocka_unit_test(hundreds_of_radii_share_a_few_navmeshes_that_are_never_too_narrow),
  };
  return RUN_TESTS(tests);
}
