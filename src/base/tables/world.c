// The field tables of the world, its solids and its actors.
#include "base/tables/rows.h"
#include "lurk/scene.h"

static const char *const spaces[] = {"2d", "3d", NULL};
static const char *const ups[] = {"y", "z", NULL};
static const char *const simds[] = {"best", "scalar", "sse2", "avx2", "neon", "wasm", NULL};
static const char *const shapes[] = {"box",          "capsule", "segment", "polyline", "polygon",
                                     "circle",       "tiles",   "sphere",  "cylinder", "hull",
                                     "height_field", "mesh",    NULL};
static const char *const blockables[] = BLOCKABLES;
static const char *const parts[] = {
    "navmesh", "lamps", "searches", "solids",   "smoke", "views",  "cones",     "rays",   "paths",
    "noises",  "news",  "percepts", "evidence", "turns", "actors", "awareness", "labels", NULL};

// NOLINTBEGIN(bugprone-sizeof-expression, bugprone-integer-division): rows hold sizes and counts.
#define DEF lurk_world_def
static const lurk_field world[] = {
    CHOICE(space, spaces, "Two dimensions or three"),
    CHOICE(up, ups, "The axis that points up, in 3D"),
    NUMBER(units_per_metre, 1, 1e-6f, 1e6f, "", "Scales every default length"),
    LAYERS(blocking_layers, LURK_ALL_LAYERS, "The layers of solids that block sight"),
    CHOICE(simd, simds, "Which kernels to use; all give the same answers"),
    COUNT(threads, 1, 1, 256, "How many threads share a step, the caller's included"),
    COUNT(path_budget, 16384, 1, UINT32_MAX, "A step's work on planning: about one unit a polygon"),
    COUNT(ray_budget, LURK_NO_BUDGET, 1, UINT32_MAX,
          "A step's rays for sight; the most is no limit"),
    SEED,
    SHARE(ambient, 1, "The light everywhere, before lamps"),
    ROW(memory_limit, BYTES, "The most bytes that the world may hold", .unit = "",
        RANGE(0, MOST_BYTES, MOST_BYTES)),
    PLAIN(parallel_for, POINTER, "The game's job system, in place of the bundled pool"),
    PLAIN(allocate, POINTER, "The game's allocator, in place of malloc"),
    PLAIN(release, POINTER, "Frees what allocate returned"),
    PLAIN(log, POINTER, "Gets error messages and debug lines"),
    PLAIN(context, POINTER, "Passed to allocate, release and log"),
    PLAIN(job_context, POINTER, "Passed to parallel_for"),
};
TABLE(world);
#undef DEF

#define DEF lurk_solid_def
static const lurk_field solid[] = {
    PLAIN(user, USER, "The game's own value, returned in hits"),
    PLAIN(actor, ID, "The actor whose body or part this is"),
    PLAIN(name, NAME, "What explanations call it"),
    PLAIN(points, POINTER, "The vertices of a polyline, polygon, hull or mesh"),
    PLAIN(indices, POINTER, "Three points for each triangle of a mesh"),
    PLAIN(tiles, POINTER, "A byte for each tile, row after row; any but 0 is solid"),
    PLAIN(heights, POINTER, "A height field's samples, row after row"),
    CHOICE(shape, shapes, "Which shape it has"),
    POINT(a, "A corner, an end or the centre"),
    POINT(b, "The opposite corner or the other end"),
    LENGTH(radius, 0.5, "Of a circle, sphere, capsule or cylinder"),
    COUNT(point_count, 0, 0, 1u << 26, "How many points there are"),
    COUNT(triangle_count, 0, 0, 1u << 26, "How many triangles a mesh has"),
    COUNT(columns, 0, 0, 1u << 16, "Tiles or samples along x"),
    COUNT(rows, 0, 0, 1u << 16, "Tiles or samples along the other ground axis"),
    LENGTH(cell_width, 1, "From one column to the next"),
    LENGTH(cell_depth, 1, "From one row to the next"),
    POINT(position, "Where the shape's origin is"),
    ROW(rotation, QUAT, "How the shape is turned", .unit = "", .initial = {0, 0, 0, 1}),
    LAYERS(layers, 1, "The layers that it is on"),
    FLAGS(blocks, blockables, LURK_BLOCKS_ALL, "What it stops; a trigger volume stops nothing"),
    BOOL(enabled, 1, "Off: it blocks nothing"),
    BOOL(follows, 1, "Whether it is placed in its actor's frame and moves with it"),
    BOOL(movable, 0, "On: it cuts navmeshes as they run, and is never baked in"),
    BOOL(door, 0, "On: it is movable, and actors that may open it plan through it"),
    COST(cost, "How many times dearer the ground under it is, if it does not block movement"),
    SHARE(transmission, 0.25,
          "The share of a noise's radius that gets through, if it blocks sound"),
    RESERVED,
};
TABLE(solid);
#undef DEF

#define DEF lurk_filter_def
static const lurk_field filter[] = {
    WORLD_LAYERS(layers, "The layers of solids that count"),
    PLAIN(looker, ID, "An actor whose solids are left out"),
    PLAIN(target, ID, "Another actor whose solids are left out"),
    FLAGS(blocks, blockables, LURK_BLOCKS_SIGHT, "A solid counts if it blocks any of these"),
    RESERVED,
};
TABLE(filter);
#undef DEF

#define DEF lurk_actor_def
static const lurk_field actor[] = {
    PLAIN(user, USER, "The game's own value, returned in events, percepts and hooks"),
    PLAIN(name, NAME, "What explanations call it"),
    PLAIN(sight_points, POINTER, "Where it can be seen, in its own frame"),
    COUNT(sight_point_count, 0, 0, LURK_MAX_SIGHT_POINTS, "With none, it is seen by its centre"),
    POINT(position, "Its centre in 2D, and its feet in 3D"),
    VECTOR(facing, 1, "", "Of any length; zero keeps the last good facing"),
    VECTOR(velocity, 0, "length/s", "Remembered by those who see it"),
    LENGTH(radius, 0.4, "Of its body"),
    LENGTH(height, 1.8, "Of its body, in 3D"),
    SCALED(speed, 3, "length/s", "How fast Lurk moves it"),
    COUNT(team, LURK_NO_TEAM, 0, UINT32_MAX, "Its team; 0 is none"),
    LAYERS(layers, 1, "The layers that it is on"),
    COUNT(max_percepts, UINT32_MAX, 0, UINT32_MAX, "Past this it keeps hostile, then near, ones"),
    BOOL(perceivable, 1, "Off: no sense reports it"),
    BOOL(hidden, 0, "On: it cannot be seen, though it can be heard and felt"),
    BOOL(debug, 0, "On: each of its looks is logged"),
    RESERVED,
};
TABLE(actor);
#undef DEF

#define DEF lurk_poses_def
static const lurk_field poses[] = {
    PLAIN(actors, POINTER, "Whose poses these are"),
    PLAIN(positions, POINTER, "Their positions, or null to leave them"),
    PLAIN(facings, POINTER, "Their facings, or null to leave them"),
    PLAIN(velocities, POINTER, "Their velocities, or null to leave them"),
    COUNT(count, 0, 0, INT32_MAX, "How many actors there are"),
    STRIDE(actor_stride, lurk_id, "Bytes from one id to the next"),
    STRIDE(position_stride, lurk_vec3, "Bytes from one position to the next"),
    STRIDE(facing_stride, lurk_vec3, "Bytes from one facing to the next"),
    STRIDE(velocity_stride, lurk_vec3, "Bytes from one velocity to the next"),
    RESERVED,
};
TABLE(poses);
#undef DEF

#define DEF lurk_pose_buffers_def
static const lurk_field pose_buffers[] = {
    PLAIN(actors, POINTER, "Whose poses are wanted"),
    PLAIN(positions, POINTER, "Where to write their positions, or null"),
    PLAIN(facings, POINTER, "Where to write their facings, or null"),
    PLAIN(velocities, POINTER, "Where to write their velocities, or null"),
    COUNT(count, 0, 0, INT32_MAX, "How many actors there are"),
    STRIDE(actor_stride, lurk_id, "Bytes from one id to the next"),
    STRIDE(position_stride, lurk_vec3, "Bytes from one position to the next"),
    STRIDE(facing_stride, lurk_vec3, "Bytes from one facing to the next"),
    STRIDE(velocity_stride, lurk_vec3, "Bytes from one velocity to the next"),
    RESERVED,
};
TABLE(pose_buffers);
#undef DEF

#define DEF lurk_scene_def
static const lurk_field scene[] = {
    PLAIN(world, POINTER, "What a file has no say in, and the defaults for the rest"),
    PLAIN(walls, POINTER, "The markings that make a Tiled map's walls, or null"),
    PLAIN(text, POINTER, "A scene's text in place of the file's, or null"),
    COUNT(text_size, 0, 0, UINT32_MAX, "How many bytes the text has"),
    RESERVED,
};
TABLE(scene);
#undef DEF

#define DEF lurk_draw_def
static const lurk_field draw[] = {
    PLAIN(actor, ID, "The one actor whose senses and path are drawn; none for everyone's"),
    FLAGS(parts, parts, LURK_DRAW_ALL, "What to draw"),
    RESERVED,
};
TABLE(draw);
#undef DEF

#define DEF lurk_event_def
static const lurk_field event[] = {
    PLAIN(actor, ID, "Whom it is about"),
    PLAIN(target, ID, "Whom that acted on, if anyone"),
    COUNT(type, LURK_EVENT_HOST, LURK_EVENT_WINDUP, LURK_EVENT_LAST, "A lurk_event_type"),
    POINT(at, "A place"),
    NUMBER(amount, 0, -FAR, FAR, "", "A number"),
    RESERVED,
};
TABLE(event);
#undef DEF

// NOLINTEND(bugprone-sizeof-expression, bugprone-integer-division)
