// Fetching ahead what brains and walkers will read. A large garrison mostly waits for memory.
// Nothing here changes what a step does.
#ifndef LK_PREFETCH_H
#define LK_PREFETCH_H

#include "world/world.h"

// Call these two for each place in the world's thinkers or the crowd's deciders, as its turn comes.
void lk_prefetch_thinkers(lurk_world *world, uint32_t place);
void lk_prefetch_deciders(const lurk_world *world, uint32_t place);

#endif
