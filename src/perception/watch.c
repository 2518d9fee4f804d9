#include "perception/watch.h"

// Occluders are asked about lines that are a quarter of the body's radius apart, if that takes no
// more rows than this.
enum { COLUMNS = 9, MOST_ROWS = 65 };

// The heights at which a sightline is tried in 3D.
enum { SIGHTLINE_HEIGHTS = 9 };

enum { BATCH = 64 };

// Lines from one camera that Lurk's own solids leave clear, on their way to the occluders.
typedef struct errand {
  lk_perception *p;
  const lk_camera *camera;
  lurk_vec3 points[BATCH];
  uint32_t count;
  bool is_clear; // Some line has passed them all.
} errand;

static lk_angle with_margin(double half, const lurk_view_def *def) {
  return lk_angle_of(LK_MIN(half + def->margin, 180));
}

lk_lens lk_lens_of(lk_space space, const lurk_view_def *def) {
  double half = def->fov / 2.0;
  lk_angle upright = lk_angle_of(half);
  double sideways = space.is_3d ? lk_degrees_of(upright.cos, def->aspect * upright.sin) : half;
  return (lk_lens){*def, with_margin(sideways, def), with_margin(half, def)};
}

// The first that is not along `ahead`, of the view's up, the world's, and its owner's heading.
static lk_vec right_of(const lk_bodies *bodies, const lurk_view_def *def, lk_vec ahead) {
  lk_vec heading =
      def->owner ? lk_body_facing(bodies, lk_id_index(def->owner), true) : (lk_vec){1, 0, 0};
  const lk_vec ups[] = {bodies->space.is_3d ? lk_widen(def->up) : (lk_vec){0},
                        lk_compose(bodies->space, 0, 0, 1), heading};
  lk_vec right = {0};
  for (size_t i = 0; i < LK_COUNT(ups) && lk_dot(right, right) < 1e-12; i++)
    right = lk_cross(ahead, lk_unit(ups[i]));
  return lk_unit(right);
}

lk_camera lk_camera_of(const lk_perception *p, const lk_lens *lens, uint32_t target) {
  const lurk_view_def *def = &lens->def;
  const lk_bodies *bodies = p->bodies;
  lk_space space = bodies->space;
  uint32_t owner = def->owner ? lk_id_index(def->owner) : LK_NO;
  uint32_t layers = lk_layers_or_world(p, def->blocking_layers);
  lk_camera camera = {.eye = lk_in_space(space, def->position),
                      .ahead = lk_widen(lk_in_space(space, def->forward)),
                      .wedge_count = space.is_3d ? 2 : 1,
                      .fog = def->far_distance,
                      .filter = {layers, LURK_BLOCKS_SIGHT, owner, owner, target}};
  if (def->follows && owner != LK_NO) {
    lk_vec lift = lk_compose(space, 0, 0, space.is_3d ? def->eye_height : 0);
    camera.eye = lk_round(lk_add(lk_widen(lk_body_position(bodies, owner)), lift));
    camera.ahead = lk_body_facing(bodies, owner, false);
  }
  camera.ahead = lk_unit(camera.ahead);
  lk_vec right = space.is_3d ? right_of(bodies, def, camera.ahead)
                             : (lk_vec){camera.ahead.y, -camera.ahead.x, 0};
  camera.wedges[0] = (lk_wedge){right, lens->half_width};
  camera.wedges[1] = (lk_wedge){lk_cross(right, camera.ahead), lens->half_height};
  // Planes that lean backwards bound no frustum.
  if (space.is_3d && LK_MIN(lens->half_width.cos, lens->half_height.cos) < 0)
    camera.wedge_count = 0;
  return camera;
}

lk_figure lk_figure_at(lk_space space, lurk_vec3 position, double radius, double height) {
  if (!space.is_3d) height = 0;
  double cap = LK_MIN(radius, height / 2);
  lk_vec feet = lk_widen(lk_in_space(space, position));
  return (lk_figure){lk_add(feet, lk_compose(space, 0, 0, cap)),
                     lk_add(feet, lk_compose(space, 0, 0, height - cap)), radius};
}

// Keeps the lines that one occluder leaves clear.
static void ask_occluder(errand *e, lk_hook hook) {
  lk_perception *p = e->p;
  const lk_filter *filter = &e->camera->filter;
  lurk_id lookers[BATCH], targets[BATCH];
  uint64_t looker_users[BATCH], target_users[BATCH];
  lurk_vec3 eyes[BATCH];
  uint32_t layers[BATCH], kept = 0;
  bool blocked[BATCH] = {false};
  for (uint32_t i = 0; i < e->count; i++) {
    lookers[i] = lk_ids_at(&p->bodies->ids, filter->looker);
    targets[i] = lk_ids_at(&p->bodies->ids, filter->target);
    looker_users[i] = lk_body_user(p->bodies, filter->looker);
    target_users[i] = lk_body_user(p->bodies, filter->target);
    eyes[i] = e->camera->eye;
    layers[i] = filter->layers;
  }
  lurk_occlude_batch batch = {lookers, looker_users, lookers, looker_users, targets, target_users,
                              eyes,    e->points,    layers,  blocked,      e->count};
  p->in_hook = true;
  bool answered = hook.occlude(hook.context, p->world, &batch);
  p->in_hook = false;
  // One with no physics hides nothing, since an angel must not move in plain view.
  for (uint32_t i = 0; i < e->count; i++)
    if (!answered || !blocked[i]) e->points[kept++] = e->points[i];
  e->count = kept;
}

// Whether any line so far is clear.
static bool deliver(errand *e) {
  for (uint32_t i = 0; i < e->p->occluders.count && e->count > 0; i++)
    ask_occluder(e, e->p->occluders.at[i]);
  e->is_clear |= e->count > 0;
  e->count = 0;
  return e->is_clear;
}

static void try_line(errand *e, lurk_vec3 point) {
  const lk_camera *camera = e->camera;
  if (e->is_clear || lk_is_blocked(e->p->solids, &camera->filter, (lurk_line){camera->eye, point}))
    return;
  e->points[e->count++] = point;
  if (e->count == BATCH || e->p->occluders.count == 0) deliver(e);
}

// The point on the eye's side of a level disc that is `share` of the way from its middle to its
// left edge, as the eye has them. A negative share is towards the right.
static lurk_vec3 point_on_disc(lk_space space, lurk_vec3 eye, lk_vec centre, double radius,
                               double share) {
  lk_vec out = lk_on_ground(space, lk_sub(centre, lk_widen(eye)));
  double distance = lk_length(out);
  if (distance <= radius) return lk_round(centre);
  lk_vec ahead = lk_unit(out), left = lk_cross(lk_compose(space, 0, 0, 1), ahead);
  double sine = share * radius / distance, cosine = sqrt(1 - sine * sine);
  double length = distance * cosine - radius * sqrt(1 - share * share);
  lk_vec way = lk_add(lk_scale(ahead, cosine), lk_scale(left, sine));
  return lk_round(lk_add(lk_sub(centre, out), lk_scale(way, length)));
}

static void try_row(errand *e, lk_vec centre, double radius) {
  for (int column = 0; column < COLUMNS; column++) {
    lurk_vec3 point = point_on_disc(e->p->bodies->space, e->camera->eye, centre, radius,
                                    2.0 * column / (COLUMNS - 1) - 1);
    lk_vec way = lk_between(e->camera->eye, point);
    if (lk_points_at(e->camera, way) && lk_length(way) <= e->camera->fog) try_line(e, point);
  }
}

static void try_rows(errand *e, lk_figure figure) {
  lk_vec up = lk_compose(e->p->bodies->space, 0, 0, 1);
  double radius = figure.radius, length = lk_dot(lk_sub(figure.high, figure.low), up);
  double height = length + 2 * radius, spacing = 2 * radius / (COLUMNS - 1);
  int gaps = height < spacing * (MOST_ROWS - 1) ? (int)ceil(height / spacing) : MOST_ROWS - 1;
  for (int row = 0; row <= gaps && !e->is_clear; row++) {
    double rise = height * row / gaps - radius, beyond = rise - lk_clamp(rise, 0, length);
    try_row(e, lk_add(figure.low, lk_scale(up, rise)),
            sqrt(LK_MAX(radius * radius - beyond * beyond, 0)));
  }
}

bool lk_shows(lk_perception *p, const lk_camera *camera, lk_figure figure) {
  lurk_vec3 point;
  if (!lk_glimpse(p->solids, camera, figure, &point)) return false;
  if (p->occluders.count == 0 || lk_same(point, camera->eye)) return true;
  errand e = {p, camera, {point}, 1, false};
  if (p->bodies->space.is_3d)
    try_rows(&e, figure);
  else
    try_row(&e, figure.low, figure.radius);
  return deliver(&e);
}

// The middle runs to the crown of the body, and the edges only as far up as it is at its widest.
static bool is_sightline_clear(errand *e, lk_figure figure, int share) {
  lk_space space = e->p->bodies->space;
  int count = space.is_3d ? SIGHTLINE_HEIGHTS : 1;
  lk_vec along = lk_sub(figure.high, figure.low);
  e->is_clear = false;
  for (int i = 0; i < count; i++) {
    lk_vec centre = lk_sub(figure.high, lk_scale(along, i / (SIGHTLINE_HEIGHTS - 1.0)));
    try_line(e, point_on_disc(space, e->camera->eye, centre, figure.radius, share));
  }
  if (space.is_3d && share == 0)
    try_line(e, lk_round(lk_add(figure.high, lk_compose(space, 0, 0, figure.radius))));
  return deliver(e);
}

uint32_t lk_sightlines(lk_perception *p, const lk_camera *camera, lk_figure figure) {
  errand e = {.p = p, .camera = camera};
  uint32_t clear = is_sightline_clear(&e, figure, 1) ? LURK_SIGHTLINE_LEFT_EDGE : 0;
  clear |= is_sightline_clear(&e, figure, 0) ? LURK_SIGHTLINE_MIDDLE : 0;
  return clear | (is_sightline_clear(&e, figure, -1) ? LURK_SIGHTLINE_RIGHT_EDGE : 0);
}
