// What the parts of a snapshot share: errors, mismatches, defs and ids.
#include "snapshot/snapshot.h"

// More are left out of the list.
enum { MOST_MISMATCHES = 1000 };

// On a slot's id, while a list of slots is checked for repeats.
#define LISTED ((lurk_id)1 << 62)

void lk_complain_of_part(lk_loader *loader, const char *part) {
  lk_complain(loader->context, "the snapshot is damaged: its %s make no sense", part);
}

lurk_status lk_report_mismatch(lk_loader *loader, lurk_mismatch_type type, const char *format,
                               ...) {
  lurk_world *world = loader->world;
  if (world->mismatches.count == MOST_MISMATCHES) return LURK_OK;
  LK_ROOM(loader, lk_reserve_more(loader->context, world->mismatches, 1));
  lurk_mismatch *mismatch = &world->mismatches.at[world->mismatches.count++];
  *mismatch = (lurk_mismatch){.type = type};
  va_list arguments;
  va_start(arguments, format);
  lk_format_list(mismatch->text, format, arguments);
  va_end(arguments);
  return LURK_OK;
}

bool lk_take_def(lk_loader *loader, lk_cursor *cursor, lurk_def_type type, void *def) {
  if (type == LURK_DEF_SIGHT)
    memcpy(def, &loader->default_sight, sizeof loader->default_sight);
  else
    lk_fill_def(type, loader->world->def.units_per_metre, def, lk_table_of(type)->size);
  return lk_take_row(cursor, def);
}

bool lk_is_sound_def(lurk_def_type type, const void *def) { return lk_is_valid_def(type, def); }

bool lk_is_next_def_sound(lurk_def_type type, const void *def, void *last, size_t size) {
  return memcmp(def, last, size) == 0 || lk_is_sound_def(type, memcpy(last, def, size));
}

bool lk_reserve_raw(lk_context *context, void *at, uint32_t *capacity, uint64_t wanted,
                    size_t size) {
  // With some to spare, so that the next step need not grow it.
  uint64_t room = wanted + wanted / 8 + 8;
  void *items = room <= INT32_MAX ? lk_allocate(context, (size_t)room, size) : NULL;
  memcpy(at, &items, sizeof items);
  *capacity = items ? (uint32_t)room : 0;
  return items != NULL;
}

void lk_swap_bytes(void *a, void *b, size_t size) {
  for (uint8_t *one = a, *other = b; size > 0; size--, one++, other++) {
    uint8_t held = *one;
    *one = *other;
    *other = held;
  }
}

void lk_save_indices(lk_saver *saver, const lk_layout *layout, const lk_indices *indices) {
  lk_begin_table(saver, layout);
  lk_put_rows(saver, indices->at, sizeof *indices->at, indices->count);
}

void lk_save_ids(lk_saver *saver, const lk_id_layouts *layouts, const lk_ids *ids) {
  lk_begin_table(saver, &layouts->slots);
  lk_put_rows(saver, ids->slots.at, sizeof *ids->slots.at, ids->slots.count);
  lk_save_indices(saver, &layouts->free, &ids->free);
}

static bool list_retired(lk_ids *ids, uint32_t slot) {
  if (slot >= ids->slots.count || (ids->slots.at[slot] & (LK_RETIRED | LISTED)) != LK_RETIRED)
    return false;
  ids->slots.at[slot] |= LISTED;
  return true;
}

lurk_status lk_load_ids(lk_loader *loader, const lk_id_layouts *layouts, lk_ids *ids,
                        const lk_indices *waiting) {
  const char *part = layouts->slots.name;
  lk_cursor rows;
  lk_open_table(&loader->contents, &layouts->slots, &rows);
  LK_EXPECT(loader, rows.left <= LK_UNKNOWN, part);
  LK_ROOM(loader, lk_reserve(loader->context, ids->slots, rows.left) &&
                      lk_reserve(loader->context, ids->free, rows.left));
  while (rows.left > 0) {
    lurk_id id = LURK_NONE;
    LK_EXPECT(loader, lk_take_row(&rows, &id) && lk_is_id_of(id, ids->kind, ids->slots.count),
              part);
    lk_ids_append(ids, id);
  }
  lk_open_table(&loader->contents, &layouts->free, &rows);
  while (rows.left > 0) {
    uint32_t slot = LK_NO;
    LK_EXPECT(loader, lk_take_row(&rows, &slot) && list_retired(ids, slot), part);
    ids->slots.at[slot] &= ~LISTED;
    lk_ids_recycle(ids, slot);
    ids->slots.at[slot] |= LISTED;
  }
  for (uint32_t i = 0; waiting && i < waiting->count; i++)
    LK_EXPECT(loader, list_retired(ids, waiting->at[i]), part);
  for (uint32_t i = 0; i < ids->slots.count; i++) ids->slots.at[i] &= ~LISTED;
  return LURK_OK;
}
