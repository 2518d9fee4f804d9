// Calls that only ask.
#include "arguments.h"

#include <math.h>

static lurk_status cast_rays(lurk_world *world) {
  lurk_line lines[9];
  lurk_hit hits[LENGTH(lines)];
  bool clear[LENGTH(lines)];
  uint32_t count = roll(LENGTH(lines) + 1);
  VARIED(filter, FILTER);
  for (uint32_t i = 0; i < count; i++) {
    lines[i].from = any_point();
    lines[i].to = any_point();
  }
  lurk_status status = lurk_test_lines(world, lines, count, &def, clear);
  if (status == LURK_OK) status = lurk_cast_rays(world, lines, count, &def, hits);
  for (uint32_t i = 0; status == LURK_OK && i < count; i++)
    REQUIRE(clear[i] == !hits[i].solid && is_finite(hits[i].point) && is_finite(hits[i].normal));
  return status;
}

static lurk_status find_path(lurk_world *world, lurk_id walker, lurk_vec3 from, lurk_vec3 to) {
  lurk_path path;
  lurk_status status = lurk_find_path(world, walker, from, to, &path);
  for (uint32_t i = 0; status == LURK_OK && i < path.point_count; i++)
    REQUIRE(is_finite(path.points[i]) && isfinite(path.length));
  return status;
}

static lurk_status draw(lurk_world *world) {
  lurk_mark mark;
  VARIED(draw, DRAW);
  lurk_status status = lurk_draw(world, &def);
  for (uint32_t i = 0; lurk_get_marks(world, i, &mark, 1); i++)
    for (uint32_t k = 0; k < mark.point_count; k++) REQUIRE(is_finite(mark.points[k]));
  return status;
}

static lurk_status ask(lurk_world *world, uint32_t number) {
  union {
    lurk_vec3 points[3];
    lurk_triangle triangles[3];
    lurk_warning warnings[3];
    lurk_explanation why;
    lurk_navmesh_info navmesh;
    lurk_percept percept;
    lurk_report report;
    lurk_watch watch;
    lurk_focus focus;
  } out;
  lurk_id actor = any_id(ACTORS), other = any_id(ACTORS), walker = any_walker();
  lurk_vec3 a = any_point(), b = any_point();
  uint32_t count, room = roll(4);
  float range = any_real(10);
  bool yes;
  switch (number) {
  case 0: return cast_rays(world);
  case 1: return find_path(world, walker, a, b);
  case 2: return lurk_find_walkable(world, walker, a, out.points, &yes);
  case 3: return lurk_can_walk(world, walker, a, b, &yes, out.points);
  case 4: return lurk_find_random_point(world, walker, a, range, roll(99), out.points, &yes);
  case 5: return lurk_find_unwatched_point(world, walker, a, 1, range, roll(99), out.points, &yes);
  case 6: return lurk_get_navmesh(world, any_id(NAVMESHES), &out.navmesh);
  case 7: return lurk_get_solid_surface(world, any_id(SOLIDS), out.triangles, room, &count);
  case 8: return lurk_get_outline(world, any_id(SENSORS), out.points, room, &count);
  case 9: return lurk_get_report(world, any_id(SENSORS), other, &out.report);
  case 10: return lurk_why(world, roll(2) ? actor : any_id(SENSORS), other, &out.why);
  case 11: return lurk_check(world, out.warnings, room, &count);
  case 12: return draw(world);
  case 13: return (roll(2) ? lurk_get_watch : lurk_get_exposure)(world, actor, &out.watch);
  case 14: return lurk_would_be_watched(world, actor, a, range / 4, &yes);
  case 15: return lurk_would_be_exposed(world, actor, a, range / 4, &yes);
  case 16: return lurk_find_nearest(world, actor, any_below(4), room, &out.percept, &yes);
  case 17: return lurk_find_percept(world, actor, other, &out.percept, &yes);
  case 18: return lurk_find_prey(world, actor, &out.percept, &yes);
  default: return lurk_get_focus(world, actor, &out.focus);
  }
}

const family query_calls = {"query", ask, 20};
