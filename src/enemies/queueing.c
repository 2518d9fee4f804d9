// Taking turns to attack. The root asks for a turn before the rules are tested, so one that must
// wait never enters `attack`.
#include "enemies/enemy.h"

// It asks for a turn this many of the two bodies' radii beyond its reach...
#define ASKING_RADII 2

// ...and keeps its place out to this many times as far.
#define KEEPING_SHARE 1.5

// It waits one such sum beyond its reach, or if that is long, beyond this many.
#define CLOSE_RADII 3

// It steps back from a target that comes within this share of that.
#define CROWDING_SHARE 0.8

// Besides the time for the walk, a holder has this long to get within reach while others wait.
#define PATIENCE_SECONDS 1

// One that waits looks up this often, and sleeps in between.
#define NAP_SECONDS 0.25

// So does one that is still far off, this often, or in this share of the time that the two could
// take to meet, or the target to leave its cone.
#define STRIDE_SECONDS 0.1
#define STRIDE_SHARE 0.5

enum { NAP_TIMER, STRIDE_TIMER };

static double elbow_room(const lk_mind *mind, float reach) {
  return LK_MIN(lk_true_reach(mind, reach), CLOSE_RADII * lk_both_radii(mind)) +
         lk_both_radii(mind);
}

void lk_give_up_turn(const lurk_moment *now, lk_mind *mind) {
  if (mind->is_in_line && lurk_exists(now->world, now->actor))
    lurk_end_turn(now->world, now->actor);
  mind->is_in_line = mind->waits_turn = false;
}

bool lk_ask_for_turn(const lurk_moment *now, lk_mind *mind) {
  if (!lurk_exists(now->world, mind->focus.target)) {
    lk_give_up_turn(now, mind);
    return false;
  }
  bool had_turn = mind->is_in_line && !mind->waits_turn, has_turn = false;
  lurk_take_turn(now->world, now->actor, mind->focus.target, lk_attack_settings(now).max_attackers,
                 &has_turn);
  if (has_turn && !had_turn) mind->turn_at = lurk_get_time(now->world);
  mind->is_in_line = true;
  mind->waits_turn = !has_turn;
  return has_turn;
}

bool lk_give_way(const lurk_moment *now, lk_mind *mind) {
  uint32_t waiting = 0;
  lurk_count_turns(now->world, mind->focus.target, NULL, &waiting);
  if (waiting == 0) return false;
  lk_give_up_turn(now, mind);
  return !lk_ask_for_turn(now, mind);
}

static double asking_distance(const lk_mind *mind, float reach) {
  return lk_true_reach(mind, reach) + (mind->speed > 0 ? ASKING_RADII * lk_both_radii(mind) : 0);
}

void lk_seek_turn(const lurk_moment *now, lk_mind *mind) {
  if (!mind->sees && !mind->feels) {
    lk_give_up_turn(now, mind);
    return;
  }
  float reach = lk_attack_settings(now).reach;
  double near = asking_distance(mind, reach);
  if (mind->speed > 0 && mind->is_in_line) near *= KEEPING_SHARE;
  if (lk_distance_to(mind, mind->focus.position) > near) {
    lk_give_up_turn(now, mind);
    return;
  }
  if (!mind->is_in_line && !lk_has_line(now, mind, mind->position, mind->focus.position)) return;
  if (!lk_ask_for_turn(now, mind)) return;
  double patience =
      PATIENCE_SECONDS + (mind->speed > 0 ? elbow_room(mind, reach) / mind->speed : 0);
  if (lurk_get_time(now->world) - mind->turn_at > patience) lk_give_way(now, mind);
}

// The game may have put states of its own in place of `chase` and `attack`.
void lk_tend_turn(const lurk_moment *now, lk_mind *mind) {
  bool swings = mind->is_squared_up || mind->swung_at || mind->wants_turn;
  mind->wants_turn = false;
  if (!swings && !mind->is_chasing && !mind->is_in_line) return;
  if (swings || (!mind->is_chasing && lk_is_in_state(now, "attack")))
    lk_ask_for_turn(now, mind);
  else if (mind->is_chasing || lk_is_in_state(now, "chase"))
    lk_seek_turn(now, mind);
  else
    lk_give_up_turn(now, mind);
}

bool lk_is_napping(const lurk_moment *now, const lk_mind *mind) {
  if (mind->is_striding) return lurk_get_timer(now->machine, STRIDE_TIMER) > 0;
  if (!mind->is_chasing || !mind->waits_turn || lurk_get_timer(now->machine, NAP_TIMER) == 0)
    return false;
  lurk_turn turn = {0};
  lurk_get_turn(now->world, now->actor, &turn);
  return turn.target && !turn.held;
}

// How far it is from the middle of its first sensor's cone to the edge, at a distance of 1.
static double half_cone(const lurk_moment *now) {
  lurk_id sensor;
  lurk_sight_def sight;
  uint32_t count = 0;
  lurk_get_sensors(now->world, now->actor, &sensor, 1, &count);
  if (count == 0 || lurk_get_sensor(now->world, sensor, &sight) != LURK_OK) return 0;
  return lk_angle_of(LK_MIN(sight.fov / 2.0, 90)).sin;
}

// One that cannot walk has only its aim to see to, which must be smooth.
void lk_stride(const lurk_moment *now, lk_mind *mind) {
  if (!mind->sees || mind->is_in_line || mind->speed == 0) return;
  double distance = lk_distance_to(mind, mind->focus.position);
  double gap = distance - asking_distance(mind, lk_attack_settings(now).reach);
  double aside = distance * half_cone(now);
  double speed = LK_MAX(mind->target_speed, lk_length(lk_widen(mind->focus.velocity)));
  double seconds =
      LK_MIN(STRIDE_SECONDS, STRIDE_SHARE * LK_MIN(gap, aside) / (mind->speed + speed));
  if (seconds <= now->seconds || lk_enemy_settings(now).knows_prey) return;
  mind->is_striding = true;
  lurk_start_timer(now->machine, STRIDE_TIMER, seconds);
  lurk_sleep(now->machine, LURK_FOREVER);
}

void lk_wait_turn(const lurk_moment *now, lk_mind *mind) {
  lurk_sleep(now->machine, LURK_FOREVER);
  if (lurk_get_timer(now->machine, NAP_TIMER) > 0) return;
  lurk_start_timer(now->machine, NAP_TIMER, NAP_SECONDS);
  float reach = lk_attack_settings(now).reach;
  double room = elbow_room(mind, reach), farthest = LK_MAX(room, reach);
  double distance = lk_distance_to(mind, mind->focus.position);
  if (distance > farthest + mind->radius) {
    lk_walk_to(now, mind->focus.position, farthest, 1);
  } else if (distance < CROWDING_SHARE * room) {
    lurk_vec3 end = lk_way_out(now, mind, mind->focus.position, room - distance, true);
    if (!lk_same(end, mind->position)) lk_walk_to(now, end, 0, 1);
  } else {
    lk_stand(now, mind);
  }
  lk_look_at_target(now, mind);
}
