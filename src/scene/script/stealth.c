// The keys and verbs of stealth that are not the fields of a def.
#include "cast/blueprint.h"
#include "forms/forms.h"
#include "forms/settings.h"
#include "play.h"
#include "verbs.h"

bool lks_read_light(lks_loader *loader, const lks_node *node, float *light) {
  double number = LURK_WORLD_LIGHT;

  bool ok = json_is_number(node->json)
                ? lks_read_number(loader, node, 0, 1, &number)
                : lks_is_text(node->json, "world") ||
                      lks_expected(loader, node, "a number from 0 to 1, or \"world\"");
  *light = (float)number;
  return ok;
}

bool lks_read_alertness(lks_loader *loader, const lks_node *node, uint32_t *alertness) {
  const char *const names[] = {lurk_alertness_name(LURK_ALERTNESS_CALM),
                               lurk_alertness_name(LURK_ALERTNESS_DROWSY),
                               lurk_alertness_name(LURK_ALERTNESS_ALERT), NULL};
  return lks_read_choice(loader, node, names, alertness);
}

bool lks_read_ambient_change(lks_loader *loader, const lks_node *node, lks_action action) {
  return lks_read_setting(loader, node, lks_find_setting(LURK_DEF_WORLD, "ambient"),
                          &action.as.amount) &&
         lks_add_action(loader, action);
}

lurk_status lks_play_ambient(lurk_world *world, const lks_action *action) {
  return lurk_set_ambient(world, action->as.amount);
}

bool lks_read_light_change(lks_loader *loader, const lks_node *node, lks_action action) {
  return lks_read_light(loader, node, &action.as.amount) && lks_add_action(loader, action);
}

lurk_status lks_play_light(lurk_world *world, const lks_action *action) {
  return lurk_set_light(world, action->subject, action->as.amount);
}

bool lks_read_alertness_change(lks_loader *loader, const lks_node *node, lks_action action) {
  return lks_read_alertness(loader, node, &action.as.choice) && lks_add_action(loader, action);
}

lurk_status lks_play_alertness(lurk_world *world, const lks_action *action) {
  return lurk_set_alertness(world, action->subject, (lurk_alertness)action->as.choice);
}

bool lks_read_call(lks_loader *loader, const lks_node *node, lks_action action) {
  lks_node target = lks_member(node, "target");
  action.as.call = lurk_default_call(loader->world);
  return lks_check_form(loader, node, &lks_call_form) &&
         (!target.json || json_is_null(target.json) ||
          lks_read_actor(loader, &target, &action.other_actor)) &&
         lks_read_settings(loader, node, LURK_DEF_CALL, &action.as.call) &&
         lks_add_action(loader, action);
}

lurk_status lks_play_call(lurk_world *world, const lks_action *action) {
  lurk_call_def call = action->as.call;
  call.caller = action->subject;
  call.target = action->other;
  return lurk_make_call(world, &call);
}
