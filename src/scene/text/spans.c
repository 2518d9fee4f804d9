#include "spans.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_QUOTE = 40, LONGEST_NUMBER = 400, LARGEST_EXPONENT = 9999 };

bool lks_same_words(const char *a, const char *b) {
  for (; *a && lks_lower(*a) == lks_lower(*b); a++) b++;
  return !*a && !*b;
}

lks_span lks_take(lks_span *span, size_t length) {
  lks_span taken = {span->start, length};
  span->start += length;
  span->length -= length;
  return taken;
}

lks_span lks_skip_mark(lks_span span) {
  if (span.length >= 3 && memcmp(span.start, "\xEF\xBB\xBF", 3) == 0) lks_take(&span, 3);
  return span;
}

lks_span lks_trim(lks_span span) {
  while (span.length && lks_is_blank(span.start[0])) lks_take(&span, 1);
  while (span.length && lks_is_blank(span.start[span.length - 1])) span.length--;
  return span;
}

lks_span lks_next_word(lks_span *line) {
  *line = lks_trim(*line);
  size_t length = 0;
  while (length < line->length && !lks_is_blank(line->start[length])) length++;
  return lks_take(line, length);
}

bool lks_is_word(lks_span span, const char *word) {
  if (span.length != strlen(word)) return false;
  for (size_t i = 0; i < span.length; i++)
    if (lks_lower(span.start[i]) != word[i]) return false;
  return true;
}

int lks_shown(lks_span span) {
  return span.length < LONGEST_QUOTE ? (int)span.length : LONGEST_QUOTE;
}

static bool parse_exponent(const char *at, const char *end, int *exponent) {
  int sign = at < end && *at == '-' ? -1 : 1, size = 0;
  if (at < end && (*at == '-' || *at == '+')) at++;
  if (at == end) return false;
  for (; at < end && lks_is_digit(*at); at++)
    if (size < LARGEST_EXPONENT) size = size * 10 + (*at - '0');
  *exponent += sign * size;
  return at == end;
}

// Hands strtod "125e-2" for "1.25", since its idea of a decimal point depends on the locale.
bool lks_parse_decimal(lks_span text, double *value) {
  char digits[LONGEST_NUMBER + 16];
  text = lks_trim(text);
  if (!text.length || text.length > LONGEST_NUMBER) return false;
  const char *at = text.start, *end = at + text.length;
  size_t count = 0;
  int exponent = 0;
  if (*at == '-' || *at == '+') at++;
  while (at < end && lks_is_digit(*at)) digits[count++] = *at++;
  if (at < end && *at == '.')
    for (at++; at < end && lks_is_digit(*at); exponent--) digits[count++] = *at++;
  if (!count) return false;
  if (at < end && !((*at == 'e' || *at == 'E') && parse_exponent(at + 1, end, &exponent)))
    return false;
  snprintf(digits + count, sizeof digits - count, "e%d", exponent);
  *value = strtod(digits, NULL) * (text.start[0] == '-' ? -1 : 1);
  return isfinite(*value);
}
