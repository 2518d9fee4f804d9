// lurk run: simulates a scene and tells what happened.
#include "commands.h"
#include "narrator.h"
#include "picture.h"

#include <stdio.h>

static void tell_poses(const session *s, const narrator *teller) {
  lurk_scene_actor listed;
  for (uint32_t i = 0; lurk_get_scene_actor(s->scene, i, &listed); i++) {
    lurk_actor_def actor;
    if (lurk_exists(s->world, listed.id) && lurk_get_actor(s->world, listed.id, &actor) == LURK_OK)
      teller->pose(s, &actor);
  }
}

static void tell_tick(const session *s, const narrator *teller) {
  for (uint32_t i = 0; lurk_get_scene_note(s->scene, i); i++)
    teller->note(s, lurk_get_scene_note(s->scene, i));
  lurk_event event;
  for (uint32_t i = 0; lurk_get_events(s->world, i, &event, 1); i++) teller->event(s, &event);
}

// `past` is null when there will be no picture.
static bool simulate(session *s, const options *o, uint64_t ticks, history *past) {
  const narrator *teller = o->given & FLAG_JSON ? &json_lines : &story;
  while (s->info.tick < ticks) {
    if (ferror(stdout) || !step_session(s)) return false;
    tell_tick(s, teller);
    if (o->given & FLAG_POSES) tell_poses(s, teller);
    if (past) record_history(past, s);
  }
  teller->end(s);
  return true;
}

exit_status run_command(session *s, const options *o) {
  uint64_t ticks;
  exit_status status = count_ticks(s, o, s->info.seconds, &ticks);
  if (status != DONE) return status;
  if (!prepare_session(s) || !mention_warnings(s)) return BAD_INPUT;
  if (!o->picture) return simulate(s, o, ticks, NULL) ? DONE : BAD_INPUT;
  history *past = start_history(s, ticks);
  bool ok = past && simulate(s, o, ticks, past) && draw_run(s, past, o->picture);
  free_history(past);
  return ok ? DONE : BAD_INPUT;
}
