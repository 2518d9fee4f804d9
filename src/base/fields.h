// Filling, reading and checking defs by their field tables.
#ifndef LK_FIELDS_H
#define LK_FIELDS_H

#include "base/context.h"
#include "lurk/defs.h"

typedef struct lk_table {
  const char *name;
  const lurk_field *fields;
  uint32_t field_count;
  uint32_t size;
} lk_table;

// No def has more bytes than this.
enum { LK_LARGEST_DEF = 256 };

// No ground or link costs more than this.
#define LK_DEAREST 1e6f

// In seconds.
#define LK_LONGEST_STEP 1e6

// What a def's defaults depend on.
typedef struct lk_def_reader {
  lk_context *context;
  float scale;
} lk_def_reader;

// Null for an unknown type.
const lk_table *lk_table_of(lurk_def_type type);

#define LK_COOKIE 0x4C75726Bu

static inline lurk_stamp lk_stamp_of(lurk_def_type type, size_t size) {
  return (lurk_stamp){(uint32_t)size, LK_COOKIE + (uint32_t)type};
}

// What its stamp says, which may be no type at all.
static inline lurk_def_type lk_type_of_def(const void *def) {
  uint32_t type = ((const lurk_stamp *)def)->cookie - LK_COOKIE;
  return (lurk_def_type)(type < UINT8_MAX ? type : UINT8_MAX);
}

// Stamps and fills a def of the caller's size.
void lk_fill_def(lurk_def_type type, float scale, void *def, size_t size);

// Lays the caller's def over the defaults, into `whole`, and checks every field.
lurk_status lk_read_def(lk_def_reader reader, lurk_def_type type, const void *def, void *whole);

// Whether every field of a whole def is in its range.
bool lk_is_valid_def(lurk_def_type type, const void *whole);

// Copies a whole def out to a caller whose struct has `size` bytes, and stamps it.
lurk_status lk_write_def(lk_context *context, lurk_def_type type, const void *whole, void *def,
                         size_t size);

// Checks of single values. `what` names the argument in the message.
lurk_status lk_check_number(lk_context *context, const char *what, double value, double min,
                            double max);
lurk_status lk_check_vector(lk_context *context, const char *what, lurk_vec3 value);
lurk_status lk_check_element(lk_context *context, const char *what, uint32_t index,
                             lurk_vec3 value);
lurk_status lk_check_vectors(lk_context *context, const char *what, const lurk_vec3 *values,
                             uint32_t count);
lurk_status lk_check_rotation(lk_context *context, const char *what, lurk_quat value);

// Checks the arguments through which a list is returned.
lurk_status lk_check_buffer(lk_context *context, const void *items, uint32_t capacity,
                            const uint32_t *count);

#define lk_check_given(context, what, pointer)                                                     \
  ((pointer) ? LURK_OK : lk_refuse(context, "%s is null", what))

// Copies one result into a struct of the caller's size, and zeroes what this version lacks.
void lk_copy_result(void *to, size_t size, const void *from, size_t own_size);

#endif
