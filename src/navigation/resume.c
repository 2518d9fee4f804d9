// Taking up restored movers: finding their cells again, and doing over the search under way.
//
// A cell's slot depends on history, but its place among its plot's cells does not. That is its
// address, and it holds once the navmesh has been carved for the restored solids.
#include "navigation/navigation.h"

lk_address lk_address_of(const lk_navmesh *mesh, uint32_t cell) {
  if (cell == LK_NO) return (lk_address){LK_NO, 0};
  lk_address address = {mesh->cells.at[cell].plot, 0};
  const uint32_t *cells = lk_cells_of(mesh, &mesh->plots.at[address.plot]);
  while (cells[address.place] != cell) address.place++;
  return address;
}

static uint32_t look_up(const lk_navmesh *mesh, lk_address address) {
  if (mesh->is_disturbed || address.plot >= mesh->plots.count ||
      address.place >= mesh->plots.at[address.plot].cells.count)
    return LK_NO;
  return lk_cells_of(mesh, &mesh->plots.at[address.plot])[address.place];
}

// LK_NO unless there is such a cell, and the place is on it.
static uint32_t cell_at(const lk_navmesh *mesh, lk_address address, lk_vec place) {
  uint32_t cell = look_up(mesh, address);
  if (cell == LK_NO) return LK_NO;
  lk_xy point = lk_to_grid(mesh, place);
  double gap = lk_xy_distance(point, lk_nearest_in_cell(&mesh->cells.at[cell], point));
  return gap <= LK_ON_MESH ? cell : LK_NO;
}

static void prefetch_cell(const lk_navigation *nav, const lk_mover *mover) {
  if (!mover || !mover->is_resuming || mover->mesh == LK_NO) return;
  const lk_navmesh *mesh = nav->meshes.at[mover->mesh];
  uint32_t cell = look_up(mesh, mover->address);
  if (cell != LK_NO) lk_prefetch_span(&mesh->cells.at[cell], 0, sizeof(lk_cell));
}

static void find_cell(lk_navigation *nav, lk_mover *mover) {
  mover->is_resuming = false;
  const lk_navmesh *mesh = mover->mesh == LK_NO ? NULL : nav->meshes.at[mover->mesh];
  uint32_t cell = mesh ? cell_at(mesh, mover->address, mover->spot.at) : LK_NO;
  if (!mesh || mesh->is_disturbed || (cell == LK_NO && mover->address.plot != LK_NO)) return;
  lk_stand_on(mover, mesh, (lk_spot){mover->spot.at, cell});
}

// False if memory ran out. One that cannot be done over is left spoiled, and starts again.
static bool search_again(lk_planner *planner) {
  lk_search *search = &planner->search;
  lk_navmesh *mesh = search->mesh;
  lk_aim *aims = planner->aims.at, *end = &aims[planner->aims.count - 1];
  for (lk_aim *aim = aims; aim <= end; aim++)
    if ((aim->spot.cell = cell_at(mesh, aim->address, aim->spot.at)) == LK_NO) return true;
  if (end->spot.cell != aims->spot.cell) return true;
  if (!lk_begin_search(search, mesh, search->pass, aims->spot)) return false;
  for (const lk_aim *aim = aims + 1; aim < end; aim++)
    if (!lk_aim_search(search, aim->spot) ||
        !lk_run_search(search, aim->is_over ? UINT64_MAX : search->work + (uint32_t)aim->work))
      return false;
  planner->end = end->spot;
  planner->aims.count--;
  planner->version = mesh->version;
  return true;
}

bool lk_resume(lk_navigation *nav) {
  lk_planner *planner = &nav->planner;
  if (!nav->is_resuming) return true;
  for (uint32_t i = 0; i < nav->meshes.count; i++)
    if (nav->meshes.at[i] && !lk_refresh(nav->meshes.at[i])) return false;
  for (uint32_t i = 0; i < nav->movers.count; i++) {
    prefetch_cell(nav, lk_mover_of(nav, i + 8));
    if (nav->movers.at[i].is_resuming) find_cell(nav, &nav->movers.at[i]);
  }
  bool is_wanted = planner->client != LK_NO || planner->candidate != LK_NO;
  if (planner->is_resuming && is_wanted && !search_again(planner)) return false;
  nav->is_resuming = planner->is_resuming = false;
  return true;
}

void lk_take_movers(lk_navigation *nav, lk_navigation *from) {
  lk_navigation old = *nav;
  nav->movers = from->movers;
  nav->cruises = from->cruises;
  nav->has_host_movers = from->has_host_movers;
  nav->busy = from->busy;
  nav->busy_count = from->busy_count;
  nav->steering = from->steering;
  nav->restless = from->restless;
  nav->gesturing = from->gesturing;
  nav->courses = from->courses;
  nav->planner = from->planner;
  nav->statistics = (lurk_statistics){0};
  nav->is_resuming = nav->has_new_bodies = true;
  // The search keeps its room.
  nav->planner.search = old.planner.search;
  nav->planner.search.mesh = from->planner.search.mesh;
  nav->planner.search.pass = from->planner.search.pass;
  old.planner.search = from->planner.search;
  from->movers = old.movers;
  from->cruises = old.cruises;
  from->busy = old.busy;
  from->steering = old.steering;
  from->restless = old.restless;
  from->gesturing = old.gesturing;
  from->courses = old.courses;
  from->planner = old.planner;
  for (uint32_t i = 0; i < nav->meshes.count; i++)
    if (nav->meshes.at[i]) nav->meshes.at[i]->is_disturbed = false;
}
