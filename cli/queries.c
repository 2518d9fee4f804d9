#define _POSIX_C_SOURCE 200809L

#include "queries.h"

#include "print.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// stdio would wait to fill the buffer, so this takes what the descriptor has.
#ifdef _WIN32
#include <io.h>
#define READ_SOME(buffer, size) _read(0, buffer, (unsigned)(size))
#else
#include <unistd.h>
#define READ_SOME(buffer, size) read(STDIN_FILENO, buffer, size)
#endif

enum { BUFFER_SIZE = 1 << 18, LONGEST_LINE = 4096 };

typedef struct reader {
  answer_fn *answer;
  void *context;
  bool is_3d;
  bool after_return; // The last line ended in CR, so an LF now is part of that ending.
  unsigned long long line;
  uint32_t count;
  lurk_line lines[MOST_QUERIES];
  size_t held; // Bytes of an unfinished line, at the start of the buffer.
  char buffer[BUFFER_SIZE + 1];
} reader;

static bool flush(reader *r) {
  uint32_t count = r->count;
  r->count = 0;
  return count == 0 || (r->answer(r->context, r->lines, count) && fflush(stdout) == 0);
}

static bool refuse(reader *r, const char *cause) {
  if (flush(r)) complain("standard input: line %llu: %s", r->line, cause);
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

static bool read_coordinate(reader *r, const char *word, float *coordinate) {
  double value;
  if (read_number(word, &value) && fabs(value) <= LURK_MAX_COORDINATE) {
    *coordinate = (float)value;
    return true;
  }
  char cause[200];
  snprintf(cause, sizeof cause, "\"%.40s\" is not a number from -1e9 to 1e9%s", word,
           strpbrk(word, ",;") ? "; write numbers as 1.5, with spaces between them" : "");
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

// The byte after the line is overwritten.
static bool read_line(reader *r, char *text, size_t length) {
  r->line++;
  if (memchr(text, 0, length))
    return refuse(r, "is binary or UTF-16; expected text saved as UTF-8");
  if (length > LONGEST_LINE) return refuse(r, "is longer than the limit of 4096 bytes");
  text[length] = '\0';
  bool marked = strncmp(text, "\xEF\xBB\xBF", 3) == 0;
  return read_query(r, marked ? text + 3 : text);
}

// Reads each line that the `size` new bytes finish, and holds on to the rest.
static bool read_lines(reader *r, size_t size) {
  char *start = r->buffer, *end = r->buffer + r->held + size;
  for (char *at = start + r->held; at < end; at++) {
    if (*at != '\n' && *at != '\r') continue;
    bool ends_crlf = *at == '\n' && r->after_return && at == start;
    r->after_return = *at == '\r';
    if (!ends_crlf && !read_line(r, start, (size_t)(at - start))) return false;
    start = at + 1;
  }
  r->held = (size_t)(end - start);
  if (r->held > LONGEST_LINE) return read_line(r, start, r->held);
  memmove(r->buffer, start, r->held);
  return true;
}

static bool read_all(reader *r) {
  for (;;) {
    ptrdiff_t size = READ_SOME(r->buffer + r->held, BUFFER_SIZE - r->held);
    if (size < 0 && errno == EINTR) continue;
    if (size < 0) {
      complain("cannot read standard input: %s", strerror(errno));
      return false;
    }
    if (size == 0) return read_line(r, r->buffer, r->held) && flush(r);
    if (!read_lines(r, (size_t)size) || !flush(r)) return false;
  }
}

bool answer_queries(bool is_3d, answer_fn *answer, void *context) {
  reader *r = calloc(1, sizeof *r);
  if (!r) {
    complain("out of memory");
    return false;
  }
  r->answer = answer;
  r->context = context;
  r->is_3d = is_3d;
  bool ok = read_all(r);
  free(r);
  return ok;
}
