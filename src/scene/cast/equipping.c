// Giving the world what a blueprint describes.
#include "blueprint.h"

lurk_status lks_equip_kind(lurk_world *world, const lks_blueprint *plan) {
  lurk_actor_def actor = plan->actor;
  actor.sight_points = plan->sight_points;
  const struct {
    lurk_def_type type;
    bool present;
    const void *def;
  } defs[] = {{LURK_DEF_ENEMY, true, &plan->enemy},
              {LURK_DEF_ATTACK, true, &plan->attack},
              {LURK_DEF_ANGEL, plan->is_angel, &plan->angel},
              {LURK_DEF_SEARCH, plan->maps_searches, &plan->search},
              {LURK_DEF_ACTOR, true, &actor},
              {LURK_DEF_MOVEMENT, true, &plan->movement},
              {LURK_DEF_HEALTH, plan->is_mortal, &plan->health},
              {LURK_DEF_SIGHT, plan->sensor_count > 0, &plan->sensors[0]},
              {LURK_DEF_HEARING, plan->hears, &plan->hearing},
              {LURK_DEF_AWARENESS, plan->is_aware, &plan->awareness},
              {LURK_DEF_VIGILANCE, plan->is_vigilant, &plan->vigilance},
              {LURK_DEF_TOUCH, plan->feels, &plan->touch}};
  lurk_status status = LURK_OK;
  for (size_t i = 0; status == LURK_OK && i < LKS_COUNT(defs); i++)
    status = defs[i].present ? lurk_set_settings(world, plan->kind, defs[i].def)
                             : lurk_remove_settings(world, plan->kind, defs[i].type);
  return status;
}

const lurk_scene_actor *lks_find_first_holder(const lurk_scene *scene, lurk_id id) {
  for (uint32_t i = 0; i < scene->cast_size; i++)
    if (scene->roles[i].first_id == id) return &scene->actors[i];
  return NULL;
}

bool lks_update_id(const lurk_scene *scene, lurk_id *id) {
  if (!*id) return true;
  const lurk_scene_actor *actor = scene->is_restored ? lks_find_first_holder(scene, *id) : NULL;
  if (actor) *id = actor->id;
  if (!lurk_exists(scene->world, *id)) *id = LURK_NONE;
  return *id != LURK_NONE;
}

lurk_sight_def lks_sensor_of(const lurk_scene *scene, const lks_blueprint *plan, uint32_t index) {
  lurk_sight_def def = plan->sensors[index];
  if (!lks_update_id(scene, &def.target)) def.enabled = false;
  if (!lks_update_id(scene, &def.mount)) def.enabled = false;
  return def;
}

lurk_status lks_give_views(lurk_world *world, lurk_id id, const lks_blueprint *plan) {
  lurk_status status = LURK_OK;
  for (size_t i = 0; status == LURK_OK && i < plan->view_count; i++) {
    lurk_view_def view = plan->views[i];
    view.owner = id;
    view.follows = true;
    status = lurk_add_view(world, &view, NULL);
  }
  return status;
}

static lurk_status give_senses(const lurk_scene *scene, lurk_id id, const lks_blueprint *plan) {
  lurk_world *world = scene->world;
  lurk_status status = LURK_OK;
  for (uint32_t i = 0; status == LURK_OK && i < plan->sensor_count; i++) {
    lurk_sight_def def = lks_sensor_of(scene, plan, i);
    status = lurk_add_sensor(world, id, &def, NULL);
  }
  if (status == LURK_OK) status = lks_give_views(world, id, plan);
  if (status == LURK_OK && plan->hears) status = lurk_set_hearing(world, id, &plan->hearing);
  if (status == LURK_OK && plan->feels) status = lurk_set_touch(world, id, &plan->touch);
  return status;
}

static lurk_status give_stealth(lurk_world *world, lurk_id id, const lks_blueprint *plan) {
  lurk_status status = plan->is_aware ? lurk_set_awareness(world, id, &plan->awareness) : LURK_OK;
  if (status == LURK_OK && plan->is_vigilant)
    status = lurk_set_vigilance(world, id, &plan->vigilance);
  if (status == LURK_OK && plan->alertness != LURK_ALERTNESS_CALM)
    status = lurk_set_alertness(world, id, (lurk_alertness)plan->alertness);
  if (status == LURK_OK && plan->light != LURK_WORLD_LIGHT)
    status = lurk_set_light(world, id, plan->light);
  return status;
}

lurk_status lks_give_patrol(lurk_world *world, lurk_id id, const lurk_vec3 *route,
                            const lks_blueprint *plan) {
  lurk_status status = lurk_set_patrol(world, id, route, plan->patrol_count);
  for (uint32_t i = 0; status == LURK_OK && i < plan->patrol_count; i++)
    status = lurk_set_patrol_point(world, id, i, plan->patrol[i]);
  return status;
}

lurk_status lks_equip_actor(const lurk_scene *scene, uint32_t index, lurk_id id,
                            const lks_blueprint *plan) {
  lurk_world *world = scene->world;
  lurk_actor_def def = plan->actor;
  def.name = scene->actors[index].name;
  def.user = index + 1;
  def.sight_points = plan->sight_points;
  lurk_status status = lurk_set_actor(world, id, &def);
  if (status == LURK_OK) status = lurk_set_movement(world, id, &plan->movement);
  if (status == LURK_OK) status = give_senses(scene, id, plan);
  if (status == LURK_OK) status = give_stealth(world, id, plan);
  if (status == LURK_OK && plan->is_mortal) status = lurk_set_health(world, id, &plan->health);
  if (status != LURK_OK || !plan->kind) return status;
  status = lks_give_patrol(world, id, scene->actors[index].patrol, plan);
  return status == LURK_OK ? lurk_set_brain(world, id, plan->kind) : status;
}
