// The library as it is built without Recast.
#include "support.h"

#include <lurk/recast.h>

static void a_3d_bake_says_what_to_install(void) {
  lurk_bake_def def = lurk_default_bake(world);
  lurk_id id = 1;
  assert_int_equal(lurk_bake_navmesh_3d(world, &def, &id), LURK_ERROR_UNSUPPORTED);
  assert_int_equal(id, LURK_NONE);
  assert_contains(lurk_get_error(world), "librecast-dev");
  assert_int_equal(lurk_bake_navmesh_3d(NULL, &def, NULL), LURK_ERROR_ARGUMENT);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(a_3d_bake_says_what_to_install, Y_UP)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
