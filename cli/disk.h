// Files that the program reads or replaces whole. `noun` says what one holds, for errors. A
// function that fails has said why.
#ifndef LURK_CLI_DISK_H
#define LURK_CLI_DISK_H

#include <stdbool.h>
#include <stddef.h>

// For the caller to free. Null if the file is empty, or has more than `most` bytes.
void *read_whole_file(const char *path, const char *noun, size_t most, size_t *size);

// The file is either as it was or whole, wherever the program or the machine stops.
bool replace_file(const char *path, const char *noun, const void *content, size_t size);

// Finds out, before long work, whether replace_file could start.
bool can_replace_file(const char *path, const char *noun);

bool is_same_file(const char *one, const char *other);

#endif
