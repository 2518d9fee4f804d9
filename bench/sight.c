// The sight workloads: Lurk's whole step against a peer that finds the visible pairs.
#include "graze.h"
#include "ours.h"
#include "peer.h"
#include "report.h"

#include <stdlib.h>

typedef struct contest {
  ours *lurk;
  peer *rival;
  uint64_t pairs_checked;
  uint32_t grazes;
} contest;

static int compare_pairs(const void *left, const void *right) {
  const pair *a = left, *b = right;
  if (a->observer != b->observer) return a->observer < b->observer ? -1 : 1;
  return (a->target > b->target) - (a->target < b->target);
}

static void excuse(contest *self, pair who, const char *seer) {
  const crowd *people = &self->lurk->people;
  if (sight_grazes(people, who)) {
    self->grazes++;
    return;
  }
  lurk_world *world = self->lurk->world;
  const lurk_id *actors = self->lurk->actors;
  lurk_explanation why;
  must(world, lurk_why(world, actors[who.observer], actors[who.target], &why));
  lurk_vec3 eye = people->positions[who.observer], target = people->positions[who.target];
  fail("in tick %u only %s finds that actor %u at (%.9g, %.9g) sees actor %u at (%.9g, %.9g), "
       "and it is no graze. Lurk says: %s",
       people->tick, seer, who.observer, eye.x, eye.y, who.target, target.x, target.y, why.text);
}

static void sort_pairs(pair_list *pairs) {
  if (pairs->count) qsort(pairs->items, pairs->count, sizeof *pairs->items, compare_pairs);
}

static void check_agreement(void *context) {
  contest *self = context;
  pair_list a = list_our_pairs(self->lurk), *b = get_peer_pairs(self->rival);
  sort_pairs(&a);
  sort_pairs(b);
  for (uint32_t i = 0, j = 0; i < a.count || j < b->count; self->pairs_checked++) {
    int order = i == a.count ? 1 : j == b->count ? -1 : compare_pairs(&a.items[i], &b->items[j]);
    if (order < 0) excuse(self, a.items[i], "Lurk");
    if (order > 0) excuse(self, b->items[j], "the peer");
    i += order <= 0;
    j += order >= 0;
  }
  free(a.items);
}

static void race_peer(const workload *work, const options *chosen, ours *lurk) {
  contest self = {.lurk = lurk, .rival = make_peer(work->setup, lurk->people.tick)};
  race_plan plan = plan_race(work, chosen);
  plan.check = check_agreement;
  plan.context = &self;
  race_result times = race(our_side(lurk), peer_side(self.rival), plan);
  report_race(work, get_peer_name(self.rival), times,
              "%u actors, %u rays, %u visible pairs, %u events; %llu pairs checked, %u grazes",
              lurk->people.count, count_peer_rays(self.rival), get_peer_pairs(self.rival)->count,
              lurk_count_events(lurk->world), (unsigned long long)self.pairs_checked, self.grazes);
  free_peer(self.rival);
}

void race_sight(const workload *work, const options *chosen) {
  const crowd_setup *setup = work->setup;
  if (setup->map && !find_level(setup->map)) {
    report_missing_level(work, setup->map);
    return;
  }
  ours *lurk = make_ours(setup, chosen->simd, 1);
  if (chosen->solo_ticks)
    report_solo(work, chosen, our_side(lurk));
  else
    race_peer(work, chosen, lurk);
  free_ours(lurk);
}
