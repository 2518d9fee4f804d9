// Listeners whose hearing minds walls, and noises for them.
#ifndef LURK_TESTS_EARS_H
#define LURK_TESTS_EARS_H

#include "arena.h"
#include "saving.h"

lurk_hearing_def wall_ears(void);
lurk_id add_listener(double x, double y);

// The guard listens, and the player, who is elsewhere, makes the noises.
void add_pair(double x, double y);
lurk_noise_def noise_def(lurk_vec3 position, double radius);
bool senses(lurk_id listener);
bool hears(lurk_vec3 position, double radius);
lurk_listener forecast(lurk_vec3 position, double radius);
void assert_points(lurk_vec3 direction, double x, double y);
lurk_id add_with(lurk_solid_def def, float transmission);

// The least radius that is heard, to within a hundredth.
#define assert_needs(position, radius)                                                             \
  do {                                                                                             \
    assert_false(hears(position, 0.99 * (radius)));                                                \
    assert_true(hears(position, 1.01 * (radius)));                                                 \
  } while (0)

#endif
