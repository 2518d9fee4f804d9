// Searches: a map of where a lost target could be, which a team's searchers share.
//
// The map spreads over the navmesh from the last known position at the target's speed, and is
// cleared wherever a searcher would have seen the target. It never reads where the target is.
// The stock `search` state uses it if its kind holds a lurk_search_def. See docs/search.md.
#ifndef LURK_SEARCH_H
#define LURK_SEARCH_H

#include "defs.h"

// The largest `max_cells`.
#define LURK_MAX_SEARCH_CELLS 16384

// How to search. A map has the settings of whoever started or last restarted it.
typedef struct lurk_search_def {
  lurk_stamp stamp;
  float cell_size;    // The side of a cell. A hiding place much smaller than this can be missed.
  uint32_t max_cells; // The map spreads no farther once it has this many.
  float spacing;      // Searchers prefer places this far from each other's.
  uint32_t reserved;  // Must be 0.
} lurk_search_def;

// What a searcher last knew of its target.
typedef struct lurk_trail_def {
  lurk_stamp stamp;
  lurk_id target;     // It may be stale. None: a lead of unknown source.
  lurk_vec3 position; // Where it was.
  lurk_vec3 velocity; // Places that way are likelier.
  float age;          // Seconds since it was there.
  float speed;        // How fast it can go, in lengths a second.
  float height;       // In 3D, searchers look for a point at half of this above the ground.
  uint32_t reserved;  // Must be 0.
} lurk_trail_def;

// A search, as one of its searchers has it.
typedef struct lurk_search {
  lurk_id target; // None for a lead of unknown source.
  // Who brought the newest trail, until it claims a place or leaves. It is expected to go to
  // `origin`. Otherwise none.
  lurk_id scout;
  lurk_vec3 origin;        // The last known position...
  float age;               // ...and the seconds since the target was there.
  lurk_vec3 place;         // The searcher's claim, if `has_place`.
  lurk_bool has_place;     // It has a claim, and the target could still be there.
  uint32_t searcher_count; // Itself included. 0 if it is not searching, and then all is zero.
  uint32_t reserved;
} lurk_search;

// Some ground where the target could be.
typedef struct lurk_search_cell {
  lurk_vec3 position; // On the navmesh.
  float area;         // On the ground plane, in square lengths.
  float likelihood;   // Over 0. Those of a map add up to 1.
} lurk_search_cell;

static inline lurk_search_def lurk_default_search(const lurk_world *world) {
  lurk_search_def def;
  lurk_init_def(world, LURK_DEF_SEARCH, &def, sizeof def);
  return def;
}

static inline lurk_trail_def lurk_default_trail(const lurk_world *world) {
  lurk_trail_def def;
  lurk_init_def(world, LURK_DEF_TRAIL, &def, sizeof def);
  return def;
}

// Joins the team's search for the trail's target, or starts one, and leaves any other. Leads of
// unknown source share a search if they are within its `spacing` of its origin. An actor with no
// team searches alone. A trail that is newer than the search's restarts the map.
//
// A null `def` means the defaults. It is an error if the actor is dead or has no navmesh.
LURK_API lurk_status lurk_join_search(lurk_world *world, lurk_id actor, const lurk_trail_def *trail,
                                      const lurk_search_def *def);

// Takes the actor out of its search, if it is in one. An actor also leaves when it dies, is reset
// or removed, or changes team, and when the map's navmesh is removed. The search ends when its last
// searcher goes.
LURK_API lurk_status lurk_leave_search(lurk_world *world, lurk_id actor);

// Claims a likely place that the actor can reach, near it and far from the others' claims. Its old
// claim counts as tried, and is avoided for a while even if it was too dark to clear. If there is
// no such place, or it is not searching, *found is false and *place is where it stands.
LURK_API lurk_status lurk_claim_search_place(lurk_world *world, lurk_id actor, lurk_vec3 *place,
                                             bool *found);

// Describes the search that the actor is in, if any.
LURK_API lurk_status lurk_get_search_sized(lurk_world *world, lurk_id actor, lurk_search *search,
                                           size_t size);
static inline lurk_status lurk_get_search(lurk_world *world, lurk_id actor, lurk_search *search) {
  return lurk_get_search_sized(world, actor, search, sizeof *search);
}

// Lists the cells of the actor's search where the target could be, in a fixed order.
LURK_API lurk_status lurk_get_search_cells_sized(lurk_world *world, lurk_id actor,
                                                 lurk_search_cell *cells, uint32_t capacity,
                                                 uint32_t *count, size_t size);
static inline lurk_status lurk_get_search_cells(lurk_world *world, lurk_id actor,
                                                lurk_search_cell *cells, uint32_t capacity,
                                                uint32_t *count) {
  return lurk_get_search_cells_sized(world, actor, cells, capacity, count, sizeof *cells);
}

#endif
