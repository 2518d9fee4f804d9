// Warnings about getting about.
#include "world/check.h"

bool lk_survey_paths(lurk_world *world) {
  const lk_navigation *nav = &world->navigation;
  for (uint32_t i = 0; i < nav->meshes.count; i++)
    if (nav->meshes.at[i] && !(lk_refresh(nav->meshes.at[i]) && lk_find_islands(nav->meshes.at[i])))
      return false;
  return true;
}

static bool has_obstacles(const lk_solids *solids) {
  for (uint32_t i = 0; i < solids->ids.slots.count; i++) {
    const lk_solid *solid = &solids->all.at[i];
    if (lk_ids_live(&solids->ids, i) && solid->blocks & LURK_BLOCKS_MOVEMENT &&
        solid->actor == LK_NO)
      return true;
  }
  return false;
}

// Each point is tried from the one before, as the actor would walk them, and then the first again.
static void check_patrol(lurk_world *world, lk_warnings *list, uint32_t actor, lk_walker walker) {
  const lk_mover *mover = &world->navigation.movers.at[actor];
  lk_space space = world->bodies.space;
  lk_spot from = lk_find_way_back(
      walker.mesh, walker.pass, lk_level(space, lk_widen(lk_body_position(&world->bodies, actor))));
  bool misses_first = false;
  for (uint32_t i = 0; i < mover->patrol_count + (mover->patrol_count > 1 && !misses_first); i++) {
    lurk_vec3 point = mover->patrol[i % mover->patrol_count].position;
    lk_vec goal = lk_level(space, lk_widen(point));
    lurk_outcome outcome = LURK_PATH_NONE;
    lk_spot end = from;
    if (from.cell != LK_NO) lk_choose_end(walker.mesh, walker.pass, from, goal, &end, &outcome);
    if (outcome == LURK_PATH_COMPLETE ||
        (outcome == LURK_PATH_PARTIAL &&
         lk_covers(walker.mesh, lk_gap_to_goal(walker.mesh, end.at, goal)))) {
      from = end;
      continue;
    }
    misses_first |= i == 0;
    lk_warn(
        list, LURK_WARNING_UNREACHABLE_PATROL, lk_ids_at(&world->bodies.ids, actor),
        "%s cannot reach its patrol point at %s, and gets no nearer than %s: move the point, or "
        "open a way for a radius of %s",
        lk_body_name(&world->bodies, actor).text, lk_place(point, space.is_3d).text,
        lk_place(lk_unlevel(space, end.at), space.is_3d).text,
        lk_rounded(walker.mesh->build.radius).text);
  }
}

static bool is_attached(const lk_navigation *nav, uint32_t link) {
  for (uint32_t i = 0; i < nav->meshes.count; i++) {
    // One with no ground is never refreshed, and so has no landings.
    const lk_navmesh *mesh = nav->meshes.at[i];
    if (mesh && link < mesh->landings.capacity && mesh->landings.at[link].is_attached) return true;
  }
  return false;
}

void lk_check_paths(lurk_world *world, lk_warnings *list) {
  const lk_navigation *nav = &world->navigation;
  bool is_among_walls = has_obstacles(&world->solids);
  for (uint32_t actor = 0; actor < nav->movers.count; actor++) {
    const lk_mover *mover = lk_mover_of(nav, actor);
    if (!mover || !(mover->order.is_given || mover->patrol_count > 0)) continue;
    uint32_t mesh = lk_choose_navmesh(nav, actor);
    if (mesh != LK_NO)
      check_patrol(world, list, actor, (lk_walker){nav->meshes.at[mesh], lk_pass_of(nav, actor)});
    else if (is_among_walls)
      lk_warn(
          list, LURK_WARNING_NO_NAVMESH, lk_ids_at(&world->bodies.ids, actor),
          "%s goes in straight lines and stops at walls: bake a navmesh for a radius of %s or more",
          lk_body_name(&world->bodies, actor).text,
          lk_rounded(world->bodies.details.at[actor].radius).text);
  }
  const lk_terrain *terrain = &nav->terrain;
  for (uint32_t i = 0; i < terrain->link_ids.slots.count; i++)
    if (lk_ids_live(&terrain->link_ids, i) && !is_attached(nav, i))
      lk_warn(
          list, LURK_WARNING_LOOSE_LINK, lk_ids_at(&terrain->link_ids, i),
          "the link from %s to %s is of no use: no navmesh that it serves has ground at both ends",
          lk_place(terrain->links.at[i].from, terrain->space.is_3d).text,
          lk_place(terrain->links.at[i].to, terrain->space.is_3d).text);
}
