#include "settings.h"

#include "forms.h"

#include <string.h>

// Fields of plain types that are still not keys.
static const struct {
  lurk_def_type type;
  const char *name;
} not_keys[] = {
    {LURK_DEF_WORLD, "simd"},
    {LURK_DEF_WORLD, "threads"},
    {LURK_DEF_WORLD, "memory_limit"},
    {LURK_DEF_SOLID, "shape"},
    {LURK_DEF_SOLID, "a"},
    {LURK_DEF_SOLID, "b"},
    {LURK_DEF_SOLID, "point_count"},
    {LURK_DEF_SOLID, "triangle_count"},
    {LURK_DEF_SOLID, "columns"},
    {LURK_DEF_SOLID, "rows"},
    {LURK_DEF_ACTOR, "position"},
    {LURK_DEF_ACTOR, "sight_point_count"},
    {LURK_DEF_WORLD, "seed"},
    {LURK_DEF_BAKE, "min"},
    {LURK_DEF_BAKE, "max"},
    {LURK_DEF_BAKE, "radius"},
    {LURK_DEF_NAVMESH, "vertex_count"},
    {LURK_DEF_NAVMESH, "index_count"},
    {LURK_DEF_NAVMESH, "polygon_count"},
    {LURK_DEF_MOVEMENT, "navmesh"},
    {LURK_DEF_MOVEMENT, "host_moves"},
    {LURK_DEF_VIEW, "owner"},
    {LURK_DEF_VIEW, "position"},
    {LURK_DEF_VIEW, "forward"},
    {LURK_DEF_VIEW, "up"},
    {LURK_DEF_VIEW, "follows"},
    {LURK_DEF_EVIDENCE, "door"},
    {LURK_DEF_EVIDENCE, "position"},
    {LURK_DEF_CALL, "caller"},
    {LURK_DEF_CALL, "target"},
    {LURK_DEF_SMOKE, "a"},
    {LURK_DEF_SMOKE, "b"},
    {LURK_DEF_SMOKE, "radius"},
};

static bool is_setting(lurk_def_type type, const lurk_field *field) {
  if (field->type == LURK_FIELD_USER || field->type == LURK_FIELD_NAME ||
      field->type == LURK_FIELD_POINTER || strcmp(field->name, "reserved") == 0)
    return false;
  for (size_t i = 0; i < LKS_COUNT(not_keys); i++)
    if (not_keys[i].type == type && strcmp(not_keys[i].name, field->name) == 0) return false;
  return true;
}

// A prop is placed as an actor is. A view's own field avoids a word that Windows headers take.
static const char *key_of(lurk_def_type type, const lurk_field *field) {
  if (type == LURK_DEF_LAMP && strcmp(field->name, "position") == 0) return "at";
  return strcmp(field->name, "far_distance") == 0 ? "far" : field->name;
}

const lurk_field *lks_find_setting(lurk_def_type type, const char *name) {
  for (uint32_t i = 0; lurk_get_field(type, i); i++) {
    const lurk_field *field = lurk_get_field(type, i);
    if (strcmp(key_of(type, field), name) == 0) return is_setting(type, field) ? field : NULL;
  }
  return NULL;
}

void lks_allow_settings(lks_keys *keys, lurk_def_type type) {
  for (uint32_t i = 0; lurk_get_field(type, i); i++) {
    const lurk_field *field = lurk_get_field(type, i);
    if (is_setting(type, field)) lks_allow(keys, (const char *const[]){key_of(type, field), NULL});
  }
}

// A list of names, or one by itself.
static bool read_flags(lks_loader *loader, const lks_node *node, const lurk_field *field,
                       uint32_t *flags) {
  bool is_list = json_is_array(node->json);
  *flags = 0;
  for (size_t i = 0; i < (is_list ? json_array_size(node->json) : 1); i++) {
    lks_node item = is_list ? lks_item(node, i) : *node;
    uint32_t bit;
    if (!lks_read_choice(loader, &item, field->names, &bit)) return false;
    *flags |= 1U << bit;
  }
  return true;
}

// A list of layer numbers, a mask, or "all".
static bool read_layers(lks_loader *loader, const lks_node *node, uint32_t *mask) {
  *mask = lks_is_text(node->json, "all") ? LURK_ALL_LAYERS : 0;
  if (*mask) return true;
  if (json_is_number(node->json)) return lks_read_count(loader, node, LURK_ALL_LAYERS, mask);
  if (!json_is_array(node->json))
    return lks_expected(loader, node, "a list of layers from 0 to 31, a bit mask or \"all\"");
  for (size_t i = 0; i < json_array_size(node->json); i++) {
    lks_node item = lks_item(node, i);
    uint32_t layer;
    if (!lks_read_count(loader, &item, 31, &layer)) return false;
    *mask |= 1U << layer;
  }
  return true;
}

static bool read_optional_layers(lks_loader *loader, const lks_node *node, int64_t *layers) {
  *layers = LURK_WORLD_LAYERS;
  if (lks_is_text(node->json, "world")) return true;
  uint32_t mask;
  bool ok = read_layers(loader, node, &mask);
  *layers = mask;
  return ok;
}

static bool read_turn(lks_loader *loader, const lks_node *node, lurk_vec3 axis, lurk_quat *turn) {
  float degrees;
  if (!lks_read_coordinate(loader, node, &degrees)) return false;
  *turn = lurk_rotation(axis, degrees);
  return true;
}

static bool read_axis_and_turn(lks_loader *loader, const lks_node *node, lurk_quat *turn) {
  lks_node axis_node = lks_member(node, "axis"), degrees = lks_member(node, "degrees");
  lurk_vec3 axis;
  return lks_check_form(loader, node, &lks_turn_form) &&
         lks_read_point(loader, &axis_node, &axis) && read_turn(loader, &degrees, axis, turn);
}

static bool read_quaternion(lks_loader *loader, const lks_node *node, lurk_quat *turn) {
  float *parts[] = {&turn->x, &turn->y, &turn->z, &turn->w};
  for (size_t i = 0; i < LKS_COUNT(parts); i++) {
    lks_node item = lks_item(node, i);
    if (!lks_read_coordinate(loader, &item, parts[i])) return false;
  }
  return true;
}

static bool read_rotation(lks_loader *loader, const lks_node *node, lurk_quat *turn) {
  bool is_3d = loader->settings.space == LURK_3D;
  if (!is_3d || json_is_number(node->json)) {
    bool about_y = is_3d && loader->settings.up == LURK_UP_Y;
    return read_turn(loader, node, about_y ? lurk_xyz(0, 1, 0) : lurk_xyz(0, 0, 1), turn);
  }
  if (!json_is_object(node->json) && json_array_size(node->json) != 4)
    return lks_expected(loader, node, "degrees, {\"axis\", \"degrees\"} or [x, y, z, w]");
  if (!(json_is_object(node->json) ? read_axis_and_turn : read_quaternion)(loader, node, turn))
    return false;
  return turn->x != 0 || turn->y != 0 || turn->z != 0 || turn->w != 0 ||
         LKS_FAIL(loader, node, "an axis or a quaternion cannot be all zero");
}

static bool read_bool(lks_loader *loader, const lks_node *node, lurk_bool *value) {
  bool flag;
  bool ok = lks_read_bool(loader, node, &flag);
  *value = flag;
  return ok;
}

static bool read_count(lks_loader *loader, const lks_node *node, const lurk_field *field,
                       uint32_t *value) {
  double number;
  bool ok = lks_read_whole(loader, node, field->min, field->max, &number);
  *value = (uint32_t)number;
  return ok;
}

static bool read_float(lks_loader *loader, const lks_node *node, const lurk_field *field,
                       float *value) {
  double number;
  bool ok = lks_read_number(loader, node, field->min, field->max, &number);
  *value = (float)number;
  return ok;
}

typedef union any_value {
  uint32_t count;
  int64_t layers;
  float number;
  lurk_vec3 vector;
  lurk_quat rotation;
  lurk_id id;
} any_value;

static bool read_value(lks_loader *loader, const lks_node *node, const lurk_field *field,
                       any_value *value) {
  switch (field->type) {
  case LURK_FIELD_BOOL: return read_bool(loader, node, &value->count);
  case LURK_FIELD_COUNT: return read_count(loader, node, field, &value->count);
  case LURK_FIELD_FLOAT: return read_float(loader, node, field, &value->number);
  case LURK_FIELD_VEC3: return lks_read_point(loader, node, &value->vector);
  case LURK_FIELD_QUAT: return read_rotation(loader, node, &value->rotation);
  case LURK_FIELD_CHOICE: return lks_read_choice(loader, node, field->names, &value->count);
  case LURK_FIELD_FLAGS: return read_flags(loader, node, field, &value->count);
  case LURK_FIELD_LAYERS: return read_layers(loader, node, &value->count);
  case LURK_FIELD_OPTIONAL_LAYERS: return read_optional_layers(loader, node, &value->layers);
  case LURK_FIELD_ID:
    return json_is_null(node->json) || lks_read_actor_id(loader, node, &value->id);
  default: return LKS_FAIL(loader, node, "cannot be set from a file");
  }
}

bool lks_read_setting(lks_loader *loader, const lks_node *node, const lurk_field *field,
                      void *value) {
  any_value read = {.id = LURK_NONE};
  if (!read_value(loader, node, field, &read)) return false;
  memcpy(value, &read, field->size);
  return true;
}

bool lks_read_settings(lks_loader *loader, const lks_node *object, lurk_def_type type, void *def) {
  json_t *json = object->json;
  for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
    lks_node node = lks_member(object, json_object_iter_key(at));
    const lurk_field *field = lks_find_setting(type, node.key);
    if (field && !lks_read_setting(loader, &node, field, (char *)def + field->offset)) return false;
  }
  return true;
}

bool lks_check_settings(lks_loader *loader, const lks_node *object, lurk_def_type type) {
  lks_keys keys = {0};
  lks_allow_settings(&keys, type);
  return lks_check_keys(loader, object, &keys);
}
