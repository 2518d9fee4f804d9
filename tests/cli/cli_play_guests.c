// lurk play on a level with no actors: the player and guards that it puts in.
#include "harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PLAY " --input input.txt --json --poses"

static const char *const guards[] = {"guard.1", "guard.2", "guard.3", "guard.4"};

static double gap(const json_t *a, const json_t *b) {
  return hypot(coordinate_of(a, 0) - coordinate_of(b, 0),
               coordinate_of(a, 1) - coordinate_of(b, 1));
}

// Rooms of 7 by 7 with a gap in each wall. The column at x = 8 is whole, and shuts off the rest.
static void write_rooms(void) {
  FILE *file = create_file("rooms.map");
  fputs("type octile\nheight 41\nwidth 49\nmap\n", file);
  for (int y = 0; y < 41; y++, fputc('\n', file))
    for (int x = 0; x < 49; x++)
      fputc(x == 8 || (x % 8 == 0 && y % 8 != 2) || (y % 8 == 0 && x % 8 != 5) ? '@' : '.', file);
  fclose(file);
}

static void guards_patrol_out_of_sight_on_the_players_ground(void **state) {
  (void)state;
  write_rooms();
  write_file("input.txt", "wait 12");
  json_t *events = events_from("play rooms.map" PLAY);
  event_like(events, "{'text': 'The level has no actors, so Lurk put in a player and 4 guards.'}");
  assert_int_equal(count_like(events, "{'event': 'noticed', 'target': 'player'}"), 0);
  assert_int_equal(count_like(events, "{'event': 'blocked'}"), 0);
  json_t *hero = pose_at(events, "player", 1);
  assert_between(coordinate_of(hero, 0), 9, 49);
  char lines[COUNT(guards)][128];
  for (size_t i = 0; i < COUNT(guards); i++) {
    json_t *start = pose_at(events, guards[i], 1);
    assert_between(coordinate_of(start, 0), 9, 49);
    assert_between(gap(start, hero), 3, 23);
    double farthest = 0;
    for (long tick = 60; tick <= 720; tick += 60)
      farthest = fmax(farthest, gap(start, pose_at(events, guards[i], tick)));
    assert_between(farthest, 1, 12);
    snprintf(lines[i], sizeof lines[i], "%f %f %f %f\n", coordinate_of(hero, 0),
             coordinate_of(hero, 1), coordinate_of(start, 0), coordinate_of(start, 1));
  }
  for (size_t i = 0; i < COUNT(guards); i++)
    assert_contains(answers("rooms.map", lines[i]), "blocked");
}

static void a_level_is_filled_the_same_way_each_time(void **state) {
  (void)state;
  write_rooms();
  write_file("input.txt", "wait 0.5");
  char *first = strdup(output_of("play rooms.map" PLAY));
  assert_string_equal(output_of("play rooms.map" PLAY), first);
  free(first);
}

// The rooms are joined by a gap of half a metre, in a level of 32 units to the metre.
static void bodies_are_slim_enough_for_the_corridors(void **state) {
  (void)state;
  write_file("scene.json", "{'units_per_metre': 32, 'bounds': [[0, 0], [640, 320]], 'solids': ["
                           "{'box': [[310, 0], [330, 152]]}, {'box': [[310, 168], [330, 320]]}]}");
  write_file("input.txt", "hold W\nwait 4");
  json_t *events = events_from("play scene.json" PLAY);
  assert_between(coordinate_of(pose_at(events, "player", 240), 1), 6.39, 6.41);
  double hero = coordinate_of(pose_at(events, "player", 1), 0);
  assert_true((hero < 320) != (coordinate_of(pose_at(events, "guard.1", 1), 0) < 320));
}

static void an_open_room_gets_one_guard_and_a_cupboard_none(void **state) {
  (void)state;
  write_file("input.txt", "wait 0.5");
  write_file("scene.json", "{'bounds': [[0, 0], [10, 8]]}");
  json_t *events = events_from("play scene.json" PLAY);
  event_like(events, "{'text': 'The level has no actors, so Lurk put in a player and 1 guard.'}");
  assert_int_equal(count_like(events, "{'event': 'noticed', 'target': 'player'}"), 0);
  write_file("scene.json", "{'bounds': [[0, 0], [2, 2]]}");
  assert_contains(output_of("play scene.json" PLAY), "no room for guards");
}

static void a_small_room_leaves_space_for_a_guard(void **state) {
  (void)state;
  write_file("input.txt", "wait 0.1");
  write_file("scene.json", "{'bounds': [[0, 0], [7, 5]]}");
  assert_contains(output_of("play scene.json" PLAY), "a player and 1 guard.");
}

static void a_scene_with_an_actor_gets_no_guards(void **state) {
  (void)state;
  write_rooms();
  write_file("input.txt", "wait 0.1");
  write_file("scene.json", "{'level': 'rooms.map', 'actors': [{'kind': 'melee', 'at': [3, 3]}]}");
  const char *output = output_of("play scene.json" PLAY);
  assert_contains(output, "'player'");
  assert_null(strstr(output, "guard"));
}

static void the_player_has_a_team_of_its_own_when_the_highest_are_taken(void **state) {
  (void)state;
  write_file("input.txt", "wait 1");
  write_file(
      "scene.json",
      "{'bounds': [[0, 0], [6, 6]], 'actors': ["
      "{'name': 'rex', 'kind': 'melee', 'team': 4294967295, 'at': [3, 3], 'sight': {'fov': 360}},"
      "{'name': 'rue', 'kind': 'melee', 'team': 4294967294, 'at': [1, 5], 'sight': {'fov': "
      "360}}]}");
  json_t *events = events_from("play scene.json" PLAY);
  event_like(events,
             "{'event': 'noticed', 'actor': 'rex', 'target': 'player', 'attitude': 'hostile'}");
  event_like(events,
             "{'event': 'noticed', 'actor': 'rue', 'target': 'player', 'attitude': 'hostile'}");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(guards_patrol_out_of_sight_on_the_players_ground),
      cmocka_unit_test(a_level_is_filled_the_same_way_each_time),
      cmocka_unit_test(bodies_are_slim_enough_for_the_corridors),
      cmocka_unit_test(an_open_room_gets_one_guard_and_a_cupboard_none),
      cmocka_unit_test(a_small_room_leaves_space_for_a_guard),
      cmocka_unit_test(a_scene_with_an_actor_gets_no_guards),
      cmocka_unit_test(the_player_has_a_team_of_its_own_when_the_highest_are_taken),
  };
  return RUN_TESTS(tests);
}
