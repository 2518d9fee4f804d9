// Reading a blueprint.
#include "blueprint.h"

#include "forms/settings.h"

static const char *const brain_keys[] = {"attack", "angel", "search",       "states", "start",
                                         "facts",  "rules", "remove_rules", NULL};

static bool inherit(lurk_world *world, lurk_id kind, lurk_def_type type, void *def, size_t size) {
  lurk_init_def(world, type, def, size);
  return lurk_has_settings(world, kind, type) && lurk_get_settings(world, kind, def) == LURK_OK;
}

#define INHERIT(type, member)                                                                      \
  inherit(world, kind, LURK_DEF_##type, &plan->member, sizeof plan->member)

void lks_start_blueprint(lurk_world *world, lurk_id kind, lks_blueprint *plan) {
  *plan = (lks_blueprint){.kind = kind, .light = LURK_WORLD_LIGHT};
  INHERIT(ENEMY, enemy);
  INHERIT(ATTACK, attack);
  INHERIT(ACTOR, actor);
  INHERIT(MOVEMENT, movement);
  plan->is_angel = INHERIT(ANGEL, angel);
  plan->maps_searches = INHERIT(SEARCH, search);
  plan->is_mortal = INHERIT(HEALTH, health);
  plan->hears = INHERIT(HEARING, hearing);
  plan->feels = INHERIT(TOUCH, touch);
  plan->is_aware = INHERIT(AWARENESS, awareness);
  plan->is_vigilant = INHERIT(VIGILANCE, vigilance);
  plan->sensor_count = INHERIT(SIGHT, sensors[0]);
  for (uint32_t i = 0; i < plan->actor.sight_point_count; i++)
    plan->sight_points[i] = plan->actor.sight_points[i];
  while (lurk_get_fact_name(lurk_get_chart(world, kind), plan->machine.stock_facts))
    plan->machine.stock_facts++;
}

static const char *find_brain_key(const lks_node *node) {
  for (void *at = json_object_iter(node->json); at; at = json_object_iter_next(node->json, at)) {
    const char *key = json_object_iter_key(at);
    if (lks_is_among(key, brain_keys) || lks_find_setting(LURK_DEF_ENEMY, key)) return key;
  }
  return NULL;
}

bool lks_changes_brain(const lks_node *node) { return find_brain_key(node) != NULL; }

static bool check_keys(lks_loader *loader, const lks_node *node, const lks_form *form,
                       bool has_brain) {
  if (!lks_check_form(loader, node, form)) return false;
  if (has_brain) return true;
  lks_node patrol = lks_member(node, "patrol");
  if (patrol.json)
    return LKS_FAIL(loader, &patrol, "needs a brain to walk it: add \"kind\": \"patroller\"");
  if (!lks_changes_brain(node)) return true;
  lks_node setting = lks_member(node, find_brain_key(node));
  return LKS_FAIL(loader, &setting,
                  "needs a brain: add a \"kind\", such as \"guard\", or \"enemy\" for a blank one");
}

static bool read_def(lks_loader *loader, const lks_node *node, lurk_def_type type, void *def) {
  return !node->json ||
         (lks_check_settings(loader, node, type) && lks_read_settings(loader, node, type, def));
}

// An object changes the def, true keeps it as it is, and false takes it away.
static bool read_optional_def(lks_loader *loader, const lks_node *node, lurk_def_type type,
                              void *def, bool *present) {
  if (!node->json) return true;
  *present = !json_is_false(node->json);
  return json_is_boolean(node->json) || read_def(loader, node, type, def);
}

// The sensors or the views of a blueprint.
typedef struct def_list {
  lurk_def_type type;
  const char *noun;
  char *defs;
  size_t size, most;
  uint32_t *count;
} def_list;

static bool replace_defs(lks_loader *loader, const lks_node *node, def_list list) {
  if (!lks_check_list(loader, node, 0, list.most, list.noun)) return false;
  *list.count = (uint32_t)json_array_size(node->json);
  for (size_t i = 0; i < *list.count; i++) {
    lks_node item = lks_item(node, i);
    lurk_init_def(loader->world, list.type, list.defs + i * list.size, list.size);
    if (!read_def(loader, &item, list.type, list.defs + i * list.size)) return false;
  }
  return true;
}

// A list replaces them all. Anything else goes for each, and makes one if there is none.
static bool read_defs(lks_loader *loader, const lks_node *node, def_list list) {
  if (!node->json) return true;
  if (json_is_array(node->json)) return replace_defs(loader, node, list);
  if (*list.count == 0) {
    lurk_init_def(loader->world, list.type, list.defs, list.size);
    *list.count = 1;
  }
  bool present = true;
  for (size_t i = 0; i < *list.count; i++)
    if (!read_optional_def(loader, node, list.type, list.defs + i * list.size, &present))
      return false;
  if (!present) *list.count = 0;
  return true;
}

static bool read_senses(lks_loader *loader, const lks_node *node, lks_blueprint *plan) {
  lks_node sight = lks_member(node, "sight"), view = lks_member(node, "view");
  lks_node hearing = lks_member(node, "hearing"), touch = lks_member(node, "touch");
  def_list sensors = {LURK_DEF_SIGHT,        "sensors",       (char *)plan->sensors,
                      sizeof *plan->sensors, LKS_MAX_SENSORS, &plan->sensor_count};
  def_list views = {LURK_DEF_VIEW,       "views",       (char *)plan->views,
                    sizeof *plan->views, LKS_MAX_VIEWS, &plan->view_count};
  return read_defs(loader, &sight, sensors) && read_defs(loader, &view, views) &&
         read_optional_def(loader, &hearing, LURK_DEF_HEARING, &plan->hearing, &plan->hears) &&
         read_optional_def(loader, &touch, LURK_DEF_TOUCH, &plan->touch, &plan->feels);
}

static bool read_stealth(lks_loader *loader, const lks_node *node, lks_blueprint *plan) {
  lks_node awareness = lks_member(node, "awareness"), alertness = lks_member(node, "alertness");
  lks_node light = lks_member(node, "light"), vigilance = lks_member(node, "vigilance");
  return read_optional_def(loader, &awareness, LURK_DEF_AWARENESS, &plan->awareness,
                           &plan->is_aware) &&
         read_optional_def(loader, &vigilance, LURK_DEF_VIGILANCE, &plan->vigilance,
                           &plan->is_vigilant) &&
         (!alertness.json || lks_read_alertness(loader, &alertness, &plan->alertness)) &&
         (!light.json || lks_read_light(loader, &light, &plan->light));
}

static bool read_sight_points(lks_loader *loader, const lks_node *node, lks_blueprint *plan) {
  if (!node->json) return true;
  if (!lks_check_list(loader, node, 0, LURK_MAX_SIGHT_POINTS, "points")) return false;
  plan->actor.sight_point_count = (uint32_t)json_array_size(node->json);
  return lks_read_points(loader, node, plan->sight_points);
}

static bool read_patrol_point(lks_loader *loader, const lks_node *node, lurk_patrol_point *point) {
  *point = (lurk_patrol_point){.wait = -1};
  if (!json_is_object(node->json)) return lks_read_point(loader, node, &point->position);
  lks_node at = lks_member(node, "at"), wait = lks_member(node, "wait");
  lks_node look = lks_member(node, "look");
  const lurk_field *seconds = lks_find_setting(LURK_DEF_ENEMY, "wait");
  return lks_check_form(loader, node, &lks_stop_form) &&
         lks_read_point(loader, &at, &point->position) &&
         (!wait.json || lks_read_setting(loader, &wait, seconds, &point->wait)) &&
         (!look.json || lks_read_point(loader, &look, &point->look));
}

static bool read_patrol(lks_loader *loader, const lks_node *node, lks_blueprint *plan) {
  if (!node->json) return true;
  if (!lks_check_list(loader, node, 0, LURK_MAX_PATROL_POINTS, "points")) return false;
  plan->patrol_count = (uint32_t)json_array_size(node->json);
  for (size_t i = 0; i < plan->patrol_count; i++) {
    lks_node item = lks_item(node, i);
    if (!read_patrol_point(loader, &item, &plan->patrol[i])) return false;
  }
  return true;
}

static bool read_health(lks_loader *loader, const lks_node *node, lks_blueprint *plan) {
  if (!node->json) return true;
  plan->is_mortal = !json_is_false(node->json);
  return !plan->is_mortal ||
         lks_read_setting(loader, node, lks_find_setting(LURK_DEF_HEALTH, "health"),
                          &plan->health.health);
}

static bool read_brain(lks_loader *loader, const lks_node *node, lks_blueprint *plan) {
  lks_node attack = lks_member(node, "attack"), angel = lks_member(node, "angel");
  lks_node search = lks_member(node, "search");
  plan->is_angel |= angel.json != NULL;
  return lks_read_settings(loader, node, LURK_DEF_ENEMY, &plan->enemy) &&
         read_def(loader, &attack, LURK_DEF_ATTACK, &plan->attack) &&
         read_def(loader, &angel, LURK_DEF_ANGEL, &plan->angel) &&
         read_optional_def(loader, &search, LURK_DEF_SEARCH, &plan->search, &plan->maps_searches);
}

bool lks_read_layer(lks_loader *loader, const lks_node *node, const lks_form *form,
                    lks_blueprint *plan) {
  lks_node at = lks_member(node, "at"), health = lks_member(node, "health");
  lks_node points = lks_member(node, "sight_points"), patrol = lks_member(node, "patrol");
  return check_keys(loader, node, form, plan->kind != LURK_NONE) &&
         (!at.json || lks_read_point(loader, &at, &plan->actor.position)) &&
         lks_read_settings(loader, node, LURK_DEF_ACTOR, &plan->actor) &&
         lks_read_settings(loader, node, LURK_DEF_MOVEMENT, &plan->movement) &&
         read_brain(loader, node, plan) && read_health(loader, &health, plan) &&
         read_senses(loader, node, plan) && read_stealth(loader, node, plan) &&
         read_sight_points(loader, &points, plan) && read_patrol(loader, &patrol, plan);
}
