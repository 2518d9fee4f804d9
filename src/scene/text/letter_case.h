// Paths that work on Windows and macOS, where the case of letters does not count, and not
// elsewhere.
#ifndef LURK_SCENE_LETTER_CASE_H
#define LURK_SCENE_LETTER_CASE_H

#include <stdbool.h>

// Changes the case of ASCII letters in the path of a missing file. True if it then names one.
bool lks_respell_path(char *path);

#endif
