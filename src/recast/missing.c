// Takes the place of the rest of this folder in a build without Recast or a C++ compiler.
#include <lurk/recast.h>
#include <lurk/world.h>

#ifdef __wasm__
#define ADVICE ", which the WebAssembly build lacks: give the world a ready navmesh"
#else
#define ADVICE ": install librecast-dev and g++, and build Lurk again"
#endif

lurk_status lurk_bake_navmesh_3d(lurk_world *world, const lurk_bake_def *def, lurk_id *id) {
  (void)def;
  if (id) *id = LURK_NONE;
  if (!world) return LURK_ERROR_ARGUMENT;
  return lurk_set_error(world, LURK_ERROR_UNSUPPORTED, "baking a 3D navmesh needs Recast" ADVICE);
}
