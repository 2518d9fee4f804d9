// Solids: the walls, crates, doors and terrain that block sight, sound and movement.
//
// A shape is given in the solid's own frame. Each vertex is rotated and moved into the world in
// double precision and rounded once, to float. Lines are tested against those rounded vertices.
#ifndef LURK_SOLIDS_H
#define LURK_SOLIDS_H

#include "defs.h"

// The most points that a convex hull can be given.
#define LURK_MAX_HULL_POINTS 1024

// Each shape reads only the fields of lurk_solid_def that are named here.
typedef enum lurk_shape {
  // In 2D and 3D.
  LURK_SHAPE_BOX = 0,     // Opposite corners `a` and `b`. Filled.
  LURK_SHAPE_CAPSULE = 1, // Everything within `radius` of the segment from `a` to `b`.
  // In 2D.
  LURK_SHAPE_SEGMENT = 2,  // From `a` to `b`.
  LURK_SHAPE_POLYLINE = 3, // Through 2 or more `points`.
  LURK_SHAPE_POLYGON = 4,  // 3 or more `points`, concave or not, filled by the non-zero rule.
  LURK_SHAPE_CIRCLE = 5,   // Centre `a`, and `radius`.
  // `columns` by `rows` of `tiles`, row after row; a byte that is not 0 is solid. Tile (i, j)
  // covers [i, i + 1] * cell_width by [j, j + 1] * cell_depth.
  LURK_SHAPE_TILES = 6,
  // In 3D.
  LURK_SHAPE_SPHERE = 7,   // Centre `a`, and `radius`.
  LURK_SHAPE_CYLINDER = 8, // Its caps' centres `a` and `b`, and `radius`.
  LURK_SHAPE_HULL = 9,     // The filled convex hull of 1 to LURK_MAX_HULL_POINTS `points`.
  // A surface through `columns` by `rows` of `heights`, row after row. Sample (i, j) stands at
  // x = i * cell_width, and j * cell_depth along the other ground axis. Each cell is two triangles
  // that share the diagonal from (i, j) to (i + 1, j + 1).
  LURK_SHAPE_HEIGHT_FIELD = 10,
  // A hollow surface: `triangle_count` triangles, each three `indices` into `points`.
  LURK_SHAPE_MESH = 11,
} lurk_shape;

// What a solid stops, in any combination. Only hearing with `walls` minds those that block sound.
enum {
  LURK_BLOCKS_NOTHING = 0, // A trigger volume blocks nothing.
  LURK_BLOCKS_SIGHT = 1,
  LURK_BLOCKS_SOUND = 2,
  LURK_BLOCKS_MOVEMENT = 4,
  LURK_BLOCKS_ALL = 7,
};

// A shape, where it stands and what it blocks. lurk_shape says which members each shape reads.
typedef struct lurk_solid_def {
  lurk_stamp stamp;
  uint64_t user;    // The game's own value. It comes back in hits.
  lurk_id actor;    // The actor whose body or part this is, or none. Removed with that actor.
  const char *name; // For explanations, and to match it in a snapshot. It may be null.
  const lurk_vec3 *points;              // `point_count` of them.
  const uint32_t *indices;              // Three for each triangle.
  const uint8_t *tiles;                 // `columns` times `rows` bytes.
  const float *heights;                 // `columns` times `rows` lengths.
  uint32_t shape;                       // A lurk_shape.
  lurk_vec3 a, b;                       // Corners, ends or a centre.
  float radius;                         // A length.
  uint32_t point_count, triangle_count; // Of `points`, and of the triples in `indices`.
  uint32_t columns, rows;               // Of `tiles` or `heights`.
  float cell_width, cell_depth;         // Lengths.
  lurk_vec3 position;                   // Of the origin of its frame.
  lurk_quat rotation;                   // In 2D, about z only.
  uint32_t layers;                      // The layers that it is on, one for each bit.
  uint32_t blocks;                      // LURK_BLOCKS_* flags.
  lurk_bool enabled;                    // Off: it blocks nothing.
  // With an `actor`: position and rotation are in that actor's frame (see actors.h), and the solid
  // moves with it. Turn this off to place the solid in the world yourself.
  lurk_bool follows;
  // On: it is left out of 3D bakes and saved navmeshes, and cuts them as they run instead.
  lurk_bool movable;
  lurk_bool door; // On: it is movable, and actors that may open it plan through it.
  // If it does not block movement: how many times dearer the ground under it is. 1 or more.
  float cost;
  // If it blocks sound: the share of a noise's radius that is left after passing through it. A tile
  // grid takes it once for each unbroken run of tiles, and a mesh once for every two surfaces.
  float transmission;
  uint32_t reserved; // Must be 0.
} lurk_solid_def;

// A solid as it is now. Members with no comment are as in lurk_solid_def.
typedef struct lurk_solid_info {
  uint64_t user;
  lurk_id actor;
  const char *name; // Never null. Valid until the solid is removed.
  uint32_t shape;
  uint32_t layers, blocks;
  lurk_bool enabled;
  lurk_vec3 position; // As last given.
  lurk_quat rotation;
  lurk_vec3 min, max;      // A box round it, in the world.
  uint32_t triangle_count; // Of a mesh or a height field.
  lurk_bool movable;       // Also on for a door, and for a solid that has been moved.
  lurk_bool door;
  float cost, transmission;
} lurk_solid_info;

static inline lurk_solid_def lurk_default_solid(const lurk_world *world) {
  lurk_solid_def def;
  lurk_init_def(world, LURK_DEF_SOLID, &def, sizeof def);
  return def;
}

// Adds a solid. This and every other change to a solid holds at once, for the next query or step.
LURK_API lurk_status lurk_add_solid(lurk_world *world, const lurk_solid_def *def, lurk_id *id);

// Removes a solid. Navmeshes that it cut are mended.
LURK_API lurk_status lurk_remove_solid(lurk_world *world, lurk_id solid);

// Places a solid's frame anew. It costs time in proportion to the solid's own size, whatever else
// is in the level.
LURK_API lurk_status lurk_move_solid(lurk_world *world, lurk_id solid, lurk_vec3 position,
                                     lurk_quat rotation);

// A solid that is switched off blocks nothing: an open door.
LURK_API lurk_status lurk_enable_solid(lurk_world *world, lurk_id solid, bool enabled);

// Changes a solid's layers, and what it blocks.
LURK_API lurk_status lurk_set_solid_blocking(lurk_world *world, lurk_id solid, uint32_t layers,
                                             uint32_t blocks);

// Describes a solid.
LURK_API lurk_status lurk_get_solid_sized(lurk_world *world, lurk_id solid, lurk_solid_info *info,
                                          size_t size);
static inline lurk_status lurk_get_solid(lurk_world *world, lurk_id solid, lurk_solid_info *info) {
  return lurk_get_solid_sized(world, solid, info, sizeof *info);
}

// Lists every solid in the world, enabled or not.
LURK_API lurk_status lurk_get_solids(lurk_world *world, lurk_id *solids, uint32_t capacity,
                                     uint32_t *count);

// Part of a solid's surface.
typedef struct lurk_triangle {
  lurk_vec3 corners[3]; // In the world.
} lurk_triangle;

// Lists the triangles of a 3D solid's surface, where it now stands, in no set order. Those of a
// mesh keep their winding, and those of a filled shape run anticlockwise as seen from outside. A
// round shape gives a convex surface that encloses it, and stands out by under 2% of its radius.
LURK_API lurk_status lurk_get_solid_surface(lurk_world *world, lurk_id solid,
                                            lurk_triangle *triangles, uint32_t capacity,
                                            uint32_t *count);

#endif
