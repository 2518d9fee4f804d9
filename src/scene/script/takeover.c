// Taking one actor's part out of the script.
#include "loader.h"
#include "play.h"

static bool is_actor(const lurk_scene *scene, uint32_t number, lurk_id actor) {
  return number > 0 && scene->actors[number - 1].id == actor;
}

static bool is_deed_of(const lurk_scene *scene, const lks_action *action, lurk_id actor) {
  lks_play_fn *play = action->play;
  if (is_actor(scene, action->doer, actor)) return true;
  if (play == lks_play_damage) return is_actor(scene, action->other_actor, actor);
  return is_actor(scene, action->actor, actor) &&
         (play == lks_play_go_to || play == lks_play_stop || play == lks_play_teleport ||
          play == lks_play_face || play == lks_play_look_at || play == lks_play_noise ||
          play == lks_play_call || play == lks_play_drop);
}

// The actions of an entry about an actor lie together, as they share a time.
lurk_status lurk_take_over_scene_actor(lurk_scene *scene, lurk_id actor) {
  if (!scene) return lks_refuse_null(scene, __func__);
  lurk_actor_def def;
  if (lurk_get_actor(scene->world, actor, &def) != LURK_OK) {
    lks_say(&scene->error, "%s: %s", __func__, lurk_get_error(scene->world));
    return LURK_ERROR_ID;
  }
  lks_action *actions = lks_actions(scene);
  const char **notes = scene->notes.items;
  size_t kept = scene->next_action;
  scene->notes.count = scene->next_note;
  for (size_t first = kept, end = kept; first < scene->actions.count; first = end) {
    bool acts = false;
    for (; end < scene->actions.count && actions[end].entry == actions[first].entry; end++)
      acts |= is_deed_of(scene, &actions[end], actor);
    for (size_t i = first; i < end && !acts; i++) {
      if (!actions[i].play) notes[scene->notes.count++] = actions[i].as.note;
      actions[kept++] = actions[i];
    }
  }
  scene->actions.count = kept;
  return LURK_OK;
}
