// The stock enemies. They are written on the public API alone, and docs/enemies.md describes them.
//
// An enemy acts only on its percepts, the level and where its allies are, unless `knows_prey` is
// on. True positions decide only whether a blow lands.
#ifndef LURK_ENEMIES_H
#define LURK_ENEMIES_H

#include "kinds.h"

// How the stock states behave. Each kind reads those that its states need.
typedef struct lurk_enemy_def {
  lurk_stamp stamp;
  lurk_bool knows_prey;     // On: it always knows where the nearest hostile is.
  lurk_bool back_and_forth; // On: it turns round at the ends of its patrol. Off: a loop.
  float wait;               // Seconds at each patrol point that has no wait of its own.
  float calm_pace;          // The share of its speed at which it idles, patrols and searches.
  float alert_time;         // Seconds that it stares at a hostile before it gives chase.
  float search_time;        // Seconds from reaching the last known position.
  float search_radius;      // How far from there it wanders.
  float retreat_health;     // It is `weak` below this share of its full health.
  float retreat_time;       // The fewest seconds of a retreat.
  float hurt_time;          // Seconds in `hurt`.
  float stagger_damage;     // A blow of this much or more staggers it.
  float stagger_time;       // Seconds in `stagger`.
  float knockback;          // How far a stagger carries it.
  float immunity;           // Seconds after `hurt` or `stagger` in which damage brings on neither.
  // Whatever it notices makes it alert, until it has idled or patrolled in peace for
  // this many seconds. 0: it never becomes alert.
  float alarm_time;
  float drowsy_time;    // Seconds of idling in peace that make it drowsy. 1e9 is never.
  float shout_radius;   // How far its calls carry. With 0 and no `radio`, it makes none.
  uint32_t radio;       // The channels that it also calls on. It listens on those of its hearing.
  float shout_interval; // Seconds between calls while it sees a hostile.
  float relay_time;     // It passes on news of a hostile that is younger than this, once.
  // It acts on news of a target only if fewer than this many allies do. Otherwise it becomes alert,
  // carries on as it was, and passes nothing on.
  uint32_t max_responders;
  uint32_t reserved; // Must be 0.
} lurk_enemy_def;

// How the stock states attack.
typedef struct lurk_attack_def {
  lurk_stamp stamp;
  float reach; // Between the two positions. It is never less than where their bodies touch.
  // Seconds from the `windup` event to the `hit`. Finishing the state makes it a `miss`.
  float windup;
  float cooldown;   // Seconds from a hit to the next wind-up.
  float damage;     // The health that a hit takes.
  float keep_away;  // A shooter backs away from a target that is nearer than this.
  float shot_speed; // A shooter aims ahead of its target, for a shot this fast. 0: straight at it.
  uint32_t blocks;  // LURK_BLOCKS_* flags: a solid that blocks any of these stops the attack.
  lurk_bool host_deals; // On: a `hit` event deals no damage, and the game does what it likes.
  // It attacks only while no more than this many do so on one target, and otherwise waits its turn.
  uint32_t max_attackers;
  uint32_t reserved; // Must be 0.
} lurk_attack_def;

// How the angel behaves. Its lengths are along the ground.
typedef struct lurk_angel_def {
  lurk_stamp stamp;
  float sliver;                   // How much of it shows when it stops at a corner.
  float overstare_time;           // Seconds of being stared at round a corner before it goes round.
  float min_retreat, max_retreat; // How far it backs off.
  lurk_bool wary;                 // On: a clear sightline freezes it, wherever the camera points.
  lurk_bool slips;                // Off: it never moves while watched, even to back off.
} lurk_angel_def;

// What a stock enemy has in mind.
typedef struct lurk_focus {
  lurk_id target;     // The hostile that it is after, or none. It may be stale.
  lurk_vec3 position; // Where it last knew that to be, or where it last noticed something amiss.
  lurk_vec3 velocity; // As last known.
  lurk_bool known;    // Whether it has ever had such a place.
  lurk_bool sensed;   // Whether it senses the target now.
} lurk_focus;

static inline lurk_enemy_def lurk_default_enemy(const lurk_world *world) {
  lurk_enemy_def def;
  lurk_init_def(world, LURK_DEF_ENEMY, &def, sizeof def);
  return def;
}

static inline lurk_attack_def lurk_default_attack(const lurk_world *world) {
  lurk_attack_def def;
  lurk_init_def(world, LURK_DEF_ATTACK, &def, sizeof def);
  return def;
}

static inline lurk_angel_def lurk_default_angel(const lurk_world *world) {
  lurk_angel_def def;
  lurk_init_def(world, LURK_DEF_ANGEL, &def, sizeof def);
  return def;
}

// Adds a kind called `name` that starts as the stock kind "patroller", "guard", "melee", "ranged"
// or "angel". The stock kind "enemy" has their root, facts and `dead` and no other state, for
// assembling your own. The name must be new.
LURK_API lurk_status lurk_add_stock_kind(lurk_world *world, const char *name, const char *stock,
                                         lurk_id *id);

// The def of a stock state. It works in any kind that began as a stock kind, and does nothing in
// any other chart. False if there is no such state.
LURK_API bool lurk_find_stock_state_sized(const char *name, lurk_state_def *def, size_t size);
static inline bool lurk_find_stock_state(const char *name, lurk_state_def *def) {
  return lurk_find_stock_state_sized(name, def, sizeof *def);
}

// These list the names, counted from 0, and give null past the last.
LURK_API const char *lurk_get_stock_kind_name(uint32_t index);
LURK_API const char *lurk_get_stock_state_name(uint32_t index);

// As of the actor's latest decision. It is an error unless its kind began as a stock kind.
LURK_API lurk_status lurk_get_focus_sized(lurk_world *world, lurk_id actor, lurk_focus *focus,
                                          size_t size);
static inline lurk_status lurk_get_focus(lurk_world *world, lurk_id actor, lurk_focus *focus) {
  return lurk_get_focus_sized(world, actor, focus, sizeof *focus);
}

#endif
