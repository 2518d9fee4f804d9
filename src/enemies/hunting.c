// The states of an enemy that is after someone: alert, chase and investigate.
#include "enemies/enemy.h"

// Alert: it stands and stares, which gives the player a moment to hide.

static void take_alarm(const lurk_moment *now, lk_mind *mind) {
  lk_stand(now, mind);
  lurk_start_timer(now->machine, 0, lk_enemy_settings(now).alert_time);
}

static void stare(const lurk_moment *now, lk_mind *mind) {
  if (mind->focus.sensed) lk_look_at_target(now, mind);
  if (lurk_get_timer(now->machine, 0) == 0) lurk_finish_state(now->machine, "stared long enough");
}

const lk_stock_state lk_alert = {"alert", take_alarm, stare, lk_stand, LK_NO_DATA};

// Chase: it goes to where it believes the target is, until the two would touch. If the target has
// gone from where it was seen, it goes right to the spot, to see round the corner.

// It takes a new path once the target has moved by this share of the way that is left.
#define STALE_SHARE 0.1

// Having caught up, it lets the target get this share of their two radii away, but not out of
// reach.
#define SLACK_SHARE 0.2

typedef struct chasing {
  lurk_vec3 goal;
  bool is_sent, had_contact;
} chasing;

static const lurk_member chasing_members[] = {LK_MEMBER(chasing, goal, FLOAT),
                                              LK_MEMBER(chasing, is_sent, BOOL),
                                              LK_MEMBER(chasing, had_contact, BOOL)};

static bool needs_order(const lurk_moment *now, const lk_mind *mind, const chasing *self,
                        double touch) {
  double left = lk_distance_to(mind, mind->focus.position) - touch;
  double shift = lk_length(lk_offset(mind, self->goal, mind->focus.position));
  bool is_changed = !self->is_sent || self->had_contact != (mind->sees || mind->feels);
  lurk_intent intent = lk_intent_of(now);
  bool is_own = lk_length(lk_offset(mind, intent.goal, self->goal)) == 0;
  bool is_free = intent.progress == LURK_PROGRESS_IDLE || intent.progress == LURK_PROGRESS_ARRIVED;
  if (!is_free && (is_own || intent.progress != LURK_PROGRESS_STUCK))
    return is_changed || shift > (self->had_contact ? STALE_SHARE * left : 0);
  double spare_reach = lk_true_reach(mind, lk_attack_settings(now).reach) - touch;
  return left > LK_MIN(SLACK_SHARE * touch, spare_reach) &&
         (is_changed || shift > 0 || !is_own || intent.progress != LURK_PROGRESS_ARRIVED);
}

static void chase(const lurk_moment *now, lk_mind *mind) {
  chasing *self = now->data;
  if (mind->is_striding) lurk_sleep(now->machine, LURK_FOREVER);
  if (!mind->focus.known || mind->is_striding) return;
  if (mind->waits_turn) {
    self->is_sent = false;
    lk_wait_turn(now, mind);
    return;
  }
  bool has_contact = mind->sees || mind->feels;
  double touch = has_contact || !mind->was_seen ? (double)mind->radius + mind->target_radius : 0;
  if (needs_order(now, mind, self, touch)) {
    *self = (chasing){mind->focus.position, true, has_contact};
    lk_walk_to(now, self->goal, touch, 1);
  }
  if (has_contact || lk_distance_to(mind, mind->focus.position) < 2 * touch)
    lk_look_at_target(now, mind);
  lk_stride(now, mind);
}

// A turn that it still has was used in an `attack` of the game's own.
static void give_chase(const lurk_moment *now, lk_mind *mind) {
  mind->is_chasing = true;
  if (!mind->waits_turn) lk_give_up_turn(now, mind);
  lk_seek_turn(now, mind);
}

// Only `attack` has a use for its turn, and the root sees to it if another state follows.
static void end_chase(const lurk_moment *now, lk_mind *mind) {
  mind->is_chasing = mind->is_striding = false;
  if (mind->is_in_line &&
      (mind->waits_turn || !lurk_exists(now->world, now->actor) || !lk_is_in_reach(now, mind)))
    lk_give_up_turn(now, mind);
  if (mind->is_in_line || mind->sees) lurk_wake(now->machine);
  lk_stand(now, mind);
}

const lk_stock_state lk_chase = {"chase", give_chase, chase, end_chase,
                                 LK_DATA(chasing, chasing_members)};

lk_errand_news lk_approach(const lurk_moment *now, const lk_mind *mind, lk_errand *errand,
                           float distance, float pace) {
  return mind->speed == 0 ? LK_HELD_UP : lk_run_errand(now, mind, errand, distance, pace);
}

// Investigate: it goes to where it heard or felt something, and peers at the place until that has
// been quiet for a moment. It walks up to what it can see and cannot make out.

#define PEERING_SECONDS 0.5

typedef struct investigating {
  lk_errand errand;
  lk_errand_news news;
} investigating;

static const lurk_member investigating_members[] = {LK_ERRAND_MEMBERS(investigating),
                                                    LK_MEMBER(investigating, news, INT32)};

// One that was called to a place that it cannot reach waits for the next call. A fixed sentry
// does better to go on looking round.
static void peer(const lurk_moment *now, const lk_mind *mind, const investigating *self) {
  bool was_called = mind->speed > 0 && mind->has_target && mind->contact_at < mind->placed_at;
  double wait = was_called && self->news == LK_HELD_UP ? lk_enemy_settings(now).shout_interval : 0;
  lk_look_at_target(now, mind);
  lurk_start_timer(now->machine, 0, LK_MIN(PEERING_SECONDS + wait, LK_LONGEST_STEP));
}

// From afar, a small shift is not worth a new path.
static bool has_shifted(const lk_mind *mind, const investigating *self) {
  double left = self->news == LK_UNDER_WAY ? lk_distance_to(mind, self->errand.goal) : 0;
  return lk_length(lk_offset(mind, self->errand.goal, mind->focus.position)) >
         LK_MAX(mind->radius, STALE_SHARE * left);
}

static void close_in(const lurk_moment *now, const lk_mind *mind, investigating *self) {
  self->news = lk_approach(now, mind, &self->errand, 2 * mind->radius, 1);
  if (self->news != LK_UNDER_WAY && has_shifted(mind, self)) {
    self->errand = (lk_errand){.goal = mind->focus.position};
    self->news = lk_approach(now, mind, &self->errand, 2 * mind->radius, 1);
  }
  if (self->news != LK_UNDER_WAY) peer(now, mind, self);
}

static void investigate(const lurk_moment *now, lk_mind *mind) {
  investigating *self = now->data;
  bool is_fresh = mind->has_lead;
  if (is_fresh) {
    mind->focus.position = mind->lead;
    mind->focus.velocity = lurk_xy(0, 0);
    mind->focus.known = true;
    mind->has_lead = mind->was_seen = false;
  }
  lurk_sleep(now->machine, LURK_FOREVER);
  if (!mind->focus.known) {
    lurk_finish_state(now->machine, "has nowhere to look");
    return;
  }
  bool is_new = !self->errand.is_sent && self->news == LK_UNDER_WAY;
  if (is_new || ((is_fresh || mind->focus.sensed) && has_shifted(mind, self)))
    *self = (investigating){{.goal = mind->focus.position}, LK_UNDER_WAY};
  if (self->news == LK_UNDER_WAY) {
    close_in(now, mind, self);
  } else if (is_fresh || mind->suspects) {
    peer(now, mind, self);
  } else if (lurk_get_timer(now->machine, 0) == 0) {
    lurk_finish_state(now->machine,
                      self->news == LK_GOT_THERE ? "found nothing there" : "found no way");
  }
}

const lk_stock_state lk_investigate = {"investigate", NULL, investigate, lk_stand,
                                       LK_DATA(investigating, investigating_members)};
