// Links, barriers, and the changes to navmeshes that walkers have yet to hear of.
#include "navigation/cutters.h"
#include "snapshot/snapshot.h"

typedef struct change_row {
  uint32_t mesh;
  lk_mesh_change change;
} change_row;

static const lurk_member barrier_members[] = {LK_MEMBER(lk_barrier, ends, DOUBLE),
                                              LK_MEMBER(lk_barrier, actor, INT32)};
static const lurk_member change_members[] = {LK_MEMBER(change_row, mesh, INT32),
                                             LK_MEMBER(change_row, change.box, FLOAT),
                                             LK_MEMBER(change_row, change.frees, BOOL)};

static const lk_id_layouts link_ids = LK_ID_ROWS("link"), barrier_ids = LK_ID_ROWS("barrier");
static const lk_layout links = LK_DEF_ROWS("links", LINK);
static const lk_layout barriers = LK_ROWS("barriers", barrier_members);
static const lk_layout changes = LK_ROWS("navmesh changes", change_members);

void lk_save_terrain(lk_saver *saver, const lurk_world *world) {
  const lk_navigation *nav = &world->navigation;
  const lk_terrain *terrain = &nav->terrain;
  lk_save_ids(saver, &link_ids, &terrain->link_ids);
  lk_begin_table(saver, &links);
  for (uint32_t i = 0; i < terrain->link_ids.slots.count; i++)
    if (lk_ids_live(&terrain->link_ids, i)) lk_put_row(saver, &terrain->links.at[i]);
  lk_save_ids(saver, &barrier_ids, &terrain->barrier_ids);
  lk_begin_table(saver, &barriers);
  for (uint32_t i = 0; i < terrain->barrier_ids.slots.count; i++)
    if (lk_ids_live(&terrain->barrier_ids, i)) lk_put_row(saver, &terrain->barriers.at[i]);
  lk_begin_table(saver, &changes);
  for (uint32_t i = 0; i < nav->meshes.count; i++)
    for (uint32_t k = 0; nav->meshes.at[i] && k < nav->meshes.at[i]->change_count; k++)
      lk_put_row(saver, &(change_row){i, nav->meshes.at[i]->changes[k]});
}

static lurk_status load_links(lk_loader *loader) {
  lk_terrain *terrain = &loader->next.navigation.terrain;
  lk_cursor rows;
  LK_TRY(lk_load_ids(loader, &link_ids, &terrain->link_ids, NULL));
  LK_ROOM(loader, lk_reserve(loader->context, terrain->links, terrain->link_ids.slots.count));
  lk_open_table(&loader->contents, &links, &rows);
  for (uint32_t i = 0; i < terrain->link_ids.slots.count; i++) {
    if (!lk_ids_live(&terrain->link_ids, i)) continue;
    lurk_link_def *link = &terrain->links.at[i];
    LK_EXPECT(loader, lk_take_def(loader, &rows, LURK_DEF_LINK, link), links.name);
    LK_EXPECT(loader, lk_is_sound_def(LURK_DEF_LINK, link), links.name);
  }
  return LURK_OK;
}

static lurk_status load_barriers(lk_loader *loader) {
  lk_navigation *nav = &loader->next.navigation;
  lk_terrain *terrain = &nav->terrain;
  lk_cursor rows;
  LK_TRY(lk_load_ids(loader, &barrier_ids, &terrain->barrier_ids, NULL));
  LK_ROOM(loader, lk_reserve(loader->context, terrain->barriers, terrain->barrier_ids.slots.count));
  lk_open_table(&loader->contents, &barriers, &rows);
  for (uint32_t i = 0; i < terrain->barrier_ids.slots.count; i++) {
    if (!lk_ids_live(&terrain->barrier_ids, i)) continue;
    lk_barrier *barrier = &terrain->barriers.at[i];
    LK_EXPECT(loader, lk_take_row(&rows, barrier) && lk_mover_of(nav, barrier->actor),
              barriers.name);
    LK_EXPECT(loader,
              lk_is_within(barrier->ends[0], LURK_MAX_COORDINATE) &&
                  lk_is_within(barrier->ends[1], LURK_MAX_COORDINATE),
              barriers.name);
    nav->movers.at[barrier->actor].barrier_count++;
  }
  return LURK_OK;
}

lurk_status lk_load_terrain(lk_loader *loader) {
  LK_TRY(load_links(loader));
  LK_TRY(lk_load_movers(loader));
  return load_barriers(loader);
}

static bool holds_barrier(const lk_terrain *terrain, uint32_t slot, const lk_barrier *barrier) {
  if (slot >= terrain->barrier_ids.slots.count || !lk_ids_live(&terrain->barrier_ids, slot))
    return false;
  const lk_barrier *own = &terrain->barriers.at[slot];
  return own->actor == barrier->actor && lk_length(lk_sub(own->ends[0], barrier->ends[0])) == 0 &&
         lk_length(lk_sub(own->ends[1], barrier->ends[1])) == 0;
}

static void stale_under_barriers(lk_navmesh *mesh, const lk_terrain *one, const lk_terrain *other) {
  for (uint32_t i = 0; i < one->barrier_ids.slots.count; i++)
    if (lk_ids_live(&one->barrier_ids, i) && !holds_barrier(other, i, &one->barriers.at[i]))
      lk_make_stale(mesh, lk_barrier_box(&one->barriers.at[i]));
}

void lk_swap_terrain(lk_loader *loader) {
  lk_navigation *nav = &loader->world->navigation;
  lk_terrain *now = &nav->terrain, *next = &loader->next.navigation.terrain;
  bool relinks =
      loader->has_same_links && (now->link_ids.slots.count != next->link_ids.slots.count ||
                                 lk_print_links(now) != lk_print_links(next));
  for (uint32_t i = 0; i < nav->meshes.count; i++) {
    lk_navmesh *mesh = nav->meshes.at[i];
    if (!mesh) continue;
    stale_under_barriers(mesh, now, next);
    stale_under_barriers(mesh, next, now);
    mesh->has_stale_links |= relinks;
    for (uint32_t k = 0; relinks && k < now->link_ids.slots.count; k++) lk_detach_link(mesh, k);
  }
  LK_SWAP(now->barrier_ids, next->barrier_ids);
  LK_SWAP(now->barriers, next->barriers);
  if (!loader->has_same_links) return;
  LK_SWAP(now->link_ids, next->link_ids);
  LK_SWAP(now->links, next->links);
}

// They only prompt walkers to plan again, so one that makes no sense is passed over.
void lk_recall_changes(lk_loader *loader) {
  lk_navigation *nav = &loader->world->navigation;
  for (uint32_t i = 0; i < nav->meshes.count; i++)
    if (nav->meshes.at[i]) nav->meshes.at[i]->change_count = 0;
  lk_cursor rows;
  lk_open_table(&loader->contents, &changes, &rows);
  for (change_row row = {0}; loader->has_same_ground && lk_take_row(&rows, &row);)
    if (row.mesh < nav->meshes.count && nav->meshes.at[row.mesh])
      lk_note_change(nav->meshes.at[row.mesh], row.change.box, row.change.frees);
}
