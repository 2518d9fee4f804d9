// Methods of LurkCore: how a table describes one, and what its C function gets.
//
// A row names each argument's kind. By the time that the function runs, each has been checked and
// converted into `in`. It leaves its result in `out` or `result`, as the row says, and returns a
// status. A failure is reported for it, and the script then gets false, 0, an empty value or null.
#ifndef LURK_GODOT_CALL_H
#define LURK_GODOT_CALL_H

#include "core.h"

#define TRY(expression)                                                                            \
  do {                                                                                             \
    lurk_status tried = (expression);                                                              \
    if (tried != LURK_OK) return tried;                                                            \
  } while (0)

enum { MOST_PARAMETERS = 6 };

// Each with the member of `value` that it fills. Trailing optional ones may be left out.
typedef enum parameter_kind {
  TAKES_NOTHING,
  TAKES_BOOL,          // flag
  TAKES_ID,            // id: any 64 bits
  TAKES_COUNT,         // count
  TAKES_INT,           // integer
  TAKES_FLOAT,         // real
  TAKES_DOUBLE,        // number
  TAKES_TEXT,          // text
  TAKES_OPTIONAL_TEXT, // text: null for null or ""
  TAKES_VECTOR,        // vector
  TAKES_ROTATION,      // rotation
  TAKES_POINTS,        // span of lurk_vec3
  TAKES_BYTES,         // span
  TAKES_IDS,           // span of lurk_id
  TAKES_DEF,           // def, laid over the defaults
  TAKES_OPTIONAL_DEF,  // def, or null
  TAKES_DICTIONARY,    // variant
  TAKES_CALLABLE,      // variant
  TAKES_OBJECT,        // id: the instance id of a live object
  TAKES_ANY,           // variant
  TAKES_CHART,         // chart
  TAKES_MACHINE,       // machine
} parameter_kind;

typedef enum result_kind {
  GIVES_SUCCESS,
  // From `out`.
  GIVES_BOOL,
  GIVES_ID,
  GIVES_COUNT,
  GIVES_FLOAT,
  GIVES_DOUBLE,
  GIVES_TEXT,
  // From `result`.
  GIVES_ANY,
  GIVES_DICTIONARY,
  GIVES_DICTIONARIES,
  GIVES_BYTES,
  GIVES_IDS,
} result_kind;

typedef struct span {
  const void *items; // Null when it is empty.
  uint32_t count;
} span;

// What a `variant` or a span points to may be the script's own, so read it before any hook runs.
typedef union value {
  span span;
  bool flag;
  lurk_id id;
  uint32_t count;
  int32_t integer;
  float real;
  double number;
  const char *text;
  lurk_vec3 vector;
  lurk_quat rotation;
  void *def;
  const gd_variant *variant;
  lurk_chart *chart;
  lurk_machine *machine;
} value;

typedef struct call {
  core *core;
  lurk_world *world;
  value in[MOST_PARAMETERS], out;
  gd_variant result;
  union block *blocks;
  bool has_message; // Otherwise a failure is Lurk's, and so is its message.
  lurk_message message;
} call;

typedef struct parameter {
  const char *name;
  parameter_kind kind;
  lurk_def_type def;
} parameter;

typedef struct method {
  const char *name; // Null ends a table.
  lurk_status (*run)(call *c);
  result_kind gives;
  bool needs_world;
  parameter parameters[MOST_PARAMETERS];
} method;

// clang-format off
#define METHOD(name, gives, ...) {#name, name, GIVES_##gives, true, {__VA_ARGS__}}
#define WORLDLESS(name, gives, ...) {#name, name, GIVES_##gives, false, {__VA_ARGS__}}
#define ARG(kind, name) {#name, TAKES_##kind, LURK_DEF_WORLD}
#define DEF(type) {"def", TAKES_DEF, LURK_DEF_##type}
#define OPTIONAL_DEF(type) {"def", TAKES_OPTIONAL_DEF, LURK_DEF_##type}
#define NO_ARGS {0}
// clang-format on

// Defines a method that only passes these on to its namesake, after the world.
#define FORWARD(name, ...)                                                                         \
  static lurk_status name(call *c) { return lurk_##name(c->world, __VA_ARGS__); }

// Defines get_NAME(id), and set_NAME(id, changes), which lays the changes over the present values.
#define GET_AND_SET(name, def_struct, type)                                                        \
  static lurk_status get_##name(call *c) {                                                         \
    def_struct def;                                                                                \
    TRY(lurk_get_##name(c->world, c->in[0].id, &def));                                             \
    return give_def(c, type, &def, true);                                                          \
  }                                                                                                \
  static lurk_status set_##name(call *c) {                                                         \
    def_struct def;                                                                                \
    TRY(lurk_get_##name(c->world, c->in[0].id, &def));                                             \
    TRY(read_def(c, type, c->in[1].variant, &def));                                                \
    return lurk_set_##name(c->world, c->in[0].id, &def);                                           \
  }

extern const method world_methods[], solid_methods[], sense_methods[], stealth_methods[],
    hook_methods[], machine_methods[], kind_methods[], navigation_methods[], tracking_methods[],
    cell_methods[];

// call.c
void register_methods(GDExtensionClassLibraryPtr library, const gd_opaque *class_name,
                      const method *table);
#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
void complain(call *c, const char *format, ...);
#define refuse(c, ...) (complain(c, __VA_ARGS__), LURK_ERROR_ARGUMENT)
#define out_of_memory(c) (complain(c, "out of memory"), LURK_ERROR_MEMORY)
// Memory that lasts until the method returns, or null.
void *borrow(call *c, size_t count, size_t size);

// arguments.c. `what` names the value in a message.
void complain_of_type(call *c, const char *what, const char *wanted, const gd_variant *given);
#define wrong_type(c, what, wanted, given)                                                         \
  (complain_of_type(c, what, wanted, given), LURK_ERROR_ARGUMENT)
lurk_status read_argument(call *c, const parameter *row, const gd_variant *given, value *to);
lurk_status read_value(call *c, parameter_kind kind, const char *what, const gd_variant *given,
                       value *to);
lurk_status read_packed(call *c, gd_type type, const char *what, const gd_variant *given, span *to);

// defs.c
lurk_status make_def(call *c, lurk_def_type type, void **def);
lurk_status read_def(call *c, lurk_def_type type, const gd_variant *changes, void *def);
lurk_status give_def(call *c, lurk_def_type type, const void *def, bool with_references);

#endif
