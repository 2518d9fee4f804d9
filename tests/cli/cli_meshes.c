// OBJ and glTF levels.
#include "harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SQUARE "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n"
#define THROUGH_THEN_PAST "0.5 1.5 -1 0.5 1.5 1\n2.1 1 -1 2.1 1 1\n"

static void an_obj_reads_the_same_however_it_was_saved(void **state) {
  (void)state;
  static const char *const files[] = {
      SQUARE "f 1 2 3 4\n",
      "f 01 +2 003 4\n" SQUARE,
      SQUARE "f -4 -3 -2 -1",
      SQUARE "vt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1\ng two\nf 1//1 3//1 4//1 # top\nl 1 2\n",
      SQUARE "f 1 2 \\\r\n 3 4\n",
      "mtllib absent.mtl\no wall\n" SQUARE "usemtl stone\ns off\nf 1 2 3 4\n",
      "\xEF\xBB\xBFv 0 0 0\r\n\r\n  v\t+2. 0 0 1\r\nv .2E1 2 0 1 0 0\r\nv 0 2 -0\r\n\tf 1 2 3 4 "
      "\r\n",
  };
  for (size_t i = 0; i < COUNT(files); i++) {
    write_file("wall.OBJ", files[i]);
    assert_string_equal(answers("wall.OBJ", THROUGH_THEN_PAST), "blocked\nclear\n");
    assert_contains(output_of("info wall.OBJ"), "triangles: 2\n");
  }
}

static void a_concave_face_keeps_its_notch(void **state) {
  (void)state;
  write_file("a.obj", "v 0 0 0\nv 4 0 0\nv 4 4 0\nv 2 1 0\nv 0 4 0\nf 1 2 3 4 5\n");
  assert_string_equal(answers("a.obj", "2 0.5 -1 2 0.5 1\n2 1.5 -1 2 1.5 1\n"), "blocked\nclear\n");
}

// A line that ends on a wall is clear, and one that ends a single float further is blocked.
static void an_obj_vertex_is_the_float_nearest_to_what_is_written(void **state) {
  (void)state;
  enum { WALLS = 2000 };
  uint64_t seed = 3;
  FILE *level = create_file("a.obj"), *lines = create_file("lines.txt");
  for (int i = 0; i < WALLS; i++) {
    char x[32];
    uint32_t whole = next_random(&seed, i % 2 ? 9 : 9000);
    snprintf(x, sizeof x, "%u.%06u%s", whole, 1 + next_random(&seed, 999999), i % 3 ? "" : "e-1");
    fprintf(level, "v %s %d -1\nv %s %d 1\nv %s %d.9 0\nf -3 -2 -1\n", x, i, x, i, x, i);
    float beyond = nextafterf((float)strtod(x, NULL), INFINITY);
    fprintf(lines, "-1 %d.5 0 %s %d.5 0\n-1 %d.5 0 %.9g %d.5 0\n", i, x, i, i, beyond, i);
  }
  fclose(level);
  fclose(lines);
  const char *at = output_on("sight a.obj", "lines.txt");
  const char pair[] = "clear\nblocked\n";
  for (int i = 0; i < WALLS; i++, at += strlen(pair))
    if (strncmp(at, pair, strlen(pair)) != 0) fail_msg("wall %d is not where the file puts it", i);
}

static void a_bad_obj_is_refused(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"hello\n", "a.obj: has no faces"},
      {"v 0 0\n", "a.obj:1: a vertex needs 3 numbers"},
      {"v 0 0 0\nv 1,5 0 0\n", "a.obj:2: expected a number"},
      {"v\xC2\xA0"
       "0 0 0\n",
       "a.obj:1: its first word is not ASCII"},
      {"v nan 0 0\n", "a.obj:1: expected a number"},
      {"v 1e39 0 0\n", "a.obj:1: expected a number"},
      {SQUARE "f 1 2\n", "a.obj:5: a face needs 3"},
      {SQUARE "f 1 2 5\nf 1 2 3\n", "a.obj:5: a face names vertex 5, but the file has 4"},
      {SQUARE "f 0 1 2\n", "a.obj:5: '0' is not the number of a vertex"},
      {SQUARE "f -5 1 2\n", "a.obj:5: '-5' is not"},
      {SQUARE "f 1 2 3\nf 1 2 x\n", "a.obj:6: 'x' is not"},
  };
  assert_each_refused("info a.obj", "a.obj", cases, COUNT(cases));
}

// One triangle, placed twice: as it is, and doubled, turned half round and moved to z = 5.
static void write_gltf(void) {
  const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
  write_bytes("corners.bin", corners, sizeof corners);
  write_file("a.gltf",
             "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0, 1]}],"
             " 'nodes': [{'mesh': 0}, {'translation': [10, 0, 5], 'rotation': [0, 0, 1, 0], "
             "'children': [2]},"
             "           {'mesh': 0, 'scale': [2, 2, 2]}],"
             " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
             " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
             " 'bufferViews': [{'buffer': 0, 'byteLength': 36}],"
             " 'buffers': [{'uri': 'corners.bin', 'byteLength': 36}]}");
}

static void a_gltf_mesh_is_placed_by_each_of_its_nodes(void **state) {
  (void)state;
  write_gltf();
  assert_contains(output_of("info a.gltf"), "bounds: (0, -2, 0) to (10, 1, 5)\n");
  assert_string_equal(answers("a.gltf", "0.5 0.5 -1 0.5 0.5 1\n9 -1 4 9 -1 6\n8.9 -1 4 8.9 -1 6\n"),
                      "blocked\nblocked\nclear\n");
}

static void a_broken_gltf_is_refused(void **state) {
  (void)state;
  write_gltf();
  write_bytes("corners.bin", (char[35]){0}, 35);
  assert_refused("info a.gltf", 1, "\"corners.bin\", is shorter than its byteLength of 36");
  assert_int_equal(remove("corners.bin"), 0);
  assert_refused("info a.gltf", 1, "cannot open buffers[0], \"corners.bin\"");
  write_file("a.glb", "glTF and then nonsense");
  assert_refused("info a.glb", 1, "a.glb: cannot be read as a mesh");
  assert_refused("info absent.glb", 1, "absent.glb: cannot open it");
}

static void a_gltf_that_would_overwhelm_assimp_is_refused_first(void **state) {
  (void)state;
  // Its node, its primitive, its accessor, its view, and the error.
  static const char *const cases[][5] = {
      {"'children': [0]", "0}", "3", "36", "go round in a circle"},
      {"'children': [1, 1]", "0}", "3", "36", "nodes[1] is a child twice over"},
      {"'children': [2]", "0}", "3", "36", "nodes[0] has a child that is not there"},
      {"'mesh': 0", "-2}, 'mode': 5", "3", "36", "meshes[0] needs a POSITION"},
      {"'mesh': 0", "0}, 'mode': 6", "1", "36", "too few vertices"},
      {"'mesh': 0", "0}, 'indices': 0", "3", "36", "must be an accessor of scalars"},
      {"'mesh': 0", "0}", "2000000000", "36", "accessors[0]"},
      {"'mesh': 0", "0}", "3, 'byteOffset': 4", "36", "accessors[0]"},
      {"'mesh': 0", "0}", "3", "36, 'byteStride': 16", "accessors[0]"},
      {"'mesh': 0", "0}", "3", "36, 'byteOffset': 4", "bufferViews[0] does not lie within"},
  };
  write_gltf();
  for (size_t i = 0; i < COUNT(cases); i++) {
    char text[1024];
    snprintf(
        text, sizeof text,
        "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}],"
        " 'nodes': [{%s}, {'mesh': 0}],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': %s}]}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': %s}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': %s}],"
        " 'buffers': [{'uri': 'corners.bin', 'byteLength': 36}]}",
        cases[i][0], cases[i][1], cases[i][2], cases[i][3]);
    write_file("a.gltf", text);
    assert_refused("info a.gltf", 1, cases[i][4]);
  }
}

static void a_mesh_level_makes_its_scene_3d_and_a_solid_can_place_a_mesh_file(void **state) {
  (void)state;
  write_file("wall.obj", SQUARE "f 1 2 3 4\n");
  write_file("scene.json",
             "{'level': 'wall.obj', 'solids': [{'mesh': 'wall.obj', 'position': [10, 0, 0]}]}");
  assert_string_equal(answers("scene.json", THROUGH_THEN_PAST "11 1 -1 11 1 1\n"),
                      "blocked\nclear\nblocked\n");
}

static void write_node_chain(int count) {
  FILE *file = create_file("chain.gltf");
  fputs("{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}], "
        "\"nodes\": [",
        file);
  for (int i = 1; i < count; i++) fprintf(file, "{\"children\": [%d]}, ", i);
  fputs("{}]}", file);
  fclose(file);
}

static void a_gltf_file_that_nests_too_deep_is_refused(void **state) {
  (void)state;
  write_node_chain(500);
  assert_refused("info chain.gltf", 1, "has no triangles");
  write_node_chain(501);
  assert_refused("info chain.gltf", 1, "nest deeper than the limit of 500");
  FILE *file = create_file("deep.gltf");
  fputs("{\"extras\": ", file);
  for (int i = 0; i < 200000; i++) fputc('[', file);
  fclose(file);
  assert_refused("info deep.gltf", 1, "nests deeper than the limit of 2048");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_obj_reads_the_same_however_it_was_saved),
      cmocka_unit_test(a_concave_face_keeps_its_notch),
      cmocka_unit_test(an_obj_vertex_is_the_float_nearest_to_what_is_written),
      cmocka_unit_test(a_bad_obj_is_refused),
      cmocka_unit_test(a_gltf_mesh_is_placed_by_each_of_its_nodes),
      cmocka_unit_test(a_broken_gltf_is_refused),
      cmocka_unit_test(a_gltf_that_would_overwhelm_assimp_is_refused_first),
      cmocka_unit_test(a_mesh_level_makes_its_scene_3d_and_a_solid_can_place_a_mesh_file),
      cmocka_unit_test(a_gltf_file_that_nests_too_deep_is_refused),
  };
  return RUN_TESTS(tests);
}
