// The world's solids, and the index over their pieces.
//
// A piece is one part of a solid's shape. Solids that have never moved share one tree and the rest
// share another, so that a swinging door never disturbs the level's.
#ifndef LK_SOLIDS_H
#define LK_SOLIDS_H

#include "geometry/bodies.h"
#include "geometry/shape.h"

typedef struct lk_solid {
  lk_shape shape;
  uint32_t layers;
  uint32_t actor; // Or LK_NO.
  uint8_t blocks;
  uint8_t given_shape; // A lurk_shape.
  bool enabled, follows, movable, door;
  bool moving;    // Which tree it is in.
  bool has_depth; // It was given a z in a 2D world.
  float cost;
  uint64_t placed_at; // The count of placings when it was last added or moved.
  uint32_t first_piece;
  uint32_t next_of_actor;
  lurk_vec3 position;
  lurk_quat rotation;
  uint64_t user;
  char *name;
} lk_solid;

typedef struct lk_piece {
  uint32_t solid, part;
  uint32_t next; // Of the same solid, or the next free piece.
} lk_piece;

enum { LK_FIXED, LK_MOVING, LK_TREES };

typedef struct lk_solids {
  lk_context *context;
  const lk_bodies *bodies;
  const lk_kernels *kernels;
  lk_space space;
  lk_ids ids;
  LK_ARRAY(lk_solid) all;
  LK_ARRAY(lk_piece) pieces;
  LK_ARRAY(lk_slab) slabs; // One for each piece, in 2D.
  uint32_t free_piece, free_piece_count;
  lk_tree trees[LK_TREES];
  uint32_t built_count;      // How many pieces the fixed tree had when it was last built whole.
  lk_indices first_of_actor; // One more than the index of each actor's first solid, or 0.
  uint32_t follower_count;
  uint64_t placings; // How many times a solid has been added or moved.
} lk_solids;

// `actor` is the index of the def's actor, or LK_NO.
lurk_status lk_solids_add(lk_solids *solids, const lurk_solid_def *def, uint32_t actor,
                          lurk_id *id);
void lk_solids_remove(lk_solids *solids, uint32_t index);
lurk_status lk_solids_move(lk_solids *solids, uint32_t index, lurk_vec3 position,
                           lurk_quat rotation);

// Call after changing a solid's layers, blocks or enabled.
void lk_solids_refilter(lk_solids *solids, uint32_t index);

// Brings the solids that follow an actor to where it now is.
void lk_solids_follow(lk_solids *solids, uint32_t actor);
void lk_solids_remove_of_actor(lk_solids *solids, uint32_t actor);

lk_box lk_solid_bounds(const lk_solids *solids, uint32_t index);

static inline bool lk_solid_is_at(const lk_solid *solid, lurk_vec3 position, lurk_quat rotation) {
  lurk_quat old = solid->rotation;
  return lk_same(position, solid->position) && rotation.x == old.x && rotation.y == old.y &&
         rotation.z == old.z && rotation.w == old.w;
}

static inline bool lk_is_movable(const lk_solid *solid) {
  return solid->movable || solid->door || solid->moving;
}

static inline lk_phrase lk_solid_name(const lk_solids *solids, uint32_t index) {
  return lk_called(solids->all.at[index].name, "solid", index);
}

void lk_solids_release(lk_solids *solids);

#endif
