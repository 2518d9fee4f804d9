#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void write_whole_characters(char *text, size_t size, const char *format, va_list arguments) {
  int length = vsnprintf(text, size, format, arguments);
  if (length < 0) text[0] = '\0';
  if (length < 0 || (size_t)length < size) return;
  size_t end = size - 2;
  while (end > 0 && ((unsigned char)text[end] & 0xC0) == 0x80) end--;
  text[end] = '\0';
}

void lk_format_list(char *text, const char *format, va_list arguments) {
  write_whole_characters(text, LURK_TEXT_SIZE, format, arguments);
}

void lk_format(char *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  lk_format_list(text, format, arguments);
  va_end(arguments);
}

void lk_append(char *text, const char *format, ...) {
  char before[LURK_TEXT_SIZE], added[LURK_TEXT_SIZE];
  memcpy(before, text, strlen(text) + 1);
  va_list arguments;
  va_start(arguments, format);
  lk_format_list(added, format, arguments);
  va_end(arguments);
  lk_format(text, "%s%s", before, added);
}

static lk_phrase phrase(const char *format, ...) LK_PRINTF(1);
static lk_phrase phrase(const char *format, ...) {
  lk_phrase result;
  va_list arguments;
  va_start(arguments, format);
  write_whole_characters(result.text, sizeof result.text, format, arguments);
  va_end(arguments);
  return result;
}

lk_phrase lk_digits(double value, int significant) {
  if (isnan(value)) return phrase("nan");
  if (isinf(value)) return phrase("%s", value < 0 ? "-inf" : "inf");
  lk_phrase number = phrase("%.*g", significant, value + 0.0);
  // Whatever the locale put between the digits becomes a point.
  char *point = number.text + strspn(number.text, "-0123456789e+");
  if (*point) {
    const char *rest = point + strcspn(point, "0123456789");
    *point = '.';
    memmove(point + 1, rest, strlen(rest) + 1);
  }
  return number;
}

lk_phrase lk_number(double value) {
  if (value == floor(value) && fabs(value) < 1e12) return lk_digits(value, 12);
  int digits = 6;
  while (digits < 9 && strtof(phrase("%.*g", digits, value).text, NULL) != (float)value) digits++;
  return lk_digits(value, digits);
}

lk_phrase lk_rounded(double value) {
  return fabs(value) < 1 ? lk_digits(value, 3) : lk_digits(floor(value * 100 + 0.5) / 100, 12);
}

lk_phrase lk_place(lurk_vec3 point, bool is_3d) {
  lk_phrase x = lk_rounded(point.x), y = lk_rounded(point.y), z = lk_rounded(point.z);
  return is_3d ? phrase("(%s, %s, %s)", x.text, y.text, z.text)
               : phrase("(%s, %s)", x.text, y.text);
}

lk_phrase lk_called(const char *name, const char *noun, uint32_t index) {
  return name ? phrase("%s", name) : phrase("%s %u", noun, (unsigned)index);
}
