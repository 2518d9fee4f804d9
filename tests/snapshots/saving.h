// Snapshots of the test's world, and the format as its page describes it.
#ifndef LURK_TESTS_SAVING_H
#define LURK_TESTS_SAVING_H

#include "brawl.h"

typedef struct snapshot {
  uint8_t bytes[1 << 20];
  uint32_t count;
} snapshot;

// `game` goes in the note.
void save(snapshot *saved);

// Strictly, and `game` with it.
void restore(const snapshot *saved);

uint64_t state_hash(void);

// Writes the checksum that the other bytes should have.
void reseal(snapshot *saved);

// The latest restore's, a line each.
const char *mismatches(void);

#endif
