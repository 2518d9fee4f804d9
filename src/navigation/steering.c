// One step of steering: easing into a sidestep, making way, and keeping off others.
#include "navigation/steering.h"

// Seconds between plans, while it is on a sidestep and while it is not.
#define BUSY_PLAN 0.15
#define CALM_PLAN 0.3

// Seconds without gaining ground, up against those who have stopped, before it settles or waits.
#define SETTLE_AFTER 0.4
#define WAIT_AFTER 2.5

#define QUEUE_PATIENCE 5.0f
#define CIRCLING_PATIENCE 1.0f
#define YIELDING_PATIENCE 50.0f
#define SQUEEZE_RATE 1.0 // A second.
#define HELD 0.6         // Below this share of its pace, it is held up.

// Standing that is lost in a second, and from one walker to the next.
#define FADE 2.0
#define HEARSAY 0.15

// Pushes from a fellow who touches it, as shares of its speed: in a queue, and if it is in the way.
#define NUDGE 0.5
#define SHOVE 2.5

// In a second it makes this many times the change of velocity that it wants, and small ones sooner.
#define AGILITY 6.0
// A reversal is nothing if the product of its two shares of full speed is less than this.
#define TREMOR 0.002
// The share of its speed by which it allows for others changing theirs.
#define WAVER 0.3

// A velocity may have no more than `most` along `normal`. Standing still is always allowed.
typedef struct limit {
  lk_xy normal;
  double most;
} limit;

enum { MOST_WALLS = 2 };

typedef struct limits {
  limit at[LK_MOST_NEIGHBOURS + MOST_WALLS];
  uint32_t count;
} limits;

// What those within a headway of the walker ask of it.
typedef struct press {
  limits limits;
  lk_xy push; // A share of its speed.
  double standing;
  bool is_in_queue;   // A fellow is in front of it.
  bool is_obstructed; // So is someone who will not move on by themselves.
  bool is_wedged;     // It overlaps someone in front.
  bool has_prey;
  const lk_neighbour *settler; // One that it is up against.
} press;

static lk_xy at_most(lk_xy v, double most) {
  double squared = lk_xy_dot(v, v);
  return squared > most * most ? lk_xy_scale(v, most / sqrt(squared)) : v;
}

// The allowed velocity that is nearest to the one wanted, which is never the faster of the two.
static lk_xy obey(const limits *all, lk_xy wanted) {
  lk_xy velocity = wanted;
  for (uint32_t i = 0; i < all->count; i++) {
    limit own = all->at[i];
    if (lk_xy_dot(velocity, own.normal) <= own.most) continue;
    lk_xy foot = lk_xy_scale(own.normal, own.most), along = {-own.normal.y, own.normal.x};
    double low = -INFINITY, high = INFINITY;
    for (uint32_t j = 0; j < i; j++) {
      double rate = lk_xy_dot(along, all->at[j].normal);
      double room = all->at[j].most - lk_xy_dot(foot, all->at[j].normal);
      if (rate > 1e-9) high = LK_MIN(high, room / rate);
      if (rate < -1e-9) low = LK_MAX(low, room / rate);
    }
    velocity = lk_xy_add(foot, lk_xy_scale(along, lk_clamp(lk_xy_dot(wanted, along), low, high)));
  }
  return velocity;
}

// Sliding along a wall afterwards could take it into someone, so walls are limits too.
static lk_xy obey_with_walls(lk_steering *steering, limits *all, const lk_helm *helm,
                             lk_xy wanted) {
  lk_xy velocity = obey(all, wanted);
  for (uint32_t i = 0; i < MOST_WALLS; i++) {
    lk_walk walk = lk_feel_ahead(helm, lk_xy_scale(velocity, helm->seconds));
    if (walk.is_clear) break;
    steering->has_met_wall = true;
    lk_xy normal = {walk.wall.y, -walk.wall.x};
    double room = lk_xy_dot(normal, lk_flat(lk_sub(walk.end.at, helm->place)));
    all->at[all->count++] = (limit){normal, LK_MAX(room, 0) / helm->seconds};
    velocity = obey(all, wanted);
  }
  return velocity;
}

static void push(press *all, lk_xy direction, double share) {
  all->push = lk_xy_add(all->push, lk_xy_scale(direction, share));
}

// Allies who go the same way share their standing, so a stream gives way or takes it as one.
static void meet_fellow(press *all, const lk_steering *steering, const lk_helm *helm,
                        const lk_steering *mind, lk_xy away, double nearness) {
  double shared = fabsf(mind->standing) - HEARSAY;
  if (lk_xy_dot(mind->bearing, helm->bearing) > 0.3 && shared > fabs(all->standing))
    all->standing = mind->standing < 0 ? -shared : shared;
  bool is_behind = lk_xy_dot(away, lk_xy_add(mind->ahead, helm->ahead)) < 0;
  // Two who close on a gap from either side would otherwise wedge each other.
  bool is_in_its_way = mind->is_held && lk_xy_dot(mind->ahead, away) > 0;
  all->is_in_queue |= is_behind && !is_in_its_way && lk_xy_dot(away, helm->ahead) < -0.5;
  if (mind->standing < LK_MIN(steering->standing, 0))
    push(all, away, nearness);
  else if (is_behind && nearness > 0.5)
    push(all, away, (is_in_its_way ? SHOVE : NUDGE) * (2 * nearness - 1));
}

// Of two who hold each other up, the one with less standing backs off and aside, or else the later.
static void meet_oncomer(press *all, const lk_steering *steering, const lk_helm *helm,
                         const lk_neighbour *other, lk_xy away, double nearness) {
  const lk_steering *mind = other->mind;
  if (mind->standing < 0) {
    if (steering->standing >= 0) all->standing = LK_MAX(all->standing, -mind->standing);
    return;
  }
  bool is_lesser = mind->standing != steering->standing ? mind->standing > steering->standing
                                                        : other->actor < helm->actor;
  double thrust = lk_xy_dot(mind->ahead, away);
  bool is_deadlock = mind->is_held && steering->is_held && thrust > 0.3;
  if (!is_lesser || !(steering->standing < 0 ? thrust > 0 : is_deadlock)) return;
  all->standing = -1;
  lk_xy aside = {-mind->ahead.y, mind->ahead.x};
  double side = lk_clamp(3 * lk_xy_dot(aside, away) + 0.1, -1, 1);
  push(all, lk_xy_unit(lk_xy_add(away, lk_xy_scale(aside, 1.5 * side))), nearness);
}

// Of two on the very same spot, the first by slot walks off and the other lets it.
static lk_xy direction_to(const lk_helm *helm, const lk_neighbour *other) {
  if (other->distance > 0) return lk_xy_scale(other->offset, 1 / other->distance);
  return lk_xy_scale(helm->ahead, other->mind && other->actor < helm->actor ? 1 : -1);
}

static bool may_settle(const lk_helm *helm, const lk_neighbours *others) {
  return helm->can_arrive && !others->has_prey;
}

static void feel_press(press *all, const lk_steering *steering, const lk_helm *helm,
                       const lk_neighbours *others) {
  double headway = lk_headway(helm->radius, helm->speed, helm->seconds);
  double fade = FADE * lk_seconds_since_look(steering);
  all->standing = steering->standing - lk_clamp(steering->standing, -fade, fade);
  all->limits.count = 0;
  all->push = (lk_xy){0, 0};
  all->is_in_queue = all->is_obstructed = all->is_wedged = false;
  all->has_prey = others->has_prey;
  all->settler = NULL;
  for (const lk_neighbour *other = others->at; other < others->at + others->count; other++) {
    if (other->distance - other->touch >= helm->speed * headway) continue;
    double nearness = LK_MIN(1 - (other->distance - other->touch) / (helm->speed * headway), 1.2);
    lk_xy towards = direction_to(helm, other), away = lk_xy_scale(towards, -1);
    double in_front = lk_xy_dot(towards, helm->ahead);
    all->is_wedged |= nearness > 1 && in_front > 0;
    // It waits only behind one who is nearer to the goal, so no two can wait for each other.
    bool is_nearer = 2 * in_front * (helm->left + helm->short_of) > other->distance;
    if (other->is_settled && (may_settle(helm, others) ? in_front > 0 : is_nearer) && !all->settler)
      all->settler = other;
    bool is_fellow = other->mind && lk_xy_dot(other->mind->bearing, helm->bearing) > 0;
    all->is_obstructed |= in_front > 0.3 && nearness > 0.8 && !is_fellow;
    if (is_fellow)
      meet_fellow(all, steering, helm, other->mind, away, nearness);
    else if (other->mind)
      meet_oncomer(all, steering, helm, other, away, nearness);
    double berth = lk_berth(steering, helm, other), gap = LK_MAX(other->distance - berth, 0);
    double receding = LK_MAX(lk_xy_dot(other->velocity, towards), 0);
    // Neither of two who close takes more than half of the gap in a beat, so they cannot meet. Nor
    // can a follower meet one who stops dead.
    double most = LK_MIN(gap / headway + receding, gap / LK_MAX(helm->beat, 2 * helm->seconds));
    if (berth > 0) all->limits.at[all->limits.count++] = (limit){towards, most};
  }
}

// From 0.75 to 1.25, by the bits of a place, so that a crowd does not all plan in the same step.
static double stagger(lk_vec place) {
  uint32_t bits = lk_bits_of((float)(place.x + 0.618 * place.y));
  return 0.75 + (bits * 0x9E3779B1U >> 24) / 512.0;
}

static void keep_plan(lk_steering *steering, const lk_helm *helm, const lk_neighbours *others) {
  if (!lk_is_time_to_plan(steering, helm->seconds)) {
    steering->until_plan -= (float)lk_seconds_since_look(steering);
    return;
  }
  steering->sees_settlers = false;
  for (uint32_t i = 0; i < others->count; i++) steering->sees_settlers |= others->at[i].is_settled;
  steering->swerve = lk_plan_sidestep(steering, helm, others);
  double wait = steering->swerve.sin != 0 ? BUSY_PLAN : CALM_PLAN;
  steering->until_plan = (float)(wait * stagger(helm->place));
}

// Cuts a span short where it has used up its half of some gap, though not to less than a beat. Past
// its next corner it could be going any way.
static double safe_span(const lk_steering *steering, const lk_helm *helm,
                        const lk_neighbours *others, double span) {
  lk_xy velocity =
      steering->is_giving_way ? steering->velocity : lk_xy_scale(helm->ahead, helm->speed);
  if (steering->is_giving_way && span <= helm->beat) return helm->beat;
  double least_gap = INFINITY;
  for (const lk_neighbour *other = others->at; other < others->at + others->count; other++) {
    double gap = other->distance - other->touch;
    if (gap <= 0) return helm->beat;
    double own = lk_xy_dot(velocity, other->offset),
           its = -lk_xy_dot(other->velocity, other->offset);
    double waver = LK_MIN(WAVER * helm->speed, gap * (0.5 / LK_EASING_SPAN));
    double closing = LK_MAX(own + LK_MAX(own, its), 0) + waver * other->distance;
    span = LK_MIN(span, gap * other->distance / closing);
    least_gap = LK_MIN(least_gap, gap);
  }
  span = LK_MAX(span, helm->beat);
  double straight = LK_MAX(helm->leg, least_gap / 2) / helm->speed;
  return steering->is_giving_way ? span : LK_MIN(span, straight);
}

static void lose_patience(lk_steering *steering, const lk_helm *helm, const press *all) {
  double seconds = lk_seconds_since_look(steering);
  double gained = lk_xy_dot(lk_xy_sub(lk_flat(helm->place), steering->place), helm->ahead);
  bool is_queueing =
      gained > 0.3 * helm->speed * seconds || (all->is_in_queue && !all->is_obstructed);
  steering->patience = all->standing < 0 ? YIELDING_PATIENCE : is_queueing ? QUEUE_PATIENCE : 0;
  if (all->settler) steering->patience = 0;
  if (steering->sees_settlers && all->has_prey && !steering->is_waiting)
    steering->patience = CIRCLING_PATIENCE;
  // Near a full goal it is better to stop than to push. Once it has begun, it goes through with it.
  bool pushes = helm->stalled > (steering->sees_settlers ? 2 * WAIT_AFTER : LK_SQUEEZE_AFTER) ||
                (all->is_wedged && all->is_obstructed && steering->squeeze > 0);
  double rate = pushes && steering->is_held && !all->settler ? SQUEEZE_RATE : -SQUEEZE_RATE;
  steering->squeeze = (float)lk_clamp(steering->squeeze + rate * seconds, 0, 1);
}

static lk_xy wish_of(const lk_steering *steering, const lk_helm *helm, const press *all) {
  if (steering->is_waiting) return (lk_xy){0, 0};
  lk_xy aim = steering->swerve.sin != 0 ? lk_xy_turn(helm->ahead, steering->swerve) : helm->ahead;
  lk_xy meek = lk_xy_add(lk_xy_scale(aim, lk_clamp(1 + 2 * all->standing, 0, 1)), all->push);
  return lk_xy_scale(at_most(lk_xy_mix(at_most(meek, 1), aim, steering->squeeze), 1), helm->pace);
}

static bool has_reached_settlers(const lk_helm *helm, const press *all, double patience) {
  return all->settler && helm->stalled >= patience &&
         lk_feel_ahead(helm, all->settler->offset).is_clear;
}

// Chooses a velocity, and returns how long that may be held for the sake of its own path.
static double choose(lk_steering *steering, const lk_helm *helm, press *all) {
  lk_xy wanted = lk_xy_scale(helm->ahead, helm->pace);
  lose_patience(steering, helm, all);
  bool is_hindered = steering->swerve.sin != 0 || steering->is_waiting || all->standing < 0 ||
                     !lk_xy_same(obey(&all->limits, wanted), wanted);
  if (!steering->is_giving_way) steering->velocity = wanted;
  lk_xy wish = is_hindered ? wish_of(steering, helm, all) : wanted;
  lk_xy change = lk_xy_sub(wish, steering->velocity);
  double span = LK_MAX(helm->leg, helm->radius) / helm->speed;
  double seconds = LK_MIN(lk_seconds_since_look(steering), LK_EASING_SPAN);
  double size = lk_xy_length(change);
  double most = AGILITY * LK_MAX(size, 0.7 * helm->speed) * LK_MAX(seconds, helm->seconds);
  steering->is_giving_way = is_hindered || (size > most && helm->left > helm->radius);
  steering->has_met_wall = steering->is_held = false;
  if (!steering->is_giving_way) {
    steering->patience = 0;
    return INFINITY;
  }
  if (size > most) {
    wish = at_most(lk_xy_add(steering->velocity, lk_xy_scale(change, most / size)), helm->pace);
    span = LK_MIN(span, LK_EASING_SPAN);
  }
  lk_xy velocity = obey_with_walls(steering, &all->limits, helm, wish);
  // It stops for a beat before it turns back.
  bool turns_back = lk_xy_dot(velocity, steering->velocity) < -TREMOR * helm->speed * helm->speed;
  steering->velocity = turns_back ? (lk_xy){0, 0} : velocity;
  if (turns_back) span = 0;
  steering->is_held = lk_xy_dot(steering->velocity, helm->ahead) < HELD * helm->pace;
  return span;
}

lk_advice lk_steer(lk_steering *steering, const lk_helm *helm, const lk_neighbours *others) {
  keep_plan(steering, helm, others);
  press all;
  feel_press(&all, steering, helm, others);
  bool settles = may_settle(helm, others);
  if (settles && has_reached_settlers(helm, &all, SETTLE_AFTER)) return LK_SETTLE;
  steering->is_waiting = !settles && has_reached_settlers(helm, &all, WAIT_AFTER);
  double span = choose(steering, helm, &all);
  span = safe_span(steering, helm, others, LK_MIN(span, steering->until_plan));
  // A whole beat could carry it past its goal.
  if (steering->is_giving_way) span = LK_MIN(span, helm->left / helm->speed);
  steering->look_span = steering->until_look = (float)(span - helm->seconds);
  steering->is_active = true;
  steering->standing = (float)all.standing;
  steering->ahead = helm->ahead;
  steering->bearing = helm->bearing;
  steering->place = lk_flat(helm->place);
  return steering->is_giving_way ? LK_GIVE_WAY : LK_CARRY_ON;
}
