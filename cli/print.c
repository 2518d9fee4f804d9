#include "print.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void complain(const char *format, ...) {
  char text[2 * LURK_TEXT_SIZE];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  fflush(stdout); // So that the two keep their order where they share a terminal or a log.
  fputs("lurk: ", stderr);
  print_text(stderr, text);
  fputc('\n', stderr);
}

size_t character_length(const char *text) {
  const unsigned char *c = (const unsigned char *)text;
  if (c[0] < 0x80) return 1;
  if (c[0] < 0xC2 || c[0] > 0xF4) return 0;
  size_t length = c[0] < 0xE0 ? 2 : c[0] < 0xF0 ? 3 : 4;
  for (size_t i = 1; i < length; i++)
    if ((c[i] & 0xC0) != 0x80) return 0;
  bool overlong = (c[0] == 0xE0 && c[1] < 0xA0) || (c[0] == 0xF0 && c[1] < 0x90);
  bool no_character = (c[0] == 0xED && c[1] > 0x9F) || (c[0] == 0xF4 && c[1] > 0x8F);
  return overlong || no_character ? 0 : length;
}

// Terminals also obey those from U+0080 to U+009F.
static bool is_control(const char *text) {
  const unsigned char *c = (const unsigned char *)text;
  return c[0] < ' ' || c[0] == 0x7F || (c[0] == 0xC2 && c[1] < 0xA0);
}

void print_text(FILE *file, const char *text) {
  while (*text) {
    size_t length = is_control(text) ? 0 : character_length(text);
    if (length)
      fwrite(text, 1, length, file);
    else
      fprintf(file, "\\x%02x", (unsigned char)*text);
    text += length ? length : 1;
  }
}

void print_json_string(const char *text) {
  putchar('"');
  while (*text) {
    size_t length = character_length(text);
    if (length == 0)
      fputs("\\ufffd", stdout);
    else if (is_control(text))
      printf("\\u%04x", (unsigned char)text[length - 1]);
    else if (*text == '"' || *text == '\\')
      printf("\\%c", *text);
    else
      fwrite(text, 1, length, stdout);
    text += length ? length : 1;
  }
  putchar('"');
}

void print_exact_double(double value) {
  char text[32];
  for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, value);
    if (strtod(text, NULL) == value) break;
  }
  fputs(text, stdout);
}

void print_exact_float(float value) {
  if (value == floorf(value) && fabsf(value) <= LURK_MAX_COORDINATE) {
    printf("%ld", (long)value);
    return;
  }
  char text[32];
  for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, value);
    if ((float)strtod(text, NULL) == value) break;
  }
  fputs(text, stdout);
}

static void print_rounded(float value) { printf("%.13g", round(value * 1000.0) / 1000 + 0.0); }

static void print_parts(lurk_vec3 point, bool is_3d, void (*print)(float), const char *between) {
  print(point.x);
  fputs(between, stdout);
  print(point.y);
  if (!is_3d) return;
  fputs(between, stdout);
  print(point.z);
}

void print_json_point(lurk_vec3 point, bool is_3d) {
  putchar('[');
  print_parts(point, is_3d, print_exact_float, ",");
  putchar(']');
}

void print_coordinates(lurk_vec3 point, bool is_3d) {
  putchar(' ');
  print_parts(point, is_3d, print_exact_float, " ");
}

void print_point(lurk_vec3 point, bool is_3d) {
  putchar('(');
  print_parts(point, is_3d, print_rounded, ", ");
  putchar(')');
}

const char *plural(uint64_t count) { return count == 1 ? "" : "s"; }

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
