// What a stock enemy attends to: from its percepts and its awareness to a focus and a lead.
#include "base/array.h"
#include "enemies/enemy.h"

static bool is_in_view(const lk_mind *mind) { return mind->sees || mind->suspects; }

// Of a hostile. Awareness is a matter of sight alone.
static uint32_t level_of(const lurk_moment *now, const lurk_percept *percept) {
  if (percept->sense != LURK_SENSE_SIGHT ||
      !lurk_has_awareness(now->world, now->actor, LURK_HOSTILE))
    return LURK_AWARENESS_DETECTED;
  lurk_awareness awareness = {0};
  lurk_get_awareness(now->world, now->actor, percept->target, &awareness);
  return awareness.level;
}

// A game that writes positions alone gives no velocity, so then one is worked out from two looks.
static lurk_vec3 velocity_of(const lk_mind *mind, const lurk_percept *percept, double time) {
  if (!lk_same(percept->velocity, lurk_xy(0, 0))) return percept->velocity;
  if (percept->age > 0 || time <= mind->placed_at) return mind->focus.velocity;
  lk_vec shift = lk_between(mind->focus.position, percept->position);
  return lk_moved(lurk_xy(0, 0), lk_scale(shift, 1 / (time - mind->placed_at)));
}

static void focus_on(const lurk_moment *now, lk_mind *mind, const lurk_percept *percept, bool saw) {
  lurk_vec3 velocity = percept->velocity;
  double time = lurk_get_time(now->world);
  if (mind->focus.target != percept->target || (!saw && is_in_view(mind))) {
    lurk_actor_def body = {0};
    lurk_get_actor(now->world, percept->target, &body);
    mind->target_radius = body.radius;
    mind->target_height = body.height;
    // News does not say how fast the target can go.
    mind->target_speed = mind->is_told ? mind->speed : body.speed;
  } else if (saw && is_in_view(mind)) {
    velocity = velocity_of(mind, percept, time);
  }
  mind->has_target = !mind->suspects || (mind->has_target && mind->focus.target == percept->target);
  mind->focus = (lurk_focus){percept->target, percept->position, velocity, true, true};
  mind->placed_at = time - percept->age;
  if (percept->sense != LURK_SENSE_NEWS) mind->contact_at = time;
  mind->was_seen = is_in_view(mind);
}

// A target that it saw die, or turn friendly, is no longer looked for.
static void recall_target(const lurk_moment *now, lk_mind *mind, bool knew) {
  lurk_percept percept = {0};
  bool found = false;
  if (mind->has_target || mind->has_trail)
    lurk_find_percept(now->world, now->actor, mind->focus.target, &percept, &found);
  bool is_settled = found && (percept.dead || percept.attitude != LURK_HOSTILE);
  mind->has_target &= found && !is_settled && !knew;
  mind->has_trail &= !is_settled && !knew;
}

// One that knows its prey knows its target too, wherever that is.
static bool know_target(const lurk_moment *now, lurk_id target, lurk_percept *percept) {
  lurk_actor_def self, body;
  lurk_vitals vitals;
  if (!lurk_exists(now->world, target) ||
      lurk_get_actor(now->world, now->actor, &self) != LURK_OK ||
      lurk_get_actor(now->world, target, &body) != LURK_OK ||
      lurk_get_vitals(now->world, target, &vitals) != LURK_OK)
    return false;
  if (!percept->current) percept->attitude = lurk_get_attitude(now->world, self.team, body.team);
  *percept = (lurk_percept){.target = target,
                            .sense = LURK_SENSE_SIGHT,
                            .attitude = percept->attitude,
                            .current = true,
                            .position = body.position,
                            .velocity = body.velocity,
                            .dead = vitals.dead};
  return body.perceivable;
}

// A rival must be within this share of the target's distance to take its place.
#define LOYALTY 0.8

// It does not dither between two, nor break off a wind-up because someone else steps nearer.
static void keep_to_target(const lurk_moment *now, const lk_mind *mind, bool knows_prey,
                           lurk_percept *nearest) {
  lurk_percept old = {0};
  bool found = false;
  lurk_find_percept(now->world, now->actor, mind->focus.target, &old, &found);
  if (knows_prey && mind->sees) found = know_target(now, mind->focus.target, &old);
  if (!found || !old.current || old.sense != nearest->sense || old.dead ||
      old.attitude != LURK_HOSTILE)
    return;
  if (!knows_prey && level_of(now, &old) < level_of(now, nearest)) return;
  if (mind->swung_at ||
      lk_distance_to(mind, nearest->position) > LOYALTY * lk_distance_to(mind, old.position))
    *nearest = old;
}

static bool find_seen_foe(const lurk_moment *now, lurk_id target, lurk_percept *percept) {
  bool found = false;
  if (target) lurk_find_percept(now->world, now->actor, target, percept, &found);
  return found && percept->current && percept->sense == LURK_SENSE_SIGHT && !percept->dead &&
         percept->attitude == LURK_HOSTILE;
}

// The nearest in view gives way to one that it is more sure of. Returns the level.
static uint32_t choose_by_level(const lurk_moment *now, const lk_mind *mind, lurk_percept *best) {
  uint32_t level = level_of(now, best);
  if (level == LURK_AWARENESS_DETECTED) return level;
  // Which is nearest, and which it is most aware of, change with no event.
  lurk_wake(now->machine);
  lurk_awareness highest = {0};
  lurk_get_awareness(now->world, now->actor, LURK_NONE, &highest);
  const lurk_id rivals[] = {mind->focus.target, highest.target};
  for (size_t i = 0; i < LK_COUNT(rivals); i++) {
    lurk_percept rival;
    if (rivals[i] == best->target || !find_seen_foe(now, rivals[i], &rival) ||
        level_of(now, &rival) <= level)
      continue;
    *best = rival;
    level = level_of(now, best);
  }
  return level;
}

static bool find_nearest(const lurk_moment *now, uint32_t sense, lurk_percept *percept) {
  bool found = false;
  lurk_find_nearest(now->world, now->actor, sense, LURK_HOSTILE, percept, &found);
  return found;
}

static bool find_unseen(const lurk_moment *now, lurk_percept *percept) {
  return find_nearest(now, LURK_SENSE_TOUCH, percept) ||
         find_nearest(now, LURK_SENSE_DAMAGE, percept) ||
         find_nearest(now, LURK_SENSE_HEARING, percept);
}

// The hostile to attend to, if any: one in view before any other, unless it is unaware of that.
static bool choose(const lurk_moment *now, lk_mind *mind, lurk_percept *percept) {
  if (!find_nearest(now, LURK_SENSE_ANY, percept)) return false;
  lurk_percept seen = *percept;
  if (seen.sense != LURK_SENSE_SIGHT && !find_nearest(now, LURK_SENSE_SIGHT, &seen)) return true;
  uint32_t level = choose_by_level(now, mind, &seen);
  mind->sees = level == LURK_AWARENESS_DETECTED;
  mind->suspects = level == LURK_AWARENESS_SUSPICIOUS;
  if (is_in_view(mind)) *percept = seen;
  if (is_in_view(mind) || percept->sense != LURK_SENSE_SIGHT) return true;
  return find_unseen(now, percept) || find_nearest(now, LURK_SENSE_NEWS, percept);
}

// Calls about two hostiles do not send it to and fro.
static bool is_distraction(const lurk_moment *now, const lk_mind *mind, const lurk_percept *news) {
  if (news->sense != LURK_SENSE_NEWS || !mind->has_target || news->target == mind->focus.target)
    return false;
  lurk_percept old = {0};
  bool found = false;
  lurk_find_percept(now->world, now->actor, mind->focus.target, &old, &found);
  return found && !old.dead && old.attitude == LURK_HOSTILE &&
         lk_distance_to(mind, news->position) > LOYALTY * lk_distance_to(mind, old.position);
}

// The news that it was refused a place for in the last step, if nothing has replaced that.
static bool recall_refused(const lurk_moment *now, lurk_id target, lurk_percept *news) {
  bool found = false;
  lurk_find_percept(now->world, now->actor, target, news, &found);
  return found && news->sense == LURK_SENSE_NEWS;
}

static void take_lead(const lurk_moment *now, lk_mind *mind, const lurk_percept *percept) {
  mind->lead = percept->position;
  mind->lead_source = percept->target;
  mind->lead_at = lurk_get_time(now->world) - percept->age;
  mind->has_lead = mind->is_disturbed = true;
}

// The find itself gives the place, since a noise in the same step would take over the percept.
static void follow_up_unknown(const lurk_moment *now, lk_mind *mind, const lurk_enemy_def *settings,
                              bool is_busy, bool asks_again) {
  lurk_finding find = {0};
  lurk_percept percept = {0};
  bool found = false;
  lurk_get_finding(now->world, now->actor, &find);
  bool is_new = find.count != mind->find_count;
  mind->find_count = find.count;
  mind->owes_alarm |= is_new && find.clue == LURK_CLUE_BODY;
  if (is_busy) return;
  if (is_new && find.clue == LURK_CLUE_DOOR)
    find.position = lk_beyond_doorway(now, mind, find.position);
  if (is_new)
    percept = (lurk_percept){.position = find.position, .age = find.age, .current = true};
  else
    lurk_find_percept(now->world, now->actor, LURK_NONE, &percept, &found);
  bool is_news = percept.sense == LURK_SENSE_NEWS;
  if (is_news ? (percept.current || asks_again) && lk_heeds_call(now, mind, settings, &percept)
              : percept.current)
    take_lead(now, mind, &percept);
}

void lk_pay_attention(const lurk_moment *now, lk_mind *mind, const lurk_enemy_def *settings) {
  lurk_percept percept = {0};
  bool saw = is_in_view(mind), knows_prey = settings->knows_prey, asks_again = mind->asks_again;
  mind->sees = mind->suspects = mind->is_disturbed = mind->asks_again = false;
  mind->focus.sensed = false;
  if (knows_prey) lurk_find_prey(now->world, now->actor, &percept, &mind->sees);
  bool is_sensed = mind->sees || choose(now, mind, &percept) ||
                   (asks_again && mind->refused && recall_refused(now, mind->refused, &percept));
  if (is_sensed && (mind->has_target || saw) && mind->focus.target != percept.target)
    keep_to_target(now, mind, knows_prey, &percept);
  is_sensed = is_sensed && !is_distraction(now, mind, &percept);
  if (is_sensed && percept.sense == LURK_SENSE_NEWS &&
      !lk_heeds_call(now, mind, settings, &percept))
    is_sensed = find_unseen(now, &percept);
  mind->feels = is_sensed && percept.sense == LURK_SENSE_TOUCH;
  mind->is_told = is_sensed && percept.sense == LURK_SENSE_NEWS;
  mind->is_disturbed |= is_sensed;
  if (is_sensed)
    focus_on(now, mind, &percept, saw);
  else
    recall_target(now, mind, knows_prey);
  mind->has_trail |= is_in_view(mind);
  mind->has_lead &= !is_in_view(mind);
  if (is_sensed && !is_in_view(mind)) take_lead(now, mind, &percept);
  follow_up_unknown(now, mind, settings, is_sensed, asks_again && !mind->refused);
}

bool lk_keeps_in_view(const lurk_moment *now, lk_mind *mind) {
  lurk_percept percept = {0};
  if (find_seen_foe(now, mind->focus.target, &percept)) return true;
  if (!mind->sees) return false;
  double time = lurk_get_time(now->world);
  mind->contact_at = time - now->seconds;
  if (!percept.target || percept.current) return false;
  if (!lk_same(percept.velocity, lurk_xy(0, 0))) mind->focus.velocity = percept.velocity;
  mind->focus.position = percept.position;
  mind->placed_at = time - percept.age;
  return false;
}
