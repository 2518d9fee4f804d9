// What a brain notes of itself: its latest transitions, and the reasons for those and for what it
// is about to do.
//
// A crowd gives the same few reasons again and again. So the first that differ are listed once, as
// phrases, and a transition holds the number of its own. The rest are spelt out in turn.
#ifndef LK_SNAPSHOT_HISTORIES_H
#define LK_SNAPSHOT_HISTORIES_H

#include "snapshot/snapshot.h"

enum { LK_MOST_PHRASES = 96 };

typedef struct lk_history_reader {
  lk_cursor counts, transitions, reasons;
  uint32_t phrase_count;
  lk_reason phrases[LK_MOST_PHRASES];
} lk_history_reader;

void lk_save_histories(lk_saver *saver, const lurk_world *world);

lurk_status lk_open_histories(lk_loader *loader, lk_history_reader *in);
// These two are for a brain whose row is still as it was saved. The second reads what the first has
// passed, into the brain's notes.
lurk_status lk_check_history(lk_loader *loader, lk_history_reader *in, const lk_saved_kind *kind,
                             const lurk_machine *brain);
void lk_fill_history(const lk_loader *loader, lk_history_reader *in, const lk_saved_kind *kind,
                     const lurk_machine *brain);

#endif
