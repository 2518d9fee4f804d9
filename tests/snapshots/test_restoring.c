// A restored world goes on as an unbroken one does.
#include "saving.h"

enum { HALVES = 360, CUTS = 6, FOLLOWED = 80 };

static uint64_t seen[HALVES], hashes[HALVES];
static snapshot cuts[CUTS], again;
static uint32_t cut_at[CUTS];

// With no save or hash on the way, if `is_plain`.
static void play_through(uint64_t seed, bool is_plain) {
  open_brawl(seed);
  for (uint32_t i = 0; i < CUTS; i++)
    cut_at[i] = i * (HALVES - FOLLOWED) / CUTS + (uint32_t)random_int(2, 40);
  for (uint32_t half = 0, cut = 0; half < HALVES; half++) {
    uint64_t shown = play_half_tick();
    if (is_plain) {
      seen[half] = shown;
      continue;
    }
    assert_int_equal(shown, seen[half]);
    hashes[half] = state_hash();
    if (cut < CUTS && half == cut_at[cut]) save(&cuts[cut++]);
  }
}

static void follow(uint32_t cut) {
  restore(&cuts[cut]);
  save(&again);
  assert_int_equal(again.count, cuts[cut].count);
  assert_memory_equal(again.bytes, cuts[cut].bytes, again.count);
  for (uint32_t half = cut_at[cut] + 1; half < cut_at[cut] + FOLLOWED; half++) {
    bool shows_same = play_half_tick() == seen[half];
    if (!shows_same || state_hash() != hashes[half])
      fail_msg("with seed %d, %s differs %u half ticks after the save at %u", (int)game.seed,
               shows_same ? "the hash" : "what is seen", half - cut_at[cut], cut_at[cut]);
  }
}

static void a_world_goes_on_the_same_after_rolling_back_or_loading_anew(void) {
  for (uint64_t seed = 1; seed <= 4 * (uint64_t)rounds(); seed++) {
    play_through(seed, true);
    play_through(seed, false);
    for (uint32_t i = 0; i < CUTS; i++) follow(i * 5 % CUTS);
    for (uint32_t i = 0; i < CUTS; i++) {
      open_brawl(seed);
      follow(i);
    }
  }
}

static void play_halves(uint32_t count) {
  for (uint32_t i = 0; i < count; i++) play_half_tick();
}

static void the_hash_is_the_same_on_any_kernel(void) {
  open_brawl(3);
  play_halves(100);
  save(&again);
  play_halves(100);
  uint64_t expected = state_hash();
  for (uint32_t simd = LURK_SIMD_SCALAR; simd <= LURK_SIMD_WASM; simd++) {
    if (!lurk_has_simd((lurk_simd)simd)) continue;
    place.simd = (lurk_simd)simd;
    open_brawl(3);
    restore(&again);
    play_halves(100);
    assert_int_equal(state_hash(), expected);
  }
}

static void the_hash_tells_of_the_least_difference(void) {
  add_cast(5, 0);
  lurk_id door = add_door(-1, 1);
  tick();
  uint64_t before = state_hash();
  move_to(player, at(nextafterf(5, 6), 0));
  assert_int_not_equal(state_hash(), before);
  move_to(player, at(5, 0));
  assert_ok(lurk_enable_solid(world, door, false));
  assert_int_not_equal(state_hash(), before);
  assert_ok(lurk_enable_solid(world, door, true));
  assert_int_equal(state_hash(), before);
}

static void ids_are_as_they_were_and_later_ones_are_void(void) {
  add_cast(5, 0);
  lurk_id wall = add_wall(2, 3, 3, 4);
  tick();
  save(&again);
  assert_ok(lurk_remove_actor(world, player));
  assert_ok(lurk_remove_solid(world, wall));
  lurk_id newcomer = add_actor(1, 1, PLAYERS), crate = add_wall(2, -1, 3, 1);
  run_ticks(3);
  restore(&again);
  assert_true(lurk_exists(world, player) && lurk_exists(world, wall));
  assert_false(lurk_exists(world, newcomer) || lurk_exists(world, crate));
  assert_true(sees(guard, player) && is_clear(at(0, 0), at(5, 0)));
  assert_false(is_clear(at(0, 3.5), at(5, 3.5)));
  assert_int_equal(lurk_count_events(world), 0);
  assert_int_equal(add_actor(1, 1, PLAYERS), newcomer);
}

static lurk_solid_def shape_def(lurk_shape shape) {
  static lurk_vec3 points[4];
  static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
  static const uint8_t tiles[] = {1, 0, 1, 1};
  static const float heights[] = {0, 1, 2, 1};
  const lurk_vec3 corners[] = {{0, 0, 0}, {2, 0, 1}, {2, 2, 2}, {0, 2, 0.5F}};
  lurk_solid_def def = lurk_default_solid(world);
  def.shape = shape;
  def.b = lurk_xyz(2, 1, 1);
  def.points = memcpy(points, corners, sizeof points);
  def.point_count = 4;
  def.indices = indices;
  def.triangle_count = def.columns = def.rows = 2;
  def.tiles = tiles;
  def.heights = heights;
  def.rotation = lurk_rotation(lurk_xyz(0, 0, 1), 20);
  return def;
}

static uint64_t hash_rays(uint32_t *hits) {
  uint64_t hash = 0;
  seed_random(1);
  for (int i = 0; i < 200; i++) {
    lurk_vec3 to = {(float)random_int(-9, 29) / 10, (float)random_int(-9, 29) / 10, 1.5F};
    lurk_hit hit = cast_ray(lurk_xyz(-3, -2, -1), lurk_xyz(2 * to.x + 3, 2 * to.y + 2, to.z));
    *hits += hit.solid != LURK_NONE;
    hash = hash_point(hash_point(hash + hit.solid, hit.point), hit.normal);
  }
  return hash;
}

static void every_shape_that_is_added_in_play_comes_back(void) {
  uint32_t shapes = 0;
  for (uint32_t shape = 0; shape <= LURK_SHAPE_MESH; shape++) {
    restart();
    tick();
    lurk_solid_def def = shape_def((lurk_shape)shape);
    uint32_t hits = 0;
    if (lurk_add_solid(world, &def, NULL) != LURK_OK) continue;
    uint64_t expected = hash_rays(&hits);
    save(&again);
    restart();
    restore(&again);
    assert_int_equal(hash_rays(&hits), expected);
    shapes += hits > 0;
  }
  assert_int_equal(shapes, 7);
}

// A gap is padding only if it is narrower than the alignment of where it ends.
static void check_members(const lurk_state_def *def) {
  static const uint32_t widths[] = {1, 1, 4, 8, 4, 8};
  uint32_t end = 0;
  for (uint32_t i = 0; i < def->member_count; i++) {
    const lurk_member *member = &def->members[i];
    uint32_t alignment = member->offset % 8 ? member->offset % 4 ? 1 : 4 : 8;
    assert_in_range(member->offset, end, end + alignment - 1);
    end = member->offset + member->count * widths[member->type];
  }
  assert_in_range(def->data_size, end, end ? end + 7 : 0);
}

static void the_stock_states_declare_their_data(void) {
  lurk_state_def def;
  assert_ok(lurk_find_state(lurk_get_chart(world, stock_kind("guard")), NULL, &def));
  check_members(&def);
  for (uint32_t i = 0; lurk_get_stock_state_name(i); i++) {
    assert_true(lurk_find_stock_state(lurk_get_stock_state_name(i), &def));
    check_members(&def);
  }
}

static int enters, exits;
static void note_enter(const lurk_moment *now) { enters += now != NULL; }
static void note_exit(const lurk_moment *now) { exits += now != NULL; }

static void try_from_inside(const lurk_moment *now) {
  uint64_t hash;
  assert_refused(lurk_restore_snapshot(now->world, again.bytes, again.count, false),
                 LURK_ERROR_BUSY, "during a step");
  assert_int_equal(lurk_save_snapshot(now->world, NULL, 0, NULL, 0, &again.count), LURK_ERROR_BUSY);
  assert_int_equal(lurk_get_hash(now->world, &hash), LURK_ERROR_BUSY);
  assert_int_equal(lurk_seal_level(now->world), LURK_ERROR_BUSY);
}

static void restoring_runs_no_hook_and_no_hook_may_restore(void) {
  lurk_id kind;
  lurk_state_def state = lurk_default_state();
  state.enter = note_enter;
  state.update = try_from_inside;
  state.exit = note_exit;
  enters = exits = 0;
  assert_ok(lurk_add_kind(world, "noter", LURK_NONE, &kind));
  assert_ok(lurk_add_state(lurk_get_chart(world, kind), "noting", &state));
  assert_ok(lurk_set_brain(world, add_actor(0, 0, GUARDS), kind));
  tick();
  save(&again);
  restore(&again);
  tick();
  assert_true(enters == 1 && exits == 0);
  close_world();
  assert_int_equal(exits, 1);
}

static void a_short_buffer_gets_the_start_and_the_whole_length(void) {
  open_brawl(1);
  play_halves(20);
  save(&again);
  for (uint32_t lack = 1; lack < again.count; lack += lack < 16 ? 1 : 997) {
    uint32_t capacity = again.count - lack, count;
    cuts->bytes[capacity] = (uint8_t)~again.bytes[capacity];
    assert_ok(lurk_save_snapshot(world, &game, sizeof game, cuts->bytes, capacity, &count));
    assert_int_equal(count, again.count);
    assert_memory_equal(cuts->bytes, again.bytes, capacity);
    assert_int_not_equal(cuts->bytes[capacity], again.bytes[capacity]);
  }
  assert_bad(lurk_save_snapshot(world, NULL, 1, NULL, 0, &again.count), "note");
  assert_bad(lurk_save_snapshot(world, NULL, 0, NULL, 1, &again.count), "buffer");
  assert_bad(lurk_restore_snapshot(world, NULL, 9, false), "bytes");
  assert_bad(lurk_get_hash(world, NULL), "hash");
}

// The last allocations are for carving, which may wait: the restore has then happened.
static void a_restore_that_runs_out_of_memory_changes_nothing(void) {
  play_through(2, true);
  play_through(2, false);
  uint32_t failures = 0;
  for (size_t refused = 1;; refused++) {
    open_brawl(2);
    restore(&cuts[1]);
    heap.refuse = heap.requests + refused;
    lurk_status status = lurk_restore_snapshot(world, cuts[4].bytes, cuts[4].count, true);
    bool was_refused = heap.requests >= heap.refuse;
    heap.refuse = 0;
    if (!was_refused) break;
    assert_true(status == LURK_OK || status == LURK_ERROR_MEMORY);
    failures += status != LURK_OK;
    uint32_t cut = status == LURK_OK ? 4 : 1;
    const void *note;
    assert_ok(lurk_find_snapshot_note(cuts[cut].bytes, cuts[cut].count, &note, &again.count, NULL));
    memcpy(&game, note, sizeof game);
    for (uint32_t half = cut_at[cut] + 1; half < cut_at[cut] + 7; half++)
      assert_int_equal(play_half_tick(), seen[half]);
    assert_int_equal(state_hash(), hashes[cut_at[cut] + 6]);
  }
  assert_true(failures > CAST);
}

static void one_that_died_in_another_terminal_state_is_restored_as_it_was(void) {
  static snapshot saved;
  lurk_spawn_def def = lurk_default_spawn(world);
  lurk_state_def frozen = lurk_default_state();
  lurk_damage_def blow = lurk_default_damage(world);
  frozen.terminal = true;
  def.kind = stock_kind("guard");
  assert_ok(lurk_add_state(lurk_get_chart(world, def.kind), "frozen", &frozen));
  assert_ok(lurk_spawn(world, &def, &blow.victim));
  assert_ok(lurk_request_state(lurk_get_brain(world, blow.victim), "frozen", NULL));
  tick();
  blow.amount = 1000;
  assert_ok(lurk_deal_damage(world, &blow));
  tick();
  assert_int_equal(count_events(LURK_EVENT_DIED), 1);
  uint64_t before = state_hash();
  save(&saved);
  restore(&saved);
  assert_int_equal(state_hash(), before);
}

static void one_that_changes_navmesh_as_its_search_begins_is_restored_and_arrives(void) {
  static snapshot saved;
  add_floor(-10, -10, 10, 10, 2 * BODY);
  add_doorway(5, 8);
  guard = add_actor(-5, 0, GUARDS);
  player = add_actor(-5, -5, PLAYERS);
  assert_ok(lurk_set_path_budget(world, 1));
  go_to(guard, at(5, 0));
  go_to(player, at(5, -5));
  tick();
  assert_ok(lurk_stop(world, guard));
  navmesh = add_floor(-10, -10, 10, 10, BODY);
  assert_ok(lurk_limit_stride(world, player, 0)); // So that it does not ask again in this step.
  tick();
  save(&saved);
  restore(&saved);
  assert_string_equal(walk(player), "arrived");
  assert_int_equal(intent_of(player).navmesh, navmesh);
}

static void a_shove_that_takes_almost_no_time_leaves_a_velocity_that_can_be_saved(void) {
  static snapshot saved;
  add_yard();
  assert_ok(lurk_shove(world, guard, towards(8, 0, 0), 0));
  step(2e-38);
  assert_at(position_of(guard), at(3, 0));
  assert_true(isfinite(actor_def(guard).velocity.x));
  save(&saved);
  restore(&saved);
}

static void shoves_stop_at_the_last_coordinate_and_the_world_can_be_restored(void) {
  static snapshot saved;
  lurk_id actor = add_actor(0, 0, GUARDS);
  for (int i = 0; i < 6; i++) {
    assert_ok(lurk_shove(world, actor, lurk_xyz(-LURK_MAX_COORDINATE, 0, 0), 0));
    tick();
  }
  save(&saved);
  restore(&saved);
  assert_true(position_of(actor).x == -LURK_MAX_COORDINATE);
}

static void a_solid_that_came_back_to_minus_zero_is_restored_bit_for_bit(void) {
  static snapshot saved;
  const lurk_quat upright = {0, 0, 0, 1}, mirrored = {0, 0, -0.0F, 1};
  tick();
  lurk_id crate = add_wall(0, 0, 1, 1);
  assert_ok(lurk_move_solid(world, crate, lurk_xy(0, 5), upright));
  save(&saved);
  uint64_t expected = state_hash();
  assert_ok(lurk_move_solid(world, crate, lurk_xy(1, 5), upright));
  assert_ok(lurk_move_solid(world, crate, lurk_xy(-0.0F, 5), mirrored));
  restore(&saved);
  assert_int_equal(state_hash(), expected);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_world_goes_on_the_same_after_rolling_back_or_loading_anew, ALL_SPACES),
      TEST(the_hash_is_the_same_on_any_kernel, IN_2D | Y_UP),
      TEST(the_hash_tells_of_the_least_difference, IN_2D),
      TEST(ids_are_as_they_were_and_later_ones_are_void, ALL_SPACES),
      TEST(every_shape_that_is_added_in_play_comes_back, ALL_SPACES),
      TEST(the_stock_states_declare_their_data, IN_2D),
      TEST(restoring_runs_no_hook_and_no_hook_may_restore, IN_2D),
      TEST(a_short_buffer_gets_the_start_and_the_whole_length, IN_2D),
      TEST(a_restore_that_runs_out_of_memory_changes_nothing, IN_2D),
      TEST(one_that_died_in_another_terminal_state_is_restored_as_it_was, IN_2D),
      TEST(one_that_changes_navmesh_as_its_search_begins_is_restored_and_arrives, IN_2D),
      TEST(a_shove_that_takes_almost_no_time_leaves_a_velocity_that_can_be_saved, IN_2D),
      TEST(shoves_stop_at_the_last_coordinate_and_the_world_can_be_restored, ALL_SPACES),
      TEST(a_solid_that_came_back_to_minus_zero_is_restored_bit_for_bit, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
