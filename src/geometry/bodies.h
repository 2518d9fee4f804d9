// Where each actor is, and how big: the part of an actor that every layer needs.
#ifndef LK_BODIES_H
#define LK_BODIES_H

#include "base/ids.h"
#include "base/text.h"
#include "geometry/kernels.h"
#include "lurk/actors.h"

typedef struct lk_body {
  uint64_t user;
  char *name;
  float radius, height, speed;
  lurk_vec3 level_facing;     // While it faces straight up or down, its last facing that did not.
  double died_at, revived_at; // The latest times. Each is infinity until it has happened.
} lk_body;

enum { LK_POSITIONS, LK_FACINGS, LK_VELOCITIES, LK_POSE_PARTS };

// Every array is indexed by the actor's slot, and has room for LK_NEAR_BLOCK more.
typedef struct lk_bodies {
  lk_space space;
  lk_ids ids;
  lk_vectors positions, facings, velocities; // As given: in 2D, z is kept but means nothing.
  lk_vectors spares[LK_POSE_PARTS];          // A batch is checked into these, which then swap in.
  LK_ARRAY(lk_body) details;
} lk_bodies;

bool lk_bodies_reserve(lk_context *context, lk_bodies *bodies, uint32_t count);
void lk_bodies_release(lk_context *context, lk_bodies *bodies);

static inline uint32_t lk_body_count(const lk_bodies *bodies) { return bodies->ids.slots.count; }

static inline bool lk_was_dead(const lk_bodies *bodies, uint32_t index, double time) {
  return index < LK_UNKNOWN && bodies->details.at[index].died_at <= time &&
         time <= bodies->details.at[index].revived_at;
}

static inline bool lk_is_dead(const lk_bodies *bodies, uint32_t index) {
  return lk_was_dead(bodies, index, DBL_MAX);
}

static inline lurk_vec3 lk_body_position(const lk_bodies *bodies, uint32_t index) {
  return lk_in_space(bodies->space, bodies->positions.at[index]);
}

// For use in place of a point that the game gives. Movement can carry an actor a little farther.
static inline lurk_vec3 lk_body_position_in_bounds(const lk_bodies *bodies, uint32_t index) {
  return lk_round_in_bounds(lk_widen(lk_body_position(bodies, index)));
}

static inline lurk_vec3 lk_body_velocity(const lk_bodies *bodies, uint32_t index) {
  return lk_in_space(bodies->space, bodies->velocities.at[index]);
}

static inline uint64_t lk_body_user(const lk_bodies *bodies, uint32_t index) {
  return index < LK_UNKNOWN ? bodies->details.at[index].user : 0;
}

static inline lk_phrase lk_body_name(const lk_bodies *bodies, uint32_t index) {
  return lk_called(bodies->details.at[index].name, "actor", index);
}

static inline bool lk_is_upright(lk_space space, lurk_vec3 v) {
  return v.x == 0 && lk_part(v, space.side) == 0;
}

// Which way it faces, or with `level`, which way along the ground. Never zero, and of any length.
static inline lk_vec lk_body_facing(const lk_bodies *bodies, uint32_t index, bool level) {
  lurk_vec3 facing = bodies->facings.at[index];
  if (bodies->space.is_3d && !level) return lk_widen(facing);
  if (lk_is_upright(bodies->space, facing)) facing = bodies->details.at[index].level_facing;
  return lk_on_ground(bodies->space, lk_widen(facing));
}

// The turn that takes the actor's own frame to the world's.
lk_angle lk_body_heading(const lk_bodies *bodies, uint32_t index);

// Where a point in the actor's frame is in the world.
lurk_vec3 lk_body_point(const lk_bodies *bodies, uint32_t index, lk_vec offset);

// The same, if the actor stood at `position`.
lurk_vec3 lk_body_point_from(const lk_bodies *bodies, uint32_t index, lurk_vec3 position,
                             lk_vec offset);

// A zero facing changes nothing.
void lk_body_face(lk_bodies *bodies, uint32_t index, lurk_vec3 facing);

// Writes a batch of poses, or none of them.
lurk_status lk_bodies_set_poses(lk_context *context, lk_bodies *bodies, const lk_kernels *kernels,
                                const lurk_poses_def *poses);

// The index of an actor in a batch that has been accepted.
uint32_t lk_posed_actor(const lurk_poses_def *poses, uint32_t i);

#endif
