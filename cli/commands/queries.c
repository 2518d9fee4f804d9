#include "queries.h"

#include "lines.h"
#include "print.h"
#include "words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct reader {
  answer_fn *answer;
  void *context;
  bool is_3d;
  line_reader *input;
  uint32_t count;
  lurk_line lines[MOST_QUERIES];
} reader;

static bool flush(reader *r) {
  uint32_t count = r->count;
  r->count = 0;
  return count == 0 || (r->answer(r->context, r->lines, count) && fflush(stdout) == 0);
}

static bool refuse(reader *r, const char *cause) {
  if (flush(r)) complain("standard input: line %llu: %s", line_number(r->input), cause);
  return false;
}

static bool is_blank(char c) { return c == ' ' || c == '\t'; }

// Ends the next word with a terminator, and moves *at past it. Null at a comment or the end.
static char *next_word(char **at) {
  char *word = *at;
  while (is_blank(*word)) word++;
  if (*word == '\0' || *word == '#') return NULL;
  char *end = word;
  while (*end && !is_blank(*end)) end++;
  *at = *end ? end + 1 : end;
  *end = '\0';
  return word;
}

static const char *advice_on_number(const char *word) {
  return strpbrk(word, ",;") ? "; write numbers as 1.5, with spaces between them"
                             : advice_on_lookalikes(word);
}

static bool read_coordinate(reader *r, const char *word, float *coordinate) {
  double value;
  if (read_number(word, &value) && fabs(value) <= LURK_MAX_COORDINATE) {
    *coordinate = (float)value;
    return true;
  }
  char cause[200];
  snprintf(cause, sizeof cause, "\"%.40s\" is not a number from -1e9 to 1e9%s", word,
           advice_on_number(word));
  return refuse(r, cause);
}

static bool read_query(reader *r, char *text) {
  size_t wanted = r->is_3d ? 6 : 4, count = 0;
  float n[6] = {0}, spare;
  for (const char *word = next_word(&text); word; word = next_word(&text), count++)
    if (!read_coordinate(r, word, count < wanted ? &n[count] : &spare)) return false;
  if (count == 0) return true;
  if (count != wanted) {
    char cause[100];
    snprintf(cause, sizeof cause, "expected %zu numbers (%s), not %zu", wanted,
             r->is_3d ? "x y z x y z, as the level is 3D" : "x y x y, as the level is 2D", count);
    return refuse(r, cause);
  }
  r->lines[r->count++] = r->is_3d ? (lurk_line){{n[0], n[1], n[2]}, {n[3], n[4], n[5]}}
                                  : (lurk_line){{n[0], n[1], 0}, {n[2], n[3], 0}};
  return r->count < MOST_QUERIES || flush(r);
}

static bool read_all(reader *r) {
  for (;;) {
    char *line;
    line_state state = next_line(r->input, &line);
    if (state == LINE_BAD) return refuse(r, line);
    if (state == LINE_END) return flush(r);
    if (!(state == LINE_READY ? read_query(r, line) : flush(r))) return false;
  }
}

bool answer_queries(bool is_3d, answer_fn *answer, void *context) {
  reader *r = allocate(1, sizeof *r);
  if (!r) return false;
  r->answer = answer;
  r->context = context;
  r->is_3d = is_3d;
  r->input = open_lines("-");
  bool ok = r->input && read_all(r);
  close_lines(r->input);
  free(r);
  return ok;
}
