// How long the cycle is: the longest round of any patrol, found by playing the scene.
#include "print.h"
#include "progress.h"
#include "roster.h"
#include "survey.h"

#include <math.h>
#include <stdlib.h>

#define SAMPLES_A_SECOND 10.0
#define LONGEST_ROUND 600.0
#define LONGEST_CYCLE 3600.0

// A round is timed from the second stop, as the first may be reached from anywhere.
typedef struct timer {
  uint32_t stops, stops_needed; // The latter is 0 for an actor with no round to time.
  uint64_t first_tick;
} timer;

static uint32_t count_stops_in_round(const session *s, const lurk_scene_actor *actor) {
  if (!lurk_get_kind(s->world, actor->id) || actor->patrol_count < 2) return 0;
  bool turns_back = enemy_settings_of(s, actor->id).back_and_forth;
  return turns_back ? 2 * (actor->patrol_count - 1) : actor->patrol_count;
}

// Gives how many rounds ended in the latest tick.
static uint32_t note_stops(survey *v, timer *timers, uint64_t *longest) {
  const session *s = v->s;
  uint32_t ended = 0;
  lurk_event event;
  for (uint32_t i = 0; lurk_get_events(s->world, i, &event, 1); i++) {
    if ((event.type != LURK_EVENT_ARRIVED && event.type != LURK_EVENT_BLOCKED) || !event.actor_user)
      continue;
    timer *t = &timers[event.actor_user - 1];
    if (++t->stops == 2) t->first_tick = s->info.tick;
    if (t->stops != t->stops_needed) continue;
    ended++;
    if (s->info.tick - t->first_tick <= *longest) continue;
    *longest = s->info.tick - t->first_tick;
    v->slowest = actor_of(s, event.actor_user).name;
  }
  return ended;
}

static void warn_of_unfinished(const session *s, const timer *timers) {
  for (uint32_t i = 0; i < s->info.actor_count; i++) {
    if (timers[i].stops >= timers[i].stops_needed) continue;
    complain("warning: %s: \"%s\" made no whole round in %.0f s, so the cycle may leave out some "
             "of its patrol; --seconds sets the cycle",
             s->path, actor_of(s, i + 1).name, LONGEST_ROUND);
    return;
  }
}

static bool time_rounds(survey *v, uint64_t *longest) {
  const session *s = v->s;
  timer *timers = allocate(s->info.actor_count, sizeof *timers);
  if (!timers) return false;
  uint32_t total = 0, ended = 0;
  for (uint32_t i = 0; i < s->info.actor_count; i++) {
    lurk_scene_actor actor = actor_of(s, i + 1);
    uint32_t stops = count_stops_in_round(s, &actor);
    timers[i].stops_needed = stops ? stops + 2 : 0;
    total += stops > 0;
  }
  progress shown = start_progress("timing the patrols");
  bool ok = true;
  while (ok && ended < total && session_time(s) < LONGEST_ROUND) {
    ok = step_unseen(v);
    if (ok) ended += note_stops(v, timers, longest);
    show_progress(&shown, fmax(ended, total * session_time(s) / LONGEST_ROUND), total);
  }
  end_progress(&shown);
  if (ok) warn_of_unfinished(s, timers);
  free(timers);
  return ok && rewind_scene(v);
}

exit_status find_cycle(survey *v, const options *o) {
  const session *s = v->s;
  bool is_given = o->given & FLAG_SECONDS;
  uint64_t round_ticks = 0;
  if (!is_given && !time_rounds(v, &round_ticks)) return BAD_INPUT;
  double seconds = is_given ? o->seconds : s->info.seconds;
  if (round_ticks) seconds = (double)round_ticks / s->info.rate;
  v->source = is_given ? FROM_OPTION : round_ticks ? FROM_ROUNDS : FROM_SCENE;
  if (seconds > LONGEST_CYCLE || (is_given && seconds == 0)) {
    complain("%s: a cycle must be over 0 and at most %.0f s, not %g%s",
             is_given ? "--seconds" : s->path, LONGEST_CYCLE, seconds,
             is_given ? "" : "; give --seconds");
    return is_given ? BAD_USAGE : BAD_INPUT;
  }
  v->stride = (uint32_t)fmax(1, round(s->info.rate / SAMPLES_A_SECOND));
  v->samples = (uint32_t)fmax(1, round(seconds / sample_seconds(v)));
  return DONE;
}
