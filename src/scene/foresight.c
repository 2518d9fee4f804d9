// Warnings about the world as it starts that the script goes on to answer.
#include "blueprint.h"
#include "play.h"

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
  switch (warning->kind) {
  case LURK_WARN_NO_HOSTILE: return brings_hostile(scene, action, warning->subject);
  case LURK_WARN_NOTHING_PERCEIVABLE: return plan && plan->actor.perceivable;
  case LURK_WARN_NO_TARGET_MATCHES: return brings_target(scene, plan, warning->subject);
  case LURK_WARN_NO_VIEW: return plan && plan->view_count > 0;
  default: return false;
  }
}

lurk_bool lurk_script_answers_warning(const lurk_scene *scene, const lurk_warning *warning) {
  if (!scene || !warning) return false;
  for (size_t i = 0; i < scene->actions.count; i++)
    if (answers(scene, (const lks_action *)scene->actions.items + i, warning)) return true;
  return false;
}
