// A world whose threads the system will not start. Only glibc lets a test bring that about.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#include "support.h"

#if defined(__GLIBC__) && SIZE_MAX > UINT32_MAX
#include <pthread.h>

static void threads_that_cannot_start_are_an_error_and_leak_nothing(void) {
  lurk_world_def def = world_def();
  lurk_message error;
  pthread_attr_t usual, impossible;
  def.threads = 3;
  close_world();
  assert_int_equal(pthread_getattr_default_np(&usual), 0);
  assert_int_equal(pthread_attr_init(&impossible), 0);
  assert_int_equal(pthread_attr_setstacksize(&impossible, (size_t)1 << 60), 0);
  assert_int_equal(pthread_setattr_default_np(&impossible), 0);
  lurk_status status = lurk_create_world(&def, &world, &error);
  assert_int_equal(pthread_setattr_default_np(&usual), 0);
  pthread_attr_destroy(&usual);
  pthread_attr_destroy(&impossible);
  assert_int_equal(status, LURK_ERROR_UNSUPPORTED);
  assert_contains(error.text, "world.threads is 3");
  assert_null(world);
  assert_int_equal(heap.live_bytes, 0);
  restart_with(&def);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(threads_that_cannot_start_are_an_error_and_leak_nothing, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
#else
int main(void) { return 77; }
#endif
