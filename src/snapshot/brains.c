// Brains. States are saved by their place in their kind's list, and found again by name.
#include "snapshot/histories.h"

static const lurk_member brain_members[] = {
    LK_MEMBER(lurk_machine, state, BYTE),        LK_MEMBER(lurk_machine, wanted, BYTE),
    LK_MEMBER(lurk_machine, is_started, BOOL),   LK_MEMBER(lurk_machine, is_suspended, BOOL),
    LK_MEMBER(lurk_machine, is_done, BOOL),      LK_MEMBER(lurk_machine, is_stirred, BOOL),
    LK_MEMBER(lurk_machine, awaits_look, BOOL),  LK_MEMBER(lurk_machine, entered_at, DOUBLE),
    LK_MEMBER(lurk_machine, update_due, DOUBLE), LK_MEMBER(lurk_machine, rules_due, DOUBLE),
    LK_MEMBER(lurk_machine, timers, DOUBLE),     LK_MEMBER(lurk_machine, graces, FLOAT),
    LK_MEMBER(lurk_machine, lost, DOUBLE),       LK_MEMBER(lurk_machine, frozen_at, DOUBLE),
    LK_MEMBER(lurk_machine, random, INT64)};
static const lurk_member value_members[] = {{"value", 0, LURK_MEMBER_DOUBLE, 1}};

static const lk_layout brains = LK_ROWS("brains", brain_members);
static const lk_layout data = LK_ROWS("brain data", lk_one_byte);
static const lk_layout facts = LK_ROWS("facts", value_members);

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
    const lurk_machine *brain = world->brains.at[i], *later = lk_later_brain(world, i);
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

// Most charts store none, and most brains have the chart of the one before.
static void put_facts(lk_saver *saver, const lurk_world *world) {
  const lurk_chart *bare = NULL;
  lk_begin_table(saver, &facts);
  for (uint32_t actor = 0; actor < lk_body_count(&world->bodies); actor++) {
    const lurk_machine *brain = world->brains.at[actor];
    if (!brain || brain->chart == bare) continue;
    bare = brain->chart;
    for (uint32_t i = 0; i < brain->chart->facts.count; i++) {
      if (!lk_is_stored(brain->chart, i)) continue;
      lk_put_row(saver, &brain->facts[i]);
      bare = NULL;
    }
  }
}

void lk_save_brains(lk_saver *saver, const lurk_world *world) {
  lk_begin_table(saver, &brains);
  for (uint32_t i = 0; i < lk_body_count(&world->bodies); i++) {
    const lurk_machine *later = lk_later_brain(world, i);
    if (later) lk_prefetch_span(later, 0, sizeof *later);
    if (world->brains.at[i]) lk_put_row(saver, world->brains.at[i]);
  }
  put_data(saver, world);
  put_facts(saver, world);
  lk_save_histories(saver, world);
}

// One brain on its way in. With no machine, its rows are read and dropped.
typedef struct arrival {
  lk_loader *loader;
  lk_cursor brains, data, facts;
  lk_history_reader histories;
  const lk_saved_kind *kind;
  lurk_machine *machine, spare;
  lk_notes spare_notes;
  const lk_saved_state *last_root, *mapped_root; // As in put_data.
  lk_row_map map;
} arrival;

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
  lk_saved_state *state = lk_saved_state_of(loader, in->kind, saved->state),
                 *wanted = lk_saved_state_of(loader, in->kind, saved->wanted);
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
  LK_TRY(lk_load_history(loader, &in->histories, in->kind, saved, saved->notes));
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
  in.spare = (lurk_machine){.notes = &in.spare_notes};
  in.last_root = in.mapped_root = NULL;
  lk_open_table(&loader->contents, &brains, &in.brains);
  lk_open_table(&loader->contents, &data, &in.data);
  lk_open_table(&loader->contents, &facts, &in.facts);
  LK_TRY(lk_open_histories(loader, &in.histories));
  for (uint32_t i = 0; i < lk_body_count(&loader->next.bodies); i++)
    if ((in.kind = lk_saved_kind_of(loader, i)) != NULL) LK_TRY(load_brain(&in, i));
  return LURK_OK;
}
