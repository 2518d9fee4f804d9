#include "agreement.h"

#include "graze.h"

#include <stdlib.h>

static int compare_pairs(const void *left, const void *right) {
  const pair *a = left, *b = right;
  if (a->observer != b->observer) return a->observer < b->observer ? -1 : 1;
  return (a->target > b->target) - (a->target < b->target);
}

static void excuse(agreement *self, pair who, const char *seer) {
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

void check_pairs(agreement *self, pair_list *peers) {
  pair_list a = list_our_pairs(self->lurk);
  sort_pairs(&a);
  sort_pairs(peers);
  for (uint32_t i = 0, j = 0; i < a.count || j < peers->count; self->pairs_checked++) {
    int order = i == a.count        ? 1
                : j == peers->count ? -1
                                    : compare_pairs(&a.items[i], &peers->items[j]);
    if (order < 0) excuse(self, a.items[i], "Lurk");
    if (order > 0) excuse(self, peers->items[j], "the peer");
    i += order <= 0;
    j += order >= 0;
  }
  free(a.items);
}
