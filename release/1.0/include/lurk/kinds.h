// Kinds and brains.
//
// A kind is a named set of settings, with a chart. An actor of that kind has a brain: a machine on
// the chart, which the world steps after perception and damage, and before movement. Brains run in
// slot order on the calling thread, and enter their first state in their first step.
//
// In a kind's chart, the state named "dead" is always terminal. An actor that dies goes straight to
// it, and an actor that enters it dies.
#ifndef LURK_KINDS_H
#define LURK_KINDS_H

#include "machines.h"

// Which kind of actor to add, and where. The rest is as in lurk_actor_def.
typedef struct lurk_spawn_def {
  lurk_stamp stamp;
  lurk_id kind; // From lurk_add_stock_kind or lurk_add_kind.
  uint64_t user;
  const char *name; // Null: the kind's.
  lurk_vec3 position;
  lurk_vec3 facing;
  uint32_t team;
  uint32_t reserved; // Must be 0.
} lurk_spawn_def;

static inline lurk_spawn_def lurk_default_spawn(const lurk_world *world) {
  lurk_spawn_def def;
  lurk_init_def(world, LURK_DEF_SPAWN, &def, sizeof def);
  return def;
}

// Adds a kind that starts as a copy of `base`, or with none, empty. Its name must be new.
LURK_API lurk_status lurk_add_kind(lurk_world *world, const char *name, lurk_id base, lurk_id *id);

// Removes a kind that no actor has. The names of its states, in events too, become "".
LURK_API lurk_status lurk_remove_kind(lurk_world *world, lurk_id kind);

// The kind that has this name, or none.
LURK_API lurk_id lurk_find_kind(const lurk_world *world, const char *name);

// A kind's name, or null unless the id is a kind's. It is valid until the kind is removed.
LURK_API const char *lurk_get_kind_name(const lurk_world *world, lurk_id kind);

// The kind's own chart, to change while no actor has the kind. Null unless the id is a kind's.
LURK_API lurk_chart *lurk_get_chart(lurk_world *world, lurk_id kind);

// A kind's settings are defs, at most one of each type, which a def's stamp names:
//
//   lurk_sight_def sight = lurk_default_sight(world);
//   lurk_get_settings(world, hound, &sight);
//   sight.range = 6;
//   lurk_set_settings(world, hound, &sight);
//
// Actor, movement, sight, hearing, touch, health, awareness and vigilance defs are what lurk_spawn
// gives to new actors. Enemy, attack and angel defs are read by the stock states, so a change shows
// at once, and a search def as each search begins. Setting a def replaces the whole of it.
LURK_API lurk_status lurk_set_settings(lurk_world *world, lurk_id kind, const void *def);

// Overwrites a stamped def with the kind's, or with the defaults if the kind has none of that type.
LURK_API lurk_status lurk_get_settings(lurk_world *world, lurk_id kind, void *def);

// Whether the id is that of a kind which holds a def of this type.
LURK_API bool lurk_has_settings(const lurk_world *world, lurk_id kind, lurk_def_type type);

// Takes a def away, say to make a kind deaf.
LURK_API lurk_status lurk_remove_settings(lurk_world *world, lurk_id kind, lurk_def_type type);

// Adds an actor with the kind's body, movement, senses, health and brain. The kind's chart cannot
// change from then on, until no actor has the kind.
LURK_API lurk_status lurk_spawn(lurk_world *world, const lurk_spawn_def *def, lurk_id *id);

// Gives an actor the kind's brain and nothing else of it, in place of any that it had. None takes
// the brain away. Either way the actor stops going anywhere.
LURK_API lurk_status lurk_set_brain(lurk_world *world, lurk_id actor, lurk_id kind);

// The actor's brain, or null if the id names no actor that has one. It is valid until the actor is
// removed, its brain is set, or the world is restored.
LURK_API lurk_machine *lurk_get_brain(lurk_world *world, lurk_id actor);

// The kind whose brain the actor has. Otherwise none.
LURK_API lurk_id lurk_get_kind(const lurk_world *world, lurk_id actor);

// The state of the actor's brain, or "" if it has none. It is valid until the chart next changes.
LURK_API lurk_status lurk_get_state(lurk_world *world, lurk_id actor, const char **state);

// For a cutscene: suspends the brain, and stops the actor so that the game can give it orders. It
// still senses, and can still die.
LURK_API lurk_status lurk_suspend_brain(lurk_world *world, lurk_id actor, bool suspended);

// Makes an actor as new, for reuse from a pool: alive, with full health, no orders, barriers or
// memories, and a brain that exits its state and starts again. That is no transition, and the only
// way out of "dead". Its pose, settings and patrol stay.
LURK_API lurk_status lurk_reset_actor(lurk_world *world, lurk_id actor);

#endif
