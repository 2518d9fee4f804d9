// Making a plot's cells, and the portals that join them to each other and to the next plots'.
#include "navigation/cutters.h"

// Portals are kept in an order that does not depend on when each was opened.
static bool comes_before(const lk_navmesh *mesh, const lk_portal *a, const lk_portal *b) {
  if (!lk_same_peg(a->left, b->left)) return lk_peg_key(a->left) < lk_peg_key(b->left);
  if (!lk_same_peg(a->right, b->right)) return lk_peg_key(a->right) < lk_peg_key(b->right);
  if (a->link != b->link) return a->link < b->link;
  return mesh->cells.at[a->to].plot < mesh->cells.at[b->to].plot;
}

// Where the cell notes the edge that is just this portal, or null.
static uint32_t *edge_of_portal(lk_cell *cell, const lk_portal *portal) {
  for (uint32_t k = 0; k < cell->corner_count; k++)
    if (lk_same_peg(cell->corners[k], portal->right) &&
        lk_same_peg(cell->corners[(k + 1) % LK_MOST_CORNERS], portal->left))
      return &cell->across[k];
  return NULL;
}

static void note_portal(lk_cell *cell, const lk_portal *portal, bool is_open) {
  if (portal->link != LK_NO) return;
  uint32_t *across = edge_of_portal(cell, portal);
  if (across && *across == (is_open ? LK_NO : portal->to))
    *across = is_open ? portal->to : LK_NO;
  else
    cell->part_count += is_open ? 1 : UINT32_MAX;
}

static void list_portal(lk_navmesh *mesh, uint32_t cell, lk_portal portal) {
  lk_cell *own = &mesh->cells.at[cell];
  lk_portal *portals = lk_portals_of(mesh, own);
  uint32_t at = own->portals.count++;
  for (; at > 0 && comes_before(mesh, &portal, &portals[at - 1]); at--)
    portals[at] = portals[at - 1];
  portals[at] = portal;
  note_portal(own, &portal, true);
  mesh->plots.at[own->plot].has_stale_joins = true;
}

static void unlist_portal(lk_navmesh *mesh, uint32_t cell, uint32_t id) {
  lk_cell *own = &mesh->cells.at[cell];
  lk_portal *portals = lk_portals_of(mesh, own);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < own->portals.count; i++) {
    if (portals[i].id != id)
      portals[kept++] = portals[i];
    else
      note_portal(own, &portals[i], false);
  }
  own->portals.count = kept;
  mesh->plots.at[own->plot].has_stale_joins = true;
}

static bool reserve_portals(lk_navmesh *mesh, uint32_t cell, uint32_t extra) {
  lk_list *list = &mesh->cells.at[cell].portals;
  return lk_list_reserve(mesh->terrain->context, &mesh->lists, list,
                         (list->count + extra) * sizeof(lk_portal));
}

bool lk_open_portal(lk_navmesh *mesh, uint32_t cell, lk_portal portal) {
  if (!reserve_portals(mesh, cell, 1) || !reserve_portals(mesh, portal.to, 1) ||
      !lk_reserve(mesh->terrain->context, mesh->free_portals, mesh->portal_limit + 1))
    return false;
  lk_indices *free_ids = &mesh->free_portals;
  portal.id = free_ids->count ? free_ids->at[--free_ids->count] : mesh->portal_limit++;
  uint32_t ways =
      (portal.ways & LK_OUTWARD ? LK_INWARD : 0) | (portal.ways & LK_INWARD ? LK_OUTWARD : 0);
  list_portal(mesh, cell, portal);
  list_portal(mesh, portal.to,
              (lk_portal){portal.right, portal.left, cell, portal.id, portal.link, ways});
  return true;
}

void lk_close_portal(lk_navmesh *mesh, uint32_t cell, uint32_t index) {
  lk_portal portal = lk_portals_of(mesh, &mesh->cells.at[cell])[index];
  unlist_portal(mesh, cell, portal.id);
  unlist_portal(mesh, portal.to, portal.id);
  lk_push(mesh->free_portals, portal.id);
}

static void clear_plot(lk_navmesh *mesh, lk_plot *plot) {
  for (uint32_t i = plot->cells.count; i-- > 0;) {
    uint32_t index = lk_cells_of(mesh, plot)[i];
    lk_cell *cell = &mesh->cells.at[index];
    while (cell->portals.count > 0) lk_close_portal(mesh, index, 0);
    lk_list_clear(&mesh->lists, &cell->portals);
    cell->made = 0;
    lk_push(mesh->free_cells, index);
  }
  plot->cells.count = 0;
  plot->has_stale_joins = true;
}

static bool open_between(lk_navmesh *mesh, uint32_t cell, uint32_t to, lk_peg right, lk_peg left) {
  return lk_open_portal(mesh, cell, (lk_portal){left, right, to, 0, LK_NO, LK_OUTWARD | LK_INWARD});
}

static lk_extent extent_of(const lk_cell *cell) {
  lk_peg low = cell->corners[0], high = low;
  for (uint32_t i = 1; i < cell->corner_count; i++) {
    lk_peg at = cell->corners[i];
    low = (lk_peg){LK_MIN(low.x, at.x), LK_MIN(low.y, at.y)};
    high = (lk_peg){LK_MAX(high.x, at.x), LK_MAX(high.y, at.y)};
  }
  return (lk_extent){low, high};
}

// Notes each facet's cell in the workshop's numbers, or LK_NO.
static bool make_cells(lk_navmesh *mesh, uint32_t plot) {
  lk_context *context = mesh->terrain->context;
  lk_workshop *shop = mesh->terrain->workshop;
  lk_plot *own = &mesh->plots.at[plot];
  uint32_t count = shop->carver.facets.count;
  if (!lk_reserve(context, shop->numbers, count) || !lk_reserve_more(context, mesh->cells, count) ||
      !lk_reserve(context, mesh->free_cells, mesh->cells.count + count) ||
      !lk_list_reserve(context, &mesh->lists, &own->cells, count * sizeof(uint32_t)) ||
      !lk_list_reserve(context, &mesh->lists, &own->extents, count * sizeof(lk_extent)))
    return false;
  for (uint32_t i = 0; i < count; i++) {
    const lk_facet *facet = &shop->carver.facets.at[i];
    lk_effect effect = shop->effects.at[i];
    shop->numbers.at[i] = LK_NO;
    if (effect.is_solid) continue;
    lk_indices *free_cells = &mesh->free_cells;
    uint32_t index = free_cells->count ? free_cells->at[--free_cells->count] : mesh->cells.count++;
    lk_cell *cell = &mesh->cells.at[index];
    *cell = (lk_cell){.cost = effect.cost,
                      .locks = effect.locks,
                      .corner_count = (uint8_t)facet->count,
                      .is_barred = effect.is_barred,
                      .door = effect.door,
                      .plot = plot,
                      .patch = LK_NO,
                      .made = mesh->version};
    for (uint32_t k = 0; k < LK_MOST_CORNERS; k++) {
      cell->corners[k] = facet->corners[k < facet->count ? k : 0];
      cell->across[k] = LK_NO;
      cell->rim |= (uint8_t)((k < facet->count && facet->across[k] == LK_NO) << k);
    }
    lk_extents_of(mesh, own)[own->cells.count] = extent_of(cell);
    shop->numbers.at[i] = lk_cells_of(mesh, own)[own->cells.count++] = index;
  }
  return true;
}

static bool join_within(lk_navmesh *mesh) {
  const lk_workshop *shop = mesh->terrain->workshop;
  const uint32_t *cells = shop->numbers.at;
  for (uint32_t i = 0; i < shop->carver.facets.count; i++) {
    const lk_facet *facet = &shop->carver.facets.at[i];
    for (uint32_t k = 0; k < facet->count && cells[i] != LK_NO; k++) {
      uint32_t other = facet->across[k];
      if (other >= i || cells[other] == LK_NO) continue;
      if (!open_between(mesh, cells[i], cells[other], facet->corners[k],
                        facet->corners[(k + 1) % facet->count]))
        return false;
    }
  }
  return true;
}

static void find_patches(lk_navmesh *mesh, const lk_plot *plot) {
  lk_cell *cells = mesh->cells.at;
  uint32_t *waiting = mesh->terrain->workshop->numbers.at;
  for (uint32_t i = 0; i < plot->cells.count; i++) {
    uint32_t first = lk_cells_of(mesh, plot)[i], count = 0;
    if (cells[first].patch != LK_NO) continue;
    cells[first].patch = first;
    if (lk_is_open_to_all(&cells[first])) waiting[count++] = first;
    while (count > 0) {
      const lk_cell *cell = &cells[waiting[--count]];
      for (uint32_t k = 0; k < cell->portals.count; k++) {
        uint32_t to = lk_portals_of(mesh, cell)[k].to;
        if (cells[to].patch != LK_NO || !lk_is_open_to_all(&cells[to])) continue;
        cells[to].patch = first;
        waiting[count++] = to;
      }
    }
  }
}

// Lists the edges of a plot's cells that lie along the side from a to b, give or take snapping.
// With `backwards`, those that run the other way, turned round.
static bool list_openings(lk_navmesh *mesh, const lk_plot *plot, lk_peg a, lk_peg b,
                          bool backwards) {
  lk_workshop *shop = mesh->terrain->workshop;
  int64_t x = (int64_t)b.x - a.x, y = (int64_t)b.y - a.y, slack = LK_MAX(x, -x) + LK_MAX(y, -y);
  for (uint32_t i = 0; i < plot->cells.count; i++) {
    uint32_t index = lk_cells_of(mesh, plot)[i];
    const lk_cell *cell = &mesh->cells.at[index];
    for (uint32_t bits = cell->rim; bits; bits &= bits - 1) {
      uint32_t k = lk_lowest_bit(bits), next = k + 1 < cell->corner_count ? k + 1 : 0;
      lk_opening opening = {
          {cell->corners[backwards ? next : k], cell->corners[backwards ? k : next]}, {0}, index};
      bool is_along = true;
      for (int end = 0; end < 2 && is_along; end++) {
        lk_peg at = opening.ends[end];
        int64_t off = 2 * lk_peg_side(a, b, at);
        opening.span[end] = x * (at.x - a.x) + y * (at.y - a.y);
        is_along = off <= slack && -off <= slack && opening.span[end] >= 0 &&
                   opening.span[end] <= x * x + y * y;
      }
      if (!is_along || opening.span[0] >= opening.span[1]) continue;
      if (!lk_reserve_more(mesh->terrain->context, shop->openings, 1)) return false;
      lk_push(shop->openings, opening);
    }
  }
  return true;
}

// Opens a portal wherever both plots are free along their shared side. The side is always taken in
// the same direction, so it does not matter which was carved last.
static bool join_across(lk_navmesh *mesh, uint32_t plot, uint32_t other, lk_peg a, lk_peg b) {
  if (other < plot) return join_across(mesh, other, plot, b, a);
  lk_workshop *shop = mesh->terrain->workshop;
  shop->openings.count = 0;
  if (!list_openings(mesh, &mesh->plots.at[plot], a, b, false)) return false;
  uint32_t own_count = shop->openings.count;
  if (own_count && !list_openings(mesh, &mesh->plots.at[other], a, b, true)) return false;
  for (uint32_t i = 0; i < own_count; i++) {
    for (uint32_t j = own_count; j < shop->openings.count; j++) {
      const lk_opening *near = &shop->openings.at[i], *far = &shop->openings.at[j];
      const lk_opening *first = far->span[0] > near->span[0] ? far : near;
      const lk_opening *last = far->span[1] < near->span[1] ? far : near;
      if (first->span[0] < last->span[1] &&
          !open_between(mesh, near->cell, far->cell, first->ends[0], last->ends[1]))
        return false;
    }
  }
  return true;
}

bool lk_furnish_plot(lk_navmesh *mesh, uint32_t plot) {
  lk_plot *own = &mesh->plots.at[plot];
  clear_plot(mesh, own);
  bool fits = make_cells(mesh, plot) && join_within(mesh);
  if (fits) find_patches(mesh, own);
  const lk_corner *corners = mesh->corners.at + own->first_corner;
  for (uint32_t i = 0; fits && i < own->corner_count; i++) {
    uint32_t other = corners[i].across;
    if (other == LK_NO || mesh->plots.at[other].is_stale) continue;
    fits = join_across(mesh, plot, other, corners[i].at, corners[(i + 1) % own->corner_count].at);
  }
  if (!fits) clear_plot(mesh, own);
  return fits;
}
