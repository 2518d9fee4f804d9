// One test for each recipe of crowds. An argument, such as "far*", chooses among them.
#include "crowd.h"
#include "harness.h"

#include <stdlib.h>

static void every_world_agrees_with_brute_force(void **state) {
  const crowd_recipe *r = *state;
  crowd_tally total = {0};
  judge oracle = open_oracle();
  run_crowds(r, setting("LURK_SEED", 1), r->quick_count, oracle, &total);
  close_oracle(oracle);
  if (total.missed + total.imagined + total.different_steps) print_crowd_tally(&total);
  assert_int_equal(total.missed, 0);
  assert_int_equal(total.imagined, 0);
  assert_int_equal(total.different_steps, 0);

  // Agreement means little unless most sightings are certain, and some are on the very edge.
  assert_true(total.unsure < total.seen);
  assert_true(total.on_range_edge > 0 && total.on_cone_edge > 0 && total.events > 0);
}

int main(int argc, char **argv) {
  size_t count = (size_t)crowd_recipe_count;
  struct CMUnitTest *tests = zeroed(count, sizeof *tests);
  for (size_t i = 0; i < count; i++)
    tests[i] = (struct CMUnitTest){.name = crowd_recipes[i].name,
                                   .test_func = every_world_agrees_with_brute_force,
                                   .initial_state = (void *)&crowd_recipes[i]};
  if (argc > 1) cmocka_set_test_filter(argv[1]);
  int failed = _cmocka_run_group_tests("exact gates", tests, count, NULL, NULL);
  free(tests);
  return failed;
}
