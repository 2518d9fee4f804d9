// Reading a scene's props, and what its script does with them. Those that the script adds are read
// with the rest, so that any entry can name them.
#include "props.h"

#include "cast/blueprint.h"
#include "parts.h"
#include "saves/fingerprints.h"
#include "script/play.h"

#include <stdio.h>
#include <string.h>

#define DROP_HEIGHT 0.1F // Metres. In 3D the floor would hide what lay in it.

bool lks_resolve_prop(const lurk_scene *scene, const lks_prop *prop, lks_prop_def *def) {
  *def = prop->def;
  if (prop->door_print) return lurk_exists(scene->world, def->evidence.door);
  const lurk_field *field;
  for (uint32_t i = 0; (field = lurk_get_field(lks_sorts[prop->sort].type, i)) != NULL; i++)
    if (field->type == LURK_FIELD_ID &&
        !lks_update_id(scene, (lurk_id *)(void *)((char *)def + field->offset)))
      return false;
  return true;
}

lurk_status lks_place_prop(const lurk_scene *scene, lks_prop *prop) {
  lks_prop_def def;
  if (lurk_exists(scene->world, prop->listed.id) || !lks_resolve_prop(scene, prop, &def))
    return LURK_OK;
  return lks_sorts[prop->sort].add(scene->world, &def, &prop->listed.id);
}

static lks_prop *start_prop(lks_loader *loader, const lks_node *node, uint32_t sort) {
  lurk_scene *scene = loader->scene;
  if (scene->info.prop_count == LKS_MAX_PROPS) {
    lks_set_node_error(loader, node, "passes the limit of %u lamps, smokes and pieces of evidence",
                       LKS_MAX_PROPS);
    return NULL;
  }
  lks_prop *prop = lks_append(loader, &scene->props, 1, sizeof *prop);
  if (!prop) return NULL;
  scene->info.prop_count++;
  prop->listed.type = lks_sorts[sort].type;
  prop->sort = sort;
  lurk_init_def(loader->world, lks_sorts[sort].type, &prop->def, lks_sorts[sort].size);
  return prop;
}

static bool list_name(lks_loader *loader, lks_prop *prop, const char *name) {
  json_t **numbers = &loader->prop_numbers[prop->sort];
  if (!*numbers) *numbers = json_object();
  if (!lks_number_name(loader, *numbers, name, (size_t)(prop - lks_props(loader->scene))))
    return false;
  prop->listed.name = lks_keep_text(loader, name);
  return prop->listed.name != NULL;
}

bool lks_load_kept_door(lks_loader *loader, const lks_node *solid) {
  const lurk_scene *scene = loader->scene;
  lks_node node = lks_member(solid, "kept_shut");
  bool is_kept = false;
  if (node.json && !lks_read_bool(loader, &node, &is_kept)) return false;
  if (!is_kept) return true;
  const lurk_scene_solid *door = &scene->solids[scene->info.solid_count - 1];
  lurk_solid_info info;
  if (!lks_accepted(loader, &node, lurk_get_solid(loader->world, door->id, &info))) return false;
  if (!info.door) return LKS_FAIL(loader, &node, "only goes with \"door\": true");
  lks_prop *prop = start_prop(loader, &node, LKS_EVIDENCE);
  if (!prop) return false;
  prop->def.evidence.door = door->id;
  prop->door_print = lks_mix_words(lks_mix_words(door->id, &info.min, 3), &info.max, 3) | 1;
  return list_name(loader, prop, door->name) &&
         lks_accepted(loader, &node, lks_place_prop(scene, prop));
}

static bool name_prop(lks_loader *loader, const lks_node *node, lks_prop *prop) {
  lks_node given = lks_member(node, "name");
  char place[48];
  if (prop->listed.is_added)
    snprintf(place, sizeof place, "script[%zu]", node->parent->index);
  else
    snprintf(place, sizeof place, "%s[%zu]", lks_sorts[prop->sort].list_key, node->index);
  const char *name = place;
  return (!given.json || lks_read_name(loader, &given, &name)) && list_name(loader, prop, name);
}

// One that the script adds is tried, so that the world refuses it now if ever.
static bool load_prop(lks_loader *loader, const lks_node *node, uint32_t sort, bool is_added) {
  lurk_scene *scene = loader->scene;
  const lks_sort *how = &lks_sorts[sort];
  lks_prop *prop = start_prop(loader, node, sort);
  if (!prop) return false;
  prop->listed.is_added = is_added;
  if (!how->read(loader, node, &prop->def) || !name_prop(loader, node, prop) ||
      !lks_accepted(loader, node, lks_place_prop(scene, prop)))
    return false;
  if (!is_added) return true;
  lurk_id tried = prop->listed.id;
  prop->listed.id = LURK_NONE;
  return lks_accepted(loader, node, how->remove(loader->world, tried));
}

static bool load_sort(lks_loader *loader, const lks_node *root, uint32_t sort) {
  lks_node list = lks_member(root, lks_sorts[sort].list_key), script = lks_member(root, "script");
  if (list.json && !lks_check_list(loader, &list, 0, LKS_MAX_PROPS, "objects")) return false;
  for (size_t i = 0; i < json_array_size(list.json); i++) {
    lks_node node = lks_item(&list, i);
    if (!load_prop(loader, &node, sort, false)) return false;
  }
  loader->next_addition[sort] = loader->scene->info.prop_count;
  for (size_t i = 0; i < json_array_size(script.json); i++) {
    lks_node entry = lks_item(&script, i), node = lks_member(&entry, lks_sorts[sort].add_key);
    if (node.json && !load_prop(loader, &node, sort, true)) return false;
  }
  return true;
}

bool lks_load_props(lks_loader *loader, const lks_node *root) {
  for (uint32_t sort = 0; sort < LKS_SORT_COUNT; sort++)
    if (!load_sort(loader, root, sort)) return false;
  return true;
}

bool lks_read_addition(lks_loader *loader, const lks_node *node, lks_action action) {
  for (uint32_t sort = 0; sort < LKS_SORT_COUNT; sort++)
    if (strcmp(node->key, lks_sorts[sort].add_key) == 0)
      action.as.addition.index = loader->next_addition[sort]++;
  action.as.addition.scene = loader->scene;
  if (action.actor && !json_object_get(node->json, "at")) action.play = lks_play_drop;
  return lks_add_action(loader, action);
}

lurk_status lks_play_add_prop(lurk_world *world, const lks_action *action) {
  (void)world;
  const lurk_scene *scene = action->as.addition.scene;
  return lks_place_prop(scene, &lks_props(scene)[action->as.addition.index]);
}

lurk_status lks_play_drop(lurk_world *world, const lks_action *action) {
  lks_prop *prop = &lks_props(action->as.addition.scene)[action->as.addition.index];
  lurk_evidence_def trace = prop->def.evidence;
  lurk_world_def settings;
  lurk_get_world(world, &settings);
  lurk_status status = lurk_get_pose(world, action->subject, &trace.position, NULL);
  if (status != LURK_OK || lurk_exists(world, prop->listed.id)) return status;
  if (settings.space == LURK_3D)
    *(settings.up == LURK_UP_Y ? &trace.position.y : &trace.position.z) +=
        DROP_HEIGHT * settings.units_per_metre;
  return lurk_add_evidence(world, &trace, &prop->listed.id);
}

lurk_status lks_play_remove_prop(lurk_world *world, const lks_action *action) {
  return lks_sorts[action->sort].remove(world, action->subject);
}

lurk_status lks_play_patch_prop(lurk_world *world, const lks_action *action) {
  const lks_sort *sort = &lks_sorts[action->sort];
  lks_prop_def def;
  lurk_status status = sort->get(world, action->subject, &def);
  return status == LURK_OK ? sort->set(world, action->subject, lks_patched(action, &def)) : status;
}
