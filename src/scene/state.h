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

#define LKS_SLOWEST_RATE 0.001
#define LKS_FASTEST_RATE 10000.0

// The sorts of prop. Saves hold these numbers.
enum { LKS_LAMP, LKS_SMOKE, LKS_EVIDENCE, LKS_SORT_COUNT };

typedef struct lks_blueprint lks_blueprint;
typedef struct lks_role_print lks_role_print;

// One actor of a wave.
typedef struct lks_spawn {
  lurk_scene *scene;
  uint32_t index; // Among the scene's actors.
  bool is_unwatched;
  lurk_vec3 from; // Unless the action has another actor to start from.
  float min_range, max_range;
} lks_spawn;

typedef struct lks_action lks_action;
typedef lurk_status lks_play_fn(lurk_world *world, const lks_action *action);

// One thing that the script does. An entry with several verbs gives several actions.
struct lks_action {
  lks_play_fn *play; // Null for a note.
  double time;
  uint64_t tick;  // It plays just before this one.
  uint32_t entry; // Its place in the file's script.
  uint32_t order; // Its place among all the actions, as written.
  // The actor that it acts on, and a second that it needs: their numbers plus 1, or 0 for none.
  uint32_t actor, other_actor;
  uint32_t doer;       // The same for an actor whose deed the entry says it is.
  uint32_t solid;      // The same for a solid that it acts on.
  uint32_t prop, sort; // And for a prop, with its sort.
  // Their ids, which are filled in as it plays. A solid's is the subject from the start.
  lurk_id subject, other;
  union {
    lks_patch patch;
    lurk_vec3 vector;
    lurk_noise_def noise;
    lurk_call_def call;
    const char *note;
    float amount;
    bool flag;
    uint32_t choice;
    lks_spawn spawn;
    struct {
      const lurk_scene *scene;
      uint32_t index; // Among its props.
    } addition;
    struct {
      const char *state, *reason;
    } request;
    struct {
      const lurk_scene *scene;
      const char *name;
      double value;
    } fact;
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

// What an actor starts out as.
typedef struct lks_role {
  const lks_blueprint *plan; // Null unless the script spawns it.
  const uint32_t *packed;    // Otherwise, its blueprint.
  lurk_id first_id;          // The one that it was loaded with, and that blueprints know it by.
  uint32_t kind_number;      // In the scene's list, if it has a brain.
  lks_size size;             // Here the height is the actor's own, in 2D too.
  lurk_vec3 position;
  bool sees, has_view, is_mortal;
} lks_role;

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

// Parts of the file, other than actors, that a save compares. Saves hold them in this order.
typedef enum lks_section {
  LKS_GROUND,
  LKS_SCRIPT,
  LKS_ATTITUDES,
  LKS_BLOCKING,
  LKS_SEED,
  LKS_CARRIED,
  LKS_WAITS,
  LKS_AMBIENT,
  LKS_SECTION_COUNT
} lks_section;

struct lurk_scene {
  lurk_world *world;
  lurk_scene_info info;
  const char *path;
  lurk_message error;
  lurk_scene_actor *actors;
  lks_role *roles; // For each actor.
  lks_list kinds;  // Of lks_kind.
  lurk_scene_solid *solids;
  bool *is_carried; // For each solid: an actor owns it.
  lurk_scene_link *links;
  lks_list props; // Of lks_prop.
  float ambient;  // As the file gives it.
  lks_navigation navigation;
  json_t *actor_numbers; // From name to index.
  lks_list actions;      // Of lks_action, in playing order.
  size_t next_action;
  lks_list overdue; // Of size_t: spawn actions that have found no place yet, with room for all.
  lks_list notes;   // Of const char *: those of the note actions, in the same order.
  size_t first_note, next_note; // Those between came just before the latest tick.
  uint64_t notes_tick;          // The tick that they belong to.
  lks_list warnings;            // Of const char *.
  lks_list markings;            // Of lurk_scene_marking.
  lks_list blocks;              // Of void *: everything else to free.

  // For saves.
  uint32_t cast_size;  // The file's actors. Any after them were in a save and not in the file...
  uint64_t dropped_at; // ...and were removed after this tick.
  bool is_restored;    // Actors may no longer have their first ids.
  uint64_t file_prints[LKS_SECTION_COUNT];
  lks_role_print *role_prints; // For each of the file's actors. Null until they are needed.
  lks_list mismatches;         // Of lurk_message.
};

static inline lks_action *lks_actions(const lurk_scene *scene) { return scene->actions.items; }
static inline size_t *lks_overdue(const lurk_scene *scene) { return scene->overdue.items; }

// Fills in the ids of the action's actors. False if something that it needs is not there.
bool lks_resolve_action(const lurk_scene *scene, lks_action *action);

// floor(seconds * rate), as it comes out for the decimal numbers that were written.
double lks_whole_ticks(double seconds, double rate);

#endif
