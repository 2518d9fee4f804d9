// What a loaded scene holds.
#ifndef LURK_SCENE_STATE_H
#define LURK_SCENE_STATE_H

#include <jansson.h>
#include <lurk/lurk.h>
#include <lurk/scene.h>

// A new value for one field of a def.
typedef struct lks_patch {
  const lurk_field *field;
  unsigned char bytes[sizeof(lurk_quat)];
} lks_patch;

typedef struct lks_action lks_action;
typedef lurk_status lks_play_fn(lurk_world *world, const lks_action *action);

// One thing that the script does. An entry with several verbs gives several actions.
struct lks_action {
  lks_play_fn *play; // Null for a note.
  double time;
  uint64_t tick;  // It plays just before this one.
  uint32_t entry; // Its place in the file's script.
  uint32_t order; // Its place among all the actions, as written.
  lurk_id subject;
  lurk_id other; // A second actor that it needs, or none.
  union {
    lks_patch patch;
    lurk_vec3 vector;
    lurk_noise_def noise;
    const char *note;
    struct {
      lurk_vec3 goal;
      float within;
    } walk;
    struct {
      uint32_t team, other, attitude;
      bool mutual;
    } regard;
  } as;
};

// A growing array. All zero is empty.
typedef struct lks_list {
  void *items;
  size_t count, capacity;
} lks_list;

struct lurk_scene {
  lurk_world *world;
  lurk_scene_info info;
  const char *path;
  lurk_scene_actor *actors;
  lurk_scene_solid *solids;
  json_t *actor_numbers; // From name to index.
  lks_list actions;      // Of lks_action, in playing order.
  size_t next_action;
  lks_list notes;               // Of const char *: those of the note actions, in the same order.
  size_t first_note, next_note; // Those between came just before the latest tick.
  uint64_t notes_tick;          // The tick that they belong to.
  lks_list warnings;            // Of const char *.
  lks_list blocks;              // Of void *: everything else to free.
};

// floor(seconds * rate), as it comes out for the decimal numbers that were written.
double lks_whole_ticks(double seconds, double rate);

#endif
