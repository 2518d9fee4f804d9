// Brains. States are saved by their place in their kind's list, and found again by name.
//
// They are read twice: once to check them, and when nothing can fail any more, to fill them in. So
// an actor whose kind is still the same keeps its machine's memory.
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

static size_t offset_in(const lurk_machine *brain, const void *part) {
  return (size_t)((const char *)part - (const char *)brain);
}

// A root's data is most of a brain, so it is mapped once a second brain in a row has that chart.
static void put_data(lk_saver *saver, const lurk_world *world) {
  const lurk_chart *mapped = NULL, *last = NULL;
  lk_row_map map;
  lk_begin_table(saver, &data);
  for (uint32_t i = 0; i < lk_body_count(&world->bodies); i++) {
    const lurk_machine *brain = world->brains.at[i], *later = lk_later_brain(world, i);
    if (later) {
      lk_prefetch_span(later, sizeof *later, offset_in(later, later->notes));
      lk_prefetch(&later->notes->transition_count);
    }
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

typedef struct arrival {
  lk_loader *loader;
  lk_cursor brains, data, facts;
  lk_history_reader histories;
  const lk_saved_state *last_root, *mapped_root; // As in put_data.
  lk_row_map map;
} arrival;

static lurk_status open_arrival(lk_loader *loader, arrival *in) {
  in->loader = loader;
  in->last_root = in->mapped_root = NULL;
  lk_open_table(&loader->contents, &brains, &in->brains);
  lk_open_table(&loader->contents, &data, &in->data);
  lk_open_table(&loader->contents, &facts, &in->facts);
  return lk_open_histories(loader, &in->histories);
}

static const lk_slot *slots_of(const arrival *in, const lk_saved_state *state) {
  return in->loader->slots.at + state->first_slot;
}

static lk_saved_state *meet_root(arrival *in, const lk_saved_kind *kind) {
  lk_saved_state *root = &in->loader->states.at[kind->first_state];
  if (root == in->last_root && root != in->mapped_root && root->slot_count > 0) {
    lk_map_slots(&in->map, slots_of(in, root), NULL, root->slot_count);
    in->mapped_root = root;
  }
  in->last_root = root;
  return root;
}

static bool take_brain_row(arrival *in, lurk_machine *brain) {
  brain->state = 0;
  brain->wanted = LK_NO_STATE;
  return lk_take_row(&in->brains, brain);
}

static bool check_data(arrival *in, const lk_saved_state *state) {
  const uint8_t *from = lk_take_blob(&in->data, state->size);
  if (!from) return false;
  if (state == in->mapped_root) return lk_are_sound_rows(&in->map, from, 1);
  return lk_are_sound_slots(slots_of(in, state), state->slot_count, from);
}

static lurk_status report_unreadable(lk_loader *loader, const lk_saved_kind *kind,
                                     lk_saved_state *state) {
  if (!kind->breed || state->is_readable || state->is_reported) return LURK_OK;
  state->is_reported = true;
  bool is_root = !*state->name;
  return lk_report_mismatch(
      loader, LURK_MISMATCH_STATE, "in the kind \"%s\", %s%s%s %s, so those in it start afresh",
      kind->breed->name, is_root ? "the root" : "the state \"", state->name, is_root ? "" : "\"",
      is_root || state->state != LK_NO_STATE ? "has data of another size" : "is gone");
}

static lurk_status check_brain(arrival *in, const lk_saved_kind *kind, lurk_machine *saved) {
  lk_loader *loader = in->loader;
  LK_EXPECT(loader, take_brain_row(in, saved) && isfinite(saved->lost), brains.name);
  lk_saved_state *root = meet_root(in, kind),
                 *state = lk_saved_state_of(loader, kind, saved->state);
  LK_EXPECT(loader, state, brains.name);
  LK_EXPECT(loader, saved->wanted == LK_NO_STATE || lk_saved_state_of(loader, kind, saved->wanted),
            brains.name);
  if (saved->is_started) {
    LK_TRY(report_unreadable(loader, kind, root));
    LK_TRY(report_unreadable(loader, kind, state));
    LK_EXPECT(loader, check_data(in, root) && check_data(in, state), data.name);
  }
  for (uint32_t i = 0; i < kind->fact_count; i++)
    LK_EXPECT(loader, lk_take_row(&in->facts, &(double){0}), facts.name);
  return lk_check_history(loader, &in->histories, kind, saved);
}

static lurk_machine *present_brain(const lurk_world *world, uint32_t actor) {
  return actor < lk_body_count(&world->bodies) ? world->brains.at[actor] : NULL;
}

static lurk_status find_machine(lk_loader *loader, uint32_t actor, lurk_chart *chart) {
  lurk_machine *machine = present_brain(loader->world, actor);
  if (!machine || machine->chart != chart) LK_TRY(lk_make_machine(chart, 0, &machine));
  loader->next.brains.at[actor] = machine;
  loader->next.brain_count++;
  return LURK_OK;
}

lurk_status lk_load_brains(lk_loader *loader) {
  arrival in;
  lurk_machine saved = {0};
  LK_TRY(open_arrival(loader, &in));
  for (uint32_t i = 0; i < lk_body_count(&loader->next.bodies); i++) {
    const lk_saved_kind *kind = lk_saved_kind_of(loader, i);
    lk_prefetch(lk_later_brain(loader->world, i));
    if (!kind) continue;
    LK_TRY(check_brain(&in, kind, &saved));
    if (kind->breed) LK_TRY(find_machine(loader, i, kind->breed->chart));
  }
  return LURK_OK;
}

// With no `bytes`, it is skipped.
static void fill_data(arrival *in, const lk_saved_state *state, void *bytes) {
  const uint8_t *from = lk_take_blob(&in->data, state->size);
  if (!bytes) return;
  if (state == in->mapped_root)
    lk_copy_row_in(&in->map, from, bytes);
  else if (state->takes_raw)
    memcpy(bytes, from, state->raw_size);
  else
    lk_copy_slots_in(slots_of(in, state), state->slot_count, from, bytes);
}

// If the kind is gone, `brain` has only notes, and what is read into it is dropped.
static void fill_brain(arrival *in, const lk_saved_kind *kind, lurk_machine *brain) {
  const lk_loader *loader = in->loader;
  const uint8_t first_state = brain->state;
  take_brain_row(in, brain);
  const lk_saved_state *root = meet_root(in, kind),
                       *state = lk_saved_state_of(loader, kind, brain->state),
                       *wanted = lk_saved_state_of(loader, kind, brain->wanted);
  bool goes_on = brain->is_started && root->is_readable && state->is_readable;
  if (brain->is_started) {
    fill_data(in, root, goes_on ? brain->moment.root_data : NULL);
    fill_data(in, state, goes_on ? brain->moment.data : NULL);
  }
  for (uint32_t i = 0; i < kind->fact_count; i++) {
    uint32_t fact = loader->facts.at[kind->first_fact + i];
    lk_take_row(&in->facts, fact == LK_NO ? &(double){0} : &brain->facts[fact]);
  }
  lk_fill_history(loader, &in->histories, kind, brain);
  brain->state = goes_on ? (uint8_t)state->state : first_state;
  brain->wanted = wanted ? (uint8_t)wanted->state : LK_NO_STATE;
  brain->is_stirred |= !goes_on || kind->is_retuned;
  brain->is_done &= goes_on || !brain->is_started;
  brain->is_started = brain->is_entered = goes_on;
}

// Whatever has become of its kind, a corpse stays one.
static void keep_dead(lurk_machine *machine) {
  uint32_t dead = lk_index_of_state(machine->chart, lk_word_of(LK_DEAD));
  bool has_ended = machine->is_started && lk_is_terminal(machine->chart, machine->state);
  if (dead == LK_NO_STATE || has_ended || lk_is_terminal(machine->chart, machine->wanted)) return;
  machine->wanted = (uint8_t)dead;
  lk_copy_reason(machine->notes->wanted.text, "is dead");
}

void lk_fill_brains(lk_loader *loader) {
  lurk_world *next = &loader->next;
  arrival in;
  lk_notes spare_notes;
  lurk_machine spare = {.notes = &spare_notes};
  open_arrival(loader, &in);
  lk_trust_rows(&in.brains);
  lk_trust_rows(&in.histories.transitions);
  for (uint32_t i = 0; i < lk_body_count(&next->bodies); i++) {
    const lk_saved_kind *kind = lk_saved_kind_of(loader, i);
    lurk_machine *brain = next->brains.at[i];
    const lurk_machine *later = lk_later_brain(next, i);
    const lurk_machine *latest = lk_later_brain(next, i + LK_LOOK_AHEAD);
    if (latest) lk_prefetch_span(latest, 0, sizeof *latest);
    if (later) lk_prefetch_span(later, sizeof *later, offset_in(later, later->notes->history + 4));
    if (kind && !brain) fill_brain(&in, kind, &spare);
    if (!kind || !brain) continue;
    lk_renew_machine(brain);
    lk_seat_brain(brain, &next->bodies, i, kind->id);
    fill_brain(&in, kind, brain);
    if (lk_is_dead(&next->bodies, i)) keep_dead(brain);
    next->alarms.at[i] = lk_due_time(brain);
  }
}

void lk_release_spare_brains(lk_loader *loader) {
  for (uint32_t i = 0; i < lk_body_count(&loader->next.bodies); i++) {
    lurk_machine *brain = loader->next.brains.at[i];
    if (brain && brain != present_brain(loader->world, i)) lk_discard_machine(brain);
  }
}
