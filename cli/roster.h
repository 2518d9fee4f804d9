// Who and what is in a session, and what its events are about.
#ifndef LURK_CLI_ROSTER_H
#define LURK_CLI_ROSTER_H

#include "session.h"

// The actor or solid with this `user` value. It is all zero, with a null name, if there is none.
lurk_scene_actor actor_of(const session *s, uint64_t user);
lurk_scene_solid solid_of(const session *s, uint64_t user);

// False unless the actor is there and has been given health.
bool find_health(const session *s, lurk_id actor, float *health);

// False for an actor that is not there.
bool is_dead(const session *s, lurk_id actor);

bool is_angel(const session *s, lurk_id actor);

// Those of its kind, or the defaults if it has none.
lurk_enemy_def enemy_settings_of(const session *s, lurk_id actor);

// How many actors are numbered, guests included.
uint32_t count_actors(const session *s);

// Actor number `index`, if it is in the world.
bool get_actor(const session *s, uint32_t index, lurk_actor_def *actor);

const char *event_name(const lurk_event *event);

// What a `found` event is about: "body", "door" or "trace".
const char *clue_name(const session *s, const lurk_event *event);

// The name of the actor, door, link or trace that is an event's target. Null if it has none.
const char *target_name(const session *s, const lurk_event *event);

#endif
