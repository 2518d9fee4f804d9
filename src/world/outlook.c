// Showing a walker those round it.
//
// A walker knows where its allies are. Anyone else it knows only by a current percept, so nobody
// that it does not sense can bend its way.
#include "world/world.h"

enum { OUTLOOK_BATCH = 64 };

typedef struct outlook {
  const lurk_world *world;
  const lk_mover *mover;
  lk_disc own;
  float speed;
  float foresight; // Seconds.
  lk_xy focus;     // Allies could matter if their bodies come within `range` of this.
  float range;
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
  if (teams->count > 0) return lk_teams_get(teams, view->own.team, team) == LURK_FRIENDLY;
  return team == view->own.team && team != LURK_NO_TEAM;
}

static inline bool shares_floor(const outlook *view, const lk_disc *other) {
  const lk_bodies *bodies = &view->world->bodies;
  float rise = other->floor - view->own.floor;
  return !bodies->space.is_3d || (rise < bodies->details.at[view->own.actor].height &&
                                  -rise < bodies->details.at[other->actor].height);
}

// Roughly the seconds before the two could touch.
static inline float urgency_of(const outlook *view, const lk_disc *other) {
  float x = other->x - view->own.x, y = other->y - view->own.y;
  float distance = sqrtf(x * x + y * y) + FLT_MIN,
        closing = -(other->velocity_x * x + other->velocity_y * y);
  return (distance - (view->own.radius + other->radius)) /
         (view->speed + 0.5f * (closing + fabsf(closing)) / distance);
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

// The analyser cannot follow a count that grows without a branch.
// NOLINTBEGIN(clang-analyzer-core.NullDereference,clang-analyzer-core.CallAndMessage)
static void consider_allies(outlook *view, const lk_disc *const *near, uint32_t count) {
  uint64_t keys[OUTLOOK_BATCH];
  uint32_t kept = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (!is_ally_team(view, near[i]->team) || near[i]->radius == 0 || !shares_floor(view, near[i]))
      continue;
    float urgency = urgency_of(view, near[i]);
    keys[kept] = urgency_key(urgency, near[i]->actor, true);
    kept += urgency < view->foresight;
  }
  for (uint32_t i = 0; i < kept; i++) keep_if_urgent(view, keys[i]);
}
// NOLINTEND(clang-analyzer-core.NullDereference,clang-analyzer-core.CallAndMessage)

// One that is faster than the walker is seen late, and sees the walker early.
static void look_for_allies(outlook *view) {
  const lk_crowd *crowd = &view->world->crowd;
  float x = (float)view->focus.x, y = (float)view->focus.y, range = view->range;
  // The grid reads whichever of the last two axes is on the ground.
  lk_box box = lk_box_grown(lk_box_at(lurk_xyz(x, y, y)), 1.01f * (range + crowd->margin));
  const lk_disc *near[OUTLOOK_BATCH], *self = lk_disc_of(crowd, view->own.actor);
  uint32_t count = 0;
  for (lk_grid_walk walk = lk_grid_search(&crowd->grid, box); lk_grid_next(&walk);) {
    for (const lk_disc *disc = &crowd->discs.at[walk.begin]; disc < &crowd->discs.at[walk.end];
         disc++) {
      float dx = disc->x - x, dy = disc->y - y, reach = range + disc->radius;
      near[count] = disc;
      count += (dx * dx + dy * dy < reach * reach) & (disc != self);
      if (count < OUTLOOK_BATCH) continue;
      consider_allies(view, near, count);
      count = 0;
    }
  }
  if (count > 0) consider_allies(view, near, count);
}

// Whether the walker could not stand within `distance` of its goal on that side without touching.
static bool covers_goal(const outlook *view, const lk_disc *other, double distance) {
  lk_xy from_goal = lk_xy_sub((lk_xy){other->x, other->y}, lk_flat(view->mover->order.goal));
  double reach = (double)view->own.radius + other->radius + distance;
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
  float urgency = urgency_of(view, &other);
  if (urgency < view->foresight) keep_if_urgent(view, urgency_key(urgency, other.actor, false));
}

static void look_for_strangers(outlook *view) {
  const lk_perception *p = &view->world->perception;
  const lk_percept *percepts = lk_percepts_of(p, view->own.actor);
  uint32_t count = p->actors.at[view->own.actor].percepts.count;
  uint32_t wanted = view->world->crowd.guises;
  for (uint32_t i = 0; i < count; i++)
    if (wanted >> percepts[i].attitude & 1) consider_stranger(view, percepts[i]);
}

static inline lk_neighbour neighbour_at(const outlook *view, const lk_disc *other) {
  lk_xy offset = {(double)other->x - view->own.x, (double)other->y - view->own.y};
  return (lk_neighbour){.offset = offset,
                        .velocity = {other->velocity_x, other->velocity_y},
                        .distance = lk_xy_length(offset),
                        .touch = (double)view->own.radius + other->radius,
                        .actor = other->actor};
}

static bool has_settled(const outlook *view, const lk_mover *mover, const lk_disc *other) {
  double touch = (double)view->own.radius + other->radius;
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
        believed_disc(world, *lk_find_percept(&world->perception, view->own.actor, actor));
    *other = neighbour_at(view, &disc);
    return;
  }
  const lk_disc *disc = lk_disc_of(&world->crowd, actor);
  const lk_navigation *nav = &world->navigation;
  *other = neighbour_at(view, disc);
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
  double walk = (double)view->speed * view->foresight;
  view->focus = (lk_xy){view->own.x, view->own.y};
  if (plans && !view->mover->order.is_new) {
    lk_xy corner = lk_flat(lk_waypoints_of(&view->world->navigation, course)[course->next].at);
    view->focus =
        lk_xy_add(view->focus, lk_xy_scale(lk_xy_unit(lk_xy_sub(corner, view->focus)), 0.7 * walk));
    walk *= 1.15;
  } else if (plans) {
    walk *= 2;
  }
  view->range = (float)(view->own.radius + walk);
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
  view.own = *lk_disc_of(&world->crowd, actor);
  view.speed = (float)speed;
  view.foresight = (float)LK_MIN(plans ? far : near, FLT_MAX);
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
