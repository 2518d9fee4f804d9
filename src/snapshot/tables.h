// A snapshot's container: named tables of rows, whose members are tagged by name.
// docs/snapshots.md describes the bytes.
//
// A reader skips tables and members that it does not know, and leaves as they were those that the
// snapshot lacks. So a later release can add to both.
#ifndef LK_SNAPSHOT_TABLES_H
#define LK_SNAPSHOT_TABLES_H

#include "snapshot/rows.h"

// Well over what this release writes, so that it can skip those that later ones add.
enum { LK_MOST_TABLES = 160 };

// With no members, a row is a def of the type, less its pointers.
typedef struct lk_layout {
  const char *name;
  const lurk_member *members;
  uint32_t member_count;
  lurk_def_type def;
  // How large the floats or doubles at an offset may be, either way. Null for no limit.
  float (*limit_at)(uint32_t offset);
} lk_layout;

extern const lurk_member lk_one_byte[1], lk_one_index[1], lk_one_id[1];

#define LK_ROWS(name, members)                                                                     \
  { name, members, LK_COUNT(members), 0, NULL }
#define LK_DEF_ROWS(name, type)                                                                    \
  { name, NULL, 0, LURK_DEF_##type, NULL }
#define LK_LIMITED_ROWS(name, members, limit_at)                                                   \
  { name, members, LK_COUNT(members), 0, limit_at }

typedef struct lk_saver {
  lk_stream stream;
  const lk_layout *layouts[LK_MOST_TABLES];
  uint64_t row_counts[LK_MOST_TABLES];
  uint32_t table_count;
  lk_row_map map;     // Of the table that is being written.
  uint32_t unsettled; // Its rows that lie past the end of the stream, and are yet to be mended.
  lurk_member def_members[LURK_MAX_MEMBERS];
} lk_saver;

void lk_begin_snapshot(lk_saver *saver, void *bytes, uint32_t capacity);
void lk_begin_table(lk_saver *saver, const lk_layout *layout);
void lk_put_row(lk_saver *saver, const void *row);

// Quicker, for rows that are `stride` bytes apart.
void lk_put_rows(lk_saver *saver, const void *rows, size_t stride, uint32_t count);

// These four are for a table of bytes. Null text is empty.
void lk_put_blob(lk_saver *saver, const void *bytes, size_t count);
void lk_put_text(lk_saver *saver, const char *text);
void lk_put_members(lk_saver *saver, const lurk_member *members, uint32_t count, const void *data);
void lk_put_mapped(lk_saver *saver, const lk_row_map *map, const void *data);

// Returns the checksum.
uint64_t lk_end_snapshot(lk_saver *saver, uint64_t *size);

typedef struct lk_listing {
  const char *name;
  const uint8_t *members, *rows;
  uint32_t member_count, row_count;
} lk_listing;

// A snapshot whose checksum and directory are sound.
typedef struct lk_contents {
  lk_listing tables[LK_MOST_TABLES];
  uint32_t count;
} lk_contents;

lurk_status lk_open_snapshot(lk_context *context, const void *bytes, uint32_t count,
                             lk_contents *contents);

typedef struct lk_cursor {
  const uint8_t *at;
  uint32_t left, checked; // Rows, and how many of the next are known to be sound.
  lk_row_map map;
} lk_cursor;

// A table that the snapshot lacks has no rows.
void lk_open_table(const lk_contents *contents, const lk_layout *layout, lk_cursor *cursor);

// Where a member of this name, type and count is among `members`.
lk_slot lk_find_slot(const lurk_member *members, uint32_t member_count, const char *name,
                     uint32_t type, uint32_t count);

// False if there is no row left, or a flag or a number in it is none or is past its limit.
bool lk_take_row(lk_cursor *cursor, void *row);
bool lk_take_rows(lk_cursor *cursor, void *rows, size_t stride, uint32_t count);

// For a table that another cursor has been through.
static inline void lk_trust_rows(lk_cursor *cursor) { cursor->checked = cursor->left; }

// These two are for a table of bytes, and point into the snapshot. Null if it is short.
const uint8_t *lk_take_blob(lk_cursor *cursor, uint64_t count);
const char *lk_take_text(lk_cursor *cursor, size_t longest);

#endif
