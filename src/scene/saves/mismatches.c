// How a save differs from the file as it is now.
#include "restore.h"
#include "text/files.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// More are left out of the list.
enum { MOST_MISMATCHES = 1000 };

bool lks_report_mismatch(lks_loader *loader, const char *format, ...) {
  lks_list *list = &loader->scene->mismatches;
  if (list->count == MOST_MISMATCHES) return true;
  lurk_message *message = lks_append(loader, list, 1, sizeof *message);
  if (!message) return false;
  va_list arguments;
  va_start(arguments, format);
  lks_format(message, format, arguments);
  va_end(arguments);
  return true;
}

static bool match_actors(lks_restore *r) {
  const lurk_scene *scene = r->loader.scene;
  r->matches = lks_allocate(&r->loader, scene->cast_size, sizeof(const lks_saved_actor *));
  if (!r->matches) return false;
  for (uint32_t i = 0; i < r->record.actor_count; i++) {
    const lks_saved_actor *saved = &r->record.actors[i], **slot;
    const json_t *number = json_object_get(scene->actor_numbers, saved->name);
    if (number && saved->flags != LKS_WAS_DROPPED)
      slot = &r->matches[json_integer_value(number)];
    else
      slot = lks_append(&r->loader, &r->dropped, 1, sizeof(const lks_saved_actor *));
    if (!slot) return false;
    if (*slot)
      return LKS_REFUSE(&r->loader, LURK_ERROR_ARGUMENT,
                        "the save is damaged: it has two actors named \"%.60s\"", saved->name);
    *slot = saved;
  }
  return true;
}

// A scene has no identity but its content, since files get copied and renamed. Spawned actors do
// not count, as one small edit can make thousands.
static bool is_same_scene(const lks_restore *r) {
  const lurk_scene *scene = r->loader.scene;
  uint64_t then = 0, now = 0, shared = 0;
  for (uint32_t i = 0; i < r->record.actor_count; i++) then += r->record.actors[i].flags == 0;
  for (; now < scene->cast_size && !scene->actors[now].is_spawned; now++)
    shared += r->matches[now] != NULL;
  bool is_akin = strcmp(r->record.file_name, lks_file_name(scene->path)) == 0 ||
                 r->record.file_prints[LKS_GROUND] == scene->file_prints[LKS_GROUND];
  return is_akin ? shared > 0 || then == 0 || now == 0 : 4 * shared > then + now;
}

static bool compare_sections(lks_restore *r) {
  // The world reports on the ground.
  static const char *const texts[LKS_SECTION_COUNT] = {
      [LKS_SCRIPT] = "the script is not as it was; the new one goes on from the saved time",
      [LKS_ATTITUDES] = "\"attitudes\" is not as it was; the saved attitudes hold",
      [LKS_BLOCKING] = "\"blocking_layers\" is not as it was; the saved layers hold",
      [LKS_SEED] = "\"seed\" is not as it was; brains keep their saved random streams",
      [LKS_CARRIED] = "the solids that actors carry are not as they were; the saved ones hold",
      [LKS_WAITS] = "the links' \"seconds\" are not as they were; waits under way end as saved",
      [LKS_AMBIENT] = "\"ambient\" is not as it was; the new one holds"};
  const lurk_scene *scene = r->loader.scene;
  for (int i = 0; i < LKS_SECTION_COUNT; i++)
    if (texts[i] && r->record.file_prints[i] != scene->file_prints[i] &&
        !lks_report_mismatch(&r->loader, "%s", texts[i]))
      return false;
  return r->record.rate == scene->info.rate ||
         lks_report_mismatch(&r->loader,
                             "\"rate\" was %g and is now %g; the run goes on from the saved time",
                             r->record.rate, scene->info.rate);
}

static bool compare_actor(lks_restore *r, uint32_t index) {
  static const char *const names[LKS_PART_COUNT] = {
      "kind",  "start", "facing", "body",      "movement",  "health", "sight",    "hearing",
      "touch", "view",  "patrol", "awareness", "alertness", "light",  "vigilance"};
  const lurk_scene *scene = r->loader.scene;
  const char *name = scene->actors[index].name;
  const lks_saved_actor *saved = r->matches[index];
  if (!saved)
    return lks_report_mismatch(&r->loader, "the actor \"%.60s\" is new, and joins the scene", name);
  char parts[256] = "";
  size_t length = 0;
  for (int i = 0; i < LKS_PART_COUNT; i++)
    if (saved->print.parts[i] != scene->role_prints[index].parts[i])
      length += (size_t)snprintf(parts + length, sizeof parts - length, "%s%s", length ? ", " : "",
                                 names[i]);
  return length == 0 ||
         lks_report_mismatch(&r->loader, "the actor \"%.60s\" is not set up as it was: %s", name,
                             parts);
}

static bool compare_actors(lks_restore *r) {
  const lks_saved_actor **dropped = r->dropped.items, *latest = NULL;
  for (size_t i = 0; i < r->dropped.count; i++)
    if (dropped[i]->flags != LKS_WAS_DROPPED &&
        !lks_report_mismatch(&r->loader,
                             "the actor \"%.60s\" is no longer in the scene, and is removed",
                             dropped[i]->name))
      return false;
  bool is_reordered = false;
  for (uint32_t i = 0; i < r->loader.scene->cast_size; i++) {
    if (!compare_actor(r, i)) return false;
    if (!r->matches[i]) continue;
    is_reordered |= latest && r->matches[i] < latest;
    latest = r->matches[i];
  }
  return !is_reordered ||
         lks_report_mismatch(&r->loader,
                             "the actors are in another order; they are matched by name");
}

bool lks_compare_save(lks_restore *restore) {
  if (!match_actors(restore)) return false;
  if (!is_same_scene(restore))
    return LKS_REFUSE(
        &restore->loader, LURK_ERROR_ARGUMENT,
        "the save is of another scene (\"%.60s\"): too few of its actors are in %.60s",
        restore->record.file_name, lks_file_name(restore->loader.scene->path));
  return compare_sections(restore) && compare_actors(restore) && lks_compare_props(restore);
}

bool lks_list_world_mismatches(lks_loader *loader) {
  uint32_t count = 0;
  lurk_get_mismatches(loader->world, NULL, 0, &count);
  if (count == 0) return true;
  lurk_mismatch *found = lks_allocate(loader, count, sizeof *found);
  bool ok = found != NULL, is_explained = loader->scene->mismatches.count > 0;
  if (ok) lurk_get_mismatches(loader->world, found, count, &count);
  // The actors of a kind that is gone do not stay brainless: they get the kind that they have now.
  for (uint32_t i = 0; ok && i < count; i++)
    if (found[i].type != LURK_MISMATCH_KIND || !is_explained)
      ok = lks_report_mismatch(loader, "%s", found[i].text);
  free(found);
  return ok;
}

const char *lurk_get_scene_mismatch(const lurk_scene *scene, uint32_t index) {
  if (!scene || index >= scene->mismatches.count) return NULL;
  return ((const lurk_message *)scene->mismatches.items)[index].text;
}
