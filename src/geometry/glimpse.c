// The search keeps a patch of directions in which the body might still show: a convex polygon on a
// picture plane that faces the body, or in 2D an interval. It sends one ray through the middle of
// the patch. If that gets to the body, the body shows. Otherwise whatever stopped it, be that a
// solid, the fog or missing the body, rules out a convex set of directions. What is left of the
// patch is a few convex pieces, each little more than half as large at most, to search in turn.
#include "geometry/glimpse.h"

// In radians: a patch that is narrower than this is a seam.
#define THINNEST 1e-10

enum { MOST_CORNERS = 20, DEEPEST = 96, MOST_RAYS = 20000 };

typedef struct spot {
  double x, y;
} spot;

typedef struct patch {
  uint32_t count; // 2 in 2D, unless it is empty.
  spot corners[MOST_CORNERS];
} patch;

// Places are measured from the eye. The spot (x, y) is the direction depth + x * right + y * up.
typedef struct search {
  const lk_solids *solids;
  const lk_camera *camera;
  lk_figure figure;
  lk_vec depth, right, up;
  double grain; // A body that reaches through a surface by no more than this is behind it.
  uint32_t rays_left;
  lk_vec shown;
} search;

static lk_side opposite(lk_side side) { return (lk_side){lk_scale(side.normal, -1), -side.slack}; }

// With no room for another corner it keeps the whole patch, which errs towards a glimpse.
static void clip(const search *s, const patch *whole, lk_side side, patch *part) {
  double a = lk_dot(side.normal, s->right), b = lk_dot(side.normal, s->up);
  double c = lk_dot(side.normal, s->depth) + side.slack;
  spot kept[2 * MOST_CORNERS];
  uint32_t count = 0;
  for (uint32_t i = 0; i < whole->count; i++) {
    spot from = whole->corners[i], to = whole->corners[i + 1 < whole->count ? i + 1 : 0];
    double here = a * from.x + b * from.y + c, there = a * to.x + b * to.y + c;
    if (here >= 0) kept[count++] = from;
    if ((here >= 0) == (there >= 0) || (whole->count == 2 && i == 1)) continue;
    double share = here / (here - there);
    kept[count++] = (spot){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
  }
  const spot *corners = count > MOST_CORNERS ? whole->corners : kept;
  part->count = count > MOST_CORNERS ? whole->count : count;
  for (uint32_t i = 0; i < part->count; i++) part->corners[i] = corners[i];
}

// False for a seam.
static bool find_middle(const patch *p, spot *middle) {
  if (p->count < 2) return false;
  spot first = p->corners[0], sum = {0, 0};
  if (p->count == 2) {
    *middle = (spot){(first.x + p->corners[1].x) / 2, 0};
    return fabs(first.x - p->corners[1].x) > THINNEST;
  }
  double area = 0, span = 0;
  for (uint32_t i = 2; i < p->count; i++) {
    spot a = {p->corners[i - 1].x - first.x, p->corners[i - 1].y - first.y};
    spot b = {p->corners[i].x - first.x, p->corners[i].y - first.y};
    double part = a.x * b.y - a.y * b.x, reach = fabs(a.x) + fabs(a.y) + fabs(b.x) + fabs(b.y);
    area += part;
    sum = (spot){sum.x + part * (a.x + b.x), sum.y + part * (a.y + b.y)};
    span = LK_MAX(span, reach);
  }
  if (area <= THINNEST * span) return false;
  *middle = (spot){first.x + sum.x / (3 * area), first.y + sum.y / (3 * area)};
  return true;
}

// The point of the body's axis that a line from the eye passes nearest.
static lk_vec axis_point_by(const lk_figure *figure, lk_vec way) {
  lk_vec along = lk_sub(figure->high, figure->low), slant = lk_across(along, way);
  double square = lk_dot(slant, slant);
  double share = square > 0 ? lk_clamp(-lk_dot(figure->low, slant) / square, 0, 1) : 0;
  return lk_add(figure->low, lk_scale(along, share));
}

static double enter_ball(lk_vec centre, double radius, lk_vec way) {
  lk_vec miss = lk_across(centre, way);
  double square = radius * radius - lk_dot(miss, miss);
  return square >= 0 ? lk_dot(centre, way) - sqrt(square) : INFINITY;
}

// How far a ray goes before it enters the body, or infinity.
static double enter_figure(const lk_figure *figure, lk_vec way) {
  double passing = enter_ball(axis_point_by(figure, way), figure->radius, way);
  lk_vec along = lk_unit(lk_sub(figure->high, figure->low)), level = lk_across(way, along);
  if (passing == INFINITY || lk_dot(along, along) == 0) return passing;
  // It enters the ball about the point of the axis that is level with where it enters the tube.
  double tube = enter_ball(lk_across(figure->low, along), figure->radius, lk_unit(level));
  lk_vec at = tube < INFINITY && lk_length(level) > 0 ? lk_scale(way, tube / lk_length(level))
                                                      : (lk_vec){0};
  double entry = enter_ball(lk_nearest_between(figure->low, figure->high, at), figure->radius, way);
  return LK_MIN(entry, passing);
}

// A side that holds the whole body, and not a ray that misses it.
static lk_side side_towards(const lk_figure *figure, lk_vec way) {
  lk_vec miss = lk_across(axis_point_by(figure, way), way);
  double farthest = LK_MAX(lk_length(figure->low), lk_length(figure->high)) + figure->radius;
  double gap = LK_MAX(lk_length(miss) - figure->radius, 0);
  return (lk_side){lk_sub(lk_unit(miss), lk_scale(way, gap / farthest)), 0};
}

// Directions in which a screen's plane surely comes before the body: those that get to it before a
// plane that touches the body, and faces the place where the ray was stopped.
static lk_side side_before(const lk_figure *figure, const lk_screen *screen, lk_vec way) {
  lk_vec stop = lk_scale(way, screen->distance);
  lk_vec axis = lk_nearest_between(figure->low, figure->high, stop);
  lk_vec inwards = lk_unit(lk_sub(axis, stop));
  double offset = lk_dot(inwards, axis) - figure->radius;
  return (lk_side){lk_sub(lk_scale(screen->normal, offset), lk_scale(inwards, screen->offset)), 0};
}

static bool is_wholly_behind(const search *s, const lk_screen *screen) {
  double least =
      LK_MIN(lk_dot(screen->normal, s->figure.low), lk_dot(screen->normal, s->figure.high));
  return least - (s->figure.radius - s->grain) * lk_length(screen->normal) >= screen->offset;
}

static bool shows_in(search *s, patch *p, uint32_t depth);

static bool shows_round(search *s, patch *p, const lk_screen *screen, lk_vec way, uint32_t depth) {
  patch piece;
  for (uint32_t i = 0; i < screen->side_count; i++) {
    // Directions on the picture plane are longer than 1.
    lk_side side = {screen->sides[i].normal, screen->sides[i].slack / lk_dot(way, s->depth)};
    clip(s, p, opposite(side), &piece);
    if (piece.count == 0) continue;
    if (shows_in(s, &piece, depth + 1)) return true;
    clip(s, p, side, p);
  }
  if (screen->side_count > 0 && is_wholly_behind(s, screen)) return false;
  clip(s, p, opposite(side_before(&s->figure, screen, way)), p);
  return shows_in(s, p, depth + 1);
}

// It uses the patch up.
static bool shows_in(search *s, patch *p, uint32_t depth) {
  spot middle;
  if (!find_middle(p, &middle)) return false;
  if (depth == DEEPEST || s->rays_left == 0) return true;
  s->rays_left--;
  const lk_camera *camera = s->camera;
  lk_vec way =
      lk_unit(lk_add(s->depth, lk_add(lk_scale(s->right, middle.x), lk_scale(s->up, middle.y))));
  double length = enter_figure(&s->figure, way);
  if (length == INFINITY) {
    clip(s, p, side_towards(&s->figure, way), p);
    return shows_in(s, p, depth + 1);
  }
  s->shown = lk_scale(way, length);
  lk_screen screen;
  if (length > camera->fog)
    screen = (lk_screen){.normal = way, .offset = camera->fog, .distance = camera->fog};
  else if (!lk_find_screen(s->solids, &camera->filter, camera->eye, way, length, &screen))
    return true;
  return shows_round(s, p, &screen, way, depth);
}

static lk_side side_of_wedge(const lk_camera *camera, uint32_t index, double sign) {
  const lk_wedge *wedge = &camera->wedges[index];
  return (lk_side){lk_add(lk_scale(camera->ahead, wedge->half.sin),
                          lk_scale(wedge->side, sign * wedge->half.cos)),
                   0};
}

// A wedge of over 180 degrees is what lies within either of its sides, and not within both.
static bool shows_within(search *s, patch *p, uint32_t wedge) {
  if (wedge == s->camera->wedge_count) return shows_in(s, p, 0);
  lk_side first = side_of_wedge(s->camera, wedge, 1);
  if (s->camera->wedges[wedge].half.cos < 0) {
    patch piece;
    clip(s, p, first, &piece);
    if (shows_within(s, &piece, wedge + 1)) return true;
    first = opposite(first);
  }
  clip(s, p, first, p);
  clip(s, p, side_of_wedge(s->camera, wedge, -1), p);
  return shows_within(s, p, wedge + 1);
}

// Where a ball's outline ends along one axis of the picture, on the side of `sign`.
static double edge_of(const search *s, lk_vec centre, lk_vec axis, double sign) {
  double depth = lk_dot(centre, s->depth), aside = lk_dot(centre, axis), r = s->figure.radius;
  double square = depth * depth - r * r;
  return (aside * depth + sign * r * sqrt(aside * aside + square)) / square;
}

// Faces the picture to the body, and gives the least rectangle round that.
static void frame_figure(search *s, lk_vec nearest, patch *p) {
  lk_space space = s->solids->space;
  s->depth = lk_unit(nearest);
  s->right = lk_unit(lk_cross(s->depth, lk_compose(space, 0, 0, 1)));
  if (lk_dot(s->right, s->right) == 0) s->right.x = 1;
  s->up = lk_cross(s->right, s->depth);
  double x = edge_of(s, nearest, s->right, 1);
  p->count = space.is_3d ? 4 : 2;
  double bottom = 0, top = 0;
  for (int i = 0; i < 2 && space.is_3d; i++) {
    lk_vec end = i ? s->figure.high : s->figure.low;
    double below = edge_of(s, end, s->up, -1), above = edge_of(s, end, s->up, 1);
    bottom = LK_MIN(bottom, below);
    top = LK_MAX(top, above);
  }
  p->corners[0] = (spot){-x, bottom};
  p->corners[1] = (spot){x, bottom};
  p->corners[2] = (spot){x, top};
  p->corners[3] = (spot){-x, top};
}

static bool is_buried(const lk_solids *solids, const lk_camera *camera, lurk_vec3 point) {
  lurk_line out = {camera->eye, point};
  lurk_line back = {camera->eye,
                    lk_round(lk_sub(lk_scale(lk_widen(out.from), 2), lk_widen(point)))};
  return lk_is_blocked(solids, &camera->filter, out) &&
         lk_cast(solids, &camera->filter, out).crossing.fraction == 0 &&
         lk_cast(solids, &camera->filter, back).crossing.fraction == 0;
}

bool lk_glimpse(const lk_solids *solids, const lk_camera *camera, lk_figure figure,
                lurk_vec3 *point) {
  lk_vec eye = lk_widen(camera->eye);
  search s = {.solids = solids,
              .camera = camera,
              .figure = {lk_sub(figure.low, eye), lk_sub(figure.high, eye), figure.radius},
              .grain = lk_grain_at(figure.low),
              .rays_left = MOST_RAYS};
  lk_vec nearest = lk_nearest_between(s.figure.low, s.figure.high, (lk_vec){0});
  double distance = lk_length(nearest);
  *point = camera->eye;
  if (distance - figure.radius > camera->fog) return false;
  if (distance <= figure.radius * (1 + 1e-6)) return true;
  // A body of no width still needs a patch.
  s.figure.radius = LK_MAX(figure.radius, 100 * THINNEST * distance);
  s.shown = nearest;
  patch whole;
  frame_figure(&s, nearest, &whole);
  if (!shows_within(&s, &whole, 0)) return false;
  *point = lk_round(lk_add(eye, s.shown));
  return !is_buried(solids, camera, *point);
}

bool lk_points_at(const lk_camera *camera, lk_vec way) {
  for (uint32_t i = 0; i < camera->wedge_count; i++) {
    int within = (lk_dot(side_of_wedge(camera, i, 1).normal, way) >= 0) +
                 (lk_dot(side_of_wedge(camera, i, -1).normal, way) >= 0);
    if (within < (camera->wedges[i].half.cos < 0 ? 1 : 2)) return false;
  }
  return true;
}
