// The stock root, which turns percepts into a target and a lead, and the facts that rules read.
#include "base/array.h"
#include "enemies/enemy.h"

#include <string.h>

static void feel_body(const lurk_moment *now, lk_mind *mind) {
  lurk_actor_def body;
  if (lurk_get_actor(now->world, now->actor, &body) != LURK_OK) return;
  mind->position = body.position;
  if (mind->up == 0) mind->position.z = 0;
  mind->facing = body.facing;
  mind->radius = body.radius;
  mind->height = body.height;
  mind->speed = body.speed;
}

static double has_route(const lurk_moment *now, const lk_mind *mind) {
  (void)mind;
  uint32_t count = 0;
  lurk_get_patrol(now->world, now->actor, NULL, 0, &count);
  return count > 0;
}

static bool has_state(const lurk_chart *chart, const char *name) {
  for (uint32_t i = 0; lurk_get_state_name(chart, i); i++)
    if (strcmp(lurk_get_state_name(chart, i), name) == 0) return true;
  return false;
}

// One that would idle, and has a route, starts on that instead.
static void be_born(const lurk_moment *now) {
  lk_mind *mind = now->root_data;
  lurk_world_def level;
  lurk_vitals vitals = {0};
  lurk_machine_info machine;
  if (!mind || lurk_get_world(now->world, &level) != LURK_OK) return;
  lurk_get_vitals(now->world, now->actor, &vitals);
  *mind = (lk_mind){.tag = LK_MIND_TAG, .contact_at = -INFINITY};
  if (level.space == LURK_3D) mind->up = level.up == LURK_UP_Y ? 1 : 2;

  // Old wounds are no news, but a blow in this very step is.
  mind->blow_count = vitals.blow_count - (vitals.blow_count > 0 && vitals.age == 0);
  feel_body(now, mind);
  lurk_get_machine(now->machine, &machine);
  if (strcmp(machine.state, "idle") == 0 && has_route(now, mind) != 0 &&
      has_state(machine.chart, "patrol"))
    lurk_request_state(now->machine, "patrol", NULL);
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
  if (mind->focus.target != percept->target) {
    lurk_actor_def body = {0};
    lurk_get_actor(now->world, percept->target, &body);
    mind->target_radius = body.radius;
    mind->target_height = body.height;
    mind->target_speed = body.speed;
  } else if (saw && mind->sees) {
    velocity = velocity_of(mind, percept, time);
  }
  mind->focus = (lurk_focus){percept->target, percept->position, velocity, true, true};
  mind->placed_at = time - percept->age;
  mind->contact_at = time;
  mind->was_seen = mind->sees;
  mind->has_target = true;
}

// A target that it saw die, or turn friendly, is no longer looked for.
static void recall_target(const lurk_moment *now, lk_mind *mind, bool knew) {
  lurk_percept percept = {0};
  bool found = false;
  if (mind->has_target)
    lurk_find_percept(now->world, now->actor, mind->focus.target, &percept, &found);
  bool is_settled = found && (percept.dead || percept.attitude != LURK_HOSTILE);
  mind->has_target = found && !is_settled && !knew;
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
  if (mind->swung_at ||
      lk_distance_to(mind, nearest->position) > LOYALTY * lk_distance_to(mind, old.position))
    *nearest = old;
}

static void sense(const lurk_moment *now, lk_mind *mind, bool knows_prey) {
  lurk_percept percept = {0};
  bool saw = mind->sees, is_sensed = false;
  mind->sees = false;
  mind->focus.sensed = false;
  if (knows_prey) lurk_find_prey(now->world, now->actor, &percept, &mind->sees);
  if (!mind->sees)
    lurk_find_nearest(now->world, now->actor, LURK_SENSE_ANY, LURK_HOSTILE, &percept, &is_sensed);
  if (is_sensed && percept.sense != LURK_SENSE_SIGHT) {
    lurk_percept seen;
    lurk_find_nearest(now->world, now->actor, LURK_SENSE_SIGHT, LURK_HOSTILE, &seen, &mind->sees);
    if (mind->sees) percept = seen;
  }
  mind->sees |= is_sensed && percept.sense == LURK_SENSE_SIGHT;
  if ((mind->sees || is_sensed) && mind->has_target && mind->focus.target != percept.target)
    keep_to_target(now, mind, knows_prey, &percept);
  mind->feels = is_sensed && percept.sense == LURK_SENSE_TOUCH;
  if (mind->sees || is_sensed)
    focus_on(now, mind, &percept, saw);
  else
    recall_target(now, mind, knows_prey);
  mind->has_trail |= mind->sees;
  mind->has_lead &= !mind->sees;
  if (mind->sees) return;
  if (!is_sensed) lurk_find_percept(now->world, now->actor, LURK_NONE, &percept, &is_sensed);
  if (!is_sensed || !percept.current) return;
  mind->lead = percept.position;
  mind->lead_source = percept.target;
  mind->lead_at = lurk_get_time(now->world) - percept.age;
  mind->has_lead = true;
}

static void feel_health(const lurk_moment *now, lk_mind *mind, const lurk_enemy_def *settings,
                        lurk_vitals vitals) {
  mind->is_damaged =
      vitals.blow_count != mind->blow_count && lurk_get_time(now->world) >= mind->immune_until;
  mind->is_staggered = mind->is_damaged && vitals.damage >= settings->stagger_damage;
  mind->blow_count = vitals.blow_count;
  mind->is_weak =
      vitals.health < (double)settings->retreat_health * vitals.full_health * (1 - 1e-6);
}

static void take_stock(const lurk_moment *now) {
  lk_mind *mind = lk_mind_of(now);
  if (!mind) return;
  lurk_enemy_def settings = lk_enemy_settings(now);
  lurk_vitals vitals = {0};
  lurk_get_vitals(now->world, now->actor, &vitals);
  if (vitals.dead) {
    lk_drop_barrier(now, mind);
    mind->sees = mind->feels = mind->has_target = false;
    mind->focus.sensed = false;
    return;
  }
  feel_body(now, mind);
  lk_cancel_spare_order(now, mind);
  feel_health(now, mind, &settings, vitals);
  sense(now, mind, settings.knows_prey);
  // These change with no event.
  if (mind->focus.sensed || mind->is_damaged || settings.knows_prey) lurk_wake(now->machine);
}

static void pass_away(const lurk_moment *now) {
  if (lk_mind_of(now)) lk_drop_barrier(now, lk_mind_of(now));
}

#define OWN(member, type) LK_MEMBER(lk_mind, member, type)

static const lurk_member mind_members[] = {OWN(tag, INT32),
                                           OWN(up, INT32),
                                           OWN(position, FLOAT),
                                           OWN(facing, FLOAT),
                                           OWN(radius, FLOAT),
                                           OWN(height, FLOAT),
                                           OWN(speed, FLOAT),
                                           OWN(focus.target, INT64),
                                           OWN(focus.position, FLOAT),
                                           OWN(focus.velocity, FLOAT),
                                           OWN(focus.known, INT32),
                                           OWN(focus.sensed, INT32),
                                           OWN(swung_at, INT64),
                                           OWN(target_radius, FLOAT),
                                           OWN(target_height, FLOAT),
                                           OWN(target_speed, FLOAT),
                                           OWN(lead, FLOAT),
                                           OWN(lead_source, INT64),
                                           OWN(lead_at, DOUBLE),
                                           OWN(sees, BOOL),
                                           OWN(feels, BOOL),
                                           OWN(has_target, BOOL),
                                           OWN(was_seen, BOOL),
                                           OWN(has_trail, BOOL),
                                           OWN(has_lead, BOOL),
                                           OWN(is_damaged, BOOL),
                                           OWN(is_staggered, BOOL),
                                           OWN(is_weak, BOOL),
                                           OWN(is_attacking, BOOL),
                                           OWN(has_post, BOOL),
                                           OWN(is_returning, BOOL),
                                           OWN(next_point, INT32),
                                           OWN(blow_count, INT32),
                                           OWN(post, FLOAT),
                                           OWN(post_facing, FLOAT),
                                           OWN(ready_at, DOUBLE),
                                           OWN(immune_until, DOUBLE),
                                           OWN(placed_at, DOUBLE),
                                           OWN(contact_at, DOUBLE),
                                           OWN(detour.barrier, INT64),
                                           OWN(detour.planned_at, DOUBLE),
                                           OWN(detour.refuge, FLOAT),
                                           OWN(detour.edge, INT32),
                                           OWN(spare_goal, FLOAT),
                                           OWN(has_spare_order, BOOL)};

lurk_state_def lk_stock_root(void) {
  lurk_state_def root = lurk_default_state();
  root.enter = be_born;
  root.update = take_stock;
  root.exit = pass_away;
  root.data_size = sizeof(lk_mind);
  root.members = mind_members;
  root.member_count = LK_COUNT(mind_members);
  return root;
}

#define FLAG(name)                                                                                 \
  static double name(const lurk_moment *now, const lk_mind *mind) {                                \
    (void)now;                                                                                     \
    return mind->name;                                                                             \
  }
FLAG(sees)
FLAG(has_target)
FLAG(has_trail)
FLAG(has_lead)
FLAG(is_damaged)
FLAG(is_staggered)
FLAG(is_weak)

static double in_reach(const lurk_moment *now, const lk_mind *mind) {
  return lk_is_in_reach(now, mind);
}

static double distance(const lurk_moment *now, const lk_mind *mind) {
  (void)now;
  return mind->has_target ? lk_distance_to(mind, mind->focus.position) : INFINITY;
}

static double knows_prey(const lurk_moment *now, const lk_mind *mind) {
  return mind->sees && lk_enemy_settings(now).knows_prey;
}

static double lost_time(const lurk_moment *now, const lk_mind *mind) {
  return lurk_get_time(now->world) - mind->contact_at;
}

static double health(const lurk_moment *now, const lk_mind *mind) {
  (void)mind;
  lurk_vitals vitals = {0};
  lurk_get_vitals(now->world, now->actor, &vitals);
  return vitals.full_health > 0 ? vitals.health : INFINITY;
}

const lk_stock_fact *lk_stock_fact_at(uint32_t index) {
  static const lk_stock_fact facts[] = {
      {"sees_hostile", sees, false},      {"has_target", has_target, false},
      {"has_trail", has_trail, false},    {"has_lead", has_lead, false},
      {"in_reach", in_reach, false},      {"distance", distance, true},
      {"has_route", has_route, false},    {"damaged", is_damaged, false},
      {"staggered", is_staggered, false}, {"weak", is_weak, false},
      {"health", health, false},          {"lost_time", lost_time, true},
      {"watched", lk_is_watched, true},   {"knows_prey", knows_prey, false},
  };
  return index < LK_COUNT(facts) ? &facts[index] : NULL;
}

lurk_status lurk_get_focus_sized(lurk_world *world, lurk_id actor, lurk_focus *focus, size_t size) {
  const char *state;
  LK_TRY(lurk_get_state(world, actor, &state));
  if (!focus) return lurk_set_error(world, LURK_ERROR_ARGUMENT, "focus is null");
  lurk_machine_info machine = {0};
  lurk_state_def root = {0};
  if (lurk_get_machine(lurk_get_brain(world, actor), &machine) == LURK_OK)
    lurk_find_state(machine.chart, NULL, &root);
  const lk_mind *mind = lk_mind_of(&(lurk_moment){.world = world, .root_data = machine.root_data});
  if (!mind && root.enter != be_born)
    return lurk_set_error(world, LURK_ERROR_ARGUMENT, "the actor is of no stock kind");
  lk_copy_result(focus, size, mind ? &mind->focus : &(lurk_focus){0}, sizeof *focus);
  return LURK_OK;
}
