// What a file's extension says that it holds.
#include "level.h"

bool lks_is_tiled(const char *path) {
  return lks_has_extension(path, ".tmx") || lks_has_extension(path, ".tmj");
}

bool lks_is_mesh(const char *path) {
  return lks_has_extension(path, ".obj") || lks_has_extension(path, ".gltf") ||
         lks_has_extension(path, ".glb");
}

bool lks_is_level(const char *path) {
  return lks_has_extension(path, ".map") || lks_is_mesh(path) || lks_is_tiled(path);
}
