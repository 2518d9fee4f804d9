// From Variants to C values.
#include "call.h"

#include <string.h>

#define DEGREES_PER_RADIAN 57.295779513082321

void complain_of_type(call *c, const char *what, const char *wanted, const gd_variant *given) {
  char name[32];
  gd_type_name(gd_type_of(given), name, sizeof name);
  complain(c, "%s must be %s, not %s", what, wanted, gd_type_of(given) == GD(NIL) ? "null" : name);
}

static lurk_status read_int(call *c, const char *what, const gd_variant *given, int64_t least,
                            int64_t most, int64_t *to) {
  if (gd_type_of(given) != GD(INT)) return wrong_type(c, what, "an int", given);
  memcpy(to, gd_inside(given), sizeof *to);
  if (*to >= least && *to <= most) return LURK_OK;
  return refuse(c, "%s is %.0f, and must be from %.0f to %.0f", what, (double)*to, (double)least,
                (double)most);
}

static lurk_status read_number(call *c, const char *what, const gd_variant *given, double *to) {
  switch (gd_type_of(given)) {
  case GD(INT): *to = (double)*(const int64_t *)gd_inside(given); return LURK_OK;
  case GD(FLOAT): *to = *(const double *)gd_inside(given); return LURK_OK;
  default: return wrong_type(c, what, "a number", given);
  }
}

static lurk_status read_text(call *c, const char *what, const gd_variant *given, const char **to) {
  if (gd_type_of(given) != GD(STRING) && gd_type_of(given) != GD(STRING_NAME))
    return wrong_type(c, what, "a String", given);
  size_t size = gd_text(given, NULL, 0) + 1;
  char *text = borrow(c, size, 1);
  if (!text) return out_of_memory(c);
  gd_text(given, text, size);
  *to = text;
  return LURK_OK;
}

static lurk_status read_optional_text(call *c, const char *what, const gd_variant *given,
                                      const char **to) {
  const char *text = "";
  if (gd_type_of(given) != GD(NIL)) TRY(read_text(c, what, given, &text));
  *to = *text ? text : NULL;
  return LURK_OK;
}

static lurk_status read_vector(call *c, const char *what, const gd_variant *given, lurk_vec3 *to) {
  gd_type type = gd_type_of(given);
  if (type != GD(VECTOR2) && type != GD(VECTOR3))
    return wrong_type(c, what, "a Vector2 or a Vector3", given);
  const float *parts = gd_inside(given);
  *to = lurk_xyz(parts[0], parts[1], type == GD(VECTOR3) ? parts[2] : 0);
  return LURK_OK;
}

static lurk_status read_rotation(call *c, const char *what, const gd_variant *given,
                                 lurk_quat *to) {
  gd_type type = gd_type_of(given);
  if (type == GD(QUATERNION)) {
    memcpy(to, gd_inside(given), sizeof *to);
    return LURK_OK;
  }
  if (c->core->is_3d || (type != GD(FLOAT) && type != GD(INT)))
    return wrong_type(c, what, c->core->is_3d ? "a Quaternion" : "radians or a Quaternion", given);
  double radians;
  TRY(read_number(c, what, given, &radians));
  *to = lurk_rotation(lurk_xyz(0, 0, 1), (float)(radians * DEGREES_PER_RADIAN));
  return LURK_OK;
}

lurk_status read_packed(call *c, gd_type type, const char *what, const gd_variant *given,
                        span *to) {
  // GDScript hands over a literal such as [] as it is, even for a parameter that is packed.
  if (gd_type_of(given) == GD(ARRAY) && gd_count(given) == 0) type = GD(ARRAY);
  if (gd_type_of(given) != type) {
    char wanted[40] = "a ";
    gd_type_name(type, wanted + 2, sizeof wanted - 2);
    return wrong_type(c, what, wanted, given);
  }
  if (gd_count(given) > INT32_MAX) return refuse(c, "%s has too many elements", what);
  *to = (span){gd_items(given), (uint32_t)gd_count(given)};
  return LURK_OK;
}

static lurk_status read_points(call *c, const char *what, const gd_variant *given, span *to) {
  gd_type type = gd_type_of(given);
  if (type != GD(PACKED_VECTOR2_ARRAY) && type != GD(PACKED_VECTOR3_ARRAY) && type != GD(ARRAY))
    return wrong_type(c, what, "an array of vectors", given);
  TRY(read_packed(c, type, what, given, to));
  if (type == GD(PACKED_VECTOR3_ARRAY) || to->count == 0) return LURK_OK;
  lurk_vec3 *points = borrow(c, to->count, sizeof *points);
  if (!points) return out_of_memory(c);
  const float *pairs = to->items;
  for (size_t i = 0; i < to->count; i++) {
    if (type == GD(ARRAY))
      TRY(read_vector(c, what, (const gd_variant *)to->items + i, &points[i]));
    else
      points[i] = lurk_xy(pairs[2 * i], pairs[2 * i + 1]);
  }
  to->items = points;
  return LURK_OK;
}

static lurk_status read_object(call *c, const char *what, const gd_variant *given, uint64_t *to) {
  if (gd_type_of(given) != GD(OBJECT)) return wrong_type(c, what, "an Object", given);
  *to = gd.variant_get_object_instance_id(given);
  return gd.object_get_instance_from_id(*to) ? LURK_OK : refuse(c, "%s is null or freed", what);
}

static lurk_status find_chart(call *c, lurk_id id, lurk_chart **to) {
  *to = c->world ? lurk_get_chart(c->world, id) : id == 0 ? c->core->chart : NULL;
  if (*to) return LURK_OK;
  if (c->world) return refuse(c, "%.0f is not the id of a kind", (double)(int64_t)id);
  return refuse(c, "there is no such chart: call create_chart, and name it by 0");
}

static lurk_status find_machine(call *c, lurk_id id, lurk_machine **to) {
  *to = c->world ? lurk_get_brain(c->world, id) : id == 0 ? c->core->machine : NULL;
  if (*to) return LURK_OK;
  if (c->world)
    return refuse(c, "%.0f is not the id of an actor with a brain", (double)(int64_t)id);
  return refuse(c, "there is no such machine: call create_machine, and name it by 0");
}

static lurk_status read_whole(call *c, parameter_kind kind, const char *what,
                              const gd_variant *given, value *to) {
  int64_t least = kind == TAKES_COUNT ? 0 : kind == TAKES_INT ? INT32_MIN : INT64_MIN;
  int64_t most = kind == TAKES_COUNT ? UINT32_MAX : kind == TAKES_INT ? INT32_MAX : INT64_MAX;
  int64_t whole;
  TRY(read_int(c, what, given, least, most, &whole));
  switch (kind) {
  case TAKES_COUNT: to->count = (uint32_t)whole; return LURK_OK;
  case TAKES_INT: to->integer = (int32_t)whole; return LURK_OK;
  case TAKES_CHART: return find_chart(c, (lurk_id)whole, &to->chart);
  case TAKES_MACHINE: return find_machine(c, (lurk_id)whole, &to->machine);
  default: to->id = (lurk_id)whole; return LURK_OK;
  }
}

lurk_status read_value(call *c, parameter_kind kind, const char *what, const gd_variant *given,
                       value *to) {
  gd_type type = gd_type_of(given);
  double number;
  switch (kind) {
  case TAKES_BOOL:
    if (type != GD(BOOL)) return wrong_type(c, what, "a bool", given);
    to->flag = *(const GDExtensionBool *)gd_inside(given);
    return LURK_OK;
  case TAKES_FLOAT:
    TRY(read_number(c, what, given, &number));
    to->real = (float)number;
    return LURK_OK;
  case TAKES_DOUBLE: return read_number(c, what, given, &to->number);
  case TAKES_TEXT: return read_text(c, what, given, &to->text);
  case TAKES_OPTIONAL_TEXT: return read_optional_text(c, what, given, &to->text);
  case TAKES_VECTOR: return read_vector(c, what, given, &to->vector);
  case TAKES_ROTATION: return read_rotation(c, what, given, &to->rotation);
  case TAKES_POINTS: return read_points(c, what, given, &to->span);
  case TAKES_BYTES: return read_packed(c, GD(PACKED_BYTE_ARRAY), what, given, &to->span);
  case TAKES_IDS: return read_packed(c, GD(PACKED_INT64_ARRAY), what, given, &to->span);
  case TAKES_OBJECT: return read_object(c, what, given, &to->id);
  case TAKES_DICTIONARY:
    to->variant = given;
    return type == GD(DICTIONARY) ? LURK_OK : wrong_type(c, what, "a Dictionary", given);
  case TAKES_CALLABLE:
    to->variant = given;
    return type == GD(CALLABLE) ? LURK_OK : wrong_type(c, what, "a Callable", given);
  case TAKES_ANY: to->variant = given; return LURK_OK;
  default: return read_whole(c, kind, what, given, to);
  }
}

lurk_status read_argument(call *c, const parameter *row, const gd_variant *given, value *to) {
  if (row->kind != TAKES_DEF && row->kind != TAKES_OPTIONAL_DEF)
    return read_value(c, row->kind, row->name, given, to);
  to->def = NULL;
  if (row->kind == TAKES_OPTIONAL_DEF && gd_type_of(given) == GD(NIL)) return LURK_OK;
  TRY(make_def(c, row->def, &to->def));
  return read_def(c, row->def, given, to->def);
}
