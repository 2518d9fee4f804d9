// Kernels over short lists of indices. They compare every pair, and so have few branches to guess.
// Part of all.h.

// The lanes of eight indices that are among a number of eights of others.
LK_LANES uint32_t lanes_among(f8 eight, const uint32_t *others, size_t eights) {
  f8 matched = f8_all(0);
  for (size_t k = 0; k < eights * LK_WIDE; k += LK_WIDE) {
    LK_UNROLL
    for (size_t lane = 0; lane < LK_WIDE; lane++)
      matched = f8_or(matched, f8_same_ints(eight, f8_all_ints(others[k + lane])));
  }
  return f8_signs(matched);
}

LK_LANES bool has_all_of_eights(const uint32_t *found, const uint32_t *wanted, size_t count,
                                size_t eights) {
  uint32_t missing = 0;
  for (size_t i = 0; i < eights * LK_WIDE; i += LK_WIDE)
    missing |= ~lanes_among(f8_load(wanted + i), found, eights) & lanes_in(count - i);
  return missing == 0;
}

LK_KERNEL bool has_all(const uint32_t *found, const uint32_t *wanted, uint32_t count) {
  if (count <= LK_WIDE) return has_all_of_eights(found, wanted, count, 1);
  if (count <= 2 * LK_WIDE) return has_all_of_eights(found, wanted, count, 2);
  return count <= LK_FEW_INDICES &&
         has_all_of_eights(found, wanted, count, (count + LK_WIDE - 1) / LK_WIDE);
}

// An index goes to the place that is the number of those below it.
LK_LANES void sort_eights(const uint32_t *from, uint32_t *to, size_t eights) {
  for (size_t i = 0; i < eights * LK_WIDE; i += LK_WIDE) {
    f8 eight = f8_load(from + i), below = f8_all(0);
    for (size_t k = 0; k < eights * LK_WIDE; k += LK_WIDE) {
      LK_UNROLL
      for (size_t lane = 0; lane < LK_WIDE; lane++)
        below = f8_sub_ints(below, f8_less_ints(f8_all_ints(from[k + lane]), eight));
    }
    uint32_t places[LK_WIDE];
    f8_store(places, below);
    LK_UNROLL
    for (size_t lane = 0; lane < LK_WIDE; lane++) to[places[lane]] = from[i + lane];
  }
}

LK_KERNEL void sort_few(const uint32_t *from, uint32_t count, uint32_t *to) {
  if (count <= LK_WIDE)
    sort_eights(from, to, 1);
  else if (count <= 2 * LK_WIDE)
    sort_eights(from, to, 2);
  else
    sort_eights(from, to, (count + LK_WIDE - 1) / LK_WIDE);
}
