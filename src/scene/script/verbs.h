// Reading the keys of a script entry into actions.
#ifndef LURK_SCENE_VERBS_H
#define LURK_SCENE_VERBS_H

#include "forms/forms.h"

// Reads the value of one key of an entry. `action` has the entry's time and subject, and the
// verb's way of playing.
typedef bool lks_verb_fn(lks_loader *loader, const lks_node *node, lks_action action);

typedef struct lks_verb {
  const char *key;
  lks_verb_fn *read;
  lks_play_fn *play;
} lks_verb;

// What an entry can act on. The props come first, by sort.
typedef struct lks_subject {
  const char *key;
  const lks_verb *verbs; // Ended by a null key.
  const lks_form *form;
} lks_subject;

enum { LKS_ABOUT_ACTOR = LKS_SORT_COUNT, LKS_ABOUT_SOLID, LKS_ABOUT_WORLD };

extern const lks_subject lks_subjects[LKS_ABOUT_WORLD + 1];

// Null if the key is no verb for that subject.
const lks_verb *lks_find_verb(uint32_t about, const char *key);

bool lks_add_action(lks_loader *loader, lks_action action);

// Reads a point into `point`, or an actor's name into `action->other_actor`.
bool lks_read_place(lks_loader *loader, const lks_node *node, lks_action *action, lurk_vec3 *point);

// Where a place is when its action plays.
lurk_vec3 lks_find_place(lurk_world *world, const lks_action *action, lurk_vec3 point);

// brains.c
lks_verb_fn lks_read_suspend, lks_read_request, lks_read_finish, lks_read_facts;

// stealth.c
lks_verb_fn lks_read_ambient_change, lks_read_light_change, lks_read_alertness_change,
    lks_read_call;

// spawns.c
lks_verb_fn lks_read_spawn;

#endif
