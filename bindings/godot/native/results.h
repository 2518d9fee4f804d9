// From Lurk's results to Variants. Each give_* leaves one in the call's `result`.
#ifndef LURK_GODOT_RESULTS_H
#define LURK_GODOT_RESULTS_H

#include "call.h"

typedef enum member_kind {
  MEMBER_FLAG,
  MEMBER_COUNT,
  MEMBER_INT,
  MEMBER_ID,
  MEMBER_FLOAT,
  MEMBER_DOUBLE,
  MEMBER_VECTOR,
  MEMBER_ROTATION,
  MEMBER_NAME, // A pointer to text.
  MEMBER_TEXT, // An array of it.
} member_kind;

typedef struct member {
  const char *name; // Null ends a table.
  size_t offset;
  member_kind kind;
} member;

// The row for a struct's member. A lurk_bool needs FLAG, since C takes it for a count.
// clang-format off
#define MEMBER(type, name)                                                                         \
  {#name, offsetof(type, name),                                                                    \
   _Generic(((type *)0)->name, uint32_t: MEMBER_COUNT, int32_t: MEMBER_INT, uint64_t: MEMBER_ID,   \
            float: MEMBER_FLOAT, double: MEMBER_DOUBLE, lurk_vec3: MEMBER_VECTOR,                  \
            lurk_quat: MEMBER_ROTATION, const char *: MEMBER_NAME, char *: MEMBER_TEXT)}
#define FLAG(type, name) {#name, offsetof(type, name), MEMBER_FLAG}
// clang-format on

// A list that is fetched until it fits:
//
//   list ids = {.size = sizeof(lurk_id)};
//   while (make_room(c, &ids)) ids.status = lurk_get_solids(c->world, ROOM(ids));
typedef struct list {
  void *items;
  size_t size; // Of one item.
  uint32_t capacity, count;
  lurk_status status;
} list;

#define ROOM(list) (list).items, (list).capacity, &(list).count

bool make_room(call *c, list *items);

gd_variant wrap_member(const core *self, member_kind kind, const void *at);
gd_variant wrap_struct(const core *self, const member *members, const void *item);
// These give an empty array if memory runs out.
gd_variant wrap_points(const core *self, const lurk_vec3 *points, size_t count);
gd_variant wrap_packed(gd_type type, const void *items, size_t count, size_t size);
gd_variant wrap_ids(const lurk_id *ids, size_t count);

lurk_status give_struct(call *c, const member *members, const void *item);
lurk_status give_point(call *c, bool found, lurk_vec3 point); // Null unless it was found.

// These pass on the list's failure.
lurk_status give_structs(call *c, const member *members, const list *items);
lurk_status give_points(call *c, const list *items); // An item may be several points.
lurk_status give_ids(call *c, const list *items);
lurk_status give_bytes(call *c, const list *items);

#endif
