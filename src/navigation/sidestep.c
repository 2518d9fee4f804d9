// Planning a sidestep: of a fan of directions, the one that best trades a detour against a bump.
#include "navigation/navigation.h"

// The fan: straight on, and then 5, 11, 19, 30, 45, 62, 82, 105 and 130 degrees to each side. The
// last place only makes up a whole number of SIMD lanes.
enum { FAN = 20 };
#define TWICE(value) (value), (value)
#define EITHER_WAY(value) -(value), (value)
static const float fan_cos[FAN] = {1,
                                   TWICE(0.9961947f),
                                   TWICE(0.9816272f),
                                   TWICE(0.9455186f),
                                   TWICE(0.8660254f),
                                   TWICE(0.7071068f),
                                   TWICE(0.4694716f),
                                   TWICE(0.1391731f),
                                   TWICE(-0.2588190f),
                                   TWICE(-0.6427876f),
                                   1};
static const float fan_sin[FAN] = {0,
                                   EITHER_WAY(0.0871557f),
                                   EITHER_WAY(0.1908090f),
                                   EITHER_WAY(0.3255682f),
                                   EITHER_WAY(0.5f),
                                   EITHER_WAY(0.7071068f),
                                   EITHER_WAY(0.8829476f),
                                   EITHER_WAY(0.9902681f),
                                   EITHER_WAY(0.9659258f),
                                   EITHER_WAY(0.7660444f),
                                   0};

#define FEELER 3.0 // How far it feels for walls, in radii.

// Costs. That of a detour is the share of its progress that it loses.
#define BUMP 2.0f       // A square hit now.
#define WALL_BUMPS 2.5  // The same with a wall, in bumps.
#define SWERVE 0.1f     // For each unit of sine.
#define FICKLE 0.2f     // For changing sides, and up to four times that from a wide sidestep.
#define WRONG_SIDE 0.1f // Two who meet must choose the same hand.

// How a walker regards a body.
typedef struct regard {
  float weight; // Of a square hit, in bumps.
  float graze;  // The share of that which the lightest touch costs.
  float room;   // That it likes to leave, in its own radii.
} regard;

static const regard passer_by = {1, 0.4f, 0.25f};
static const regard passing = {0.5f, 0.4f, 0.25f}; // In a queue or making way, so soon gone.
static const regard bystander = {1.5f, 0.4f, 0.05f};
static const regard rival = {3, 0.7f, 0.05f}; // It has a place by the walker's prey.

// A body, in a frame where the walker's path runs along x. Its speed is 1, and so is the time for
// which it looks ahead.
typedef struct obstacle {
  float x, y, velocity_x, velocity_y;
  float berth_squared;
  float clearance; // The squared distance less the squared berth.
  const regard *regard;
} obstacle;

typedef struct prospect {
  obstacle at[LK_MOST_NEIGHBOURS];
  uint32_t count;
  bool is_oncoming; // Someone in the way is coming at it.
} prospect;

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

// Whether the walker would come within its berth, going straight on.
static bool is_ahead(const obstacle *body) {
  float x = 1 - body->velocity_x, y = -body->velocity_y;
  float closing = x * body->x + y * body->y, lead = body->clearance - closing;
  float spread = closing * closing - (x * x + y * y) * body->clearance;
  return (closing > 0) & (spread > 0) & ((lead < 0) | (lead * lead < spread));
}

// False if it draws away faster than the walker can follow.
static bool can_be_met(const obstacle *body) {
  float receding = body->x * body->velocity_x + body->y * body->velocity_y;
  return receding * fabsf(receding) < body->clearance + body->berth_squared;
}

// A risk is 0 if the walker keeps its berth, and up to the body's weight for a square hit now.
// There are no branches, so that compilers can do several directions at a time.
static void raise_risks(float *restrict risks, obstacle body) {
  float firm = body.regard->weight * body.regard->graze;
  float soft = (body.regard->weight - firm) / body.berth_squared;
  for (uint32_t i = 0; i < FAN; i++) {
    float x = fan_cos[i] - body.velocity_x, y = fan_sin[i] - body.velocity_y;
    float closing = x * body.x + y * body.y, squared = x * x + y * y;
    float spread = closing * closing - squared * body.clearance;
    float time = body.clearance / (closing + sqrtf(fabsf(spread)));
    float risk = (1 - time) * (firm + soft * spread / squared);
    uint32_t rises = 0u - ((closing > 0) & (spread > 0) & (risk > risks[i]));
    risks[i] = lk_float_of((lk_bits_of(risk) & rises) | (lk_bits_of(risks[i]) & ~rises));
  }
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
  double horizon = LK_MIN(lk_foresight(helm->radius, helm->speed) * helm->speed, helm->left);
  view->count = 0;
  for (const lk_neighbour *other = others->at; other < others->at + others->count; other++) {
    double onward = lk_xy_dot(other->velocity, helm->ahead) * pace;
    // It is for the one behind to overtake.
    if (other->mind && onward >= 0 && lk_xy_dot(other->offset, helm->ahead) < 0) continue;
    const regard *how = regard_for(steering, helm, other, others->has_prey);
    double berth = lk_berth(steering, helm, other);
    if (berth == 0 || other->distance == 0) continue;
    berth = LK_MIN(berth + how->room * helm->radius, other->distance);
    // Among many who stand, every long line meets someone, so it picks its way a little at a time.
    double scale = 1 / (is_still(other) ? LK_MIN(horizon, 2.5 * other->touch) : horizon);
    double distance = other->distance * scale;
    berth *= scale;
    obstacle *body = &view->at[view->count++];
    *body = (obstacle){(float)(lk_xy_dot(helm->ahead, other->offset) * scale),
                       (float)(lk_xy_cross(helm->ahead, other->offset) * scale),
                       (float)onward,
                       (float)(lk_xy_cross(helm->ahead, other->velocity) * pace),
                       (float)(berth * berth),
                       (float)(distance * distance - berth * berth),
                       how};
    bool is_met = is_ahead(body);
    is_in_the_way |= is_met;
    view->is_oncoming |= is_met & (onward < -0.5);
  }
  return is_in_the_way;
}

static double risk_from_walls(const lk_helm *helm, lk_xy aim) {
  double reach = LK_MIN(FEELER * helm->radius, helm->left);
  lk_walk walk = lk_feel_ahead(helm, lk_xy_scale(aim, reach));
  if (walk.is_clear) return 0;
  double room = lk_xy_distance(lk_flat(helm->place), lk_flat(walk.end.at));
  return WALL_BUMPS * (1 - room / reach) * (0.8 + 0.2 * fabs(lk_xy_cross(walk.wall, aim)));
}

static void price_turns(float *restrict costs, float last_sin, bool is_oncoming) {
  float fickle = FICKLE * (1 + 3 * fabsf(last_sin)), wrong = is_oncoming ? WRONG_SIDE : 0;
  float left = wrong + (last_sin < 0 ? fickle : 0), right = last_sin > 0 ? fickle : 0;
  for (uint32_t i = 0; i < FAN; i++)
    costs[i] = 1 - fan_cos[i] + SWERVE * fabsf(fan_sin[i]) + (i % 2 ? right : left);
  costs[0] = 0;
}

// The first of equals. No total is negative, so their bits sort as they do.
static uint32_t cheapest_turn(const float *totals) {
  uint64_t least = UINT64_MAX;
  for (uint32_t i = 0; i < FAN - 1; i++)
    least = LK_MIN(least, (uint64_t)lk_bits_of(totals[i]) << 32 | i);
  return (uint32_t)least;
}

lk_angle lk_plan_sidestep(const lk_steering *steering, const lk_helm *helm,
                          const lk_neighbours *others) {
  prospect view;
  if (!survey(&view, steering, helm, others)) return (lk_angle){1, 0};
  float costs[FAN], risks[FAN] = {0}, totals[FAN];
  price_turns(costs, (float)steering->swerve.sin, view.is_oncoming);
  for (uint32_t i = 0; i < view.count; i++)
    if (can_be_met(&view.at[i])) raise_risks(risks, view.at[i]);
  for (uint32_t i = 0; i < FAN; i++) totals[i] = costs[i] + BUMP * risks[i];
  // Walls are dear to find and only add to a cost, so they are looked for only for the leader.
  for (uint32_t felt = 1;;) {
    uint32_t best = cheapest_turn(totals);
    lk_angle turn = {fan_cos[best], fan_sin[best]};
    if (felt >> best & 1) return turn;
    float risk = (float)risk_from_walls(helm, lk_xy_turn(helm->ahead, turn));
    if (risk <= risks[best]) return turn;
    totals[best] = costs[best] + BUMP * risk;
    felt |= 1u << best;
  }
}
