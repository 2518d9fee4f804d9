#include "inside.h"

#include "world/world.h"

uint32_t count_waits(const lurk_world *of, lurk_id eye) {
  return of->perception.sights.at[lk_id_index(eye)].waited;
}

uint64_t count_tests(const lurk_world *of) { return of->perception.effort.tested; }

void excuse_look(lurk_world *of, lurk_id eye) {
  of->perception.sights.at[lk_id_index(eye)].is_urgent = false;
}
