// An angel, a player with a camera, and short ways to ask about them.
#ifndef LURK_TESTS_STAGE_H
#define LURK_TESTS_STAGE_H

#include "oracle.h"

#define EYE 1.6
#define SLIVER 0.05

// Made by add_angel, add_watcher and add_watcher_and_statue.
extern lurk_id angel, view, statue;

#define SET_VIEW(id, field, value)                                                                 \
  do {                                                                                             \
    lurk_view_def edited = view_def(id);                                                           \
    edited.field = (value);                                                                        \
    assert_ok(lurk_set_view(world, id, &edited));                                                  \
  } while (0)

#define SET_KIND(type, field, value) TUNE(stock_kind("angel"), type, field, value)

// The player, facing +x, with a view that is 90 degrees wide and high, and has fog at 40.
void add_watcher(double x, double y);
// The same at the origin, with a plain actor 10 ahead of it.
void add_watcher_and_statue(void);
lurk_id add_view_for(lurk_id owner);
lurk_view_def view_def(lurk_id id);

lurk_id add_angel(double x, double y);
lurk_id spawn_kind(lurk_id kind, double x, double y);

bool is_watched(lurk_id actor);
lurk_watch watch_of(lurk_id actor);

// The sightline to the edge that is on the watcher's left, on the plan, and the one on its right.
uint32_t left_edge(void);
uint32_t right_edge(void);

void face_point(lurk_id actor, point target);
point angel_place(void);
bool is_in(const char *state);
uint32_t count_barriers(void);

// Ticks until the angel is in a state and returns how many that took. Fails after `limit`.
int ticks_until_in(const char *state, int limit);

// Fails if the angel moves, turns or attacks in any of these ticks.
void assert_frozen_for(int ticks);

// Whether two defs have the very same position and facing.
bool is_same_pose(const lurk_actor_def *a, const lurk_actor_def *b);

#endif
