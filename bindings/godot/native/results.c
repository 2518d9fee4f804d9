#include "results.h"

#include <math.h>
#include <string.h>

enum { FIRST_ROOM = 8192 }; // Bytes. Most lists fit, and are then worked out only once.

bool make_room(call *c, list *items) {
  if (items->status != LURK_OK || (items->items && items->count <= items->capacity)) return false;
  items->capacity = items->items ? items->count : (uint32_t)(FIRST_ROOM / items->size);
  items->items = borrow(c, items->capacity, items->size);
  if (!items->items) items->status = out_of_memory(c);
  return items->items != NULL;
}

static gd_variant wrap_rotation(const core *self, const lurk_quat *q) {
  if (self->is_3d) return gd_wrap(GD(QUATERNION), q);
  double z = q->z, w = q->w;
  return gd_float(atan2(2 * z * w, w * w - z * z));
}

gd_variant wrap_member(const core *self, member_kind kind, const void *at) {
  switch (kind) {
  case MEMBER_FLAG: return gd_bool(*(const lurk_bool *)at != 0);
  case MEMBER_COUNT: return gd_int(*(const uint32_t *)at);
  case MEMBER_INT: return gd_int(*(const int32_t *)at);
  case MEMBER_ID: return gd_int(*(const int64_t *)at);
  case MEMBER_FLOAT: return gd_float(*(const float *)at);
  case MEMBER_DOUBLE: return gd_float(*(const double *)at);
  case MEMBER_VECTOR: return gd_wrap(self->is_3d ? GD(VECTOR3) : GD(VECTOR2), at);
  case MEMBER_ROTATION: return wrap_rotation(self, at);
  case MEMBER_NAME: return gd_string(*(const char *const *)at);
  default: return gd_string(at);
  }
}

gd_variant wrap_struct(const core *self, const member *members, const void *item) {
  gd_variant dictionary = gd_default(GD(DICTIONARY));
  for (const member *m = members; m->name; m++)
    gd_put(&dictionary, m->name, wrap_member(self, m->kind, (const char *)item + m->offset));
  return dictionary;
}

gd_variant wrap_packed(gd_type type, const void *items, size_t count, size_t size) {
  void *to;
  gd_variant array = gd_packed(type, count, &to);
  if (to) memcpy(to, items, count * size);
  return array;
}

gd_variant wrap_ids(const lurk_id *ids, size_t count) {
  return wrap_packed(GD(PACKED_INT64_ARRAY), ids, count, sizeof *ids);
}

gd_variant wrap_points(const core *self, const lurk_vec3 *points, size_t count) {
  if (self->is_3d) return wrap_packed(GD(PACKED_VECTOR3_ARRAY), points, count, sizeof *points);
  void *to;
  gd_variant array = gd_packed(GD(PACKED_VECTOR2_ARRAY), count, &to);
  for (size_t i = 0; to && i < count; i++)
    memcpy((float *)to + 2 * i, &points[i], 2 * sizeof(float));
  return array;
}

lurk_status give_struct(call *c, const member *members, const void *item) {
  c->result = wrap_struct(c->core, members, item);
  return LURK_OK;
}

lurk_status give_point(call *c, bool found, lurk_vec3 point) {
  if (found) c->result = wrap_member(c->core, MEMBER_VECTOR, &point);
  return LURK_OK;
}

lurk_status give_structs(call *c, const member *members, const list *items) {
  TRY(items->status);
  c->result = gd_dictionaries();
  for (size_t i = 0; i < items->count; i++)
    gd_append(&c->result, wrap_struct(c->core, members, (char *)items->items + i * items->size));
  return LURK_OK;
}

static lurk_status give_array(call *c, gd_variant array, size_t count) {
  c->result = array;
  return gd_count(&array) == count ? LURK_OK : out_of_memory(c);
}

lurk_status give_points(call *c, const list *items) {
  TRY(items->status);
  size_t count = items->count * (items->size / sizeof(lurk_vec3));
  return give_array(c, wrap_points(c->core, items->items, count), count);
}

lurk_status give_ids(call *c, const list *items) {
  TRY(items->status);
  return give_array(c, wrap_ids(items->items, items->count), items->count);
}

lurk_status give_bytes(call *c, const list *items) {
  TRY(items->status);
  return give_array(c, wrap_packed(GD(PACKED_BYTE_ARRAY), items->items, items->count, 1),
                    items->count);
}
