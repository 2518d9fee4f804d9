#include "footing.h"

#define NARROWEST 0.05      // Metres. A body of no width would stick to walls, and not slide.
#define SMALL_LEVEL 30.0    // Metres across. In the middle of such a one, nothing is far.
#define AMPLE_GROUND 1000.0 // Square metres.
#define CORNER_INSET 0.12   // Of the way to the opposite corner.

enum { SAMPLES = 32 };

lurk_id navmesh_for(session *s, const lurk_actor_def *actor) {
  lurk_id navmesh = LURK_NONE;
  float radius = fmaxf(actor->radius, (float)metres(s, NARROWEST));
  lurk_make_scene_navmesh(s->scene, radius, actor->height, &navmesh);
  lurk_get_scene(s->scene, &s->info);
  return navmesh;
}

bool find_footing(const session *s, lurk_id navmesh, lurk_vec3 near, lurk_vec3 *ground) {
  lurk_path path;
  if (!navmesh || lurk_find_path(s->world, navmesh, near, near, &path) != LURK_OK ||
      path.outcome == LURK_PATH_NONE || path.point_count == 0)
    return false;
  *ground = path.points[path.point_count - 1];
  return true;
}

static double area_on(const session *s, lurk_id navmesh, const lurk_mark *mark) {
  double twice = 0;
  for (uint32_t i = 2; mark->subject == navmesh && i < mark->point_count; i++) {
    spot first = on_plane(s, mark->points[0]);
    spot a = minus(on_plane(s, mark->points[i - 1]), first);
    spot b = minus(on_plane(s, mark->points[i]), first);
    twice += a.x * b.y - a.y * b.x;
  }
  return mark->detail == LURK_GROUND_DOOR ? 0 : fabs(twice) / 2;
}

static lurk_vec3 centre_of(const lurk_vec3 *points, uint32_t count) {
  double x = 0, y = 0, z = 0;
  for (uint32_t i = 0; i < count; i++) x += points[i].x, y += points[i].y, z += points[i].z;
  return lurk_xyz((float)(x / count), (float)(y / count), (float)(z / count));
}

// The centres of polygons, spread evenly by area. Returns how many.
static uint32_t sample_ground(const session *s, lurk_id navmesh, lurk_vec3 samples[SAMPLES]) {
  lurk_draw_def def = lurk_default_draw(s->world);
  def.parts = LURK_DRAW_NAVMESH;
  if (!navmesh || lurk_draw(s->world, &def) != LURK_OK) return 0;
  lurk_mark mark;
  double whole = 0, passed = 0;
  uint32_t count = 0;
  for (uint32_t i = 0; lurk_get_marks(s->world, i, &mark, 1); i++)
    whole += area_on(s, navmesh, &mark);
  for (uint32_t i = 0; lurk_get_marks(s->world, i, &mark, 1); i++) {
    passed += area_on(s, navmesh, &mark);
    while (count < SAMPLES && passed > (count + 0.5) * whole / SAMPLES)
      samples[count++] = centre_of(mark.points, mark.point_count);
  }
  return count;
}

static bool are_joined(const session *s, lurk_id navmesh, lurk_vec3 from, lurk_vec3 to) {
  lurk_path path;
  return find_whole_path(s, navmesh, from, to, &path);
}

static double appeal_of(const session *s, lurk_vec3 place, lurk_vec3 middle) {
  double nearest = INFINITY;
  body b;
  for (uint32_t i = 0; next_body(s, &i, &b);)
    nearest = fmin(nearest, distance(place, b.def.position));
  return isfinite(nearest) ? nearest : -distance(place, middle);
}

// Samples of the largest connected part. Returns how many.
static uint32_t sample_mainland(const session *s, lurk_id navmesh, lurk_vec3 samples[SAMPLES]) {
  // A part of the level goes by the number of its first sample.
  uint32_t parts[SAMPLES], sizes[SAMPLES] = {0}, count = sample_ground(s, navmesh, samples);
  uint32_t largest = 0, kept = 0;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t part = 0;
    while (part < i && !(sizes[part] && are_joined(s, navmesh, samples[i], samples[part]))) part++;
    parts[i] = part;
    if (++sizes[part] > sizes[largest]) largest = part;
  }
  for (uint32_t i = 0; i < count; i++)
    if (parts[i] == largest) samples[kept++] = samples[i];
  return kept;
}

// As near as can be walked to a point just inside the level's first corner.
static lurk_vec3 towards_corner(const session *s, lurk_id navmesh, lurk_vec3 from) {
  spot corner = on_plane(s, s->info.min), way = minus(on_plane(s, s->info.max), corner);
  lurk_vec3 goal = level_with(s, along(corner, way, CORNER_INSET), from, 0);
  lurk_path path;
  bool ok = lurk_find_path(s->world, navmesh, from, goal, &path) == LURK_OK && path.point_count;
  return ok ? path.points[path.point_count - 1] : from;
}

lurk_vec3 find_start(const session *s, lurk_id navmesh) {
  lurk_vec3 samples[SAMPLES], middle = centre_of((lurk_vec3[]){s->info.min, s->info.max}, 2);
  uint32_t best = 0, count = sample_mainland(s, navmesh, samples);
  for (uint32_t i = 0; i < count; i++)
    if (appeal_of(s, samples[i], middle) > appeal_of(s, samples[best], middle)) best = i;
  if (!count) return middle;
  bool is_small = distance(s->info.min, s->info.max) < metres(s, SMALL_LEVEL);
  return is_small && !s->info.actor_count ? towards_corner(s, navmesh, samples[best])
                                          : samples[best];
}

// Whether a body can get close to nearly all of these places.
static bool gets_about(session *s, const lurk_actor_def *actor, const lurk_vec3 *places,
                       uint32_t count) {
  lurk_id navmesh = navmesh_for(s, actor);
  lurk_vec3 own[SAMPLES];
  if (!sample_mainland(s, navmesh, own)) return false;
  uint32_t reached = 0;
  for (uint32_t i = 0; i < count; i++) {
    lurk_path path;
    reached += lurk_find_path(s->world, navmesh, own[0], places[i], &path) == LURK_OK &&
               path.point_count > 0 &&
               distance(path.points[path.point_count - 1], places[i]) <= 2 * actor->radius;
  }
  return 5 * reached >= 4 * count;
}

// A second bake can be slow. It is spared where the usual body has ample ground that is nearly all
// joined, and in 3D where it has any.
static bool surely_fits(session *s, const lurk_actor_def *actor) {
  lurk_navmesh_info ground;
  lurk_vec3 samples[SAMPLES];
  lurk_id navmesh = navmesh_for(s, actor);
  if (!navmesh || lurk_get_navmesh(s->world, navmesh, &ground) != LURK_OK) return true;
  if (s->is_3d) return ground.area > 0;
  return ground.area > metres(s, metres(s, AMPLE_GROUND)) &&
         5 * sample_mainland(s, navmesh, samples) >= 4 * SAMPLES;
}

float fitting_radius(session *s) {
  lurk_actor_def wide = lurk_default_actor(s->world), slim = wide;
  if (surely_fits(s, &wide)) return wide.radius;
  slim.radius /= 4;
  lurk_vec3 places[SAMPLES];
  uint32_t count = sample_mainland(s, navmesh_for(s, &slim), places);
  while (count && wide.radius > slim.radius && !gets_about(s, &wide, places, count))
    wide.radius /= 2;
  return wide.radius;
}
