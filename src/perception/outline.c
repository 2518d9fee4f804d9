// A sensor's or a view's cone, clipped by walls.
//
// Rays go out at even steps round the cone and just past every corner in range, so that no
// pole is too thin to cast a shadow. Wherever two neighbours land on different surfaces the gap is
// halved until the edge between them is found.
#include "base/sort.h"
#include "perception/gates.h"
#include "perception/perception.h"
#include "perception/watch.h"

// In degrees.
#define WIDEST_STEP 3.0
#define FINEST_STEP 0.02

typedef struct tracer {
  const lk_perception *p;
  lk_filter filter;
  lurk_vec3 eye;
  lk_vec ahead; // Level, and of unit length.
  double range, half_fov;
  bool is_clipped;
  lk_box reach;            // Level with the eye.
  const lk_shape *shape;   // Whose corners are being aimed at.
  LK_ARRAY(double) angles; // From straight ahead.
  lk_vectors *points;
  bool failed;
} tracer;

typedef struct sample {
  double angle;
  lurk_vec3 point;
  lk_hit hit;
} sample;

static void add_angle(tracer *t, double angle) {
  if (fabs(angle) > t->half_fov) return;
  t->failed |= !lk_reserve_more(t->p->context, t->angles, 1);
  if (!t->failed) lk_push(t->angles, angle);
}

static void add_point(tracer *t, lurk_vec3 point) {
  t->failed |= !lk_reserve_more(t->p->context, *t->points, 1);
  if (!t->failed) lk_push(*t->points, point);
}

static void aim_past(tracer *t, lk_vec corner, double radius) {
  lk_space space = t->p->bodies->space;
  lk_vec offset = lk_on_ground(space, lk_sub(corner, lk_widen(t->eye)));
  if (lk_length(offset) > t->range + radius) return;
  lk_vec beside = lk_turn(space, (lk_angle){0, 1}, t->ahead);
  double angle = lk_degrees_of(lk_dot(offset, t->ahead), lk_dot(offset, beside));
  add_angle(t, angle - FINEST_STEP / 4);
  add_angle(t, angle + FINEST_STEP / 4);
}

// In 3D, a corner is where an edge passes through the eye's level.
static void aim_at_edge(tracer *t, lurk_vec3 a, lurk_vec3 b, double radius) {
  int up = t->p->bodies->space.up;
  double from = (double)lk_part(a, up) - lk_part(t->eye, up),
         to = (double)lk_part(b, up) - lk_part(t->eye, up);
  if (LK_MIN(from, to) > radius || LK_MAX(from, to) < -radius) return;
  double share = from != to ? lk_clamp(from / (from - to), 0, 1) : 0;
  aim_past(t, lk_add(lk_widen(a), lk_scale(lk_between(a, b), share)), radius);
}

static void aim_at_block(void *data, uint32_t block) {
  tracer *t = data;
  const lk_mesh *mesh = t->shape->mesh;
  for (uint32_t i = mesh->starts.at[block]; i < mesh->starts.at[block + 1]; i++) {
    const uint32_t *corners = mesh->triangles[i].corners;
    for (int k = 0; k < 3; k++)
      aim_at_edge(t, t->shape->world[corners[k]], t->shape->world[corners[(k + 1) % 3]], 0);
  }
}

static void aim_at_corners(void *data, uint32_t item) {
  tracer *t = data;
  lk_piece piece = t->p->solids->pieces.at[item];
  const lk_solid *solid = &t->p->solids->all.at[piece.solid];
  if (!lk_filter_takes(&t->filter, solid)) return;
  const lk_shape *shape = t->shape = &solid->shape;
  lurk_vec3 corners[4];
  if (!t->p->bodies->space.is_3d)
    for (uint32_t i = lk_part_corners(shape, piece.part, corners); i-- > 0;)
      aim_past(t, lk_widen(corners[i]), shape->radius);
  else if (shape->form == LK_FORM_MESH)
    lk_tree_query(&shape->mesh->tree, t->reach, aim_at_block, t);
  else if (shape->form == LK_FORM_HULL)
    for (uint32_t i = 0; i < shape->mesh->starts.count; i++) aim_at_block(t, i);
  else
    aim_at_edge(t, shape->world[0], shape->world[1], shape->radius);
}

static sample trace(const tracer *t, double angle) {
  lk_vec direction = lk_turn(t->p->bodies->space, lk_angle_of(angle), t->ahead);
  lurk_line line = {t->eye, lk_round(lk_add(lk_widen(t->eye), lk_scale(direction, t->range)))};
  lk_hit hit = t->is_clipped ? lk_cast(t->p->solids, &t->filter, line) : (lk_hit){.solid = LK_NO};
  return (sample){angle, lk_hit_point(line, hit), hit};
}

// Whether both lie on the open rim, or on one flat surface.
static bool are_joined(const tracer *t, const sample *a, const sample *b) {
  if (a->hit.solid == LK_NO || b->hit.solid == LK_NO) return a->hit.solid == b->hit.solid;
  lk_vec gap = lk_between(a->point, b->point);
  double tolerance = t->range * 1e-3;
  return fabs(lk_dot(gap, a->hit.crossing.normal)) <= tolerance &&
         fabs(lk_dot(gap, b->hit.crossing.normal)) <= tolerance;
}

// Adds the points after `from`, up to and including `to`.
static void refine(tracer *t, const sample *from, const sample *to) {
  if (to->angle - from->angle <= FINEST_STEP || are_joined(t, from, to)) {
    add_point(t, to->point);
    return;
  }
  sample middle = trace(t, (from->angle + to->angle) / 2);
  refine(t, from, &middle);
  refine(t, &middle, to);
}

static bool outline(tracer t) {
  const lk_perception *p = t.p;
  int steps = (int)ceil(t.half_fov / WIDEST_STEP);
  for (int i = -steps; i <= steps; i++) add_angle(&t, t.half_fov * ((double)i / steps));
  int up = p->bodies->space.up;
  t.reach = lk_box_grown(lk_box_at(t.eye), (float)t.range);
  t.reach.min[up] = t.reach.max[up] = lk_part(t.eye, up);
  for (int i = 0; i < LK_TREES && t.is_clipped; i++)
    lk_tree_query(&p->solids->trees[i], t.reach, aim_at_corners, &t);

  if (!t.failed && t.angles.count > 0) {
    lk_sort_doubles(t.angles.at, t.angles.count);
    sample last = trace(&t, t.angles.at[0]);
    add_point(&t, t.eye);
    add_point(&t, last.point);
    for (uint32_t i = 1; i < t.angles.count; i++) {
      if (t.angles.at[i] == last.angle) continue;
      sample next = trace(&t, t.angles.at[i]);
      refine(&t, &last, &next);
      last = next;
    }
  }
  lk_release_array(p->context, t.angles);
  return !t.failed;
}

bool lk_outline(const lk_perception *p, uint32_t sensor, lk_vectors *points) {
  const lk_sight *sight = &p->sights.at[sensor];
  tracer t = {.p = p,
              .filter = lk_sight_filter(p, sensor, LK_NO),
              .eye = lk_eye_of(p, sensor),
              .ahead = lk_unit(lk_body_facing(p->bodies, sight->mount, true)),
              .range = sight->range,
              .half_fov = lk_half_fov_of(sight),
              .is_clipped = sight->def.line_of_sight,
              .points = points};
  return outline(t);
}

// How far a level line can turn from `ahead` and stay in the picture, up to `most` degrees.
static double level_limit(lk_space space, const lk_camera *camera, lk_vec ahead, double most) {
  double inside = 0, outside = most;
  while (fabs(outside - inside) > FINEST_STEP / 100) {
    double middle = (inside + outside) / 2;
    *(lk_points_at(camera, lk_turn(space, lk_angle_of(middle), ahead)) ? &inside : &outside) =
        middle;
  }
  return inside;
}

bool lk_outline_view(const lk_perception *p, const lk_camera *camera, lk_vectors *points) {
  lk_space space = p->bodies->space;
  lk_vec ahead = lk_unit(lk_on_ground(space, camera->ahead));
  if (lk_length(ahead) == 0 || !lk_points_at(camera, ahead)) return true;
  double least = level_limit(space, camera, ahead, -180),
         most = level_limit(space, camera, ahead, 180);
  if (least == most) return true;
  return outline((tracer){.p = p,
                          .filter = camera->filter,
                          .eye = camera->eye,
                          .ahead = lk_turn(space, lk_angle_of((least + most) / 2), ahead),
                          .range = camera->fog,
                          .half_fov = (most - least) / 2,
                          .is_clipped = true,
                          .points = points});
}
