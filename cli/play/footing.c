#include "footing.h"

enum { SAMPLES = 32 };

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
  return lurk_find_path(s->world, navmesh, from, to, &path) == LURK_OK &&
         path.outcome == LURK_PATH_COMPLETE;
}

static double appeal_of(const session *s, lurk_vec3 place, lurk_vec3 middle) {
  double nearest = INFINITY;
  body b;
  for (uint32_t i = 0; next_body(s, &i, &b);)
    nearest = fmin(nearest, distance(place, b.def.position));
  return isfinite(nearest) ? nearest : -distance(place, middle);
}

lurk_vec3 find_start(const session *s, lurk_id navmesh) {
  lurk_vec3 samples[SAMPLES], middle = centre_of((lurk_vec3[]){s->info.min, s->info.max}, 2);
  // A part of the level goes by the number of its first sample.
  uint32_t parts[SAMPLES], sizes[SAMPLES] = {0}, count = sample_ground(s, navmesh, samples);
  uint32_t best = 0;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t part = 0;
    while (part < i && !(sizes[part] && are_joined(s, navmesh, samples[i], samples[part]))) part++;
    parts[i] = part;
    if (++sizes[part] > sizes[best]) best = part;
  }
  for (uint32_t i = 0; i < count; i++)
    if (parts[i] == parts[best] &&
        appeal_of(s, samples[i], middle) > appeal_of(s, samples[best], middle))
      best = i;
  return count ? samples[best] : middle;
}
