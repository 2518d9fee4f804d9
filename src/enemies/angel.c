// The angel's states: stalking, staring and repositioning.
//
// None of them sleeps, since a camera wakes nobody. Each keeps still while watched, whatever the
// rules of its kind. Each also begins by holding still, because the last state that a step enters
// gets no update in it.
#include "enemies/angel.h"

double lk_is_watched(const lurk_moment *now, const lk_mind *mind) {
  lurk_actor_def body;
  (void)mind;
  return lurk_get_actor(now->world, now->actor, &body) == LURK_OK &&
         lk_would_show(now, body.position, body.radius, lk_angel_settings(now).wary);
}

// Cancelling the order is not enough: it may be gliding along a link.
static void hold(const lurk_moment *now) { lurk_limit_stride(now->world, now->actor, 0); }

static void freeze(const lurk_moment *now, lk_mind *mind) {
  lk_stand(now, mind);
  mind->has_spare_order = false;
  hold(now);
}

// Stalking: it goes to its prey, as far as it can unseen, and strikes.

// It takes a new path once its prey has moved by this share of the way that is left.
#define STALE_SHARE 0.1

// It closes in to this share of its reach.
#define CLOSING_SHARE 0.9

typedef struct stalking {
  lk_swing swing;
  bool has_begun;
} stalking;

static const lurk_member stalking_members[] = {
    LK_MEMBER(stalking, swing.target, INT64), LK_MEMBER(stalking, swing.began_at, DOUBLE),
    LK_MEMBER(stalking, swing.was_hostile_team, BOOL), LK_MEMBER(stalking, has_begun, BOOL)};

static bool ends_short(const lk_mind *mind, const lurk_path *path, double reach) {
  return path->outcome == LURK_PATH_PARTIAL &&
         lk_length(lk_offset(mind, path->points[path->point_count - 1], mind->focus.position)) >
             reach;
}

// The path that it is on may be for where its prey was, so a fresh one has the last word.
static bool is_cut_off(const lurk_moment *now, const lk_mind *mind) {
  double reach = LK_MAX(lk_attack_settings(now).reach, mind->radius + mind->target_radius);
  lurk_path path;
  if (lk_intent_of(now).progress == LURK_PROGRESS_STUCK) return true;
  return lurk_get_path(now->world, now->actor, &path) == LURK_OK &&
         ends_short(mind, &path, reach) &&
         lurk_find_path(now->world, now->actor, mind->position, mind->focus.position, &path) ==
             LURK_OK &&
         ends_short(mind, &path, reach);
}

// The order is given in every step, since that also ends any look or shove from the game.
static void close_in(const lurk_moment *now, const lk_mind *mind) {
  double reach = lk_attack_settings(now).reach, touch = (double)mind->radius + mind->target_radius;
  double left = lk_distance_to(mind, mind->focus.position) - reach;
  lurk_vec3 goal = lk_intent_of(now).goal;
  double shift = lk_length(lk_offset(mind, goal, mind->focus.position));
  if (!lk_is_going(now) || shift > STALE_SHARE * left) goal = mind->focus.position;
  // Within its reach and still unable to strike, it must get nearer.
  lk_walk_to(now, goal, left > 0 ? LK_MAX(CLOSING_SHARE * reach, touch) : touch, 1);
}

static void begin_stalking(const lurk_moment *now, lk_mind *mind) {
  if (!mind->has_spare_order) lk_stand(now, mind);
  mind->has_spare_order = false;
  hold(now);
}

static void stalk(const lurk_moment *now, lk_mind *mind) {
  stalking *self = now->data;
  bool is_wary = lk_angel_settings(now).wary, is_near_view = lk_is_near_view(now, mind, is_wary);
  if (is_near_view && lk_would_show(now, mind->position, mind->radius, is_wary)) {
    lk_cancel_swing(now, mind, &self->swing);
    freeze(now, mind);
    return;
  }
  mind->is_attacking = self->swing.target != LURK_NONE;
  if (lk_is_in_reach(now, mind)) {
    lk_stand(now, mind);
    lk_look_along(now, mind, lk_level_way(mind, lk_between(mind->position, mind->focus.position)));
  } else if (mind->has_target) {
    if (mind->detour.barrier && is_cut_off(now, mind)) lk_drop_barrier(now, mind);
    close_in(now, mind);
  } else {
    lk_stand(now, mind);
  }
  lk_swing_at_target(now, mind, &self->swing, false);
  // In its first step, a limit takes the place of the hold that it began with.
  if (is_near_view || !self->has_begun) lk_limit_to_cover(now, mind, false);
  self->has_begun = true;
}

static void stop_stalking(const lurk_moment *now, lk_mind *mind) {
  lk_cancel_swing(now, mind, &((stalking *)now->data)->swing);
  mind->is_attacking = false;
  lk_stand(now, mind);
}

const lk_stock_state lk_stalking = {"stalking", begin_stalking, stalk, stop_stalking,
                                    LK_DATA(stalking, stalking_members)};

// Staring: it keeps still. It is done once it has peeked too long, and has somewhere to back off
// to.

enum { OVERSTARE_TIMER };

static void turn_to_stone(const lurk_moment *now, lk_mind *mind) {
  lk_drop_barrier(now, mind);
  freeze(now, mind);
}

static void stare(const lurk_moment *now, lk_mind *mind) {
  uint32_t *last_edge = now->data;
  lurk_angel_def settings = lk_angel_settings(now);
  lurk_watch watch = lk_watch_of(now, settings.wary);
  uint32_t edge = lk_peeking_edge(&watch);
  // With a path ready, it can use a blink of a single step.
  if (mind->has_target)
    close_in(now, mind);
  else
    lk_stand(now, mind);
  hold(now);
  if (edge != *last_edge) lurk_start_timer(now->machine, OVERSTARE_TIMER, settings.overstare_time);
  *last_edge = edge;
  if (!edge || lurk_get_timer(now->machine, OVERSTARE_TIMER) > 0) return;
  if (lk_plan_detour(now, mind, &watch)) lurk_finish_state(now->machine, "was stared at too long");
  lurk_start_timer(now->machine, OVERSTARE_TIMER, settings.overstare_time);
}

// Its order is left for `stalking`. Should another state follow, the root cancels it.
static void stir(const lurk_moment *now, lk_mind *mind) {
  if (!lurk_exists(now->world, now->actor)) return;
  mind->has_spare_order = lk_is_going(now);
  mind->spare_goal = lk_intent_of(now).goal;
  lurk_wake(now->machine);
  hold(now);
}

void lk_cancel_spare_order(const lurk_moment *now, lk_mind *mind) {
  if (mind->has_spare_order && lk_same(lk_intent_of(now).goal, mind->spare_goal))
    lurk_stop(now->world, now->actor);
  mind->has_spare_order = false;
}

static const lurk_member staring_members[] = {{"edge", 0, LURK_MEMBER_INT32, 1}};

const lk_stock_state lk_staring = {"staring", turn_to_stone, stare, stir,
                                   LK_DATA(uint32_t, staring_members)};

// Repositioning: it backs off to a hidden place. It is done once there, or when it is caught.

typedef struct repositioning {
  lk_errand errand;
  uint32_t edge; // The sightline under which it may slip away, or 0 once it has been hidden.
  bool has_refuge, has_begun;
} repositioning;

static const lurk_member repositioning_members[] = {
    LK_ERRAND_MEMBERS(repositioning), LK_MEMBER(repositioning, edge, INT32),
    LK_MEMBER(repositioning, has_refuge, BOOL), LK_MEMBER(repositioning, has_begun, BOOL)};

// A rule of the game's own may lead here with no plan made.
static void back_off(const lurk_moment *now, lk_mind *mind) {
  repositioning *self = now->data;
  freeze(now, mind);
  self->has_refuge = mind->detour.edge && mind->detour.planned_at == lurk_get_time(now->world);
  if (!self->has_refuge) {
    lurk_watch watch = lk_watch_of(now, lk_angel_settings(now).wary);
    self->has_refuge = lk_peeking_edge(&watch) && lk_plan_detour(now, mind, &watch);
  }
  self->errand.goal = mind->detour.refuge;
  self->edge = mind->detour.edge;
}

static void give_up(const lurk_moment *now, lk_mind *mind, const char *reason) {
  freeze(now, mind);
  lurk_finish_state(now->machine, reason);
}

static void reposition(const lurk_moment *now, lk_mind *mind) {
  repositioning *self = now->data;
  lurk_angel_def settings = lk_angel_settings(now);
  lurk_watch watch = lk_watch_of(now, settings.wary);
  if (!watch.watched) self->edge = 0;
  if (!self->has_refuge) {
    give_up(now, mind, "has nowhere to back off to");
  } else if (watch.watched && (!self->edge || lk_peeking_edge(&watch) != self->edge)) {
    give_up(now, mind, "was caught backing off");
  } else if (watch.watched && !settings.slips &&
             lk_would_show(now, mind->position, mind->radius, false)) {
    freeze(now, mind);
  } else if (lk_run_errand(now, mind, &self->errand, 0, 1) != LK_UNDER_WAY) {
    give_up(now, mind, "has backed off");
  } else if (watch.watched) {
    if (!lk_limit_to_cover(now, mind, true)) give_up(now, mind, "cannot slip away");
  } else if (!self->has_begun || lk_is_near_view(now, mind, settings.wary)) {
    lk_limit_to_cover(now, mind, false);
  }
  self->has_begun = true;
}

const lk_stock_state lk_repositioning = {"repositioning", back_off, reposition, lk_stand,
                                         LK_DATA(repositioning, repositioning_members)};
