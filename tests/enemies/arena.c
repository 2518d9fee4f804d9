#include "arena.h"

unsigned quirks;
lurk_id kind;
tally told;

void clear_tally(void) { memset(&told, 0, sizeof told); }

void with_quirks(unsigned allowed, void (*check)(void)) {
  for (unsigned mix = 0; mix <= allowed; mix++) {
    if (mix & ~allowed) continue;
    restart();
    quirks = mix;
    check();
  }
  quirks = 0;
}

int finish_fight(void **state) {
  if (quirks) print_error("With quirks %u\n", quirks);
  quirks = 0;
  return finish_case(state);
}

static void explain_failure(const char *file, int line) {
  print_error("It is in %s at %.2f s, after: %s\n", state_of(guard), lurk_get_time(world),
              told.story);
  _fail(file, line);
}

void open_arena(const char *stock) {
  navmesh = quirks & NO_NAVMESH ? LURK_NONE : add_floor(-30, -30, 30, 30, BODY);
  kind = stock_kind(stock);
  if (quirks & GLANCES) TUNE(kind, sight, interval, GLANCE);
  if (quirks & TURNS_SLOWLY) TUNE(kind, movement, turn_rate, SLOW_TURN);
  if (quirks & HOST_MOVES) TUNE(kind, movement, host_moves, true);
}

void sharpen_senses(lurk_id of_kind) {
  assert_ok(lurk_remove_settings(world, of_kind, LURK_DEF_AWARENESS));
  TUNE(of_kind, hearing, walls, false);
}

lurk_id spawn(lurk_id of_kind, lurk_vec3 position, uint32_t team) {
  lurk_spawn_def def = lurk_default_spawn(world);
  def.kind = of_kind;
  def.user = GUARD_USER;
  def.position = position;
  def.facing = towards(1, 0, 0);
  def.team = team;
  lurk_id id = LURK_NONE;
  assert_ok(lurk_spawn(world, &def, &id));
  return id;
}

void enter_arena(double player_x, double player_y) {
  guard = spawn(kind, at(0, 0), GUARDS);
  player = add_actor(player_x, player_y, PLAYERS);
  SET_ACTOR(player, user, PLAYER_USER);
  give_health(player, 1000);
  clear_tally();
}

void stage(const char *stock, double player_x, double player_y) {
  open_arena(stock);
  enter_arena(player_x, player_y);
}

void play_tick(void) {
  tick();
  if (lurk_exists(world, guard) && movement_def(guard).host_moves) follow_intent(guard, TICK);
  lurk_event event;
  for (uint32_t i = 0; lurk_get_events(world, i, &event, 1); i++) {
    if (event.actor != guard || event.type >= COUNT(told.count)) continue;
    told.count[event.type]++;
    told.last[event.type] = event;
    told.time[event.type] = lurk_get_time(world);
    if (event.type != LURK_EVENT_STATE) continue;
    size_t used = strlen(told.story);
    (void)snprintf(told.story + used, sizeof told.story - used, "%s%s", used ? " " : "", event.to);
  }
}

void play(double seconds) {
  for (long i = lround(seconds / TICK); i > 0; i--) play_tick();
}

double check_await(const char *state, double seconds, const char *file, int line) {
  for (long ticks = 1; ticks <= lround(seconds / TICK); ticks++) {
    play_tick();
    if (strcmp(state_of(guard), state) == 0) return (double)ticks * TICK;
  }
  print_error("It did not reach %s\n", state);
  explain_failure(file, line);
  return 0;
}

double check_await_event(lurk_event_type type, double seconds, const char *file, int line) {
  int before = told.count[type];
  for (long ticks = 1; ticks <= lround(seconds / TICK); ticks++) {
    play_tick();
    if (told.count[type] > before) return (double)ticks * TICK;
  }
  print_error("No %s came\n", lurk_event_name(type));
  explain_failure(file, line);
  return 0;
}

void wound(lurk_id victim, lurk_id attacker, float amount) {
  lurk_damage_def def = lurk_default_damage(world);
  def.victim = victim;
  def.attacker = attacker;
  def.from = position_of(attacker ? attacker : victim);
  def.amount = amount;
  assert_ok(lurk_deal_damage(world, &def));
}

void slay(lurk_id actor) {
  give_health(actor, 1);
  wound(actor, LURK_NONE, 1);
  tick();
}

void vanish(void) { move_to(player, at(500, 500)); }

bool is_in(lurk_id actor, const char *state) {
  return lurk_exists(world, actor) && strcmp(state_of(actor), state) == 0;
}

lurk_vitals vitals_of(lurk_id actor) {
  lurk_vitals vitals;
  assert_ok(lurk_get_vitals(world, actor, &vitals));
  return vitals;
}

lurk_search search_of(lurk_id actor) {
  lurk_search search;
  assert_ok(lurk_get_search(world, actor, &search));
  return search;
}

lurk_focus focus_of(lurk_id actor) {
  lurk_focus focus;
  assert_ok(lurk_get_focus(world, actor, &focus));
  return focus;
}

lurk_machine_info brain_of(lurk_id actor) {
  lurk_machine_info info;
  assert_ok(lurk_get_machine(lurk_get_brain(world, actor), &info));
  return info;
}

double metres_to(lurk_vec3 point) {
  return distance_between(position_of(guard), point) / place.scale;
}

double degrees_off(double x, double y) {
  lurk_vec3 facing = actor_def(guard).facing, zero = {0, 0, 0};
  double ahead = metres_along(towards(x, y, 0), zero, facing);
  double aside = metres_along(towards(-y, x, 0), zero, facing);
  return ahead == 0 && aside == 0 ? NAN : atan2(fabs(aside), ahead) / RADIANS_PER_DEGREE;
}
