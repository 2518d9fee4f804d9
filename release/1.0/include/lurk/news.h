// News: an actor passes on what it believes to its allies, by shout or by radio.
//
// Whoever takes it in gets a LURK_SENSE_NEWS percept with the caller's position, velocity,
// attitude, error and age. News never grows younger: a listener ignores it unless it is newer than
// what it knows, and forgets it one hearing `memory` after the witness sensed it. So it cannot echo
// round a group. It never stands over anything that the listener senses for itself.
#ifndef LURK_NEWS_H
#define LURK_NEWS_H

#include "defs.h"

// A call reaches only those who have hearing and regard the caller as friendly. It can be a shout
// and a radio call at once. To let others overhear a shout, make a noise too.
typedef struct lurk_call_def {
  lurk_stamp stamp;
  lurk_id caller;    // Who passes the news on.
  lurk_id target;    // Whom the news is about. None for the caller's percept of unknown source.
  float radius;      // Of the shout, which carries as a noise does. 0 for no shout.
  uint32_t layers;   // Of the shout.
  uint32_t channels; // It reaches all who listen on any of these radio channels, however far.
  uint32_t reserved; // Must be 0.
} lurk_call_def;

static inline lurk_call_def lurk_default_call(const lurk_world *world) {
  lurk_call_def def;
  lurk_init_def(world, LURK_DEF_CALL, &def, sizeof def);
  return def;
}

// Sends the caller's percept as it is now, with a `called` event. The next step delivers it, with a
// `told` event for each listener that takes it in. Nothing happens if the caller is dead or has no
// such percept, or if the target has been removed.
LURK_API lurk_status lurk_make_call(lurk_world *world, const lurk_call_def *def);

// Asks for the actor to be one of those who respond to its percept of `target`. It is, unless
// `most` of its allies are already. In the step in which it is told, places are also kept for
// nearer allies who were told with it, so one that is refused then may ask again in the next. News
// of an unknown source, whose `target` is none, is counted by its witness.
//
// An actor responds to one target at most, and keeps its place until it ends its response, dies, is
// reset or removed, or its brain is suspended or replaced. With no such percept it gets no place.
LURK_API lurk_status lurk_respond(lurk_world *world, lurk_id actor, lurk_id target, uint32_t most,
                                  bool *responds);

// Gives up the actor's place. Having none is no error.
LURK_API lurk_status lurk_end_response(lurk_world *world, lurk_id actor);

#endif
