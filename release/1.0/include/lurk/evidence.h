// Evidence: a body, a door left open, or a piece of the game's own, such as blood.
//
// A vigilant actor finds a piece when one of its sensors would see it: range, cone, solids,
// occluders, light and smoke all count, but not whom the sensor watches. That is a `found` event,
// and in the same step a LURK_SENSE_EVIDENCE percept of unknown source at the place. Each team
// finds a piece once, and an actor with no team finds it for itself alone.
#ifndef LURK_EVIDENCE_H
#define LURK_EVIDENCE_H

#include "defs.h"

// The sorts of evidence.
typedef enum lurk_clue {
  // A dead actor that the finder regards as friendly, and that is perceivable and not hidden. It is
  // seen by its sight points. One that is revived and killed again is new.
  LURK_CLUE_BODY = 0,
  // A piece whose `door` is switched off, unless an actor that the finder's team is friendly to
  // opened it. It is seen by its middle. One that is shut and opened again is new.
  LURK_CLUE_DOOR = 1,
  LURK_CLUE_TRACE = 2, // Any other piece.
} lurk_clue;

// Which clues an actor finds: bit i stands for lurk_clue i.
enum { LURK_FIND_BODIES = 1, LURK_FIND_DOORS = 2, LURK_FIND_TRACES = 4, LURK_FIND_ALL = 7 };

// Which evidence an actor finds, and how often it looks.
typedef struct lurk_vigilance_def {
  lurk_stamp stamp;
  uint32_t finds; // LURK_FIND_* flags.
  // Seconds between looks for evidence; 0 is every step. A look finds one piece at most: a body
  // before the rest, and then the nearest. Everyone looks at a new body in the step after its
  // death.
  float interval;
  float memory;      // Seconds that the place of a find is remembered.
  uint32_t reserved; // Must be 0.
} lurk_vigilance_def;

// A trace, or a door that is to be kept shut. A body needs none.
typedef struct lurk_evidence_def {
  lurk_stamp stamp;
  lurk_id door;  // A solid, or none for a trace. Once that is removed, the piece is never found.
  uint64_t user; // The game's own value. It comes back in findings.
  lurk_vec3 position; // Of a trace. Keep it clear of the floor.
  uint32_t reserved;  // Must be 0.
} lurk_evidence_def;

// The latest piece that an actor found.
typedef struct lurk_finding {
  lurk_id subject; // The body, the door's solid, or the trace. It may be stale. None if nothing.
  uint64_t subject_user;
  uint32_t clue;      // A lurk_clue.
  lurk_vec3 position; // Where it was. In 3D, a body's feet or the foot of a door.
  float age;          // Seconds since then: 0 in the step of the find.
  uint32_t count;     // Of all its finds, so that a caller can tell a new one.
} lurk_finding;

static inline lurk_vigilance_def lurk_default_vigilance(const lurk_world *world) {
  lurk_vigilance_def def;
  lurk_init_def(world, LURK_DEF_VIGILANCE, &def, sizeof def);
  return def;
}

static inline lurk_evidence_def lurk_default_evidence(const lurk_world *world) {
  lurk_evidence_def def;
  lurk_init_def(world, LURK_DEF_EVIDENCE, &def, sizeof def);
  return def;
}

// An actor finds nothing until it is given this sense. A null def takes it away.
LURK_API lurk_status lurk_set_vigilance(lurk_world *world, lurk_id actor,
                                        const lurk_vigilance_def *def);

// Adds or removes a piece. Removing one leaves its door as it is.
LURK_API lurk_status lurk_add_evidence(lurk_world *world, const lurk_evidence_def *def,
                                       lurk_id *id);
LURK_API lurk_status lurk_remove_evidence(lurk_world *world, lurk_id evidence);

// Has the actor's team take a piece, or a dead actor, as found already: for a corpse that is part
// of the level, or a door that the game has just opened for one of them.
LURK_API lurk_status lurk_dismiss_evidence(lurk_world *world, lurk_id actor, lurk_id evidence);

// The latest piece that the actor found.
LURK_API lurk_status lurk_get_finding_sized(lurk_world *world, lurk_id actor, lurk_finding *finding,
                                            size_t size);
static inline lurk_status lurk_get_finding(lurk_world *world, lurk_id actor,
                                           lurk_finding *finding) {
  return lurk_get_finding_sized(world, actor, finding, sizeof *finding);
}

#endif
