// The body that --radius, --height and --actor describe.
#ifndef LURK_CLI_WALKER_H
#define LURK_CLI_WALKER_H

#include "session.h"

typedef struct walker {
  lurk_id id; // To ask for paths with: the actor, or else the navmesh.
  lurk_id navmesh;
} walker;

// Makes its navmesh if need be. False once it has said why.
bool find_walker(session *s, const options *o, walker *w);

#endif
