// The "actors" of a scene, and after them those that its script spawns. All are named before any is
// read, since a sensor may name any of them.
#include "blueprint.h"
#include "parts.h"

#include <stdio.h>

static bool register_name(lks_loader *loader, const lks_node *node, const char *name,
                          uint32_t index) {
  lurk_scene *scene = loader->scene;
  const json_t *twin = json_object_get(scene->actor_numbers, name);
  if (twin && scene->actors[json_integer_value(twin)].is_spawned)
    return LKS_FAIL(loader, node, "duplicate name \"%.60s\": an earlier entry spawns it", name);
  if (twin)
    return LKS_FAIL(loader, node, "duplicate name \"%.60s\": actors[%d] has it too", name,
                    (int)json_integer_value(twin));
  if (json_object_set_new(scene->actor_numbers, name, json_integer(index)) != 0)
    return lks_out_of_memory(loader);
  scene->actors[index].name = lks_keep_text(loader, name);
  return scene->actors[index].name != NULL;
}

static bool add_actor(lks_loader *loader, const lks_node *node) {
  if (!json_is_object(node->json)) return lks_expected(loader, node, "an object");
  lks_node given = lks_member(node, "name");
  char place[32];
  snprintf(place, sizeof place, "actors[%zu]", node->index);
  const char *name = place;
  lurk_actor_def def = lurk_default_actor(loader->world);
  return (!given.json || lks_read_name(loader, &given, &name)) &&
         register_name(loader, &given, name, (uint32_t)node->index) &&
         lks_accepted(loader, node,
                      lurk_add_actor(loader->world, &def, &loader->scene->actors[node->index].id));
}

// Fills in `count` of the scene's actors, from number `first`.
static bool record(lks_loader *loader, const lks_node *node, const lks_blueprint *plan,
                   uint32_t first, uint32_t count) {
  lurk_scene *scene = loader->scene;
  const char *kind = json_string_value(json_object_get(node->json, "kind"));
  kind = kind ? lks_keep_text(loader, kind) : "";
  lurk_vec3 *patrol =
      plan->patrol_count ? lks_keep(loader, plan->patrol_count, sizeof *patrol) : NULL;
  bool is_spawned = scene->actors[first].is_spawned;
  const uint32_t *packed = is_spawned ? NULL : lks_pack_blueprint(loader, plan);
  if (!kind || (plan->patrol_count && !patrol) || !(is_spawned || packed)) return false;
  for (uint32_t i = 0; i < plan->patrol_count; i++) patrol[i] = plan->patrol[i].position;
  for (uint32_t i = first; i < first + count; i++) {
    lurk_scene_actor *actor = &scene->actors[i];
    actor->kind = kind;
    actor->has_brain = plan->kind != LURK_NONE;
    actor->patrol = patrol;
    actor->patrol_count = plan->patrol_count;
    scene->roles[i] = (lks_role){.plan = is_spawned ? plan : NULL,
                                 .packed = packed,
                                 .first_id = actor->id,
                                 .kind_number = plan->kind_number,
                                 .position = plan->actor.position,
                                 .size = {plan->actor.radius, plan->actor.height},
                                 .sees = plan->sensor_count > 0,
                                 .has_view = plan->view_count > 0,
                                 .is_mortal = plan->is_mortal};
  }
  if (!plan->kind) return true;
  lks_kinds(scene)[plan->kind_number].listed.actor_count += count;
  lks_kinds(scene)[plan->kind_number].has_route |= plan->patrol_count > 0;
  return true;
}

static bool set_up_actor(lks_loader *loader, const lks_node *kinds, const lks_node *node) {
  uint32_t index = (uint32_t)node->index;
  const lurk_scene_actor *actor = &loader->scene->actors[index];
  lks_blueprint plan;
  return lks_read_blueprint(loader, kinds, node, actor->name, &lks_actor_form, &plan) &&
         record(loader, node, &plan, index, 1) &&
         lks_accepted(loader, node, lks_equip_actor(loader->scene, index, actor->id, &plan));
}

bool lks_read_spawn_count(lks_loader *loader, const lks_node *spawn, uint32_t *count) {
  lks_node given = lks_member(spawn, "count");
  double number = 1;
  bool ok = json_is_object(spawn->json)
                ? !given.json || lks_read_whole(loader, &given, 1, LKS_MAX_ITEMS, &number)
                : lks_expected(loader, spawn, "an actor, such as {\"kind\": \"melee\"}");
  *count = (uint32_t)number;
  return ok;
}

// One "spawn" of the script: `count` of the scene's actors, from number `first`.
typedef struct wave {
  const lks_node *node, *kinds;
  uint32_t first, count;
} wave;

typedef bool wave_fn(lks_loader *loader, const wave *w);

// Passes over whatever else is wrong with the script, which is read later.
static bool visit_waves(lks_loader *loader, const lks_node *root, wave_fn *visit) {
  lks_node script = lks_member(root, "script"), kinds = lks_member(root, "kinds");
  uint32_t first = loader->next_spawn;
  for (size_t i = 0; i < json_array_size(script.json); i++) {
    lks_node entry = lks_item(&script, i), node = lks_member(&entry, "spawn");
    wave w = {&node, &kinds, first, 0};
    if (node.json && !(lks_read_spawn_count(loader, &node, &w.count) && visit(loader, &w)))
      return false;
    first += w.count;
  }
  return true;
}

static bool count_wave(lks_loader *loader, const wave *w) {
  loader->scene->info.actor_count += w->count;
  return loader->scene->info.actor_count <= LKS_MAX_ITEMS ||
         LKS_FAIL(loader, w->node, "makes more than the limit of %u actors", LKS_MAX_ITEMS);
}

// Numbers go on from those of earlier waves with the same stem.
static bool number_wave(lks_loader *loader, const wave *w, const char *stem) {
  json_int_t last = json_integer_value(json_object_get(loader->wave_sizes, stem));
  if (json_object_set_new(loader->wave_sizes, stem, json_integer(last + w->count)) != 0)
    return lks_out_of_memory(loader);
  for (uint32_t i = 0; i < w->count; i++) {
    char name[LURK_MAX_NAME + 1];
    if (snprintf(name, sizeof name, "%s.%u", stem, (uint32_t)last + i + 1) > LURK_MAX_NAME)
      return LKS_FAIL(loader, w->node, "with its number, the name is longer than %d bytes",
                      LURK_MAX_NAME);
    if (!register_name(loader, w->node, name, w->first + i)) return false;
  }
  return true;
}

static bool name_wave(lks_loader *loader, const wave *w) {
  lks_node name = lks_member(w->node, "name"), kind = lks_member(w->node, "kind");
  const char *stem = "actor";
  if ((name.json || kind.json) && !lks_read_name(loader, name.json ? &name : &kind, &stem))
    return false;
  for (uint32_t i = 0; i < w->count; i++) loader->scene->actors[w->first + i].is_spawned = true;
  if (name.json && !json_object_get(w->node->json, "count"))
    return register_name(loader, &name, stem, w->first);
  return number_wave(loader, w, stem);
}

static bool set_up_wave(lks_loader *loader, const wave *w) {
  lks_blueprint *plan = lks_keep(loader, 1, sizeof *plan);
  return plan &&
         lks_read_blueprint(loader, w->kinds, w->node, loader->scene->actors[w->first].name,
                            &lks_spawn_form, plan) &&
         record(loader, w->node, plan, w->first, w->count) &&
         lks_accepted(loader, w->node, lks_try_spawn(loader->scene, w->first));
}

bool lks_load_actors(lks_loader *loader, const lks_node *root) {
  lurk_scene *scene = loader->scene;
  lks_node list = lks_member(root, "actors"), kinds = lks_member(root, "kinds");
  if (list.json && !lks_check_list(loader, &list, 0, LKS_MAX_ITEMS, "actors")) return false;
  size_t count = json_array_size(list.json);
  scene->info.actor_count = loader->next_spawn = (uint32_t)count;
  if (!visit_waves(loader, root, count_wave)) return false;
  scene->cast_size = scene->info.actor_count;
  scene->actors = lks_keep(loader, scene->info.actor_count, sizeof *scene->actors);
  scene->roles = lks_keep(loader, scene->info.actor_count, sizeof *scene->roles);
  if (!scene->actors || !scene->roles) return false;
  for (size_t i = 0; i < count; i++) {
    lks_node node = lks_item(&list, i);
    if (!add_actor(loader, &node)) return false;
  }
  if (!visit_waves(loader, root, name_wave) || !lks_load_kinds(loader, &kinds)) return false;
  for (size_t i = 0; i < count; i++) {
    lks_node node = lks_item(&list, i);
    if (!set_up_actor(loader, &kinds, &node)) return false;
  }
  return visit_waves(loader, root, set_up_wave);
}
