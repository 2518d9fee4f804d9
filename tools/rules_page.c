// Prints docs/kinds/rules.md, the rules of every stock kind, from the kinds themselves.
#include "lurk/lurk.h"

#include <stdio.h>
#include <stdlib.h>

static const char introduction[] =
    "# The stock kinds' rules\n"
    "\n"
    "Each kind's rules, in the order that they are tested. `make docs` writes this page from the\n"
    "library. [Enemies](../enemies.md#facts) explains the facts. Lethal damage needs no rule: the\n"
    "world itself sends a brain to `dead`.\n";

static void print_rules(const char *name, const lurk_chart *chart) {
  lurk_rule rule;
  for (uint32_t i = 0; lurk_get_rule(chart, i, &rule); i++) {
    if (i == 0) printf("\n## %s\n\n| Priority | From | To | When |\n|---|---|---|---|\n", name);
    printf("| %d | %s | %s | `%s` |\n", (int)rule.priority, rule.from, rule.to, rule.when);
  }
}

int main(void) {
  lurk_world_def def = lurk_default_world();
  lurk_world *world;
  lurk_status status = lurk_create_world(&def, &world, NULL);
  fputs(introduction, stdout);
  for (uint32_t i = 0; status == LURK_OK && lurk_get_stock_kind_name(i); i++) {
    const char *name = lurk_get_stock_kind_name(i);
    lurk_id kind;
    status = lurk_add_stock_kind(world, name, name, &kind);
    if (status == LURK_OK) print_rules(name, lurk_get_chart(world, kind));
  }
  lurk_destroy_world(world);
  return status == LURK_OK && fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
