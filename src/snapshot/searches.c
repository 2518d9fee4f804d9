// Search maps, their cells and their searchers.
#include "snapshot/snapshot.h"

typedef struct searcher_row {
  uint32_t actor, claim;
} searcher_row;

#define MAP(member, type) LK_MEMBER(lk_search_map, member, type)
#define CELL(member, type) LK_MEMBER(lk_map_cell, member, type)

static const lurk_member map_members[] = {
    MAP(target, INT64),         MAP(navmesh, INT64),   MAP(team, INT32),
    MAP(searcher_count, INT32), MAP(scout, INT32),     MAP(looker, INT32),
    MAP(origin, FLOAT),         MAP(velocity, FLOAT),  MAP(speed, FLOAT),
    MAP(height, FLOAT),         MAP(cell_size, FLOAT), MAP(spacing, FLOAT),
    MAP(max_cells, INT32),      MAP(known_at, DOUBLE), MAP(updated_at, DOUBLE),
    MAP(due_at, DOUBLE),        MAP(heaviest, FLOAT),  MAP(is_laid, BOOL),
    MAP(cells.count, INT32)};
static const lurk_member cell_members[] = {
    CELL(offset, FLOAT),      CELL(area, FLOAT),      CELL(weight, FLOAT),     CELL(ways, INT32),
    CELL(way_count, INT32),   CELL(has_ways, BOOL),   CELL(was_reached, BOOL), CELL(since, DOUBLE),
    CELL(cleared_at, DOUBLE), CELL(tried_at, DOUBLE), CELL(column, INT32),     CELL(row, INT32)};
static const lurk_member searcher_members[] = {LK_MEMBER(searcher_row, actor, INT32),
                                               LK_MEMBER(searcher_row, claim, INT32)};

static const lk_layout maps = LK_ROWS("searches", map_members);
static const lk_layout cells = LK_ROWS("search cells", cell_members);
static const lk_layout searchers = LK_ROWS("searchers", searcher_members);

void lk_save_searches(lk_saver *saver, const lurk_world *world) {
  const lk_searches *all = &world->searches;
  if (all->maps.count == 0) return;
  const lk_search_map *end = all->maps.at + all->maps.count;
  lk_begin_table(saver, &maps);
  for (const lk_search_map *map = all->maps.at; map < end; map++) lk_put_row(saver, map);
  lk_begin_table(saver, &cells);
  for (const lk_search_map *map = all->maps.at; map < end; map++)
    for (uint32_t i = 0; i < map->cells.count; i++) lk_put_row(saver, &map->cells.at[i]);
  lk_begin_table(saver, &searchers);
  for (const lk_search_map *map = all->maps.at; map < end; map++)
    for (uint32_t i = map->first; i != LK_NO; i = all->searchers.at[i].next)
      lk_put_row(saver, &(searcher_row){i, all->searchers.at[i].claim});
}

static bool is_length(float value) { return value >= 0 && value <= LURK_MAX_COORDINATE; }

static bool is_past(const lk_loader *loader, double time) {
  return time >= -0x1p32 && time <= loader->next.perception.time;
}

static bool is_sound_map(const lk_loader *loader, const lk_search_map *map) {
  const lk_ids *actors = &loader->next.bodies.ids;
  return (map->target == LURK_NONE || lk_ids_has(actors, map->target) ||
          lk_ids_is_stale(actors, map->target)) &&
         lk_is_place(map->origin) && lk_is_place(map->velocity) && is_length(map->speed) &&
         is_length(map->height) && is_length(map->cell_size) && is_length(map->spacing) &&
         map->heaviest >= 0 && map->heaviest <= 1 && map->max_cells >= 1 &&
         map->max_cells <= LURK_MAX_SEARCH_CELLS &&
         map->cells.count <= (map->is_laid ? map->max_cells : 0) && map->searcher_count > 0 &&
         is_past(loader, map->known_at) && is_past(loader, map->updated_at) && map->due_at >= 0 &&
         map->due_at <= loader->next.perception.time + 2 * LK_SEARCH_INTERVAL;
}

static bool is_square(int32_t number) {
  const int32_t most = LK_FARTHEST_SQUARE + LURK_MAX_SEARCH_CELLS;
  return number >= -most && number <= most;
}

static bool is_sound_cell(const lk_loader *loader, const lk_map_cell *cell, uint32_t count) {
  if (cell->way_count > (cell->has_ways ? LK_MOST_WAYS : 0)) return false;
  for (uint32_t i = 0; i < cell->way_count; i++)
    if ((cell->ways[i] & ~(uint32_t)LK_BY_LINK) >= count) return false;
  return lk_is_within(lk_cell_offset(cell), 2 * LK_FARTHEST) && cell->area > 0 &&
         cell->area <= LK_FARTHEST * LK_FARTHEST && cell->weight >= 0 && cell->weight <= 1 &&
         is_past(loader, cell->since) && is_past(loader, cell->cleared_at) &&
         is_past(loader, cell->tried_at) && is_square(cell->column) && is_square(cell->row);
}

typedef struct cursors {
  lk_cursor maps, cells, searchers;
} cursors;

// On other ground the cells mean nothing, so the map spreads afresh from its origin.
static lurk_status load_cells(lk_loader *loader, cursors *in, lk_search_map *map) {
  for (uint32_t i = 0; i < map->cells.count; i++) {
    lk_map_cell *cell = &map->cells.at[i];
    LK_EXPECT(loader,
              lk_take_row(&in->cells, cell) && is_sound_cell(loader, cell, map->cells.count),
              cells.name);
  }
  if (!loader->has_same_ground) map->cells.count = 0, map->is_laid = false;
  lk_index_cells(map);
  return LURK_OK;
}

static lurk_status load_searchers(lk_loader *loader, cursors *in, const lk_search_map *saved) {
  lurk_world *next = &loader->next;
  lk_searches *all = &next->searches;
  for (uint32_t i = 0; i < saved->searcher_count; i++) {
    searcher_row row = {LK_NO, LK_NO};
    LK_EXPECT(loader,
              lk_take_row(&in->searchers, &row) && lk_is_present(&next->bodies, row.actor) &&
                  !lk_map_of(all, row.actor) &&
                  (row.claim == LK_NO || row.claim < saved->cells.count),
              searchers.name);
    LK_ROOM(loader, lk_reserve(loader->context, all->searchers, row.actor + 1));
    lk_enlist(all, all->maps.count - 1, row.actor);
    if (loader->has_same_ground) all->searchers.at[row.actor].claim = row.claim;
  }
  const lk_search_map *map = &all->maps.at[all->maps.count - 1];
  LK_EXPECT(loader,
            lk_map_of(all, map->looker) == map &&
                (map->scout == LK_NO || lk_map_of(all, map->scout) == map),
            maps.name);
  return LURK_OK;
}

static lurk_status load_map(lk_loader *loader, cursors *in) {
  lk_searches *all = &loader->next.searches;
  lk_search_map saved = {0};
  LK_EXPECT(loader, lk_take_row(&in->maps, &saved) && is_sound_map(loader, &saved), maps.name);
  LK_ROOM(loader, lk_reserve_search(loader->context, all, all->maps.count, saved.max_cells, 0));
  lk_search_map *map = &all->maps.at[all->maps.count++];
  saved.cells.at = map->cells.at;
  saved.cells.capacity = map->cells.capacity;
  *map = saved;
  map->first = LK_NO;
  map->searcher_count = 0;
  LK_TRY(load_cells(loader, in, map));
  return load_searchers(loader, in, &saved);
}

lurk_status lk_load_searches(lk_loader *loader) {
  cursors in;
  lk_open_table(&loader->contents, &maps, &in.maps);
  lk_open_table(&loader->contents, &cells, &in.cells);
  lk_open_table(&loader->contents, &searchers, &in.searchers);
  while (in.maps.left > 0) LK_TRY(load_map(loader, &in));
  lk_drop_groundless(&loader->next.searches, &loader->world->navigation);
  return LURK_OK;
}
