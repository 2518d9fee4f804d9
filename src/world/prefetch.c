// Each stage reads only what the one before it fetched, a few turns earlier.
#include "world/prefetch.h"

#include "perception/awareness.h"

enum { MOST_BRAIN_FETCHED = 12 * LK_CACHE_LINE };

// Null if it has no way to go.
static const lk_waypoint *next_waypoint(const lk_navigation *nav, uint32_t actor) {
  const lk_course *course = &nav->movers.at[actor].course;
  if (course->next >= course->waypoints.count) return NULL;
  return lk_waypoints_of(nav, course) + course->next;
}

// Thinkers.

// The first touch of a page waits while the page is looked up, and each brain has pages of its own.
// So those touches are made for a batch at a time, and wait together.
enum { THINKER_BATCH = 16 };

static void touch_brain(lurk_world *world, uint32_t actor) {
  lk_prefetch(world->brains.at[actor]);
  lk_prefetch(&world->perception.actors.at[actor]);
  lk_prefetch(&world->navigation.movers.at[actor].course.next);
  lk_prefetch(&world->bookmarks.at[actor]);
}

static void touch_lists(lurk_world *world, uint32_t actor) {
  const lk_perception *p = &world->perception;
  lk_bookmark mark = world->bookmarks.at[actor];
  lk_prefetch(lk_percepts_of(p, actor));
  lk_prefetch(next_waypoint(&world->navigation, actor));
  if (mark.belief - 1 < p->beliefs.count)
    lk_prefetch_span(&p->beliefs.at[mark.belief - 1], 0, sizeof(lk_belief));
  if (mark.origin - 1 < p->origins.count)
    lk_prefetch_span(&p->origins.at[mark.origin - 1], 0, sizeof(lk_origin));
}

static void prefetch_thinker(lurk_world *world, uint32_t actor) {
  const lk_bodies *bodies = &world->bodies;
  const lk_navigation *nav = &world->navigation;
  lk_prefetch_span(world->brains.at[actor], 0, sizeof(lurk_machine));
  lk_prefetch_span(&world->lives.at[actor], 0, sizeof(lk_life));
  lk_prefetch_span(&bodies->details.at[actor], 0, sizeof(lk_body));
  lk_prefetch(&bodies->ids.slots.at[actor]);
  lk_prefetch(&bodies->positions.at[actor]);
  lk_prefetch(&bodies->facings.at[actor]);
  lk_prefetch(&bodies->velocities.at[actor]);
  lk_prefetch(&nav->planner.tickets.at[actor]);
  lk_prefetch(&nav->cruises.at[actor]);
  lk_prefetch(&nav->movers.at[actor]);
  lk_prefetch_span(&nav->movers.at[actor], offsetof(lk_mover, left_at),
                   offsetof(lk_mover, is_resuming));
  if (actor < world->turns.capacity) lk_prefetch(&world->turns.at[actor]);
  if (actor < world->evidence.discoveries.capacity)
    lk_prefetch_span(&world->evidence.discoveries.at[actor], 0, sizeof(lk_discovery));
}

// One that has nobody on its mind reads only its last percept, where the unknown would be. Its
// bookmark is taken out, and is put back if it still reads that.
static void prefetch_mind(lurk_world *world, uint32_t actor) {
  const lk_perception *p = &world->perception;
  const lurk_machine *brain = world->brains.at[actor];
  const lk_actor *senses = &p->actors.at[actor];
  size_t hot = (size_t)((const char *)brain->facts - (const char *)brain);
  lk_prefetch_span(brain, sizeof *brain, LK_MIN(hot, MOST_BRAIN_FETCHED));
  if (!senses->senses_no_foe) lk_prefetch_gauges(p, actor);
  if (!senses->senses_no_foe || world->bookmarks.at[actor].belief) lk_prefetch_percepts(p, actor);
  if (senses->percepts.count > 0)
    lk_prefetch(lk_percepts_of(p, actor) + senses->percepts.count - 1);
  world->bookmarks.at[actor] = (lk_bookmark){0};
}

// An earlier brain may have removed any of them.
static inline void for_thinkers(lurk_world *world, uint32_t first, uint32_t count,
                                void (*stage)(lurk_world *world, uint32_t actor)) {
  for (uint32_t i = first; i < LK_MIN(first + count, world->thinkers.count); i++)
    if (world->brains.at[world->thinkers.at[i]]) stage(world, world->thinkers.at[i]);
}

void lk_prefetch_thinkers(lurk_world *world, uint32_t place) {
  if (place == 0) for_thinkers(world, 0, 2 * THINKER_BATCH, touch_brain);
  if (place % THINKER_BATCH == 0) {
    for_thinkers(world, place + 2 * THINKER_BATCH, THINKER_BATCH, touch_brain);
    for_thinkers(world, place + THINKER_BATCH, THINKER_BATCH, touch_lists);
  }
  for_thinkers(world, place + 3, 1, prefetch_thinker);
  for_thinkers(world, place + 1, 1, prefetch_mind);
}

// Walkers.

static void prefetch_decider(const lurk_world *world, uint32_t actor) {
  lk_prefetch_span(&world->navigation.movers.at[actor], 0, offsetof(lk_mover, manner.look));
  lk_prefetch(&world->navigation.cruises.at[actor]);
  lk_prefetch(&world->bodies.details.at[actor].radius);
  lk_prefetch(&world->bodies.positions.at[actor]);
  lk_prefetch(&world->bodies.velocities.at[actor]);
  lk_prefetch(&world->bodies.facings.at[actor]);
  lk_prefetch(&world->perception.actors.at[actor]);
  if (actor < world->solids.first_of_actor.capacity)
    lk_prefetch(&world->solids.first_of_actor.at[actor]);
  lk_prefetch(&world->crowd.ranks.at[actor]);
  lk_prefetch(&world->crowd.grid.cells.at[actor]);
}

static bool is_under_way(const lk_navigation *nav, uint32_t actor) {
  return next_waypoint(nav, actor) && nav->movers.at[actor].spot.cell != LK_NO;
}

static bool will_look(const lk_navigation *nav, uint32_t actor) {
  return nav->movers.at[actor].steering.until_look <= nav->cruises.at[actor].unheeded;
}

// Its allies are mostly in three rows of the crowd's grid, within a cell of its own.
enum { NEAR_ROWS = 3, DISCS_A_ROW = 8 };

static const uint32_t *start_of_near_row(const lk_grid *grid, uint32_t actor, uint32_t row) {
  uint32_t cell = grid->cells.at[actor] + (row - 1) * grid->columns - 1;
  return &grid->starts.at[cell & (grid->columns * grid->rows - 1)];
}

static void prefetch_course(const lurk_world *world, uint32_t actor) {
  const lk_navigation *nav = &world->navigation;
  if (!is_under_way(nav, actor)) return;
  const lk_mover *mover = &nav->movers.at[actor];
  const lk_cell *cell = &nav->meshes.at[mover->mesh]->cells.at[mover->spot.cell];
  const lk_waypoint *next = next_waypoint(nav, actor);
  uint32_t after = mover->course.waypoints.count - mover->course.next - 1;
  lk_prefetch(cell);
  lk_prefetch(&cell->portals);
  lk_prefetch(next - (mover->course.next > 0));
  LK_UNROLL
  for (uint32_t i = 0; i <= 4; i += 2) lk_prefetch(&next[LK_MIN(i, after)].link);
  lk_prefetch(&next[after].along);
  lk_prefetch(lk_disc_of(&world->crowd, actor));
  if (!will_look(nav, actor)) return;
  for (uint32_t row = 0; row < NEAR_ROWS; row++)
    lk_prefetch(start_of_near_row(&world->crowd.grid, actor, row));
  if (lk_may_sense_strangers(&world->crowd, &world->perception, actor))
    lk_prefetch_percepts(&world->perception, actor);
}

static void prefetch_surroundings(const lurk_world *world, uint32_t actor) {
  const lk_navigation *nav = &world->navigation;
  if (!is_under_way(nav, actor)) return;
  const lk_mover *mover = &nav->movers.at[actor];
  const lk_navmesh *mesh = nav->meshes.at[mover->mesh];
  const lk_cell *cell = &mesh->cells.at[mover->spot.cell];
  LK_UNROLL
  for (uint32_t i = 0; i < LK_MOST_CORNERS; i++) {
    uint32_t beyond = cell->across[i] == LK_NO ? mover->spot.cell : cell->across[i];
    lk_prefetch(&mesh->cells.at[beyond]);
    lk_prefetch(&mesh->cells.at[beyond].portals);
  }
  lk_prefetch(lk_portals_of(mesh, cell));
  if (!will_look(nav, actor)) return;
  for (uint32_t row = 0; row < NEAR_ROWS; row++)
    lk_prefetch_span(&world->crowd.discs.at[*start_of_near_row(&world->crowd.grid, actor, row)], 0,
                     DISCS_A_ROW * sizeof(lk_disc));
}

void lk_prefetch_deciders(const lurk_world *world, uint32_t place) {
  const lk_indices *all = &world->crowd.deciders;
  if (place + 5 < all->count) prefetch_decider(world, all->at[place + 5]);
  if (place + 3 < all->count) prefetch_course(world, all->at[place + 3]);
  if (place + 1 < all->count) prefetch_surroundings(world, all->at[place + 1]);
}
