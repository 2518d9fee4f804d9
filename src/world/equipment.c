// Reading back the optional defs that an actor has been given.
#include "world/evidence.h"
#include "world/world.h"

typedef union equipment {
  lurk_hearing_def hearing;
  lurk_touch_def touch;
  lurk_health_def health;
  lurk_awareness_def awareness;
  lurk_vigilance_def vigilance;
} equipment;

// Each of these fills in the def, and says whether the actor has one.
typedef bool recall_fn(const lurk_world *world, uint32_t actor, equipment *def);

static bool recall_hearing(const lurk_world *world, uint32_t actor, equipment *def) {
  def->hearing = lk_hearing_def_of(&world->perception.traits.at[actor]);
  return def->hearing.layers || def->hearing.channels;
}

static bool recall_touch(const lurk_world *world, uint32_t actor, equipment *def) {
  def->touch = lk_touch_def_of(&world->perception.traits.at[actor]);
  return def->touch.layers != 0;
}

static bool recall_health(const lurk_world *world, uint32_t actor, equipment *def) {
  def->health = (lurk_health_def){.health = world->lives.at[actor].vitals.full_health};
  return def->health.health > 0;
}

static bool recall_awareness(const lurk_world *world, uint32_t actor, equipment *def) {
  if (!world->perception.actors.at[actor].aware_of) return false;
  def->awareness = world->perception.awareness_defs.at[actor];
  return true;
}

static bool recall_vigilance(const lurk_world *world, uint32_t actor, equipment *def) {
  lk_vigil vigil = lk_vigil_of(&world->evidence, actor);
  def->vigilance = (lurk_vigilance_def){
      .finds = vigil.finds, .interval = vigil.interval, .memory = vigil.memory};
  return vigil.finds != 0;
}

static recall_fn *recall_of(lurk_def_type type) {
  switch (type) {
  case LURK_DEF_HEARING: return recall_hearing;
  case LURK_DEF_TOUCH: return recall_touch;
  case LURK_DEF_HEALTH: return recall_health;
  case LURK_DEF_AWARENESS: return recall_awareness;
  case LURK_DEF_VIGILANCE: return recall_vigilance;
  default: return NULL;
  }
}

lurk_status lurk_get_actor_settings(lurk_world *world, lurk_id actor, void *def, bool *found) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_need(world, def));
  lurk_def_type type = lk_type_of_def(def);
  recall_fn *recall = recall_of(type);
  if (!recall)
    return lk_refuse(&world->context, "def must be a hearing, touch, health, awareness or "
                                      "vigilance def from its lurk_default_* function");
  equipment own;
  bool has = recall(world, index, &own);
  if (!has) lurk_init_def(world, type, &own, lk_table_of(type)->size);
  LK_TRY(lk_write_def(&world->context, type, &own, def, ((const lurk_stamp *)def)->size));
  if (found) *found = has;
  return LURK_OK;
}
