// Reviews: how a step brings percepts up to date.
//
// An observer is reviewed if it has doubts, which are the targets whose percepts may change, or if
// a percept of its is due to be forgotten. First the doubts are listed, and room is made for the
// most that they can lead to. Then clerks, which are jobs, each take a stretch of the reviews. A
// clerk cannot fail, so it decides an observer's changes and carries them out on one visit to its
// list.
#ifndef LK_REVIEWS_H
#define LK_REVIEWS_H

#include "lurk/events.h"
#include "perception/state.h"

// A doubt is a target and a hint, which saves asking an observer's only sensor what it found.
enum { LK_HINT_LOST = 1, LK_HINT_SEES = 2, LK_HINT_LIVE = 4, LK_HINT_BITS = 3 };

static inline uint32_t lk_doubt_of(uint32_t target) { return target << LK_HINT_BITS; }
static inline uint32_t lk_doubted(uint32_t doubt) { return doubt >> LK_HINT_BITS; }

typedef struct lk_review {
  uint32_t observer;
  uint32_t first, count; // Of its doubts, which are sorted.
  float memory;          // Of the sensor that the hints come from.
} lk_review;

// What one percept is to become.
typedef struct lk_change {
  lk_percept percept;
  uint32_t observer;
  uint32_t place;  // In the observer's list, before any change.
  uint32_t source; // Of its belief: a stimulus, LK_FROM_SIGHT, or LK_NO to keep it.
  bool existed, kept;
} lk_change;

#define LK_FROM_SIGHT (LK_NO - 1)

typedef struct lk_rank {
  double distance;
  uint32_t change;
  bool hostile;
} lk_rank;

enum {
  LK_LEAST_ROOM = 256, // With room for this many, the first sightings of a game allocate nothing.
  // A clerk plans about this many changes at a time, so that what they read has time to be fetched.
  LK_CHANGES_AT_ONCE = 32,
};

// A belief that is given up, and the event that still lacks its position, or LK_NO. Beliefs lie far
// apart, so several are read together.
typedef struct lk_unplaced {
  uint32_t event, belief;
} lk_unplaced;

typedef struct lk_clerk {
  uint32_t next, end; // Of the reviews.
  uint32_t stimulus;  // None before this is about a later doubt.
  uint32_t first_event, event_end;
  uint32_t beliefs_wanted;
  uint32_t first_slack, slack_end;
  lk_indices beliefs; // Free ones that are its own for the step.
  lk_indices faded;   // Places in a list.
  LK_ARRAY(lk_change) changes;
  LK_ARRAY(lk_rank) ranks;
  LK_ARRAY(lk_percept) merged;
  lk_unplaced unplaced[LK_CHANGES_AT_ONCE];
  uint32_t unplaced_count;
  char apart[LK_CACHE_LINE];
} lk_clerk;

typedef struct lk_reviews {
  lk_bits marks; // By actor.
  LK_ARRAY(lk_review) list;
  lk_indices doubting; // The places in that list of those who may have doubts.
  lk_indices doubts, spare;
  lk_indices slack; // Observers whose lists are to be trimmed. Each clerk has a stretch.
  LK_ARRAY(lk_clerk) clerks;
} lk_reviews;

static inline const uint32_t *lk_doubts_of(const lk_reviews *all, const lk_review *review) {
  return all->doubts.at + review->first;
}

static inline void lk_tell_change(lk_perception *p, lk_clerk *clerk, lurk_event_type type,
                                  uint32_t observer, const lk_percept *percept,
                                  const lurk_vec3 *at) {
  lk_event *event = &p->events.at[clerk->event_end++];
  event->pair = lk_pair_of(observer, percept->target);
  event->at = *at;
  event->type = (uint8_t)type;
  event->sense = (uint8_t)percept->sense;
  event->attitude = (uint8_t)percept->attitude;
  event->level = 0;
}

// doubts.c
bool lk_list_doubts(lk_perception *p);
// Call whether the step is committed or abandoned.
void lk_close_reviews(lk_perception *p);

// clerks.c
bool lk_equip_clerks(lk_perception *p);
void lk_run_clerks(lk_perception *p);
void lk_release_reviews(lk_context *context, lk_reviews *reviews);

// plan.c
// Lists the places of the percepts that have faded, and then LK_NO. Notes when the next will.
void lk_list_faded(lk_perception *p, uint32_t observer, uint32_t *places);
// Adds the review's changes to the clerk's.
void lk_plan_changes(lk_perception *p, lk_clerk *clerk, const lk_review *review);

// routine.c
// For an observer with no stimuli, while no actor has left. False if the review needs a plan.
bool lk_review_routinely(lk_perception *p, lk_clerk *clerk, const lk_review *review);
void lk_place_forgotten(lk_perception *p, lk_clerk *clerk);

// revise.c
void lk_make_changes(lk_perception *p, lk_clerk *clerk);

#endif
