// Navmeshes: where the centre of a body may go, as convex polygons. And links between their parts.
//
// A navmesh serves bodies up to its radius, and a world can hold one for each size of body. Solids
// that block movement cut holes in it, and it mends itself round them as they come, go and move.
// Solids that belong to an actor never cut.
//
// Polygons keep a skin from every solid that cuts them: 1.5 times the spacing of floats at the
// navmesh's farthest corner. So no path passes between solids that touch, and no rounding puts a
// corner of a path inside one.
#ifndef LURK_NAVMESH_H
#define LURK_NAVMESH_H

#include "defs.h"

// The most corners of one of the game's own polygons.
#define LURK_MAX_POLYGON_CORNERS 256

// What to bake, and for how large a body.
typedef struct lurk_bake_def {
  lurk_stamp stamp;
  // The walkable box, from whose sides bodies keep their radius in 2D. In 3D, equal corners mean
  // the whole level.
  lurk_vec3 min, max;
  float radius;    // Of the widest body that it serves.
  uint32_t layers; // The layers of solids that count.
  // In 2D, the side of the squares that are carved afresh when a solid on them changes. Smaller
  // ones make a change cheaper, and long paths dearer.
  float plot_size;
  float height;     // In 3D, the head room that a body needs.
  float max_step;   // In 3D, the highest ledge that it walks up.
  float max_slope;  // In 3D, the steepest ground that it walks on, in degrees.
  float voxel_size; // In 3D, the detail of the bake. 0 chooses it from the radius.
} lurk_bake_def;

// The game's own polygons, already shrunk by `radius`. They may wind either way.
typedef struct lurk_navmesh_def {
  lurk_stamp stamp;
  const lurk_vec3 *vertices;     // In the world.
  const uint32_t *indices;       // Each polygon's corners in turn.
  const uint32_t *corner_counts; // One for each polygon. Null: all are triangles.
  const float *costs;            // One for each polygon, 1 or more. Null: all are 1.
  uint32_t vertex_count, index_count, polygon_count; // Of the arrays above.
  float radius;                                      // Of the widest body that it serves.
  uint32_t layers;                                   // The layers of solids that may cut it.
  float height;   // In 3D, a solid cuts if it reaches between `max_step` and this above the floor.
  float max_step; // In 3D, also the most that two edges may differ in height and be welded.
  float weld;     // Open edges this close on the ground plane are joined.
} lurk_navmesh_def;

// A navmesh as it is now.
typedef struct lurk_navmesh_info {
  double area;            // On the ground plane.
  lurk_vec3 min, max;     // A box round it.
  float radius;           // Of the widest body that it serves.
  float skin;             // How far its polygons keep from solids, beyond that.
  uint32_t polygon_count; // As solids now cut it.
  uint32_t island_count;  // Parts that no walk joins, with every door shut that is shut now.
  uint32_t dropped_count; // Of the polygons that were given, those with no area.
  uint32_t reserved;
} lurk_navmesh_info;

// A way from one place to another that is no walk: a ladder, a jump, a teleporter. It serves each
// navmesh that has ground within twice its radius of both ends.
typedef struct lurk_link_def {
  lurk_stamp stamp;
  uint64_t user;      // The game's own value. It comes back in `link` events.
  lurk_vec3 from, to; // Its ends, on the ground.
  float cost;         // Multiplies its length. 1 or more.
  float max_radius;   // Navmeshes for wider bodies leave it out.
  lurk_bool two_way;  // Off: it leads only from `from` to `to`.
  lurk_bool waits;    // On: an actor stops at it, until lurk_finish_link. Off: it glides straight.
} lurk_link_def;

static inline lurk_bake_def lurk_default_bake(const lurk_world *world) {
  lurk_bake_def def;
  lurk_init_def(world, LURK_DEF_BAKE, &def, sizeof def);
  return def;
}

static inline lurk_navmesh_def lurk_default_navmesh(const lurk_world *world) {
  lurk_navmesh_def def;
  lurk_init_def(world, LURK_DEF_NAVMESH, &def, sizeof def);
  return def;
}

static inline lurk_link_def lurk_default_link(const lurk_world *world) {
  lurk_link_def def;
  lurk_init_def(world, LURK_DEF_LINK, &def, sizeof def);
  return def;
}

// Makes a navmesh of a box in a 2D world. Every solid cuts it, whenever it was added, and by its
// true shape. For a 3D world, see lurk_bake_navmesh_3d in recast.h.
LURK_API lurk_status lurk_bake_navmesh(lurk_world *world, const lurk_bake_def *def, lurk_id *id);

// Makes a navmesh of the game's polygons. They are taken to allow for the fixed solids that are in
// the world now. Doors, movable solids, and any that are added or moved later cut them.
//
// Concave polygons are split, and those with no area on the ground plane are dropped. It is an
// error for a polygon to cross itself, or to overlap another on its floor by more than `weld`.
LURK_API lurk_status lurk_add_navmesh(lurk_world *world, const lurk_navmesh_def *def, lurk_id *id);

// Removes a navmesh. Actors that were using it choose again, as if they had named none.
LURK_API lurk_status lurk_remove_navmesh(lurk_world *world, lurk_id navmesh);

// Describes a navmesh.
LURK_API lurk_status lurk_get_navmesh_sized(lurk_world *world, lurk_id navmesh,
                                            lurk_navmesh_info *info, size_t size);
static inline lurk_status lurk_get_navmesh(lurk_world *world, lurk_id navmesh,
                                           lurk_navmesh_info *info) {
  return lurk_get_navmesh_sized(world, navmesh, info, sizeof *info);
}

// Writes the navmesh as its fixed solids leave it, as a list of bytes. Doors, movable solids, the
// costs of solids, links and barriers belong to the world, and are left out.
LURK_API lurk_status lurk_save_navmesh(lurk_world *world, lurk_id navmesh, void *bytes,
                                       uint32_t capacity, uint32_t *count);

// Adds a saved navmesh, as lurk_add_navmesh would. Damaged bytes are refused.
LURK_API lurk_status lurk_load_navmesh(lurk_world *world, const void *bytes, uint32_t count,
                                       lurk_id *id);

// Adds or removes a link, on every navmesh that it serves, with no new bake.
LURK_API lurk_status lurk_add_link(lurk_world *world, const lurk_link_def *def, lurk_id *id);
LURK_API lurk_status lurk_remove_link(lurk_world *world, lurk_id link);

#endif
