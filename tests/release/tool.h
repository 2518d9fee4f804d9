// The parts of the program that writes and checks a release's record. Any failure ends it.
#ifndef LURK_TESTS_RELEASE_TOOL_H
#define LURK_TESTS_RELEASE_TOOL_H

#include "lurk/lurk.h"
#include "lurk/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern lurk_world *world;

_Noreturn void fail(const char *message);

// Of a call on `world`.
void must(lurk_status status);

// The manifest's lines for defs, stock kinds and names.
void print_surface(void);

// The manifest's lines for the keys of scenes.
void print_keys(void);

// Prints the keys that none of these scenes uses, and returns how many.
int print_unused_keys(char **paths, int count);

// Prints a snapshot's directory: the manifest's lines for its members, or else whether each table
// is filled or empty.
void print_directory(const uint8_t *bytes, uint32_t count, bool has_members);

// What a game sets up before it saves or restores: a kind with states of its own.
void add_own_kind(void);

// Does what only a game can do, so that a save taken now has the tables that a scene leaves empty.
void stir(lurk_scene *scene);

// Prints all that the public calls tell of the scene, a fact to a line.
void describe(lurk_scene *scene);

// After a step: prints the events of the actor for whom `stir` queued things.
void describe_deliveries(void);

#endif
