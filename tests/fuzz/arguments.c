#include "arguments.h"

#include <math.h>
#include <string.h>

session run_of;

bool is_wild(void) { return roll(64) < run_of.wildness; }

lurk_id *new_id(pool which) {
  lurk_id *ids = run_of.ids[which];
  uint32_t *issued = &run_of.issued[which];
  // A call that failed has left its place empty.
  if (*issued == 0 || ids[(*issued - 1) % POOL_SIZE]) ids[(*issued)++ % POOL_SIZE] = LURK_NONE;
  return &ids[(*issued - 1) % POOL_SIZE];
}

static lurk_id recent_id(pool which) {
  return run_of.ids[which][roll(run_of.issued[which]) % POOL_SIZE];
}

lurk_id any_id(pool which) {
  lurk_id id = recent_id(which);
  if (!is_wild()) return lurk_exists(run_of.world, id) ? id : recent_id(which);
  return roll(2) ? recent_id(roll(HOOKS + 1)) : id ^ (lurk_id)1 << roll(64);
}

lurk_id any_walker(void) { return any_id(roll(2) ? ACTORS : NAVMESHES); }

float any_real(float usual) {
  float value = usual * (float)roll(17) / 16;
  return is_wild() ? (float)awkward_real(value) : value;
}

uint32_t any_below(uint32_t usual) {
  uint32_t value = roll(usual);
  return is_wild() ? awkward_integer(value) : value;
}

// On a coarse grid, so that things often touch, line up and coincide.
static lurk_vec3 any_within(float reach) {
  float x = any_real(2 * reach) - reach, y = any_real(2 * reach) - reach;
  float height = roll(4) ? 0 : any_real(2);
  if (roll(4) == 0) x += (float)roll(1000) / 999;
  if (run_of.def.space == LURK_2D) return lurk_xyz(x, y, is_wild() ? height : 0);
  return run_of.def.up == LURK_UP_Y ? lurk_xyz(x, height, y) : lurk_xyz(x, y, height);
}

lurk_vec3 any_point(void) { return any_within(8); }
lurk_vec3 any_offset(void) { return any_within(2); }

uint32_t fill_points(lurk_vec3 points[MOST_POINTS], lurk_vec3 (*any)(void)) {
  for (uint32_t i = 0; i < MOST_POINTS; i++) points[i] = i < 8 ? any() : any_point();
  return roll(8) ? 3 + roll(4) : roll(MOST_POINTS + 1);
}

lurk_quat any_rotation(void) {
  bool is_y_up = run_of.def.space == LURK_3D && run_of.def.up == LURK_UP_Y;
  lurk_vec3 axis = roll(8) ? lurk_xyz(0, is_y_up, !is_y_up) : any_offset();
  lurk_quat rotation = lurk_rotation(axis, any_real(360));
  if (is_wild()) rotation.w = (float)awkward_real(rotation.w);
  return rotation;
}

const char *any_name(void) {
  static const char *const usual[] = {"a", "b", "c", "d"}, *const odd[] = {NULL, "", "%s%n \xFF"};
  static char longest[LURK_MAX_NAME + 2];
  memset(longest, 'n', LURK_MAX_NAME + 1);
  if (!is_wild()) return ANY_OF(usual);
  return roll(2) ? ANY_OF(odd) : longest + roll(2);
}

static bool measures_an_array(const char *name) {
  return strstr(name, "count") || strstr(name, "stride") || strcmp(name, "columns") == 0 ||
         strcmp(name, "rows") == 0;
}

static uint32_t any_word(const lurk_field *field) {
  uint32_t names = 0;
  while (field->names && field->names[names]) names++;
  switch (field->type) {
  case LURK_FIELD_BOOL: return any_below(2);
  case LURK_FIELD_CHOICE: return any_below(names);
  case LURK_FIELD_FLAGS: return any_below(1U << names);
  default: return (uint32_t)field->min + any_below(field->max > field->min ? 4 : 1 + roll(4));
  }
}

static float any_setting(const lurk_field *field) {
  if (is_wild()) return (float)(roll(2) ? field->min : field->max);
  return any_real(field->initial[0] > 0 ? 2 * (float)field->initial[0] : 2);
}

static void vary_field(const lurk_field *field, void *at) {
  switch (field->type) {
  case LURK_FIELD_FLOAT: *(float *)at = any_setting(field); break;
  case LURK_FIELD_VEC3: *(lurk_vec3 *)at = any_point(); break;
  case LURK_FIELD_QUAT: *(lurk_quat *)at = any_rotation(); break;
  case LURK_FIELD_OPTIONAL_LAYERS: *(int64_t *)at = (int64_t)any_below(5) - 1; break;
  case LURK_FIELD_USER: *(uint64_t *)at = any_below(100); break;
  case LURK_FIELD_NAME: *(const char **)at = any_name(); break;
  case LURK_FIELD_ID:
    *(lurk_id *)at = any_id(strcmp(field->name, "navmesh") == 0 ? NAVMESHES : ACTORS);
    break;
  case LURK_FIELD_POINTER:
  case LURK_FIELD_BYTES: break;
  default:
    if (!measures_an_array(field->name)) *(uint32_t *)at = any_word(field);
  }
}

void vary(lurk_def_type type, void *def) {
  const lurk_field *field;
  for (uint32_t i = 0; (field = lurk_get_field(type, i)) != NULL; i++)
    if (roll(6) == 0 && (strcmp(field->name, "reserved") != 0 || is_wild()))
      vary_field(field, (char *)def + field->offset);
  if (is_wild() && roll(16) == 0) ((lurk_stamp *)def)->cookie++;
}
