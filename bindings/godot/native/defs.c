// Dictionaries as defs, and back, by Lurk's field tables.
#include "results.h"

#include <string.h>

// An array that a def points to.
typedef struct array_field {
  lurk_def_type def;
  const char *name;
  gd_type type;        // NIL for points.
  const char *counter; // The field that is filled in from its length, if any.
  uint32_t group;      // How many elements that field counts as one.
} array_field;

enum { POINTS, TRIANGLES, TILES, HEIGHTS, SIGHT_POINTS, VERTICES, INDICES, CORNERS, COSTS, ARRAYS };

static const array_field arrays[ARRAYS] = {
    [POINTS] = {LURK_DEF_SOLID, "points", GD(NIL), "point_count", 1},
    [TRIANGLES] = {LURK_DEF_SOLID, "indices", GD(PACKED_INT32_ARRAY), "triangle_count", 3},
    [TILES] = {LURK_DEF_SOLID, "tiles", GD(PACKED_BYTE_ARRAY), NULL, 1},
    [HEIGHTS] = {LURK_DEF_SOLID, "heights", GD(PACKED_FLOAT32_ARRAY), NULL, 1},
    [SIGHT_POINTS] = {LURK_DEF_ACTOR, "sight_points", GD(NIL), "sight_point_count", 1},
    [VERTICES] = {LURK_DEF_NAVMESH, "vertices", GD(NIL), "vertex_count", 1},
    [INDICES] = {LURK_DEF_NAVMESH, "indices", GD(PACKED_INT32_ARRAY), "index_count", 1},
    [CORNERS] = {LURK_DEF_NAVMESH, "corner_counts", GD(PACKED_INT32_ARRAY), "polygon_count", 1},
    [COSTS] = {LURK_DEF_NAVMESH, "costs", GD(PACKED_FLOAT32_ARRAY), NULL, 1},
};

typedef struct reader {
  call *call;
  lurk_def_type type;
  void *def;
  uint32_t lengths[ARRAYS];
} reader;

static const lurk_field *find_field(lurk_def_type type, const char *name) {
  const lurk_field *field;
  for (uint32_t i = 0; (field = lurk_get_field(type, i)); i++)
    if (strcmp(field->name, name) == 0) break;
  return field;
}

static const array_field *find_array(lurk_def_type type, const char *name) {
  for (const array_field *array = arrays; array < arrays + ARRAYS; array++)
    if (array->def == type && strcmp(array->name, name) == 0) return array;
  return NULL;
}

// A script cannot give a counter, so none can claim more than its array holds.
static bool is_for_scripts(lurk_def_type type, const lurk_field *field) {
  if (field->type == LURK_FIELD_POINTER) return find_array(type, field->name) != NULL;
  for (const array_field *array = arrays; array < arrays + ARRAYS; array++)
    if (array->def == type && array->counter && strcmp(array->counter, field->name) == 0)
      return false;
  return strcmp(field->name, "reserved") != 0;
}

lurk_status make_def(call *c, lurk_def_type type, void **def) {
  size_t size = sizeof(lurk_stamp);
  const lurk_field *field;
  for (uint32_t i = 0; (field = lurk_get_field(type, i)); i++)
    if (field->offset + field->size > size) size = field->offset + field->size;
  *def = borrow(c, 1, size);
  if (!*def) return out_of_memory(c);
  lurk_init_def(c->world, type, *def, size);
  return LURK_OK;
}

static lurk_status read_array(reader *r, const lurk_field *field, const gd_variant *given) {
  const array_field *array = find_array(r->type, field->name);
  value read = {0};
  if (array->type == GD(NIL))
    TRY(read_value(r->call, TAKES_POINTS, field->name, given, &read));
  else
    TRY(read_packed(r->call, array->type, field->name, given, &read.span));
  if (read.span.count % array->group != 0)
    return refuse(r->call, "%s has %u elements, which is no multiple of %u", field->name,
                  read.span.count, array->group);
  r->lengths[array - arrays] = read.span.count;
  memcpy((char *)r->def + field->offset, &read.span.items, sizeof read.span.items);
  uint32_t count = read.span.count / array->group;
  if (array->counter)
    memcpy((char *)r->def + find_field(r->type, array->counter)->offset, &count, sizeof count);
  return LURK_OK;
}

static parameter_kind kind_taken(uint32_t field_type) {
  switch (field_type) {
  case LURK_FIELD_BOOL: return TAKES_BOOL;
  case LURK_FIELD_FLOAT: return TAKES_FLOAT;
  case LURK_FIELD_VEC3: return TAKES_VECTOR;
  case LURK_FIELD_QUAT: return TAKES_ROTATION;
  case LURK_FIELD_NAME: return TAKES_OPTIONAL_TEXT;
  case LURK_FIELD_OPTIONAL_LAYERS:
  case LURK_FIELD_ID:
  case LURK_FIELD_USER:
  case LURK_FIELD_BYTES: return TAKES_ID;
  default: return TAKES_COUNT;
  }
}

static lurk_status read_entry(reader *r, const gd_variant *key, const gd_variant *given) {
  if (gd_type_of(key) != GD(STRING) && gd_type_of(key) != GD(STRING_NAME))
    return wrong_type(r->call, "the key of a def", "a String", key);
  char name[64];
  bool fits = gd_text(key, name, sizeof name) < sizeof name;
  if (r->type == LURK_DEF_STATE && strcmp(name, "hook") == 0) return LURK_OK; // See machines.c.
  const lurk_field *field = find_field(r->type, name);
  if (!field || !is_for_scripts(r->type, field))
    return refuse(r->call, "the %s def has no field \"%s\" to set", lurk_def_name(r->type),
                  fits ? name : "...");
  if (field->type == LURK_FIELD_POINTER) return read_array(r, field, given);
  value read = {0};
  TRY(read_value(r->call, kind_taken(field->type), name, given, &read));
  if (field->type == LURK_FIELD_BOOL) read = (value){.count = read.flag};
  memcpy((char *)r->def + field->offset, &read, field->size);
  return LURK_OK;
}

static lurk_status check_length(const reader *r, int array, uint64_t needed, const char *why) {
  uint32_t length = r->lengths[array];
  if (length == 0 || length == needed) return LURK_OK;
  return refuse(r->call, "%s has %u elements, and needs %.0f: %s", arrays[array].name, length,
                (double)needed, why);
}

// Lurk cannot know the lengths of the arrays that have no counter of their own.
static lurk_status check_lengths(const reader *r) {
  if (r->type == LURK_DEF_SOLID) {
    const lurk_solid_def *solid = r->def;
    uint64_t cells = (uint64_t)solid->columns * solid->rows;
    TRY(check_length(r, TILES, cells, "columns times rows"));
    return check_length(r, HEIGHTS, cells, "columns times rows");
  }
  if (r->type != LURK_DEF_NAVMESH) return LURK_OK;
  lurk_navmesh_def *navmesh = r->def;
  if (!navmesh->corner_counts) navmesh->polygon_count = navmesh->index_count / 3;
  return check_length(r, COSTS, navmesh->polygon_count, "one for each polygon");
}

lurk_status read_def(call *c, lurk_def_type type, const gd_variant *changes, void *def) {
  if (gd_type_of(changes) != GD(DICTIONARY)) return wrong_type(c, "def", "a Dictionary", changes);
  reader r = {.call = c, .type = type, .def = def};
  gd_variant keys = gd_keys(changes);
  const gd_variant *key = gd_items(&keys);
  lurk_status status = LURK_OK;
  for (size_t i = 0, count = gd_count(&keys); i < count && status == LURK_OK; i++) {
    // The elements of an array outlive this copy, since the Dictionary shares them.
    gd_variant given = gd_get(changes, &key[i]);
    status = read_entry(&r, &key[i], &given);
    gd_drop(&given);
  }
  gd_drop(&keys);
  TRY(status);
  return check_lengths(&r);
}

static member_kind kind_given(uint32_t field_type) {
  switch (kind_taken(field_type)) {
  case TAKES_BOOL: return MEMBER_FLAG;
  case TAKES_FLOAT: return MEMBER_FLOAT;
  case TAKES_VECTOR: return MEMBER_VECTOR;
  case TAKES_ROTATION: return MEMBER_ROTATION;
  case TAKES_OPTIONAL_TEXT: return MEMBER_NAME;
  case TAKES_ID: return MEMBER_ID;
  default: return MEMBER_COUNT;
  }
}

lurk_status give_def(call *c, lurk_def_type type, const void *def, bool with_references) {
  c->result = gd_default(GD(DICTIONARY));
  const lurk_field *field;
  for (uint32_t i = 0; (field = lurk_get_field(type, i)); i++) {
    if (field->type == LURK_FIELD_POINTER || !is_for_scripts(type, field)) continue;
    if (field->type == LURK_FIELD_ID && !with_references) continue;
    const void *at = (const char *)def + field->offset;
    gd_put(&c->result, field->name, wrap_member(c->core, kind_given(field->type), at));
  }
  if (type == LURK_DEF_ACTOR && with_references) {
    const lurk_actor_def *actor = def;
    gd_put(&c->result, arrays[SIGHT_POINTS].name,
           wrap_points(c->core, actor->sight_points, actor->sight_point_count));
  }
  return LURK_OK;
}
