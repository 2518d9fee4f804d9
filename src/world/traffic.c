// A step's movement: showing each walker those round it, moving it, and telling what came of that.
//
// A walker knows where its allies are. Anyone else it knows only by a current percept, so nobody
// that it does not sense can bend its way.
#include "navigation/cruise.h"
#include "world/world.h"

#define CELL_METRES 4.0f

enum {

  LEAD = 16, // How many movers ahead the cruising pass fetches.
  BATCH = 32,
};

typedef struct traffic {
  lurk_world *world;
  double seconds;
  bool is_mapped;
  float widest; // The greatest radius, once the crowd is mapped.
} traffic;

typedef struct outlook {
  const lurk_world *world;
  uint32_t actor;
  const lk_mover *mover;
  const lk_body *body;
  lk_vec centre;
  double speed;
  double foresight; // Seconds.
  lk_vec focus;     // Allies could matter if their bodies come within `range` of this.
  float range;
  lk_neighbours *others;
} outlook;

bool lk_reserve_crowd_of(lurk_world *world, uint32_t count) {
  return count <= world->crowd_room ||
         (lk_grid_reserve(&world->context, &world->crowd, count) &&
          lk_reserve(&world->context, world->crowd_positions, count) &&
          lk_reserve(&world->context, world->deciders, count) && (world->crowd_room = count));
}

static bool is_steering(const lk_mover *mover) {
  bool has_way = mover->order.is_new || mover->course.next < mover->course.waypoints.count;
  return mover->steers && has_way && mover->transit.link == LURK_NONE;
}

static bool is_ally(const lk_perception *p, uint32_t actor, uint32_t other) {
  return lk_team_attitude(p, actor, other) == LURK_FRIENDLY;
}

static lk_xy flatten(lk_space space, lurk_vec3 v) { return lk_flat(lk_level(space, lk_widen(v))); }

static bool comes_before(const lk_neighbour *a, const lk_neighbour *b) {
  return a->urgency < b->urgency || (a->urgency == b->urgency && a->actor < b->actor);
}

// Keeps the most urgent, and of equals the first by slot, whatever the order they come in.
static void keep(lk_neighbours *others, const lk_neighbour *other) {
  uint32_t at = others->count;
  if (at < LK_MOST_NEIGHBOURS)
    others->count++;
  else if (!comes_before(other, &others->at[--at]))
    return;
  for (; at > 0 && comes_before(other, &others->at[at - 1]); at--)
    others->at[at] = others->at[at - 1];
  others->at[at] = *other;
}

// False if it has no body, or is on another floor.
static bool size_up(const outlook *view, uint32_t actor, lk_motion motion, lk_neighbour *other) {
  lk_space space = view->world->bodies.space;
  const lk_body *body = &view->world->bodies.details.at[actor];
  lk_vec offset = lk_sub(lk_level(space, lk_widen(motion.position)), view->centre);
  if (body->radius == 0 ||
      (space.is_3d && (offset.z >= view->body->height || -offset.z >= body->height)))
    return false;
  *other = (lk_neighbour){.offset = lk_flat(offset),
                          .velocity = flatten(space, motion.velocity),
                          .distance = lk_xy_length(lk_flat(offset)),
                          .touch = (double)view->body->radius + body->radius,
                          .actor = actor};
  double closing = -lk_xy_dot(other->velocity, other->offset);
  closing = closing > 0 ? closing / other->distance : 0;
  other->urgency = (other->distance - other->touch) / (view->speed + closing);
  return true;
}

// Whether the walker could not stand within `distance` of its goal on that side without touching.
static bool covers_goal(const outlook *view, const lk_neighbour *other, double distance) {
  lk_xy from_goal =
      lk_xy_add(lk_flat(lk_sub(view->centre, view->mover->order.goal)), other->offset);
  double reach = other->touch + distance;
  return lk_xy_dot(from_goal, from_goal) < reach * reach;
}

static bool has_stopped_for_same_goal(const outlook *view, const lk_mover *mover,
                                      const lk_neighbour *other) {
  return mover && mover->has_stopped &&
         lk_xy_distance(mover->stopped_for, lk_flat(view->mover->order.goal)) < other->touch &&
         lk_xy_distance(lk_flat(lk_sub(mover->place, view->centre)), other->offset) < other->touch;
}

static void consider_ally(const outlook *view, uint32_t actor) {
  const lk_bodies *bodies = &view->world->bodies;
  const lk_navigation *nav = &view->world->navigation;
  // A game that moves an actor by its intent need not give it a velocity.
  const lk_mover *mover = lk_mover_of(nav, actor);
  bool is_going =
      mover && !mover->has_stopped && (mover->steering.is_active || mover->order.is_given);
  lk_motion motion = {bodies->positions.at[actor],
                      is_going ? mover->velocity : bodies->velocities.at[actor]};
  lk_neighbour other;
  if (!size_up(view, actor, motion, &other) || other.urgency >= view->foresight) return;
  other.is_ally = true;
  if (is_going) {
    other.mind = mover->steering.is_active ? &mover->steering : NULL;
  } else {
    double ring = view->others->has_prey ? view->mover->order.distance : 0;
    other.is_settled =
        has_stopped_for_same_goal(view, mover, &other) || covers_goal(view, &other, ring);
  }
  keep(view->others, &other);
}

// They are all fetched before any is read, so that the waits for memory overlap.
static void consider_all(const outlook *view, const uint32_t *actors, uint32_t count) {
  const lurk_world *world = view->world;
  for (uint32_t i = 0; i < count; i++) {
    lk_prefetch(&world->perception.actors.at[actors[i]].team);
    lk_prefetch(&world->bodies.details.at[actors[i]].radius);
    lk_prefetch(&world->bodies.positions.at[actors[i]]);
    if (actors[i] < world->navigation.movers.count)
      lk_prefetch_span(&world->navigation.movers.at[actors[i]], offsetof(lk_mover, velocity),
                       offsetof(lk_mover, steering.place));
  }
  for (uint32_t i = 0; i < count; i++)
    if (lk_ids_live(&world->bodies.ids, actors[i]) && !lk_is_dead(&world->bodies, actors[i]) &&
        is_ally(&world->perception, view->actor, actors[i]))
      consider_ally(view, actors[i]);
}

// Allies are found by where they were when the crowd was mapped, and taken where they are now. One
// that is faster than the walker is seen late, and sees the walker early.
static void look_for_allies(const traffic *flow, const outlook *view) {
  const lurk_world *world = view->world;
  lurk_vec3 focus = lk_unlevel(world->bodies.space, view->focus);
  float x = focus.x, y = lk_part(focus, world->bodies.space.side);
  lk_box box = lk_box_grown(lk_box_at(focus), 1.01f * (view->range + flow->widest));
  uint32_t near[BATCH] = {0}, count = 0;
  for (lk_grid_walk walk = lk_grid_search(&world->crowd, box); lk_grid_next(&walk);) {
    for (uint32_t i = walk.begin; i < walk.end; i++) {
      lurk_vec3 disc = world->crowd_positions.at[i];
      float dx = disc.x - x, dy = disc.y - y, reach = view->range + disc.z;
      uint32_t other = near[count] = world->crowd.order.at[i];
      count += (dx * dx + dy * dy < reach * reach) & (other != view->actor);
      if (count < BATCH) continue;
      consider_all(view, near, count);
      count = 0;
    }
  }
  consider_all(view, near, count);
}

// Of these it knows only their size and what its percepts say. One on its goal is no obstacle.
static void look_for_strangers(const outlook *view) {
  const lk_perception *p = &view->world->perception;
  const lk_percept *percepts = lk_percepts_of(p, view->actor);
  for (uint32_t i = 0; i < p->actors.at[view->actor].percepts.count; i++) {
    uint32_t actor = percepts[i].target;
    lk_neighbour other;
    if (!percepts[i].current || actor == LK_UNKNOWN || lk_is_gone(p, actor) ||
        is_ally(p, view->actor, actor) || lk_is_dead(p->bodies, actor) ||
        !size_up(view, actor, lk_belief_of(p, percepts[i]).motion, &other))
      continue;
    if (covers_goal(view, &other, 0))
      view->others->has_prey = view->mover->order.distance > 0;
    else if (other.urgency < view->foresight)
      keep(view->others, &other);
  }
}

static void map_crowd(traffic *flow) {
  lurk_world *world = flow->world;
  const lk_bodies *bodies = &world->bodies;
  uint32_t count = lk_body_count(bodies);
  lk_grid_build(&world->context, &world->crowd, bodies->space, bodies->positions.at, count,
                CELL_METRES * world->def.units_per_metre);
  float widest = 0;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t actor = world->crowd.order.at[i];
    lurk_vec3 position = bodies->positions.at[actor];
    float radius = bodies->details.at[actor].radius;
    world->crowd_positions.at[i] =
        lurk_xyz(position.x, lk_part(position, bodies->space.side), radius);
    if (radius > widest && lk_ids_live(&bodies->ids, actor)) widest = radius;
  }
  flow->widest = widest;
  flow->is_mapped = true;
}

// Whoever it could meet, at its own speed or less, is in a disc that lies ahead of it.
static void aim_search(outlook *view, bool plans) {
  const lk_course *course = &view->mover->course;
  double walk = view->speed * view->foresight;
  view->focus = view->centre;
  if (plans && !view->mover->order.is_new) {
    lk_vec corner = lk_waypoints_of(&view->world->navigation, course)[course->next].at;
    lk_xy lead = lk_xy_scale(lk_xy_unit(lk_flat(lk_sub(corner, view->centre))), 0.7 * walk);
    view->focus = lk_add(view->centre, (lk_vec){lead.x, lead.y, 0});
    walk *= 1.15;
  } else if (plans) {
    walk *= 2;
  }
  view->range = (float)(view->body->radius + walk);
}

// It looks far when it is time to plan, and otherwise for those it could reach before then. False
// if it does not steer.
static bool look_round(traffic *flow, uint32_t actor, lk_neighbours *others) {
  lurk_world *world = flow->world;
  const lk_bodies *bodies = &world->bodies;
  lk_mover *mover = &world->navigation.movers.at[actor];
  lk_steering *steering = &mover->steering;
  const lk_body *body = &bodies->details.at[actor];
  double speed = body->speed * (double)mover->manner.pace;
  if (!is_steering(mover) || world->navigation.meshes.count == 0 || speed == 0 ||
      body->radius == 0) {
    *steering = (lk_steering){0};
    return false;
  }
  if (!flow->is_mapped) map_crowd(flow);
  double headway = lk_headway(body->radius, speed, flow->seconds);
  double near = headway + 2 * (steering->until_plan - lk_seconds_since_look(steering));
  double far = LK_MAX(lk_foresight(body->radius, speed), headway);
  bool plans = lk_is_time_to_plan(steering, flow->seconds);
  outlook view = {.world = world,
                  .actor = actor,
                  .mover = mover,
                  .body = body,
                  .centre = lk_level(bodies->space, lk_widen(bodies->positions.at[actor])),
                  .speed = speed,
                  .foresight = plans ? far : near,
                  .others = others};
  aim_search(&view, plans);
  others->count = 0;
  others->has_prey = false;
  look_for_strangers(&view);
  look_for_allies(flow, &view);
  return true;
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
    lk_note_opening(world, event.target, actor);
  }
  lk_tell(world, event, actor);
  lk_wake_actor(world, actor);
}

// Moves those who only cruise, and lists the rest.
static void cruise_all(lurk_world *world, double seconds) {
  lk_navigation *nav = &world->navigation;
  world->deciders.count = 0;
  for (uint32_t word = 0; word < lk_words_for(nav->movers.count); word++) {
    for (uint32_t bits = nav->busy.at[word]; bits; bits &= bits - 1) {
      uint32_t actor = word * 32 + lk_lowest_bit(bits);
      if (actor + LEAD < nav->movers.count)
        lk_prefetch_span(&nav->movers.at[actor + LEAD], 0, offsetof(lk_mover, steering.ahead));
      lk_steering *steering = &nav->movers.at[actor].steering;
      steering->until_look -= (float)seconds;
      if (steering->until_look > 0 && lk_can_cruise(nav, actor, seconds)) {
        lk_cruise_on(nav, actor, seconds);
        lk_solids_follow(&world->solids, actor);
      } else {
        lk_push(world->deciders, actor);
      }
    }
  }
}

static void prefetch_percepts(const lk_perception *p, uint32_t actor) {
  uint32_t count = p->actors.at[actor].percepts.count;
  if (count > 0) lk_prefetch_span(lk_percepts_of(p, actor), 0, count * sizeof(lk_percept));
}

// A large crowd mostly waits for memory, so fetch movers, then their cells, then the portals.
static void prefetch_for(const lurk_world *world, uint32_t index) {
  const lk_navigation *nav = &world->navigation;
  const lk_indices *all = &world->deciders;
  if (index + 4 < all->count) {
    lk_prefetch_span(&nav->movers.at[all->at[index + 4]], 0, sizeof(lk_mover));
    lk_prefetch(&world->perception.actors.at[all->at[index + 4]]);
  }
  for (uint32_t ahead = 1; ahead <= 2 && index + ahead < all->count; ahead++) {
    const lk_mover *mover = &nav->movers.at[all->at[index + ahead]];
    const lk_course *course = &mover->course;
    if (course->next >= course->waypoints.count || mover->spot.cell == LK_NO) continue;
    const lk_navmesh *mesh = nav->meshes.at[mover->mesh];
    const lk_cell *cell = &mesh->cells.at[mover->spot.cell];
    if (ahead == 2) {
      lk_prefetch_span(cell, 0, sizeof *cell);
      if (mover->steering.until_look <= 0)
        prefetch_percepts(&world->perception, all->at[index + 2]);
      const lk_waypoint *waypoints = lk_waypoints_of(nav, course);
      lk_prefetch_span(&waypoints[course->next], 0, sizeof *waypoints);
      lk_prefetch(&waypoints[course->waypoints.count - 1].along);
    } else if (cell->portals.count > 0) {
      lk_prefetch_span(lk_portals_of(mesh, cell), 0, cell->portals.count * sizeof(lk_portal));
    }
  }
}

static void decide(traffic *flow, uint32_t actor) {
  lurk_world *world = flow->world;
  lk_navigation *nav = &world->navigation;
  lk_neighbours others;
  bool has_looked =
      nav->movers.at[actor].steering.until_look <= 0 && look_round(flow, actor, &others);
  lk_news news = lk_move(nav, actor, flow->seconds, has_looked ? &others : NULL);
  lk_solids_follow(&world->solids, actor);
  if (news.is_news) spread_news(world, actor, news);
}

void lk_run_traffic(lurk_world *world, double seconds) {
  if (world->navigation.busy_count == 0) return;
  // If memory has run out, those on the torn navmesh stand still, and the next step tries again.
  lk_catch_up(&world->navigation);
  cruise_all(world, seconds);
  traffic flow = {.world = world, .seconds = seconds};
  for (uint32_t i = 0; i < world->deciders.count; i++) {
    prefetch_for(world, i);
    decide(&flow, world->deciders.at[i]);
  }
}
