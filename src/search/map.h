// Search maps, and who shares each. Actors are named by slot, and defs are valid.
//
// A map lays a grid over the navmesh, with its origin in the middle of a square. A cell is ground
// that hangs together within one square, so a square that a wall divides, or that has several
// floors, has several cells. Cells are laid only as the spread comes near them.
#ifndef LK_SEARCH_MAP_H
#define LK_SEARCH_MAP_H

#include "lurk/search.h"
#include "navigation/navigation.h"
#include "perception/perception.h"

enum {
  LK_MOST_WAYS = 8,
  LK_BY_LINK = 0x8000, // In a way, beside the index of the cell that it leads to.
  LK_NO_CELL = 0xFFFF,
  LK_MAP_BUCKETS = 256,
  LK_FARTHEST_SQUARE = 1 << 30,
};

// Seconds between a map's updates.
#define LK_SEARCH_INTERVAL (1.0 / 3)

typedef struct lk_map_cell {
  float offset[3]; // From the map's origin to a place in it, in navigation's axes.
  float area;
  float weight; // How likely each area of it is, up to 1. 0 where the target cannot be.
  uint32_t ways[LK_MOST_WAYS];
  uint32_t way_count;
  bool has_ways;    // They have been looked for.
  bool was_reached; // By the spread, ever.
  double since;     // From when the target could have been here, if it has weight.
  double cleared_at, tried_at;
  int32_t column, row;

  // Caches.
  uint32_t ground; // The navmesh's cell under it, or LK_NO until that is needed.
  uint16_t next;   // In its bucket.
} lk_map_cell;

typedef struct lk_search_map {
  lurk_id target, navmesh;
  uint32_t team;
  uint32_t first, searcher_count;
  uint32_t scout;  // Or LK_NO.
  uint32_t looker; // Who looks first in the next update.
  lurk_vec3 origin, velocity;
  float speed, height;
  float cell_size, spacing;
  uint32_t max_cells;
  double known_at; // When the target was at the origin.
  double updated_at, due_at;
  float heaviest; // No cell has more weight.
  bool is_laid;   // The origin's ground has been looked for.

  // It always has room for `max_cells`.
  LK_ARRAY(lk_map_cell) cells;
  uint64_t version; // Of the navmesh, when the cells' grounds were found.
  uint16_t buckets[LK_MAP_BUCKETS];
} lk_search_map;

typedef struct lk_searcher {
  uint32_t map;   // One more than its index, or 0.
  uint32_t next;  // Of the same map, or LK_NO.
  uint32_t claim; // A cell, or LK_NO.
} lk_searcher;

// What a pass over one map notes of each cell.
typedef struct lk_map_note {
  uint16_t queued; // The cell at this place in the queue.
  uint16_t place;  // Where this cell is in the queue, or LK_NO_CELL.
  float distance;
} lk_map_note;

typedef struct lk_searches {
  LK_ARRAY(lk_search_map) maps;    // Those past the count keep their room for the next search.
  LK_ARRAY(lk_searcher) searchers; // By actor slot, as far as its capacity.
  LK_ARRAY(lk_map_note) notes;     // Enough for any map.
} lk_searches;

// One map, and what working on it needs. The navmesh is not stale.
typedef struct lk_map_work {
  lk_searches *searches;
  lk_search_map *map;
  lk_navmesh *mesh;
  lk_vec origin; // In navigation's axes.
} lk_map_work;

// Null unless it is searching.
static inline lk_search_map *lk_map_of(const lk_searches *searches, uint32_t actor) {
  uint32_t number = actor < searches->searchers.capacity ? searches->searchers.at[actor].map : 0;
  return number ? &searches->maps.at[number - 1] : NULL;
}

// A time too early to have any bearing on the map.
static inline double lk_never(const lk_search_map *map) { return map->known_at - 1e6; }

static inline lk_vec lk_cell_offset(const lk_map_cell *cell) {
  return (lk_vec){cell->offset[0], cell->offset[1], cell->offset[2]};
}

static inline lurk_vec3 lk_cell_position(lk_space space, const lk_search_map *map,
                                         const lk_map_cell *cell) {
  return lk_round(lk_add(lk_widen(map->origin),
                         lk_compose(space, cell->offset[0], cell->offset[1], cell->offset[2])));
}

static inline double lk_cell_gap(const lk_map_cell *a, const lk_map_cell *b) {
  return lk_length(lk_sub(lk_cell_offset(a), lk_cell_offset(b)));
}

static inline double lk_map_mass(const lk_search_map *map) {
  double mass = 0;
  for (uint32_t i = 0; i < map->cells.count; i++)
    mass += (double)map->cells.at[i].weight * map->cells.at[i].area;
  return mass;
}

// The chance that the target is in a cell that has weight.
static inline float lk_cell_likelihood(const lk_map_cell *cell, double mass) {
  return LK_MAX((float)((double)cell->weight * cell->area / mass), FLT_MIN);
}

static inline uint32_t lk_way_end(uint32_t way) { return way & (LK_BY_LINK - 1u); }

// Cells: ground.c.

// Rebuilds the caches, after the cells have been replaced.
void lk_index_cells(lk_search_map *map);

// Lays the first cell, unless the origin has no ground.
void lk_lay_origin(const lk_map_work *work);

// Finds the ways out of a cell, and lays the cells that they lead to while there is room.
void lk_find_ways(const lk_map_work *work, uint32_t cell);

// The navmesh's cell under one of the map's, or LK_NO.
uint32_t lk_ground_of(const lk_map_work *work, uint32_t cell);

// The map's cell that a spot on its navmesh is in, or LK_NO.
uint32_t lk_cell_at(const lk_map_work *work, lk_spot spot);

// The two halves of an update: spread.c and clear.c.

void lk_spread(const lk_map_work *work, double time);
void lk_clear_seen(const lk_map_work *work, const lk_perception *p);

// Choosing where to go: claim.c. False if memory ran out, and then nothing has changed.
bool lk_claim_cell(const lk_map_work *work, lk_navigation *nav, uint32_t actor, double time);

// Coming and going: searches.c.

// Makes sure that a map at this index can take these settings, and the actor can join it.
bool lk_reserve_search(lk_context *context, lk_searches *searches, uint32_t index,
                       uint32_t max_cells, uint32_t actor);
void lk_enlist(lk_searches *searches, uint32_t index, uint32_t actor);

// The actor has a navmesh. False if memory ran out, and then nothing has changed.
bool lk_join_search(lk_searches *searches, lk_navigation *nav, const lk_perception *p,
                    uint32_t actor, const lurk_trail_def *trail, const lurk_search_def *def);
void lk_leave_search(lk_searches *searches, uint32_t actor);

// The map's navmesh must exist. False if memory ran out.
bool lk_begin_map_work(lk_searches *searches, lk_navigation *nav, lk_search_map *map,
                       lk_map_work *work);

// Ends the searches whose navmesh is gone.
void lk_drop_groundless(lk_searches *searches, const lk_navigation *nav);

// Updates the maps that are due. False if memory ran out, and those that are left stay due.
bool lk_update_searches(lk_searches *searches, lk_navigation *nav, const lk_perception *p);

void lk_release_searches(lk_context *context, lk_searches *searches);

#endif
