// A crowd of allies with no senses, each of whom walks to one random goal after another.
#include "ours.h"
#include "report.h"
#include "samples.h"

#include <math.h>
#include <stdlib.h>

#define GOAL_RANGE 30.0f
#define NEAR_ENOUGH 0.5f
#define MOST_WAIT 30 // Ticks, for 99% of paths.

// Everyone sets off at once. After two walks or so, arrivals are spread evenly over the ticks.
enum { WARM_UP_TICKS = 1200 };

typedef struct order {
  uint32_t actor; // Its index.
  uint32_t tick;  // In which it was given.
  lurk_vec3 goal;
} order;

typedef struct walkers {
  ours *lurk;
  order *due;     // To give in the next tick.
  order *waiting; // Given, and still without a path.
  uint32_t due_count, waiting_count;
  uint32_t tick;
  uint64_t seed;
  // Since the count began.
  samples waits; // In ticks: 1 for a path that comes in the step after its order.
  uint64_t allocations;
  uint32_t arrivals, blocks;
} walkers;

static void choose_goal(walkers *self, uint32_t actor, lurk_vec3 from) {
  lurk_world *world = self->lurk->world;
  order *next = &self->due[self->due_count++];
  *next = (order){actor, self->tick,
                  random_ground(world, self->lurk->actors[actor], from, GOAL_RANGE, self->seed++)};
}

static void add_walker(walkers *self, lurk_id navmesh, uint32_t index) {
  lurk_world *world = self->lurk->world;
  lurk_actor_def body = lurk_default_actor(world);
  body.user = index;
  body.radius = BODY_RADIUS;
  body.team = 1;
  body.position = nearest_ground(world, navmesh, self->lurk->people.positions[index]);
  must(world, lurk_add_actor(world, &body, &self->lurk->actors[index]));
  choose_goal(self, index, body.position);
}

static walkers make_walkers(const crowd_setup *setup, lurk_simd simd) {
  walkers self = {.lurk = make_our_level(setup, simd, 1)};
  const crowd *people = &self.lurk->people;
  self.due = allocate(people->count, sizeof *self.due);
  self.waiting = allocate(people->count, sizeof *self.waiting);
  lurk_id navmesh =
      bake_level(self.lurk->world, people->map.columns, people->map.rows, BODY_RADIUS);
  for (uint32_t i = 0; i < people->count; i++) add_walker(&self, navmesh, i);
  return self;
}

static void free_walkers(walkers *self) {
  free_ours(self->lurk);
  free(self->due);
  free(self->waiting);
  free(self->waits.items);
}

static bool is_planning(const walkers *self, order given) {
  lurk_intent intent;
  must(self->lurk->world,
       lurk_get_intent(self->lurk->world, self->lurk->actors[given.actor], &intent));
  return intent.progress == LURK_PROGRESS_PLANNING;
}

static void note_deliveries(walkers *self) {
  for (uint32_t i = 0; i < self->due_count; i++)
    self->waiting[self->waiting_count++] = self->due[i];
  self->due_count = 0;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < self->waiting_count; i++) {
    order given = self->waiting[i];
    if (is_planning(self, given))
      self->waiting[kept++] = given;
    else
      add_sample(&self->waits, self->tick - given.tick);
  }
  self->waiting_count = kept;
}

static void order_and_step(void *context) {
  walkers *self = context;
  ours *lurk = self->lurk;
  uint64_t before = lurk->allocations;
  for (uint32_t i = 0; i < self->due_count; i++) {
    order next = self->due[i];
    must(lurk->world, lurk_go_to(lurk->world, lurk->actors[next.actor], next.goal, NEAR_ENOUGH));
  }
  step_world(lurk->world);
  self->allocations += lurk->allocations - before;
  self->tick++;
}

// The game's part, which is not timed: a new goal for each who has arrived or given up.
static void follow_up(void *context) {
  walkers *self = context;
  note_deliveries(self);
  lurk_event event;
  for (uint32_t i = 0; lurk_get_events(self->lurk->world, i, &event, 1); i++) {
    if (event.type != LURK_EVENT_ARRIVED && event.type != LURK_EVENT_BLOCKED) continue;
    self->arrivals += event.type == LURK_EVENT_ARRIVED;
    self->blocks += event.type == LURK_EVENT_BLOCKED;
    choose_goal(self, (uint32_t)event.actor_user, event.at);
  }
}

static double time_tick(walkers *self) {
  double ms = time_ticks((side){NULL, order_and_step, self}, 1);
  follow_up(self);
  return ms;
}

static void begin_count(walkers *self) {
  clear_samples(&self->waits);
  self->allocations = self->arrivals = self->blocks = 0;
}

// The oldest orders come first in the list.
static bool first_orders_wait(const walkers *self) {
  return self->tick == 0 || (self->waiting_count && self->waiting[0].tick == 0);
}

typedef struct rush {
  uint32_t ticks; // Until all of the first orders had their paths.
  double slowest_ms;
} rush;

static rush warm_up(walkers *self) {
  rush start = {0};
  while (self->tick < WARM_UP_TICKS) {
    bool rushing = first_orders_wait(self);
    double ms = time_tick(self);
    if (rushing) start = (rush){self->tick, fmax(start.slowest_ms, ms)};
  }
  begin_count(self);
  return start;
}

static void report_walking(const workload *work, walkers *self, samples *times, rush start) {
  double median = percentile(times, 50), slow = percentile(times, 99);
  report_figure(work, slow / median, AT_MOST,
                "times the median tick at the 99th percentile: %.2f ms and %.2f ms; %u actors, "
                "%u arrivals and %u blocked in %u ticks",
                median, slow, self->lurk->people.count, self->arrivals, self->blocks, times->count);
  // Orders that still wait count with the ticks that they have waited so far.
  for (uint32_t i = 0; i < self->waiting_count; i++)
    add_sample(&self->waits, self->tick - self->waiting[i].tick);
  report_figure(&(workload){.name = "walking-waits", .target = MOST_WAIT, .also = true},
                percentile(&self->waits, 99), AT_MOST,
                "ticks for 99%% of paths, and %.0f for half; when all ask at once, %u ticks of at "
                "most %.2f ms",
                percentile(&self->waits, 50), start.ticks, start.slowest_ms);
  report_figure(&(workload){.name = "walking-allocs", .also = true}, (double)self->allocations,
                AT_MOST, "in %u steady steps", times->count);
}

void measure_walking(const workload *work, const options *chosen) {
  walkers self = make_walkers(work->setup, chosen->simd);
  rush start = warm_up(&self);
  race_plan plan = plan_race(work, chosen);
  uint32_t ticks = chosen->solo_ticks ? chosen->solo_ticks : plan.runs * plan.ticks;
  samples times = {0};
  for (uint32_t i = 0; i < ticks; i++) add_sample(&times, time_tick(&self));
  report_walking(work, &self, &times, start);
  free(times.items);
  free_walkers(&self);
}
