// Takes the place of src/recast/, which is C++.
#include <lurk/recast.h>
#include <lurk/world.h>

lurk_status lurk_bake_navmesh_3d(lurk_world *world, const lurk_bake_def *def, lurk_id *id) {
  (void)def;
  if (id) *id = LURK_NONE;
  return lurk_set_error(world, LURK_ERROR_UNSUPPORTED,
                        "the package bakes only in 2D: give the scene \"bake\": false, and its "
                        "world a navmesh with addNavmesh or loadNavmesh");
}
