#include "snapshot/tables.h"

#include "base/fields.h"
#include "base/maths.h"

static const char signature[8] = {'L', 'U', 'R', 'K', 'S', 'A', 'V', '\n'};

enum { FORMAT = 1, HEADER_SIZE = 12, TRAILER_SIZE = 12 };

const lurk_member lk_one_byte[1] = {{"byte", 0, LURK_MEMBER_BYTE, 1}};
const lurk_member lk_one_index[1] = {{"index", 0, LURK_MEMBER_INT32, 1}};
const lurk_member lk_one_id[1] = {{"id", 0, LURK_MEMBER_INT64, 1}};

static uint32_t member_type_of(const lurk_field *field) {
  if (field->type == LURK_FIELD_FLOAT || field->type == LURK_FIELD_VEC3 ||
      field->type == LURK_FIELD_QUAT)
    return LURK_MEMBER_FLOAT;
  return field->size == 8 ? LURK_MEMBER_INT64 : LURK_MEMBER_INT32;
}

static const lurk_member *members_of(const lk_layout *layout, lurk_member *spare, uint32_t *count) {
  *count = layout->members ? layout->member_count : 0;
  if (layout->members) return layout->members;
  const lk_table *table = lk_table_of(layout->def);
  for (const lurk_field *f = table->fields; f < table->fields + table->field_count; f++) {
    if (f->type == LURK_FIELD_POINTER || f->type == LURK_FIELD_NAME ||
        strcmp(f->name, "reserved") == 0)
      continue;
    uint32_t type = member_type_of(f);
    lurk_member *member = &spare[(*count)++];
    *member = (lurk_member){"", f->offset, type, f->size / lk_member_width(type)};
    memcpy(member->name, f->name, LK_MIN(strlen(f->name), sizeof member->name - 1));
  }
  return spare;
}

void lk_begin_snapshot(lk_saver *saver, void *bytes, uint32_t capacity) {
  lk_open_stream(&saver->stream, bytes, capacity);
  lk_put_bytes(&saver->stream, signature, sizeof signature);
  lk_put_u32(&saver->stream, FORMAT);
  saver->table_count = saver->unsettled = 0;
}

static void settle_rows(lk_saver *saver) {
  if (saver->unsettled == 0) return;
  lk_mend_rows(&saver->map, saver->stream.chunk + saver->stream.held, saver->unsettled);
  lk_advance_stream(&saver->stream, saver->unsettled * (uint32_t)saver->map.size);
  saver->unsettled = 0;
}

static uint8_t *place_of_next_row(lk_saver *saver) {
  return saver->stream.chunk + saver->stream.held + saver->unsettled * (size_t)saver->map.size;
}

static void put_slots(lk_stream *stream, const lk_row_map *map, const void *row) {
  for (uint32_t i = 0; i < map->slot_count; i++) lk_put_slot(stream, map->slots[i], row);
}

void lk_begin_table(lk_saver *saver, const lk_layout *layout) {
  settle_rows(saver);
  saver->layouts[saver->table_count] = layout;
  saver->row_counts[saver->table_count++] = 0;
  uint32_t count;
  const lurk_member *members = members_of(layout, saver->def_members, &count);
  lk_map_members(&saver->map, members, count);
}

void lk_put_row(lk_saver *saver, const void *row) {
  saver->row_counts[saver->table_count - 1]++;
  if (!saver->map.is_quick) {
    put_slots(&saver->stream, &saver->map, row);
    return;
  }
  lk_copy_row_out(&saver->map, place_of_next_row(saver), row);
  if (++saver->unsettled == saver->map.rows_per_chunk) settle_rows(saver);
}

void lk_put_rows(lk_saver *saver, const void *rows, size_t stride, uint32_t count) {
  const lk_row_map *map = &saver->map;
  for (uint32_t done = 0, part; done < count; done += part) {
    const uint8_t *from = (const uint8_t *)rows + done * stride;
    part = map->is_quick ? LK_MIN(count - done, map->rows_per_chunk - saver->unsettled) : 1;
    if (part == 1) {
      lk_put_row(saver, from);
      continue;
    }
    saver->row_counts[saver->table_count - 1] += part;
    lk_copy_rows_out(map, place_of_next_row(saver), from, stride, part);
    if ((saver->unsettled += part) == map->rows_per_chunk) settle_rows(saver);
  }
}

void lk_put_members(lk_saver *saver, const lurk_member *members, uint32_t count, const void *data) {
  for (uint32_t i = 0; i < count; i++) {
    lk_put_slot(&saver->stream, lk_slot_of(&members[i]), data);
    saver->row_counts[saver->table_count - 1] += lk_slot_size(lk_slot_of(&members[i]));
  }
}

void lk_put_mapped(lk_saver *saver, const lk_row_map *map, const void *data) {
  lk_stream *stream = &saver->stream;
  saver->row_counts[saver->table_count - 1] += map->size;
  if (!map->is_quick) {
    put_slots(stream, map, data);
    return;
  }
  lk_copy_row_out(map, stream->chunk + stream->held, data);
  lk_mend_rows(map, stream->chunk + stream->held, 1);
  lk_advance_stream(stream, (uint32_t)map->size);
}

void lk_put_blob(lk_saver *saver, const void *bytes, size_t count) {
  lk_put_bytes(&saver->stream, bytes, count);
  saver->row_counts[saver->table_count - 1] += count;
}

void lk_put_text(lk_saver *saver, const char *text) {
  lk_put_blob(saver, text ? text : "", text ? strlen(text) + 1 : 1);
}

static void put_name(lk_stream *stream, const char *name) {
  lk_put_bytes(stream, name, strlen(name) + 1);
}

uint64_t lk_end_snapshot(lk_saver *saver, uint64_t *size) {
  lk_stream *stream = &saver->stream;
  settle_rows(saver);
  uint64_t start = lk_stream_size(stream);
  for (uint32_t i = 0, count; i < saver->table_count; i++) {
    const lurk_member *members = members_of(saver->layouts[i], saver->def_members, &count);
    put_name(stream, saver->layouts[i]->name);
    lk_put_u32(stream, (uint32_t)saver->row_counts[i]);
    lk_put_u32(stream, count);
    for (uint32_t k = 0; k < count; k++) {
      put_name(stream, members[k].name);
      lk_put_u32(stream, members[k].type);
      lk_put_u32(stream, members[k].count);
    }
  }
  lk_put_u32(stream, (uint32_t)(lk_stream_size(stream) - start));
  uint64_t checksum = lk_close_stream(stream);
  uint8_t last[8];
  lk_store_u64(last, checksum);
  *size = stream->flushed + sizeof last;
  for (uint64_t at = stream->flushed; at < LK_MIN(*size, stream->capacity); at++)
    stream->bytes[at] = last[at - stream->flushed];
  return checksum;
}

const uint8_t *lk_take_blob(lk_cursor *cursor, uint64_t count) {
  if (count > cursor->left) return NULL;
  cursor->left -= (uint32_t)count;
  cursor->at += count;
  return cursor->at - count;
}

const char *lk_take_text(lk_cursor *cursor, size_t longest) {
  const uint8_t *end = memchr(cursor->at, 0, LK_MIN(cursor->left, longest + 1));
  return end ? (const char *)lk_take_blob(cursor, (size_t)(end - cursor->at) + 1) : NULL;
}

// A name and two numbers: a table's or a member's entry in the directory.
static const char *take_entry(lk_cursor *directory, uint32_t *first, uint32_t *second) {
  const char *name = lk_take_text(directory, LURK_MAX_NAME);
  const uint8_t *numbers = name ? lk_take_blob(directory, 8) : NULL;
  *first = numbers ? lk_load_u32(numbers) : 0;
  *second = numbers ? lk_load_u32(numbers + 4) : 0;
  return numbers ? name : NULL;
}

static bool list_table(lk_cursor *directory, lk_cursor *rows, lk_listing *table) {
  table->name = take_entry(directory, &table->row_count, &table->member_count);
  table->members = directory->at;
  if (!table->name || table->member_count > LURK_MAX_MEMBERS) return false;
  uint64_t row_size = 0;
  bool holds_bytes = false; // Those are read where they lie, so a row can hold nothing else.
  for (uint32_t i = 0, type, count; i < table->member_count; i++) {
    const char *name = take_entry(directory, &type, &count);
    if (!name || type > LURK_MEMBER_DOUBLE) return false;
    row_size += (uint64_t)count * lk_member_width(type);
    holds_bytes |= strcmp(name, lk_one_byte->name) == 0;
  }
  if (row_size == 0 || row_size > (holds_bytes ? 1 : UINT32_MAX)) return false;
  table->rows = lk_take_blob(rows, row_size * table->row_count);
  return table->rows != NULL;
}

static bool list_tables(const uint8_t *bytes, uint32_t count, lk_contents *contents) {
  uint32_t size = lk_load_u32(bytes + count - TRAILER_SIZE);
  uint32_t between = count - HEADER_SIZE - TRAILER_SIZE;
  if (size > between) return false;
  lk_cursor rows, directory;
  rows.at = bytes + HEADER_SIZE;
  rows.left = between - size;
  directory.at = rows.at + rows.left;
  directory.left = size;
  for (contents->count = 0; directory.left > 0; contents->count++)
    if (contents->count == LK_MOST_TABLES ||
        !list_table(&directory, &rows, &contents->tables[contents->count]))
      return false;
  return rows.left == 0;
}

lurk_status lk_open_snapshot(lk_context *context, const void *bytes, uint32_t count,
                             lk_contents *contents) {
  const uint8_t *start = bytes;
  LK_TRY(lk_check_given(context, "bytes", bytes));
  if (count < sizeof signature || memcmp(start, signature, sizeof signature) != 0)
    return lk_refuse(context, "the bytes are not a snapshot");
  uint32_t format = count >= HEADER_SIZE ? lk_load_u32(start + sizeof signature) : FORMAT;
  if (format != FORMAT)
    return lk_fail(context, LURK_ERROR_UNSUPPORTED,
                   "the snapshot has format %u, and this version of Lurk reads format %d",
                   (unsigned)format, FORMAT);
  if (count < HEADER_SIZE + TRAILER_SIZE ||
      lk_load_u64(start + count - 8) != lk_hash_bytes(start, count - 8))
    return lk_refuse(context, "the snapshot is damaged or cut short: its checksum is wrong");
  if (list_tables(start, count, contents)) return LURK_OK;
  return lk_refuse(context, "the snapshot is damaged: its directory makes no sense");
}

lk_slot lk_find_slot(const lurk_member *members, uint32_t member_count, const char *name,
                     uint32_t type, uint32_t count) {
  for (const lurk_member *m = members; m < members + member_count; m++)
    if (m->type == type && m->count == count && *m->name == *name && strcmp(m->name, name) == 0)
      return (lk_slot){m->offset, type, count};
  return (lk_slot){LK_NO, type, count};
}

static const lk_listing *find_table(const lk_contents *contents, const char *name) {
  for (const lk_listing *t = contents->tables; t < contents->tables + contents->count; t++)
    if (*t->name == *name && strcmp(t->name, name) == 0) return t;
  return NULL;
}

void lk_open_table(const lk_contents *contents, const lk_layout *layout, lk_cursor *cursor) {
  static const uint8_t nothing[1];
  const lk_listing *table = find_table(contents, layout->name);
  cursor->at = nothing;
  cursor->left = cursor->checked = 0;
  if (!table || table->row_count == 0) return;
  lurk_member spare[LURK_MAX_MEMBERS];
  uint32_t member_count;
  const lurk_member *members = members_of(layout, spare, &member_count);
  lk_slot slots[LURK_MAX_MEMBERS];
  float limits[LURK_MAX_MEMBERS];
  cursor->at = table->members;
  cursor->left = UINT32_MAX;
  for (uint32_t i = 0, type, count; i < table->member_count; i++) {
    const char *name = take_entry(cursor, &type, &count);
    // Most are where this release would have put them.
    slots[i].offset = LK_NO;
    if (i < member_count) slots[i] = lk_find_slot(members + i, 1, name, type, count);
    if (slots[i].offset == LK_NO) slots[i] = lk_find_slot(members, member_count, name, type, count);
    limits[i] = layout->limit_at ? layout->limit_at(slots[i].offset) : INFINITY;
  }
  cursor->at = table->rows;
  cursor->left = table->row_count;
  lk_map_slots(&cursor->map, slots, limits, table->member_count);
}

// Checks the next `count` rows, and while it is at it, some that follow. A fault in those is left
// for whoever takes them.
static bool check_ahead(lk_cursor *cursor, uint32_t count) {
  uint32_t more = LK_MIN(LK_MAX(count, LK_MAX(cursor->map.rows_per_chunk, 8)), cursor->left);
  size_t end = (size_t)(more * cursor->map.size), all = (size_t)(cursor->left * cursor->map.size);
  lk_prefetch_span(cursor->at, end, LK_MIN(end + LK_CHUNK, all));
  if (lk_are_sound_rows(&cursor->map, cursor->at, more))
    cursor->checked = more;
  else if (lk_are_sound_rows(&cursor->map, cursor->at, count))
    cursor->checked = count;
  return cursor->checked >= count;
}

bool lk_take_row(lk_cursor *cursor, void *row) {
  if (cursor->checked == 0) return lk_take_rows(cursor, row, 0, 1);
  lk_copy_row_in(&cursor->map, cursor->at, row);
  cursor->at += cursor->map.size;
  cursor->left--;
  cursor->checked--;
  return true;
}

bool lk_take_rows(lk_cursor *cursor, void *rows, size_t stride, uint32_t count) {
  const lk_row_map *map = &cursor->map;
  if (count == 0) return true;
  if (cursor->left < count) return false;
  if (cursor->checked < count && !check_ahead(cursor, count)) return false;
  lk_copy_rows_in(map, cursor->at, rows, stride, count);
  cursor->at += count * map->size;
  cursor->left -= count;
  cursor->checked -= count;
  return true;
}
