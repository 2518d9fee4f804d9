// Health and death. Damage is dealt by lurk_deal_damage, in senses.h.
//
// Damage is applied in the next step, between perception and decisions, in the order that it was
// dealt. The dead do not sense, take orders, take damage or heal, and nobody steers round them.
// They can still be perceived.
#ifndef LURK_HEALTH_H
#define LURK_HEALTH_H

#include "defs.h"

// How much damage an actor can take.
typedef struct lurk_health_def {
  lurk_stamp stamp;
  float health;      // When it is unhurt: the `full_health` of its vitals.
  uint32_t reserved; // Must be 0.
} lurk_health_def;

// An actor's health, and the latest blow to it.
typedef struct lurk_vitals {
  float health, full_health; // Both 0 for an actor that has been given no health.
  lurk_bool dead;            // Until lurk_reset_actor.
  uint32_t blow_count; // Of all the blows that have damaged it, so that a caller can tell new ones.
  // The heaviest blow in the latest step that had any.
  lurk_id attacker; // Or none. It may be stale.
  lurk_vec3 from;   // Where it came from.
  float damage;     // The health that it took.
  float age;        // Seconds since then.
  uint32_t reserved;
} lurk_vitals;

static inline lurk_health_def lurk_default_health(const lurk_world *world) {
  lurk_health_def def;
  lurk_init_def(world, LURK_DEF_HEALTH, &def, sizeof def);
  return def;
}

// Gives an actor full health, unless it is dead. Until then, or after a null def, it feels damage
// and does not die of it.
LURK_API lurk_status lurk_set_health(lurk_world *world, lurk_id actor, const lurk_health_def *def);

// Adds health at once, up to the full amount.
LURK_API lurk_status lurk_heal(lurk_world *world, lurk_id actor, float amount);

// The actor's health as the last step, or a later call, left it.
LURK_API lurk_status lurk_get_vitals_sized(lurk_world *world, lurk_id actor, lurk_vitals *vitals,
                                           size_t size);
static inline lurk_status lurk_get_vitals(lurk_world *world, lurk_id actor, lurk_vitals *vitals) {
  return lurk_get_vitals_sized(world, actor, vitals, sizeof *vitals);
}

#endif
