// Debug drawing.
#include "lighting.h"
#include "walking.h"

static lurk_mark marks[512];
static uint32_t mark_count;

static void draw(uint32_t parts, lurk_id actor) {
  lurk_draw_def def = lurk_default_draw(world);
  def.parts = parts;
  def.actor = actor;
  assert_ok(lurk_draw(world, &def));
  mark_count = lurk_get_marks(world, 0, marks, COUNT(marks));
  assert_in_range(mark_count, 0, COUNT(marks) - 1);
}

static const lurk_mark *mark_of(lurk_id subject) {
  for (uint32_t i = 0; i < mark_count; i++)
    if (marks[i].subject == subject) return &marks[i];
  fail_msg("Nothing was drawn for %llu", (unsigned long long)subject);
  return marks;
}

static lurk_vec3 centre_of_marks(void) {
  lurk_vec3 low = marks[0].points[0];
  lurk_vec3 high = low;
  for (uint32_t i = 0; i < mark_count; i++) {
    for (uint32_t k = 0; k < marks[i].point_count; k++) {
      lurk_vec3 p = marks[i].points[k];
      low = lurk_xyz(fminf(low.x, p.x), fminf(low.y, p.y), fminf(low.z, p.z));
      high = lurk_xyz(fmaxf(high.x, p.x), fmaxf(high.y, p.y), fmaxf(high.z, p.z));
    }
  }
  return lurk_xyz((low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2);
}

// An ally who sees the player, calls out, takes a turn and searches, among a lamp, smoke and blood.
static void add_stealth(void) {
  lurk_id ally = add_actor(-7, 0, GUARDS), listener = add_actor(-7, 2, GUARDS);
  lurk_sight_def sight = level_sight();
  lurk_call_def call = lurk_default_call(world);
  lurk_trail_def trail = lurk_default_trail(world);
  lurk_evidence_def blood = lurk_default_evidence(world);
  sight.range = 3;
  add_sensor(ally, sight);
  give_awareness(ally);
  give_hearing(listener);
  add_lamp(0, 3, 4);
  add_smoke(0, -5, 1, 3);
  tick();
  call.caller = ally;
  call.target = trail.target = player;
  call.radius = 4;
  assert_ok(lurk_make_call(world, &call));
  assert_ok(lurk_take_turn(world, ally, player, 1, NULL));
  assert_ok(lurk_join_search(world, ally, &trail, NULL));
  assert_ok(lurk_add_evidence(world, &blood, NULL));
  tick();
}

static void everything_is_drawn_in_order_and_well_formed(void) {
  assert_int_equal(lurk_get_marks(world, 0, marks, 1), 0);
  add_cast(5, 0);
  add_floor(-8, -8, 8, 8, BODY);
  add_wall(4, 2, 5, 3);
  go_to(guard, at(7, 4));
  tick();
  look_at(at(-5, 0));
  add_stealth();
  lurk_view_def view = lurk_default_view(world);
  view.far_distance = 10;
  assert_ok(lurk_add_view(world, &view, NULL));
  assert_ok(lurk_draw(world, NULL));
  uint32_t parts = 0;
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(world, i, &mark, 1); i++) {
    assert_true(2 * mark.part > parts);
    parts |= mark.part;
    assert_int_equal(mark.text != NULL, mark.shape == LURK_MARK_LABEL);
    assert_true(mark.point_count >= (mark.shape == LURK_MARK_LABEL ? 1 : 2 + mark.shape));
    assert_true(lurk_exists(world, mark.subject) && (mark.colour & 0xFF));
    for (uint32_t k = 0; k < mark.point_count; k++)
      assert_true(distance_between(mark.points[k], at(0, 0)) < 13);
  }
  assert_int_equal(parts, LURK_DRAW_ALL);
}

static void a_solid_is_drawn_where_it_is_with_what_it_blocks(void) {
  lurk_id wall = add_wall(-1, -1, 1, 1);
  assert_ok(lurk_move_solid(world, wall, at(7, 3), turned(0)));
  draw(LURK_DRAW_SOLIDS, LURK_NONE);
  assert_int_equal(mark_of(wall)->detail, LURK_BLOCKS_ALL);
  assert_at(centre_of_marks(), at_height(7, 3, 1));
  assert_ok(lurk_enable_solid(world, wall, false));
  draw(LURK_DRAW_SOLIDS, LURK_NONE);
  assert_int_equal(mark_of(wall)->detail, 0);
}

static void every_shape_is_drawn(void) {
  for (uint32_t shape = LURK_SHAPE_BOX; shape <= LURK_SHAPE_MESH; shape++) {
    if (shape > LURK_SHAPE_CAPSULE && (shape <= LURK_SHAPE_TILES) != (place.space == IN_2D))
      continue;
    lurk_solid_def def = solid_def((lurk_shape)shape);
    def.b = local(1, 1, 1);
    def.radius = def.cell_width = def.cell_depth = 1;
    def.points = (lurk_vec3[]){local(0, 0, 0), local(1, 0, 0), local(0, 1, 0), local(1, 1, 1)};
    def.point_count = 4;
    def.indices = (uint32_t[]){0, 1, 2};
    def.triangle_count = 1;
    def.tiles = (uint8_t[]){1, 0, 0, 1};
    def.heights = (float[]){1, 0, 0, 1};
    def.columns = def.rows = 2;
    lurk_id solid = add_solid(def);
    draw(LURK_DRAW_SOLIDS, LURK_NONE);
    assert_int_equal(mark_of(solid)->part, LURK_DRAW_SOLIDS);
  }
}

static void a_cone_is_clipped_by_walls_and_shows_whether_it_sees_a_hostile(void) {
  add_cast(-3, 0);
  add_actor(2, 0, GUARDS);
  add_wall(4, -9, 5, 9);
  tick();
  draw(LURK_DRAW_CONES, LURK_NONE);
  assert_int_equal(mark_count, 1);
  assert_int_equal(mark_of(sensor)->shape, LURK_MARK_POLYGON);
  assert_int_equal(mark_of(sensor)->detail, 0);
  assert_at(centre_of_marks(), at_height(2, 0, 0.9));
  look_at(at(3, 0));
  draw(LURK_DRAW_CONES, LURK_NONE);
  assert_int_equal(mark_of(sensor)->detail, 1);
}

static void rays_reach_twice_the_range_and_are_coloured_by_verdict(void) {
  add_cast(5, 4);
  add_wall(4, -1, 5, 1);
  add_actor(23, 0, PLAYERS);
  add_actor(25, 0, PLAYERS);
  add_actor(-5, 0, PLAYERS);
  add_actor(8, 0, PLAYERS);
  draw(LURK_DRAW_RAYS, LURK_NONE);
  assert_int_equal(mark_count, 4);
  uint32_t verdicts = 0;
  for (uint32_t i = 0; i < mark_count; i++) {
    verdicts |= 1U << marks[i].detail;
    assert_at(marks[i].points[0], at_height(0, 0, 0.9));
    for (uint32_t k = 0; k < i; k++) assert_int_not_equal(marks[i].colour, marks[k].colour);
  }
  assert_int_equal(verdicts, 1U << LURK_VERDICT_SEEN | 1U << LURK_VERDICT_OUT_OF_RANGE |
                                 1U << LURK_VERDICT_OUTSIDE_CONE | 1U << LURK_VERDICT_BLOCKED);
}

static void only_a_remembered_position_gets_a_cross(void) {
  add_cast(5, 1);
  tick();
  draw(LURK_DRAW_PERCEPTS, LURK_NONE);
  assert_int_equal(mark_count, 0);
  look_at(at(-5, 0));
  draw(LURK_DRAW_PERCEPTS, LURK_NONE);
  assert_true(mark_count > 0);
  assert_at(centre_of_marks(), at(5, 1));
  draw(LURK_DRAW_PERCEPTS | LURK_DRAW_CONES | LURK_DRAW_RAYS, player);
  assert_int_equal(mark_count, 0);
}

static void actors_show_their_team_and_labels_outlive_their_actor(void) {
  add_cast(5, 0);
  assert_ok(lurk_set_brain(world, guard, stock_kind("patroller")));
  draw(LURK_DRAW_ACTORS, LURK_NONE);
  assert_int_equal(mark_of(player)->detail, PLAYERS);
  draw(LURK_DRAW_LABELS, LURK_NONE);
  assert_ok(lurk_remove_actor(world, guard));
  tick();
  assert_contains(mark_of(guard)->text, "guard");
  assert_contains(mark_of(guard)->text, "patrol");
}

static uint32_t count_marks(lurk_id subject, uint32_t detail) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < mark_count; i++)
    count += marks[i].subject == subject && marks[i].detail == detail;
  return count;
}

static void a_navmesh_is_drawn_as_polygons_by_their_ground_and_then_its_links(void) {
  add_yard();
  add_door(-1, 1);
  lurk_solid_def mud = wall_def(4, 4, 6, 6);
  mud.blocks = LURK_BLOCKS_NOTHING;
  mud.cost = 3;
  add_solid(mud);
  lurk_id link = add_link(link_def(at(-2, 0), at(2, 0)));
  draw(LURK_DRAW_NAVMESH, LURK_NONE);
  assert_int_equal(mark_count, navmesh_info(navmesh).polygon_count + 1);
  assert_int_equal(mark_of(navmesh)->shape, LURK_MARK_POLYGON);
  for (uint32_t ground = LURK_GROUND_PLAIN; ground <= LURK_GROUND_DOOR; ground++)
    assert_true(count_marks(navmesh, ground) > 0);
  assert_at(centre_of_marks(), at(0, 0));
  assert_ptr_equal(mark_of(link), &marks[mark_count - 1]);
  assert_int_equal(mark_of(link)->shape, LURK_MARK_LINE);
  assert_at(mark_of(link)->points[0], at(-2, 0));
}

static void a_path_is_drawn_from_where_its_actor_stands_with_its_outcome(void) {
  add_yard();
  add_divider(-2, 3);
  go_to(guard, at(15, 0));
  step(1);
  draw(LURK_DRAW_PATHS, LURK_NONE);
  assert_int_equal(mark_count, 1);
  assert_int_equal(count_marks(guard, LURK_PATH_PARTIAL), 1);
  lurk_path path = path_of(guard);
  assert_int_equal(marks[0].point_count, path.point_count);
  for (uint32_t i = 0; i < path.point_count; i++) assert_at(marks[0].points[i], path.points[i]);
  assert_ok(lurk_stop(world, guard));
  draw(LURK_DRAW_PATHS, LURK_NONE);
  assert_int_equal(mark_count, 0);
}

static void one_actors_picture_has_its_own_navmesh_path_and_barriers(void) {
  add_yard();
  lurk_id wide = add_floor(-10, -10, 10, 10, 1), giant = add_actor(5, 5, GUARDS);
  SET_ACTOR(giant, radius, 1);
  lurk_id barrier = add_barrier(giant, at(1, 1), at(2, 3));
  go_to(guard, at(5, 0));
  tick();
  draw(LURK_DRAW_NAVMESH | LURK_DRAW_PATHS, guard);
  assert_true(count_marks(navmesh, 0) > 0 && count_marks(guard, LURK_PATH_COMPLETE) == 1);
  assert_int_equal(count_marks(wide, 0) + count_marks(barrier, 0), 0);
  draw(LURK_DRAW_NAVMESH | LURK_DRAW_PATHS, giant);
  assert_true(count_marks(wide, 0) > 0 && count_marks(barrier, 0) == 1);
  assert_int_equal(count_marks(navmesh, 0) + count_marks(guard, LURK_PATH_COMPLETE), 0);
  assert_at(mark_of(barrier)->points[0], at(1, 1));
}

static void a_box_of_smoke_is_drawn_by_its_four_corners(void) {
  lurk_smoke_def def = lurk_default_smoke(world);
  lurk_id smoke;
  def.a = at(1, 2);
  def.b = at_height(4, 7, 3);
  def.radius = 0;
  assert_ok(lurk_add_smoke(world, &def, &smoke));
  draw(LURK_DRAW_SMOKE, LURK_NONE);
  const lurk_vec3 corners[] = {at(1, 2), at(4, 2), at(4, 7), at(1, 7)};
  assert_int_equal(mark_of(smoke)->point_count, COUNT(corners));
  for (uint32_t i = 0; i < COUNT(corners); i++) assert_at(mark_of(smoke)->points[i], corners[i]);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(everything_is_drawn_in_order_and_well_formed, ALL_SPACES),
      TEST(a_solid_is_drawn_where_it_is_with_what_it_blocks, EVERYWHERE),
      TEST(every_shape_is_drawn, ALL_SPACES),
      TEST(a_cone_is_clipped_by_walls_and_shows_whether_it_sees_a_hostile, ALL_SPACES),
      TEST(rays_reach_twice_the_range_and_are_coloured_by_verdict, ALL_SPACES),
      TEST(only_a_remembered_position_gets_a_cross, ALL_SPACES),
      TEST(actors_show_their_team_and_labels_outlive_their_actor, IN_2D),
      TEST(a_navmesh_is_drawn_as_polygons_by_their_ground_and_then_its_links, EVERYWHERE),
      TEST(a_path_is_drawn_from_where_its_actor_stands_with_its_outcome, ALL_SPACES),
      TEST(one_actors_picture_has_its_own_navmesh_path_and_barriers, ALL_SPACES),
      TEST(a_box_of_smoke_is_drawn_by_its_four_corners, ALL_SPACES),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
