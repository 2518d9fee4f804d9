#include "harness.h"

#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static char folder[4096];
static outcome latest;
static json_t *latest_events;

int enter_scratch_folder(void **state) {
  (void)state;
  const char *base = getenv("TMPDIR");
  snprintf(folder, sizeof folder, "%s/lurk-test-XXXXXX", base ? base : "/tmp");
  return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *about, int type, struct FTW *walk) {
  (void)about, (void)type, (void)walk;
  return remove(path);
}

static void forget_outcome(void) {
  free(latest.out);
  free(latest.err);
  latest = (outcome){0};
}

int leave_scratch_folder(void **state) {
  (void)state;
  forget_outcome();
  json_decref(latest_events);
  latest_events = NULL;
  return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

FILE *create_file(const char *path) {
  FILE *file = fopen(path, "wb");
  if (!file) abort();
  return file;
}

void write_bytes(const char *path, const void *bytes, size_t size) {
  FILE *file = create_file(path);
  assert_int_equal(fwrite(bytes, 1, size, file), size);
  assert_int_equal(fclose(file), 0);
}

static char *with_double_quotes(const char *text) {
  char *copy = strdup(text);
  if (!copy) abort();
  for (char *c = strchr(copy, '\''); c; c = strchr(c, '\'')) *c = '"';
  return copy;
}

void write_file(const char *path, const char *text) {
  char *copy = with_double_quotes(text);
  write_bytes(path, copy, strlen(copy));
  free(copy);
}

char *read_file(const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file) fail_msg("cannot open %s", path);
  if (!file || fseek(file, 0, SEEK_END) != 0) abort();
  size_t size = (size_t)ftell(file);
  char *text = calloc(size + 1, 1);
  if (!text || fseek(file, 0, SEEK_SET) != 0) abort();
  assert_int_equal(fread(text, 1, size, file), size);
  fclose(file);
  return text;
}

void copy_bundled(const char *name, const char *path) {
  char source[4096];
  snprintf(source, sizeof source, "%s/%s", LURK_SCENES, name);
  char *text = read_file(source);
  write_bytes(path, text, strlen(text));
  free(text);
}

static pid_t start(const char *command, posix_spawn_file_actions_t *actions) {
  char program[] = LURK_PROGRAM, line[1024], *words[32] = {program};
  assert_in_range(snprintf(line, sizeof line, "%s", command), 0, sizeof line - 1);
  size_t count = 1;
  for (char *word = strtok(line, " "); word; word = strtok(NULL, " ")) {
    assert_true(count + 1 < COUNT(words));
    words[count++] = word;
  }
  pid_t child;
  assert_int_equal(posix_spawn(&child, program, actions, NULL, words, environ), 0);
  posix_spawn_file_actions_destroy(actions);
  return child;
}

int wait_for_exit(pid_t child) {
  int status;
  assert_int_equal(waitpid(child, &status, 0), child);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static const outcome *run_between(const char *command, const char *input, const char *output) {
  const int fresh = O_WRONLY | O_CREAT | O_TRUNC;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input ? input : "/dev/null", O_RDONLY,
                                   0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output ? output : "out.txt", fresh,
                                   0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "err.txt", fresh, 0600);
  int status = wait_for_exit(start(command, &actions));
  forget_outcome();
  latest = (outcome){status, output ? NULL : read_file("out.txt"), read_file("err.txt")};
  // A sanitizer also exits with 1, which would pass for a refusal.
  if (strstr(latest.err, "Sanitizer") || strstr(latest.err, "runtime error"))
    fail_msg("lurk %s:\n%s", command, latest.err);
  return &latest;
}

const outcome *run_on(const char *command, const char *input) {
  return run_between(command, input, NULL);
}

const outcome *run_into(const char *command, const char *output) {
  return run_between(command, NULL, output);
}

pid_t converse(const char *command, int *to, int *from) {
  int in[2], out[2];
  assert_int_equal(pipe(in), 0);
  assert_int_equal(pipe(out), 0);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
  posix_spawn_file_actions_addclose(&actions, in[1]);
  pid_t child = start(command, &actions);
  close(in[0]);
  close(out[1]);
  *to = in[1];
  *from = out[0];
  return child;
}

const char *output_on(const char *command, const char *input) {
  const outcome *result = run_on(command, input);
  if (result->status != 0) fail_msg("lurk %s: exit %d\n%s", command, result->status, result->err);
  return result->out;
}

const char *output_of(const char *command) { return output_on(command, NULL); }

static const char *ask(const char *verb, const char *arguments, const char *lines) {
  char command[512];
  snprintf(command, sizeof command, "%s %s", verb, arguments);
  write_file("lines.txt", lines);
  return output_on(command, "lines.txt");
}

const char *answers(const char *file, const char *lines) { return ask("sight", file, lines); }

const char *paths(const char *arguments, const char *lines) {
  return ask("path", arguments, lines);
}

double length_of(const char *outcome_name, const char *arguments, const char *line) {
  const char *answer = paths(arguments, line);
  size_t length = strlen(outcome_name);
  if (strncmp(answer, outcome_name, length) != 0)
    fail_msg("lurk path %s: <%s> is not %s: %s", arguments, line, outcome_name, answer);
  return strtod(answer + length, NULL);
}

void assert_between(double value, double least, double most) {
  if (!(value >= least && value <= most))
    fail_msg("%.9g is not from %.9g to %.9g", value, least, most);
}

void assert_contains(const char *text, const char *part) {
  char *wanted = with_double_quotes(part);
  bool found = strstr(text, wanted) != NULL;
  free(wanted);
  if (!found) fail_msg("expected <%s> in:\n%s", part, text);
}

void assert_only_end(const char *output, const char *tick, const char *time) {
  char start[128];
  int length = snprintf(start, sizeof start,
                        "{\"tick\":%s,\"time\":%s,\"event\":\"end\",\"hash\":\"", tick, time);
  assert_int_equal(strncmp(output, start, (size_t)length), 0);
  assert_int_equal(strspn(output + length, "0123456789abcdef"), 16);
  assert_string_equal(output + length + 16, "\"}\n");
}

void assert_refused(const char *command, int status, const char *cause) {
  const outcome *result = run(command);
  if (result->status != status)
    fail_msg("lurk %s: exit %d, not %d for <%s>\n%s", command, result->status, status, cause,
             result->err);
  assert_string_equal(result->out, "");
  assert_contains(result->err, cause);
}

void assert_each_refused(const char *command, const char *path, const char *const cases[][2],
                         size_t count) {
  for (size_t i = 0; i < count; i++) {
    write_file(path, cases[i][0]);
    assert_refused(command, 1, cases[i][1]);
  }
}

static json_t *parse(const char *text, size_t length) {
  json_error_t error;
  json_t *json = json_loadb(text, length, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &error);
  if (!json) fail_msg("%s in %.*s", error.text, (int)length, text);
  return json;
}

json_t *events_of(const char *scene, const char *flags) {
  char command[256];
  snprintf(command, sizeof command, "run scene.json --json %s", flags);
  write_file("scene.json", scene);
  return events_from(command);
}

json_t *events_from(const char *command) {
  json_decref(latest_events);
  latest_events = json_array();
  for (const char *line = output_of(command); *line;) {
    size_t length = strcspn(line, "\n");
    assert_int_equal(line[length], '\n');
    json_array_append_new(latest_events, parse(line, length));
    line += length + 1;
  }
  return latest_events;
}

static bool matches(const json_t *event, json_t *pattern) {
  for (void *at = json_object_iter(pattern); at; at = json_object_iter_next(pattern, at))
    if (!json_equal(json_object_iter_value(at), json_object_get(event, json_object_iter_key(at))))
      return false;
  return true;
}

static size_t search(json_t *events, const char *pattern, json_t **first) {
  char *text = with_double_quotes(pattern);
  json_t *wanted = parse(text, strlen(text));
  free(text);
  size_t count = 0;
  for (size_t i = 0; i < json_array_size(events); i++)
    if (matches(json_array_get(events, i), wanted) && count++ == 0)
      *first = json_array_get(events, i);
  json_decref(wanted);
  return count;
}

json_t *event_like(json_t *events, const char *pattern) {
  json_t *first = NULL;
  if (search(events, pattern, &first) == 0) fail_msg("no %s in:\n%.3000s", pattern, latest.out);
  return first;
}

size_t count_like(json_t *events, const char *pattern) {
  json_t *first;
  return search(events, pattern, &first);
}

double number_in(const json_t *value) {
  if (!json_is_number(value)) fail_msg("a number is missing in:\n%.3000s", latest.out);
  return json_number_value(value);
}

long tick_of(json_t *events, const char *pattern) {
  return (long)number_in(json_object_get(event_like(events, pattern), "tick"));
}

double coordinate_of(const json_t *event, size_t axis) {
  return number_in(json_array_get(json_object_get(event, "at"), axis));
}

json_t *pose_at(json_t *events, const char *actor, long tick) {
  char pattern[128];
  snprintf(pattern, sizeof pattern, "{'event': 'pose', 'actor': '%s', 'tick': %ld}", actor, tick);
  return event_like(events, pattern);
}

void assert_at(const json_t *event, double x, double y, double slack) {
  assert_between(coordinate_of(event, 0), x - slack, x + slack);
  assert_between(coordinate_of(event, 1), y - slack, y + slack);
}

const char *played(const char *scene, const char *input) {
  write_file("scene.json", scene);
  write_file("input.txt", input);
  return output_of("play scene.json --input input.txt");
}

json_t *resume(const char *before, const char *after, const char *warning) {
  write_file("scene.json", before);
  output_of("run scene.json --seconds 1 --save s");
  write_file("scene.json", after);
  assert_refused("run scene.json --resume s --strict", 1, "a strict restore needs all to match");
  const outcome *result = run("run scene.json --resume s --seconds 1 --save again");
  assert_contains(result->err, "lurk: warning: s: ");
  assert_contains(result->err, warning);
  assert_int_equal(result->status, 0);
  // Once saved again, the edit is part of the save.
  json_t *direct = json_deep_copy(events_from("run scene.json --resume s --json --poses"));
  json_t *events = events_from("run scene.json --resume again --strict --json --poses");
  assert_true(json_equal(direct, events));
  json_decref(direct);
  return events;
}

uint32_t next_random(uint64_t *seed, uint32_t limit) {
  *seed = *seed * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(*seed >> 33) % limit;
}

void skip_without_recast(void) {
  write_file("probe.json", "{'space': '3d', 'solids': [{'box': [[0, 0, 0], [3, 1, 3]]}]}");
  if (strstr(run("path probe.json")->err, "librecast-dev")) skip();
}

static const char *levels_folder(void) {
  const char *given = getenv("LURK_LEVELS");
  return given ? given : "";
}

bool has_levels(const char *part) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%s", levels_folder(), part);
  if (*levels_folder() && access(path, R_OK) == 0) return true;
  printf("Skipped: set LURK_LEVELS to a folder of levels that holds %s/.\n", part);
  return false;
}

int enter_with_levels(void **state) {
  char *levels = realpath(levels_folder(), NULL);
  int status = levels && enter_scratch_folder(state) == 0 ? symlink(levels, "levels") : -1;
  free(levels);
  return status;
}

const char every_sort_of_key[] =
    "{'version': 1, 'space': '2d', 'rate': 60, 'seconds': 10, 'seed': 1,"
    " 'bounds': [[0, 0], [20, 12]],"
    " 'solids': [{'name': 'crate', 'box': [[4, 5], [6, 7]]},"
    "  {'name': 'gate', 'box': [[10, 0], [11, 2]], 'door': true},"
    "  {'polyline': [[12, 3], [14, 5], [12, 7]]}, {'polygon': [[1, 9], [3, 9], [2, 11]]}],"
    " 'kinds': {'hound': {'kind': 'guard', 'speed': 5, 'sight': {'range': 6},"
    "  'awareness': false}},"
    " 'actors': [{'name': 'rex', 'kind': 'hound', 'team': 1, 'at': [2, 2],"
    "   'patrol': [[2, 2], [8, 2]]},"
    "  {'name': 'brute', 'kind': 'melee', 'team': 1, 'at': [18, 2], 'health': 50,"
    "   'attack': {'reach': 1.5, 'windup': 0.5, 'cooldown': 1, 'damage': 10}},"
    "  {'name': 'camera', 'team': 1, 'at': [1, 6], 'facing': [1, 0],"
    "   'sight': {'range': 10, 'lose_range': 12, 'fov': 70, 'memory': 3}, 'hearing': {}},"
    "  {'name': 'player', 'team': 2, 'at': [8, 6], 'radius': 0.4, 'speed': 4,"
    "   'view': {'fov': 90, 'far': 30}}],"
    " 'script': [{'time': 1, 'actor': 'player', 'go_to': [8, 10]},"
    "  {'time': 2, 'actor': 'player', 'teleport': [3, 3]},"
    "  {'time': 2, 'actor': 'player', 'face': [-1, 0]}, {'time': 3, 'actor': 'player', 'noise': 8},"
    "  {'time': 4, 'actor': 'player', 'team': 1}, {'time': 5, 'actor': 'brute', 'damage': 30},"
    "  {'time': 6, 'solid': 'gate', 'enabled': false},"
    "  {'time': 7, 'actor': 'player', 'remove': true}]}";
