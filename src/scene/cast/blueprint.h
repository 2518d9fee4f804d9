// A blueprint is all that the file says about one actor or kind.
#ifndef LURK_SCENE_BLUEPRINT_H
#define LURK_SCENE_BLUEPRINT_H

#include "forms/forms.h"

#define LKS_MAX_SENSORS 16
#define LKS_MAX_VIEWS 8
#define LKS_MAX_KINDS 10000u
#define LKS_HIGHEST_PRIORITY 1e9

// What a chart does not tell about itself.
typedef struct lks_machine {
  uint32_t start;               // The index of a state.
  bool has_start;               // The file names it.
  uint32_t stock_facts;         // The facts from this index on are the file's, and stored.
  bool wanted[LURK_MAX_STATES]; // The file gave the state, and dropped no rule to it afterwards.
} lks_machine;

// The defs' array pointers are not set.
struct lks_blueprint {
  lurk_id kind;         // The world's kind whose brain it has, or none.
  uint32_t kind_number; // That kind's place in the scene's list.
  lks_machine machine;
  lurk_enemy_def enemy;
  lurk_attack_def attack;
  lurk_angel_def angel;
  lurk_search_def search;
  lurk_actor_def actor;
  lurk_movement_def movement;
  lurk_health_def health;
  lurk_hearing_def hearing;
  lurk_touch_def touch;
  lurk_awareness_def awareness;
  lurk_vigilance_def vigilance;
  uint32_t alertness; // A lurk_alertness.
  float light;        // Or LURK_WORLD_LIGHT.
  lurk_sight_def sensors[LKS_MAX_SENSORS];
  lurk_view_def views[LKS_MAX_VIEWS];
  lurk_vec3 sight_points[LURK_MAX_SIGHT_POINTS];
  lurk_patrol_point patrol[LURK_MAX_PATROL_POINTS];
  uint32_t sensor_count, view_count, patrol_count;
  bool hears, feels, is_mortal, is_angel, is_aware, is_vigilant, maps_searches;
};

// blueprint.c

// Starts a blueprint from the settings of a world's kind, or with none, from the defaults.
void lks_start_blueprint(lurk_world *world, lurk_id kind, lks_blueprint *plan);

// Whether the object has any key that only a brain reads.
bool lks_changes_brain(const lks_node *node);

// Lays an object's keys, but for those of the machine, over the blueprint.
bool lks_read_layer(lks_loader *loader, const lks_node *node, const lks_form *form,
                    lks_blueprint *plan);

// equipping.c

// Gives the blueprint's settings to its kind, as far as a kind can hold them.
lurk_status lks_equip_kind(lurk_world *world, const lks_blueprint *plan);

// Makes a plain actor into the scene's actor number `index`, as the blueprint describes it.
lurk_status lks_equip_actor(const lurk_scene *scene, uint32_t index, lurk_id id,
                            const lks_blueprint *plan);

// Parts of that. `route` has the places of the blueprint's patrol.
lurk_status lks_give_views(lurk_world *world, lurk_id id, const lks_blueprint *plan);
lurk_status lks_give_patrol(lurk_world *world, lurk_id id, const lurk_vec3 *route,
                            const lks_blueprint *plan);

// One of its sensors, with the ids that actors have now. It is off if it names one that has gone.
lurk_sight_def lks_sensor_of(const lurk_scene *scene, const lks_blueprint *plan, uint32_t index);

// The actor that had this id when the scene was loaded, or null.
const lurk_scene_actor *lks_find_first_holder(const lurk_scene *scene, lurk_id id);

// Turns an actor's first id, or none, into the one that it has now. False if the actor has gone.
bool lks_update_id(const lurk_scene *scene, lurk_id *id);

// packing.c

// A blueprint in about a tenth of the room, which the scene keeps. Null once it has set the error.
const uint32_t *lks_pack_blueprint(lks_loader *loader, const lks_blueprint *plan);
void lks_recall_blueprint(const lurk_scene *scene, uint32_t index, lks_blueprint *plan);

// script/stealth.c

bool lks_read_light(lks_loader *loader, const lks_node *node, float *light);
bool lks_read_alertness(lks_loader *loader, const lks_node *node, uint32_t *alertness);

// kinds.c

// Reads every member of "kinds", so that one which no actor uses is still checked.
bool lks_load_kinds(lks_loader *loader, const lks_node *kinds);

// Reads an actor over its kind. If it changes the brain it gets a world's kind of its own, which is
// named after `name`.
bool lks_read_blueprint(lks_loader *loader, const lks_node *kinds, const lks_node *node,
                        const char *name, const lks_form *form, lks_blueprint *plan);

// machines.c

// Changes the chart of the blueprint's kind as the object says.
bool lks_read_machine(lks_loader *loader, const lks_node *node, lks_blueprint *plan);

// Reads the name of one of a chart's states, and gives its index.
bool lks_read_state(lks_loader *loader, const lks_node *node, const lurk_chart *chart,
                    uint32_t *index);

// Warns of the states that the file gives and that nothing leads to. The script must be loaded.
bool lks_warn_of_unreached_states(lks_loader *loader);

// A kind in the world that the scene made.
typedef struct lks_kind {
  lurk_scene_kind listed;
  lks_machine machine;
  bool requested[LURK_MAX_STATES]; // By the script.
  bool has_route;                  // Some actor of it has.
  bool is_base;                    // Another kind derives from it.
} lks_kind;

static inline lks_kind *lks_kinds(const lurk_scene *scene) { return scene->kinds.items; }

#endif
