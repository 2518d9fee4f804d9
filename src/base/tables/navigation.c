// The field tables of navmeshes and movement.
#include "base/tables/rows.h"

#define WALKER_RADIUS LENGTH(radius, 0.4, "Of the widest body that it serves")
#define HEAD_ROOM LENGTH(height, 1.8, "The head room that a body needs, in 3D")
#define MAX_STEP LENGTH(max_step, 0.4, "The highest ledge that a body walks up, in 3D")

// NOLINTBEGIN(bugprone-sizeof-expression, bugprone-integer-division): rows hold sizes and counts.
#define DEF lurk_bake_def
static const lurk_field bake[] = {
    POINT(min, "One corner of the walkable box"),
    POINT(max, "The opposite corner; in 3D, the same point means the whole level"),
    WALKER_RADIUS,
    LAYERS(layers, LURK_ALL_LAYERS, "The layers of solids that count"),
    LENGTH(plot_size, 32, "In 2D, the side of the squares that a change carves afresh"),
    HEAD_ROOM,
    MAX_STEP,
    NUMBER(max_slope, 45, 0, 89, "degrees", "The steepest ground that a body walks on, in 3D"),
    LENGTH(voxel_size, 0, "The detail of a 3D bake; 0 chooses it from the radius"),
};
TABLE(bake);
#undef DEF

#define DEF lurk_navmesh_def
static const lurk_field navmesh[] = {
    PLAIN(vertices, POINTER, "The polygons' corners"),
    PLAIN(indices, POINTER, "Each polygon's vertices in turn"),
    PLAIN(corner_counts, POINTER, "How many corners each polygon has; null for triangles"),
    PLAIN(costs, POINTER, "How dear each polygon is to cross; null for 1"),
    COUNT(vertex_count, 0, 0, 1u << 26, "How many vertices there are"),
    COUNT(index_count, 0, 0, 1u << 26, "How many indices there are"),
    COUNT(polygon_count, 0, 0, 1u << 24, "How many polygons there are"),
    WALKER_RADIUS,
    LAYERS(layers, LURK_ALL_LAYERS, "The layers of solids that may cut it"),
    HEAD_ROOM,
    MAX_STEP,
    LENGTH(weld, 0.01, "Open edges this close on the ground plane are joined"),
};
TABLE(navmesh);
#undef DEF

#define DEF lurk_link_def
static const lurk_field link[] = {
    PLAIN(user, USER, "The game's own value, returned in events"),
    POINT(from, "Where it starts"),
    POINT(to, "Where it ends"),
    COST(cost, "Multiplies its length"),
    NUMBER(max_radius, FAR, 0, FAR, "length", "Navmeshes for wider bodies leave it out"),
    BOOL(two_way, 1, "Off: it leads only from its start to its end"),
    BOOL(waits, 0, "On: an actor stops at it until the game has played the move"),
};
TABLE(link);
#undef DEF

#define DEF lurk_movement_def
static const lurk_field movement[] = {
    PLAIN(navmesh, ID, "The navmesh that it walks on; none for the narrowest that fits"),
    NUMBER(turn_rate, FAR, 0, FAR, "degrees/s", "How fast it turns; 0 leaves its facing alone"),
    LAYERS(opens, 0, "It opens each door whose layers are all among these"),
    BOOL(steers, 1, "Whether it steers round allies and others that it senses"),
    BOOL(host_moves, 0, "On: Lurk gives an intent, and never writes its pose"),
};
TABLE(movement);
#undef DEF

#define DEF lurk_intents_def
static const lurk_field intents[] = {
    PLAIN(actors, POINTER, "Whose intents are wanted"),
    PLAIN(velocities, POINTER, "Where to write their velocities, or null"),
    PLAIN(facings, POINTER, "Where to write their facings, or null"),
    COUNT(count, 0, 0, INT32_MAX, "How many actors there are"),
    STRIDE(actor_stride, lurk_id, "Bytes from one id to the next"),
    STRIDE(velocity_stride, lurk_vec3, "Bytes from one velocity to the next"),
    STRIDE(facing_stride, lurk_vec3, "Bytes from one facing to the next"),
};
TABLE(intents);
#undef DEF

// NOLINTEND(bugprone-sizeof-expression, bugprone-integer-division)
