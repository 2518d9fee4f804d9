// Beats are drawn at random round the player and ranked. The best are kept, a fair way apart.
#include "posts.h"

#include "player.h"

// In metres.
#define NEAREST 3.0
#define BEST_WALK 14.0 // From the player.
#define SHORTEST_BEAT 1.5
#define LONGEST_BEAT 8.0
#define SPACING 5.0

enum { DRAWS = 96, BEAT_DRAWS = 6, BEAT_CHECKS = 8 };

// How well a beat keeps from the player's start, best first.
enum { UNSEEN, STARTS_UNSEEN, IN_THE_OPEN, UNFIT };

typedef struct survey {
  const session *s;
  lurk_id navmesh;
  const lurk_actor_def *hero;
  double sight;
  uint64_t seed;
} survey;

typedef struct candidate {
  post place;
  int cover;
  double detour; // How far the walk to it is from the best length.
} candidate;

static bool draw_point(survey *v, lurk_vec3 from, double range, lurk_vec3 *point) {
  bool found = false;
  return lurk_find_random_point(v->s->world, v->navmesh, from, (float)metres(v->s, range),
                                v->seed++, point, &found) == LURK_OK &&
         found;
}

// In metres. Infinite if there is no way.
static double walk(const survey *v, lurk_vec3 from, lurk_vec3 to, lurk_path *path) {
  return find_whole_path(v->s, v->navmesh, from, to, path) ? path->length / metres(v->s, 1)
                                                           : INFINITY;
}

// Whether a wall or more than `range` lies between the player's head and that of a guard here.
static bool is_hidden(const survey *v, lurk_vec3 place, double range) {
  const session *s = v->s;
  lurk_vec3 start = v->hero->position;
  double rise = 0.9 * v->hero->height;
  lurk_line line = {level_with(s, on_plane(s, start), start, rise),
                    level_with(s, on_plane(s, place), place, rise)};
  return distance(start, place) > range + v->hero->radius ||
         first_obstacle(s, line, LURK_BLOCKS_SIGHT, LURK_NONE, LURK_NONE).solid != LURK_NONE;
}

static int cover_of(const survey *v, const lurk_path *beat) {
  const session *s = v->s;
  bool stays_hidden = true;
  for (uint32_t i = 1; i < beat->point_count; i++) {
    spot from = on_plane(s, beat->points[i - 1]), way = minus(on_plane(s, beat->points[i]), from);
    for (int k = 0; k <= BEAT_CHECKS; k++) {
      lurk_vec3 place =
          level_with(s, along(from, way, (double)k / BEAT_CHECKS), beat->points[i], 0);
      if (distance(place, v->hero->position) < metres(s, NEAREST)) return UNFIT;
      stays_hidden = stays_hidden && is_hidden(v, place, v->sight);
    }
  }
  if (!is_hidden(v, beat->points[0], metres(s, VIEW_METRES))) return IN_THE_OPEN;
  return stays_hidden ? UNSEEN : STARTS_UNSEEN;
}

// Of the beats that are drawn, the best covered, and then the longest. One that starts in the open
// leads away from the player.
static void draw_beat(survey *v, candidate *c) {
  const session *s = v->s;
  lurk_vec3 near = c->place.near, far;
  spot away = minus(on_plane(s, near), on_plane(s, v->hero->position));
  double longest = 0;
  for (int i = 0; i < BEAT_DRAWS; i++) {
    lurk_path beat = {0};
    double length = draw_point(v, near, LONGEST_BEAT, &far) ? walk(v, near, far, &beat) : INFINITY;
    if (beat.point_count < 2 || length < SHORTEST_BEAT || length > 1.5 * LONGEST_BEAT) continue;
    spot way = minus(on_plane(s, beat.points[1]), on_plane(s, near));
    int cover = cover_of(v, &beat);
    if (cover == IN_THE_OPEN && dot(way, away) < 0) continue;
    if (cover > c->cover || (cover == c->cover && length < longest)) continue;
    c->place.far = far;
    c->place.facing = level_with(s, way, lurk_xy(0, 0), 0);
    c->cover = cover;
    longest = length;
  }
}

static candidate draw_candidate(survey *v, double range) {
  candidate c = {.cover = UNFIT};
  lurk_path path;
  if (!draw_point(v, v->hero->position, range, &c.place.near)) return c;
  double length = walk(v, v->hero->position, c.place.near, &path);
  c.detour = fabs(length - BEST_WALK);
  if (isfinite(length)) draw_beat(v, &c);
  return c;
}

static bool is_crowded(const session *s, const post *place, const post *taken, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (fmin(fmin(distance(place->near, taken[i].near), distance(place->far, taken[i].far)),
             fmin(distance(place->near, taken[i].far), distance(place->far, taken[i].near))) <
        metres(s, SPACING))
      return true;
  return false;
}

// Cover is worth a longer walk, but not one so long that the guard would never be met.
static double fault_of(const candidate *c) { return c->cover * 2 * BEST_WALK + c->detour; }

uint32_t choose_posts(const session *s, lurk_id navmesh, const lurk_actor_def *hero, double sight,
                      post *posts, uint32_t most) {
  survey v = {s, navmesh, hero, sight, s->info.seed << 16};
  candidate drawn[DRAWS];
  for (int i = 0; i < DRAWS; i++) drawn[i] = draw_candidate(&v, (i % 2 ? 1 : 1.6) * BEST_WALK);
  for (uint32_t count = 0; count < most; count++) {
    const candidate *best = NULL;
    // A guard stands in the open only if the level would otherwise have none.
    int worst = count ? STARTS_UNSEEN : IN_THE_OPEN;
    for (const candidate *c = drawn; c < drawn + DRAWS; c++)
      if (c->cover <= worst && !is_crowded(s, &c->place, posts, count) &&
          (!best || fault_of(c) < fault_of(best)))
        best = c;
    if (!best) return count;
    posts[count] = best->place;
  }
  return most;
}
