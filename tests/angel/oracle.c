#include "oracle.h"

// More than floats can move anything in these levels.
#define ROUNDING 2e-5

static bool is_3d(void) { return place.space != IN_2D; }
static point plus(point a, point b, double k) {
  return (point){a.x + k * b.x, a.y + k * b.y, a.z + k * b.z};
}
static double norm(point a) { return sqrt(dot(a, a)); }
static double within(double value, double low, double high) { return fmin(fmax(value, low), high); }

point on_plan(lurk_vec3 position) {
  return (point){x_of(position), y_of(position), height_of(position)};
}

figure figure_at(lurk_vec3 position) {
  return (figure){on_plan(position), is_3d() ? BODY : 0, is_3d() ? 1.8 - BODY : 0, BODY};
}

static void add_block(obstacle *o) {
  static const uint32_t faces[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7, 0, 1, 5, 0, 5, 4,
                                   1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7};
  lurk_vec3 corners[8];
  for (int i = 0; i < 8; i++)
    corners[i] = local(i % 4 == 1 || i % 4 == 2 ? o->b.x : o->a.x, i % 4 < 2 ? o->a.y : o->b.y,
                       i < 4 ? o->a.z : o->b.z);
  lurk_solid_def def = solid_def(LURK_SHAPE_BOX);
  def.position = at(o->centre.x, o->centre.y);
  def.rotation = turned((float)o->yaw);
  def.a = corners[0];
  def.b = corners[6];
  def.points = corners;
  def.indices = faces;
  def.triangle_count = 12;
  o->is_hollow = one_in(4);
  if (o->is_hollow) {
    def.shape = is_3d() ? LURK_SHAPE_MESH : LURK_SHAPE_POLYLINE;
    def.point_count = is_3d() ? 8 : 5;
  } else if (one_in(3)) {
    def.shape = is_3d() ? LURK_SHAPE_HULL : LURK_SHAPE_POLYGON;
    def.point_count = is_3d() ? 8 : 4;
  }
  add_solid(def);
}

static void add_round(const obstacle *o) {
  lurk_solid_def def = solid_def(o->form == PILLAR ? LURK_SHAPE_CYLINDER : LURK_SHAPE_CAPSULE);
  def.a = local(o->a.x, o->a.y, o->a.z);
  def.b = local(o->b.x, o->b.y, o->b.z);
  def.radius = (float)o->radius * place.scale;
  add_solid(def);
}

static point random_point_within(double reach, double low, double high) {
  point p = {random_real(-reach, reach), 0, 0};
  p.y = random_real(-reach, reach);
  p.z = is_3d() ? random_real(low, high) : 0;
  return p;
}

void scatter_obstacles(level *scene, int count, double reach) {
  for (int i = 0; i < count; i++) {
    obstacle *o = &scene->obstacles[scene->obstacle_count++];
    *o = (obstacle){.form = one_in(2) ? BLOCK : ROD};
    o->centre = random_point_within(reach, 0, 0);
    o->radius = random_real(0.1, 1.1);
    if (o->form == BLOCK) {
      o->yaw = random_int(0, 179);
      o->a = (point){-random_real(0.1, 2.5), -o->radius / 2, -1};
      o->b = (point){-o->a.x, -o->a.y, random_real(1, 3.5)};
      add_block(o);
      continue;
    }
    o->a = plus(o->centre, random_point_within(0, 0, 2), 1);
    o->b = one_in(3) ? o->a : plus(o->centre, random_point_within(1.5, 0, 3), 1);
    if (is_3d() && one_in(2)) {
      o->form = PILLAR;
      o->a.z = random_real(-1, 0.5);
      o->b = (point){o->a.x, o->a.y, random_real(1, 3)};
    }
    add_round(o);
  }
}

camera random_camera(double reach) {
  camera lens = {.eye = random_point_within(reach, 0.3, 3)};
  lens.fov = random_int(10, is_3d() ? 170 : 360);
  lens.aspect = random_real(0.5, 2.5);
  lens.margin = one_in(3) ? random_int(0, 40) + 0.25 : 0;
  lens.fog = one_in(3) ? random_real(1, 2 * reach) : 100;
  lens.roll = is_3d() && one_in(2) ? random_int(0, 359) : 0;
  return lens;
}

void aim_camera(camera *lens, point at, double scatter) {
  point way = minus(at, lens->eye);
  lens->yaw = atan2(way.y, way.x) / RADIANS_PER_DEGREE + random_real(-scatter, scatter);
  lens->pitch =
      is_3d() ? atan2(way.z, hypot(way.x, way.y)) / RADIANS_PER_DEGREE + random_real(-30, 30) : 0;
}

typedef struct axes {
  point ahead, left, up;
  double half_width, half_height; // In radians.
} axes;

static axes axes_of(const camera *lens) {
  double yaw = lens->yaw * RADIANS_PER_DEGREE, pitch = lens->pitch * RADIANS_PER_DEGREE,
         roll = lens->roll * RADIANS_PER_DEGREE;
  point left = {-sin(yaw), cos(yaw), 0}, none = {0, 0, 0};
  point up = {-sin(pitch) * cos(yaw), -sin(pitch) * sin(yaw), cos(pitch)};
  double half = lens->fov / 2 * RADIANS_PER_DEGREE, margin = lens->margin * RADIANS_PER_DEGREE;
  return (axes){{cos(pitch) * cos(yaw), cos(pitch) * sin(yaw), sin(pitch)},
                plus(plus(none, left, cos(roll)), up, sin(roll)),
                plus(plus(none, up, cos(roll)), left, -sin(roll)),
                (is_3d() ? atan(lens->aspect * tan(half)) : half) + margin,
                half + margin};
}

void apply_camera(level *scene, int index) {
  const camera *lens = &scene->cameras[index];
  axes frame = axes_of(lens);
  lurk_view_def def = lurk_default_view(world);
  def.position = at_height(lens->eye.x, lens->eye.y, lens->eye.z);
  def.forward = towards(frame.ahead.x, frame.ahead.y, frame.ahead.z);
  def.up = towards(frame.up.x, frame.up.y, frame.up.z);
  def.fov = (float)lens->fov;
  def.aspect = (float)lens->aspect;
  def.margin = (float)lens->margin;
  def.far_distance = (float)lens->fog * place.scale;
  if (scene->views[index])
    assert_ok(lurk_set_view(world, scene->views[index], &def));
  else
    assert_ok(lurk_add_view(world, &def, &scene->views[index]));
}

// Narrows a span of a line's parameter to where one coordinate is within bounds.
static void keep_between(double from, double to, double low, double high, double span[2]) {
  if (low > high || (from == to && (from < low || from > high))) {
    span[1] = -1;
  } else if (from != to) {
    double a = (low - from) / (to - from), b = (high - from) / (to - from);
    span[0] = fmax(span[0], fmin(a, b));
    span[1] = fmin(span[1], fmax(a, b));
  }
}

static point in_frame(const obstacle *o, point p) {
  double c = cos(o->yaw * RADIANS_PER_DEGREE), s = sin(o->yaw * RADIANS_PER_DEGREE);
  p = minus(p, o->centre);
  return (point){c * p.x + s * p.y, c * p.y - s * p.x, p.z};
}

static bool meets_box(const obstacle *o, point from, point to, double growth) {
  double span[] = {0, 1};
  keep_between(from.x, to.x, o->a.x - growth, o->b.x + growth, span);
  keep_between(from.y, to.y, o->a.y - growth, o->b.y + growth, span);
  keep_between(from.z, to.z, o->a.z - growth, o->b.z + growth, span);
  return span[0] <= span[1];
}

static double distance_to_segment(point p, point a, point b) {
  point along = minus(b, a);
  double share = dot(along, along) > 0 ? dot(minus(p, a), along) / dot(along, along) : 0;
  return norm(minus(plus(a, along, within(share, 0, 1)), p));
}

// The least is at an end of one of them, or where their lines pass nearest.
static double distance_between_segments(point a, point b, point c, point d) {
  point u = minus(b, a), v = minus(d, c), w = minus(a, c);
  double least = fmin(fmin(distance_to_segment(a, c, d), distance_to_segment(b, c, d)),
                      fmin(distance_to_segment(c, a, b), distance_to_segment(d, a, b)));
  double skew = dot(u, u) * dot(v, v) - dot(u, v) * dot(u, v);
  if (skew <= 0) return least;
  double share = (dot(u, v) * dot(v, w) - dot(v, v) * dot(u, w)) / skew;
  return fmin(least, distance_to_segment(plus(a, u, within(share, 0, 1)), c, d));
}

static bool meets(const obstacle *o, point from, point to, double growth) {
  if (o->form == ROD) return distance_between_segments(from, to, o->a, o->b) <= o->radius + growth;
  if (o->form == BLOCK) {
    from = in_frame(o, from);
    to = in_frame(o, to);
    if (o->is_hollow && meets_box(o, from, from, -growth) && meets_box(o, to, to, -growth))
      return false;
    return meets_box(o, from, to, growth);
  }
  double span[] = {0, 1};
  keep_between(from.z, to.z, o->a.z - growth, o->b.z + growth, span);
  point a = plus(from, minus(to, from), span[0]), b = plus(from, minus(to, from), span[1]);
  a.z = b.z = o->a.z;
  return span[0] <= span[1] && distance_to_segment(o->a, a, b) <= o->radius + growth;
}

// Neighbouring rays are mostly stopped by the same obstacle, so *last is tried first.
static bool is_clear_of_all(const level *scene, point from, point to, double growth, int *last) {
  for (int i = 0; i < scene->obstacle_count; i++) {
    int index = (*last + i) % scene->obstacle_count;
    if (!meets(&scene->obstacles[index], from, to, growth)) continue;
    *last = index;
    return false;
  }
  return true;
}

// Whether a point is at least `depth` inside a wedge. A negative depth is outside.
static bool is_in_wedge(double ahead, double aside, double half, double depth) {
  double spare = within(half - atan2(fabs(aside), ahead), -PI / 2, PI / 2);
  return half >= PI || hypot(ahead, aside) * sin(spare) >= depth;
}

static bool is_in_picture(const camera *lens, const axes *frame, point p, double depth) {
  point way = minus(p, lens->eye);
  double ahead = dot(way, frame->ahead);
  if (norm(way) > lens->fog - depth) return false;
  if (is_3d() && fmax(frame->half_width, frame->half_height) > PI / 2) return true;
  return is_in_wedge(ahead, dot(way, frame->left), frame->half_width, depth) &&
         (!is_3d() || is_in_wedge(ahead, dot(way, frame->up), frame->half_height, depth));
}

static bool shows(const level *scene, const camera *lens, figure body, int count, double growth) {
  point up = {0, 0, 1}, low = plus(body.feet, up, body.low), high = plus(body.feet, up, body.high);
  if (distance_to_segment(lens->eye, low, high) <= body.radius - growth) return true;
  axes frame = axes_of(lens);
  double length = body.high - body.low, meridian = length + PI * body.radius;
  int rings = is_3d() ? (int)ceil(meridian / (2 * PI * body.radius / count)) : 0, last = 0;
  for (int ring = 0; ring <= rings; ring++) {
    double along = rings ? meridian * ring / rings - PI / 2 * body.radius : 0;
    double rise = within(along, 0, length), latitude = (along - rise) / body.radius;
    point centre = plus(low, up, rise + body.radius * sin(latitude));
    for (int i = 0; i < count; i++) {
      point spoke = {cos(2 * PI * i / count), sin(2 * PI * i / count), 0};
      point p = plus(centre, spoke, body.radius * cos(latitude));
      if (is_in_picture(lens, &frame, p, growth) &&
          is_clear_of_all(scene, lens->eye, p, growth, &last))
        return true;
    }
  }
  return false;
}

static bool any_shows(const level *scene, figure body, int count, double growth) {
  for (int i = 0; i < scene->camera_count; i++)
    if (shows(scene, &scene->cameras[i], body, count, growth)) return true;
  return false;
}

bool is_surely_watched(const level *scene, figure body, int count) {
  return any_shows(scene, body, count, ROUNDING);
}

// A point that shows has a sample near it, and the lines to the two are nowhere farther apart.
bool may_be_watched(const level *scene, figure body, int count) {
  double farthest_sample = PI * body.radius / count * (is_3d() ? sqrt(2) : 1);
  return any_shows(scene, body, count, -farthest_sample - ROUNDING);
}
