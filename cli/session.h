// A loaded scene, as every command uses it. A function that fails has said why.
#ifndef LURK_CLI_SESSION_H
#define LURK_CLI_SESSION_H

#include "options.h"

#include <lurk/scene.h>

enum { MOST_GUESTS = 5 };

typedef struct session {
  const char *path;
  lurk_scene *scene;
  lurk_world *world;
  lurk_world_def settings;
  lurk_scene_info info;                 // Its tick is kept up to date.
  lurk_scene_actor guests[MOST_GUESTS]; // Added by the program, and numbered after the scene's.
  lurk_vec3 guest_patrols[MOST_GUESTS][2];
  uint32_t guest_count;
  bool is_3d;
  bool stepping; // The world's log is shown only then. Other errors are reported by their callers.
} session;

// The session must stay where it is until it is closed.
bool open_session(session *s, const options *o);
bool load_session(session *s, const options *o, lurk_message *error); // Prints nothing.
void close_session(session *s);

// How many ticks to run: those of --seconds if it was given, else those of `seconds`.
exit_status count_ticks(const session *s, const options *o, double seconds, uint64_t *ticks);

// Makes the navmeshes that the scene's actors walk on. Stepping does it too.
bool prepare_session(session *s);

bool step_session(session *s);

// The scene time after the latest tick.
double session_time(const session *s);

// Passes LURK_OK. Otherwise prints the world's error.
bool succeeded(const session *s, lurk_status status);
// Whether a call on the scene succeeded. If not, copies its message.
bool scene_accepted(const session *s, lurk_status status, lurk_message *error);

// The actor, solid or link with this `user` value. It is all zero, with a null name, if there is
// none.
lurk_scene_actor actor_of(const session *s, uint64_t user);
lurk_scene_solid solid_of(const session *s, uint64_t user);
lurk_scene_link link_of(const session *s, uint64_t user);

// False unless the actor is there and has been given health.
bool find_health(const session *s, lurk_id actor, float *health);

// False for an actor that is not there.
bool is_dead(const session *s, lurk_id actor);

const char *event_name(const lurk_event *event);

// How many actors are numbered, guests included.
uint32_t count_actors(const session *s);

// Actor number `index`, if it is in the world.
bool get_actor(const session *s, uint32_t index, lurk_actor_def *actor);

// What a `found` event is about: "body", "door" or "trace".
const char *clue_name(const session *s, const lurk_event *event);

// The name of the actor, door, link or trace that is an event's target. Null if it has none.
const char *target_name(const session *s, const lurk_event *event);

#endif
