// Stepping a loaded scene, and asking what is in it.
#include "loader.h"
#include "props/props.h"
#include "saves/roles.h"
#include "script/play.h"
#include "text/spelling.h"
#include "walking/navigation.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

lurk_status lurk_destroy_scene(lurk_scene *scene) {
  if (!scene) return LURK_OK;
  lurk_status status = lurk_destroy_world(scene->world);
  if (status != LURK_OK) {
    lks_say(&scene->error, "%s: %s", scene->path, lurk_get_error(scene->world));
    return status;
  }
  json_decref(scene->actor_numbers);
  for (size_t i = 0; i < scene->blocks.count; i++) free(((void **)scene->blocks.items)[i]);
  free(scene->blocks.items);
  free(scene->warnings.items);
  free(scene->markings.items);
  free(scene->actions.items);
  free(scene->overdue.items);
  free(scene->kinds.items);
  free(scene->props.items);
  free(scene->notes.items);
  free(scene->mismatches.items);
  free(scene->navigation.files.items);
  free(scene->navigation.navmeshes.items);
  free(scene->navigation.sizes.items);
  free(scene);
  return LURK_OK;
}

const char *lurk_get_scene_error(const lurk_scene *scene) {
  return scene ? scene->error.text : "scene is null";
}

lurk_world *lurk_get_scene_world(const lurk_scene *scene) { return scene ? scene->world : NULL; }

// Reading each factor and multiplying are three roundings, so a product that should be whole can
// fall short by one and a half times DBL_EPSILON.
double lks_whole_ticks(double seconds, double rate) {
  return floor(seconds * rate * (1 + 4 * DBL_EPSILON));
}

lurk_status lurk_count_scene_ticks(lurk_scene *scene, double seconds, uint64_t *ticks) {
  if (!scene || !ticks) return lks_refuse_null(scene, __func__);
  if (!(seconds >= 0 && seconds <= LURK_MAX_SCENE_SECONDS)) {
    lks_say(&scene->error, "a run must last from 0 to %.0f s, not %g", LURK_MAX_SCENE_SECONDS,
            seconds);
    return LURK_ERROR_ARGUMENT;
  }
  double whole = lks_whole_ticks(seconds, scene->info.rate);
  if (whole > LURK_MAX_SCENE_TICKS) {
    lks_say(&scene->error, "%g s at a rate of %g is more than the limit of %u ticks", seconds,
            scene->info.rate, LURK_MAX_SCENE_TICKS);
    return LURK_ERROR_LIMIT;
  }
  *ticks = (uint64_t)whole;
  return LURK_OK;
}

lurk_status lurk_prepare_scene(lurk_scene *scene) {
  if (!scene) return lks_refuse_null(scene, __func__);
  if (scene->navigation.prepared) return LURK_OK;
  lks_loader loader = lks_resume(scene);
  scene->navigation.prepared = lks_prepare_walkers(&loader);
  return lks_finish(&loader);
}

lurk_status lurk_make_scene_navmesh(lurk_scene *scene, float radius, float height, lurk_id *id) {
  if (!scene) return lks_refuse_null(scene, __func__);
  lks_loader loader = lks_resume(scene);
  lurk_id made;
  if (lks_make_navmesh(&loader, lks_size_of(&loader, radius, height), &made) && id) *id = made;
  return lks_finish(&loader);
}

bool lks_cast(const lurk_scene *scene, lks_action *action) {
  if (action->solid) action->subject = scene->solids[action->solid - 1].id;
  if (action->prop) action->subject = lks_props(scene)[action->prop - 1].listed.id;
  if (action->actor) action->subject = scene->actors[action->actor - 1].id;
  if (action->other_actor) action->other = scene->actors[action->other_actor - 1].id;
  if (action->doer && !lurk_exists(scene->world, scene->actors[action->doer - 1].id)) return false;
  return (!(action->actor || action->solid || action->prop) ||
          lurk_exists(scene->world, action->subject)) &&
         (!action->other_actor || lurk_exists(scene->world, action->other));
}

// Sets *is_done unless the action is to be played again in the next tick.
static lurk_status play(lurk_scene *scene, size_t index, bool *is_done) {
  lks_action action = ((const lks_action *)scene->actions.items)[index];
  *is_done = true;
  if (!action.play || !lks_cast(scene, &action)) return LURK_OK;
  lurk_status status = action.play(scene->world, &action);
  if (status == LURK_OK && lks_resizes(&action)) status = lks_fit_walker(scene, action.actor - 1);
  if (action.play == lks_play_spawn) *is_done = !scene->actors[action.as.spawn.index].is_waiting;
  if (status != LURK_OK)
    lks_say(&scene->error, "%s: script[%u]: %s", scene->path, action.entry,
            lurk_get_error(scene->world));
  return status;
}

// The first that still finds no place ends the round and goes to the back, so that a tick costs one
// vain search however many are waiting.
static lurk_status play_overdue_spawns(lurk_scene *scene) {
  size_t *queue = scene->overdue.items;
  for (bool is_done = true; is_done && scene->overdue.count > 0;) {
    size_t first = queue[0], others = scene->overdue.count - 1;
    lurk_status status = play(scene, first, &is_done);
    if (status != LURK_OK) return status;
    memmove(queue, queue + 1, others * sizeof *queue);
    queue[others] = first;
    scene->overdue.count -= is_done;
  }
  return LURK_OK;
}

static lurk_status play_due_actions(lurk_scene *scene) {
  const lks_action *actions = scene->actions.items;
  for (; scene->next_action < scene->actions.count; scene->next_action++) {
    const lks_action *action = &actions[scene->next_action];
    if (action->tick > scene->info.tick + 1) break;
    scene->next_note += !action->play;
    bool is_done;
    lurk_status status = play(scene, scene->next_action, &is_done);
    if (status != LURK_OK) return status;
    if (!is_done) ((size_t *)scene->overdue.items)[scene->overdue.count++] = scene->next_action;
  }
  return LURK_OK;
}

lurk_status lurk_step_scene(lurk_scene *scene) {
  if (!scene) return lks_refuse_null(scene, __func__);
  lurk_status status = lurk_prepare_scene(scene);
  if (status != LURK_OK) return status;
  lks_end_waits(scene);
  if (scene->notes_tick <= scene->info.tick) scene->first_note = scene->next_note;
  scene->notes_tick = scene->info.tick + 1;
  bool has_overdue = scene->overdue.count > 0;
  status = play_due_actions(scene);
  if (status == LURK_OK && has_overdue) status = play_overdue_spawns(scene);
  if (status != LURK_OK) return status;
  double before = lurk_get_time(scene->world);
  status = lurk_step(scene->world, 1 / scene->info.rate);
  if (status != LURK_OK)
    lks_say(&scene->error, "%s: %s", scene->path, lurk_get_error(scene->world));
  if (status != LURK_OK && lurk_get_time(scene->world) == before) return status;
  scene->info.tick++;
  lks_begin_waits(scene);
  return status;
}

lurk_status lurk_find_scene_actor(lurk_scene *scene, const char *name, lurk_id *id) {
  if (!scene || !name) return lks_refuse_null(scene, __func__);
  const json_t *number = json_object_get(scene->actor_numbers, name);
  if (number) {
    if (id) *id = scene->actors[json_integer_value(number)].id;
    return LURK_OK;
  }
  lks_guess guess = {.written = name};
  lks_offer_keys(&guess, scene->actor_numbers);
  if (guess.nearest)
    lks_say(&scene->error, "%s: no actor is named \"%.60s\"; did you mean \"%s\"?", scene->path,
            name, guess.nearest);
  else
    lks_say(&scene->error, "%s: no actor is named \"%.60s\"; it has no actors", scene->path, name);
  return LURK_ERROR_ID;
}

const char *lurk_get_scene_warning(const lurk_scene *scene, uint32_t index) {
  if (!scene || index >= scene->warnings.count) return NULL;
  return ((const char *const *)scene->warnings.items)[index];
}

const char *lurk_get_scene_note(const lurk_scene *scene, uint32_t index) {
  if (!scene || index >= scene->next_note - scene->first_note) return NULL;
  return ((const char *const *)scene->notes.items)[scene->first_note + index];
}

bool lks_copy_out(void *to, size_t room, const void *from, size_t size) {
  if (!to) return false;
  memset(to, 0, room);
  memcpy(to, from, size < room ? size : room);
  return true;
}

bool lurk_get_scene_sized(const lurk_scene *scene, lurk_scene_info *info, size_t size) {
  return scene && lks_copy_out(info, size, &scene->info, sizeof scene->info);
}

bool lurk_get_scene_actor_sized(const lurk_scene *scene, uint32_t index, lurk_scene_actor *actor,
                                size_t size) {
  return scene && index < scene->info.actor_count &&
         lks_copy_out(actor, size, &scene->actors[index], sizeof *actor);
}

bool lurk_get_scene_kind_sized(const lurk_scene *scene, uint32_t index, lurk_scene_kind *kind,
                               size_t size) {
  return scene && index < scene->info.kind_count &&
         lks_copy_out(kind, size, &lks_kinds(scene)[index].listed, sizeof *kind);
}

bool lurk_get_scene_solid_sized(const lurk_scene *scene, uint32_t index, lurk_scene_solid *solid,
                                size_t size) {
  return scene && index < scene->info.solid_count &&
         lks_copy_out(solid, size, &scene->solids[index], sizeof *solid);
}

bool lurk_get_scene_prop_sized(const lurk_scene *scene, uint32_t index, lurk_scene_prop *prop,
                               size_t size) {
  return scene && index < scene->info.prop_count &&
         lks_copy_out(prop, size, &lks_props(scene)[index].listed, sizeof *prop);
}

bool lurk_get_scene_marking_sized(const lurk_scene *scene, uint32_t index,
                                  lurk_scene_marking *marking, size_t size) {
  return scene && index < scene->markings.count &&
         lks_copy_out(marking, size, (const lurk_scene_marking *)scene->markings.items + index,
                      sizeof *marking);
}

bool lurk_get_scene_link_sized(const lurk_scene *scene, uint32_t index, lurk_scene_link *link,
                               size_t size) {
  return scene && index < scene->info.link_count &&
         lks_copy_out(link, size, &scene->links[index], sizeof *link);
}

bool lurk_get_scene_navmesh_sized(const lurk_scene *scene, uint32_t index,
                                  lurk_scene_navmesh *navmesh, size_t size) {
  return scene && index < scene->info.navmesh_count &&
         lks_copy_out(navmesh, size, lks_navmeshes(scene) + index, sizeof *navmesh);
}
