// The "kinds" of a scene: each is laid over the kind that it derives from, and read once.
//
// One with a brain becomes a kind in the world, under its own name. An actor that changes the brain
// gets one called "KIND/ACTOR". Both names depend on nothing else in the file, as saves match on
// them.
#include "blueprint.h"
#include "text/spelling.h"

#include <stdio.h>
#include <string.h>

enum { DEEPEST = 32, HASH_DIGITS = 16 };

// An actor or kind, then the kinds that it derives from, nearest first.
typedef struct lineage {
  lks_node layers[DEEPEST + 1];
  size_t count;
  const char *stock; // What the last one derives from. Null: they have no brain.
} lineage;

static const char *find_stock(const char *name) {
  for (uint32_t i = 0; lurk_get_stock_kind_name(i); i++)
    if (strcmp(lurk_get_stock_kind_name(i), name) == 0) return lurk_get_stock_kind_name(i);
  return NULL;
}

static bool end_in_stock(lks_loader *loader, const lks_node *kinds, const lks_node *base,
                         const char *name, lineage *line) {
  line->stock = find_stock(name);
  if (line->stock) return true;
  lks_guess guess = {.written = name};
  lks_offer_keys(&guess, kinds->json);
  for (uint32_t i = 0; lurk_get_stock_kind_name(i); i++)
    lks_offer(&guess, lurk_get_stock_kind_name(i));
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
    const char *own = layer->parent == kinds ? find_stock(layer->key) : NULL;
    const char *name = own;
    if (base.json && !lks_read_name(loader, &base, &name)) return false;
    if (!name) return true;
    lks_node kind = lks_member(kinds, name);
    if (!kind.json || (own && strcmp(own, name) == 0))
      return end_in_stock(loader, kinds, &base, name, line);
    if (!add_layer(loader, &base, kind, line)) return false;
  }
}

static const lks_blueprint *recall(const lks_loader *loader, const char *name) {
  const json_t *number = json_object_get(loader->kind_numbers, name);
  return number ? (lks_blueprint *)loader->blueprints.items + json_integer_value(number) : NULL;
}

static bool remember(lks_loader *loader, const char *name, const lks_blueprint *plan) {
  json_int_t number = (json_int_t)loader->blueprints.count;
  lks_blueprint *slot = lks_append(loader, &loader->blueprints, 1, sizeof *slot);
  if (!slot) return false;
  *slot = *plan;
  return json_object_set_new(loader->kind_numbers, name, json_integer(number)) == 0 ||
         lks_out_of_memory(loader);
}

static bool list_kind(lks_loader *loader, const char *base, lks_blueprint *plan) {
  lurk_scene *scene = loader->scene;
  const char *name = lks_keep_text(loader, lurk_get_kind_name(loader->world, plan->kind));
  const char *start =
      lurk_get_state_name(lurk_get_chart(loader->world, plan->kind), plan->machine.start);
  start = name ? lks_keep_text(loader, start) : NULL;
  lks_kind *kind = start ? lks_append(loader, &scene->kinds, 1, sizeof *kind) : NULL;
  if (!kind) return false;
  kind->listed = (lurk_scene_kind){.id = plan->kind, .name = name, .base = base, .start = start};
  kind->machine = plan->machine;
  plan->kind_number = scene->info.kind_count++;
  return true;
}

// Makes the world's kind `name` from a stock kind, or else from the blueprint's own, and lays the
// object over it.
static bool derive(lks_loader *loader, const lks_node *node, const char *name, const char *stock,
                   const lks_form *form, lks_blueprint *plan) {
  lurk_world *world = loader->world;
  const char *base = stock ? stock : lks_kinds(loader->scene)[plan->kind_number].listed.name;
  lurk_id id;
  if (!lks_accepted(loader, node,
                    stock ? lurk_add_stock_kind(world, name, stock, &id)
                          : lurk_add_kind(world, name, plan->kind, &id)))
    return false;
  if (stock)
    lks_start_blueprint(world, id, plan);
  else
    lks_kinds(loader->scene)[plan->kind_number].is_base = true;
  plan->kind = id;
  return (!node->json ||
          (lks_read_layer(loader, node, form, plan) && lks_read_machine(loader, node, plan))) &&
         lks_accepted(loader, node, lks_equip_kind(world, plan)) && list_kind(loader, base, plan);
}

// Gives the blueprint of `line->layers[first]`, reading whichever of its kinds are not yet read.
static bool read_kinds(lks_loader *loader, const lineage *line, size_t first, lks_blueprint *plan) {
  size_t next = first;
  while (next < line->count && !recall(loader, line->layers[next].key)) next++;
  if (next < line->count)
    *plan = *recall(loader, line->layers[next].key);
  else
    lks_start_blueprint(loader->world, LURK_NONE, plan);
  while (next-- > first) {
    const lks_node *node = &line->layers[next];
    const char *stock = next + 1 == line->count ? line->stock : NULL;
    bool ok = line->stock ? derive(loader, node, node->key, stock, &lks_kind_form, plan)
                          : lks_read_layer(loader, node, &lks_kind_form, plan);
    if (!ok || !remember(loader, node->key, plan)) return false;
  }
  return true;
}

bool lks_load_kinds(lks_loader *loader, const lks_node *kinds) {
  if (kinds->json && !json_is_object(kinds->json)) return lks_expected(loader, kinds, "an object");
  if (json_object_size(kinds->json) > LKS_MAX_KINDS)
    return LKS_FAIL(loader, kinds, "has more than the limit of %u kinds", LKS_MAX_KINDS);
  for (void *at = json_object_iter(kinds->json); at; at = json_object_iter_next(kinds->json, at)) {
    lks_node kind = lks_member(kinds, json_object_iter_key(at));
    lineage line;
    lks_blueprint plan;
    if (!trace(loader, kinds, &kind, &line) || !read_kinds(loader, &line, 0, &plan)) return false;
  }
  return true;
}

// A stock kind that the file does not retune is made when an actor first asks for it.
static bool read_stock(lks_loader *loader, const lks_node *kinds, const char *stock,
                       lks_blueprint *plan) {
  const lks_blueprint *known = recall(loader, stock);
  if (known) *plan = *known;
  lks_node nothing = lks_member(kinds, stock);
  return known ||
         (derive(loader, &nothing, stock, stock, NULL, plan) && remember(loader, stock, plan));
}

// A name that would be too long ends in a hash (FNV-1a) of the whole.
static void name_own_kind(const char *kind, const char *actor, char name[LURK_MAX_NAME + 1]) {
  char whole[2 * (LURK_MAX_NAME + 1)];
  snprintf(whole, sizeof whole, "%s/%s", kind, actor);
  if (strlen(whole) > LURK_MAX_NAME) {
    unsigned long long hash = 0xcbf29ce484222325U;
    for (const char *c = whole; *c; c++) hash = (hash ^ (unsigned char)*c) * 0x100000001b3U;
    size_t kept = LURK_MAX_NAME - HASH_DIGITS;
    while (((unsigned char)whole[kept] & 0xc0) == 0x80) kept--;
    snprintf(whole + kept, HASH_DIGITS + 1, "%016llx", hash);
  }
  memcpy(name, whole, strlen(whole) + 1);
}

static bool check_start(lks_loader *loader, const lks_node *node, const lks_blueprint *plan) {
  const lurk_scene_kind *kind = &lks_kinds(loader->scene)[plan->kind_number].listed;
  return lurk_get_state_name(lurk_get_chart(loader->world, plan->kind), 1) ||
         LKS_FAIL(loader, node,
                  "the kind \"%.60s\" has no state but \"dead\"; give it some, as in "
                  "\"states\": {\"idle\": \"idle\"}",
                  kind->name);
}

bool lks_read_blueprint(lks_loader *loader, const lks_node *kinds, const lks_node *node,
                        const char *name, const lks_form *form, lks_blueprint *plan) {
  lineage line;
  if (!trace(loader, kinds, node, &line)) return false;
  bool is_stock = line.count == 1 && line.stock;
  if (is_stock ? !read_stock(loader, kinds, line.stock, plan) : !read_kinds(loader, &line, 1, plan))
    return false;
  if (!plan->kind || !lks_changes_brain(node))
    return lks_read_layer(loader, node, form, plan) &&
           (!plan->kind || check_start(loader, node, plan));
  char own[LURK_MAX_NAME + 1];
  name_own_kind(lurk_get_kind_name(loader->world, plan->kind), name, own);
  return derive(loader, node, own, NULL, form, plan) && check_start(loader, node, plan);
}
