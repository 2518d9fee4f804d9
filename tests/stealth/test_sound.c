// Hearing that minds walls. A sound is heard if its way, with its losses, fits in the radius.
#include "arena.h"
#include "saving.h"

static const double right_angle = 1.5707963267948966;

static lurk_hearing_def wall_ears(void) {
  lurk_hearing_def def = lurk_default_hearing(world);
  def.walls = true;
  return def;
}

static lurk_id add_listener(double x, double y) {
  lurk_id actor = add_actor(x, y, GUARDS);
  lurk_hearing_def def = wall_ears();
  assert_ok(lurk_set_hearing(world, actor, &def));
  return actor;
}

// The guard listens, and the player, who is elsewhere, makes the noises.
static void add_pair(double x, double y) {
  guard = add_listener(x, y);
  player = add_actor(50, 50, PLAYERS);
}

static lurk_noise_def noise_def(lurk_vec3 position, double radius) {
  lurk_noise_def def = lurk_default_noise(world);
  def.maker = player;
  def.position = position;
  def.radius = (float)radius * place.scale;
  return def;
}

static bool senses(lurk_id listener) {
  return knows(listener, player) && percept_of(listener, player).current;
}

static bool hears(lurk_vec3 position, double radius) {
  lurk_noise_def def = noise_def(position, radius);
  assert_ok(lurk_make_noise(world, &def));
  tick();
  return senses(guard);
}

static lurk_listener forecast(lurk_vec3 position, double radius) {
  lurk_noise_def def = noise_def(position, radius);
  lurk_listener listener;
  uint32_t count;
  assert_ok(lurk_forecast_noise(world, &def, &listener, 1, &count));
  assert_int_equal(count, 1);
  return listener;
}

// The least radius that is heard, to within a hundredth.
#define assert_needs(position, radius)                                                             \
  do {                                                                                             \
    assert_false(hears(position, 0.99 * (radius)));                                                \
    assert_true(hears(position, 1.01 * (radius)));                                                 \
  } while (0)

static void assert_points(lurk_vec3 direction, double x, double y) {
  double length = hypot(x, y);
  lurk_vec3 unit = towards(1, 0, 0), zero = lurk_xy(0, 0);
  double scale = distance_between(unit, zero) * length;
  assert_near(distance_between(direction, towards(x / scale, y / scale, 0)), 0, 0.02);
}

static lurk_id add_with(lurk_solid_def def, float transmission) {
  def.transmission = transmission;
  return add_solid(def);
}

static void a_door_that_halves_a_noise_stops_the_far_one_only(void) {
  for (int has_navmesh = 0; has_navmesh < 2; has_navmesh++) {
    restart();
    if (has_navmesh) add_floor(-10, -10, 10, 10, BODY);
    add_doorway(-1, 1);
    lurk_id door = add_with(door_def(-1, 1), 0.5f);
    add_pair(-2, 0);
    assert_false(hears(at(4, 0), 10));
    assert_true(hears(at(2, 0), 10));
    assert_ok(lurk_enable_solid(world, door, false));
    assert_true(hears(at(4, 0), 10));
    assert_true(hears(at(2, 0), 10));
  }
}

static void plain_ears_ignore_walls_and_learn_the_very_place(void) {
  add_with(wall_def(-1, -9, 1, 9), 0);
  add_pair(-3, 0);
  give_hearing(guard);
  assert_needs(at(3, 0), 6);
  lurk_percept percept = percept_of(guard, player);
  assert_at(percept.position, at(3, 0));
  assert_zeroed(percept.direction);
  assert_true(percept.error == 0);
  assert_null(strstr(why(guard, player).text, "heard"));
}

static void each_solid_that_blocks_sound_multiplies_the_radius(void) {
  add_pair(-4, 0);
  assert_needs(at(4, 0), 8);
  lurk_id wall = add_wall(-2, -9, -1, 9);
  assert_needs(at(4, 0), 8 / 0.25);
  lurk_id panel = add_with(wall_def(1, -9, 2, 9), 0.5f);
  assert_needs(at(4, 0), 8 / 0.25 / 0.5);
  assert_int_equal(forecast(at(4, 0), 100).way, LURK_SOUND_THROUGH);
  assert_near(forecast(at(4, 0), 128).loudness, 0.5, 0.01);
  assert_contains(why(guard, player).text, "; heard it 0 s ago through a wall, from ");
  lurk_solid_info info;
  assert_ok(lurk_get_solid(world, panel, &info));
  assert_true(info.transmission == 0.5f);
  assert_ok(lurk_set_solid_blocking(world, wall, 1, LURK_BLOCKS_ALL & ~LURK_BLOCKS_SOUND));
  assert_needs(at(4, 0), 8 / 0.5);
  add_with(wall_def(3, -9, 3.5, 9), 0);
  assert_false(hears(at(4, 0), 1e4));
}

static void the_bodies_of_the_maker_and_the_listener_muffle_nothing(void) {
  add_pair(-4, 0);
  move_to(player, at(4, 0));
  add_body(guard, 0);
  add_body(player, 0);
  assert_needs(at(4, 0), 8);
}

static void a_blow_on_a_wall_is_muffled_only_on_its_far_side(void) {
  add_wall(4, -9, 5, 9);
  add_pair(0, 0);
  for (int y = -4; y <= 4; y++) {
    lurk_vec3 impact = cast_ray(at_height(0, 0, 1), at_height(8, y, 1)).point;
    move_to(guard, at(0, 0));
    assert_int_equal(forecast(impact, 50).way, LURK_SOUND_DIRECT);
    move_to(guard, at(9, 0));
    assert_int_equal(forecast(impact, 50).way, LURK_SOUND_THROUGH);
  }
}

static void a_polygon_counts_once_however_many_sides_are_crossed(void) {
  lurk_solid_def def = solid_def(LURK_SHAPE_POLYGON);
  def.points = (lurk_vec3[]){local(-2, -3, 0), local(2, -3, 0),  local(2, 3, 0),  local(1, 3, 0),
                             local(1, -2, 0),  local(-1, -2, 0), local(-1, 3, 0), local(-2, 3, 0)};
  def.point_count = 8;
  add_solid(def);
  add_pair(-4, 0);
  assert_needs(at(4, 0), 8 / 0.25);
}

static void a_tile_grid_counts_once_for_each_unbroken_run(void) {
  // The thick wall is ragged, so it is held as several patches.
  static const uint8_t tiles[] = {0, 0, 1, 0, 0, 1, 0, 0, 1, 1, 1, 0, 1, 0, 0, 1, 0, 1, 0, 1, 0};
  lurk_solid_def def = solid_def(LURK_SHAPE_TILES);
  def.tiles = tiles;
  def.columns = 7;
  def.rows = 3;
  add_with(def, 0.5f);
  double side = place.mirrored ? -1 : 1;
  add_pair(0.5, side * 1.5);
  assert_needs(at(4.5, side * 1.5), 4 / 0.5);
  assert_needs(at(6.5, side * 1.5), 6 / 0.25);
  move_to(guard, at(0.5, side * 1));
  assert_needs(at(6.5, side * 1), 6 / 0.25);
}

// The line runs along the ground's x at the height of the ears, through each quad's diagonal.
static void a_mesh_counts_once_for_every_two_surfaces(void) {
  lurk_vec3 points[16];
  uint32_t indices[24];
  for (uint32_t i = 0; i < 16; i++)
    points[i] = local(1 + (i >> 2), i & 1 ? 2 : -2, i & 2 ? 3.62 : -0.38);
  for (uint32_t i = 0; i < 24; i++) indices[i] = i / 6 * 4 + (uint32_t[]){0, 1, 3, 0, 3, 2}[i % 6];
  lurk_solid_def def = solid_def(LURK_SHAPE_MESH);
  def.points = points;
  def.indices = indices;
  def.point_count = 16;
  def.triangle_count = 8;
  add_with(def, 0.5f);
  add_pair(0, 0);
  const double shares[] = {0.5, 0.5, 0.25, 0.25};
  for (int i = 0; i < 4; i++)
    assert_needs(at_height(1.5 + i, 0, 1.62), hypot(1.5 + i, 1.62) / shares[i]);
}

static void a_floor_muffles_the_storey_below_and_not_its_own_footsteps(void) {
  lurk_solid_def slab = solid_def(LURK_SHAPE_BOX);
  slab.a = local(-20, -20, -0.3);
  slab.b = local(20, 20, 0);
  add_solid(slab);
  add_pair(0, 0);
  assert_needs(at(8, 0), 8);
  assert_needs(at_height(8, 0, -0.04), 8);
  assert_needs(at_height(4, 0, -3), 5 / 0.25);
  move_to(guard, at_height(0, 0, -3));
  assert_needs(at(4, 0), 5 / 0.25);
}

static void sound_comes_round_a_corner_with_a_loss_for_the_turn(void) {
  add_floor(-10, -10, 10, 10, 0);
  add_wall(-11, -11, 0, 0);
  add_pair(-8, 0.5);
  double length = hypot(8, 0.5) + hypot(0.5, 6);
  double turns = 1 - (atan(0.5 / 8) + atan(0.5 / 6)) / right_angle;
  assert_needs(at(0.5, -6), length * (1 + 0.25 * turns));
  assert_points(percept_of(guard, player).direction, 8, -0.5);
  assert_near(percept_of(guard, player).error / place.scale, 0.1 * length, 0.01);
  assert_contains(why(guard, player).text, "round a corner");
  lurk_listener listener = forecast(at(0.5, -6), 30);
  assert_int_equal(listener.way, LURK_SOUND_ROUND);
  assert_near(listener.distance / place.scale, length, 0.1);

  lurk_hearing_def ears = wall_ears();
  ears.turn_loss = 0;
  ears.sensitivity = 2;
  assert_ok(lurk_set_hearing(world, guard, &ears));
  assert_needs(at(0.5, -6), length / 2);
}

// From (3, -4) to (-3, -4), by an opening in the divider whose nearer side is at `y`.
static double spent_by(double y) {
  double turns = 2 * atan2(fabs(y + 4), 2.75) / right_angle;
  return (2 * hypot(2.75, y + 4) + 0.5) * (1 + 0.25 * turns);
}

static void a_shut_door_muffles_the_way_round_unless_a_longer_open_one_is_louder(void) {
  add_floor(-10, -10, 10, 10, 0);
  add_with(wall_def(-0.25, -11, 0.25, -2), 0);
  add_with(wall_def(-0.25, 0, 0.25, 4), 0);
  lurk_id plug = add_with(wall_def(-0.25, 4, 0.25, 11), 0);
  lurk_id door = add_door(-2, 0);
  add_pair(-3, -4);
  assert_needs(at(3, -4), spent_by(-2) / 0.25);
  assert_ok(lurk_remove_solid(world, plug));
  assert_true(spent_by(4) < 0.9 * spent_by(-2) / 0.25);
  assert_needs(at(3, -4), spent_by(4));
  assert_points(percept_of(guard, player).direction, 2.75, 8);
  assert_ok(lurk_enable_solid(world, door, false));
  assert_needs(at(3, -4), spent_by(-2));
  assert_points(percept_of(guard, player).direction, 2.75, 2);
}

static void a_curtain_on_the_way_counts_and_barriers_mud_and_links_do_not(void) {
  add_floor(-10, -10, 10, 10, 0);
  add_with(wall_def(-0.25, -11, 0.25, -2), 0);
  add_pair(-3, -4);
  add_barrier(guard, at(0, -2), at(0, 11));
  add_link(link_def(at(3, -4), at(-3, -4)));
  lurk_solid_def mud = wall_def(-2, -3, 2, 5);
  mud.blocks = LURK_BLOCKS_NOTHING;
  mud.cost = 50;
  add_solid(mud);
  assert_needs(at(3, -4), spent_by(-2));
  lurk_solid_def curtain = wall_def(-0.1, -2, 0.1, 11);
  curtain.blocks = LURK_BLOCKS_SOUND;
  add_with(curtain, 0.5f);
  assert_needs(at(3, -4), spent_by(-2) / 0.5);
  assert_int_equal(statistics().path_work, 0);
}

// The way bends exactly on the door, where neither of its legs passes through it.
static void a_thin_door_at_a_bend_is_not_missed(void) {
  add_floor(-10, -10, 10, 10, 0);
  for (int i = 0; i < 2; i++) {
    lurk_solid_def def = solid_def(LURK_SHAPE_SEGMENT);
    def.a = local(0, 0, 0);
    def.b = local(0, i ? 11 : -11, 0);
    def.door = i;
    add_with(def, i ? 0.5f : 0);
  }
  add_pair(-4, -4);
  assert_needs(at(4, -4), 2 * hypot(4, 4) * 1.25 / 0.5);
}

// A ramp rises to a landing, and a wall stands beside both.
static void sound_follows_a_ramp_over_its_crest(void) {
  static const double plan[][3] = {{-8, 0, 0}, {-4, 0, 4}, {0, 0, 4},  {2, 0, 4},  {2, 2, 4},
                                   {0, 2, 4},  {-4, 2, 4}, {-8, 2, 0}, {0, -6, 4}, {2, -6, 4}};
  lurk_vec3 vertices[COUNT(plan)], points[COUNT(plan)];
  for (uint32_t i = 0; i < COUNT(plan); i++) {
    vertices[i] = at_height(plan[i][0], plan[i][1], plan[i][2]);
    points[i] = local(plan[i][0], plan[i][1], plan[i][2]);
  }
  lurk_solid_def ground = solid_def(LURK_SHAPE_MESH);
  ground.points = points;
  ground.indices = (uint32_t[]){0, 1, 6, 0, 6, 7, 1, 3, 4, 1, 4, 6, 8, 9, 3, 8, 3, 2};
  ground.point_count = COUNT(plan);
  ground.triangle_count = 6;
  add_with(ground, 0);
  lurk_solid_def wall = wall_def(-9, -9, -0.1, -0.1);
  wall.b = local(-0.1, -0.1, 9);
  add_with(wall, 0);
  lurk_navmesh_def def = lurk_default_navmesh(world);
  def.vertices = vertices;
  def.indices = (uint32_t[]){0, 1, 6, 7, 1, 2, 5, 6, 2, 3, 4, 5, 8, 9, 3, 2};
  def.corner_counts = (uint32_t[]){4, 4, 4, 4};
  def.vertex_count = COUNT(plan);
  def.index_count = 16;
  def.polygon_count = 4;
  assert_ok(lurk_add_navmesh(world, &def, &navmesh));
  add_pair(0, 0);
  move_to(guard, at_height(1, -5, 4));
  double length = hypot(hypot(3.5, 3.5), 3.5 / 7.5) + hypot(4, 4 / 7.5) + hypot(1, 5);
  assert_near(forecast(at_height(-7.5, 1, 0.5), 30).distance / place.scale, length, 0.1);
}

static void a_guess_is_within_its_error_and_on_the_noises_side_of_every_wall(void) {
  add_with(wall_def(10.2, -9, 10.3, 9), 1);
  add_with(wall_def(9, 0.1, 11, 0.4), 1);
  add_pair(-10, 0);
  double sum = 0, most = 0;
  for (int i = 0; i < 100; i++) {
    assert_true(hears(at(10, 0), 30));
    lurk_percept percept = percept_of(guard, player);
    double off = distance_between(percept.position, at(10, 0));
    assert_near(percept.error / place.scale, 2, 0.01);
    assert_true(off > 0 && off <= percept.error);
    assert_true(is_clear(at(10, 0), percept.position));
    assert_points(percept.direction, 1, 0);
    sum += off / place.scale;
    most = fmax(most, off / place.scale);
  }
  // Over a whole disc the mean would be two thirds of its radius.
  assert_true(most > 1.8 && sum / 100 > 0.8);
  assert_true(hears(at(-10, 0), 0));
  lurk_percept underfoot = percept_of(guard, player);
  assert_zeroed(underfoot.direction);
  assert_at(underfoot.position, at(-10, 0));
}

static lurk_vec3 guess_after(int unheard, uint32_t seed) {
  lurk_world_def def = world_def();
  def.seed = seed;
  restart_with(&def);
  add_pair(0, 0);
  for (int round = 0; round < 2; round++) {
    for (int i = 0; i < unheard; i++) make_noise(player, at(40 + i, 0), place.scale);
    if (round == 0) tick();
  }
  assert_true(hears(at(9, 0), 10));
  return percept_of(guard, player).position;
}

static void a_guess_depends_on_the_seed_and_on_nothing_unheard(void) {
  assert_true(distance_between(guess_after(0, 1), guess_after(3, 1)) == 0);
  assert_true(distance_between(guess_after(0, 1), guess_after(0, 2)) > 0);
}

static void a_guess_never_replaces_what_a_held_look_saw(void) {
  add_cast(5, 0);
  SET_SENSOR(sensor, interval, 100);
  lurk_hearing_def ears = wall_ears();
  assert_ok(lurk_set_hearing(world, guard, &ears));
  tick();
  assert_true(sees(guard, player) && hears(at(5, 0), 10));
  assert_at(percept_of(guard, player).position, at(5, 0));
  assert_true(percept_of(guard, player).error == 0);
}

static void a_noise_round_a_corner_draws_a_guard_through_the_doorway_to_its_guess(void) {
  open_arena("guard");
  TUNE(kind, hearing, walls, true);
  add_with(wall_def(3, -31, 3.5, 4), 0);
  add_with(wall_def(3, 6, 3.5, 31), 0);
  enter_arena(8, 0);
  assert_true(hears(at(8, 0), 25));
  vanish();
  lurk_percept heard = percept_of(guard, player);
  assert_true(distance_between(heard.position, at(8, 0)) > 0.05 * place.scale);
  play(0.1);
  assert_at(focus_of(guard).position, heard.position);
  double to_doorway = INFINITY, to_guess = INFINITY;
  for (int i = 0; i < 900; i++) {
    play_tick();
    to_doorway = fmin(to_doorway, metres_to(at(3.25, 5)));
    to_guess = fmin(to_guess, metres_to(heard.position));
  }
  assert_true(to_doorway < 1 && to_guess < 1);
}

enum { LISTENERS = 12 };
static lurk_id listeners[LISTENERS];

// Never on the face of a wall.
static lurk_vec3 random_place(void) {
  double x = random_int(-70, 70) / 8.0 + 0.09;
  return at(x, random_int(-70, 70) / 8.0 + 0.09);
}

static void add_maze(uint64_t seed) {
  seed_random(seed);
  add_floor(-10, -10, 10, 10, seed % 2 ? BODY : 0);
  for (int i = 0; i < 16; i++) {
    int x = random_int(-9, 7), y = random_int(-9, 7), length = random_int(2, 7);
    lurk_solid_def def =
        one_in(2) ? wall_def(x, y, x + length, y + 0.25) : wall_def(x, y, x + 0.25, y + length);
    def.door = one_in(4);
    add_with(def, (float)random_int(0, 7) / 8);
  }
  player = add_actor(50, 50, PLAYERS);
  for (int i = 0; i < LISTENERS; i++) {
    lurk_hearing_def ears = wall_ears();
    ears.sensitivity = (float)random_int(1, 20) / 8;
    ears.walls = !one_in(6);
    listeners[i] = add_actor(0, 0, GUARDS);
    move_to(listeners[i], random_place());
    assert_ok(lurk_set_hearing(world, listeners[i], &ears));
  }
}

// The step puts listeners to a noise in another order than the forecast does.
static void a_forecast_agrees_with_what_then_happens(void) {
  int ways[3] = {0};
  for (uint64_t seed = 1; seed <= 60; seed++) {
    if (seed % 10 == 1) restart(), add_maze(seed + seed / 10);
    lurk_noise_def def = noise_def(random_place(), random_int(5, 25));
    lurk_listener list[LISTENERS];
    uint32_t count, heard = 0;
    uint64_t before = state_hash();
    assert_ok(lurk_forecast_noise(world, &def, list, LISTENERS, &count));
    assert_true(state_hash() == before);
    assert_ok(lurk_make_noise(world, &def));
    tick();
    for (int i = 0; i < LISTENERS; i++) heard += senses(listeners[i]);
    assert_int_equal(heard, count);
    for (uint32_t i = 0; i < count; i++) {
      lurk_percept percept = percept_of(list[i].actor, player);
      assert_true(percept.current && percept.error == list[i].error);
      assert_true(distance_between(percept.position, list[i].position) == 0);
      assert_true(distance_between(percept.direction, list[i].direction) == 0);
      assert_true(list[i].loudness >= 0 && list[i].loudness <= 1);
      ways[list[i].way]++;
    }
  }
  assert_true(ways[0] > 5 && ways[1] > 5 && ways[2] > 5);
}

// A shout takes the first way that is loud enough, and a noise the loudest.
static void a_shout_reaches_those_who_would_hear_a_noise_as_loud(void) {
  uint32_t total = 0;
  for (uint64_t seed = 1; seed <= 30; seed++) {
    if (seed % 10 == 1) restart(), add_maze(seed + seed / 10);
    lurk_call_def call = lurk_default_call(world);
    call.caller = listeners[seed % LISTENERS];
    deal_damage(call.caller, LURK_NONE, at(0, 0));
    step(5);
    lurk_noise_def noise = noise_def(position_of(call.caller), 15);
    noise.maker = call.caller;
    lurk_listener list[LISTENERS];
    uint32_t count;
    assert_ok(lurk_forecast_noise(world, &noise, list, LISTENERS, &count));
    assert_ok(lurk_make_call(world, &call));
    tick();
    assert_int_equal(count_events(LURK_EVENT_TOLD), count);
    for (uint32_t i = 0; i < count; i++)
      assert_true(percept_of(list[i].actor, LURK_NONE).teller == call.caller);
    total += count;
  }
  assert_true(total > 60);
}

static void among_walls_that_stop_it_sound_travels_as_far_as_a_path(void) {
  int compared = 0;
  navmesh = add_floor(-10, -10, 10, 10, 0);
  for (int i = 0; i < 20; i++) {
    int x = random_int(-8, 5), y = random_int(-8, 5), wide = random_int(0, 3);
    add_with(wall_def(x, y, x + wide + 0.3, y + 3.3 - wide), 0);
  }
  add_pair(0, 0);
  for (int i = 0; i < 100; i++) {
    lurk_vec3 from = random_place(), to = random_place();
    lurk_path path = find_path(navmesh, from, to);
    if (path.outcome != LURK_PATH_COMPLETE) continue;
    move_to(guard, to);
    assert_near(forecast(from, 200).distance, path.length, 0.01 * path.length + 5 * slack());
    compared++;
  }
  assert_true(compared > 40);
}

static uint64_t make_a_din(void) {
  seed_random(7);
  uint64_t hash = 0;
  for (int i = 0; i < 12; i++) {
    make_noise(one_in(3) ? LURK_NONE : player, random_place(), 12 * place.scale);
    step(0.5);
    hash = hash_events(hash) ^ state_hash();
  }
  return hash;
}

static void what_was_heard_survives_a_snapshot_and_play_goes_on_the_same(void) {
  static snapshot saved;
  add_maze(3);
  make_a_din();
  guard = add_listener(0, 9.5);
  assert_true(hears(at(9.5, 9.5), 1e3));
  lurk_id late = add_with(wall_def(4, -9, 4.5, 9), 0.75f);
  lurk_percept before = percept_of(guard, player);
  save(&saved);
  uint64_t first = make_a_din();
  assert_ok(lurk_remove_solid(world, late));
  restore(&saved);
  lurk_percept after = percept_of(guard, player);
  assert_true(before.error > 0 && before.error == after.error);
  assert_true(distance_between(before.direction, after.direction) == 0);
  assert_true(make_a_din() == first);
}

static void a_step_or_forecast_that_runs_out_of_memory_can_be_tried_again(void) {
  uint64_t expected = 0;
  for (size_t refuse = 0;; refuse++) {
    restart();
    add_maze(4);
    tick();
    lurk_noise_def def = noise_def(at(0.5, 0.5), 20);
    assert_ok(lurk_make_noise(world, &def));
    uint32_t count;
    size_t last = heap.refuse = refuse ? heap.requests + refuse : 0;
    if (lurk_forecast_noise(world, &def, NULL, 0, &count) != LURK_OK)
      assert_contains(lurk_get_error(world), "memory");
    if (lurk_step(world, TICK) != LURK_OK) tick();
    heap.refuse = 0;
    bool is_done = last > heap.requests;
    if (refuse == 0) expected = state_hash();
    assert_true(state_hash() == expected);
    if (!is_done) continue;
    assert_true(refuse > 10);
    return;
  }
}

static void steady_noise_allocates_nothing(void) {
  add_maze(5);
  for (int i = 0; i < 4; i++) make_a_din();
  size_t requests = heap.requests;
  make_a_din();
  assert_int_equal(heap.requests, requests);
}

static void the_last_steps_noises_are_drawn_as_rings(void) {
  add_pair(0, 0);
  hears(at(3, 4), 2);
  lurk_draw_def def = lurk_default_draw(world);
  def.parts = LURK_DRAW_NOISES;
  lurk_mark marks[2];
  assert_ok(lurk_draw(world, &def));
  assert_int_equal(lurk_get_marks(world, 0, marks, 2), 1);
  assert_true(marks[0].subject == player && marks[0].point_count > 12);
  for (uint32_t i = 0; i < marks[0].point_count; i++)
    assert_near(distance_between(marks[0].points[i], at(3, 4)), 2 * place.scale, slack());
  tick();
  assert_ok(lurk_draw(world, &def));
  assert_int_equal(lurk_get_marks(world, 0, marks, 2), 0);
}

static bool is_warned(void) {
  lurk_warning warnings[8];
  uint32_t count;
  assert_ok(lurk_check(world, warnings, COUNT(warnings), &count));
  while (count > 0 && warnings[count - 1].type != LURK_WARNING_NO_WAY_ROUND) count--;
  return count > 0;
}

static void a_check_says_when_no_navmesh_carries_sound_round_the_walls(void) {
  add_pair(-5, 0);
  assert_false(is_warned());
  add_divider(-5, 5);
  assert_true(is_warned());
  give_hearing(guard);
  assert_false(is_warned());
  add_listener(5, 0);
  add_floor(-10, -10, 10, 10, BODY);
  assert_false(is_warned());
}

static void bad_settings_are_refused_by_name(void) {
  add_pair(0, 0);
  lurk_solid_def wall = wall_def(1, 1, 2, 2);
  wall.transmission = 1.5f;
  assert_bad(lurk_add_solid(world, &wall, NULL), "transmission");
  lurk_hearing_def ears = wall_ears();
  ears.error = NAN;
  assert_bad(lurk_set_hearing(world, guard, &ears), "error");
  lurk_noise_def noise = noise_def(at(0, 0), -1);
  uint32_t count;
  assert_bad(lurk_forecast_noise(world, &noise, NULL, 0, &count), "radius");
  noise.radius = 1;
  assert_bad(lurk_forecast_noise(world, &noise, NULL, 0, NULL), "count");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_door_that_halves_a_noise_stops_the_far_one_only, EVERYWHERE | PIXELS),
      TEST(plain_ears_ignore_walls_and_learn_the_very_place, EVERYWHERE),
      TEST(each_solid_that_blocks_sound_multiplies_the_radius, EVERYWHERE | PIXELS),
      TEST(the_bodies_of_the_maker_and_the_listener_muffle_nothing, ALL_SPACES),
      TEST(a_blow_on_a_wall_is_muffled_only_on_its_far_side, EVERYWHERE | PIXELS),
      TEST(a_polygon_counts_once_however_many_sides_are_crossed, IN_2D | MOVED | TURNED),
      TEST(a_tile_grid_counts_once_for_each_unbroken_run, IN_2D | MOVED | TURNED),
      TEST(a_mesh_counts_once_for_every_two_surfaces, IN_3D | MOVED | TURNED),
      TEST(a_floor_muffles_the_storey_below_and_not_its_own_footsteps, IN_3D | MOVED | PIXELS),
      TEST(sound_comes_round_a_corner_with_a_loss_for_the_turn, EVERYWHERE | PIXELS),
      TEST(a_shut_door_muffles_the_way_round_unless_a_longer_open_one_is_louder, EVERYWHERE),
      TEST(a_curtain_on_the_way_counts_and_barriers_mud_and_links_do_not, EVERYWHERE),
      TEST(a_thin_door_at_a_bend_is_not_missed, IN_2D | MOVED | TURNED),
      TEST(sound_follows_a_ramp_over_its_crest, IN_3D | MOVED | TURNED),
      TEST(a_guess_is_within_its_error_and_on_the_noises_side_of_every_wall, EVERYWHERE | PIXELS),
      TEST(a_guess_depends_on_the_seed_and_on_nothing_unheard, ALL_SPACES),
      TEST(a_guess_never_replaces_what_a_held_look_saw, ALL_SPACES),
      FIGHT(a_noise_round_a_corner_draws_a_guard_through_the_doorway_to_its_guess, EVERYWHERE),
      TEST(a_forecast_agrees_with_what_then_happens, ALL_SPACES | TURNED),
      TEST(a_shout_reaches_those_who_would_hear_a_noise_as_loud, ALL_SPACES | TURNED),
      TEST(among_walls_that_stop_it_sound_travels_as_far_as_a_path, EVERYWHERE),
      TEST(what_was_heard_survives_a_snapshot_and_play_goes_on_the_same, ALL_SPACES),
      TEST(a_step_or_forecast_that_runs_out_of_memory_can_be_tried_again, IN_2D | Y_UP),
      TEST(steady_noise_allocates_nothing, ALL_SPACES),
      TEST(the_last_steps_noises_are_drawn_as_rings, EVERYWHERE),
      TEST(a_check_says_when_no_navmesh_carries_sound_round_the_walls, ALL_SPACES),
      TEST(bad_settings_are_refused_by_name, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
