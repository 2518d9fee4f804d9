// Why an actor does or does not see another, and what is wrong with a set-up.
#ifndef LURK_EXPLAIN_H
#define LURK_EXPLAIN_H

#include "base.h"

// The first thing that stands in the way of seeing. Later versions add verdicts.
typedef enum lurk_verdict {
  LURK_VERDICT_SEEN = 0,            // Nothing does.
  LURK_VERDICT_NO_SENSOR = 1,       // The observer has no sensor that is switched on.
  LURK_VERDICT_IMPERCEPTIBLE = 2,   // The target is not perceivable.
  LURK_VERDICT_HIDDEN = 3,          // The target is marked hidden.
  LURK_VERDICT_IGNORED = 4,         // The sensor watches other layers, attitudes or targets.
  LURK_VERDICT_NOT_GATHERED = 5,    // The gather hook did not offer the target.
  LURK_VERDICT_OUT_OF_RANGE = 6,    // The first gate.
  LURK_VERDICT_OUTSIDE_CONE = 7,    // The second.
  LURK_VERDICT_BLOCKED = 8,         // The third, by a solid.
  LURK_VERDICT_BLOCKED_BY_HOOK = 9, // The third, by an occluder.
  LURK_VERDICT_TOO_DARK = 10,       // The light on the target is under the sensor's `min_light`.
  LURK_VERDICT_OBSCURED = 11,       // What smoke leaves of it is.
} lurk_verdict;

// With several sensors and sight points, this is about the ones that decide the matter: the sensor
// that comes nearest to seeing, and the last of the points that it needs.
typedef struct lurk_explanation {
  lurk_id sensor;  // None if the observer has none.
  lurk_id blocker; // The first solid on the line, or the occluder that blocked it. Else none.
  uint64_t blocker_user;
  uint32_t verdict;      // A lurk_verdict: what a look would find now.
  lurk_bool seen;        // What the observer's latest looks found. Poses may have changed since.
  float distance, range; // To the point, and the most that applies.
  float angle, half_fov; // Degrees from the facing, and the most allowed.
  uint32_t points_passed, points_needed; // Sight points that pass every gate, and how many must.
  lurk_vec3 eye, point;                  // The ends of the line.
  lurk_vec3 blocked_at;                  // Where it meets the solid, if one blocks it.
  uint32_t attitude;                     // How the observer regards the target: a lurk_attitude.
  float light, clarity;  // On the target, and the share of it that smoke lets along the line.
  float awareness, rate; // As it is, and how fast a look now would have it rise. See awareness.h.
  char text[LURK_TEXT_SIZE]; // "guard does not see player: blocked by crate at (4, 0.2)"
} lurk_explanation;

// What a warning is about. Later versions add types.
typedef enum lurk_warning_type {
  LURK_WARNING_EYE_IN_SOLID = 0,    // A sensor is inside a solid that blocks it.
  LURK_WARNING_NO_WALL_MATCHES = 1, // A blocking mask matches none of the solids that block sight.
  LURK_WARNING_NO_TARGET_MATCHES = 2,   // A sensor's layers, attitudes or target match nobody.
  LURK_WARNING_NOTHING_PERCEIVABLE = 3, // There is a sensor, and nobody for it to see.
  LURK_WARNING_NO_HOSTILE = 4, // An actor with a brain, or that watches only hostiles, has none.
  LURK_WARNING_3D_IN_2D = 5,   // A 2D world has been given a z.
  LURK_WARNING_RANGE_OUT_OF_SCALE = 6, // A range suggests the wrong `units_per_metre`.
  LURK_WARNING_NO_PHYSICS = 7,         // An occluder says that it has no physics to ask.
  LURK_WARNING_NO_NAVMESH = 8, // An actor that walks among walls has no navmesh as wide as itself.
  LURK_WARNING_UNREACHABLE_PATROL = 9, // An actor has no way to a point of its patrol.
  LURK_WARNING_LOOSE_LINK = 10,        // No navmesh has ground at both of its ends.
  LURK_WARNING_NO_VIEW = 11,           // There is an angel, and no view to watch it.
  LURK_WARNING_NO_WAY_ROUND = 12,      // A listener minds walls, and no navmesh carries sound.
} lurk_warning_type;

// One thing in a set-up that would fail in silence.
typedef struct lurk_warning {
  lurk_id subject; // The sensor, actor, solid or hook at fault. None for the whole world.
  uint32_t type;   // A lurk_warning_type.
  uint32_t reserved;
  char text[LURK_TEXT_SIZE]; // What is wrong, and what to do about it.
} lurk_warning;

// Takes a look from the poses as they are now, through the same gates and hooks as a step, and
// changes nothing. `observer` is an actor, or one sensor.
LURK_API lurk_status lurk_why_sized(lurk_world *world, lurk_id observer, lurk_id target,
                                    lurk_explanation *explanation, size_t size);
static inline lurk_status lurk_why(lurk_world *world, lurk_id observer, lurk_id target,
                                   lurk_explanation *explanation) {
  return lurk_why_sized(world, observer, target, explanation, sizeof *explanation);
}

// "seen", "out_of_range" and so on: the constant's name in lower case. Null for any other value.
LURK_API const char *lurk_verdict_name(uint32_t verdict);

// Lists the things in a set-up that would fail in silence.
LURK_API lurk_status lurk_check_sized(lurk_world *world, lurk_warning *warnings, uint32_t capacity,
                                      uint32_t *count, size_t size);
static inline lurk_status lurk_check(lurk_world *world, lurk_warning *warnings, uint32_t capacity,
                                     uint32_t *count) {
  return lurk_check_sized(world, warnings, capacity, count, sizeof *warnings);
}

#endif
