// What evidence and searches add to a step. These figures have no targets.
#include "ours.h"
#include "report.h"

enum { TRACES = 2000, SEARCHERS_A_MAP = 30, TICKS_A_CLAIM = 60, NOBODYS_LAYER = 1 << 9 };

// Old enough for a map to have all of its cells at once.
#define TRAIL_AGE 20.0f

typedef struct sleuths {
  ours *lurk;
  uint32_t tick;
  bool are_searching;
} sleuths;

// They stand still, and their sensors watch nobody, so that a step has little else to do.
static sleuths make_sleuths(const crowd_setup *setup, lurk_simd simd) {
  sleuths self = {.lurk = make_our_level(setup, simd, 1)};
  crowd *people = &self.lurk->people;
  for (uint32_t i = 0; i < people->count; i++) {
    people->traits[i].target_layers = NOBODYS_LAYER;
    self.lurk->actors[i] = add_watcher(self.lurk->world, people, i);
  }
  return self;
}

static void step_sleuths(void *context) {
  sleuths *self = context;
  lurk_world *world = self->lurk->world;
  for (uint32_t i = self->tick++ % TICKS_A_CLAIM;
       self->are_searching && i < self->lurk->people.count; i += TICKS_A_CLAIM) {
    lurk_vec3 place;
    bool found;
    must(world, lurk_claim_search_place(world, self->lurk->actors[i], &place, &found));
  }
  step_world(world);
}

static double time_sleuths(const workload *work, const options *chosen, sleuths *self) {
  return time_fastest((side){NULL, step_sleuths, self}, plan_race(work, chosen));
}

void measure_evidence(const workload *work, const options *chosen) {
  sleuths self = make_sleuths(work->setup, chosen->simd);
  lurk_world *world = self.lurk->world;
  const crowd *people = &self.lurk->people;
  double bare = time_sleuths(work, chosen, &self);
  lurk_vigilance_def vigilance = lurk_default_vigilance(world);
  for (uint32_t i = 0; i < people->count; i++)
    must(world, lurk_set_vigilance(world, self.lurk->actors[i], &vigilance));
  const uint32_t counts[] = {0, 1, TRACES};
  for (uint32_t i = 0, added = 0; i < COUNT_OF(counts); i++) {
    lurk_evidence_def trace = lurk_default_evidence(world);
    for (; added < counts[i]; added++) {
      trace.position = people->positions[added];
      must(world, lurk_add_evidence(world, &trace, NULL));
    }
    report_cost(work, time_sleuths(work, chosen, &self) - bare,
                "ms more a step for %u finders; traces: %u", people->count, added);
  }
  free_ours(self.lurk);
}

// Each team gathers round one actor's place, and searches from there.
static void join_search(sleuths *self, lurk_id navmesh, uint32_t index) {
  lurk_world *world = self->lurk->world;
  lurk_id actor = self->lurk->actors[index];
  uint32_t team = index / SEARCHERS_A_MAP;
  lurk_trail_def trail = lurk_default_trail(world);
  trail.position = nearest_ground(world, navmesh, self->lurk->people.positions[team]);
  trail.age = TRAIL_AGE;
  lurk_actor_def body;
  must(world, lurk_get_actor(world, actor, &body));
  body.team = 1 + team;
  body.position = random_ground(world, navmesh, trail.position, ROOM_PITCH, index);
  must(world, lurk_set_actor(world, actor, &body));
  must(world, lurk_join_search(world, actor, &trail, NULL));
}

void measure_searches(const workload *work, const options *chosen) {
  sleuths self = make_sleuths(work->setup, chosen->simd);
  const crowd *people = &self.lurk->people;
  lurk_id navmesh =
      bake_level(self.lurk->world, people->map.columns, people->map.rows, BODY_RADIUS);
  double bare = time_sleuths(work, chosen, &self);
  for (uint32_t i = 0; i < people->count; i++) join_search(&self, navmesh, i);
  self.are_searching = true;
  report_cost(work, time_sleuths(work, chosen, &self) - bare,
              "ms more a step for %u maps with %d searchers each", people->count / SEARCHERS_A_MAP,
              SEARCHERS_A_MAP);
  free_ours(self.lurk);
}
