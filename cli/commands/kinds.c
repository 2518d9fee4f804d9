// A scene's kinds and their machines, in words.
#include "kinds.h"

#include "print.h"

#include <string.h>

enum { MOST_LISTED = 50 };

// The stock state that state number `index` is, or "".
static const char *stock_name_of(lurk_chart *chart, uint32_t index) {
  lurk_state_def own = lurk_default_state(), stock = lurk_default_state();
  lurk_find_state(chart, lurk_get_state_name(chart, index), &own);
  for (uint32_t i = 0; lurk_find_stock_state(lurk_get_stock_state_name(i), &stock); i++)
    if (stock.context == own.context) return lurk_get_stock_state_name(i);
  return "";
}

// Either may be null.
static bool same_text(const char *a, const char *b) { return a && b ? strcmp(a, b) == 0 : a == b; }

static bool same_rules(const lurk_chart *a, const lurk_chart *b) {
  lurk_rule x, y;
  uint32_t i = 0;
  for (; lurk_get_rule(a, i, &x); i++)
    if (!lurk_get_rule(b, i, &y) || !same_text(x.from, y.from) || !same_text(x.to, y.to) ||
        !same_text(x.when, y.when) || !same_text(x.reason, y.reason) || x.priority != y.priority)
      return false;
  return !lurk_get_rule(b, i, &y);
}

static void print_states(lurk_chart *chart, const char *start) {
  fputs("    states: ", stdout);
  for (uint32_t i = 0; lurk_get_state_name(chart, i); i++) {
    const char *name = lurk_get_state_name(chart, i), *stock = stock_name_of(chart, i);
    if (i > 0) fputs(", ", stdout);
    print_text(stdout, name);
    if (strcmp(name, stock) != 0) printf(" (%s)", stock);
  }
  fputs("\n    start: ", stdout);
  print_text(stdout, start);
  putchar('\n');
}

static void print_rule(const lurk_rule *rule) {
  printf("    %4d  ", rule->priority);
  print_text(stdout, rule->from);
  fputs(" -> ", stdout);
  print_text(stdout, rule->to);
  fputs(" when ", stdout);
  print_text(stdout, rule->when);
  putchar('\n');
}

static void print_rules(const session *s, uint32_t index, const lurk_chart *chart) {
  lurk_rule rule;
  lurk_scene_kind earlier;
  if (!lurk_get_rule(chart, 0, &rule)) return;
  for (uint32_t i = 0; i < index && lurk_get_scene_kind(s->scene, i, &earlier); i++) {
    if (!same_rules(chart, lurk_get_chart(s->world, earlier.id))) continue;
    fputs("    rules: those of ", stdout);
    print_text(stdout, earlier.name);
    putchar('\n');
    return;
  }
  puts("    rules, by priority:");
  for (uint32_t i = 0; lurk_get_rule(chart, i, &rule); i++) print_rule(&rule);
}

static void print_kind(const session *s, uint32_t index, const lurk_scene_kind *kind) {
  lurk_chart *chart = lurk_get_chart(s->world, kind->id);
  fputs("  ", stdout);
  print_text(stdout, kind->name);
  bool is_stock = strcmp(kind->name, kind->base) == 0;
  fputs(is_stock ? ": stock" : ": from ", stdout);
  if (!is_stock) print_text(stdout, kind->base);
  printf(", %u actor%s\n", kind->actor_count, plural(kind->actor_count));
  print_states(chart, kind->start);
  print_rules(s, index, chart);
}

void print_kinds(const session *s) {
  if (s->info.kind_count) printf("kinds: %u\n", s->info.kind_count);
  lurk_scene_kind kind;
  for (uint32_t i = 0; i < MOST_LISTED && lurk_get_scene_kind(s->scene, i, &kind); i++)
    print_kind(s, i, &kind);
  if (s->info.kind_count > MOST_LISTED) printf("  and %u more\n", s->info.kind_count - MOST_LISTED);
}
