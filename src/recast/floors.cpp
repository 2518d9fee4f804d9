// Recast's own filters are not used for these two jobs. Its erosion overrates slanting distances by
// up to 12%, and it stops at a low kerb whose slanted face covers a whole voxel.
#include "floors.h"

#include <RecastAlloc.h>
#include <math.h>

namespace {

// Recast's directions. Adding 2 turns one round.
enum { ALONG_X = 0, ALONG_Z = 1 };

struct place {
  int x, z, floor;
};

template <typename action> void visit_floors(const rcCompactHeightfield &field, action visit) {
  for (int z = 0; z < field.height; z++) {
    for (int x = 0; x < field.width; x++) {
      const rcCompactCell &cell = field.cells[z * field.width + x];
      for (int i = 0; i < int(cell.count); i++) visit(place{x, z, int(cell.index) + i});
    }
  }
}

// Moves to the floor that is within a step in the next column, if there is one.
inline bool advance(const rcCompactHeightfield &field, place &at, int direction) {
  int link = rcGetCon(field.spans[at.floor], direction);
  if (link == RC_NOT_CONNECTED) return false;
  at.x += rcGetDirOffsetX(direction);
  at.z += rcGetDirOffsetY(direction);
  at.floor = int(field.cells[at.z * field.width + at.x].index) + link;
  return true;
}

inline bool is_walkable(const rcCompactHeightfield &field, place at) {
  return field.areas[at.floor] == RC_WALKABLE_AREA;
}

// Whether a steep floor is part of a short run with ground at both ends, all within one step.
bool is_kerb(const rcCompactHeightfield &field, place start, int axis) {
  int low = field.spans[start.floor].y, high = low, width = 1;
  for (int direction = axis; direction < 4; direction += 2) {
    for (place at = start;; width++) {
      if (width > LKR_KERB_WIDTH || !advance(field, at, direction)) return false;
      low = rcMin<int>(low, field.spans[at.floor].y);
      high = rcMax<int>(high, field.spans[at.floor].y);
      if (is_walkable(field, at)) break;
    }
  }
  return high - low <= field.walkableClimb;
}

// A kerb's corner has ground at both ends only once its sides count, hence the second round. Each
// round judges by the one before, or a long slope could be climbed a little at a time.
void admit_kerbs(rcCompactHeightfield &field, unsigned char *found) {
  for (int round = 0; round < 2; round++) {
    visit_floors(field, [&](place at) {
      found[at.floor] = field.areas[at.floor] == LKR_STEEP_AREA &&
                        (is_kerb(field, at, ALONG_X) || is_kerb(field, at, ALONG_Z));
    });
    for (int i = 0; i < field.spanCount; i++)
      if (found[i]) field.areas[i] = RC_WALKABLE_AREA;
  }
}

// How many steps along x lead to something in the way, up to `most`.
int steps_to_edge(const rcCompactHeightfield &field, place start, int most) {
  if (!is_walkable(field, start)) return 0;
  for (int direction = ALONG_X; direction < 4; direction += 2) {
    place at = start;
    for (int steps = 1; steps < most; steps++)
      if (!advance(field, at, direction) || !is_walkable(field, at)) most = steps;
  }
  return most;
}

// Whether nothing is in the way nearer than `reach`, from the middle of one column to another's.
bool has_room(const rcCompactHeightfield &field, const unsigned char *steps, place start,
              float reach) {
  if (steps[start.floor] < reach) return false;
  for (int direction = ALONG_Z; direction < 4; direction += 2) {
    place at = start;
    for (int rows = 1; rows < reach; rows++)
      if (!advance(field, at, direction) ||
          rcSqr<int>(steps[at.floor]) + rows * rows < reach * reach)
        return false;
  }
  return true;
}

void erode(const lkr_rules &rules, rcCompactHeightfield &field, unsigned char *steps) {
  // On average a wall runs through the middles of its columns, while the outline of the ground runs
  // half a column beyond the middles of its own.
  float reach = rules.radius + 0.5F;
  int most = int(ceilf(reach));
  visit_floors(field, [&](place at) {
    steps[at.floor] = static_cast<unsigned char>(steps_to_edge(field, at, most));
  });
  visit_floors(field, [&](place at) {
    int height = field.spans[at.floor].y;
    if (height < rules.lowest || height > rules.highest || !has_room(field, steps, at, reach))
      field.areas[at.floor] = RC_NULL_AREA;
  });
}

} // namespace

bool lkr_trim_floors(const lkr_rules &rules, rcCompactHeightfield &field) {
  rcScopedDelete<unsigned char> scratch(
      static_cast<unsigned char *>(rcAlloc(size_t(field.spanCount) + 1, RC_ALLOC_TEMP)));
  if (!scratch) return false;
  admit_kerbs(field, scratch);
  erode(rules, field, scratch);
  return true;
}
