#include "directory.h"

enum { HEADER = 12, TRAILER = 12 };

uint32_t width_of(uint32_t type) {
  if (type == LURK_MEMBER_BYTE || type == LURK_MEMBER_BOOL) return 1;
  return type == LURK_MEMBER_INT32 || type == LURK_MEMBER_FLOAT ? 4 : 8;
}

static uint32_t word_at(const uint8_t *at) {
  return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static void write_word(uint8_t *at, uint32_t value) {
  for (uint32_t i = 0; i < 4; i++) at[i] = (uint8_t)(value >> 8 * i);
}

static uint32_t directory_size(const snapshot *saved) {
  return word_at(saved->bytes + saved->count - TRAILER);
}

// An entry of the directory is a name and two numbers.
static const char *take_entry(const uint8_t **at, uint32_t *first, uint32_t *second) {
  const char *name = (const char *)*at;
  *at += strlen(name) + 1 + 8;
  *first = word_at(*at - 8);
  *second = word_at(*at - 4);
  return name;
}

bool list_table(const snapshot *saved, uint32_t number, listing *table) {
  const uint8_t *end = saved->bytes + saved->count - TRAILER, *at = end - directory_size(saved);
  for (table->start = HEADER; at < end; table->start += table->rows * table->row_size) {
    table->name = take_entry(&at, &table->rows, &table->member_count);
    table->entry = (uint32_t)(at - saved->bytes) - 8;
    table->row_size = 0;
    for (column *m = table->members; m < table->members + table->member_count; m++) {
      m->name = take_entry(&at, &m->type, &m->count);
      m->offset = table->row_size;
      table->row_size += m->count * width_of(m->type);
    }
    if (number-- == 0) return true;
  }
  return false;
}

bool find_table(const snapshot *saved, const char *name, listing *table) {
  for (uint32_t i = 0; list_table(saved, i, table); i++)
    if (strcmp(table->name, name) == 0) return true;
  return false;
}

bool holds_bytes(const listing *table) { return strcmp(table->members[0].name, "byte") == 0; }

void set_word(snapshot *saved, uint32_t at, uint32_t value) {
  write_word(saved->bytes + at, value);
  reseal(saved);
}

static uint8_t *open_gap(snapshot *saved, uint32_t at, uint32_t size) {
  assert_true(saved->count + size <= sizeof saved->bytes);
  memmove(saved->bytes + at + size, saved->bytes + at, saved->count - at);
  saved->count += size;
  return memset(saved->bytes + at, 0xFF, size);
}

static void insert_entry(snapshot *saved, uint32_t at, uint32_t first, uint32_t second) {
  static const char name[] = "(new)";
  uint8_t *entry = open_gap(saved, at, sizeof name + 8);
  memcpy(entry, name, sizeof name);
  write_word(entry + sizeof name, first);
  write_word(entry + sizeof name + 4, second);
  write_word(saved->bytes + saved->count - TRAILER,
             directory_size(saved) + (uint32_t)sizeof name + 8);
}

void add_first_member(snapshot *saved, const listing *table, uint32_t floats) {
  write_word(saved->bytes + table->entry + 4, table->member_count + 1);
  insert_entry(saved, table->entry + 8, LURK_MEMBER_FLOAT, floats);
  for (uint32_t row = 0; row < table->rows; row++)
    open_gap(saved, table->start + row * (table->row_size + 4 * floats), 4 * floats);
  reseal(saved);
}

void add_first_table(snapshot *saved, uint32_t rows) {
  uint32_t start = saved->count - TRAILER - directory_size(saved);
  insert_entry(saved, start, LURK_MEMBER_FLOAT, 1);
  insert_entry(saved, start, rows, 1);
  open_gap(saved, HEADER, 4 * rows);
  reseal(saved);
}
