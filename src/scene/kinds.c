#include "kinds.h"

#include "settings.h"
#include "spelling.h"

#include <string.h>

enum { DEEPEST = 32 };

static lurk_status make_patroller(lurk_world *world, lurk_id actor, const lks_blueprint *plan) {
  lurk_id kind;
  lurk_status status = lurk_add_stock_kind(world, plan->actor.name, "patroller", &kind);
  if (status == LURK_OK) status = lurk_set_settings(world, kind, &plan->brain.patroller);
  if (status == LURK_OK) status = lurk_set_patrol(world, actor, plan->patrol, plan->patrol_count);
  return status == LURK_OK ? lurk_set_brain(world, actor, kind) : status;
}

static const lks_stock_kind stock_kinds[] = {{"patroller", LURK_DEF_ENEMY, make_patroller}};
static const char *const later_kinds[] = {"guard", "melee", "ranged", "angel", NULL};
static const char *const later_keys[] = {"health", "attack", "view", "knows_prey", NULL};

// An actor or kind, then the kinds that it derives from, nearest first.
typedef struct lineage {
  lks_node layers[DEEPEST + 1];
  size_t count;
  const lks_stock_kind *stock;
} lineage;

static const lks_stock_kind *find_stock(const char *name) {
  for (size_t i = 0; i < LKS_COUNT(stock_kinds); i++)
    if (strcmp(stock_kinds[i].name, name) == 0) return &stock_kinds[i];
  return NULL;
}

static bool is_stock_name(const char *name) {
  return find_stock(name) || lks_is_among(name, later_kinds);
}

static bool end_in_stock(lks_loader *loader, const lks_node *kinds, const lks_node *base,
                         const char *name, lineage *line) {
  line->stock = find_stock(name);
  if (line->stock) return true;
  if (lks_is_among(name, later_kinds)) return lks_not_yet(loader, base, name);
  lks_guess guess = {.written = name};
  lks_offer_keys(&guess, kinds->json);
  for (size_t i = 0; i < LKS_COUNT(stock_kinds); i++) lks_offer(&guess, stock_kinds[i].name);
  return LKS_FAIL(loader, base, "unknown kind \"%.60s\"; did you mean \"%.60s\"?", name,
                  guess.nearest);
}

static bool add_layer(lks_loader *loader, const lks_node *base, lks_node kind, lineage *line) {
  for (size_t i = 0; i < line->count; i++)
    if (line->layers[i].json == kind.json)
      return LKS_FAIL(loader, base, "\"%.60s\" derives from itself, in a cycle", kind.key);
  if (line->count > DEEPEST)
    return LKS_FAIL(loader, base, "kinds derive deeper than the limit of %d", DEEPEST);
  line->layers[line->count++] = kind;
  return true;
}

static bool trace(lks_loader *loader, const lks_node *kinds, const lks_node *node, lineage *line) {
  *line = (lineage){.layers = {*node}, .count = 1};
  for (;;) {
    const lks_node *layer = &line->layers[line->count - 1];
    if (!json_is_object(layer->json)) return lks_expected(loader, layer, "an object");
    lks_node base = lks_member(layer, "kind");
    // A kind with a stock kind's name retunes it, unless it names another base.
    const char *own = layer->key && is_stock_name(layer->key) ? layer->key : NULL;
    const char *name = own;
    if (base.json && !lks_read_name(loader, &base, &name)) return false;
    if (!name) return true;
    lks_node kind = lks_member(kinds, name);
    if (!kind.json || (own && strcmp(own, name) == 0))
      return end_in_stock(loader, kinds, &base, name, line);
    if (!add_layer(loader, &base, kind, line)) return false;
  }
}

static bool check_keys(lks_loader *loader, const lks_node *node, const lks_stock_kind *stock) {
  lks_keys keys = {.later = later_keys};
  if (!node->key) lks_allow(&keys, (const char *const[]){"name", NULL});
  lks_allow(&keys, (const char *const[]){"kind", "at", "sight", "hearing", "touch", "sight_points",
                                         "patrol", NULL});
  lks_allow_settings(&keys, LURK_DEF_ACTOR);
  lks_allow_settings(&keys, LURK_DEF_MOVEMENT);
  if (stock) lks_allow_settings(&keys, stock->def_type);
  lks_node patrol = lks_member(node, "patrol");
  if (patrol.json && !stock)
    return LKS_FAIL(loader, &patrol, "needs a brain to walk it: add \"kind\": \"patroller\"");
  return lks_check_keys(loader, node, &keys);
}

static bool read_sense(lks_loader *loader, const lks_node *node, lurk_def_type type, void *def) {
  return lks_check_settings(loader, node, type) && lks_read_settings(loader, node, type, def);
}

// An object changes the sense, true keeps it as it is, and false takes it away.
static bool read_optional_sense(lks_loader *loader, const lks_node *node, lurk_def_type type,
                                void *def, bool *present) {
  if (!node->json) return true;
  *present = !json_is_false(node->json);
  return json_is_boolean(node->json) || read_sense(loader, node, type, def);
}

static bool replace_sensors(lks_loader *loader, const lks_node *list, lks_blueprint *plan) {
  if (!lks_check_list(loader, list, 0, LKS_MAX_SENSORS, "sensors")) return false;
  plan->sensor_count = (uint32_t)json_array_size(list->json);
  for (size_t i = 0; i < plan->sensor_count; i++) {
    lks_node item = lks_item(list, i);
    plan->sensors[i] = lurk_default_sight(loader->world);
    if (!read_sense(loader, &item, LURK_DEF_SIGHT, &plan->sensors[i])) return false;
  }
  return true;
}

static void ensure_sensor(const lks_loader *loader, lks_blueprint *plan) {
  if (plan->sensor_count == 0)
    plan->sensors[plan->sensor_count++] = lurk_default_sight(loader->world);
}

static bool read_sight(lks_loader *loader, const lks_node *node, lks_blueprint *plan) {
  if (!node->json) return true;
  if (json_is_array(node->json)) return replace_sensors(loader, node, plan);
  ensure_sensor(loader, plan);
  bool sees = true;
  for (size_t i = 0; i < plan->sensor_count; i++)
    if (!read_optional_sense(loader, node, LURK_DEF_SIGHT, &plan->sensors[i], &sees)) return false;
  if (!sees) plan->sensor_count = 0;
  return true;
}

static bool read_optional_points(lks_loader *loader, const lks_node *node, size_t most,
                                 lurk_vec3 *points, uint32_t *count) {
  if (!node->json) return true;
  if (!lks_check_list(loader, node, 0, most, "points")) return false;
  *count = (uint32_t)json_array_size(node->json);
  return lks_read_points(loader, node, points);
}

static bool read_layer(lks_loader *loader, const lks_node *node, lks_blueprint *plan) {
  lks_node at = lks_member(node, "at"), sight = lks_member(node, "sight");
  lks_node hearing = lks_member(node, "hearing"), touch = lks_member(node, "touch");
  lks_node points = lks_member(node, "sight_points"), patrol = lks_member(node, "patrol");
  return check_keys(loader, node, plan->stock) &&
         (!at.json || lks_read_point(loader, &at, &plan->actor.position)) &&
         lks_read_settings(loader, node, LURK_DEF_ACTOR, &plan->actor) &&
         lks_read_settings(loader, node, LURK_DEF_MOVEMENT, &plan->movement) &&
         (!plan->stock || lks_read_settings(loader, node, plan->stock->def_type, &plan->brain)) &&
         read_sight(loader, &sight, plan) &&
         read_optional_sense(loader, &hearing, LURK_DEF_HEARING, &plan->hearing, &plan->hears) &&
         read_optional_sense(loader, &touch, LURK_DEF_TOUCH, &plan->touch, &plan->feels) &&
         read_optional_points(loader, &points, LURK_MAX_SIGHT_POINTS, plan->sight_points,
                              &plan->actor.sight_point_count) &&
         read_optional_points(loader, &patrol, LURK_MAX_PATROL_POINTS, plan->patrol,
                              &plan->patrol_count);
}

bool lks_read_blueprint(lks_loader *loader, const lks_node *kinds, const lks_node *node,
                        lks_blueprint *plan) {
  lineage line;
  if (!trace(loader, kinds, node, &line)) return false;
  *plan = (lks_blueprint){.stock = line.stock,
                          .actor = lurk_default_actor(loader->world),
                          .movement = lurk_default_movement(loader->world),
                          .hearing = lurk_default_hearing(loader->world),
                          .touch = lurk_default_touch(loader->world)};
  if (plan->stock) {
    lurk_init_def(loader->world, plan->stock->def_type, &plan->brain, sizeof plan->brain);
    ensure_sensor(loader, plan);
  }
  while (line.count > 0)
    if (!read_layer(loader, &line.layers[--line.count], plan)) return false;
  return true;
}
