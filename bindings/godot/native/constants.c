// The class's constants: those of Lurk's that scripts use, less their prefix, and the binding's
// own.
#include "wall_watch.h"

typedef struct constant {
  const char *name;
  int64_t value;
} constant;

// clang-format off
#define LURK(name) {#name, (int64_t)LURK_##name}
#define OWN(name) {#name, name}

static const constant constants[] = {
    {"SPACE_3D", LURK_3D}, // A name cannot begin with a digit.
    LURK(HOSTILE), LURK(FRIENDLY), LURK(SHAPE_BOX), LURK(SHAPE_CAPSULE), LURK(SHAPE_SEGMENT),
    LURK(SHAPE_POLYLINE), LURK(SHAPE_POLYGON), LURK(SHAPE_CIRCLE), LURK(SHAPE_TILES),
    LURK(SHAPE_SPHERE), LURK(SHAPE_CYLINDER), LURK(SHAPE_HULL), LURK(SHAPE_MESH),
    LURK(BLOCKS_SIGHT), LURK(BLOCKS_SOUND), LURK(BLOCKS_MOVEMENT), LURK(BLOCKS_ALL),
    LURK(SENSE_SIGHT), LURK(EVENT_NOTICED), LURK(EVENT_LOST), LURK(EVENT_FORGOTTEN),
    LURK(EVENT_ATTITUDE), LURK(EVENT_STATE), LURK(EVENT_ARRIVED), LURK(EVENT_BLOCKED),
    LURK(EVENT_OPENED), LURK(EVENT_DAMAGED), LURK(EVENT_DIED), LURK(EVENT_WINDUP), LURK(EVENT_HIT),
    LURK(EVENT_MISS), LURK(EVENT_LOOPED), LURK(EVENT_AWARENESS), LURK(VERDICT_SEEN),
    LURK(VERDICT_BLOCKED_BY_HOOK), LURK(WARNING_EYE_IN_SOLID), LURK(WARNING_NO_TARGET_MATCHES),
    LURK(WARNING_NOTHING_PERCEIVABLE), LURK(WARNING_NO_HOSTILE), LURK(WARNING_RANGE_OUT_OF_SCALE),
    LURK(WARNING_NO_NAVMESH), LURK(WARNING_NO_VIEW), LURK(WARNING_NO_WAY_ROUND),
    LURK(PROGRESS_SHOVED), LURK(PATH_COMPLETE), LURK(DRAW_NAVMESH), LURK(DRAW_LAMPS),
    LURK(DRAW_SEARCHES), LURK(DRAW_SOLIDS), LURK(DRAW_SMOKE), LURK(DRAW_VIEWS), LURK(DRAW_CONES),
    LURK(DRAW_RAYS), LURK(DRAW_PATHS), LURK(DRAW_NOISES), LURK(DRAW_NEWS), LURK(DRAW_PERCEPTS),
    LURK(DRAW_EVIDENCE), LURK(DRAW_TURNS), LURK(DRAW_ACTORS), LURK(DRAW_AWARENESS),
    LURK(DRAW_LABELS), LURK(DRAW_ALL), LURK(MARK_LINE), LURK(MARK_POLYGON), LURK(MARK_LABEL),
    LURK(ALL_LAYERS), LURK(WORLD_LAYERS), LURK(MAX_COORDINATE), LURK(MAX_HULL_POINTS),
    LURK(MAX_PATROL_POINTS), LURK(HISTORY_LENGTH), LURK(TIMER_COUNT), OWN(FACE_NODE),
    OWN(FACE_VELOCITY), OWN(FACE_GIVEN), OWN(PHASE_ENTER), OWN(PHASE_UPDATE), OWN(PHASE_EXIT),
    OWN(EVENT_KEYS), OWN(WALL_SWITCHED), OWN(WALL_RESHAPED), OWN(AS_PLACE_2D), OWN(AS_BODY_2D),
    OWN(AS_SHAPE_2D), OWN(AS_POLYGON_2D), OWN(AS_BODY_3D), OWN(AS_SHAPE_3D), OWN(AS_POLYGON_3D),
    OWN(AS_GRID), OWN(AS_CSG), OWN(AS_SCALE_2D), OWN(AS_SCALE_3D),
};
// clang-format on

void register_constants(GDExtensionClassLibraryPtr library, const gd_opaque *class_name) {
  gd_opaque no_enum = gd_bare_name("");
  for (size_t i = 0; i < sizeof constants / sizeof constants[0]; i++) {
    gd_opaque name = gd_bare_name(constants[i].name);
    gd.classdb_register_extension_class_integer_constant(library, class_name, &no_enum, &name,
                                                         constants[i].value, false);
    gd_release(GD(STRING_NAME), &name);
  }
  gd_release(GD(STRING_NAME), &no_enum);
}
