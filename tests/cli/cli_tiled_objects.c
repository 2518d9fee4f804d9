// What designers place in a Tiled map: actors, patrols, doors, lamps and smoke.
#include "harness.h"

#include <stdlib.h>
#include <string.h>

#define SET(name, value) "<property name='" name "' value='" value "'/>"
#define TYPED(name, type, value) "<property name='" name "' type='" type "' value='" value "'/>"
#define WITH(properties) "><properties>" properties "</properties></object>"
#define HERO "<object id='90' type='Player' x='150' y='50'/>"
#define SEES "{'event': 'noticed', 'target': 'player'}"

// 30 by 20 tiles of 10 pixels, so a metre is 10. Tile 1 is a guard that sees 3 m.
static void write_map(const char *properties, const char *objects) {
  char text[4096];
  snprintf(text, sizeof text,
           "<map orientation='orthogonal' width='30' height='20' tilewidth='10' tileheight='10'>"
           "<properties>%s</properties>"
           "<tileset firstgid='1' name='t' tilewidth='10' tileheight='10' tilecount='1'>"
           "<tile id='0' type='GUARD'><properties>" TYPED(
               "sight.range", "int", "30") "</properties></tile></tileset>"
                                           "<objectgroup name='Walls'><object id='99' x='290' "
                                           "y='190' width='10' height='10'/>%s"
                                           "</objectgroup></map>",
           properties, objects);
  write_file("m.tmx", text);
}

static json_t *run_map(const char *objects) {
  write_map("", objects);
  return events_from("run m.tmx --json --poses --seconds 0.2");
}

static bool sees(const char *guard) {
  char objects[1024];
  snprintf(objects, sizeof objects, HERO "%s", guard);
  write_map("", objects);
  return count_like(events_from("run m.tmx --json --seconds 0.1"), SEES) > 0;
}

// A rectangle turns about its top left corner, and a tile stands on its bottom left.
static void an_actor_stands_at_its_objects_centre(void **state) {
  (void)state;
  write_file("t.tx", "<template><object type='melee' width='4' height='6'/></template>");
  json_t *events = run_map(
      "<object id='1' name='a' class='Guard' x='50' y='50' width='20' height='10' rotation='90'/>"
      "<object id='2' name='b' gid='1' x='100' y='100' width='10' height='10'/>"
      "<object id='3' name='c' template='t.tx' x='200' y='20'/>");
  assert_at(pose_at(events, "a", 1), 45, 60, 0.001);
  assert_at(pose_at(events, "b", 1), 105, 95, 0.001);
  assert_at(pose_at(events, "c", 1), 202, 23, 0.001);
}

static void rotation_or_a_flip_gives_the_facing(void **state) {
  (void)state;
  assert_false(sees("<object id='1' type='guard' x='150' y='20'/>"));
  assert_true(sees("<object id='1' type='guard' x='150' y='20' rotation='90'/>"));
  assert_false(sees("<object id='1' type='guard' x='150' y='20' rotation='-90'/>"));
  assert_true(sees("<object id='1' type='guard' x='150' y='20'" WITH(SET("facing", "90"))));
  assert_false(sees("<object id='1' gid='1' x='165' y='55'/>"));
  assert_true(sees("<object id='1' gid='2147483649' x='165' y='55'/>"));
}

// The guard is 50 pixels from the player.
static void properties_are_settings_in_pixels_over_those_of_the_tile(void **state) {
  (void)state;
#define GUARD "<object id='1' gid='1' x='95' y='55'"
  assert_false(sees(GUARD "/>"));
  assert_true(sees(GUARD WITH(TYPED("sight.range", "float", "51"))));
  assert_false(sees(GUARD WITH(TYPED("sight.range", "float", "49"))));
  assert_true(sees(GUARD WITH(SET("sight.range", "51"))));
  assert_false(sees(GUARD WITH(SET("sight.range", ""))));
  assert_false(sees(GUARD WITH(SET("sight.fov", "200"))));
  assert_true(sees(GUARD WITH(SET("sight", "[{&quot;range&quot;: 51}]"))));
  assert_true(sees(GUARD WITH("<property name='sight' type='class'><properties>" TYPED(
      "range", "int", "51") "</properties></property>")));
}

static void enemies_are_hostile_to_the_player_unless_their_kind_has_a_team(void **state) {
  (void)state;
  const char *objects = HERO "<object id='1' type='Hound' x='120' y='50'/>";
  const char *chases = "{'event': 'state', 'actor': 'hound#1', 'to': 'chase'}";
  write_map(SET("kinds.hound.kind", "patroller"), objects);
  event_like(events_from("run m.tmx --json --seconds 1"), chases);
  const char *tame = "{'level': 'm.tmx', 'seconds': 1, 'kinds': {'hound': {'kind': 'pet'},"
                     " 'pet': {'kind': 'patroller', 'team': 2}}}";
  assert_int_equal(count_like(events_of(tame, ""), chases), 0);
}

// At 30 pixels a second, each side of 30 takes 60 ticks.
static void lines_are_patrols_and_no_walls(void **state) {
  (void)state;
#define SIDES " points='0,0 30,0 30,30'/></object>"
  write_map(
      "",
      "<object id='1' name='own' type='patroller' x='20' y='20'><polyline" SIDES
      "<object id='2' name='beat' x='120' y='20'><polyline" SIDES
      "<object id='3' x='220' y='20'><polygon" SIDES
      "<object id='4' name='named' type='patroller' x='120' y='20'" WITH(SET(
          "patrol",
          "beat")) "<object id='5' name='loop' type='patroller' x='220' y='20'" WITH(TYPED("patrol",
                                                                                           "object",
                                                                                           "3")));
  json_t *events = events_from("run m.tmx --json --poses --seconds 4");
  assert_at(pose_at(events, "own", 120), 50, 50, 4);
  assert_at(pose_at(events, "own", 180), 50, 20, 4);
  assert_at(pose_at(events, "named", 180), 150, 20, 4);
  assert_at(pose_at(events, "loop", 120), 250, 50, 4);
  assert_at(pose_at(events, "loop", 205), 220, 20, 4);
}

static void names_are_distinct_and_go_by_id(void **state) {
  (void)state;
  json_t *events = run_map("<object id='8' name='Ada' type='guard' x='80' y='10'/>"
                           "<object id='3' name='Ada' type='guard' x='30' y='10'/>"
                           "<object id='5' type='guard' x='50' y='10'/>"
                           "<object id='6' type='player' x='60' y='190'/>"
                           "<object id='7' type='player' x='70' y='190'/>");
  static const char *const names[] = {"Ada", "guard#5", "player", "player#7", "Ada#8"};
  static const double xs[] = {30, 50, 60, 70, 80};
  for (size_t i = 0; i < COUNT(names); i++)
    assert_between(coordinate_of(pose_at(events, names[i], 1), 0), xs[i], xs[i]);
}

#define WATCHER "<object id='1' name='eye' type='patroller' x='100' y='50'/>"

static void a_scene_scripts_the_maps_doors_lamps_and_smoke(void **state) {
  (void)state;
  static const char *const cases[][3] = {
      {"", "<object id='2' name='it' type='DOOR' x='120' y='40' width='4' height='20'/>",
       "'solid': 'it', 'enabled': false"},
      {"",
       "<object id='2' name='it' type='smoke' x='110' y='40' width='30' height='20'><ellipse"
       "/><properties>" SET("depth", "25") "</properties></object>",
       "'smoke': 'it', 'remove': true"},
      {TYPED("ambient", "float", "0"),
       "<object id='2' name='it' type='lamp' x='150' y='70' rotation='-90'" WITH(
           SET("fov", "30") TYPED("enabled", "bool", "false")),
       "'lamp': 'it', 'enabled': true"},
      {TYPED("ambient", "float", "0"),
       "<object id='2' type='lamp' x='0' y='0'" WITH(TYPED("owner", "object", "90")
                                                         SET("enabled", "false")),
       "'lamp': 'lamp#2', 'enabled': true"}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    char text[1024];
    snprintf(text, sizeof text, HERO WATCHER "%s", cases[i][1]);
    write_map(cases[i][0], text);
    snprintf(text, sizeof text,
             "{'level': 'm.tmx', 'seconds': 2, 'actors': [{'name': 'own', 'at': [5, 150]}],"
             " 'script': [{'time': 1, %s}]}",
             cases[i][2]);
    assert_int_equal(tick_of(events_of(text, ""), SEES), 61);
  }
}

static void an_error_names_the_map_the_object_and_the_property(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {SET("sight.fov", "600"), "property 'sight.fov': expected a number from 1 to 360, not 600"},
      {SET("speed", "1,5"), "property 'speed': expected a number"},
      {SET("opens", "[1,"), "property 'opens': bad JSON"},
      {SET("patrol", "bet"), "property 'patrol': no polyline or polygon is named 'bet'"},
      {TYPED("patrol", "object", "44"), "property 'patrol': no object has the id 44"},
      {TYPED("sight.target", "object", "99"), "property 'sight.target': no actor has the id 99"},
      {SET("sight", "false") SET("sight.fov", "9"), "property 'sight.fov': another property"}};
  write_file("scene.json", "{'level': 'm.tmx', 'actors': [{'name': 'first'}]}");
  for (size_t i = 0; i < COUNT(cases); i++) {
    char text[512];
    snprintf(text, sizeof text, "<object id='7' name='Ada' type='guard'" WITH("%s"), cases[i][0]);
    write_map("", text);
    snprintf(text, sizeof text, "m.tmx: object 'Ada' (id 7): %s", cases[i][1]);
    assert_refused("run scene.json", 1, text);
  }
  write_map(SET("ambient", "2"), "");
  assert_refused("run scene.json", 1, "m.tmx: property 'ambient': expected a number from 0 to 1");
  write_map("", "<object id='7' name='first' type='guard'/>");
  assert_refused("run scene.json", 1, "m.tmx: object 'first' (id 7): duplicate name");
  write_file("scene.json", "{'level': 'm.tmx', 'actors': [{'speed': 'x'}]}");
  assert_refused("run scene.json", 1, "scene.json: actors[0].speed: expected");
}

static void only_a_near_miss_of_a_key_gets_a_warning(void **state) {
  (void)state;
  write_map(SET("music", "dark.ogg") SET("script", "intro.lua"),
            HERO "<object id='1' type='enemy'/><object id='2' type='coin'" WITH(SET(
                "speed",
                "x")) "<object id='3' type='guard' x='20' y='20'" WITH(SET("loot", "[gold")
                                                                           SET("sight.tint", "red")
                                                                               SET("kind", "orc")));
  assert_string_equal(run("run m.tmx --seconds 0")->err, "");
  write_map("", HERO "<object id='4' type='door' x='9' y='9'/>"
                     "<object id='3' type='guard' x='20' y='20'" WITH(SET("sight.rnage", "5")
                                                                          SET("turnRate", "5")));
  const outcome *result = run("run m.tmx --seconds 0");
  assert_int_equal(result->status, 0);
  assert_contains(result->err, "(id 3): property 'sight.rnage' is ignored; did you mean 'range'?");
  assert_contains(result->err, "property 'turnRate' is ignored; did you mean 'turn_rate'?");
  assert_contains(result->err, "(id 4) is ignored: a door needs a shape");
}

static void a_save_follows_an_edit_to_the_map(void **state) {
  (void)state;
  write_map("",
            HERO "<object id='1' type='patroller' x='100' y='50'" WITH(SET("sight.range", "40")));
  assert_int_equal(count_like(events_from("run m.tmx --json --seconds 1 --save s.save"), SEES), 0);
  write_map("",
            "<object id='1' type='patroller' x='100' y='50'" WITH(SET("sight.range", "60")) HERO);
  assert_int_equal(tick_of(events_from("run m.tmx --json --seconds 2 --resume s.save"), SEES), 61);
}

static void the_bundled_keep_is_sound_and_its_guards_walk_their_rounds(void **state) {
  (void)state;
  copy_bundled("keep.tmx", "keep.tmx");
  copy_bundled("keep-brazier.tx", "keep-brazier.tx");
  output_of("check keep.tmx --strict");
  json_t *events = events_from("run keep.tmx --json --seconds 60");
  assert_int_equal(count_like(events, "{'event': 'blocked'}"), 0);
  assert_int_equal(count_like(events, SEES), 0);
  static const char *const far_ends[] = {"{'actor': 'Edda', 'at': [400, 320]}",
                                         "{'actor': 'Finn', 'at': [1072, 160]}",
                                         "{'actor': 'Tansy', 'at': [640, 64]}"};
  for (size_t i = 0; i < COUNT(far_ends); i++) event_like(events, far_ends[i]);
}

#ifdef LURK_PLAYS
// The map has no walls, so the prize is its first solid.
static void a_named_player_takes_the_prize_and_the_exit(void **state) {
  (void)state;
  write_file("m.tmx",
             "<map orientation='orthogonal' width='30' height='9' tilewidth='10' "
             "tileheight='10'><objectgroup>"
             "<object id='1' name='gem' type='prize' x='70' y='50'/>"
             "<object id='2' type='exit' x='90' y='40' width='10' height='20'/>"
             "<object id='3' name='Robin' type='player' x='50' y='50'/></objectgroup></map>");
  write_file("scene.json", "{'level': 'm.tmx', 'actors': [{'name': 'dummy', 'at': [9, 9]}]}");
  write_file("input.txt", "hold D\nwait 2");
  const char *output = output_of("play scene.json --input input.txt");
  assert_contains(output, "Took a prize.");
  assert_contains(output, "Won.");
}
#endif

// 1,000 guards share a tile that has `properties` and whose patrol is a line of `points`.
static void write_crowd(int properties, int points) {
  FILE *file = create_file("m.tmx");
  fputs("<map width='9' height='9' tilewidth='10' tileheight='10'><tileset firstgid='1'>"
        "<tile id='0' type='guard'><properties>" SET("patrol", "beat"),
        file);
  for (int i = 0; i < properties; i++) fprintf(file, SET("p%d", "1"), i);
  fputs("</properties></tile></tileset><objectgroup><object name='beat'><polygon points='", file);
  for (int i = 0; i < points; i++) fprintf(file, "%d,%d ", i, i % 2);
  fputs("'/></object>", file);
  for (int i = 0; i < 1000; i++) fputs("<object gid='1'/>", file);
  fputs("</objectgroup></map>", file);
  fclose(file);
}

static void what_objects_share_is_limited_before_it_is_copied(void **state) {
  (void)state;
  write_crowd(1000, 3);
  assert_refused("info m.tmx", 1, "placed objects pass the limit of 1000000 values");
  write_crowd(0, 65);
  assert_refused("info m.tmx", 1, "the line has 65 points, and the limit is 64");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_actor_stands_at_its_objects_centre),
      cmocka_unit_test(rotation_or_a_flip_gives_the_facing),
      cmocka_unit_test(properties_are_settings_in_pixels_over_those_of_the_tile),
      cmocka_unit_test(enemies_are_hostile_to_the_player_unless_their_kind_has_a_team),
      cmocka_unit_test(lines_are_patrols_and_no_walls),
      cmocka_unit_test(names_are_distinct_and_go_by_id),
      cmocka_unit_test(a_scene_scripts_the_maps_doors_lamps_and_smoke),
      cmocka_unit_test(an_error_names_the_map_the_object_and_the_property),
      cmocka_unit_test(only_a_near_miss_of_a_key_gets_a_warning),
      cmocka_unit_test(what_objects_share_is_limited_before_it_is_copied),
      cmocka_unit_test(a_save_follows_an_edit_to_the_map),
      cmocka_unit_test(the_bundled_keep_is_sound_and_its_guards_walk_their_rounds),
#ifdef LURK_PLAYS
      cmocka_unit_test(a_named_player_takes_the_prize_and_the_exit),
#endif
  };
  return RUN_TESTS(tests);
}
