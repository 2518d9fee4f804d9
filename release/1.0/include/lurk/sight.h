// Sensors: an actor's eyes.
//
// A sight point is seen when it passes three inclusive gates: range, cone and line of sight. A
// target is seen at the first look at which enough of its points pass, and lost at the first at
// which too few do. The solids of the sensor's owner, its mount and the target never block a look.
//
// The gates are measured between the eye and the sight point after each is rounded to float. The
// cone's edge has 1e-12 radians of slack, so that a point exactly on it passes.
//
// A sensor with an interval first looks at its own phase, up to one interval after it is added. Its
// percepts, attitude included, change only at a look, though a stimulus refreshes the attitude too.
//
// A target lost in a step is forgotten in the first step that ends `memory` or more after the start
// of that step. Among several sensors and senses, the latest such time wins.
#ifndef LURK_SIGHT_H
#define LURK_SIGHT_H

#include "defs.h"

// Which attitudes a sensor watches: bit i stands for lurk_attitude i.
enum {
  LURK_WATCH_HOSTILE = 1,
  LURK_WATCH_NEUTRAL = 2,
  LURK_WATCH_FRIENDLY = 4,
  LURK_WATCH_ALL = 7,
};

// What a sensor can see, and whom it watches.
typedef struct lurk_sight_def {
  lurk_stamp stamp;
  // The actor that carries the eye, for a remote sensor such as a wall camera. None: the owner.
  // A sensor sees neither its owner nor its mount, and is removed with either.
  lurk_id mount;
  lurk_id target;          // Watch this actor alone. None: any. Once it is removed: nobody.
  int64_t blocking_layers; // The layers of solids that block this sensor, or LURK_WORLD_LAYERS.
  float range;             // The farthest first sighting, from the eye to a sight point.
  float lose_range;        // What this sensor already sees is kept to this or `range`, if larger.
  float fov;               // The cone's full width: 1 to 360 degrees.
  float notice_radius;     // Within it the cone is ignored. Range and walls still count.
  float aggro_radius;      // Within it all three gates are ignored. 0 is none.
  float memory;            // Seconds that a lost target is remembered.
  float interval;          // Seconds between looks; 0 is every step. Results hold in between.
  float eye_height;        // Above the mount's feet. Used in 3D.
  lurk_vec3 eye_offset;    // Added to that, in the mount's frame.
  uint32_t points_needed;  // How many sight points must pass; all, if the target has fewer.
  uint32_t target_layers;  // It watches actors on any of these layers...
  uint32_t attitudes;      // ...that its owner regards in one of these ways: LURK_WATCH_* flags.
  lurk_bool flat;          // In 3D, measure ranges, cone and both radii on the ground plane.
  lurk_bool cone;          // Off: the cone gate always passes.
  lurk_bool line_of_sight; // Off: walls are ignored.
  lurk_bool enabled;       // Off: it sees nothing.
  float min_light;         // The least that it sees by. With 0, darkness and smoke do nothing.
  float night_range;       // Within it, it needs no light, and smoke hides nothing.
  float alert_widening;    // Degrees added to `fov` while its owner is alert.
  float drowsy_share;      // Of `range` and `lose_range`, while its owner is drowsy.
} lurk_sight_def;

// How things stand between one sensor and one target.
typedef struct lurk_report {
  lurk_id target; // None if the target is gone, and then all the rest is zero.
  uint64_t target_user;
  lurk_bool can_see;           // As of the sensor's latest look, unless a cap dropped the percept.
  lurk_bool has_line_of_sight; // Now, whatever range and cone say. Occluder hooks are asked.
  float distance;              // Now, from the eye to the nearest sight point.
  lurk_vec3 position;          // Where the target was at that look. Zero unless `can_see`.
  lurk_bool has_last_seen;     // Whether the owner has seen the target and still remembers it.
  lurk_vec3 last_seen;         // Where that was.
} lurk_report;

static inline lurk_sight_def lurk_default_sight(const lurk_world *world) {
  lurk_sight_def def;
  lurk_init_def(world, LURK_DEF_SIGHT, &def, sizeof def);
  return def;
}

// Gives `owner` a sensor. With several, it loses a target only when all of them do.
LURK_API lurk_status lurk_add_sensor(lurk_world *world, lurk_id owner, const lurk_sight_def *def,
                                     lurk_id *id);

// Removes a sensor. What only it saw is lost in the next step.
LURK_API lurk_status lurk_remove_sensor(lurk_world *world, lurk_id sensor);

// The sensor's def. To change a setting, get the def, edit it and set it.
LURK_API lurk_status lurk_get_sensor_sized(lurk_world *world, lurk_id sensor, lurk_sight_def *def,
                                           size_t size);
static inline lurk_status lurk_get_sensor(lurk_world *world, lurk_id sensor, lurk_sight_def *def) {
  return lurk_get_sensor_sized(world, sensor, def, sizeof *def);
}

// Replaces the sensor's def. It looks in the next step whatever its interval, unless the ray budget
// puts that off.
LURK_API lurk_status lurk_set_sensor(lurk_world *world, lurk_id sensor, const lurk_sight_def *def);

// Lists the sensors that an actor owns, oldest first.
LURK_API lurk_status lurk_get_sensors(lurk_world *world, lurk_id owner, lurk_id *sensors,
                                      uint32_t capacity, uint32_t *count);

// Reports on one target. One that is none or has been removed is no error: the report is then all
// zero.
LURK_API lurk_status lurk_get_report_sized(lurk_world *world, lurk_id sensor, lurk_id target,
                                           lurk_report *report, size_t size);
static inline lurk_status lurk_get_report(lurk_world *world, lurk_id sensor, lurk_id target,
                                          lurk_report *report) {
  return lurk_get_report_sized(world, sensor, target, report, sizeof *report);
}

// The sensor's cone out to `range`, clipped by Lurk's solids, as a triangle fan: first the eye,
// then the rim from one edge to the other. The rim of a full circle ends where it began. In 3D it
// is the level slice through the eye. Arcs are cut every 3 degrees or finer.
LURK_API lurk_status lurk_get_outline(lurk_world *world, lurk_id sensor, lurk_vec3 *points,
                                      uint32_t capacity, uint32_t *count);

#endif
