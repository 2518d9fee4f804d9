// The world owns every layer, and is the only one that the public functions reach.
#ifndef LK_WORLD_H
#define LK_WORLD_H

#include "base/fields.h"
#include "lurk/lurk.h"
#include "machine/machine.h"
#include "navigation/navigation.h"
#include "navigation/ripple.h"
#include "perception/perception.h"
#include "perception/watch.h"
#include "search/map.h"
#include "world/crowd.h"
#include "world/evidence.h"
#include "world/responses.h"
#include "world/turns.h"

typedef struct lk_settings {
  uint32_t present; // A bit for each of the defs.
  lurk_enemy_def enemy;
  lurk_attack_def attack;
  lurk_angel_def angel;
  lurk_actor_def actor;
  lurk_movement_def movement;
  lurk_sight_def sight;
  lurk_hearing_def hearing;
  lurk_touch_def touch;
  lurk_vigilance_def vigilance;
  lurk_health_def health;
  lurk_awareness_def awareness;
  lurk_search_def search;
  lurk_vec3 sight_points[LURK_MAX_SIGHT_POINTS];
} lk_settings;

// A kind of actor. (An lk_kind is a kind of id.)
typedef struct lk_breed {
  char *name;
  lurk_chart *chart;
  lk_settings settings;
  uint32_t number; // In the latest snapshot.
} lk_breed;

typedef struct lk_life {
  lurk_vitals vitals;
  double struck_at;
  bool is_reset; // Since the last step's perception.
} lk_life;

typedef struct lk_blow {
  lurk_id victim, attacker;
  uint64_t attacker_user;
  lurk_vec3 from;
  float amount;
} lk_blow;

// The events that are not perception's.
typedef struct lk_journal {
  LK_ARRAY(lurk_event) events;
  uint32_t early; // So many were emitted before the last step, and come before perception's.
  uint32_t told;  // Those after this many were emitted between steps, and wait for the next.
  LK_ARRAY(lk_reason *) pages; // Of reasons, which must not move while the game holds them.
  uint32_t reason_count;
  uint32_t windups; // That have not ended: one for each actor at most.
} lk_journal;

// The picture that lurk_draw recorded.
typedef struct lk_drawing {
  LK_ARRAY(lurk_mark) marks;
  lk_vectors points;
  LK_ARRAY(char) text;
} lk_drawing;

// The belief and the origin of an observer's percept that was last read, each as one more than its
// index, or 0. A brain mostly reads the same one again, so they are fetched ahead. They may be out
// of date, and no answer depends on them.
typedef struct lk_bookmark {
  uint32_t belief, origin;
} lk_bookmark;

struct lurk_world {
  lk_context context;
  lk_ledger ledger;
  lurk_world_def def;
  lk_jobs jobs;
  lk_pool *pool;
  lk_bodies bodies;
  lk_solids solids;
  lk_perception perception;
  lk_navigation navigation;
  lk_ripple ripple; // The latest sound's search for ways round.
  lk_searches searches;

  lk_ids view_ids;
  LK_ARRAY(lk_lens) lenses; // By view slot. All zero in a free one.

  lk_ids kind_ids;
  LK_ARRAY(lk_breed *) breeds; // Null in a free slot.
  lk_indices name_hashes;      // Of each, to find one among thousands.
  lk_host host;

  // By actor slot.
  LK_ARRAY(lurk_machine *) brains; // Null for none.
  lk_times alarms;                 // When each brain is next due. Infinity for none.
  LK_ARRAY(lk_life) lives;
  LK_ARRAY(lk_bookmark) bookmarks; // Only as far as its capacity.
  lk_indices thinkers;             // Those who were due when this step's brains began.
  uint32_t brain_count;
  uint32_t brains_run; // In the last step.
  bool has_resets;

  lk_turns turns;
  lk_responses responses;
  lk_evidence evidence;

  LK_ARRAY(lk_blow) blows;   // Dealt, and not yet applied.
  LK_ARRAY(uint64_t) roster; // Each actor's team and slot, in order, if `has_roster`.
  bool has_roster;

  // The slots of removed actors. The first `closed_count` have had their closing events.
  lk_indices leavers;
  uint32_t closed_count;

  lk_journal journal;
  lk_drawing drawing;
  lk_vectors outline;
  lk_vectors path_points; // The latest path that was given out.
  LK_ARRAY(lurk_id) path_links;
  lk_crowd crowd;
  bool stepping;

  uint64_t link_print; // Of the level's links, once play has begun.
  LK_ARRAY(lurk_mismatch) mismatches;
};

// Opens every public function: without a world there is nowhere to leave a message.
#define LK_NEED_WORLD(world)                                                                       \
  do {                                                                                             \
    if (!(world)) return LURK_ERROR_ARGUMENT;                                                      \
  } while (0)

#define lk_need(world, pointer) lk_check_given(&(world)->context, #pointer, pointer)

static inline lurk_status lk_read(lurk_world *world, lurk_def_type type, const void *def,
                                  void *whole) {
  return lk_read_def((lk_def_reader){&world->context, world->def.units_per_metre}, type, def,
                     whole);
}

static inline lurk_status lk_find_actor(lurk_world *world, lurk_id id, const char *what,
                                        uint32_t *index) {
  return lk_ids_find(&world->context, &world->bodies.ids, id, what, index);
}

// None gives LK_NO.
static inline lurk_status lk_find_optional_actor(lurk_world *world, lurk_id id, const char *what,
                                                 uint32_t *index) {
  return lk_ids_find_optional(&world->context, &world->bodies.ids, id, what, index);
}

// Refuses `call` from inside a hook.
lurk_status lk_check_not_in_hook(lurk_world *world, const char *call);

// The same, and during a step or from inside a state.
lurk_status lk_check_idle(lurk_world *world, const char *call);

// Closes the level, unless the game has done so.
void lk_begin_play(lurk_world *world);

// Actors: actors.c.

// The context is apart so that a world under construction can use another's.
bool lk_reserve_actor_slots(lk_context *context, lurk_world *world, uint32_t count);
lurk_actor_def lk_actor_def_of(const lurk_world *world, uint32_t index);

// Gives every live id as a public list.
lurk_status lk_list_ids(lurk_world *world, const lk_ids *ids, lurk_id *list, uint32_t capacity,
                        uint32_t *count);

static inline lurk_status lk_check_list(lurk_world *world, const void *items, uint32_t capacity,
                                        const uint32_t *count) {
  return lk_check_buffer(&world->context, items, capacity, count);
}

// Events: events.c. Room is reserved first, so that telling cannot fail.

// Enough for an ordinary step of this many brains.
bool lk_reserve_decisions(lurk_world *world, uint32_t brain_count);
// These two say so if memory has run out.
bool lk_reserve_event(lurk_world *world);
bool lk_reserve_transition(lurk_world *world);

// Adds an event about an actor, at its position.
lurk_event *lk_tell(lurk_world *world, lurk_event event, uint32_t actor);
void lk_tell_transition(lurk_world *world, uint32_t actor, const lurk_transition *transition);

// Drops the last step's events.
void lk_turn_page(lk_journal *journal);
// Call before a chart is freed.
void lk_blank_states(lurk_world *world, const lurk_chart *chart);
void lk_release_journal(lk_context *context, lk_journal *journal);

// Sound: senses.c and sound.c.

lurk_status lk_read_noise(lurk_world *world, const lurk_noise_def *def, lk_noise *noise);
void lk_start_sound(lurk_world *world);

// Views: views.c.

// What the field table cannot check.
lurk_status lk_check_view(lk_context *context, lk_space space, const lurk_view_def *def);
void lk_remove_views_of(lurk_world *world, lurk_id owner);

// Searches: show_searches.c.

// Adds to an explanation's text, if the observer is searching for this target or an unknown one.
void lk_word_search(const lurk_world *world, uint32_t observer, uint32_t target, char *text);

// Kinds: kinds.c.

// Null unless the id is a kind's.
lk_breed *lk_breed_of(const lurk_world *world, lurk_id kind);
lurk_status lk_find_breed(lurk_world *world, lurk_id kind, const char *what, lk_breed **breed);
// The defaults if it is not present, and null for a type that no kind holds.
void *lk_setting_of(const lurk_world *world, lk_settings *settings, lurk_def_type type);
void lk_release_kinds(lurk_world *world);

// Brains: brains.c.

void lk_start_brains(lurk_world *world);
void lk_run_brains(lurk_world *world, double seconds);
void lk_seat_brain(lurk_machine *brain, const lk_bodies *bodies, uint32_t actor, lurk_id kind);
void lk_drop_brain(lurk_world *world, uint32_t actor);

// The half of lurk_set_brain that can fail, for which the slot may still be empty, and the half
// that changes the world.
lurk_status lk_make_brain(lurk_world *world, uint32_t actor, lurk_id kind, lurk_machine **brain);
void lk_give_brain(lurk_world *world, lurk_id actor, lurk_id kind, lurk_machine *brain);

// Ends its turn to attack and its response to news.
void lk_stand_down(lurk_world *world, uint32_t actor);

// Has its brain run in its next turn, unless that brain is the caller.
void lk_wake_actor(lurk_world *world, uint32_t actor);

// For a death or a revival, which changes percepts with no event.
void lk_wake_observers_of(lurk_world *world, uint32_t actor);

// Asks for "dead", if it has a brain with that state.
void lk_bury_brain(lurk_world *world, uint32_t actor, const char *reason);

// Pools: spawn.c.

// What an actor was sensing when it was reset is lost by the next look, and must not be remembered.
void lk_finish_resets(lurk_world *world);

// Health: health.c.

// Applies the first `count` blows.
void lk_apply_damage(lurk_world *world, uint32_t count);
void lk_kill(lurk_world *world, uint32_t actor, lurk_id attacker, uint64_t attacker_user);
void lk_revive(lurk_world *world, uint32_t actor);

// Movement: traffic.c and gestures.c.

void lk_run_gestures(lurk_world *world, double seconds);

// Each order, and each actor added after the first order, reserves room, so moving cannot fail.
void lk_run_traffic(lurk_world *world, double seconds);

static inline bool lk_reserve_crowd_of(lurk_world *world, uint32_t count) {
  return count <= world->crowd.room || lk_grow_crowd(&world->context, &world->crowd, count);
}

static inline bool lk_reserve_crowd(lurk_world *world) {
  return lk_reserve_crowd_of(world, world->bodies.positions.capacity);
}

void lk_release_drawing(lk_context *context, lk_drawing *drawing);

#endif
