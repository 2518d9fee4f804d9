// Where the walls of a Tiled map lie. Every answer is worked out from Tiled's format reference.
#include "harness.h"

#include <lurk/lurk.h>
#include <lurk/scene.h>
#include <math.h>
#include <string.h>

#define SQUARES "orientation='orthogonal' width='4' height='4' tilewidth='32' tileheight='32'"
#define DIAMONDS "orientation='isometric' width='4' height='3' tilewidth='64' tileheight='32'"
#define PLAIN "<tileset firstgid='1' tilewidth='32' tileheight='32' tilecount='1' columns='1'/>"
#define CELL(gid)                                                                                  \
  "<layer name='Walls' width='1' height='1'><data encoding='csv'>" gid "</data></layer>"
#define OBJECTS(text) "<objectgroup name='Walls'>" text "</objectgroup>"

// One tile of 32 by 48, with a box from (2, 4) to (10, 8) drawn on it.
#define TALL(attributes, children)                                                                 \
  "<tileset firstgid='1' tilewidth='32' tileheight='48' tilecount='1' columns='1' " attributes     \
  ">" children "<tile id='0'><objectgroup><object x='2' y='4' width='8' "                          \
  "height='4'/></objectgroup></tile></tileset>"

static lurk_scene *scene;

static void load(const char *attributes, const char *body) {
  static char text[8192];
  snprintf(text, sizeof text, "<map %s>%s</map>", attributes, body);
  write_file("map.tmx", text);
  lurk_destroy_scene(scene);
  lurk_message error;
  if (lurk_load_scene("map.tmx", NULL, &scene, &error) != LURK_OK) fail_msg("%s", error.text);
}

static bool is_clear(double x, double y, double to_x, double to_y) {
  bool clear;
  assert_int_equal(lurk_test_line(lurk_get_scene_world(scene), lurk_xy((float)x, (float)y),
                                  lurk_xy((float)to_x, (float)to_y), NULL, &clear),
                   LURK_OK);
  return clear;
}

static bool is_wall(double x, double y) { return !is_clear(x, y, x + 0.01, y); }

static void assert_box(lurk_vec3 min, lurk_vec3 max, const double box[4]) {
  const float found[] = {min.x, min.y, max.x, max.y};
  for (int i = 0; i < 4; i++) assert_between(found[i], box[i] - 1e-3, box[i] + 1e-3);
}

static void assert_solid(uint32_t index, lurk_shape shape, const double box[4]) {
  lurk_scene_solid listed;
  lurk_solid_info solid;
  assert_true(lurk_get_scene_solid(scene, index, &listed));
  assert_int_equal(lurk_get_solid(lurk_get_scene_world(scene), listed.id, &solid), LURK_OK);
  assert_int_equal(solid.shape, shape);
  assert_box(solid.min, solid.max, box);
}

static void assert_bounds(const double box[4]) {
  lurk_scene_info info;
  assert_true(lurk_get_scene(scene, &info));
  assert_box(info.min, info.max, box);
}

typedef struct example {
  const char *map, *body;
  lurk_shape shape;
  double box[4];
} example;

static void assert_examples(const example *examples, size_t count) {
  for (const example *e = examples; e < examples + count; e++) {
    load(e->map, e->body);
    assert_solid(0, e->shape, e->box);
  }
}

static void objects_turn_about_their_position(void **state) {
  (void)state;
  static const example examples[] = {
      {SQUARES,
       OBJECTS("<object x='10' y='20' width='30' height='5' rotation='90'/>"),
       LURK_SHAPE_BOX,
       {5, 20, 10, 50}},
      {SQUARES,
       OBJECTS("<object x='10' y='20' width='20' height='10' rotation='30'/>"),
       LURK_SHAPE_POLYGON,
       {5, 20, 27.3205, 38.6603}},
      {SQUARES,
       OBJECTS("<object x='10' y='20' width='30'/>"),
       LURK_SHAPE_SEGMENT,
       {10, 20, 40, 20}},
      {SQUARES,
       OBJECTS("<object x='10' y='20' width='8' height='8' rotation='-90'><ellipse/></object>"),
       LURK_SHAPE_CIRCLE,
       {10, 12, 18, 20}},
      {SQUARES,
       OBJECTS("<object x='10' y='20' width='8' height='40'><capsule/></object>"),
       LURK_SHAPE_CAPSULE,
       {10, 20, 18, 60}},
      {SQUARES,
       OBJECTS("<object x='10' y='20' rotation='180'><polygon points='0,0 6,0 0,9'/></object>"),
       LURK_SHAPE_POLYGON,
       {4, 11, 10, 20}},
      {SQUARES,
       OBJECTS("<object x='10' y='20'><polyline points='0,0 6,0 0,9'/></object>"),
       LURK_SHAPE_POLYLINE,
       {10, 20, 16, 29}},
      {SQUARES,
       "<group offsetx='100' offsety='1'><group offsetx='10' offsety='-3'>" OBJECTS(
           "<object x='1' y='2' width='3' height='4'/>") "</group></group>",
       LURK_SHAPE_BOX,
       {111, 0, 114, 4}},
      // The top corner is at x = 96, and an object's unit is a 32nd of a cell's side.
      {DIAMONDS,
       OBJECTS("<object x='32' y='0' width='64' height='32'/>"),
       LURK_SHAPE_POLYGON,
       {96, 16, 192, 64}},
      {DIAMONDS,
       OBJECTS("<object x='32' y='0' rotation='90'><polyline points='0,0 32,0'/></object>"),
       LURK_SHAPE_POLYLINE,
       {112, 16, 128, 48}},
      {"orientation='oblique' width='4' height='4' tilewidth='32' tileheight='32' skewx='16' "
       "skewy='8'",
       OBJECTS("<object x='32' y='64' width='32' height='32'/>"),
       LURK_SHAPE_POLYGON,
       {64, 72, 112, 112}},
  };
  assert_examples(examples, COUNT(examples));
}

static void an_ellipse_is_enclosed_closely(void **state) {
  (void)state;
  load(SQUARES, OBJECTS("<object x='20' y='40' width='200' height='80'><ellipse/></object>"));
  for (int i = 0; i < 360; i++) {
    double x = 100 * cos(i * M_PI / 180), y = 40 * sin(i * M_PI / 180);
    assert_true(is_wall(120 + 0.9999 * x, 80 + 0.9999 * y));
    assert_false(is_wall(120 + 1.005 * x, 80 + 1.005 * y));
  }
}

// The image stands on the bottom left of its cell, so it spans y from -16 to 32.
static void a_tiles_shapes_go_with_its_image(void **state) {
  (void)state;
  static const example examples[] = {
      {SQUARES, TALL("", "") CELL("1"), LURK_SHAPE_BOX, {2, -12, 10, -8}},
      {SQUARES, TALL("", "") CELL("2147483649"), LURK_SHAPE_BOX, {22, -12, 30, -8}},
      {SQUARES, TALL("", "") CELL("1073741825"), LURK_SHAPE_BOX, {2, 24, 10, 28}},
      {SQUARES, TALL("", "") CELL("536870913"), LURK_SHAPE_BOX, {4, 2, 8, 10}},
      {SQUARES, TALL("", "") CELL("2684354561"), LURK_SHAPE_BOX, {40, 2, 44, 10}},
      {SQUARES,
       TALL("", "<tileoffset x='3' y='5'/>") CELL("2147483649"),
       LURK_SHAPE_BOX,
       {25, -7, 33, -3}},
      {SQUARES,
       TALL("tilerendersize='grid'", "") CELL("1"),
       LURK_SHAPE_BOX,
       {2, 8 / 3.0, 10, 16 / 3.0}},
      {SQUARES,
       TALL("tilerendersize='grid' fillmode='preserve-aspect-fit'", "") CELL("1"),
       LURK_SHAPE_BOX,
       {20 / 3.0, 8 / 3.0, 12, 16 / 3.0}},
      {SQUARES,
       "<tileset firstgid='1' tilewidth='90' tileheight='90' tilecount='1' columns='0'><tile "
       "id='7'>"
       "<image source='a.png' width='10' height='20'/><objectgroup><object width='4' "
       "height='4'/></objectgroup></tile></tileset>" CELL("8"),
       LURK_SHAPE_BOX,
       {0, 12, 4, 16}},
      {DIAMONDS, TALL("", "") CELL("1"), LURK_SHAPE_BOX, {66, -12, 74, -8}},
      {DIAMONDS,
       TALL("", "<grid orientation='isometric' width='32' height='16'/>") CELL("1"),
       LURK_SHAPE_POLYGON,
       {74, 19, 86, 25}},
      // On hexagons, these two bits turn a tile by 60 and 120 degrees.
      {"orientation='hexagonal' width='2' height='2' tilewidth='32' tileheight='48' "
       "hexsidelength='16' staggeraxis='y' staggerindex='odd'",
       TALL("", "") CELL("805306369"),
       LURK_SHAPE_BOX,
       {22, 40, 30, 44}},
  };
  assert_examples(examples, COUNT(examples));
}

static void a_tile_object_is_aligned_scaled_flipped_and_turned(void **state) {
  (void)state;
  static const example examples[] = {
      {SQUARES, PLAIN OBJECTS("<object gid='1' x='50' y='60'/>"), LURK_SHAPE_BOX, {50, 28, 82, 60}},
      {SQUARES,
       TALL("", "") OBJECTS("<object gid='1' x='50' y='100' width='64' height='24'/>"),
       LURK_SHAPE_BOX,
       {54, 78, 70, 80}},
      {SQUARES,
       TALL("objectalignment='center'", "") OBJECTS("<object gid='2147483649' x='50' y='100'/>"),
       LURK_SHAPE_BOX,
       {56, 80, 64, 84}},
      {SQUARES,
       TALL("objectalignment='topright'", "")
           OBJECTS("<object gid='1' x='50' y='100' rotation='90'/>"),
       LURK_SHAPE_BOX,
       {42, 70, 46, 78}},
      {DIAMONDS,
       PLAIN OBJECTS("<object gid='1' x='64' y='32'/>"),
       LURK_SHAPE_BOX,
       {112, 16, 144, 48}},
  };
  assert_examples(examples, COUNT(examples));
}

static void tiles_shapes_are_merged_where_they_line_up(void **state) {
  (void)state;
  load(SQUARES,
       "<tileset firstgid='1' tilewidth='32' tileheight='32' tilecount='3' columns='3'>"
       "<tile id='0'><objectgroup><object width='32' height='8'/></objectgroup></tile>"
       "<tile id='1'><objectgroup><object width='8' height='32'/></objectgroup></tile>"
       "<tile id='2'><objectgroup><object width='32' height='32'/></objectgroup></tile></tileset>"
       "<layer width='4' height='4'><data encoding='csv'>1,1,1,2, 0,0,0,2, 3,0,0,2, "
       "3,3,0,0</data></layer>");
  assert_solid(0, LURK_SHAPE_BOX, (double[]){0, 0, 96, 8});
  assert_solid(1, LURK_SHAPE_BOX, (double[]){96, 0, 104, 96});
  assert_solid(2, LURK_SHAPE_TILES, (double[]){0, 64, 64, 128});
  assert_false(lurk_get_scene_solid(scene, 3, &(lurk_scene_solid){0}));
}

static void an_infinite_map_reaches_as_far_as_its_chunks(void **state) {
  (void)state;
  load(SQUARES " infinite='1'",
       PLAIN "<layer name='Walls'><data encoding='csv'>"
             "<chunk x='-4' y='-2' width='2' height='2'>0,0,0,1</chunk>"
             "<chunk x='9000' y='9000' width='2' height='2'>1,0,0,0</chunk></data></layer>");
  assert_solid(0, LURK_SHAPE_TILES, (double[]){-96, -32, -64, 0});
  assert_solid(1, LURK_SHAPE_TILES, (double[]){288000, 288000, 288032, 288032});
  assert_bounds((double[]){-128, -64, 288064, 288064});
}

enum { SIDE = 12, FIRST = -5 };

// Cells of 40 by 24. Cell (x, y) has its centre at `origin` + x * `across` + y * `down`, and
// `shift` more if its column or row is a shifted one.
typedef struct grid {
  const char *attributes;
  double origin[2], across[2], down[2], shift[2];
  int parity;
} grid;

static const grid grids[] = {
    {"orientation='orthogonal'", {20, 12}, {40, 0}, {0, 24}, {0, 0}, 0},
    {"orientation='isometric'", {240, 12}, {20, 12}, {-20, 12}, {0, 0}, 0},
    {"orientation='oblique' skewx='-10' skewy='4'", {15, 14}, {40, 4}, {-10, 24}, {0, 0}, 0},
    {"orientation='staggered' staggeraxis='y' staggerindex='odd'",
     {20, 12},
     {40, 0},
     {0, 12},
     {20, 0},
     1},
    {"orientation='staggered' staggeraxis='y' staggerindex='even'",
     {20, 12},
     {40, 0},
     {0, 12},
     {20, 0},
     0},
    {"orientation='staggered' staggeraxis='x' staggerindex='odd'",
     {20, 12},
     {20, 0},
     {0, 24},
     {0, 12},
     1},
    {"orientation='staggered' staggeraxis='x' staggerindex='even'",
     {20, 12},
     {20, 0},
     {0, 24},
     {0, 12},
     0},
    {"orientation='hexagonal' hexsidelength='8' staggeraxis='y' staggerindex='odd'",
     {20, 12},
     {40, 0},
     {0, 16},
     {20, 0},
     1},
    {"orientation='hexagonal' hexsidelength='8' staggeraxis='y' staggerindex='even'",
     {20, 12},
     {40, 0},
     {0, 16},
     {20, 0},
     0},
    {"orientation='hexagonal' hexsidelength='8' staggeraxis='x' staggerindex='odd'",
     {20, 12},
     {24, 0},
     {0, 24},
     {0, 12},
     1},
    {"orientation='hexagonal' hexsidelength='8' staggeraxis='x' staggerindex='even'",
     {20, 12},
     {24, 0},
     {0, 24},
     {0, 12},
     0},
};

static const double offset[] = {0.3, -7.7};

static double centre_of(const grid *g, int cell, int axis) {
  int x = FIRST + cell % SIDE, y = FIRST + cell / SIDE, line = g->shift[0] > 0 ? y : x;
  return offset[axis] + g->origin[axis] + x * g->across[axis] + y * g->down[axis] +
         ((line % 2 != 0) == g->parity ? g->shift[axis] : 0);
}

// One layer has the cells that are 1, and a second, if wanted, has the rest.
static void load_cells(const grid *g, const bool *cells, int layers) {
  char attributes[200], body[2048] = PLAIN, *at = body + strlen(body);
  snprintf(attributes, sizeof attributes,
           "%s width='12' height='12' tilewidth='40' tileheight='24' infinite='1'", g->attributes);
  for (int layer = 0; layer < layers; layer++) {
    at += snprintf(at, 200,
                   "<layer name='Walls' offsetx='0.3' offsety='-7.7'><data encoding='csv'>"
                   "<chunk x='-5' y='-5' width='12' height='12'>");
    for (int i = 0; i < SIDE * SIDE; i++)
      at += snprintf(at, 4, "%s%d", i ? "," : "", cells[i] != layer);
    at += snprintf(at, 40, "</chunk></data></layer>");
  }
  load(attributes, body);
}

static void cells_lie_on_their_grid_and_leave_no_gap(void **state) {
  (void)state;
  uint64_t seed = 7;
  for (const grid *g = grids; g < grids + COUNT(grids); g++) {
    bool cells[SIDE * SIDE];
    for (size_t i = 0; i < COUNT(cells); i++) cells[i] = next_random(&seed, 10) < 7;
    load_cells(g, cells, 1);
    for (int i = 0; i < SIDE * SIDE; i++)
      for (int k = 0; k < 8; k++)
        assert_int_equal(is_wall(centre_of(g, i, 0) + 13 * cos(k * M_PI / 4),
                                 centre_of(g, i, 1) + 8 * sin(k * M_PI / 4)),
                         cells[i]);
    // Short lines a few floats apart, along and about the seams round the middle cells.
    load_cells(g, cells, 2);
    for (int i = 0; i < 20000; i++) {
      int cell = (4 + (int)next_random(&seed, 4)) * SIDE + 4 + (int)next_random(&seed, 4);
      double x = centre_of(g, cell, 0) + next_random(&seed, 41) - 20 +
                 (next_random(&seed, 9) - 4.0) * 4e-6;
      double y = centre_of(g, cell, 1) + next_random(&seed, 25) - 12 +
                 (next_random(&seed, 9) - 4.0) * 4e-6;
      const double *way = i % 2 ? g->across : g->down;
      if (is_clear(x, y, x + way[0] / 64, y + way[1] / 64))
        fail_msg("%s: a gap at %.9g, %.9g", g->attributes, x, y);
    }
  }
}

static void the_bounds_are_the_box_round_the_cells(void **state) {
  (void)state;
  load(SQUARES, OBJECTS("<object x='-50' y='500' width='3' height='4'/>"));
  assert_bounds((double[]){0, 0, 128, 128});
  load("orientation='hexagonal' width='3' height='2' tilewidth='40' tileheight='24' "
       "hexsidelength='8' staggeraxis='x' staggerindex='odd'",
       "");
  assert_bounds((double[]){0, 0, 88, 60});
  load(DIAMONDS, "");
  assert_bounds((double[]){0, 0, 224, 112});
}

static void nobody_walks_round_the_outside_of_a_diamond(void **state) {
  (void)state;
  load(DIAMONDS, PLAIN "<layer name='Walls' width='4' height='3'><data "
                       "encoding='csv'>0,1,0,0,0,1,0,0,0,1,0,0</data></layer>");
  assert_true(is_clear(1, 1, 60, 1));
  assert_contains(paths("map.tmx --radius 1", "96 16 192 64\n"), "partial");
  assert_contains(paths("map.tmx --radius 1", "160 48 128 96\n"), "complete");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(objects_turn_about_their_position),
      cmocka_unit_test(an_ellipse_is_enclosed_closely),
      cmocka_unit_test(a_tiles_shapes_go_with_its_image),
      cmocka_unit_test(a_tile_object_is_aligned_scaled_flipped_and_turned),
      cmocka_unit_test(tiles_shapes_are_merged_where_they_line_up),
      cmocka_unit_test(an_infinite_map_reaches_as_far_as_its_chunks),
      cmocka_unit_test(cells_lie_on_their_grid_and_leave_no_gap),
      cmocka_unit_test(the_bounds_are_the_box_round_the_cells),
      cmocka_unit_test(nobody_walks_round_the_outside_of_a_diamond),
  };
  int failures = RUN_TESTS(tests);
  lurk_destroy_scene(scene);
  return failures;
}
