// For each set of eight lanes, their numbers in order, one to a byte from the lowest.
#ifndef LK_LANES_ORDER_H
#define LK_LANES_ORDER_H

#include <stdint.h>

#define LK_ONES(m) ((((m)*0x08040201u) >> 3 & 0x11111111u) * 0x11111111u >> 28)
#define LK_LANE(m, i) ((uint64_t)((m) >> (i)&1u) * (i) << 8 * LK_ONES((m) & ((1u << (i)) - 1)))
#define LK_ORDER1(m)                                                                               \
  (LK_LANE(m, 1) | LK_LANE(m, 2) | LK_LANE(m, 3) | LK_LANE(m, 4) | LK_LANE(m, 5) | LK_LANE(m, 6) | \
   LK_LANE(m, 7))
#define LK_ORDER4(m) LK_ORDER1(m), LK_ORDER1((m) + 1), LK_ORDER1((m) + 2), LK_ORDER1((m) + 3)
#define LK_ORDER16(m) LK_ORDER4(m), LK_ORDER4((m) + 4), LK_ORDER4((m) + 8), LK_ORDER4((m) + 12)
#define LK_ORDER64(m)                                                                              \
  LK_ORDER16(m), LK_ORDER16((m) + 16), LK_ORDER16((m) + 32), LK_ORDER16((m) + 48)

static const uint64_t lk_lane_orders[256] = {LK_ORDER64(0u), LK_ORDER64(64u), LK_ORDER64(128u),
                                             LK_ORDER64(192u)};

#endif
