// Reading the "script" of a scene into actions, in playing order.
#include "forms/forms.h"
#include "parts.h"
#include "play.h"
#include "verbs.h"

#include <stdlib.h>
#include <string.h>

// Keys that only qualify a verb.
static const struct {
  const char *key, *verb, *other_verb;
} adverbs[] = {{"within", "go_to", NULL},
               {"from", "damage", NULL},
               {"at", "noise", NULL},
               {"noise_layers", "noise", NULL},
               {"reason", "state", "finish"}};

static const char *article(const char *noun) { return strchr("aeiou", *noun) ? "an" : "a"; }

// Only the first key at fault is reported, so that a misspelt "actor" gets its suggestion.
static bool check_needs_no_subject(lks_loader *loader, const lks_node *entry) {
  json_t *json = entry->json;
  for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
    const char *key = json_object_iter_key(at);
    if (lks_find_verb(LKS_ABOUT_WORLD, key) || strcmp(key, "time") == 0 || strcmp(key, "by") == 0)
      continue;
    if (lks_find_verb(LKS_ABOUT_ACTOR, key) || lks_find_verb(LKS_ABOUT_SOLID, key))
      return LKS_FAIL(loader, entry, "\"%s\" needs an \"actor\" or a \"solid\" to act on", key);
    break;
  }
  return true;
}

static bool find_subject(lks_loader *loader, const lks_node *entry, uint32_t *about) {
  *about = LKS_ABOUT_WORLD;
  for (uint32_t i = 0; i < LKS_ABOUT_WORLD; i++) {
    const char *key = lks_subjects[i].key, *other = lks_subjects[*about].key;
    if (!json_object_get(entry->json, key)) continue;
    if (other)
      return LKS_FAIL(loader, entry, "names both %s \"%s\" and %s \"%s\"; use two entries",
                      article(other), other, article(key), key);
    *about = i;
  }
  if (*about == LKS_ABOUT_WORLD) return check_needs_no_subject(loader, entry);
  return !json_object_get(entry->json, "spawn") ||
         LKS_FAIL(loader, entry,
                  "\"spawn\" takes no \"%s\"; give the newcomer a \"name\" inside it",
                  lks_subjects[*about].key);
}

static bool check_keys(lks_loader *loader, const lks_node *entry, uint32_t about) {
  lks_keys keys = {0};
  lks_allow_form(&keys, lks_subjects[about].form);
  // The entry has no other subject, but may have misspelt one.
  for (const lks_subject *s = lks_subjects; s->key; s++)
    lks_allow(&keys, (const char *const[]){s->key, NULL});
  if (!lks_check_keys(loader, entry, &keys)) return false;
  for (size_t i = 0; about >= LKS_SORT_COUNT && i < LKS_COUNT(adverbs); i++) {
    lks_node adverb = lks_member(entry, adverbs[i].key);
    const char *other = adverbs[i].other_verb;
    if (!adverb.json || json_object_get(entry->json, adverbs[i].verb)) continue;
    if (!other) return LKS_FAIL(loader, &adverb, "only goes with \"%s\"", adverbs[i].verb);
    if (!json_object_get(entry->json, other))
      return LKS_FAIL(loader, &adverb, "only goes with \"%s\" or \"%s\"", adverbs[i].verb, other);
  }
  return true;
}

static bool read_time_and_subject(lks_loader *loader, const lks_node *entry, uint32_t about,
                                  lks_action *action) {
  lks_node time = lks_member(entry, "time");
  if (!lks_read_number(loader, &time, 0, LURK_MAX_SCENE_SECONDS, &action->time)) return false;
  action->tick = (uint64_t)lks_whole_ticks(action->time, loader->scene->info.rate) + 1;
  lks_node by = lks_member(entry, "by");
  if (by.json && json_object_get(entry->json, "spawn"))
    return LKS_FAIL(loader, &by, "does not go with \"spawn\"");
  if (by.json && !lks_read_actor(loader, &by, &action->doer)) return false;
  if (about == LKS_ABOUT_WORLD) return true;
  lks_node name = lks_member(entry, lks_subjects[about].key);
  if (about == LKS_ABOUT_ACTOR) return lks_read_actor(loader, &name, &action->actor);
  uint32_t index;
  json_t *numbers = about == LKS_ABOUT_SOLID ? loader->solid_numbers : loader->prop_numbers[about];
  if (!lks_read_reference(loader, &name, numbers, name.key, &index)) return false;
  if (about != LKS_ABOUT_SOLID) {
    action->prop = index + 1;
    action->sort = about;
    return true;
  }
  action->solid = index + 1;
  action->subject = loader->scene->solids[index].id;
  return true;
}

// The first two cancel an order, and an order cancels the last, so their places are fixed.
enum { RESETTING, SUSPENDING, AS_WRITTEN, LOOKING, TURN_COUNT };

static int turn_of(const lks_verb *v) {
  if (v->play == lks_play_reset) return RESETTING;
  if (v->play == lks_play_suspend) return SUSPENDING;
  return v->play == lks_play_look_at ? LOOKING : AS_WRITTEN;
}

static bool read_verbs(lks_loader *loader, const lks_node *entry, uint32_t about,
                       lks_action action) {
  json_t *json = entry->json;
  bool any = false;
  for (int turn = 0; turn < TURN_COUNT; turn++) {
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
      lks_node node = lks_member(entry, json_object_iter_key(at));
      const lks_verb *found = lks_find_verb(about, node.key);
      if (!found || turn_of(found) != turn) continue;
      action.play = found->play;
      if (!found->read(loader, &node, action)) return false;
      any = true;
    }
  }
  return any || LKS_FAIL(loader, entry, "does nothing; add a key such as \"%s\"",
                         lks_subjects[about].verbs[0].key);
}

static bool read_entry(lks_loader *loader, const lks_node *entry) {
  uint32_t about;
  lks_action action = {.entry = (uint32_t)entry->index};
  return find_subject(loader, entry, &about) && check_keys(loader, entry, about) &&
         read_time_and_subject(loader, entry, about, &action) &&
         read_verbs(loader, entry, about, action);
}

static int compare_actions(const void *left, const void *right) {
  const lks_action *a = left, *b = right;
  if (a->time != b->time) return a->time < b->time ? -1 : 1;
  return (a->order > b->order) - (a->order < b->order);
}

static bool list_notes(lks_loader *loader) {
  lurk_scene *scene = loader->scene;
  for (size_t i = 0; i < scene->actions.count; i++) {
    const lks_action *action = &lks_actions(scene)[i];
    if (action->play) continue;
    const char **slot = lks_append(loader, &scene->notes, 1, sizeof(const char *));
    if (!slot) return false;
    *slot = action->as.note;
  }
  return true;
}

static bool changes_solid(const json_t *entry) {
  for (const lks_verb *v = lks_subjects[LKS_ABOUT_SOLID].verbs; v->key; v++)
    if (v->play && json_object_get(entry, v->key)) return true;
  return false;
}

bool lks_skim_script(lks_loader *loader, const lks_node *root) {
  const json_t *list = json_object_get(root->json, "script");
  for (size_t i = 0; i < json_array_size(list); i++) {
    const json_t *entry = json_array_get(list, i);
    const char *name = json_string_value(json_object_get(entry, "solid"));
    if (name && changes_solid(entry) &&
        !lks_put_key(loader, loader->changed_solids, name, json_null()))
      return false;
  }
  return true;
}

bool lks_load_script(lks_loader *loader, const lks_node *root) {
  lks_node list = lks_member(root, "script");
  if (list.json && !lks_check_list(loader, &list, 0, LKS_MAX_ITEMS, "entries")) return false;
  lurk_scene *scene = loader->scene;
  scene->info.script_count = (uint32_t)json_array_size(list.json);
  for (size_t i = 0; i < scene->info.script_count; i++) {
    lks_node entry = lks_item(&list, i);
    if (!read_entry(loader, &entry)) return false;
  }
  if (scene->actions.count == 0) return true;
  if (!lks_append(loader, &scene->overdue, scene->info.actor_count, sizeof(size_t))) return false;
  scene->overdue.count = 0;
  qsort(scene->actions.items, scene->actions.count, sizeof(lks_action), compare_actions);
  return list_notes(loader);
}
