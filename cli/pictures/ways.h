// The parts of a picture that show where bodies can go, have gone and are going.
#ifndef LURK_CLI_WAYS_H
#define LURK_CLI_WAYS_H

#include "painter.h"
#include "picture.h"

// With none named, it draws the scene's narrowest, and faintly.
bool draw_navmesh(painter *p, lurk_id navmesh);

void draw_links(painter *p);
void draw_trail(painter *p, const trail *t);
bool draw_paths_ahead(painter *p);
void draw_route(painter *p, const route *r);

#endif
