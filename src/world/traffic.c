// A step's movement: moving each walker, and telling what came of that.
#include "navigation/cruise.h"
#include "world/world.h"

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

static void prefetch_whole_percept_list(const lk_perception *p, uint32_t actor) {
  uint32_t count = p->actors.at[actor].percepts.count;
  if (count > 0) lk_prefetch_span(lk_percepts_of(p, actor), 0, count * sizeof(lk_percept));
}

// A large crowd mostly waits for memory, so what a decider will read is fetched ahead: first what
// is found by its slot, and then what is found through that.
static void prefetch_decider(const lurk_world *world, uint32_t actor) {
  lk_prefetch_span(&world->navigation.movers.at[actor], 0, offsetof(lk_mover, manner.look));
  lk_prefetch(&world->navigation.cruises.at[actor]);
  lk_prefetch(&world->bodies.details.at[actor].radius);
  lk_prefetch(&world->perception.actors.at[actor]);
}

static void prefetch_surroundings(const lurk_world *world, uint32_t actor) {
  const lk_navigation *nav = &world->navigation;
  const lk_mover *mover = &nav->movers.at[actor];
  const lk_course *course = &mover->course;
  if (course->next >= course->waypoints.count || mover->spot.cell == LK_NO) return;
  const lk_cell *cell = &nav->meshes.at[mover->mesh]->cells.at[mover->spot.cell];
  const lk_waypoint *waypoints = lk_waypoints_of(nav, course);
  lk_prefetch(cell);
  lk_prefetch(&cell->portals);
  lk_prefetch(&waypoints[course->next - (course->next > 0)]);
  lk_prefetch(&waypoints[course->next].link);
  lk_prefetch(&waypoints[course->next + (course->next + 1 < course->waypoints.count)].link);
  lk_prefetch(&waypoints[course->waypoints.count - 1].along);
  lk_prefetch(lk_disc_of(&world->crowd, actor));
  if (mover->steering.until_look <= nav->cruises.at[actor].unheeded &&
      lk_may_sense_strangers(&world->crowd, &world->perception, actor))
    prefetch_whole_percept_list(&world->perception, actor);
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
    if (i + 3 < all->count) prefetch_decider(world, all->at[i + 3]);
    if (i + 1 < all->count) prefetch_surroundings(world, all->at[i + 1]);
    decide(world, all->at[i], seconds);
  }
}
