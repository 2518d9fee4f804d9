// A step's movement: moving each walker, and telling what came of that.
#include "navigation/cruise.h"
#include "world/prefetch.h"

static void spread_news(lurk_world *world, uint32_t actor, lk_news news) {
  lurk_event event = {.type = news.type};
  if (news.type == LURK_EVENT_LINK) {
    const lk_terrain *terrain = &world->navigation.terrain;
    event.target = lk_ids_at(&terrain->link_ids, news.target);
    event.target_user = terrain->links.at[news.target].user;
  } else if (news.type == LURK_EVENT_OPENED) {
    event.target = lk_ids_at(&world->solids.ids, news.target);
    event.target_user = world->solids.all.at[news.target].user;
    lurk_enable_solid(world, event.target, false);
    lk_note_opening(world, event.target, actor);
  }
  lk_tell(world, event, actor);
  lk_wake_actor(world, actor);
}

// Few actors have any, so they are spared the call.
static inline void carry_solids(lk_solids *solids, uint32_t actor) {
  if (actor < solids->first_of_actor.capacity && solids->first_of_actor.at[actor])
    lk_solids_follow(solids, actor);
}

// Moves those who only cruise, and lists the rest.
static void cruise_all(lurk_world *world, double seconds) {
  lk_navigation *nav = &world->navigation;
  const lk_bodies bodies = world->bodies;
  uint32_t *deciders = world->crowd.deciders.at, count = 0;
  for (uint32_t word = 0; word < lk_words_for(nav->movers.count); word++) {
    for (uint32_t bits = nav->busy.at[word]; bits; bits &= bits - 1) {
      uint32_t actor = word * 32 + lk_lowest_bit(bits);
      lk_cruise *cruise = &nav->cruises.at[actor];
      cruise->unheeded += (float)seconds;
      bool goes_on =
          cruise->unheeded < cruise->until_look && lk_can_cruise(&bodies, cruise, actor, seconds);
      if (goes_on && bodies.space.is_3d)
        goes_on = lk_cruise_in_3d(nav, actor, seconds);
      else if (goes_on)
        lk_cruise_in_2d(&bodies, cruise, actor, seconds);
      if (!goes_on)
        deciders[count++] = actor;
      else
        carry_solids(&world->solids, actor);
    }
  }
  world->crowd.deciders.count = count;
}

static void decide(lurk_world *world, uint32_t actor, double seconds) {
  lk_navigation *nav = &world->navigation;
  lk_steering *steering = &nav->movers.at[actor].steering;
  steering->until_look -= nav->cruises.at[actor].unheeded;
  nav->cruises.at[actor].unheeded = 0;
  lk_neighbours others;
  bool has_looked = steering->until_look <= 0 && lk_look_round(world, actor, seconds, &others);
  lk_news news = lk_move(nav, actor, seconds, has_looked ? &others : NULL);
  lk_note_mind(nav, actor);
  if (nav->meshes.count > 0) lk_signal_velocity(world, actor);
  carry_solids(&world->solids, actor);
  if (news.is_news) spread_news(world, actor, news);
}

void lk_run_traffic(lurk_world *world, double seconds) {
  if (world->navigation.busy_count == 0) return;
  // If memory has run out, those on the torn navmesh stand still, and the next step tries again.
  if (!lk_catch_up(&world->navigation)) lk_end_cruises(&world->navigation);
  cruise_all(world, seconds);
  if (world->crowd.deciders.count == 0) return;
  // Nobody steers without a navmesh.
  if (world->navigation.meshes.count > 0) lk_map_crowd(world);
  const lk_indices *all = &world->crowd.deciders;
  for (uint32_t i = 0; i < all->count; i++) {
    lk_prefetch_deciders(world, i);
    decide(world, all->at[i], seconds);
  }
}
