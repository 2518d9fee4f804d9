// 3D solids from above, as a relief map: higher is lighter, slopes are lit, and drops cast shade.
#ifndef LURK_CLI_RELIEF_H
#define LURK_CLI_RELIEF_H

#include "tracing.h"

typedef struct relief relief;

// `metre` is in the world's units. Null if memory runs out.
relief *start_relief(const view *v, double metre);

// Adds a convex polygon. If `one_sided` and it faces down, it is a ceiling: it shows only where
// there is nothing else, so that rooms can be seen into.
void add_to_relief(relief *r, const lurk_vec3 *points, size_t count, bool one_sided);

// Paints the relief, and frees it.
void paint_relief(relief *r, canvas *c);

#endif
