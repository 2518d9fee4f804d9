// What each action of a script does to the world. The comments name the part of `as` that it reads.
#ifndef LURK_SCENE_PLAY_H
#define LURK_SCENE_PLAY_H

#include "state.h"

// Writes the action's patch into a def, which it returns. A patch that names an actor writes
// `other`.
void *lks_patched(const lks_action *action, void *def);

lks_play_fn lks_play_go_to; // walk
lks_play_fn lks_play_stop;
lks_play_fn lks_play_teleport; // vector
lks_play_fn lks_play_face;     // vector
lks_play_fn lks_play_noise;    // noise
lks_play_fn lks_play_look_at;  // vector
lks_play_fn lks_play_damage;   // amount
lks_play_fn lks_play_heal;     // amount
lks_play_fn lks_play_reset;
lks_play_fn lks_play_remove_actor;
lks_play_fn lks_play_patch_actor;    // patch
lks_play_fn lks_play_patch_movement; // patch
lks_play_fn lks_play_patch_sensors;  // patch
lks_play_fn lks_play_patch_views;    // patch
lks_play_fn lks_play_remove_solid;
lks_play_fn lks_play_patch_solid; // patch
lks_play_fn lks_play_patch_world; // patch
lks_play_fn lks_play_attitude;    // regard

// brains.c
lks_play_fn lks_play_suspend; // flag
lks_play_fn lks_play_request; // request
lks_play_fn lks_play_finish;  // request
lks_play_fn lks_play_fact;    // fact, for every actor that has it if there is no subject

// props/props.c
lks_play_fn lks_play_add_prop; // addition
lks_play_fn lks_play_drop;     // addition, where the subject stands
lks_play_fn lks_play_remove_prop;
lks_play_fn lks_play_patch_prop; // patch

// stealth.c
lks_play_fn lks_play_ambient;   // amount
lks_play_fn lks_play_light;     // amount
lks_play_fn lks_play_alertness; // choice
lks_play_fn lks_play_call;      // call

// spawns.c. If it finds no place, it succeeds and the actor's id stays none.
lks_play_fn lks_play_spawn; // spawn

#endif
