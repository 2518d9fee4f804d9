// Letters, words and numbers in text. Only ASCII letters have a case, whatever the locale.
#ifndef LURK_SCENE_SPANS_H
#define LURK_SCENE_SPANS_H

#include <stdbool.h>
#include <stddef.h>

static inline bool lks_is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }
static inline bool lks_is_digit(char c) { return c >= '0' && c <= '9'; }
static inline char lks_lower(char c) { return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c); }

// Ignores case.
bool lks_same_words(const char *a, const char *b);

// A stretch of text, with no terminator.
typedef struct lks_span {
  const char *start;
  size_t length;
} lks_span;

// Takes `length` bytes off the front.
lks_span lks_take(lks_span *span, size_t length);

// Takes the next word off the front of a line. It is empty at the end.
lks_span lks_next_word(lks_span *line);

// Drops UTF-8's byte-order mark.
lks_span lks_skip_mark(lks_span span);

// Drops the blanks at both ends.
lks_span lks_trim(lks_span span);

// Compares with a lower-case word, ignoring case.
bool lks_is_word(lks_span span, const char *word);

// The precision for "%.*s" that quotes a span in a message.
int lks_shown(lks_span span);

// Reads a finite decimal number that fills the span, but for blanks at its ends.
bool lks_parse_decimal(lks_span text, double *value);

#endif
