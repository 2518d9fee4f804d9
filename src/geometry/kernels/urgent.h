// Finding the discs that a walker should steer round. It takes the steps of discs.h in the same
// order and fuses none, so it gives the same bits. Part of all.h.

enum { DISC_FLOATS = sizeof(lk_disc) / sizeof(float) };

LK_LANES f8 f8_unfused_dot(f8 a_x, f8 a_y, f8 b_x, f8 b_y) {
  return f8_add(f8_mul(a_x, b_x), f8_mul(a_y, b_y));
}

LK_LANES uint32_t list_discs_in_focus(const lk_disc *discs, lk_grid_walk *walk,
                                      const lk_lookout *from, uint32_t *places) {
  f8 focus_x = f8_all(from->focus_x), focus_y = f8_all(from->focus_y), range = f8_all(from->range);
  uint32_t count = 0;
  for (lk_grid_walk rows = *walk; lk_grid_next(&rows);) {
    uint32_t at = rows.begin;
    do {
      f8 body[4];
      load_columns(&discs[at].x, DISC_FLOATS, in_order, body);
      f8 x = f8_sub(body[0], focus_x), y = f8_sub(body[1], focus_y), reach = f8_add(range, body[2]);
      uint32_t lanes = f8_signs(f8_less(f8_unfused_dot(x, y, x, y), f8_mul(reach, reach))) &
                       lanes_in(rows.end - at);
      f8_store_packed(places + count, f8_add_ints(f8_all_ints(at), f8_load(in_order)),
                      f8_packing_of(lanes));
      count += f8_count(lanes);
    } while ((at += LK_WIDE) < rows.end);
  }
  return count;
}

LK_LANES f8 urgencies_of(const lk_disc *discs, const uint32_t places[LK_WIDE],
                         const lk_lookout *from) {
  f8 body[4], motion[4];
  load_columns(&discs->x, DISC_FLOATS, places, body);
  load_columns(&discs->velocity_x, DISC_FLOATS, places, motion);
  f8 x = f8_sub(body[0], f8_all(from->own.x)), y = f8_sub(body[1], f8_all(from->own.y));
  f8 distance = f8_add(f8_sqrt(f8_unfused_dot(x, y, x, y)), f8_all(FLT_MIN));
  f8 closing = f8_xor(f8_unfused_dot(motion[0], motion[1], x, y), f8_all(-0.0f));
  f8 haste = f8_div(f8_mul(f8_all(0.5f), f8_add(closing, f8_abs(closing))), distance);
  return f8_div(f8_sub(distance, f8_add(f8_all(from->own.radius), body[2])),
                f8_add(f8_all(from->speed), haste));
}

LK_KERNEL uint32_t find_urgent(const lk_disc *discs, lk_grid_walk *walk, const lk_lookout *from,
                               const lk_urgent_discs *found) {
  uint32_t *places = found->places.at, kept = 0;
  float *urgencies = found->urgencies.at;
  // Lanes past the count hold places from earlier searches, which are still those of discs.
  uint32_t count = list_discs_in_focus(discs, walk, from, places);
  for (uint32_t i = 0; i < count; i += LK_WIDE) {
    f8 urgency = urgencies_of(discs, places + i, from);
    uint32_t lanes = f8_signs(f8_less(urgency, f8_all(from->foresight))) & lanes_in(count - i);
    f8_packing packing = f8_packing_of(lanes);
    f8_store_packed(places + kept, f8_load(places + i), packing);
    f8_store_packed(urgencies + kept, urgency, packing);
    kept += f8_count(lanes);
  }
  return kept;
}
