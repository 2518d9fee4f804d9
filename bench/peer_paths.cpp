// Detour numbers a tile's polygons in 15 bits and its vertices in 16, so a large mesh is cut into
// the fewest strips that fit, each a tile. The cuts follow borders between Lurk's plots, which no
// polygon crosses. Lurk's y is Detour's z.
extern "C" {
#include "peer_paths.h"
}

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <cmath>
#include <vector>

struct path_peer {
  dtNavMesh navmesh;
  dtNavMeshQuery query;
  dtQueryFilter filter;
  std::vector<dtPolyRef> corridor;
  std::vector<float> points;
};

namespace {

constexpr float PLOT_SIDE = 32; // The default `plot_size`.
constexpr size_t MOST_TILE_POLYGONS = 0x7fff, MOST_TILE_VERTICES = 0xfffe;
constexpr uint32_t MOST_NODES = 0xffff;
constexpr float TREE_STEPS = 65000; // Across a tile, in the 16 bits of its tree's boxes.

// What dtCreateNavMeshData takes for a missing corner, and for an edge with no neighbour in the
// tile.
enum : unsigned short { NO_CORNER = 0xffff, WALL = 0x800f, TO_WEST = 0x8000, TO_EAST = 0x8002 };

struct strip {
  std::vector<uint32_t> polygons, vertices; // Sorted indexes into the mesh.
};

struct tiling {
  float origin, width; // Along x.
  std::vector<strip> strips;
  std::vector<uint32_t> homes; // The strip of each polygon.
};

struct span {
  float low, high;
};

span span_along_x(const polygon_mesh &mesh, const polygon &shape) {
  auto ends = std::minmax_element(shape.corners, shape.corners + shape.corner_count);
  return {mesh.vertices[*ends.first].x, mesh.vertices[*ends.second].x};
}

// Each x at which a polygon begins and which none crosses.
std::vector<float> find_seams(const polygon_mesh &mesh) {
  std::vector<span> spans;
  spans.reserve(mesh.polygon_count);
  for (uint32_t i = 0; i < mesh.polygon_count; i++)
    spans.push_back(span_along_x(mesh, mesh.polygons[i]));
  std::sort(spans.begin(), spans.end(), [](span a, span b) { return a.low < b.low; });
  std::vector<float> seams;
  float reached = -INFINITY;
  for (span next : spans) {
    if (next.low >= reached) seams.push_back(next.low);
    reached = std::max(reached, next.high);
  }
  return seams;
}

float nearest_seam(const std::vector<float> &seams, float x) {
  return *std::min_element(seams.begin(), seams.end(),
                           [x](float a, float b) { return std::fabs(a - x) < std::fabs(b - x); });
}

tiling cut_strips(const polygon_mesh &mesh, const std::vector<float> &seams, float width) {
  float right = mesh.vertices[mesh.vertex_count - 1].x;
  float origin = width < right ? nearest_seam(seams, width) - width : 0;
  std::vector<float> cuts;
  for (int i = 1; origin + i * width < right; i++)
    cuts.push_back(nearest_seam(seams, origin + i * width));

  tiling cut = {origin, width, std::vector<strip>(cuts.size() + 1), {}};
  for (uint32_t i = 0; i < mesh.polygon_count; i++) {
    const polygon &shape = mesh.polygons[i];
    auto next_cut = std::upper_bound(cuts.begin(), cuts.end(), span_along_x(mesh, shape).low);
    cut.homes.push_back(next_cut - cuts.begin());
    strip &home = cut.strips[cut.homes.back()];
    home.polygons.push_back(i);
    home.vertices.insert(home.vertices.end(), shape.corners, shape.corners + shape.corner_count);
  }
  for (strip &part : cut.strips) {
    std::vector<uint32_t> &all = part.vertices;
    std::sort(all.begin(), all.end());
    all.erase(std::unique(all.begin(), all.end()), all.end());
  }
  return cut;
}

bool fits_a_tile(const strip &part) {
  return part.polygons.size() <= MOST_TILE_POLYGONS && part.vertices.size() <= MOST_TILE_VERTICES;
}

tiling choose_tiling(const polygon_mesh &mesh) {
  std::vector<float> seams = find_seams(mesh);
  int plots = static_cast<int>(std::ceil(mesh.vertices[mesh.vertex_count - 1].x / PLOT_SIDE));
  for (int count = 1; count <= plots; count++) {
    int plots_each = (plots + count - 1) / count;
    tiling cut = cut_strips(mesh, seams, plots_each * PLOT_SIDE);
    if (std::all_of(cut.strips.begin(), cut.strips.end(), fits_a_tile)) return cut;
  }
  fail("no strip of the navmesh is small enough for one of Detour's tiles");
}

unsigned short place_in(const std::vector<uint32_t> &sorted, uint32_t index) {
  return std::lower_bound(sorted.begin(), sorted.end(), index) - sorted.begin();
}

unsigned short describe_neighbour(const tiling &cut, uint32_t home, uint32_t neighbour) {
  if (neighbour == NO_NEIGHBOUR) return WALL;
  if (cut.homes[neighbour] != home) return cut.homes[neighbour] < home ? TO_WEST : TO_EAST;
  return place_in(cut.strips[home].polygons, neighbour);
}

// For each polygon, its corners and then its neighbours.
std::vector<unsigned short> describe_polygons(const polygon_mesh &mesh, const tiling &cut,
                                              uint32_t home) {
  const strip &part = cut.strips[home];
  std::vector<unsigned short> rows(part.polygons.size() * 2 * MOST_CORNERS, NO_CORNER);
  for (size_t i = 0; i < part.polygons.size(); i++) {
    const polygon &shape = mesh.polygons[part.polygons[i]];
    unsigned short *row = &rows[i * 2 * MOST_CORNERS];
    for (uint32_t j = 0; j < shape.corner_count; j++) {
      row[j] = place_in(part.vertices, shape.corners[j]);
      row[MOST_CORNERS + j] = describe_neighbour(cut, home, shape.neighbours[j]);
    }
  }
  return rows;
}

std::vector<float> list_vertices(const polygon_mesh &mesh, const strip &part) {
  std::vector<float> floats;
  for (uint32_t index : part.vertices)
    floats.insert(floats.end(), {mesh.vertices[index].x, 0, mesh.vertices[index].y});
  return floats;
}

// Also sets the tile's bounds, and the size of a step.
std::vector<unsigned short> quantise(const std::vector<float> &floats,
                                     dtNavMeshCreateParams &tile) {
  dtVcopy(tile.bmin, floats.data());
  dtVcopy(tile.bmax, floats.data());
  for (size_t i = 0; i < floats.size(); i += 3) {
    dtVmin(tile.bmin, &floats[i]);
    dtVmax(tile.bmax, &floats[i]);
  }
  tile.cs = tile.ch =
      std::max(tile.bmax[0] - tile.bmin[0], tile.bmax[2] - tile.bmin[2]) / TREE_STEPS;
  std::vector<unsigned short> steps(floats.size());
  for (size_t i = 0; i < floats.size(); i++)
    steps[i] = std::lround((floats[i] - tile.bmin[i % 3]) / tile.cs);
  return steps;
}

// Detour's builder takes only quantised vertices. They serve for its tree, and the true ones are
// then written over the copy that follows the tile's header.
void add_tile(dtNavMesh &navmesh, const polygon_mesh &mesh, const tiling &cut, uint32_t home) {
  const strip &part = cut.strips[home];
  dtNavMeshCreateParams tile = {};
  std::vector<float> floats = list_vertices(mesh, part);
  std::vector<unsigned short> steps = quantise(floats, tile);
  std::vector<unsigned short> rows = describe_polygons(mesh, cut, home);
  std::vector<unsigned short> flags(part.polygons.size(), 1);
  std::vector<unsigned char> areas(part.polygons.size(), 0);
  tile.verts = steps.data();
  tile.vertCount = static_cast<int>(part.vertices.size());
  tile.polys = rows.data();
  tile.polyFlags = flags.data();
  tile.polyAreas = areas.data();
  tile.polyCount = static_cast<int>(part.polygons.size());
  tile.nvp = MOST_CORNERS;
  tile.tileX = static_cast<int>(home);
  tile.walkableHeight = tile.walkableClimb = 1;
  tile.buildBvTree = true;

  unsigned char *data;
  int size;
  if (!dtCreateNavMeshData(&tile, &data, &size)) fail("Detour cannot build tile %u", home);
  std::copy(floats.begin(), floats.end(),
            reinterpret_cast<float *>(data + dtAlign4(sizeof(dtMeshHeader))));
  if (dtStatusFailed(navmesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)))
    fail("Detour refuses tile %u", home);
}

void build_navmesh(dtNavMesh &navmesh, const polygon_mesh &mesh) {
  tiling cut = choose_tiling(mesh);
  dtNavMeshParams grid = {};
  grid.orig[0] = cut.origin;
  grid.tileWidth = cut.width;
  for (uint32_t i = 0; i < mesh.vertex_count; i++)
    grid.tileHeight = std::max(grid.tileHeight, mesh.vertices[i].y);
  grid.maxTiles = static_cast<int>(cut.strips.size());
  grid.maxPolys = MOST_TILE_POLYGONS;
  if (dtStatusFailed(navmesh.init(&grid))) fail("Detour refuses %d tiles", grid.maxTiles);
  for (uint32_t i = 0; i < cut.strips.size(); i++)
    if (!cut.strips[i].polygons.empty()) add_tile(navmesh, mesh, cut, i);
}

// The ends of a query are on the mesh, so the box need only cover the rounding of the tree.
dtPolyRef find_polygon(const path_peer &self, lurk_vec3 near, float point[3]) {
  const float centre[3] = {near.x, 0, near.y}, reach[3] = {0.05f, 1, 0.05f};
  dtPolyRef found = 0;
  self.query.findNearestPoly(centre, reach, &self.filter, &found, point);
  return found;
}

} // namespace

bool has_path_peer() { return true; }

path_peer *make_path_peer(const polygon_mesh *mesh) {
  auto *self = new path_peer;
  build_navmesh(self->navmesh, *mesh);
  // The pool has a bucket for every four nodes, so this gives each polygon a bucket.
  uint32_t nodes = std::min(4 * mesh->polygon_count, MOST_NODES);
  if (dtStatusFailed(self->query.init(&self->navmesh, static_cast<int>(nodes))))
    fail("Detour refuses a pool of %u nodes", nodes);
  self->corridor.resize(nodes);
  self->points.resize(3 * self->corridor.size());
  return self;
}

void free_path_peer(path_peer *self) { delete self; }

uint32_t count_peer_tiles(const path_peer *self) { return self->navmesh.getMaxTiles(); }

peer_path find_peer_path(path_peer *self, lurk_vec3 from, lurk_vec3 to) {
  peer_path path = {self->points.data(), 0, false, false};
  float start[3], goal[3];
  dtPolyRef first = find_polygon(*self, from, start), last = find_polygon(*self, to, goal);
  if (!first || !last) return path;

  dtPolyRef *corridor = self->corridor.data();
  int room = static_cast<int>(self->corridor.size()), length = 0, corners = 0;
  dtStatus status =
      self->query.findPath(first, last, start, goal, &self->filter, corridor, &length, room);
  path.out_of_nodes = dtStatusDetail(status, DT_OUT_OF_NODES);
  if (dtStatusFailed(status) || corridor[length - 1] != last) return path;

  status = self->query.findStraightPath(start, goal, corridor, length, self->points.data(), nullptr,
                                        nullptr, &corners, room);
  path.complete = status == DT_SUCCESS;
  path.point_count = corners;
  return path;
}
