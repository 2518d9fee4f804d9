// Limiting how many allies respond to news of one target.
#include "world/world.h"

#include <string.h>

// Some who are told never ask, so a place is kept for them for only this many steps in a row.
enum { MOST_WAIT = 2 };

// Where a response is in the list, or would go.
static uint32_t place_of_response(const lk_responses *all, lk_response wanted) {
  uint32_t low = 0;
  for (uint32_t high = all->count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (lk_response_precedes(all->at[middle], wanted))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static bool is_responding(const lk_responses *all, lk_response wanted) {
  uint32_t place = place_of_response(all, wanted);
  return place < all->count && !lk_response_precedes(wanted, all->at[place]);
}

void lk_end_response(lurk_world *world, uint32_t actor) {
  lk_responses *all = &world->responses;
  uint32_t place = 0;
  while (place < all->count && all->at[place].actor != actor) place++;
  if (place == all->count) return;
  all->count--;
  memmove(all->at + place, all->at + place + 1, (all->count - place) * sizeof *all->at);
}

// There must be room.
static void begin_response(lurk_world *world, lk_response response) {
  lk_responses *all = &world->responses;
  lk_end_response(world, response.actor);
  uint32_t place = place_of_response(all, response);
  memmove(all->at + place + 1, all->at + place, (all->count - place) * sizeof *all->at);
  all->at[place] = response;
  all->count++;
}

static lurk_id subject_of_news(const lk_perception *p, lk_percept percept) {
  if (percept.target != LK_UNKNOWN) return lk_ids_at(&p->bodies->ids, percept.target);
  lk_belief belief = lk_belief_of(p, percept);
  return belief.origin ? lk_origin_of(p, belief)->witness : LURK_NONE;
}

// How many of `most` places the asker's allies have not taken.
static uint32_t count_free_places(const lurk_world *world, lk_response asker, uint32_t most) {
  const lk_responses *all = &world->responses;
  for (uint32_t i = place_of_response(all, (lk_response){asker.subject, 0});
       most > 0 && i < all->count && all->at[i].subject == asker.subject; i++)
    most -= lk_team_attitude(&world->perception, asker.actor, all->at[i].actor) == LURK_FRIENDLY;
  return most;
}

static double squared_way_to(const lurk_world *world, uint32_t actor, lurk_vec3 place) {
  lk_vec offset = lk_between(lk_body_position(&world->bodies, actor), place);
  return lk_dot(offset, offset);
}

// Whether the free places are owed to nearer allies, who were told in this step and may yet ask.
static bool is_outranked(const lurk_world *world, lk_response asker, lk_percept news,
                         uint32_t places) {
  const lk_perception *p = &world->perception;
  lurk_vec3 place = lk_belief_of(p, news).motion.position;
  double own = squared_way_to(world, asker.actor, place);
  for (uint32_t i = 0; places > 0 && i < p->fleeting.count; i++) {
    if (lk_pair_target(p->fleeting.at[i]) != news.target) continue;
    uint32_t ally = lk_pair_observer(p->fleeting.at[i]);
    if (squared_way_to(world, ally, place) >= own ||
        lk_team_attitude(p, asker.actor, ally) != LURK_FRIENDLY)
      continue;
    const lk_percept *theirs = lk_find_percept(p, ally, news.target);
    places -= theirs && theirs->sense == LURK_SENSE_NEWS &&
              subject_of_news(p, *theirs) == asker.subject &&
              !is_responding(&world->responses, (lk_response){asker.subject, ally});
  }
  return places == 0;
}

static bool wins_place(lurk_world *world, lk_response asker, lk_percept news, uint32_t most) {
  lk_origin *origin = lk_origin_in(&world->perception, news);
  uint32_t places = count_free_places(world, asker, most), waited = origin ? origin->waited : 0;
  bool waits =
      places > 0 && news.current && waited <= MOST_WAIT && is_outranked(world, asker, news, places);
  if (origin) origin->waited = waits ? LK_MAX(waited, 1) : 0;
  return places > 0 && !waits;
}

lurk_status lurk_respond(lurk_world *world, lurk_id actor, lurk_id target, uint32_t most,
                         bool *responds) {
  LK_NEED_WORLD(world);
  const lk_perception *p = &world->perception;
  uint32_t index, other;
  LK_TRY(lk_need(world, responds));
  *responds = false;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  if (lk_ids_is_stale(&world->bodies.ids, target)) return LURK_OK;
  LK_TRY(lk_find_optional_actor(world, target, "target", &other));
  const lk_percept *news = lk_find_percept(p, index, LK_MIN(other, LK_UNKNOWN));
  if (!news || lk_is_dead(&world->bodies, index)) return LURK_OK;
  lk_response asker = {subject_of_news(p, *news), index};
  if (!is_responding(&world->responses, asker)) {
    if (!lk_reserve(&world->context, world->responses, lk_body_count(&world->bodies)))
      return lk_out_of_memory(&world->context);
    if (!wins_place(world, asker, *news, most)) return LURK_OK;
    begin_response(world, asker);
  }
  *responds = true;
  return LURK_OK;
}

lurk_status lurk_end_response(lurk_world *world, lurk_id actor) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  lk_end_response(world, index);
  return LURK_OK;
}
