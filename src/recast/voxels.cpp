#include "voxels.h"

#include "floors.h"

#include <RecastAlloc.h>
#include <new>
#include <string.h>

namespace {

enum {
  MOST_CORNERS = 6,
  // Ground stays ground where something steep in its voxel ends no more than this many layers
  // above.
  SAME_TOP = 2,
};

// How far apart the ground is sampled, as a multiple of the error that is allowed in height.
const float SAMPLE_SPACING = 4;

// A way to cut floors into regions and to outline them.
struct method {
  bool watershed;
  float outline_error; // In voxels.
};

// Straightened outlines sometimes tangle, so each of these is tried in turn. Regions that are swept
// in rows, without the watershed, are thinner but have no holes. The last keeps to the voxels' own
// edges, which cannot tangle but make several times the polygons.
const method methods[] = {{true, 1.0F}, {true, 0.6F}, {false, 1.0F}, {false, 0}};

// Recast reports some failures only in its log.
class listener : public rcContext {
public:
  bool has_complained() const { return complained; }
  bool ran_out_of_memory() const { return out_of_memory; }

private:
  bool complained = false, out_of_memory = false;

  void doResetLog() override { complained = false; }
  void doLog(const rcLogCategory category, const char *line, const int /*length*/) override {
    complained |= category != RC_LOG_PROGRESS;
    out_of_memory |= strstr(line, "Out of memory") != nullptr;
  }
};

// Twice the area on the ground plane. It is positive for Recast's outlines and polygons.
template <typename number> int turn(const number *a, const number *b, const number *c) {
  return (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]);
}

bool straddles(const int *a, const int *b, const int *c, const int *d) {
  int first = turn(a, b, c), second = turn(a, b, d);
  return (first < 0 && second > 0) || (first > 0 && second < 0);
}

const int *corner(const rcContour &outline, int index) {
  return &outline.verts[4 * (index % outline.nverts)];
}

bool crosses_itself(const rcContour &outline) {
  for (int i = 0; i < outline.nverts; i++) {
    const int *a = corner(outline, i), *b = corner(outline, i + 1);
    for (int j = i + 2; j < outline.nverts; j++) {
      const int *c = corner(outline, j), *d = corner(outline, j + 1);
      if (straddles(a, b, c, d) && straddles(c, d, a, b)) return true;
    }
  }
  return false;
}

int count_corners(const rcPolyMesh &mesh, int polygon) {
  int count = 0;
  while (count < mesh.nvp && mesh.polys[2 * mesh.nvp * polygon + count] != RC_MESH_NULL_IDX)
    count++;
  return count;
}

// Whether the polygons cover what the outlines enclose, once over.
bool is_sound(const rcContourSet &outlines, const rcPolyMesh &mesh) {
  int uncovered = 0;
  for (int i = 0; i < outlines.nconts; i++) {
    const rcContour &outline = outlines.conts[i];
    if (crosses_itself(outline)) return false;
    for (int k = 2; k < outline.nverts; k++)
      uncovered += turn(outline.verts, corner(outline, k - 1), corner(outline, k));
  }
  for (int i = 0; i < mesh.npolys; i++) {
    const unsigned short *corners = &mesh.polys[2 * mesh.nvp * i];
    for (int k = 2; k < count_corners(mesh, i); k++) {
      int area = turn(&mesh.verts[3 * corners[0]], &mesh.verts[3 * corners[k - 1]],
                      &mesh.verts[3 * corners[k]]);
      if (area < 0) return false;
      uncovered -= area;
    }
  }
  return uncovered == 0;
}

bool has_too_many_floors(const rcHeightfield &solid) {
  for (int i = 0; i < solid.width * solid.height; i++) {
    int floors = 0;
    for (const rcSpan *span = solid.spans[i]; span; span = span->next)
      floors += span->area != RC_NULL_AREA;
    if (floors > LKR_MOST_FLOORS) return true;
  }
  return false;
}

// Recast checks its large allocations, but not those of the lists that its later stages grow. So
// before those start, far more than they take must be there to be had.
bool has_memory_to_spare(const rcCompactHeightfield &floors) {
  rcScopedDelete<void> spare(rcAlloc(64 * size_t(floors.spanCount) + (1U << 20), RC_ALLOC_TEMP));
  return spare != nullptr;
}

} // namespace

struct lkr_voxels {
  lkr_rules rules = {};
  listener log;
  rcHeightfield solid;
  rcCompactHeightfield floors;
  rcPolyMesh mesh;
  rcPolyMeshDetail detail = {};
};

static bool find_regions(lkr_voxels &tile, method how) {
  // A region that is too small for the body to take a step on is dropped.
  int least = int(rcSqr(tile.rules.radius)), merged = 100 * least;
  for (int i = 0; i < tile.floors.spanCount; i++) tile.floors.spans[i].reg = 0;
  if (how.watershed)
    return rcBuildRegions(&tile.log, tile.floors, tile.rules.border, least, merged);
  return rcBuildRegionsMonotone(&tile.log, tile.floors, tile.rules.border, least, 0);
}

static bool find_polygons(lkr_voxels &tile, method how) {
  tile.log.resetLog();
  // Recast builds only into a fresh mesh.
  tile.mesh.~rcPolyMesh();
  new (&tile.mesh) rcPolyMesh;
  rcContourSet outlines;
  return find_regions(tile, how) &&
         rcBuildContours(&tile.log, tile.floors, how.outline_error, 0, outlines) &&
         rcBuildPolyMesh(&tile.log, outlines, MOST_CORNERS, tile.mesh) &&
         !tile.log.has_complained() && is_sound(outlines, tile.mesh);
}

lkr_voxels *lkr_open_voxels(const lkr_rules *rules, int width, int depth) {
  lkr_voxels *voxels = new (std::nothrow) lkr_voxels;
  if (!voxels) return nullptr;
  voxels->rules = *rules;
  const float min[] = {0, 0, 0}, max[] = {float(width), rules->top * rules->layer, float(depth)};
  if (rcCreateHeightfield(&voxels->log, voxels->solid, width, depth, min, max, 1, rules->layer))
    return voxels;
  delete voxels;
  return nullptr;
}

void lkr_close_voxels(lkr_voxels *voxels) {
  rcFree(voxels->detail.meshes);
  rcFree(voxels->detail.verts);
  rcFree(voxels->detail.tris);
  delete voxels;
}

bool lkr_add_triangle(lkr_voxels *voxels, const lurk_triangle *triangle, bool steep) {
  float corners[3][3];
  memcpy(corners, triangle->corners, sizeof corners);
  return rcRasterizeTriangle(&voxels->log, corners[0], corners[1], corners[2],
                             steep ? LKR_STEEP_AREA : RC_WALKABLE_AREA, voxels->solid, SAME_TOP);
}

bool lkr_fill_column(lkr_voxels *voxels, int x, int z, int from_layer, int to_layer) {
  return rcAddSpan(&voxels->log, voxels->solid, x, z, static_cast<unsigned short>(from_layer),
                   static_cast<unsigned short>(to_layer), RC_NULL_AREA, SAME_TOP);
}

lurk_status lkr_find_patches(lkr_voxels *voxels, uint32_t *count) {
  lkr_voxels &tile = *voxels;
  const lkr_rules &rules = tile.rules;
  *count = 0;
  // This filter also refuses a gap of just the height that it is given.
  rcFilterWalkableLowHeightSpans(&tile.log, rules.head_room - 1, tile.solid);
  if (has_too_many_floors(tile.solid)) return LURK_ERROR_LIMIT;
  if (rcGetHeightFieldSpanCount(&tile.log, tile.solid) == 0) return LURK_OK;
  if (!rcBuildCompactHeightfield(&tile.log, rules.head_room, rules.climb, tile.solid,
                                 tile.floors) ||
      !lkr_trim_floors(rules, tile.floors) || !rcBuildDistanceField(&tile.log, tile.floors) ||
      !has_memory_to_spare(tile.floors))
    return LURK_ERROR_MEMORY;
  for (method how : methods) {
    if (find_polygons(tile, how) && rcBuildPolyMeshDetail(&tile.log, tile.mesh, tile.floors,
                                                          SAMPLE_SPACING * rules.height_error,
                                                          rules.height_error, tile.detail)) {
      *count = uint32_t(tile.detail.nmeshes);
      return LURK_OK;
    }
    if (tile.log.ran_out_of_memory()) return LURK_ERROR_MEMORY;
  }
  return LURK_ERROR_LIMIT;
}

lurk_vec3 *lkr_patch_points(lkr_voxels *voxels, uint32_t *count) {
  *count = uint32_t(voxels->detail.nverts);
  return reinterpret_cast<lurk_vec3 *>(voxels->detail.verts);
}

lkr_patch lkr_patch_at(const lkr_voxels *voxels, uint32_t index) {
  const rcPolyMeshDetail &detail = voxels->detail;
  const unsigned *ranges = &detail.meshes[4 * index];
  return {reinterpret_cast<const lurk_vec3 *>(detail.verts) + ranges[0],
          &detail.tris[4 * ranges[2]], uint32_t(count_corners(voxels->mesh, int(index))), ranges[1],
          ranges[3]};
}
