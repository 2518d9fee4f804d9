// Describing a struct's members, so that it can be saved as tagged numbers.
#ifndef LK_MEMBERS_H
#define LK_MEMBERS_H

#include "lurk/machines.h"

static inline uint32_t lk_member_width(uint32_t type) {
  if (type == LURK_MEMBER_BYTE || type == LURK_MEMBER_BOOL) return 1;
  return type == LURK_MEMBER_INT32 || type == LURK_MEMBER_FLOAT ? 4 : 8;
}

enum { LK_BYTE_WIDTH = 1, LK_BOOL_WIDTH = 1, LK_INT32_WIDTH = 4, LK_FLOAT_WIDTH = 4 };
enum { LK_INT64_WIDTH = 8, LK_DOUBLE_WIDTH = 8 };

// A member that is one number of the type, or an array or struct of nothing else. Its name is its
// tag in snapshots, so renaming it changes the format.
#define LK_MEMBER(holder, member, type)                                                            \
  {                                                                                                \
#member, offsetof(holder, member), LURK_MEMBER_##type,                                         \
        sizeof(((holder *)0)->member) / LK_##type##_WIDTH                                          \
  }

#endif
