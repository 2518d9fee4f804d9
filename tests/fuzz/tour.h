// What must work in any world, whatever it was made from.
#ifndef LURK_TESTS_TOUR_H
#define LURK_TESTS_TOUR_H

#include "fuzz.h"

// The call must succeed, unless it meets the world's memory limit. True if it did succeed.
#define WORKS(world, call) works(world, call, #call, __FILE__, __LINE__)
bool works(lurk_world *world, lurk_status status, const char *call, const char *file, int line);

bool is_finite(lurk_vec3 v);

// Reads all of the last step's events.
void read_events(lurk_world *world);

// Asks about the world, and about a few of its actors and solids, which `choice` picks.
void ask_about_world(lurk_world *world, uint32_t choice);

// Sends, wounds, resets and removes a few actors, and moves and removes a few solids.
void change_world(lurk_world *world, uint32_t choice);

// Saves and steps. Restoring must then give the first hash back, and stepping again the second.
void roll_back(lurk_world *world, double seconds);

#endif
