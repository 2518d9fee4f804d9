// lurk play, driven by scripted input: what the player can do.
#include "harness.h"

#include <math.h>
#include <stdlib.h>

#define PLAYER "{'name': 'player', 'team': 2, 'at': [5, 5], 'radius': 0.5, 'speed': 3}"
#define ROOM(solids, actors)                                                                       \
  "{'bounds': [[0, 0], [20, 10]], 'solids': [" solids "], 'actors': [" PLAYER actors "]}"
#define DOORWAY                                                                                    \
  "{'segment': [[7, 0], [7, 4]]}, {'segment': [[7, 6], [7, 10]]},"                                 \
  "{'name': 'gate', 'box': [[7, 4], [7.2, 6]], 'door': true}"

static json_t *play_file(const char *arguments, const char *input) {
  char command[256];
  snprintf(command, sizeof command, "play %s --input input.txt --json --poses", arguments);
  write_file("input.txt", input);
  return events_from(command);
}

static json_t *play(const char *scene, const char *input) {
  write_file("scene.json", scene);
  return play_file("scene.json", input);
}

static json_t *last_pose(json_t *events, const char *actor) {
  return pose_at(events, actor, tick_of(events, "{'event': 'end'}"));
}

static void the_keys_walk_at_the_actors_speed_in_any_direction(void **state) {
  (void)state;
  json_t *events = play(ROOM("", ""), "hold D\nwait 1\nrelease D\nhold Up\nwait 1\nrelease Up\n"
                                      "hold S\nhold Left\nwait 1\nrelease S\nrelease Left\nwait 1");
  assert_at(pose_at(events, "player", 60), 8, 5, 0.01);
  assert_at(pose_at(events, "player", 120), 8, 2, 0.01);
  assert_at(pose_at(events, "player", 240), 8 - 3 / sqrt(2), 2 + 3 / sqrt(2), 0.01);
}

static void running_is_fast_and_loud_and_sneaking_is_slow_and_silent(void **state) {
  (void)state;
  const char *near = ROOM("", ",{'name': 'ear', 'at': [6, 6.2], 'hearing': {}}");
  const char *far = ROOM("", ",{'name': 'ear', 'at': [6, 9.5], 'hearing': {}}");
  const char *heard = "{'event': 'noticed', 'actor': 'ear', 'target': 'player'}";
  json_t *events = play(near, "hold C\nhold D\nwait 1");
  assert_at(last_pose(events, "player"), 6.5, 5, 0.01);
  assert_int_equal(count_like(events, heard), 0);
  event_like(play(near, "hold D\nwait 1"), heard);
  assert_int_equal(count_like(play(far, "hold D\nwait 1"), heard), 0);
  assert_int_equal(count_like(play(far, "hold Left Shift\nwait 1"), heard), 0);
  events = play(far, "hold Left Shift\nhold D\nwait 1");
  assert_at(last_pose(events, "player"), 5 + 3 * 1.7, 5, 0.01);
  event_like(events, heard);
}

static void a_wall_stops_the_player_and_it_slides_along(void **state) {
  (void)state;
  const char *scene = ROOM("{'segment': [[6, 0], [6, 10]]}", "");
  assert_at(last_pose(play(scene, "hold D\nwait 1"), "player"), 5.5, 5, 0.01);
  assert_at(last_pose(play(scene, "hold D\nhold S\nwait 1"), "player"), 5.5, 5 + 3 / sqrt(2), 0.01);
  assert_at(last_pose(play(scene, "hold D\nhold S\nwait 3"), "player"), 5.5, 9.5, 0.01);
}

static void the_player_slides_round_a_pillar_a_corner_and_another_body(void **state) {
  (void)state;
  static const char *const scenes[] = {ROOM("{'circle': [8, 5.4], 'radius': 1}", ""),
                                       ROOM("{'box': [[7, 5.3], [9, 8]]}", ""),
                                       ROOM("", ",{'name': 'post', 'at': [8, 5.4], 'radius': 1}")};
  static const double clear_at[] = {3.9, 4.8, 3.9};
  for (size_t i = 0; i < COUNT(scenes); i++) {
    json_t *pose = last_pose(play(scenes[i], "hold D\nwait 4"), "player");
    assert_between(coordinate_of(pose, 0), 12, 17);
    assert_between(coordinate_of(pose, 1), clear_at[i] - 0.1, clear_at[i] + 0.01);
  }
}

// The pen is a triangle of thin walls, and each tick's stride is longer than the player is wide.
static void no_keys_take_the_player_through_a_wall(void **state) {
  (void)state;
  static const char *const keys[] = {"W", "A", "S", "D", "Left Shift"};
  FILE *input = create_file("mash.txt");
  uint64_t seed = 1;
  for (int i = 0; i < 300; i++)
    fprintf(input, "%s %s\nwait 0.1\n", next_random(&seed, 2) ? "hold" : "release",
            keys[next_random(&seed, COUNT(keys))]);
  fclose(input);
  write_file("scene.json",
             "{'rate': 10, 'solids': [{'polyline': [[0, 0], [8, 0], [0, 6], [0, 0]]}],"
             " 'actors': [{'name': 'player', 'at': [2, 2], 'radius': 0.2, 'speed': 9}]}");
  json_t *events = events_from("play scene.json --input mash.txt --json --poses");
  double nearest_to_slope = INFINITY;
  for (long tick = 1; tick <= 300; tick++) {
    json_t *pose = pose_at(events, "player", tick);
    double x = coordinate_of(pose, 0), y = coordinate_of(pose, 1), gap = (24 - 3 * x - 4 * y) / 5;
    assert_between(fmin(fmin(x, y), gap), 0.199, 2.01);
    nearest_to_slope = fmin(nearest_to_slope, gap);
  }
  assert_between(nearest_to_slope, 0.199, 0.21);
}

static void the_mouse_aims(void **state) {
  (void)state;
  json_t *facing =
      json_object_get(last_pose(play(ROOM("", ""), "point 8 1\nwait 0.1"), "player"), "facing");
  assert_between(number_in(json_array_get(facing, 0)), 0.59, 0.61);
  assert_between(number_in(json_array_get(facing, 1)), -0.81, -0.79);
}

static void a_door_opens_and_shuts_within_reach_but_not_on_anyone(void **state) {
  (void)state;
  json_t *events = play(ROOM(DOORWAY, ""), "press E\nhold D\nwait 1\npress E\nwait 0.2\npress E\n"
                                           "wait 0.4\nrelease D\npress E\nhold A\nwait 1");
  assert_at(pose_at(events, "player", 60), 6.5, 5, 0.01);
  assert_int_equal(tick_of(events, "{'text': 'player opened gate'}"), 60);
  event_like(events, "{'text': 'player cannot shut gate: someone is in the way'}");
  // It opened after the stride of tick 61.
  assert_at(pose_at(events, "player", 96), 6.5 + 35 * 0.05, 5, 0.01);
  event_like(events, "{'text': 'player shut gate'}");
  assert_at(last_pose(events, "player"), 7.7, 5, 0.01);
}

static void a_link_is_taken_only_the_way_that_it_leads(void **state) {
  (void)state;
  json_t *events =
      play("{'actors': [" PLAYER "], 'links': [{'from': [9, 9], 'to': [5, 5]},"
           " {'from': [1, 1], 'to': [9, 9.5], 'two_way': false}], 'bounds': [[0, 0], [20, 12]]}",
           "press E\nwait 0.1\nhold S\nwait 0.3\nrelease S\npress E\nwait 0.1");
  assert_at(pose_at(events, "player", 6), 9, 9, 0.01);
  assert_at(last_pose(events, "player"), 9, 9.9, 0.01);
}

static void a_strike_hits_those_in_front_and_in_reach_with_no_wall_between(void **state) {
  (void)state;
  json_t *events = play(ROOM("{'segment': [[5.4, 5.6], [7, 5.6]]}",
                             ",{'name': 'front', 'at': [7, 4.8], 'health': 50},"
                             "{'name': 'behind', 'at': [3.5, 5], 'health': 50},"
                             "{'name': 'far', 'at': [8, 4], 'health': 50},"
                             "{'name': 'walled', 'at': [6.5, 6.2], 'health': 50}"),
                        "point 9 5\npress left button\nwait 0.1\npress Space\nwait 0.4\n"
                        "press Space\nwait 0.1");
  assert_int_equal(count_like(events, "{'event': 'damaged'}"), 2);
  event_like(events, "{'event': 'damaged', 'actor': 'front', 'tick': 1}");
  event_like(events, "{'event': 'died', 'actor': 'front', 'tick': 31}");
}

static void a_shout_is_the_players_and_a_stone_is_nobodys(void **state) {
  (void)state;
  const char *scene =
      ROOM("{'segment': [[12, 0], [12, 10]]}", ",{'name': 'ear', 'at': [14, 5], 'hearing': {}}");
  event_like(play(scene, "press Q\nwait 0.1"),
             "{'event': 'noticed', 'actor': 'ear', 'target': 'player', 'at': [5, 5]}");
  const char *stone = "{'event': 'noticed', 'actor': 'ear', 'target': null}";
  assert_at(event_like(play(scene, "point 10 5\npress right button\nwait 0.1"), stone), 10, 5,
            0.01);
  assert_at(event_like(play(scene, "point 18 5\npress F\nwait 0.1"), stone), 11.5, 5, 0.01);
}

static void the_script_no_longer_acts_for_the_player_but_does_all_else(void **state) {
  (void)state;
  json_t *events =
      play("{'actors': [" PLAYER ", {'name': 'ear', 'at': [9, 5], 'hearing': {}, 'health': 9}],"
           " 'script': [{'time': 0, 'note': 'first'},"
           " {'time': 0, 'actor': 'player', 'go_to': [0, 0], 'note': 'walks'},"
           " {'time': 0.1, 'actor': 'player', 'teleport': [1, 1]},"
           " {'time': 0.1, 'actor': 'player', 'noise': 50},"
           " {'time': 0.1, 'actor': 'ear', 'damage': 5, 'from': 'player'},"
           " {'time': 0.2, 'actor': 'ear', 'teleport': [9, 8], 'note': 'second'},"
           " {'time': 0.3, 'actor': 'player', 'damage': 5}]}",
           "wait 0.5");
  assert_at(last_pose(events, "player"), 5, 5, 0.01);
  assert_at(last_pose(events, "ear"), 9, 8, 0.01);
  assert_int_equal(count_like(events, "{'event': 'noticed', 'actor': 'ear'}"), 0);
  assert_int_equal(count_like(events, "{'event': 'damaged', 'actor': 'player'}"), 1);
  assert_int_equal(count_like(events, "{'event': 'note'}"), 2);
  event_like(events, "{'text': 'first', 'tick': 1}");
  event_like(events, "{'text': 'second', 'tick': 13}");
}

static void the_player_is_the_one_named_or_else_the_likeliest(void **state) {
  (void)state;
  const char *cast = "{'actors': [{'name': 'guard', 'kind': 'guard', 'at': [0, 9]},"
                     " {'name': 'camera', 'at': [0, 6], 'sight': {}},"
                     " {'name': 'thief', 'at': [0, 3], 'speed': 2}]}";
  assert_at(last_pose(play(cast, "hold D\nwait 1"), "thief"), 2, 3, 0.01);
  json_t *events = play_file("scene.json --actor guard", "hold A\nwait 1");
  assert_at(last_pose(events, "thief"), 0, 3, 0.01);
  assert_between(coordinate_of(last_pose(events, "guard"), 0), -9, -1);
  assert_refused("play scene.json --input input.txt --actor theif", 1, "did you mean 'thief'");
}

static void a_bare_level_gets_a_player_in_its_largest_room(void **state) {
  (void)state;
  write_file("level.map", "type octile\nheight 3\nwidth 12\nmap\n"
                          "@@@@@@@@@@@@\n@....@..@..@\n@@@@@@@@@@@@\n");
  json_t *pose = last_pose(play_file("level.map", "hold A\nwait 2"), "player");
  assert_between(coordinate_of(pose, 0), 1.1, 1.51);
  assert_between(coordinate_of(pose, 1), 1.1, 1.9);
}

static void in_3d_the_player_climbs_a_ramp_and_keeps_from_its_edge(void **state) {
  (void)state;
  skip_without_recast();
  json_t *events =
      play("{'space': '3d', 'solids': [{'height_field': [[0, 0, 1, 1], [0, 0, 1, 1]],"
           " 'cell_width': 3, 'cell_depth': 4}],"
           " 'actors': [{'name': 'player', 'at': [1.5, 0, 2], 'radius': 0.4, 'speed': 3}]}",
           "hold D\nwait 4\nrelease D\nhold W\nwait 1");
  assert_between(coordinate_of(pose_at(events, "player", 60), 1), 0.35, 0.65);
  json_t *pose = last_pose(events, "player");
  assert_between(coordinate_of(pose, 0), 8, 8.7);
  assert_between(coordinate_of(pose, 1), 0.85, 1.15);
  assert_between(coordinate_of(pose, 2), 0.3, 1);
}

static void in_3d_with_no_floor_walls_still_stop_the_player(void **state) {
  (void)state;
  json_t *pose =
      last_pose(play("{'space': '3d', 'up': 'z', 'solids': [{'box': [[2, -9, 0], [2.1, 9, 3]]}],"
                     " 'actors': [{'name': 'player', 'at': [0, 0, 0], 'radius': 0.5, 'speed': 3}]}",
                     "hold D\nwait 1\nhold W\nwait 1"),
                "player");
  assert_between(coordinate_of(pose, 0), 1.4, 1.7);
  assert_between(coordinate_of(pose, 1), 3 / sqrt(2) - 0.01, 3 / sqrt(2) + 0.01);
}

static void the_exit_wins_only_once_the_prizes_are_taken(void **state) {
  (void)state;
  json_t *events = play(ROOM("{'name': 'exit', 'box': [[4, 4], [6, 6]], 'trigger': true},"
                             "{'name': 'prize', 'box': [[9, 4], [10, 6]], 'trigger': true}",
                             ""),
                        "hold D\nwait 1.5\nrelease D\nhold A\nwait 3");
  assert_in_range(tick_of(events, "{'text': 'Took a prize.'}"), 70, 71);
  assert_in_range(tick_of(events, "{'text': 'Won.'}"), 150, 151);
  assert_in_range(tick_of(events, "{'event': 'end'}"), 150, 151);
}

static void a_fight_is_won_only_when_the_last_wave_is_dead(void **state) {
  (void)state;
  json_t *events =
      play("{'kinds': {'rat': {'kind': 'melee', 'team': 1, 'health': 1, 'at': [6.5, 5]}},"
           " 'actors': [" PLAYER ", {'kind': 'rat'}],"
           " 'script': [{'time': 1, 'spawn': {'kind': 'rat'}}]}",
           "hold Space\nwait 2");
  assert_int_equal(count_like(events, "{'event': 'died'}"), 2);
  assert_in_range(tick_of(events, "{'text': 'Won.'}"), 61, 90);
}

static void death_ends_the_players_moves_and_restarts_the_scene(void **state) {
  (void)state;
  json_t *events =
      play("{'actors': [" PLAYER "], 'script': [{'time': 1, 'actor': 'player', 'damage': 100}]}",
           "hold D\nwait 4.5");
  assert_int_equal(tick_of(events, "{'text': 'Lost.'}"), 61);
  assert_at(pose_at(events, "player", 200), 8.05, 5, 0.01);
  event_like(events, "{'text': 'Restarted.', 'tick': 0}");
  assert_in_range(tick_of(events, "{'event': 'end'}"), 28, 30);
}

int main(void) {
  setenv("SDL_VIDEODRIVER", "dummy", 1);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_keys_walk_at_the_actors_speed_in_any_direction),
      cmocka_unit_test(running_is_fast_and_loud_and_sneaking_is_slow_and_silent),
      cmocka_unit_test(a_wall_stops_the_player_and_it_slides_along),
      cmocka_unit_test(the_player_slides_round_a_pillar_a_corner_and_another_body),
      cmocka_unit_test(no_keys_take_the_player_through_a_wall),
      cmocka_unit_test(the_mouse_aims),
      cmocka_unit_test(a_door_opens_and_shuts_within_reach_but_not_on_anyone),
      cmocka_unit_test(a_link_is_taken_only_the_way_that_it_leads),
      cmocka_unit_test(a_strike_hits_those_in_front_and_in_reach_with_no_wall_between),
      cmocka_unit_test(a_shout_is_the_players_and_a_stone_is_nobodys),
      cmocka_unit_test(the_script_no_longer_acts_for_the_player_but_does_all_else),
      cmocka_unit_test(the_player_is_the_one_named_or_else_the_likeliest),
      cmocka_unit_test(a_bare_level_gets_a_player_in_its_largest_room),
      cmocka_unit_test(in_3d_the_player_climbs_a_ramp_and_keeps_from_its_edge),
      cmocka_unit_test(in_3d_with_no_floor_walls_still_stop_the_player),
      cmocka_unit_test(the_exit_wins_only_once_the_prizes_are_taken),
      cmocka_unit_test(a_fight_is_won_only_when_the_last_wave_is_dead),
      cmocka_unit_test(death_ends_the_players_moves_and_restarts_the_scene),
  };
  return RUN_TESTS(tests);
}
