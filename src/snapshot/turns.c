// Each line for a turn, in its order, from which follows who holds one.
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

lurk_status lk_load_turns(lk_loader *loader) {
  lurk_world *next = &loader->next;
  lk_cursor rows;
  lk_open_table(&loader->contents, &turns, &rows);
  if (rows.left == 0 && next->brain_count == 0) return LURK_OK;
  LK_ROOM(loader, lk_reserve(loader->context, next->turns, lk_body_count(&next->bodies)));
  while (rows.left > 0) {
    turn_row row = {0};
    LK_EXPECT(loader,
              lk_take_row(&rows, &row) && lk_is_present(&next->bodies, row.actor) &&
                  lk_is_present(&next->bodies, row.target) && row.most > 0 &&
                  !next->turns.at[row.actor].target,
              turns.name);
    lk_join_line(&next->turns, row.actor, row.target, row.most);
  }
  return LURK_OK;
}
