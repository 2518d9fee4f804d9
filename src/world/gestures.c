// Looks, shoves, pace and limits on a stride.
#include "world/world.h"

// The dead do none of these, and give no mover.
static lurk_status begin(lurk_world *world, uint32_t actor, lk_mover **mover) {
  *mover = NULL;
  if (lk_is_dead(&world->bodies, actor)) return LURK_OK;
  if (lk_reserve_crowd(world)) *mover = lk_begin_gesture(&world->navigation, actor);
  return *mover ? LURK_OK : lk_out_of_memory(&world->context);
}

lurk_status lurk_look_at(lurk_world *world, lurk_id actor, lurk_vec3 place) {
  LK_NEED_WORLD(world);
  uint32_t index;
  lk_mover *mover;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_check_vector(&world->context, "place", place));
  LK_TRY(begin(world, index, &mover));
  if (!mover) return LURK_OK;
  mover->manner.look = place;
  mover->manner.is_looking = true;
  return LURK_OK;
}

lurk_status lurk_set_pace(lurk_world *world, lurk_id actor, float pace) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_check_number(&world->context, "pace", pace, 0, 100));
  lk_mover *mover = lk_make_mover(&world->navigation, index);
  if (!mover) return lk_out_of_memory(&world->context);
  if (pace != mover->manner.pace) lk_end_cruise(&world->navigation, mover);
  mover->manner.pace = pace;
  return LURK_OK;
}

lurk_status lurk_shove(lurk_world *world, lurk_id actor, lurk_vec3 offset, float seconds) {
  LK_NEED_WORLD(world);
  uint32_t index;
  lk_mover *mover;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_check_vector(&world->context, "offset", offset));
  LK_TRY(lk_check_number(&world->context, "seconds", seconds, 0, LK_LONGEST_STEP));
  LK_TRY(begin(world, index, &mover));
  if (!mover) return LURK_OK;
  lurk_stop(world, actor);
  mover->manner.shove = lk_flat(lk_level(world->bodies.space, lk_widen(offset)));
  mover->manner.shove_seconds = LK_MAX(seconds, FLT_MIN);
  return LURK_OK;
}

lurk_status lurk_limit_stride(lurk_world *world, lurk_id actor, float length) {
  LK_NEED_WORLD(world);
  uint32_t index;
  lk_mover *mover;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_check_number(&world->context, "length", length, 0, FLT_MAX));
  LK_TRY(begin(world, index, &mover));
  if (!mover) return LURK_OK;
  lk_end_cruise(&world->navigation, mover);
  mover->manner.limit = length;
  mover->manner.is_limited = true;
  return LURK_OK;
}

void lk_run_gestures(lurk_world *world, double seconds) {
  lk_navigation *nav = &world->navigation;
  for (uint32_t word = 0; word < nav->gesturing.count; word++) {
    for (uint32_t bits = word + 1 < nav->gesturing.count ? nav->gesturing.at[word + 1] : 0; bits;
         bits &= bits - 1) {
      const lk_mover *soon = &nav->movers.at[word * 32 + 32 + lk_lowest_bit(bits)];
      lk_prefetch(soon);
      lk_prefetch(&soon->facing);
      lk_prefetch(&soon->turn_rate);
      lk_prefetch(&soon->order.is_given);
      lk_prefetch_span(&soon->manner, 0, sizeof soon->manner);
    }
    for (uint32_t bits = nav->gesturing.at[word]; bits; bits &= bits - 1) {
      uint32_t actor = word * 32 + lk_lowest_bit(bits);
      const lk_mover *mover = lk_mover_of(nav, actor);
      bool was_shoved = mover && mover->manner.shove_seconds > 0;
      lk_gesture(nav, actor, seconds);
      if (was_shoved && mover->manner.shove_seconds == 0) lk_wake_actor(world, actor);
      lk_solids_follow(&world->solids, actor);
    }
  }
}
