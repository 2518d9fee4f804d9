#include "base/fields.h"

#include "base/maths.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

// A field's value, whatever its type.
typedef union any_value {
  uint32_t whole;
  int64_t wide;
  uint64_t bytes;
  float parts[4];
  lurk_vec3 vector;
  lurk_quat rotation;
  const char *name;
} any_value;

static any_value default_of(const lurk_field *field, float scale) {
  any_value result;
  memset(&result, 0, sizeof result);
  switch (field->type) {
  case LURK_FIELD_FLOAT:
  case LURK_FIELD_VEC3:
  case LURK_FIELD_QUAT:
    for (int i = 0; i < 4; i++)
      result.parts[i] = (float)(field->initial[i] * (field->scaled ? scale : 1));
    break;
  case LURK_FIELD_OPTIONAL_LAYERS: result.wide = (int64_t)field->initial[0]; break;
  case LURK_FIELD_BYTES: result.bytes = (uint64_t)field->initial[0]; break;
  default: result.whole = (uint32_t)field->initial[0]; break;
  }
  return result;
}

static void stamp(lurk_def_type type, void *def, size_t size) {
  lurk_stamp mark = lk_stamp_of(type, size);
  memcpy(def, &mark, sizeof mark);
}

void lk_fill_def(lurk_def_type type, float scale, void *def, size_t size) {
  const lk_table *table = lk_table_of(type);
  if (!def || !table || size < sizeof(lurk_stamp)) return;
  memset(def, 0, size);
  stamp(type, def, size);
  for (uint32_t i = 0; i < table->field_count; i++) {
    const lurk_field *field = &table->fields[i];
    if (field->offset + field->size > size) break;
    any_value initial = default_of(field, scale);
    memcpy((char *)def + field->offset, &initial, field->size);
  }
}

lurk_status lk_check_number(lk_context *context, const char *what, double value, double min,
                            double max) {
  if (value >= min && value <= max) return LURK_OK;
  if (min == max)
    return lk_refuse(context, "%s is %s, but must be %s", what, lk_number(value).text,
                     lk_number(min).text);
  return lk_refuse(context, "%s is %s, but must be from %s to %s", what, lk_number(value).text,
                   lk_number(min).text, lk_number(max).text);
}

lurk_status lk_check_vector(lk_context *context, const char *what, lurk_vec3 value) {
  if (lk_in_bounds(value)) return LURK_OK;
  return lk_refuse(context, "%s is (%s, %s, %s), but each part must be from -%s to %s", what,
                   lk_number(value.x).text, lk_number(value.y).text, lk_number(value.z).text,
                   lk_number(LURK_MAX_COORDINATE).text, lk_number(LURK_MAX_COORDINATE).text);
}

lurk_status lk_check_element(lk_context *context, const char *what, uint32_t index,
                             lurk_vec3 value) {
  if (lk_in_bounds(value)) return LURK_OK;
  char element[LURK_TEXT_SIZE];
  lk_format(element, "%s[%" PRIu32 "]", what, index);
  return lk_check_vector(context, element, value);
}

lurk_status lk_check_vectors(lk_context *context, const char *what, const lurk_vec3 *values,
                             uint32_t count) {
  if (count > 0) LK_TRY(lk_check_given(context, what, values));
  for (uint32_t i = 0; i < count; i++) LK_TRY(lk_check_element(context, what, i, values[i]));
  return LURK_OK;
}

lurk_status lk_check_rotation(lk_context *context, const char *what, lurk_quat value) {
  double size = fabs((double)value.x) + fabsf(value.y) + fabsf(value.z) + fabsf(value.w);
  if (size > 0 && isfinite(size)) return LURK_OK;
  return lk_refuse(context, "%s is (%s, %s, %s, %s), but must be finite and not zero", what,
                   lk_number(value.x).text, lk_number(value.y).text, lk_number(value.z).text,
                   lk_number(value.w).text);
}

lurk_status lk_check_buffer(lk_context *context, const void *items, uint32_t capacity,
                            const uint32_t *count) {
  if (capacity > 0 && !items)
    return lk_refuse(context, "the buffer is null, but its capacity is %u", (unsigned)capacity);
  return lk_check_given(context, "count", count);
}

static lurk_status check_name(lk_context *context, const char *what, const char *name) {
  for (size_t length = 0; name && name[length]; length++)
    if (length == LURK_MAX_NAME)
      return lk_refuse(context, "%s is longer than %d bytes", what, LURK_MAX_NAME);
  return LURK_OK;
}

static lurk_status check_field(lk_context *context, const char *what, const lurk_field *field,
                               const void *def) {
  any_value given;
  memcpy(&given, (const char *)def + field->offset, field->size);
  switch (field->type) {
  case LURK_FIELD_BOOL:
  case LURK_FIELD_COUNT:
  case LURK_FIELD_CHOICE:
    return lk_check_number(context, what, given.whole, field->min, field->max);
  case LURK_FIELD_FLAGS:
    if (given.whole <= field->max) return LURK_OK;
    return lk_refuse(context, "%s is %" PRIu32 ", which has an unknown flag", what, given.whole);
  case LURK_FIELD_FLOAT:
    return lk_check_number(context, what, given.parts[0], field->min, field->max);
  case LURK_FIELD_OPTIONAL_LAYERS:
    return lk_check_number(context, what, (double)given.wide, field->min, field->max);
  case LURK_FIELD_BYTES:
    return lk_check_number(context, what, (double)given.bytes, field->min, field->max);
  case LURK_FIELD_VEC3:
    if (given.vector.x == LURK_UNSET && field->initial[0] == LURK_UNSET) given.vector.x = 0;
    return lk_check_vector(context, what, given.vector);
  case LURK_FIELD_QUAT: return lk_check_rotation(context, what, given.rotation);
  case LURK_FIELD_NAME: return check_name(context, what, given.name);
  default: return LURK_OK;
  }
}

static lurk_status check_fields(lk_context *context, const lk_table *table, const void *def) {
  // Putting a field's full name together costs more than checking it, so that waits for a failure.
  lk_context quiet;
  quiet.log = NULL;
  for (uint32_t i = 0; i < table->field_count; i++) {
    const lurk_field *field = &table->fields[i];
    if (check_field(&quiet, "", field, def) == LURK_OK) continue;
    return lk_refuse(context, "%s.%s%s", table->name, field->name, quiet.error.text);
  }
  return LURK_OK;
}

bool lk_is_valid_def(lurk_def_type type, const void *whole) {
  lk_context quiet;
  quiet.log = NULL;
  return check_fields(&quiet, lk_table_of(type), whole) == LURK_OK;
}

// An older caller's def ends where one of today's fields begins.
static lurk_status check_size(lk_context *context, const lk_table *table, size_t size) {
  if (size == table->size) return LURK_OK;
  for (uint32_t i = 0; i < table->field_count; i++)
    if (table->fields[i].offset == size) return LURK_OK;
  return lk_refuse(context, "the size of the %s def is %zu, but this library's is %" PRIu32 "%s",
                   table->name, size, table->size,
                   size > table->size ? ": the headers are newer than the library" : "");
}

lurk_status lk_read_def(lk_def_reader reader, lurk_def_type type, const void *def, void *whole) {
  const lk_table *table = lk_table_of(type);
  if (!def) return lk_refuse(reader.context, "the %s def is null", table->name);
  lurk_stamp mark;
  memcpy(&mark, def, sizeof mark);
  if (lk_type_of_def(&mark) != type)
    return lk_refuse(reader.context, "the %s def has no stamp: start it from lurk_default_%s()",
                     table->name, table->name);
  LK_TRY(check_size(reader.context, table, mark.size));
  if (mark.size < table->size) lk_fill_def(type, reader.scale, whole, table->size);
  memcpy(whole, def, mark.size);
  stamp(type, whole, table->size);
  return check_fields(reader.context, table, whole);
}

lurk_status lk_write_def(lk_context *context, lurk_def_type type, const void *whole, void *def,
                         size_t size) {
  LK_TRY(lk_check_given(context, "def", def));
  LK_TRY(check_size(context, lk_table_of(type), size));
  memcpy(def, whole, size);
  stamp(type, def, size);
  return LURK_OK;
}

void lk_copy_result(void *to, size_t size, const void *from, size_t own_size) {
  memcpy(to, from, LK_MIN(size, own_size));
  if (size > own_size) memset((char *)to + own_size, 0, size - own_size);
}

lurk_status lurk_validate_def(lurk_def_type type, const void *def, lurk_message *error) {
  lk_context context = {0};
  uint64_t whole[LK_LARGEST_DEF / sizeof(uint64_t)];
  lurk_status status = lk_table_of(type)
                           ? lk_read_def((lk_def_reader){&context, 1}, type, def, whole)
                           : lk_refuse(&context, "type is %d, which is no def", (int)type);
  if (error) *error = context.error;
  return status;
}

const char *lurk_def_name(lurk_def_type type) {
  const lk_table *table = lk_table_of(type);
  return table ? table->name : NULL;
}

const lurk_field *lurk_get_field(lurk_def_type type, uint32_t index) {
  const lk_table *table = lk_table_of(type);
  return table && index < table->field_count ? &table->fields[index] : NULL;
}
