// Lurk: senses, memory, brains and paths for game enemies. This header includes the whole core.
//
// A game makes a world, adds solids and actors, and then each tick writes poses, calls lurk_step
// and reads events. Lengths are in the game's own units, time in seconds and angles in degrees.
#ifndef LURK_LURK_H
#define LURK_LURK_H

#include "actors.h"
#include "awareness.h"
#include "base.h"
#include "defs.h"
#include "draw.h"
#include "enemies.h"
#include "events.h"
#include "evidence.h"
#include "explain.h"
#include "health.h"
#include "kinds.h"
#include "light.h"
#include "lines.h"
#include "machines.h"
#include "movement.h"
#include "navmesh.h"
#include "news.h"
#include "paths.h"
#include "percepts.h"
#include "search.h"
#include "senses.h"
#include "sight.h"
#include "snapshots.h"
#include "solids.h"
#include "stages.h"
#include "turns.h"
#include "views.h"
#include "world.h"

#endif
