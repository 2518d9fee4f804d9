// The field table of every def: one row for each setting, in the struct's order.
#include "base/array.h"
#include "base/fields.h"
#include "lurk/lurk.h"

// NOLINTBEGIN(bugprone-sizeof-expression, bugprone-integer-division): rows hold sizes and counts.
#define FAR LURK_MAX_COORDINATE
#define LONGEST_TIME 1e9f
#define MOST_BYTES 9007199254740991.0 // 2^53 - 1, which JavaScript holds.

// Each row describes a member of the struct that DEF names.
#define ROW(member, kind, text, ...)                                                               \
  {                                                                                                \
    .name = #member, .help = (text), .offset = offsetof(DEF, member),                              \
    .size = sizeof(((DEF *)0)->member), .type = LURK_FIELD_##kind, __VA_ARGS__                     \
  }
#define RANGE(low, high, value) .min = (low), .max = (high), .initial = {value}
#define PLAIN(member, kind, text) ROW(member, kind, text, .unit = "")
#define COUNT(member, value, low, high, text)                                                      \
  ROW(member, COUNT, text, .unit = "", RANGE(low, high, value))
#define NUMBER(member, value, low, high, measure, text)                                            \
  ROW(member, FLOAT, text, .unit = (measure), RANGE(low, high, value))
#define SCALED(member, value, measure, text)                                                       \
  ROW(member, FLOAT, text, .unit = (measure), .scaled = 1, RANGE(0, FAR, value))
#define LENGTH(member, value, text) SCALED(member, value, "length", text)
#define TIME(member, value, text) NUMBER(member, value, 0, LONGEST_TIME, "s", text)
#define VECTOR(member, x, measure, text)                                                           \
  ROW(member, VEC3, text, .unit = (measure), RANGE(-FAR, FAR, x))
#define POINT(member, text) VECTOR(member, 0, "length", text)
#define BOOL(member, value, text) ROW(member, BOOL, text, .unit = "", RANGE(0, 1, value))
#define LAYERS(member, value, text)                                                                \
  ROW(member, LAYERS, text, .unit = "", RANGE(0, UINT32_MAX, value))
#define WORLD_LAYERS(member, text)                                                                 \
  ROW(member, OPTIONAL_LAYERS, text, .unit = "", RANGE(-1, UINT32_MAX, LURK_WORLD_LAYERS))
#define CHOICE(member, list, text)                                                                 \
  ROW(member, CHOICE, text, .unit = "", .names = (list), RANGE(0, LK_COUNT(list) - 2, 0))
#define FLAGS(member, list, value, text)                                                           \
  ROW(member, FLAGS, text, .unit = "", .names = (list),                                            \
      RANGE(0, (1u << (LK_COUNT(list) - 1)) - 1, value))
#define STRIDE(member, type, text) COUNT(member, sizeof(type), 0, 1u << 20, text)
#define RESERVED COUNT(reserved, 0, 0, 0, "Must be 0")
#define COST(member, text) NUMBER(member, 1, 1, LK_DEAREST, "", text)
#define SEED COUNT(seed, 0, 0, UINT32_MAX, "Chooses the random numbers")
#define AMOUNT(member, value, text) NUMBER(member, value, 0, FAR, "", text)
#define MEMORY TIME(memory, 3, "How long a lost target is remembered")

static const char *const spaces[] = {"2d", "3d", NULL};
static const char *const ups[] = {"y", "z", NULL};
static const char *const simds[] = {"best", "scalar", "sse2", "avx2", "neon", NULL};
static const char *const shapes[] = {"box",          "capsule", "segment", "polyline", "polygon",
                                     "circle",       "tiles",   "sphere",  "cylinder", "hull",
                                     "height_field", "mesh",    NULL};
static const char *const blockables[] = {"sight", "sound", "movement", NULL};
static const char *const attitudes[] = {"hostile", "neutral", "friendly", NULL};
static const char *const parts[] = {"navmesh", "solids",   "views",  "cones",  "rays",
                                    "paths",   "percepts", "actors", "labels", NULL};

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
    RESERVED,
    ROW(memory_limit, BYTES, "The most bytes that the world may hold", .unit = "",
        RANGE(0, MOST_BYTES, MOST_BYTES)),
    PLAIN(parallel_for, POINTER, "The game's job system, in place of the bundled pool"),
    PLAIN(allocate, POINTER, "The game's allocator, in place of malloc"),
    PLAIN(release, POINTER, "Frees what allocate returned"),
    PLAIN(log, POINTER, "Gets error messages and debug lines"),
    PLAIN(context, POINTER, "Passed to allocate, release and log"),
    PLAIN(job_context, POINTER, "Passed to parallel_for"),
};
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
};
#undef DEF

#define DEF lurk_filter_def
static const lurk_field filter[] = {
    WORLD_LAYERS(layers, "The layers of solids that count"),
    PLAIN(looker, ID, "An actor whose solids are left out"),
    PLAIN(target, ID, "Another actor whose solids are left out"),
    FLAGS(blocks, blockables, LURK_BLOCKS_SIGHT, "A solid counts if it blocks any of these"),
    RESERVED,
};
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
#undef DEF

#define DEF lurk_sight_def
static const lurk_field sight[] = {
    PLAIN(mount, ID, "The actor that carries a remote sensor; none for the owner"),
    PLAIN(target, ID, "The one actor to watch; none for any"),
    WORLD_LAYERS(blocking_layers, "The layers of solids that block this sensor"),
    LENGTH(range, 12, "The farthest first sighting"),
    LENGTH(lose_range, 0, "A target already seen is kept to the larger of this and range"),
    NUMBER(fov, 90, 1, 360, "degrees", "The cone's full width"),
    LENGTH(notice_radius, 0, "Within it the cone is ignored, but range and walls count"),
    LENGTH(aggro_radius, 0, "Within it range, cone and walls are all ignored"),
    MEMORY,
    TIME(interval, 0, "Between looks; 0 is every step"),
    LENGTH(eye_height, 1.6, "The eye's height above the feet, in 3D"),
    POINT(eye_offset, "Added to the eye, in the actor's frame"),
    COUNT(points_needed, 1, 1, LURK_MAX_SIGHT_POINTS, "How many sight points must pass"),
    LAYERS(target_layers, LURK_ALL_LAYERS, "The layers of actors that it watches"),
    FLAGS(attitudes, attitudes, LURK_WATCH_ALL, "The attitudes that it watches"),
    BOOL(flat, 0, "In 3D, measure range and cone on the ground plane"),
    BOOL(cone, 1, "Off: the cone gate always passes"),
    BOOL(line_of_sight, 1, "Off: walls are ignored"),
    BOOL(enabled, 1, "Off: it sees nothing"),
};
#undef DEF

#define DEF lurk_hearing_def
static const lurk_field hearing[] = {
    NUMBER(sensitivity, 1, 0, 1e6f, "", "Multiplies the radius of each noise"),
    MEMORY,
    LAYERS(layers, LURK_ALL_LAYERS, "The layers of noises that it hears"),
    RESERVED,
};
#undef DEF

#define DEF lurk_touch_def
static const lurk_field touch[] = {
    MEMORY,
    LAYERS(layers, LURK_ALL_LAYERS, "The layers of contacts and actors that it feels"),
    BOOL(overlaps, 1, "Whether Lurk itself finds the actors that touch it"),
    RESERVED,
};
#undef DEF

#define DEF lurk_noise_def
static const lurk_field noise[] = {
    PLAIN(maker, ID, "Who made it, if anyone"),
    POINT(position, "Where it is"),
    LENGTH(radius, 10, "How far it carries"),
    LAYERS(layers, 1, "The layers that it is on"),
    RESERVED,
};
#undef DEF

#define DEF lurk_damage_def
static const lurk_field damage[] = {
    PLAIN(victim, ID, "Who is struck"),
    PLAIN(attacker, ID, "Who struck, if anyone"),
    POINT(from, "Where the blow came from"),
    MEMORY,
    AMOUNT(amount, 10, "The health that it takes"),
    RESERVED,
};
#undef DEF

#define DEF lurk_stimulus_def
static const lurk_field stimulus[] = {
    PLAIN(observer, ID, "Who senses it"),
    PLAIN(target, ID, "Who is sensed, if anyone"),
    COUNT(sense, LURK_SENSE_HOST, LURK_SENSE_HOST, LURK_SENSE_LAST, "The game's number for it"),
    POINT(position, "Where the target seems to be"),
    VECTOR(velocity, 0, "length/s", "How it seems to move"),
    MEMORY,
};
#undef DEF

#define DEF lurk_draw_def
static const lurk_field draw[] = {
    PLAIN(actor, ID, "The one actor whose senses and path are drawn; none for everyone's"),
    FLAGS(parts, parts, LURK_DRAW_ALL, "What to draw"),
    RESERVED,
};
#undef DEF

#define WALKER_RADIUS LENGTH(radius, 0.4, "Of the widest body that it serves")
#define HEAD_ROOM LENGTH(height, 1.8, "The head room that a body needs, in 3D")
#define MAX_STEP LENGTH(max_step, 0.4, "The highest ledge that a body walks up, in 3D")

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
#undef DEF

#define DEF lurk_movement_def
static const lurk_field movement[] = {
    PLAIN(navmesh, ID, "The navmesh that it walks on; none for the narrowest that fits"),
    NUMBER(turn_rate, FAR, 0, FAR, "degrees/s", "How fast it turns; 0 leaves its facing alone"),
    LAYERS(opens, 0, "It opens each door whose layers are all among these"),
    BOOL(steers, 1, "Whether it steers round allies and others that it senses"),
    BOOL(host_moves, 0, "On: Lurk gives an intent, and never writes its pose"),
};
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
#undef DEF

#define DEF lurk_chart_def
static const lurk_field chart[] = {
    PLAIN(allocate, POINTER, "The game's allocator, in place of malloc"),
    PLAIN(release, POINTER, "Frees what allocate returned"),
    PLAIN(log, POINTER, "Gets error messages"),
    PLAIN(context, POINTER, "Passed to allocate, release and log"),
};
#undef DEF

#define DEF lurk_state_def
static const lurk_field state[] = {
    PLAIN(enter, POINTER, "Called when the state begins"),
    PLAIN(update, POINTER, "Called in every step of it, unless it sleeps"),
    PLAIN(exit, POINTER, "Called when it ends"),
    PLAIN(context, POINTER, "Passed to all three"),
    COUNT(data_size, 0, 0, 1u << 20, "Bytes of scratch, zeroed each time the state begins"),
    BOOL(terminal, 0, "On: nothing leaves it"),
    PLAIN(members, POINTER, "What its data holds, for snapshots"),
    COUNT(member_count, 0, 0, LURK_MAX_MEMBERS, "With none, snapshots hold the raw bytes"),
    RESERVED,
};
#undef DEF

#define DEF lurk_fact_def
static const lurk_field fact[] = {
    PLAIN(read, POINTER, "Works out the value; null for one that each machine stores"),
    PLAIN(context, POINTER, "Passed to read"),
    BOOL(polled, 1, "Off: the value changes only when something wakes the machine"),
    RESERVED,
};
#undef DEF

#define DEF lurk_machine_def
static const lurk_field machine[] = {
    PLAIN(user, USER, "The game's own value, passed to hooks"),
    SEED,
    RESERVED,
};
#undef DEF

#define DEF lurk_spawn_def
static const lurk_field spawn[] = {
    PLAIN(kind, ID, "What to spawn"),
    PLAIN(user, USER, "The game's own value, returned in events, percepts and hooks"),
    PLAIN(name, NAME, "What explanations call it; null for the kind's name"),
    POINT(position, "Its centre in 2D, and its feet in 3D"),
    VECTOR(facing, 1, "", "Of any length"),
    COUNT(team, 1, 0, UINT32_MAX, "Its team; 0 is none"),
    RESERVED,
};
#undef DEF

#define DEF lurk_health_def
static const lurk_field health[] = {
    NUMBER(health, 100, 1e-6f, FAR, "", "Its health when it is unhurt"),
    RESERVED,
};
#undef DEF

#define DEF lurk_enemy_def
static const lurk_field enemy[] = {
    BOOL(knows_prey, 0, "On: it always knows where the nearest hostile is"),
    BOOL(back_and_forth, 0, "On: it turns round at the ends of its patrol; off: a loop"),
    TIME(wait, 0, "How long it stands at each patrol point"),
    NUMBER(calm_pace, 1, 0, 100, "", "The share of its speed when it idles, patrols or searches"),
    TIME(alert_time, 1, "How long it stares before it gives chase"),
    TIME(search_time, 5, "How long it searches, from reaching the last known position"),
    LENGTH(search_radius, 3, "How far from there it wanders"),
    NUMBER(retreat_health, 0.25, 0, 1, "", "It is weak below this share of its full health"),
    TIME(retreat_time, 3, "The shortest retreat"),
    TIME(hurt_time, 0.3, "How long a blow stops it"),
    AMOUNT(stagger_damage, FAR, "A blow of this much or more staggers it"),
    TIME(stagger_time, 0.8, "How long a stagger stops it"),
    LENGTH(knockback, 1.5, "How far a stagger carries it"),
    TIME(immunity, 0, "After being hurt or staggered, how long damage brings on neither"),
};
#undef DEF

#define DEF lurk_attack_def
static const lurk_field attack[] = {
    LENGTH(reach, 2, "The farthest target, from position to position"),
    TIME(windup, 0.5, "From the start of an attack to its hit"),
    TIME(cooldown, 1, "From a hit to the start of the next attack"),
    AMOUNT(damage, 10, "The health that a hit takes"),
    LENGTH(keep_away, 5, "A shooter backs away from a target that is nearer than this"),
    SCALED(shot_speed, 0, "length/s", "A shooter aims ahead for a shot this fast; 0 aims straight"),
    FLAGS(blocks, blockables, LURK_BLOCKS_MOVEMENT, "A solid that blocks any of these stops it"),
    BOOL(host_deals, 0, "On: a hit is only an event, and the game deals the damage"),
};
#undef DEF

#define DEF lurk_angel_def
static const lurk_field angel[] = {
    LENGTH(sliver, 0.05, "How much of it shows when it stops at a corner"),
    TIME(overstare_time, 5, "How long it is stared at round a corner before it goes round"),
    LENGTH(min_retreat, 2, "The least that it backs off"),
    LENGTH(max_retreat, 3, "The most that it backs off"),
    BOOL(wary, 0, "On: a clear sightline freezes it, wherever the camera points"),
    BOOL(slips, 1, "Off: it never moves while watched, even to back off"),
};
#undef DEF

#define DEF lurk_view_def
static const lurk_field view[] = {
    PLAIN(owner, ID, "The player whose camera it is, if any"),
    WORLD_LAYERS(blocking_layers, "The layers of solids that block this view"),
    POINT(position, "Where the camera is"),
    VECTOR(forward, 1, "", "Where it points"),
    VECTOR(up, 0, "", "The top of its picture, in 3D; zero for the world's up"),
    NUMBER(fov, 90, 1, 360, "degrees", "Its full width in 2D, and its full height in 3D"),
    NUMBER(aspect, 16.0 / 9, 0.01f, 100, "", "Width over height, in 3D"),
    LENGTH(far_distance, 100, "The fog: nothing farther is watched"),
    NUMBER(margin, 0, 0, 180, "degrees", "Added at every edge, for turning between ticks"),
    LENGTH(eye_height, 1.6, "Above its owner's feet, in 3D, when it follows"),
    BOOL(follows, 1, "On: it is at its owner's eye and looks where that faces"),
    BOOL(enabled, 1, "Off: it watches nothing"),
};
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
#undef DEF

// NOLINTEND(bugprone-sizeof-expression, bugprone-integer-division)

#define TABLE(name)                                                                                \
  { #name, name, LK_COUNT(name), sizeof(lurk_##name##_def) }

// In the order of lurk_def_type.
static const lk_table tables[] = {
    TABLE(world),   TABLE(solid), TABLE(filter),  TABLE(actor),   TABLE(poses),    TABLE(sight),
    TABLE(hearing), TABLE(touch), TABLE(noise),   TABLE(damage),  TABLE(stimulus), TABLE(draw),
    TABLE(enemy),   TABLE(bake),  TABLE(navmesh), TABLE(link),    TABLE(movement), TABLE(intents),
    TABLE(chart),   TABLE(state), TABLE(fact),    TABLE(machine), TABLE(spawn),    TABLE(health),
    TABLE(attack),  TABLE(angel), TABLE(view),    TABLE(event),
};

_Static_assert(sizeof(lurk_solid_def) <= LK_LARGEST_DEF, "the largest def must fit");

const lk_table *lk_table_of(lurk_def_type type) {
  return (uint32_t)type < LK_COUNT(tables) ? &tables[type] : NULL;
}
