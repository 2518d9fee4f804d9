// Reading the "script" of a scene into actions, and the attitude table, which a script can change.
#include "forms/forms.h"
#include "forms/settings.h"
#include "parts.h"
#include "play.h"
#include "props/props.h"
#include "verbs.h"

#include <stdlib.h>
#include <string.h>

typedef struct verb {
  const char *key;
  lks_verb_fn *read;
  lks_play_fn *play;
} verb;

bool lks_add_action(lks_loader *loader, lks_action action) {
  lks_list *actions = &loader->scene->actions;
  action.order = (uint32_t)actions->count;
  lks_action *slot = lks_append(loader, actions, 1, sizeof action);
  if (slot) *slot = action;
  return slot != NULL;
}

static bool read_go_to(lks_loader *loader, const lks_node *node, lks_action action) {
  lks_node within = lks_member(node->parent, "within");
  action.as.walk.within = 0;
  return lks_read_point(loader, node, &action.as.walk.goal) &&
         (!within.json || lks_read_length(loader, &within, &action.as.walk.within)) &&
         lks_add_action(loader, action);
}

static bool read_vector(lks_loader *loader, const lks_node *node, lks_action action) {
  return lks_read_point(loader, node, &action.as.vector) && lks_add_action(loader, action);
}

bool lks_read_place(lks_loader *loader, const lks_node *node, lks_action *action,
                    lurk_vec3 *point) {
  if (json_is_array(node->json)) return lks_read_point(loader, node, point);
  return json_is_string(node->json) ? lks_read_actor(loader, node, &action->other_actor)
                                    : lks_expected(loader, node, "a point or an actor's name");
}

static bool read_look_at(lks_loader *loader, const lks_node *node, lks_action action) {
  return lks_read_place(loader, node, &action, &action.as.vector) && lks_add_action(loader, action);
}

// A verb that takes no value is `true`. With `false` it does nothing.
static bool read_switch(lks_loader *loader, const lks_node *node, lks_action action) {
  bool on;
  return lks_read_bool(loader, node, &on) && (!on || lks_add_action(loader, action));
}

static bool read_noise(lks_loader *loader, const lks_node *node, lks_action action) {
  lks_node at = lks_member(node->parent, "at"), layers = lks_member(node->parent, "noise_layers");
  lurk_noise_def *noise = &action.as.noise;
  *noise = lurk_default_noise(loader->world);
  bool placed = at.json || !action.actor;
  action.play = placed ? lks_play_noise : lks_play_own_noise;
  const lurk_field *mask = lks_find_setting(LURK_DEF_NOISE, "layers");
  return lks_read_length(loader, node, &noise->radius) &&
         (!placed || lks_read_point(loader, &at, &noise->position)) &&
         (!layers.json || lks_read_setting(loader, &layers, mask, &noise->layers)) &&
         lks_add_action(loader, action);
}

static const lks_role *role_of(const lks_loader *loader, const lks_action *action) {
  return &loader->scene->roles[action->actor - 1];
}

static bool read_amount(lks_loader *loader, const lks_node *node, lks_action *action) {
  return lks_read_setting(loader, node, lks_find_setting(LURK_DEF_DAMAGE, "amount"),
                          &action->as.amount);
}

static bool read_damage(lks_loader *loader, const lks_node *node, lks_action action) {
  lks_node from = lks_member(node->parent, "from");
  return read_amount(loader, node, &action) &&
         (!from.json || lks_read_actor(loader, &from, &action.other_actor)) &&
         lks_add_action(loader, action);
}

static bool read_heal(lks_loader *loader, const lks_node *node, lks_action action) {
  if (!role_of(loader, &action)->is_mortal)
    return LKS_FAIL(loader, node, "this actor has no \"health\" to restore");
  return read_amount(loader, node, &action) && lks_add_action(loader, action);
}

static bool read_note(lks_loader *loader, const lks_node *node, lks_action action) {
  const char *text;
  if (!lks_read_string(loader, node, &text)) return false;
  action.as.note = lks_keep_text(loader, text);
  return action.as.note && lks_add_action(loader, action);
}

static bool read_patch(lks_loader *loader, const lks_node *node, lurk_def_type type,
                       lks_action action) {
  lks_patch *patch = &action.as.patch;
  patch->field = lks_find_setting(type, node->key);
  bool names_actor = patch->field->type == LURK_FIELD_ID && !json_is_null(node->json);
  return (names_actor ? lks_read_actor(loader, node, &action.other_actor)
                      : lks_read_setting(loader, node, patch->field, patch->bytes)) &&
         lks_add_action(loader, action);
}

static bool read_actor_patch(lks_loader *loader, const lks_node *node, lks_action action) {
  return read_patch(loader, node, LURK_DEF_ACTOR, action);
}

static bool read_movement_patch(lks_loader *loader, const lks_node *node, lks_action action) {
  return read_patch(loader, node, LURK_DEF_MOVEMENT, action);
}

static bool read_solid_patch(lks_loader *loader, const lks_node *node, lks_action action) {
  return read_patch(loader, node, LURK_DEF_SOLID, action);
}

static bool read_world_patch(lks_loader *loader, const lks_node *node, lks_action action) {
  return read_patch(loader, node, LURK_DEF_WORLD, action);
}

static bool read_prop_patch(lks_loader *loader, const lks_node *node, lks_action action) {
  return read_patch(loader, node, lks_sorts[action.sort].type, action);
}

static bool read_patches(lks_loader *loader, const lks_node *node, lurk_def_type type,
                         lks_action action) {
  if (!lks_check_settings(loader, node, type)) return false;
  for (void *at = json_object_iter(node->json); at; at = json_object_iter_next(node->json, at)) {
    lks_node setting = lks_member(node, json_object_iter_key(at));
    if (!read_patch(loader, &setting, type, action)) return false;
  }
  return true;
}

static bool read_sight(lks_loader *loader, const lks_node *node, lks_action action) {
  return read_patches(loader, node, LURK_DEF_SIGHT, action) &&
         (role_of(loader, &action)->sees ||
          LKS_FAIL(loader, node, "this actor has no sensor to change"));
}

static bool read_view(lks_loader *loader, const lks_node *node, lks_action action) {
  return read_patches(loader, node, LURK_DEF_VIEW, action) &&
         (role_of(loader, &action)->has_view ||
          LKS_FAIL(loader, node, "this actor has no view to change"));
}

static bool read_regard(lks_loader *loader, const lks_node *row, lks_action *action) {
  const char *const names[] = {lurk_attitude_name(LURK_HOSTILE), lurk_attitude_name(LURK_NEUTRAL),
                               lurk_attitude_name(LURK_FRIENDLY), NULL};
  lks_node team = lks_member(row, "team"), other = lks_member(row, "other");
  lks_node attitude = lks_member(row, "attitude"), mutual = lks_member(row, "mutual");
  action->as.regard.mutual = false;
  return lks_check_form(loader, row, &lks_attitude_form) &&
         lks_read_count(loader, &team, UINT32_MAX, &action->as.regard.team) &&
         lks_read_count(loader, &other, UINT32_MAX, &action->as.regard.other) &&
         lks_read_choice(loader, &attitude, names, &action->as.regard.attitude) &&
         (!mutual.json || lks_read_bool(loader, &mutual, &action->as.regard.mutual));
}

// With no way of playing them later, the rows take effect now.
static bool read_attitudes(lks_loader *loader, const lks_node *list, lks_action action) {
  if (!lks_check_list(loader, list, 0, LKS_MAX_ITEMS, "attitudes")) return false;
  for (size_t i = 0; i < json_array_size(list->json); i++) {
    lks_node row = lks_item(list, i);
    if (!read_regard(loader, &row, &action)) return false;
    bool ok = action.play ? lks_add_action(loader, action)
                          : lks_accepted(loader, &row, lks_play_attitude(loader->world, &action));
    if (!ok) return false;
  }
  return true;
}

bool lks_load_attitudes(lks_loader *loader, const lks_node *root) {
  lks_node list = lks_member(root, "attitudes");
  return !list.json || read_attitudes(loader, &list, (lks_action){0});
}

// Each table ends with a null key, and forms/entries.c lets its keys in. An actor's plain settings
// are verbs too.
static const verb actor_verbs[] = {
    {"go_to", read_go_to, lks_play_go_to},
    {"stop", read_switch, lks_play_stop},
    {"teleport", read_vector, lks_play_teleport},
    {"face", read_vector, lks_play_face},
    {"noise", read_noise, NULL},
    {"damage", read_damage, lks_play_damage},
    {"heal", read_heal, lks_play_heal},
    {"look_at", read_look_at, lks_play_look_at},
    {"sight", read_sight, lks_play_patch_sensors},
    {"view", read_view, lks_play_patch_views},
    {"add_evidence", lks_read_addition, lks_play_add_prop},
    {"call", lks_read_call, lks_play_call},
    {"alertness", lks_read_alertness_change, lks_play_alertness},
    {"light", lks_read_light_change, lks_play_light},
    {"suspend", lks_read_suspend, lks_play_suspend},
    {"state", lks_read_request, lks_play_request},
    {"finish", lks_read_finish, lks_play_finish},
    {"facts", lks_read_facts, lks_play_fact},
    {"reset", read_switch, lks_play_reset},
    {"remove", read_switch, lks_play_remove_actor},
    {"note", read_note, NULL},
    {NULL, NULL, NULL},
};

static const verb solid_verbs[] = {
    {"enabled", read_solid_patch, lks_play_patch_solid},
    {"position", read_solid_patch, lks_play_patch_solid},
    {"rotation", read_solid_patch, lks_play_patch_solid},
    {"layers", read_solid_patch, lks_play_patch_solid},
    {"blocks", read_solid_patch, lks_play_patch_solid},
    {"remove", read_switch, lks_play_remove_solid},
    {"note", read_note, NULL},
    {NULL, NULL, NULL},
};

// Its settings are verbs too.
static const verb prop_verbs[] = {
    {"remove", read_switch, lks_play_remove_prop},
    {"note", read_note, NULL},
    {NULL, NULL, NULL},
};

static const verb world_verbs[] = {
    {"noise", read_noise, NULL},
    {"spawn", lks_read_spawn, lks_play_spawn},
    {"facts", lks_read_facts, lks_play_fact},
    {"attitudes", read_attitudes, lks_play_attitude},
    {"ambient", lks_read_ambient_change, lks_play_ambient},
    {"add_lamp", lks_read_addition, lks_play_add_prop},
    {"add_evidence", lks_read_addition, lks_play_add_prop},
    {"add_smoke", lks_read_addition, lks_play_add_prop},
    {"blocking_layers", read_world_patch, lks_play_patch_world},
    {"note", read_note, NULL},
    {NULL, NULL, NULL},
};

// Keys that only qualify a verb.
static const struct {
  const char *key, *verb, *other_verb;
} adverbs[] = {{"within", "go_to", NULL},
               {"from", "damage", NULL},
               {"at", "noise", NULL},
               {"noise_layers", "noise", NULL},
               {"reason", "state", "finish"}};

// What an entry can act on. The props come first, by sort.
typedef struct subject {
  const char *key;
  const verb *verbs;
  const lks_form *form;
} subject;

enum { AN_ACTOR = LKS_SORT_COUNT, A_SOLID, THE_WORLD };

static const subject subjects[] = {
    [LKS_LAMP] = {"lamp", prop_verbs, &lks_lamp_entry_form},
    [LKS_SMOKE] = {"smoke", prop_verbs, &lks_smoke_entry_form},
    [LKS_EVIDENCE] = {"evidence", prop_verbs, &lks_evidence_entry_form},
    [AN_ACTOR] = {"actor", actor_verbs, &lks_actor_entry_form},
    [A_SOLID] = {"solid", solid_verbs, &lks_solid_entry_form},
    [THE_WORLD] = {NULL, world_verbs, &lks_world_entry_form}};

static const verb *find_verb(uint32_t about, const char *key) {
  static const verb actor_setting = {"", read_actor_patch, lks_play_patch_actor};
  static const verb movement_setting = {"", read_movement_patch, lks_play_patch_movement};
  static const verb prop_setting = {"", read_prop_patch, lks_play_patch_prop};
  for (const verb *v = subjects[about].verbs; v->key; v++)
    if (strcmp(v->key, key) == 0) return v;
  if (about < LKS_SORT_COUNT)
    return lks_sorts[about].set && lks_find_setting(lks_sorts[about].type, key) ? &prop_setting
                                                                                : NULL;
  if (about != AN_ACTOR) return NULL;
  if (lks_find_setting(LURK_DEF_ACTOR, key)) return &actor_setting;
  return lks_find_setting(LURK_DEF_MOVEMENT, key) ? &movement_setting : NULL;
}

static const char *article(const char *noun) { return strchr("aeiou", *noun) ? "an" : "a"; }

// Only the first key at fault is reported, so that a misspelt "actor" gets its suggestion.
static bool check_needs_no_subject(lks_loader *loader, const lks_node *entry) {
  json_t *json = entry->json;
  for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
    const char *key = json_object_iter_key(at);
    if (find_verb(THE_WORLD, key) || strcmp(key, "time") == 0 || strcmp(key, "by") == 0) continue;
    if (find_verb(AN_ACTOR, key) || find_verb(A_SOLID, key))
      return LKS_FAIL(loader, entry, "\"%s\" needs an \"actor\" or a \"solid\" to act on", key);
    break;
  }
  return true;
}

static bool find_subject(lks_loader *loader, const lks_node *entry, uint32_t *about) {
  *about = THE_WORLD;
  for (uint32_t i = 0; i < THE_WORLD; i++) {
    const char *key = subjects[i].key, *other = subjects[*about].key;
    if (!json_object_get(entry->json, key)) continue;
    if (other)
      return LKS_FAIL(loader, entry, "names both %s \"%s\" and %s \"%s\"; use two entries",
                      article(other), other, article(key), key);
    *about = i;
  }
  if (*about == THE_WORLD) return check_needs_no_subject(loader, entry);
  return !json_object_get(entry->json, "spawn") ||
         LKS_FAIL(loader, entry,
                  "\"spawn\" takes no \"%s\"; give the newcomer a \"name\" inside it",
                  subjects[*about].key);
}

static bool check_keys(lks_loader *loader, const lks_node *entry, uint32_t about) {
  lks_keys keys = {0};
  lks_allow_form(&keys, subjects[about].form);
  // The entry has no other subject, but may have misspelt one.
  for (const subject *s = subjects; s->key; s++)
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
  if (about == THE_WORLD) return true;
  lks_node name = lks_member(entry, subjects[about].key);
  if (about == AN_ACTOR) return lks_read_actor(loader, &name, &action->actor);
  uint32_t index;
  json_t *numbers = about == A_SOLID ? loader->solid_numbers : loader->prop_numbers[about];
  if (!lks_read_reference(loader, &name, numbers, name.key, &index)) return false;
  if (about != A_SOLID) {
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

static int turn_of(const verb *v) {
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
      const verb *found = find_verb(about, node.key);
      if (!found || turn_of(found) != turn) continue;
      action.play = found->play;
      if (!found->read(loader, &node, action)) return false;
      any = true;
    }
  }
  return any || LKS_FAIL(loader, entry, "does nothing; add a key such as \"%s\"",
                         subjects[about].verbs[0].key);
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
    const lks_action *action = (const lks_action *)scene->actions.items + i;
    if (action->play) continue;
    const char **slot = lks_append(loader, &scene->notes, 1, sizeof(const char *));
    if (!slot) return false;
    *slot = action->as.note;
  }
  return true;
}

static bool changes_solid(const json_t *entry) {
  for (const verb *v = solid_verbs; v->key; v++)
    if (v->play && json_object_get(entry, v->key)) return true;
  return false;
}

bool lks_skim_script(lks_loader *loader, const lks_node *root) {
  const json_t *list = json_object_get(root->json, "script");
  for (size_t i = 0; i < json_array_size(list); i++) {
    const json_t *entry = json_array_get(list, i);
    const char *name = json_string_value(json_object_get(entry, "solid"));
    if (name && changes_solid(entry) &&
        json_object_set_new_nocheck(loader->changed_solids, name, json_null()) != 0)
      return lks_out_of_memory(loader);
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
