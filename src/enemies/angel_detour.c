// An angel that has been stared at too long: where its barrier goes, and where it backs off to.
#include "enemies/angel.h"

// It looks this far behind it for an obstacle. With none, its barrier ends at the second distance.
#define LONGEST_BARRIER_METRES 200
#define OPEN_BARRIER_METRES 30

// A wider angel is in wider passages, so both grow with a radius past this.
#define WIDEST_METRES 0.4F

// A walk to its refuge may be this many times as long as the retreat.
#define MOST_WINDING 2

// It tries straight walks in this many directions, and of this many lengths besides the best.
enum { BEARINGS = 72, LENGTHS = 5 };

// Directions along the ground.
typedef struct standoff {
  lurk_vec3 eye;
  lk_vec away;   // Along the middle sightline.
  lk_vec hidden; // Square to that, towards the blocked edge.
} standoff;

typedef struct refuge_search {
  const lurk_moment *now;
  const lk_mind *mind;
  lurk_vec3 spot, best;
  double least; // The distance between those two.
  bool is_wary; // A place that a camera need only turn to will not do.
} refuge_search;

static standoff standoff_of(const lk_mind *mind, const lurk_watch *watch) {
  lk_vec away = lk_level_way(mind, lk_between(watch->eye, mind->position));
  lk_vec left = lk_cross(mind->up ? lk_upwards(mind, 1) : (lk_vec){0, 0, 1}, away);
  return (standoff){watch->eye, away,
                    lk_scale(left, watch->sightlines & LURK_SIGHTLINE_LEFT_EDGE ? -1 : 1)};
}

// How far it is to the first solid that it cannot walk through, up to `length`.
static double room_along(const lurk_moment *now, const lk_mind *mind, lk_vec way, double length) {
  lurk_filter_def filter = lurk_default_filter(now->world);
  filter.looker = now->actor;
  filter.blocks = LURK_BLOCKS_MOVEMENT;
  lurk_vec3 middle = lk_moved(mind->position, lk_upwards(mind, mind->height / 2.0));
  lurk_hit hit = {0};
  lurk_cast_ray(now->world, middle, lk_moved(middle, lk_scale(way, length)), &filter, &hit);
  return hit.distance;
}

// The nearest obstacle, or if it can walk farther than that, as it can up a slope, the walk's end.
static lurk_vec3 barrier_end(const lurk_moment *now, const lk_mind *mind, lk_vec way,
                             double length) {
  lurk_vec3 end = lk_walk_ends(now, mind->position, lk_scale(way, length));
  double walked = lk_dot(lk_between(mind->position, end), way);
  double room = room_along(now, mind, way, length);
  return lk_moved(end, lk_scale(way, LK_MAX(room - walked, mind->radius / 2.0)));
}

// It is set a little towards the open, so that the angel stands clear of it on the hidden side.
static bool raise_barrier(const lurk_moment *now, lk_mind *mind, const standoff *lie) {
  lurk_world_def level;
  lurk_navmesh_info mesh;
  lurk_id navmesh = lk_intent_of(now).navmesh;
  if (!navmesh) return true;
  if (lurk_get_world(now->world, &level) != LURK_OK ||
      lurk_get_navmesh(now->world, navmesh, &mesh) != LURK_OK)
    return false;
  double to_eye = lk_dot(lk_between(lie->eye, mind->position), lie->away);
  lurk_vec3 near = barrier_end(now, mind, lk_scale(lie->away, -1), to_eye);
  double metre = LK_MAX(level.units_per_metre, mind->radius / WIDEST_METRES),
         behind = room_along(now, mind, lie->away, LONGEST_BARRIER_METRES * metre);
  if (behind > (LONGEST_BARRIER_METRES - 1) * metre) behind = 0;
  lurk_vec3 far = barrier_end(now, mind, lie->away, LK_MAX(behind, OPEN_BARRIER_METRES * metre));
  lk_vec shift = lk_scale(lie->hidden, -(mind->radius / 20.0 + 8.0 * mesh.skin));
  return lurk_add_barrier(now->world, now->actor, lk_moved(near, shift), lk_moved(far, shift),
                          &mind->detour.barrier) == LURK_OK;
}

void lk_drop_barrier(const lurk_moment *now, lk_mind *mind) {
  lurk_id *barrier = &mind->detour.barrier;
  if (!lurk_exists(now->world, *barrier) || lurk_remove_barrier(now->world, *barrier) == LURK_OK)
    *barrier = LURK_NONE;
}

// The end of a path will do if it is hidden, and the angel's middle is all the way there.
static void consider(refuge_search *s, const lurk_path *path) {
  lurk_vec3 end = path->points[path->point_count - 1];
  double distance = lk_length(lk_offset(s->mind, end, s->spot));
  if (distance >= s->least ||
      lk_unseen_length(s->now, s->mind, path, 0, 2 * path->length) < 0.99 * path->length ||
      lk_would_show(s->now, end, s->mind->radius, s->is_wary))
    return;
  s->best = end;
  s->least = distance;
}

static void consider_walk(refuge_search *s, lk_vec way, double length) {
  const lk_mind *mind = s->mind;
  if (!lk_intent_of(s->now).navmesh)
    length = room_along(s->now, mind, way, length + mind->radius) - mind->radius;
  if (length <= 0) return;
  lurk_vec3 ends[] = {mind->position, lk_walk_ends(s->now, mind->position, lk_scale(way, length))};
  consider(s,
           &(lurk_path){.points = ends, .point_count = 2, .length = lk_distance_to(mind, ends[1])});
}

static bool find_refuge(refuge_search *s, lk_vec ahead) {
  lk_vec offset = lk_offset(s->mind, s->mind->position, s->spot);
  double distance = lk_length(offset);
  lurk_path path;
  s->least = INFINITY;
  if (lk_intent_of(s->now).navmesh &&
      lurk_find_path(s->now->world, s->now->actor, s->mind->position, s->spot, &path) == LURK_OK &&
      path.point_count > 0 && path.length <= MOST_WINDING * distance)
    consider(s, &path);
  // From straight ahead outwards, so that most of the later ones are too far off to test.
  for (int i = 0; i < BEARINGS && s->least > 0; i++) {
    int turns = i % 2 ? (i + 1) / 2 : -i / 2;
    lk_vec way = lk_turned(s->mind, ahead, 360.0 * turns / BEARINGS);
    consider_walk(s, way, lk_dot(offset, way));
    for (int k = 1; k <= LENGTHS; k++) consider_walk(s, way, distance * k / (LENGTHS - 1));
  }
  return s->least < INFINITY;
}

bool lk_plan_detour(const lurk_moment *now, lk_mind *mind, const lurk_watch *watch) {
  lurk_angel_def settings = lk_angel_settings(now);
  standoff lie = standoff_of(mind, watch);
  lk_drop_barrier(now, mind);
  if (lk_length(lie.away) == 0 || !raise_barrier(now, mind, &lie)) return false;

  double spread = (double)settings.max_retreat - settings.min_retreat;
  double retreat = settings.min_retreat + spread * lurk_random(now->machine);
  lurk_vec3 edge = lk_moved(mind->position, lk_scale(lie.hidden, mind->radius));
  lk_vec ahead = lk_level_way(mind, lk_between(lie.eye, edge));
  refuge_search s = {now, mind, lk_moved(edge, lk_scale(ahead, retreat)), .is_wary = true};
  bool is_found = find_refuge(&s, ahead);
  s.is_wary = false;
  if (!is_found && (settings.wary || !find_refuge(&s, ahead))) {
    lk_drop_barrier(now, mind);
    return false;
  }
  mind->detour.refuge = s.best;
  mind->detour.edge = lk_peeking_edge(watch);
  mind->detour.planned_at = lurk_get_time(now->world);
  return true;
}
