// One stock enemy, `guard`, against `player`, with a tally of what it does.
#ifndef LURK_TESTS_ARENA_H
#define LURK_TESTS_ARENA_H

#include "walking.h"

// The ways that a game may set an enemy up, none of which should change its story.
enum { NO_NAVMESH = 1, GLANCES = 2, TURNS_SLOWLY = 4, HOST_MOVES = 8, ALL_QUIRKS = 15 };
extern unsigned quirks;

// A TEST that says which quirks it failed with, and leaves none for the next.
#define FIGHT(body, where)                                                                         \
  {                                                                                                \
#body, run_case, NULL, finish_fight, &(test_case) { body, where }                              \
  }
int finish_fight(void **state);

// Of an enemy that GLANCES, in seconds, and of one that TURNS_SLOWLY, in degrees a second.
#define GLANCE 0.25
#define SLOW_TURN 180

// The kind of `guard`.
extern lurk_id kind;

typedef struct tally {
  int count[LURK_EVENT_FOUND + 1];
  lurk_event last[LURK_EVENT_FOUND + 1];
  double time[LURK_EVENT_FOUND + 1]; // Of the last.
  char story[1024];                  // The states entered, such as "alert chase".
} tally;

// The guard's events since it was spawned or they were last cleared.
extern tally told;
void clear_tally(void);

#define assert_state(name) assert_string_equal(state_of(guard), name)
#define assert_story(text) assert_string_equal(told.story, text)
#define assert_within(value, low, high)                                                            \
  check_near(value, ((low) + (high)) / 2.0, ((high) - (low)) / 2.0 + 1e-6, HERE)
#define await(state, seconds) check_await(state, seconds, HERE)
#define await_event(type, seconds) check_await_event(type, seconds, HERE)

// Runs `check` in a fresh world for each mix of the quirks given.
void with_quirks(unsigned allowed, void (*check)(void));

// Makes `kind` from a stock kind, and a floor that reaches 30 each way, as the quirks say.
void open_arena(const char *stock);

// For exact times and places: seeing is enough for those of this kind, and they hear a noise where
// it is, through any wall.
void sharpen_senses(lurk_id of_kind);

// Spawns `guard` at the origin, facing +x, and adds a player who has 1000 health.
void enter_arena(double player_x, double player_y);

// Both at once.
void stage(const char *stock, double player_x, double player_y);

lurk_id spawn(lurk_id of_kind, lurk_vec3 position, uint32_t team);

// Ticks, moves the guard if the host must, and keeps the tally.
void play_tick(void);
void play(double seconds);

// Both play until it happens, and give the seconds that that took. They fail after `seconds`.
double check_await(const char *state, double seconds, const char *file, int line);
double check_await_event(lurk_event_type type, double seconds, const char *file, int line);

// A blow from where the attacker, if any, stands.
void wound(lurk_id victim, lurk_id attacker, float amount);

// Gives it health, takes all of that, and ticks.
void slay(lurk_id actor);

// Puts the player where nobody senses it.
void vanish(void);

// False for an actor that is gone.
bool is_in(lurk_id actor, const char *state);

lurk_vitals vitals_of(lurk_id actor);
lurk_search search_of(lurk_id actor);
lurk_focus focus_of(lurk_id actor);
lurk_machine_info brain_of(lurk_id actor);

// From the guard, in metres.
double metres_to(lurk_vec3 point);

// Seen from above, between the guard's facing and a direction on the plan.
double degrees_off(double x, double y);

#endif
