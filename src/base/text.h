// Writing messages that read the same in every locale.
#ifndef LK_TEXT_H
#define LK_TEXT_H

#include "base/context.h"

#include <stdarg.h>

// Returned by value, so that `lk_number(x).text` can be passed straight to a format.
typedef struct lk_phrase {
  char text[96];
} lk_phrase;

// These fill a buffer of LURK_TEXT_SIZE bytes, and never cut a UTF-8 character in two.
void lk_format(char *text, const char *format, ...) LK_PRINTF(2);
void lk_format_list(char *text, const char *format, va_list arguments);

// Adds to the text that is in such a buffer.
void lk_append(char *text, const char *format, ...) LK_PRINTF(2);

lk_phrase lk_digits(double value, int significant);

// As many digits as tell this float from its neighbours.
lk_phrase lk_number(double value);

// A length to the nearest hundredth, or to three digits if it is small.
lk_phrase lk_rounded(double value);

// "(4, 0.2)", or with three parts.
lk_phrase lk_place(lurk_vec3 point, bool is_3d);

// The name, cut to fit, or for want of one something like "actor 3".
lk_phrase lk_called(const char *name, const char *noun, uint32_t index);

#endif
