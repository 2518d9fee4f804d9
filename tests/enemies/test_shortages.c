// A fight allocates nothing once it is steady, and survives any one refused allocation.
#include "arena.h"

enum { MOST = 48 };

static const char *const stocks[] = {"guard", "melee", "ranged", "patroller"};

static struct {
  lurk_id id;
  char state[16];
  int open_windups;
} cast[MOST];
static uint32_t cast_size;
static int hits, blows, deaths;

static void spawn_cast(uint32_t size) {
  cast_size = size;
  hits = blows = deaths = 0;
  for (uint32_t i = 0; i < size; i++) {
    const char *stock = stocks[i / 2 % COUNT(stocks)];
    lurk_spawn_def def = lurk_default_spawn(world);
    if (!lurk_find_kind(world, stock)) RETRY(lurk_add_stock_kind(world, stock, stock, NULL));
    char name[16];
    (void)snprintf(name, sizeof name, "kind%u", (unsigned)(i / 2 % COUNT(stocks)));
    if (!lurk_find_kind(world, name))
      RETRY(lurk_add_kind(world, name, lurk_find_kind(world, stock), NULL));
    def.kind = lurk_find_kind(world, name);
    TUNE(def.kind, health, health, 30);
    TUNE(def.kind, enemy, knows_prey, *stock == 'm');
    TUNE(def.kind, enemy, stagger_damage, *stock == 'r' ? 5 : 50);
    def.user = i;
    def.team = 1 + i % 2;
    def.position = at(i % 2 ? 3 : -3, i * 0.5 - size / 4.0);
    def.facing = towards(i % 2 ? -1 : 1, 0, 0);
    RETRY(lurk_spawn(world, &def, &cast[i].id));
    (void)snprintf(cast[i].state, sizeof cast[i].state, "%s", state_of(cast[i].id));
    cast[i].open_windups = 0;
  }
}

// The events alone must tell the whole story.
static void follow_events(void) {
  lurk_event event;
  for (uint32_t i = 0; lurk_get_events(world, i, &event, 1); i++) {
    uint64_t who = event.actor_user;
    hits += event.type == LURK_EVENT_HIT;
    blows += event.type == LURK_EVENT_DAMAGED;
    deaths += event.type == LURK_EVENT_DIED;
    cast[who].open_windups += (event.type == LURK_EVENT_WINDUP) -
                              (event.type == LURK_EVENT_HIT || event.type == LURK_EVENT_MISS);
    assert_in_range(cast[who].open_windups, 0, 1);
    if (event.type != LURK_EVENT_STATE) continue;
    assert_string_equal(event.from, cast[who].state);
    (void)snprintf(cast[who].state, sizeof cast[who].state, "%s", event.to);
  }
  for (uint32_t i = 0; i < cast_size; i++)
    if (lurk_exists(world, cast[i].id)) assert_string_equal(state_of(cast[i].id), cast[i].state);
}

static void step_or_say_why(void) {
  bool could_fail = heap.requests < heap.refuse;
  lurk_status status = lurk_step(world, 0.1);
  assert_true(status == LURK_OK || (status == LURK_ERROR_MEMORY && could_fail));
  follow_events();
}

static void fight(void) {
  spawn_cast(16);
  for (int i = 0; i < 50; i++) step_or_say_why();
  assert_true(hits >= blows && blows > 10 && deaths > 1);
  for (uint32_t i = 0; i < cast_size; i++) {
    deaths -= vitals_of(cast[i].id).dead;
    assert_int_equal(vitals_of(cast[i].id).dead, strcmp(cast[i].state, "dead") == 0);
    assert_ok(lurk_remove_actor(world, cast[i].id));
  }
  step_or_say_why();
  step_or_say_why();
  assert_int_equal(deaths, 0);
  for (uint32_t i = 0; i < cast_size; i++) assert_int_equal(cast[i].open_windups, 0);
}

static void add_level(void) {
  restart();
  navmesh = add_floor(-20, -20, 20, 20, BODY);
  add_divider(-1, 1);
}

static void each_allocation_of_a_fight_can_be_refused(void) {
  size_t number = 1;
  for (bool was_refused = true; was_refused; number++) {
    add_level();
    heap.refuse = heap.requests + number;
    fight();
    was_refused = heap.requests >= heap.refuse;
    heap.refuse = 0;
  }
  assert_true(number > 100);
}

static void the_end_of_a_windup_needs_no_memory(void) {
  for (int chatter = 0; chatter < 80; chatter++) {
    restart();
    stage("melee", 1.5, 0);
    await_event(LURK_EVENT_WINDUP, 1);
    lurk_event_def event = lurk_default_event(world);
    event.actor = guard;
    event.type = LURK_EVENT_HOST;
    for (int i = 0; i < chatter; i++) assert_ok(lurk_emit_event(world, &event));
    heap.refuse = heap.requests + 1;
    assert_ok(lurk_remove_actor(world, guard));
    heap.refuse = 0;
    tick();
    assert_int_equal(count_events(LURK_EVENT_MISS), 1);
  }
}

// New brains draw the same random numbers again, so each round is like the last.
static size_t requests_in_a_round(void) {
  for (uint32_t i = 0; i < cast_size; i++)
    assert_ok(lurk_set_brain(world, cast[i].id, lurk_get_kind(world, cast[i].id)));
  size_t requests = heap.requests;
  for (uint32_t i = 0; i < cast_size; i++) {
    assert_ok(lurk_reset_actor(world, cast[i].id));
    assert_ok(lurk_set_pose(world, cast[i].id, at(i % 2 ? 3 : -3, i * 0.5 - 12),
                            towards(i % 2 ? -1 : 1, 0, 0)));
  }
  for (int i = 0; i < 80; i++) {
    step(0.1);
    deaths += (int)count_events(LURK_EVENT_DIED);
  }
  return heap.requests - requests;
}

static void a_steady_fight_allocates_nothing(void) {
  add_level();
  spawn_cast(MOST);
  for (int i = 0; i < 3; i++) requests_in_a_round();
  deaths = 0;
  for (int i = 0; i < 3; i++) assert_int_equal(requests_in_a_round(), 0);
  assert_true(deaths > 30);
}

enum { RUNGS = 7 };

// Each brain climbs all the states in its first step, which is more than a step makes room for.
static void add_climbers(void) {
  lurk_id ladder;
  assert_ok(lurk_add_kind(world, "ladder", LURK_NONE, &ladder));
  lurk_chart *chart = lurk_get_chart(world, ladder);
  for (int i = 0; i < RUNGS; i++) {
    const char name[] = {(char)('a' + i), 0}, below[] = {(char)('a' + i - 1), 0};
    assert_ok(lurk_add_state(chart, name, NULL));
    if (i > 0) assert_ok(lurk_add_rule(chart, below, name, "time >= 0", 0, NULL));
  }
  for (cast_size = 0; cast_size < MOST; cast_size++) {
    lurk_id actor = cast[cast_size].id = add_actor(cast_size, 0, GUARDS);
    SET_ACTOR(actor, user, cast_size);
    assert_ok(lurk_set_brain(world, actor, ladder));
    (void)snprintf(cast[cast_size].state, sizeof cast[cast_size].state, "a");
    cast[cast_size].open_windups = 0;
  }
}

static void a_transition_with_no_room_for_its_event_waits_for_the_next_step(void) {
  int waits = 0;
  bool was_refused = true;
  for (size_t number = 1; was_refused; number++) {
    restart();
    add_climbers();
    heap.refuse = heap.requests + number;
    step_or_say_why();
    was_refused = heap.requests >= heap.refuse;
    heap.refuse = 0;
    uint32_t told_of = count_events(LURK_EVENT_STATE);
    waits += told_of > 0 && told_of < MOST * (RUNGS - 1);
    step_or_say_why();
    assert_int_equal(told_of + count_events(LURK_EVENT_STATE), MOST * (RUNGS - 1));
  }
  assert_true(waits > 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIGHT(each_allocation_of_a_fight_can_be_refused, IN_2D),
      FIGHT(the_end_of_a_windup_needs_no_memory, IN_2D),
      FIGHT(a_steady_fight_allocates_nothing, ALL_SPACES),
      FIGHT(a_transition_with_no_room_for_its_event_waits_for_the_next_step, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
