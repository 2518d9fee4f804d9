// The files that make up a glTF level.
#ifndef LURK_SCENE_GLTF_FILES_H
#define LURK_SCENE_GLTF_FILES_H

#include "text/files.h"

struct aiScene;

// The path of the buffer that a URI in the file at `path` names. Null once it has set the error.
const char *lks_find_gltf_buffer(lks_loader *loader, const char *path, const char *uri);

// Has Assimp import `bytes`, which are the file at `path`. Null if it cannot.
const struct aiScene *lks_import_gltf(lks_loader *loader, const char *path, lks_span bytes,
                                      unsigned steps);

#endif
