// How a field table is written: one row for each setting, in the struct's order.
#ifndef LK_ROWS_H
#define LK_ROWS_H

#include "base/array.h"
#include "base/fields.h"
#include "lurk/lurk.h"

#define FAR LURK_MAX_COORDINATE
#define LONGEST_TIME 1e9f
#define MOST_BYTES 9007199254740991.0 // 2^53 - 1, which JavaScript holds.

// Each row describes a member of the struct that DEF names.
#define ROW(member, kind, text, ...)                                                               \
  {                                                                                                \
    .name = #member, .help = (text), .offset = offsetof(DEF, member),                              \
    .size = sizeof(((DEF *)0)->member), .type = LURK_FIELD_##kind, __VA_ARGS__                     \
  }
#define RANGE(low, high, value) .min = (low), .max = (high), .initial = {value}
#define PLAIN(member, kind, text) ROW(member, kind, text, .unit = "")
#define COUNT(member, value, low, high, text)                                                      \
  ROW(member, COUNT, text, .unit = "", RANGE(low, high, value))
#define NUMBER(member, value, low, high, measure, text)                                            \
  ROW(member, FLOAT, text, .unit = (measure), RANGE(low, high, value))
#define SCALED(member, value, measure, text)                                                       \
  ROW(member, FLOAT, text, .unit = (measure), .scaled = 1, RANGE(0, FAR, value))
#define LENGTH(member, value, text) SCALED(member, value, "length", text)
#define TIME(member, value, text) NUMBER(member, value, 0, LONGEST_TIME, "s", text)
#define VECTOR(member, x, measure, text)                                                           \
  ROW(member, VEC3, text, .unit = (measure), RANGE(-FAR, FAR, x))
#define POINT(member, text) VECTOR(member, 0, "length", text)
#define OPTIONAL_POINT(member, text) VECTOR(member, LURK_UNSET, "length", text)
#define BOOL(member, value, text) ROW(member, BOOL, text, .unit = "", RANGE(0, 1, value))
#define LAYERS(member, value, text)                                                                \
  ROW(member, LAYERS, text, .unit = "", RANGE(0, UINT32_MAX, value))
#define WORLD_LAYERS(member, text)                                                                 \
  ROW(member, OPTIONAL_LAYERS, text, .unit = "", RANGE(-1, UINT32_MAX, LURK_WORLD_LAYERS))
#define CHOICE(member, list, text)                                                                 \
  ROW(member, CHOICE, text, .unit = "", .names = (list), RANGE(0, LK_COUNT(list) - 2, 0))
#define FLAGS(member, list, value, text)                                                           \
  ROW(member, FLAGS, text, .unit = "", .names = (list),                                            \
      RANGE(0, (1u << (LK_COUNT(list) - 1)) - 1, value))
#define STRIDE(member, type, text) COUNT(member, sizeof(type), 0, 1u << 20, text)
#define RESERVED COUNT(reserved, 0, 0, 0, "Must be 0")
#define COST(member, text) NUMBER(member, 1, 1, LK_DEAREST, "", text)
#define SEED COUNT(seed, 0, 0, UINT32_MAX, "Chooses the random numbers")
#define AMOUNT(member, value, text) NUMBER(member, value, 0, FAR, "", text)
#define MEMORY TIME(memory, 3, "How long a lost target is remembered")
#define SHARE(member, value, text) NUMBER(member, value, 0, 1, "", text)
#define MIN_LIGHT SHARE(min_light, 0.1, "It sees nothing of which less light than this is left")

#define BLOCKABLES                                                                                 \
  { "sight", "sound", "movement", NULL }

// Makes the rows called `name` into lk_name_table.
#define TABLE(name) const lk_table lk_##name##_table = {#name, name, LK_COUNT(name), sizeof(DEF)}

#endif
