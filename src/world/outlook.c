// Showing a walker those round it.
//
// A walker knows where its allies are. Anyone else it knows only by a current percept, so nobody
// that it does not sense can bend its way.
#include "world/world.h"

#include <string.h>

enum { OUTLOOK_BATCH = 32 };

typedef struct outlook {
  const lurk_world *world;
  uint32_t actor, team;
  const lk_mover *mover;
  lk_vec centre;
  double radius, speed;
  double foresight; // Seconds.
  lk_vec focus;     // Allies could matter if their bodies come within `range` of this.
  float range;
  bool has_prey;

  // The most urgent so far, in order. A key holds an urgency, an actor and a place in the pool.
  uint64_t keys[LK_MOST_NEIGHBOURS];
  uint32_t count, spare;
  lk_neighbour pool[LK_MOST_NEIGHBOURS + 1];
} outlook;

static bool is_steering(const lk_mover *mover) {
  bool has_way = mover->order.is_new || mover->course.next < mover->course.waypoints.count;
  return mover->steers && has_way && mover->transit.link == LURK_NONE;
}

static inline bool is_ally_team(const outlook *view, uint32_t team) {
  const lk_teams *teams = &view->world->perception.teams;
  if (teams->count > 0) return lk_teams_get(teams, view->team, team) == LURK_FRIENDLY;
  return team == view->team && team != LURK_NO_TEAM;
}

static inline uint64_t urgency_key(float urgency, uint32_t actor, uint32_t place) {
  uint32_t bits;
  memcpy(&bits, &urgency, sizeof bits);
  bits ^= (0 - (bits >> 31)) | 1u << 31;
  return (uint64_t)bits << 32 | actor << 8 | place;
}

// Keeps the spare one if it is among the most urgent. Of equals the first by slot wins, whatever
// order they come in.
static inline void keep_spare(outlook *view, double urgency) {
  uint64_t key = urgency_key((float)urgency, view->pool[view->spare].actor, view->spare);
  for (uint32_t i = 0; i < view->count; i++) {
    uint64_t held = view->keys[i];
    view->keys[i] = LK_MIN(held, key);
    key = LK_MAX(held, key);
  }
  if (view->count == LK_MOST_NEIGHBOURS) {
    view->spare = key & UINT8_MAX;
  } else {
    view->keys[view->count++] = key;
    view->spare = view->count;
  }
}

// Fills the spare one, and returns roughly the seconds before the two could touch. Infinity if it is
// on another floor.
static inline double size_up(outlook *view, uint32_t actor, lk_motion motion) {
  const lk_bodies *bodies = &view->world->bodies;
  lk_vec offset = lk_sub(lk_level(bodies->space, lk_widen(motion.position)), view->centre);
  if (bodies->space.is_3d && (offset.z >= bodies->details.at[view->actor].height ||
                              -offset.z >= bodies->details.at[actor].height))
    return INFINITY;
  lk_xy velocity = lk_flat(lk_level(bodies->space, lk_widen(motion.velocity)));
  double distance = lk_xy_length(lk_flat(offset));
  double touch = view->radius + view->world->crowd.discs.at[actor].radius;
  view->pool[view->spare] = (lk_neighbour){.offset = lk_flat(offset), .velocity = velocity,
                          .distance = distance, .touch = touch, .actor = actor};
  double closing = -lk_xy_dot(velocity, lk_flat(offset)), scale = distance + DBL_MIN / DBL_EPSILON;
  return (distance - touch) * scale / (view->speed * scale + (closing + fabs(closing)) / 2);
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

static inline void consider_ally(outlook *view, uint32_t actor) {
  const lk_bodies *bodies = &view->world->bodies;
  const lk_navigation *nav = &view->world->navigation;
  // A game that moves an actor by its intent need not give it a velocity.
  const lk_mover *mover = lk_mover_of(nav, actor);
  bool is_going =
      mover && !mover->has_stopped && (mover->steering.is_active || mover->order.is_given);
  lk_motion motion = {bodies->positions.at[actor],
                      is_going ? lk_intended_velocity(nav, actor) : bodies->velocities.at[actor]};
  double urgency = size_up(view, actor, motion);
  if (urgency >= view->foresight) return;
  lk_neighbour *other = &view->pool[view->spare];
  other->is_ally = true;
  if (is_going) {
    other->mind = mover->steering.is_active ? &mover->steering : NULL;
  } else {
    double ring = view->has_prey ? view->mover->order.distance : 0;
    other->is_settled =
        has_stopped_for_same_goal(view, mover, other) || covers_goal(view, other, ring);
  }
  keep_spare(view, urgency);
}

// They are all fetched before any is read, so that the waits for memory overlap.
static void consider_all(outlook *view, const uint32_t *actors, uint32_t count) {
  const lurk_world *world = view->world;
  for (uint32_t i = 0; i < count; i++) {
    lk_prefetch(&world->bodies.positions.at[actors[i]]);
    if (actors[i] >= world->navigation.movers.count) continue;
    lk_prefetch(&world->navigation.movers.at[actors[i]]);
    lk_prefetch(&world->navigation.cruises.at[actors[i]]);
  }
  for (uint32_t i = 0; i < count; i++) {
    const lk_disc *disc = &world->crowd.discs.at[actors[i]];
    if (disc->radius > 0 && is_ally_team(view, disc->team)) consider_ally(view, actors[i]);
  }
}

// Allies are found by where they were when the crowd was mapped, and taken where they are now. One
// that is faster than the walker is seen late, and sees the walker early.
static void look_for_allies(outlook *view) {
  const lk_crowd *crowd = &view->world->crowd;
  lk_space space = view->world->bodies.space;
  lurk_vec3 focus = lk_unlevel(space, view->focus);
  float x = focus.x, y = lk_part(focus, space.side), range = view->range;
  lk_box box = lk_box_grown(lk_box_at(focus), 1.01f * (range + crowd->margin));
  uint32_t near[OUTLOOK_BATCH], count = 0, self = view->actor;
  for (lk_grid_walk walk = lk_grid_search(&crowd->grid, box); lk_grid_next(&walk);) {
    for (uint32_t i = walk.begin; i < walk.end; i++) {
      uint32_t other = near[count] = crowd->grid.order.at[i];
      const lk_disc *disc = &crowd->discs.at[other];
      float dx = disc->x - x, dy = disc->y - y, reach = range + disc->radius;
      count += (dx * dx + dy * dy < reach * reach) & (other != self);
      if (count < OUTLOOK_BATCH) continue;
      consider_all(view, near, count);
      count = 0;
    }
  }
  if (count > 0) consider_all(view, near, count);
}

// Of these it knows only their size and what its percepts say. One on its goal is no obstacle.
static void consider_stranger(outlook *view, lk_percept percept) {
  uint32_t actor = percept.target;
  if (!percept.current || actor == LK_UNKNOWN) return;
  const lk_disc *disc = &view->world->crowd.discs.at[actor];
  if (disc->radius == 0 || is_ally_team(view, disc->team)) return;
  double urgency = size_up(view, actor, lk_belief_of(&view->world->perception, percept).motion);
  if (urgency == INFINITY) return;
  if (covers_goal(view, &view->pool[view->spare], 0))
    view->has_prey = view->mover->order.distance > 0;
  else if (urgency < view->foresight)
    keep_spare(view, urgency);
}

static void look_for_strangers(outlook *view) {
  const lk_perception *p = &view->world->perception;
  const lk_percept *percepts = lk_percepts_of(p, view->actor);
  uint32_t count = p->actors.at[view->actor].percepts.count;
  // Only a classifier can make a stranger seem friendly.
  uint32_t passed_over = p->classifiers.count == 0 ? LURK_FRIENDLY : UINT32_MAX;
  for (uint32_t i = 0; i < count; i++)
    if (percepts[i].attitude != passed_over) consider_stranger(view, percepts[i]);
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
  view->range = (float)(view->radius + walk);
}

// It looks far when it is time to plan, and otherwise for those it could reach before then.
bool lk_look_round(lurk_world *world, uint32_t actor, double seconds, lk_neighbours *others) {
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
  if (!world->crowd.is_mapped) lk_map_crowd(world);
  double headway = lk_headway(body->radius, speed, seconds);
  double near = headway + 2 * (steering->until_plan - lk_seconds_since_look(steering));
  double far = LK_MAX(lk_foresight(body->radius, speed), headway);
  bool plans = lk_is_time_to_plan(steering, seconds);
  outlook view; // Its pool is not worth clearing.
  view.world = world, view.mover = mover;
  view.actor = actor, view.team = world->crowd.discs.at[actor].team;
  view.centre = lk_level(bodies->space, lk_widen(bodies->positions.at[actor]));
  view.radius = body->radius, view.speed = speed;
  view.foresight = plans ? far : near;
  view.has_prey = false;
  view.count = view.spare = 0;
  aim_search(&view, plans);
  look_for_strangers(&view);
  look_for_allies(&view);
  for (uint32_t i = 0; i < view.count; i++) others->at[i] = view.pool[view.keys[i] & UINT8_MAX];
  others->count = view.count;
  others->has_prey = view.has_prey;
  return true;
}
