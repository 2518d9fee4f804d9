#include "peer_level.h"

#include <stdlib.h>

#define HALF_HEIGHT 1.0f

typedef struct quad {
  lurk_vec3 corners[4];
} quad;

typedef struct quad_list {
  quad *items;
  uint32_t count;
} quad_list;

static quad raise_edge(lurk_vec3 a, lurk_vec3 b) {
  return (quad){{{a.x, a.y, -HALF_HEIGHT},
                 {b.x, b.y, -HALF_HEIGHT},
                 {b.x, b.y, HALF_HEIGHT},
                 {a.x, a.y, HALF_HEIGHT}}};
}

static void raise_box(const box *shape, quad sides[4]) {
  lurk_vec3 corners[4];
  get_corners(shape, corners);
  for (int i = 0; i < 4; i++) sides[i] = raise_edge(corners[i], corners[(i + 1) % 4]);
}

static void add_quad(quad_list *quads, quad item) {
  quads->items = grow(quads->items, quads->count, sizeof item);
  quads->items[quads->count++] = item;
}

// Whether a grid line has wall on one side and floor on the other, at this tile along it.
static bool is_outline(const level *map, bool along_x, int line, int tile) {
  return along_x ? is_wall(map, tile, line - 1) != is_wall(map, tile, line)
                 : is_wall(map, line - 1, tile) != is_wall(map, line, tile);
}

// The outline alone, in the longest straight runs, spares the peer every hidden face.
static void add_outline(quad_list *quads, const level *map, bool along_x) {
  int lines = along_x ? map->rows : map->columns, length = along_x ? map->columns : map->rows;
  for (int line = 1; line < lines; line++)
    for (int end = 0; end < length; end++) {
      int start = end;
      while (is_outline(map, along_x, line, end)) end++;
      if (end == start) continue;
      add_quad(quads, along_x ? raise_edge(lurk_xy(start, line), lurk_xy(end, line))
                              : raise_edge(lurk_xy(line, start), lurk_xy(line, end)));
    }
}

static void add_boxes(quad_list *quads, const box *boxes, uint32_t first, uint32_t end) {
  for (uint32_t i = first; i < end; i++) {
    quad sides[4];
    raise_box(&boxes[i], sides);
    for (int j = 0; j < 4; j++) add_quad(quads, sides[j]);
  }
}

static RTCGeometry attach_quads(RTCDevice device, RTCScene scene, const quad_list *quads) {
  uint32_t point_count = 4 * quads->count;
  uint32_t *indices = allocate(point_count, sizeof *indices);
  for (uint32_t i = 0; i < point_count; i++) indices[i] = i;
  RTCGeometry geometry = add_faces(device, scene, (const lurk_vec3 *)quads->items, point_count,
                                   indices, quads->count, 4);
  free(indices);
  return geometry;
}

static void add_movers(peer_level *self, const crowd *people) {
  quad_list quads = {0};
  add_boxes(&quads, people->map.crates, 0, people->setup.moving_crates);
  self->movers = attach_quads(self->device, self->everything, &quads);
  rtcSetGeometryBuildQuality(self->movers, RTC_BUILD_QUALITY_REFIT);
  rtcCommitGeometry(self->movers);
  free(quads.items);
}

peer_level make_peer_level(const crowd *people) {
  const level *map = &people->map;
  uint32_t moving = people->setup.moving_crates;
  peer_level self = {.device = open_embree()};
  self.walls = make_scene(self.device, false);
  self.everything = make_scene(self.device, moving > 0);

  quad_list quads = {0};
  add_outline(&quads, map, true);
  add_outline(&quads, map, false);
  attach_quads(self.device, self.walls, &quads);
  add_boxes(&quads, map->crates, moving, map->crate_count);
  attach_quads(self.device, self.everything, &quads);
  free(quads.items);
  if (moving) add_movers(&self, people);

  rtcCommitScene(self.walls);
  rtcCommitScene(self.everything);
  return self;
}

void free_peer_level(peer_level *self) {
  rtcReleaseScene(self->everything);
  rtcReleaseScene(self->walls);
  rtcReleaseDevice(self->device);
}

void update_peer_level(peer_level *self, const crowd *people) {
  if (!self->movers) return;
  quad *sides = rtcGetGeometryBufferData(self->movers, RTC_BUFFER_TYPE_VERTEX, 0);
  for (uint32_t i = 0; i < people->setup.moving_crates; i++)
    raise_box(&people->map.crates[i], &sides[4 * i]);
  rtcUpdateGeometryBuffer(self->movers, RTC_BUFFER_TYPE_VERTEX, 0);
  rtcCommitGeometry(self->movers);
  rtcCommitScene(self->everything);
}
