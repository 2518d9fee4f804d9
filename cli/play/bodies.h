// Questions about the bodies and solids of a scene.
#ifndef LURK_CLI_PLAY_BODIES_H
#define LURK_CLI_PLAY_BODIES_H

#include "plane.h"

typedef struct body {
  lurk_id id;
  lurk_actor_def def;
  lurk_vitals vitals;
  const char *state; // "" if it has no brain.
} body;

// False if the actor is not in the world.
bool get_body(const session *s, lurk_id id, body *b);

// These go through all that are in the world: for (uint32_t i = 0; next_body(s, &i, &b);)
bool next_body(const session *s, uint32_t *index, body *b);
bool next_solid(const session *s, uint32_t *index, lurk_id *id, lurk_solid_info *solid);

// The index to start from so as to leave out the level's walls, which are dear to ask about.
uint32_t first_prop(const session *s);

bool knows_prey(const session *s, lurk_id actor);
bool is_hostile_to(const session *s, const body *b, const body *other);

// Whether the two overlap in height, as all do in 2D.
bool share_a_floor(const session *s, const body *a, const body *b);

// From the edge of a body to the box round a solid. Negative if they overlap.
double gap_to_solid(const session *s, const body *b, const lurk_solid_info *solid);

// The first thing on a line with one of these LURK_BLOCKS_* flags, leaving out the solids of two
// actors or none.
lurk_hit first_obstacle(const session *s, lurk_line line, uint32_t blocks, lurk_id actor,
                        lurk_id other);

#endif
