#include "dungeon.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <math.h>
#include <stdlib.h>

#define EYE_HEIGHT 1.6f
#define SHORTEST_LINE 1.0f
#define LONGEST_LINE 30.0f
#define STEEPEST_FLOOR 45 // Degrees.

// One copy of the mesh, and how the copies are laid out.
typedef struct tiling {
  mesh tile;
  float width, depth;
  int side;
  float *floor_sums; // For each triangle, the area of the floors up to and including it.
} tiling;

void get_triangle(const mesh *surface, uint32_t index, lurk_vec3 corners[3]) {
  for (int i = 0; i < 3; i++) corners[i] = surface->points[surface->indices[3 * index + i]];
}

static void append_part(mesh *whole, const struct aiMesh *part) {
  for (unsigned i = 0; i < part->mNumFaces; i++) {
    const struct aiFace *face = &part->mFaces[i];
    if (face->mNumIndices != 3) continue;
    whole->indices = grow(whole->indices, whole->triangle_count, 3 * sizeof *whole->indices);
    uint32_t *corners = &whole->indices[3 * whole->triangle_count++];
    for (int j = 0; j < 3; j++) corners[j] = whole->point_count + face->mIndices[j];
  }
  for (unsigned i = 0; i < part->mNumVertices; i++) {
    struct aiVector3D point = part->mVertices[i];
    whole->points = grow(whole->points, whole->point_count, sizeof *whole->points);
    whole->points[whole->point_count++] = lurk_xyz(point.x, point.y, point.z);
  }
}

static mesh read_mesh(const char *path) {
  const struct aiScene *scene =
      aiImportFile(path, aiProcess_Triangulate | aiProcess_JoinIdenticalVertices);
  if (!scene) fail("%s: %s", path, aiGetErrorString());
  mesh whole = {0};
  for (unsigned i = 0; i < scene->mNumMeshes; i++) append_part(&whole, scene->mMeshes[i]);
  aiReleaseImport(scene);
  if (!whole.triangle_count || !whole.point_count) fail("%s has no triangles", path);
  return whole;
}

static lurk_vec3 minus(lurk_vec3 a, lurk_vec3 b) {
  return lurk_xyz(a.x - b.x, a.y - b.y, a.z - b.z);
}

static float length(lurk_vec3 v) { return sqrtf(v.x * v.x + v.y * v.y + v.z * v.z); }

// Zero unless the triangle faces upwards.
static float floor_area(const mesh *surface, uint32_t index) {
  lurk_vec3 corners[3];
  get_triangle(surface, index, corners);
  lurk_vec3 u = minus(corners[1], corners[0]), v = minus(corners[2], corners[0]);
  lurk_vec3 normal = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
  bool is_floor = normal.y > length(normal) * cos(STEEPEST_FLOOR * RADIANS_PER_DEGREE);
  return is_floor ? length(normal) / 2 : 0;
}

static tiling make_tiling(const char *path, int side) {
  tiling self = {.tile = read_mesh(path), .side = side};
  lurk_vec3 low = self.tile.points[0], high = low;
  for (uint32_t i = 0; i < self.tile.point_count; i++) {
    lurk_vec3 point = self.tile.points[i];
    low = lurk_xyz(fminf(low.x, point.x), 0, fminf(low.z, point.z));
    high = lurk_xyz(fmaxf(high.x, point.x), 0, fmaxf(high.z, point.z));
  }
  self.width = high.x - low.x;
  self.depth = high.z - low.z;
  self.floor_sums = allocate(self.tile.triangle_count, sizeof *self.floor_sums);
  float sum = 0;
  for (uint32_t i = 0; i < self.tile.triangle_count; i++)
    self.floor_sums[i] = sum += floor_area(&self.tile, i);
  if (sum == 0) fail("%s has no floor", path);
  return self;
}

static lurk_vec3 in_copy(const tiling *self, lurk_vec3 point, int column, int row) {
  return lurk_xyz(point.x + column * self->width, point.y, point.z + row * self->depth);
}

static mesh lay_copies(const tiling *self) {
  const mesh *tile = &self->tile;
  int copies = self->side * self->side;
  mesh all = {.points = allocate(copies, tile->point_count * sizeof *all.points),
              .indices = allocate(copies, tile->triangle_count * sizeof *all.indices * 3)};
  for (int copy = 0; copy < copies; copy++) {
    for (uint32_t i = 0; i < 3 * tile->triangle_count; i++)
      all.indices[3 * all.triangle_count + i] = all.point_count + tile->indices[i];
    all.triangle_count += tile->triangle_count;
    for (uint32_t i = 0; i < tile->point_count; i++)
      all.points[all.point_count++] =
          in_copy(self, tile->points[i], copy % self->side, copy / self->side);
  }
  return all;
}

// Each floor is as likely as it is large.
static uint32_t random_floor(const tiling *self, uint64_t *random) {
  uint32_t low = 0, high = self->tile.triangle_count - 1;
  float area = random_between(random, 0, self->floor_sums[high]);
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (self->floor_sums[middle] > area)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

static lurk_vec3 random_point(const tiling *self, int column, int row, uint64_t *random) {
  lurk_vec3 corners[3];
  get_triangle(&self->tile, random_floor(self, random), corners);
  lurk_vec3 u = minus(corners[1], corners[0]), v = minus(corners[2], corners[1]);
  float s = sqrtf(random_between(random, 0, 1)), t = s * random_between(random, 0, 1);
  lurk_vec3 point = {corners[0].x + s * u.x + t * v.x, corners[0].y + s * u.y + t * v.y,
                     corners[0].z + s * u.z + t * v.z};
  point.y += EYE_HEIGHT;
  return in_copy(self, point, column, row);
}

// A copy is wider than the longest line, so a target lies in the eye's copy or in a neighbour.
static lurk_vec3 random_target(const tiling *self, lurk_vec3 eye, int column, int row,
                               uint64_t *random) {
  for (;;) {
    int i = column - 1 + (int)random_below(random, 3), j = row - 1 + (int)random_below(random, 3);
    if (i < 0 || j < 0 || i >= self->side || j >= self->side) continue;
    lurk_vec3 target = random_point(self, i, j, random);
    float distance = length(minus(target, eye));
    if (distance >= SHORTEST_LINE && distance <= LONGEST_LINE) return target;
  }
}

dungeon make_dungeon(const char *path, int side, uint32_t eyes) {
  uint64_t random = 3;
  tiling copies = make_tiling(path, side);
  dungeon self = {.surface = lay_copies(&copies),
                  .lines = allocate(eyes, LINES_PER_EYE * sizeof *self.lines)};
  for (uint32_t i = 0; i < eyes; i++) {
    int column = (int)random_below(&random, side), row = (int)random_below(&random, side);
    lurk_vec3 eye = random_point(&copies, column, row, &random);
    for (int j = 0; j < LINES_PER_EYE; j++)
      self.lines[self.line_count++] =
          (lurk_line){eye, random_target(&copies, eye, column, row, &random)};
  }
  free(copies.tile.points);
  free(copies.tile.indices);
  free(copies.floor_sums);
  return self;
}

void free_dungeon(dungeon *self) {
  free(self->surface.points);
  free(self->surface.indices);
  free(self->lines);
}
