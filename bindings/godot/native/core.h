// What one LurkCore holds.
#ifndef LURK_GODOT_CORE_H
#define LURK_GODOT_CORE_H

#include "engine.h"
#include "lurk/lurk.h"

enum { FACE_NODE, FACE_VELOCITY, FACE_GIVEN };
enum { PHASE_ENTER, PHASE_UPDATE, PHASE_EXIT };
enum { EVENT_KEYS = 6 };

typedef struct stage_hook {
  gd_variant callable;
  lurk_id id;
} stage_hook;

// All zero at first. A topic's file owns its part, and release_core frees each.
typedef struct core {
  GDExtensionObjectPtr object;
  lurk_world *world;
  float units_per_metre;
  bool is_3d;
  bool is_quiet;
  bool is_closing; // No Callable is called any longer.
  lurk_message error;

  // Of a core with no world.
  lurk_chart *chart;
  lurk_machine *machine;

  struct state_hook *state_hooks;
  stage_hook occluder, classifier;
  struct tracker *tracker;
  struct wall_watch *wall_watch;
} core;

// Keeps the message for get_error, and unless the core is quiet, pushes it as an error.
void report(core *self, const char *method, const char *message);

void release_state_hooks(core *self);
void release_tracker(core *self);

void drop_state_hooks(core *self, const lurk_chart *chart);
void untrack_actor(core *self, lurk_id actor);

void register_constants(GDExtensionClassLibraryPtr library, const gd_opaque *class_name);

#endif
