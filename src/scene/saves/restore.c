// Bringing a scene into line with the world that it has just restored, and that world with the
// file.
#include "restore.h"

#include "script/play.h"
#include "walking/navigation.h"

#include <stdlib.h>
#include <string.h>

static bool accepted(lks_loader *loader, uint32_t index, lurk_status status) {
  return status == LURK_OK ||
         LKS_REFUSE(loader, status, "the actor \"%.60s\": %s", loader->scene->actors[index].name,
                    lurk_get_error(loader->world));
}

// The tick, at the file's rate, that goes with one of the save's.
static uint64_t convert_tick(const lks_restore *restore, uint64_t tick) {
  double then = restore->record.rate, now = restore->loader.scene->info.rate;
  return then == now ? tick : (uint64_t)lks_whole_ticks((double)tick / then, now);
}

// The old array stays with the scene. Null stays null, and a failure is left in the status.
static void *widen(lks_loader *loader, void *items, size_t count, size_t size) {
  void *wider = items ? lks_keep(loader, count, size) : NULL;
  return wider ? memcpy(wider, items, loader->scene->cast_size * size) : items;
}

// Those that the file has dropped are listed last, so that their closing events have names.
static bool list_dropped(lks_restore *r) {
  lks_loader *loader = &r->loader;
  lurk_scene *scene = loader->scene;
  lks_navigation *navigation = &scene->navigation;
  size_t count = scene->cast_size + r->dropped.count;
  scene->info.actor_count = scene->cast_size;
  scene->dropped_at = scene->info.tick;
  if (r->dropped.count == 0) return true;
  scene->actors = widen(loader, scene->actors, count, sizeof *scene->actors);
  scene->roles = widen(loader, scene->roles, count, sizeof *scene->roles);
  navigation->walks = widen(loader, navigation->walks, count, sizeof *navigation->walks);
  navigation->waits = widen(loader, navigation->waits, count, sizeof *navigation->waits);
  for (size_t i = 0; loader->status == LURK_OK && i < r->dropped.count; i++) {
    const lks_saved_actor *saved = ((const lks_saved_actor **)r->dropped.items)[i];
    const char *name = lks_keep_text(loader, saved->name);
    if (name)
      scene->actors[scene->info.actor_count++] =
          (lurk_scene_actor){.id = saved->id, .name = name, .kind = ""};
  }
  return loader->status == LURK_OK;
}

static void recall_actors(const lks_restore *r) {
  lurk_scene *scene = r->loader.scene;
  for (uint32_t i = 0; i < scene->cast_size; i++) {
    const lks_saved_actor *saved = r->matches[i];
    lks_wait wait = {0};
    if (saved && saved->wait.link)
      wait = (lks_wait){saved->wait.link, convert_tick(r, saved->wait.tick)};
    if (scene->navigation.waits) scene->navigation.waits[i] = wait;
    scene->actors[i].id = saved ? saved->id : LURK_NONE;
    scene->actors[i].is_waiting = false;
  }
}

static lurk_status renumber(const lurk_scene *scene, uint32_t index) {
  lurk_id id = scene->actors[index].id;
  lurk_actor_def def;
  if (!lurk_exists(scene->world, id)) return LURK_OK;
  lurk_status status = lurk_get_actor(scene->world, id, &def);
  if (status != LURK_OK || def.user == index + 1) return status;
  def.user = index + 1;
  def.name = scene->actors[index].name;
  return lurk_set_actor(scene->world, id, &def);
}

static bool joins(const lks_restore *r, uint32_t index) {
  return index < r->loader.scene->cast_size && !r->loader.scene->actors[index].is_spawned &&
         !(r->matches[index] && r->matches[index]->id);
}

// All come and go before any is equipped, since a sensor may name any of them.
static lurk_status admit(const lks_restore *r, uint32_t index) {
  lurk_scene *scene = r->loader.scene;
  lurk_id *id = &scene->actors[index].id;
  if (joins(r, index)) {
    lurk_actor_def def = lurk_default_actor(scene->world);
    return lurk_add_actor(scene->world, &def, id);
  }
  lurk_status status = renumber(scene, index);
  if (status != LURK_OK || index < scene->cast_size || !lurk_exists(scene->world, *id))
    return status;
  return lurk_remove_actor(scene->world, *id);
}

static lurk_status equip(const lks_restore *r, uint32_t index) {
  const lurk_scene *scene = r->loader.scene;
  lurk_id id = scene->actors[index].id;
  if (!lurk_exists(scene->world, id)) return LURK_OK;
  if (!joins(r, index)) return lks_refit_actor(scene, index, &r->matches[index]->print);
  lks_blueprint plan;
  lks_recall_blueprint(scene, index, &plan);
  return lks_equip_actor(scene, index, id, &plan);
}

// What the script had set goes back on top of the file's new settings.
static bool replay_settings(lks_restore *r) {
  lurk_scene *scene = r->loader.scene;
  for (size_t i = 0; i < scene->next_action; i++) {
    lks_action action = lks_actions(scene)[i];
    bool is_for_all = action.play == lks_play_fact && !action.actor;
    uint32_t last = is_for_all ? scene->cast_size : action.actor;
    for (action.actor += is_for_all; action.actor && action.actor <= last; action.actor++) {
      uint32_t index = action.actor - 1;
      if (r->matches[index] &&
          lks_is_undone(&action, &r->matches[index]->print, &scene->role_prints[index]) &&
          lks_resolve_action(scene, &action) &&
          !accepted(&r->loader, index, action.play(scene->world, &action)))
        return false;
    }
  }
  return true;
}

static bool apply_edits(lks_restore *r) {
  lks_loader *loader = &r->loader;
  for (uint32_t i = 0; i < loader->scene->cast_size; i++)
    if (!accepted(loader, i, admit(r, i))) return false;
  // A lamp must change hands before its old owner goes, or it would go too.
  if (!lks_edit_props(r)) return false;
  for (uint32_t i = loader->scene->cast_size; i < loader->scene->info.actor_count; i++)
    if (!accepted(loader, i, admit(r, i))) return false;
  for (uint32_t i = 0; i < loader->scene->cast_size; i++)
    if (!accepted(loader, i, equip(r, i))) return false;
  if (!replay_settings(r)) return false;
  for (uint32_t i = 0; i < loader->scene->cast_size; i++)
    if (!accepted(loader, i, lks_refit_walker(loader->scene, i))) return false;
  return true;
}

typedef struct latecomer {
  uint32_t turn;
  size_t action;
} latecomer;

static int compare_turns(const void *left, const void *right) {
  const latecomer *a = left, *b = right;
  if (a->turn != b->turn) return a->turn < b->turn ? -1 : 1;
  return (a->action > b->action) - (a->action < b->action);
}

// Every spawn whose time has passed and whose actor has not appeared is overdue. Those that were
// not in the saved queue go first.
static bool wind_script(lks_restore *r) {
  lurk_scene *scene = r->loader.scene;
  const lks_action *actions = lks_actions(scene);
  latecomer *late = lks_allocate(&r->loader, scene->cast_size, sizeof *late);
  if (!late) return false;
  size_t next = 0, count = 0;
  for (scene->next_note = 0; next < scene->actions.count && actions[next].tick <= scene->info.tick;
       next++) {
    scene->next_note += !actions[next].play;
    if (actions[next].play != lks_play_spawn) continue;
    uint32_t index = actions[next].as.spawn.index;
    if (scene->actors[index].id) continue;
    late[count] = (latecomer){r->matches[index] ? r->matches[index]->turn : 0, next};
    scene->actors[index].is_waiting = late[count++].turn > 0;
  }
  qsort(late, count, sizeof *late, compare_turns);
  for (size_t i = 0; i < count; i++) lks_overdue(scene)[i] = late[i].action;
  free(late);
  scene->overdue.count = count;
  scene->next_action = next;
  scene->first_note = scene->next_note;
  scene->notes_tick = scene->info.tick;
  return true;
}

static bool is_carried_as(lurk_world *world, lurk_id id, const char *name) {
  lurk_solid_info info;
  return lurk_exists(world, id) && lurk_get_solid(world, id, &info) == LURK_OK && info.actor &&
         strcmp(info.name, name) == 0;
}

// A solid that an actor carries is no part of the level, so it has come back under its saved id,
// which an edited file may not have given it.
static bool find_carried_solids(lks_loader *loader) {
  lurk_scene *scene = loader->scene;
  lurk_id *ids = NULL;
  uint32_t count = 0;
  for (uint32_t i = 0; i < scene->info.solid_count; i++) {
    lurk_scene_solid *solid = &scene->solids[i];
    if (!scene->is_carried[i] || is_carried_as(scene->world, solid->id, solid->name)) continue;
    if (!ids) {
      lurk_get_solids(scene->world, NULL, 0, &count);
      if (!(ids = lks_allocate(loader, count, sizeof *ids))) return false;
      lurk_get_solids(scene->world, ids, count, &count);
    }
    solid->id = LURK_NONE;
    for (uint32_t k = 0; k < count && !solid->id; k++)
      if (is_carried_as(scene->world, ids[k], solid->name)) solid->id = ids[k];
  }
  free(ids);
  return true;
}

bool lks_take_up_save(lks_restore *restore) {
  lurk_scene *scene = restore->loader.scene;
  scene->info.tick = convert_tick(restore, restore->record.tick);
  scene->is_restored = true;
  recall_actors(restore);
  lks_recall_props(restore);
  return list_dropped(restore) && wind_script(restore) && find_carried_solids(&restore->loader) &&
         (scene->mismatches.count == 0 || apply_edits(restore));
}
