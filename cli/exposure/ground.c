// The grid of cells, and the spot in each where the stand-in can stand.
#include "print.h"
#include "progress.h"
#include "survey.h"

#include <math.h>

#define FINEST_METRES 0.25
#define USUAL_CELLS 20000.0
#define MOST_CELLS 1e6

enum { MOST_PROBES = 33, VOTERS = 15 };

static bool y_is_up(const survey *v) { return v->s->is_3d && v->s->settings.up == LURK_UP_Y; }

flat flat_of(const survey *v, lurk_vec3 point) {
  return (flat){point.x, y_is_up(v) ? point.z : point.y};
}

double height_above(const survey *v, lurk_vec3 point) { return y_is_up(v) ? point.y : point.z; }

lurk_vec3 point_at(const survey *v, flat place, double height) {
  return y_is_up(v) ? lurk_xyz((float)place.x, (float)height, (float)place.y)
                    : lurk_xyz((float)place.x, (float)place.y, (float)height);
}

double distance_between(lurk_vec3 a, lurk_vec3 b) {
  double x = (double)a.x - b.x, y = (double)a.y - b.y, z = (double)a.z - b.z;
  return sqrt(x * x + y * y + z * z);
}

lurk_vec3 along(lurk_vec3 a, lurk_vec3 b, double share) {
  return lurk_xyz((float)(a.x + share * (b.x - a.x)), (float)(a.y + share * (b.y - a.y)),
                  (float)(a.z + share * (b.z - a.z)));
}

uint32_t column_at(const survey *v, double x) {
  return (uint32_t)fmin(fmax((x - v->corner.x) / v->cell_size, 0), v->columns - 1);
}

uint32_t row_at(const survey *v, double y) {
  return (uint32_t)fmin(fmax((y - v->corner.y) / v->cell_size, 0), v->rows - 1);
}

cell *cell_at(const survey *v, lurk_vec3 point) {
  flat place = flat_of(v, point);
  return &v->cells[(size_t)row_at(v, place.y) * v->columns + column_at(v, place.x)];
}

static double cells_along(double length, double size) { return fmax(1, ceil(length / size)); }

// To whole metres, and one more.
static lurk_vec3 round_out(const survey *v, lurk_vec3 corner, double sign) {
  double step = sign * v->s->settings.units_per_metre;
  flat at = flat_of(v, corner);
  at = (flat){(ceil(at.x / step) + 1) * step, (ceil(at.y / step) + 1) * step};
  return point_at(v, at, height_above(v, corner));
}

static exit_status size_grid(survey *v, const options *o, const lurk_navmesh_info *mesh) {
  v->min = v->s->info.min;
  v->max = v->s->info.max;
  if (v->s->is_3d && mesh->polygon_count > 0) {
    v->min = round_out(v, mesh->min, -1);
    v->max = round_out(v, mesh->max, 1);
  }
  v->corner = flat_of(v, v->min);
  flat far = flat_of(v, v->max);
  double width = far.x - v->corner.x, depth = far.y - v->corner.y;
  bool is_given = o->given & FLAG_CELL;
  double size = is_given ? o->cell : FINEST_METRES * v->s->settings.units_per_metre;
  while (!is_given && cells_along(width, size) * cells_along(depth, size) > USUAL_CELLS) size *= 2;
  double columns = cells_along(width, size), rows = cells_along(depth, size);
  if (columns * rows > MOST_CELLS) {
    complain("--cell %g: that makes %.6g cells, and the limit is %.0f", size, columns * rows,
             MOST_CELLS);
    return BAD_USAGE;
  }
  v->cell_size = size;
  v->columns = (uint32_t)columns;
  v->rows = (uint32_t)rows;
  return DONE;
}

static bool leads_to(const survey *v, lurk_vec3 from, lurk_vec3 to) {
  lurk_path path;
  return find_whole_path(v->s, v->stand_in, from, to, &path);
}

// A step from a neighbour that is known to be in reach saves a search.
static bool is_in_reach(const survey *v, const cell *c, lurk_vec3 spot) {
  if (!v->has_anchor) return true;
  size_t index = (size_t)(c - v->cells), gaps[] = {1, v->columns};
  for (size_t i = 0; i < COUNT(gaps); i++) {
    const cell *near = index >= gaps[i] ? c - gaps[i] : NULL;
    bool clear = false;
    lurk_vec3 end;
    if (near && near->has_ground)
      lurk_can_walk(v->s->world, v->stand_in, near->spot, spot, &clear, &end);
    if (clear && distance_between(end, spot) < v->cell_size / 10) return true;
  }
  return leads_to(v, v->anchor, spot);
}

// Asks at the chosen height, and then ever farther above and below it, for the nearest floor.
static bool find_spot(const survey *v, const lurk_navmesh_info *mesh, flat middle, cell *c) {
  double lowest = height_above(v, mesh->min), highest = height_above(v, mesh->max);
  double first = fmin(fmax(v->floor_height, lowest), highest), nearest = INFINITY;
  double step = fmax(v->s->settings.units_per_metre, (highest - lowest) / (MOST_PROBES / 2.0));
  for (int i = 0; i < MOST_PROBES; i++) {
    int steps = (i + 1) / 2;
    double height = first + step * (i % 2 ? -steps : steps);
    if (step * (steps - 1) > nearest || (i > 0 && lowest == highest)) break;
    if (height < lowest - step || height > highest + step) continue;
    lurk_vec3 spot;
    bool found;
    if (!succeeded(v->s, lurk_find_walkable(v->s->world, v->stand_in, point_at(v, middle, height),
                                            &spot, &found)))
      return false;
    flat at = flat_of(v, spot);
    double gap = fabs(height_above(v, spot) - first);
    if (!found || fmax(fabs(at.x - middle.x), fabs(at.y - middle.y)) > v->cell_size / 2 ||
        gap >= nearest || !is_in_reach(v, c, spot))
      continue;
    nearest = gap;
    c->spot = spot;
    c->has_ground = true;
  }
  return true;
}

static bool find_spots(survey *v, const lurk_navmesh_info *mesh) {
  bool ok = true;
  v->ground_count = 0;
  progress shown = start_progress("finding the ground");
  for (uint32_t row = 0; ok && row < v->rows; row++) {
    for (uint32_t column = 0; ok && column < v->columns; column++) {
      cell *c = &v->cells[(size_t)row * v->columns + column];
      flat middle = {v->corner.x + (column + 0.5) * v->cell_size,
                     v->corner.y + (row + 0.5) * v->cell_size};
      c->has_ground = false;
      ok = find_spot(v, mesh, middle, c);
      v->ground_count += c->has_ground;
    }
    show_progress(&shown, row, v->rows);
  }
  end_progress(&shown);
  return ok;
}

// Of a few spots from all over the map, the one that leads to most of the others.
static lurk_vec3 find_mainland(const survey *v) {
  lurk_vec3 voters[VOTERS], best = {0};
  uint32_t count = 0, passed = 0, most = 0;
  for (const cell *c = v->cells; c < v->cells + count_cells(v) && count < VOTERS; c++)
    if (c->has_ground && ++passed > (count + 0.5) * v->ground_count / VOTERS)
      voters[count++] = c->spot;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t votes = 1;
    for (uint32_t k = 0; k < count; k++) votes += k != i && leads_to(v, voters[i], voters[k]);
    if (votes <= most) continue;
    best = voters[i];
    most = votes;
  }
  return best;
}

// A 3D navmesh also has ground on top of walls and inside them, which would hide the level's shape.
static bool find_ground(survey *v, const options *o, const lurk_navmesh_info *mesh) {
  v->anchor = o->given & FLAG_FROM ? o->from.point : v->body.position;
  v->floor_height = height_above(v, v->anchor);
  lurk_path path;
  v->has_anchor =
      v->s->is_3d && ((o->given & FLAG_FROM) || v->body_name) &&
      lurk_find_path(v->s->world, v->stand_in, v->anchor, v->anchor, &path) == LURK_OK &&
      path.outcome != LURK_PATH_NONE;
  if (!find_spots(v, mesh)) return false;
  if (!v->s->is_3d || v->has_anchor || v->ground_count == 0) return true;
  v->anchor = find_mainland(v);
  v->has_anchor = true;
  return find_spots(v, mesh);
}

exit_status lay_grid(survey *v, const options *o) {
  lurk_navmesh_info mesh;
  if (!succeeded(v->s, lurk_get_navmesh(v->s->world, v->navmesh, &mesh))) return BAD_INPUT;
  exit_status status = size_grid(v, o, &mesh);
  if (status != DONE) return status;
  v->cells = allocate(count_cells(v), sizeof *v->cells);
  if (!v->cells || !find_ground(v, o, &mesh)) return BAD_INPUT;
  if (v->ground_count > 0) return DONE;
  complain("%s: there is no ground for a body of radius %g to stand on", v->s->path,
           v->body.radius);
  return BAD_INPUT;
}
