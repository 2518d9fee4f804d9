// Questions about where a body can walk. They are answered at once, whatever the step's budget.
//
// A `walker` is an actor or a navmesh. An actor brings its navmesh, the doors that it opens and its
// barriers. A navmesh by itself stands for a body that opens nothing.
//
// A point within two skins of the navmesh counts as on it, so that a path of radius 0 can start or
// end on a wall. A start that is off the navmesh, say close to a wall, first steps to the nearest
// ground that no solid hides from it, if that is within twice the navmesh's radius. In 3D, a point
// is on the floor that is nearest to it in height, if that is within the navmesh's `height` or
// its `max_step`.
#ifndef LURK_PATHS_H
#define LURK_PATHS_H

#include "base.h"

// How far a path gets.
typedef enum lurk_outcome {
  LURK_PATH_NONE = 0,     // The start has no ground.
  LURK_PATH_PARTIAL = 1,  // It ends at the reachable point that is nearest to the goal.
  LURK_PATH_COMPLETE = 2, // It ends at the goal.
} lurk_outcome;

// A way from one point to another, as its corners.
typedef struct lurk_path {
  // From the start to the end, both included. In 3D they follow the ground. These two arrays are
  // valid until the next call that gives a path.
  const lurk_vec3 *points;
  const lurk_id *links; // For each point, the link that leads to it, or none.
  double length;        // Of the line through its points.
  uint32_t point_count;
  uint32_t outcome; // A lurk_outcome.
  uint32_t work;    // What finding it cost, in the units of the world's `path_budget`.
  uint32_t reserved;
} lurk_path;

// The cheapest way, or very nearly: its length on the ground plane, times the cost of the ground.
LURK_API lurk_status lurk_find_path_sized(lurk_world *world, lurk_id walker, lurk_vec3 from,
                                          lurk_vec3 to, lurk_path *path, size_t size);
static inline lurk_status lurk_find_path(lurk_world *world, lurk_id walker, lurk_vec3 from,
                                         lurk_vec3 to, lurk_path *path) {
  return lurk_find_path_sized(world, walker, from, to, path, sizeof *path);
}

// The nearest point to `place` where the walker could stand, whether or not it can get there.
// *found is false only if there is no such point at all, and *point is then `place`.
LURK_API lurk_status lurk_find_walkable(lurk_world *world, lurk_id walker, lurk_vec3 place,
                                        lurk_vec3 *point, bool *found);

// Whether the walker can go straight from one point to the other. `end`, if given, is how far it
// gets. From a start that is off the navmesh it gets nowhere.
LURK_API lurk_status lurk_can_walk(lurk_world *world, lurk_id walker, lurk_vec3 from, lurk_vec3 to,
                                   bool *clear, lurk_vec3 *end);

// A point that the walker can reach from `from`, within `range` of it on the ground plane, chosen
// evenly by area. The same seed gives the same point. If the start has no ground, *found is false
// and *point is `from`.
LURK_API lurk_status lurk_find_random_point(lurk_world *world, lurk_id walker, lurk_vec3 from,
                                            float range, uint64_t seed, lurk_vec3 *point,
                                            bool *found);

// A line that this actor's paths do not cross, and that means nothing to anyone else. It has no
// width, so the body may overlap it. In 3D it is a wall that reaches the navmesh's `height` above
// and below its ends. It is removed with the actor.
LURK_API lurk_status lurk_add_barrier(lurk_world *world, lurk_id actor, lurk_vec3 from,
                                      lurk_vec3 to, lurk_id *id);

// Removes a barrier.
LURK_API lurk_status lurk_remove_barrier(lurk_world *world, lurk_id barrier);

// "none", "partial" or "complete". Null for any other value.
LURK_API const char *lurk_outcome_name(uint32_t outcome);

#endif
