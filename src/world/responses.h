// Who is responding to news of whom.
#ifndef LK_RESPONSES_H
#define LK_RESPONSES_H

#include "base/array.h"

typedef struct lk_response {
  lurk_id subject; // The target, or the witness for news of an unknown source. It may be stale.
  uint32_t actor;
} lk_response;

// Sorted by subject, and then by actor. An actor has one at most.
typedef LK_ARRAY(lk_response) lk_responses;

static inline bool lk_response_precedes(lk_response a, lk_response b) {
  return a.subject != b.subject ? a.subject < b.subject : a.actor < b.actor;
}

void lk_end_response(lurk_world *world, uint32_t actor);

#endif
