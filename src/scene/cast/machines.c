// State machines assembled in a file, from stock states and rules.
#include "blueprint.h"
#include "text/spelling.h"

#include <string.h>

#define SEPARATORS " \t\r\n,<>=!"

typedef const char *name_fn(const lurk_chart *chart, uint32_t index);

static const char *stock_state_name(const lurk_chart *chart, uint32_t index) {
  (void)chart;
  return lurk_get_stock_state_name(index);
}

// The index of a name, or the number of names if it is not one of them.
static uint32_t index_of(name_fn *name_at, const lurk_chart *chart, const char *name) {
  uint32_t i = 0;
  while (name_at(chart, i) && strcmp(name_at(chart, i), name) != 0) i++;
  return i;
}

static bool check_name(lks_loader *loader, const lks_node *node, const char *noun, name_fn *name_at,
                       const lurk_chart *chart, const char *name) {
  if (name_at(chart, index_of(name_at, chart, name))) return true;
  lks_guess guess = {.written = name};
  for (uint32_t i = 0; name_at(chart, i); i++) lks_offer(&guess, name_at(chart, i));
  bool is_unused = name_at == lurk_get_state_name &&
                   lurk_get_stock_state_name(index_of(stock_state_name, NULL, name));
  if (is_unused)
    return LKS_FAIL(loader, node,
                    "this kind has no state \"%s\"; give it \"states\": {\"%s\": \"%s\"}", name,
                    name, name);
  return LKS_FAIL(loader, node, "unknown %s \"%.60s\"; did you mean \"%.60s\"?", noun, name,
                  guess.nearest);
}

bool lks_read_state(lks_loader *loader, const lks_node *node, const lurk_chart *chart,
                    uint32_t *index) {
  const char *name;
  if (!lks_read_name(loader, node, &name)) return false;
  *index = index_of(lurk_get_state_name, chart, name);
  return check_name(loader, node, "state", lurk_get_state_name, chart, name);
}

// Copies out the next word of a rule's text, and moves past it. False at the end.
static bool next_word(const char **text, char word[LURK_MAX_NAME + 1]) {
  const char *start = *text + strspn(*text, SEPARATORS);
  size_t length = strcspn(start, SEPARATORS);
  *text = start + length;
  if (length > LURK_MAX_NAME) length = LURK_MAX_NAME;
  memcpy(word, start, length);
  word[length] = '\0';
  return length > 0;
}

// The core reads the grammar. These two only look for misspelt names, to suggest the right ones.

static bool check_states(lks_loader *loader, const lks_node *node, const lurk_chart *chart,
                         const char *text) {
  char word[LURK_MAX_NAME + 1];
  while (next_word(&text, word))
    if (!lks_is_among(word, (const char *const[]){"any", "but", "and", "or", NULL}) &&
        !check_name(loader, node, "state", lurk_get_state_name, chart, word))
      return false;
  return true;
}

static bool check_facts(lks_loader *loader, const lks_node *node, const lurk_chart *chart,
                        const char *text) {
  char word[LURK_MAX_NAME + 1];
  for (bool is_fact = true; next_word(&text, word);) {
    bool is_joint = strcmp(word, "and") == 0 || strcmp(word, "not") == 0;
    if (is_fact && !is_joint && !check_name(loader, node, "fact", lurk_get_fact_name, chart, word))
      return false;
    is_fact = is_joint;
  }
  return true;
}

// A list of states, as lurk_add_rule reads them.
typedef struct state_list {
  char text[LURK_MAX_STATES * (LURK_MAX_NAME + 1) + 1];
} state_list;

static bool read_from(lks_loader *loader, const lks_node *node, const lurk_chart *chart,
                      state_list *list, const char **from) {
  if (!json_is_array(node->json))
    return lks_read_string(loader, node, from) && check_states(loader, node, chart, *from);
  if (!lks_check_list(loader, node, 1, LURK_MAX_STATES, "states")) return false;
  char *end = list->text;
  for (size_t i = 0; i < json_array_size(node->json); i++) {
    lks_node item = lks_item(node, i);
    const char *name;
    if (!lks_read_name(loader, &item, &name) || !check_states(loader, &item, chart, name))
      return false;
    if (i > 0) *end++ = ',';
    memcpy(end, name, strlen(name) + 1);
    end += strlen(name);
  }
  *from = list->text;
  return true;
}

static bool add_rule(lks_loader *loader, const lks_node *node, lks_blueprint *plan) {
  lurk_chart *chart = lurk_get_chart(loader->world, plan->kind);
  lks_node from = lks_member(node, "from"), to = lks_member(node, "to");
  lks_node when = lks_member(node, "when"), priority = lks_member(node, "priority");
  lks_node reason = lks_member(node, "reason");
  state_list list;
  const char *sources, *condition, *why = NULL;
  uint32_t target;
  double rank = 0;
  return lks_check_form(loader, node, &lks_rule_form) &&
         read_from(loader, &from, chart, &list, &sources) &&
         lks_read_state(loader, &to, chart, &target) &&
         lks_read_string(loader, &when, &condition) &&
         check_facts(loader, &when, chart, condition) &&
         (!priority.json ||
          lks_read_whole(loader, &priority, -LKS_HIGHEST_PRIORITY, LKS_HIGHEST_PRIORITY, &rank)) &&
         (!reason.json || lks_read_reason(loader, &reason, &why)) &&
         lks_accepted(loader, node,
                      lurk_add_rule(chart, sources, lurk_get_state_name(chart, target), condition,
                                    (int32_t)rank, why));
}

static bool remove_rule(lks_loader *loader, const lks_node *node, lks_blueprint *plan) {
  lurk_chart *chart = lurk_get_chart(loader->world, plan->kind);
  lks_node from = lks_member(node, "from"), to = lks_member(node, "to");
  state_list list;
  const char *sources = "any";
  uint32_t target;
  if (!lks_check_form(loader, node, &lks_removed_rule_form) ||
      (from.json && !read_from(loader, &from, chart, &list, &sources)) ||
      !lks_read_state(loader, &to, chart, &target))
    return false;
  plan->machine.wanted[target] = false;
  return lks_accepted(loader, node,
                      lurk_remove_rules(chart, sources, lurk_get_state_name(chart, target)));
}

// Declaring an inherited stored fact again does no harm.
static bool add_fact(lks_loader *loader, const lks_node *node, lks_blueprint *plan) {
  lurk_chart *chart = lurk_get_chart(loader->world, plan->kind);
  lurk_fact_def def = lurk_default_fact();
  const char *name;
  if (!lks_read_name(loader, node, &name)) return false;
  uint32_t index = index_of(lurk_get_fact_name, chart, name);
  if (index < plan->machine.stock_facts)
    return LKS_FAIL(loader, node, "\"%s\" is a stock fact; choose another name", name);
  return lurk_get_fact_name(chart, index) ||
         lks_accepted(loader, node, lurk_add_fact(chart, name, &def));
}

typedef bool read_item_fn(lks_loader *loader, const lks_node *node, lks_blueprint *plan);

static bool read_each(lks_loader *loader, const lks_node *list, const char *noun, size_t most,
                      read_item_fn *read, lks_blueprint *plan) {
  if (list->json && !lks_check_list(loader, list, 0, most, noun)) return false;
  for (size_t i = 0; i < json_array_size(list->json); i++) {
    lks_node item = lks_item(list, i);
    if (!read(loader, &item, plan)) return false;
  }
  return true;
}

static bool is_terminal(lurk_chart *chart, uint32_t state) {
  lurk_state_def def = lurk_default_state();
  lurk_find_state(chart, lurk_get_state_name(chart, state), &def);
  return def.terminal;
}

static bool put_state(lks_loader *loader, const lks_node *node, lks_blueprint *plan) {
  lurk_chart *chart = lurk_get_chart(loader->world, plan->kind);
  lurk_state_def def = lurk_default_state();
  const char *stock;
  if (!lks_read_name(loader, node, &stock) ||
      !check_name(loader, node, "stock state", stock_state_name, NULL, stock))
    return false;
  lurk_find_stock_state(stock, &def);
  uint32_t index = index_of(lurk_get_state_name, chart, node->key);
  bool is_new = !lurk_get_state_name(chart, index);
  if (!lks_accepted(loader, node,
                    (is_new ? lurk_add_state : lurk_swap_state)(chart, node->key, &def)))
    return false;
  plan->machine.wanted[index] = true;
  return true;
}

static bool read_states(lks_loader *loader, const lks_node *node, lks_blueprint *plan) {
  if (node->json && !json_is_object(node->json))
    return lks_expected(loader, node, "an object such as {\"flee\": \"retreat\"}");
  for (void *at = json_object_iter(node->json); at; at = json_object_iter_next(node->json, at)) {
    lks_node state = lks_member(node, json_object_iter_key(at));
    if (!put_state(loader, &state, plan)) return false;
  }
  return true;
}

// A kind that is still blank starts in "dead". The order of "states" must not choose its start, as
// formatters sort keys.
static bool choose_start(lks_loader *loader, const lks_node *node, lurk_chart *chart,
                         uint32_t *start) {
  uint32_t choices = 0;
  for (uint32_t i = 0; lurk_get_state_name(chart, i); i++) {
    if (is_terminal(chart, i)) continue;
    *start = i;
    choices++;
  }
  return choices <= 1 || lks_expected(loader, node, "the name of the state to start in");
}

static bool read_start(lks_loader *loader, const lks_node *node, lks_blueprint *plan) {
  lurk_chart *chart = lurk_get_chart(loader->world, plan->kind);
  uint32_t *start = &plan->machine.start;
  if (!node->json)
    return plan->machine.has_start || !is_terminal(chart, *start) ||
           choose_start(loader, node, chart, start);
  plan->machine.has_start = true;
  return lks_read_state(loader, node, chart, start) &&
         lks_accepted(loader, node, lurk_set_start(chart, lurk_get_state_name(chart, *start)));
}

bool lks_read_machine(lks_loader *loader, const lks_node *node, lks_blueprint *plan) {
  lks_node states = lks_member(node, "states"), start = lks_member(node, "start");
  lks_node facts = lks_member(node, "facts"), rules = lks_member(node, "rules");
  lks_node removed = lks_member(node, "remove_rules");
  return read_states(loader, &states, plan) && read_start(loader, &start, plan) &&
         read_each(loader, &facts, "names", LURK_MAX_FACTS, add_fact, plan) &&
         read_each(loader, &removed, "rules", LURK_MAX_RULES, remove_rule, plan) &&
         read_each(loader, &rules, "rules", LURK_MAX_RULES, add_rule, plan);
}

static bool starts_from_any_of(const lurk_chart *chart, const lurk_rule *rule,
                               const bool *reached) {
  char word[LURK_MAX_NAME + 1];
  bool named[LURK_MAX_STATES + 1] = {false}, is_any = false;
  for (const char *text = rule->from; next_word(&text, word);) {
    is_any |= strcmp(word, "any") == 0;
    named[index_of(lurk_get_state_name, chart, word)] = true;
  }
  for (uint32_t i = 0; lurk_get_state_name(chart, i); i++)
    if (reached[i] && named[i] != is_any) return true;
  return false;
}

static void follow_rules(const lurk_chart *chart, bool *reached) {
  for (bool grew = true; grew;) {
    grew = false;
    lurk_rule rule;
    for (uint32_t i = 0; lurk_get_rule(chart, i, &rule); i++) {
      uint32_t to = index_of(lurk_get_state_name, chart, rule.to);
      if (!reached[to] && starts_from_any_of(chart, &rule, reached)) grew = reached[to] = true;
    }
  }
}

static bool warn_of_unreached(lks_loader *loader, const lks_kind *kind) {
  if (!memchr(kind->machine.wanted, true, sizeof kind->machine.wanted)) return true;
  const lurk_chart *chart = lurk_get_chart(loader->world, kind->listed.id);
  bool reached[LURK_MAX_STATES + 1] = {false};
  memcpy(reached, kind->requested, sizeof kind->requested);
  reached[kind->machine.start] = true;
  // An enemy that would start idle, and has a route, starts on that instead.
  if (strcmp(kind->listed.start, "idle") == 0 && kind->has_route)
    reached[index_of(lurk_get_state_name, chart, "patrol")] = true;
  follow_rules(chart, reached);
  reached[index_of(lurk_get_state_name, chart, "dead")] = true;
  for (uint32_t i = 0; lurk_get_state_name(chart, i); i++)
    if (kind->machine.wanted[i] && !reached[i] &&
        !lks_warn(loader, loader->scene->path,
                  "kind \"%.60s\": nothing leads to the state \"%.60s\"; add a rule to it from a "
                  "state that is reached",
                  kind->listed.name, lurk_get_state_name(chart, i)))
      return false;
  return true;
}

// A kind that is only a base may leave its rules to those that derive from it.
bool lks_warn_of_unreached_states(lks_loader *loader) {
  for (uint32_t i = 0; i < loader->scene->info.kind_count; i++) {
    const lks_kind *kind = &lks_kinds(loader->scene)[i];
    if ((kind->listed.actor_count > 0 || !kind->is_base) && !warn_of_unreached(loader, kind))
      return false;
  }
  return true;
}
