// Casting the shadows of a group of 2D fans. Part of all.h.
//
// Each stage is a long chain of dependent steps, so it runs over many fans before the next begins,
// and the processor overlaps them.

// For a fan with more than one round of pieces in view.
LK_STAGE void shade_in_rounds(const lk_solids *solids, const shadows *all, const lk_points *picks) {
  for (size_t first = 0; first < all->count && all->fan->count > 0; first += ROUND) {
    shadows round = {all->fan, all->pieces + first, all->numbers,
                     LK_MIN(all->count - first, ROUND)};
    oddities odd = {0, 0};
    for (size_t at = 0; at < round.count; at += LK_WIDE) {
      oddities eight = work_out_shadows(solids->slabs.at, round.pieces + at, eye_of(round.fan),
                                        round.numbers + at, LK_MOST_SHADOWS);
      odd.hollow |= eight.hollow;
      odd.swallowing |= eight.swallowing;
    }
    shade(solids, &round, picks, odd, WITH_POINTS);
  }
}

// The shadows of several fans, end to end, so that no lane is wasted between them.
typedef struct casting {
  _Alignas(32) float numbers[NUMBERS * LK_MOST_SHADOWS];
  float eye_x[LK_MOST_SHADOWS], eye_y[LK_MOST_SHADOWS];
  uint32_t layers[LK_MOST_SHADOWS];
  // The oddities, a bit for each shadow.
  uint8_t hollow[LK_MOST_SHADOWS / LK_WIDE], swallowing[LK_MOST_SHADOWS / LK_WIDE];
  shadows rounds[LK_MOST_FANS];
  size_t count, round_count;
  float reach; // The longest of its fans'.
} casting;

LK_LANES void store_eyes(casting *all, size_t at, eyes from) {
  f8_store(all->eye_x + at, from.x);
  f8_store(all->eye_y + at, from.y);
  f8_store(all->layers + at, from.layers);
}

// Lists the pieces in view of as many fans as fit, and returns the first that is left.
LK_STAGE lk_fan *start_casting(const lk_solids *solids, lk_nearby *nearby, lk_fan *fan,
                               const lk_fan *end, const lk_points *picks, casting *all) {
  size_t count = 0;
  shadows *next = all->rounds;
  all->reach = 0;
  for (; fan < end && count + ROUND + LK_WIDE <= LK_MOST_SHADOWS; fan++) {
    if (fan->count == 0) continue;
    uint32_t *pieces = nearby->in_view + count;
    size_t in_view = list_in_view(nearby, fan, pieces);
    *next = (shadows){fan, pieces, all->numbers + count, in_view};
    if (in_view > ROUND) {
      f8_store(pieces + in_view, f8_all_ints(*pieces));
      shade_in_rounds(solids, next, picks);
      continue;
    }
    next += in_view > 0;
    const eyes from = eye_of(fan);
    store_eyes(all, count, from);
    store_eyes(all, count + LK_WIDE, from);
    if (in_view > 2 * (size_t)LK_WIDE) store_eyes(all, count + 2 * (size_t)LK_WIDE, from);
    all->reach = LK_MAX(all->reach, from.reach);
    count += in_view;
  }
  // The last eight are filled up with a piece that is near anyway, and an eye that minds no layer.
  f8_store(nearby->in_view + count, f8_all_ints(nearby->pieces[0]));
  store_eyes(all, count, (eyes){f8_all(0), f8_all(0), f8_all(0), 0});
  all->count = count;
  all->round_count = (size_t)(next - all->rounds);
  return fan;
}

// Returns whether any is odd.
LK_STAGE bool work_out_casting(const lk_slab *slabs, const lk_nearby *nearby, casting *all) {
  const float reach = all->reach;
  uint32_t any = 0;
  for (size_t at = 0, count = all->count; at < count; at += LK_WIDE) {
    const eyes from = {f8_load(all->eye_x + at), f8_load(all->eye_y + at),
                       f8_load(all->layers + at), reach};
    oddities odd =
        work_out_shadows(slabs, nearby->in_view + at, from, all->numbers + at, LK_MOST_SHADOWS);
    all->hollow[at / LK_WIDE] = (uint8_t)odd.hollow;
    all->swallowing[at / LK_WIDE] = (uint8_t)odd.swallowing;
    any |= odd.hollow | odd.swallowing;
  }
  return any != 0;
}

// Up to a round of bits, from any place.
LK_LANES uint32_t bits_from(const uint8_t *bytes, size_t first, size_t count) {
  uint32_t word = 0;
  for (size_t i = first / LK_WIDE; i * LK_WIDE < first + count; i++)
    word |= (uint32_t)bytes[i] << (i - first / LK_WIDE) * LK_WIDE;
  return word >> first % LK_WIDE & ((1u << count) - 1);
}

// For the chosen rounds, whose picks fit in so many eights.
LK_LANES void shade_short(const lk_solids *solids, const casting *all, const lk_points *picks,
                          uint32_t chosen, int eights) {
  for (; chosen; chosen &= chosen - 1) {
    const shadows *round = &all->rounds[lk_lowest_bit(chosen)];
    lk_fan *fan = round->fan;
    size_t first = fan->first, end = first + fan->count;
    fan->count =
        (uint32_t)(shade_eights(solids, round, picks, first, end, first, eights, ACTORS_ONLY) -
                   first);
  }
}

// How many eights a fan has is hard to guess, so those with as many go together.
LK_STAGE void shade_quickly(const lk_solids *solids, const casting *all, const lk_points *picks) {
  uint32_t any = (uint32_t)((1ull << all->round_count) - 1), over_one = 0, over_most = 0;
  for (size_t i = all->round_count; i-- > 0;) {
    over_one = 2 * over_one + (all->rounds[i].fan->count > LK_WIDE);
    over_most = 2 * over_most + (all->rounds[i].fan->count > MOST_EIGHTS * LK_WIDE);
  }
  shade_short(solids, all, picks, any & ~over_one, 1);
  if (MOST_EIGHTS > 1) shade_short(solids, all, picks, over_one & ~over_most, 2);
  for (; over_most; over_most &= over_most - 1)
    shade(solids, &all->rounds[lk_lowest_bit(over_most)], picks, (oddities){0, 0}, ACTORS_ONLY);
}

LK_STAGE void shade_carefully(const lk_solids *solids, const casting *all, const lk_points *picks) {
  for (const shadows *round = all->rounds; round < all->rounds + all->round_count; round++) {
    size_t first = (size_t)(round->numbers - all->numbers);
    shade(solids, round, picks,
          (oddities){bits_from(all->hollow, first, round->count),
                     bits_from(all->swallowing, first, round->count)},
          WITH_POINTS);
  }
}

LK_KERNEL void cast_shadows(const lk_solids *solids, lk_nearby *nearby, lk_fan *fans,
                            uint32_t count, const lk_points *picks, bool keeps_points) {
  casting all;
  for (lk_fan *fan = fans; fan < fans + count;) {
    fan = start_casting(solids, nearby, fan, fans + count, picks, &all);
    if (work_out_casting(solids->slabs.at, nearby, &all) || keeps_points)
      shade_carefully(solids, &all, picks);
    else
      shade_quickly(solids, &all, picks);
  }
}
