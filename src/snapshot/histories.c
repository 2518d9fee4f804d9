#include "snapshot/histories.h"

enum { SPELT_OUT = 255, PHRASE_BUCKETS = 256 };

typedef struct transition_row {
  double time;
  uint8_t from, to;
  uint8_t phrase; // Or SPELT_OUT.
} transition_row;

static const lurk_member transition_count_members[] = {{"count", 0, LURK_MEMBER_INT64, 1}};
static const lurk_member transition_members[] = {
    LK_MEMBER(transition_row, time, DOUBLE), LK_MEMBER(transition_row, from, BYTE),
    LK_MEMBER(transition_row, to, BYTE), LK_MEMBER(transition_row, phrase, BYTE)};

static const lk_layout transition_counts = LK_ROWS("transition counts", transition_count_members);
static const lk_layout transition_table = LK_ROWS("transitions", transition_members);
static const lk_layout phrase_table = LK_ROWS("phrases", lk_one_byte);
static const lk_layout reason_table = LK_ROWS("reasons", lk_one_byte);

// The number of the oldest transition that is remembered.
static uint64_t oldest_of(uint64_t count) { return count - LK_MIN(count, LURK_HISTORY_LENGTH); }

typedef struct phrase_book {
  const lk_reason *phrases[LK_MOST_PHRASES];
  uint8_t buckets[PHRASE_BUCKETS]; // One more than a phrase's number, or 0.
  uint32_t count;
  bool has_overflowed;
} phrase_book;

// A reason is filled out with zeros, so equal texts have equal bytes.
static uint8_t number_phrase(phrase_book *book, const lk_reason *reason) {
  const uint8_t *text = (const uint8_t *)reason->text;
  uint64_t sum = lk_load_u64(text) + 3 * lk_load_u64(text + 8) + 5 * lk_load_u64(text + 16);
  size_t at = (size_t)(sum * 0x9E3779B97F4A7C15u >> 56);
  for (; book->buckets[at]; at = (at + 1) % PHRASE_BUCKETS)
    if (memcmp(book->phrases[book->buckets[at] - 1]->text, text, sizeof reason->text) == 0)
      return (uint8_t)(book->buckets[at] - 1);
  if (book->count == LK_MOST_PHRASES) {
    book->has_overflowed = true;
    return SPELT_OUT;
  }
  book->phrases[book->count++] = reason;
  book->buckets[at] = (uint8_t)book->count;
  return (uint8_t)(book->count - 1);
}

static void put_transitions(lk_saver *saver, phrase_book *book, const lk_notes *notes) {
  transition_row rows[LURK_HISTORY_LENGTH];
  uint32_t held = 0;
  for (uint64_t i = oldest_of(notes->transition_count); i < notes->transition_count; i++) {
    const lk_record *own = &notes->history[i % LURK_HISTORY_LENGTH];
    rows[held++] =
        (transition_row){own->time, own->from, own->to, number_phrase(book, &own->reason)};
  }
  if (held > 0) lk_put_rows(saver, rows, sizeof *rows, held);
}

static void prefetch_history(const lk_notes *notes) {
  size_t held = (size_t)LK_MIN(notes->transition_count, LURK_HISTORY_LENGTH);
  if (held > 0) lk_prefetch_span(notes->history, 0, held * sizeof(lk_record));
}

static void put_reasons(lk_saver *saver, phrase_book *book, const lurk_machine *brain) {
  const lk_notes *notes = brain->notes;
  if (brain->wanted != LK_NO_STATE) lk_put_text(saver, notes->wanted.text);
  if (brain->is_done) lk_put_text(saver, notes->done.text);
  if (!book->has_overflowed) return;
  for (uint64_t i = oldest_of(notes->transition_count); i < notes->transition_count; i++) {
    const lk_reason *reason = &notes->history[i % LURK_HISTORY_LENGTH].reason;
    if (number_phrase(book, reason) == SPELT_OUT) lk_put_text(saver, reason->text);
  }
}

void lk_save_histories(lk_saver *saver, const lurk_world *world) {
  lurk_machine *const *brains = world->brains.at;
  const uint32_t count = lk_body_count(&world->bodies);
  phrase_book book = {0};
  lk_begin_table(saver, &transition_counts);
  for (uint32_t i = 0; i < count; i++)
    if (brains[i]) lk_put_row(saver, &brains[i]->notes->transition_count);
  lk_begin_table(saver, &transition_table);
  for (uint32_t i = 0; i < count; i++) {
    const lurk_machine *later = lk_later_brain(world, i);
    if (later) prefetch_history(later->notes);
    if (brains[i]) put_transitions(saver, &book, brains[i]->notes);
  }
  lk_begin_table(saver, &phrase_table);
  for (uint32_t i = 0; i < book.count; i++) lk_put_text(saver, book.phrases[i]->text);
  lk_begin_table(saver, &reason_table);
  for (uint32_t i = 0; i < count; i++)
    if (brains[i]) put_reasons(saver, &book, brains[i]);
}

static bool take_reason(lk_cursor *texts, lk_reason *reason) {
  const char *text = lk_take_text(texts, LURK_MAX_REASON);
  *reason = (lk_reason){0};
  if (text) memcpy(reason->text, text, (size_t)((const char *)texts->at - text));
  return text != NULL;
}

lurk_status lk_open_histories(lk_loader *loader, lk_history_reader *in) {
  lk_cursor texts;
  lk_open_table(&loader->contents, &transition_counts, &in->counts);
  lk_open_table(&loader->contents, &transition_table, &in->transitions);
  lk_open_table(&loader->contents, &reason_table, &in->reasons);
  lk_open_table(&loader->contents, &phrase_table, &texts);
  for (in->phrase_count = 0; texts.left > 0; in->phrase_count++)
    LK_EXPECT(loader,
              in->phrase_count < LK_MOST_PHRASES &&
                  take_reason(&texts, &in->phrases[in->phrase_count]),
              phrase_table.name);
  return LURK_OK;
}

// Takes those that are remembered, of `count` in all.
static bool take_transitions(lk_history_reader *in, uint64_t count, transition_row *rows) {
  uint32_t held = (uint32_t)LK_MIN(count, LURK_HISTORY_LENGTH);
  for (uint32_t i = 0; i < held; i++) rows[i] = (transition_row){.phrase = SPELT_OUT};
  return lk_take_rows(&in->transitions, rows, sizeof *rows, held);
}

lurk_status lk_check_history(lk_loader *loader, lk_history_reader *in, const lk_saved_kind *kind,
                             const lurk_machine *brain) {
  transition_row rows[LURK_HISTORY_LENGTH];
  uint64_t count = 0;
  uint32_t spelt_out = (uint32_t)(brain->wanted != LK_NO_STATE) + brain->is_done;
  LK_EXPECT(loader, lk_take_row(&in->counts, &count), transition_counts.name);
  LK_EXPECT(loader, take_transitions(in, count, rows), transition_table.name);
  for (const transition_row *row = rows; row < rows + (count - oldest_of(count)); row++) {
    LK_EXPECT(loader,
              LK_MAX(row->from, row->to) + 1u < kind->state_count &&
                  (row->phrase < in->phrase_count || row->phrase == SPELT_OUT),
              transition_table.name);
    spelt_out += row->phrase == SPELT_OUT;
  }
  for (; spelt_out > 0; spelt_out--)
    LK_EXPECT(loader, lk_take_text(&in->reasons, LURK_MAX_REASON), reason_table.name);
  return LURK_OK;
}

// A history that names a state that is gone is dropped.
void lk_fill_history(const lk_loader *loader, lk_history_reader *in, const lk_saved_kind *kind,
                     const lurk_machine *brain) {
  const lk_saved_state *states = lk_saved_state_of(loader, kind, 0);
  lk_notes *notes = brain->notes;
  transition_row rows[LURK_HISTORY_LENGTH], *row = rows;
  uint64_t count = 0;
  bool is_whole = true;
  lk_take_row(&in->counts, &count);
  take_transitions(in, count, rows);
  if (brain->wanted != LK_NO_STATE) take_reason(&in->reasons, &notes->wanted);
  if (brain->is_done) take_reason(&in->reasons, &notes->done);
  for (uint64_t i = oldest_of(count); i < count; i++, row++) {
    lk_record *record = &notes->history[i % LURK_HISTORY_LENGTH];
    if (row->phrase == SPELT_OUT)
      take_reason(&in->reasons, &record->reason);
    else
      record->reason = in->phrases[row->phrase];
    record->time = row->time;
    record->from = (uint8_t)states[row->from].state;
    record->to = (uint8_t)states[row->to].state;
    is_whole &= record->from != LK_NO_STATE && record->to != LK_NO_STATE;
  }
  notes->transition_count = is_whole ? count : 0;
}
