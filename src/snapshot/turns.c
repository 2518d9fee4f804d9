// Each line for a turn, in its order, from which follows who holds one. And who responds to news.
#include "snapshot/snapshot.h"

typedef struct turn_row {
  uint32_t actor, target, most;
} turn_row;

static const lurk_member members[] = {LK_MEMBER(turn_row, actor, INT32),
                                      LK_MEMBER(turn_row, target, INT32),
                                      LK_MEMBER(turn_row, most, INT32)};
static const lk_layout turns = LK_ROWS("turns", members);

void lk_save_turns(lk_saver *saver, const lurk_world *world) {
  const lk_turn_slot *all = world->turns.at;
  lk_begin_table(saver, &turns);
  for (uint32_t target = 0; target < world->turns.capacity; target++)
    for (uint32_t link = all[target].first; link; link = all[link - 1].after)
      lk_put_row(saver, &(turn_row){link - 1, target, all[link - 1].most});
}

static bool is_present(const lk_bodies *bodies, uint32_t actor) {
  return actor < lk_body_count(bodies) && lk_ids_live(&bodies->ids, actor);
}

lurk_status lk_load_turns(lk_loader *loader) {
  lurk_world *next = &loader->next;
  lk_cursor rows;
  lk_open_table(&loader->contents, &turns, &rows);
  if (rows.left == 0 && next->brain_count == 0) return LURK_OK;
  LK_ROOM(loader, lk_reserve(loader->context, next->turns, lk_body_count(&next->bodies)));
  while (rows.left > 0) {
    turn_row row = {0};
    LK_EXPECT(loader,
              lk_take_row(&rows, &row) && is_present(&next->bodies, row.actor) &&
                  is_present(&next->bodies, row.target) && row.most > 0 &&
                  !next->turns.at[row.actor].target,
              turns.name);
    lk_join_line(&next->turns, row.actor, row.target, row.most);
  }
  return LURK_OK;
}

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
              lk_take_row(rows, &row) && is_present(&loader->next.bodies, row.actor) &&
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
                      lk_reserve(loader->context, is_taken, lk_words_for(actors)));
  lurk_status status = take_responses(loader, &rows, &is_taken);
  lk_release(loader->context, is_taken.at);
  return status;
}
