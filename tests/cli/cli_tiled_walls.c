// Which things in a Tiled map are walls, and what the program says about them.
#include "harness.h"

#define PROPERTY(name, type, value)                                                                \
  "<properties><property name='" name "' type='" type "' value='" value "'/></properties>"
#define YES(name) PROPERTY(name, "bool", "true")
#define NO(name) PROPERTY(name, "bool", "false")
#define TILE(attributes, children)                                                                 \
  "<tileset firstgid='1' tilewidth='16' tileheight='16' tilecount='1' columns='1'><tile "          \
  "id='0' " attributes ">" children "</tile></tileset>"
#define PLAIN TILE("", "")
#define SHAPE "<objectgroup><object x='4' y='4' width='8' height='8'/></objectgroup>"
#define LAYER(attributes, children)                                                                \
  "<layer width='3' height='1' " attributes ">" children "<data "                                  \
  "encoding='csv'>0,1,0</data></layer>"
#define OBJECT(layer, attributes, children)                                                        \
  "<objectgroup " layer "><object id='9' x='16' y='0' width='16' height='16' " attributes          \
  ">" children "</object></objectgroup>"

static void write_map(const char *body) {
  char text[4096];
  snprintf(
      text, sizeof text,
      "<map orientation='orthogonal' width='3' height='1' tilewidth='16' tileheight='16'>%s</map>",
      body);
  write_file("map.tmx", text);
}

static void each_usual_marking_makes_a_wall(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {PLAIN LAYER("name='COLLISION' visible='0'", ""), "layer:Collision"},
      {PLAIN LAYER("name='collisions'", ""), "layer:Collisions"},
      {OBJECT("name='colliders'", "", ""), "layer:Colliders"},
      {PLAIN "<group name='walls'><group>" LAYER("", "") "</group></group>", "layer:Walls"},
      {PLAIN LAYER("", YES("Solid")), "property:solid"},
      {PLAIN LAYER("", PROPERTY("collidable", "string", "True")), "property:collidable"},
      {TILE("", PROPERTY("COLLIDES", "int", "1")) LAYER("", ""), "property:collides"},
      {TILE("", SHAPE) LAYER("", ""), "shapes"},
      {OBJECT("", "type='Collision'", ""), "class:collision"},
      {OBJECT("", "class='WALL'", ""), "class:wall"},
      {TILE("type='wall'", "") "<objectgroup><object gid='1' x='16' y='16'/></objectgroup>",
       "class:wall"},
      {OBJECT("", "", PROPERTY("bodytype", "string", "Static")), "property:bodyType=static"},
      {TILE("", NO("collides")) LAYER("name='Walls'", ""), "layer:Walls"},
  };
  for (size_t i = 0; i < COUNT(cases); i++) {
    char line[100];
    write_map(cases[i][0]);
    snprintf(line, sizeof line, "\nwalls marked by %s: 1 solid\n", cases[i][1]);
    assert_contains(output_of("info map.tmx"), line);
    assert_string_equal(answers("map.tmx", "1 8 47 8\n1 8 15 8\n"), "blocked\nclear\n");
  }
}

static void a_false_value_makes_no_wall(void **state) {
  (void)state;
  static const char *const cases[] = {
      TILE("", NO("collides")) LAYER("", ""),
      TILE("", NO("collides") SHAPE) LAYER("", ""),
      TILE("", YES("collides")) LAYER("", NO("solid")),
      PLAIN LAYER("", PROPERTY("solid", "string", "false")),
      PLAIN "<group name='Walls'>" LAYER("", NO("solid")) "</group>",
      OBJECT("name='Walls'", "", NO("collides")),
      OBJECT("", "", PROPERTY("bodyType", "string", "dynamic")),
      OBJECT("name='Walls'", "", "<text>A sign</text>"),
      OBJECT("name='Walls'", "class='player'", ""),
  };
  for (size_t i = 0; i < COUNT(cases); i++) {
    write_map(cases[i]);
    assert_contains(output_of("info map.tmx"), "\nsolids: 0\n");
  }
}

static void a_marked_cell_keeps_to_its_tiles_shapes(void **state) {
  (void)state;
  write_map(TILE("", SHAPE) LAYER("name='Walls'", ""));
  assert_string_equal(answers("map.tmx", "1 8 47 8\n1 2 47 2\n"), "blocked\nclear\n");
}

static void a_map_with_no_walls_lists_its_layers(void **state) {
  (void)state;
  write_map(PLAIN LAYER("name='Trees'", "") OBJECT("name='Things'", "", ""));
  const outcome *o = run("info map.tmx");
  assert_int_equal(o->status, 0);
  assert_contains(o->err, "--walls NAME");
  assert_contains(o->err, "its layers are 'Trees', 'Things'");
  assert_int_equal(run("check map.tmx --strict")->status, 1);
  assert_contains(run("info map.tmx --walls trees,Tres")->err, "'Tres' gives no walls");
  write_file("scene.json", "{'level': 'map.tmx', 'walls': []}");
  assert_string_equal(run("info scene.json")->err, "");
}

static void chosen_markings_replace_the_usual_ones(void **state) {
  (void)state;
  write_map(TILE("", SHAPE) LAYER("name='Walls'", "")
                OBJECT("name='A, b'", "class='rock'", PROPERTY("height", "float", "2.5")));
  static const char *const chosen[] = {"ROCK", "class:rock", "height", "property:height=2.5"};
  for (size_t i = 0; i < COUNT(chosen); i++) {
    char text[100];
    snprintf(text, sizeof text, "info map.tmx --walls %s", chosen[i]);
    const char *out = output_of(text);
    snprintf(text, sizeof text, "solids: 1 (1 box)\nwalls marked by %s: 1 solid\n", chosen[i]);
    assert_contains(out, text);
  }
  assert_contains(output_of("info map.tmx --walls layer:rock,height=2"), "solids: 0\n");
  write_file("scene.json", "{'level': 'map.tmx', 'walls': ['A, b', 'shapes']}");
  assert_contains(output_of("info scene.json"),
                  "by A, b: 1 solid\nwalls marked by shapes: 1 solid\n");
  assert_contains(output_of("info scene.json --walls rock"), "solids: 1 ");
}

static void a_bad_choice_is_refused(void **state) {
  (void)state;
  write_map("");
  assert_refused("info map.tmx --walls layer:", 1, "'layer:' names no layer");
  assert_refused("info map.tmx --walls a --walls b", 2, "--walls takes one list");
  write_file("scene.json", "{'level': 'map.tmx', 'walls': 3}");
  assert_refused("info scene.json", 1, "walls: expected the name of a layer");
  write_file("scene.json", "{'walls': 'a'}");
  assert_refused("info scene.json", 1, "walls: needs a 'level' that is a Tiled map");
  write_file("scene.json", "{}");
  assert_refused("info scene.json --walls a", 1, "only in a Tiled map");
}

static void a_wall_is_named_for_where_it_came_from(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {PLAIN LAYER("name='Walls'", ""), "Walls"},
      {TILE("", SHAPE) LAYER("name='Ground'", ""), "Ground cell 1,0"},
      {OBJECT("name='Walls'", "", ""), "Walls object 9"},
      {OBJECT("name='Walls'", "name='crate'", ""), "crate"},
  };
  for (size_t i = 0; i < COUNT(cases); i++) {
    write_map(cases[i][0]);
    char name[100];
    snprintf(name, sizeof name, " by %s\n", cases[i][1]);
    assert_contains(answers("map.tmx --hits", "1 8 47 8\n"), name);
  }
}

static void a_json_map_is_a_level_under_any_of_its_names(void **state) {
  (void)state;
  static const char *const names[] = {"a.tmj", "b.TMJ", "c.json", "d.Json"};
  for (size_t i = 0; i < COUNT(names); i++) {
    char scene[100];
    write_file(
        names[i],
        "{'type': 'map', 'orientation': 'orthogonal', 'width': 3, 'height': 1, 'tilewidth': 16, "
        "'tileheight': 24, 'tilesets': [], 'layers': [{'type': 'objectgroup', 'name': 'Walls', "
        "'objects': [{'x': 16, 'y': 0, 'width': 8, 'height': 16}]}]}");
    assert_string_equal(answers(names[i], "1 8 47 8\n1 20 47 20\n"), "blocked\nclear\n");
    snprintf(scene, sizeof scene, "{'level': '%s'}", names[i]);
    write_file("scene.json", scene);
    assert_contains(output_of("info scene.json"), "units per metre: 16\n");
  }
  write_file("scene.json", "{'level': 'c.json', 'units_per_metre': 5}");
  assert_contains(output_of("info scene.json"), "units per metre: 5\n");
  write_file("scene.json", "{'level': 'c.json', 'space': '3d'}");
  assert_refused("info scene.json", 1, "must be '2d'");
}

// A map of 100 x 100 cells, each with 201 of the shape. Another layer has `spare` empty cells.
static void write_crowded_map(const char *shape, int spare) {
  FILE *file = create_file("map.tmx");
  fputs("<map width='100' height='100' tilewidth='16' tileheight='16' orientation='orthogonal'>"
        "<tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='0'><objectgroup>",
        file);
  for (int i = 0; i < 201; i++) fputs(shape, file);
  fputs("</objectgroup></tile></tileset><layer width='100' height='100'><data encoding='csv'>1",
        file);
  for (int i = 1; i < 100 * 100; i++) fputs(",1", file);
  fprintf(file, "</data></layer><layer width='2000' height='%d'><data><tile/></data></layer></map>",
          spare / 2000);
  fclose(file);
}

static void too_many_walls_are_refused(void **state) {
  (void)state;
  static const char box[] = "<object width='1' height='1'/>";
  write_crowded_map(box, 2000);
  assert_refused("info map.tmx", 1, "the limit of 500000 solids");
  write_crowded_map("<object width='1' height='2'><ellipse/></object>", 2000);
  assert_refused("info map.tmx", 1, "the limit of 2000000 pieces");
  write_crowded_map(box, 1200000);
  assert_refused("info map.tmx", 1, "the limit of 600000 solids");
  write_crowded_map(box, 4200000);
  assert_refused("info map.tmx", 1, "the limit of 2000000 solids");
  write_map(PLAIN LAYER("offsetx='9000000'", ""));
  assert_refused("info map.tmx", 1, "reaches 9000048 pixels");
}

static void each_layer_and_group_is_judged_for_itself(void **state) {
  (void)state;
  write_map("<group name='Walls'>" OBJECT("", "", "") "<group>" NO("solid")
                OBJECT("", "", "") "</group><group>" OBJECT(
                    "", "", "") "</group></group><group>" OBJECT("", "", "") "</group>");
  assert_contains(output_of("info map.tmx"), "layer:Walls: 2 solids\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_usual_marking_makes_a_wall),
      cmocka_unit_test(a_false_value_makes_no_wall),
      cmocka_unit_test(a_marked_cell_keeps_to_its_tiles_shapes),
      cmocka_unit_test(a_map_with_no_walls_lists_its_layers),
      cmocka_unit_test(chosen_markings_replace_the_usual_ones),
      cmocka_unit_test(a_bad_choice_is_refused),
      cmocka_unit_test(each_layer_and_group_is_judged_for_itself),
      cmocka_unit_test(a_wall_is_named_for_where_it_came_from),
      cmocka_unit_test(a_json_map_is_a_level_under_any_of_its_names),
      cmocka_unit_test(too_many_walls_are_refused),
  };
  return RUN_TESTS(tests);
}
