#include "loads.h"

#include "support.h"

#define HUGE_LENGTH 1e6f

static lurk_vec3 place_of(const load *self, uint32_t index) {
  if (self->shape <= LOAD_TOUCH_SPOT) return lurk_xy(0, 0);
  bool in_pairs = self->shape == LOAD_FAR_APART;
  uint32_t cell = in_pairs ? index / 2 : index, row = cell / self->side;
  float spacing = in_pairs ? HUGE_LENGTH : LOAD_SPACING;
  return lurk_xy((float)(cell % self->side) * spacing, (float)row * spacing);
}

static void give_senses(const load *self, lurk_id actor, bool is_first) {
  lurk_world *world = self->world;
  load_shape shape = self->shape;
  if (shape != LOAD_TOUCH_SPOT && shape != LOAD_NOISES) {
    lurk_sight_def sight = lurk_default_sight(world);
    sight.fov = 360;
    sight.range = shape == LOAD_HUGE_RANGE && is_first ? HUGE_LENGTH : LOAD_RANGE;
    must(world, lurk_add_sensor(world, actor, &sight, NULL));
  }
  if (shape == LOAD_TOUCH_SPOT || shape == LOAD_FAR_APART) {
    lurk_touch_def touch = lurk_default_touch(world);
    touch.overlaps = true;
    must(world, lurk_set_touch(world, actor, &touch));
  }
  if (shape == LOAD_NOISES || shape == LOAD_FAR_APART) {
    lurk_hearing_def hearing = lurk_default_hearing(world);
    if (shape == LOAD_NOISES && is_first) hearing.sensitivity = 1000;
    must(world, lurk_set_hearing(world, actor, &hearing));
  }
}

static void add_level(load *self) {
  lurk_world *world = self->world;
  lurk_solid_def def = lurk_default_solid(world);
  def.shape = LURK_SHAPE_BOX;
  def.a = lurk_xy(-0.5f, -0.5f);
  def.b = lurk_xy(0.5f, 0.5f);
  for (uint32_t i = 0; i < self->size; i++) {
    lurk_vec3 near = place_of(self, i);
    def.position = lurk_xy(near.x + 2, near.y + 1);
    must(world, lurk_add_solid(world, &def, NULL));
  }
  float end = (float)self->side * LOAD_SPACING;
  const lurk_vec3 fence[] = {lurk_xy(-1, -1), lurk_xy(end, -1), lurk_xy(end, end), lurk_xy(-1, end),
                             lurk_xy(-1, -1)};
  def = lurk_default_solid(world);
  def.shape = LURK_SHAPE_POLYLINE;
  def.points = fence;
  def.point_count = COUNT_OF(fence);
  must(world, lurk_add_solid(world, &def, NULL));
  def = lurk_default_solid(world);
  def.shape = LURK_SHAPE_SEGMENT;
  def.a = fence[0];
  def.b = fence[2];
  must(world, lurk_add_solid(world, &def, &self->wall));
}

load make_load(load_shape shape, uint32_t size, lurk_simd simd) {
  lurk_world_def def = lurk_default_world();
  def.simd = simd;
  load self = {.world = create_world(&def), .shape = shape, .size = size, .side = 1};
  while (self.side * self.side < size) self.side++;
  for (uint32_t i = 0; i < size; i++) {
    lurk_actor_def body = lurk_default_actor(self.world);
    body.position = place_of(&self, i);
    body.team = 1 + i % 2;
    if (shape == LOAD_CAPPED_SPOT) body.max_percepts = LOAD_CAP;
    lurk_id actor;
    must(self.world, lurk_add_actor(self.world, &body, &actor));
    give_senses(&self, actor, i == 0);
  }
  if (shape == LOAD_HUGE_SOLID) add_level(&self);
  return self;
}

// One of them is a whisper.
static void make_noises(const load *self) {
  lurk_noise_def noise = lurk_default_noise(self->world);
  for (uint32_t i = 0; i < self->size; i += 10) {
    noise.position = place_of(self, i);
    noise.radius = i == 0 ? 0.01f : LOAD_RANGE;
    must(self->world, lurk_make_noise(self->world, &noise));
  }
}

void tick_load(void *context) {
  load *self = context;
  if (self->shape == LOAD_NOISES || self->shape == LOAD_FAR_APART) make_noises(self);
  if (self->wall)
    must(self->world,
         lurk_move_solid(self->world, self->wall, lurk_xy(self->ticks % 2 ? 0.5f : -0.5f, 0),
                         (lurk_quat){0, 0, 0, 1}));
  must(self->world, lurk_step(self->world, 1.0 / 60));
  self->ticks++;
}
