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

// Moves those who only cruise, and lists the rest.
static void cruise_all(lurk_world *world, double seconds) {
  lk_navigation *nav = &world->navigation;
  const lk_bodies bodies = world->bodies;
  bool has_solids = world->solids.first_of_actor.capacity > 0;
  uint32_t *deciders = world->crowd.deciders.at, count = 0;
  for (uint32_t word = 0; word < lk_words_for(nav->movers.count); word++) {
    for (uint32_t bits = nav->busy.at[word]; bits; bits &= bits - 1) {
      uint32_t actor = word * 32 + lk_lowest_bit(bits);
      lk_cruise *cruise = &nav->cruises.at[actor];
      cruise->unheeded += (float)seconds;
      bool goes_on = cruise->unheeded < cruise->until_look && lk_can_cruise(&bodies, cruise, actor, seconds);
      if (goes_on && bodies.space.is_3d)
        goes_on = lk_cruise_in_3d(nav, actor, seconds);
      else if (goes_on)
        lk_cruise_in_2d(&bodies, cruise, actor, seconds);
      if (!goes_on)
        deciders[count++] = actor;
      else if (has_solids)
        lk_solids_follow(&world->solids, actor);
    }
  }
  world->crowd.deciders.count = count;
}

static void prefetch_percepts(const lk_perception *p, uint32_t actor) {
  uint32_t count = p->actors.at[actor].percepts.count;
  if (count > 0) lk_prefetch_span(lk_percepts_of(p, actor), 0, count * sizeof(lk_percept));
}

// A large crowd mostly waits for memory, so fetch movers, then their cells, then the portals.
static void prefetch_for(const lurk_world *world, uint32_t index) {
  const lk_navigation *nav = &world->navigation;
  const lk_indices *all = &world->crowd.deciders;
  if (index + 4 < all->count) {
    lk_prefetch_span(&nav->movers.at[all->at[index + 4]], 0, offsetof(lk_mover, manner.look));
    lk_prefetch(&nav->cruises.at[all->at[index + 4]]);
    lk_prefetch(&world->bodies.details.at[all->at[index + 4]].radius);
    lk_prefetch(&world->perception.actors.at[all->at[index + 4]]);
  }
  for (uint32_t ahead = 1; ahead <= 2 && index + ahead < all->count; ahead++) {
    const lk_mover *mover = &nav->movers.at[all->at[index + ahead]];
    const lk_course *course = &mover->course;
    if (course->next >= course->waypoints.count || mover->spot.cell == LK_NO) continue;
    const lk_navmesh *mesh = nav->meshes.at[mover->mesh];
    const lk_cell *cell = &mesh->cells.at[mover->spot.cell];
    if (ahead == 2) {
      lk_prefetch_span(cell, 0, sizeof *cell);
              prefetch_percepts(&world->perception, all->at[index + 2]);
      const lk_waypoint *waypoints = lk_waypoints_of(nav, course);
      lk_prefetch_span(&waypoints[course->next], 0, sizeof *waypoints);
      lk_prefetch(&waypoints[course->waypoints.count - 1].along);
    } else if (cell->portals.count > 0) {
      lk_prefetch_span(lk_portals_of(mesh, cell), 0, cell->portals.count * sizeof(lk_portal));
    }
  }
}

static void decide(lurk_world *world, uint32_t actor, double seconds) {
  lk_navigation *nav = &world->navigation;
  lk_steering *steering = &nav->movers.at[actor].steering;
  steering->until_look -= nav->cruises.at[actor].unheeded;
  nav->cruises.at[actor].unheeded = 0;
  lk_neighbours others;
  bool has_looked = steering->until_look <= 0 && lk_look_round(world, actor, seconds, &others);
  lk_news news = lk_move(nav, actor, seconds, has_looked ? &others : NULL);
  lk_solids_follow(&world->solids, actor);
  if (news.is_news) spread_news(world, actor, news);
}

void lk_run_traffic(lurk_world *world, double seconds) {
  if (world->navigation.busy_count == 0) return;
  // If memory has run out, those on the torn navmesh stand still, and the next step tries again.
  if (!lk_catch_up(&world->navigation)) lk_end_cruises(&world->navigation);
  cruise_all(world, seconds);
  world->crowd.is_mapped = false;
  for (uint32_t i = 0; i < world->crowd.deciders.count; i++) {
    prefetch_for(world, i);
    decide(world, world->crowd.deciders.at[i], seconds);
  }
}
