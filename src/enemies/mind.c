// The stock root, which takes stock before each decision, and the facts that rules read.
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

bool lk_is_in_state(const lurk_moment *now, const char *name) {
  const char *state = "";
  lurk_get_state(now->world, now->actor, &state);
  return strcmp(state, name) == 0;
}

// One that would idle, and has a route, starts on that instead.
static void be_born(const lurk_moment *now) {
  lk_mind *mind = now->root_data;
  lurk_world_def level;
  lurk_vitals vitals = {0};
  lurk_machine_info machine;
  if (!mind || lurk_get_world(now->world, &level) != LURK_OK) return;
  lurk_get_vitals(now->world, now->actor, &vitals);
  *mind = (lk_mind){.tag = LK_MIND_TAG,
                    .contact_at = -INFINITY,
                    .disturbed_at = -INFINITY,
                    .called_at = -INFINITY,
                    .shouted_at = -INFINITY};
  if (level.space == LURK_3D) mind->up = level.up == LURK_UP_Y ? 1 : 2;

  // Old wounds are no news, but a blow in this very step is.
  mind->blow_count = vitals.blow_count - (vitals.blow_count > 0 && vitals.age == 0);
  lurk_finding find = {0};
  lurk_get_finding(now->world, now->actor, &find);
  mind->find_count = find.count - (find.count > 0 && find.age == 0);
  feel_body(now, mind);
  lurk_get_machine(now->machine, &machine);
  if (strcmp(machine.state, "idle") == 0 && has_route(now, mind) != 0 &&
      has_state(machine.chart, "patrol"))
    lurk_request_state(now->machine, "patrol", NULL);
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
    mind->sees = mind->suspects = mind->feels = mind->has_target = false;
    mind->is_in_line = mind->waits_turn = false;
    mind->focus.sensed = false;
    return;
  }
  feel_body(now, mind);
  lk_cancel_spare_order(now, mind);
  feel_health(now, mind, &settings, vitals);
  if ((mind->waits_turn || mind->is_striding) && lk_keeps_in_view(now, mind) && !mind->is_damaged &&
      lk_is_napping(now, mind))
    return;
  mind->is_striding = false;
  lk_pay_attention(now, mind, &settings);
  lk_tend_alarm(now, mind, &settings);
  lk_tend_turn(now, mind);
  // These change with no event. A chase chooses for itself when to look again.
  bool may_stride = mind->is_chasing && mind->sees && !mind->is_in_line;
  if ((mind->focus.sensed && !may_stride) || mind->is_damaged || settings.knows_prey)
    lurk_wake(now->machine);
}

static void pass_away(const lurk_moment *now) {
  lk_mind *mind = lk_mind_of(now);
  if (!mind) return;
  lk_drop_barrier(now, mind);
  // Another brain would never undo what this one did.
  if (mind->mood != LURK_ALERTNESS_CALM && lurk_exists(now->world, now->actor))
    lurk_set_alertness(now->world, now->actor, LURK_ALERTNESS_CALM);
}

#define OWN(member, type) LK_MEMBER(lk_mind, member, type)

static const lurk_member mind_members[] = {OWN(tag, INT32),
                                           OWN(up, INT32),
                                           OWN(position, FLOAT),
                                           OWN(facing, FLOAT),
                                           OWN(radius, FLOAT),
                                           OWN(height, FLOAT),
                                           OWN(speed, FLOAT),
                                           OWN(blow_count, INT32),
                                           OWN(ready_at, DOUBLE),
                                           OWN(immune_until, DOUBLE),
                                           OWN(focus.target, INT64),
                                           OWN(focus.position, FLOAT),
                                           OWN(focus.velocity, FLOAT),
                                           OWN(focus.known, INT32),
                                           OWN(focus.sensed, INT32),
                                           OWN(target_radius, FLOAT),
                                           OWN(target_height, FLOAT),
                                           OWN(target_speed, FLOAT),
                                           OWN(lead, FLOAT),
                                           OWN(lead_source, INT64),
                                           OWN(lead_at, DOUBLE),
                                           OWN(placed_at, DOUBLE),
                                           OWN(contact_at, DOUBLE),
                                           OWN(swung_at, INT64),
                                           OWN(turn_at, DOUBLE),
                                           OWN(mood, INT32),
                                           OWN(find_count, INT32),
                                           OWN(disturbed_at, DOUBLE),
                                           OWN(called_at, DOUBLE),
                                           OWN(shouted_at, DOUBLE),
                                           OWN(told_at, DOUBLE),
                                           OWN(news_of, INT64),
                                           OWN(refused, INT64),
                                           OWN(sees, BOOL),
                                           OWN(feels, BOOL),
                                           OWN(suspects, BOOL),
                                           OWN(has_target, BOOL),
                                           OWN(was_seen, BOOL),
                                           OWN(has_trail, BOOL),
                                           OWN(has_lead, BOOL),
                                           OWN(is_damaged, BOOL),
                                           OWN(is_staggered, BOOL),
                                           OWN(is_disturbed, BOOL),
                                           OWN(is_told, BOOL),
                                           OWN(is_weak, BOOL),
                                           OWN(is_attacking, BOOL),
                                           OWN(owes_alarm, BOOL),
                                           OWN(will_relay, BOOL),
                                           OWN(is_responding, BOOL),
                                           OWN(asks_again, BOOL),
                                           OWN(is_chasing, BOOL),
                                           OWN(is_squared_up, BOOL),
                                           OWN(is_striding, BOOL),
                                           OWN(is_in_line, BOOL),
                                           OWN(waits_turn, BOOL),
                                           OWN(wants_turn, BOOL),
                                           OWN(has_post, BOOL),
                                           OWN(is_returning, BOOL),
                                           OWN(has_spare_order, BOOL),
                                           OWN(next_point, INT32),
                                           OWN(post, FLOAT),
                                           OWN(post_facing, FLOAT),
                                           OWN(spare_goal, FLOAT),
                                           OWN(detour.barrier, INT64),
                                           OWN(detour.planned_at, DOUBLE),
                                           OWN(detour.refuge, FLOAT),
                                           OWN(detour.edge, INT32)};

lurk_state_def lk_stock_root(void) {
  lurk_state_def root = lurk_default_state();
  root.enter = be_born;
  root.update = take_stock;
  root.exit = pass_away;
  root.data_size = sizeof(lk_mind);
  root.members = mind_members;
  root.member_count = LK_COUNT(mind_members);
  root.ignores_friends = true;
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
FLAG(suspects)
FLAG(waits_turn)

static double awareness(const lurk_moment *now, const lk_mind *mind) {
  if (!lurk_has_awareness(now->world, now->actor, LURK_HOSTILE)) return mind->sees;
  lurk_awareness highest = {0};
  lurk_get_awareness(now->world, now->actor, LURK_NONE, &highest);
  return highest.value;
}

static double alarmed(const lurk_moment *now, const lk_mind *mind) {
  (void)now;
  return mind->mood == LURK_ALERTNESS_ALERT;
}

static double in_reach(const lurk_moment *now, const lk_mind *mind) {
  return lk_is_in_reach(now, mind);
}

// While a chase sleeps, its percept is newer than its focus.
static double distance(const lurk_moment *now, const lk_mind *mind) {
  lurk_percept percept;
  bool found = false;
  if (mind->is_striding || mind->waits_turn)
    lurk_find_percept(now->world, now->actor, mind->focus.target, &percept, &found);
  bool is_newer = found && lurk_get_time(now->world) - percept.age > mind->placed_at;
  lurk_vec3 place = is_newer ? percept.position : mind->focus.position;
  return mind->has_target ? lk_distance_to(mind, place) : INFINITY;
}

static double knows_prey(const lurk_moment *now, const lk_mind *mind) {
  return mind->sees && lk_enemy_settings(now).knows_prey;
}

static double lost_time(const lurk_moment *now, const lk_mind *mind) {
  return mind->sees ? 0 : lurk_get_time(now->world) - mind->contact_at;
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
      {"suspicious", suspects, false},    {"awareness", awareness, true},
      {"alarmed", alarmed, true},         {"waits_turn", waits_turn, false},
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
