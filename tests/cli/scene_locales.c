// A host's locale changes nothing in the scene library, nor a user's in the program. Turkish has a
// decimal comma and its own capital I, and Pashto a decimal mark of two bytes.
#include "harness.h"

#include <locale.h>
#include <lurk/scene.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern char **environ;

static char locales[][16] = {"tr_TR.UTF-8", "ps_AF.UTF-8"};

static bool make_locale(const char *name) {
  char source[8], output[32], program[] = "localedef", from[] = "-i", map[] = "-fUTF-8";
  snprintf(source, sizeof source, "%.5s", name);
  snprintf(output, sizeof output, "./%.15s", name);
  char *words[] = {program, map, from, source, output, NULL};
  pid_t child;
  return posix_spawnp(&child, program, NULL, NULL, words, environ) == 0 &&
         wait_for_exit(child) == 0;
}

// It is compiled into the scratch folder, or failing that, taken from the system.
static void enter_locale(const char *name) {
  char folder[4096];
  assert_non_null(getcwd(folder, sizeof folder));
  bool is_made = make_locale(name);
  if (is_made) setenv("LOCPATH", folder, 1);
  if (!is_made && !setlocale(LC_ALL, name)) skip();
  assert_non_null(setlocale(LC_ALL, name));
  assert_string_not_equal(localeconv()->decimal_point, ".");
}

typedef struct result {
  lurk_message error;
  uint32_t size;
  char save[1 << 18];
} result;

// The error, or else the save after a second.
static void play(const char *path, result *r) {
  memset(r, 0, sizeof *r);
  lurk_scene *scene;
  lurk_status status = lurk_load_scene(path, NULL, &scene, &r->error);
  for (int i = 0; i < 60 && status == LURK_OK; i++) status = lurk_step_scene(scene);
  if (status == LURK_OK)
    assert_int_equal(lurk_save_scene(scene, r->save, sizeof r->save, &r->size), LURK_OK);
  if (scene) snprintf(r->error.text, sizeof r->error.text, "%s", lurk_get_scene_error(scene));
  assert_true(r->size <= sizeof r->save);
  lurk_destroy_scene(scene);
}

static void assert_same_as_in_c(const char *locale, const char *path, const char *error) {
  static result plain, local;
  assert_non_null(setlocale(LC_ALL, "C"));
  play(path, &plain);
  assert_non_null(setlocale(LC_ALL, locale));
  play(path, &local);
  assert_string_not_equal(localeconv()->decimal_point, ".");
  assert_string_equal(local.error.text, plain.error.text);
  assert_memory_equal(local.save, plain.save, sizeof plain.save);
  if (error) assert_contains(local.error.text, error);
  if (!error) assert_string_equal(local.error.text, "");
}

static void check_library(const char *locale) {
  assert_same_as_in_c(locale, LURK_SCENES "/stealth.json", NULL);
  write_file("scene.json", "{'rate': 0.00025}");
  assert_same_as_in_c(locale, "scene.json", "from 0.001 to 10000, not 0.00025");
  write_file("GRID.MAP", "HEIGHT 1\nWIDTH 1\nMAP\n.");
  assert_same_as_in_c(locale, "GRID.MAP", NULL);
  write_file(
      "map.tmx",
      "<map orientation='orthogonal' width='4' height='4' tilewidth='8' tileheight='8'>"
      "<objectgroup name='COLLISION'><object id='1' x='1.5' y='2.5' width='8.25' height='4'/>"
      "</objectgroup></map>");
  assert_same_as_in_c(locale, "map.tmx", NULL);
  write_file("map.tmj",
             "{'orientation':'orthogonal','width':4,'height':4,'tilewidth':8,'tileheight':8,"
             "'layers':[{'type':'objectgroup','name':'WALLS','objects':[{'x':1.5,'width':8.25,'"
             "height':4}]}]}");
  assert_same_as_in_c(locale, "map.tmj", NULL);
#ifdef LURK_READS_MESHES
  write_file("mesh.obj", "v 0.5 0 0\nv 0 0 9.25\nv 9.5 0 0\nf 1 2 3\n");
  assert_same_as_in_c(locale, "mesh.obj", NULL);
#endif
  write_file("scene.json",
             "{'space': '3d', 'solids': [{'box': [[0, -1, 0], [999, 0, 999]]}], "
             "'bake': {'voxel_size': 0.0125}, 'actors': [{'kind': 'guard', 'at': [1, 0, 1]}]}");
  assert_same_as_in_c(locale, "scene.json", "cannot bake");
}

static void check_schema(void) {
  static char text[1 << 18];
  uint32_t size;
  assert_int_equal(lurk_write_scene_schema(text, sizeof text - 1, &size), LURK_OK);
  assert_in_range(size, 1, sizeof text - 1);
  assert_memory_equal(text, output_of("schema"), size);
}

static void check_program(const char *locale) {
  setenv("LC_ALL", locale, 1);
  write_file("scene.json", "{'bounds': [[0, 0], [9.5, 9.5]]}");
  assert_contains(output_of("info scene.json"), "(9.5, 9.5)");
  assert_string_equal(paths("scene.json --radius 0.25", "1 1 2.5e0 1"), "complete 1.5\n");
}

static void no_result_depends_on_the_locale(void **state) {
  enter_locale(*state);
  check_library(*state);
  check_schema();
  check_program(*state);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_prestate(no_result_depends_on_the_locale, locales[0]),
      cmocka_unit_test_prestate(no_result_depends_on_the_locale, locales[1]),
  };
  return RUN_TESTS(tests);
}
