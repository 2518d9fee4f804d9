// Paths as people type them.
#ifndef LURK_SCENE_PATHS_H
#define LURK_SCENE_PATHS_H

#include "loader.h"

// `extension` is lower case, with its dot. The path's may be in any case.
bool lks_has_extension(const char *path, const char *extension);

const char *lks_file_name(const char *path);

#define LKS_LONE_BACKSLASH "has a lone backslash, which JSON reads as an escape; write / or \\\\"
bool lks_has_lone_backslash(const char *name);

// Where `name` is, from the folder of `file`. Backslashes count as slashes. The scene keeps it.
char *lks_beside(lks_loader *loader, const char *file, const char *name);

// The same into the caller's memory, which has room for both texts and a terminator.
void lks_write_beside(char *path, const char *file, const char *name);

#endif
