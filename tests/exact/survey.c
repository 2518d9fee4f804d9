#include "survey.h"

#include "crowd.h"
#include "trial.h"

#include <stdio.h>

// The rays for which each crowd recipe runs as many crowds as its quick test does.
enum { QUICK_RAYS = 500000 };

static bool is_flat(const recipe *r) { return !(r->shapes & (r->axes == 2 ? ROUND_2D : ROUND_3D)); }

static bool survey_rays(bool flat, uint64_t seed, uint64_t per_share, judge j) {
  tally total = {0};
  for (int i = 0; i < recipe_count; i++)
    if (is_flat(&recipes[i]) == flat)
      run_recipe(&recipes[i], seed, recipes[i].share * per_share, j, &total);
  printf("\n%s\n", flat ? "Flat-sided solids" : "Levels with round solids");
  print_tally(&total);
  fflush(stdout);
  return count_faults(&total) == 0;
}

static bool survey_crowds(uint64_t seed, uint64_t rays, judge j) {
  crowd_tally total = {0};
  for (const crowd_recipe *r = crowd_recipes; r < crowd_recipes + crowd_recipe_count; r++)
    run_crowds(r, seed, 1 + (int)(rays * (uint64_t)r->quick_count / QUICK_RAYS), j, &total);
  printf("\nCrowds\n");
  print_crowd_tally(&total);
  return total.missed + total.imagined + total.different_steps == 0;
}

bool survey(judge j) {
  uint64_t seed = setting("LURK_SEED", 1), rays = setting("LURK_RAYS", QUICK_RAYS);
  uint64_t shares = 0;
  for (int i = 0; i < recipe_count; i++) shares += is_flat(&recipes[i]) ? recipes[i].share : 0;
  uint64_t per_share = 1 + rays / (shares ? shares : 1);
  bool sound = survey_rays(true, seed, per_share, j);
  sound = survey_rays(false, seed, per_share / 4, j) && sound;
  return survey_crowds(seed, rays, j) && sound;
}
