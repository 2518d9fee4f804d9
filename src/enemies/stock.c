// The stock kinds, assembled from stock states and rules as a game would assemble its own.
#include "base/array.h"
#include "base/text.h"
#include "enemies/enemy.h"

#include <string.h>

static const lk_stock_state *const states[] = {
    &lk_idle,         &lk_patrol,   &lk_alert,   &lk_chase,         &lk_investigate,
    &lk_search_state, &lk_attack,   &lk_shoot,   &lk_hurt,          &lk_stagger,
    &lk_retreat,      &lk_stalking, &lk_staring, &lk_repositioning, &lk_dead};

// A state under the name that a kind gives it.
typedef struct part {
  const char *name;
  const lk_stock_state *state;
} part;

typedef struct rule {
  const char *from, *to, *when;
  int32_t priority;
  const char *reason;
} rule;

// Both lists end in a null. The first state is the one to start in.
typedef struct stock_kind {
  const char *name;
  const part *parts;
  const rule *rules[3];
  lurk_status (*equip)(lurk_world *world, lurk_id kind);
} stock_kind;

// Priorities: 30 for flinching, 20 for fleeing, 10 for a hostile in view, 5 for a lead, 0 for calm.
#define RESTING "idle, patrol"
#define FLINCHING "hurt, stagger"

static const part patroller_parts[] = {{"patrol", &lk_patrol}, {"chase", &lk_chase}, {0}};

static const rule patroller_rules[] = {
    {"patrol", "chase", "knows_prey", 10, "knows where its prey is"},
    {"patrol", "chase", "sees_hostile", 10, "sees a hostile"},
    {"chase", "patrol", "not sees_hostile", 0, "sees no hostile"},
    {0}};

// For guards and fighters alike.
static const rule common_rules[] = {
    {"any", "stagger", "staggered", 31, "took a heavy blow"},
    {"any but stagger", "hurt", "damaged", 30, "took damage"},
    {"chase", "attack", "not waits_turn and in_reach", 10, "has its target in reach"},
    {"attack", "chase", "waits_turn", 1, "waits its turn"},
    {"attack", "chase", "not in_reach and time >= 0.5", 1, "its target is out of reach"},
    {"attack", "chase", "done", 1, NULL},
    {"idle", "patrol", "has_route", 0, "has a route"},
    {"patrol", "idle", "not has_route", 0, "has no route"},
    {0}};

#define FIGHTER_PARTS(attack)                                                                      \
  {"idle", &lk_idle}, {"patrol", &lk_patrol}, {"chase", &lk_chase}, {"attack", &(attack)},         \
      {"hurt", &lk_hurt}, {                                                                        \
    "stagger", &lk_stagger                                                                         \
  }

static const part melee_parts[] = {FIGHTER_PARTS(lk_attack), {0}};
static const part ranged_parts[] = {FIGHTER_PARTS(lk_shoot), {0}};

static const rule fighter_rules[] = {
    {RESTING, "chase", "knows_prey", 10, "knows where its prey is"},
    {RESTING, "chase", "sees_hostile", 10, "sees a hostile"},
    {RESTING, "chase", "has_target", 10, "senses a hostile"},
    {FLINCHING, "chase", "done and has_target", 10, NULL},
    {"chase, attack", "patrol", "not has_target and has_route", 2, "has no target"},
    {"chase, attack", "idle", "not has_target", 2, "has no target"},
    {FLINCHING, "patrol", "done and has_route", 0, NULL},
    {FLINCHING, "idle", "done", 0, NULL},
    {0}};

static const part guard_parts[] = {FIGHTER_PARTS(lk_attack),         {"alert", &lk_alert},
                                   {"investigate", &lk_investigate}, {"search", &lk_search_state},
                                   {"retreat", &lk_retreat},         {0}};

#define ENGAGED "chase, attack"
#define FINISHING "alert, search, retreat, " FLINCHING

// A target that flickers behind railings is still one chase. The grace is half a second, less a
// little for rounding.
#define LOST "not sees_hostile and lost_time > 0.49"

#define UNSURE "cannot make out what it sees"

static const rule guard_rules[] = {
    {FLINCHING, "retreat", "done and weak", 20, "is badly hurt"},
    {"alert, investigate, search, " ENGAGED, "retreat", "weak", 20, "is badly hurt"},
    {RESTING, "retreat", "weak and sees_hostile", 20, "is badly hurt, and sees a hostile"},
    {RESTING, "retreat", "weak and suspicious", 20, "is badly hurt, and is suspicious"},
    {RESTING, "retreat", "weak and has_lead", 20, "is badly hurt, and noticed something"},
    {RESTING, "alert", "knows_prey", 10, "knows where its prey is"},
    {RESTING, "alert", "sees_hostile", 10, "sees a hostile"},
    {RESTING, "alert", "suspicious", 10, "is suspicious"},
    {"investigate, search", "chase", "sees_hostile", 10, "sees a hostile"},
    {FINISHING, "chase", "done and sees_hostile", 10, "sees a hostile"},
    {ENGAGED, "investigate", LOST " and has_lead", 11, "noticed something"},
    {"alert, " FLINCHING, "investigate", "done and suspicious", 6, UNSURE},
    {"search", "investigate", "suspicious", 6, UNSURE},
    {ENGAGED, "investigate", "suspicious and not has_target", 11, UNSURE},
    {RESTING ", search", "investigate", "has_lead", 5, "noticed something"},
    {"alert, " FLINCHING, "investigate", "done and has_lead", 5, "noticed something"},
    {"alert", "investigate", "done and has_trail", 5, "glimpsed a hostile"},
    {ENGAGED, "search", LOST " and has_trail", 4, "lost sight of its target"},
    {FLINCHING, "search", "done and has_trail", 4, "lost sight of its target"},
    {"investigate", "search", "done", 4, NULL},
    {ENGAGED, "patrol", "not sees_hostile and not has_trail and has_route", 2, "has no target"},
    {ENGAGED, "idle", "not sees_hostile and not has_trail", 2, "has no target"},
    {FINISHING, "patrol", "done and has_route", 0, NULL},
    {FINISHING, "idle", "done", 0, NULL},
    {0}};

static const part angel_parts[] = {{"stalking", &lk_stalking},
                                   {"staring", &lk_staring},
                                   {"repositioning", &lk_repositioning},
                                   {0}};

static const rule angel_rules[] = {{"stalking", "staring", "watched", 10, "is watched"},
                                   {"repositioning", "staring", "done and watched", 10, NULL},
                                   {"staring", "repositioning", "done", 5, NULL},
                                   {"staring", "stalking", "not watched", 0, "is not watched"},
                                   {"repositioning", "stalking", "done", 0, NULL},
                                   {0}};

static lurk_status equip_watcher(lurk_world *world, lurk_id kind) {
  lurk_sight_def sight = lurk_default_sight(world);
  return lurk_set_settings(world, kind, &sight);
}

static lurk_status equip_fighter(lurk_world *world, lurk_id kind) {
  lurk_hearing_def hearing = lurk_default_hearing(world);
  LK_TRY(equip_watcher(world, kind));
  return lurk_set_settings(world, kind, &hearing);
}

#define GUARD_WIDENING 30
#define GUARD_ALARM_SECONDS 10
#define GUARD_SHOUT_METRES 15
#define GUARD_ATTACKERS 2
#define GUARD_RESPONDERS 4

static lurk_status equip_guard(lurk_world *world, lurk_id kind) {
  lurk_world_def level;
  lurk_sight_def sight = lurk_default_sight(world);
  lurk_hearing_def hearing = lurk_default_hearing(world);
  lurk_enemy_def enemy = lurk_default_enemy(world);
  lurk_attack_def attack = lurk_default_attack(world);
  lurk_awareness_def awareness = lurk_default_awareness(world);
  lurk_vigilance_def vigilance = lurk_default_vigilance(world);
  lurk_search_def search = lurk_default_search(world);
  LK_TRY(lurk_get_world(world, &level));
  sight.alert_widening = GUARD_WIDENING;
  hearing.walls = true;
  enemy.alarm_time = GUARD_ALARM_SECONDS;
  enemy.shout_radius = GUARD_SHOUT_METRES * level.units_per_metre;
  enemy.max_responders = GUARD_RESPONDERS;
  attack.max_attackers = GUARD_ATTACKERS;
  const void *const defs[] = {&sight, &hearing, &enemy, &attack, &awareness, &vigilance, &search};
  for (size_t i = 0; i < LK_COUNT(defs); i++) LK_TRY(lurk_set_settings(world, kind, defs[i]));
  return LURK_OK;
}

#define SHOOTING_METRES 10

static lurk_status equip_shooter(lurk_world *world, lurk_id kind) {
  lurk_world_def level;
  lurk_attack_def attack = lurk_default_attack(world);
  LK_TRY(lurk_get_world(world, &level));
  attack.reach = SHOOTING_METRES * level.units_per_metre;
  LK_TRY(equip_fighter(world, kind));
  return lurk_set_settings(world, kind, &attack);
}

#define ANGEL_REACH_METRES 1.5F
#define ANGEL_METRES_A_SECOND 5

static lurk_status equip_angel(lurk_world *world, lurk_id kind) {
  lurk_world_def level;
  lurk_actor_def body = lurk_default_actor(world);
  lurk_enemy_def enemy = lurk_default_enemy(world);
  lurk_attack_def attack = lurk_default_attack(world);
  lurk_angel_def angel = lurk_default_angel(world);
  LK_TRY(lurk_get_world(world, &level));
  body.speed = ANGEL_METRES_A_SECOND * level.units_per_metre;
  enemy.knows_prey = true;
  attack.reach = ANGEL_REACH_METRES * level.units_per_metre;
  attack.windup = 0;
  LK_TRY(lurk_set_settings(world, kind, &body));
  LK_TRY(lurk_set_settings(world, kind, &enemy));
  LK_TRY(lurk_set_settings(world, kind, &attack));
  return lurk_set_settings(world, kind, &angel);
}

static const stock_kind kinds[] = {
    {"patroller", patroller_parts, {patroller_rules}, equip_watcher},
    {"guard", guard_parts, {guard_rules, common_rules}, equip_guard},
    {"melee", melee_parts, {fighter_rules, common_rules}, equip_fighter},
    {"ranged", ranged_parts, {fighter_rules, common_rules}, equip_shooter},
    {"angel", angel_parts, {angel_rules}, equip_angel},
    {"enemy", (const part[]){{0}}, {NULL}, equip_fighter},
};

const char *lurk_get_stock_kind_name(uint32_t index) {
  return index < LK_COUNT(kinds) ? kinds[index].name : NULL;
}

const char *lurk_get_stock_state_name(uint32_t index) {
  return index < LK_COUNT(states) ? states[index]->name : NULL;
}

// A stock state's context is its lk_stock_state. An exit runs for a removed actor too.

static void enter(const lurk_moment *now) {
  const lk_stock_state *state = now->context;
  if (lk_mind_of(now) && lurk_exists(now->world, now->actor)) state->enter(now, lk_mind_of(now));
}

static void update(const lurk_moment *now) {
  const lk_stock_state *state = now->context;
  if (lk_mind_of(now) && lurk_exists(now->world, now->actor)) state->update(now, lk_mind_of(now));
}

static void leave(const lurk_moment *now) {
  const lk_stock_state *state = now->context;
  if (lk_mind_of(now)) state->exit(now, lk_mind_of(now));
}

static lurk_state_def def_of(const lk_stock_state *state) {
  lurk_state_def def = lurk_default_state();
  def.enter = state->enter ? enter : NULL;
  def.update = state->update ? update : NULL;
  def.exit = state->exit ? leave : NULL;
  def.context = (void *)state;
  def.data_size = state->data_size;
  def.members = state->members;
  def.member_count = state->member_count;
  def.terminal = state == &lk_dead;
  def.ignores_friends = true;
  return def;
}

bool lurk_find_stock_state_sized(const char *name, lurk_state_def *def, size_t size) {
  for (size_t i = 0; name && i < LK_COUNT(states); i++) {
    if (strcmp(states[i]->name, name) != 0) continue;
    lurk_state_def whole = def_of(states[i]);
    return lk_write_def(&(lk_context){0}, LURK_DEF_STATE, &whole, def, size) == LURK_OK;
  }
  return false;
}

static double read_fact(const lurk_moment *now) {
  const lk_stock_fact *fact = now->context;
  return lk_mind_of(now) ? fact->read(now, lk_mind_of(now)) : 0;
}

static lurk_status add_facts(lurk_chart *chart) {
  for (uint32_t i = 0; lk_stock_fact_at(i); i++) {
    const lk_stock_fact *fact = lk_stock_fact_at(i);
    lurk_fact_def def = lurk_default_fact();
    def.read = read_fact;
    def.context = (void *)fact;
    def.polled = fact->polled;
    LK_TRY(lurk_add_fact(chart, fact->name, &def));
  }
  return LURK_OK;
}

static lurk_status draw_chart(lurk_chart *chart, const stock_kind *stock) {
  lurk_state_def def = lk_stock_root();
  LK_TRY(lurk_set_root(chart, &def));
  LK_TRY(add_facts(chart));
  for (const part *p = stock->parts; p->name; p++) {
    def = def_of(p->state);
    LK_TRY(lurk_add_state(chart, p->name, &def));
  }
  def = def_of(&lk_dead);
  LK_TRY(lurk_add_state(chart, "dead", &def));
  for (const rule *const *list = stock->rules; *list; list++)
    for (const rule *r = *list; r->from; r++)
      LK_TRY(lurk_add_rule(chart, r->from, r->to, r->when, r->priority, r->reason));
  return LURK_OK;
}

static lurk_status build(lurk_world *world, lurk_id kind, const stock_kind *stock) {
  lurk_enemy_def enemy = lurk_default_enemy(world);
  lurk_attack_def attack = lurk_default_attack(world);
  lurk_health_def health = lurk_default_health(world);
  LK_TRY(lurk_set_settings(world, kind, &enemy));
  LK_TRY(lurk_set_settings(world, kind, &attack));
  LK_TRY(lurk_set_settings(world, kind, &health));
  LK_TRY(draw_chart(lurk_get_chart(world, kind), stock));
  return stock->equip(world, kind);
}

static lurk_status refuse_stock(lurk_world *world, const char *stock) {
  char text[LURK_TEXT_SIZE], longer[LURK_TEXT_SIZE];
  lk_format(text, "there is no stock kind \"%.200s\"; they are ", stock ? stock : "");
  for (size_t i = 0; i < LK_COUNT(kinds); i++) {
    lk_format(longer, "%s%s%s", text, i ? ", " : "", kinds[i].name);
    memcpy(text, longer, sizeof text);
  }
  return lurk_set_error(world, LURK_ERROR_ARGUMENT, text);
}

lurk_status lurk_add_stock_kind(lurk_world *world, const char *name, const char *stock,
                                lurk_id *id) {
  if (id) *id = LURK_NONE;
  for (size_t i = 0; stock && i < LK_COUNT(kinds); i++) {
    if (strcmp(kinds[i].name, stock) != 0) continue;
    lurk_id kind;
    LK_TRY(lurk_add_kind(world, name, LURK_NONE, &kind));
    lurk_status status = build(world, kind, &kinds[i]);
    if (status != LURK_OK)
      lurk_remove_kind(world, kind);
    else if (id)
      *id = kind;
    return status;
  }
  return refuse_stock(world, stock);
}
