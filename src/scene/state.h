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

#define LKS_MAX_BAKES 8

// Of a body. The height is 0 in 2D.
typedef struct lks_size {
  float radius, height;
} lks_size;

typedef struct lks_navmesh_file {
  const char *path;
  lurk_navmesh_def def; // For a mesh file. Its arrays are not set.
} lks_navmesh_file;

// An actor's wait at a link.
typedef struct lks_wait {
  lurk_id link;  // None: it is not waiting.
  uint64_t tick; // It crosses just before this one.
} lks_wait;

// What the file says about getting about, and the navmeshes that have been made from that.
typedef struct lks_navigation {
  lurk_bake_def bake;
  bool may_bake;
  bool one_height; // The file gives the head room, whatever the actors' heights.
  bool bounded;    // The file or its 2D level gives the bounds.
  bool prepared;
  bool walks_straight;           // Baked navmeshes would not help the walkers.
  lks_list files;                // Of lks_navmesh_file. They become the first navmeshes.
  lks_list navmeshes;            // Of lurk_scene_navmesh.
  bool *walks;                   // For each actor.
  lks_list sizes;                // Of lks_size: each that a walker ever has, widest first.
  lks_size bakes[LKS_MAX_BAKES]; // Between them, these hold the sizes that no file serves.
  uint32_t bake_count;
  lks_wait *waits; // For each actor. Null if no link waits.
} lks_navigation;

struct lurk_scene {
  lurk_world *world;
  lurk_scene_info info;
  const char *path;
  lurk_scene_actor *actors;
  lurk_scene_solid *solids;
  lurk_scene_link *links;
  lks_navigation navigation;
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
