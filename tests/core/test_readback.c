// Reading back which actors there are, where they stand and what they were given.
#include "support.h"

static void actors_are_listed_until_they_are_removed(void) {
  lurk_id first = add_actor(0, 0, GUARDS), second = add_actor(1, 0, GUARDS);
  lurk_id third = add_actor(2, 0, PLAYERS), listed[3] = {0};
  uint32_t count;
  assert_ok(lurk_get_actors(world, listed, 1, &count));
  assert_true(count == 3 && listed[0] == first && listed[1] == LURK_NONE);
  assert_ok(lurk_remove_actor(world, second));
  assert_ok(lurk_get_actors(world, listed, 3, &count));
  assert_true(count == 2 && listed[0] == first && listed[1] == third);
  assert_bad(lurk_get_actors(world, NULL, 1, &count), "null");
}

static void a_pose_shows_where_a_step_moved_the_actor(void) {
  guard = add_actor(0, 0, GUARDS);
  SET_ACTOR(guard, speed, 2);
  assert_ok(lurk_go_to(world, guard, at(10, 0), 0));
  step(0.5);
  lurk_vec3 position, facing;
  assert_ok(lurk_get_pose(world, guard, &position, NULL));
  assert_ok(lurk_get_pose(world, guard, NULL, &facing));
  assert_at(position, at(1, 0));
  assert_at(facing, lurk_xy(1, 0));
  assert_bad_id(lurk_get_pose(world, LURK_NONE, &position, &facing));
}

static void poses_are_written_into_the_games_own_structs(void) {
  struct {
    lurk_id id;
    lurk_vec3 position, facing, velocity;
    int health;
  } things[] = {{.health = 7}, {.health = 8}};
  things[1].id = add_actor(1, 2, GUARDS);
  things[0].id = add_actor(3, 4, GUARDS);
  face(things[0].id, 0, 1);
  SET_ACTOR(things[1].id, velocity, lurk_xy(5, 6));
  lurk_pose_buffers_def buffers = lurk_default_pose_buffers(world);
  buffers.actors = &things->id;
  buffers.positions = &things->position;
  buffers.facings = &things->facing;
  buffers.velocities = &things->velocity;
  buffers.count = 2;
  buffers.actor_stride = buffers.position_stride = sizeof *things;
  buffers.facing_stride = buffers.velocity_stride = sizeof *things;
  assert_ok(lurk_get_poses(world, &buffers));
  assert_at(things[0].position, at(3, 4));
  assert_at(things[0].facing, lurk_xy(0, 1));
  assert_at(things[1].position, at(1, 2));
  assert_at(things[1].velocity, lurk_xy(5, 6));
  assert_true(things[0].health == 7 && things[1].health == 8);

  move_to(things[0].id, at(9, 9));
  assert_ok(lurk_remove_actor(world, things[1].id));
  assert_refused(lurk_get_poses(world, &buffers), LURK_ERROR_ID, "pose_buffers.actors[1]");
  assert_at(things[0].position, at(3, 4));
}

// Sets `given`, reads it back, takes it away, and reads back the defaults.
#define ASSERT_READS_BACK(name, given)                                                             \
  do {                                                                                             \
    lurk_##name##_def read = lurk_default_##name(world), defaults = read;                          \
    bool found = false;                                                                            \
    assert_ok(lurk_set_##name(world, guard, &(given)));                                            \
    assert_ok(lurk_get_actor_settings(world, guard, &read, &found));                               \
    assert_true(found);                                                                            \
    assert_memory_equal(&read, &(given), sizeof read);                                             \
    assert_ok(lurk_set_##name(world, guard, NULL));                                                \
    assert_ok(lurk_get_actor_settings(world, guard, &read, &found));                               \
    assert_false(found);                                                                           \
    assert_memory_equal(&read, &defaults, sizeof read);                                            \
  } while (0)

// Moves every field off its default, so that one which is not read back shows.
static void vary(lurk_def_type type, void *def) {
  const lurk_field *field;
  for (uint32_t i = 0; (field = lurk_get_field(type, i)); i++) {
    void *member = (char *)def + field->offset;
    if (field->type == LURK_FIELD_FLOAT)
      *(float *)member = (float)fmax(field->min, 0.125) + (float)i / 16;
    else if (field->type == LURK_FIELD_BOOL)
      *(lurk_bool *)member ^= 1;
    else if (field->type == LURK_FIELD_LAYERS || field->type == LURK_FIELD_FLAGS)
      *(uint32_t *)member = 6;
  }
}

#define ASSERT_VARIED_READS_BACK(name, TYPE)                                                       \
  lurk_##name##_def name = lurk_default_##name(world);                                             \
  vary(LURK_DEF_##TYPE, &(name));                                                                  \
  ASSERT_READS_BACK(name, name)

static void an_actors_optional_defs_read_back_as_they_were_set(void) {
  guard = add_actor(0, 0, GUARDS);
  ASSERT_VARIED_READS_BACK(hearing, HEARING);
  ASSERT_VARIED_READS_BACK(touch, TOUCH);
  ASSERT_VARIED_READS_BACK(health, HEALTH);
  ASSERT_VARIED_READS_BACK(awareness, AWARENESS);
  ASSERT_VARIED_READS_BACK(vigilance, VIGILANCE);
}

static void other_defs_are_not_an_actors_settings(void) {
  guard = add_actor(0, 0, GUARDS);
  lurk_sight_def sight = lurk_default_sight(world);
  lurk_hearing_def unstamped = {0}, hearing = lurk_default_hearing(world);
  assert_bad(lurk_get_actor_settings(world, guard, &sight, NULL), "hearing, touch");
  assert_bad(lurk_get_actor_settings(world, guard, &unstamped, NULL), "lurk_default_*");
  assert_bad(lurk_get_actor_settings(world, guard, NULL, NULL), "def");
  assert_bad_id(lurk_get_actor_settings(world, LURK_NONE, &hearing, NULL));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(actors_are_listed_until_they_are_removed, IN_2D),
      TEST(a_pose_shows_where_a_step_moved_the_actor, IN_2D),
      TEST(poses_are_written_into_the_games_own_structs, IN_2D),
      TEST(an_actors_optional_defs_read_back_as_they_were_set, IN_2D),
      TEST(other_defs_are_not_an_actors_settings, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
