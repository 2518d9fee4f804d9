// The states of an enemy with nothing amiss: idle and patrol.
#include "enemies/enemy.h"

// Idle: it stands at its post, and walks back there after another state or a shove. If the game
// moves or turns it, that is its new post.

typedef struct idling {
  lk_errand errand;
  lurk_vec3 stand; // Where it came to rest, which may be a little off its post.
  bool is_home;
} idling;

static const lurk_member idling_members[] = {
    LK_ERRAND_MEMBERS(idling), LK_MEMBER(idling, stand, FLOAT), LK_MEMBER(idling, is_home, BOOL)};

// It runs for as long as the turn to the post's facing could take.
enum { TURN_TIMER };

static void note_post(const lurk_moment *now, lk_mind *mind) {
  const idling *self = now->data;
  bool is_settled = self->is_home && lurk_get_timer(now->machine, TURN_TIMER) == 0;
  if (!mind->has_post || is_settled) mind->post_facing = mind->facing;
  bool is_moved = self->is_home && lk_distance_to(mind, self->stand) > mind->radius / 2.0;
  if (!mind->has_post || is_moved) mind->post = mind->position;
  mind->has_post = true;
}

static void turn_to_post(const lurk_moment *now, const lk_mind *mind) {
  lurk_movement_def movement;
  if (lurk_get_movement(now->world, now->actor, &movement) != LURK_OK || movement.turn_rate == 0)
    return;
  lk_look_along(now, mind, lk_widen(mind->post_facing));
  lurk_start_timer(now->machine, TURN_TIMER, 180.0 / movement.turn_rate);
}

static void idle(const lurk_moment *now, lk_mind *mind) {
  idling *self = now->data;
  lurk_enemy_def settings = lk_enemy_settings(now);
  lk_rest(now, mind, &settings, true);
  lurk_sleep(now->machine, LURK_FOREVER);
  if (lk_intent_of(now).progress == LURK_PROGRESS_SHOVED) {
    note_post(now, mind);
    *self = (idling){0};
    return;
  }
  if (self->is_home) return;
  self->errand.goal = mind->post;
  self->errand.waits_its_turn = true;
  bool is_away = mind->has_post && lk_distance_to(mind, mind->post) > mind->radius / 2.0;
  if ((is_away || self->errand.is_sent) &&
      lk_run_errand(now, mind, &self->errand, 0, settings.calm_pace) != LK_GOT_THERE)
    return;
  if (mind->has_post) turn_to_post(now, mind);
  self->stand = mind->position;
  self->is_home = true;
}

static void leave_post(const lurk_moment *now, lk_mind *mind) {
  note_post(now, mind);
  lk_rouse(now, mind);
  lk_stand(now, mind);
}

const lk_stock_state lk_idle = {"idle", NULL, idle, leave_post, LK_DATA(idling, idling_members)};

// Patrol: it walks to each point in turn, and waits there, looking the way that the point says.

typedef struct patrolling {
  lk_errand errand;
  bool is_waiting, is_held_up;
} patrolling;

static const lurk_member patrolling_members[] = {LK_ERRAND_MEMBERS(patrolling),
                                                 LK_MEMBER(patrolling, is_waiting, BOOL),
                                                 LK_MEMBER(patrolling, is_held_up, BOOL)};

enum { WAIT_TIMER, PATIENCE_TIMER };

// With one point it has nowhere else to go, and looks this often for having been moved.
#define LONE_POINT_SECONDS 0.25

// It waits this long for a blocked way to open, and then passes over the point.
#define PATIENCE_SECONDS 3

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

static bool loses_patience(const lurk_moment *now, patrolling *self, bool is_held_up) {
  if (lurk_get_timer(now->machine, PATIENCE_TIMER) > 0) return false;
  if (is_held_up && self->is_held_up) return true;
  if (is_held_up) lurk_start_timer(now->machine, PATIENCE_TIMER, PATIENCE_SECONDS);
  self->is_held_up = is_held_up;
  return false;
}

// True once it is time for the next point.
static bool visit(const lurk_moment *now, const lk_mind *mind, const lurk_enemy_def *settings,
                  bool is_lone) {
  patrolling *self = now->data;
  lurk_patrol_point point = next_point(now, mind);
  if (!lk_same(point.position, self->errand.goal)) *self = (patrolling){0};
  if (self->is_waiting && lurk_get_timer(now->machine, WAIT_TIMER) > 0) return false;
  if (self->is_waiting && !is_lone) return true;
  self->errand.goal = point.position;
  self->errand.waits_its_turn = true;
  lk_errand_news news = lk_run_errand(now, mind, &self->errand, 0, settings->calm_pace);
  self->is_waiting &= news == LK_GOT_THERE;
  if (news != LK_GOT_THERE) return !is_lone && loses_patience(now, self, news == LK_HELD_UP);
  double wait = is_lone ? LONE_POINT_SECONDS : point.wait < 0 ? settings->wait : point.wait;
  if (wait == 0) return true;
  if (!self->is_waiting && !lk_same(point.look, lurk_xy(0, 0)))
    lk_look_along(now, mind, lk_widen(point.look));
  lurk_start_timer(now->machine, WAIT_TIMER, wait);
  self->is_waiting = true;
  return false;
}

static void patrol(const lurk_moment *now, lk_mind *mind) {
  patrolling *self = now->data;
  uint32_t count = 0;
  lurk_get_patrol(now->world, now->actor, NULL, 0, &count);
  lurk_sleep(now->machine, LURK_FOREVER);
  lurk_enemy_def settings = lk_enemy_settings(now);
  lk_rest(now, mind, &settings, false);
  if (count == 0) return;
  mind->next_point %= count;
  if (!visit(now, mind, &settings, count == 1)) return;
  choose_next(mind, count, settings.back_and_forth);
  *self = (patrolling){.errand = {next_point(now, mind).position, false, true}};
  lk_run_errand(now, mind, &self->errand, 0, settings.calm_pace);
}

const lk_stock_state lk_patrol = {"patrol", NULL, patrol, lk_stand,
                                  LK_DATA(patrolling, patrolling_members)};
