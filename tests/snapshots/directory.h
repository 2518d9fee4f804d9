// A snapshot's directory as its page describes it, for tests that rewrite one.
#ifndef LURK_TESTS_DIRECTORY_H
#define LURK_TESTS_DIRECTORY_H

#include "saving.h"

// So many floats that a row is read a number at a time, as on a big-endian processor.
enum { WIDE = 520 };

typedef struct column {
  const char *name;
  uint32_t offset; // In its row.
  uint32_t type, count;
} column;

typedef struct listing {
  const char *name;
  uint32_t entry, start; // Where its row count is in the directory, and where its rows are.
  uint32_t rows, row_size, member_count;
  column members[LURK_MAX_MEMBERS];
} listing;

uint32_t width_of(uint32_t type);

// False if there are not so many.
bool list_table(const snapshot *saved, uint32_t number, listing *table);
// False if there is none.
bool find_table(const snapshot *saved, const char *name, listing *table);

bool holds_bytes(const listing *table);

// These three reseal it. What they add is not a number, and has a name that no release uses.
void set_word(snapshot *saved, uint32_t at, uint32_t value);
void add_first_member(snapshot *saved, const listing *table, uint32_t floats);
void add_first_table(snapshot *saved, uint32_t rows);

#endif
