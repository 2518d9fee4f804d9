// The pieces of evidence, who looks for them, and who has found which.
#ifndef LK_EVIDENCE_H
#define LK_EVIDENCE_H

#include "base/ids.h"
#include "geometry/points.h"
#include "lurk/evidence.h"
#include "perception/glances.h"

// One that the game added. A body has none.
typedef struct lk_exhibit {
  lurk_evidence_def def;
  lurk_id opener; // Of a door that an actor opened, and its team then.
  uint32_t opener_team;
} lk_exhibit;

// An actor's sense. It is all zero for one without.
typedef struct lk_vigil {
  uint32_t finds;
  float interval, memory;
} lk_vigil;

typedef struct lk_discovery {
  lurk_finding find; // But for its age.
  double time;
} lk_discovery;

// A piece is numbered by its exhibit's slot, or by its dead actor's with this added.
enum { LK_BODY_PIECE = 1 << LK_INDEX_BITS };

// A side is a team, or for an actor with none, its slot with this added.
#define LK_LONE_SIDE ((uint64_t)1 << 32)
enum { LK_SIDE_BITS = 33 };

// A piece that is there to be found in this step.
typedef struct lk_lure {
  lurk_vec3 point, place; // Its first sight point, and where a finder is told that it is.
  lurk_id subject;        // The body or the exhibit.
  uint32_t piece, clue;
  bool is_fresh; // A body that fell in the last step.
} lk_lure;

typedef struct lk_evidence {
  lk_ids ids;
  LK_ARRAY(lk_exhibit) exhibits;
  LK_ARRAY(uint64_t) known; // A piece and a side that has found it, in order.

  // By actor slot, up to the capacity of `vigils`.
  LK_ARRAY(lk_vigil) vigils;
  LK_ARRAY(lk_discovery) discoveries;
  uint32_t vigil_count;

  // Caches and scratch.
  lk_indices dead; // Everyone who is, and perhaps some who no longer are, if `has_dead`.
  bool has_dead;
  LK_ARRAY(lk_lure) lures;
  lk_vectors points;
  lk_grid grid;
  lk_glances glances; // Tagged with their lures.
} lk_evidence;

// Keeping it: evidence.c.

bool lk_reserve_vigils(lk_context *context, lk_evidence *evidence, uint32_t count);
void lk_set_vigil(lk_evidence *evidence, uint32_t actor, const lurk_vigilance_def *def);
void lk_release_evidence(lk_context *context, lk_evidence *evidence);

static inline lk_vigil lk_vigil_of(const lk_evidence *evidence, uint32_t actor) {
  return actor < evidence->vigils.capacity ? evidence->vigils.at[actor] : (lk_vigil){0};
}

bool lk_has_found(const lurk_world *world, uint32_t actor, uint32_t piece);

// There must be room for one more in `known`.
void lk_mark_found(lurk_world *world, uint32_t actor, uint32_t piece);

// For an actor that is reset or removed: its body is gone, and so is what it alone had found.
void lk_clear_finds(lurk_world *world, uint32_t actor);

// Call when a solid has been switched on, and when an actor has switched one off.
void lk_note_shutting(lurk_world *world, lurk_id door);
void lk_note_opening(lurk_world *world, lurk_id door, uint32_t opener);

// Looking for it: finding.c.

// False if an exhibit's slot is free, or its door is shut or gone, or a body cannot be seen.
bool lk_lure_of(const lurk_world *world, uint32_t piece, lk_lure *lure);

// The stage before perception, which takes up the stimuli that this queues. If memory runs out,
// nothing has been found.
lurk_status lk_find_evidence(lurk_world *world, double seconds);

// Showing it: show_evidence.c.

// Appends to an explanation's text.
void lk_word_evidence(const lurk_world *world, uint32_t actor, uint32_t target, char *text);

struct lk_pen;
// As one actor's team has it, or with LK_NO, anyone.
void lk_draw_evidence(struct lk_pen *pen, uint32_t actor);

// Whether anyone has found a piece.
bool lk_is_found(const lk_evidence *evidence, uint32_t piece);

#endif
