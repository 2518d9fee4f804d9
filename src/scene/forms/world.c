// The top level of a scene, and the things in it that are not actors.
#include "levels/level.h"
#include "props/props.h"
#include "rows.h"

#define PROPS(name) LIST(0, LKS_MAX_PROPS, OBJECT(name))
#define ENTRY                                                                                      \
  EITHER(OBJECT(actor_entry), OBJECT(solid_entry), OBJECT(lamp_entry), OBJECT(smoke_entry),        \
         OBJECT(evidence_entry), OBJECT(world_entry))
#define NAVMESH EITHER(ANY_TEXT, OBJECT(navmesh))
#define POINTS(fewest) LIST(fewest, LKS_MAX_POINTS, POINT)

static const lks_key scene_keys[] = {
    PRESET("version", WHOLE(1, 1), "1", "The format's version"),
    PRESET("rate", NUMBER(LKS_SLOWEST_RATE, LKS_FASTEST_RATE), "60", "Ticks a second"),
    KEY("seconds", SECONDS, "How long it runs: 10, or until a second after the last script entry"),
    PRESET("seed", WHOLE(0, LKS_LARGEST_SEED), "0", "Seeds every random choice"),
    KEY("level", ANY_TEXT, "A level file, relative to the scene"),
    KEY("walls", EITHER(ANY_TEXT, LIST(0, 0, ANY_TEXT)),
        "The markings that make the walls of a Tiled level"),
    KEY("bounds", PAIR, "Two opposite corners of the walkable area"),
    KEY("solids", MANY(solid), "Walls, doors and other shapes"),
    KEY("kinds", TABLE(OBJECT(kind)), "Named sets of an actor's keys"),
    KEY("actors", MANY(actor), "Enemies, players and cameras"),
    KEY("attitudes", MANY(attitude), "How teams regard each other"),
    KEY("script", LIST(0, LKS_MAX_ITEMS, ENTRY), "What happens, and when"),
    KEY("links", MANY(link), "Ladders, jumps and teleporters"),
    KEY("bake", EITHER(SETTINGS(BAKE), SWITCH), "The settings of every bake; false bakes nothing"),
    KEY("navmesh", EITHER(NAVMESH, LIST(0, LKS_MAX_NAVMESH_FILES, NAVMESH)),
        "Ready navmeshes, relative to the scene"),
    KEY("lamps", PROPS(lamp), "Sources of light"),
    KEY("smoke", PROPS(smoke), "Smoke and foliage, which dim sight"),
    KEY("evidence", PROPS(trace), "Traces for enemies to find, such as blood"),
    KEY("$schema", ANY_TEXT, "Where editors find this schema"),
    {0}};

const lks_form lks_scene_form = {
    .name = "scene", .keys = scene_keys, .def_count = 1, .defs = {LURK_DEF_WORLD}};

static const lks_key solid_keys[] = {
    SHAPE("box", PAIR, "Two opposite corners"),
    SHAPE("capsule", PAIR, "Its two ends; it needs a radius"),
    SHAPE("segment", PAIR, "In 2D, its two ends"),
    SHAPE("polyline", POINTS(2), "In 2D, the points of an open line"),
    SHAPE("polygon", POINTS(3), "In 2D, its corners"),
    SHAPE("circle", POINT, "In 2D, its centre; it needs a radius"),
    SHAPE("tiles", LIST(1, LKS_LONGEST_SIDE, TEXT(LKS_LONGEST_SIDE)),
          "In 2D, rows from y = 0, with # solid and . free"),
    SHAPE("sphere", POINT, "In 3D, its centre; it needs a radius"),
    SHAPE("cylinder", PAIR, "In 3D, its two ends; it needs a radius"),
    SHAPE("hull", LIST(1, LURK_MAX_HULL_POINTS, POINT), "In 3D, the points that it wraps"),
    SHAPE("height_field", LIST(2, LKS_LONGEST_SIDE, LIST(2, LKS_LONGEST_SIDE, COORDINATE)),
          "In 3D, rows of heights, each along x"),
    SHAPE("mesh", EITHER(POINTS(3), ANY_TEXT), "In 3D, a mesh file, or points with triangles"),
    KEY("name", NAME, "For explanations and the script"),
    PRESET("trigger", SWITCH, "false", "On: it blocks nothing"),
    KEY("triangles", LIST(1, LKS_MAX_TRIANGLES, LIST(3, 3, WHOLE(0, LKS_MAX_POINTS - 1))),
        "Three of a mesh's points for each, counted from 0"),
    PRESET("kept_shut", SWITCH, "false", "On: a door that stands open is evidence"),
    {0}};

const lks_form lks_solid_form = {
    .name = "solid", .keys = solid_keys, .def_count = 1, .defs = {LURK_DEF_SOLID}};

static const lks_key turn_keys[] = {NEEDED("axis", POINT, "What it turns about"),
                                    NEEDED("degrees", COORDINATE, "By the right-hand rule"),
                                    {0}};

const lks_form lks_turn_form = {.name = "turn", .keys = turn_keys};

static const lks_key lamp_keys[] = {KEY("name", NAME, "For explanations and the script"), {0}};

const lks_form lks_lamp_form = {
    .name = "lamp", .keys = lamp_keys, .def_count = 1, .defs = {LURK_DEF_LAMP}};

static const lks_key smoke_keys[] = {KEY("name", NAME, "For explanations and the script"),
                                     SHAPE("box", PAIR, "Two opposite corners"),
                                     SHAPE("capsule", PAIR, "Its two ends; it needs a radius"),
                                     SHAPE("circle", POINT, "In 2D, its centre; it needs a radius"),
                                     SHAPE("sphere", POINT, "In 3D, its centre; it needs a radius"),
                                     KEY("radius", LENGTH, "Of a capsule, circle or sphere"),
                                     {0}};

const lks_form lks_smoke_form = {
    .name = "smoke", .keys = smoke_keys, .def_count = 1, .defs = {LURK_DEF_SMOKE}};

static const lks_key trace_keys[] = {KEY("name", NAME, "For explanations and the script"),
                                     KEY("at", POINT, "Where it lies, unless an actor drops it"),
                                     {0}};

const lks_form lks_trace_form = {
    .name = "trace", .keys = trace_keys, .def_count = 1, .defs = {LURK_DEF_EVIDENCE}};

static const lks_key attitude_keys[] = {
    NEEDED("team", WHOLE(0, UINT32_MAX), "The team that regards"),
    NEEDED("other", WHOLE(0, UINT32_MAX), "The team that is regarded"),
    NEEDED("attitude", WORD("hostile", "neutral", "friendly"), "How"),
    PRESET("mutual", SWITCH, "false", "On: the reverse holds too"),
    {0}};

const lks_form lks_attitude_form = {.name = "attitude", .keys = attitude_keys};

static const lks_key link_keys[] = {
    KEY("name", NAME, "For events"),
    PRESET("seconds", SECONDS, "1", "How long an actor stops at a link that waits"),
    NEEDED("from", POINT, "Where it starts"),
    NEEDED("to", POINT, "Where it ends"),
    {0}};

const lks_form lks_link_form = {
    .name = "link", .keys = link_keys, .def_count = 1, .defs = {LURK_DEF_LINK}};

static const lks_key navmesh_keys[] = {
    NEEDED("file", ANY_TEXT, "A .navmesh, .obj, .gltf or .glb file"),
    KEY("radius", SETTING(NAVMESH, "radius"),
        "The widest body that it allows for; by default the default actor's"),
    {0}};

const lks_form lks_navmesh_form = {
    .name = "navmesh", .keys = navmesh_keys, .def_count = 1, .defs = {LURK_DEF_NAVMESH}};
