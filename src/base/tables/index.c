// Finding the field table of a def.
#include "base/array.h"
#include "base/fields.h"
#include "lurk/solids.h"

// In the order of lurk_def_type.
// clang-format off
#define EACH_DEF(X) \
  X(world) X(solid) X(filter) X(actor) X(poses) X(sight) X(hearing) X(touch) \
  X(noise) X(damage) X(stimulus) X(draw) X(enemy) X(bake) X(navmesh) X(link) \
  X(movement) X(intents) X(chart) X(state) X(fact) X(machine) X(spawn) X(health) \
  X(attack) X(angel) X(view) X(event) X(awareness) X(lamp) X(smoke) \
  X(search) X(trail) X(vigilance) X(evidence) X(call) X(pose_buffers) X(scene)
// clang-format on

#define DECLARE(name) extern const lk_table lk_##name##_table;
#define LIST(name) &lk_##name##_table,

EACH_DEF(DECLARE)
static const lk_table *const tables[] = {EACH_DEF(LIST)};

_Static_assert(sizeof(lurk_solid_def) <= LK_LARGEST_DEF, "the largest def must fit");

const lk_table *lk_table_of(lurk_def_type type) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): the array does hold pointers.
  return (uint32_t)type < LK_COUNT(tables) ? tables[type] : NULL;
}
