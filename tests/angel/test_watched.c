// The watched test, where geometry gives the answer.
#include "stage.h"

// Far finer than any sampling would find, and far coarser than the rounding of floats.
static double hair(void) { return place.far ? 0.06 : 5e-5; }

static bool is_watched_at(double x, double y) {
  move_to(statue, at(x, y));
  return is_watched(statue);
}

// The body stands 10 off, to the right of a line from the camera, and reaches over it by `shown`.
static bool is_watched_past(double radians, double shown) {
  double aside = BODY - shown;
  return is_watched_at(10 * cos(radians) + aside * sin(radians),
                       10 * sin(radians) - aside * cos(radians));
}

static void assert_edge_at(double radians) {
  assert_true(is_watched_past(radians, hair()));
  assert_false(is_watched_past(radians, -hair()));
}

static void on_screen_behind_a_wall_is_not_watched(void) {
  add_watcher_and_statue();
  SET_VIEW(view, eye_height, 1 * place.scale);
  SET_ACTOR(statue, radius, 0.5F * place.scale);
  lurk_solid_def wall = wall_def(5, -3, 5, 3);
  wall.a = local(5, -3, 0);
  wall.b = local(5, 3, 4);
  add_solid(wall);
  assert_false(is_watched_at(10, 0));
  assert_true(is_watched_at(10, 5.8));
  assert_int_equal(watch_of(statue).sightlines, left_edge());
  assert_true(is_watched_at(10, -5.8));
  assert_int_equal(watch_of(statue).sightlines, right_edge());
  assert_true(is_watched_at(10, 6.2));
  assert_int_equal(watch_of(statue).sightlines, left_edge() | LURK_SIGHTLINE_MIDDLE);
  assert_true(is_watched_at(10, 7));
  assert_int_equal(watch_of(statue).sightlines, left_edge() | LURK_SIGHTLINE_MIDDLE | right_edge());
}

static void a_hair_past_a_corner_shows(void) {
  add_watcher_and_statue();
  add_wall(4, -5, 5, 1);
  assert_edge_at(atan2(1, 4));
}

static void a_hair_past_a_pillar_shows(void) {
  for (int is_cylinder = 0; is_cylinder <= (place.space != IN_2D); is_cylinder++) {
    restart();
    add_watcher_and_statue();
    lurk_solid_def pillar = solid_def(is_cylinder ? LURK_SHAPE_CYLINDER : LURK_SHAPE_CAPSULE);
    pillar.a = local(5, 0, -1);
    pillar.b = local(5, 0, 4);
    pillar.radius = 2 * place.scale;
    add_solid(pillar);
    assert_edge_at(asin(2.0 / 5));
  }
}

// The body is a ball at the height of the eye, so the plan's tangent is the only one.
static void a_hair_past_a_ball_shows(void) {
  add_watcher_and_statue();
  SET_ACTOR(statue, height, 2 * (float)BODY * place.scale);
  SET_VIEW(view, eye_height, (float)BODY * place.scale);
  lurk_solid_def ball = solid_def(LURK_SHAPE_SPHERE);
  ball.a = local(5, 0, BODY);
  ball.radius = 2 * place.scale;
  add_solid(ball);
  assert_edge_at(asin(2.0 / 5));
}

static void a_hair_inside_the_edge_of_the_picture_shows(void) {
  add_watcher_and_statue();
  assert_edge_at(-PI / 4);
  SET_VIEW(view, margin, 15);
  assert_edge_at(-PI / 3);
  if (place.space != IN_2D) {
    SET_VIEW(view, margin, 0);
    SET_VIEW(view, aspect, 2);
    assert_edge_at(-atan(2));
  }
  SET_VIEW(view, aspect, 1);
  SET_VIEW(view, margin, 90);
  if (place.space == IN_2D)
    assert_edge_at(-3 * PI / 4);
  else
    assert_true(is_watched_at(-10, 0));
}

static void a_hair_inside_the_fog_shows(void) {
  add_watcher_and_statue();
  SET_VIEW(view, eye_height, 1 * place.scale);
  assert_true(is_watched_at(40 + BODY - hair(), 0));
  assert_false(is_watched_at(40 + BODY + hair(), 0));
}

// The part past the corner begins where the line that grazes the corner enters the body.
static void the_part_that_shows_must_itself_be_inside_the_fog(void) {
  add_watcher_and_statue();
  SET_VIEW(view, eye_height, 1 * place.scale);
  add_wall(4, -5, 5, 0);
  move_to(statue, at(10, -0.3));
  double entry = 10 - sqrt(BODY * BODY - 0.3 * 0.3);
  SET_VIEW(view, far_distance, (float)(entry + hair()) * place.scale);
  assert_true(is_watched(statue));
  SET_VIEW(view, far_distance, (float)(entry - hair()) * place.scale);
  assert_false(is_watched(statue));
}

static void the_part_that_shows_must_itself_be_in_the_picture(void) {
  add_watcher_and_statue();
  add_wall(4, -5, 5, 4.1);
  assert_false(is_watched_at(10, 10));
  face(player, 1, 0.1);
  assert_true(is_watched(statue));
}

static void a_hair_over_a_low_wall_shows(void) {
  // The tangent from the eye to the ball that is the top of the body.
  double drop = 1.8 - BODY - EYE, slope = tan(atan2(drop, 10) + asin(BODY / hypot(10, drop)));
  for (int sign = -1; sign <= 1; sign += 2) {
    restart();
    add_watcher_and_statue();
    lurk_solid_def wall = wall_def(5, -3, 6, 3);
    wall.b = local(6, 3, EYE + 5 * slope + sign * hair());
    add_solid(wall);
    assert_int_equal(is_watched(statue), sign < 0);
  }
}

static void a_slit_shows_and_a_seam_does_not(void) {
  for (int is_slit = 0; is_slit < 2; is_slit++) {
    restart();
    add_watcher_and_statue();
    add_wall(5, -3, 5, 0.125);
    add_wall(5, 0.125 + (is_slit ? hair() : 0), 5, 3);
    assert_int_equal(is_watched(statue), is_slit);
    if (is_slit) assert_int_equal(watch_of(statue).sightlines, 0);
  }
}

static void a_wall_of_many_bricks_does_not_leak(void) {
  add_watcher_and_statue();
  for (int row = 0; row < (place.space == IN_2D ? 1 : 12); row++) {
    for (int column = -6; column < 6; column++) {
      lurk_solid_def brick = solid_def(LURK_SHAPE_BOX);
      brick.a = local(5, (column + row % 2 * 0.5) / 4, row / 4.0 - 0.5);
      brick.b = local(5, (column + row % 2 * 0.5 + 1) / 4, row / 4.0 - 0.25);
      add_solid(brick);
    }
  }
  for (int i = -16; i <= 16; i++) assert_false(is_watched_at(10, i / 8.0));
}

static void tiles_that_touch_at_a_corner_do_not_leak(void) {
  add_watcher_and_statue();
  uint8_t cells[8][8] = {{0}};
  for (int i = 0; i < 8; i++) cells[i][7 - i] = 1;
  lurk_solid_def tiles = solid_def(LURK_SHAPE_TILES);
  tiles.tiles = cells[0];
  tiles.columns = tiles.rows = 8;
  tiles.cell_width = tiles.cell_depth = place.scale;
  add_solid(tiles);
  int side = place.mirrored ? -1 : 1;
  face(player, 1, side);
  for (int i = -16; i <= 16; i++) assert_false(is_watched_at(8, side * (8 + i / 8.0)));
  assert_true(is_watched_at(3, side * 3));
}

static void a_hill_hides_what_is_behind_its_crest(void) {
  enum { SIDE = 41 };
  static float heights[SIDE][SIDE];
  for (int is_high = 0; is_high < 2; is_high++) {
    restart();
    add_watcher_and_statue();
    for (int j = 0; j < SIDE; j++)
      for (int i = 0; i < SIDE; i++)
        heights[j][i] = (float)((is_high ? 1.75 : 1.65) * (1 - fabs(i - 20.0) / 20));
    lurk_solid_def hill = solid_def(LURK_SHAPE_HEIGHT_FIELD);
    hill.heights = heights[0];
    hill.columns = hill.rows = SIDE;
    hill.cell_width = 0.25F;
    hill.cell_depth = 0.05F;
    hill.position = at(0, place.space == Y_UP ? 1 : -1);
    add_solid(hill);
    assert_int_equal(is_watched(statue), !is_high);
  }
}

static void a_body_against_a_thin_wall_shows_only_if_it_reaches_through(void) {
  add_watcher_and_statue();
  add_wall(5, -3, 5, 3);
  assert_false(is_watched_at(5 + BODY, 0.5));
  assert_true(is_watched_at(5 + BODY - hair(), 0.5));
}

static void nothing_shows_inside_a_solid_or_from_inside_one(void) {
  add_watcher_and_statue();
  lurk_solid_def rock = solid_def(LURK_SHAPE_CAPSULE);
  rock.a = rock.b = local(12, 0, 1);
  rock.radius = 4 * place.scale;
  add_solid(rock);
  assert_false(is_watched_at(10, 0));
  move_to(player, at(9, 0));
  assert_false(is_watched_at(11, 0));
  assert_false(is_watched_at(20, 0));
}

static void a_body_of_no_width_shows_where_its_axis_does(void) {
  add_watcher_and_statue();
  SET_ACTOR(statue, radius, 0);
  add_wall(4, -5, 5, 1);
  assert_true(is_watched_at(8, 2 + hair()));
  assert_false(is_watched_at(8, 2 - hair()));
}

static void a_body_round_the_camera_is_watched(void) {
  add_watcher_and_statue();
  assert_true(is_watched_at(-0.2, 0));
  assert_false(is_watched_at(-1, 0));
}

static void a_camera_may_look_straight_down(void) {
  add_watcher_and_statue();
  lurk_view_def def = view_def(view);
  def.owner = LURK_NONE;
  def.position = at_height(10, 0, 10);
  def.forward = towards(0, 0, -1);
  assert_ok(lurk_set_view(world, view, &def));
  assert_true(is_watched_at(10, 0));
  assert_true(is_watched_at(19, 0));
  assert_false(is_watched_at(30, 0));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(on_screen_behind_a_wall_is_not_watched, EVERYWHERE | PIXELS),
      TEST(a_hair_past_a_corner_shows, EVERYWHERE | PIXELS),
      TEST(a_hair_past_a_pillar_shows, EVERYWHERE),
      TEST(a_hair_past_a_ball_shows, IN_3D | MOVED | TURNED),
      TEST(a_hair_inside_the_edge_of_the_picture_shows, EVERYWHERE),
      TEST(a_hair_inside_the_fog_shows, EVERYWHERE),
      TEST(the_part_that_shows_must_itself_be_inside_the_fog, ALL_SPACES | TURNED),
      TEST(the_part_that_shows_must_itself_be_in_the_picture, ALL_SPACES | TURNED),
      TEST(a_hair_over_a_low_wall_shows, IN_3D | MOVED | TURNED),
      TEST(a_slit_shows_and_a_seam_does_not, EVERYWHERE),
      TEST(a_wall_of_many_bricks_does_not_leak, EVERYWHERE),
      TEST(tiles_that_touch_at_a_corner_do_not_leak, IN_2D | MOVED | TURNED),
      TEST(a_hill_hides_what_is_behind_its_crest, IN_3D),
      TEST(a_body_against_a_thin_wall_shows_only_if_it_reaches_through, EVERYWHERE),
      TEST(nothing_shows_inside_a_solid_or_from_inside_one, EVERYWHERE),
      TEST(a_body_of_no_width_shows_where_its_axis_does, EVERYWHERE),
      TEST(a_body_round_the_camera_is_watched, EVERYWHERE),
      TEST(a_camera_may_look_straight_down, IN_3D | TURNED),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
