// The states that damage brings on: hurt, stagger, retreat and dead.
#include "enemies/enemy.h"

// Hurt: it stands for a moment.

static void flinch(const lurk_moment *now, lk_mind *mind, float seconds) {
  lk_stand(now, mind);
  lk_give_up_turn(now, mind);
  mind->is_damaged = mind->is_staggered = false;
  lurk_start_timer(now->machine, 0, seconds);
}

static void be_hurt(const lurk_moment *now, lk_mind *mind) {
  flinch(now, mind, lk_enemy_settings(now).hurt_time);
}

static void recover(const lurk_moment *now, lk_mind *mind) {
  (void)mind;
  if (lurk_get_timer(now->machine, 0) == 0) lurk_finish_state(now->machine, "recovered");
  lurk_sleep(now->machine, LURK_FOREVER);
}

static void steady(const lurk_moment *now, lk_mind *mind) {
  float immunity = lk_enemy_settings(now).immunity;
  mind->immune_until = lurk_get_time(now->world) + immunity * (1 - 1e-6);
  if (immunity > 0) mind->is_damaged = mind->is_staggered = false;
  lk_stand(now, mind);
}

const lk_stock_state lk_hurt = {"hurt", be_hurt, recover, steady, LK_NO_DATA};

// Stagger: the same for longer, and in the first part of that it is carried away from the blow.

#define SLIDING_SHARE 0.4F

static void be_staggered(const lurk_moment *now, lk_mind *mind) {
  lurk_enemy_def settings = lk_enemy_settings(now);
  lurk_vitals vitals = {0};
  lurk_get_vitals(now->world, now->actor, &vitals);
  flinch(now, mind, settings.stagger_time);
  lk_vec away = lk_level_way(mind, lk_between(vitals.from, mind->position));
  if (vitals.blow_count == 0 || lk_length(away) == 0)
    away = lk_level_way(mind, lk_scale(lk_widen(mind->facing), -1));
  lurk_shove(now->world, now->actor, lk_round(lk_scale(away, settings.knockback)),
             LK_MIN(SLIDING_SHARE * settings.stagger_time, (float)LK_LONGEST_STEP));
}

const lk_stock_state lk_stagger = {"stagger", be_staggered, recover, steady, LK_NO_DATA};

// Retreat: it runs from the threat for a while, and then until it senses none.

enum { RETREAT_TIMER, DASH_TIMER };

// It chooses its way afresh this often, and looks twice as far ahead.
#define DASH_SECONDS 0.5

static void take_flight(const lurk_moment *now, lk_mind *mind) {
  *(lurk_vec3 *)now->data = mind->focus.known ? mind->focus.position : mind->position;
  lurk_start_timer(now->machine, RETREAT_TIMER, lk_enemy_settings(now).retreat_time);
}

static void retreat(const lurk_moment *now, lk_mind *mind) {
  lurk_vec3 *threat = now->data;
  if (mind->has_lead) *threat = mind->lead;
  if (mind->focus.sensed) *threat = mind->focus.position;
  mind->has_lead = mind->has_trail = false;
  lurk_sleep(now->machine, LURK_FOREVER);
  if (lurk_get_timer(now->machine, RETREAT_TIMER) == 0 && (!mind->focus.sensed || !mind->is_weak)) {
    lurk_finish_state(now->machine, mind->is_weak ? "got away" : "is no longer weak");
  } else if (lurk_get_timer(now->machine, DASH_TIMER) == 0) {
    lurk_start_timer(now->machine, DASH_TIMER, DASH_SECONDS);
    lurk_vec3 end = lk_way_out(now, mind, *threat, 2 * DASH_SECONDS * mind->speed, false);
    if (!lk_same(end, mind->position)) lk_walk_to(now, end, 0, 1);
  }
}

static const lurk_member retreat_members[] = {{"threat", 0, LURK_MEMBER_FLOAT, 3}};

const lk_stock_state lk_retreat = {"retreat", take_flight, retreat, lk_stand,
                                   LK_DATA(lurk_vec3, retreat_members)};

// Dead: the world has stopped its senses and its movement, so there is nothing left to do.

const lk_stock_state lk_dead = {"dead", NULL, NULL, NULL, LK_NO_DATA};
