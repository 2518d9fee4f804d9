// Starting, sharing, updating and ending searches.
#include "search/map.h"

// A trail must be newer than a map's by this many seconds, since ages are rounded.
#define SAME_TIME 1e-3

bool lk_reserve_search(lk_context *context, lk_searches *searches, uint32_t index,
                       uint32_t max_cells, uint32_t actor) {
  return lk_reserve(context, searches->searchers, actor + 1) &&
         lk_reserve(context, searches->notes, max_cells) &&
         lk_reserve(context, searches->maps, index + 1) &&
         lk_reserve(context, searches->maps.at[index].cells, max_cells);
}

// Searchers are listed in slot order, whatever order they came in.
static uint32_t *link_to(lk_searches *searches, lk_search_map *map, uint32_t actor) {
  uint32_t *link = &map->first;
  while (*link < actor) link = &searches->searchers.at[*link].next;
  return link;
}

void lk_enlist(lk_searches *searches, uint32_t index, uint32_t actor) {
  lk_search_map *map = &searches->maps.at[index];
  uint32_t *link = link_to(searches, map, actor);
  searches->searchers.at[actor] = (lk_searcher){index + 1, *link, LK_NO};
  *link = actor;
  map->searcher_count++;
}

// Takes the actor off its map's list, and returns that map's index. LK_NO if it has none.
static uint32_t discharge(lk_searches *searches, uint32_t actor) {
  lk_search_map *map = lk_map_of(searches, actor);
  if (!map) return LK_NO;
  *link_to(searches, map, actor) = searches->searchers.at[actor].next;
  searches->searchers.at[actor].map = 0;
  map->searcher_count--;
  if (map->scout == actor) map->scout = LK_NO;
  if (map->looker == actor) map->looker = map->first;
  return (uint32_t)(map - searches->maps.at);
}

static void end_if_deserted(lk_searches *searches, uint32_t index) {
  lk_search_map *maps = searches->maps.at;
  if (index == LK_NO || maps[index].searcher_count > 0) return;
  lk_search_map ended = maps[index];
  maps[index] = maps[--searches->maps.count];
  maps[searches->maps.count] = ended;
  for (uint32_t i = maps[index].first; i != LK_NO; i = searches->searchers.at[i].next)
    searches->searchers.at[i].map = index + 1;
}

void lk_leave_search(lk_searches *searches, uint32_t actor) {
  end_if_deserted(searches, discharge(searches, actor));
}

// The index of the map to join, which is the count if it must be a new one.
static uint32_t find_map(const lk_searches *searches, uint32_t actor, uint32_t team,
                         const lurk_trail_def *trail) {
  uint32_t found = searches->maps.count;
  double least = INFINITY;
  for (uint32_t i = 0; i < searches->maps.count; i++) {
    const lk_search_map *map = &searches->maps.at[i];
    if (map->target != trail->target || map->team != team ||
        (team == LURK_NO_TEAM && map->first != actor))
      continue;
    if (trail->target != LURK_NONE) return i;
    double gap = lk_length(lk_between(map->origin, trail->position));
    if (gap <= map->spacing && gap < least) least = gap, found = i;
  }
  return found;
}

static void restart(lk_searches *searches, lk_search_map *map, const lurk_trail_def *trail,
                    const lurk_search_def *def) {
  map->origin = trail->position;
  map->velocity = trail->velocity;
  map->speed = trail->speed;
  map->height = trail->height;
  map->cell_size = def->cell_size;
  map->spacing = def->spacing;
  map->max_cells = def->max_cells;
  map->is_laid = false;
  map->cells.count = 0;
  lk_index_cells(map);
  for (uint32_t i = map->first; i != LK_NO; i = searches->searchers.at[i].next)
    searches->searchers.at[i].claim = LK_NO;
}

// Maps are spread over the interval by who started them.
static void open_map(lk_searches *searches, lurk_id target, uint32_t team, uint32_t actor,
                     double time) {
  lk_search_map *map = &searches->maps.at[searches->maps.count++];
  map->target = target;
  map->team = team;
  map->first = LK_NO;
  map->looker = actor;
  map->due_at = time + LK_SEARCH_INTERVAL * (double)((actor + 1) * 0x9E3779B9u) * 0x1p-32;
}

bool lk_join_search(lk_searches *searches, lk_navigation *nav, const lk_perception *p,
                    uint32_t actor, const lurk_trail_def *trail, const lurk_search_def *def) {
  uint32_t team = p->actors.at[actor].team, index = find_map(searches, actor, team, trail);
  uint32_t slot = lk_choose_navmesh(nav, actor);
  double known_at = p->time - trail->age;
  bool is_new = index == searches->maps.count;
  bool is_newer = is_new || known_at > searches->maps.at[index].known_at + SAME_TIME;
  if (!lk_refresh(nav->meshes.at[slot]) ||
      !lk_reserve_search(p->context, searches, index, is_newer ? def->max_cells : 0, actor))
    return false;
  lk_search_map *map = &searches->maps.at[index];
  uint32_t left = LK_NO;
  if (is_new) open_map(searches, trail->target, team, actor, p->time);
  if (lk_map_of(searches, actor) != map) {
    left = discharge(searches, actor);
    lk_enlist(searches, index, actor);
  }
  if (is_newer) {
    restart(searches, map, trail, def);
    map->navmesh = lk_ids_at(&nav->mesh_ids, slot);
    map->scout = actor;
    map->known_at = known_at;
    map->updated_at = p->time;
    lk_map_work work;
    if (lk_begin_map_work(searches, nav, map, &work)) lk_spread(&work, p->time);
  }
  end_if_deserted(searches, left);
  return true;
}

bool lk_begin_map_work(lk_searches *searches, lk_navigation *nav, lk_search_map *map,
                       lk_map_work *work) {
  lk_navmesh *mesh = nav->meshes.at[lk_id_index(map->navmesh)];
  if (!lk_refresh(mesh)) return false;
  if (map->version != mesh->version) lk_index_cells(map);
  map->version = mesh->version;
  *work = (lk_map_work){searches, map, mesh, lk_level(nav->bodies->space, lk_widen(map->origin))};
  return true;
}

void lk_drop_groundless(lk_searches *searches, const lk_navigation *nav) {
  for (uint32_t i = searches->maps.count; i-- > 0;) {
    lk_search_map *map = &searches->maps.at[i];
    if (lk_ids_has(&nav->mesh_ids, map->navmesh)) continue;
    while (map->first != LK_NO) discharge(searches, map->first);
    end_if_deserted(searches, i);
  }
}

bool lk_update_searches(lk_searches *searches, lk_navigation *nav, const lk_perception *p) {
  for (uint32_t i = 0; i < searches->maps.count; i++) {
    lk_search_map *map = &searches->maps.at[i];
    lk_map_work work;
    if (map->due_at > p->time) continue;
    if (!lk_begin_map_work(searches, nav, map, &work)) return false;
    lk_spread(&work, p->time);
    lk_clear_seen(&work, p);
    map->updated_at = p->time;
    map->due_at = p->time + (LK_SEARCH_INTERVAL - fmod(p->time - map->due_at, LK_SEARCH_INTERVAL));
  }
  return true;
}

void lk_release_searches(lk_context *context, lk_searches *searches) {
  for (uint32_t i = 0; i < searches->maps.capacity; i++)
    lk_release(context, searches->maps.at[i].cells.at);
  lk_release(context, searches->maps.at);
  lk_release(context, searches->searchers.at);
  lk_release(context, searches->notes.at);
}
