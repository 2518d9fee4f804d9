// The sight workloads: Lurk's whole step against a peer that finds the visible pairs.
#include "agreement.h"
#include "peer.h"
#include "report.h"

typedef struct contest {
  agreement so_far;
  peer *rival;
} contest;

static void check_agreement(void *context) {
  contest *self = context;
  check_pairs(&self->so_far, get_peer_pairs(self->rival));
}

static void race_peer(const workload *work, const options *chosen, ours *lurk) {
  contest self = {.so_far.lurk = lurk, .rival = make_peer(work->setup, lurk->people.tick)};
  race_plan plan = plan_race(work, chosen);
  plan.check = check_agreement;
  plan.context = &self;
  race_result times = race(our_side(lurk), peer_side(self.rival), plan);
  report_race(work, get_peer_name(self.rival), times,
              "%u actors, %u rays, %u visible pairs, %u events; %llu pairs checked, %u grazes",
              lurk->people.count, count_peer_rays(self.rival), get_peer_pairs(self.rival)->count,
              lurk_count_events(lurk->world), (unsigned long long)self.so_far.pairs_checked,
              self.so_far.grazes);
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
