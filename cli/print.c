#include "print.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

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

void *allocate(size_t count, size_t size) {
  void *memory = calloc(count ? count : 1, size);
  if (!memory) complain("out of memory");
  return memory;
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
bool is_control(const char *text) {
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
