// One test for each recipe of rays. An argument, such as "hulls*", chooses among them.
#include "harness.h"
#include "trial.h"

#include <stdlib.h>

enum { RAYS_PER_SHARE = 2500 };

static void every_route_agrees_with_the_oracle(void **state) {
  const recipe *r = *state;
  tally total = {0};
  judge oracle = open_oracle();
  run_recipe(r, setting("LURK_SEED", 1), r->share * RAYS_PER_SHARE, oracle, &total);
  close_oracle(oracle);
  if (count_faults(&total)) print_tally(&total);
  assert_int_equal(count_faults(&total), 0);

  // Agreement means little unless both answers are common, and so are the awkward cases.
  assert_in_range(total.blocked, total.rays / 20, total.rays - total.rays / 20);
  assert_true(total.degenerate + total.unsure > total.rays / 20);
  assert_true(total.unsure < total.rays / 4);
}

int main(int argc, char **argv) {
  struct CMUnitTest *tests = zeroed((size_t)recipe_count, sizeof *tests);
  for (int i = 0; i < recipe_count; i++)
    tests[i] = (struct CMUnitTest){.name = recipes[i].name,
                                   .test_func = every_route_agrees_with_the_oracle,
                                   .initial_state = (void *)&recipes[i]};
  if (argc > 1) cmocka_set_test_filter(argv[1]);
  int failed = _cmocka_run_group_tests("exact lines", tests, (size_t)recipe_count, NULL, NULL);
  free(tests);
  return failed;
}
