// The verbs of a script, and reading the simpler ones.
#include "verbs.h"
#include "forms/settings.h"
#include "parts.h"
#include "play.h"
#include "props/props.h"

#include <string.h>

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
  action.play = lks_play_noise;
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

// forms/entries.c lets these keys in. An actor's plain settings
// are verbs too.
static const lks_verb actor_verbs[] = {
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

static const lks_verb solid_verbs[] = {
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
static const lks_verb prop_verbs[] = {
    {"remove", read_switch, lks_play_remove_prop},
    {"note", read_note, NULL},
    {NULL, NULL, NULL},
};

static const lks_verb world_verbs[] = {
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

const lks_subject lks_subjects[] = {
    [LKS_LAMP] = {"lamp", prop_verbs, &lks_lamp_entry_form},
    [LKS_SMOKE] = {"smoke", prop_verbs, &lks_smoke_entry_form},
    [LKS_EVIDENCE] = {"evidence", prop_verbs, &lks_evidence_entry_form},
    [LKS_ABOUT_ACTOR] = {"actor", actor_verbs, &lks_actor_entry_form},
    [LKS_ABOUT_SOLID] = {"solid", solid_verbs, &lks_solid_entry_form},
    [LKS_ABOUT_WORLD] = {NULL, world_verbs, &lks_world_entry_form}};

const lks_verb *lks_find_verb(uint32_t about, const char *key) {
  static const lks_verb actor_setting = {"", read_actor_patch, lks_play_patch_actor};
  static const lks_verb movement_setting = {"", read_movement_patch, lks_play_patch_movement};
  static const lks_verb prop_setting = {"", read_prop_patch, lks_play_patch_prop};
  for (const lks_verb *v = lks_subjects[about].verbs; v->key; v++)
    if (strcmp(v->key, key) == 0) return v;
  if (about < LKS_SORT_COUNT)
    return lks_sorts[about].set && lks_find_setting(lks_sorts[about].type, key) ? &prop_setting
                                                                                : NULL;
  if (about != LKS_ABOUT_ACTOR) return NULL;
  if (lks_find_setting(LURK_DEF_ACTOR, key)) return &actor_setting;
  return lks_find_setting(LURK_DEF_MOVEMENT, key) ? &movement_setting : NULL;
}
