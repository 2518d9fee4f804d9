// Smoke and foliage.
#ifndef LURK_CLI_SMOKE_H
#define LURK_CLI_SMOKE_H

#include "painter.h"

// The world makes no difference between smoke and foliage, so the name decides.
bool is_foliage(const lurk_scene_prop *prop);

// The foliage or else the other smoke, as thick as it is to look through. False once it has said
// why.
bool draw_smoke(painter *p, bool foliage);

#endif
