// What the stock states share. All of it is built on the public API.
#ifndef LK_ENEMY_H
#define LK_ENEMY_H

#include "base/fields.h"
#include "base/maths.h"
#include "base/members.h"
#include "lurk/lurk.h"

// An angel's way round a watcher.
typedef struct lk_detour {
  lurk_id barrier; // Or none.
  double planned_at;
  lurk_vec3 refuge;
  uint32_t edge; // The sightline that was clear then.
} lk_detour;

// The root's data: all that a stock enemy keeps from one state to the next. Times are on the
// world's clock.
typedef struct lk_mind {
  uint32_t tag;
  int up; // The axis, or 0 in 2D.

  // Its own body, as of this step.
  lurk_vec3 position, facing;
  float radius, height, speed;
  uint32_t blow_count;
  double ready_at, immune_until; // For its next wind-up, and from flinching.

  // What it attends to.
  lurk_focus focus;
  float target_radius, target_height, target_speed;
  lurk_vec3 lead;      // Where it noticed something that it could not see.
  lurk_id lead_source; // Who caused that, if it knows...
  double lead_at;      // ...and when.
  double placed_at;    // When the focus was last learned.
  double contact_at;   // When it last sensed a target.
  lurk_id swung_at;    // The target of a wind-up, which keeps its attention.
  double turn_at;      // Since when it has had its turn.

  // The alarm.
  uint32_t mood; // The lurk_alertness that it last gave itself.
  uint32_t find_count;
  double disturbed_at;
  double called_at; // The last time that it knew its allies to have been told.
  double shouted_at, told_at;
  lurk_id news_of; // Whom it responds to news of...
  lurk_id refused; // ...and whom it was last refused a place for.

  bool sees, feels; // Its target, now.
  bool suspects;    // It sees its focus, and has not yet detected it.
  bool has_target;  // It remembers a living hostile.
  bool was_seen;    // The focus came from sight.
  bool has_trail;   // It lost one, and has not yet searched.
  bool has_lead;
  bool is_damaged, is_staggered, is_disturbed, is_told; // In this step.
  bool is_weak, is_attacking;
  bool owes_alarm, will_relay;    // For a body, and for the news that came at `told_at`.
  bool is_responding, asks_again; // It has a place, and was refused one in the last step.
  bool is_chasing, is_squared_up; // It is in the stock `chase`, or `attack` or `shoot`.
  bool is_striding; // It sleeps for a moment of a chase, so its focus may lag behind its percept.
  bool is_in_line, waits_turn; // In line, it either waits or has its turn.
  bool wants_turn;             // It would have wound up in this step.
  bool has_post, is_returning; // Along its patrol.
  bool has_spare_order;        // `staring` has left it an order, to `spare_goal`.

  uint32_t next_point;
  lurk_vec3 post, post_facing; // Where it idles.
  lurk_vec3 spare_goal;
  lk_detour detour;
} lk_mind;

// The longest time that a setting takes, which stands for never.
#define LK_NEVER 1e9F

#define LK_MIND_TAG 0x4D696E64u

// Null in a chart that lacks the stock root.
static inline lk_mind *lk_mind_of(const lurk_moment *now) {
  lk_mind *mind = now->root_data;
  return mind && now->world && mind->tag == LK_MIND_TAG ? mind : NULL;
}

// A stock state. Its hooks run only where there is a mind, and an actor to go with it.
typedef void lk_stock_fn(const lurk_moment *now, lk_mind *mind);

typedef struct lk_stock_state {
  const char *name;
  lk_stock_fn *enter, *update, *exit;
  uint32_t data_size;
  const lurk_member *members; // All of its data, for snapshots.
  uint32_t member_count;
} lk_stock_state;

#define LK_DATA(type, members) sizeof(type), members, sizeof(members) / sizeof(lurk_member)
#define LK_NO_DATA 0, NULL, 0

typedef struct lk_stock_fact {
  const char *name;
  double (*read)(const lurk_moment *now, const lk_mind *mind);
  bool polled;
} lk_stock_fact;

#define LK_DEFINE_SETTINGS(name, TYPE)                                                             \
  static inline lurk_##name##_def lk_##name##_settings(const lurk_moment *now) {                   \
    lurk_##name##_def def = {.stamp = lk_stamp_of(LURK_DEF_##TYPE, sizeof def)};                   \
    lurk_get_settings(now->world, now->kind, &def);                                                \
    return def;                                                                                    \
  }
LK_DEFINE_SETTINGS(enemy, ENEMY)
LK_DEFINE_SETTINGS(attack, ATTACK)
LK_DEFINE_SETTINGS(angel, ANGEL)

static inline lk_vec lk_upwards(const lk_mind *mind, double length) {
  return (lk_vec){0, mind->up == 1 ? length : 0, mind->up == 2 ? length : 0};
}

// In 2D it has no z.
static inline lk_vec lk_offset(const lk_mind *mind, lurk_vec3 from, lurk_vec3 to) {
  lk_vec offset = lk_between(from, to);
  return (lk_vec){offset.x, offset.y, mind->up ? offset.z : 0};
}

static inline double lk_distance_to(const lk_mind *mind, lurk_vec3 place) {
  return lk_length(lk_offset(mind, mind->position, place));
}

// Along the ground, and of length 1 unless there is nothing left of it.
static inline lk_vec lk_level_way(const lk_mind *mind, lk_vec way) {
  return lk_unit((lk_vec){way.x, mind->up == 1 ? 0 : way.y, mind->up == 1 ? way.z : 0});
}

// Turns about the up axis.
static inline lk_vec lk_turned(const lk_mind *mind, lk_vec way, double degrees) {
  lk_angle by = lk_angle_of(degrees);
  lk_vec side = mind->up == 1 ? (lk_vec){-way.z, 0, way.x} : (lk_vec){-way.y, way.x, 0};
  return lk_add(lk_scale(way, by.cos), lk_scale(side, by.sin));
}

// Kept within the coordinates that calls accept.
static inline lurk_vec3 lk_moved(lurk_vec3 place, lk_vec offset) {
  return lk_round_in_bounds(lk_add(lk_widen(place), offset));
}

static inline lurk_intent lk_intent_of(const lurk_moment *now) {
  lurk_intent intent = {0};
  lurk_get_intent(now->world, now->actor, &intent);
  return intent;
}

static inline bool lk_is_going(const lurk_moment *now) {
  bool going = false;
  lurk_is_going(now->world, now->actor, &going);
  return going;
}

static inline double lk_both_radii(const lk_mind *mind) {
  return (double)mind->radius + mind->target_radius;
}

// The root and its facts: mind.c.

lurk_state_def lk_stock_root(void);
const lk_stock_fact *lk_stock_fact_at(uint32_t index);

// Whatever hooks the state of that name has.
bool lk_is_in_state(const lurk_moment *now, const char *name);

// From percepts to a focus and a lead: attention.c.

void lk_pay_attention(const lurk_moment *now, lk_mind *mind, const lurk_enemy_def *settings);

// For one that has not been paying attention: whether it still sees its target, alive and hostile.
// If it has just lost it, it takes note of where.
bool lk_keeps_in_view(const lurk_moment *now, lk_mind *mind);

// Alertness and calls: alarm.c.

// Whether it is to act on news. If not, that only makes it alert.
bool lk_heeds_call(const lurk_moment *now, lk_mind *mind, const lurk_enemy_def *settings,
                   const lurk_percept *news);

// The root's part, once it has paid attention.
void lk_tend_alarm(const lurk_moment *now, lk_mind *mind, const lurk_enemy_def *settings);

// For each update of a state with nothing amiss, whose last timer this takes: it calms down, and if
// it `dozes`, grows drowsy. The exit of such a state rouses it.
void lk_rest(const lurk_moment *now, lk_mind *mind, const lurk_enemy_def *settings, bool dozes);
void lk_rouse(const lurk_moment *now, lk_mind *mind);

// Gives up its place among those who respond to an alarm, if it has one.
void lk_end_response_of(const lurk_moment *now, lk_mind *mind);

// Turns: queueing.c.

// The root's part.
void lk_tend_turn(const lurk_moment *now, lk_mind *mind);

// At its focus. True if it has the turn, and otherwise it is in line.
bool lk_ask_for_turn(const lurk_moment *now, lk_mind *mind);
void lk_give_up_turn(const lurk_moment *now, lk_mind *mind);

// If others wait, it goes to the back of the line. True if it now waits.
bool lk_give_way(const lurk_moment *now, lk_mind *mind);

// Joins the line or leaves it, by how near it has come.
void lk_seek_turn(const lurk_moment *now, lk_mind *mind);

// The update of `chase` while it waits, its sleep while it is too far off to ask, and whether
// either has it asleep.
void lk_wait_turn(const lurk_moment *now, lk_mind *mind);
void lk_stride(const lurk_moment *now, lk_mind *mind);
bool lk_is_napping(const lurk_moment *now, const lk_mind *mind);

// Getting about: ways.c.

// One order of a state's own, which it gives again if the game takes it away.
typedef struct lk_errand {
  lurk_vec3 goal;
  bool is_sent;
  bool waits_its_turn; // An order of the game's is left to run to its end.
} lk_errand;

#define LK_ERRAND_MEMBERS(holder)                                                                  \
  LK_MEMBER(holder, errand.goal, FLOAT), LK_MEMBER(holder, errand.is_sent, BOOL),                  \
      LK_MEMBER(holder, errand.waits_its_turn, BOOL)

typedef enum lk_errand_news { LK_UNDER_WAY, LK_GOT_THERE, LK_HELD_UP } lk_errand_news;

// Call in each update.
lk_errand_news lk_run_errand(const lurk_moment *now, const lk_mind *mind, lk_errand *errand,
                             float distance, float pace);
// As lk_run_errand, but one with no speed has got as near as it can.
lk_errand_news lk_approach(const lurk_moment *now, const lk_mind *mind, lk_errand *errand,
                           float distance, float pace);

// Gives an order, unless it is being shoved.
void lk_walk_to(const lurk_moment *now, lurk_vec3 goal, double distance, float pace);

// Ends whatever it was doing, but not a shove. Any state's exit.
void lk_stand(const lurk_moment *now, lk_mind *mind);

void lk_look_along(const lurk_moment *now, const lk_mind *mind, lk_vec way);
void lk_look_at_target(const lurk_moment *now, const lk_mind *mind);

// How far a straight walk gets. With no navmesh, the first goes all the way, and the second stops
// short of a wall.
lurk_vec3 lk_walk_ends(const lurk_moment *now, lurk_vec3 from, lk_vec offset);
lurk_vec3 lk_roam(const lurk_moment *now, const lk_mind *mind, lurk_vec3 from, lk_vec offset);

// A few steps through a doorway, on the side away from it. The doorway itself if that has no jambs.
lurk_vec3 lk_beyond_doorway(const lurk_moment *now, const lk_mind *mind, lurk_vec3 middle);

// The end of a straight walk of up to `length` that takes it farthest from a threat. With
// `in_line`, only one from which it could still attack that place.
lurk_vec3 lk_way_out(const lurk_moment *now, const lk_mind *mind, lurk_vec3 threat, double length,
                     bool in_line);

// Attacks: combat.c.

typedef struct lk_swing {
  lurk_id target; // None unless it is winding up.
  double began_at;
  bool was_hostile_team;
  bool has_swung; // In this turn.
} lk_swing;

// The timer that a swing uses.
enum { LK_SWING_TIMER = 0 };

bool lk_is_in_reach(const lurk_moment *now, const lk_mind *mind);

// A reach that is too short to get past the two bodies counts as where they touch.
double lk_true_reach(const lk_mind *mind, float reach);

// Whether no solid would stop an attack from one place on the target at another.
bool lk_has_line(const lurk_moment *now, const lk_mind *mind, lurk_vec3 from, lurk_vec3 target);

// A step of attacking the target: winding up, hitting and cooling down.
void lk_swing_at_target(const lurk_moment *now, lk_mind *mind, lk_swing *swing, bool shoots);
void lk_cancel_swing(const lurk_moment *now, lk_mind *mind, lk_swing *swing);

// The angel: angel.c and angel_detour.c.

double lk_is_watched(const lurk_moment *now, const lk_mind *mind);
void lk_cancel_spare_order(const lurk_moment *now, lk_mind *mind);
void lk_drop_barrier(const lurk_moment *now, lk_mind *mind);

// The states.

extern const lk_stock_state lk_idle, lk_patrol;                                  // calm.c
extern const lk_stock_state lk_alert, lk_chase, lk_investigate, lk_search_state; // hunting.c
extern const lk_stock_state lk_attack, lk_shoot;                                 // combat.c
extern const lk_stock_state lk_hurt, lk_stagger, lk_retreat, lk_dead;            // injury.c
extern const lk_stock_state lk_stalking, lk_staring, lk_repositioning;           // angel.c

#endif
