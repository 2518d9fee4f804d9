// Random arguments for the target of API calls, and the calls that use them.
#ifndef LURK_TESTS_ARGUMENTS_H
#define LURK_TESTS_ARGUMENTS_H

#include "tour.h"

typedef enum pool {
  ACTORS,
  SOLIDS,
  SENSORS,
  VIEWS,
  KINDS,
  NAVMESHES,
  LINKS,
  BARRIERS,
  LAMPS,
  SMOKES,
  EVIDENCE,
  HOOKS
} pool;

enum { POOL_SIZE = 12, MOST_POINTS = 24, MACHINES = 3 };

typedef struct session {
  lurk_world *world;
  lurk_world_def def;
  lurk_id ids[HOOKS + 1][POOL_SIZE]; // The latest that were issued, stale or not.
  uint32_t issued[HOOKS + 1];
  uint32_t wildness; // Of each 64 arguments, about how many are awkward.
  uint32_t meddling; // How many more calls the hooks may make.
  lurk_chart *chart; // One of the game's own.
  lurk_machine *machines[MACHINES];
} session;

extern session run_of;

bool is_wild(void);

// Where a call may write a new id.
lurk_id *new_id(pool which);
lurk_id any_id(pool which);
lurk_id any_walker(void);

float any_real(float usual); // From 0 to `usual`, unless it is awkward.
uint32_t any_below(uint32_t usual);
lurk_vec3 any_point(void);
lurk_vec3 any_offset(void);
lurk_quat any_rotation(void);
const char *any_name(void);

// Fills them all, the first few from `any`. Gives a count to go with them, which is usually small.
uint32_t fill_points(lurk_vec3 points[MOST_POINTS], lurk_vec3 (*any)(void));

// Changes a few of a def's settings, but neither its arrays nor their lengths.
void vary(lurk_def_type type, void *def);

// Declares `def`: the defaults, with a few settings changed.
#define VARIED(noun, TYPE)                                                                         \
  lurk_##noun##_def def = lurk_default_##noun(world);                                              \
  vary(LURK_DEF_##TYPE, &def)

// Each makes one of `count` calls, by its number, with random arguments.
typedef struct family {
  const char *name;
  lurk_status (*call)(lurk_world *world, uint32_t number);
  uint32_t count;
} family;

enum { FAMILIES = 9 };
extern const family level_calls, actor_calls, sense_calls, order_calls, query_calls;
extern const family kind_calls, chart_calls, machine_calls, stealth_calls;

// For hooks: makes some calls, while `meddling` lasts.
void meddle(void);

#endif
