// Numbers and paths as people type them. The program never calls setlocale, so no result depends
// on it.
#ifndef LURK_CLI_WORDS_H
#define LURK_CLI_WORDS_H

#include <stdbool.h>

// Reads a whole word as a finite decimal number.
bool read_number(const char *word, double *value);

// For the end of a message about a word that should be ASCII. It is empty if the word is.
const char *advice_on_lookalikes(const char *word);

// What follows the last slash.
const char *file_name(const char *path);

// `extension` is lower case, with its dot. The path's may be in any case.
bool has_extension(const char *path, const char *extension);

#endif
