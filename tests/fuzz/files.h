// For the targets that read files: a folder of their own, and a short play of what is in it.
#ifndef LURK_TESTS_FILES_H
#define LURK_TESTS_FILES_H

#include "tour.h"

// Reads a file of the repository into a buffer that the next call reuses. A zero follows it.
buffer read_own_file(const char *path);

// Replaces the file of that name. The folder is removed at exit.
void put_file(const char *name, const void *bytes, size_t size);

// Whether the text could name a file outside the folder. Such an input is not run.
bool could_stray(const uint8_t *text, size_t size);

// Loads the scene or level of that name, prepares it and plays a few ticks. False if it is refused.
bool play_file(const char *name);

#endif
