// Keeping a navmesh true to the solids, barriers and links round it.
#include "navigation/cutters.h"

static void mark_stale(void *data, uint32_t plot) {
  lk_navmesh *mesh = data;
  if (mesh->plots.at[plot].is_stale) return;
  mesh->plots.at[plot].is_stale = true;
  lk_push(mesh->stale, plot);
}

lk_box lk_make_stale(lk_navmesh *mesh, lk_box box) {
  const lk_build *build = &mesh->build;
  // A little more than a plot looks round itself, so that rounding cannot hide a change from it.
  box = lk_widen_box(box, 1.01 * lk_cut_reach(mesh), 1.01 * LK_MAX(build->height, build->max_step));
  box = lk_box_grown(box, 0);
  lk_tree_query(&mesh->tree, box, mark_stale, mesh);
  mesh->is_disturbed = true;
  return box;
}

void lk_note_change(lk_navmesh *mesh, lk_box box, bool frees) {
  if (mesh->change_count < LK_MOST_CHANGES)
    mesh->changes[mesh->change_count++] = (lk_mesh_change){box, frees};
  lk_mesh_change *last = &mesh->changes[mesh->change_count - 1];
  lk_box_join(&last->box, box);
  last->frees |= frees;
  mesh->is_disturbed = true;
}

void lk_detach_link(lk_navmesh *mesh, uint32_t link) {
  mesh->has_stale_links = true;
  if (link >= mesh->landings.capacity) return;
  lk_landing *landing = &mesh->landings.at[link];
  if (landing->is_attached) {
    const lk_cell *cell = &mesh->cells.at[landing->cells[0]];
    for (uint32_t i = cell->portals.count; i-- > 0;)
      if (lk_portals_of(mesh, cell)[i].link == link) lk_close_portal(mesh, landing->cells[0], i);
  }
  *landing = (lk_landing){0};
}

static lk_vec end_of(const lk_navmesh *mesh, uint32_t link, int end) {
  const lurk_link_def *def = &mesh->terrain->links.at[link];
  return lk_level(mesh->terrain->space, lk_widen(end ? def->to : def->from));
}

static bool attach_link(lk_navmesh *mesh, uint32_t link) {
  const lurk_link_def *def = &mesh->terrain->links.at[link];
  lk_landing landing = {.is_settled = true, .is_attached = mesh->build.radius <= def->max_radius};
  for (int end = 0; end < 2 && landing.is_attached; end++) {
    lk_spot spot =
        lk_find_footing(mesh, (lk_pass){LURK_ALL_LAYERS, LK_NO}, end_of(mesh, link, end));
    landing.is_attached = spot.cell != LK_NO;
    landing.cells[end] = spot.cell;
    if (landing.is_attached) landing.at[end] = lk_peg_at(lk_to_grid(mesh, spot.at));
  }
  lk_portal portal = {.left = landing.at[0],
                      .right = landing.at[1],
                      .to = landing.cells[1],
                      .link = link,
                      .ways = def->two_way ? LK_OUTWARD | LK_INWARD : LK_OUTWARD};
  if (landing.is_attached && landing.cells[0] != landing.cells[1] &&
      !lk_open_portal(mesh, landing.cells[0], portal))
    return false;
  mesh->landings.at[link] = landing;
  return true;
}

typedef struct survey {
  const lk_navmesh *mesh;
  bool any_stale;
} survey;

static void note_stale(void *data, uint32_t plot) {
  survey *s = data;
  s->any_stale |= s->mesh->plots.at[plot].is_stale;
}

static bool ends_near_stale_plot(const lk_navmesh *mesh, uint32_t link) {
  survey s = {mesh, false};
  for (int end = 0; end < 2; end++) {
    lk_box box = lk_box_at(lk_round(end_of(mesh, link, end)));
    lk_tree_query(&mesh->tree, lk_widen_box(box, lk_footing_reach(mesh), lk_floor_reach(mesh)),
                  note_stale, &s);
  }
  return s.any_stale;
}

bool lk_refresh(lk_navmesh *mesh) {
  if (!lk_is_stale(mesh)) return true;
  const lk_ids *links = &mesh->terrain->link_ids;
  mesh->version++;
  mesh->is_torn = mesh->has_stale_links = mesh->has_stale_islands = true;
  if (!lk_reserve(mesh->terrain->context, mesh->landings, links->slots.count)) return false;
  for (uint32_t i = 0; i < links->slots.count; i++)
    if (mesh->landings.at[i].is_settled && ends_near_stale_plot(mesh, i)) lk_detach_link(mesh, i);

  for (; mesh->stale.count > 0; mesh->stale.count--) {
    uint32_t plot = mesh->stale.at[mesh->stale.count - 1];
    if (!lk_cut_plot(mesh, plot, false) || !lk_furnish_plot(mesh, plot)) return false;
    mesh->plots.at[plot].is_stale = false;
  }
  for (uint32_t i = 0; i < links->slots.count; i++)
    if (lk_ids_live(links, i) && !mesh->landings.at[i].is_settled && !attach_link(mesh, i))
      return false;
  mesh->is_torn = mesh->has_stale_links = false;
  return true;
}

void lk_navmesh_release(lk_navmesh *mesh) {
  if (!mesh) return;
  lk_context *context = mesh->terrain->context;
  lk_tree_release(context, &mesh->tree);
  void *const arrays[] = {mesh->corners.at,    mesh->plots.at,        mesh->cells.at,
                          mesh->free_cells.at, mesh->free_portals.at, mesh->lists.units.at,
                          mesh->landings.at,   mesh->stale.at,        mesh->islands.at,
                          mesh->exits.at,      mesh->reached.at,      mesh};
  for (size_t i = 0; i < LK_COUNT(arrays); i++) lk_release(context, arrays[i]);
}
