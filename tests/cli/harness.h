// Runs the lurk program as a user would, in a scratch folder, and checks what it prints.
//
// To keep them readable, scenes and expected text are written with ' in place of ".
#ifndef LURK_TESTS_CLI_HARNESS_H
#define LURK_TESTS_CLI_HARNESS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <jansson.h>
#include <stdio.h>
#include <sys/types.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define SKIPPED 77

// A group's set-up and tear-down.
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);
#define RUN_TESTS(tests) cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder)

void write_bytes(const char *path, const void *bytes, size_t size);
void write_file(const char *path, const char *text);
char *read_file(const char *path); // For the caller to free.
FILE *create_file(const char *path);

// Copies a text file from the bundled scenes, whose own path may have a space in it.
void copy_bundled(const char *name, const char *path);

// Valid until the next run.
typedef struct outcome {
  int status;
  char *out, *err;
} outcome;

// `command` is split at spaces. `input` is the name of a file for standard input, or null.
const outcome *run_on(const char *command, const char *input);
const outcome *run_into(const char *command, const char *output);
static inline const outcome *run(const char *command) { return run_on(command, NULL); }

// Starts the program with pipes to and from it.
pid_t converse(const char *command, int *to, int *from);
int wait_for_exit(pid_t child);

// The output of a run that must exit with 0.
const char *output_on(const char *command, const char *input);
const char *output_of(const char *command);

// What `lurk sight FILE` answers to these lines, which it must accept.
const char *answers(const char *file, const char *lines);

// The same for `lurk path ARGUMENTS`.
const char *paths(const char *arguments, const char *lines);

// The length in the answer to one line, which must have this outcome.
double length_of(const char *outcome_name, const char *arguments, const char *line);

void assert_between(double value, double least, double most);
void assert_contains(const char *text, const char *part);

// The output is one "end" line, with this tick and time and some hash.
void assert_only_end(const char *output, const char *tick, const char *time);

// The run exits with `status`, prints no result, and explains with `cause`.
void assert_refused(const char *command, int status, const char *cause);

// Each case is a text for the file at `path`, and the cause with which `command` must refuse it.
void assert_each_refused(const char *command, const char *path, const char *const cases[][2],
                         size_t count);

// Writes scene.json and runs it with --json and `flags`. The list is valid until the next call.
json_t *events_of(const char *scene, const char *flags);
json_t *events_from(const char *command); // Of any command that prints JSON Lines.

// The first event that has all the members of `pattern`, which must exist; and how many have.
json_t *event_like(json_t *events, const char *pattern);
size_t count_like(json_t *events, const char *pattern);
long tick_of(json_t *events, const char *pattern);

// Fails unless it is one, where Jansson would give 0.
double number_in(const json_t *value);

// One coordinate of an event's "at".
double coordinate_of(const json_t *event, size_t axis);

json_t *pose_at(json_t *events, const char *actor, long tick);
void assert_at(const json_t *event, double x, double y, double slack);

// What `lurk play` prints for a scene and a script of input.
const char *played(const char *scene, const char *input);

// Saves `before` at 1 s and resumes it as `after`, which must give the warning. The events that
// follow have poses, and must be the same from a second save.
json_t *resume(const char *before, const char *after, const char *warning);

// The next of a fixed sequence of numbers below `limit`.
uint32_t next_random(uint64_t *seed, uint32_t limit);

// Skips the test if the program says that it cannot bake in 3D.
void skip_without_recast(void);

// Makes "levels" in the scratch folder lead to $LURK_LEVELS. Ask has_levels before any test runs.
bool has_levels(const char *part);
int enter_with_levels(void **state);

// A scene of ten seconds with solids, a derived kind, fighters, a view and a script.
extern const char every_sort_of_key[];

#endif
