// Choosing a velocity among other bodies. Everything here is on the ground plane, in world units.
//
// A walker plans a sidestep several times a second. Each time it looks round, it chooses a velocity
// that closes on no body faster than the gap allows, and holds that for as long as is safe. In a
// crush, one stream of allies gives way to the other. If all that fails, it takes others to be
// thinner and thinner until it gets by.
#ifndef LK_STEERING_H
#define LK_STEERING_H

#include "navigation/navmesh.h"

enum { LK_MOST_NEIGHBOURS = 10 };

// Seconds without gaining ground before a walker starts to squeeze by.
#define LK_SQUEEZE_AFTER 1.0

// What a walker keeps from step to step, with what its allies read first. All zero is a fresh
// start.
typedef struct lk_steering {
  lk_xy ahead, bearing; // The helm's, at its last look.
  float standing; // Up to 1 while its stream has the right of way, and to -1 while it gives way.
  bool is_active; // It has looked round, and will keep off others.
  bool is_giving_way; // It goes at `velocity`, and not along its path.
  bool is_held;       // And that gains it little ground.
  bool is_waiting;   // Behind allies, for room to get nearer to its prey or to a goal out of reach.
  bool has_met_wall; // A wall cut that velocity short.
  bool sees_settlers;    // When it last planned, allies had stopped at its goal.
  float until_look;      // Seconds.
  float look_span;       // What that was last set to.
  float until_plan;      // Seconds, from its last look.
  float squeeze;         // From 0 to 1, how much of others' bodies it disregards.
  float patience;        // Its seconds without gaining ground count for 1 / (1 + this).
  lk_xy place, velocity; // Where it was at its last look, and what it chose.
  lk_angle swerve;       // From its path to its sidestep. The sine is 0 for none.
} lk_steering;

typedef struct lk_neighbour {
  lk_xy offset, velocity;
  double distance;
  double touch;            // The distance at which the two bodies touch.
  const lk_steering *mind; // Of an ally that is steering too, and otherwise null.
  uint32_t actor;
  bool is_ally;
  bool is_settled; // An ally that has stopped at the walker's goal, or as near as it could get.
} lk_neighbour;

// The most urgent first.
typedef struct lk_neighbours {
  lk_neighbour at[LK_MOST_NEIGHBOURS];
  uint32_t count;
  bool has_prey; // The walker is to stop short of someone that it senses, and who is no ally.
} lk_neighbours;

typedef struct lk_helm {
  lk_navmesh *mesh;
  lk_pass pass;
  struct lk_mover *mover; // Only for its footing, which a cruise may have left elsewhere.
  lk_vec place;
  uint32_t actor;
  lk_xy ahead;   // Along its path, and of length 1.
  lk_xy bearing; // The same, but past the nearest corners.
  double pace;   // The speed that it would go at if it were alone.
  double radius, speed;
  double seconds; // Of this step.
  double beat;
  double stalled;  // Seconds since it last gained ground.
  double leg;      // How far it is from its next corner...
  double left;     // ...and from where it will stop.
  double short_of; // How far that is from the end of its path.
  bool can_arrive; // Its path leads to its goal.
} lk_helm;

typedef enum lk_advice {
  LK_CARRY_ON, // Nobody is in the way.
  LK_GIVE_WAY, // Take the steering's velocity.
  LK_SETTLE,   // Allies fill the goal, and this is as near as it can get.
} lk_advice;

// The longest that a walker holds a velocity on the way to another, in seconds.
#define LK_EASING_SPAN 0.07

// The seconds for which it may hold any velocity that it chooses, however close others are.
static inline double lk_beat(double radius, double speed, double seconds) {
  return LK_MAX(LK_MIN(0.525 * radius / speed, LK_EASING_SPAN), seconds);
}

// The seconds that a walker keeps between itself and a body in front.
static inline double lk_headway(double radius, double speed, double seconds) {
  return LK_MAX(radius / speed, 2 * lk_beat(radius, speed, seconds));
}

// How many seconds ahead it plans: longer if it takes long to step aside.
static inline double lk_foresight(double radius, double speed) {
  return lk_clamp(8 * radius / speed, 0.6, 2.5);
}

static inline double lk_seconds_since_look(const lk_steering *steering) {
  return (double)steering->look_span - steering->until_look;
}

static inline bool lk_is_time_to_plan(const lk_steering *steering, double seconds) {
  return lk_seconds_since_look(steering) + seconds >= steering->until_plan;
}

// Has it look round and plan in its next step.
static inline void lk_rouse_steering(lk_steering *steering) {
  steering->look_span -= steering->until_look;
  steering->until_look = steering->until_plan = 0;
}

// Call when `until_look` has run out.
lk_advice lk_steer(lk_steering *steering, const lk_helm *helm, const lk_neighbours *others);

// Planning a sidestep: sidestep.c.

// The turn from its path that is best. The sine is 0 for none.
lk_angle lk_plan_sidestep(const lk_steering *steering, const lk_helm *helm,
                          const lk_neighbours *others);

// A straight walk by an offset. A door on the walker's path is no wall, if it can open that.
lk_walk lk_feel_ahead(const lk_helm *helm, lk_xy offset);

// How near the walker is willing to come. It squeezes only past those it has begun on, unless it
// is getting nowhere.
static inline double lk_berth(const lk_steering *steering, const lk_helm *helm,
                              const lk_neighbour *other) {
  bool squeezes =
      helm->stalled > LK_SQUEEZE_AFTER || other->distance < 0.99 * other->touch || !other->is_ally;
  return other->touch * (squeezes && !other->is_settled ? 1 - steering->squeeze : 1);
}

#endif
