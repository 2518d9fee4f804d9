// Adding, removing and listing a chart's rules.
#include "base/fields.h"
#include "base/text.h"
#include "machine/chart.h"

static bool comes_before(const lurk_chart *chart, const lk_rule *a, const lk_rule *b) {
  if (lk_is_terminal(chart, a->to) != lk_is_terminal(chart, b->to))
    return lk_is_terminal(chart, a->to);
  return a->priority != b->priority ? a->priority > b->priority : a->age < b->age;
}

// They are all but in order already.
void lk_order_rules(lurk_chart *chart) {
  lk_rule *rules = chart->rules.at;
  for (uint32_t i = 1; i < chart->rules.count; i++) {
    for (uint32_t k = i; k > 0 && comes_before(chart, &rules[k], &rules[k - 1]); k--) {
      lk_rule earlier = rules[k];
      rules[k] = rules[k - 1];
      rules[k - 1] = earlier;
    }
  }
}

bool lk_index_chart(lurk_chart *chart) {
  chart->exits.count = 0;
  chart->minds_friends = false;
  for (uint32_t state = 0; state < chart->states.count; state++) {
    chart->minds_friends |= lk_minds_friends(chart, state);
    if (!lk_reserve_more(chart->context, chart->exits, chart->rules.count)) return false;
    chart->states.at[state].first_exit = chart->exits.count;
    for (uint32_t i = 0; i < chart->rules.count; i++)
      if (lk_has_state(&chart->rules.at[i].from, state)) lk_push(chart->exits, i);
    chart->states.at[state].exit_end = chart->exits.count;
  }
  return true;
}

static lurk_status read_ends(lurk_chart *chart, const char *from, const char *to, lk_rule *rule) {
  uint32_t index;
  LK_TRY(lk_check_changeable(chart));
  LK_TRY(lk_read_states(chart, from, &rule->from));
  LK_TRY(lk_check_given(chart->context, "to", to));
  LK_TRY(lk_find_state(chart, lk_word_of(to), &index));
  rule->to = (uint8_t)index;
  return LURK_OK;
}

lurk_status lurk_add_rule(lurk_chart *chart, const char *from, const char *to, const char *when,
                          int32_t priority, const char *reason) {
  lk_rule rule = {.priority = priority};
  LK_TRY(read_ends(chart, from, to, &rule));
  LK_TRY(lk_read_condition(chart, when, &rule));
  lk_context *context = chart->context;
  if (chart->rules.count == LURK_MAX_RULES)
    return lk_fail(context, LURK_ERROR_LIMIT, "a chart holds at most %d rules", LURK_MAX_RULES);
  if (!lk_reserve_more(context, chart->rules, 1) || !lk_copy_name(context, when, &rule.when) ||
      !lk_copy_name(context, reason, &rule.reason)) {
    lk_release(context, rule.when);
    return lk_out_of_memory(context);
  }
  rule.age = chart->rules_added++;
  lk_push(chart->rules, rule);
  lk_order_rules(chart);
  return LURK_OK;
}

// Takes some states out of a set. True if it had any of them.
static bool take_out(lk_state_set *set, const lk_state_set *taken) {
  uint32_t shared = 0;
  for (size_t i = 0; i < LK_COUNT(set->words); i++) {
    shared |= set->words[i] & taken->words[i];
    set->words[i] &= ~taken->words[i];
  }
  set->is_any &= !taken->is_any;
  return shared != 0;
}

static bool is_empty(const lk_state_set *set) {
  uint32_t any = 0;
  for (size_t i = 0; i < LK_COUNT(set->words); i++) any |= set->words[i];
  return any == 0;
}

lurk_status lurk_remove_rules(lurk_chart *chart, const char *from, const char *to) {
  lk_rule unwanted;
  LK_TRY(read_ends(chart, from, to, &unwanted));
  bool found = false;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < chart->rules.count; i++) {
    lk_rule rule = chart->rules.at[i];
    if (rule.to == unwanted.to) found |= take_out(&rule.from, &unwanted.from);
    if (is_empty(&rule.from)) {
      lk_release(chart->context, rule.when);
      lk_release(chart->context, rule.reason);
    } else {
      chart->rules.at[kept++] = rule;
    }
  }
  chart->rules.count = kept;
  if (found) return LURK_OK;
  return lk_refuse(chart->context, "no rule leads from \"%.200s\" to \"%s\"", from, to);
}

static void write_states(const lurk_chart *chart, const lk_state_set *set, char *text) {
  const char *joint = set->is_any ? " but " : "";
  lk_format(text, "%s", set->is_any ? "any" : "");
  for (uint32_t i = 0; i < chart->states.count; i++) {
    if (lk_has_state(set, i) == set->is_any) continue;
    lk_append(text, "%s%s", joint, chart->states.at[i].name);
    joint = ", ";
  }
}

bool lurk_get_rule_sized(const lurk_chart *chart, uint32_t index, lurk_rule *rule, size_t size) {
  if (!chart || !rule || index >= chart->rules.count) return false;
  const lk_rule *own = &chart->rules.at[index];
  lurk_rule whole = {.to = chart->states.at[own->to].name,
                     .when = own->when,
                     .reason = own->reason,
                     .priority = own->priority};
  write_states(chart, &own->from, whole.from);
  lk_copy_result(rule, size, &whole, sizeof whole);
  return true;
}
