// Reading the keys of a script entry into actions.
#ifndef LURK_SCENE_VERBS_H
#define LURK_SCENE_VERBS_H

#include "text/nodes.h"

// Reads the value of one key of an entry. `action` has the entry's time and subject, and the
// verb's way of playing.
typedef bool lks_verb_fn(lks_loader *loader, const lks_node *node, lks_action action);

bool lks_add_action(lks_loader *loader, lks_action action);

// Reads a point into `point`, or an actor's name into `action->other_actor`.
bool lks_read_place(lks_loader *loader, const lks_node *node, lks_action *action, lurk_vec3 *point);

// Where a place is when its action plays.
lurk_vec3 lks_find_place(lurk_world *world, const lks_action *action, lurk_vec3 point);

// directions.c
lks_verb_fn lks_read_suspend, lks_read_request, lks_read_finish, lks_read_facts;

// stealth.c
lks_verb_fn lks_read_ambient_change, lks_read_light_change, lks_read_alertness_change,
    lks_read_call;

// spawns.c
lks_verb_fn lks_read_spawn;

#endif
