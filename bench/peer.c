#include "peer.h"

#include "peer_level.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PACKET = 8, BLOCK = 16, CELL_WIDTH = 4, CELL_DEPTH = 16 };

typedef struct gates {
  float range, range_squared;
  float cone; // cos(fov / 2) times its own magnitude, which spares a square root.
  uint32_t target_layers;
  uint32_t packet; // Which one takes its rays.
} gates;

typedef struct looker {
  gates gates;
  lurk_vec3 eye, facing;
  uint32_t actor;
} looker;

typedef struct packet {
  struct RTCRay8 rays;
  pair pairs[PACKET];
  uint32_t count;
  RTCScene scene;
} packet;

// The actors, sorted by cell. The arrays end with a spare block, so that a block may overrun.
typedef struct grid {
  int columns, rows;
  uint32_t *starts; // Of each cell.
  uint32_t *actors, *layers;
  float *x, *y;
  looker *lookers;
} grid;

struct peer {
  packet packets[2]; // For those whom crates stop, and for those who see through them.
  crowd people;
  peer_level scenes;
  ray_query query;
  gates *gates;
  grid cells;
  pair_list visible;
  uint32_t ray_count;
};

static bool passes(const gates *own, lurk_vec3 facing, float dx, float dy) {
  float squared = dx * dx + dy * dy, ahead = dx * facing.x + dy * facing.y;
  return (int)(squared <= own->range_squared) & (int)(ahead * fabsf(ahead) >= own->cone * squared);
}

static void trace(peer *self, packet *batch) {
  _Alignas(32) int valid[PACKET];
  for (uint32_t i = 0; i < PACKET; i++) {
    valid[i] = i < batch->count ? -1 : 0;
    batch->rays.tfar[i] = 1;
  }
  OCCLUDE_PACKET(8, valid, batch->scene, &self->query, &batch->rays);
  pair_list *visible = &self->visible;
  reserve_pairs(visible, PACKET);
  for (uint32_t i = 0; i < batch->count; i++) {
    visible->items[visible->count] = batch->pairs[i];
    visible->count += batch->rays.tfar[i] >= 0;
  }
  self->ray_count += batch->count;
  batch->count = 0;
}

static void queue_ray(peer *self, packet *batch, pair who, lurk_vec3 eye, float dx, float dy) {
  if (who.observer == who.target) return;
  uint32_t lane = batch->count++;
  batch->rays.org_x[lane] = eye.x;
  batch->rays.org_y[lane] = eye.y;
  batch->rays.dir_x[lane] = dx;
  batch->rays.dir_y[lane] = dy;
  batch->pairs[lane] = who;
  if (batch->count == PACKET) trace(self, batch);
}

static void look_at_targets(peer *self) {
  const crowd *people = &self->people;
  const lurk_vec3 *positions = people->positions;
  uint32_t count = people->count, targets = people->setup.targets;
  for (uint32_t observer = 0; observer < count; observer++) {
    lurk_vec3 eye = positions[observer];
    const gates *own = &self->gates[observer];
    for (uint32_t target = 0; target < targets; target++) {
      float dx = positions[target].x - eye.x, dy = positions[target].y - eye.y;
      if (dx * dx + dy * dy > own->range_squared) continue;
      if (passes(own, people->facings[observer], dx, dy))
        queue_ray(self, &self->packets[own->packet], (pair){observer, target}, eye, dx, dy);
    }
  }
}

static int clamp(int value, int count) {
  if (value < 0) return 0;
  return value < count ? value : count - 1;
}

static int column_of(const grid *cells, float x) {
  return clamp((int)(x / CELL_WIDTH), cells->columns);
}

static int row_of(const grid *cells, float y) { return clamp((int)(y / CELL_DEPTH), cells->rows); }

static int cell_of(const grid *cells, lurk_vec3 at) {
  return row_of(cells, at.y) * cells->columns + column_of(cells, at.x);
}

static void sort_actors(grid *cells, const crowd *people, const gates *all_gates) {
  int cell_count = cells->columns * cells->rows;
  memset(cells->starts, 0, (cell_count + 1) * sizeof *cells->starts);
  for (uint32_t i = 0; i < people->count; i++)
    cells->starts[cell_of(cells, people->positions[i])]++;
  for (int i = 0; i < cell_count; i++) cells->starts[i + 1] += cells->starts[i];
  for (uint32_t i = 0; i < people->count; i++) {
    uint32_t slot = --cells->starts[cell_of(cells, people->positions[i])];
    cells->actors[slot] = i;
    cells->layers[slot] = people->traits[i].layers;
    cells->x[slot] = people->positions[i].x;
    cells->y[slot] = people->positions[i].y;
    cells->lookers[slot] = (looker){all_gates[i], people->positions[i], people->facings[i], i};
  }
}

// A bit for each of a block of slots that passes. Written for the compiler to vectorise.
static uint32_t gate_block(const grid *cells, uint32_t first, const looker *who) {
  const float *x = cells->x + first, *y = cells->y + first;
  const uint32_t *layers = cells->layers + first;
  uint32_t bits = 0;
#pragma omp simd reduction(| : bits)
  for (uint32_t i = 0; i < BLOCK; i++) {
    uint32_t watched = (layers[i] & who->gates.target_layers) != 0;
    bits |= (watched & passes(&who->gates, who->facing, x[i] - who->eye.x, y[i] - who->eye.y)) << i;
  }
  return bits;
}

static void look_at_slots(peer *self, const looker *who, uint32_t first, uint32_t end) {
  const grid *cells = &self->cells;
  packet *batch = &self->packets[who->gates.packet];
  for (; first < end; first += BLOCK) {
    uint32_t bits = gate_block(cells, first, who);
    if (end - first < BLOCK) bits &= (1u << (end - first)) - 1;
    for (; bits; bits &= bits - 1) {
      uint32_t slot = first + __builtin_ctz(bits);
      queue_ray(self, batch, (pair){who->actor, cells->actors[slot]}, who->eye,
                cells->x[slot] - who->eye.x, cells->y[slot] - who->eye.y);
    }
  }
}

// Lookers go in the grid's order, so that the rays of a packet start close together.
static void look_through_grid(peer *self) {
  grid *cells = &self->cells;
  sort_actors(cells, &self->people, self->gates);
  for (uint32_t slot = 0; slot < self->people.count; slot++) {
    const looker *who = &cells->lookers[slot];
    float x = who->eye.x, y = who->eye.y, range = who->gates.range;
    int left = column_of(cells, x - range), right = column_of(cells, x + range);
    for (int row = row_of(cells, y - range), last = row_of(cells, y + range); row <= last; row++) {
      const uint32_t *starts = &cells->starts[row * cells->columns];
      look_at_slots(self, who, starts[left], starts[right + 1]);
    }
  }
}

static void look(void *context) {
  peer *self = context;
  self->visible.count = self->ray_count = 0;
  update_peer_level(&self->scenes, &self->people);
  if (self->people.setup.targets)
    look_at_targets(self);
  else
    look_through_grid(self);
  for (size_t i = 0; i < COUNT_OF(self->packets); i++)
    if (self->packets[i].count) trace(self, &self->packets[i]);
}

static void move(void *context) {
  peer *self = context;
  move_crowd(&self->people);
}

static gates make_gates(const traits *own) {
  double cosine = cos(own->fov / 2 * RADIANS_PER_DEGREE);
  float cone = own->fov < 360 ? (float)(cosine * fabs(cosine)) : -2;
  return (gates){own->range, own->range * own->range, cone, own->target_layers,
                 own->sees_through_crates};
}

static grid make_grid(const crowd *people) {
  grid cells = {.columns = people->map.columns / CELL_WIDTH + 1,
                .rows = people->map.rows / CELL_DEPTH + 1};
  cells.starts = allocate(cells.columns * cells.rows + 1, sizeof *cells.starts);
  cells.actors = allocate(people->count + BLOCK, sizeof *cells.actors);
  cells.layers = allocate(people->count + BLOCK, sizeof *cells.layers);
  cells.x = allocate(people->count + BLOCK, sizeof *cells.x);
  cells.y = allocate(people->count + BLOCK, sizeof *cells.y);
  cells.lookers = allocate(people->count, sizeof *cells.lookers);
  return cells;
}

static packet make_packet(RTCScene scene) {
  packet batch = {.scene = scene};
  memset(batch.rays.mask, 0xFF, sizeof batch.rays.mask);
  return batch;
}

peer *make_peer(const crowd_setup *setup, uint32_t tick) {
  peer *self = aligned_alloc(_Alignof(peer), sizeof *self);
  if (!self) fail("out of memory");
  *self = (peer){.people = make_crowd(setup), .query = make_ray_query(false)};
  while (self->people.tick < tick) move_crowd(&self->people);
  self->scenes = make_peer_level(&self->people);
  self->packets[0] = make_packet(self->scenes.everything);
  self->packets[1] = make_packet(self->scenes.walls);
  self->cells = make_grid(&self->people);
  self->gates = allocate(self->people.count, sizeof *self->gates);
  for (uint32_t i = 0; i < self->people.count; i++)
    self->gates[i] = make_gates(&self->people.traits[i]);
  return self;
}

void free_peer(peer *self) {
  free(self->cells.starts);
  free(self->cells.actors);
  free(self->cells.layers);
  free(self->cells.x);
  free(self->cells.y);
  free(self->cells.lookers);
  free(self->gates);
  free(self->visible.items);
  free_peer_level(&self->scenes);
  free_crowd(&self->people);
  free(self);
}

side peer_side(peer *self) { return (side){move, look, self}; }

const char *get_peer_name(const peer *self) {
  return self->people.setup.targets ? "plain loop + " EMBREE_NAME ", robust, packets of 8"
                                    : "grid + " EMBREE_NAME ", robust, packets of 8";
}

pair_list *get_peer_pairs(peer *self) { return &self->visible; }

uint32_t count_peer_rays(const peer *self) { return self->ray_count; }
