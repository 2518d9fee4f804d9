// Brains. States are saved by their place in their kind's list, and found again by name.
#include "snapshot/snapshot.h"

static const lurk_member brain_members[] = {
    LK_MEMBER(lurk_machine, state, BYTE),        LK_MEMBER(lurk_machine, wanted, BYTE),
    LK_MEMBER(lurk_machine, is_started, BOOL),   LK_MEMBER(lurk_machine, is_suspended, BOOL),
    LK_MEMBER(lurk_machine, is_done, BOOL),      LK_MEMBER(lurk_machine, is_stirred, BOOL),
    LK_MEMBER(lurk_machine, awaits_look, BOOL),  LK_MEMBER(lurk_machine, entered_at, DOUBLE),
    LK_MEMBER(lurk_machine, update_due, DOUBLE), LK_MEMBER(lurk_machine, rules_due, DOUBLE),
    LK_MEMBER(lurk_machine, timers, DOUBLE),     LK_MEMBER(lurk_machine, graces, FLOAT),
    LK_MEMBER(lurk_machine, lost, DOUBLE),       LK_MEMBER(lurk_machine, frozen_at, DOUBLE),
    LK_MEMBER(lurk_machine, random, INT64)};
static const lurk_member count_members[] = {{"count", 0, LURK_MEMBER_INT64, 1}};
static const lurk_member value_members[] = {{"value", 0, LURK_MEMBER_DOUBLE, 1}};
static const lurk_member record_members[] = {LK_MEMBER(lk_record, time, DOUBLE),
                                             LK_MEMBER(lk_record, from, BYTE),
                                             LK_MEMBER(lk_record, to, BYTE)};

static const lk_layout brains = LK_ROWS("brains", brain_members);
static const lk_layout data = LK_ROWS("brain data", lk_one_byte);
static const lk_layout facts = LK_ROWS("facts", value_members);
static const lk_layout counts = LK_ROWS("transition counts", count_members);
static const lk_layout history = LK_ROWS("transitions", record_members);
static const lk_layout reasons = LK_ROWS("reasons", lk_one_byte);

// The number of the oldest transition that is remembered.
static uint64_t oldest_of(uint64_t count) { return count - LK_MIN(count, LURK_HISTORY_LENGTH); }

enum { BRAINS_AHEAD = 6 };

// Null if there is none. Brains are scattered over the heap, so each pass fetches them ahead.
static const lurk_machine *brain_ahead(const lurk_world *world, uint32_t actor, uint32_t lead) {
  return actor + lead < lk_body_count(&world->bodies) ? world->brains.at[actor + lead] : NULL;
}

static void put_brain(lk_saver *saver, const lurk_machine *brain) { lk_put_row(saver, brain); }

static void put_state_data(lk_saver *saver, const lurk_state_def *def, const void *bytes) {
  if (def->member_count > 0)
    lk_put_members(saver, def->members, def->member_count, bytes);
  else
    lk_put_blob(saver, bytes, def->data_size);
}

// A root's data is most of a brain, so it is mapped once a second brain in a row has that chart.
static void put_data(lk_saver *saver, const lurk_world *world) {
  const lurk_chart *mapped = NULL, *last = NULL;
  lk_row_map map;
  lk_begin_table(saver, &data);
  for (uint32_t i = 0; i < lk_body_count(&world->bodies); i++) {
    const lurk_machine *brain = world->brains.at[i], *later = brain_ahead(world, i, BRAINS_AHEAD);
    if (later)
      lk_prefetch_span(later, sizeof *later,
                       (size_t)((const char *)later->notes - (const char *)later));
    if (!brain || !brain->is_started) continue;
    const lurk_chart *chart = brain->chart;
    const lurk_state_def *state = &chart->states.at[brain->state].def;
    if (chart == last && chart != mapped && chart->root.member_count > 0) {
      lk_map_members(&map, chart->root.members, chart->root.member_count);
      mapped = chart;
    }
    if (chart == mapped)
      lk_put_mapped(saver, &map, brain->moment.root_data);
    else
      put_state_data(saver, &chart->root, brain->moment.root_data);
    put_state_data(saver, state, brain->moment.data);
    last = chart;
  }
}

static void put_facts(lk_saver *saver, const lurk_machine *brain) {
  for (uint32_t i = 0; i < brain->chart->facts.count; i++)
    if (lk_is_stored(brain->chart, i)) lk_put_row(saver, &brain->facts[i]);
}

static void put_count(lk_saver *saver, const lurk_machine *brain) {
  lk_put_row(saver, &brain->notes->transition_count);
}

static void put_history(lk_saver *saver, const lurk_machine *brain) {
  const lk_notes *notes = brain->notes;
  uint64_t oldest = oldest_of(notes->transition_count);
  uint32_t first = (uint32_t)(oldest % LURK_HISTORY_LENGTH);
  uint32_t count = (uint32_t)(notes->transition_count - oldest);
  lk_put_rows(saver, notes->history + first, sizeof(lk_record), count - first);
  lk_put_rows(saver, notes->history, sizeof(lk_record), first);
}

static void put_reasons(lk_saver *saver, const lurk_machine *brain) {
  const lk_notes *notes = brain->notes;
  lk_put_text(saver, brain->wanted != LK_NO_STATE ? notes->wanted.text : NULL);
  lk_put_text(saver, brain->is_done ? notes->done.text : NULL);
  for (uint64_t i = oldest_of(notes->transition_count); i < notes->transition_count; i++)
    lk_put_text(saver, notes->history[i % LURK_HISTORY_LENGTH].reason.text);
}

static void put_each(lk_saver *saver, const lurk_world *world, const lk_layout *layout,
                     void (*put)(lk_saver *saver, const lurk_machine *brain)) {
  lk_begin_table(saver, layout);
  for (uint32_t i = 0; i < lk_body_count(&world->bodies); i++) {
    const lurk_machine *last = brain_ahead(world, i, 2 * BRAINS_AHEAD);
    const lurk_machine *later = brain_ahead(world, i, BRAINS_AHEAD);
    if (last) lk_prefetch_span(last, 0, put == put_brain ? sizeof *last : 1);
    if (later && put == put_history)
      lk_prefetch_span(later->notes, 0, LK_MIN(sizeof *later->notes, 6 * LK_CACHE_LINE));
    if (world->brains.at[i]) put(saver, world->brains.at[i]);
  }
}

void lk_save_brains(lk_saver *saver, const lurk_world *world) {
  put_each(saver, world, &brains, put_brain);
  put_data(saver, world);
  put_each(saver, world, &facts, put_facts);
  put_each(saver, world, &counts, put_count);
  put_each(saver, world, &history, put_history);
  put_each(saver, world, &reasons, put_reasons);
}

// One brain on its way in. With no machine, its rows are read and dropped.
typedef struct arrival {
  lk_loader *loader;
  lk_cursor brains, data, facts, counts, history, reasons;
  const lk_saved_kind *kind;
  lurk_machine *machine, spare;
  const lk_saved_state *last_root, *mapped_root; // As in put_data.
  lk_row_map map;
} arrival;

// Null if the number is none of its kind's.
static lk_saved_state *state_numbered(const arrival *in, uint32_t number) {
  return number + 1 < in->kind->state_count
             ? &in->loader->states.at[in->kind->first_state + 1 + number]
             : NULL;
}

// With no `bytes`, it is skipped.
static bool take_data(arrival *in, const lk_saved_state *state, void *bytes) {
  const lk_slot *slots = in->loader->slots.at + state->first_slot;
  const uint8_t *from = lk_take_blob(&in->data, state->size);
  if (!from || !bytes) return from != NULL;
  if (state == in->mapped_root && in->map.is_quick) {
    lk_copy_row_in(&in->map, from, bytes);
    return lk_are_sound_rows(&in->map, from, 1);
  }
  if (state->slot_count > 0) return lk_take_slots(slots, state->slot_count, from, bytes);
  if (state->takes_raw) memcpy(bytes, from, state->raw_size);
  return true;
}

static bool take_root_data(arrival *in, const lk_saved_state *root, void *bytes) {
  if (root == in->last_root && root != in->mapped_root && root->slot_count > 0) {
    lk_map_slots(&in->map, in->loader->slots.at + root->first_slot, root->slot_count);
    in->mapped_root = root;
  }
  in->last_root = root;
  return take_data(in, root, bytes);
}

static bool take_facts(arrival *in) {
  for (uint32_t i = 0; i < in->kind->fact_count; i++) {
    double value = 0;
    uint32_t fact = in->loader->facts.at[in->kind->first_fact + i];
    if (!lk_take_row(&in->facts, &value)) return false;
    if (in->machine && fact != LK_NO) in->machine->facts[fact] = value;
  }
  return true;
}

static bool take_reason(arrival *in, lk_reason *reason) {
  const char *text = lk_take_text(&in->reasons, LURK_MAX_REASON);
  *reason = (lk_reason){0};
  if (text) memcpy(reason->text, text, (size_t)((const char *)in->reasons.at - text));
  return text != NULL;
}

// A history that names a state that is gone is dropped.
static bool take_notes(arrival *in, lk_notes *notes) {
  uint64_t count = 0;
  bool is_whole = true;
  if (!lk_take_row(&in->counts, &count) || !take_reason(in, &notes->wanted) ||
      !take_reason(in, &notes->done))
    return false;
  for (uint64_t i = oldest_of(count); i < count; i++) {
    lk_record *record = &notes->history[i % LURK_HISTORY_LENGTH];
    if (!lk_take_row(&in->history, record) || !take_reason(in, &record->reason)) return false;
    const lk_saved_state *from = state_numbered(in, record->from);
    const lk_saved_state *to = state_numbered(in, record->to);
    if (!from || !to) return false;
    record->from = (uint8_t)from->state;
    record->to = (uint8_t)to->state;
    is_whole &= from->state != LK_NO_STATE && to->state != LK_NO_STATE;
  }
  notes->transition_count = is_whole ? count : 0;
  return true;
}

static lurk_status report_unreadable(arrival *in, lk_saved_state *state) {
  if (state->is_readable || state->is_reported) return LURK_OK;
  state->is_reported = true;
  bool is_root = !*state->name;
  return lk_report_mismatch(
      in->loader, LURK_MISMATCH_STATE, "in the kind \"%s\", %s%s%s %s, so those in it start afresh",
      in->kind->breed->name, is_root ? "the root" : "the state \"", state->name,
      is_root ? "" : "\"",
      is_root || state->state != LK_NO_STATE ? "has data of another size" : "is gone");
}

static lurk_status take_brain(arrival *in) {
  lk_loader *loader = in->loader;
  lurk_machine *machine = in->machine, *saved = machine ? machine : &in->spare;
  const uint8_t first_state = saved->state;
  saved->state = 0;
  saved->wanted = LK_NO_STATE;
  LK_EXPECT(loader, lk_take_row(&in->brains, saved) && isfinite(saved->lost), brains.name);
  lk_saved_state *root = &loader->states.at[in->kind->first_state];
  lk_saved_state *state = state_numbered(in, saved->state),
                 *wanted = state_numbered(in, saved->wanted);
  LK_EXPECT(loader, state && (wanted || saved->wanted == LK_NO_STATE), brains.name);
  bool goes_on = machine && saved->is_started && root->is_readable && state->is_readable;
  if (machine && saved->is_started) {
    LK_TRY(report_unreadable(in, root));
    LK_TRY(report_unreadable(in, state));
  }
  LK_EXPECT(loader,
            !saved->is_started ||
                (take_root_data(in, root, goes_on ? machine->moment.root_data : NULL) &&
                 take_data(in, state, goes_on ? machine->moment.data : NULL)),
            data.name);
  LK_EXPECT(loader, take_facts(in), facts.name);
  LK_EXPECT(loader, take_notes(in, machine ? machine->notes : &(lk_notes){0}), history.name);
  if (!machine) return LURK_OK;
  saved->state = goes_on ? (uint8_t)state->state : first_state;
  saved->wanted = wanted ? (uint8_t)wanted->state : LK_NO_STATE;
  saved->is_stirred |= !goes_on || in->kind->is_retuned;
  saved->is_done &= goes_on || !saved->is_started;
  saved->is_started = saved->is_entered = goes_on;
  return LURK_OK;
}

// Whatever has become of its kind, a corpse stays one.
static void keep_dead(lurk_machine *machine) {
  uint32_t dead = lk_index_of_state(machine->chart, lk_word_of(LK_DEAD));
  bool has_ended = machine->is_started && lk_is_terminal(machine->chart, machine->state);
  if (dead == LK_NO_STATE || has_ended || lk_is_terminal(machine->chart, machine->wanted)) return;
  machine->wanted = (uint8_t)dead;
  lk_copy_reason(machine->notes->wanted.text, "is dead");
}

static lurk_status load_brain(arrival *in, uint32_t actor) {
  lurk_world *next = &in->loader->next;
  in->machine = NULL;
  if (in->kind->breed) {
    LK_TRY(lk_make_machine(in->kind->breed->chart, 0, &in->machine));
    next->brains.at[actor] = in->machine;
    next->brain_count++;
    lk_seat_brain(in->machine, &next->bodies, actor, in->kind->id);
  }
  LK_TRY(take_brain(in));
  if (!in->machine) return LURK_OK;
  if (lk_is_dead(&next->bodies, actor)) keep_dead(in->machine);
  next->alarms.at[actor] = lk_due_time(in->machine);
  return LURK_OK;
}

lurk_status lk_load_brains(lk_loader *loader) {
  arrival in;
  in.loader = loader;
  in.spare = (lurk_machine){0};
  in.last_root = in.mapped_root = NULL;
  lk_open_table(&loader->contents, &brains, &in.brains);
  lk_open_table(&loader->contents, &data, &in.data);
  lk_open_table(&loader->contents, &facts, &in.facts);
  lk_open_table(&loader->contents, &counts, &in.counts);
  lk_open_table(&loader->contents, &history, &in.history);
  lk_open_table(&loader->contents, &reasons, &in.reasons);
  for (uint32_t i = 0; i < lk_body_count(&loader->next.bodies); i++)
    if ((in.kind = lk_saved_kind_of(loader, i)) != NULL) LK_TRY(load_brain(&in, i));
  return LURK_OK;
}
