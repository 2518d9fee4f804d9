#include "history.h"

#include "print.h"
#include "roster.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_FOOTPRINTS = 1 << 21 };

static void extend_trail(trail *t, const lurk_actor_def *actor, double seconds) {
  double moved = t->count ? distance(t->prints[t->count - 1].at, actor->position) : INFINITY;
  t->team = actor->team;
  // Twice its pace leaves room for rounding, far from the origin.
  if (moved > 0)
    t->prints[t->count++] = (footprint){actor->position, moved > 2 * seconds * actor->speed};
}

static void record_footprints(history *h, const session *s) {
  lurk_actor_def actor;
  for (uint32_t i = 0; i < s->info.actor_count; i++)
    if (get_actor(s, i, &actor))
      extend_trail(&h->trails[i], &actor, (double)h->stride / s->info.rate);
}

history *start_history(const session *s, uint64_t ticks) {
  size_t actors = s->info.actor_count;
  uint64_t stride = 1 + ticks * actors / MOST_FOOTPRINTS;
  size_t samples = (size_t)(ticks / stride) + 1;
  history *h = allocate(1, sizeof *h);
  if (h) h->trails = allocate(actors, sizeof *h->trails);
  if (h && h->trails) h->prints = allocate(actors * samples, sizeof *h->prints);
  if (!h || !h->trails || !h->prints) {
    free_history(h);
    return NULL;
  }
  h->stride = stride;
  for (size_t i = 0; i < actors; i++) h->trails[i].prints = h->prints + i * samples;
  record_footprints(h, s);
  return h;
}

// A fight would bury the rest under its blows, and under all that the dead lose sight of.
// News and evidence have marks of their own.
static bool is_worth_showing(const session *s, const lurk_event *event) {
  if (event->type == LURK_EVENT_BLOCKED) return true;
  if (event->target && event->attitude != LURK_HOSTILE) return false;
  if (event->sense == LURK_SENSE_NEWS || event->sense == LURK_SENSE_EVIDENCE) return false;
  return (event->type == LURK_EVENT_NOTICED && event->sense != LURK_SENSE_DAMAGE) ||
         (event->type == LURK_EVENT_LOST && event->sense == LURK_SENSE_SIGHT &&
          !is_dead(s, event->actor));
}

bool record_sounds(const session *s) { return record_marks(s, LURK_DRAW_NOISES, LURK_NONE); }

// A ring starts at its centre's +x.
bool get_sound(const session *s, uint32_t index, sound *heard) {
  lurk_mark ring;
  if (!lurk_get_marks(s->world, index, &ring, 1)) return false;
  *heard = (sound){ring.points[0], ring.amount, ring.detail == LURK_SENSE_NEWS};
  heard->at.x -= ring.amount;
  return true;
}

void record_history(history *h, const session *s) {
  sound heard;
  bool has_sounds = record_sounds(s);
  for (uint32_t i = 0; has_sounds && get_sound(s, i, &heard); i++)
    h->sounds[h->sound_count++ % MOST_SOUNDS] = heard;
  if (s->info.tick % h->stride == 0) record_footprints(h, s);
  lurk_event event;
  for (uint32_t i = 0; h->moment_count < MOST_MOMENTS && lurk_get_events(s->world, i, &event, 1);
       i++)
    if (is_worth_showing(s, &event))
      h->moments[h->moment_count++] = (moment){session_time(s), event};
}

void free_history(history *h) {
  if (!h) return;
  free(h->trails);
  free(h->prints);
  free(h);
}
