// Files and lines as people type them and Windows saves them: read as the clean ones are, or
// refused with the cause.
#include "harness.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define WALL "type octile\nheight 1\nwidth 3\nmap\n.@.\n"

// With a byte-order mark, and ' for ".
static void write_utf16(const char *path, const uint_least16_t *text, bool is_big_endian) {
  FILE *file = create_file(path);
  for (unsigned unit = 0xFEFF; unit; unit = *text++) {
    if (unit == '\'') unit = '"';
    fputc((int)(is_big_endian ? unit >> 8 : unit & 0xFF), file);
    fputc((int)(is_big_endian ? unit & 0xFF : unit >> 8), file);
  }
  assert_int_equal(fclose(file), 0);
}

static void comments_and_trailing_commas_are_passed_over(void **state) {
  (void)state;
  write_file("scene.json",
             "// It's\r{'rate': /* 'x', \n **/ 30, '$schema': 'none',\n"
             "'actors': [{'name': 'a//b/*,]\\'\\\\', 'at': [1, 2,], }, // one\n], }//");
  const char *info = output_of("info scene.json");
  assert_contains(info, "rate: 30\n");
  assert_contains(info, "  a//b/*,]'\\: no kind, at (1, 2)\n");
}

static void a_slip_is_refused_with_its_place_and_cure(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"/* \xC3\xA9\r\n\r \xC3\xA9 */ ?", "scene.json:3: bad JSON at column 7"},
      {"{\n/* 'rate': 1 }", "scene.json:2: the comment that starts here"},
      {"{'rate': 1/**/0}", "scene.json:1: bad JSON"},
      {"{'actors': [,]}", "scene.json:1: bad JSON"},
      {"{'rate': 1,,}", "scene.json:1: bad JSON"},
      {"{'rate': 1,5}", "write decimals with a point"},
      {"{'actors': [{'at': [1,5, 2,5]}]}", "actors[0].at: expected [x, y], with decimals"},
      {"{'kinds': {'a': {'kind': 'guard', 'rules': [{'from': 'any', 'to': 'idle', 'when': 'health "
       "< 1,5'}]}}}",
       "kinds.a.rules[0]"},
      {"{\xE2\x80\x9Crate\xE2\x80\x9D: 1}", "straight double quotes"},
      {"{'rate\xE2\x80\x9D: 1, 'seed': 1}", "straight double quotes"},
      {"{'rate':\xC2\xA0 1}", "no-break"},
      {"{'seed': \xE2\x88\x92 1}", "type a plain -"},
      {"# note\n{}", "a comment starts with //"},
      {"{'actors': [{'name': 'Ren\xE9'}]}", "save the file as UTF-8"},
      {"{'level': 'maps\\yard.tmx'}", "write a backslash as \\\\"},
      {"{'level': 'maps\\new.tmx'}", "level: has a lone backslash"},
      {"{'navmesh': ['maps\\town.navmesh']}", "navmesh[0]: has a lone backslash"},
      {"{'space': '3d', 'solids': [{'mesh': 'a\\box.obj'}]}", "mesh: has a lone backslash"},
  };
  assert_each_refused("info scene.json", "scene.json", cases, COUNT(cases));
}

static void utf16_reads_in_either_byte_order(void **state) {
  (void)state;
  for (int big = 0; big < 2; big++) {
    write_utf16("\xC3\xA9.MAP", u"height 1\r\nwidth 3\r\nmap\r\n.@.", big);
    write_utf16("scene.json",
                u"{'level': '.\\\\\u00E9.MAP', 'actors': [{'name': '\u732B\U0001F600'}]}", big);
    assert_contains(output_of("info scene.json"), "  \xE7\x8C\xAB\xF0\x9F\x98\x80: ");
    write_utf16("lines.txt", u"0.5 0.5 2.5 0.5 # \u0A0D\r\n\r\n0.2 0.5 0.8 0.5", big);
    assert_string_equal(output_on("sight scene.json", "lines.txt"), "blocked\nclear\n");
  }
}

static void broken_utf16_is_refused(void **state) {
  (void)state;
  write_utf16("scene.json", u"{'level': '\xD800'}", false);
  assert_refused("info scene.json", 1, "UTF-16");
  write_file("wall.map", WALL);
  write_utf16("lines.txt", u"0.5 0.5 2.5 0.5\n0.2 0.5 0.8 0.5\xD800", false);
  const outcome *result = run_on("sight wall.map", "lines.txt");
  assert_int_equal(result->status, 1);
  assert_string_equal(result->out, "blocked\n");
  assert_contains(result->err, "line 2: is broken UTF-16");
}

// The answer to the first line shows that the half character after it has been taken.
static void utf16_may_arrive_cut_anywhere(void **state) {
  (void)state;
  write_file("wall.map", WALL);
  int to, from;
  pid_t child = converse("sight wall.map", &to, &from);
  static const char first[] = "\xFF\xFE"
                              "0\0 \0"
                              "0\0 \0"
                              "3\0 \0"
                              "1\0\r\0\n";
  static const char second[] = "\0"
                               "0\0 \0"
                               "0\0 \0"
                               "3\0 \0"
                               "1\0\n\0";
  char answer[16] = "";
  assert_int_equal(write(to, first, sizeof first - 1), sizeof first - 1);
  assert_int_equal(read(from, answer, 8), 8);
  assert_int_equal(write(to, second, sizeof second - 1), sizeof second - 1);
  close(to);
  assert_int_equal(read(from, answer, 8), 8);
  assert_string_equal(answer, "blocked\n");
  assert_int_equal(wait_for_exit(child), 0);
  close(from);
}

static void lookalikes_in_queries_and_flags_are_named(void **state) {
  (void)state;
  write_file("wall.map", WALL);
  static const char *const cases[][2] = {{"\n0,5 0,5 1 1", "line 2: '0,5' is not a number"},
                                         {"0\xC2\xA0 0 1 1", "no-break space"},
                                         {"0 0 1 \xE2\x88\x92"
                                          "1",
                                          "typographic minus"}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    write_file("lines.txt", cases[i][0]);
    const outcome *result = run_on("sight wall.map", "lines.txt");
    assert_int_equal(result->status, 1);
    assert_contains(result->err, cases[i][1]);
  }
  assert_refused("run wall.map --seconds 1,5", 2, "such as 2.5");
  assert_refused("run wall.map \xE2\x80\x93json", 2, "typographic minus");
  assert_refused("exposure wall.map --from \xE2\x88\x92"
                 "1,0 --to 1,1",
                 2, "typographic minus");
}

static void a_path_that_differs_only_in_case_is_called_so(void **state) {
  (void)state;
  assert_int_equal(mkdir("Maps", 0700), 0);
  write_file("Maps/Yard.map", WALL);
  if (access("maps", F_OK) == 0) skip();
  write_file("scene.json", "{'level': 'maps\\\\yard.MAP'}");
  assert_refused("info scene.json", 1, "differs from the file");
  assert_refused("info scene.json", 1, "which is Maps/Yard.map");
  assert_refused("info maps/yarn.map", 1, "No such file");
}

static void names_cannot_steer_a_terminal_or_break_json(void **state) {
  (void)state;
  write_file("scene.json", "{'seconds': 0.1, 'actors': [{'name': '\\u001b[2J\\u009b2J\\n\\'}'}]}");
  assert_contains(output_of("info scene.json"), "\\x1b[2J\\xc2\\x9b2J\\x0a'}: ");
  assert_contains(output_of("run scene.json --json --poses"), "'\\u001b[2J\\u009b2J\\u000a\\'}'");
}

#ifdef LURK_READS_MESHES
// One triangle across the x axis, at x = 1.
#define GLTF(uri)                                                                                  \
  "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'scene': 0, 'nodes': [{'mesh': 0}],"  \
  "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], 'accessors': [{'bufferView': "   \
  "0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}], 'bufferViews': [{'buffer': 0, "         \
  "'byteLength': 36}], 'buffers': [{'byteLength': 36, 'uri': '" uri "'}]}"

static void assert_has_triangle(const char *path) {
  assert_string_equal(answers(path, "0 0 0 2 0 0\n0 9 0 2 9 0"), "blocked\nclear\n");
}

static void a_gltf_finds_its_buffer_however_it_is_spelt(void **state) {
  (void)state;
  static const float corners[] = {1, -1, -1, 1, 2, -1, 1, -1, 2};
  static const char *const cases[][2] = {{"art/my level.bin", GLTF("my%20level.bin")},
                                         {"art/\xC3\xA9.bin", GLTF("%C3%a9.bin")},
                                         {"art/a%20b.bin", GLTF("a%2520b.bin")},
                                         {"art/c%20d.bin", GLTF("c%20d.bin")},
                                         {"art/100%.bin", GLTF("100%.bin")},
                                         {"up.bin", "\xEF\xBB\xBF" GLTF("..\\\\up.bin")}};
  assert_int_equal(mkdir("art", 0700), 0);
  for (size_t i = 0; i < COUNT(cases); i++) {
    write_bytes(cases[i][0], corners, sizeof corners);
    write_file("art/level.GLTF", cases[i][1]);
    assert_has_triangle("art/level.GLTF");
  }
  write_utf16("wide.gltf", u"" GLTF("up.bin"), false);
  assert_has_triangle("wide.gltf");
  write_utf16("wide.obj", u"v 1 -1 -1\r\nv 1 2 -1\r\nv 1 -1 2\r\nf 1 2 3", true);
  assert_has_triangle("wide.obj");
}

static void a_gltf_number_that_would_be_passed_over_is_refused(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"'nodes': [{'translation': ['4', 0, 0]}]", "nodes[0].translation must be 3 numbers"},
      {"'nodes': [{}, {'scale': [1,5, 1, 1]}]", "nodes[1].scale must be 3 numbers"},
      {"'nodes': [{'children': [1.0]}, {}]", "'children' takes whole numbers"},
      {"'bufferViews': [{'byteOffset': '12'}]", "'byteOffset' takes whole numbers"},
      {"'extras': {'count': 99999999999999999999}, 'nodes': [{'scale': 2}]", "nodes[0].scale"}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    char text[200];
    snprintf(text, sizeof text, "{'asset': {'version': '2.0'}, %s}", cases[i][0]);
    write_file("level.gltf", text);
    assert_refused("info level.gltf", 1, cases[i][1]);
  }
}
#endif

#ifdef LURK_PLAYS
static void played_input_reads_however_it_is_saved(void **state) {
  (void)state;
  const char *play = "play scene.json --input input.txt --json --poses";
  write_file("scene.json", "{'actors': [{'name': 'player', 'speed': 4}]}");
  write_file("input.txt", "hold D\nwait 0.1\n");
  json_t *clean = json_incref(events_from(play));
  assert_true(json_array_size(clean) > 5);
  write_file("input.txt", "\xEF\xBB\xBFhold D\r\rwait 0.1");
  assert_true(json_equal(events_from(play), clean));
  write_utf16("input.txt", u"hold D\r\n\r\nwait 0.1\r\n", false);
  assert_true(json_equal(events_from(play), clean));
  json_decref(clean);
}
#endif

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(comments_and_trailing_commas_are_passed_over),
      cmocka_unit_test(a_slip_is_refused_with_its_place_and_cure),
      cmocka_unit_test(utf16_reads_in_either_byte_order),
      cmocka_unit_test(broken_utf16_is_refused),
      cmocka_unit_test(utf16_may_arrive_cut_anywhere),
      cmocka_unit_test(lookalikes_in_queries_and_flags_are_named),
      cmocka_unit_test(a_path_that_differs_only_in_case_is_called_so),
      cmocka_unit_test(names_cannot_steer_a_terminal_or_break_json),
#ifdef LURK_READS_MESHES
      cmocka_unit_test(a_gltf_finds_its_buffer_however_it_is_spelt),
      cmocka_unit_test(a_gltf_number_that_would_be_passed_over_is_refused),
#endif
#ifdef LURK_PLAYS
      cmocka_unit_test(played_input_reads_however_it_is_saved),
#endif
  };
  return RUN_TESTS(tests);
}
