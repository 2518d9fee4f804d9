// Pictures of a scene from above, as PNG or SVG by the path's extension. A function that returns
// false has said why.
#ifndef LURK_CLI_PICTURE_H
#define LURK_CLI_PICTURE_H

#include "history.h"

// Whether this build can draw at all.
bool can_draw(void);

// The scene as it stands, and how it got there.
bool draw_run(const session *s, const history *past, const char *path);

// The scene as it stands, with the line of one look, which may be null.
bool draw_look(const session *s, const char *title, const lurk_explanation *look, const char *path);

// An answer of `lurk path`. It has no points if its outcome is none.
typedef struct route {
  lurk_line query;
  lurk_vec3 *points;
  uint32_t point_count, outcome;
} route;

// One navmesh of the scene, with paths over it.
bool draw_routes(const session *s, lurk_id navmesh, const route *routes, uint32_t count,
                 const char *path);

#endif
