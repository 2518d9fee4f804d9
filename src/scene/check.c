// Checking a scene: the warnings about its world, less those that the script goes on to answer.
#include "cast/blueprint.h"
#include "loader.h"

#include "script/play.h"

#include <stdlib.h>
#include <string.h>

static bool is_hostile(const lurk_scene *scene, uint32_t team, uint32_t other) {
  return lurk_get_attitude(scene->world, team, other) == LURK_HOSTILE;
}

static bool patches(const lks_action *action, size_t offset) {
  return action->play == lks_play_patch_actor && action->as.patch.field->offset == offset;
}

static const lks_blueprint *newcomer_of(const lurk_scene *scene, const lks_action *action) {
  return action->play == lks_play_spawn ? scene->roles[action->as.spawn.index].plan : NULL;
}

static bool has_hostile_now(const lurk_scene *scene, lurk_id subject, uint32_t team) {
  for (uint32_t i = 0; i < scene->info.actor_count; i++) {
    lurk_id id = scene->actors[i].id;
    lurk_actor_def other;
    if (id != subject && lurk_exists(scene->world, id) &&
        lurk_get_actor(scene->world, id, &other) == LURK_OK && is_hostile(scene, team, other.team))
      return true;
  }
  return false;
}

static bool brings_hostile(const lurk_scene *scene, const lks_action *action, lurk_id subject) {
  lurk_actor_def self;
  if (lurk_get_actor(scene->world, subject, &self) != LURK_OK) return false;
  const lks_blueprint *plan = newcomer_of(scene, action);
  if (plan) return plan->actor.perceivable && is_hostile(scene, self.team, plan->actor.team);
  if (action->play == lks_play_attitude)
    return action->as.regard.attitude == LURK_HOSTILE &&
           (action->as.regard.team == self.team ||
            (action->as.regard.mutual && action->as.regard.other == self.team));
  if (!patches(action, offsetof(lurk_actor_def, team))) return false;
  uint32_t team;
  memcpy(&team, action->as.patch.bytes, sizeof team);
  return scene->actors[action->actor - 1].id == subject ? has_hostile_now(scene, subject, team)
                                                        : is_hostile(scene, self.team, team);
}

static bool brings_target(const lurk_scene *scene, const lks_blueprint *plan, lurk_id sensor) {
  lurk_sight_def sight;
  return plan && plan->actor.perceivable &&
         lurk_get_sensor(scene->world, sensor, &sight) == LURK_OK && !sight.target &&
         sight.attitudes && (sight.target_layers & plan->actor.layers);
}

static bool answers(const lurk_scene *scene, const lks_action *action,
                    const lurk_warning *warning) {
  const lks_blueprint *plan = newcomer_of(scene, action);
  switch (warning->type) {
  case LURK_WARNING_NO_HOSTILE: return brings_hostile(scene, action, warning->subject);
  case LURK_WARNING_NOTHING_PERCEIVABLE: return plan && plan->actor.perceivable;
  case LURK_WARNING_NO_TARGET_MATCHES: return brings_target(scene, plan, warning->subject);
  case LURK_WARNING_NO_VIEW: return plan && plan->view_count > 0;
  default: return false;
  }
}

static bool is_answered(const lurk_scene *scene, const lurk_warning *warning) {
  for (size_t i = 0; i < scene->actions.count; i++)
    if (answers(scene, &lks_actions(scene)[i], warning)) return true;
  return false;
}

// The caller frees the list. Leaves `*all` and `*count` alone if there are no warnings.
static bool check_world(lks_loader *loader, lurk_warning **all, uint32_t *count) {
  uint32_t room = 0;
  lurk_status status = lurk_check(loader->world, NULL, 0, &room);
  if (status == LURK_OK && room > 0) {
    if (!(*all = calloc(room, sizeof **all))) return lks_out_of_memory(loader);
    status = lurk_check(loader->world, *all, room, count);
    if (*count > room) *count = room;
  }
  return lks_accepted_in(loader, loader->scene->path, status);
}

lurk_status lurk_check_scene_sized(lurk_scene *scene, lurk_warning *warnings, uint32_t capacity,
                                   uint32_t *count, size_t size) {
  if (!scene || !count || (capacity > 0 && !warnings)) return lks_refuse_null(scene, __func__);
  lks_loader loader = lks_resume(scene);
  lurk_warning *all = NULL;
  uint32_t total = 0;
  *count = 0;
  if (!check_world(&loader, &all, &total)) total = 0;
  for (uint32_t i = 0; i < total; i++) {
    if (is_answered(scene, &all[i])) continue;
    if (*count < capacity)
      lks_copy_out((char *)warnings + *count * size, size, &all[i], sizeof *all);
    ++*count;
  }
  free(all);
  return lks_finish(&loader);
}
