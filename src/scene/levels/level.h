// Level files: the geometry that another tool made.
#ifndef LURK_SCENE_LEVEL_H
#define LURK_SCENE_LEVEL_H

#include "text/files.h"
#include "text/nodes.h"

#define LKS_MAX_TRIANGLES 10000000u
#define LKS_WALLS_NEED_TILED                                                                       \
  "needs a \"level\" that is a Tiled map; a scene's own walls are its \"solids\""

// Triangles. The caller frees both arrays, even after a failure.
typedef struct lks_mesh {
  lurk_vec3 *points;
  uint32_t *indices;
  uint32_t point_count, triangle_count;
} lks_mesh;

// Whether the path names a level, by its extension. Any other file is taken for a scene.
bool lks_is_level(const char *path);
bool lks_is_mesh(const char *path);
bool lks_is_tiled(const char *path);

// Reads what must be known of the scene's level before there is a world.
bool lks_open_level(lks_loader *loader, const lks_node *root);

// Adds the level's solids, and sets the scene's bounds to the level's.
bool lks_add_level(lks_loader *loader, const lks_node *root);

// Adds a solid that is the whole of a level file, named after it.
bool lks_add_level_solid(lks_loader *loader, const char *path, const lurk_solid_def *def);

bool lks_add_moving_ai_map(lks_loader *loader, const char *path);

// Reads an OBJ, glTF or GLB file, with every triangle placed by its nodes.
bool lks_read_mesh(lks_loader *loader, const char *path, lks_mesh *mesh);

// Refuses a glTF or GLB file that would make Assimp crash, or take memory out of all proportion.
bool lks_check_gltf(lks_loader *loader, const char *path, lks_span bytes);

// Rewrites the text of an OBJ file so that Assimp reads its vertices as written, and counts the
// triangles that its faces should give.
bool lks_respell_obj(lks_loader *loader, lks_text *text, lks_list *bytes, size_t *triangles);

#endif
