// Planning a sidestep: of a fan of directions, the one that best trades a detour against a bump.
#include "navigation/navigation.h"

// The fan: straight on, and then 5, 11, 19, 30, 45, 62, 82, 105 and 130 degrees to each side.
static const lk_angle turns[] = {{1, 0},
                                 {0.9961946981, 0.0871557427},
                                 {0.9816271834, 0.1908089954},
                                 {0.9455185756, 0.3255681545},
                                 {0.8660254038, 0.5},
                                 {0.7071067812, 0.7071067812},
                                 {0.4694715628, 0.8829475929},
                                 {0.1391731010, 0.9902680687},
                                 {-0.2588190451, 0.9659258263},
                                 {-0.6427876097, 0.7660444431}};

enum { FAN = 2 * LK_COUNT(turns) - 1 };

#define FEELER 3.0 // How far it feels for walls, in radii.

// Costs. That of a detour is the share of its progress that it loses.
#define BUMP 2.0       // A square hit now.
#define WALL 2.5       // The same with a wall, in bumps.
#define SWERVE 0.1     // For each unit of sine.
#define FICKLE 0.2     // For changing sides, and up to four times that from a wide sidestep.
#define WRONG_SIDE 0.1 // Two who meet must choose the same hand.

// How a walker regards a body.
typedef struct regard {
  double weight; // Of a square hit, in bumps.
  double graze;  // The share of that which the lightest touch costs.
  double room;   // That it likes to leave, in its own radii.
} regard;

static const regard passer_by = {1, 0.4, 0.25};
static const regard passing = {0.5, 0.4, 0.25}; // In a queue or making way, so soon gone.
static const regard bystander = {1.5, 0.4, 0.05};
static const regard rival = {3, 0.7, 0.05}; // It has a place by the walker's prey.

typedef struct obstacle {
  lk_xy offset, velocity;
  const regard *regard;
  double horizon; // Seconds.
  double berth_squared;
  double clearance; // The squared distance less the squared berth.
} obstacle;

typedef struct prospect {
  obstacle at[LK_MOST_NEIGHBOURS];
  uint32_t count;
  bool is_oncoming; // Someone in the way is coming at it.
} prospect;

typedef struct option {
  lk_angle turn;
  double cost; // Without the risk.
  double risk; // Negative until it is needed.
  bool has_felt_walls;
} option;

lk_walk lk_feel_ahead(const lk_helm *helm, lk_xy offset) {
  lk_pass shut = {0, helm->pass.actor};
  lk_vec from = helm->place, to = lk_add(from, (lk_vec){offset.x, offset.y, 0});
  if (!lk_fetch_footing(helm->mover, helm->mesh, helm->actor, from))
    return (lk_walk){.end = {from, LK_NO}, .door = LK_NO};
  lk_spot spot = helm->mover->spot;
  lk_walk walk = lk_walk_straight(helm->mesh, shut, spot, to, UINT32_MAX);
  if (walk.is_clear || walk.door == LK_NO || !helm->pass.opens) return walk;
  lk_vec corner = lk_add(from, (lk_vec){helm->ahead.x * helm->leg, helm->ahead.y * helm->leg, 0});
  if (lk_walk_straight(helm->mesh, shut, spot, corner, UINT32_MAX).door != walk.door) return walk;
  return lk_walk_straight(helm->mesh, helm->pass, spot, to, UINT32_MAX);
}

// 0 if the walker keeps its berth until the horizon, and up to 1 for a square hit now.
static double risk_from(const obstacle *body, lk_xy velocity) {
  lk_xy relative = lk_xy_sub(velocity, body->velocity);
  double closing = lk_xy_dot(relative, body->offset), squared = lk_xy_dot(relative, relative);
  double spread = closing * closing - squared * body->clearance;
  if (LK_MIN(closing, spread) <= 0) return 0;
  double time = body->clearance / (closing + sqrt(spread));
  if (time >= body->horizon) return 0;
  double depth = spread / (squared * body->berth_squared);
  double graze = body->regard->graze;
  return body->regard->weight * (1 - time / body->horizon) * (graze + (1 - graze) * depth);
}

static bool is_still(const lk_neighbour *other) {
  return !other->mind && lk_xy_same(other->velocity, (lk_xy){0, 0});
}

static const regard *regard_for(const lk_steering *steering, const lk_helm *helm,
                                const lk_neighbour *other, bool has_prey) {
  const lk_steering *mind = other->mind;
  if (other->is_settled && has_prey) return &rival;
  if (!mind) return is_still(other) ? &bystander : &passer_by;
  bool is_queue = mind->is_giving_way && lk_xy_dot(mind->bearing, helm->bearing) > 0.3;
  return is_queue || (mind->standing < 0 && steering->standing > 0) ? &passing : &passer_by;
}

// False if the way ahead is free.
static bool survey(prospect *view, const lk_steering *steering, const lk_helm *helm,
                   const lk_neighbours *others) {
  bool is_in_the_way = view->is_oncoming = false;
  double pace = 1 / helm->speed;
  double horizon = LK_MIN(lk_foresight(helm->radius, helm->speed), helm->left * pace);
  view->count = 0;
  for (const lk_neighbour *other = others->at; other < others->at + others->count; other++) {
    double onward = lk_xy_dot(other->velocity, helm->ahead) * pace;
    // It is for the one behind to overtake.
    if (other->mind && onward >= 0 && lk_xy_dot(other->offset, helm->ahead) < 0) continue;
    const regard *how = regard_for(steering, helm, other, others->has_prey);
    double berth = lk_berth(steering, helm, other);
    if (berth == 0 || other->distance == 0) continue;
    berth = LK_MIN(berth + how->room * helm->radius, other->distance);
    obstacle *body = &view->at[view->count++];
    *body = (obstacle){other->offset, other->velocity,
                       how,           horizon,
                       berth * berth, other->distance * other->distance - berth * berth};
    // Among many who stand, every long line meets someone, so it picks its way a little at a time.
    if (is_still(other)) body->horizon = LK_MIN(horizon, 2.5 * other->touch * pace);
    if (risk_from(body, lk_xy_scale(helm->ahead, helm->speed)) == 0) continue;
    is_in_the_way = true;
    view->is_oncoming |= onward < -0.5;
  }
  return is_in_the_way;
}

static double risk_from_bodies(const prospect *view, lk_xy velocity) {
  double most = 0;
  for (uint32_t i = 0; i < view->count; i++) {
    double risk = risk_from(&view->at[i], velocity);
    most = LK_MAX(most, risk);
  }
  return most;
}

static double risk_from_walls(const lk_helm *helm, lk_xy aim) {
  double reach = LK_MIN(FEELER * helm->radius, helm->left);
  lk_walk walk = lk_feel_ahead(helm, lk_xy_scale(aim, reach));
  if (walk.is_clear) return 0;
  double room = lk_xy_distance(lk_flat(helm->place), lk_flat(walk.end.at));
  return WALL * (1 - room / reach) * (0.8 + 0.2 * fabs(lk_xy_cross(walk.wall, aim)));
}

static option *cheapest(option *fan, const prospect *view, const lk_helm *helm) {
  option *best = fan;
  double least = INFINITY;
  for (option *way = fan; way < fan + FAN; way++) {
    if (way->cost >= least) continue;
    if (way->risk < 0)
      way->risk =
          risk_from_bodies(view, lk_xy_scale(lk_xy_turn(helm->ahead, way->turn), helm->speed));
    if (way->cost + BUMP * way->risk < least) best = way, least = way->cost + BUMP * way->risk;
  }
  return best;
}

lk_angle lk_plan_sidestep(const lk_steering *steering, const lk_helm *helm,
                          const lk_neighbours *others) {
  prospect view;
  if (!survey(&view, steering, helm, others)) return turns[0];
  option fan[FAN];
  for (uint32_t i = 0; i < FAN; i++) {
    lk_angle turn = turns[(i + 1) / 2];
    turn.sin = i % 2 ? -turn.sin : turn.sin;
    double cost =
        1 - turn.cos + SWERVE * fabs(turn.sin) +
        FICKLE * (turn.sin * steering->swerve.sin < 0) * (1 + 3 * fabs(steering->swerve.sin)) +
        WRONG_SIDE * (view.is_oncoming && turn.sin > 0);
    fan[i] = (option){turn, cost, -1, i == 0};
  }
  // Walls are dear to find and only add to a cost, so they are looked for only for the leader.
  for (;;) {
    option *best = cheapest(fan, &view, helm);
    double risk =
        best->has_felt_walls ? 0 : risk_from_walls(helm, lk_xy_turn(helm->ahead, best->turn));
    if (risk <= best->risk) return best->turn;
    best->risk = risk;
    best->has_felt_walls = true;
  }
}
