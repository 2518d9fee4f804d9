#include "words.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// Up to 15 digits and their power of ten are both exact as doubles, so one division rounds just as
// strtod does, and much sooner. False for any other form.
static bool read_short_decimal(const char *word, double *value) {
  const char *at = word + (*word == '-');
  uint64_t whole = 0, power = 1;
  int digits = 0;
  for (bool past_point = false; *at; at++) {
    if (*at == '.' && !past_point) {
      past_point = true;
      continue;
    }
    if (*at < '0' || *at > '9' || ++digits > DBL_DIG) return false;
    whole = whole * 10 + (uint64_t)(*at - '0');
    if (past_point) power *= 10;
  }
  *value = (*word == '-' ? -(double)whole : (double)whole) / (double)power;
  return digits > 0;
}

bool read_number(const char *word, double *value) {
  if (read_short_decimal(word, value)) return true;
  char *end;
  *value = strtod(word, &end);
  // strtod also takes "nan", "inf" and hexadecimal.
  bool decimal = word[strspn(word, "0123456789+-.eE")] == '\0';
  return decimal && end != word && *end == '\0' && isfinite(*value);
}

const char *advice_on_lookalikes(const char *word) {
  for (; *word; word++)
    if ((unsigned char)*word > 127)
      return "; it is not plain ASCII, so look for a no-break space or a typographic minus or "
             "quote";
  return "";
}

const char *file_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

bool has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  if (!dot || strlen(dot) != strlen(extension)) return false;
  for (size_t i = 0; extension[i]; i++)
    if (tolower((unsigned char)dot[i]) != extension[i]) return false;
  return true;
}
