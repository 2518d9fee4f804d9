// The states of an enemy with nothing amiss: idle and patrol.
#include "enemies/enemy.h"

// Idle: it stands. If it left here for another state, it first walks back.

typedef struct idling {
  lk_errand errand;
  bool is_home;
} idling;

static void idle(const lurk_moment *now, lk_mind *mind) {
  idling *self = now->data;
  lurk_sleep(now->machine, LURK_FOREVER);
  if (self->is_home) return;
  self->errand.goal = mind->post;
  self->errand.waits_its_turn = true;
  bool is_away = mind->has_post && lk_distance_to(mind, mind->post) > mind->radius / 2.0;
  if ((is_away || self->errand.is_sent) &&
      lk_run_errand(now, mind, &self->errand, 0, lk_enemy_settings(now).calm_pace) != LK_GOT_THERE)
    return;
  if (mind->has_post) lk_look_along(now, mind, lk_widen(mind->post_facing));
  self->is_home = true;
}

static void leave_post(const lurk_moment *now, lk_mind *mind) {
  const idling *self = now->data;
  if (self->is_home || !mind->has_post) {
    mind->post = mind->position;
    mind->post_facing = mind->facing;
    mind->has_post = true;
  }
  lk_stand(now, mind);
}

const lk_stock_state lk_idle = {"idle", NULL, idle, leave_post, sizeof(idling)};

// Patrol: it walks to each point in turn, and waits there, looking the way that the point says.

typedef struct patrolling {
  lk_errand errand;
  bool is_waiting;
} patrolling;

// With one point it has nowhere else to go, and looks this often for having been moved.
#define LONE_POINT_SECONDS 0.25

static void choose_next(lk_mind *mind, uint32_t count, bool back_and_forth) {
  if (!back_and_forth || mind->next_point == 0)
    mind->is_returning = false;
  else if (mind->next_point == count - 1)
    mind->is_returning = true;
  mind->next_point = mind->is_returning ? mind->next_point - 1 : (mind->next_point + 1) % count;
}

static lurk_patrol_point next_point(const lurk_moment *now, const lk_mind *mind) {
  lurk_patrol_point point = {0};
  lurk_get_patrol_point(now->world, now->actor, mind->next_point, &point);
  return point;
}

static void patrol(const lurk_moment *now, lk_mind *mind) {
  patrolling *self = now->data;
  uint32_t count = 0;
  lurk_get_patrol(now->world, now->actor, NULL, 0, &count);
  lurk_sleep(now->machine, count == 1 ? LONE_POINT_SECONDS : LURK_FOREVER);
  if (count == 0 || lurk_get_timer(now->machine, 0) > 0) return;
  lurk_enemy_def settings = lk_enemy_settings(now);
  mind->next_point %= count;
  lurk_patrol_point point = next_point(now, mind);
  if (!self->is_waiting || count == 1) {
    self->errand.goal = point.position;
    self->errand.waits_its_turn = true;
    if (lk_run_errand(now, mind, &self->errand, 0, settings.calm_pace) != LK_GOT_THERE) return;
    float wait = point.wait < 0 ? settings.wait : point.wait;
    self->is_waiting = wait > 0 || count == 1;
    if (self->is_waiting && !lk_same(point.look, lurk_xy(0, 0)))
      lk_look_along(now, mind, lk_widen(point.look));
    if (wait > 0 && count > 1) lurk_start_timer(now->machine, 0, wait);
    if (self->is_waiting) return;
  }
  choose_next(mind, count, settings.back_and_forth);
  *self = (patrolling){.errand = {next_point(now, mind).position, false, true}};
  lk_run_errand(now, mind, &self->errand, 0, settings.calm_pace);
}

const lk_stock_state lk_patrol = {"patrol", NULL, patrol, lk_stand, sizeof(patrolling)};
