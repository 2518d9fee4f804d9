// Kinds: named sets of an actor's settings, each laid over the kind that it derives from.
#ifndef LURK_SCENE_KINDS_H
#define LURK_SCENE_KINDS_H

#include "nodes.h"

#define LKS_MAX_SENSORS 16

typedef struct lks_blueprint lks_blueprint;

// A kind that has a brain, and needs no entry in "kinds".
typedef struct lks_stock_kind {
  const char *name;
  lurk_def_type def_type; // Its settings are keys of the actor.
  lurk_status (*make)(lurk_world *world, lurk_id actor, const lks_blueprint *plan);
} lks_stock_kind;

// All that the file says about one actor. The defs' array pointers are not set.
struct lks_blueprint {
  const lks_stock_kind *stock; // Null: no brain.
  union {
    lurk_enemy_def patroller;
  } brain;
  lurk_actor_def actor;
  lurk_movement_def movement;
  lurk_sight_def sensors[LKS_MAX_SENSORS];
  lurk_hearing_def hearing;
  lurk_touch_def touch;
  lurk_vec3 sight_points[LURK_MAX_SIGHT_POINTS];
  lurk_vec3 patrol[LURK_MAX_PATROL_POINTS];
  uint32_t sensor_count, patrol_count;
  bool hears, feels;
};

// Reads an actor, or a member of `kinds`, over the kinds that it derives from.
bool lks_read_blueprint(lks_loader *loader, const lks_node *kinds, const lks_node *node,
                        lks_blueprint *plan);

#endif
