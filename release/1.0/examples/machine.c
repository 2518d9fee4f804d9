// A state machine with no world: a door that opens for a visitor, and stays open for at least 2 s.
#include "lurk/machines.h"

#include <stdio.h>

static void print_history(lurk_machine *door) {
  lurk_transition history[LURK_HISTORY_LENGTH];
  uint32_t count = 0;
  lurk_get_history(door, history, LURK_HISTORY_LENGTH, &count);
  while (count-- > 0)
    printf("%.2f s: %s to %s (%s)\n", history[count].time, history[count].from, history[count].to,
           history[count].reason);
}

int main(void) {
  lurk_chart *chart;
  lurk_machine *door;
  if (lurk_create_chart(NULL, &chart, NULL) != LURK_OK) return 1;
  lurk_add_state(chart, "shut", NULL);
  lurk_add_state(chart, "open", NULL);
  lurk_add_fact(chart, "visitor", NULL);
  lurk_add_rule(chart, "shut", "open", "visitor", 0, "someone came");
  lurk_add_rule(chart, "open", "shut", "not visitor and time >= 2", 0, NULL);
  lurk_create_machine(chart, NULL, &door);
  for (int tick = 1; tick <= 300; tick++) {
    lurk_set_fact(door, "visitor", tick >= 60 && tick < 90);
    lurk_step_machine(door, 1.0 / 60);
  }

  print_history(door);
  lurk_destroy_machine(door);
  lurk_destroy_chart(chart);
  return 0;
}
