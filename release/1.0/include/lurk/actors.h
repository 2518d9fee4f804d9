// Actors: whoever perceives or is perceived. Their poses, teams and attitudes.
//
// An actor is a disc in 2D, and in 3D an upright capsule placed by its feet. It blocks nobody's
// sight unless a solid belongs to it.
//
// An actor's frame: offsets (sight points, eyes, solids that follow) are given for an actor at the
// origin that faces +x. They turn with it about the up axis, and never tilt.
#ifndef LURK_ACTORS_H
#define LURK_ACTORS_H

#include "defs.h"

// The most points that one actor can be seen by.
#define LURK_MAX_SIGHT_POINTS 16
// The team of an actor that is on none.
#define LURK_NO_TEAM 0u

// How one actor regards another.
typedef enum lurk_attitude { LURK_HOSTILE = 0, LURK_NEUTRAL = 1, LURK_FRIENDLY = 2 } lurk_attitude;

// An actor's body, and how others may perceive it. Its own senses are given apart.
typedef struct lurk_actor_def {
  lurk_stamp stamp;
  uint64_t user;    // The game's own value. It comes back in events, percepts and hooks.
  const char *name; // For explanations and drawing. It may be null.
  const lurk_vec3 *sight_points; // Where it can be seen, in its own frame.
  uint32_t sight_point_count;    // With none, it is seen by its centre: mid-height in 3D.
  lurk_vec3 position;            // Its centre in 2D, and its feet in 3D.
  lurk_vec3 facing;      // Of any length. Zero keeps the last good facing, which is +x at first.
  lurk_vec3 velocity;    // Lengths a second. Those who see the actor remember it.
  float radius;          // Of its body.
  float height;          // From its feet to the top of its head. Used in 3D.
  float speed;           // Lengths a second, when Lurk moves it.
  uint32_t team;         // Any number, or LURK_NO_TEAM.
  uint32_t layers;       // The layers that it is on, for others' senses to choose by.
  uint32_t max_percepts; // Past this many it keeps hostile percepts first, then the nearest.
  lurk_bool perceivable; // Off: no sense reports it, and its noises have no maker.
  lurk_bool hidden;      // On: it cannot be seen, though it can still be heard and felt.
  lurk_bool debug;       // On: each of its looks is written to the world's log.
  uint32_t reserved;     // Must be 0.
} lurk_actor_def;

// Many poses at once, read straight from the game's own arrays or structs. A null array leaves that
// part of the poses as it is. Packed arrays, in the order the actors were added, are fastest.
typedef struct lurk_poses_def {
  lurk_stamp stamp;
  const lurk_id *actors;      // Whose poses these are.
  const lurk_vec3 *positions; // As in lurk_actor_def, like the next two.
  const lurk_vec3 *facings;
  const lurk_vec3 *velocities;
  uint32_t count; // Of the actors.
  // Bytes from one element to the next. By default the arrays are packed.
  uint32_t actor_stride, position_stride, facing_stride, velocity_stride;
  uint32_t reserved; // Must be 0.
} lurk_poses_def;

// Where to write many poses at once, in the game's own arrays or structs. An array may be null.
typedef struct lurk_pose_buffers_def {
  lurk_stamp stamp;
  const lurk_id *actors; // Whose poses are wanted.
  lurk_vec3 *positions;  // As in lurk_actor_def, like the next two.
  lurk_vec3 *facings;
  lurk_vec3 *velocities;
  uint32_t count; // Of the actors.
  // Bytes from one element to the next. By default the arrays are packed.
  uint32_t actor_stride, position_stride, facing_stride, velocity_stride;
  uint32_t reserved; // Must be 0.
} lurk_pose_buffers_def;

static inline lurk_actor_def lurk_default_actor(const lurk_world *world) {
  lurk_actor_def def;
  lurk_init_def(world, LURK_DEF_ACTOR, &def, sizeof def);
  return def;
}

static inline lurk_poses_def lurk_default_poses(const lurk_world *world) {
  lurk_poses_def def;
  lurk_init_def(world, LURK_DEF_POSES, &def, sizeof def);
  return def;
}

static inline lurk_pose_buffers_def lurk_default_pose_buffers(const lurk_world *world) {
  lurk_pose_buffers_def def;
  lurk_init_def(world, LURK_DEF_POSE_BUFFERS, &def, sizeof def);
  return def;
}

// Adds an actor with no senses, health or brain. For a whole enemy, see lurk_spawn.
LURK_API lurk_status lurk_add_actor(lurk_world *world, const lurk_actor_def *def, lurk_id *id);

// Removes an actor with its solids, the sensors that it owns or carries, and its percepts. Percepts
// of it vanish at once, and in the next step each observer gets its closing events.
LURK_API lurk_status lurk_remove_actor(lurk_world *world, lurk_id actor);

// The actor as it is now. The def's pointers are valid until the actor is changed or removed, and
// its name is never null. To change a setting, get the def, edit it and set it.
LURK_API lurk_status lurk_get_actor_sized(lurk_world *world, lurk_id actor, lurk_actor_def *def,
                                          size_t size);
static inline lurk_status lurk_get_actor(lurk_world *world, lurk_id actor, lurk_actor_def *def) {
  return lurk_get_actor_sized(world, actor, def, sizeof *def);
}

// Replaces all of the actor's def, its pose included, and wakes its brain.
LURK_API lurk_status lurk_set_actor(lurk_world *world, lurk_id actor, const lurk_actor_def *def);

// Lists every actor in the world, dead or alive, in slot order.
LURK_API lurk_status lurk_get_actors(lurk_world *world, lurk_id *actors, uint32_t capacity,
                                     uint32_t *count);

// Overwrites a stamped hearing, touch, health, awareness or vigilance def with the actor's own, to
// edit and set again. If it has none, or one that senses nothing, *found is false and the def is
// the defaults. `found` may be null.
LURK_API lurk_status lurk_get_actor_settings(lurk_world *world, lurk_id actor, void *def,
                                             bool *found);

// Places one actor, and leaves its velocity as it is. lurk_set_poses can give that too.
LURK_API lurk_status lurk_set_pose(lurk_world *world, lurk_id actor, lurk_vec3 position,
                                   lurk_vec3 facing);

// Places many. If any id or number is bad, none of them moves.
LURK_API lurk_status lurk_set_poses(lurk_world *world, const lurk_poses_def *poses);

// Where an actor is and how it faces, as the game or the last step left it. Either output may be
// null.
LURK_API lurk_status lurk_get_pose(lurk_world *world, lurk_id actor, lurk_vec3 *position,
                                   lurk_vec3 *facing);

// The same for many. If any id is bad, nothing is written.
LURK_API lurk_status lurk_get_poses(lurk_world *world, const lurk_pose_buffers_def *buffers);

// Sets the lurk_attitude of `team` to `other`, one way only. Until then the same team is friendly,
// different teams are hostile, and anyone without a team is neutral.
LURK_API lurk_status lurk_set_attitude(lurk_world *world, uint32_t team, uint32_t other,
                                       uint32_t attitude);

// How `team` regards `other`. Neutral for a null world.
LURK_API lurk_attitude lurk_get_attitude(const lurk_world *world, uint32_t team, uint32_t other);

// "hostile", "neutral" or "friendly". Null for any other value.
LURK_API const char *lurk_attitude_name(uint32_t attitude);

#endif
