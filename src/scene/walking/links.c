// The "links" of a scene. The scene stands in for the game at those that wait, by letting time
// pass.
#include "forms/forms.h"
#include "forms/settings.h"
#include "navigation.h"
#include "parts.h"

#include <stdio.h>

#define DEFAULT_WAIT 1.0

static bool read_wait(lks_loader *loader, const lks_node *node, bool waits, double *seconds) {
  lks_node given = lks_member(node, "seconds");
  if (!waits) return !given.json || LKS_FAIL(loader, &given, "only goes with \"waits\": true");
  lks_navigation *navigation = &loader->scene->navigation;
  if (!navigation->waits)
    navigation->waits = lks_keep(loader, loader->scene->info.actor_count, sizeof(lks_wait));
  *seconds = DEFAULT_WAIT;
  return navigation->waits &&
         (!given.json || lks_read_number(loader, &given, 0, LURK_MAX_SCENE_SECONDS, seconds));
}

static bool read_name(lks_loader *loader, const lks_node *node, lurk_scene_link *link) {
  lks_node given = lks_member(node, "name");
  char place[32];
  snprintf(place, sizeof place, "links[%zu]", node->index);
  const char *name = place;
  if (given.json && !lks_read_name(loader, &given, &name)) return false;
  link->name = lks_keep_text(loader, name);
  return link->name != NULL;
}

static bool load_link(lks_loader *loader, const lks_node *node, const lks_keys *keys,
                      lurk_scene_link *link) {
  lks_node from = lks_member(node, "from"), to = lks_member(node, "to");
  lurk_link_def def = lurk_default_link(loader->world);
  def.user = node->index + 1;
  if (!lks_check_keys(loader, node, keys) || !lks_read_point(loader, &from, &link->from) ||
      !lks_read_point(loader, &to, &link->to) ||
      !lks_read_settings(loader, node, LURK_DEF_LINK, &def))
    return false;
  link->two_way = def.two_way;
  return read_wait(loader, node, def.waits, &link->seconds) && read_name(loader, node, link) &&
         lks_accepted(loader, node, lurk_add_link(loader->world, &def, &link->id));
}

bool lks_load_links(lks_loader *loader, const lks_node *root) {
  lks_node list = lks_member(root, "links");
  if (!list.json) return true;
  if (!lks_check_list(loader, &list, 0, LKS_MAX_ITEMS, "links")) return false;
  lurk_scene *scene = loader->scene;
  scene->info.link_count = (uint32_t)json_array_size(list.json);
  scene->links = lks_keep(loader, scene->info.link_count, sizeof *scene->links);
  if (!scene->links) return false;
  lks_keys keys = {0};
  lks_allow_form(&keys, &lks_link_form);
  for (size_t i = 0; i < scene->info.link_count; i++) {
    lks_node node = lks_item(&list, i);
    if (!load_link(loader, &node, &keys, &scene->links[i])) return false;
  }
  return true;
}

void lks_begin_waits(lurk_scene *scene) {
  if (!scene->navigation.waits) return;
  lurk_event event;
  for (uint32_t i = 0; lurk_get_events(scene->world, i, &event, 1); i++) {
    if (event.type != LURK_EVENT_LINK) continue;
    // The game's own actors and links are its own to see to.
    uint64_t actor = event.actor_user - 1, link = event.target_user - 1;
    if (actor >= scene->info.actor_count || scene->actors[actor].id != event.actor) continue;
    if (link >= scene->info.link_count || scene->links[link].id != event.target) continue;
    uint64_t ticks = (uint64_t)lks_whole_ticks(scene->links[link].seconds, scene->info.rate);
    scene->navigation.waits[actor] = (lks_wait){event.target, scene->info.tick + ticks + 1};
  }
}

static bool is_waiting(lurk_world *world, lurk_id actor, lurk_id link) {
  lurk_intent intent;
  return lurk_exists(world, actor) && lurk_get_intent(world, actor, &intent) == LURK_OK &&
         intent.progress == LURK_PROGRESS_AT_LINK && intent.link == link;
}

void lks_end_waits(lurk_scene *scene) {
  for (uint32_t i = 0; scene->navigation.waits && i < scene->info.actor_count; i++) {
    lks_wait *wait = &scene->navigation.waits[i];
    if (!wait->link || wait->tick > scene->info.tick + 1) continue;
    lurk_id actor = scene->actors[i].id;
    if (!is_waiting(scene->world, actor, wait->link) ||
        lurk_finish_link(scene->world, actor) == LURK_OK)
      wait->link = LURK_NONE;
  }
}
