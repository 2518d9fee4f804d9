// Kinds and their settings.
#include "base/stream.h"
#include "world/world.h"

#include <string.h>

#define SETTING(type, member)                                                                      \
  { LURK_DEF_##type, offsetof(lk_settings, member) }

// The defs that a kind can hold. A row's index is its bit in `present`.
static const struct {
  lurk_def_type type;
  size_t offset;
} holdable[] = {
    SETTING(ENEMY, enemy),         SETTING(ATTACK, attack),       SETTING(ANGEL, angel),
    SETTING(ACTOR, actor),         SETTING(MOVEMENT, movement),   SETTING(SIGHT, sight),
    SETTING(HEARING, hearing),     SETTING(TOUCH, touch),         SETTING(HEALTH, health),
    SETTING(VIGILANCE, vigilance), SETTING(AWARENESS, awareness), SETTING(SEARCH, search)};

static uint32_t row_of(lurk_def_type type) {
  for (uint32_t i = 0; i < LK_COUNT(holdable); i++)
    if (holdable[i].type == type) return i;
  return LK_NO;
}

lk_breed *lk_breed_of(const lurk_world *world, lurk_id kind) {
  return world && lk_ids_has(&world->kind_ids, kind) ? world->breeds.at[lk_id_index(kind)] : NULL;
}

lurk_status lk_find_breed(lurk_world *world, lurk_id kind, const char *what, lk_breed **breed) {
  uint32_t index;
  LK_TRY(lk_ids_find(&world->context, &world->kind_ids, kind, what, &index));
  *breed = world->breeds.at[index];
  return LURK_OK;
}

static void free_breed(lurk_world *world, lk_breed *breed) {
  if (!breed) return;
  lk_free_chart(breed->chart);
  lk_release(&world->context, breed->name);
  lk_release(&world->context, breed);
}

void lk_release_kinds(lurk_world *world) {
  for (uint32_t i = 0; i < world->kind_ids.slots.count; i++) free_breed(world, world->breeds.at[i]);
  lk_release(&world->context, world->breeds.at);
  lk_release(&world->context, world->name_hashes.at);
  lk_ids_release(&world->context, &world->kind_ids);
}

static uint32_t hash_of(const char *name) { return (uint32_t)lk_hash_bytes(name, strlen(name)); }

static lurk_status check_name(lurk_world *world, const char *name) {
  LK_TRY(lk_need(world, name));
  if (!*name || strlen(name) > LURK_MAX_NAME)
    return lk_refuse(&world->context, "name must be from 1 to %d bytes long", LURK_MAX_NAME);
  if (lurk_find_kind(world, name) == LURK_NONE) return LURK_OK;
  return lk_refuse(&world->context, "there is already a kind \"%s\"", name);
}

lurk_status lurk_add_kind(lurk_world *world, const char *name, lurk_id base, lurk_id *id) {
  if (id) *id = LURK_NONE;
  LK_NEED_WORLD(world);
  lk_context *context = &world->context;
  lk_breed *parent = NULL;
  uint32_t index;
  LK_TRY(check_name(world, name));
  if (base != LURK_NONE) LK_TRY(lk_find_breed(world, base, "base", &parent));
  LK_TRY(lk_ids_prepare(context, &world->kind_ids, &index));
  lk_breed *breed = lk_allocate_zeroed(context, 1, sizeof *breed);
  if (breed) breed->chart = lk_make_chart(context, &world->host, parent ? parent->chart : NULL);
  if (!breed || !breed->chart || !lk_copy_name(context, name, &breed->name) ||
      !lk_reserve(context, world->name_hashes, index + 1) ||
      // NOLINTNEXTLINE(bugprone-sizeof-expression): the array does hold pointers.
      !lk_reserve(context, world->breeds, index + 1)) {
    free_breed(world, breed);
    return lk_out_of_memory(context);
  }
  if (parent) breed->settings = parent->settings;
  breed->settings.actor.sight_points = breed->settings.sight_points;
  world->breeds.at[index] = breed;
  world->name_hashes.at[index] = hash_of(name);
  lurk_id made = lk_ids_issue(&world->kind_ids);
  if (id) *id = made;
  return LURK_OK;
}

lurk_status lurk_remove_kind(lurk_world *world, lurk_id kind) {
  LK_NEED_WORLD(world);
  lk_breed *breed;
  LK_TRY(lk_find_breed(world, kind, "kind", &breed));
  if (breed->chart->machine_count > 0)
    return lk_fail(&world->context, LURK_ERROR_BUSY, "the kind \"%s\" is in use", breed->name);
  lk_blank_states(world, breed->chart);
  free_breed(world, breed);
  world->breeds.at[lk_id_index(kind)] = NULL;
  lk_ids_remove(&world->kind_ids, lk_id_index(kind));
  return LURK_OK;
}

lurk_id lurk_find_kind(const lurk_world *world, const char *name) {
  if (!world || !name) return LURK_NONE;
  for (uint32_t i = 0, hash = hash_of(name); i < world->kind_ids.slots.count; i++)
    if (world->name_hashes.at[i] == hash && world->breeds.at[i] &&
        strcmp(world->breeds.at[i]->name, name) == 0)
      return lk_ids_at(&world->kind_ids, i);
  return LURK_NONE;
}

const char *lurk_get_kind_name(const lurk_world *world, lurk_id kind) {
  const lk_breed *breed = lk_breed_of(world, kind);
  return breed ? breed->name : NULL;
}

lurk_chart *lurk_get_chart(lurk_world *world, lurk_id kind) {
  const lk_breed *breed = lk_breed_of(world, kind);
  return breed ? breed->chart : NULL;
}

static lurk_status find_row(lurk_world *world, lurk_def_type type, uint32_t *row) {
  *row = row_of(type);
  if (*row != LK_NO) return LURK_OK;
  const char *name = lurk_def_name(type);
  if (name) return lk_refuse(&world->context, "a kind holds no %s def", name);
  return lk_refuse(&world->context,
                   "the def has no known type: start it from its lurk_default_* function");
}

static lurk_status find_setting(lurk_world *world, lurk_id kind, const void *def, lk_breed **breed,
                                uint32_t *row) {
  LK_NEED_WORLD(world);
  LK_TRY(lk_find_breed(world, kind, "kind", breed));
  LK_TRY(lk_need(world, def));
  return find_row(world, lk_type_of_def(def), row);
}

// The kind keeps its own copy of the sight points. Spawning gives the name.
static lurk_status adopt_actor(lurk_world *world, lk_settings *settings, lurk_actor_def *def) {
  LK_TRY(lk_check_vectors(&world->context, "actor.sight_points", def->sight_points,
                          def->sight_point_count));
  if (def->sight_point_count > 0)
    memmove(settings->sight_points, def->sight_points, def->sight_point_count * sizeof(lurk_vec3));
  def->sight_points = settings->sight_points;
  def->name = NULL;
  return LURK_OK;
}

static void wake_kind(lurk_world *world, const lk_breed *breed) {
  for (uint32_t i = 0; breed->chart->machine_count > 0 && i < lk_body_count(&world->bodies); i++)
    if (world->brains.at[i] && world->brains.at[i]->chart == breed->chart) lk_wake_actor(world, i);
}

lurk_status lurk_set_settings(lurk_world *world, lurk_id kind, const void *def) {
  lk_breed *breed;
  uint32_t row;
  LK_TRY(find_setting(world, kind, def, &breed, &row));
  union {
    uint64_t words[LK_LARGEST_DEF / sizeof(uint64_t)];
    lurk_actor_def actor;
  } whole;
  lurk_def_type type = holdable[row].type;
  LK_TRY(lk_read(world, type, def, &whole));
  if (type == LURK_DEF_ACTOR) LK_TRY(adopt_actor(world, &breed->settings, &whole.actor));
  memcpy((char *)&breed->settings + holdable[row].offset, &whole, lk_table_of(type)->size);
  breed->settings.present |= 1u << row;
  wake_kind(world, breed);
  return LURK_OK;
}

void *lk_setting_of(const lurk_world *world, lk_settings *settings, lurk_def_type type) {
  uint32_t row = row_of(type);
  if (row == LK_NO) return NULL;
  void *own = (char *)settings + holdable[row].offset;
  if (!(settings->present >> row & 1)) lurk_init_def(world, type, own, lk_table_of(type)->size);
  return own;
}

lurk_status lurk_get_settings(lurk_world *world, lurk_id kind, void *def) {
  lk_breed *breed;
  uint32_t row;
  LK_TRY(find_setting(world, kind, def, &breed, &row));
  lurk_def_type type = holdable[row].type;
  const void *own = lk_setting_of(world, &breed->settings, type);
  return lk_write_def(&world->context, type, own, def, ((const lurk_stamp *)def)->size);
}

bool lurk_has_settings(const lurk_world *world, lurk_id kind, lurk_def_type type) {
  const lk_breed *breed = lk_breed_of(world, kind);
  return breed && row_of(type) != LK_NO && breed->settings.present >> row_of(type) & 1;
}

lurk_status lurk_remove_settings(lurk_world *world, lurk_id kind, lurk_def_type type) {
  LK_NEED_WORLD(world);
  lk_breed *breed;
  uint32_t row;
  LK_TRY(lk_find_breed(world, kind, "kind", &breed));
  LK_TRY(find_row(world, type, &row));
  breed->settings.present &= ~(1u << row);
  wake_kind(world, breed);
  return LURK_OK;
}
