// Errors, memory and a little geometry.
#include "bake.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

// What the host's locale puts between digits, a comma or U+066B, becomes a point.
static void use_points(char *text) {
  for (; *text; text++) {
    if (!is_digit(*text)) continue;
    size_t length = strspn(text + 1, ",\xD9\xAB");
    const char *rest = text + 1 + length;
    if (length == 0 || !is_digit(*rest)) continue;
    text[1] = '.';
    memmove(text + 2, rest, strlen(rest) + 1);
  }
}

lurk_status lkr_fail(lkr_bake *bake, lurk_status status, const char *format, ...) {
  lurk_message message;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message.text, sizeof message.text, format, arguments);
  va_end(arguments);
  use_points(message.text);
  return lurk_set_error(bake->world, status, message.text);
}

lurk_status lkr_out_of_memory(lkr_bake *bake) {
  return lkr_fail(bake, LURK_ERROR_MEMORY, "out of memory");
}

lurk_status lkr_grow(lkr_bake *bake, void *pointer, uint32_t *capacity, uint64_t wanted,
                     size_t size) {
  if (wanted <= *capacity) return LURK_OK;
  uint64_t room = LKR_MAX(wanted, LKR_MIN(2 * (uint64_t)*capacity, UINT32_MAX));
  if (room > UINT32_MAX || room > SIZE_MAX / size) return lkr_out_of_memory(bake);
  size_t bytes = (size_t)room * size;
  void *old,
      *grown = bake->host.allocate ? bake->host.allocate(bake->host.context, bytes) : malloc(bytes);
  if (!grown) return lkr_out_of_memory(bake);
  memcpy(&old, pointer, sizeof old);
  if (old) memcpy(grown, old, *capacity * size);
  lkr_free(bake, old, *capacity * size);
  memcpy(pointer, &grown, sizeof grown);
  *capacity = (uint32_t)room;
  return LURK_OK;
}

void lkr_free(lkr_bake *bake, void *memory, size_t size) {
  if (!bake->host.release)
    free(memory);
  else if (memory)
    bake->host.release(bake->host.context, memory, size);
}

lurk_vec3 lkr_upright(const lkr_bake *bake, lurk_vec3 point) {
  return bake->host.up == LURK_UP_Z ? lurk_xyz(point.x, point.z, point.y) : point;
}

lkr_vec lkr_normal(const lurk_triangle *triangle) {
  lurk_vec3 a = triangle->corners[0], b = triangle->corners[1], c = triangle->corners[2];
  lkr_vec u = {(double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z};
  lkr_vec v = {(double)c.x - a.x, (double)c.y - a.y, (double)c.z - a.z};
  return (lkr_vec){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

lkr_box lkr_empty_box(void) {
  return (lkr_box){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
}

void lkr_join(lkr_box *box, lkr_box other) {
  box->min = (lkr_vec){LKR_MIN(box->min.x, other.min.x), LKR_MIN(box->min.y, other.min.y),
                       LKR_MIN(box->min.z, other.min.z)};
  box->max = (lkr_vec){LKR_MAX(box->max.x, other.max.x), LKR_MAX(box->max.y, other.max.y),
                       LKR_MAX(box->max.z, other.max.z)};
}

lkr_box lkr_box_of(const lurk_triangle *triangle) {
  lkr_box box = lkr_empty_box();
  for (int i = 0; i < 3; i++) {
    lkr_vec at = {triangle->corners[i].x, triangle->corners[i].y, triangle->corners[i].z};
    lkr_join(&box, (lkr_box){at, at});
  }
  return box;
}

bool lkr_height_at(const lurk_triangle *triangle, double x, double z, double slack,
                   double *height) {
  double weights[3], lengths[3], total = 0, sum = 0;
  for (int i = 0; i < 3; i++) {
    lurk_vec3 a = triangle->corners[(i + 1) % 3], b = triangle->corners[(i + 2) % 3];
    double across = (double)b.x - a.x, along = (double)b.z - a.z;
    weights[i] = across * (z - a.z) - along * (x - a.x);
    lengths[i] = fabs(across) + fabs(along);
    total += weights[i];
    sum += weights[i] * triangle->corners[i].y;
  }
  if (total == 0) return false;
  for (int i = 0; i < 3; i++)
    if ((total > 0 ? weights[i] : -weights[i]) < -slack * lengths[i]) return false;
  *height = sum / total;
  return true;
}
