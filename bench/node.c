// `crowd` through the npm package. Node runs bindings/js/bench/race.js, which is sent this
// program's level and poses, and answers each turn with its times and what it found.
#include "agreement.h"
#include "child.h"
#include "report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct node {
  child program;
  crowd people;
} node;

// Both are laid out as race.js has them.
typedef struct turn {
  uint32_t ticks, with_yuka;
} turn;

typedef struct answer {
  double lurk_ms, yuka_ms; // A tick, leaving out the turn's first.
  uint64_t hash;
  uint64_t pair_count; // Yuka's pairs follow.
} answer;

static void send_items(node *self, const void *items, size_t size, size_t count) {
  if (fwrite(items, size, count, self->program.to) != count) fail("Node has stopped");
}

static void receive_items(node *self, void *items, size_t size, size_t count) {
  if (fflush(self->program.to) != 0 ||
      (count && fread(items, size, count, self->program.from) != count))
    fail("Node has stopped");
}

static void send_boxes(node *self, const box *boxes, uint32_t count, float layers) {
  for (const box *at = boxes; at < boxes + count; at++) {
    lurk_quat turned = box_rotation(at);
    float row[] = {at->x, at->y, at->half_width, at->half_depth, turned.z, turned.w, layers};
    send_items(self, row, sizeof row, 1);
  }
}

static void send_poses(node *self) {
  send_items(self, self->people.positions, sizeof(lurk_vec3), self->people.count);
  send_items(self, self->people.facings, sizeof(lurk_vec3), self->people.count);
}

static void send_crowd(node *self) {
  const level *map = &self->people.map;
  const traits *all = self->people.traits;
  uint32_t sizes[] = {map->columns, map->wall_count + map->crate_count, self->people.count};
  float sight[] = {all->range, all->fov};
  send_items(self, sizes, sizeof sizes, 1);
  send_items(self, sight, sizeof sight, 1);
  send_boxes(self, map->walls, map->wall_count, WALL_LAYER);
  send_boxes(self, map->crates, map->crate_count, CRATE_LAYER);
  send_poses(self);
}

static node start_node(const crowd_setup *setup) {
  node self = {start_child((const char *[]){"node", BENCH_PACKAGE "/bench/race.js", NULL}),
               make_crowd(setup)};
  send_crowd(&self);
  return self;
}

static void stop_node(node *self) {
  finish_child(&self->program);
  free_crowd(&self->people);
}

// `lurk` has played these ticks already.
static answer take_turn(node *self, turn next, const ours *lurk, pair_list *pairs) {
  send_items(self, &next, sizeof next, 1);
  for (uint32_t i = 0; i < next.ticks; i++) {
    move_crowd(&self->people);
    send_poses(self);
  }
  answer given;
  receive_items(self, &given, sizeof given, 1);
  pairs->count = 0;
  reserve_pairs(pairs, (uint32_t)given.pair_count);
  pairs->count = (uint32_t)given.pair_count;
  receive_items(self, pairs->items, sizeof *pairs->items, pairs->count);
  uint64_t hash;
  must(lurk->world, lurk_get_hash(lurk->world, &hash));
  if (hash != given.hash) fail("in tick %u the world in Node has another hash", self->people.tick);
  return given;
}

static void race_in_node(const workload *work, const options *chosen, bool with_yuka) {
  if (chosen->solo_ticks || access(BENCH_PACKAGE "/dist/index.js", R_OK) != 0) {
    report_skipped(work, chosen->solo_ticks ? "it has no solo run" : "run make js first");
    return;
  }
  race_plan plan = plan_race(work, chosen);
  ours *lurk = make_ours(work->setup, chosen->simd, 1);
  node other = start_node(work->setup);
  agreement so_far = {.lurk = lurk};
  pair_list pairs = {0};
  race_result best = {INFINITY, INFINITY};
  take_turn(&other, (turn){CROWD_WARM_UP_TICKS, false}, lurk, &pairs);
  for (uint32_t run = 0; run < plan.runs; run++) {
    time_ticks(our_side(lurk), 1);
    double native_ms = time_ticks(our_side(lurk), plan.ticks);
    answer given = take_turn(&other, (turn){plan.ticks + 1, with_yuka}, lurk, &pairs);
    best.first_ms = fmin(best.first_ms, given.lurk_ms);
    best.second_ms = fmin(best.second_ms, with_yuka ? given.yuka_ms : native_ms);
    if (with_yuka) check_pairs(&so_far, &pairs);
  }
  if (with_yuka)
    report_race(work, "A grid and Yuka's Vision, in Node", best,
                "%u actors, %u visible pairs; %llu pairs checked, %u grazes", lurk->people.count,
                pairs.count, (unsigned long long)so_far.pairs_checked, so_far.grazes);
  else
    report_race(work, "Lurk, native", best, "%u actors; the same hash after each of %u turns",
                lurk->people.count, plan.runs);
  free(pairs.items);
  stop_node(&other);
  free_ours(lurk);
}

void race_node(const workload *work, const options *chosen) { race_in_node(work, chosen, false); }
void race_yuka(const workload *work, const options *chosen) { race_in_node(work, chosen, true); }
