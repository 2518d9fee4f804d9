// What an actor does beside following an order: looking at a place, and being shoved.
#include "navigation/navigation.h"

lk_mover *lk_begin_gesture(lk_navigation *nav, uint32_t actor) {
  lk_mover *mover = lk_make_mover(nav, actor);
  if (!mover || !lk_reserve(lk_context_of(nav), nav->gesturing, lk_words_for(actor + 1)))
    return NULL;
  nav->gesturing.count = LK_MAX(nav->gesturing.count, lk_words_for(actor + 1));
  lk_set_bit(&nav->gesturing, actor, true);
  return mover;
}

void lk_end_gestures(lk_navigation *nav, uint32_t actor) {
  lk_mover *mover = lk_mover_of(nav, actor);
  if (!mover) return;
  if (mover->manner.is_looking) lk_end_cruise(nav, mover);
  mover->manner.is_looking = false;
  mover->manner.shove_seconds = 0;
  if (mover->manner.is_tilted) lk_set_bit(&nav->gesturing, actor, true);
  mover->manner.is_levelling = mover->manner.is_tilted;
}

void lk_halt(lk_navigation *nav, uint32_t actor) {
  lk_mover *mover = lk_mover_of(nav, actor);
  if (!mover) return;
  lk_cancel_order(nav, actor);
  lk_end_gestures(nav, actor);
  mover->manner.pace = 1;
}

// Being busy, it has the intent taken back in the next step.
static void face(lk_navigation *nav, uint32_t actor, lk_vec facing) {
  lk_mover *mover = &nav->movers.at[actor];
  mover->facing = lk_unlevel(nav->bodies->space, facing);
  if (!mover->host_moves) lk_body_face(nav->bodies, actor, mover->facing);
  lk_set_busy(nav, actor, true);
}

static lk_xy heading_of(const lk_navigation *nav, uint32_t actor) {
  return lk_xy_unit(
      lk_flat(lk_level(nav->bodies->space, lk_body_facing(nav->bodies, actor, true))));
}

static void look(lk_navigation *nav, uint32_t actor, double seconds) {
  lk_mover *mover = &nav->movers.at[actor];
  lk_manner *manner = &mover->manner;
  lk_space space = nav->bodies->space;
  lk_vec wanted = lk_unit(lk_level(
      space, lk_between(lk_body_position(nav->bodies, actor), lk_in_space(space, manner->look))));
  double level = lk_xy_length(lk_flat(wanted));
  bool is_aligned = true;
  if (level > 0 && mover->turn_rate > 0) {
    lk_xy towards = lk_xy_unit(lk_flat(wanted));
    lk_xy ahead = lk_turned_towards(heading_of(nav, actor), towards, mover->turn_rate, seconds);
    face(nav, actor, (lk_vec){ahead.x * level, ahead.y * level, wanted.z});
    is_aligned = lk_xy_same(ahead, towards);
    manner->is_tilted = wanted.z != 0;
  }
  manner->is_looking = !is_aligned || mover->order.is_given;
}

static void level_off(lk_navigation *nav, uint32_t actor) {
  lk_mover *mover = &nav->movers.at[actor];
  lk_xy ahead = lk_xy_unit(lk_flat(lk_level(nav->bodies->space, lk_widen(mover->facing))));
  if (ahead.x == 0 && ahead.y == 0) ahead = heading_of(nav, actor);
  face(nav, actor, (lk_vec){ahead.x, ahead.y, 0});
  mover->manner.is_tilted = false;
}

// Where a straight move ends, in navigation's axes.
static lk_vec slide(lk_navigation *nav, uint32_t actor, lk_xy offset) {
  lk_navmesh *mesh = lk_find_feet(nav, actor);
  const lk_mover *mover = &nav->movers.at[actor];
  lk_vec along = {offset.x, offset.y, 0}, from = mover->place;
  if (!mesh) {
    lk_space space = nav->bodies->space;
    lk_vec way = lk_unit(along);
    return lk_add(
        from, lk_scale(way, lk_clear_stride(nav, actor, lk_compose(space, from.x, from.y, from.z),
                                            lk_compose(space, way.x, way.y, 0), lk_length(along))));
  }
  if (mesh->is_torn || mover->transit.link != LURK_NONE || !lk_is_on(mesh, mover->spot, from))
    return from;
  lk_pass shut = lk_shut_pass(mover, actor);
  return lk_walk_straight(mesh, shut, mover->spot, lk_add(from, along), UINT32_MAX).end.at;
}

static void shove(lk_navigation *nav, uint32_t actor, double seconds) {
  lk_mover *mover = &nav->movers.at[actor];
  lk_manner *manner = &mover->manner;
  double share = LK_MIN(seconds / manner->shove_seconds, 1);
  lk_xy offset = lk_xy_scale(manner->shove, share);
  manner->shove = lk_xy_sub(manner->shove, offset);
  manner->shove_seconds = LK_MAX(manner->shove_seconds - seconds, 0);
  if (offset.x == 0 && offset.y == 0) return;
  lk_bodies *bodies = nav->bodies;
  lk_vec end = slide(nav, actor, offset);
  end.x = lk_clamp(end.x, -LURK_MAX_COORDINATE, LURK_MAX_COORDINATE);
  end.y = lk_clamp(end.y, -LURK_MAX_COORDINATE, LURK_MAX_COORDINATE);
  double rate = 1 / LK_MAX(seconds, 1e-20); // So that the velocity fits in a float.
  mover->velocity = lk_unlevel(bodies->space, lk_scale(lk_sub(end, mover->place), rate));
  lk_set_busy(nav, actor, true);
  if (mover->host_moves) return;
  bodies->positions.at[actor] = lk_unlevel(bodies->space, end);
  bodies->velocities.at[actor] = mover->velocity;
}

void lk_gesture(lk_navigation *nav, uint32_t actor, double seconds) {
  lk_mover *mover = lk_mover_of(nav, actor);
  lk_manner *manner = mover ? &mover->manner : &(lk_manner){0};
  if (manner->shove_seconds > 0) shove(nav, actor, seconds);
  if (manner->is_looking)
    look(nav, actor, seconds);
  else if (manner->is_levelling)
    level_off(nav, actor);
  manner->is_levelling = manner->is_limited = false;
  lk_set_bit(&nav->gesturing, actor, manner->is_looking || manner->shove_seconds > 0);
}
