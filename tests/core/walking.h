// Short ways to lay a navmesh on the plan (see runner.h), to ask for paths and to walk them.
#ifndef LURK_TESTS_WALKING_H
#define LURK_TESTS_WALKING_H

#include "support.h"

// The default radius of an actor and of a navmesh, in metres.
#define BODY 0.4

enum { DOOR_LAYER = 2, DOOR_USER = 1003, LINK_USER = 1004 };

// Made by add_yard.
extern lurk_id navmesh;

#define SET_MOVEMENT(id, field, value)                                                             \
  do {                                                                                             \
    lurk_id subject = (id);                                                                        \
    lurk_movement_def edited = movement_def(subject);                                              \
    edited.field = (value);                                                                        \
    assert_ok(lurk_set_movement(world, subject, &edited));                                         \
  } while (0)

// A navmesh of a rectangle, from whose sides bodies keep `radius`. It is baked where a bake can fit
// the plan, and is otherwise one polygon of the game's, which only later solids cut.
lurk_id add_floor(double x0, double y0, double x1, double y1, double radius);

// A floor that reaches 10 each way from the origin, and the guard on it at (-5, 0).
void add_yard(void);

// A piece of the wall, 0.5 thick, that runs along x = 0. From -11 to 11 it cuts the yard in two.
lurk_id add_divider(double y0, double y1);
lurk_solid_def door_def(double y0, double y1);
lurk_id add_door(double y0, double y1);

// The whole of that wall but for a gap.
void add_doorway(double y0, double y1);

lurk_link_def link_def(lurk_vec3 from, lurk_vec3 to);
lurk_id add_link(lurk_link_def def);
lurk_id add_barrier(lurk_id actor, lurk_vec3 from, lurk_vec3 to);

lurk_navmesh_info navmesh_info(lurk_id id);
lurk_movement_def movement_def(lurk_id actor);
lurk_intent intent_of(lurk_id actor);
lurk_statistics statistics(void);
lurk_vec3 position_of(lurk_id actor);
bool is_going(lurk_id actor);
bool is_enabled(lurk_id solid);

// Both fail if the path is ill-formed.
lurk_path find_path(lurk_id walker, lurk_vec3 from, lurk_vec3 to);
lurk_path path_of(lurk_id actor);

// From (-5, 0) to (5, 0).
lurk_path path_across(lurk_id walker);
lurk_vec3 end_of(lurk_path path);
bool can_walk(lurk_id walker, lurk_vec3 from, lurk_vec3 to, lurk_vec3 *end);
lurk_vec3 find_walkable(lurk_id walker, lurk_vec3 near);
lurk_vec3 random_point(lurk_id walker, lurk_vec3 from, double range, uint64_t seed);

void go_to(lurk_id actor, lurk_vec3 goal);

// Steps until the actor arrives, is blocked or waits at a link, and gives that event's name, or
// "nothing" after two minutes.
const char *walk(lurk_id actor);

// The same in steps of `seconds`, calling `watch`, if given, after each. An actor that the game
// moves is moved just as it intends.
const char *walk_with(lurk_id actor, double seconds, void (*watch)(void));

// Moves the actor as a game would that has nothing in its way.
void follow_intent(lurk_id actor, double seconds);

// Gives a saved navmesh the CRC-32 that goes with its bytes as they now are.
void reseal_navmesh(uint8_t *bytes, size_t count);

uint64_t hash_point(uint64_t hash, lurk_vec3 point);
uint64_t hash_path(uint64_t hash, lurk_path path);

#endif
