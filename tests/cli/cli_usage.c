// The command line itself: help, exit status, and which stream gets what.
#include "harness.h"

#include <lurk/lurk.h>
#include <unistd.h>

static void help_goes_to_standard_output_and_lists_every_command(void **state) {
  (void)state;
  static const char *const commands[] = {"  run ",  "  play ",  "  sight ",    "  path ",
                                         "  bake ", "  why ",   "  exposure ", "  check ",
                                         "  info ", "  schema "};
  const outcome *result = run("--help");
  assert_int_equal(result->status, 0);
  assert_string_equal(result->err, "");
  for (size_t i = 0; i < COUNT(commands); i++) assert_contains(result->out, commands[i]);
}

static void a_commands_help_needs_no_file(void **state) {
  (void)state;
  assert_contains(output_of("run --help"), "--poses");
  assert_contains(output_of("why -h"), "OBSERVER TARGET");
  assert_contains(output_of("help sight"), "--hits");
}

static void version_is_the_librarys(void **state) {
  (void)state;
  assert_string_equal(output_of("--version"), "lurk " LURK_VERSION "\n");
}

static void bad_usage_exits_with_2_and_names_the_fault(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"", "Usage: lurk"},
      {"walk scene.json", "unknown command 'walk'"},
      {"run", "needs FILE"},
      {"why scene.json guard", "needs FILE OBSERVER TARGET"},
      {"run scene.json extra", "unexpected 'extra'"},
      {"run scene.json --jsno", "unknown option '--jsno'"},
      {"run scene.json --json=yes", "--json takes no value"},
      {"info scene.json --poses", "does not take --poses"},
      {"run scene.json --seconds", "--seconds needs a value"},
      {"run scene.json --seconds -1", "not '-1'"},
      {"run scene.json --seconds nan", "not 'nan'"},
      {"run scene.json --seconds 1,5", "not '1,5'"},
      {"run scene.json --seconds 1e30", "limit of 1000000"},
      {"run scene.json --seconds 999999", "limit of 100000000 ticks"},
      {"run scene.json --threads 0", "--threads"},
      {"run scene.json --threads 1.5", "--threads"},
      {"run scene.json --threads 100000", "--threads"},
      {"run scene.json --simd mmx", "not 'mmx'"},
      {"path scene.json --radius -1", "--radius takes a number from 0"},
      {"path scene.json --radius 0,4", "not '0,4'"},
      {"path scene.json --height 1e10", "--height takes a number from 0"},
      {"path scene.json --actor a --radius 1", "cannot go with --radius"},
      {"bake scene.json", "needs FILE OUTPUT"},
      {"bake scene.json scene.json", "ends in .navmesh"},
      {"run scene.json --picture out.jpg", ".png or .svg"},
  };
  write_file("scene.json", "{'rate': 1000}");
  for (size_t i = 0; i < COUNT(cases); i++) assert_refused(cases[i][0], 2, cases[i][1]);
}

static void kernels_that_the_processor_lacks_are_refused(void **state) {
  (void)state;
  write_file("scene.json", "{}");
  bool arm = lurk_has_simd(LURK_SIMD_NEON);
  assert_refused(arm ? "run scene.json --simd sse2" : "run scene.json --simd neon", 2, "processor");
}

static void flags_may_come_first_and_take_an_equals_sign(void **state) {
  (void)state;
  write_file("-odd.json", "{}");
  assert_only_end(output_of("run --json --seconds=0.5 -- -odd.json"), "30", "0.5");
}

static void output_that_cannot_be_written_is_an_error(void **state) {
  (void)state;
  if (access("/dev/full", W_OK) != 0) skip();
  write_file("scene.json", "{}");
  const outcome *result = run_into("run scene.json", "/dev/full");
  assert_int_equal(result->status, 1);
  assert_contains(result->err, "cannot write to standard output");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(help_goes_to_standard_output_and_lists_every_command),
      cmocka_unit_test(a_commands_help_needs_no_file),
      cmocka_unit_test(version_is_the_librarys),
      cmocka_unit_test(bad_usage_exits_with_2_and_names_the_fault),
      cmocka_unit_test(kernels_that_the_processor_lacks_are_refused),
      cmocka_unit_test(flags_may_come_first_and_take_an_equals_sign),
      cmocka_unit_test(output_that_cannot_be_written_is_an_error),
  };
  return RUN_TESTS(tests);
}
