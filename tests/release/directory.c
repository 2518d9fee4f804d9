// Reads a snapshot's directory, as docs/snapshots.md describes it.
#include "tool.h"

enum { TRAILER_SIZE = 12 };

typedef struct entry {
  const char *name;
  unsigned first, second;
} entry;

static unsigned number_at(const uint8_t *at) {
  return at[0] | (unsigned)at[1] << 8 | (unsigned)at[2] << 16 | (unsigned)at[3] << 24;
}

static entry take_entry(const uint8_t **at) {
  const char *name = (const char *)*at;
  *at += strlen(name) + 1 + 8;
  return (entry){name, number_at(*at - 8), number_at(*at - 4)};
}

void print_directory(const uint8_t *bytes, uint32_t count, bool has_members) {
  const void *note;
  uint32_t note_size;
  lurk_message error;
  if (lurk_find_snapshot_note(bytes, count, &note, &note_size, &error) != LURK_OK) fail(error.text);
  const uint8_t *end = bytes + count - TRAILER_SIZE;
  for (const uint8_t *at = end - number_at(end); at < end;) {
    entry table = take_entry(&at);
    char name[LURK_MAX_NAME + 1];
    snprintf(name, sizeof name, "%s", table.name);
    for (char *space; (space = strchr(name, ' '));) *space = '-';
    if (!has_members) printf("%s %s\n", table.first ? "filled" : "empty", name);
    for (unsigned i = 0; i < table.second; i++) {
      entry member = take_entry(&at);
      if (has_members)
        printf("snapshot %s/%s type %u count %u\n", name, member.name, member.first, member.second);
    }
  }
}
