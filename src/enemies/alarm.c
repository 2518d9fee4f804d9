// How alert a stock enemy is, and when it calls to its allies.
#include "enemies/enemy.h"

// It takes this long to pass news on, so an alarm can be seen to spread, and ages as it does.
#define RELAY_SECONDS 0.5

// A time counts as reached once this share of it has passed, as for a timer.
#define NEARLY (1 - 1e-6)

// The last of a resting state's timers.
enum { MOOD_TIMER = LURK_TIMER_COUNT - 1 };

static void set_mood(const lurk_moment *now, lk_mind *mind, lurk_alertness mood) {
  if (mind->mood == (uint32_t)mood || !lurk_exists(now->world, now->actor)) return;
  mind->mood = mood;
  lurk_set_alertness(now->world, now->actor, mood);
}

static double quiet_seconds(const lurk_moment *now, const lk_mind *mind) {
  return LK_MIN(now->time, lurk_get_time(now->world) - mind->disturbed_at);
}

// False if it is not yet time, and then the state is woken when it is.
static bool has_been_quiet(const lurk_moment *now, const lk_mind *mind, double seconds) {
  double left = seconds * NEARLY - quiet_seconds(now, mind);
  if (left > 0) lurk_start_timer(now->machine, MOOD_TIMER, LK_MIN(left, LK_LONGEST_STEP));
  return left <= 0;
}

void lk_end_response_of(const lurk_moment *now, lk_mind *mind) {
  if (mind->is_responding) lurk_end_response(now->world, now->actor);
  mind->is_responding = false;
}

// These may be the game's own states, which do not call lk_rest.
static bool is_resting(const lurk_moment *now) {
  return lk_is_in_state(now, "idle") || lk_is_in_state(now, "patrol");
}

void lk_rest(const lurk_moment *now, lk_mind *mind, const lurk_enemy_def *settings, bool dozes) {
  lk_end_response_of(now, mind);
  if (mind->mood == LURK_ALERTNESS_ALERT && has_been_quiet(now, mind, settings->alarm_time))
    set_mood(now, mind, LURK_ALERTNESS_CALM);
  if (!dozes || mind->mood == LURK_ALERTNESS_ALERT) return;
  bool is_drowsy =
      settings->drowsy_time < LK_NEVER && has_been_quiet(now, mind, settings->drowsy_time);
  set_mood(now, mind, is_drowsy ? LURK_ALERTNESS_DROWSY : LURK_ALERTNESS_CALM);
}

void lk_rouse(const lurk_moment *now, lk_mind *mind) {
  if (mind->mood == LURK_ALERTNESS_DROWSY) set_mood(now, mind, LURK_ALERTNESS_CALM);
}

static void tend_mood(const lurk_moment *now, lk_mind *mind, const lurk_enemy_def *settings) {
  if (mind->is_disturbed) {
    mind->disturbed_at = lurk_get_time(now->world);
    set_mood(now, mind, settings->alarm_time > 0 ? LURK_ALERTNESS_ALERT : LURK_ALERTNESS_CALM);
  } else if (mind->mood == LURK_ALERTNESS_ALERT &&
             quiet_seconds(now, mind) >= settings->alarm_time * NEARLY && is_resting(now)) {
    set_mood(now, mind, LURK_ALERTNESS_CALM);
  }
}

// One that cannot come, or will only run away, takes nobody's place.
bool lk_heeds_call(const lurk_moment *now, lk_mind *mind, const lurk_enemy_def *settings,
                   const lurk_percept *news) {
  bool responds = settings->max_responders > 0;
  if (responds && settings->max_responders != UINT32_MAX && mind->speed > 0 && !mind->is_weak) {
    lurk_respond(now->world, now->actor, news->target, settings->max_responders, &responds);
    mind->is_responding |= responds;
    if (responds) mind->news_of = news->target;
    mind->asks_again = !responds && news->current;
    mind->refused = news->target;
    if (mind->asks_again) lurk_wake(now->machine);
  }
  mind->is_disturbed = true;
  return responds;
}

// It keeps its place until it rests again, flees, or is after someone else.
static void tend_response(const lurk_moment *now, lk_mind *mind) {
  if (mind->is_responding &&
      (mind->is_weak || (mind->sees && mind->focus.target != mind->news_of) ||
       (!mind->is_disturbed && is_resting(now))))
    lk_end_response_of(now, mind);
}

static bool call(const lurk_moment *now, const lurk_enemy_def *settings, lurk_id target) {
  lurk_call_def def = lurk_default_call(now->world);
  def.caller = now->actor;
  def.target = target;
  def.radius = settings->shout_radius;
  def.channels = settings->radio;
  return lurk_make_call(now->world, &def) == LURK_OK;
}

static void report(const lurk_moment *now, lk_mind *mind, const lurk_enemy_def *settings) {
  double time = lurk_get_time(now->world);
  if (!call(now, settings, mind->focus.target)) return;
  mind->called_at = time;
  mind->will_relay = false;
}

// It passes on news of a hostile once, and again only after a spell with no news and no call.
static void relay(const lurk_moment *now, lk_mind *mind, const lurk_enemy_def *settings) {
  double time = lurk_get_time(now->world);
  if (mind->is_told && !mind->will_relay) {
    bool is_old = time - mind->called_at <= 2.0 * settings->shout_interval + settings->relay_time;
    if (is_old) mind->called_at = time;
    mind->will_relay = !is_old;
    mind->told_at = time;
  }
  mind->will_relay &= mind->has_target && time - mind->placed_at < settings->relay_time;
  if (!mind->will_relay) return;
  if (time - mind->told_at >= RELAY_SECONDS * NEARLY)
    report(now, mind, settings);
  else
    lurk_wake(now->machine);
}

// An ally is charging at a target if it closes on it at this share of its full speed.
#define CHARGING_SHARE 0.7

// Whether the nearest ally in view is one of its own kind, who leads the charge at its target.
static bool follows_a_leader(const lurk_moment *now, const lk_mind *mind) {
  lurk_percept ally;
  bool found = false;
  lurk_find_nearest(now->world, now->actor, LURK_SENSE_SIGHT, LURK_FRIENDLY, &ally, &found);
  if (!found || mind->speed == 0 || lurk_get_kind(now->world, ally.target) != now->kind)
    return false;
  lk_vec way = lk_offset(mind, ally.position, mind->focus.position);
  return lk_length(way) < lk_distance_to(mind, mind->focus.position) &&
         lk_dot(lk_unit(way), lk_widen(ally.velocity)) >= CHARGING_SHARE * mind->speed;
}

// One that is in a fight is calling about that already.
static void tend_calls(const lurk_moment *now, lk_mind *mind, const lurk_enemy_def *settings) {
  if (settings->shout_radius == 0 && settings->radio == 0) {
    mind->owes_alarm = mind->will_relay = false;
  } else if (mind->sees) {
    mind->owes_alarm = mind->will_relay = false;
    double time = lurk_get_time(now->world);
    if (time - mind->shouted_at < settings->shout_interval * NEARLY) return;
    if (follows_a_leader(now, mind))
      mind->called_at = time;
    else
      report(now, mind, settings);
    if (mind->called_at == time) mind->shouted_at = time;
  } else {
    if (mind->owes_alarm) mind->owes_alarm = !call(now, settings, LURK_NONE);
    relay(now, mind, settings);
  }
}

void lk_tend_alarm(const lurk_moment *now, lk_mind *mind, const lurk_enemy_def *settings) {
  tend_mood(now, mind, settings);
  tend_response(now, mind);
  tend_calls(now, mind, settings);
}
