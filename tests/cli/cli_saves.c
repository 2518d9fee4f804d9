// --save and --resume: a run in pieces is the unbroken run, and bad files are refused.
#include "harness.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { RATE = 60, STOPS = 8 };

// The eye leaves nowhere to spawn until it is removed. The porter shrinks to pass the gap.
static const char overdue_spawns[] =
    "{'seconds': 4, 'bounds': [[0, 0], [20, 10]],"
    " 'solids': [{'box': [[15, 0], [16, 4.7]]}, {'box': [[15, 5.3], [16, 10]]},"
    "  {'name': 'shield', 'actor': 'porter', 'circle': [0, 0], 'radius': 0.1}],"
    " 'actors': [{'name': 'eye', 'at': [1, 5], 'facing': [1, 0], 'team': 2,"
    "   'view': {'fov': 170, 'far': 50}}, {'name': 'porter', 'at': [14, 1], 'speed': 5}],"
    " 'script': [{'time': 0, 'actor': 'porter', 'go_to': [19, 5], 'note': 'off'},"
    "  {'time': 0.1, 'spawn': {'kind': 'melee', 'team': 1, 'count': 5, 'every': 0.1,"
    "   'unwatched': {'from': [6, 7], 'min_range': 0, 'max_range': 2}}},"
    "  {'time': 1.5, 'actor': 'porter', 'radius': 0.2, 'note': 'smaller'},"
    "  {'time': 2.5, 'actor': 'eye', 'remove': true}, {'time': 3, 'solid': 'shield', 'remove': "
    "true}]}";

static const char ladders[] =
    "{'space': '3d', 'seconds': 6,"
    " 'solids': [{'box': [[0, -1, 0], [12, 0, 6]]}, {'box': [[6, 0, 0], [12, 3, 6]]}],"
    " 'links': [{'name': 'ladder', 'from': [5, 0, 2], 'to': [7, 3, 2], 'waits': true, 'seconds': "
    "2},"
    "  {'name': 'slide', 'from': [7, 3, 5], 'to': [3, 0, 5], 'two_way': false}],"
    " 'actors': [{'name': 'climber', 'team': 2, 'at': [3, 0, 2]},"
    "  {'name': 'guard', 'kind': 'guard', 'team': 1, 'at': [1, 0, 2], 'facing': [1, 0, 0]}],"
    " 'script': [{'time': 0, 'actor': 'climber', 'go_to': [9, 3, 4]},"
    "  {'time': 3.5, 'actor': 'climber', 'go_to': [1, 0, 5]}]}";

static const char *run_to(const char *flags, long tick) {
  char command[256];
  snprintf(command, sizeof command, "run scene.json --json --poses --seconds %.17g %s",
           ((double)tick + 0.5) / RATE, flags);
  const outcome *result = run(command);
  if (result->status != 0) fail_msg("%s: %s", command, result->err);
  return result->out;
}

static const char *end_line_of(const char *output) {
  const char *line = output + strlen(output) - 1;
  while (line > output && line[-1] != '\n') line--;
  assert_contains(line, "'event':'end','hash':'");
  return line;
}

// It stops at tick 0, at a random tick in each of several spans, and at the last.
static void assert_resumes_exactly(uint64_t seed) {
  char *whole = strdup(output_of("run scene.json --json --poses"));
  long last = strtol(end_line_of(whole) + strlen("{'tick':"), NULL, 10);
  assert_true(last >= STOPS);
  const char *rest = whole;
  run_to("--save s", 0);
  for (long i = 0; i <= STOPS; i++) {
    long tick = i == STOPS ? last : i * (last / STOPS) + next_random(&seed, (uint32_t)last / STOPS);
    const char *piece = run_to(i % 2 ? "--resume s --save s --strict --threads 3"
                                     : "--resume s --save s --strict --simd scalar",
                               tick);
    size_t length = (size_t)(end_line_of(piece) - piece);
    if (strncmp(piece, rest, length) != 0)
      fail_msg("the piece that ends at tick %ld differs", tick);
    rest += length;
    if (i == STOPS) assert_string_equal(piece + length, rest);
  }
  assert_string_equal(run_to("--resume s --strict", last), end_line_of(whole));
  free(whole);
}

static void every_bundled_scene_resumes_exactly(void **state) {
  (void)state;
  glob_t found;
  assert_int_equal(glob(LURK_SCENES "/*.json", 0, NULL, &found), 0);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    copy_bundled(strrchr(found.gl_pathv[i], '/') + 1, "scene.json");
    assert_resumes_exactly(i + 1);
  }
  globfree(&found);
}

static void a_scene_with_all_sorts_resumes_exactly(void **state) {
  (void)state;
  write_file("scene.json", every_sort_of_key);
  assert_resumes_exactly(11);
}

static void overdue_spawns_and_resized_walkers_resume_exactly(void **state) {
  (void)state;
  json_t *events = events_of(overdue_spawns, "");
  assert_int_equal(count_like(events, "{'event': 'spawned'}"), 5);
  assert_true(tick_of(events, "{'event': 'spawned'}") > 150);
  event_like(events, "{'event': 'arrived', 'actor': 'porter'}");
  assert_resumes_exactly(12);
}

static void waits_at_links_resume_exactly(void **state) {
  (void)state;
  skip_without_recast();
  event_like(events_of(ladders, ""), "{'event': 'link', 'actor': 'climber', 'target': 'ladder'}");
  assert_resumes_exactly(13);
}

static void the_story_goes_on_in_the_same_words(void **state) {
  (void)state;
  write_file("scene.json", every_sort_of_key);
  char *whole = strdup(output_of("run scene.json"));
  output_of("run scene.json --seconds 3 --save s");
  const char *rest = output_of("run scene.json --resume s");
  assert_contains(rest, "took 30 damage");
  assert_string_equal(rest, whole + strlen(whole) - strlen(rest));
  free(whole);
}

static void the_hash_tells_states_apart(void **state) {
  (void)state;
  write_file("scene.json", "{'actors': [{'at': [1, 1]}]}");
  char *first = strdup(output_of("run scene.json --json"));
  write_file("scene.json", "{'actors': [{'at': [1, 1.000001]}]}");
  assert_string_not_equal(output_of("run scene.json --json"), first);
  free(first);
}

static size_t size_of(const char *path) {
  struct stat about;
  assert_int_equal(stat(path, &about), 0);
  return (size_t)about.st_size;
}

static void what_is_no_sound_save_is_refused(void **state) {
  (void)state;
  write_file("scene.json", every_sort_of_key);
  output_of("run scene.json --seconds 2 --save s");
  char *bytes = read_file("s");
  write_bytes("cut", bytes, size_of("s") - 1);
  bytes[size_of("s") / 2] ^= 1;
  write_bytes("changed", bytes, size_of("s"));
  free(bytes);
  write_file("empty", "");
  write_file("huge", "");
  assert_int_equal(truncate("huge", 2001L << 20), 0);
  assert_refused("run scene.json --resume cut", 1, "cut: cannot resume: the snapshot is damaged");
  assert_refused("run scene.json --resume changed", 1, "checksum is wrong");
  assert_refused("run scene.json --resume empty", 1, "empty: cannot read the save: it is empty");
  assert_refused("run scene.json --resume huge", 1, "larger than the limit of 2000 MiB");
  assert_refused("run scene.json --resume .", 1, "it is a folder");
  assert_refused("run scene.json --resume absent", 1, "No such file");
  assert_refused("run scene.json --resume scene.json", 1, "not a snapshot");
  assert_refused("run scene.json --resume s --seconds 1.9", 1, "saved at 2 s, and --seconds 1.9");
  copy_bundled("yard.json", "yard.json");
  assert_refused("run yard.json --resume s", 1, "another scene ('scene.json')");
  output_of("run scene.json --resume s --seconds 11 --save s");
  assert_refused("run scene.json --resume s", 1, "end at 10 s; give a later --seconds");
  write_file("scene.json", overdue_spawns);
  assert_refused("run scene.json --resume s --seconds 12", 1, "another scene");
  assert_refused("run scene.json --strict", 2, "only goes with --resume");
  assert_refused("run scene.json --save --json", 2, "takes a file name");
}

static void a_save_that_cannot_be_written_is_refused_before_the_run(void **state) {
  (void)state;
  write_file("scene.json", every_sort_of_key);
  assert_int_equal(mkfifo("pipe", 0600), 0);
  assert_refused("run scene.json --save absent/s", 1, "absent/s: cannot write the save: No such");
  assert_refused("run scene.json --save .", 1, "it is a folder");
  assert_refused("run scene.json --save pipe", 1, "not a plain file");
  assert_refused("run scene.json --save ./scene.json", 1, "would replace the scene");
}

static void a_save_that_fails_part_way_leaves_the_last_one(void **state) {
  (void)state;
  write_file("scene.json", every_sort_of_key);
  char *end = strdup(end_line_of(run_to("--save kept", 60)));
  struct rlimit usual, small;
  assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
  small = (struct rlimit){size_of("kept") / 2, usual.rlim_max};
  assert_int_equal(setrlimit(RLIMIT_FSIZE, &small), 0);
  const outcome *result = run("run scene.json --resume kept --save kept --seconds 1.1");
  assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
  assert_int_equal(result->status, 1);
  assert_contains(result->err, "kept: cannot write the save: File too large");
  assert_int_not_equal(access("kept.0.tmp", F_OK), 0);
  assert_string_equal(run_to("--resume kept", 60), end);
  free(end);
}

static void a_save_keeps_links_and_permissions_and_passes_old_drafts(void **state) {
  (void)state;
  write_file("scene.json", every_sort_of_key);
  write_file("real", "old");
  write_file("real.0.tmp", "left by a crash");
  assert_int_equal(chmod("real", 0640) | symlink("real", "alias"), 0);
  output_of("run scene.json --seconds 1 --save alias");
  output_of("run scene.json --seconds 1 --resume real");
  struct stat about;
  assert_int_equal(stat("real", &about), 0);
  assert_int_equal(about.st_mode & 0777, 0640);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_bundled_scene_resumes_exactly),
      cmocka_unit_test(a_scene_with_all_sorts_resumes_exactly),
      cmocka_unit_test(overdue_spawns_and_resized_walkers_resume_exactly),
      cmocka_unit_test(waits_at_links_resume_exactly),
      cmocka_unit_test(the_story_goes_on_in_the_same_words),
      cmocka_unit_test(the_hash_tells_states_apart),
      cmocka_unit_test(what_is_no_sound_save_is_refused),
      cmocka_unit_test(a_save_that_cannot_be_written_is_refused_before_the_run),
      cmocka_unit_test(a_save_that_fails_part_way_leaves_the_last_one),
      cmocka_unit_test(a_save_keeps_links_and_permissions_and_passes_old_drafts),
  };
  return RUN_TESTS(tests);
}
