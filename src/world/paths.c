// Questions about where a body can walk.
#include "world/world.h"

static lurk_status walker_for(lurk_world *world, uint32_t mesh, lk_pass pass, lk_walker *walker) {
  *walker = (lk_walker){world->navigation.meshes.at[mesh], pass};
  return lk_refresh(walker->mesh) ? LURK_OK : lk_out_of_memory(&world->context);
}

static lurk_status find_walker(lurk_world *world, lurk_id id, lk_walker *walker) {
  LK_NEED_WORLD(world);
  const lk_navigation *nav = &world->navigation;
  uint32_t index;
  if (lk_id_kind(id) == LK_NAVMESH) {
    LK_TRY(lk_ids_find(&world->context, &nav->mesh_ids, id, "walker", &index));
    return walker_for(world, index, LK_ANYONE, walker);
  }
  LK_TRY(lk_find_actor(world, id, "walker", &index));
  uint32_t mesh = lk_choose_navmesh(nav, index);
  if (mesh != LK_NO) return walker_for(world, mesh, lk_pass_of(nav, index), walker);
  return lk_refuse(&world->context, "walker is %s, and no navmesh serves its radius of %s",
                   lk_body_name(&world->bodies, index).text,
                   lk_number(world->bodies.details.at[index].radius).text);
}

static lurk_status read_place(lurk_world *world, const char *what, lurk_vec3 given, lk_vec *place) {
  *place = lk_level(world->bodies.space, lk_widen(given));
  return lk_check_vector(&world->context, what, given);
}

static bool start_report(lurk_world *world, uint32_t most_points) {
  world->path_points.count = world->path_links.count = 0;
  return lk_reserve(&world->context, world->path_points, most_points) &&
         lk_reserve(&world->context, world->path_links, most_points);
}

static void report_point(lurk_world *world, lk_vec place, lurk_id link) {
  lk_vectors *points = &world->path_points;
  lurk_vec3 point = lk_unlevel(world->bodies.space, place);
  if (points->count > 0 && link == LURK_NONE && lk_same(point, points->at[points->count - 1]))
    return;
  lk_push(*points, point);
  lk_push(world->path_links, link);
}

static void report_waypoint(lurk_world *world, lk_waypoint waypoint) {
  report_point(world, waypoint.at, lk_ids_at(&world->navigation.terrain.link_ids, waypoint.link));
}

static void finish_report(lurk_world *world, lurk_path whole, lurk_path *path, size_t size) {
  whole.points = world->path_points.at;
  whole.links = world->path_links.at;
  whole.point_count = world->path_points.count;
  for (uint32_t i = 1; i < whole.point_count; i++)
    whole.length += lk_length(lk_between(whole.points[i - 1], whole.points[i]));
  lk_copy_result(path, size, &whole, sizeof whole);
}

static bool search_for(lk_navigation *nav, lk_walker walker, lk_spot start, lk_vec goal,
                       lurk_outcome *outcome) {
  lk_search *search = &nav->query;
  lk_spot end;
  return lk_choose_end(walker.mesh, walker.pass, start, goal, &end, outcome) &&
         lk_begin_search(search, walker.mesh, walker.pass, end) && lk_aim_search(search, start) &&
         lk_run_search(search, UINT64_MAX) && lk_pull_path(search, end) &&
         lk_drape_path(walker, &search->path, &nav->draped);
}

lurk_status lurk_find_path_sized(lurk_world *world, lurk_id walker, lurk_vec3 from, lurk_vec3 to,
                                 lurk_path *path, size_t size) {
  lk_walker who;
  lk_vec origin, goal;
  LK_TRY(find_walker(world, walker, &who));
  LK_TRY(read_place(world, "from", from, &origin));
  LK_TRY(read_place(world, "to", to, &goal));
  LK_TRY(lk_need(world, path));
  lk_search *search = &world->navigation.query;
  lk_waypoints *draped = &world->navigation.draped;
  lurk_outcome outcome = LURK_PATH_NONE;
  search->work = draped->count = 0;
  lk_spot start = lk_find_footing(who.mesh, who.pass, origin);
  if ((start.cell != LK_NO && !search_for(&world->navigation, who, start, goal, &outcome)) ||
      !start_report(world, draped->count + 2))
    return lk_out_of_memory(&world->context);

  if (outcome != LURK_PATH_NONE)
    report_point(world, (lk_vec){origin.x, origin.y, start.at.z}, LURK_NONE);
  for (uint32_t i = 0; i < draped->count; i++) report_waypoint(world, draped->at[i]);
  if (outcome == LURK_PATH_COMPLETE)
    report_point(world, (lk_vec){goal.x, goal.y, search->goal.at.z}, LURK_NONE);
  uint32_t work = (uint32_t)LK_MIN(search->work, UINT32_MAX);
  finish_report(world, (lurk_path){.outcome = outcome, .work = work}, path, size);
  return LURK_OK;
}

lurk_status lurk_get_path_sized(lurk_world *world, lurk_id actor, lurk_path *path, size_t size) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_need(world, path));
  const lk_mover *mover = lk_mover_of(&world->navigation, index);
  lk_course course = mover ? mover->course : (lk_course){0};
  if (!start_report(world, course.waypoints.count + 2)) return lk_out_of_memory(&world->context);
  if (mover && course.outcome != LURK_PATH_NONE) {
    lurk_vec3 position = lk_body_position(&world->bodies, index);
    report_point(world, lk_level(world->bodies.space, lk_widen(position)), LURK_NONE);
    if (mover->transit.link != LURK_NONE)
      report_point(world, mover->transit.to, mover->transit.link);
    for (uint32_t i = course.next; i < course.waypoints.count; i++)
      report_waypoint(world, lk_waypoints_of(&world->navigation, &course)[i]);
  }
  finish_report(world, (lurk_path){.outcome = course.outcome}, path, size);
  return LURK_OK;
}

static void give_spot(const lurk_world *world, lk_spot spot, lurk_vec3 otherwise, lurk_vec3 *point,
                      bool *found) {
  *found = spot.cell != LK_NO;
  *point = *found ? lk_unlevel(world->bodies.space, spot.at) : otherwise;
}

lurk_status lurk_find_walkable(lurk_world *world, lurk_id walker, lurk_vec3 place, lurk_vec3 *point,
                               bool *found) {
  lk_walker who;
  lk_vec at;
  LK_TRY(find_walker(world, walker, &who));
  LK_TRY(read_place(world, "place", place, &at));
  LK_TRY(lk_need(world, point));
  LK_TRY(lk_need(world, found));
  lk_spot spot = lk_find_ground(who.mesh, who.pass, at);
  if (spot.cell == LK_NO) spot = lk_find_nearest_ground(who.mesh, who.pass, at, false);
  give_spot(world, spot, place, point, found);
  return LURK_OK;
}

lurk_status lurk_can_walk(lurk_world *world, lurk_id walker, lurk_vec3 from, lurk_vec3 to,
                          bool *clear, lurk_vec3 *end) {
  lk_walker who;
  lk_vec origin, goal;
  LK_TRY(find_walker(world, walker, &who));
  LK_TRY(read_place(world, "from", from, &origin));
  LK_TRY(read_place(world, "to", to, &goal));
  LK_TRY(lk_need(world, clear));
  lk_walk walk = {.end = lk_find_ground(who.mesh, who.pass, origin)};
  if (walk.end.cell != LK_NO) {
    lk_spot ground = lk_find_ground(who.mesh, who.pass, goal);
    walk = lk_walk_straight(who.mesh, who.pass, walk.end, ground.at, UINT32_MAX);
    walk.is_clear = ground.cell != LK_NO && lk_gets_to(who.mesh, walk, ground.at);
  }
  *clear = walk.is_clear;
  bool has_ground;
  if (end) give_spot(world, walk.end, from, end, &has_ground);
  return LURK_OK;
}

lurk_status lurk_find_random_point(lurk_world *world, lurk_id walker, lurk_vec3 from, float range,
                                   uint64_t seed, lurk_vec3 *point, bool *found) {
  lk_walker who;
  lk_vec origin;
  LK_TRY(find_walker(world, walker, &who));
  LK_TRY(read_place(world, "from", from, &origin));
  LK_TRY(lk_check_number(&world->context, "range", range, 0, LURK_MAX_COORDINATE));
  LK_TRY(lk_need(world, point));
  LK_TRY(lk_need(world, found));
  lk_spot spot = lk_find_footing(who.mesh, who.pass, origin);
  if (spot.cell != LK_NO) {
    if (!lk_find_islands(who.mesh)) return lk_out_of_memory(&world->context);
    lk_reach(who.mesh, who.pass, spot.cell);
    if (!lk_scatter(who.mesh, origin, range, seed, &spot)) return lk_out_of_memory(&world->context);
  }
  give_spot(world, spot, from, point, found);
  return LURK_OK;
}
