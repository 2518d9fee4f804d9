// The states of an enemy that is after someone: alert, chase, investigate and search.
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

const lk_stock_state lk_alert = {"alert", take_alarm, stare, lk_stand, 0};

// Chase: it goes to where it believes the target is, until the two would touch.

// It takes a new path once the target has moved by this share of the way that is left.
#define STALE_SHARE 0.1

typedef struct chasing {
  lurk_vec3 goal;
  bool is_sent, had_contact;
} chasing;

static bool needs_order(const lurk_moment *now, const lk_mind *mind, const chasing *self,
                        double touch) {
  double left = lk_distance_to(mind, mind->focus.position) - touch;
  double shift = lk_length(lk_offset(mind, self->goal, mind->focus.position));
  bool is_changed = !self->is_sent || self->had_contact != (mind->sees || mind->feels);
  if (lk_is_going(now)) return is_changed || shift > (self->had_contact ? STALE_SHARE * left : 0);
  return left > 0.05 * touch &&
         (is_changed || shift > 0 || lk_intent_of(now).progress != LURK_ARRIVED);
}

static void chase(const lurk_moment *now, lk_mind *mind) {
  chasing *self = now->data;
  if (!mind->focus.known) return;
  bool has_contact = mind->sees || mind->feels;
  double touch = has_contact ? (double)mind->radius + mind->target_radius : 0;
  if (needs_order(now, mind, self, touch)) {
    *self = (chasing){mind->focus.position, true, has_contact};
    lk_walk(now, self->goal, touch, 1);
  }
  if (has_contact) lk_look_at_target(now, mind);
}

const lk_stock_state lk_chase = {"chase", NULL, chase, lk_stand, sizeof(chasing)};

// Investigate: it goes to where it heard or felt something.

static void investigate(const lurk_moment *now, lk_mind *mind) {
  lk_errand *errand = now->data;
  if (mind->has_lead) {
    mind->focus.position = mind->lead;
    mind->focus.known = true;
    mind->has_lead = false;
  }
  errand->goal = mind->focus.known ? mind->focus.position : mind->position;
  lk_errand_news news = lk_run_errand(now, mind, errand, 2 * mind->radius, 1);
  if (news != LK_UNDER_WAY)
    lurk_finish_state(now->machine, news == LK_GOT_THERE ? "found nothing there" : "found no way");
  lurk_sleep(now->machine, LURK_FOREVER);
}

const lk_stock_state lk_investigate = {"investigate", NULL, investigate, lk_stand,
                                       sizeof(lk_errand)};

// Search: it goes to the last known position, and then for a while looks round and wanders, first
// the way that the target was going.

enum { SEARCH_TIMER, LOOK_TIMER };

// A look round is to one side and then to the other.
#define LOOK_SECONDS 1.2
#define LOOK_DEGREES 80.0

typedef struct searching {
  lk_errand errand;
  lurk_vec3 centre, ahead;
  bool has_reached, is_looking, has_wandered;
} searching;

static void begin_search(const lurk_moment *now, lk_mind *mind) {
  searching *self = now->data;
  self->errand.goal = mind->focus.known ? mind->focus.position : mind->position;
}

static void look_round(const lurk_moment *now, const lk_mind *mind, const searching *self) {
  double phase = 360 * lurk_get_timer(now->machine, LOOK_TIMER) / LOOK_SECONDS;
  lk_vec ahead = lk_level_way(mind, lk_widen(self->ahead));
  lk_look_along(now, mind, lk_turned(mind, ahead, LOOK_DEGREES * lk_angle_of(phase).sin));
}

static lurk_vec3 next_guess(const lurk_moment *now, const lk_mind *mind, const searching *self,
                            float radius) {
  lk_vec way = lk_level_way(mind, lk_widen(mind->focus.velocity));
  if (self->has_wandered || lk_length(way) == 0)
    way = lk_turned(mind, (lk_vec){1, 0, 0}, 360 * lurk_random(now->machine));
  return lk_walk_ends(now, self->centre, lk_scale(way, radius));
}

static void search(const lurk_moment *now, lk_mind *mind) {
  searching *self = now->data;
  if (self->has_reached && lurk_get_timer(now->machine, SEARCH_TIMER) == 0) {
    mind->has_trail = false;
    lurk_finish_state(now->machine, "gave up the search");
    return;
  }
  if (self->is_looking && lurk_get_timer(now->machine, LOOK_TIMER) > 0) {
    look_round(now, mind, self);
    return;
  }
  lurk_enemy_def settings = lk_enemy_settings(now);
  if (self->is_looking) {
    self->errand = (lk_errand){.goal = next_guess(now, mind, self, settings.search_radius)};
    self->is_looking = false;
    self->has_wandered = true;
  }
  float pace = self->has_reached ? settings.calm_pace : 1;
  if (lk_run_errand(now, mind, &self->errand, 0, pace) == LK_UNDER_WAY) {
    lurk_sleep(now->machine, LURK_FOREVER);
    return;
  }
  if (!self->has_reached) {
    lurk_start_timer(now->machine, SEARCH_TIMER, settings.search_time);
    self->centre = mind->position;
  }
  lk_stand(now, mind);
  lurk_start_timer(now->machine, LOOK_TIMER, LOOK_SECONDS);
  self->has_reached = self->is_looking = true;
  self->ahead = mind->facing;
}

const lk_stock_state lk_search_state = {"search", begin_search, search, lk_stand,
                                        sizeof(searching)};
