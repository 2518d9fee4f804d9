// The parts of a scene file, in the order in which they are loaded. Each takes the file's root.
#ifndef LURK_SCENE_PARTS_H
#define LURK_SCENE_PARTS_H

#include "text/nodes.h"

#define LKS_MAX_ITEMS 1000000u   // Actors, solids, links, script entries or attitudes.
#define LKS_MAX_POINTS 10000000u // Of one solid.
#define LKS_LONGEST_SIDE 16384   // Of a solid's tiles or heights.
#define LKS_MAX_NAVMESH_FILES 16
// Past 2^53 - 1, a JSON number may not be read as written.
#define LKS_LARGEST_SEED 9007199254740991.0

bool lks_load_actors(lks_loader *loader, const lks_node *root);
bool lks_load_solids(lks_loader *loader, const lks_node *root);
bool lks_load_props(lks_loader *loader, const lks_node *root);
bool lks_load_attitudes(lks_loader *loader, const lks_node *root);
bool lks_load_script(lks_loader *loader, const lks_node *root);
bool lks_load_links(lks_loader *loader, const lks_node *root);
bool lks_load_navigation(lks_loader *loader, const lks_node *root);
bool lks_load_bounds(lks_loader *loader, const lks_node *root);

// Fills `changed_solids`, before the solids are loaded. It passes over whatever is malformed.
bool lks_skim_script(lks_loader *loader, const lks_node *root);

// How many actors the value of a "spawn" makes.
bool lks_read_spawn_count(lks_loader *loader, const lks_node *spawn, uint32_t *count);

// Adds and removes an actor that the script spawns, so that the world refuses it now if ever.
lurk_status lks_try_spawn(const lurk_scene *scene, uint32_t index);

// Adds warnings about the scene, once it is loaded whole.
bool lks_add_warnings(lks_loader *loader);

// Reads the "kept_shut" of the solid that was added last.
bool lks_load_kept_door(lks_loader *loader, const lks_node *solid);

bool lks_make_room_for_solids(lks_loader *loader, size_t more);

// Adds a solid to the world and lists it in the scene, where there must be room. `def->name` is
// set. On failure the caller words the error, unless the loader has one already.
lurk_status lks_add_solid(lks_loader *loader, lurk_solid_def *def);

#endif
