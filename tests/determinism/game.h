// Seeded games that use every part of the core, for comparing one build with another.
//
// The games must themselves be the same everywhere. So they call no libm, and never draw random
// numbers twice in one expression, where the order is the compiler's choice.
#ifndef LURK_TESTS_GAME_H
#define LURK_TESTS_GAME_H

#include <lurk/lurk.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define MUST(game, call) must(game, call, #call)

// The cast is large enough for a step's looks to be cut into jobs.
enum { CAST = 300, PLAYERS = 12, CARTS = 4, PENS = 3, HALF_WIDTH = 40, DOOR_LAYER = 2 };

typedef struct game_def {
  const char *name;
  lurk_space space;
  lurk_up up;
  bool bakes;
  uint32_t ray_budget, path_budget, seed;
} game_def;

// What the host changes in play. It travels as a snapshot's note.
typedef struct game_note {
  uint64_t tick, random;
  lurk_id cast[CAST], players[PLAYERS], rubble;
} game_note;

typedef struct game_state {
  const game_def *def;
  lurk_world *world;
  lurk_id navmesh, carts[CARTS], gate;
  game_note now;
} game_state;

// game.c

// These end the program on failure.
_Noreturn void fail(const char *subject, const char *problem);
void must(const game_state *game, lurk_status status, const char *call);

uint32_t random_below(game_state *game, uint32_t limit);
float random_between(game_state *game, float low, float high);

// The point at (x, y) on the ground plane, whichever way is up.
lurk_vec3 place(const game_state *game, float x, float y, float height);
lurk_vec3 random_place(game_state *game, float height);
lurk_vec3 random_direction(game_state *game);

// level.c

void build_level(game_state *game);
lurk_id add_crate(game_state *game);
void move_carts(game_state *game);

// The pens stand in a row. The first has a door, the second is reached by a link, and the third has
// no way in.
lurk_vec3 in_pen(const game_state *game, uint32_t pen);
lurk_vec3 before_pen(const game_state *game, uint32_t pen);

// cast.c

void add_kinds(game_state *game);
void add_cast(game_state *game);

// Makes the host's changes, and steps.
void play_tick(game_state *game);

// stealth.c

// Once the cast is there.
void add_stealth(game_state *game);
void change_light(game_state *game);

// digest.c

// Each of these folds more into a hash: the last step's events and statistics, or the answers to
// queries that no step makes.
uint64_t hash_step(game_state *game, uint64_t hash);
uint64_t hash_queries(game_state *game, uint64_t hash);

#endif
