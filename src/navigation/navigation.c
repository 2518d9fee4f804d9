// The navmeshes, links and barriers of a world.
#include "navigation/navigation.h"

#include "navigation/cutters.h"

void lk_navigation_start(lk_navigation *nav, lk_context *context, lk_bodies *bodies,
                         const lk_solids *solids, double metre) {
  *nav = (lk_navigation){
      .terrain = {.context = context,
                  .solids = solids,
                  .space = bodies->space,
                  .metre = metre,
                  .link_ids.kind = LK_LINK,
                  .barrier_ids.kind = LK_BARRIER},
      .bodies = bodies,
      .mesh_ids.kind = LK_NAVMESH,
      .roster = 1,
      .planner = {.first = LK_NO, .last = LK_NO, .client = LK_NO, .candidate = LK_NO}};
}

void lk_navigation_release(lk_navigation *nav) {
  lk_terrain *terrain = &nav->terrain;
  lk_context *context = terrain->context;
  for (uint32_t i = 0; i < nav->meshes.count; i++) lk_navmesh_release(nav->meshes.at[i]);
  for (uint32_t i = 0; i < nav->movers.count; i++) lk_release(context, nav->movers.at[i].patrol);
  lk_workshop_release(context, terrain->workshop);
  lk_search_release(context, &nav->planner.search);
  lk_search_release(context, &nav->query);
  lk_ids_release(context, &nav->mesh_ids);
  lk_ids_release(context, &terrain->link_ids);
  lk_ids_release(context, &terrain->barrier_ids);
  void *const arrays[] = {
      terrain->links.at, terrain->barriers.at, nav->meshes.at,        nav->movers.at,
      nav->busy.at,      nav->restless.at,     nav->courses.units.at, nav->planner.tickets.at,
      nav->draped.at,    nav->gesturing.at,    nav->planner.aims.at,  nav->cruises.at,
      nav->steering.at};
  for (size_t i = 0; i < LK_COUNT(arrays); i++) lk_release(context, arrays[i]);
}

lk_navmesh *lk_draft_navmesh(lk_navigation *nav, lk_build build) {
  lk_terrain *terrain = &nav->terrain;
  if (!terrain->workshop) {
    if (!(terrain->workshop = lk_allocate_zeroed(terrain->context, 1, sizeof(lk_workshop))))
      return NULL;
    terrain->workshop->carver.context = terrain->workshop->ring.context = terrain->context;
  }
  lk_navmesh *mesh = lk_allocate(terrain->context, 1, sizeof *mesh);
  if (mesh)
    *mesh =
        (lk_navmesh){.terrain = terrain, .build = build, .allows_for = terrain->solids->placings};
  return mesh;
}

lurk_status lk_adopt_navmesh(lk_navigation *nav, lk_navmesh *mesh, lurk_status drafted,
                             lurk_id *id) {
  lk_context *context = lk_context_of(nav);
  uint32_t index = 0;
  lurk_status status =
      drafted == LURK_OK ? lk_ids_prepare(context, &nav->mesh_ids, &index) : drafted;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): the array does hold pointers.
  if (status == LURK_OK && !(lk_reserve(context, nav->meshes, index + 1) && lk_refresh(mesh)))
    status = lk_out_of_memory(context);
  if (status != LURK_OK) {
    lk_navmesh_release(mesh);
    return status;
  }
  nav->meshes.at[index] = mesh;
  nav->meshes.count = LK_MAX(nav->meshes.count, index + 1);
  nav->roster++;
  lk_end_cruises(nav);
  lurk_id made = lk_ids_issue(&nav->mesh_ids);
  if (id) *id = made;
  return LURK_OK;
}

void lk_remove_navmesh(lk_navigation *nav, uint32_t index) {
  for (uint32_t i = 0; i < nav->movers.count; i++) {
    lk_mover *mover = lk_mover_of(nav, i);
    if (mover && mover->named_mesh == index) mover->named_mesh = LK_NO;
    if (!mover || mover->mesh != index) continue;
    mover->mesh = mover->spot.cell = LK_NO;
    lk_drop_course(nav, mover);
    lk_withdraw_request(nav, i);
  }
  if (nav->planner.search.mesh == nav->meshes.at[index]) {
    nav->planner.search.mesh = NULL;
    nav->planner.candidate = LK_NO;
  }
  lk_navmesh_release(nav->meshes.at[index]);
  nav->meshes.at[index] = NULL;
  nav->roster++;
  lk_end_cruises(nav);
  lk_ids_remove(&nav->mesh_ids, index);
}

void lk_note_solid(lk_navigation *nav, uint32_t solid, bool frees) {
  const lk_solids *solids = nav->terrain.solids;
  const lk_solid *own = &solids->all.at[solid];
  for (uint32_t i = 0; i < nav->meshes.count; i++) {
    lk_navmesh *mesh = nav->meshes.at[i];
    if (!mesh || own->first_piece == LK_NO || !lk_cuts(mesh, own)) continue;
    lk_box box = lk_level_box(solids->space, own->bounds);
    lk_note_change(mesh, lk_make_stale(mesh, box), frees);
  }
}

static void note_link(lk_navigation *nav, uint32_t index, bool frees) {
  const lurk_link_def *def = &nav->terrain.links.at[index];
  lk_box box = lk_level_box(nav->terrain.space, lk_box_round((lurk_vec3[]){def->from, def->to}, 2));
  for (uint32_t i = 0; i < nav->meshes.count; i++) {
    lk_navmesh *mesh = nav->meshes.at[i];
    if (!mesh) continue;
    lk_detach_link(mesh, index);
    lk_note_change(mesh, lk_widen_box(box, lk_footing_reach(mesh), lk_floor_reach(mesh)), frees);
  }
}

lurk_status lk_add_link(lk_navigation *nav, const lurk_link_def *def, lurk_id *id) {
  lk_terrain *terrain = &nav->terrain;
  uint32_t index;
  LK_TRY(lk_ids_prepare(terrain->context, &terrain->link_ids, &index));
  if (!lk_reserve(terrain->context, terrain->links, index + 1))
    return lk_out_of_memory(terrain->context);
  lurk_link_def *link = &terrain->links.at[index];
  *link = *def;
  link->from = lk_in_space(terrain->space, def->from);
  link->to = lk_in_space(terrain->space, def->to);
  note_link(nav, index, true);
  *id = lk_ids_issue(&terrain->link_ids);
  return LURK_OK;
}

void lk_remove_link(lk_navigation *nav, uint32_t index) {
  note_link(nav, index, false);
  lurk_id link = lk_ids_at(&nav->terrain.link_ids, index);
  for (uint32_t i = 0; i < nav->movers.count; i++) {
    lk_mover *mover = &nav->movers.at[i];
    if (mover->transit.link != link || !mover->transit.waits) continue;
    mover->transit = (lk_transit){0};
    lk_drop_course(nav, mover);
  }
  lk_ids_remove(&nav->terrain.link_ids, index);
}

// Only its owner has cause to plan again.
static void note_barrier(lk_navigation *nav, const lk_barrier *barrier) {
  for (uint32_t i = 0; i < nav->meshes.count; i++)
    if (nav->meshes.at[i]) lk_make_stale(nav->meshes.at[i], lk_barrier_box(barrier));
  lk_reconsider(nav, barrier->actor);
}

lurk_status lk_add_barrier(lk_navigation *nav, lk_barrier barrier, lurk_id *id) {
  lk_terrain *terrain = &nav->terrain;
  uint32_t index;
  LK_TRY(lk_ids_prepare(terrain->context, &terrain->barrier_ids, &index));
  bool fits = lk_reserve(terrain->context, terrain->barriers, index + 1);
  lk_mover *mover = fits ? lk_make_mover(nav, barrier.actor) : NULL;
  if (!mover) return lk_out_of_memory(terrain->context);
  terrain->barriers.at[index] = barrier;
  mover->barrier_count++;
  note_barrier(nav, &barrier);
  *id = lk_ids_issue(&terrain->barrier_ids);
  return LURK_OK;
}

void lk_remove_barrier(lk_navigation *nav, uint32_t index) {
  const lk_barrier *barrier = &nav->terrain.barriers.at[index];
  nav->movers.at[barrier->actor].barrier_count--;
  note_barrier(nav, barrier);
  lk_ids_remove(&nav->terrain.barrier_ids, index);
}
