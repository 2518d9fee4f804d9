// Scene and level files. This is a library of its own, lurk::scene, because it reads files and
// depends on Jansson, Assimp and Recast. docs/scenes.md describes the formats.
//
// A scene owns a world, and steps it at a fixed rate while it plays a script. The `user` value of
// each actor, solid and link from the file is its number in the scene plus 1.
//
// A failed call on a scene leaves its message for lurk_get_scene_error. Pointers in results are
// valid until the scene is destroyed, unless a call says otherwise.
#ifndef LURK_SCENE_H
#define LURK_SCENE_H

#include "events.h"
#include "explain.h"
#include "world.h"

// No run is longer than either of these.
#define LURK_MAX_SCENE_SECONDS 1e6
#define LURK_MAX_SCENE_TICKS 100000000u

// No save is larger.
#define LURK_MAX_SAVE_BYTES (2000u << 20)

// A scene takes the last of the game's own event types, to say that its script spawned the actor.
#define LURK_EVENT_SPAWNED LURK_EVENT_LAST

// A loaded file, with its world and its script.
typedef struct lurk_scene lurk_scene;

// How to load a scene.
typedef struct lurk_scene_def {
  lurk_stamp stamp;
  // Gives what a file has no say in (threads, kernels, hooks, the world's allocator) and the
  // defaults for the rest. Null: lurk_default_world.
  const lurk_world_def *world;
  // For a Tiled map, or a scene on one: the markings that make its walls, such as
  // "Trees,class:rock". They take the place of the scene's "walls". Null chooses nothing.
  const char *walls;
  // Unless null, a scene in UTF-8 that stands for the file. That file is then never opened:
  // messages name it, and the files that the scene names are found from its folder.
  const char *text;
  uint32_t text_size; // In bytes.
  uint32_t reserved;  // Must be 0.
} lurk_scene_def;

// A scene as it is now.
typedef struct lurk_scene_info {
  const char *level;  // The path of the level file, or "".
  double rate;        // Ticks a second.
  double seconds;     // How long the scene asks to run.
  uint64_t seed;      // As the file gives it.
  uint64_t tick;      // The latest tick, counted from 1. It is 0 before the first.
  lurk_vec3 min, max; // The bounds: the scene's, else the level's, else a box round everything.
  uint32_t actor_count, solid_count; // With those that are removed, or yet to be spawned.
  uint32_t script_count;             // Entries in the script.
  uint32_t columns, rows;            // Of a level that is a grid. Otherwise 0.
  uint32_t solid_cells;              // How many of the grid's cells are walls.
  uint32_t link_count;
  uint32_t navmesh_count; // Those made so far.
  uint32_t kind_count;    // Those with a brain.
  uint32_t prop_count;    // With those that are removed, or yet to be added.
} lurk_scene_info;

// An actor that the file names.
typedef struct lurk_scene_actor {
  lurk_id id;              // None until the actor is spawned, and stale once it is removed.
  const char *name;        // Outlives the actor, for its closing events.
  const char *kind;        // As the file names it, or "".
  const lurk_vec3 *patrol; // As the file gives it.
  uint32_t patrol_count;
  lurk_bool has_brain;  // Whether its kind has states.
  lurk_bool is_spawned; // The script adds it. These are numbered after the file's "actors".
  lurk_bool is_waiting; // Its time to be spawned has come, and it has found no unwatched place.
} lurk_scene_actor;

// A kind with a brain that the scene added to its world. It has the file's name, or is called
// "KIND/ACTOR" if it is for an actor that changes its kind's brain.
typedef struct lurk_scene_kind {
  lurk_id id;
  const char *name;
  const char *base;     // The kind or stock kind that it derives from.
  const char *start;    // The state that it starts in.
  uint32_t actor_count; // Of the scene's actors that have this very kind.
  uint32_t reserved;
} lurk_scene_kind;

// A solid that the file or its level gives.
typedef struct lurk_scene_solid {
  lurk_id id; // Stale once the solid is removed.
  const char *name;
} lurk_scene_solid;

// A way of marking walls that gave some in a Tiled level.
typedef struct lurk_scene_marking {
  const char *name; // Such as "layer:Walls".
  uint32_t solid_count;
  uint32_t reserved;
} lurk_scene_marking;

// A lamp, a smoke or a piece of evidence.
typedef struct lurk_scene_prop {
  lurk_id id; // None until the script adds it, and stale once it is removed.
  const char *name;
  uint32_t type;      // The lurk_def_type of its def, such as LURK_DEF_LAMP.
  lurk_bool is_added; // The script adds it.
} lurk_scene_prop;

// A link that the file gives.
typedef struct lurk_scene_link {
  lurk_id id;
  const char *name;
  lurk_vec3 from, to;
  double seconds; // How long the scene keeps an actor waiting at it, if the link waits.
  lurk_bool two_way;
  uint32_t reserved;
} lurk_scene_link;

// A navmesh that the scene has read or baked.
typedef struct lurk_scene_navmesh {
  lurk_id id;
  const char *file; // The path that it was read from, or "" if the scene baked it.
  float radius;     // Of the widest body that it serves.
  float height;     // The head room that the scene baked it for, in 3D. Otherwise 0.
} lurk_scene_navmesh;

static inline lurk_scene_def lurk_default_scene(void) {
  lurk_scene_def def;
  lurk_init_def(NULL, LURK_DEF_SCENE, &def, sizeof def);
  return def;
}

// Loads a scene, or a level by itself. A null def means the defaults. On failure *scene is null,
// and `error`, if given, names the file, the line or key, and the cause.
LURK_API lurk_status lurk_load_scene(const char *path, const lurk_scene_def *def,
                                     lurk_scene **scene, lurk_message *error);

// Writes the JSON Schema of scene files, as a list of bytes with no terminator.
LURK_API lurk_status lurk_write_scene_schema(char *text, uint32_t capacity, uint32_t *count);

// Frees a scene and its world. Null is fine. Refused from inside a callback.
LURK_API lurk_status lurk_destroy_scene(lurk_scene *scene);

// Why the latest failed call on this scene failed. Never null; valid until the next failure.
LURK_API const char *lurk_get_scene_error(const lurk_scene *scene);

// The scene's world, to read events from or to change. Do not step or destroy it yourself.
LURK_API lurk_world *lurk_get_scene_world(const lurk_scene *scene);

// Reads the scene's navmesh files, bakes for each size of walker that they do not serve, and gives
// every walker its navmesh. Loading leaves this undone, as it can be slow, and the first
// lurk_step_scene does it if need be. It may add warnings.
LURK_API lurk_status lurk_prepare_scene(lurk_scene *scene);

// A navmesh for a body of this size: the narrowest of the scene's files that serves it, or else one
// that is baked by the scene's settings, once for each size. `height` counts in 3D.
LURK_API lurk_status lurk_make_scene_navmesh(lurk_scene *scene, float radius, float height,
                                             lurk_id *id);

// Plays the script entries that are due, then steps the world by one tick. After a failure it can
// be tried again, and no entry plays twice. The tick counts if the world's time moved on, as it may
// when memory runs out: see lurk_step.
LURK_API lurk_status lurk_step_scene(lurk_scene *scene);

// How many whole ticks fit in `seconds`: floor(seconds * rate), as worked out in decimal, so that
// 4.35 s at 100 a second is 435. Refuses a run past the limits above.
LURK_API lurk_status lurk_count_scene_ticks(lurk_scene *scene, double seconds, uint64_t *ticks);

// Finds an actor by name, removed or not. The id is none until it is spawned. If there is no such
// actor, the error suggests the nearest name.
LURK_API lurk_status lurk_find_scene_actor(lurk_scene *scene, const char *name, lurk_id *id);

// For an actor that a person plays: leaves out, whole, each entry still to come in which it acts.
// Those are the ones that send, stop, place or turn it, make its noises and calls, drop its
// evidence, deal its blows, or say that they are "by" it.
LURK_API lurk_status lurk_take_over_scene_actor(lurk_scene *scene, lurk_id actor);

// Writes a save, as a list of bytes: a snapshot of the world, with the scene's own state as its
// note. It prepares the scene if need be.
LURK_API lurk_status lurk_save_scene(lurk_scene *scene, void *bytes, uint32_t capacity,
                                     uint32_t *count);

// Puts the scene and its world as they were saved. The file may have been edited since, unless
// `strict`. The ids of actors and props change, so list them again. Actors that the file no longer
// has are removed, and listed last for their closing events.
//
// A save that is refused changes nothing. After LURK_ERROR_MEMORY, restore again before going on.
LURK_API lurk_status lurk_restore_scene(lurk_scene *scene, const void *bytes, uint32_t count,
                                        bool strict);

// What did not match in the latest restore, counted from 0. Null past the last, and 1,000 at most.
// The text is valid until the next restore.
LURK_API const char *lurk_get_scene_mismatch(const lurk_scene *scene, uint32_t index);

// The world's hash, with the scene's own waits at links and overdue spawns.
LURK_API lurk_status lurk_get_scene_hash(lurk_scene *scene, uint64_t *hash);

// What the loader found doubtful but not wrong, counted from 0. Null past the last.
LURK_API const char *lurk_get_scene_warning(const lurk_scene *scene, uint32_t index);

// Lists the warnings of lurk_check, less those whose lack the script later makes good by bringing a
// hostile, someone to see or a view.
LURK_API lurk_status lurk_check_scene_sized(lurk_scene *scene, lurk_warning *warnings,
                                            uint32_t capacity, uint32_t *count, size_t size);
static inline lurk_status lurk_check_scene(lurk_scene *scene, lurk_warning *warnings,
                                           uint32_t capacity, uint32_t *count) {
  return lurk_check_scene_sized(scene, warnings, capacity, count, sizeof *warnings);
}

// The notes that the script gave just before the latest tick, counted from 0. Null past the last.
LURK_API const char *lurk_get_scene_note(const lurk_scene *scene, uint32_t index);

// Describes the scene. This and those below return false, and copy nothing, for a null scene or an
// index past the last. Indices count from 0.
LURK_API bool lurk_get_scene_sized(const lurk_scene *scene, lurk_scene_info *info, size_t size);
static inline bool lurk_get_scene(const lurk_scene *scene, lurk_scene_info *info) {
  return lurk_get_scene_sized(scene, info, sizeof *info);
}

// One of its actors, in the order of the file.
LURK_API bool lurk_get_scene_actor_sized(const lurk_scene *scene, uint32_t index,
                                         lurk_scene_actor *actor, size_t size);
static inline bool lurk_get_scene_actor(const lurk_scene *scene, uint32_t index,
                                        lurk_scene_actor *actor) {
  return lurk_get_scene_actor_sized(scene, index, actor, sizeof *actor);
}

// One of its kinds that have a brain.
LURK_API bool lurk_get_scene_kind_sized(const lurk_scene *scene, uint32_t index,
                                        lurk_scene_kind *kind, size_t size);
static inline bool lurk_get_scene_kind(const lurk_scene *scene, uint32_t index,
                                       lurk_scene_kind *kind) {
  return lurk_get_scene_kind_sized(scene, index, kind, sizeof *kind);
}

// One of its solids. The level comes first. The boxes that fill the outside of a grid are not
// listed, and their `user` value is 0.
LURK_API bool lurk_get_scene_solid_sized(const lurk_scene *scene, uint32_t index,
                                         lurk_scene_solid *solid, size_t size);
static inline bool lurk_get_scene_solid(const lurk_scene *scene, uint32_t index,
                                        lurk_scene_solid *solid) {
  return lurk_get_scene_solid_sized(scene, index, solid, sizeof *solid);
}

// One of the ways of marking walls that its Tiled level uses.
LURK_API bool lurk_get_scene_marking_sized(const lurk_scene *scene, uint32_t index,
                                           lurk_scene_marking *marking, size_t size);
static inline bool lurk_get_scene_marking(const lurk_scene *scene, uint32_t index,
                                          lurk_scene_marking *marking) {
  return lurk_get_scene_marking_sized(scene, index, marking, sizeof *marking);
}

// One of its lamps, smokes and pieces of evidence.
LURK_API bool lurk_get_scene_prop_sized(const lurk_scene *scene, uint32_t index,
                                        lurk_scene_prop *prop, size_t size);
static inline bool lurk_get_scene_prop(const lurk_scene *scene, uint32_t index,
                                       lurk_scene_prop *prop) {
  return lurk_get_scene_prop_sized(scene, index, prop, sizeof *prop);
}

// One of its links.
LURK_API bool lurk_get_scene_link_sized(const lurk_scene *scene, uint32_t index,
                                        lurk_scene_link *link, size_t size);
static inline bool lurk_get_scene_link(const lurk_scene *scene, uint32_t index,
                                       lurk_scene_link *link) {
  return lurk_get_scene_link_sized(scene, index, link, sizeof *link);
}

// One of the navmeshes that it has made so far.
LURK_API bool lurk_get_scene_navmesh_sized(const lurk_scene *scene, uint32_t index,
                                           lurk_scene_navmesh *navmesh, size_t size);
static inline bool lurk_get_scene_navmesh(const lurk_scene *scene, uint32_t index,
                                          lurk_scene_navmesh *navmesh) {
  return lurk_get_scene_navmesh_sized(scene, index, navmesh, sizeof *navmesh);
}

#endif
