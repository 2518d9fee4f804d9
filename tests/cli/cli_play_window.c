// lurk play, driven by scripted input: the clock, the panels, the picture and reloading.
#include "harness.h"

#include <cairo.h>
#include <stdlib.h>
#include <string.h>

// The guard looks along +x, at a crate that hides the player.
#define POST(solids)                                                                               \
  "{'bounds': [[0, 0], [20, 10]], 'solids': [" solids "], 'actors': ["                             \
  "{'name': 'player', 'team': 2, 'at': [10, 5], 'speed': 3},"                                      \
  "{'name': 'Ada', 'kind': 'guard', 'team': 1, 'at': [2, 5], 'sight': {'range': 12, 'fov': 60}}]}"
#define CRATE "{'name': 'crate', 'box': [[7, 4], [8, 6]]}"

static void a_pause_stops_time_and_a_step_is_one_tick(void **state) {
  (void)state;
  const char *text =
      played(POST(CRATE), "wait 0.5\npress P\nwait 1\nread\npress N\npress N\nwait 1\n"
                          "read\npress P\nwait 1\npress N\nwait 1");
  assert_contains(text, "Paused at 0.50 s, tick 30\n");
  assert_contains(text, "Paused at 0.53 s, tick 32\n");
  assert_contains(text, "The end, after 92 ticks");
}

static void the_frame_rate_changes_nothing(void **state) {
  (void)state;
  write_file("scene.json", POST(CRATE));
  char *reference = NULL;
  for (int frames = 5; frames <= 320; frames *= 4) {
    FILE *input = create_file("input.txt");
    fprintf(input, "frames %d\nhold W\nwait 1\nrelease W\nhold D\nwait 2", frames);
    fclose(input);
    const char *text = output_of("play scene.json --input input.txt --poses --json");
    if (!reference) reference = strdup(text);
    assert_string_equal(text, reference);
  }
  assert_contains(reference, "'to':'chase'");
  assert_contains(reference, "{'tick':180,'time':3,'event':'end'");
  free(reference);
}

static void escape_or_the_time_limit_ends_the_game(void **state) {
  (void)state;
  assert_contains(played(POST(""), "wait 0.5\npress Escape\nwait 9"), "after 30 ticks");
  assert_contains(output_of("play scene.json --seconds 0.1"), "after 6 ticks");
}

static void pointing_at_an_enemy_shows_why_and_its_transitions(void **state) {
  (void)state;
  assert_null(strstr(played(POST(CRATE), "point 15 8\nwait 0.1\nread"), "Ada"));
  assert_contains(played(POST(CRATE), "point 2 5\nwait 0.1\nread"),
                  "-- Ada does not see player: blocked by crate at (7, 5)");
  const char *text = played(POST(CRATE), "hold W\nwait 0.8\nrelease W\nwait 1.1\npoint Ada\nread");
  assert_contains(text, "-- SEEN\n");
  assert_contains(text, "-- Ada (guard): chase\n");
  assert_contains(text, "-- Ada sees player");
  assert_contains(text, "-- idle → alert: is suspicious\n");
  assert_contains(text, "-- alert → chase: sees a hostile\n");
}

static void by_its_own_eyes_the_player_cannot_inspect_what_is_hidden(void **state) {
  (void)state;
  assert_null(strstr(played(POST(CRATE), "press V\npoint Ada\nwait 0.1\nread"), "Ada"));
  assert_contains(played(POST(""), "press V\npoint Ada\nwait 0.1\nread"), "-- It is watched");
}

static void the_mouse_freezes_an_angel(void **state) {
  (void)state;
  const char *scene = "{'actors': [{'name': 'player', 'team': 2, 'at': [0, 0], 'view': {}},"
                      " {'name': 'angel', 'kind': 'angel', 'team': 1, 'at': [0, 6]}]}";
  assert_null(strstr(played(scene, "point 0 3\nwait 3"), "hit player"));
  assert_contains(played(scene, "point 0 -3\nwait 3"), "angel hit player");
}

// The colour at a place in a scene whose bounds are 20 by 10, which fill the window but for a
// border of 16 pixels. The bars above and below put its middle 6 pixels low.
typedef struct colour {
  int red, green, blue;
} colour;

static colour colour_at(const char *path, double x, double y) {
  cairo_surface_t *image = cairo_image_surface_create_from_png(path);
  assert_int_equal(cairo_surface_status(image), CAIRO_STATUS_SUCCESS);
  int width = cairo_image_surface_get_width(image), height = cairo_image_surface_get_height(image);
  double scale = (width - 32) / 20.0;
  int column = (int)(width / 2.0 + (x - 10) * scale),
      row = (int)(height / 2.0 + 6 + (y - 5) * scale);
  uint32_t pixel;
  memcpy(&pixel,
         cairo_image_surface_get_data(image) + row * cairo_image_surface_get_stride(image) +
             4 * column,
         4);
  cairo_surface_destroy(image);
  return (colour){(int)(pixel >> 16 & 255), (int)(pixel >> 8 & 255), (int)(pixel & 255)};
}

static void a_screenshot_shows_cones_clipped_by_walls_and_coloured_by_state(void **state) {
  (void)state;
  played(POST(CRATE), "wait 0.1\nscreenshot calm.png\nhold W\nwait 0.8\nrelease W\nwait 0.7\n"
                      "screenshot alert.png");
  colour floor = colour_at("calm.png", 3.1, 8.9), cone = colour_at("calm.png", 4.5, 4.6);
  assert_in_range(cone.red, floor.red + 40, 255);
  assert_int_equal(colour_at("calm.png", 8.9, 5.1).red, floor.red);
  colour alert = colour_at("alert.png", 4.5, 4.6);
  assert_true(alert.red - alert.green > cone.red - cone.green + 10);
}

static void the_picture_follows_a_door_that_opens_and_a_wall_that_goes(void **state) {
  (void)state;
  played("{'bounds': [[0, 0], [20, 10]], 'actors': [{'name': 'player', 'at': [9, 5], 'facing': [0, "
         "1]}],"
         " 'solids': [{'box': [[7, 4], [8, 6]], 'door': true},"
         "            {'name': 'wall', 'box': [[2, 2], [4, 4]], 'movable': false}],"
         " 'script': [{'time': 0.2, 'solid': 'wall', 'remove': true}]}",
         "screenshot before.png\npress E\nwait 0.5\nscreenshot after.png");
  int floor = colour_at("before.png", 13, 3).red;
  assert_in_range(colour_at("before.png", 7.5, 5.7).red, floor + 80, 255);
  assert_in_range(colour_at("after.png", 7.5, 5.7).red, floor, floor + 20);
  assert_in_range(colour_at("before.png", 3, 3).red, floor + 20, 255);
  assert_int_equal(colour_at("after.png", 3, 3).red, floor);
}

// Reading draws a frame, and lamplight is kept from frame to frame once it has settled.
#define SETTLE "read\nread\nread\nread\nread\nread\nread\nread\nread\nread\n"

static void lamplight_follows_a_door_that_opens_and_a_lamp_that_goes_out(void **state) {
  (void)state;
  played(
      "{'bounds': [[0, 0], [20, 10]], 'ambient': 0, 'actors': [{'name': 'player', 'at': [9, 5]}],"
      " 'solids': [{'box': [[7, 2], [8, 8]], 'door': true}],"
      " 'lamps': [{'name': 'lamp', 'at': [5, 5], 'range': 12}],"
      " 'script': [{'time': 0.5, 'lamp': 'lamp', 'enabled': false}]}",
      "screenshot fresh.png\n" SETTLE "screenshot shut.png\npress E\nwait 0.1\n"
      "screenshot open.png\n" SETTLE "wait 1\nscreenshot out.png");
  int dark = colour_at("shut.png", 19, 3.1).red;
  assert_in_range(colour_at("shut.png", 3.1, 3.1).red, dark + 80, 255);
  assert_int_equal(colour_at("shut.png", 3.1, 3.1).red, colour_at("fresh.png", 3.1, 3.1).red);
  assert_int_equal(colour_at("shut.png", 11, 3.1).red, dark);
  assert_in_range(colour_at("open.png", 11, 3.1).red, dark + 60, 255);
  assert_int_equal(colour_at("out.png", 3.1, 3.1).red, dark);
}

static void the_camera_keeps_the_player_in_the_middle_of_a_large_level_and_zooms(void **state) {
  (void)state;
  played("{'bounds': [[0, 0], [900, 900]], 'actors': [{'name': 'player', 'at': [300, 300],"
         " 'radius': 1, 'speed': 40, 'facing': [1, 0]}]}",
         "hold D\nwait 1\nrelease D\nwait 2\nscreenshot far.png\nwheel up\npress =\nwheel up\n"
         "screenshot near.png");
  assert_in_range(colour_at("far.png", 10, 5).blue, 240, 255);
  assert_in_range(colour_at("far.png", 9.13, 5).blue, 0, 100);
  assert_in_range(colour_at("near.png", 9.13, 5).blue, 240, 255);
}

// A game that goes on while the test changes its files.
typedef struct sitting {
  pid_t child;
  FILE *to, *from;
  char text[8192];
} sitting;

static void sit_down(sitting *s, const char *command) {
  int to, from;
  s->child = converse(command, &to, &from);
  s->to = fdopen(to, "w");
  s->from = fdopen(from, "r");
}

// Returns what it prints for this input, up to the second of two readings of the window.
static const char *tell(sitting *s, const char *input) {
  fprintf(s->to, "%s\nread\nread\n", input);
  fflush(s->to);
  size_t length = 0;
  for (int readings = 0; readings < 2; length += strlen(s->text + length)) {
    assert_non_null(fgets(s->text + length, (int)(sizeof s->text - length), s->from));
    readings += strstr(s->text + length, " s, tick ") != NULL;
  }
  return s->text;
}

static void get_up(sitting *s) {
  fclose(s->to);
  while (fgetc(s->from) != EOF) continue;
  fclose(s->from);
  assert_int_equal(wait_for_exit(s->child), 0);
}

static void a_save_reloads_the_scene_and_a_broken_one_is_shown_and_ignored(void **state) {
  (void)state;
  sitting s;
  write_file("scene.json", POST(CRATE));
  sit_down(&s, "play scene.json --input -");
  assert_null(strstr(tell(&s, "hold D\nwait 1\nrelease D\npoint Ada"), "Reloaded"));

  write_file("scene.json", POST("{'name': 'crate', 'bax': 1}"));
  assert_contains(tell(&s, "wait 1"), "scene.json: solids[0]: unknown key 'bax'");
  assert_contains(s.text, "tick 120\n");
  assert_contains(tell(&s, "press R\nwait 1"), "tick 180\n");

  assert_int_equal(remove("scene.json"), 0);
  assert_contains(tell(&s, "wait 1"), "cannot open");
  assert_contains(s.text, "blocked by crate");

  write_file("scene.new", POST("{'name': 'barn', 'box': [[5, 1], [6, 9]]}"));
  assert_int_equal(rename("scene.new", "scene.json"), 0);
  assert_contains(tell(&s, "wait 1"), "Reloaded.");
  assert_contains(s.text, "blocked by barn");
  assert_null(strstr(tell(&s, "wait 5"), "does not load"));

  // The player has kept its place, 11 m from the guard.
  write_file("scene.json", POST(""));
  assert_contains(tell(&s, "wait 0.5"), "Ada noticed player (hostile) by sight at (13, 5)");
  assert_contains(tell(&s, "press R\nwait 0.5"),
                  "Ada noticed player (hostile) by sight at (10, 5)");
  get_up(&s);
}

static void saving_the_level_reloads_the_scene_too(void **state) {
  (void)state;
  sitting s;
  write_file("level.map", "type octile\nheight 1\nwidth 3\nmap\n...\n");
  write_file("scene.json", "{'level': 'level.map'}");
  sit_down(&s, "play scene.json --input -");
  assert_null(strstr(tell(&s, "wait 1"), "Reloaded"));
  write_file("level.map", "type octile\nheight 1\nwidth 4\nmap\n....\n");
  assert_contains(tell(&s, "wait 1"), "Reloaded.");
  get_up(&s);
}

static void bad_input_is_refused_by_its_line(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"# Comment.\n\njump", "input.txt:3: unknown command 'jump'"},
      {"hold Banana", "'hold' takes a key"},
      {"wait -1", "'wait' takes seconds"},
      {"frames 0", "'frames' takes"},
      {"point 1 2 3", "'point' takes a point"},
      {"point nobody", "not 'nobody'"},
      {"screenshot a.gif", "ends in .png"},
      {"screenshot no/such/folder.png", "cannot write the picture"}};
  write_file("scene.json", "{'actors': [{'name': 'player'}]}");
  assert_each_refused("play scene.json --input input.txt", "input.txt", cases, COUNT(cases));
  assert_refused("play scene.json --input none.txt", 1, "none.txt: cannot read the input");
}

static void with_no_display_only_scripted_input_plays(void **state) {
  (void)state;
#ifndef __unix__
  skip();
#endif
  static const char *const names[] = {"SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY",
                                      "XDG_RUNTIME_DIR"};
  for (size_t i = 0; i < COUNT(names); i++) unsetenv(names[i]);
  assert_contains(played("{}", "wait 1"), "after 60 ticks");
  assert_refused("play scene.json --seconds 1", 1, "there is no display");
  setenv("SDL_VIDEODRIVER", "dummy", 1);
}

int main(void) {
  setenv("SDL_VIDEODRIVER", "dummy", 1);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_pause_stops_time_and_a_step_is_one_tick),
      cmocka_unit_test(the_frame_rate_changes_nothing),
      cmocka_unit_test(escape_or_the_time_limit_ends_the_game),
      cmocka_unit_test(pointing_at_an_enemy_shows_why_and_its_transitions),
      cmocka_unit_test(by_its_own_eyes_the_player_cannot_inspect_what_is_hidden),
      cmocka_unit_test(the_mouse_freezes_an_angel),
      cmocka_unit_test(a_screenshot_shows_cones_clipped_by_walls_and_coloured_by_state),
      cmocka_unit_test(the_picture_follows_a_door_that_opens_and_a_wall_that_goes),
      cmocka_unit_test(lamplight_follows_a_door_that_opens_and_a_lamp_that_goes_out),
      cmocka_unit_test(the_camera_keeps_the_player_in_the_middle_of_a_large_level_and_zooms),
      cmocka_unit_test(a_save_reloads_the_scene_and_a_broken_one_is_shown_and_ignored),
      cmocka_unit_test(saving_the_level_reloads_the_scene_too),
      cmocka_unit_test(bad_input_is_refused_by_its_line),
      cmocka_unit_test(with_no_display_only_scripted_input_plays),
  };
  return RUN_TESTS(tests);
}
