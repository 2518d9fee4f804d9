#include "squad.h"

lurk_id squad[SQUAD];
int calls[SQUAD];

lurk_alertness alertness_of(lurk_id actor) {
  uint32_t alertness;
  assert_ok(lurk_get_alertness(world, actor, &alertness));
  return alertness;
}

void open_even_arena(const char *stock, float seconds) {
  open_arena(stock);
  lurk_awareness_def def = lurk_default_awareness(world);
  def.rise_time = seconds;
  def.far_share = def.edge_share = def.alert_gain = 1;
  assert_ok(lurk_set_settings(world, kind, &def));
}

void add_squad(double spacing) {
  static const char *const names[SQUAD] = {"Ann", "Bob", "Cat", "Dan", "Eve"};
  for (int i = 0; i < SQUAD; i++) {
    squad[i] = i ? spawn(kind, at(-spacing * i, 0), GUARDS) : guard;
    SET_ACTOR(squad[i], name, names[i]);
    if (i) face(squad[i], 0, 1);
    calls[i] = 0;
  }
}

void play_squad(double seconds) {
  for (long ticks = lround(seconds / TICK); ticks > 0; ticks--) {
    play_tick();
    lurk_event event;
    for (uint32_t k = 0; lurk_get_events(world, k, &event, 1); k++)
      for (int i = 0; i < SQUAD; i++)
        calls[i] += event.type == LURK_EVENT_CALLED && event.actor == squad[i];
  }
}

void assert_squad(const char *states) {
  char text[SQUAD * 16] = "";
  for (int i = 0; i < SQUAD; i++)
    (void)snprintf(text + strlen(text), 16, "%s%s", i ? " " : "", state_of(squad[i]));
  assert_string_equal(text, states);
}

lurk_id post_lookout(double x) {
  lurk_id lookout = spawn(kind, at(x - 3, 1), GUARDS);
  assert_ok(lurk_suspend_brain(world, lookout, true));
  play(0.1);
  return lookout;
}
