// The world's solids, and the index over their pieces.
//
// A piece is one part of a solid's shape. Solids that have never moved share one tree and the rest
// share another, so that a swinging door never disturbs the level's.
#ifndef LK_SOLIDS_H
#define LK_SOLIDS_H

#include "base/bits.h"
#include "geometry/bodies.h"
#include "geometry/shape.h"

// All of a solid that can change.
typedef struct lk_placement {
  lurk_vec3 position;
  lurk_quat rotation;
  uint32_t layers;
  uint8_t blocks;
  bool enabled, has_moved;
} lk_placement;

typedef struct lk_solid {
  lk_shape shape;
  uint32_t layers;
  uint32_t actor; // Or LK_NO.
  uint8_t blocks;
  uint8_t given_shape; // A lurk_shape.
  bool enabled, follows, movable, door;
  bool has_moved;
  bool moving;    // Which tree it is in.
  bool has_depth; // It was given a z in a 2D world.
  float cost, transmission;
  uint64_t placed_at; // The count of placings when it was added.
  uint32_t first_piece;
  uint32_t next_of_actor;
  lurk_vec3 position;
  lurk_quat rotation;
  lk_box bounds; // Round its pieces. With none, its position.
  uint64_t user;
  char *name;

  // For snapshots.
  uint64_t print;  // A hash of its recipe.
  uint8_t *recipe; // Unless it is of the level.
  uint32_t recipe_size;
  lk_placement origin; // Of one that is: how it began...
  uint64_t key;        // ...and what it is known by.
} lk_solid;

typedef struct lk_keyed {
  uint64_t key, placed_at;
  uint32_t solid;
} lk_keyed;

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
  uint64_t placings; // How many solids have been added.

  // A solid of the level that is removed in play keeps its slot and its shape, to be restored.
  bool is_in_play;
  lk_bits in_level, altered;
  bool is_keyed; // Whether the next two are up to date.
  LK_ARRAY(lk_keyed) keyed;
  uint64_t level_print;
} lk_solids;

// `actor` is the index of the def's actor, or LK_NO.
lurk_status lk_solids_add(lk_solids *solids, const lurk_solid_def *def, uint32_t actor,
                          lurk_id *id);
void lk_solids_remove(lk_solids *solids, uint32_t index);

// The first checks the rotation and makes room, so that the second cannot fail.
lurk_status lk_solids_prepare_move(lk_solids *solids, uint32_t index, lurk_quat rotation);
void lk_solids_move(lk_solids *solids, uint32_t index, lurk_vec3 position, lurk_quat rotation);

// Call after changing a solid's layers, blocks or enabled.
void lk_solids_refilter(lk_solids *solids, uint32_t index);

// Brings the solids that follow an actor to where it now is.
void lk_solids_follow(lk_solids *solids, uint32_t actor);
void lk_solids_remove_of_actor(lk_solids *solids, uint32_t actor);

// For restoring: the halves of adding and removing, which leave the ids alone.

// Makes a solid that is in no slot yet. On failure there is nothing to release.
lurk_status lk_solid_create(lk_solids *solids, const lurk_solid_def *def, uint32_t actor,
                            bool keeps_recipe, lk_solid *solid);
void lk_solid_release(lk_context *context, lk_solid *solid);

// Makes room for this many slots and actors, and for this many parts to be attached or to move.
bool lk_solids_reserve(lk_solids *solids, uint32_t slots, uint32_t actors, uint64_t parts);

// Puts the solid that is in a slot into the index, where it now stands, or takes it out.
void lk_solids_attach(lk_solids *solids, uint32_t index);
void lk_solids_detach(lk_solids *solids, uint32_t index);

// The level: level.c.

void lk_seal_level(lk_solids *solids);
// False if memory ran out.
bool lk_key_level(lk_solids *solids);
// LK_NO if there is none.
uint32_t lk_find_level_solid(const lk_solids *solids, uint64_t key);

static inline lk_placement lk_placement_of(const lk_solid *solid) {
  return (lk_placement){solid->position, solid->rotation, solid->layers,
                        solid->blocks,   solid->enabled,  solid->has_moved};
}

static inline bool lk_solid_is_at(const lk_solid *solid, lurk_vec3 position, lurk_quat rotation) {
  lurk_quat old = solid->rotation;
  return lk_same(position, solid->position) && rotation.x == old.x && rotation.y == old.y &&
         rotation.z == old.z && rotation.w == old.w;
}

static inline bool lk_is_movable(const lk_solid *solid) {
  return solid->movable || solid->door || solid->follows || solid->has_moved;
}

static inline lk_phrase lk_solid_name(const lk_solids *solids, uint32_t index) {
  return lk_called(solids->all.at[index].name, "solid", index);
}

void lk_solids_release(lk_solids *solids);

#endif
