// Solids. Of the level's, only what play has changed is saved, by key. The others are saved whole.
//
// Restoring touches only the solids that differ, so rolling back leaves most of a navmesh as it is.
#include "geometry/recipe.h"
#include "snapshot/snapshot.h"

// A solid keeps its id unless that would leave more than this many empty slots.
enum { MOST_GAP = 1 << 16 };

typedef struct solid_row {
  lk_placement placement;
  bool is_removed; // These two are for one of the level's...
  uint64_t key;
  lurk_id id; // ...and the rest for the others.
  uint64_t user;
  uint32_t actor, recipe_size;
  float cost, transmission;
  bool follows, movable, door;
} solid_row;

#define PLACEMENT                                                                                  \
  LK_MEMBER(solid_row, placement.position, FLOAT),                                                 \
      LK_MEMBER(solid_row, placement.rotation, FLOAT),                                             \
      LK_MEMBER(solid_row, placement.layers, INT32), LK_MEMBER(solid_row, placement.blocks, BYTE), \
      LK_MEMBER(solid_row, placement.enabled, BOOL),                                               \
      LK_MEMBER(solid_row, placement.has_moved, BOOL)

static const lurk_member altered_members[] = {LK_MEMBER(solid_row, key, INT64),
                                              LK_MEMBER(solid_row, is_removed, BOOL), PLACEMENT};
static const lurk_member added_members[] = {
    LK_MEMBER(solid_row, id, INT64),     LK_MEMBER(solid_row, user, INT64),
    LK_MEMBER(solid_row, actor, INT32),  LK_MEMBER(solid_row, recipe_size, INT32),
    LK_MEMBER(solid_row, cost, FLOAT),   LK_MEMBER(solid_row, transmission, FLOAT),
    LK_MEMBER(solid_row, follows, BOOL), LK_MEMBER(solid_row, movable, BOOL),
    LK_MEMBER(solid_row, door, BOOL),    PLACEMENT};

static const lk_id_layouts ids = LK_ID_ROWS("solid");
static const lk_layout altered = LK_ROWS("altered solids", altered_members);
static const lk_layout added = LK_ROWS("added solids", added_members);
static const lk_layout altered_names = LK_ROWS("altered solid names", lk_one_byte);
static const lk_layout added_names = LK_ROWS("added solid names", lk_one_byte);
static const lk_layout recipes = LK_ROWS("shapes", lk_one_byte);

static bool is_placed(const lk_solid *solid, const lk_placement *placement) {
  return lk_solid_is_at(solid, placement->position, placement->rotation) &&
         solid->layers == placement->layers && solid->blocks == placement->blocks &&
         solid->enabled == placement->enabled && solid->has_moved == placement->has_moved;
}

typedef enum group { ALTERED, NOT_LEVEL } group;

// The first slot of the group from `slot` on, or LK_NO.
static uint32_t next_of(const lk_solids *solids, group wanted, uint32_t slot) {
  for (; slot < solids->ids.slots.count; slot++) {
    uint32_t level = solids->in_level.at[slot / 32];
    uint32_t bits =
        (wanted == ALTERED ? level & solids->altered.at[slot / 32] : ~level) >> slot % 32;
    if (!bits) slot |= 31;
    const lk_solid *solid = &solids->all.at[LK_MIN(slot, solids->ids.slots.count - 1)];
    if (bits & 1 && (wanted == NOT_LEVEL || !lk_ids_live(&solids->ids, slot) ||
                     !is_placed(solid, &solid->origin)))
      return slot;
  }
  return LK_NO;
}

typedef void solid_fn(lk_saver *saver, const lk_solids *solids, uint32_t slot);

static void put_solid(lk_saver *saver, const lk_solids *solids, uint32_t slot) {
  const lk_solid *s = &solids->all.at[slot];
  bool is_live = lk_ids_live(&solids->ids, slot);
  lk_put_row(saver, &(solid_row){is_live ? lk_placement_of(s) : s->origin, !is_live, s->key,
                                 solids->ids.slots.at[slot], s->user, s->actor, s->recipe_size,
                                 s->cost, s->transmission, s->follows, s->movable, s->door});
}

static void put_name(lk_saver *saver, const lk_solids *solids, uint32_t slot) {
  lk_put_text(saver, solids->all.at[slot].name);
}

static void put_recipe(lk_saver *saver, const lk_solids *solids, uint32_t slot) {
  lk_put_blob(saver, solids->all.at[slot].recipe, solids->all.at[slot].recipe_size);
}

static void put_each(lk_saver *saver, const lk_solids *solids, const lk_layout *layout,
                     group wanted, solid_fn *put) {
  lk_begin_table(saver, layout);
  for (uint32_t i = 0; (i = next_of(solids, wanted, i)) != LK_NO; i++)
    if (wanted == ALTERED || lk_ids_live(&solids->ids, i)) put(saver, solids, i);
}

void lk_save_solids(lk_saver *saver, const lurk_world *world) {
  const lk_solids *solids = &world->solids;
  lk_begin_table(saver, &ids.slots);
  for (uint32_t i = 0; (i = next_of(solids, NOT_LEVEL, i)) != LK_NO; i++)
    lk_put_row(saver, &solids->ids.slots.at[i]);
  lk_save_indices(saver, &ids.free, &solids->ids.free);
  put_each(saver, solids, &altered, ALTERED, put_solid);
  put_each(saver, solids, &altered_names, ALTERED, put_name);
  put_each(saver, solids, &added, NOT_LEVEL, put_solid);
  put_each(saver, solids, &added_names, NOT_LEVEL, put_name);
  put_each(saver, solids, &recipes, NOT_LEVEL, put_recipe);
}

static bool is_level(const lk_solids *solids, uint32_t slot) {
  return slot < solids->ids.slots.count && lk_bit(&solids->in_level, slot);
}

static bool extend_ids(lk_loader *loader, uint32_t count) {
  lk_ids *own = &loader->solid_ids;
  if (!lk_reserve(loader->context, own->slots, count) ||
      !lk_reserve(loader->context, own->free, count) ||
      !lk_reserve(loader->context, loader->kept_solids, lk_words_for(count)))
    return false;
  while (own->slots.count < count) lk_push(own->slots, LURK_NONE);
  return true;
}

// The level's slots keep the ids that they have, and the rest take the snapshot's, retired until
// their solids are read. Any between stay none for now.
static lurk_status load_ids(lk_loader *loader) {
  const lk_solids *solids = &loader->world->solids;
  lk_ids *own = &loader->solid_ids;
  lk_cursor rows;
  lk_open_table(&loader->contents, &ids.slots, &rows);
  uint32_t end = solids->ids.slots.count;
  while (end > 0 && !is_level(solids, end - 1)) end--;
  uint64_t limit = LK_MIN((uint64_t)end + rows.left + MOST_GAP, LK_UNKNOWN);
  LK_ROOM(loader, extend_ids(loader, end));
  for (uint32_t i = 0; i < end; i++)
    if (is_level(solids, i)) own->slots.at[i] = lk_ids_at(&solids->ids, i);
  while (rows.left > 0) {
    lurk_id id = LURK_NONE;
    LK_EXPECT(loader, lk_take_row(&rows, &id), ids.slots.name);
    uint32_t slot = lk_id_index(id);
    LK_EXPECT(loader, lk_is_id_of(id, LK_SOLID, slot), ids.slots.name);
    if (is_level(solids, slot) || slot >= limit) continue;
    LK_ROOM(loader, extend_ids(loader, slot + 1));
    own->slots.at[slot] = id | LK_RETIRED;
  }
  return LURK_OK;
}

static lurk_status load_free_slots(lk_loader *loader) {
  lk_ids *own = &loader->solid_ids;
  lk_bits *listed = &loader->kept_solids;
  for (uint32_t i = 0; i < own->slots.count; i++) {
    if (own->slots.at[i] != LURK_NONE) continue;
    own->slots.at[i] = LK_RETIRED | lk_first_id(LK_SOLID, i);
    lk_set_bit(listed, i, true);
    lk_push(own->free, i);
  }
  lk_cursor rows;
  lk_open_table(&loader->contents, &ids.free, &rows);
  while (rows.left > 0) {
    uint32_t slot = LK_NO;
    LK_EXPECT(loader, lk_take_row(&rows, &slot), ids.free.name);
    if (slot >= own->slots.count || lk_ids_live(own, slot) || lk_bit(listed, slot)) continue;
    lk_set_bit(listed, slot, true);
    lk_ids_recycle(own, slot);
  }
  for (uint32_t i = 0; i < own->slots.count; i++)
    if (!lk_ids_live(own, i) && !is_level(&loader->world->solids, i)) lk_set_bit(listed, i, false);
  return LURK_OK;
}

static bool is_sound_placement(const lk_solids *solids, const lk_placement *placement) {
  lk_context quiet = {0};
  lurk_quat q = placement->rotation;
  return lk_in_bounds(placement->position) && placement->blocks <= LURK_BLOCKS_ALL &&
         lk_check_rotation(&quiet, "", q) == LURK_OK &&
         (solids->space.is_3d || (q.x == 0 && q.y == 0));
}

static lurk_status add_change(lk_loader *loader, uint32_t slot, const solid_row *row,
                              lk_solid_change **change) {
  LK_ROOM(loader, lk_reserve_more(loader->context, loader->solid_changes, 1));
  *change = &loader->solid_changes.at[loader->solid_changes.count++];
  **change = (lk_solid_change){slot, row->placement, row->is_removed, false, {.actor = LK_NO}};
  return LURK_OK;
}

static lurk_status report_solid(lk_loader *loader, const char *name, const char *news) {
  if (!*name)
    return lk_report_mismatch(loader, LURK_MISMATCH_SOLID, "a solid with no name, %s", news);
  return lk_report_mismatch(loader, LURK_MISMATCH_SOLID, "the solid \"%s\", %s", name, news);
}

static lurk_status load_altered(lk_loader *loader) {
  const lk_solids *solids = &loader->world->solids;
  lk_cursor rows, names;
  lk_solid_change *change;
  lk_open_table(&loader->contents, &altered, &rows);
  lk_open_table(&loader->contents, &altered_names, &names);
  while (rows.left > 0) {
    solid_row row = {0};
    const char *name = lk_take_text(&names, LURK_MAX_NAME);
    LK_EXPECT(loader, name && lk_take_row(&rows, &row), altered.name);
    LK_EXPECT(loader, is_sound_placement(solids, &row.placement), altered.name);
    uint32_t slot = lk_find_level_solid(solids, row.key);
    if (slot == LK_NO) {
      LK_TRY(report_solid(loader, name, "which play had changed, is not in the level"));
      continue;
    }
    LK_EXPECT(loader, !lk_bit(&loader->kept_solids, slot), altered.name);
    lk_set_bit(&loader->kept_solids, slot, true);
    // A door that play only opened goes wherever the level now has it.
    const lk_placement *origin = &solids->all.at[slot].origin;
    if (!row.placement.has_moved) {
      row.placement.position = origin->position;
      row.placement.rotation = origin->rotation;
    }
    if (row.is_removed) loader->solid_ids.slots.at[slot] |= LK_RETIRED;
    LK_TRY(add_change(loader, slot, &row, &change));
  }
  for (uint32_t i = 0; (i = next_of(solids, ALTERED, i)) != LK_NO; i++)
    if (!lk_bit(&loader->kept_solids, i))
      LK_TRY(add_change(loader, i, &(solid_row){.placement = solids->all.at[i].origin}, &change));
  return LURK_OK;
}

static bool is_same_solid(const lk_solids *solids, const solid_row *row, const char *name,
                          const uint8_t *recipe) {
  if (!lk_ids_has(&solids->ids, row->id) || is_level(solids, lk_id_index(row->id))) return false;
  const lk_solid *s = &solids->all.at[lk_id_index(row->id)];
  return s->user == row->user && s->actor == row->actor && s->cost == row->cost &&
         s->transmission == row->transmission &&
         !signbit(s->transmission) == !signbit(row->transmission) && s->follows == row->follows &&
         s->movable == row->movable && s->door == row->door &&
         strcmp(s->name ? s->name : "", name) == 0 && s->recipe_size == row->recipe_size &&
         memcmp(s->recipe, recipe, row->recipe_size) == 0;
}

static lurk_status make_solid(lk_loader *loader, const solid_row *row, const char *name,
                              const uint8_t *recipe, lk_solid_change *change) {
  lurk_solid_def def = lurk_default_solid(loader->world);
  void *block;
  lurk_status status = lk_read_recipe(loader->context, recipe, row->recipe_size, &def, &block);
  def.user = row->user;
  def.name = name;
  def.position = row->placement.position;
  def.rotation = row->placement.rotation;
  def.cost = row->cost;
  def.transmission = row->transmission;
  def.follows = row->follows;
  def.movable = row->movable;
  def.door = row->door;
  if (status == LURK_OK)
    status = lk_is_sound_def(LURK_DEF_SOLID, &def)
                 ? lk_solid_create(&loader->world->solids, &def, row->actor, true, &change->made)
                 : LURK_ERROR_ARGUMENT;
  lk_release(loader->context, block);
  change->is_new = status == LURK_OK;
  return status == LURK_ERROR_ARGUMENT ? lk_refuse_part(loader, recipes.name) : status;
}

// The slot that its id names, or if the level has taken that, a new one.
static lurk_status find_slot(lk_loader *loader, const solid_row *row, const char *name,
                             uint32_t *slot) {
  lk_ids *own = &loader->solid_ids;
  *slot = lk_id_index(row->id);
  if (*slot < own->slots.count && own->slots.at[*slot] == (row->id | LK_RETIRED) &&
      !is_level(&loader->world->solids, *slot)) {
    own->slots.at[*slot] &= ~LK_RETIRED;
    return LURK_OK;
  }
  *slot = own->slots.count;
  LK_EXPECT(loader, *slot < LK_UNKNOWN, added.name);
  LK_ROOM(loader, extend_ids(loader, *slot + 1));
  own->slots.at[*slot] = lk_first_id(LK_SOLID, *slot);
  return report_solid(loader, name, "which was added in play, has a new id");
}

static lurk_status load_added(lk_loader *loader) {
  const lk_solids *solids = &loader->world->solids;
  lk_cursor rows, names, shapes;
  lk_open_table(&loader->contents, &added, &rows);
  lk_open_table(&loader->contents, &added_names, &names);
  lk_open_table(&loader->contents, &recipes, &shapes);
  while (rows.left > 0) {
    solid_row row = {0};
    const char *name = lk_take_text(&names, LURK_MAX_NAME);
    LK_EXPECT(loader, name && lk_take_row(&rows, &row), added.name);
    const uint8_t *recipe = lk_take_blob(&shapes, row.recipe_size);
    LK_EXPECT(loader, recipe && is_sound_placement(solids, &row.placement), added.name);
    LK_EXPECT(loader,
              row.actor == LK_NO ? !row.follows : lk_is_present(&loader->next.bodies, row.actor),
              added.name);
    uint32_t slot;
    lk_solid_change *change;
    LK_TRY(find_slot(loader, &row, name, &slot));
    LK_TRY(add_change(loader, slot, &row, &change));
    if (slot == lk_id_index(row.id) && is_same_solid(solids, &row, name, recipe))
      lk_set_bit(&loader->kept_solids, slot, true);
    else
      LK_TRY(make_solid(loader, &row, name, recipe, change));
  }
  return LURK_OK;
}

// Whether a solid that is in its slot has to leave the index and come back.
static bool is_moved(const lk_solids *solids, const lk_solid_change *change) {
  return !lk_ids_live(&solids->ids, change->slot) ||
         !lk_solid_is_at(&solids->all.at[change->slot], change->placement.position,
                         change->placement.rotation);
}

lurk_status lk_load_solids(lk_loader *loader) {
  lk_solids *solids = &loader->world->solids;
  LK_TRY(load_ids(loader));
  LK_TRY(load_added(loader));
  LK_TRY(load_free_slots(loader));
  LK_TRY(load_altered(loader));
  uint64_t parts = 0;
  for (uint32_t i = 0; i < loader->solid_changes.count; i++) {
    const lk_solid_change *change = &loader->solid_changes.at[i];
    if (change->is_new)
      parts += lk_part_count(&change->made.shape);
    else if (is_moved(solids, change))
      parts += lk_part_count(&solids->all.at[change->slot].shape);
  }
  LK_ROOM(loader, lk_solids_reserve(solids, loader->solid_ids.slots.count,
                                    lk_body_count(&loader->next.bodies), parts));
  return LURK_OK;
}

static void change_solid(lurk_world *world, lk_solid_change *change) {
  lk_solids *solids = &world->solids;
  lk_solid *solid = &solids->all.at[change->slot];
  bool was_in = !change->is_new && lk_ids_live(&solids->ids, change->slot);
  bool stays_in = was_in && !change->is_removed && !is_moved(solids, change);
  if (stays_in && is_placed(solid, &change->placement)) {
    // A zero may still have the other sign, which the hash would show.
    solid->position = change->placement.position;
    solid->rotation = change->placement.rotation;
    return;
  }
  if (was_in) lk_note_solid(&world->navigation, change->slot, true);
  if (was_in && !stays_in) lk_solids_detach(solids, change->slot);
  if (change->is_removed) return;
  if (change->is_new) {
    *solid = change->made;
    solid->placed_at = ++solids->placings;
    change->is_new = false;
  }
  solid->position = change->placement.position;
  solid->rotation = change->placement.rotation;
  solid->layers = change->placement.layers;
  solid->blocks = change->placement.blocks;
  solid->enabled = change->placement.enabled;
  solid->has_moved = change->placement.has_moved;
  (stays_in ? lk_solids_refilter : lk_solids_attach)(solids, change->slot);
  lk_note_solid(&world->navigation, change->slot, false);
}

void lk_change_solids(lk_loader *loader) {
  lurk_world *world = loader->world;
  lk_solids *solids = &world->solids;
  for (uint32_t i = 0; (i = next_of(solids, NOT_LEVEL, i)) != LK_NO; i++) {
    bool is_kept = i < loader->solid_ids.slots.count && lk_bit(&loader->kept_solids, i);
    if (is_kept || !lk_ids_live(&solids->ids, i)) continue;
    lk_note_solid(&world->navigation, i, true);
    lk_solids_remove(solids, i);
  }
  for (uint32_t i = 0; i < loader->solid_changes.count; i++)
    change_solid(world, &loader->solid_changes.at[i]);
  LK_SWAP(solids->ids, loader->solid_ids);
  for (uint32_t i = 0; solids->follower_count > 0 && i < lk_body_count(&world->bodies); i++)
    lk_solids_follow(solids, i);
}
