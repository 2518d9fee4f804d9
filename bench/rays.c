// The rays-3d workload: a batch of lines through a large mesh.
#include "graze.h"
#include "peer_rays.h"
#include "report.h"

#include <stdlib.h>

enum { COPIES_A_SIDE = 7, EYES = 100000 / LINES_PER_EYE };

typedef struct our_rays {
  dungeon level;
  lurk_world *world;
  bool *clear;
} our_rays;

static our_rays make_our_rays(const char *path, lurk_simd simd) {
  our_rays self = {.level = make_dungeon(path, COPIES_A_SIDE, EYES)};
  self.clear = allocate(self.level.line_count, sizeof *self.clear);
  lurk_world_def def = lurk_default_world();
  def.space = LURK_3D;
  def.simd = simd;
  self.world = create_world(&def);

  lurk_solid_def solid = lurk_default_solid(self.world);
  solid.shape = LURK_SHAPE_MESH;
  solid.points = self.level.surface.points;
  solid.point_count = self.level.surface.point_count;
  solid.indices = self.level.surface.indices;
  solid.triangle_count = self.level.surface.triangle_count;
  must(self.world, lurk_add_solid(self.world, &solid, NULL));
  return self;
}

static void test_lines(void *context) {
  our_rays *self = context;
  must(self->world,
       lurk_test_lines(self->world, self->level.lines, self->level.line_count, NULL, self->clear));
}

// Fails on any difference that is not a graze.
static uint32_t count_grazes(const our_rays *self, const ray_peer *rival) {
  uint32_t grazes = 0;
  for (uint32_t i = 0; i < self->level.line_count; i++) {
    if (self->clear[i] == rival->clear[i]) continue;
    lurk_line line = self->level.lines[i];
    if (!line_grazes(&self->level.surface, line))
      fail("only %s finds line %u, from (%.9g, %.9g, %.9g) to (%.9g, %.9g, %.9g), clear, and it is "
           "no graze",
           self->clear[i] ? "Lurk" : "the peer", i, line.from.x, line.from.y, line.from.z,
           line.to.x, line.to.y, line.to.z);
    grazes++;
  }
  return grazes;
}

static void race_peer(const workload *work, const options *chosen, our_rays *self) {
  ray_peer rival = make_ray_peer(&self->level);
  race_result times =
      race((side){NULL, test_lines, self}, ray_peer_side(&rival), plan_race(work, chosen));
  uint32_t grazes = count_grazes(self, &rival), count = self->level.line_count, clear = 0;
  for (uint32_t i = 0; i < count; i++) clear += self->clear[i];
  report_race(work, rival.name, times,
              "%u triangles, %u rays, %u clear, %.0f against %.0f ns each; all checked, %u grazes",
              self->level.surface.triangle_count, count, clear, times.first_ms * 1e6 / count,
              times.second_ms * 1e6 / count, grazes);
  free_ray_peer(&rival);
}

void race_rays(const workload *work, const options *chosen) {
  const char *path = find_level(work->setup);
  if (!path) {
    report_missing_level(work, work->setup);
    return;
  }
  our_rays self = make_our_rays(path, chosen->simd);
  if (chosen->solo_ticks)
    report_solo(work, chosen, (side){NULL, test_lines, &self});
  else
    race_peer(work, chosen, &self);
  lurk_destroy_world(self.world);
  free_dungeon(&self.level);
  free(self.clear);
}
