#include "walking.h"

lurk_id navmesh;

lurk_id add_floor(double x0, double y0, double x1, double y1, double radius) {
  lurk_id id = LURK_NONE;
  if (place.space == IN_2D && fmod(place.degrees, 90) == 0) {
    lurk_bake_def def = lurk_default_bake(world);
    lurk_vec3 a = at(x0, y0), b = at(x1, y1);
    def.min = lurk_xy(fminf(a.x, b.x), fminf(a.y, b.y));
    def.max = lurk_xy(fmaxf(a.x, b.x), fmaxf(a.y, b.y));
    def.radius = (float)radius * place.scale;
    assert_ok(lurk_bake_navmesh(world, &def, &id));
    return id;
  }
  lurk_navmesh_def def = lurk_default_navmesh(world);
  def.vertices = (lurk_vec3[]){at(x0 + radius, y0 + radius), at(x1 - radius, y0 + radius),
                               at(x1 - radius, y1 - radius), at(x0 + radius, y1 - radius)};
  def.indices = (uint32_t[]){0, 1, 2, 3};
  def.corner_counts = (uint32_t[]){4};
  def.vertex_count = def.index_count = 4;
  def.polygon_count = 1;
  def.radius = (float)radius * place.scale;
  assert_ok(lurk_add_navmesh(world, &def, &id));
  return id;
}

void add_yard(void) {
  navmesh = add_floor(-10, -10, 10, 10, BODY);
  guard = add_actor(-5, 0, GUARDS);
}

lurk_id add_divider(double y0, double y1) { return add_wall(-0.25, y0, 0.25, y1); }

lurk_solid_def door_def(double y0, double y1) {
  lurk_solid_def def = wall_def(-0.25, y0, 0.25, y1);
  def.door = true;
  def.layers = DOOR_LAYER;
  def.user = DOOR_USER;
  return def;
}

lurk_id add_door(double y0, double y1) { return add_solid(door_def(y0, y1)); }

void add_doorway(double y0, double y1) {
  add_divider(-11, y0);
  add_divider(y1, 11);
}

lurk_link_def link_def(lurk_vec3 from, lurk_vec3 to) {
  lurk_link_def def = lurk_default_link(world);
  def.user = LINK_USER;
  def.from = from;
  def.to = to;
  return def;
}

lurk_id add_link(lurk_link_def def) {
  lurk_id id = LURK_NONE;
  assert_ok(lurk_add_link(world, &def, &id));
  return id;
}

lurk_id add_barrier(lurk_id actor, lurk_vec3 from, lurk_vec3 to) {
  lurk_id id = LURK_NONE;
  assert_ok(lurk_add_barrier(world, actor, from, to, &id));
  return id;
}

lurk_navmesh_info navmesh_info(lurk_id id) {
  lurk_navmesh_info info;
  assert_ok(lurk_get_navmesh(world, id, &info));
  return info;
}

lurk_movement_def movement_def(lurk_id actor) {
  lurk_movement_def def;
  assert_ok(lurk_get_movement(world, actor, &def));
  return def;
}

lurk_intent intent_of(lurk_id actor) {
  lurk_intent intent;
  assert_ok(lurk_get_intent(world, actor, &intent));
  return intent;
}

lurk_statistics statistics(void) {
  lurk_statistics last;
  assert_ok(lurk_get_statistics(world, &last));
  return last;
}

lurk_vec3 position_of(lurk_id actor) { return actor_def(actor).position; }

bool is_going(lurk_id actor) {
  bool going = false;
  assert_ok(lurk_is_going(world, actor, &going));
  return going;
}

bool is_enabled(lurk_id solid) {
  lurk_solid_info info;
  assert_ok(lurk_get_solid(world, solid, &info));
  return info.enabled;
}

static void check_form(lurk_path path, lurk_vec3 from) {
  assert_non_null(lurk_outcome_name(path.outcome));
  if (path.outcome == LURK_PATH_NONE) {
    assert_int_equal(path.point_count, 0);
    return;
  }
  assert_true(path.point_count > 0);
  assert_int_equal(path.links[0], LURK_NONE);
  double length = 0;
  for (uint32_t i = 1; i < path.point_count; i++)
    length += distance_between(path.points[i - 1], path.points[i]);
  assert_near(path.length, length, slack() * path.point_count);
  if (place.space == IN_2D) assert_near(distance_between(path.points[0], from), 0, 0);
}

lurk_path find_path(lurk_id walker, lurk_vec3 from, lurk_vec3 to) {
  lurk_path path;
  assert_ok(lurk_find_path(world, walker, from, to, &path));
  check_form(path, from);
  if (path.outcome == LURK_PATH_COMPLETE && place.space == IN_2D)
    assert_near(distance_between(end_of(path), to), 0, 0);
  return path;
}

lurk_path path_of(lurk_id actor) {
  lurk_path path;
  assert_ok(lurk_get_path(world, actor, &path));
  check_form(path, position_of(actor));
  return path;
}

lurk_path path_across(lurk_id walker) { return find_path(walker, at(-5, 0), at(5, 0)); }

lurk_vec3 end_of(lurk_path path) {
  assert_true(path.point_count > 0);
  return path.points[path.point_count - 1];
}

bool can_walk(lurk_id walker, lurk_vec3 from, lurk_vec3 to, lurk_vec3 *end) {
  bool clear = false;
  assert_ok(lurk_can_walk(world, walker, from, to, &clear, end));
  return clear;
}

lurk_vec3 find_walkable(lurk_id walker, lurk_vec3 near) {
  lurk_vec3 point;
  bool found = false;
  assert_ok(lurk_find_walkable(world, walker, near, &point, &found));
  assert_true(found);
  return point;
}

lurk_vec3 random_point(lurk_id walker, lurk_vec3 from, double range, uint64_t seed) {
  lurk_vec3 point;
  bool found = false;
  assert_ok(lurk_find_random_point(world, walker, from, (float)range, seed, &point, &found));
  assert_true(found);
  return point;
}

void go_to(lurk_id actor, lurk_vec3 goal) { assert_ok(lurk_go_to(world, actor, goal, 0)); }

void follow_intent(lurk_id actor, double seconds) {
  lurk_intent intent = intent_of(actor);
  lurk_vec3 p = position_of(actor), v = intent.velocity;
  p = lurk_xyz((float)(p.x + v.x * seconds), (float)(p.y + v.y * seconds),
               (float)(p.z + v.z * seconds));
  assert_ok(lurk_set_pose(world, actor, p, intent.facing));
}

const char *walk_with(lurk_id actor, double seconds, void (*watch)(void)) {
  for (int steps = 0; steps < 100 || steps * seconds < 120; steps++) {
    step(seconds);
    if (movement_def(actor).host_moves) follow_intent(actor, seconds);
    if (watch) watch();
    for (uint32_t i = 0; i < lurk_count_events(world); i++) {
      lurk_event event = event_at(i);
      bool ends = event.type == LURK_EVENT_ARRIVED || event.type == LURK_EVENT_BLOCKED ||
                  event.type == LURK_EVENT_LINK;
      if (ends && event.actor == actor) return lurk_event_name(event.type);
    }
  }
  return "nothing";
}

const char *walk(lurk_id actor) { return walk_with(actor, 0.05, NULL); }

void reseal_navmesh(uint8_t *bytes, size_t count) {
  uint32_t sum = UINT32_MAX;
  for (size_t i = 0; i < count - 4; i++) {
    sum ^= bytes[i];
    for (int bit = 0; bit < 8; bit++) sum = sum & 1 ? sum >> 1 ^ 0xEDB88320U : sum >> 1;
  }
  for (size_t i = 0; i < 4; i++) bytes[count - 4 + i] = (uint8_t)(~sum >> 8 * i);
}

uint64_t hash_point(uint64_t hash, lurk_vec3 point) {
  uint32_t bits[3];
  memcpy(bits, &point, sizeof bits);
  for (uint32_t i = 0; i < COUNT(bits); i++) hash = (hash ^ bits[i]) * 1099511628211U + 1;
  return hash;
}

uint64_t hash_path(uint64_t hash, lurk_path path) {
  for (uint32_t i = 0; i < path.point_count; i++) hash = hash_point(hash, path.points[i]);
  return hash * 31 + path.outcome;
}
