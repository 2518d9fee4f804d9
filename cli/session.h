// A loaded scene, as every command uses it. A function that fails has said why.
#ifndef LURK_CLI_SESSION_H
#define LURK_CLI_SESSION_H

#include "options.h"

#include <lurk/scene.h>
#include <math.h>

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
bool step_session_to(session *s, uint64_t tick);

// The scene time after the latest tick.
double session_time(const session *s);

// Passes LURK_OK. Otherwise prints the world's error.
bool succeeded(const session *s, lurk_status status);
// The same for a call on the scene.
bool scene_succeeded(const session *s, lurk_status status);

// The same, but it copies the message and prints nothing.
bool scene_accepted(const session *s, lurk_status status, lurk_message *error);

// Records parts of the world's own drawing, for one actor or none, to be read with lurk_get_marks.
bool record_marks(const session *s, uint32_t parts, lurk_id actor);

// Whether an actor or a navmesh has a complete path. It prints nothing.
bool find_whole_path(const session *s, lurk_id walker, lurk_vec3 from, lurk_vec3 to,
                     lurk_path *path);

// Whether the look got as far as measuring.
static inline bool reached_gates(const lurk_explanation *why) {
  return why->verdict == LURK_VERDICT_SEEN || why->verdict >= LURK_VERDICT_OUT_OF_RANGE;
}

static inline double distance(lurk_vec3 a, lurk_vec3 b) {
  return hypot(hypot((double)a.x - b.x, (double)a.y - b.y), (double)a.z - b.z);
}

#endif
