// Who is responding to news of whom.
#include "snapshot/snapshot.h"

static const lurk_member response_members[] = {LK_MEMBER(lk_response, subject, INT64),
                                               LK_MEMBER(lk_response, actor, INT32)};
static const lk_layout responses = LK_ROWS("responses", response_members);

void lk_save_responses(lk_saver *saver, const lurk_world *world) {
  lk_begin_table(saver, &responses);
  for (uint32_t i = 0; i < world->responses.count; i++) lk_put_row(saver, &world->responses.at[i]);
}

static lurk_status take_responses(lk_loader *loader, lk_cursor *rows, lk_bits *is_taken) {
  lk_responses *all = &loader->next.responses;
  while (rows->left > 0) {
    lk_response row = {0};
    LK_EXPECT(loader,
              lk_take_row(rows, &row) && lk_is_present(&loader->next.bodies, row.actor) &&
                  !lk_bit(is_taken, row.actor) &&
                  (all->count == 0 || lk_response_precedes(all->at[all->count - 1], row)),
              responses.name);
    lk_set_bit(is_taken, row.actor, true);
    lk_push(*all, row);
  }
  return LURK_OK;
}

lurk_status lk_load_responses(lk_loader *loader) {
  lurk_world *next = &loader->next;
  uint32_t actors = lk_body_count(&next->bodies);
  lk_cursor rows;
  lk_bits is_taken = {0};
  lk_open_table(&loader->contents, &responses, &rows);
  if (rows.left == 0 && next->brain_count == 0) return LURK_OK;
  LK_ROOM(loader, lk_reserve(loader->context, next->responses, actors) &&
                      (is_taken.at = lk_allocate_zeroed(loader->context, actors / 32 + 1,
                                                        sizeof *is_taken.at)));
  lurk_status status = take_responses(loader, &rows, &is_taken);
  lk_release(loader->context, is_taken.at);
  return status;
}
