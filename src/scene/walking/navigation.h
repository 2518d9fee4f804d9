// How a scene's actors get about. Navmeshes are made on demand, after the scene has loaded.
#ifndef LURK_SCENE_NAVIGATION_H
#define LURK_SCENE_NAVIGATION_H

#include "text/nodes.h"

static inline lurk_scene_navmesh *lks_navmeshes(const lurk_scene *scene) {
  return scene->navigation.navmeshes.items;
}

// navmeshes.c

// The size that a body counts as.
lks_size lks_size_of(const lks_loader *loader, float radius, float height);

// The narrowest navmesh from a file that serves the radius, or the one baked for this very size.
// None if there is no such navmesh yet.
lurk_id lks_find_ready_navmesh(const lurk_scene *scene, float radius);
lurk_id lks_find_baked_navmesh(const lurk_scene *scene, lks_size size);

// Finds either of those, or else bakes.
bool lks_make_navmesh(lks_loader *loader, lks_size size, lurk_id *id);

// Lists a navmesh that has been added to the world. On failure it is taken out again.
bool lks_list_navmesh(lks_loader *loader, lurk_scene_navmesh navmesh);

// Removes every navmesh but the first `count`.
void lks_drop_navmeshes(lurk_scene *scene, uint32_t count);

// navmesh_files.c

// Reads the value of "navmesh", and opens no file.
bool lks_name_navmesh_files(lks_loader *loader, const lks_node *node);

// Adds to the world those that it does not have yet.
bool lks_read_navmesh_files(lks_loader *loader);

// bounds.c

// Sets the corners of a def whose radius is set.
void lks_set_bake_box(const lks_loader *loader, lurk_bake_def *def);

// walkers.c

// Finds who can walk, and in what sizes. The script must be loaded.
bool lks_list_walkers(lks_loader *loader);

bool lks_resizes(const lks_action *action);

// Gives the scene's actor number `index` the navmesh for its present size, if it is a walker.
lurk_status lks_fit_walker(lurk_scene *scene, uint32_t index);

// The same, but one that has that navmesh already is not disturbed.
lurk_status lks_refit_walker(lurk_scene *scene, uint32_t index);

// links.c

// After a tick, notes who has come to a link that waits. Before one, lets through those whose time
// is up.
void lks_begin_waits(lurk_scene *scene);
void lks_end_waits(lurk_scene *scene);

#endif
