// Sending an actor somewhere. Either Lurk moves it, or the game does, from Lurk's intent.
//
// Paths are planned at the start of a step, until the world's `path_budget` is spent. Those that
// have waited longest go first, and of one step's orders, in slot order. Anyone going to the
// same place as the first shares that search. A goal in plain reach needs no planning.
//
// An actor that is off its navmesh first goes straight to the nearest ground, unless a solid is in
// the way. One that is inside a solid may walk out of it.
#ifndef LURK_MOVEMENT_H
#define LURK_MOVEMENT_H

#include "defs.h"
#include "paths.h"

// The most points in one actor's patrol.
#define LURK_MAX_PATROL_POINTS 64

// How an actor gets about. Its size and speed are in lurk_actor_def.
typedef struct lurk_movement_def {
  lurk_stamp stamp;
  // None: the narrowest that is as wide as the actor. If there is no such navmesh, the actor goes
  // in a straight line and stops at walls, and lurk_check warns of it.
  lurk_id navmesh;
  // Degrees a second. It slows down while it faces away from its path. With 0, Lurk leaves its
  // facing alone.
  float turn_rate;
  uint32_t opens;       // It opens each door whose layers are all among these.
  lurk_bool steers;     // Round allies, and round others that it is sensing.
  lurk_bool host_moves; // On: Lurk gives an intent, and never writes the actor's pose.
} lurk_movement_def;

// How an actor's order stands.
typedef enum lurk_progress {
  LURK_PROGRESS_IDLE = 0,     // It has no order.
  LURK_PROGRESS_PLANNING = 1, // It stands, waiting for a path.
  LURK_PROGRESS_WALKING = 2,  // It follows its path.
  LURK_PROGRESS_AT_LINK = 3,  // It waits for lurk_finish_link.
  LURK_PROGRESS_STUCK = 4,    // It has reported `blocked`, and goes on if a way opens.
  LURK_PROGRESS_ARRIVED = 5,  // It has no order, and is within its radius of where it arrived.
  LURK_PROGRESS_SHOVED = 6,   // It has no order, and lurk_shove is carrying it.
} lurk_progress;

// What the actor wanted to do in the last step.
typedef struct lurk_intent {
  lurk_id link;       // The one that it waits at or is crossing, or none.
  lurk_id navmesh;    // The one that it walks on, or none.
  lurk_vec3 velocity; // Held for a step as long as the last, it does not pass the next corner.
  lurk_vec3 facing;   // The way that it wants to face.
  lurk_vec3 next;     // The corner that it heads for, or the far end of its link.
  uint32_t progress;  // A lurk_progress.
  lurk_vec3 goal;     // Of its latest order.
  uint32_t reserved;
} lurk_intent;

// One stop of a patrol. It is passed whole, so it will gain no members.
typedef struct lurk_patrol_point {
  lurk_vec3 position; // Where the actor stands.
  lurk_vec3 look;     // The way to face while it waits there. Zero: the way that it came.
  float wait;         // Seconds. Negative: as its kind says.
} lurk_patrol_point;

// Many intents at once, written straight into the game's own arrays or structs. An array may be
// null.
typedef struct lurk_intents_def {
  lurk_stamp stamp;
  const lurk_id *actors; // Whose intents are wanted.
  lurk_vec3 *velocities; // As in lurk_intent, like the next.
  lurk_vec3 *facings;
  uint32_t count; // Of the actors.
  // Bytes from one element to the next. By default the arrays are packed.
  uint32_t actor_stride, velocity_stride, facing_stride;
} lurk_intents_def;

static inline lurk_movement_def lurk_default_movement(const lurk_world *world) {
  lurk_movement_def def;
  lurk_init_def(world, LURK_DEF_MOVEMENT, &def, sizeof def);
  return def;
}

static inline lurk_intents_def lurk_default_intents(const lurk_world *world) {
  lurk_intents_def def;
  lurk_init_def(world, LURK_DEF_INTENTS, &def, sizeof def);
  return def;
}

// Sets how an actor gets about. One that was never given a def has the defaults.
LURK_API lurk_status lurk_set_movement(lurk_world *world, lurk_id actor,
                                       const lurk_movement_def *def);

// The actor's def, to edit and set again.
LURK_API lurk_status lurk_get_movement_sized(lurk_world *world, lurk_id actor,
                                             lurk_movement_def *def, size_t size);
static inline lurk_status lurk_get_movement(lurk_world *world, lurk_id actor,
                                            lurk_movement_def *def) {
  return lurk_get_movement_sized(world, actor, def, sizeof *def);
}

// Sends the actor to `goal`, until the walk that is left is `distance` or less: an `arrived` event.
// A goal too near a wall to stand on is reached from the nearest place, if that is within 1.5
// times the navmesh's radius and in view of it. If there is no way, the actor goes as near as it
// can, reports `blocked` once, and goes on when a way opens.
//
// An actor that steers also arrives when it is up against allies who have stopped for the same
// goal, or one who stands on it. A chaser is the exception: with a `distance` over 0 and a goal on
// someone that it senses and who is no ally, it arrives only within `distance`. It works its way
// round its allies, and if it finds no room it waits behind them, with one `blocked` event.
//
// A new order replaces the old, and is cheap enough to give in every step of a chase. One whose
// goal is within the actor's radius of the last is not reported as blocked again. A brain that is
// not suspended may replace the order with its own.
LURK_API lurk_status lurk_go_to(lurk_world *world, lurk_id actor, lurk_vec3 goal, float distance);

// Cancels the order, if there is one, with no event. Like a new order, it does not take an actor
// off a link: one that glides goes on to the far end, and one that waits goes on waiting. A pose
// from the game ends a glide, and removing the link ends a wait.
LURK_API lurk_status lurk_stop(lurk_world *world, lurk_id actor);

// Turns the actor, at its turn rate, to the facing that leads from where it is to `place`. It keeps
// facing there for as long as its present order lasts, so it can walk sideways or backwards. A new
// order or lurk_stop ends the look, and levels a facing that the look tilted.
LURK_API lurk_status lurk_look_at(lurk_world *world, lurk_id actor, lurk_vec3 place);

// Multiplies the speed at which it follows orders, by 0 to 100. It is 1 at first.
LURK_API lurk_status lurk_set_pace(lurk_world *world, lurk_id actor, float pace);

// Knockback: cancels the order, and carries the actor by `offset` along the ground over `seconds`,
// without turning it. It stops at walls and ledges. A new order or lurk_stop ends it, so the stock
// states wait until it is over.
LURK_API lurk_status lurk_shove(lurk_world *world, lurk_id actor, lurk_vec3 offset, float seconds);

// For a state that must know where the actor will be. In this step's movement it goes at most
// `length`, does not steer, and keeps to the path that lurk_get_path gives now, or with no navmesh,
// to the line to its goal. With 0 it does not turn either.
LURK_API lurk_status lurk_limit_stride(lurk_world *world, lurk_id actor, float length);

// Whether the actor has an order that it has not yet finished, blocked or not.
LURK_API lurk_status lurk_is_going(lurk_world *world, lurk_id actor, bool *going);

// Says that the game has played the move after a `link` event. Unless the game moves the actor,
// this also puts it at the link's far end. It is an error if the actor is not waiting at a link.
LURK_API lurk_status lurk_finish_link(lurk_world *world, lurk_id actor);

// The actor's intent. A game that moves the actor itself applies this after each step.
LURK_API lurk_status lurk_get_intent_sized(lurk_world *world, lurk_id actor, lurk_intent *intent,
                                           size_t size);
static inline lurk_status lurk_get_intent(lurk_world *world, lurk_id actor, lurk_intent *intent) {
  return lurk_get_intent_sized(world, actor, intent, sizeof *intent);
}

// The same for many. If any id is bad, nothing is written.
LURK_API lurk_status lurk_get_intents(lurk_world *world, const lurk_intents_def *intents);

// What is left of the actor's path: where it stands, and then its corners. None if it has no path.
LURK_API lurk_status lurk_get_path_sized(lurk_world *world, lurk_id actor, lurk_path *path,
                                         size_t size);
static inline lurk_status lurk_get_path(lurk_world *world, lurk_id actor, lurk_path *path) {
  return lurk_get_path_sized(world, actor, path, sizeof *path);
}

// Replaces the points that the actor's brain patrols: none, or up to LURK_MAX_PATROL_POINTS.
// lurk_check warns of any that it cannot reach.
LURK_API lurk_status lurk_set_patrol(lurk_world *world, lurk_id actor, const lurk_vec3 *points,
                                     uint32_t count);

// Lists those points.
LURK_API lurk_status lurk_get_patrol(lurk_world *world, lurk_id actor, lurk_vec3 *points,
                                     uint32_t capacity, uint32_t *count);

// Gives one of those points, counted from 0, a look and a wait of its own, or moves it.
LURK_API lurk_status lurk_set_patrol_point(lurk_world *world, lurk_id actor, uint32_t index,
                                           lurk_patrol_point point);

// One of those points, with its look and wait.
LURK_API lurk_status lurk_get_patrol_point(lurk_world *world, lurk_id actor, uint32_t index,
                                           lurk_patrol_point *point);

#endif
