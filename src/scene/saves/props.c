// Matching a save's props with the file's, and giving the restored world the edits.
#include "restore.h"
#include "script/play.h"

#include <string.h>

void lks_fingerprint_prop(const lurk_scene *scene, const lks_prop *prop,
                          uint64_t prints[LKS_MAX_PROP_FIELDS]) {
  const lks_sort *sort = &lks_sorts[prop->sort];
  lks_prop_def blank;
  lurk_init_def(scene->world, sort->type, &blank, sort->size);
  for (uint32_t i = 0; i < LKS_MAX_PROP_FIELDS; i++) {
    const lurk_field *field = lurk_get_field(sort->type, i);
    prints[i] =
        field && !prop->door_print ? lks_fingerprint_field(scene, field, &prop->def, &blank) : 0;
  }
  prints[0] += prop->door_print;
}

// Those that share a name are matched in order. None before `*first` is still free.
static lks_saved_prop *claim(lks_record *record, const lks_prop *prop, uint32_t *first) {
  while (*first < record->prop_count && record->props[*first].is_matched) ++*first;
  for (uint32_t i = *first; i < record->prop_count; i++) {
    lks_saved_prop *saved = &record->props[i];
    if (saved->is_matched || saved->sort != prop->sort ||
        strcmp(saved->name, prop->listed.name) != 0)
      continue;
    saved->is_matched = true;
    return saved;
  }
  return NULL;
}

static bool compare_prop(lks_loader *loader, const lks_prop *prop, const lks_saved_prop *saved) {
  const char *noun = lks_sorts[prop->sort].noun, *name = prop->listed.name;
  if (!saved) return lks_report_mismatch(loader, "the %s \"%.60s\" is new", noun, name);
  uint64_t prints[LKS_MAX_PROP_FIELDS];
  lks_fingerprint_prop(loader->scene, prop, prints);
  return memcmp(prints, saved->prints, sizeof prints) == 0 ||
         lks_report_mismatch(loader, "the %s \"%.60s\" is not as it was; the new settings hold",
                             noun, name);
}

bool lks_compare_props(lks_restore *r) {
  const lurk_scene *scene = r->loader.scene;
  r->prop_matches = lks_allocate(&r->loader, scene->info.prop_count, sizeof(lks_saved_prop *));
  if (!r->prop_matches) return false;
  for (uint32_t i = 0, first = 0; i < scene->info.prop_count; i++) {
    r->prop_matches[i] = claim(&r->record, &lks_props(scene)[i], &first);
    if (!compare_prop(&r->loader, &lks_props(scene)[i], r->prop_matches[i])) return false;
  }
  for (uint32_t i = 0; i < r->record.prop_count; i++) {
    const lks_saved_prop *saved = &r->record.props[i];
    if (!saved->is_matched &&
        !lks_report_mismatch(&r->loader,
                             "the %s \"%.60s\" is no longer in the scene, and is removed",
                             lks_sorts[saved->sort].noun, saved->name))
      return false;
  }
  return true;
}

// A forged save could give a prop the id of anything.
static lurk_id id_of(lurk_world *world, const lks_saved_prop *saved) {
  lks_prop_def def;
  bool is_sound = saved && (!lurk_exists(world, saved->id) || !lks_sorts[saved->sort].get ||
                            lks_sorts[saved->sort].get(world, saved->id, &def) == LURK_OK);
  return is_sound ? saved->id : LURK_NONE;
}

void lks_recall_props(const lks_restore *r) {
  const lurk_scene *scene = r->loader.scene;
  for (uint32_t i = 0; i < scene->info.prop_count; i++)
    lks_props(scene)[i].listed.id = id_of(scene->world, r->prop_matches[i]);
}

// What the script had done by now goes on top: all of it, or just what it did to one field.
static lurk_status replay(const lurk_scene *scene, uint32_t index, const lurk_field *field) {
  lurk_status status = LURK_OK;
  for (size_t i = 0; status == LURK_OK && i < scene->next_action; i++) {
    lks_action action = lks_actions(scene)[i];
    if (action.prop != index + 1 || !action.play) continue;
    if (field && (action.play != lks_play_patch_prop || action.as.patch.field != field)) continue;
    if (lks_resolve_action(scene, &action)) status = action.play(scene->world, &action);
  }
  return status;
}

// Only the fields that were edited change, so a lamp that was put out stays out when it is moved.
static lurk_status refit(const lurk_scene *scene, uint32_t index, const lks_saved_prop *saved) {
  lks_prop *prop = &lks_props(scene)[index];
  const lks_sort *sort = &lks_sorts[prop->sort];
  lks_prop_def now, wanted;
  if (!lurk_exists(scene->world, prop->listed.id)) return LURK_OK;
  uint64_t prints[LKS_MAX_PROP_FIELDS];
  lks_fingerprint_prop(scene, prop, prints);
  if (memcmp(prints, saved->prints, sizeof prints) == 0) return LURK_OK;
  if (!sort->set || !lks_resolve_prop(scene, prop, &wanted)) {
    lurk_status status = sort->remove(scene->world, prop->listed.id);
    return status == LURK_OK ? lks_place_prop(scene, prop) : status;
  }
  lurk_status status = sort->get(scene->world, prop->listed.id, &now);
  for (uint32_t i = 0; i < LKS_MAX_PROP_FIELDS; i++) {
    const lurk_field *field = lurk_get_field(sort->type, i);
    if (field && prints[i] != saved->prints[i])
      memcpy((char *)&now + field->offset, (char *)&wanted + field->offset, field->size);
  }
  if (status == LURK_OK) status = sort->set(scene->world, prop->listed.id, &now);
  for (uint32_t i = 0; status == LURK_OK && i < LKS_MAX_PROP_FIELDS; i++)
    if (lurk_get_field(sort->type, i) && prints[i] != saved->prints[i])
      status = replay(scene, index, lurk_get_field(sort->type, i));
  return status;
}

static lurk_status edit_prop(const lks_restore *r, uint32_t index) {
  const lurk_scene *scene = r->loader.scene;
  lks_prop *prop = &lks_props(scene)[index];
  if (prop->listed.id) return refit(scene, index, r->prop_matches[index]);
  if (prop->listed.is_added) return LURK_OK;
  lurk_status status = lks_place_prop(scene, prop);
  return status == LURK_OK ? replay(scene, index, NULL) : status;
}

static lurk_status edit_ambient(const lks_restore *r) {
  const lurk_scene *scene = r->loader.scene;
  if (r->record.file_prints[LKS_AMBIENT] == scene->file_prints[LKS_AMBIENT]) return LURK_OK;
  float ambient = scene->ambient;
  const lks_action *actions = lks_actions(scene);
  for (size_t i = 0; i < scene->next_action; i++)
    if (actions[i].play == lks_play_ambient) ambient = actions[i].as.amount;
  return lurk_set_ambient(scene->world, ambient);
}

bool lks_edit_props(lks_restore *r) {
  lurk_world *world = r->loader.world;
  lurk_status status = edit_ambient(r);
  for (uint32_t i = 0; status == LURK_OK && i < r->record.prop_count; i++) {
    const lks_saved_prop *saved = &r->record.props[i];
    if (!saved->is_matched && lurk_exists(world, id_of(world, saved)))
      status = lks_sorts[saved->sort].remove(world, saved->id);
  }
  for (uint32_t i = 0; status == LURK_OK && i < r->loader.scene->info.prop_count; i++)
    status = edit_prop(r, i);
  return status == LURK_OK || LKS_REFUSE(&r->loader, status, "%s", lurk_get_error(world));
}
