// A step's movement: showing each walker those round it, moving it, and telling what came of that.
//
// A walker knows where its allies are. Anyone else it knows only by a current percept, so nobody
// that it does not sense can bend its way.
#include "world/world.h"

#define CELL_METRES 2.5f

typedef struct outlook {
  lk_vec centre;
  double reach, height;
  lk_neighbours others;
  double gaps[LK_MOST_NEIGHBOURS];
} outlook;

bool lk_reserve_crowd(lurk_world *world) {
  uint32_t count = world->bodies.positions.capacity;
  return count <= world->crowd_room ||
         (lk_grid_reserve(&world->context, &world->crowd, count) &&
          lk_reserve(&world->context, world->crowd_positions, count) &&
          (world->crowd_room = count));
}

static bool is_steering(const lk_navigation *nav, uint32_t actor) {
  const lk_mover *mover = lk_mover_of(nav, actor);
  return mover && mover->steers && mover->order.is_given;
}

// Keeps the nearest, and of equals the first by slot, whatever the order they come in.
static void consider(const lurk_world *world, outlook *view, uint32_t other, lk_motion motion,
                     bool is_ally) {
  lk_space space = world->bodies.space;
  const lk_body *body = &world->bodies.details.at[other];
  lk_vec offset = lk_sub(lk_level(space, lk_widen(motion.position)), view->centre);
  double gap = lk_xy_length(lk_flat(offset)) - body->radius;
  if (gap > view->reach || body->radius == 0 || (is_ally && lk_is_dead(&world->bodies, other)) ||
      (space.is_3d && (offset.z >= view->height || -offset.z >= body->height)))
    return;
  lk_neighbour *others = view->others.at;
  uint32_t at = view->others.count;
  view->others.count += at < LK_MOST_NEIGHBOURS;
  for (; at > 0 &&
         (gap < view->gaps[at - 1] || (gap == view->gaps[at - 1] && other < others[at - 1].actor));
       at--)
    if (at < LK_MOST_NEIGHBOURS) others[at] = others[at - 1], view->gaps[at] = view->gaps[at - 1];
  if (at == LK_MOST_NEIGHBOURS) return;
  view->gaps[at] = gap;
  others[at] =
      (lk_neighbour){lk_flat(offset), lk_flat(lk_level(space, lk_widen(motion.velocity))),
                     body->radius, other, is_ally && is_steering(&world->navigation, other)};
}

static bool is_ally(const lk_perception *p, uint32_t actor, uint32_t other) {
  return lk_team_attitude(p, actor, other) == LURK_FRIENDLY;
}

// Allies are found by where they were when the grid was built, and taken where they are now. Those
// up to three times as wide as the walker are seen at the full reach.
static void look_for_allies(const lurk_world *world, uint32_t actor, outlook *view) {
  const lk_bodies *bodies = &world->bodies;
  double reach = view->reach + 3.0 * bodies->details.at[actor].radius;
  lk_box box = lk_box_grown(lk_box_at(lk_body_position(bodies, actor)), (float)reach);
  box.min[bodies->space.up] = -LK_BEYOND, box.max[bodies->space.up] = LK_BEYOND;
  for (lk_grid_walk walk = lk_grid_search(&world->crowd, box); lk_grid_next(&walk);) {
    for (uint32_t i = walk.begin; i < walk.end; i++) {
      uint32_t other = world->crowd.order.at[i];
      lurk_vec3 was = world->crowd_positions.at[other];
      if (!lk_box_holds(box, lk_box_at(was)) || other == actor ||
          !lk_ids_live(&bodies->ids, other) || !is_ally(&world->perception, actor, other))
        continue;
      consider(world, view, other,
               (lk_motion){bodies->positions.at[other], bodies->velocities.at[other]}, true);
    }
  }
}

static void look_round(const lurk_world *world, uint32_t actor, outlook *view) {
  const lk_perception *p = &world->perception;
  const lk_body *body = &world->bodies.details.at[actor];
  view->centre = lk_level(world->bodies.space, lk_widen(world->bodies.positions.at[actor]));
  view->reach = body->radius + lk_steering_reach(body->radius, body->speed);
  view->height = body->height;
  look_for_allies(world, actor, view);
  const lk_percept *percepts = lk_percepts_of(p, actor);
  for (uint32_t i = 0; i < p->actors.at[actor].percepts.count; i++) {
    uint32_t other = percepts[i].target;
    if (percepts[i].current && other != LK_UNKNOWN && !lk_is_gone(p, other) &&
        !is_ally(p, actor, other) && !lk_is_dead(p->bodies, other))
      consider(world, view, other, lk_belief_of(p, percepts[i]).motion, false);
  }
}

static void spread_news(lurk_world *world, uint32_t actor, lk_news news) {
  lurk_event event = {.type = news.type};
  if (news.type == LURK_EVENT_LINK) {
    const lk_terrain *terrain = &world->navigation.terrain;
    event.target = lk_ids_at(&terrain->link_ids, news.target);
    event.target_user = terrain->links.at[news.target].user;
  } else if (news.type == LURK_EVENT_OPENED) {
    event.target = lk_ids_at(&world->solids.ids, news.target);
    event.target_user = world->solids.all.at[news.target].user;
    lurk_enable_solid(world, event.target, false);
  }
  lk_tell(world, event, actor);
  lk_wake_actor(world, actor);
}

static void map_crowd(lurk_world *world) {
  const lk_bodies *bodies = &world->bodies;
  uint32_t count = lk_body_count(bodies);
  for (uint32_t i = 0; i < count; i++) world->crowd_positions.at[i] = lk_body_position(bodies, i);
  lk_grid_build(&world->context, &world->crowd, bodies->space, world->crowd_positions.at, count,
                CELL_METRES * world->def.units_per_metre);
}

void lk_run_traffic(lurk_world *world, double seconds) {
  lk_navigation *nav = &world->navigation;
  if (nav->busy_count == 0) return;
  // If memory has run out, those on the torn navmesh stand still, and the next step tries again.
  lk_catch_up(nav);
  bool is_mapped = false;
  for (uint32_t word = 0; word < lk_words_for(nav->movers.count); word++) {
    for (uint32_t bits = nav->busy.at[word]; bits; bits &= bits - 1) {
      uint32_t actor = word * 32 + lk_lowest_bit(bits);
      outlook view;
      view.others.count = 0;
      if (nav->meshes.count > 0 && is_steering(nav, actor)) {
        if (!is_mapped) map_crowd(world);
        is_mapped = true;
        look_round(world, actor, &view);
      }
      lk_news news = lk_move(nav, actor, seconds, &view.others);
      lk_solids_follow(&world->solids, actor);
      if (news.is_news) spread_news(world, actor, news);
    }
  }
}
