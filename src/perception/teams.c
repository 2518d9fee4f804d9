#include "perception/teams.h"

#include "base/sort.h"

#include <string.h>

#define TEAM_PAIR(relation) ((relation).pair)
LK_DEFINE_PLACE(relation_place, lk_relation, uint64_t, TEAM_PAIR)

bool lk_teams_set(lk_context *context, lk_teams *teams, uint32_t team, uint32_t other,
                  lurk_attitude attitude) {
  uint64_t pair = (uint64_t)team << 32 | other;
  uint32_t at = relation_place(teams->at, teams->count, pair);
  if (at == teams->count || teams->at[at].pair != pair) {
    if (!lk_reserve_more(context, *teams, 1)) return false;
    memmove(teams->at + at + 1, teams->at + at, (teams->count++ - at) * sizeof *teams->at);
  }
  teams->at[at] = (lk_relation){pair, attitude};
  return true;
}

lurk_attitude lk_teams_get(const lk_teams *teams, uint32_t team, uint32_t other) {
  uint64_t pair = (uint64_t)team << 32 | other;
  uint32_t at = relation_place(teams->at, teams->count, pair);
  if (at < teams->count && teams->at[at].pair == pair) return teams->at[at].attitude;
  if (team == LURK_NO_TEAM || other == LURK_NO_TEAM) return LURK_NEUTRAL;
  return team == other ? LURK_FRIENDLY : LURK_HOSTILE;
}
