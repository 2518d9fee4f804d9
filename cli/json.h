// JSON on standard output.
#ifndef LURK_CLI_JSON_H
#define LURK_CLI_JSON_H

#include <lurk/base.h>

// The text may hold any bytes. Null is printed as null.
void print_json_string(const char *text);

// Each prints a comma and one more member of an object.
void add_json_text(const char *key, const char *text);
void add_json_float(const char *key, float number);
void add_json_point(const char *key, lurk_vec3 point, bool is_3d);
void add_json_points(const char *key, const lurk_vec3 *points, uint32_t count, bool is_3d);

#endif
