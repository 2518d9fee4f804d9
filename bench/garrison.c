// The whole AI: a garrison of stock guards on patrol, and intruders who keep a part of it busy.
#include "garrison.h"

#include "peer.h"
#include "report.h"
#include "samples.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PATROL_RANGE 20.0f
#define INTRUDER_SPEED 4.8f // As in the crowd. A guard's is 3.
#define INTRUDER_RANGE 40.0f
#define LEAST_BUSY_SHARE 0.2
#define MOST_WAIT 30 // Ticks, for 99% of paths.

enum {
  GUARDS = 1,
  INTRUDERS = 2,
  GUARDS_AN_INTRUDER = 200,
  PATROL_POINTS = 3,
  WARM_UP_TICKS = 2400,
  COUNTED_TICKS = 600,
};

static lurk_vec3 random_point(garrison *self, lurk_vec3 from, float range) {
  return random_ground(self->lurk->world, self->navmesh, from, range, self->seed++);
}

static lurk_vec3 home_of(const garrison *self, uint32_t index) {
  return nearest_ground(self->lurk->world, self->navmesh, self->lurk->people.positions[index]);
}

// The stock guard, with the crowd's range and cone.
static lurk_id add_guard_kind(lurk_world *world, const traits *own) {
  lurk_id kind;
  lurk_sight_def sight = lurk_default_sight(world);
  must(world, lurk_add_stock_kind(world, "guard", "guard", &kind));
  must(world, lurk_get_settings(world, kind, &sight));
  sight.range = own->range;
  sight.fov = own->fov;
  must(world, lurk_set_settings(world, kind, &sight));
  return kind;
}

static void add_guard(garrison *self, lurk_id kind, uint32_t index) {
  lurk_world *world = self->lurk->world;
  lurk_spawn_def def = lurk_default_spawn(world);
  def.kind = kind;
  def.user = index;
  def.team = GUARDS;
  def.position = home_of(self, index);
  def.facing = self->lurk->people.facings[index];
  must(world, lurk_spawn(world, &def, &self->lurk->actors[index]));
  lurk_vec3 route[PATROL_POINTS];
  for (uint32_t i = 0; i < PATROL_POINTS; i++)
    route[i] = random_point(self, def.position, PATROL_RANGE);
  must(world, lurk_set_patrol(world, self->lurk->actors[index], route, PATROL_POINTS));
}

// An intruder senses nothing and cannot die.
static lurk_id add_intruder(garrison *self, uint32_t index) {
  lurk_actor_def body = lurk_default_actor(self->lurk->world);
  body.team = INTRUDERS;
  body.speed = INTRUDER_SPEED;
  body.position = random_point(self, home_of(self, index * GUARDS_AN_INTRUDER), PATROL_RANGE);
  lurk_id id;
  must(self->lurk->world, lurk_add_actor(self->lurk->world, &body, &id));
  return id;
}

static garrison muster(const crowd_setup *setup, lurk_simd simd) {
  garrison self = {.lurk = make_our_level(setup, simd, 1)};
  const crowd *people = &self.lurk->people;
  self.navmesh = bake_level(self.lurk->world, people->map.columns, people->map.rows, BODY_RADIUS);
  lurk_id kind = add_guard_kind(self.lurk->world, &people->traits[0]);
  for (uint32_t i = 0; i < people->count; i++) add_guard(&self, kind, i);
  self.intruder_count = people->count / GUARDS_AN_INTRUDER;
  self.intruders = allocate(self.intruder_count, sizeof *self.intruders);
  for (uint32_t i = 0; i < self.intruder_count; i++) self.intruders[i] = add_intruder(&self, i);
  return self;
}

// The game's part, which is not timed: a new goal for each intruder who has none.
static void send_intruders(void *context) {
  garrison *self = context;
  for (uint32_t i = 0; i < self->intruder_count; i++)
    keep_walking(self->lurk->world, self->intruders[i], self->navmesh, INTRUDER_RANGE, &self->seed);
}

static void step(void *context) { step_world(((garrison *)context)->lurk->world); }

side garrison_side(garrison *self) { return (side){send_intruders, step, self}; }

garrison make_garrison(const crowd_setup *setup, lurk_simd simd) {
  garrison self = muster(setup, simd);
  time_ticks(garrison_side(&self), WARM_UP_TICKS);
  self.least_busy = 1;
  return self;
}

void free_garrison(garrison *self) {
  free(self->intruders);
  free_ours(self->lurk);
}

double share_in_state(const garrison *self, const char *name) {
  uint32_t total = 0, count = self->lurk->people.count;
  for (uint32_t i = 0; i < count; i++) {
    const char *state;
    must(self->lurk->world, lurk_get_state(self->lurk->world, self->lurk->actors[i], &state));
    total += strcmp(state, name) == 0;
  }
  return (double)total / count;
}

static void count_busy(void *context) {
  garrison *self = context;
  double busy = share_in_state(self, "chase") + share_in_state(self, "search");
  self->least_busy = fmin(self->least_busy, busy);
  if (busy < LEAST_BUSY_SHARE)
    fail("only %.1f%% of the guards chase or search, which is too easy", 100 * busy);
}

static void report_spread(garrison *self, side guards) {
  samples times = {0};
  waits waiting = {0};
  uint64_t allocations = self->lurk->allocations, planned = 0;
  for (uint32_t i = 0; i < COUNTED_TICKS; i++) {
    lurk_statistics statistics;
    add_sample(&times, time_ticks(guards, 1));
    note_waits(&waiting, self->lurk);
    count_busy(self);
    must(self->lurk->world, lurk_get_statistics(self->lurk->world, &statistics));
    planned += statistics.paths_planned;
  }
  double median = percentile(&times, 50), slow = percentile(&times, 99);
  report_figure(&(workload){.name = "whole-ai-ticks", .target = 2}, slow / median, AT_MOST,
                "times the median tick at the 99th percentile: %.2f ms and %.2f ms; %llu "
                "allocations in %d ticks",
                median, slow, (unsigned long long)(self->lurk->allocations - allocations),
                COUNTED_TICKS);
  report_figure(&(workload){.name = "whole-ai-waits", .target = MOST_WAIT},
                wait_percentile(&waiting, self->lurk, 99), AT_MOST,
                "ticks of standing for 99%% of the paths that guards wait for; %.0f paths a tick",
                (double)planned / COUNTED_TICKS);
  clear_samples(&times);
  clear_samples(&waiting.ended);
  free(waiting.ticks);
}

static void race_peer(const workload *work, const options *chosen, garrison *self, side guards) {
  peer *rival = make_peer(work->setup, 0);
  race_plan plan = plan_race(work, chosen);
  plan.check = count_busy;
  plan.context = self;
  race_result times = race(guards, peer_side(rival), plan);
  report_race(work, get_peer_name(rival), times,
              "%u guards and %u intruders; at least %.0f%% chase or search, and %.0f%% "
              "investigate; %u events",
              self->lurk->people.count, self->intruder_count, 100 * self->least_busy,
              100 * share_in_state(self, "investigate"), lurk_count_events(self->lurk->world));
  free_peer(rival);
}

void race_garrison(const workload *work, const options *chosen) {
  garrison self = make_garrison(work->setup, chosen->simd);
  side guards = garrison_side(&self);
  if (chosen->solo_ticks) {
    report_solo(work, chosen, guards);
  } else {
    race_peer(work, chosen, &self, guards);
    report_spread(&self, guards);
  }
  free_garrison(&self);
}
