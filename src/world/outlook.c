// Showing a walker those round it.
//
// A walker knows where its allies are. Anyone else it knows only by a current percept, so nobody
// that it does not sense can bend its way.
#include "world/world.h"

typedef struct outlook {
  const lurk_world *world;
  const lk_mover *mover;
  lk_lookout from;
  bool has_prey;

  // The most urgent so far, in order. A key holds an urgency, an actor and whether that is an ally.
  uint64_t keys[LK_MOST_NEIGHBOURS + 1];
  uint32_t count;
} outlook;

static bool is_steering(const lk_mover *mover) {
  bool has_way = mover->order.is_new || mover->course.next < mover->course.waypoints.count;
  return mover->steers && has_way && mover->transit.link == LURK_NONE;
}

static inline bool is_ally_team(const outlook *view, uint32_t team) {
  const lk_teams *teams = &view->world->perception.teams;
  if (teams->count > 0) return lk_teams_get(teams, view->from.own.team, team) == LURK_FRIENDLY;
  return team == view->from.own.team && team != LURK_NO_TEAM;
}

static inline bool shares_floor(const outlook *view, const lk_disc *other) {
  const lk_bodies *bodies = &view->world->bodies;
  float rise = other->floor - view->from.own.floor;
  return !bodies->space.is_3d || (rise < bodies->details.at[view->from.own.actor].height &&
                                  -rise < bodies->details.at[other->actor].height);
}

static inline uint64_t urgency_key(float urgency, uint32_t actor, bool is_ally) {
  uint32_t bits = lk_bits_of(urgency);
  return (uint64_t)(bits ^ ((0 - (bits >> 31)) | 1u << 31)) << 32 | actor << 1 | is_ally;
}

// Of equals the first by slot is kept, whatever order they come in.
static inline void keep_if_urgent(outlook *view, uint64_t key) {
  uint32_t count = view->count;
  for (uint32_t i = 0; i < count; i++) {
    uint64_t held = view->keys[i];
    view->keys[i] = LK_MIN(held, key);
    key = LK_MAX(held, key);
  }
  view->keys[count] = key;
  view->count = LK_MIN(count + 1, LK_MOST_NEIGHBOURS);
}

// One that is faster than the walker is seen late, and sees the walker early.
static void look_for_allies(outlook *view) {
  const lk_crowd *crowd = &view->world->crowd;
  const lk_lookout *from = &view->from;
  lk_grid_walk walk = lk_grid_search_round(&crowd->grid, from->focus_x, from->focus_y,
                                           1.01f * (from->range + crowd->margin));
  uint32_t count =
      view->world->solids.kernels->find_urgent(crowd->discs.at, &walk, from, &crowd->urgent);
  for (uint32_t i = 0; i < count; i++) {
    const lk_disc *other = &crowd->discs.at[crowd->urgent.places.at[i]];
    if (other->actor != from->own.actor && is_ally_team(view, other->team) && other->radius != 0 &&
        shares_floor(view, other))
      keep_if_urgent(view, urgency_key(crowd->urgent.urgencies.at[i], other->actor, true));
  }
}

// Whether the walker could not stand within `distance` of its goal on that side without touching.
static bool covers_goal(const outlook *view, const lk_disc *other, double distance) {
  lk_xy from_goal = lk_xy_sub((lk_xy){other->x, other->y}, lk_flat(view->mover->order.goal));
  double reach = (double)view->from.own.radius + other->radius + distance;
  return lk_xy_dot(from_goal, from_goal) < reach * reach;
}

// Of a stranger it knows only the size and what its percept says.
static lk_disc believed_disc(const lurk_world *world, lk_percept percept) {
  lk_space space = world->bodies.space;
  lk_motion motion = lk_belief_of(&world->perception, percept).motion;
  const lk_disc *real = lk_disc_of(&world->crowd, percept.target);
  return (lk_disc){motion.position.x,
                   lk_part(motion.position, space.side),
                   real->radius,
                   real->team,
                   motion.velocity.x,
                   lk_part(motion.velocity, space.side),
                   lk_part(motion.position, space.up),
                   real->actor};
}

// One on its goal is no obstacle.
static void consider_stranger(outlook *view, lk_percept percept) {
  if (!percept.current || percept.target == LK_UNKNOWN) return;
  lk_disc other = believed_disc(view->world, percept);
  if (other.radius == 0 || is_ally_team(view, other.team) || !shares_floor(view, &other)) return;
  if (covers_goal(view, &other, 0)) {
    view->has_prey = view->mover->order.distance > 0;
    return;
  }
  float urgency = lk_urgency_of(&view->from, &other);
  if (urgency < view->from.foresight)
    keep_if_urgent(view, urgency_key(urgency, other.actor, false));
}

static void look_for_strangers(outlook *view) {
  const lk_perception *p = &view->world->perception;
  const lk_percept *percepts = lk_percepts_of(p, view->from.own.actor);
  uint32_t count = p->actors.at[view->from.own.actor].percepts.count;
  uint32_t wanted = view->world->crowd.guises;
  for (uint32_t i = 0; i < count; i++)
    if (wanted >> percepts[i].attitude & 1) consider_stranger(view, percepts[i]);
}

static inline void place_neighbour(const outlook *view, const lk_disc *disc, lk_neighbour *other) {
  const lk_disc *own = &view->from.own;
  lk_xy offset = {(double)disc->x - own->x, (double)disc->y - own->y};
  other->offset = offset;
  other->velocity = (lk_xy){disc->velocity_x, disc->velocity_y};
  other->distance = lk_xy_length(offset);
  other->touch = (double)own->radius + disc->radius;
  other->mind = NULL;
  other->actor = disc->actor;
  other->is_ally = other->is_settled = false;
}

static bool has_settled(const outlook *view, const lk_mover *mover, const lk_disc *other) {
  double touch = (double)view->from.own.radius + other->radius;
  return (mover && mover->has_stopped &&
          lk_xy_distance(mover->stopped_for, lk_flat(view->mover->order.goal)) < touch &&
          lk_xy_distance(lk_flat(mover->place), (lk_xy){other->x, other->y}) < touch) ||
         covers_goal(view, other, view->has_prey ? view->mover->order.distance : 0);
}

static void describe_neighbour(const outlook *view, uint64_t key, lk_neighbour *other) {
  const lurk_world *world = view->world;
  uint32_t actor = (uint32_t)key >> 1;
  if (!(key & 1)) {
    lk_disc disc =
        believed_disc(world, *lk_find_percept(&world->perception, view->from.own.actor, actor));
    place_neighbour(view, &disc, other);
    return;
  }
  const lk_disc *disc = lk_disc_of(&world->crowd, actor);
  const lk_navigation *nav = &world->navigation;
  place_neighbour(view, disc, other);
  other->is_ally = true;
  if (actor < nav->movers.count && lk_bit(&nav->steering, actor)) {
    other->mind = &nav->movers.at[actor].steering;
    lk_prefetch(other->mind);
    return;
  }
  const lk_mover *mover = lk_mover_of(nav, actor);
  other->is_settled = !(mover && lk_is_on_its_way(mover)) && has_settled(view, mover, disc);
}

// Whoever it could meet, at its own speed or less, is in a disc that lies ahead of it.
static void aim_search(outlook *view, bool plans) {
  const lk_course *course = &view->mover->course;
  lk_lookout *from = &view->from;
  double walk = (double)from->speed * from->foresight;
  lk_xy focus = {from->own.x, from->own.y};
  if (plans && !view->mover->order.is_new) {
    lk_xy corner = lk_flat(lk_waypoints_of(&view->world->navigation, course)[course->next].at);
    focus = lk_xy_add(focus, lk_xy_scale(lk_xy_unit(lk_xy_sub(corner, focus)), 0.7 * walk));
    walk *= 1.15;
  } else if (plans) {
    walk *= 2;
  }
  from->focus_x = (float)focus.x;
  from->focus_y = (float)focus.y;
  from->range = (float)(from->own.radius + walk);
}

// It looks far when it is time to plan, and otherwise for those it could reach before then.
bool lk_look_round(lurk_world *world, uint32_t actor, double seconds, lk_neighbours *others) {
  lk_mover *mover = &world->navigation.movers.at[actor];
  lk_steering *steering = &mover->steering;
  const lk_body *body = &world->bodies.details.at[actor];
  double speed = body->speed * (double)mover->manner.pace;
  if (!is_steering(mover) || world->navigation.meshes.count == 0 || speed == 0 ||
      body->radius == 0) {
    *steering = (lk_steering){0};
    return false;
  }
  double headway = lk_headway(body->radius, speed, seconds);
  double near = headway + 2 * (steering->until_plan - lk_seconds_since_look(steering));
  double far = LK_MAX(lk_foresight(body->radius, speed), headway);
  bool plans = lk_is_time_to_plan(steering, seconds);
  outlook view; // Its keys are not worth clearing.
  view.world = world, view.mover = mover;
  view.from.own = *lk_disc_of(&world->crowd, actor);
  view.from.speed = (float)speed;
  view.from.foresight = (float)LK_MIN(plans ? far : near, FLT_MAX);
  view.has_prey = false;
  view.count = 0;
  aim_search(&view, plans);
  look_for_allies(&view);
  if (lk_may_sense_strangers(&world->crowd, &world->perception, actor)) look_for_strangers(&view);
  for (uint32_t i = 0; i < view.count; i++) describe_neighbour(&view, view.keys[i], &others->at[i]);
  others->count = view.count;
  others->has_prey = view.has_prey;
  return true;
}
