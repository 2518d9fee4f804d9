// Making charts, and their states and facts.
#include "machine/chart.h"

#include "base/fields.h"
#include "base/members.h"
#include "base/text.h"

#include <string.h>

// A chart with no world keeps its own context.
typedef struct lone_chart {
  lurk_chart chart;
  lk_context context;
} lone_chart;

lk_word lk_word_of(const char *text) {
  return (lk_word){text ? text : "", text ? strlen(text) : 0};
}

bool lk_word_is(lk_word word, const char *text) {
  return strncmp(text, word.text, word.length) == 0 && text[word.length] == 0;
}

const char *lurk_get_state_name(const lurk_chart *chart, uint32_t index) {
  return chart && index < chart->states.count ? chart->states.at[index].name : NULL;
}

const char *lurk_get_fact_name(const lurk_chart *chart, uint32_t index) {
  return chart && index < chart->facts.count ? chart->facts.at[index].name : NULL;
}

typedef const char *lister(const lurk_chart *chart, uint32_t index);

static uint32_t index_of(const lurk_chart *chart, lister *list, lk_word name) {
  for (uint32_t i = 0; list(chart, i); i++)
    if (lk_word_is(name, list(chart, i))) return i;
  return LK_NO_STATE;
}

uint32_t lk_index_of_state(const lurk_chart *chart, lk_word name) {
  return index_of(chart, lurk_get_state_name, name);
}

static lurk_status find(lurk_chart *chart, lister *list, const char *noun, lk_word name,
                        uint32_t *index) {
  *index = index_of(chart, list, name);
  if (*index != LK_NO_STATE) return LURK_OK;
  char known[LURK_TEXT_SIZE] = "";
  for (uint32_t i = 0; list(chart, i); i++) lk_append(known, "%s%s", i ? ", " : "", list(chart, i));
  int shown = name.length > LURK_MAX_NAME ? LURK_MAX_NAME : (int)name.length;
  return lk_refuse(chart->context, "there is no %s \"%.*s\"; the %ss are %s", noun, shown,
                   name.text, noun, *known ? known : "none");
}

lurk_status lk_find_state(lurk_chart *chart, lk_word name, uint32_t *index) {
  return find(chart, lurk_get_state_name, "state", name, index);
}

lurk_status lk_find_fact(lurk_chart *chart, lk_word name, uint32_t *index) {
  return find(chart, lurk_get_fact_name, "fact", name, index);
}

// Replaces a def with one whose members are the chart's own copy. False if memory ran out.
static bool keep_def(lurk_chart *chart, lurk_state_def *kept, lurk_state_def def) {
  const lurk_member *given = def.members;
  def.members = NULL;
  if (def.member_count > 0 &&
      !(def.members = lk_duplicate(chart->context, given, def.member_count, sizeof *given)))
    return false;
  lk_release(chart->context, (void *)kept->members);
  *kept = def;
  return true;
}

static bool push_state(lurk_chart *chart, const char *name, lurk_state_def def) {
  lk_state state = {0};
  if (!lk_reserve_more(chart->context, chart->states, 1) ||
      !lk_copy_name(chart->context, name, &state.name) || !keep_def(chart, &state.def, def)) {
    lk_release(chart->context, state.name);
    return false;
  }
  lk_push(chart->states, state);
  return true;
}

static bool push_fact(lurk_chart *chart, const char *name, lurk_fact_def def) {
  lk_fact fact = {.def = def};
  if (!lk_reserve_more(chart->context, chart->facts, 1) ||
      !lk_copy_name(chart->context, name, &fact.name))
    return false;
  lk_push(chart->facts, fact);
  return true;
}

static bool copy_parts(lurk_chart *chart, const lurk_chart *base) {
  lk_context *context = chart->context;
  chart->start = base->start;
  chart->rules_added = base->rules_added;
  bool fits = keep_def(chart, &chart->root, base->root) &&
              lk_reserve(context, chart->rules, base->rules.count);
  for (uint32_t i = 0; fits && i < base->states.count; i++)
    fits = push_state(chart, base->states.at[i].name, base->states.at[i].def);
  for (uint32_t i = 0; fits && i < base->facts.count; i++)
    fits = push_fact(chart, base->facts.at[i].name, base->facts.at[i].def);
  for (uint32_t i = 0; fits && i < base->rules.count; i++) {
    lk_rule rule = base->rules.at[i];
    rule.reason = NULL;
    fits = lk_copy_name(context, base->rules.at[i].when, &rule.when) &&
           lk_copy_name(context, base->rules.at[i].reason, &rule.reason);
    lk_push(chart->rules, rule);
  }
  return fits;
}

static bool furnish(lurk_chart *chart) {
  chart->root = lurk_default_state();
  chart->start = LK_NO_STATE;
  return push_fact(chart, "time", (lurk_fact_def){0}) &&
         push_fact(chart, "done", (lurk_fact_def){0});
}

lurk_chart *lk_make_chart(lk_context *context, lk_host *host, const lurk_chart *base) {
  lurk_chart *chart =
      lk_allocate_zeroed(context, 1, host ? sizeof(lurk_chart) : sizeof(lone_chart));
  if (!chart) return NULL;
  chart->context = host ? context : &((lone_chart *)chart)->context;
  chart->host = host;
  *chart->context = *context;
  if (base ? copy_parts(chart, base) : furnish(chart)) return chart;
  lk_free_chart(chart);
  return NULL;
}

void lk_free_chart(lurk_chart *chart) {
  if (!chart) return;
  lk_context context = *chart->context;
  for (uint32_t i = 0; i < chart->states.count; i++) {
    lk_release(&context, chart->states.at[i].name);
    lk_release(&context, (void *)chart->states.at[i].def.members);
  }
  for (uint32_t i = 0; i < chart->facts.count; i++) lk_release(&context, chart->facts.at[i].name);
  for (uint32_t i = 0; i < chart->rules.count; i++) {
    lk_release(&context, chart->rules.at[i].when);
    lk_release(&context, chart->rules.at[i].reason);
  }
  void *const blocks[] = {(void *)chart->root.members,
                          chart->states.at,
                          chart->facts.at,
                          chart->rules.at,
                          chart->exits.at,
                          chart};
  for (size_t i = 0; i < LK_COUNT(blocks); i++) lk_release(&context, blocks[i]);
}

static lurk_status create(lk_context *context, const lurk_chart_def *given, lurk_chart **chart) {
  LK_TRY(lk_check_given(context, "chart", chart));
  *chart = NULL;
  lurk_chart_def def = lurk_default_chart();
  if (given) LK_TRY(lk_read_def((lk_def_reader){context, 1}, LURK_DEF_CHART, given, &def));
  context->log = def.log;
  context->user = def.context;
  if (!def.allocate != !def.release)
    return lk_refuse(context, "chart.allocate and chart.release must be given together");
  context->allocate = def.allocate;
  context->release = def.release;
  *chart = lk_make_chart(context, NULL, NULL);
  return *chart ? LURK_OK : lk_out_of_memory(context);
}

lurk_status lurk_create_chart(const lurk_chart_def *def, lurk_chart **chart, lurk_message *error) {
  lk_context context = {0};
  lurk_status status = create(&context, def, chart);
  if (error) *error = context.error;
  return status;
}

lurk_status lk_check_changeable(lurk_chart *chart) {
  if (!chart) return LURK_ERROR_ARGUMENT;
  if (chart->machine_count == 0) return LURK_OK;
  return lk_fail(chart->context, LURK_ERROR_BUSY,
                 "the chart cannot change while a machine uses it (it has %u)",
                 (unsigned)chart->machine_count);
}

lurk_status lurk_destroy_chart(lurk_chart *chart) {
  if (!chart) return LURK_OK;
  if (chart->host) return lk_refuse(chart->context, "a kind's chart goes with lurk_remove_kind");
  LK_TRY(lk_check_changeable(chart));
  lk_free_chart(chart);
  return LURK_OK;
}

const char *lurk_get_chart_error(const lurk_chart *chart) {
  return chart ? chart->context->error.text : "chart is null";
}

static lurk_status check_members(lk_context *context, const lurk_state_def *def) {
  if (def->member_count > 0) LK_TRY(lk_check_given(context, "state.members", def->members));
  for (unsigned i = 0; i < def->member_count; i++) {
    const lurk_member *member = &def->members[i];
    if (!member->name[0] || !memchr(member->name, 0, sizeof member->name))
      return lk_refuse(context, "state.members[%u] needs a name of 1 to %zu bytes", i,
                       sizeof member->name - 1);
    if (member->type > LURK_MEMBER_DOUBLE)
      return lk_refuse(context, "the member \"%s\" has no known type", member->name);
    if (member->offset + (uint64_t)member->count * lk_member_width(member->type) > def->data_size)
      return lk_refuse(context, "the member \"%s\" ends past state.data_size", member->name);
    for (unsigned k = 0; k < i; k++)
      if (strcmp(def->members[k].name, member->name) == 0)
        return lk_refuse(context, "two members are called \"%s\"", member->name);
  }
  return LURK_OK;
}

static lurk_status read_state(lurk_chart *chart, const char *name, const lurk_state_def *given,
                              lurk_state_def *def) {
  *def = lurk_default_state();
  if (given) LK_TRY(lk_read_def((lk_def_reader){chart->context, 1}, LURK_DEF_STATE, given, def));
  def->terminal |= chart->host && strcmp(name, LK_DEAD) == 0;
  return check_members(chart->context, def);
}

static lurk_status check_new(lurk_chart *chart, lister *list, const char *noun, const char *name,
                             uint32_t most) {
  LK_TRY(lk_check_changeable(chart));
  LK_TRY(lk_check_word(chart, noun, name));
  if (index_of(chart, list, lk_word_of(name)) != LK_NO_STATE)
    return lk_refuse(chart->context, "there is already a %s \"%s\"", noun, name);
  if (!list(chart, most - 1)) return LURK_OK;
  return lk_fail(chart->context, LURK_ERROR_LIMIT, "a chart holds at most %u %ss", (unsigned)most,
                 noun);
}

lurk_status lurk_add_state(lurk_chart *chart, const char *name, const lurk_state_def *def) {
  lurk_state_def whole;
  LK_TRY(check_new(chart, lurk_get_state_name, "state", name, LURK_MAX_STATES));
  LK_TRY(read_state(chart, name, def, &whole));
  return push_state(chart, name, whole) ? LURK_OK : lk_out_of_memory(chart->context);
}

lurk_status lurk_swap_state(lurk_chart *chart, const char *name, const lurk_state_def *def) {
  lurk_state_def whole;
  uint32_t index;
  LK_TRY(lk_check_changeable(chart));
  LK_TRY(lk_find_state(chart, lk_word_of(name), &index));
  LK_TRY(read_state(chart, chart->states.at[index].name, def, &whole));
  if (!keep_def(chart, &chart->states.at[index].def, whole))
    return lk_out_of_memory(chart->context);
  lk_order_rules(chart);
  return LURK_OK;
}

lurk_status lurk_find_state_sized(lurk_chart *chart, const char *name, lurk_state_def *def,
                                  size_t size) {
  if (!chart) return LURK_ERROR_ARGUMENT;
  uint32_t index = 0;
  if (name) LK_TRY(lk_find_state(chart, lk_word_of(name), &index));
  return lk_write_def(chart->context, LURK_DEF_STATE,
                      name ? &chart->states.at[index].def : &chart->root, def, size);
}

lurk_status lurk_set_start(lurk_chart *chart, const char *name) {
  uint32_t index;
  LK_TRY(lk_check_changeable(chart));
  LK_TRY(lk_find_state(chart, lk_word_of(name), &index));
  chart->start = index;
  return LURK_OK;
}

lurk_status lurk_set_root(lurk_chart *chart, const lurk_state_def *def) {
  lurk_state_def whole;
  LK_TRY(lk_check_changeable(chart));
  LK_TRY(read_state(chart, "", def, &whole));
  if (whole.terminal) return lk_refuse(chart->context, "state.terminal means nothing in a root");
  return keep_def(chart, &chart->root, whole) ? LURK_OK : lk_out_of_memory(chart->context);
}

lurk_status lurk_add_fact(lurk_chart *chart, const char *name, const lurk_fact_def *def) {
  lurk_fact_def whole = lurk_default_fact();
  LK_TRY(check_new(chart, lurk_get_fact_name, "fact", name, LURK_MAX_FACTS));
  if (def) LK_TRY(lk_read_def((lk_def_reader){chart->context, 1}, LURK_DEF_FACT, def, &whole));
  return push_fact(chart, name, whole) ? LURK_OK : lk_out_of_memory(chart->context);
}
