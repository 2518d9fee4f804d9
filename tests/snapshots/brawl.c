#include "brawl.h"

#include "lighting.h"

game_state game;

static const char *const kinds[] = {"guard", "melee", "ranged", "angel", "patroller", "counter"};

static lurk_vec3 somewhere(void) {
  return at(random_int(-95, 95) / 8.0, random_int(-95, 95) / 8.0);
}

static lurk_solid_def random_box(int most) {
  double x = random_int(-10, 8), y = random_int(-10, 8);
  lurk_solid_def def = wall_def(x, y, x + random_int(1, most) / 2.0, y + random_int(1, most) / 2.0);
  def.door = one_in(3);
  def.layers = def.door ? DOOR_LAYER : 1;
  return def;
}

// A state of the game's own, with raw data, a timer, random numbers and a stored fact.
static void count(const lurk_moment *now) {
  uint32_t *total = now->data;
  *total += (uint32_t)(10 * lurk_random(now->machine));
  assert_ok(lurk_set_fact(now->machine, "total", *total));
  if (lurk_get_timer(now->machine, 2) > 0) return;
  assert_ok(lurk_start_timer(now->machine, 2, 0.3));
  assert_ok(lurk_go_to(now->world, now->actor, at(*total % 9, *total % 7), 0));
}

static void add_kinds(void) {
  lurk_id kind;
  for (uint32_t i = 0; i + 1 < COUNT(kinds); i++) {
    kind = stock_kind(kinds[i]);
    lurk_enemy_def enemy = lurk_default_enemy(world);
    assert_ok(lurk_get_settings(world, kind, &enemy));
    enemy.stagger_damage = 25;
    enemy.wait = 0.2F;
    enemy.alert_time = enemy.search_time = enemy.retreat_time = 0.4F;
    assert_ok(lurk_set_settings(world, kind, &enemy));
    lurk_angel_def angel = lurk_default_angel(world);
    angel.overstare_time = 0.1F;
    assert_ok(lurk_set_settings(world, kind, &angel));
  }
  assert_ok(lurk_add_stock_kind(world, "counter", "melee", &kind));
  lurk_chart *chart = lurk_get_chart(world, kind);
  lurk_state_def state = lurk_default_state();
  state.update = count;
  state.data_size = sizeof(uint32_t);
  assert_ok(lurk_swap_state(chart, "idle", &state));
  assert_ok(lurk_add_fact(chart, "total", NULL));
  assert_ok(lurk_add_rule(chart, "idle", "hurt", "total > 200", 50, NULL));
}

void open_brawl(uint64_t seed) {
  lurk_world_def def = world_def();
  seed_random(seed);
  def.path_budget = one_in(2) ? 6 : 4096;
  def.ray_budget = one_in(3) ? 12 : LURK_NO_BUDGET;
  def.seed = (uint32_t)seed;
  restart_with(&def);
  game = (game_state){.seed = seed};
  navmesh = add_floor(-12, -12, 12, 12, BODY);
  for (uint32_t i = 0; i < WALLS; i++) {
    lurk_solid_def wall = random_box(10);
    wall.name = i % 2 ? "wall" : NULL;
    game.walls[i] = add_solid(wall);
  }
  add_link(link_def(somewhere(), somewhere()));
  add_kinds();
}

static void equip(lurk_id actor) {
  lurk_vec3 route[] = {somewhere(), somewhere(), somewhere()};
  if (one_in(2)) assert_ok(lurk_set_patrol(world, actor, route, COUNT(route)));
  if (one_in(3)) SET_MOVEMENT(actor, opens, DOOR_LAYER);
  if (one_in(3)) SET_MOVEMENT(actor, turn_rate, 200);
  if (one_in(4)) give_touch(actor);
  if (one_in(5)) add_body(actor, 0);
  if (one_in(6)) SET_ACTOR(actor, max_percepts, 2);
  if (one_in(4)) {
    lurk_sight_def sight = level_sight();
    sight.interval = 0.2F;
    sight.fov = 360;
    lurk_id mount = game.actors[random_int(0, CAST - 1)];
    sight.mount = lurk_exists(world, mount) ? mount : LURK_NONE;
    add_sensor(actor, sight);
  }
}

static void replace_actor(lurk_id *actor) {
  if (lurk_exists(world, *actor)) assert_ok(lurk_remove_actor(world, *actor));
  lurk_spawn_def def = lurk_default_spawn(world);
  def.kind = lurk_find_kind(world, kinds[random_int(0, COUNT(kinds) - 1)]);
  def.position = somewhere();
  def.team = one_in(4) ? PLAYERS : GUARDS;
  def.user = game.tick;
  assert_ok(lurk_spawn(world, &def, actor));
  if (one_in(6)) assert_ok(lurk_set_brain(world, *actor, LURK_NONE));
  equip(*actor);
}

static void change_solid(lurk_id *solid, bool may_add) {
  if (!lurk_exists(world, *solid)) {
    if (may_add) *solid = add_solid(random_box(3));
  } else if (one_in(5)) {
    assert_ok(lurk_remove_solid(world, *solid));
  } else if (one_in(2)) {
    assert_ok(lurk_enable_solid(world, *solid, !is_enabled(*solid)));
  } else {
    assert_ok(lurk_move_solid(world, *solid, at(random_int(-1, 1), 0), turned(0)));
  }
}

static void change_terrain(lurk_id actor) {
  switch (random_int(0, 3)) {
  case 0: change_solid(&game.walls[random_int(0, WALLS - 1)], false); break;
  case 1: change_solid(&game.props[random_int(0, PROPS - 1)], true); break;
  case 2:
    if (lurk_exists(world, game.link)) assert_ok(lurk_remove_link(world, game.link));
    if (one_in(2)) game.link = add_link(link_def(somewhere(), somewhere()));
    break;
  default:
    if (lurk_exists(world, game.barrier)) assert_ok(lurk_remove_barrier(world, game.barrier));
    game.barrier = add_barrier(actor, somewhere(), somewhere());
  }
}

static void wound(lurk_id victim, lurk_id attacker) {
  lurk_damage_def blow = lurk_default_damage(world);
  blow.victim = victim;
  blow.attacker = attacker;
  blow.from = somewhere();
  blow.amount = (float)random_int(1, 60);
  assert_ok(lurk_deal_damage(world, &blow));
}

static void give_view(lurk_id actor) {
  lurk_view_def view = lurk_default_view(world);
  view.owner = actor;
  if (lurk_exists(world, game.view)) assert_ok(lurk_remove_view(world, game.view));
  assert_ok(lurk_add_view(world, &view, &game.view));
}

// Many ask for one place at once, so that they share a search.
static void rally(void) {
  lurk_vec3 goal = somewhere();
  for (uint32_t i = 0; i < CAST; i++) go_to(game.actors[i], goal);
}

static void change_light(lurk_id actor) {
  int x = random_int(-10, 10), y = random_int(-10, 10);
  set_ambient(one_in(3) ? 0.05F : 0.6F);
  assert_ok(lurk_set_light(world, actor, one_in(4) ? 0.2F : LURK_WORLD_LIGHT));
  if (lurk_exists(world, game.lamp) && one_in(2)) assert_ok(lurk_remove_lamp(world, game.lamp));
  if (lurk_exists(world, game.smoke)) assert_ok(lurk_remove_smoke(world, game.smoke));
  game.lamp = one_in(2) ? add_torch(actor, 9) : add_lamp(x, y, 12);
  game.smoke = add_smoke(y, x, 3, 5);
}

static void leave_evidence(void) {
  lurk_evidence_def def = lurk_default_evidence(world);
  lurk_id door = game.walls[random_int(0, WALLS - 1)];
  def.position = somewhere();
  if (one_in(2) && lurk_exists(world, door)) def.door = door;
  if (lurk_exists(world, game.evidence) && one_in(2))
    assert_ok(lurk_remove_evidence(world, game.evidence));
  assert_ok(lurk_add_evidence(world, &def, &game.evidence));
}

static void sneak(lurk_id actor, lurk_id other) {
  lurk_call_def call = lurk_default_call(world);
  lurk_trail_def trail = lurk_default_trail(world);
  call.caller = actor;
  call.target = trail.target = other;
  trail.position = somewhere();
  switch (random_int(0, 6)) {
  case 0: change_light(actor); break;
  case 1: leave_evidence(); break;
  case 2: give_awareness(actor); break;
  case 3: assert_ok(lurk_set_alertness(world, actor, (lurk_alertness)random_int(0, 2))); break;
  // These may be refused, for the dead and for an actor that names itself.
  case 4: lurk_make_call(world, &call); break;
  case 5: lurk_take_turn(world, actor, other, 1, NULL); break;
  default: lurk_join_search(world, actor, &trail, NULL);
  }
}

static void meddle(lurk_id *actor, lurk_id other) {
  lurk_machine *brain = lurk_get_brain(world, *actor);
  switch (random_int(0, 20)) {
  case 0: replace_actor(actor); break;
  case 1: wound(*actor, other); break;
  case 2: make_noise(one_in(2) ? other : LURK_NONE, somewhere(), 8); break;
  case 3: move_to(*actor, somewhere()); break;
  case 4: assert_ok(lurk_reset_actor(world, *actor)); break;
  case 5: SET_ACTOR(*actor, team, (uint32_t)random_int(1, 3)); break;
  case 6: assert_ok(lurk_set_attitude(world, 3, GUARDS, (lurk_attitude)random_int(0, 2))); break;
  case 7: give_view(*actor); break;
  case 8: assert_ok(lurk_shove(world, *actor, towards(1, 1, 0), 0.3F)); break;
  case 9: assert_ok(lurk_look_at(world, *actor, somewhere())); break;
  case 10: rally(); break;
  case 11: assert_ok(brain ? lurk_suspend_brain(world, *actor, one_in(3)) : LURK_OK); break;
  case 12: assert_ok(brain ? lurk_finish_state(brain, "was told to") : LURK_OK); break;
  case 13:
    assert_ok(brain && one_in(4) ? lurk_request_state(brain, "dead", "smitten") : LURK_OK);
    break;
  case 14:
  case 15: change_terrain(*actor); break;
  default: sneak(*actor, other);
  }
}

static uint64_t hash_actor(uint64_t hash, lurk_id actor) {
  lurk_percept percepts[CAST + 1];
  lurk_vitals vitals;
  uint32_t known;
  assert_ok(lurk_get_percepts(world, actor, percepts, COUNT(percepts), &known));
  assert_ok(lurk_get_vitals(world, actor, &vitals));
  for (uint32_t i = 0; i < known; i++)
    hash = hash_point(hash + percepts[i].target + percepts[i].current, percepts[i].position);
  hash = hash_point(hash_point(hash + actor, position_of(actor)), actor_def(actor).facing);
  hash = hash_point(hash + awareness_of(actor, LURK_NONE).level,
                    awareness_of(actor, LURK_NONE).position);
  hash = hash_point(hash + intent_of(actor).progress, intent_of(actor).velocity);
  return hash_path(hash + (uint64_t)vitals.health + (uint8_t)*state_of(actor), path_of(actor));
}

uint64_t play_half_tick(void) {
  game.is_prepared = !game.is_prepared;
  if (game.is_prepared) {
    seed_random(game.seed << 20 | ++game.tick);
    for (uint32_t i = 0; game.tick == 2 && i < CAST; i++) replace_actor(&game.actors[i]);
    while (game.tick > 2 && one_in(4)) {
      lurk_id other = game.actors[random_int(0, CAST - 1)];
      meddle(&game.actors[random_int(0, CAST - 1)], other);
    }
    return 0;
  }
  step(1.0 / 20);
  uint64_t hash = hash_events(0);
  for (uint32_t i = 0; game.tick >= 2 && i < CAST; i++) hash = hash_actor(hash, game.actors[i]);
  return hash;
}

void open_maze(void) {
  restart();
  add_yard();
  for (int x = -3; x <= 3; x += 2)
    for (int y = -6; y <= 6; y += 3) add_wall(x, y - 0.5, x + 0.5, y + 0.5);
  assert_ok(lurk_set_path_budget(world, 2));
}

void begin_search(void) {
  go_to(guard, at(6, 0));
  run_ticks(4);
  assert_int_equal(intent_of(guard).progress, LURK_PROGRESS_PLANNING);
}
