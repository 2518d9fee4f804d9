// How teams regard each other.
#ifndef LK_TEAMS_H
#define LK_TEAMS_H

#include "base/array.h"
#include "lurk/actors.h"

typedef struct lk_relation {
  uint64_t pair; // The team that regards, then the team regarded.
  lurk_attitude attitude;
} lk_relation;

// The overrides, by pair.
typedef LK_ARRAY(lk_relation) lk_teams;

bool lk_teams_set(lk_context *context, lk_teams *teams, uint32_t team, uint32_t other,
                  lurk_attitude attitude);
lurk_attitude lk_teams_get(const lk_teams *teams, uint32_t team, uint32_t other);

#endif
