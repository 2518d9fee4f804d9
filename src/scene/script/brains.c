// What a script can tell a brain.
#include "cast/blueprint.h"
#include "play.h"
#include "text/spelling.h"
#include "verbs.h"

#include <string.h>

static bool find_kind(lks_loader *loader, const lks_node *node, const lks_action *action,
                      lks_kind **kind) {
  const lurk_scene *scene = loader->scene;
  const lurk_scene_actor *actor = &scene->actors[action->actor - 1];
  if (!actor->has_brain)
    return LKS_FAIL(loader, node, "\"%.60s\" has no brain; give it a \"kind\"", actor->name);
  *kind = &lks_kinds(scene)[scene->roles[action->actor - 1].kind_number];
  return true;
}

bool lks_read_suspend(lks_loader *loader, const lks_node *node, lks_action action) {
  lks_kind *kind;
  return find_kind(loader, node, &action, &kind) && lks_read_bool(loader, node, &action.as.flag) &&
         lks_add_action(loader, action);
}

lurk_status lks_play_suspend(lurk_world *world, const lks_action *action) {
  return lurk_suspend_brain(world, action->subject, action->as.flag);
}

static bool read_reason(lks_loader *loader, const lks_node *entry, lks_action *action) {
  lks_node node = lks_member(entry, "reason");
  action->as.request.reason = "the script said so";
  if (!node.json) return true;
  const char *text;
  if (!lks_read_reason(loader, &node, &text)) return false;
  action->as.request.reason = lks_keep_text(loader, text);
  return action->as.request.reason != NULL;
}

bool lks_read_request(lks_loader *loader, const lks_node *node, lks_action action) {
  lks_kind *kind;
  uint32_t state;
  if (!find_kind(loader, node, &action, &kind)) return false;
  const lurk_chart *chart = lurk_get_chart(loader->world, kind->listed.id);
  if (!lks_read_state(loader, node, chart, &state)) return false;
  kind->requested[state] = true;
  action.as.request.state = lks_keep_text(loader, lurk_get_state_name(chart, state));
  return action.as.request.state && read_reason(loader, node->parent, &action) &&
         lks_add_action(loader, action);
}

lurk_status lks_play_request(lurk_world *world, const lks_action *action) {
  lurk_machine *brain = lurk_get_brain(world, action->subject);
  return brain ? lurk_request_state(brain, action->as.request.state, action->as.request.reason)
               : LURK_OK;
}

bool lks_read_finish(lks_loader *loader, const lks_node *node, lks_action action) {
  lks_kind *kind;
  bool on;
  return find_kind(loader, node, &action, &kind) && lks_read_bool(loader, node, &on) &&
         read_reason(loader, node->parent, &action) && (!on || lks_add_action(loader, action));
}

lurk_status lks_play_finish(lurk_world *world, const lks_action *action) {
  lurk_machine *brain = lurk_get_brain(world, action->subject);
  return brain ? lurk_finish_state(brain, action->as.request.reason) : LURK_OK;
}

// Whether the kind stores the fact. Its other stored facts are offered to `guess`, if given.
static bool stores(lurk_world *world, const lks_kind *kind, const char *fact, lks_guess *guess) {
  const lurk_chart *chart = lurk_get_chart(world, kind->listed.id);
  for (uint32_t i = kind->machine.stock_facts; lurk_get_fact_name(chart, i); i++) {
    if (strcmp(lurk_get_fact_name(chart, i), fact) == 0) return true;
    if (guess) lks_offer(guess, lurk_get_fact_name(chart, i));
  }
  return false;
}

static bool check_stored(lks_loader *loader, const lks_node *node, const lks_kind *kinds,
                         uint32_t count) {
  lks_guess guess = {.written = node->key};
  for (uint32_t i = 0; i < count; i++)
    if (stores(loader->world, &kinds[i], node->key, &guess)) return true;
  if (guess.nearest)
    return LKS_FAIL(loader, node, "is not among the kind's \"facts\"; did you mean \"%.60s\"?",
                    guess.nearest);
  return LKS_FAIL(loader, node, "only a fact that a kind declares in its \"facts\" can be set");
}

static bool read_fact_value(lks_loader *loader, const lks_node *node, double *value) {
  *value = json_is_true(node->json) ? 1 : json_number_value(node->json);
  return json_is_boolean(node->json) || json_is_number(node->json) ||
         lks_expected(loader, node, "a number, true or false");
}

bool lks_read_facts(lks_loader *loader, const lks_node *node, lks_action action) {
  lks_kind *kinds = lks_kinds(loader->scene);
  uint32_t count = action.actor ? 1 : loader->scene->info.kind_count;
  if (action.actor && !find_kind(loader, node, &action, &kinds)) return false;
  if (!json_is_object(node->json))
    return lks_expected(loader, node, "an object such as {\"alarm\": true}");
  action.as.fact.scene = loader->scene;
  for (void *at = json_object_iter(node->json); at; at = json_object_iter_next(node->json, at)) {
    lks_node fact = lks_member(node, json_object_iter_key(at));
    action.as.fact.name = lks_keep_text(loader, fact.key);
    if (!action.as.fact.name || !check_stored(loader, &fact, kinds, count) ||
        !read_fact_value(loader, &fact, &action.as.fact.value) || !lks_add_action(loader, action))
      return false;
  }
  return true;
}

// The game may have given the actor another brain.
static lurk_status set_fact(const lks_action *action, uint32_t index) {
  const lurk_scene *scene = action->as.fact.scene;
  lurk_id id = scene->actors[index].id;
  if (!scene->actors[index].has_brain) return LURK_OK;
  const lks_kind *kind = &lks_kinds(scene)[scene->roles[index].kind_number];
  if (lurk_get_kind(scene->world, id) != kind->listed.id ||
      !stores(scene->world, kind, action->as.fact.name, NULL))
    return LURK_OK;
  return lurk_set_fact(lurk_get_brain(scene->world, id), action->as.fact.name,
                       action->as.fact.value);
}

lurk_status lks_play_fact(lurk_world *world, const lks_action *action) {
  (void)world;
  if (action->actor) return set_fact(action, action->actor - 1);
  lurk_status status = LURK_OK;
  for (uint32_t i = 0; status == LURK_OK && i < action->as.fact.scene->info.actor_count; i++)
    status = set_fact(action, i);
  return status;
}
