// The world owns every layer, and is the only one that the public functions reach.
#ifndef LK_WORLD_H
#define LK_WORLD_H

#include "base/fields.h"
#include "lurk/lurk.h"
#include "navigation/navigation.h"
#include "perception/perception.h"

typedef struct lk_brain {
  lurk_think_fn *think;
  void *data;
  const char *state;
} lk_brain;

// The picture that lurk_draw recorded.
typedef struct lk_drawing {
  LK_ARRAY(lurk_mark) marks;
  lk_vectors points;
  LK_ARRAY(char) text;
} lk_drawing;

struct lurk_world {
  lk_context context;
  lurk_world_def def;
  lk_jobs jobs;
  lk_pool *pool;
  lk_bodies bodies;
  lk_solids solids;
  lk_perception perception;
  lk_navigation navigation;

  LK_ARRAY(lk_brain) brains;
  lk_bits thinking; // Actors with a brain.
  uint32_t brain_count;
  void *running_data; // Of the brain that is thinking, which must outlive its own removal.

  // The slots of removed actors. The first `closed_count` have had their closing events.
  lk_indices leavers;
  uint32_t closed_count;

  LK_ARRAY(lurk_event) events; // Those that follow perception's.
  lk_drawing drawing;
  lk_vectors outline;
  lk_vectors path_points; // The latest path that was given out.
  LK_ARRAY(lurk_id) path_links;
  lk_grid crowd; // Everyone, by where they were when this step's movement began.
  lk_vectors crowd_positions;
  uint32_t crowd_room; // How many actors those two have room for.
  bool stepping;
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

// Checks the arguments through which a list is returned.
lurk_status lk_check_list(lurk_world *world, const void *items, uint32_t capacity,
                          const uint32_t *count);

// Adds an event about an actor. Each new brain and order reserves room, so this cannot fail.
void lk_tell(lurk_world *world, lurk_event event, uint32_t actor);
bool lk_reserve_events(lurk_world *world);

void lk_run_brains(lurk_world *world, double seconds);
void lk_drop_brain(lurk_world *world, uint32_t actor);

// Each order, and each actor added after the first order, reserves room, so moving cannot fail.
void lk_run_traffic(lurk_world *world, double seconds);
bool lk_reserve_crowd(lurk_world *world);

void lk_release_drawing(lk_context *context, lk_drawing *drawing);

#endif
