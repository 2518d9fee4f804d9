#define _POSIX_C_SOURCE 200809L

#include "lines.h"

#include "print.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

// stdio would wait to fill the buffer, so this takes what the descriptor has.
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#define READ_SOME(file, buffer, size) _read(_fileno(file), buffer, (unsigned)(size))
#else
#include <unistd.h>
#define READ_SOME(file, buffer, size) read(fileno(file), buffer, size)
#endif

enum { CHUNK = 1 << 18, LONGEST_LINE = 4096 };

struct line_reader {
  FILE *file;
  iconv_t decoder;
  bool has_begun, is_wide, has_ended, must_wait;
  bool after_return; // The last line ended in CR, so an LF now is part of that ending.
  unsigned long long number;
  char cause[200]; // Why nothing can be read past `end`, or empty.
  size_t raw_count;
  char raw[CHUNK];   // What has been read and not decoded: at most part of one character is left.
  char *start, *end; // The part of `text` that has not been given.
  char text[LONGEST_LINE + 2 * CHUNK];
};

line_reader *open_lines(const char *path) {
  line_reader *r = calloc(1, sizeof *r);
  if (r) r->file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
  if (!r || !r->file) {
    complain("%s: cannot read the input: %s", path, strerror(errno));
    free(r);
    return NULL;
  }
#ifdef _WIN32
  _setmode(_fileno(r->file), _O_BINARY);
#endif
  r->start = r->end = r->text;
  r->must_wait = true;
  return r;
}

void close_lines(line_reader *r) {
  if (!r) return;
  if (r->file != stdin) fclose(r->file);
  if (r->is_wide) iconv_close(r->decoder);
  free(r);
}

static line_state refuse(line_reader *r, const char *cause, const char *detail) {
  snprintf(r->cause, sizeof r->cause, "%s%s", cause, detail);
  return LINE_BAD;
}

// Neither byte of a UTF-16 mark can begin UTF-8, so the first one tells.
static void choose_encoding(line_reader *r) {
  unsigned char first = (unsigned char)r->raw[0];
  r->has_begun = true;
  if (first < 0xFE) return;
  r->decoder = iconv_open("UTF-8", first == 0xFF ? "UTF-16LE" : "UTF-16BE");
  r->is_wide = (intptr_t)r->decoder != -1;
}

static void decode(line_reader *r) {
  char *from = r->raw;
  size_t room = (size_t)(r->text + sizeof r->text - r->end);
  if (!r->is_wide) {
    memcpy(r->end, r->raw, r->raw_count);
    r->end += r->raw_count;
    r->raw_count = 0;
  } else if (iconv(r->decoder, &from, &r->raw_count, &r->end, &room) == (size_t)-1) {
    if (errno != EINVAL || r->has_ended) refuse(r, "is broken UTF-16; save it as UTF-8", "");
    memmove(r->raw, from, r->raw_count);
  }
}

static void read_more(line_reader *r) {
  size_t held = (size_t)(r->end - r->start);
  r->start = memmove(r->text, r->start, held);
  r->end = r->start + held;
  ptrdiff_t size = READ_SOME(r->file, r->raw + r->raw_count, CHUNK - r->raw_count);
  if (size < 0) {
    if (errno != EINTR) refuse(r, "cannot read the input: ", strerror(errno));
    return;
  }
  r->has_ended = size == 0;
  r->raw_count += (size_t)size;
  if (!r->has_begun) choose_encoding(r);
  decode(r);
}

static line_state take_line(line_reader *r, char **line) {
  if (r->after_return && r->start < r->end) {
    r->start += *r->start == '\n';
    r->after_return = false;
  }
  *r->end = '\0';
  char *stop = r->start + strcspn(r->start, "\r\n");
  if (stop < r->end && !*stop)
    return refuse(r, "is binary, or UTF-16 with no byte-order mark; save it as UTF-8", "");
  if (stop - r->start > LONGEST_LINE)
    return refuse(r, "is longer than the limit of 4096 bytes", "");
  if (stop == r->end) {
    if (*r->cause) return LINE_BAD;
    if (!r->has_ended) return LINE_AWAITED;
    if (stop == r->start) return LINE_END;
  }
  r->after_return = *stop == '\r';
  *stop = '\0';
  // Files that have been joined each bring their mark.
  *line = r->start + (strncmp(r->start, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
  r->start = stop + (stop < r->end);
  return LINE_READY;
}

line_state next_line(line_reader *r, char **line) {
  if (r->must_wait) read_more(r);
  line_state state = take_line(r, line);
  r->must_wait = state == LINE_AWAITED;
  r->number += state == LINE_READY || state == LINE_BAD;
  if (state == LINE_BAD) *line = r->cause;
  return state;
}

unsigned long long line_number(const line_reader *r) { return r->number; }
