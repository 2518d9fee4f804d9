// lurk sight, as a filter and as a conversation.
#include "harness.h"

#include <poll.h>
#include <string.h>
#include <unistd.h>

// Only cell (1, 1) and the right-hand column are solid.
static void write_map(void) {
  write_file("a.map", "type octile\nheight 3\nwidth 4\nmap\n.GS@\n.T.O\n...W\n");
}

static void a_cell_covers_its_unit_square_and_only_dots_g_and_s_are_free(void **state) {
  (void)state;
  write_map();
  assert_string_equal(
      answers("a.map", "0.5 0.5 2.9 0.5\n0.5 0.5 3.1 0.5\n0.5 1 2.5 1\n0.5 2.01 2.5 2.01\n"),
      "clear\nblocked\nblocked\nclear\n");
}

static void everything_outside_a_map_is_solid(void **state) {
  (void)state;
  write_map();
  assert_string_equal(answers("a.map", "0.5 0.5 0 0.5\n0.5 0.5 -0.1 0.5\n0.5 0 1.5 0\n"
                                       "1 9 2 9\n-1e9 -1e9 -9e8 -9e8\n9e8 1 1e9 1\n"),
                      "clear\nblocked\nblocked\nblocked\nblocked\nblocked\n");
}

static void maps_and_lines_saved_on_windows_or_typed_by_hand_read_the_same(void **state) {
  (void)state;
  write_file("b.MAP",
             "\xEF\xBB\xBFType octile\r\n\r\nwidth\t2 \r\nheight 2\r\nmap\r\n.. \r\n.@\r\n\r\n");
  assert_string_equal(answers("b.MAP", "\xEF\xBB\xBF"
                                       ".5 .5 1.5 .5\r\n\r\n# a comment\n"
                                       " +5e-1\t0.5  1.5 1.5 \r0.5 0.5 0.5 1.5"),
                      "clear\nblocked\nclear\n");
}

static void a_bad_line_stops_it_after_the_answers_before(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"1 2 3", "expected 4 numbers"},          {"1 2 3 4 5 6", "expected 4 numbers"},
      {"1 2 3 four", "'four' is not a number"}, {"1 2 3 nan", "'nan' is not a number"},
      {"1 2 3 0x4", "'0x4' is not a number"},   {"1 2 3 1e10", "'1e10' is not a number from"},
      {"1,5 2 3 4", "'1,5' is not a number"},
  };
  write_map();
  for (size_t i = 0; i < COUNT(cases); i++) {
    char text[100];
    snprintf(text, sizeof text, "0.5 0.5 1 0.5\r\n\r\n%s\r\n0.5 0.5 1 0.5\r\n", cases[i][0]);
    write_file("lines.txt", text);
    const outcome *result = run_on("sight a.map", "lines.txt");
    assert_int_equal(result->status, 1);
    assert_string_equal(result->out, "clear\n");
    snprintf(text, sizeof text, "standard input: line 3: %s", cases[i][1]);
    assert_contains(result->err, text);
  }
}

static void an_endless_line_is_refused(void **state) {
  (void)state;
  write_map();
  static char text[400000];
  memset(text, '1', sizeof text);
  write_bytes("lines.txt", text, sizeof text);
  const outcome *result = run_on("sight a.map", "lines.txt");
  assert_int_equal(result->status, 1);
  assert_contains(result->err, "line 1: is longer than the limit");
}

static void hits_say_where_and_by_what(void **state) {
  (void)state;
  write_file("scene.json", "{'solids': [{'name': 'old crate', 'box': [[4, -1], [6, 1]]}]}");
  assert_string_equal(answers("scene.json --hits", "0 0.5 8 0.5\n0 2 8 2\n"),
                      "blocked at 4 0.5 by old crate\nclear\n");
}

static void assert_reply(int to, int from, const char *question, const char *reply) {
  assert_int_equal(write(to, question, strlen(question)), strlen(question));
  struct pollfd wait = {.fd = from, .events = POLLIN};
  assert_int_equal(poll(&wait, 1, 30000), 1);
  char text[32] = "";
  assert_true(read(from, text, sizeof text - 1) > 0);
  assert_string_equal(text, reply);
}

static void each_line_is_answered_before_the_next_arrives(void **state) {
  (void)state;
  write_map();
  int to, from;
  pid_t child = converse("sight a.map", &to, &from);
  assert_reply(to, from, "0.5 0.5 2.5 0.5\n0.5 1.", "clear\n");
  assert_reply(to, from, "5 2.5 1.5\r", "blocked\n");
  assert_reply(to, from, "\n0.5 2.5 2.5 2.5\n", "clear\n");
  close(to);
  assert_int_equal(wait_for_exit(child), 0);
  close(from);
}

static void a_long_stream_is_answered_line_for_line(void **state) {
  (void)state;
  enum { LINES = 200000 };
  write_map();
  FILE *file = create_file("lines.txt");
  for (int i = 0; i < LINES; i++) fprintf(file, "0.5 %d.5 2.%d %d.5\n", i % 3, i, i % 3);
  fclose(file);
  const char *at = output_on("sight a.map --threads 2", "lines.txt");
  for (int i = 0; i < LINES; i++) {
    const char *expected = i % 3 == 1 ? "blocked\n" : "clear\n";
    assert_int_equal(strncmp(at, expected, strlen(expected)), 0);
    at += strlen(expected);
  }
  assert_string_equal(at, "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_cell_covers_its_unit_square_and_only_dots_g_and_s_are_free),
      cmocka_unit_test(everything_outside_a_map_is_solid),
      cmocka_unit_test(maps_and_lines_saved_on_windows_or_typed_by_hand_read_the_same),
      cmocka_unit_test(a_bad_line_stops_it_after_the_answers_before),
      cmocka_unit_test(an_endless_line_is_refused),
      cmocka_unit_test(hits_say_where_and_by_what),
      cmocka_unit_test(each_line_is_answered_before_the_next_arrives),
      cmocka_unit_test(a_long_stream_is_answered_line_for_line),
  };
  return RUN_TESTS(tests);
}
