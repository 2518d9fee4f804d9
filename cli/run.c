// lurk run: simulates a scene and tells what happened.
#include "commands.h"
#include "narrator.h"
#include "picture.h"

#include <stdio.h>

// `past` is null when there will be no picture.
static bool simulate(session *s, const options *o, uint64_t ticks, history *past) {
  while (s->info.tick < ticks) {
    if (ferror(stdout) || !step_session(s)) return false;
    tell_tick(s, o);
    if (past) record_history(past, s);
  }
  narrator_for(o)->end(s);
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
