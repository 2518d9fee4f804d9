// The "actors" of a scene. All are added before any is set up, since a sensor may name any of them.
#include "kinds.h"
#include "parts.h"

#include <stdio.h>
#include <string.h>

static bool register_name(lks_loader *loader, const lks_node *node, lurk_scene_actor *actor) {
  lks_node given = lks_member(node, "name");
  char place[32];
  snprintf(place, sizeof place, "actors[%zu]", node->index);
  const char *name = place;
  if (given.json && !lks_read_name(loader, &given, &name)) return false;
  json_t *numbers = loader->scene->actor_numbers;
  const json_t *twin = json_object_get(numbers, name);
  if (twin)
    return LKS_FAIL(loader, &given, "duplicate name \"%.60s\": actors[%d] has it too", name,
                    (int)json_integer_value(twin));
  if (json_object_set_new(numbers, name, json_integer((json_int_t)node->index)) != 0)
    return lks_out_of_memory(loader);
  actor->name = lks_keep_text(loader, name);
  return actor->name != NULL;
}

static bool add_actor(lks_loader *loader, const lks_node *node, lurk_scene_actor *actor) {
  if (!json_is_object(node->json)) return lks_expected(loader, node, "an object");
  lurk_actor_def def = lurk_default_actor(loader->world);
  return register_name(loader, node, actor) &&
         lks_accepted(loader, node, lurk_add_actor(loader->world, &def, &actor->id));
}

// A kind that no actor uses is still checked.
static bool check_kinds(lks_loader *loader, const lks_node *kinds) {
  if (kinds->json && !json_is_object(kinds->json)) return lks_expected(loader, kinds, "an object");
  for (void *at = json_object_iter(kinds->json); at; at = json_object_iter_next(kinds->json, at)) {
    lks_node kind = lks_member(kinds, json_object_iter_key(at));
    lks_blueprint plan;
    if (!lks_read_blueprint(loader, kinds, &kind, &plan)) return false;
  }
  return true;
}

static lurk_status build(lurk_world *world, lurk_id id, const lks_blueprint *plan) {
  lurk_actor_def def = plan->actor;
  def.sight_points = plan->sight_points;
  lurk_status status = lurk_set_actor(world, id, &def);
  if (status == LURK_OK) status = lurk_set_movement(world, id, &plan->movement);
  for (size_t i = 0; status == LURK_OK && i < plan->sensor_count; i++)
    status = lurk_add_sensor(world, id, &plan->sensors[i], NULL);
  if (status == LURK_OK && plan->hears) status = lurk_set_hearing(world, id, &plan->hearing);
  if (status == LURK_OK && plan->feels) status = lurk_set_touch(world, id, &plan->touch);
  if (status == LURK_OK && plan->stock) status = plan->stock->make(world, id, plan);
  return status;
}

static bool record(lks_loader *loader, const lks_node *node, const lks_blueprint *plan,
                   lurk_scene_actor *actor) {
  const char *kind = json_string_value(json_object_get(node->json, "kind"));
  actor->kind = kind ? lks_keep_text(loader, kind) : "";
  actor->has_brain = plan->stock != NULL;
  if (plan->patrol_count > 0) {
    lurk_vec3 *patrol = lks_keep(loader, plan->patrol_count, sizeof *patrol);
    if (!patrol) return false;
    actor->patrol = memcpy(patrol, plan->patrol, plan->patrol_count * sizeof *patrol);
    actor->patrol_count = plan->patrol_count;
  }
  return actor->kind != NULL;
}

static bool set_up_actor(lks_loader *loader, const lks_node *kinds, const lks_node *node,
                         lurk_scene_actor *actor) {
  lks_blueprint plan;
  if (!lks_read_blueprint(loader, kinds, node, &plan)) return false;
  plan.actor.name = actor->name;
  plan.actor.user = node->index + 1;
  return lks_accepted(loader, node, build(loader->world, actor->id, &plan)) &&
         record(loader, node, &plan, actor);
}

bool lks_load_actors(lks_loader *loader, const lks_node *root) {
  lks_node list = lks_member(root, "actors"), kinds = lks_member(root, "kinds");
  if (list.json && !lks_check_list(loader, &list, 0, LKS_MAX_ITEMS, "actors")) return false;
  size_t count = json_array_size(list.json);
  lurk_scene_actor *actors = lks_keep(loader, count, sizeof *actors);
  if (!actors) return false;
  loader->scene->actors = actors;
  loader->scene->info.actor_count = (uint32_t)count;
  for (size_t i = 0; i < count; i++) {
    lks_node node = lks_item(&list, i);
    if (!add_actor(loader, &node, &actors[i])) return false;
  }
  if (!check_kinds(loader, &kinds)) return false;
  for (size_t i = 0; i < count; i++) {
    lks_node node = lks_item(&list, i);
    if (!set_up_actor(loader, &kinds, &node, &actors[i])) return false;
  }
  return true;
}
