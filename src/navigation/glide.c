// Steps that leave the navmesh aside: over links, and straight to the goal where there is none.
#include "navigation/stepper.h"

bool lk_glide(lk_stepper *s, lk_vec to) {
  lk_vec offset = lk_sub(to, s->place);
  double length = lk_length(offset);
  lk_set_out(s, lk_flat(offset));
  bool gets_there = length <= s->stride * LK_GRACE;
  s->place = gets_there ? to : lk_add(s->place, lk_scale(offset, s->stride / length));
  s->stride = gets_there ? LK_MAX(s->stride - length, 0) : 0;
  return gets_there;
}

void lk_go_direct(lk_stepper *s) {
  lk_order *order = &s->mover->order;
  lk_space space = s->nav->terrain.space;
  lk_vec offset = lk_sub(order->goal, s->place), direction = lk_unit(offset);
  double slack = s->mover->host_moves ? s->mover->radius / 8.0 : 0;
  double left = LK_MAX(lk_length(offset) - order->distance, 0);
  lk_set_out(s, lk_flat(offset));
  double wanted = left <= s->stride * LK_GRACE ? left : s->stride, stride = 0;
  if (wanted > 0 && left > slack)
    stride =
        lk_clear_stride(s->nav, s->actor, lk_compose(space, s->place.x, s->place.y, s->place.z),
                        lk_compose(space, direction.x, direction.y, direction.z), wanted);
  bool is_whole = stride == left && order->distance == 0;
  s->place = is_whole ? order->goal : lk_add(s->place, lk_scale(direction, stride));
  if (left <= slack || (stride == left && !s->mover->host_moves))
    lk_arrive(s);
  else if (stride < wanted)
    lk_report_blocked(s);
  else if (wanted > 0)
    order->is_blocked = false;
}

static void leave_link(lk_mover *mover) {
  mover->transit = (lk_transit){0};
  lk_lose_footing(mover);
  mover->order.least = INFINITY;
}

void lk_finish_link(lk_navigation *nav, uint32_t actor) {
  lk_mover *mover = &nav->movers.at[actor];
  if (!mover->host_moves) lk_put_mover(nav, actor, mover->transit.to);
  leave_link(mover);
}

void lk_leave_any_link(lk_navigation *nav, uint32_t actor) {
  lk_mover *mover = lk_mover_of(nav, actor);
  if (mover && mover->transit.link != LURK_NONE) leave_link(mover);
}

bool lk_cross_link(lk_stepper *s) {
  lk_mover *mover = s->mover;
  if (mover->transit.waits) return false;
  bool is_there = lk_length(lk_sub(mover->transit.to, s->place)) <= mover->radius / 2.0;
  if (!(mover->host_moves && is_there) && (!lk_glide(s, mover->transit.to) || mover->host_moves))
    return false;
  leave_link(mover);
  if (!s->mesh || s->mesh->is_torn) return false;
  lk_pass pass = lk_shut_pass(mover, s->actor);
  lk_stand_on(mover, s->mesh, lk_find_way_back(s->mesh, pass, s->place));
  return lk_is_on(s->mesh, mover->spot, s->place);
}

bool lk_enter_link(lk_stepper *s, lk_waypoint far) {
  const lk_terrain *terrain = &s->nav->terrain;
  const lk_landing *landing = &s->mesh->landings.at[far.link];
  lk_peg end = lk_peg_at(lk_to_grid(s->mesh, far.at));
  if (!landing->is_attached ||
      !(lk_same_peg(end, landing->at[0]) || lk_same_peg(end, landing->at[1]))) {
    lk_drop_course(s->nav, s->mover);
    return false;
  }
  bool waits = terrain->links.at[far.link].waits;
  s->mover->transit = (lk_transit){lk_ids_at(&terrain->link_ids, far.link), far.at, waits};
  s->mover->course.next++;
  if (waits) lk_make_news(s, LURK_EVENT_LINK, far.link);
  return lk_cross_link(s);
}
