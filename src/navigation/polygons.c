// Checking and repairing given polygons.
#include "navigation/polygons.h"

#include "base/fields.h"
#include "navigation/cutters.h"

// Rounding to the grid can make overlaps this deep, in steps.
#define ROUNDING 3.0
// The most pairs of polygons that are compared: this many, and this many more for each.
enum { FREE_PAIRS = 1 << 24, PAIRS_EACH = 256 };

static uint32_t drop_repeats(lk_corner *corners, uint32_t count) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < count; i++)
    if (kept == 0 || !lk_same_peg(corners[i].at, corners[kept - 1].at))
      corners[kept++] = corners[i];
  return kept - (kept > 1 && lk_same_peg(corners[0].at, corners[kept - 1].at));
}

static bool straddles(lk_xy a, lk_xy b, lk_xy c, lk_xy d, double depth) {
  double least = depth * lk_xy_distance(a, b), one = lk_xy_side(a, b, c),
         other = lk_xy_side(a, b, d);
  return LK_MIN(one, other) < -least && LK_MAX(one, other) > least;
}

static bool crosses_itself(const lk_xy *ring, uint32_t count, double depth) {
  for (uint32_t i = 0; i < count; i++) {
    for (uint32_t j = i + 2; j < count; j++) {
      lk_xy a = ring[i], b = ring[i + 1], c = ring[j], d = ring[(j + 1) % count];
      if (straddles(a, b, c, d, depth) && straddles(c, d, a, b, depth)) return true;
    }
  }
  return false;
}

// A ring may also cross itself at a corner, where no two edges straddle. What it then winds round
// backwards, or twice, is missing from its facets.
static bool is_carved_whole(const lk_carver *carver, const lk_xy *ring, uint32_t count,
                            double depth) {
  double missing = fabs(lk_ring_area(ring, count, NULL)), perimeter = 0;
  for (uint32_t i = 0; i < count; i++) perimeter += lk_xy_distance(ring[i], ring[(i + 1) % count]);
  for (uint32_t i = 0; i < carver->facets.count; i++) {
    const lk_facet *facet = &carver->facets.at[i];
    lk_xy corners[LK_MOST_CORNERS];
    for (uint32_t k = 0; k < facet->count; k++) corners[k] = lk_xy_of(facet->corners[k]);
    missing -= lk_ring_area(corners, facet->count, NULL);
  }
  return fabs(missing) <= depth * perimeter;
}

static lurk_status refuse_crossing(lk_context *context, uint32_t number) {
  return lk_refuse(context, "navmesh polygon %u crosses itself", (unsigned)number);
}

static float height_nearest(const lk_corner *corners, uint32_t count, lk_peg at) {
  uint32_t nearest = 0;
  for (uint32_t i = 1; i < count; i++)
    if (lk_xy_distance(lk_xy_of(corners[i].at), lk_xy_of(at)) <
        lk_xy_distance(lk_xy_of(corners[nearest].at), lk_xy_of(at)))
      nearest = i;
  return corners[nearest].height;
}

// So steep that rounding a point on it could move that point to another floor.
static bool is_cliff(const lk_navmesh *mesh, const lk_corner *corners, uint32_t count) {
  lk_vec normal = lk_plot_normal(mesh, corners, count);
  return lk_xy_length(lk_flat(normal)) * LK_ON_MESH * mesh->step > normal.z * lk_floor_reach(mesh);
}

static bool add_facets(lk_intake *intake, const lk_corner *corners, uint32_t count, float cost,
                       uint32_t number) {
  lk_navmesh *mesh = intake->mesh;
  const lk_carver *carver = &mesh->terrain->workshop->carver;
  uint32_t before = mesh->plots.count;
  for (uint32_t i = 0; i < carver->facets.count; i++) {
    const lk_facet *facet = &carver->facets.at[i];

    if (!lk_reserve_more(carver->context, mesh->corners, facet->count) ||
        !lk_reserve_more(carver->context, intake->sources, 1))
      return false;
    for (uint32_t k = 0; k < facet->count; k++) {
      lk_peg at = facet->corners[k];
      lk_push(mesh->corners, ((lk_corner){at, height_nearest(corners, count, at), LK_NO}));
    }
    const lk_corner *added = mesh->corners.at + mesh->corners.count - facet->count;
    if (lk_is_needle(added, facet->count) || is_cliff(mesh, added, facet->count)) {
      mesh->corners.count -= facet->count;
      continue;
    }
    lk_push(intake->sources, number);
    if (!lk_close_plot(mesh, cost)) return false;
  }
  mesh->dropped_count += mesh->plots.count == before;
  return true;
}

lurk_status lk_take_polygon(lk_intake *intake, lk_corner *corners, uint32_t count, float cost,
                            uint32_t number) {
  lk_carver *carver = &intake->mesh->terrain->workshop->carver;
  lk_xy ring[LURK_MAX_POLYGON_CORNERS];
  lk_peg pegs[LURK_MAX_POLYGON_CORNERS];
  count = drop_repeats(corners, count);
  intake->mesh->dropped_count += count < 3;
  if (count < 3) return LURK_OK;
  for (uint32_t i = 0; i < count; i++) ring[i] = lk_xy_of(corners[i].at);
  double depth = intake->weld + ROUNDING;
  if (crosses_itself(ring, count, depth)) return refuse_crossing(carver->context, number);
  bool is_clockwise = lk_ring_area(ring, count, NULL) < 0;
  for (uint32_t i = 0; i < count; i++) pegs[i] = corners[is_clockwise ? count - 1 - i : i].at;
  carver->strokes.count = 0;
  if (!lk_add_strokes(carver, pegs, count, LK_GROUND) || !lk_carve(carver))
    return lk_out_of_memory(carver->context);
  if (!is_carved_whole(carver, ring, count, depth)) return refuse_crossing(carver->context, number);
  bool fits = add_facets(intake, corners, count, cost, number);
  return fits ? LURK_OK : lk_out_of_memory(carver->context);
}

typedef struct inspection {
  const lk_intake *intake;
  lk_ring *ring;
  uint32_t plot, other; // `other` is the first that it overlaps, or LK_NO.
  uint64_t pairs;
} inspection;

// Whether any of one plot lies more than the weld inside another, and within a step of it in
// height.
static bool reaches_into(const inspection *in, uint32_t plot, uint32_t other) {
  const lk_navmesh *mesh = in->intake->mesh;
  const lk_plot *own = &mesh->plots.at[plot], *host = &mesh->plots.at[other];
  const lk_corner *sides = mesh->corners.at + host->first_corner;
  lk_ring *ring = in->ring;
  ring->points.count = 0;
  for (uint32_t i = 0; i < own->corner_count; i++)
    lk_ring_add(ring, lk_xy_of(mesh->corners.at[own->first_corner + i].at));
  for (uint32_t i = 0; i < host->corner_count && ring->points.count > 0; i++) {
    lk_xy a = lk_xy_of(sides[i].at), b = lk_xy_of(sides[(i + 1) % host->corner_count].at);
    lk_xy normal = lk_xy_unit((lk_xy){b.y - a.y, a.x - b.x});
    lk_ring_clip(ring, normal, lk_xy_dot(a, normal) - in->intake->weld - ROUNDING);
  }
  lk_xy centre = {0, 0};
  return lk_ring_area(ring->points.at, ring->points.count, &centre) > 0 &&
         fabs(lk_height_at(mesh, plot, centre) - lk_height_at(mesh, other, centre)) <=
             mesh->build.max_step;
}

static void compare_plots(void *data, uint32_t other) {
  inspection *in = data;
  in->pairs++;
  if (other > in->plot && other < in->other && reaches_into(in, in->plot, other) &&
      reaches_into(in, other, in->plot))
    in->other = other;
}

static lurk_status check_overlaps(const lk_intake *intake) {
  const lk_navmesh *mesh = intake->mesh;
  lk_context *context = mesh->terrain->context;
  inspection in = {intake, &mesh->terrain->workshop->ring, 0, LK_NO, 0};
  in.ring->failed = false;
  for (; in.plot < mesh->plots.count; in.plot++) {
    lk_box box = lk_widen_box(mesh->plots.at[in.plot].box, 0, mesh->build.max_step);
    lk_tree_query(&mesh->tree, box, compare_plots, &in);
    if (in.ring->failed) return lk_out_of_memory(context);
    unsigned number = intake->sources.at[in.plot];
    if (in.other != LK_NO)
      return lk_refuse(context, "navmesh polygons %u and %u overlap on the same floor", number,
                       (unsigned)intake->sources.at[in.other]);
    if (in.pairs > FREE_PAIRS + (uint64_t)PAIRS_EACH * mesh->plots.count)
      return lk_fail(context, LURK_ERROR_LIMIT,
                     "navmesh polygon %u is among thousands that crowd one place", number);
  }
  return LURK_OK;
}

static lurk_status finish(lk_intake *intake) {
  lk_navmesh *mesh = intake->mesh;
  lk_context *context = mesh->terrain->context;
  if (!lk_index_plots(mesh)) return lk_out_of_memory(context);
  LK_TRY(check_overlaps(intake));
  LK_TRY(lk_weld(mesh, intake->weld));
  return lk_index_plots(mesh) ? LURK_OK : lk_out_of_memory(context);
}

static uint32_t count_corners(const lurk_navmesh_def *def, uint32_t polygon) {
  return def->corner_counts ? def->corner_counts[polygon] : 3;
}

static lurk_status check_counts(lk_context *context, const lurk_navmesh_def *def) {
  uint64_t total = 0;
  for (uint32_t i = 0; i < def->polygon_count; i++) {
    uint32_t count = count_corners(def, i);
    if (count < 3 || count > LURK_MAX_POLYGON_CORNERS)
      return lk_refuse(context, "navmesh.corner_counts[%u] is %u, but must be from 3 to %u",
                       (unsigned)i, (unsigned)count, LURK_MAX_POLYGON_CORNERS);
    if (def->costs && !(def->costs[i] >= 1 && def->costs[i] <= LK_DEAREST))
      return lk_refuse(context, "navmesh.costs[%u] is %s, but must be from 1 to %s", (unsigned)i,
                       lk_number(def->costs[i]).text, lk_number(LK_DEAREST).text);
    total += count;
  }
  if (total == def->index_count) return LURK_OK;
  return lk_refuse(context, "navmesh.index_count is %u, but its %u polygons have %s corners",
                   (unsigned)def->index_count, (unsigned)def->polygon_count,
                   lk_digits((double)total, 12).text);
}

static lurk_status check_polygons(lk_navmesh *mesh, const lurk_navmesh_def *def) {
  lk_context *context = mesh->terrain->context;
  LK_TRY(lk_check_vectors(context, "navmesh.vertices", def->vertices, def->vertex_count));
  LK_TRY(check_counts(context, def));
  if (def->index_count > 0) LK_TRY(lk_check_given(context, "navmesh.indices", def->indices));
  double farthest = 0;
  for (uint32_t i = 0; i < def->index_count; i++) {
    if (def->indices[i] >= def->vertex_count)
      return lk_refuse(context, "navmesh.indices[%u] is %u, but there are %u vertices", (unsigned)i,
                       (unsigned)def->indices[i], (unsigned)def->vertex_count);
    lk_vec at = lk_level(mesh->terrain->space, lk_widen(def->vertices[def->indices[i]]));
    farthest = LK_MAX(farthest, LK_MAX(fabs(at.x), fabs(at.y)));
  }
  lk_choose_grid(mesh, farthest);
  return LURK_OK;
}

lurk_status lk_take_polygons(lk_navmesh *mesh, const lurk_navmesh_def *def) {
  LK_TRY(check_polygons(mesh, def));
  lk_intake intake = {.mesh = mesh, .weld = def->weld * mesh->per_unit};
  lurk_status status = LURK_OK;
  const uint32_t *index = def->indices;
  for (uint32_t i = 0; i < def->polygon_count && status == LURK_OK; i++) {
    lk_corner corners[LURK_MAX_POLYGON_CORNERS];
    uint32_t count = count_corners(def, i);
    for (uint32_t k = 0; k < count; k++) {
      lk_vec at = lk_level(mesh->terrain->space, lk_widen(def->vertices[*index++]));
      corners[k] = (lk_corner){lk_peg_at(lk_to_grid(mesh, at)), (float)at.z, LK_NO};
    }
    status = lk_take_polygon(&intake, corners, count, def->costs ? def->costs[i] : 1, i);
  }
  if (status == LURK_OK) status = finish(&intake);
  lk_release_array(mesh->terrain->context, intake.sources);
  return status;
}
