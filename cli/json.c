#include "json.h"
#include "print.h"

void print_json_string(const char *text) {
  if (!text) {
    fputs("null", stdout);
    return;
  }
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

void add_json_text(const char *key, const char *text) {
  printf(",\"%s\":", key);
  print_json_string(text);
}

void add_json_float(const char *key, float number) {
  printf(",\"%s\":", key);
  print_exact_float(number);
}

void add_json_point(const char *key, lurk_vec3 point, bool is_3d) {
  printf(",\"%s\":", key);
  print_json_point(point, is_3d);
}

void add_json_points(const char *key, const lurk_vec3 *points, uint32_t count, bool is_3d) {
  printf(",\"%s\":[", key);
  for (uint32_t i = 0; i < count; i++) {
    if (i) putchar(',');
    print_json_point(points[i], is_3d);
  }
  putchar(']');
}
