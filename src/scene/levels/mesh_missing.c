// Takes the place of mesh.c in a build without Assimp.
#include "level.h"

bool lks_read_mesh(lks_loader *loader, const char *path, lks_mesh *mesh) {
  (void)mesh;
  loader->status = LURK_ERROR_UNSUPPORTED;
  return LKS_FAIL_IN(loader, path, 0,
                     "OBJ and glTF files need Assimp: install libassimp-dev and build Lurk again");
}
