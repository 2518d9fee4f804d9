// The little that these tests need of a world's insides.
#ifndef LURK_TESTS_INSIDE_H
#define LURK_TESTS_INSIDE_H

#include <lurk/lurk.h>

// For how many steps in a row the sensor's look has been put off.
uint32_t count_waits(const lurk_world *of, lurk_id eye);

// The tests of distance that all senses made in the last step.
uint64_t count_tests(const lurk_world *of);

// Keeps a sensor that has just been changed from looking before its interval is up.
void excuse_look(lurk_world *of, lurk_id eye);

#endif
