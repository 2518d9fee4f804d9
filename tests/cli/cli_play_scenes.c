// The scenes that are bundled for lurk play also tell a story by themselves.
#include "harness.h"

#include <string.h>

// The scene must have no warnings, and its story must hold these lines in this order.
static void assert_story(const char *name, const char *const *lines) {
  copy_bundled(name, "scene.json");
  assert_string_equal(output_of("check scene.json --strict"), "scene.json: ok\n");
  const char *story = output_of("run scene.json");
  for (; *lines; lines++) {
    assert_contains(story, *lines);
    story = strstr(story, *lines);
  }
}

static void in_the_yard_the_thief_raises_the_alarm_and_gets_away(void **state) {
  (void)state;
  assert_story("yard.json",
               (const char *const[]){
                   "player opened stable door", "Ada found stable door left open",
                   "Cora was killed by player", "Bram found the body of Cora",
                   "Dirk was told by Bram of something", "Bram noticed player (hostile) by hearing",
                   "Bram is suspicious of player", "Bram detected player",
                   "Bram called out about player", "Dirk was told by Bram of player",
                   "waits its turn", "douses the brazier", "Bram lost sight of player",
                   "from chase to search", "player arrived at (29, 22.4)", "gave up the search",
                   NULL});
  assert_null(strstr(output_of("run scene.json"), "player was killed"));
}

static void in_the_yard_walls_muffle_smoke_hides_and_the_squad_shares_a_search(void **state) {
  (void)state;
  copy_bundled("yard.json", "scene.json");
  json_t *events = events_from("run scene.json --json");
  // Bram hears the stool through the open door. Dirk is as near, but behind the walls.
  event_like(events, "{'event': 'noticed', 'actor': 'Bram', 'sense': 'hearing'}");
  assert_int_equal(count_like(events, "{'event': 'noticed', 'actor': 'Dirk', 'sense': 'hearing'}"),
                   0);
  assert_int_equal(count_like(events, "{'event': 'found', 'target': 'Cora'}"), 1);
  // The script lets off the smoke at 52.6 s, and a watchman searches for 10 s.
  assert_contains(output_of("why scene.json Bram player --seconds 52.7"), "smoke");
  const char *why = output_of("why scene.json Dirk player --seconds 57");
  assert_contains(why, "searching from");
  assert_contains(why, "with 2 others");
}

static void in_the_maze_an_angel_goes_round_and_is_caught_behind_the_player(void **state) {
  (void)state;
  assert_story("maze.json", (const char *const[]){"Sorrow went from stalking to staring",
                                                  "to repositioning", "The player spins round",
                                                  "Sorrow went from stalking to staring", NULL});
}

static void in_the_arena_the_champion_fights_through_to_the_last_wave(void **state) {
  (void)state;
  assert_story("arena.json",
               (const char *const[]){"scout was killed by player", "damage from archer",
                                     "hound.1 was killed by player", "The last wave", "player hit",
                                     NULL});
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(in_the_yard_the_thief_raises_the_alarm_and_gets_away),
      cmocka_unit_test(in_the_yard_walls_muffle_smoke_hides_and_the_squad_shares_a_search),
      cmocka_unit_test(in_the_maze_an_angel_goes_round_and_is_caught_behind_the_player),
      cmocka_unit_test(in_the_arena_the_champion_fights_through_to_the_last_wave),
  };
  return RUN_TESTS(tests);
}
