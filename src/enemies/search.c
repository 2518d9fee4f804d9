// The state of an enemy that has lost its target.
#include "enemies/enemy.h"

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

static const lurk_member searching_members[] = {
    LK_ERRAND_MEMBERS(searching),           LK_MEMBER(searching, centre, FLOAT),
    LK_MEMBER(searching, ahead, FLOAT),     LK_MEMBER(searching, has_reached, BOOL),
    LK_MEMBER(searching, is_looking, BOOL), LK_MEMBER(searching, has_wandered, BOOL)};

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
  return lk_roam(now, mind, self->centre, lk_scale(way, radius));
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
  if (lk_approach(now, mind, &self->errand, 0, pace) == LK_UNDER_WAY) {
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
                                        LK_DATA(searching, searching_members)};
