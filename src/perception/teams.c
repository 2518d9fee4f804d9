#include "perception/teams.h"

#include <string.h>

static uint32_t place_of(const lk_teams *teams, uint64_t pair) {
  uint32_t low = 0, high = teams->count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (teams->at[middle].pair < pair)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

bool lk_teams_set(lk_context *context, lk_teams *teams, uint32_t team, uint32_t other,
                  lurk_attitude attitude) {
  uint64_t pair = (uint64_t)team << 32 | other;
  uint32_t at = place_of(teams, pair);
  if (at == teams->count || teams->at[at].pair != pair) {
    if (!lk_reserve_more(context, *teams, 1)) return false;
    memmove(teams->at + at + 1, teams->at + at, (teams->count++ - at) * sizeof *teams->at);
  }
  teams->at[at] = (lk_relation){pair, attitude};
  return true;
}

lurk_attitude lk_teams_get(const lk_teams *teams, uint32_t team, uint32_t other) {
  uint64_t pair = (uint64_t)team << 32 | other;
  uint32_t at = place_of(teams, pair);
  if (at < teams->count && teams->at[at].pair == pair) return teams->at[at].attitude;
  if (team == LURK_NO_TEAM || other == LURK_NO_TEAM) return LURK_NEUTRAL;
  return team == other ? LURK_FRIENDLY : LURK_HOSTILE;
}
