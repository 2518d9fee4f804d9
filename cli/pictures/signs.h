// What the enemies make of things: awareness, news, evidence, searches and turns. A function that
// returns false has said why.
#ifndef LURK_CLI_SIGNS_H
#define LURK_CLI_SIGNS_H

#include "painter.h"

// A meter over the actor, with "?" or "!" for its level. Nothing while it is aware of nobody.
void draw_awareness(painter *p, lurk_id id, const lurk_actor_def *actor);

// Where a lost target could be.
bool draw_searches(painter *p);

// An arrow from a teller to the one that it told. `alpha` fades it.
void draw_telling(painter *p, lurk_vec3 from, lurk_vec3 to, uint32_t alpha);

// Such an arrow for all the news that is still held.
bool draw_news(painter *p);

bool draw_evidence(painter *p);
bool draw_turns(painter *p);

#endif
