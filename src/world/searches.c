// Joining and reading searches.
#include "world/world.h"

lurk_status lurk_join_search(lurk_world *world, lurk_id actor, const lurk_trail_def *trail,
                             const lurk_search_def *def) {
  LK_NEED_WORLD(world);
  lk_context *context = &world->context;
  lurk_trail_def known;
  lurk_search_def settings = lurk_default_search(world);
  uint32_t index, target;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_read(world, LURK_DEF_TRAIL, trail, &known));
  if (def) LK_TRY(lk_read(world, LURK_DEF_SEARCH, def, &settings));
  if (!lk_ids_is_stale(&world->bodies.ids, known.target))
    LK_TRY(lk_find_optional_actor(world, known.target, "trail.target", &target));
  if (lk_is_dead(&world->bodies, index))
    return lk_refuse(context, "%s is dead, and cannot search",
                     lk_body_name(&world->bodies, index).text);
  if (lk_choose_navmesh(&world->navigation, index) == LK_NO)
    return lk_refuse(context, "%s cannot search, since no navmesh serves its radius of %s",
                     lk_body_name(&world->bodies, index).text,
                     lk_number(world->bodies.details.at[index].radius).text);
  known.position = lk_in_space(world->bodies.space, known.position);
  bool fits = lk_join_search(&world->searches, &world->navigation, &world->perception, index,
                             &known, &settings);
  return fits ? LURK_OK : lk_out_of_memory(context);
}

lurk_status lurk_leave_search(lurk_world *world, lurk_id actor) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  lk_leave_search(&world->searches, index);
  return LURK_OK;
}

// Null if it has none.
static const lk_map_cell *claim_of(const lurk_world *world, uint32_t actor) {
  const lk_search_map *map = lk_map_of(&world->searches, actor);
  uint32_t claim = map ? world->searches.searchers.at[actor].claim : LK_NO;
  return claim == LK_NO ? NULL : &map->cells.at[claim];
}

lurk_status lurk_claim_search_place(lurk_world *world, lurk_id actor, lurk_vec3 *place,
                                    bool *found) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_need(world, place));
  LK_TRY(lk_need(world, found));
  lk_search_map *map = lk_map_of(&world->searches, index);
  lk_map_work work;
  if (map && !(lk_begin_map_work(&world->searches, &world->navigation, map, &work) &&
               lk_claim_cell(&work, &world->navigation, index, world->perception.time)))
    return lk_out_of_memory(&world->context);
  const lk_map_cell *claim = map ? claim_of(world, index) : NULL;
  *found = claim != NULL;
  *place = claim ? lk_cell_position(world->bodies.space, map, claim)
                 : lk_body_position(&world->bodies, index);
  return LURK_OK;
}

lurk_status lurk_get_search_sized(lurk_world *world, lurk_id actor, lurk_search *search,
                                  size_t size) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_need(world, search));
  const lk_search_map *map = lk_map_of(&world->searches, index);
  lurk_search whole = {0};
  if (map) {
    const lk_map_cell *claim = claim_of(world, index);
    whole = (lurk_search){.target = map->target,
                          .scout = lk_ids_at(&world->bodies.ids, map->scout),
                          .origin = map->origin,
                          .age = (float)(world->perception.time - map->known_at),
                          .has_place = claim && claim->weight > 0,
                          .searcher_count = map->searcher_count};
    if (whole.has_place) whole.place = lk_cell_position(world->bodies.space, map, claim);
  }
  lk_copy_result(search, size, &whole, sizeof whole);
  return LURK_OK;
}

lurk_status lurk_get_search_cells_sized(lurk_world *world, lurk_id actor, lurk_search_cell *cells,
                                        uint32_t capacity, uint32_t *count, size_t size) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_check_list(world, cells, capacity, count));
  const lk_search_map *map = lk_map_of(&world->searches, index);
  *count = 0;
  if (!map) return LURK_OK;
  double mass = lk_map_mass(map);
  for (uint32_t i = 0; i < map->cells.count; i++) {
    const lk_map_cell *cell = &map->cells.at[i];
    if (cell->weight == 0 || ++*count > capacity) continue;
    lurk_search_cell whole = {lk_cell_position(world->bodies.space, map, cell), cell->area,
                              lk_cell_likelihood(cell, mass)};
    lk_copy_result((char *)cells + (*count - 1) * size, size, &whole, sizeof whole);
  }
  return LURK_OK;
}
