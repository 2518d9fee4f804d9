#include "baking.h"

lurk_solid_def block_def(double x0, double y0, double low, double x1, double y1, double high) {
  lurk_solid_def def = solid_def(LURK_SHAPE_BOX);
  def.a = local(x0, y0, low);
  def.b = local(x1, y1, high);
  return def;
}

lurk_id add_block(double x0, double y0, double low, double x1, double y1, double high) {
  return add_solid(block_def(x0, y0, low, x1, y1, high));
}

lurk_id add_ground(double x0, double y0, double x1, double y1) {
  return add_block(x0, y0, -0.5, x1, y1, 0);
}

lurk_id add_strip(const double (*profile)[2], uint32_t count, bool reversed) {
  enum { MOST = 64 };
  assert_in_range(count, 2, MOST);
  lurk_vec3 points[2 * MOST];
  uint32_t indices[6 * MOST], used = 0;
  for (uint32_t i = 0; i < count; i++) {
    points[2 * i] = local(profile[i][0], -1.5, profile[i][1]);
    points[2 * i + 1] = local(profile[i][0], 1.5, profile[i][1]);
    const uint32_t quad[] = {0, 2, 3, 0, 3, 1};
    for (int k = 0; k < 6 && i + 1 < count; k++)
      indices[used++] = 2 * i + quad[reversed ? 5 - k : k];
  }
  lurk_solid_def def = solid_def(LURK_SHAPE_MESH);
  def.points = points;
  def.point_count = 2 * count;
  def.indices = indices;
  def.triangle_count = used / 3;
  return add_solid(def);
}

void bake_with(lurk_bake_def def) { assert_ok(lurk_bake_navmesh_3d(world, &def, &navmesh)); }

void bake(void) { bake_with(lurk_default_bake(world)); }

void expect_refusal(lurk_bake_def def, lurk_status status, const char *part) {
  lurk_id id = 1;
  assert_int_equal(lurk_bake_navmesh_3d(world, &def, &id), status);
  assert_int_equal(id, LURK_NONE);
  assert_contains(lurk_get_error(world), part);
}

bool connects(lurk_vec3 from, lurk_vec3 to) {
  lurk_path path = find_path(navmesh, from, to);
  assert_int_not_equal(path.outcome, LURK_PATH_NONE);
  return path.outcome == LURK_PATH_COMPLETE;
}

double gap_to_navmesh(lurk_vec3 point) {
  return distance_between(find_walkable(navmesh, point), point) / place.scale;
}

static lurk_vec3 raised(lurk_vec3 point, double height) {
  lurk_vec3 up = towards(0, 0, height);
  return lurk_xyz(point.x + up.x, point.y + up.y, point.z + up.z);
}

double height_over_ground(lurk_vec3 point, double lift) {
  lurk_hit hit;
  assert_ok(lurk_cast_ray(world, raised(point, lift), raised(point, -10), NULL, &hit));
  assert_int_not_equal(hit.solid, LURK_NONE);
  return hit.distance / place.scale - lift;
}

double march(lurk_vec3 from, lurk_vec3 to) {
  lurk_id actor = add_actor(0, 0, GUARDS);
  move_to(actor, from);
  SET_MOVEMENT(actor, navmesh, navmesh);
  go_to(actor, to);
  double worst = 0;
  for (int steps = 0; is_going(actor); steps++) {
    assert_in_range(steps, 0, 20000);
    step(0.05);
    assert_int_equal(count_events(LURK_EVENT_BLOCKED), 0);
    lurk_vec3 now = position_of(actor);
    // The body's middle line, from above any step up to the head, sweeps through nothing.
    assert_true(is_clear(raised(now, 0.7), raised(now, 1.3)));
    assert_true(is_clear(raised(from, 0.7), raised(now, 0.7)));
    assert_true(is_clear(raised(from, 1.3), raised(now, 1.3)));
    worst = fmax(worst, fabs(height_over_ground(now, 1)));
    from = now;
  }
  assert_int_equal(count_events(LURK_EVENT_ARRIVED), 1);
  assert_near(distance_between(from, to) / place.scale, 0, 2 * VOXEL);
  assert_ok(lurk_remove_actor(world, actor));
  return worst;
}
