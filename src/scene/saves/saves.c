// The public calls that save, restore and hash a scene.
#include "fingerprints.h"
#include "restore.h"

#include <stdlib.h>

static bool accepted(lks_loader *loader, lurk_status status) {
  return status == LURK_OK || LKS_REFUSE(loader, status, "%s", lurk_get_error(loader->world));
}

// A snapshot refers to navmeshes, so they are made first.
static bool get_ready(lks_loader *loader) {
  loader->status = lurk_prepare_scene(loader->scene);
  if (loader->status != LURK_OK) loader->error = loader->scene->error;
  return loader->status == LURK_OK && lks_fingerprint_roles(loader);
}

static bool save(lks_loader *loader, lks_list *note, void *bytes, uint32_t capacity,
                 uint32_t *count) {
  if (loader->scene->notes_tick > loader->scene->info.tick)
    return LKS_REFUSE(loader, LURK_ERROR_BUSY,
                      "the latest step failed part of the way through; step again before saving");
  if (!get_ready(loader) || !lks_write_record(loader, note) ||
      !accepted(loader, lurk_save_snapshot(loader->world, note->items, (uint32_t)note->count, bytes,
                                           capacity, count)))
    return false;
  return *count <= LURK_MAX_SAVE_BYTES ||
         LKS_REFUSE(loader, LURK_ERROR_LIMIT, "the save would be larger than the limit of %u MiB",
                    LURK_MAX_SAVE_BYTES >> 20);
}

lurk_status lurk_save_scene(lurk_scene *scene, void *bytes, uint32_t capacity, uint32_t *count) {
  if (!scene) return lks_refuse_null(scene, __func__);
  lks_loader loader = lks_resume(scene);
  lks_list note = {0};
  save(&loader, &note, bytes, capacity, count);
  free(note.items);
  return lks_finish(&loader);
}

static bool check_strictly(lks_loader *loader) {
  const char *first = lurk_get_scene_mismatch(loader->scene, 0);
  return !first || LKS_REFUSE(loader, LURK_ERROR_ARGUMENT,
                              "a strict restore needs all to match, but %s", first);
}

static bool restore_scene(lks_restore *r, const void *bytes, uint32_t count, bool strict) {
  lks_loader *loader = &r->loader;
  const void *note;
  uint32_t size;
  loader->status = lurk_find_snapshot_note(bytes, count, &note, &size, &loader->error);
  if (loader->status != LURK_OK || !lks_read_record(loader, note, size, &r->record) ||
      !lks_fingerprint_roles(loader) || !lks_compare_save(r) ||
      (strict && !check_strictly(loader)) || !get_ready(loader))
    return false;
  lurk_status status = lurk_restore_snapshot(loader->world, bytes, count, strict);
  return lks_list_world_mismatches(loader) && accepted(loader, status) && lks_take_up_save(r);
}

lurk_status lurk_restore_scene(lurk_scene *scene, const void *bytes, uint32_t count, bool strict) {
  if (!scene) return lks_refuse_null(scene, __func__);
  lks_restore restore = {.loader = lks_resume(scene)};
  scene->mismatches.count = 0;
  restore_scene(&restore, bytes, count, strict);
  free(restore.record.actors);
  free(restore.record.props);
  free((void *)restore.matches);
  free((void *)restore.prop_matches);
  free(restore.dropped.items);
  return lks_finish(&restore.loader);
}

// The rest of the scene's state follows from the world's time and its actors.
lurk_status lurk_get_scene_hash(lurk_scene *scene, uint64_t *hash) {
  if (!scene) return lks_refuse_null(scene, __func__);
  lks_loader loader = lks_resume(scene);
  if (!accepted(&loader, lurk_get_hash(scene->world, hash))) return lks_finish(&loader);
  const lks_wait *waits = scene->navigation.waits;
  for (uint32_t i = 0; waits && i < scene->cast_size; i++)
    if (waits[i].link) *hash = lks_mix(lks_mix(lks_mix(*hash, i), waits[i].link), waits[i].tick);
  const lks_action *actions = lks_actions(scene);
  for (size_t i = 0; i < scene->overdue.count; i++)
    *hash = lks_mix(*hash, actions[lks_overdue(scene)[i]].as.spawn.index);
  return LURK_OK;
}
