// The kinds that actors have: enough of each to find it again, and to tell what has changed.
#include "base/random.h"
#include "snapshot/snapshot.h"

typedef struct kind_row {
  uint64_t print;
  uint32_t state_count, fact_count;
} kind_row;

typedef struct state_row {
  uint32_t data_size, member_count;
} state_row;

static const lurk_member kind_members[] = {LK_MEMBER(kind_row, print, INT64),
                                           LK_MEMBER(kind_row, state_count, INT32),
                                           LK_MEMBER(kind_row, fact_count, INT32)};
static const lurk_member state_members[] = {LK_MEMBER(state_row, data_size, INT32),
                                            LK_MEMBER(state_row, member_count, INT32)};
static const lurk_member member_members[] = {LK_MEMBER(lurk_member, type, INT32),
                                             LK_MEMBER(lurk_member, count, INT32)};

static const lk_layout kinds = LK_ROWS("kinds", kind_members);
static const lk_layout states = LK_ROWS("states", state_members);
static const lk_layout members = LK_ROWS("members", member_members);
static const lk_layout names = LK_ROWS("kind names", lk_one_byte);

// What lurk_spawn copies into an actor.
static const lk_layout given[] = {
    LK_DEF_ROWS("kind actors", ACTOR),        LK_DEF_ROWS("kind movement", MOVEMENT),
    LK_DEF_ROWS("kind sight", SIGHT),         LK_DEF_ROWS("kind hearing", HEARING),
    LK_DEF_ROWS("kind touch", TOUCH),         LK_DEF_ROWS("kind health", HEALTH),
    LK_DEF_ROWS("kind vigilance", VIGILANCE), LK_DEF_ROWS("kind awareness", AWARENESS)};

// A field at its default adds nothing, so a release can add fields and defs and keep these prints.
static void print_def(lk_stream *stream, lurk_def_type type, const uint8_t *def,
                      const uint8_t *blank) {
  const lk_table *table = lk_table_of(type);
  for (const lurk_field *f = table->fields; f < table->fields + table->field_count; f++) {
    if (f->type == LURK_FIELD_POINTER || f->type == LURK_FIELD_NAME ||
        memcmp(def + f->offset, blank + f->offset, f->size) == 0)
      continue;
    lk_put_u32(stream, type);
    lk_put_u32(stream, (uint32_t)(f - table->fields));
    uint64_t wide;
    if (f->size == sizeof wide)
      lk_put_u64(stream, *(const uint64_t *)memcpy(&wide, def + f->offset, sizeof wide));
    else
      lk_put_words(stream, def + f->offset, f->size / 4);
  }
}

// The root comes before the states.
static const lurk_state_def *def_at(const lurk_chart *chart, uint32_t place) {
  return place == 0 ? &chart->root : &chart->states.at[place - 1].def;
}

static void print_members(lk_stream *stream, const lurk_state_def *def) {
  for (uint32_t i = 0; i < def->member_count; i++) {
    lk_put_bytes(stream, def->members[i].name, strlen(def->members[i].name) + 1);
    lk_put_u32(stream, def->members[i].type);
    lk_put_u32(stream, def->members[i].count);
  }
}

static uint64_t print_of(lurk_world *world, lk_breed *breed) {
  const lurk_chart *chart = breed->chart;
  lk_stream stream;
  lk_settings blank = {0};
  lk_open_stream(&stream, NULL, 0);
  for (uint32_t type = 0; lk_table_of(type); type++) {
    const void *def = lk_setting_of(world, &breed->settings, type);
    if (def) print_def(&stream, type, def, lk_setting_of(world, &blank, type));
  }
  for (uint32_t i = 0; i < chart->states.count; i++)
    lk_put_bytes(&stream, chart->states.at[i].name, strlen(chart->states.at[i].name) + 1);
  for (uint32_t i = 0; i <= chart->states.count; i++) print_members(&stream, def_at(chart, i));
  for (const lk_rule *r = chart->rules.at; r && r < chart->rules.at + chart->rules.count; r++) {
    lk_put_words(&stream, r->from.words, LK_COUNT(r->from.words));
    lk_put_u32(&stream, r->to);
    lk_put_bytes(&stream, r->when, strlen(r->when) + 1);
  }
  return lk_close_stream(&stream);
}

static void put_kind(lk_saver *saver, lurk_world *world, lk_breed *breed) {
  kind_row row = {print_of(world, breed), breed->chart->states.count + 1, 0};
  for (uint32_t i = 0; i < breed->chart->facts.count; i++)
    row.fact_count += lk_is_stored(breed->chart, i);
  lk_put_row(saver, &row);
}

static void put_states(lk_saver *saver, lurk_world *world, lk_breed *breed) {
  (void)world;
  for (uint32_t i = 0; i <= breed->chart->states.count; i++) {
    const lurk_state_def *def = def_at(breed->chart, i);
    lk_put_row(saver, &(state_row){def->member_count ? 0 : def->data_size, def->member_count});
  }
}

static void put_members(lk_saver *saver, lurk_world *world, lk_breed *breed) {
  (void)world;
  for (uint32_t i = 0; i <= breed->chart->states.count; i++)
    for (uint32_t k = 0; k < def_at(breed->chart, i)->member_count; k++)
      lk_put_row(saver, &def_at(breed->chart, i)->members[k]);
}

static void put_names(lk_saver *saver, lurk_world *world, lk_breed *breed) {
  (void)world;
  const lurk_chart *chart = breed->chart;
  lk_put_text(saver, breed->name);
  for (uint32_t i = 0; i <= chart->states.count; i++) {
    lk_put_text(saver, i == 0 ? "" : chart->states.at[i - 1].name);
    for (uint32_t k = 0; k < def_at(chart, i)->member_count; k++)
      lk_put_text(saver, def_at(chart, i)->members[k].name);
  }
  for (uint32_t i = 0; i < chart->facts.count; i++)
    if (lk_is_stored(chart, i)) lk_put_text(saver, chart->facts.at[i].name);
}

static void put_given(lk_saver *saver, lurk_world *world, lk_breed *breed) {
  lurk_def_type type = saver->layouts[saver->table_count - 1]->def;
  lk_put_row(saver, lk_setting_of(world, &breed->settings, type));
}

static void put_each(lk_saver *saver, lurk_world *world, const lk_layout *layout,
                     void (*put)(lk_saver *saver, lurk_world *world, lk_breed *breed)) {
  lk_begin_table(saver, layout);
  for (uint32_t i = 0, number = 0; i < world->kind_ids.slots.count; i++) {
    lk_breed *breed = world->breeds.at[i];
    if (!breed || breed->chart->machine_count == 0) continue;
    breed->number = number++;
    put(saver, world, breed);
  }
}

void lk_save_kinds(lk_saver *saver, lurk_world *world) {
  put_each(saver, world, &kinds, put_kind);
  put_each(saver, world, &states, put_states);
  put_each(saver, world, &members, put_members);
  put_each(saver, world, &names, put_names);
  for (size_t i = 0; i < LK_COUNT(given); i++) put_each(saver, world, &given[i], put_given);
}

typedef struct cursors {
  lk_cursor kinds, states, members, names, given[LK_COUNT(given)];
} cursors;

static lurk_status load_state(lk_loader *loader, cursors *in, const lurk_chart *chart,
                              bool is_root) {
  state_row row = {0};
  lk_saved_state state = {.name = lk_take_text(&in->names, LURK_MAX_NAME),
                          .state = LK_NO_STATE,
                          .first_slot = loader->slots.count};
  LK_EXPECT(loader, state.name && lk_take_row(&in->states, &row), states.name);
  LK_EXPECT(loader, row.member_count <= LURK_MAX_MEMBERS, states.name);
  LK_ROOM(loader, lk_reserve_more(loader->context, loader->states, 1) &&
                      lk_reserve_more(loader->context, loader->slots, row.member_count + 1));
  if (chart && !is_root) state.state = lk_index_of_state(chart, lk_word_of(state.name));
  bool exists = chart && (is_root || state.state != LK_NO_STATE);
  const lurk_state_def *def = exists ? def_at(chart, is_root ? 0 : state.state + 1) : NULL;
  for (; state.slot_count < row.member_count; state.slot_count++) {
    lurk_member member = {0};
    const char *name = lk_take_text(&in->names, LURK_MAX_NAME);
    LK_EXPECT(loader, name && lk_take_row(&in->members, &member), members.name);
    LK_EXPECT(loader, member.type <= LURK_MEMBER_DOUBLE, members.name);
    lk_push(loader->slots, def && def->members ? lk_find_slot(def->members, def->member_count, name,
                                                              member.type, member.count)
                                               : ((lk_slot){LK_NO, member.type, member.count}));
    state.size += lk_slot_size(lk_slot_of(&member));
  }
  state.raw_size = row.member_count ? 0 : row.data_size;
  state.size += state.raw_size;
  // Data that has been added to a state starts as zero, as it would on entering.
  state.is_readable =
      def && (def->member_count ? state.raw_size == 0
                                : def->data_size == 0 || def->data_size == state.raw_size ||
                                      row.member_count + row.data_size == 0);
  state.takes_raw = def && def->member_count == 0 && def->data_size == state.raw_size;
  lk_push(loader->states, state);
  return LURK_OK;
}

static lurk_status load_fact(lk_loader *loader, cursors *in, const lurk_chart *chart) {
  const char *name = lk_take_text(&in->names, LURK_MAX_NAME);
  LK_EXPECT(loader, name, names.name);
  LK_ROOM(loader, lk_reserve_more(loader->context, loader->facts, 1));
  uint32_t found = LK_NO;
  for (uint32_t i = 0; chart && i < chart->facts.count; i++)
    if (lk_is_stored(chart, i) && strcmp(chart->facts.at[i].name, name) == 0) found = i;
  lk_push(loader->facts, found);
  return LURK_OK;
}

static lurk_status load_kind(lk_loader *loader, cursors *in, lk_saved_kind *kind) {
  lurk_world *world = loader->world;
  kind_row row = {0};
  const char *name = lk_take_text(&in->names, LURK_MAX_NAME);
  LK_EXPECT(loader, name && lk_take_row(&in->kinds, &row), kinds.name);
  LK_EXPECT(loader, row.state_count >= 2 && row.state_count <= LURK_MAX_STATES + 1, kinds.name);
  *kind = (lk_saved_kind){.id = lurk_find_kind(world, name),
                          .first_state = loader->states.count,
                          .state_count = row.state_count,
                          .first_fact = loader->facts.count,
                          .fact_count = row.fact_count};
  kind->breed = lk_breed_of(world, kind->id);
  if (kind->breed && kind->breed->chart->states.count == 0) kind->breed = NULL;
  const lurk_chart *chart = kind->breed ? kind->breed->chart : NULL;
  for (uint32_t i = 0; i < row.state_count; i++) LK_TRY(load_state(loader, in, chart, i == 0));
  for (uint32_t i = 0; i < row.fact_count; i++) LK_TRY(load_fact(loader, in, chart));
  for (size_t i = 0; i < LK_COUNT(given); i++)
    LK_EXPECT(loader,
              lk_take_row(&in->given[i], lk_setting_of(world, &kind->settings, given[i].def)),
              given[i].name);
  kind->settings.present = UINT32_MAX;
  if (!chart)
    return lk_report_mismatch(loader, LURK_MISMATCH_KIND,
                              "the kind \"%s\" is gone, so its actors have no brain", name);
  kind->is_retuned = print_of(world, kind->breed) != row.print;
  if (!kind->is_retuned) return LURK_OK;
  return lk_report_mismatch(loader, LURK_MISMATCH_RETUNED,
                            "the kind \"%s\" has other settings or rules, which now hold", name);
}

lurk_status lk_load_kinds(lk_loader *loader) {
  cursors in;
  lk_open_table(&loader->contents, &kinds, &in.kinds);
  lk_open_table(&loader->contents, &states, &in.states);
  lk_open_table(&loader->contents, &members, &in.members);
  lk_open_table(&loader->contents, &names, &in.names);
  for (size_t i = 0; i < LK_COUNT(given); i++)
    lk_open_table(&loader->contents, &given[i], &in.given[i]);
  while (in.kinds.left > 0) {
    LK_ROOM(loader, lk_reserve_more(loader->context, loader->kinds, 1));
    LK_TRY(load_kind(loader, &in, &loader->kinds.at[loader->kinds.count++]));
  }
  return LURK_OK;
}

// An actor's pose, team and sight points are its own, whatever its kind's def holds.
static bool is_tunable(const lurk_field *field) {
  static const char *const own[] = {"position", "facing", "velocity", "team", "sight_point_count"};
  for (size_t i = 0; i < LK_COUNT(own); i++)
    if (strcmp(field->name, own[i]) == 0) return false;
  return field->type != LURK_FIELD_POINTER && field->type != LURK_FIELD_NAME &&
         field->type != LURK_FIELD_ID && field->type != LURK_FIELD_USER;
}

void lk_retune_def(lurk_world *world, lk_saved_kind *kind, lurk_def_type type, void *def) {
  const uint8_t *old = lk_setting_of(world, &kind->settings, type);
  const uint8_t *now = lk_setting_of(world, &kind->breed->settings, type);
  const lk_table *table = lk_table_of(type);
  for (const lurk_field *f = table->fields; f < table->fields + table->field_count; f++)
    if (is_tunable(f) && memcmp((uint8_t *)def + f->offset, old + f->offset, f->size) == 0)
      memcpy((uint8_t *)def + f->offset, now + f->offset, f->size);
}
