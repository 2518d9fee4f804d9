// The scenes that are bundled for lurk play also tell a story by themselves.
#include "harness.h"

#include <stdlib.h>
#include <string.h>

// The scene must have no warnings, and its story must hold these lines in this order.
static void assert_story(const char *path, const char *const *lines) {
  char *scene = read_file(path);
  write_bytes("scene.json", scene, strlen(scene));
  free(scene);
  assert_string_equal(output_of("check scene.json --strict"), "scene.json: ok\n");
  const char *story = output_of("run scene.json");
  for (; *lines; lines++) {
    assert_contains(story, *lines);
    story = strstr(story, *lines);
  }
}

static void in_the_yard_the_thief_is_seen_and_chased_and_gets_away(void **state) {
  (void)state;
  assert_story(LURK_SCENES "/yard.json",
               (const char *const[]){"player opened stable door", "She leaves by the back",
                                     "Ada went from patrol to alert", "from alert to chase",
                                     "from chase to search", "gave up the search", NULL});
}

static void in_the_maze_an_angel_goes_round_and_is_caught_behind_the_player(void **state) {
  (void)state;
  assert_story(LURK_SCENES "/maze.json",
               (const char *const[]){"Sorrow went from stalking to staring", "to repositioning",
                                     "The player spins round",
                                     "Sorrow went from stalking to staring", NULL});
}

static void in_the_arena_the_champion_fights_through_to_the_last_wave(void **state) {
  (void)state;
  assert_story(LURK_SCENES "/arena.json",
               (const char *const[]){"scout was killed by player", "damage from archer",
                                     "hound.1 was killed by player", "The last wave", "player hit",
                                     NULL});
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(in_the_yard_the_thief_is_seen_and_chased_and_gets_away),
      cmocka_unit_test(in_the_maze_an_angel_goes_round_and_is_caught_behind_the_player),
      cmocka_unit_test(in_the_arena_the_champion_fights_through_to_the_last_wave),
  };
  return RUN_TESTS(tests);
}
