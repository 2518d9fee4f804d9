// Defs are the structs that carry options, and field tables describe them.
//
// Always start a def from its lurk_default_* function, which stamps it with its size and fills in
// the defaults for the world's scale (or for metres, if the world is null). After that, zero means
// zero. Lurk copies whatever a def points to before the call returns.
//
// Games need only the lurk_default_* functions. The tables are for editors, loaders and bindings.
#ifndef LURK_DEFS_H
#define LURK_DEFS_H

#include "base.h"

// The first member of every def. Leave it as the defaults function set it.
typedef struct lurk_stamp {
  uint32_t size;   // Of the def, in bytes, as its maker was compiled.
  uint32_t cookie; // Tells the type of the def, and that it was stamped.
} lurk_stamp;

// Names a def: LURK_DEF_SIGHT is lurk_sight_def, and so on.
typedef enum lurk_def_type {
  LURK_DEF_WORLD = 0,
  LURK_DEF_SOLID = 1,
  LURK_DEF_FILTER = 2,
  LURK_DEF_ACTOR = 3,
  LURK_DEF_POSES = 4,
  LURK_DEF_SIGHT = 5,
  LURK_DEF_HEARING = 6,
  LURK_DEF_TOUCH = 7,
  LURK_DEF_NOISE = 8,
  LURK_DEF_DAMAGE = 9,
  LURK_DEF_STIMULUS = 10,
  LURK_DEF_DRAW = 11,
  LURK_DEF_ENEMY = 12,
  LURK_DEF_BAKE = 13,
  LURK_DEF_NAVMESH = 14,
  LURK_DEF_LINK = 15,
  LURK_DEF_MOVEMENT = 16,
  LURK_DEF_INTENTS = 17,
  LURK_DEF_CHART = 18,
  LURK_DEF_STATE = 19,
  LURK_DEF_FACT = 20,
  LURK_DEF_MACHINE = 21,
  LURK_DEF_SPAWN = 22,
  LURK_DEF_HEALTH = 23,
  LURK_DEF_ATTACK = 24,
  LURK_DEF_ANGEL = 25,
  LURK_DEF_VIEW = 26,
  LURK_DEF_EVENT = 27,
  LURK_DEF_AWARENESS = 28,
  LURK_DEF_LAMP = 29,
  LURK_DEF_SMOKE = 30,
  LURK_DEF_SEARCH = 31,
  LURK_DEF_TRAIL = 32,
  LURK_DEF_VIGILANCE = 33,
  LURK_DEF_EVIDENCE = 34,
  LURK_DEF_CALL = 35,
  LURK_DEF_POSE_BUFFERS = 36,
  LURK_DEF_SCENE = 37,
} lurk_def_type;

// How a member of a def is stored, and which values it may take.
typedef enum lurk_field_type {
  LURK_FIELD_BOOL = 0,            // lurk_bool
  LURK_FIELD_COUNT = 1,           // uint32_t, from min to max
  LURK_FIELD_FLOAT = 2,           // float, from min to max
  LURK_FIELD_VEC3 = 3,            // lurk_vec3, each part from min to max, or as by default
  LURK_FIELD_QUAT = 4,            // lurk_quat
  LURK_FIELD_CHOICE = 5,          // uint32_t: an index into `names`
  LURK_FIELD_FLAGS = 6,           // uint32_t: bit i is `names[i]`
  LURK_FIELD_LAYERS = 7,          // uint32_t: any 32 bits
  LURK_FIELD_OPTIONAL_LAYERS = 8, // int64_t: any 32 bits, or LURK_WORLD_LAYERS
  LURK_FIELD_ID = 9,              // lurk_id
  LURK_FIELD_USER = 10,           // uint64_t
  LURK_FIELD_NAME = 11,           // const char *, or null
  LURK_FIELD_POINTER = 12,        // An array, a function or a context
  LURK_FIELD_BYTES = 13,          // uint64_t, from min to max
} lurk_field_type;

// One row of a field table.
typedef struct lurk_field {
  const char *name;         // As in the struct.
  const char *help;         // One line.
  const char *unit;         // "length", "length/s", "s", "degrees", "degrees/s" or "".
  const char *const *names; // Of choices and flags, ended by null. Otherwise null.
  double min, max;          // Inclusive.
  double initial[4];        // The default, in metres: one number, or the parts of a vector.
  uint32_t offset, size;    // In bytes.
  uint32_t type;            // A lurk_field_type.
  lurk_bool scaled;         // Whether the default is multiplied by the world's units_per_metre.
} lurk_field;

// Stamps the `size` bytes at `def` and fills them with defaults. The world may be null.
LURK_API void lurk_init_def(const lurk_world *world, lurk_def_type type, void *def, size_t size);

// Checks a def's stamp and the range of each field, as every call that takes it does.
// `error` may be null.
LURK_API lurk_status lurk_validate_def(lurk_def_type type, const void *def, lurk_message *error);

// The short name of a def, such as "sight" for lurk_sight_def. Null past the last type.
LURK_API const char *lurk_def_name(lurk_def_type type);

// A def's field, counted from 0, or null past the last. The row lives for ever.
LURK_API const lurk_field *lurk_get_field(lurk_def_type type, uint32_t index);

#endif
