// Random calls and steps, compared with the model after each step.
//
// When an interval sensor looks is Lurk's choice. So each script first runs with a gatherer that
// notes who looks, and then runs again without one, which must come to the same.
#include "crowd.h"
#include "model.h"

enum { SCRIPTS = 100, STEPS = 150 };

static model expected;
static lurk_id wall;
static uint32_t looks[STEPS];
static int script, step_number;

#define require(condition)                                                                         \
  do {                                                                                             \
    if (!(condition)) fail_msg("Script %d, step %d: %s", script, step_number, #condition);         \
  } while (0)

static void note_who_looks(void *context, lurk_world *caller, const lurk_gather_batch *batch) {
  (void)context;
  roster everyone = {.count = MODEL_ACTORS};
  for (int i = 0; i < MODEL_ACTORS; i++) everyone.actors[i] = expected.actors[i].id;
  gather_roster(&everyone, caller, batch);
  for (uint32_t i = 0; i < batch->count; i++)
    for (int k = 0; k < MODEL_SENSORS; k++)
      if (expected.sensors[k].id == batch->sensors[i]) looks[step_number] |= 1U << k;
}

static lurk_vec3 random_point(void) {
  float x = (float)random_int(-3, 3);
  return lurk_xy(x, (float)random_int(-3, 3));
}

static lurk_vec3 random_facing(void) {
  float sign = one_in(2) ? 1 : -1;
  return one_in(2) ? lurk_xy(sign, 0) : lurk_xy(0, sign);
}

static float random_memory(void) { return (float)random_int(0, 6) / 4; }

static void add_random_actor(model_actor *actor) {
  actor->def = lurk_default_actor(world);
  actor->def.position = random_point();
  actor->def.facing = random_facing();
  actor->def.team = (uint32_t)random_int(0, MODEL_TEAMS - 1);
  assert_ok(lurk_add_actor(world, &actor->def, &actor->id));
  if (one_in(2)) {
    actor->hearing = lurk_default_hearing(world);
    actor->hearing.memory = random_memory();
    assert_ok(lurk_set_hearing(world, actor->id, &actor->hearing));
  }
  if (one_in(2)) {
    actor->touch = lurk_default_touch(world);
    actor->touch.memory = random_memory();
    actor->touch.overlaps = one_in(2);
    assert_ok(lurk_set_touch(world, actor->id, &actor->touch));
  }
}

static void edit_actor(model_actor *actor) {
  switch (random_int(0, 4)) {
  case 0: actor->def.team = (uint32_t)random_int(0, MODEL_TEAMS - 1); break;
  case 1: actor->def.hidden = one_in(3); break;
  case 2: actor->def.perceivable = !one_in(3); break;
  case 3: actor->def.layers = (uint32_t)random_int(1, 3); break;
  default: actor->def.velocity = random_point(); break;
  }
  assert_ok(lurk_set_actor(world, actor->id, &actor->def));
}

static void pose_actor(model_actor *actor) {
  if (one_in(2)) actor->def.position = random_point();
  if (one_in(2)) actor->def.facing = random_facing();
  if (one_in(2)) {
    assert_ok(lurk_set_pose(world, actor->id, actor->def.position, actor->def.facing));
    return;
  }
  actor->def.velocity = random_point();
  lurk_poses_def poses = lurk_default_poses(world);
  poses.actors = &actor->id;
  poses.positions = &actor->def.position;
  poses.facings = &actor->def.facing;
  poses.velocities = &actor->def.velocity;
  poses.count = 1;
  assert_ok(lurk_set_poses(world, &poses));
}

static void change_an_actor(void) {
  int index = random_int(0, MODEL_ACTORS - 1);
  model_actor *actor = &expected.actors[index];
  if (!actor->id) {
    add_random_actor(actor);
  } else if (one_in(20)) {
    assert_ok(lurk_remove_actor(world, actor->id));
    model_remove_actor(&expected, index);
  } else {
    (one_in(3) ? edit_actor : pose_actor)(actor);
  }
}

static void choose_settings(model_sensor *eye) {
  int mount = random_int(0, MODEL_ACTORS - 1);
  int target = random_int(0, MODEL_ACTORS - 1);
  eye->mount = expected.actors[mount].id && one_in(4) ? mount : eye->owner;
  eye->def = lurk_default_sight(world);
  eye->def.mount = eye->mount == eye->owner ? LURK_NONE : expected.actors[mount].id;
  eye->def.range = (float)random_int(2, 6);
  eye->def.lose_range = (float)random_int(0, 8);
  eye->def.fov = 90.0F * (float)random_int(1, 4);
  eye->def.memory = random_memory();
  eye->def.enabled = !one_in(8);
  if (one_in(2)) eye->def.interval = (float)random_int(1, 4) / 4;
  if (one_in(4)) eye->def.notice_radius = 2;
  if (one_in(6)) eye->def.aggro_radius = 3;
  if (one_in(4)) eye->def.attitudes = (uint32_t)random_int(1, 7);
  if (one_in(4)) eye->def.target_layers = (uint32_t)random_int(1, 3);
  if (one_in(6) && target != eye->owner && target != eye->mount)
    eye->def.target = expected.actors[target].id;
}

static void change_a_sensor(void) {
  int index = random_int(0, MODEL_SENSORS - 1);
  int owner = random_int(0, MODEL_ACTORS / 2); // Few owners, so that most have several.
  model_sensor *eye = &expected.sensors[index];
  if (!eye->id && expected.actors[owner].id) {
    *eye = (model_sensor){.owner = owner, .looked_at = expected.time};
    choose_settings(eye);
    eye->id = add_sensor(expected.actors[owner].id, eye->def);
  } else if (eye->id && one_in(6)) {
    assert_ok(lurk_remove_sensor(world, eye->id));
    model_remove_sensor(&expected, index);
  } else if (eye->id && one_in(3)) {
    choose_settings(eye);
    eye->changed = true;
    assert_ok(lurk_set_sensor(world, eye->id, &eye->def));
  }
}

static void change_the_level(void) {
  if (one_in(3)) {
    uint32_t team = (uint32_t)random_int(1, MODEL_TEAMS - 1);
    uint32_t other = (uint32_t)random_int(1, MODEL_TEAMS - 1);
    expected.attitudes[team][other] = (uint32_t)random_int(0, 2);
    assert_ok(
        lurk_set_attitude(world, team, other, (lurk_attitude)expected.attitudes[team][other]));
  } else if (one_in(2)) {
    expected.wall_enabled = !expected.wall_enabled;
    assert_ok(lurk_enable_solid(world, wall, expected.wall_enabled));
  } else {
    expected.wall_x = random_int(-3, 2) + 0.5;
    assert_ok(lurk_move_solid(world, wall, at(expected.wall_x, 0), turned(0)));
  }
}

static void stimulate(int observer, int target, lurk_id source, uint32_t sense) {
  model_actor *actor = &expected.actors[observer];
  news told = {.present = true, .position = random_point()};
  told.memory = random_memory();
  if (sense == LURK_SENSE_TOUCH) {
    if (actor->touch.overlaps) return;
    assert_ok(lurk_make_contact(world, actor->id, source, told.position, 1));
    told.present = actor->touch.layers != 0;
    told.memory = actor->touch.memory;
  } else if (sense == LURK_SENSE_DAMAGE) {
    lurk_damage_def def = {
        lurk_default_damage(world).stamp, actor->id, source, told.position, told.memory, 0, 0};
    assert_ok(lurk_deal_damage(world, &def));
  } else {
    told.velocity = random_point();
    lurk_stimulus_def def = {lurk_default_stimulus(world).stamp,
                             actor->id,
                             source,
                             sense,
                             told.position,
                             told.velocity,
                             told.memory};
    assert_ok(lurk_submit_stimulus(world, &def));
  }
  actor->beliefs[target].pending[sense] = told;
}

// At most one of each sense in a step, since nothing says which of two gives the position.
static void use_other_senses(void) {
  static const uint32_t senses[] = {LURK_SENSE_HOST + 1, LURK_SENSE_TOUCH, LURK_SENSE_HEARING,
                                    LURK_SENSE_DAMAGE, LURK_SENSE_HOST};
  int observer = random_int(0, MODEL_ACTORS - 1);
  int target = random_int(0, UNKNOWN);
  lurk_id source = target == UNKNOWN ? LURK_NONE : expected.actors[target].id;
  if (!expected.actors[observer].id || observer == target) return;
  if (target != UNKNOWN && !expected.actors[target].def.perceivable) return;
  for (uint32_t i = 0; i < COUNT(senses); i++) {
    if (!one_in(3)) continue;
    if (senses[i] == LURK_SENSE_HEARING) {
      lurk_vec3 position = random_point();
      make_noise(source, position, 4);
      model_make_noise(&expected, target, position, 4);
    } else {
      stimulate(observer, target, source, senses[i]);
    }
  }
}

static void check_who_looked(double seconds) {
  for (int i = 0; i < MODEL_SENSORS; i++) {
    const model_sensor *eye = &expected.sensors[i];
    if (!eye->id || !eye->def.enabled || looks[step_number] >> i & 1) continue;
    require(!eye->changed && eye->def.interval > 0);
    require(expected.time + seconds - eye->looked_at <= eye->def.interval);
  }
}

static void check_events(void) {
  bool matched[COUNT(expected.events)] = {false};
  for (uint32_t i = 0; i < lurk_count_events(world); i++) {
    lurk_event event = event_at(i);
    uint32_t k = 0;
    while (k < expected.event_count && (matched[k] || expected.events[k].actor != event.actor ||
                                        expected.events[k].target != event.target))
      k++;
    require(k < expected.event_count);
    matched[k] = true;
    require(event.type == expected.events[k].type);
    require(event.sense == expected.events[k].sense);
    require(event.attitude == expected.events[k].attitude);
    require(distance_between(event.at, expected.events[k].at) == 0);
  }
  for (uint32_t k = 0; k < expected.event_count; k++)
    if (!matched[k])
      fail_msg("Script %d, step %d: a `%s` event is missing", script, step_number,
               lurk_event_name(expected.events[k].type));
  expected.event_count = 0;
}

static void check_percepts(const model_actor *actor) {
  uint32_t held = 0;
  for (int target = 0; target <= UNKNOWN; target++) {
    const belief *known = &actor->beliefs[target];
    if (!known->held) continue;
    held++;
    require(knows(actor->id, known->percept.target));
    lurk_percept percept = percept_of(actor->id, known->percept.target);
    require(percept.current == known->percept.current);
    require(percept.sense == known->percept.sense);
    require(percept.attitude == known->percept.attitude);
    require(distance_between(percept.position, known->percept.position) == 0);
    require(distance_between(percept.velocity, known->percept.velocity) == 0);
    require(percept.age == expected.time - known->learned_at);
  }
  require(count_percepts(actor->id) == held);
}

static void check_all_percepts(void) {
  for (int i = 0; i < MODEL_ACTORS; i++)
    if (expected.actors[i].id) check_percepts(&expected.actors[i]);
}

static void check_a_report(void) {
  const model_sensor *eye = &expected.sensors[random_int(0, MODEL_SENSORS - 1)];
  int target = random_int(0, MODEL_ACTORS - 1);
  if (!eye->id || target == eye->owner) return;
  require(report_of(eye->id, expected.actors[target].id).can_see == eye->sees[target]);
}

// Many steps change nothing, because that is when Lurk can skip work.
static void play_step(void) {
  for (int calls = one_in(3) ? 0 : random_int(1, 3); calls > 0; calls--) {
    static void (*const changes[])(void) = {change_an_actor, change_an_actor, change_an_actor,
                                            change_a_sensor, change_a_sensor, change_the_level};
    changes[random_int(0, COUNT(changes) - 1)]();
  }
  if (one_in(3)) use_other_senses();
  check_all_percepts();
  double seconds = random_int(0, one_in(10) ? 24 : 3) / 16.0;
  step(seconds);
  check_who_looked(seconds);
  model_step(&expected, seconds, looks[step_number]);
  check_events();
  check_all_percepts();
  check_a_report();
}

static void play_script(lurk_gather_fn *gather, bool other_hooks) {
  restart();
  seed_random((uint64_t)script);
  model_start(&expected);
  wall = add_wall(0, -WALL_REACH, 0, WALL_REACH);
  assert_ok(lurk_move_solid(world, wall, at(expected.wall_x, 0), turned(0)));
  assert_ok(lurk_set_gatherer(world, gather, NULL));
  if (other_hooks) {
    assert_ok(lurk_add_occluder(world, occlude_nothing, NULL, NULL));
    assert_ok(lurk_add_classifier(world, classify_nothing, NULL, 0, NULL));
  }
  for (int i = 0; i < MODEL_ACTORS; i++) add_random_actor(&expected.actors[i]);
  for (int i = 0; i < MODEL_SENSORS; i++) change_a_sensor();
  for (step_number = 0; step_number < STEPS; step_number++) play_step();
}

static void play_scripts(bool other_hooks) {
  for (script = 0; script < SCRIPTS; script++) {
    memset(looks, 0, sizeof looks);
    play_script(note_who_looks, other_hooks);
    play_script(NULL, other_hooks);
  }
}

static void percepts_and_events_follow_the_model(void) { play_scripts(false); }

static void percepts_and_events_follow_the_model_through_hooks(void) { play_scripts(true); }

enum { THRONG = 40, UNHEARD_OF = 0, CURRENT, REMEMBERED };

static crowd people;

// What the events alone say of each pair. The last column is for an unknown source.
static int standing[THRONG][THRONG + 1];

static uint32_t number_of(lurk_id actor) {
  uint32_t i = 0;
  while (i < THRONG && people.members.actors[i] != actor) i++;
  return i;
}

static void follow_event(lurk_event event) {
  int *pair = &standing[number_of(event.actor)][number_of(event.target)];
  assert_int_equal(*pair == CURRENT,
                   event.type == LURK_EVENT_LOST || event.type == LURK_EVENT_ATTITUDE);
  if (event.type == LURK_EVENT_FORGOTTEN) assert_int_equal(*pair, REMEMBERED);
  if (event.type == LURK_EVENT_NOTICED) *pair = CURRENT;
  if (event.type == LURK_EVENT_LOST) *pair = REMEMBERED;
  if (event.type == LURK_EVENT_FORGOTTEN) *pair = UNHEARD_OF;
}

static void check_standing(uint32_t number) {
  lurk_id observer = people.members.actors[number];
  for (uint32_t k = 0; k < THRONG; k++) {
    lurk_id target = people.members.actors[k];
    assert_int_equal(knows(observer, target), standing[number][k] != UNHEARD_OF);
    if (knows(observer, target))
      assert_int_equal(percept_of(observer, target).current, standing[number][k] == CURRENT);
  }
  assert_true(count_percepts(observer) <= actor_def(observer).max_percepts);
}

static void events_alternate_and_account_for_every_percept_under_changing_caps(void) {
  add_crowd(&people, THRONG);
  memset(standing, 0, sizeof standing);
  for (int round = 0; round < 400; round++) {
    lurk_id someone = people.members.actors[random_int(0, THRONG - 1)];
    lurk_vec3 home = people.homes[random_int(0, THRONG - 1)];
    if (one_in(2)) SET_ACTOR(someone, max_percepts, (uint32_t)random_int(0, 5));
    if (one_in(2)) assert_ok(lurk_set_pose(world, someone, home, random_facing()));
    if (one_in(2)) make_noise(someone, home, 8);
    if (one_in(9)) SET_ACTOR(someone, team, (uint32_t)random_int(0, 2));
    tick();
    for (uint32_t i = 0; i < lurk_count_events(world); i++) follow_event(event_at(i));
    for (uint32_t i = 0; i < THRONG; i++) check_standing(i);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(percepts_and_events_follow_the_model, IN_2D),
      TEST(percepts_and_events_follow_the_model_through_hooks, IN_2D),
      TEST(events_alternate_and_account_for_every_percept_under_changing_caps, IN_2D | Y_UP),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
