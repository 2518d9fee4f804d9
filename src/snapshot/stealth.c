// Lamps, smoke, the light on actors, and awareness.
#include "perception/awareness.h"
#include "snapshot/snapshot.h"

// Only for an actor that is not as a new one.
typedef struct watcher_row {
  uint32_t actor;
  float light;
  bool has_awareness, has_own_def; // Without its own, it has that of the last who had one.
} watcher_row;

static const lurk_member watcher_members[] = {
    LK_MEMBER(watcher_row, actor, INT32), LK_MEMBER(watcher_row, light, FLOAT),
    LK_MEMBER(watcher_row, has_awareness, BOOL), LK_MEMBER(watcher_row, has_own_def, BOOL)};
static const lurk_member gauge_members[] = {
    LK_MEMBER(lk_gauge, pair, INT64),        LK_MEMBER(lk_gauge, value, DOUBLE),
    LK_MEMBER(lk_gauge, unseen_for, DOUBLE), LK_MEMBER(lk_gauge, looked_at, DOUBLE),
    LK_MEMBER(lk_gauge, position, FLOAT),    LK_MEMBER(lk_gauge, rate, FLOAT),
    LK_MEMBER(lk_gauge, level, BYTE),        LK_MEMBER(lk_gauge, is_seen, BOOL)};

static const lk_id_layouts lamp_ids = LK_ID_ROWS("lamp"), smoke_ids = LK_ID_ROWS("smoke");
static const lk_layout lamps = LK_DEF_ROWS("lamps", LAMP), smokes = LK_DEF_ROWS("smokes", SMOKE);
static const lk_layout watchers = LK_ROWS("watchers", watcher_members);
static const lk_layout awareness = LK_DEF_ROWS("awareness settings", AWARENESS);
static const lk_layout gauges = LK_ROWS("gauges", gauge_members);

// `last` is the def of the last actor who had one.
static watcher_row row_of(const lk_perception *p, uint32_t actor, const lurk_awareness_def **last) {
  const lurk_awareness_def *def = lk_awareness_of(p, actor);
  const lk_traits *traits = &p->traits.at[actor];
  bool is_own =
      def && (!*last || memcmp((const uint8_t *)def, (const uint8_t *)*last, sizeof *def) != 0);
  if (def) *last = def;
  return (watcher_row){actor, traits->has_light ? traits->light : LURK_WORLD_LIGHT, def != NULL,
                       is_own};
}

static void save_watchers(lk_saver *saver, const lk_perception *p) {
  const lurk_awareness_def *last = NULL;
  lk_begin_table(saver, &watchers);
  for (uint32_t i = 0; i < lk_body_count(p->bodies); i++) {
    watcher_row row = row_of(p, i, &last);
    if (row.light >= 0 || row.has_awareness) lk_put_row(saver, &row);
  }
  last = NULL;
  lk_begin_table(saver, &awareness);
  for (uint32_t i = 0; p->aware_count > 0 && i < lk_body_count(p->bodies); i++)
    if (row_of(p, i, &last).has_own_def) lk_put_row(saver, last);
}

void lk_save_stealth(lk_saver *saver, const lurk_world *world) {
  const lk_perception *p = &world->perception;
  const lk_lighting *lighting = &p->lighting;
  lk_save_ids(saver, &lamp_ids, &lighting->lamp_ids);
  lk_begin_table(saver, &lamps);
  for (uint32_t i = 0; i < lighting->lamp_ids.slots.count; i++)
    if (lk_ids_live(&lighting->lamp_ids, i)) lk_put_row(saver, &lighting->lamps.at[i].def);
  lk_save_ids(saver, &smoke_ids, &lighting->smoke_ids);
  lk_begin_table(saver, &smokes);
  for (uint32_t i = 0; i < lighting->smoke_ids.slots.count; i++)
    if (lk_ids_live(&lighting->smoke_ids, i)) lk_put_row(saver, &lighting->smokes.at[i]);
  save_watchers(saver, p);
  lk_begin_table(saver, &gauges);
  for (uint32_t i = 0; i < p->gauges.count; i++) lk_put_row(saver, &p->gauges.at[i]);
}

static lurk_status load_lamps(lk_loader *loader, lk_perception *p) {
  lk_ids *ids = &p->lighting.lamp_ids;
  lk_cursor rows;
  LK_TRY(lk_load_ids(loader, &lamp_ids, ids, NULL));
  lk_open_table(&loader->contents, &lamps, &rows);
  for (uint32_t i = 0; i < ids->slots.count; i++) {
    if (!lk_ids_live(ids, i)) continue;
    lurk_lamp_def def;
    LK_EXPECT(loader, lk_take_def(loader, &rows, LURK_DEF_LAMP, &def), lamps.name);
    LK_EXPECT(loader, !def.owner || lk_ids_has(&p->bodies->ids, def.owner), lamps.name);
    LK_EXPECT(loader, lk_is_sound_def(LURK_DEF_LAMP, &def), lamps.name);
    LK_EXPECT(loader, lk_check_lamp(&(lk_context){0}, p->bodies->space, &def) == LURK_OK,
              lamps.name);
    LK_ROOM(loader, lk_reserve_fixture(p, LURK_DEF_LAMP, ids->slots.count));
    lk_place_fixture(p, LURK_DEF_LAMP, i, &def);
  }
  return LURK_OK;
}

static lurk_status load_smokes(lk_loader *loader, lk_perception *p) {
  lk_ids *ids = &p->lighting.smoke_ids;
  lk_cursor rows;
  LK_TRY(lk_load_ids(loader, &smoke_ids, ids, NULL));
  lk_open_table(&loader->contents, &smokes, &rows);
  for (uint32_t i = 0; i < ids->slots.count; i++) {
    if (!lk_ids_live(ids, i)) continue;
    lurk_smoke_def def;
    LK_EXPECT(loader, lk_take_def(loader, &rows, LURK_DEF_SMOKE, &def), smokes.name);
    LK_EXPECT(loader, lk_is_sound_def(LURK_DEF_SMOKE, &def), smokes.name);
    LK_ROOM(loader, lk_reserve_fixture(p, LURK_DEF_SMOKE, ids->slots.count));
    lk_place_fixture(p, LURK_DEF_SMOKE, i, &def);
  }
  return LURK_OK;
}

static lurk_status load_watchers(lk_loader *loader, lk_perception *p) {
  lurk_awareness_def shared = {0};
  lk_cursor rows, defs;
  lk_open_table(&loader->contents, &watchers, &rows);
  lk_open_table(&loader->contents, &awareness, &defs);
  while (rows.left > 0) {
    watcher_row row = {.actor = LK_NO, .light = LURK_WORLD_LIGHT};
    LK_EXPECT(loader, lk_take_row(&rows, &row) && row.actor < lk_body_count(p->bodies),
              watchers.name);
    LK_EXPECT(loader, !lk_is_gone(p, row.actor) && row.light <= 1, watchers.name);
    lk_give_light(p, row.actor, row.light);
    if (!row.has_awareness) continue;
    if (row.has_own_def)
      LK_EXPECT(loader,
                lk_take_def(loader, &defs, LURK_DEF_AWARENESS, &shared) &&
                    lk_is_sound_def(LURK_DEF_AWARENESS, &shared),
                awareness.name);
    LK_EXPECT(loader, shared.stamp.size > 0, awareness.name);
    LK_ROOM(loader, lk_reserve_awareness(p, lk_body_count(p->bodies) - 1));
    lurk_awareness_def def = shared;
    lk_retune(loader, row.actor, LURK_DEF_AWARENESS, &def);
    lk_set_awareness(p, row.actor, &def);
  }
  return LURK_OK;
}

static bool is_sound_gauge(const lk_perception *p, const lk_gauge *gauge) {
  uint32_t actors = lk_body_count(p->bodies);
  return gauge->pair >> LK_INDEX_BITS < actors && lk_pair_target(gauge->pair) < actors &&
         (p->gauges.count == 0 || gauge[-1].pair < gauge->pair) && gauge->value >= 0 &&
         gauge->value <= 1 && gauge->rate >= 0 && gauge->rate <= LK_AT_ONCE &&
         gauge->unseen_for >= 0 && gauge->looked_at >= 0 &&
         gauge->level <= LURK_AWARENESS_DETECTED && lk_is_place(gauge->position);
}

lurk_status lk_load_stealth(lk_loader *loader) {
  lk_perception *p = &loader->next.perception;
  lk_cursor rows;
  LK_TRY(load_lamps(loader, p));
  LK_TRY(load_smokes(loader, p));
  LK_TRY(load_watchers(loader, p));
  lk_open_table(&loader->contents, &gauges, &rows);
  LK_ROOM(loader, lk_reserve(loader->context, p->gauges, rows.left));
  for (; rows.left > 0; p->gauges.count++) {
    lk_gauge *gauge = &p->gauges.at[p->gauges.count];
    LK_EXPECT(loader, lk_take_row(&rows, gauge) && is_sound_gauge(p, gauge), gauges.name);
  }
  return LURK_OK;
}
