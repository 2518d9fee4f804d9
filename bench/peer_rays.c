#include "peer_rays.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { TRIALS = 7 };

static void trace_1(ray_peer *self) {
  for (uint32_t i = 0; i < self->level->line_count; i++) {
    lurk_vec3 from = self->level->lines[i].from, to = self->level->lines[i].to;
    struct RTCRay ray = {.org_x = from.x, .org_y = from.y, .org_z = from.z, .tfar = 1, .mask = ~0u};
    ray.dir_x = to.x - from.x;
    ray.dir_y = to.y - from.y;
    ray.dir_z = to.z - from.z;
    OCCLUDE_ONE(self->scene, &self->query, &ray);
    self->clear[i] = ray.tfar >= 0;
  }
}

// Each size divides LINES_PER_EYE, so every packet is full and has one origin.
#define DEFINE_TRACE(size)                                                                         \
  static void trace_##size(ray_peer *self) {                                                       \
    _Alignas(64) int valid[size];                                                                  \
    struct RTCRay##size rays = {0};                                                                \
    for (int i = 0; i < (size); i++) valid[i] = -1, rays.mask[i] = ~0u;                            \
    for (uint32_t first = 0; first < self->level->line_count; first += (size)) {                   \
      const lurk_line *lines = &self->level->lines[first];                                         \
      for (int i = 0; i < (size); i++) {                                                           \
        rays.org_x[i] = lines[i].from.x;                                                           \
        rays.org_y[i] = lines[i].from.y;                                                           \
        rays.org_z[i] = lines[i].from.z;                                                           \
        rays.dir_x[i] = lines[i].to.x - lines[i].from.x;                                           \
        rays.dir_y[i] = lines[i].to.y - lines[i].from.y;                                           \
        rays.dir_z[i] = lines[i].to.z - lines[i].from.z;                                           \
        rays.tfar[i] = 1;                                                                          \
      }                                                                                            \
      OCCLUDE_PACKET(size, valid, self->scene, &self->query, &rays);                               \
      for (int i = 0; i < (size); i++) self->clear[first + i] = rays.tfar[i] >= 0;                 \
    }                                                                                              \
  }

DEFINE_TRACE(4)
DEFINE_TRACE(8)
DEFINE_TRACE(16)

typedef struct method {
  const char *name;
  void (*trace)(ray_peer *self);
  bool coherent;
} method;

static const method methods[] = {
    {"single rays", trace_1, false},
    {"packets of 4", trace_4, false},
    {"packets of 8", trace_8, false},
    {"packets of 16", trace_16, false},
    {"coherent packets of 4", trace_4, true},
    {"coherent packets of 8", trace_8, true},
    {"coherent packets of 16", trace_16, true},
};

static void use_method(ray_peer *self, const method *way) {
  self->trace = way->trace;
  self->query = make_ray_query(way->coherent);
  snprintf(self->name, sizeof self->name, EMBREE_NAME ", robust, %s", way->name);
}

static const method *fastest_method(ray_peer *self) {
  const method *best = methods;
  double best_ms = INFINITY;
  for (size_t trial = 0; trial < TRIALS * COUNT_OF(methods); trial++) {
    const method *way = &methods[trial % COUNT_OF(methods)];
    use_method(self, way);
    double ms = time_ticks(ray_peer_side(self), 1);
    if (ms < best_ms) best = way;
    best_ms = fmin(best_ms, ms);
  }
  return best;
}

ray_peer make_ray_peer(const dungeon *level) {
  ray_peer self = {.level = level, .device = open_embree()};
  const mesh *surface = &level->surface;
  self.clear = allocate(level->line_count, sizeof *self.clear);
  self.scene = make_scene(self.device, false);
  add_faces(self.device, self.scene, surface->points, surface->point_count, surface->indices,
            surface->triangle_count, 3);
  rtcCommitScene(self.scene);
  use_method(&self, fastest_method(&self));
  return self;
}

void free_ray_peer(ray_peer *self) {
  rtcReleaseScene(self->scene);
  rtcReleaseDevice(self->device);
  free(self->clear);
}

static void trace(void *context) {
  ray_peer *self = context;
  self->trace(self);
}

side ray_peer_side(ray_peer *self) { return (side){NULL, trace, self}; }
