// lurk run: simulates a scene and tells what happened.
#include "commands.h"
#include "narration/narrator.h"
#include "pictures/picture.h"
#include "print.h"
#include "saves.h"

#include <stdio.h>

static void mention_unspawned(const session *s) {
  uint32_t count = 0;
  const char *first = NULL;
  lurk_scene_actor actor;
  for (uint32_t i = 0; lurk_get_scene_actor(s->scene, i, &actor); i++)
    if (actor.is_waiting && count++ == 0) first = actor.name;
  if (count)
    complain(
        "warning: %s: %u actor%s never found an unwatched place to spawn at; the first is \"%s\"",
        s->path, count, plural(count), first);
}

// `past` is null when there will be no picture.
static bool simulate(session *s, const options *o, uint64_t ticks, history *past) {
  while (s->info.tick < ticks) {
    if (ferror(stdout) || !step_session(s)) return false;
    tell_tick(s, o);
    if (past) record_history(past, s);
  }
  if (!narrator_for(o)->end(s)) return false;
  mention_unspawned(s);
  // A run whose events were lost must not move the save on past them.
  return !o->save || (fflush(stdout) == 0 && !ferror(stdout) && save_session(s, o->save));
}

exit_status run_command(session *s, const options *o) {
  uint64_t ticks;
  exit_status status = count_ticks(s, o, s->info.seconds, &ticks);
  if (status != DONE) return status;
  if (o->save && !can_save(s, o->save)) return BAD_INPUT;
  if (!prepare_session(s) || !mention_warnings(s)) return BAD_INPUT;
  if (o->resume && !resume_session(s, o, ticks)) return BAD_INPUT;
  if (!o->picture) return simulate(s, o, ticks, NULL) ? DONE : BAD_INPUT;
  history *past = start_history(s, ticks);
  bool ok = past && simulate(s, o, ticks, past) && draw_run(s, past, o->picture);
  free_history(past);
  return ok ? DONE : BAD_INPUT;
}
