// Reading a scene's props, and what its script does with them. Those that the script adds are read
// with the rest, so that any entry can name them.
#include "props.h"

#include "blueprint.h"
#include "parts.h"
#include "play.h"

#include <stdio.h>
#include <string.h>

bool lks_cast_prop(const lurk_scene *scene, const lks_prop *prop, lks_prop_def *def) {
  *def = prop->def;
  const lurk_field *field;
  for (uint32_t i = 0; (field = lurk_get_field(lks_sorts[prop->sort].type, i)) != NULL; i++)
    if (field->type == LURK_FIELD_ID &&
        !lks_update_id(scene, (lurk_id *)(void *)((char *)def + field->offset)))
      return false;
  return true;
}

lurk_status lks_place_prop(const lurk_scene *scene, lks_prop *prop) {
  lks_prop_def def;
  if (lurk_exists(scene->world, prop->listed.id) || !lks_cast_prop(scene, prop, &def))
    return LURK_OK;
  return lks_sorts[prop->sort].add(scene->world, &def, &prop->listed.id);
}

static bool name_prop(lks_loader *loader, const lks_node *node, lks_prop *prop) {
  lks_node given = lks_member(node, "name");
  char place[48];
  if (prop->listed.is_added)
    snprintf(place, sizeof place, "script[%zu]", node->parent->index);
  else
    snprintf(place, sizeof place, "%s[%zu]", lks_sorts[prop->sort].list_key, node->index);
  const char *name = place;
  if (given.json && !lks_read_name(loader, &given, &name)) return false;
  json_t *numbers = loader->prop_numbers[prop->sort];
  json_t *number =
      json_object_get(numbers, name) ? json_null() : json_integer(loader->scene->info.prop_count);
  if (json_object_set_new_nocheck(numbers, name, number) != 0) return lks_out_of_memory(loader);
  prop->listed.name = lks_keep_text(loader, name);
  return prop->listed.name != NULL;
}

// One that the script adds is tried, so that the world refuses it now if ever.
static bool load_prop(lks_loader *loader, const lks_node *node, uint32_t sort, bool is_added) {
  lurk_scene *scene = loader->scene;
  const lks_sort *how = &lks_sorts[sort];
  if (scene->info.prop_count == LKS_MAX_PROPS)
    return LKS_FAIL(loader, node, "passes the limit of %u lamps, smokes and pieces of evidence",
                    LKS_MAX_PROPS);
  lks_prop *prop = lks_append(loader, &scene->props, 1, sizeof *prop);
  if (!prop) return false;
  prop->listed = (lurk_scene_prop){.type = how->type, .is_added = is_added};
  prop->sort = sort;
  lurk_init_def(loader->world, how->type, &prop->def, how->size);
  lks_keys keys = {{"name"}, 1};
  if (!how->read(loader, node, &keys, &prop->def) || !name_prop(loader, node, prop) ||
      !lks_accepted(loader, node, lks_place_prop(scene, prop)))
    return false;
  scene->info.prop_count++;
  if (!is_added) return true;
  lurk_id tried = prop->listed.id;
  prop->listed.id = LURK_NONE;
  return lks_accepted(loader, node, how->remove(loader->world, tried));
}

static bool load_sort(lks_loader *loader, const lks_node *root, uint32_t sort) {
  lks_node list = lks_member(root, lks_sorts[sort].list_key), script = lks_member(root, "script");
  loader->prop_numbers[sort] = json_object();
  if (!loader->prop_numbers[sort]) return lks_out_of_memory(loader);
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
  return lks_add_action(loader, action);
}

lurk_status lks_play_add_prop(lurk_world *world, const lks_action *action) {
  (void)world;
  const lurk_scene *scene = action->as.addition.scene;
  return lks_place_prop(scene, &lks_props(scene)[action->as.addition.index]);
}

lurk_status lks_play_remove_prop(lurk_world *world, const lks_action *action) {
  return lks_sorts[action->sort].remove(world, action->subject);
}

lurk_status lks_play_patch_prop(lurk_world *world, const lks_action *action) {
  const lks_sort *sort = &lks_sorts[action->sort];
  const lks_patch *patch = &action->as.patch;
  lks_prop_def def;
  lurk_status status = sort->get(world, action->subject, &def);
  if (status != LURK_OK) return status;
  memcpy((char *)&def + patch->field->offset,
         action->other ? (const void *)&action->other : patch->bytes, patch->field->size);
  return sort->set(world, action->subject, &def);
}
