// How far an angel may move in one step.
//
// A stretch of path is safe if a body that is wider by half its length would not show at its
// middle. Any other stretch is halved, so no watched gap is too thin to stop at.
#include "enemies/angel.h"

// The shortest stretch, as a share of the sliver.
#define FINEST_SHARE 0.25

// However thin the setting, this share of its radius may show, so that it always gets into view.
#define THINNEST_SLIVER 0.002

// More than rounding can add to a stride.
#define STRIDE_ROOM 1.01

// A step takes it past no more corners than this, and tries no more stretches.
enum { MOST_CORNERS = 64, MOST_STRETCHES = 4096 };

typedef struct sweep {
  const lurk_moment *now;
  const lk_mind *mind;
  double core, finest;
  bool is_wary;
  uint32_t stretches_left;
  double length; // Found safe so far.
} sweep;

bool lk_would_show(const lurk_moment *now, lurk_vec3 position, double radius, bool is_wary) {
  bool shows = true;
  (is_wary ? lurk_would_be_exposed : lurk_would_be_watched)(
      now->world, now->actor, position, (float)LK_MIN(radius, LURK_MAX_COORDINATE), &shows);
  return shows;
}

lurk_watch lk_watch_of(const lurk_moment *now, bool is_wary) {
  lurk_watch watch = {.watched = true};
  (is_wary ? lurk_get_exposure : lurk_get_watch)(now->world, now->actor, &watch);
  return watch;
}

uint32_t lk_peeking_edge(const lurk_watch *watch) {
  uint32_t edge = watch->sightlines;
  bool is_one = edge == LURK_SIGHTLINE_LEFT_EDGE || edge == LURK_SIGHTLINE_RIGHT_EDGE;
  return is_one && edge == watch->common_sightlines ? edge : 0;
}

static double sliver_of(const lk_mind *mind, const lurk_angel_def *settings) {
  return lk_clamp(settings->sliver, THINNEST_SLIVER * mind->radius, mind->radius);
}

// True if all of it is safe.
static bool sweep_stretch(sweep *s, lk_vec from, lk_vec to) {
  if (s->stretches_left == 0) return false;
  s->stretches_left--;
  double length = lk_length(lk_sub(to, from));
  lk_vec middle = lk_scale(lk_add(from, to), 0.5);
  if (lk_would_show(s->now, lk_round(middle), s->core + length / 2, s->is_wary))
    return length > s->finest && sweep_stretch(s, from, middle) && sweep_stretch(s, middle, to);
  s->length += length;
  return true;
}

// In 3D the ground may rise and fall between two corners, so it is felt for at every radius.
static bool sweep_leg(sweep *s, lurk_vec3 from, lurk_vec3 to, bool is_walked, double most) {
  lk_vec along = lk_offset(s->mind, from, to);
  double whole = lk_length(along), length = LK_MIN(whole, most - s->length);
  if (whole == 0) return true;
  bool is_draped = is_walked && s->mind->up && s->mind->radius > 0;
  uint32_t count = is_draped ? (uint32_t)LK_MIN(length / s->mind->radius, MOST_STRETCHES) + 1 : 1;
  lk_vec last = lk_widen(from), pace = lk_scale(along, length / whole / count);
  for (uint32_t i = 0; i < count; i++) {
    lk_vec next = lk_add(last, pace);
    if (is_draped) {
      lk_vec ground = lk_widen(lk_walk_ends(s->now, lk_round(last), pace));
      next =
          lk_add(next, lk_upwards(s->mind, lk_dot(lk_sub(ground, next), lk_upwards(s->mind, 1))));
    }
    if (!sweep_stretch(s, last, next)) return false;
    last = next;
  }
  return length == whole;
}

double lk_unseen_length(const lurk_moment *now, const lk_mind *mind, const lurk_path *path,
                        double core, double most) {
  // An occluder that asked for a path would free this one's arrays.
  lurk_vec3 corners[MOST_CORNERS];
  bool is_walked[MOST_CORNERS];
  uint32_t count = LK_MIN(path->point_count, MOST_CORNERS);
  for (uint32_t i = 0; i < count; i++) {
    corners[i] = path->points[i];
    is_walked[i] = path->links && path->links[i] == LURK_NONE;
  }
  lurk_angel_def settings = lk_angel_settings(now);
  double finest = FINEST_SHARE * sliver_of(mind, &settings);
  sweep s = {now, mind, core, finest > 0 ? finest : most / 256, settings.wary, MOST_STRETCHES, 0};
  for (uint32_t i = 1; i < count && s.length < most; i++)
    if (!sweep_leg(&s, corners[i - 1], corners[i], is_walked[i], most)) break;
  return s.length;
}

static bool is_off_navmesh(const lurk_moment *now, const lk_mind *mind, double tolerance) {
  lurk_vec3 ground = mind->position;
  bool found;
  lurk_find_walkable(now->world, now->actor, mind->position, &ground, &found);
  lk_vec offset = lk_between(mind->position, ground);
  return lk_dot(offset, lk_level_way(mind, offset)) > tolerance;
}

bool lk_limit_to_cover(const lurk_moment *now, const lk_mind *mind, bool is_showing) {
  lurk_angel_def settings = lk_angel_settings(now);
  lurk_intent intent = lk_intent_of(now);
  double sliver = sliver_of(mind, &settings), core = is_showing ? 0 : mind->radius - sliver;
  double stride = STRIDE_ROOM * mind->speed * now->seconds, length = stride;
  lurk_vec3 straight[] = {mind->position, intent.next};
  lurk_path path = {.points = straight, .point_count = 2};
  if (intent.navmesh && !intent.link && is_off_navmesh(now, mind, FINEST_SHARE * sliver)) {
    // Its way back is in no path, so it goes only as far as would be safe in any direction.
    while (length > FINEST_SHARE * sliver &&
           lk_would_show(now, mind->position, core + length, settings.wary))
      length /= 2;
  } else {
    if (intent.navmesh && lk_is_going(now) &&
        lurk_get_path(now->world, now->actor, &path) != LURK_OK)
      path.point_count = 0;
    if (intent.link && path.point_count == 0)
      path = (lurk_path){.points = straight, .point_count = 2};
    length = lk_unseen_length(now, mind, &path, core, stride);
  }
  lurk_limit_stride(now->world, now->actor, (float)LK_MIN(length, FLT_MAX));
  return length > 0 || stride == 0 || path.point_count < 2;
}

bool lk_is_near_view(const lurk_moment *now, const lk_mind *mind, bool is_wary) {
  double reach = mind->radius + STRIDE_ROOM * mind->speed * now->seconds;
  return lk_would_show(now, mind->position, reach, is_wary);
}
