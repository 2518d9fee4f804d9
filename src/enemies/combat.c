// Attacks: wind-up, hit and cool-down, close up or from afar.
//
// Whether to attack, and whether to go on, is decided on beliefs. Only whether the blow lands is
// decided on the truth, and the attacker does the same either way.
#include "enemies/enemy.h"

// Bodies count as touching out to this share of their two radii.
#define TOUCHING 1.05

// It has caught up with a target that is within this share of their two radii.
#define CAUGHT_UP 1.25

// Seconds.
#define SAME_TIME 1e-6

double lk_true_reach(const lk_mind *mind, float reach) {
  return LK_MAX(reach, TOUCHING * lk_both_radii(mind));
}

static lurk_vec3 middle_of(const lk_mind *mind, lurk_vec3 feet, float height) {
  return lk_moved(feet, lk_upwards(mind, height / 2.0));
}

bool lk_has_line(const lurk_moment *now, const lk_mind *mind, lurk_vec3 from, lurk_vec3 target) {
  lurk_filter_def filter = {.stamp = lk_stamp_of(LURK_DEF_FILTER, sizeof filter),
                            .layers = LURK_ALL_LAYERS,
                            .looker = now->actor,
                            .blocks = lk_attack_settings(now).blocks};
  if (lurk_exists(now->world, mind->focus.target)) filter.target = mind->focus.target;
  bool is_clear = false;
  lurk_test_line(now->world, lk_moved(from, lk_upwards(mind, 0.75 * mind->height)),
                 middle_of(mind, target, mind->target_height), &filter, &is_clear);
  return is_clear;
}

static bool could_hit(const lurk_moment *now, const lk_mind *mind, lurk_vec3 target, float reach) {
  return lk_distance_to(mind, target) <= lk_true_reach(mind, reach) &&
         lk_has_line(now, mind, mind->position, target);
}

// It begins no wind-up on a target that will be gone by the end of it, unless it can get no nearer.
bool lk_is_in_reach(const lurk_moment *now, const lk_mind *mind) {
  if (!mind->sees && !mind->feels) return false;
  lurk_attack_def attack = lk_attack_settings(now);
  const lurk_focus *focus = &mind->focus;
  if (!could_hit(now, mind, focus->position, attack.reach)) return false;
  double time = lurk_get_time(now->world),
         ahead = time - mind->placed_at + attack.windup + now->seconds;
  lurk_vec3 later = lk_moved(focus->position, lk_scale(lk_widen(focus->velocity), ahead));
  bool is_resting = mind->is_attacking && time < mind->ready_at;
  return mind->swung_at == focus->target || is_resting || mind->speed == 0 ||
         lk_distance_to(mind, later) <= attack.reach ||
         lk_distance_to(mind, focus->position) <= CAUGHT_UP * lk_both_radii(mind);
}

static lurk_status announce(const lurk_moment *now, lurk_event_type type, lurk_id target,
                            lurk_vec3 aim, float amount) {
  lurk_event_def event = {
      lk_stamp_of(LURK_DEF_EVENT, sizeof event), now->actor, target, type, aim, amount, 0};
  return lurk_emit_event(now->world, &event);
}

// Where a shot would meet the target if that kept its course, or the target itself if it could
// outrun the shot. The flight time t solves |offset + velocity t| = shot_speed t.
static lurk_vec3 aim_point(const lk_mind *mind, double shot_speed) {
  lk_vec offset = lk_offset(mind, mind->position, mind->focus.position);
  lk_vec velocity = lk_offset(mind, lurk_xy(0, 0), mind->focus.velocity);
  double gain = shot_speed * shot_speed - lk_dot(velocity, velocity),
         away = lk_dot(offset, velocity);
  double flight = gain > 0 ? (away + sqrt(away * away + gain * lk_dot(offset, offset))) / gain : 0;
  return middle_of(mind, lk_moved(mind->focus.position, lk_scale(velocity, flight)),
                   mind->target_height);
}

void lk_cancel_swing(const lurk_moment *now, lk_mind *mind, lk_swing *swing) {
  if (swing->target) announce(now, LURK_EVENT_MISS, swing->target, aim_point(mind, 0), 0);
  swing->target = mind->swung_at = LURK_NONE;
}

static bool is_hostile_team(const lurk_moment *now, const lurk_actor_def *target) {
  lurk_actor_def self = {0};
  lurk_get_actor(now->world, now->actor, &self);
  return lurk_get_attitude(now->world, self.team, target->team) == LURK_HOSTILE;
}

// Whoever is not of a hostile team is a foe only by a classifier's word, in a look since the
// wind-up.
static bool is_still_foe(const lurk_moment *now, const lk_mind *mind, const lk_swing *swing,
                         const lurk_actor_def *target) {
  return is_hostile_team(now, target) ||
         (!swing->was_hostile_team && mind->placed_at >= swing->began_at - SAME_TIME);
}

static bool lands(const lurk_moment *now, const lk_mind *mind, const lk_swing *swing, float reach) {
  lurk_actor_def target;
  lurk_vitals vitals;
  return lurk_exists(now->world, swing->target) &&
         lurk_get_actor(now->world, swing->target, &target) == LURK_OK &&
         lurk_get_vitals(now->world, swing->target, &vitals) == LURK_OK && !vitals.dead &&
         is_still_foe(now, mind, swing, &target) && could_hit(now, mind, target.position, reach);
}

static void cool_down(const lurk_moment *now, lk_mind *mind, const lurk_attack_def *attack) {
  mind->ready_at = lurk_get_time(now->world) + attack->cooldown * (1 - 1e-6);
}

// If memory runs out, it strikes in the next step instead.
static void strike(const lurk_moment *now, lk_mind *mind, lk_swing *swing, lurk_vec3 aim) {
  lurk_attack_def attack = lk_attack_settings(now);
  bool is_hit = lands(now, mind, swing, attack.reach);
  if (is_hit && !attack.host_deals) {
    lurk_damage_def damage = lurk_default_damage(now->world);
    damage.victim = swing->target;
    damage.attacker = now->actor;
    damage.from = lk_round_in_bounds(lk_widen(mind->position));
    damage.amount = attack.damage;
    if (lurk_deal_damage(now->world, &damage) != LURK_OK) return;
  }
  announce(now, is_hit ? LURK_EVENT_HIT : LURK_EVENT_MISS, swing->target, aim,
           is_hit ? attack.damage : 0);
  cool_down(now, mind, &attack);
  swing->target = LURK_NONE;
}

static void wind_up(const lurk_moment *now, const lk_mind *mind, lk_swing *swing, lurk_vec3 aim) {
  lurk_actor_def target = {0};
  float windup = lk_attack_settings(now).windup;
  if (announce(now, LURK_EVENT_WINDUP, mind->focus.target, aim, windup) != LURK_OK) return;
  lurk_get_actor(now->world, mind->focus.target, &target);
  // In a step of no length, a look that bears this time may be an earlier step's, and is too old.
  double time = lurk_get_time(now->world) + (now->seconds > 0 ? 0 : 2 * SAME_TIME);
  *swing = (lk_swing){mind->focus.target, time, is_hostile_team(now, &target), true};
  lurk_start_timer(now->machine, LK_SWING_TIMER, windup);
}

// A swing that is dodged still takes its time, so a target on the edge of reach or of sight does
// not draw one in every other step.
static void whiff(const lurk_moment *now, lk_mind *mind, lk_swing *swing) {
  double left = lurk_get_timer(now->machine, LK_SWING_TIMER);
  mind->ready_at = lurk_get_time(now->world) + LK_MIN(left, lk_attack_settings(now).cooldown);
  lk_cancel_swing(now, mind, swing);
}

// A turn lasts for one blow and its cool-down, and for more while nobody waits.
static bool has_turn(const lurk_moment *now, lk_mind *mind, lk_swing *swing) {
  mind->wants_turn = !lk_ask_for_turn(now, mind);
  if (!mind->wants_turn && mind->is_squared_up && swing->has_swung && lk_give_way(now, mind))
    lurk_finish_state(now->machine, "gave way to another");
  swing->has_swung &= !mind->waits_turn;
  return mind->is_in_line && !mind->waits_turn;
}

void lk_swing_at_target(const lurk_moment *now, lk_mind *mind, lk_swing *swing, bool shoots) {
  bool can_hit = lk_is_in_reach(now, mind) && !mind->is_damaged;
  if (swing->target && (!can_hit || mind->waits_turn || swing->target != mind->focus.target))
    whiff(now, mind, swing);
  if (!can_hit) return;
  lurk_vec3 aim = aim_point(mind, shoots ? lk_attack_settings(now).shot_speed : 0);
  if (!swing->target && lurk_get_time(now->world) >= mind->ready_at && has_turn(now, mind, swing))
    wind_up(now, mind, swing, aim);
  if (swing->target && lurk_get_timer(now->machine, LK_SWING_TIMER) == 0)
    strike(now, mind, swing, aim);
  mind->swung_at = swing->target;
}

// Attack: it stands, faces its target, and swings for as long as that is in reach.

static void square_up(const lurk_moment *now, lk_mind *mind) {
  lk_stand(now, mind);
  mind->is_attacking = mind->is_squared_up = true;
  lk_ask_for_turn(now, mind);
}

static void attack(const lurk_moment *now, lk_mind *mind) {
  if (mind->focus.sensed) lk_look_at_target(now, mind);
  lk_swing_at_target(now, mind, now->data, false);
}

// An attack that the game ends has been played out, so it costs a cool-down.
static void break_off(const lurk_moment *now, lk_mind *mind) {
  lk_swing *swing = now->data;
  double is_done = 0;
  lurk_get_fact(now->machine, "done", &is_done);
  if (swing->target && is_done != 0) {
    lurk_attack_def settings = lk_attack_settings(now);
    cool_down(now, mind, &settings);
  } else if (swing->target && !mind->is_damaged) {
    whiff(now, mind, swing);
  }
  lk_cancel_swing(now, mind, swing);
  mind->is_attacking = mind->is_squared_up = mind->wants_turn = false;
  // A place in line is for `chase` to keep, and the root sees to it if another state follows.
  if (mind->waits_turn)
    lurk_wake(now->machine);
  else
    lk_give_up_turn(now, mind);
  lk_stand(now, mind);
}

static const lurk_member swing_members[] = {
    LK_MEMBER(lk_swing, target, INT64), LK_MEMBER(lk_swing, began_at, DOUBLE),
    LK_MEMBER(lk_swing, was_hostile_team, BOOL), LK_MEMBER(lk_swing, has_swung, BOOL)};

const lk_stock_state lk_attack = {"attack", square_up, attack, break_off,
                                  LK_DATA(lk_swing, swing_members)};

// Shoot: the same, while it backs away from a target that is too near.

enum { BACKING_TIMER = 1 };
#define BACKING_SECONDS 0.3

static void keep_distance(const lurk_moment *now, const lk_mind *mind) {
  lurk_attack_def settings = lk_attack_settings(now);
  double wanted = LK_MIN(settings.keep_away, 0.9 * settings.reach);
  double shortfall = wanted - lk_distance_to(mind, mind->focus.position);
  if (shortfall <= 0 || lurk_get_timer(now->machine, BACKING_TIMER) > 0) return;
  lurk_start_timer(now->machine, BACKING_TIMER, BACKING_SECONDS);
  double length = shortfall + LK_MIN(mind->radius, 0.05 * settings.reach);
  lurk_vec3 end = lk_way_out(now, mind, mind->focus.position, length, true);
  if (!lk_same(end, mind->position)) lk_walk_to(now, end, 0, 1);
}

static void shoot(const lurk_moment *now, lk_mind *mind) {
  if (mind->focus.sensed) {
    keep_distance(now, mind);
    lk_look_at_target(now, mind);
  }
  lk_swing_at_target(now, mind, now->data, true);
}

const lk_stock_state lk_shoot = {"shoot", square_up, shoot, break_off,
                                 LK_DATA(lk_swing, swing_members)};
