// How the stock states walk and look.
#include "enemies/enemy.h"

// From its eyes down to the middle of someone its own size, as a share of its height.
#define EYE_TO_MIDDLE 0.39

void lk_walk_to(const lurk_moment *now, lurk_vec3 goal, double distance, float pace) {
  if (lk_intent_of(now).progress == LURK_PROGRESS_SHOVED) return;
  lurk_set_pace(now->world, now->actor, pace);
  lurk_go_to(now->world, now->actor, goal, (float)LK_MIN(distance, LURK_MAX_COORDINATE));
}

void lk_stand(const lurk_moment *now, lk_mind *mind) {
  (void)mind;
  if (!lurk_exists(now->world, now->actor)) return;
  if (lk_intent_of(now).progress != LURK_PROGRESS_SHOVED) lurk_stop(now->world, now->actor);
  lurk_set_pace(now->world, now->actor, 1);
}

lk_errand_news lk_run_errand(const lurk_moment *now, const lk_mind *mind, lk_errand *errand,
                             float distance, float pace) {
  lurk_intent intent = lk_intent_of(now);
  bool is_own = errand->is_sent && lk_length(lk_offset(mind, intent.goal, errand->goal)) == 0;
  bool is_free = intent.progress == LURK_PROGRESS_IDLE || intent.progress == LURK_PROGRESS_ARRIVED;
  if (is_own) lurk_set_pace(now->world, now->actor, pace);
  if (is_own && intent.progress == LURK_PROGRESS_ARRIVED) return LK_GOT_THERE;
  if (is_own && intent.progress == LURK_PROGRESS_STUCK) return LK_HELD_UP;
  if (!is_free && intent.progress != LURK_PROGRESS_STUCK && (is_own || errand->waits_its_turn))
    return LK_UNDER_WAY;
  lk_walk_to(now, errand->goal, distance, pace);
  errand->is_sent = true;
  return LK_UNDER_WAY;
}

// The place is far enough off that rounding it hardly turns the look.
void lk_look_along(const lurk_moment *now, const lk_mind *mind, lk_vec way) {
  double length = 1000.0 * mind->radius + lk_length(lk_widen(mind->position)) + 1;
  lurk_look_at(now->world, now->actor, lk_moved(mind->position, lk_scale(lk_unit(way), length)));
}

// It looks at the target's middle, which would otherwise sink out of a narrow cone as it closes in.
void lk_look_at_target(const lurk_moment *now, const lk_mind *mind) {
  lk_vec down = lk_upwards(mind, -EYE_TO_MIDDLE * mind->height);
  lurk_look_at(now->world, now->actor, lk_moved(mind->focus.position, down));
}

lurk_vec3 lk_walk_ends(const lurk_moment *now, lurk_vec3 from, lk_vec offset) {
  lurk_vec3 end = lk_moved(from, offset);
  bool is_clear;
  if (lk_intent_of(now).navmesh != LURK_NONE)
    lurk_can_walk(now->world, now->actor, from, end, &is_clear, &end);
  return end;
}

// With no navmesh to ask, it feels ahead at waist height.
lurk_vec3 lk_roam(const lurk_moment *now, const lk_mind *mind, lurk_vec3 from, lk_vec offset) {
  if (lk_intent_of(now).navmesh != LURK_NONE) return lk_walk_ends(now, from, offset);
  lurk_filter_def filter = {.stamp = lk_stamp_of(LURK_DEF_FILTER, sizeof filter),
                            .layers = LURK_ALL_LAYERS,
                            .looker = now->actor,
                            .blocks = LURK_BLOCKS_MOVEMENT};
  lk_vec way = lk_unit(offset);
  lurk_vec3 waist = lk_moved(from, lk_upwards(mind, mind->height / 2.0));
  lurk_hit hit = {0};
  lurk_cast_ray(now->world, waist, lk_moved(waist, lk_scale(way, lk_length(offset) + mind->radius)),
                &filter, &hit);
  if (hit.solid == LURK_NONE) return lk_moved(from, offset);
  // The more glancing the walk, the sooner its side meets the wall.
  double squareness = LK_MAX(fabs(lk_dot(way, lk_widen(hit.normal))), 0.01);
  double room = lk_length(lk_offset(mind, waist, hit.point)) - 1.05 * mind->radius / squareness;
  return lk_moved(from, lk_scale(way, LK_MAX(room, 0)));
}

// In its own radii: how far it feels for each jamb, and how far it goes in.
#define JAMB_RADII 8
#define ENTRY_RADII 6

// The way through is square to the narrowest span.
lurk_vec3 lk_beyond_doorway(const lurk_moment *now, const lk_mind *mind, lurk_vec3 middle) {
  double reach = JAMB_RADII * (double)mind->radius, narrowest = reach;
  lk_vec through = {0};
  for (int degrees = 0; degrees < 180; degrees += 15) {
    lk_vec across = lk_turned(mind, (lk_vec){1, 0, 0}, degrees);
    double span = lk_length(lk_offset(mind, lk_roam(now, mind, middle, lk_scale(across, reach)),
                                      lk_roam(now, mind, middle, lk_scale(across, -reach))));
    if (span < narrowest) narrowest = span, through = lk_turned(mind, across, 90);
  }
  if (narrowest == reach) return middle;
  double side = lk_dot(through, lk_offset(mind, mind->position, middle)) < 0 ? -1 : 1;
  return lk_roam(now, mind, middle, lk_scale(through, side * ENTRY_RADII * mind->radius));
}

lurk_vec3 lk_way_out(const lurk_moment *now, const lk_mind *mind, lurk_vec3 threat, double length,
                     bool in_line) {
  static const double turns[] = {0, 35, -35, 70, -70, 105, -105};
  lk_vec away = lk_level_way(mind, lk_between(threat, mind->position));
  if (lk_length(away) == 0) away = lk_level_way(mind, lk_scale(lk_widen(mind->facing), -1));
  lurk_vec3 best = mind->position;
  double start = lk_distance_to(mind, threat), farthest = start + mind->radius / 4.0;
  // A walk that gains most of its length is not worth bettering.
  for (size_t i = 0; i < sizeof turns / sizeof *turns && farthest < start + 0.9 * length; i++) {
    lurk_vec3 end =
        lk_roam(now, mind, mind->position, lk_scale(lk_turned(mind, away, turns[i]), length));
    double distance = lk_length(lk_offset(mind, threat, end));
    if (distance <= farthest || (in_line && !lk_has_line(now, mind, end, threat))) continue;
    best = end;
    farthest = distance;
  }
  return best;
}
