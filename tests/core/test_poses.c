// Writing many poses at once.
#include "support.h"

static void poses_are_read_from_the_structs_of_the_game_in_any_order(void) {
  struct {
    lurk_vec3 velocity;
    lurk_id id;
    char padding[5];
    lurk_vec3 position;
  } entities[9];
  for (int i = 8; i >= 0; i--) {
    entities[i].id = add_actor(0, 0, GUARDS);
    entities[i].position = at(i, 1);
    entities[i].velocity = towards(2, i, 0);
  }
  lurk_poses_def poses = lurk_default_poses(world);
  poses.actors = &entities[0].id;
  poses.positions = &entities[0].position;
  poses.velocities = &entities[0].velocity;
  poses.actor_stride = poses.position_stride = poses.velocity_stride = sizeof *entities;
  poses.count = COUNT(entities);
  assert_ok(lurk_set_poses(world, &poses));
  for (int i = 0; i < 9; i++) {
    assert_at(actor_def(entities[i].id).position, at(i, 1));
    assert_at(actor_def(entities[i].id).facing, towards(1, 0, 0));
    move_to(entities[i].id, at(0, 0));
    assert_at(actor_def(entities[i].id).velocity, towards(2, i, 0));
  }
}

enum { CAST = 45 };

typedef struct cast {
  lurk_id ids[CAST];
  lurk_vec3 positions[CAST], facings[CAST], velocities[CAST];
} cast;

static void deal(cast *poses, int round, int first, int count) {
  for (int i = first; i < first + count; i++) {
    poses->positions[i] = at(i, round);
    poses->facings[i] = towards(round + 1, i, 0);
    poses->velocities[i] = towards(-i, round, 0);
  }
}

static lurk_status write_run(const cast *poses, int first, int count) {
  lurk_poses_def def = lurk_default_poses(world);
  def.actors = poses->ids + first;
  def.positions = poses->positions + first;
  def.facings = poses->facings + first;
  def.velocities = poses->velocities + first;
  def.count = (uint32_t)count;
  return lurk_set_poses(world, &def);
}

static void assert_posed(const cast *poses) {
  for (int i = 0; i < CAST; i++) {
    lurk_actor_def def = actor_def(poses->ids[i]);
    assert_at(def.position, poses->positions[i]);
    assert_at(def.facing, poses->facings[i]);
    assert_at(def.velocity, poses->velocities[i]);
  }
}

static cast posed_cast(void) {
  cast poses;
  for (int i = 0; i < CAST; i++) poses.ids[i] = add_actor(0, 0, GUARDS);
  deal(&poses, 0, 0, CAST);
  assert_ok(write_run(&poses, 0, CAST));
  return poses;
}

static void a_packed_run_of_any_length_moves_its_own_actors_and_no_others(void) {
  cast poses = posed_cast();
  int round = 0;
  for (int first = 0; first < CAST; first += 4) {
    for (int count = 1; first + count <= CAST; count++) {
      deal(&poses, ++round, first, count);
      assert_ok(write_run(&poses, first, count));
      assert_posed(&poses);
    }
  }
}

static void one_bad_number_anywhere_in_a_packed_run_moves_nobody(void) {
  const cast before = posed_cast();
  for (int i = 0; i < CAST; i++) {
    cast spoilt = before;
    deal(&spoilt, 1, 0, CAST);
    lurk_vec3 *parts[] = {spoilt.positions, spoilt.facings, spoilt.velocities};
    parts[i % 3][i].x = i % 2 ? NAN : 2e9F;
    assert_int_equal(write_run(&spoilt, 0, CAST), LURK_ERROR_ARGUMENT);
    assert_posed(&before);
  }
}

static void one_wrong_bit_in_any_id_of_a_packed_run_moves_nobody(void) {
  const cast before = posed_cast();
  for (int i = 0; i < CAST; i++) {
    for (int bit = 6; bit < 64; bit++) {
      cast spoilt = before;
      deal(&spoilt, 1, 0, CAST);
      spoilt.ids[i] ^= (lurk_id)1 << bit;
      assert_int_equal(write_run(&spoilt, 0, CAST), LURK_ERROR_ID);
    }
  }
  assert_posed(&before);
}

static void a_stale_id_in_a_packed_run_is_refused_whoever_has_its_slot(void) {
  cast poses = posed_cast();
  for (int i = CAST - 1; i >= 0; i -= 13) {
    assert_ok(lurk_remove_actor(world, poses.ids[i]));
    assert_int_equal(write_run(&poses, 0, CAST), LURK_ERROR_ID);
    for (int k = 0; k < 2; k++) assert_ok(lurk_step(world, 0));
    lurk_id heir = add_actor(0, 0, GUARDS);
    assert_int_equal(write_run(&poses, 0, CAST), LURK_ERROR_ID);
    save_and_restore();
    assert_int_equal(write_run(&poses, 0, CAST), LURK_ERROR_ID);
    poses.ids[i] = heir;
    deal(&poses, i, 0, CAST);
    assert_ok(write_run(&poses, 0, CAST));
    assert_posed(&poses);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(poses_are_read_from_the_structs_of_the_game_in_any_order, ALL_SPACES),
      TEST(a_packed_run_of_any_length_moves_its_own_actors_and_no_others, ALL_SPACES),
      TEST(one_bad_number_anywhere_in_a_packed_run_moves_nobody, ALL_SPACES),
      TEST(one_wrong_bit_in_any_id_of_a_packed_run_moves_nobody, ALL_SPACES),
      TEST(a_stale_id_in_a_packed_run_is_refused_whoever_has_its_slot, ALL_SPACES),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
