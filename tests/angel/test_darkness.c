// What darkness and smoke hide from a view.
#include "lighting.h"
#include "stage.h"
#include "walking.h"

static void putting_out_a_lamp_frees_a_watched_angel(void) {
  add_floor(-20, -20, 20, 20, BODY);
  add_watcher(0, 0);
  add_angel(10, 0);
  set_ambient(0.05F);
  lurk_id lamp = add_lamp(10, 2, 5);
  assert_frozen_for(30);
  assert_true(is_in("staring"));
  SET_LAMP(lamp, enabled, false);
  assert_false(is_watched(angel));
  run_ticks(30);
  assert_true(is_in("stalking") && distance_between(position_of(angel), at(10, 0)) > 2);
  SET_LAMP(lamp, enabled, true);
  assert_frozen_for(30);
}

// The lamp gives the 0.1 that a view needs out to sqrt(0.9) of its range.
static void an_angel_stops_at_the_edge_of_the_light_however_long_its_stride(void) {
  add_floor(-20, -20, 20, 20, BODY);
  add_watcher(0, 0);
  add_angel(18, 0);
  set_ambient(0);
  add_lamp(8, 0, 2);
  for (int i = 0; i < 4; i++) step(3);
  assert_true(is_in("staring"));
  assert_near(distance_between(position_of(angel), at(8, 0)), 2 * sqrt(0.9) + BODY - SLIVER,
              SLIVER / 2);
}

static void a_lit_shoulder_is_enough(void) {
  add_watcher(0, 0);
  add_angel(10, 0);
  set_ambient(0);
  add_lamp(10, 5, 10);
  lurk_id shade = add_wall(9, 0.5, 10.25, 0.75);
  assert_true(light_on(angel) == 0 && is_watched(angel));
  assert_ok(lurk_move_solid(world, shade, at(0.25, 0), turned(0)));
  assert_false(is_watched(angel));
}

static void a_torch_holds_only_the_angel_that_it_shines_on(void) {
  add_watcher(0, 0);
  set_ambient(0);
  add_torch(player, 12);
  assert_true(is_watched(add_angel(8, 4.5)));
  assert_false(is_watched(add_angel(8, 5.25)));
  SET_VIEW(view, min_light, 0);
  assert_true(is_watched(angel));
}

static void smoke_hides_an_angel_once_it_is_deep_enough(void) {
  add_watcher(0, 0);
  add_smoke(10, 0, 5, 4);
  assert_true(is_watched(add_angel(8.75, 0)));
  assert_false(is_watched(add_angel(9.25, 0)));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(putting_out_a_lamp_frees_a_watched_angel, EVERYWHERE),
      TEST(an_angel_stops_at_the_edge_of_the_light_however_long_its_stride, ALL_SPACES),
      TEST(a_lit_shoulder_is_enough, EXACTLY),
      TEST(a_torch_holds_only_the_angel_that_it_shines_on, EVERYWHERE),
      TEST(smoke_hides_an_angel_once_it_is_deep_enough, EVERYWHERE),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
