// The game's pieces of evidence, who looks for them, and who has found what.
#include "snapshot/snapshot.h"

// A door of the level is known by its key, so that it is found again after a patch.
typedef struct exhibit_row {
  lk_exhibit exhibit;
  uint64_t door_key;
  bool is_of_level;
} exhibit_row;

typedef struct finder_row {
  uint32_t actor;
  lk_vigil vigil;
  lk_discovery latest;
} finder_row;

static const lurk_member exhibit_members[] = {LK_MEMBER(exhibit_row, exhibit.def.door, INT64),
                                              LK_MEMBER(exhibit_row, exhibit.def.user, INT64),
                                              LK_MEMBER(exhibit_row, exhibit.def.position, FLOAT),
                                              LK_MEMBER(exhibit_row, exhibit.opener, INT64),
                                              LK_MEMBER(exhibit_row, exhibit.opener_team, INT32),
                                              LK_MEMBER(exhibit_row, door_key, INT64),
                                              LK_MEMBER(exhibit_row, is_of_level, BOOL)};
static const lurk_member finder_members[] = {LK_MEMBER(finder_row, actor, INT32),
                                             LK_MEMBER(finder_row, vigil.finds, INT32),
                                             LK_MEMBER(finder_row, vigil.interval, FLOAT),
                                             LK_MEMBER(finder_row, vigil.memory, FLOAT),
                                             LK_MEMBER(finder_row, latest.find.subject, INT64),
                                             LK_MEMBER(finder_row, latest.find.subject_user, INT64),
                                             LK_MEMBER(finder_row, latest.find.clue, INT32),
                                             LK_MEMBER(finder_row, latest.find.position, FLOAT),
                                             LK_MEMBER(finder_row, latest.find.count, INT32),
                                             LK_MEMBER(finder_row, latest.time, DOUBLE)};
static const lurk_member known_members[] = {{"key", 0, LURK_MEMBER_INT64, 1}};

static const lk_id_layouts ids = LK_ID_ROWS("evidence");
static const lk_layout exhibits = LK_ROWS("pieces of evidence", exhibit_members);
static const lk_layout finders = LK_ROWS("finders", finder_members);
static const lk_layout known = LK_ROWS("finds", known_members);

static exhibit_row row_of(const lk_solids *solids, const lk_exhibit *exhibit) {
  uint32_t slot = lk_id_index(exhibit->def.door);
  bool is_of_level = lk_ids_has(&solids->ids, exhibit->def.door) && lk_bit(&solids->in_level, slot);
  return (exhibit_row){*exhibit, is_of_level ? solids->all.at[slot].key : 0, is_of_level};
}

void lk_save_evidence(lk_saver *saver, const lurk_world *world) {
  const lk_evidence *evidence = &world->evidence;
  lk_save_ids(saver, &ids, &evidence->ids);
  lk_begin_table(saver, &exhibits);
  for (uint32_t i = 0; i < evidence->ids.slots.count; i++) {
    exhibit_row row = row_of(&world->solids, &evidence->exhibits.at[i]);
    if (lk_ids_live(&evidence->ids, i)) lk_put_row(saver, &row);
  }
  lk_begin_table(saver, &finders);
  for (uint32_t i = 0; i < evidence->discoveries.capacity; i++) {
    finder_row row = {i, lk_vigil_of(evidence, i), evidence->discoveries.at[i]};
    if (row.vigil.finds || row.latest.find.subject) lk_put_row(saver, &row);
  }
  lk_begin_table(saver, &known);
  for (uint32_t i = 0; i < evidence->known.count; i++) lk_put_row(saver, &evidence->known.at[i]);
}

// If the level has lost the door, the piece is left with a stale id, and is never found.
static lurk_id door_now(const lk_loader *loader, const exhibit_row *row) {
  if (!row->is_of_level) return row->exhibit.def.door;
  const lk_solids *solids = &loader->world->solids;
  uint32_t slot = lk_find_level_solid(solids, row->door_key);
  return slot == LK_NO ? row->exhibit.def.door | LK_UNKNOWN : lk_ids_at(&solids->ids, slot);
}

static lurk_status load_exhibits(lk_loader *loader) {
  lk_evidence *evidence = &loader->next.evidence;
  lk_cursor rows;
  LK_TRY(lk_load_ids(loader, &ids, &evidence->ids, NULL));
  LK_ROOM(loader, lk_reserve(loader->context, evidence->exhibits, evidence->ids.slots.count));
  lk_open_table(&loader->contents, &exhibits, &rows);
  for (uint32_t i = 0; i < evidence->ids.slots.count; i++) {
    if (!lk_ids_live(&evidence->ids, i)) continue;
    exhibit_row row = {.exhibit.def = lurk_default_evidence(loader->world)};
    LK_EXPECT(loader,
              lk_take_row(&rows, &row) && lk_is_sound_def(LURK_DEF_EVIDENCE, &row.exhibit.def),
              exhibits.name);
    row.exhibit.def.door = door_now(loader, &row);
    evidence->exhibits.at[i] = row.exhibit;
  }
  return LURK_OK;
}

// A find in a step that then failed is dated at the end of that step.
static bool is_sound_discovery(const lurk_world *next, const lk_discovery *latest) {
  return latest->find.clue <= LURK_CLUE_TRACE && lk_in_bounds(latest->find.position) &&
         latest->time >= 0 && latest->time <= next->perception.time + LK_LONGEST_STEP;
}

static lurk_status load_finders(lk_loader *loader) {
  lurk_world *next = &loader->next;
  lk_cursor rows;
  lk_open_table(&loader->contents, &finders, &rows);
  if (rows.left == 0) return LURK_OK;
  LK_ROOM(loader,
          lk_reserve_vigils(loader->context, &next->evidence, lk_body_count(&next->bodies)));
  lurk_vigilance_def def = lurk_default_vigilance(loader->world), last = {0};
  while (rows.left > 0) {
    finder_row row = {0};
    LK_EXPECT(loader,
              lk_take_row(&rows, &row) && lk_is_present(&next->bodies, row.actor) &&
                  is_sound_discovery(next, &row.latest),
              finders.name);
    def.finds = row.vigil.finds;
    def.interval = row.vigil.interval;
    def.memory = row.vigil.memory;
    LK_EXPECT(loader, lk_is_next_def_sound(LURK_DEF_VIGILANCE, &def, &last, sizeof def),
              finders.name);
    if (def.finds) lk_retune(loader, row.actor, LURK_DEF_VIGILANCE, &def);
    lk_set_vigil(&next->evidence, row.actor, &def);
    if (row.latest.find.subject) next->evidence.discoveries.at[row.actor] = row.latest;
  }
  return LURK_OK;
}

static bool is_sound_key(const lurk_world *next, uint64_t key) {
  const lk_ids *own = &next->evidence.ids;
  uint64_t piece = key >> LK_SIDE_BITS;
  if (key & LK_LONE_SIDE && !lk_is_present(&next->bodies, (uint32_t)key)) return false;
  if (piece >= LK_BODY_PIECE) return lk_is_present(&next->bodies, piece - LK_BODY_PIECE);
  return piece < own->slots.count && lk_ids_live(own, (uint32_t)piece);
}

lurk_status lk_load_evidence(lk_loader *loader) {
  lk_evidence *evidence = &loader->next.evidence;
  evidence->ids.kind = LK_EVIDENCE;
  LK_TRY(load_exhibits(loader));
  LK_TRY(load_finders(loader));
  lk_cursor rows;
  lk_open_table(&loader->contents, &known, &rows);
  LK_ROOM(loader, lk_reserve(loader->context, evidence->known, rows.left));
  for (uint64_t key = 0, last = 0; rows.left > 0; last = key) {
    LK_EXPECT(loader, lk_take_row(&rows, &key) && key > last && is_sound_key(&loader->next, key),
              known.name);
    lk_push(evidence->known, key);
  }
  return LURK_OK;
}
