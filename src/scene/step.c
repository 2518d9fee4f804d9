// Stepping a scene: the script plays what is due, and then the world steps.
#include "loader.h"
#include "props/props.h"
#include "script/play.h"
#include "walking/navigation.h"

#include <float.h>
#include <math.h>
#include <string.h>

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

bool lks_resolve_action(const lurk_scene *scene, lks_action *action) {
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
  lks_action action = lks_actions(scene)[index];
  *is_done = true;
  if (!action.play || !lks_resolve_action(scene, &action)) return LURK_OK;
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
  size_t *queue = lks_overdue(scene);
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
  const lks_action *actions = lks_actions(scene);
  for (; scene->next_action < scene->actions.count; scene->next_action++) {
    const lks_action *action = &actions[scene->next_action];
    if (action->tick > scene->info.tick + 1) break;
    scene->next_note += !action->play;
    bool is_done;
    lurk_status status = play(scene, scene->next_action, &is_done);
    if (status != LURK_OK) return status;
    if (!is_done) lks_overdue(scene)[scene->overdue.count++] = scene->next_action;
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
