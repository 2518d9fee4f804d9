// What every part of loading shares: the scene being filled, memory for it, and errors.
//
// A loading function returns false once it has set the error, and its callers pass that on.
#ifndef LURK_SCENE_LOADER_H
#define LURK_SCENE_LOADER_H

#include "state.h"
#include "text/c_locale.h"

#if defined(__GNUC__) && !defined(_WIN32)
#define LKS_PRINTF(string, first) __attribute__((format(printf, string, first)))
#else
#define LKS_PRINTF(string, first)
#endif

#define LKS_COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct lks_loader {
  lurk_scene *scene;
  lurk_world *world;
  lurk_world_def settings; // Of the world.
  json_t *solid_numbers;   // From name to index, or to null where solids share the name.
  json_t *changed_solids;  // Its keys are the names of the solids that the script changes.
  json_t *kind_numbers;    // From name to index in `blueprints`.
  lks_list blueprints;     // Of the kinds that have been read.
  json_t *wave_sizes;      // From the stem of spawned actors' names to the last number given.
  uint32_t next_spawn;     // The number of the first actor whose spawn is yet to be read.
  json_t *prop_numbers[LKS_SORT_COUNT];   // As for solids.
  uint32_t next_addition[LKS_SORT_COUNT]; // The first prop whose script entry is yet to be read.
  struct lks_tiled_level *tiled;          // The level, if it is a Tiled map.
  const char *walls;                      // The host's choice of markings, or null.
  size_t solid_room;                      // In the scene's list.
  json_t *origins; // From a path such as "actors[3]" to the map's object, or to "" for the map.
  json_t *placed;  // Its keys are the addresses of the map's objects that the scene has taken.
  lurk_status status;
  lurk_message error;
} lks_loader;

// For work that a loaded scene put off. `lks_finish` gives the status, and leaves any error with
// the scene.
lks_loader lks_resume(lurk_scene *scene);
lurk_status lks_finish(const lks_loader *loader);

// Writes a message, if there is somewhere to put it.
void lks_say(lurk_message *message, const char *format, ...) LKS_PRINTF(2, 3);

// Copies a result of `size` bytes into the caller's `room`, and zeroes the rest. False for null.
bool lks_copy_out(void *to, size_t room, const void *from, size_t size);

// For a public call that was given a null.
lurk_status lks_refuse_null(lurk_scene *scene, const char *function);

// Sets the error to "FILE: cause", or to "FILE:LINE: cause" when `line` is not 0.
void lks_set_error(lks_loader *loader, const char *file, size_t line, const char *format, ...)
    LKS_PRINTF(4, 5);

// The same as an expression that is false, for `return`.
#define LKS_FAIL_IN(...) (lks_set_error(__VA_ARGS__), false)

// Sets the status, and an error that names no file. It is false too.
#define LKS_REFUSE(loader, why, ...)                                                               \
  (lks_say(&(loader)->error, __VA_ARGS__), (loader)->status = (why), false)

// Passes LURK_OK. Otherwise fails with "FILE: " and the world's own message.
bool lks_accepted_in(lks_loader *loader, const char *file, lurk_status status);

// Sets the error, and returns false.
bool lks_out_of_memory(lks_loader *loader);

// Keeps "FILE: text" as a warning.
bool lks_warn(lks_loader *loader, const char *file, const char *format, ...) LKS_PRINTF(3, 4);

// Each of these gives null once it has set the error. Memory comes zeroed.
void *lks_allocate(lks_loader *loader, size_t count, size_t size); // For the caller to free.
void *lks_keep(lks_loader *loader, size_t count, size_t size);     // Freed with the scene.
char *lks_keep_text(lks_loader *loader, const char *text);         // Freed with the scene.

// Adds `count` items of `size` bytes to a list, and returns the first. Null as above.
void *lks_append(lks_loader *loader, lks_list *list, size_t count, size_t size);

#endif
