// Printing errors, text, numbers and points.
#ifndef LURK_CLI_PRINT_H
#define LURK_CLI_PRINT_H

#include <lurk/base.h>
#include <stdio.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#if defined(__GNUC__) && !defined(_WIN32)
__attribute__((format(printf, 1, 2)))
#endif
// Prints "lurk: ..." as one line of standard error.
void complain(const char *format, ...);

// Zeroed. Null once it has said that memory ran out.
void *allocate(size_t count, size_t size);

// Prints a user's text with its control characters spelt out, so that it stays on its line.
void print_text(FILE *file, const char *text);

// These print to standard output.

void print_exact_double(double value); // With the fewest digits that read back the same.
void print_exact_float(float value);
void print_json_point(lurk_vec3 point, bool is_3d);
void print_coordinates(lurk_vec3 point, bool is_3d); // Exactly, each after a space.
void print_point(lurk_vec3 point, bool is_3d);       // For people: "(1.5, 2)", to three places.

// "" for 1, otherwise "s".
const char *plural(uint64_t count);

// The length of the UTF-8 character that starts the text, or 0 if it is malformed.
size_t character_length(const char *text);

// Whether the text starts with a control character.
bool is_control(const char *text);

#endif
