// The types and conventions that every other header shares.
//
// Errors: a call that can fail returns a status, changes nothing when it fails, and leaves a
// message for lurk_get_error. An `id` output may be null when the caller has no use for it. Any
// other output must be given, unless its comment says otherwise.
//
// Results: they are copied into the caller's memory. A function whose name ends in `_sized` takes
// the size of the caller's struct, so that structs can grow; C callers use the inline wrapper
// beside it. A list comes as (buffer, capacity, count): count is the length of the whole list, of
// which the first `capacity` items are copied. The buffer may be null when the capacity is 0. One
// that is too small is no error, so compare the count with the capacity.
//
// Units: positions, sizes and distances are in the game's own lengths, velocities in lengths a
// second, times in seconds and angles in degrees. A member called `user` is a value of the game's
// own, and `x_user` is that of `x`.
//
// Layers: a set of layers has a bit for each of 32, and two sets match if they share a bit.
//
// Growth: later versions add functions, constants and members at the ends of structs, and change
// none. So a constant for "all" keeps its value, and leaves out later flags. A member or argument
// that holds an enum is a uint32_t, but for arguments of lurk_def_type and lurk_status. A member
// called `reserved` only fills a gap.
//
// Slot order: the order in which things were added, except that a new one may take the place of one
// that was removed.
#ifndef LURK_BASE_H
#define LURK_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The version of these headers. A program that was built with them works with any later library.
#define LURK_VERSION_MAJOR 1
#define LURK_VERSION_MINOR 0
#define LURK_VERSION_PATCH 0
#define LURK_VERSION "1.0.0"

// A plug-in that holds its own copy of Lurk can define this as nothing, or as hidden visibility, so
// as not to export Lurk's functions.
#ifndef LURK_VISIBLE
#if defined(_WIN32) && defined(LURK_BUILD_SHARED)
#define LURK_VISIBLE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define LURK_VISIBLE __attribute__((visibility("default")))
#else
#define LURK_VISIBLE
#endif
#endif

// Marks each function of the libraries. It gives C linkage in C++.
#ifdef __cplusplus
#define LURK_API extern "C" LURK_VISIBLE
#else
#define LURK_API LURK_VISIBLE
#endif

// No coordinate or length that a game gives may be larger than this.
#define LURK_MAX_COORDINATE 1e9f
// The longest name, in bytes.
#define LURK_MAX_NAME 255
// The size of every text buffer in a result, with its terminator. Longer text is cut short.
#define LURK_TEXT_SIZE 512
// A mask of all 32 layers.
#define LURK_ALL_LAYERS 0xFFFFFFFFu
// For a 64-bit layer mask: use the world's.
#define LURK_WORLD_LAYERS (-1)
// As the x of a point that a def may leave out. It is the default there, and an error anywhere
// else.
#define LURK_UNSET (-4e9f)
// The id that names nothing.
#define LURK_NONE UINT64_C(0)

// Everything that Lurk knows about one level. Use a world from one thread at a time.
typedef struct lurk_world lurk_world;

// Names something within its world, such as an actor, solid, sensor or kind. It fits in 53 bits.
// Once the thing is removed its id is stale: an error to use, and never the name of something
// newer.
typedef uint64_t lurk_id;

// A flag in a struct: 0 or 1, and four bytes wide so that structs have no padding.
typedef uint32_t lurk_bool;

// A point or a direction. A 2D world ignores z.
typedef struct lurk_vec3 {
  float x, y, z;
} lurk_vec3;

// A rotation, as a quaternion of any length but zero. (0, 0, 0, 1) is no rotation.
typedef struct lurk_quat {
  float x, y, z, w;
} lurk_quat;

// What a call that can fail returns.
typedef enum lurk_status {
  LURK_OK = 0,
  LURK_ERROR_ARGUMENT = 1,    // A value is out of range, not a number, null or inconsistent.
  LURK_ERROR_ID = 2,          // An id is none, stale or of the wrong kind.
  LURK_ERROR_MEMORY = 3,      // The allocator refused, or the world's memory_limit did.
  LURK_ERROR_LIMIT = 4,       // The world holds as many of these as it can.
  LURK_ERROR_BUSY = 5,        // Not from inside this callback, or not while the thing is in use.
  LURK_ERROR_UNSUPPORTED = 6, // This build or this processor cannot do it.
} lurk_status;

// An error message, for calls that have no world to keep it in.
typedef struct lurk_message {
  char text[LURK_TEXT_SIZE]; // One line, with a terminator.
} lurk_message;

// The version of the library that is linked, such as "1.2.0".
LURK_API const char *lurk_version(void);

// The rotation by `degrees` about `axis`, by the right-hand rule, with the same bits everywhere.
// In 2D the axis is (0, 0, 1), and a positive angle turns +x towards +y. Quarter turns about a
// coordinate axis are exact. Bad input gives the zero quaternion, which every call refuses.
LURK_API lurk_quat lurk_rotation(lurk_vec3 axis, float degrees);

// A vector from its parts. lurk_xy leaves z at 0.
static inline lurk_vec3 lurk_xyz(float x, float y, float z) {
  lurk_vec3 v = {x, y, z};
  return v;
}
static inline lurk_vec3 lurk_xy(float x, float y) { return lurk_xyz(x, y, 0); }

#endif
