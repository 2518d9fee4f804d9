// lurk exposure, against geometry and against real players.
#include "harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ROOM(rest) "{'bounds': [[0, 0], [20, 10]], " rest "}"
#define CAMERA(keys) "{'name': 'camera', 'team': 1, 'at': [0.5, 5.5], " keys "}"
#define EVEN "'far_share': 1, 'edge_share': 1"

static double number(const json_t *object, const char *key) {
  const json_t *value = json_object_get(object, key);
  assert_non_null(value);
  return json_is_null(value) ? INFINITY : number_in(value);
}

static json_t *survey(const char *scene, const char *flags) {
  char command[256];
  write_file("scene.json", scene);
  snprintf(command, sizeof command, "exposure scene.json --json --cell 1 %s", flags);
  return events_from(command);
}

// `axis` is the ground plane's second.
static json_t *spot_on(json_t *lines, double x, double y, size_t axis) {
  for (size_t i = 0; i < json_array_size(lines); i++) {
    json_t *line = json_array_get(lines, i);
    if (json_object_get(line, "at") && fabs(coordinate_of(line, 0) - x) < 0.01 &&
        fabs(coordinate_of(line, axis) - y) < 0.01)
      return line;
  }
  fail_msg("no spot at (%g, %g)", x, y);
  return NULL;
}

static double value_at(json_t *lines, double x, double y, const char *key) {
  return number(spot_on(lines, x, y, 1), key);
}

static void assert_near(double value, double expected, double slack) {
  assert_between(value, expected - slack, expected + slack);
}

static void a_camera_detects_within_its_cone_and_range_and_not_behind_walls(void **state) {
  (void)state;
  json_t *lines = survey(ROOM("'solids': [{'box': [[5, 6], [6, 8]]}], 'actors': [" CAMERA(
                             "'sight': {'range': 10, 'fov': 90}, 'awareness': {'rise_time': 1,"
                             " 'far_share': 0.5, 'edge_share': 1}") "]"),
                         "");
  event_like(lines, "{'type': 'map', 'body': null, 'cycle': 10, 'spots': 198}");
  for (int distance = 1; distance < 10; distance++)
    assert_near(value_at(lines, 0.5 + distance, 5.5, "mean"), 1 / (1 - 0.05 * distance), 1e-4);
  assert_near(value_at(lines, 4.5, 2.5, "seen"), 1, 0);
  static const double hidden[][2] = {{11.5, 5.5}, {2.5, 1.5}, {8.5, 7.5}};
  for (size_t i = 0; i < COUNT(hidden); i++) {
    assert_true(isinf(value_at(lines, hidden[i][0], hidden[i][1], "mean")));
    assert_near(value_at(lines, hidden[i][0], hidden[i][1], "seen"), 0, 0);
  }
}

static void light_and_smoke_slow_detection(void **state) {
  (void)state;
  json_t *lines = survey(
      ROOM("'ambient': 0, 'lamps': [{'at': [6.5, 5.5], 'range': 4}], 'smoke': [{'box': [[7, 0],"
           " [8, 10]], 'depth': 2}], 'actors': [" CAMERA(
               "'sight': {'range': 20}, 'awareness': {'rise_time': 1, " EVEN "}") "]"),
      "");
  assert_near(value_at(lines, 6.5, 5.5, "mean"), 1, 1e-4);
  assert_near(value_at(lines, 4.5, 5.5, "mean"), 1 / 0.75, 1e-4);
  assert_near(value_at(lines, 8.5, 5.5, "mean"), 1 / (0.75 * 0.5), 1e-4);
  assert_true(isinf(value_at(lines, 12.5, 5.5, "mean")));
}

// It faces east for 1 s in every 4.
#define BLINK(on, off)                                                                             \
  "{'time': " on ", 'actor': 'camera', 'face': [1, 0]}, {'time': " off ", 'actor': 'camera', "     \
  "'face': [-1, 0]}"
#define BLINKER(awareness)                                                                         \
  ROOM("'actors': [" CAMERA("'sight': {}, 'awareness': " awareness) "], 'script': [" BLINK(        \
      "0", "1") "," BLINK("4", "5") "," BLINK("8", "9") "," BLINK("12", "13") "]")

static void the_mean_is_over_arrivals_throughout_the_cycle(void **state) {
  (void)state;
  // Three quarters of the arrivals wait, for 1.5 s on average. Samples are 0.1 s apart.
  json_t *lines = survey(BLINKER("false"), "--seconds 4");
  assert_near(value_at(lines, 5.5, 5.5, "mean"), 0.75 * 1.5, 0.05);
  assert_near(value_at(lines, 5.5, 5.5, "soonest"), 0, 1e-6);
  assert_near(value_at(lines, 5.5, 5.5, "seen"), 0.25, 1e-6);
}

static void awareness_holds_and_falls_between_glimpses(void **state) {
  (void)state;
  // A glimpse gives 2/3. The soonest takes one whole, waits 3 s and makes up what it lacks.
  json_t *lines = survey(BLINKER("{'rise_time': 1.5, 'hold_time': 5, " EVEN "}"), "--seconds 8");
  assert_near(value_at(lines, 5.5, 5.5, "soonest"), 4.5, 0.01);
  lines = survey(BLINKER("{'rise_time': 1.5, 'hold_time': 1, 'fall_time': 10, " EVEN "}"),
                 "--seconds 8");
  assert_near(value_at(lines, 5.5, 5.5, "soonest"), 4.5 + 0.2 * 1.5, 0.01);
  lines = survey(BLINKER("{'rise_time': 1.5, 'hold_time': 0, 'fall_time': 1, " EVEN "}"),
                 "--seconds 8");
  assert_true(isinf(value_at(lines, 5.5, 5.5, "mean")));
  assert_near(value_at(lines, 5.5, 5.5, "seen"), 0.25, 1e-6);
}

// It keeps to its round whatever it sees.
#define WALKER(keys)                                                                               \
  "{'name': 'walker', 'kind': 'enemy', 'states': {'patrol': 'patrol'}, 'team': 1, 'at': [3, 5],"   \
  " 'speed': 2, 'calm_pace': 1, 'wait': 1, 'turn_rate': 1e5, 'steers': false, 'max_percepts': "    \
  "64, 'sight': {'range': 7}, " keys "}"

static void the_cycle_is_the_longest_round(void **state) {
  (void)state;
  json_t *lines =
      survey(ROOM("'actors': [" WALKER("'patrol': [[3, 5], [11, 5], [11, 8], [3, 8]]") "]"), "");
  assert_near(number(json_array_get(lines, 0), "cycle"), 22 / 2.0 + 4, 0.3);
  lines = survey(
      ROOM("'actors': [{'kind': 'patroller', 'at': [1, 1], 'patrol': [[1, 1], [2, 1]]}, " WALKER(
          "'back_and_forth': true, 'patrol': [[3, 5], [11, 5], [11, 8]]") "]"),
      "");
  assert_near(number(json_array_get(lines, 0), "cycle"), 22 / 2.0 + 4, 0.3);
  assert_contains(output_of("exposure scene.json --cell 1"), "the longest round, that of walker");
}

#define WATCHED                                                                                    \
  "'bounds': [[0, 0], [20, 10]], 'ambient': 0.5, 'lamps': [{'at': [12, 3]}], 'solids': [{'box':"   \
  " [[8, 2], [9, 4]]}], 'actors': [" WALKER("'awareness': {}, 'patrol': [[3, 5], [15, 5]]") "]"

enum { PLAYERS = 32 };

static double time_real_players(double x, double y, double cycle) {
  char scene[1024], pattern[128];
  snprintf(scene, sizeof scene,
           "{" WATCHED ", 'seconds': %g, 'script': [{'time': %g, 'spawn': {'name': 'p', 'team': 2,"
           " 'at': [%g, %g], 'count': %d, 'every': %g}}]}",
           2 * cycle, cycle / PLAYERS / 2, x, y, PLAYERS, cycle / PLAYERS);
  json_t *events = events_of(scene, "");
  double sum = 0;
  for (int i = 1; i <= PLAYERS; i++) {
    snprintf(pattern, sizeof pattern, "{'event': 'spawned', 'actor': 'p.%d'}", i);
    long arrival = tick_of(events, pattern);
    snprintf(pattern, sizeof pattern, "{'level': 'detected', 'target': 'p.%d'}", i);
    sum += count_like(events, pattern)
               ? fmin((double)(tick_of(events, pattern) - arrival) / 60, cycle)
               : cycle;
  }
  return sum / PLAYERS;
}

static void real_players_are_detected_when_the_map_says(void **state) {
  (void)state;
  static const double spots[][2] = {{12.5, 3.5}, {18.5, 5.5}, {1.5, 6.5}, {6.5, 2.5},
                                    {9.5, 7.5},  {13.5, 1.5}, {8.5, 0.5}};
  json_t *lines = json_deep_copy(survey("{" WATCHED "}", ""));
  double cycle = number(json_array_get(lines, 0), "cycle");
  for (size_t i = 0; i < COUNT(spots); i++) {
    double said = fmin(value_at(lines, spots[i][0], spots[i][1], "mean"), cycle);
    double real = time_real_players(spots[i][0], spots[i][1], cycle);
    print_message("(%g, %g): the map says %.2f s, and players last %.2f s\n", spots[i][0],
                  spots[i][1], said, real);
    // One of the players may fall on the other side of a missed chance, and wait a round longer.
    assert_near(real, said, cycle / PLAYERS);
  }
  json_decref(lines);
}

#define GUARD "{'name': 'g', 'kind': 'guard', 'team': 1, 'at': [3, 5], 'patrol': [[3, 5], [9, 5]]}"

static void the_players_and_their_deeds_change_nothing(void **state) {
  (void)state;
  json_t *alone = json_deep_copy(survey(ROOM("'actors': [" GUARD "]"), ""));
  json_t *with = survey(
      ROOM("'actors': [" GUARD ", {'name': 'thief', 'team': 2, 'at': [7, 5]}, {'name': 'mate',"
           " 'team': 2, 'at': [8, 6]}], 'script': [{'time': 1, 'actor': 'thief', 'noise': 30},"
           " {'time': 2, 'actor': 'g', 'damage': 500, 'from': 'mate'}]"),
      "");
  event_like(with, "{'body': 'thief'}");
  json_object_set_new(json_array_get(with, 0), "body", json_null());
  assert_true(json_equal(alone, with));
  json_decref(alone);
}

static void allies_do_not_count_but_teamless_and_dedicated_cameras_do(void **state) {
  (void)state;
  json_t *lines =
      survey(ROOM("'actors': [{'name': 'player', 'team': 2}, {'kind': 'patroller', 'team': 2,"
                  " 'at': [1, 1], 'sight': {'range': 3, 'fov': 360}}, {'at': [10, 1], 'sight':"
                  " {'range': 3}}, {'team': 1, 'at': [10, 8], 'sight': {'target': 'player'}}]"),
             "--seconds 1");
  assert_true(isinf(value_at(lines, 2.5, 1.5, "mean")));
  assert_near(value_at(lines, 11.5, 1.5, "mean"), 0, 1e-6);
  assert_near(value_at(lines, 12.5, 8.5, "mean"), 0, 1e-6);
}

// Each leg is asked of `lurk path`, whose answer is no longer than the leg only if it is clear.
static void assert_walkable(json_t *route, const char *arguments) {
  json_t *points = json_deep_copy(json_object_get(route, "points"));
  double total = 0, stated = number(route, "length");
  for (size_t i = 1; i < json_array_size(points); i++) {
    double ends[4];
    for (size_t k = 0; k < 4; k++)
      ends[k] = number_in(json_array_get(json_array_get(points, i - 1 + k / 2), k % 2));
    char line[128];
    snprintf(line, sizeof line, "%.9g %.9g %.9g %.9g\n", ends[0], ends[1], ends[2], ends[3]);
    double straight = hypot(ends[2] - ends[0], ends[3] - ends[1]);
    assert_near(length_of("complete", arguments, line), straight, 1e-3);
    total += straight;
  }
  assert_near(total, stated, 1e-3);
  json_decref(points);
}

#define LAMPLESS_EYE                                                                               \
  "{'team': 1, 'at': [10, 2], 'sight': {'range': 3, 'fov': 360}, 'awareness': {'rise_time': "      \
  "2, " EVEN ", 'motion_speed': 2, 'motion_gain': 3}}, {'name': 'player', 'team': 2, 'speed': 2, " \
  "'opens': 'all'}"

static void the_least_exposed_route_goes_round_a_watched_disc(void **state) {
  (void)state;
  json_t *lines =
      survey(ROOM("'actors': [" LAMPLESS_EYE "]"), "--from 2,2 --to 18,2 --cell 0.25 --seconds 1");
  json_t *shortest = event_like(lines, "{'route': 'shortest'}");
  assert_near(number(shortest, "length"), 16, 1e-4);
  assert_near(number(shortest, "in_sight"), 6 / 2.0, 0.07);
  assert_near(number(shortest, "exposure"), 3 * 3 / 2.0, 0.1);
  json_t *safest = event_like(lines, "{'route': 'least_exposed'}");
  // Two tangents and the arc between them.
  double round = 2 * sqrt(64 - 9) + 2 * 3 * asin(3 / 8.0);
  assert_between(number(safest, "length"), round - 0.1, 1.03 * round);
  assert_between(number(safest, "in_sight"), 0, 0.25);
}

static void a_route_takes_a_door_that_is_narrower_than_a_cell(void **state) {
  (void)state;
  json_t *lines = survey(
      ROOM("'solids': [{'box': [[9.9, 4], [10.1, 7.6]]}, {'box': [[9.9, 8.5], [10.1, 10]]},"
           " {'box': [[9.9, 7.6], [10.1, 8.5]], 'door': true}], 'actors': [" LAMPLESS_EYE "]"),
      "--from 2,2 --to 18,2 --seconds 1");
  json_t *safest = event_like(lines, "{'route': 'least_exposed'}");
  assert_near(number(safest, "exposure"), 0, 0);
  assert_between(number(safest, "length"), 2 * hypot(8, 6), 1.1 * 2 * hypot(8, 6));
  assert_walkable(safest, "scene.json --actor player");
}

static void a_route_takes_a_link(void **state) {
  (void)state;
  json_t *lines = survey(ROOM("'solids': [{'box': [[9, 4], [11, 10]]}], 'links': [{'from': [6, 9],"
                              " 'to': [14, 9]}], 'actors': [" LAMPLESS_EYE "]"),
                         "--from 2,2 --to 18,2 --seconds 1");
  json_t *safest = event_like(lines, "{'route': 'least_exposed'}");
  assert_near(number(safest, "exposure"), 0, 0);
  assert_between(number(safest, "length"), 8 + 2 * hypot(4, 7) - 0.01, 8 + 2 * hypot(4, 7) + 2);
}

#define STOREYS(player)                                                                            \
  "{'space': '3d', 'solids': [{'box': [[0, -1, 0], [20, 0, 10]]}, {'box': [[0, 3.5, 0], [8, 4, "   \
  "10]]}, {'box': [[14, 0, 0], [18, 3, 3]]}], 'links': [{'from': [7, 4, 8], 'to': [9, 0, 8]}], "   \
  "'actors': [{'team': 1, 'at': [1, 0, 5], 'sight': {'range': 30}}" player "]}"
#define PLAYER_AT(height) ", {'name': 'player', 'team': 2, 'at': [2, " height ", 2]}"

static void in_3d_ground_in_and_on_a_block_is_left_out(void **state) {
  (void)state;
  skip_without_recast();
  static const char *const scenes[] = {STOREYS(""), STOREYS(PLAYER_AT("0"))};
  for (size_t k = 0; k < COUNT(scenes); k++) {
    json_t *lines = survey(scenes[k], "--seconds 1");
    assert_int_equal(json_array_size(lines), 1 + 20 * 10 - 4 * 3);
    for (size_t i = 1; i < json_array_size(lines); i++) {
      json_t *spot = json_array_get(lines, i);
      assert_false(fabs(coordinate_of(spot, 0) - 16) < 2 && coordinate_of(spot, 2) < 3);
    }
  }
}

static void in_3d_the_floor_is_the_one_nearest_to_the_players(void **state) {
  (void)state;
  skip_without_recast();
  json_t *spot = spot_on(survey(STOREYS(PLAYER_AT("0")), "--seconds 1"), 5.5, 5.5, 2);
  assert_near(coordinate_of(spot, 1), 0, 0.2);
  assert_near(number(spot, "seen"), 1, 0);
  json_t *lines = survey(STOREYS(PLAYER_AT("4")), "--seconds 1");
  assert_near(coordinate_of(spot_on(lines, 5.5, 5.5, 2), 1), 4, 0.2);
  assert_near(number(spot_on(lines, 5.5, 5.5, 2), "seen"), 0, 0);
  assert_near(coordinate_of(spot_on(lines, 15.5, 5.5, 2), 1), 0, 0.2);
}

static void bad_requests_are_refused_with_the_cause(void **state) {
  (void)state;
  write_file("scene.json", ROOM("'solids': [{'box': [[9, 0], [11, 10]]}], 'actors': [" CAMERA(
                               "'sight': {'range': 99}") "]"));
  static const struct {
    const char *flags;
    int status;
    const char *cause;
  } cases[] = {{"--from 1,1", 2, "go together"},
               {"--from 1 --to 2,2", 2, "--from takes a point"},
               {"--from 1,1, --to 2,2", 2, "--from takes a point"},
               {"--from 1,1 --to 2,2,2,2", 2, "--to takes a point"},
               {"--from 1,1,1 --to 2,2,2", 2, "is in 2D"},
               {"--from 10,5 --to 2,2", 1, "--from is not on ground"},
               {"--from 1,1 --to 18,2", 1, "there is no way"},
               {"--cell 0", 2, "--cell takes a length"},
               {"--cell 1e-9", 2, "the limit is 1000000"},
               {"--seconds 0", 2, "a cycle must be over 0"},
               {"--seconds 100000", 2, "at most 3600 s"},
               {"--cell 0.05 --seconds 3000", 1, "looks, and the limit is"},
               {"--actor camra", 1, "did you mean 'camera'"},
               {"--radius 30", 1, "no ground"}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    char command[128];
    snprintf(command, sizeof command, "exposure scene.json %s", cases[i].flags);
    assert_refused(command, cases[i].status, cases[i].cause);
  }
}

static void a_scene_with_no_watcher_is_warned_of(void **state) {
  (void)state;
  write_file("scene.json", "{}");
  const outcome *result = run("exposure scene.json");
  assert_int_equal(result->status, 0);
  assert_contains(result->err, "nobody ever sees");
  assert_contains(result->out, "100.0% never seen");
}

static void a_picture_has_its_key_and_keeps_names_as_text(void **state) {
  (void)state;
  write_file("scene.json", ROOM("'actors': [{'name': '<b>&', 'at': [5, 5], 'sight': {}}]"));
  const outcome *result = run("exposure scene.json --cell 1 --from 1,1 --to 9,1 --picture m.svg");
  if (strstr(result->err, "needs Cairo")) skip();
  assert_int_equal(result->status, 0);
  char *text = read_file("m.svg");
  static const char *const parts[] = {">never seen<", "of the 10 s cycle<", ">&lt;b&gt;&amp;<",
                                      ">shortest: length 8.0, exposure 0.00<"};
  for (size_t i = 0; i < COUNT(parts); i++) assert_contains(text, parts[i]);
  free(text);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_camera_detects_within_its_cone_and_range_and_not_behind_walls),
      cmocka_unit_test(light_and_smoke_slow_detection),
      cmocka_unit_test(the_mean_is_over_arrivals_throughout_the_cycle),
      cmocka_unit_test(awareness_holds_and_falls_between_glimpses),
      cmocka_unit_test(the_cycle_is_the_longest_round),
      cmocka_unit_test(real_players_are_detected_when_the_map_says),
      cmocka_unit_test(the_players_and_their_deeds_change_nothing),
      cmocka_unit_test(allies_do_not_count_but_teamless_and_dedicated_cameras_do),
      cmocka_unit_test(the_least_exposed_route_goes_round_a_watched_disc),
      cmocka_unit_test(a_route_takes_a_door_that_is_narrower_than_a_cell),
      cmocka_unit_test(a_route_takes_a_link),
      cmocka_unit_test(in_3d_ground_in_and_on_a_block_is_left_out),
      cmocka_unit_test(in_3d_the_floor_is_the_one_nearest_to_the_players),
      cmocka_unit_test(bad_requests_are_refused_with_the_cause),
      cmocka_unit_test(a_scene_with_no_watcher_is_warned_of),
      cmocka_unit_test(a_picture_has_its_key_and_keeps_names_as_text),
  };
  return RUN_TESTS(tests);
}
