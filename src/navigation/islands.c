// Who can get where, worked out over patches so that no cell need be visited.
//
// An island ends, at an exit, wherever passing depends on the walker or on the direction: at doors,
// barriers and links.
#include "navigation/navmesh.h"

// How many patches are looked through before the islands are worked out afresh.
enum { CLOSE_BY = 64 };

static lk_join *joins_of(const lk_navmesh *mesh, const lk_plot *plot) {
  return lk_list_items(&mesh->lists, plot->joins);
}

static bool add_join(lk_navmesh *mesh, lk_plot *plot, lk_join join) {
  // Repeats do no harm, and nearly all of them are recent.
  const uint32_t recent = 8, count = plot->joins.count;
  for (uint32_t i = count - LK_MIN(count, recent); i < count; i++) {
    lk_join old = joins_of(mesh, plot)[i];
    if (old.from == join.from && old.to == join.to && old.is_link == join.is_link) return true;
  }
  if (!lk_list_reserve(mesh->terrain->context, &mesh->lists, &plot->joins,
                       (count + 1) * sizeof join))
    return false;
  joins_of(mesh, plot)[plot->joins.count++] = join;
  return true;
}

static bool list_joins(lk_navmesh *mesh, lk_plot *plot) {
  plot->joins.count = 0;
  for (uint32_t i = 0; i < plot->cells.count; i++) {
    uint32_t index = lk_cells_of(mesh, plot)[i];
    const lk_cell *cell = &mesh->cells.at[index];
    if (cell->patch == index && !add_join(mesh, plot, (lk_join){index, index, false})) return false;
    for (uint32_t k = 0; k < cell->portals.count; k++) {
      lk_portal portal = lk_portals_of(mesh, cell)[k];
      lk_join join = {cell->patch, mesh->cells.at[portal.to].patch, portal.link != LK_NO};
      if (join.from != join.to && portal.ways & LK_OUTWARD && !add_join(mesh, plot, join))
        return false;
    }
  }
  plot->has_stale_joins = false;
  return true;
}

static bool is_exit(const lk_navmesh *mesh, lk_join join) {
  return join.is_link || !lk_is_open_to_all(&mesh->cells.at[join.from]) ||
         !lk_is_open_to_all(&mesh->cells.at[join.to]);
}

// Gives an island to every patch that can be walked to from this one. It borrows `reached`.
static bool flood(lk_navmesh *mesh, uint32_t first) {
  lk_context *context = mesh->terrain->context;
  lk_cell *cells = mesh->cells.at;
  lk_indices *waiting = &mesh->reached;
  if (!lk_reserve_more(context, mesh->islands, 1)) return false;
  lk_island island = {
      .box = lk_empty_box(), .first_exit = LK_NO, .is_locked = cells[first].locks != 0};
  cells[first].island = mesh->islands.count;
  for (lk_push(*waiting, first); waiting->count > 0;) {
    uint32_t patch = waiting->at[--waiting->count];
    const lk_plot *plot = &mesh->plots.at[cells[patch].plot];
    lk_box_join(&island.box, plot->box);
    for (uint32_t i = 0; i < plot->joins.count; i++) {
      lk_join join = joins_of(mesh, plot)[i];
      if (join.from != patch) continue;
      if (join.to != patch && is_exit(mesh, join)) {
        if (!lk_reserve_more(context, mesh->exits, 1)) return false;
        lk_push(mesh->exits, ((lk_exit){join.to, island.first_exit, join.is_link}));
        island.first_exit = mesh->exits.count - 1;
      } else if (cells[join.to].island == LK_NO) {
        cells[join.to].island = mesh->islands.count;
        lk_push(*waiting, join.to);
      }
    }
  }
  lk_push(mesh->islands, island);
  return true;
}

bool lk_find_islands(lk_navmesh *mesh) {
  if (!mesh->has_stale_islands) return true;
  mesh->islands.count = mesh->exits.count = mesh->reached.count = 0;
  if (!lk_reserve(mesh->terrain->context, mesh->reached, mesh->cells.count)) return false;
  for (uint32_t p = 0; p < mesh->plots.count; p++) {
    lk_plot *plot = &mesh->plots.at[p];
    if (plot->has_stale_joins && !list_joins(mesh, plot)) return false;
    for (uint32_t i = 0; i < plot->joins.count; i++)
      mesh->cells.at[joins_of(mesh, plot)[i].from].island = LK_NO;
  }
  for (uint32_t p = 0; p < mesh->plots.count; p++) {
    const lk_plot *plot = &mesh->plots.at[p];
    for (uint32_t i = 0; i < plot->joins.count; i++) {
      uint32_t patch = joins_of(mesh, plot)[i].from;
      if (mesh->cells.at[patch].island == LK_NO && !flood(mesh, patch)) return false;
    }
  }
  mesh->has_stale_islands = false;
  return true;
}

bool lk_is_close_by(lk_navmesh *mesh, lk_pass pass, uint32_t from, uint32_t to) {
  uint32_t patches[CLOSE_BY] = {mesh->cells.at[from].patch}, count = 1;
  uint32_t wanted = mesh->cells.at[to].patch;
  for (uint32_t i = 0; i < count; i++) {
    if (patches[i] == wanted) return true;
    lk_plot *plot = &mesh->plots.at[mesh->cells.at[patches[i]].plot];
    if (plot->has_stale_joins && !list_joins(mesh, plot)) return false;
    for (uint32_t k = 0; k < plot->joins.count; k++) {
      lk_join join = joins_of(mesh, plot)[k];
      if (join.from != patches[i] || !lk_may_enter(mesh, pass, &mesh->cells.at[join.to])) continue;
      if (join.to == wanted) return true;
      uint32_t known = 0;
      while (known < count && patches[known] != join.to) known++;
      if (known == count && count < CLOSE_BY) patches[count++] = join.to;
    }
  }
  return false;
}

static void unmark(lk_navmesh *mesh) {
  lk_indices *reached = &mesh->reached;
  while (reached->count > 0) mesh->islands.at[reached->at[--reached->count]].is_reached = false;
}

static void spread(lk_navmesh *mesh, lk_pass pass, uint32_t first, bool takes_links) {
  lk_island *islands = mesh->islands.at;
  lk_indices *reached = &mesh->reached;
  islands[first].is_reached = true;
  lk_push(*reached, first);
  for (uint32_t i = reached->count - 1; i < reached->count; i++) {
    for (uint32_t g = islands[reached->at[i]].first_exit; g != LK_NO; g = mesh->exits.at[g].next) {
      const lk_cell *beyond = &mesh->cells.at[mesh->exits.at[g].to];
      if (islands[beyond->island].is_reached || (mesh->exits.at[g].is_link && !takes_links) ||
          !lk_may_enter(mesh, pass, beyond))
        continue;
      islands[beyond->island].is_reached = true;
      lk_push(*reached, beyond->island);
    }
  }
}

void lk_reach(lk_navmesh *mesh, lk_pass pass, uint32_t cell) {
  unmark(mesh);
  spread(mesh, pass, lk_island_of(mesh, cell), true);
}

uint32_t lk_count_parts(lk_navmesh *mesh) {
  uint32_t count = 0;
  unmark(mesh);
  for (uint32_t i = 0; i < mesh->islands.count; i++) {
    if (mesh->islands.at[i].is_reached || mesh->islands.at[i].is_locked) continue;
    spread(mesh, LK_ANYONE, i, false);
    count++;
  }
  return count;
}

bool lk_plot_is_reached(const lk_navmesh *mesh, const lk_plot *plot) {
  for (uint32_t i = 0; i < plot->joins.count; i++)
    if (lk_is_reached(mesh, joins_of(mesh, plot)[i].from)) return true;
  return false;
}
