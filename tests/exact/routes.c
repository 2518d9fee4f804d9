// The three ways to learn whether a line is blocked, each held to the oracle in both directions.
#include "hits.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_PRINTED = 4 };

static const char *const route_names[] = {"lurk_test_lines", "lurk_cast_rays", "lurk_step"};

// One route of one world. Each array has an entry for each ray, from the eye and back to it.
typedef struct pass {
  trial *trial;
  tally *total;
  lurk_world *world;
  lurk_simd kernel;
  route route;
  lurk_line *lines[2];
  bool *clear[2];
  lurk_hit *hits[2];
} pass;

static void print_hit(const lurk_hit *hit, const answer *right) {
  printf("  hit solid %" PRIu64 " at %.9g, normal (%g, %g, %g); oracle: solid %d at %.9g to %.9g, "
         "normal (%g, %g, %g)\n",
         hit->solid_user, hit->fraction, hit->normal.x, hit->normal.y, hit->normal.z,
         right->suspects[0], right->earliest, right->latest, right->normal.x, right->normal.y,
         right->normal.z);
}

static void complain(const pass *p, uint64_t *counter, const char *what, int i, int way) {
  ++*counter;
  if (p->total->printed >= MOST_PRINTED) return;
  p->total->printed++;
  const trial *t = p->trial;
  const answer *right = &t->rays[i].truth[way];
  lurk_vec3 from = p->lines[way][i].from, to = p->lines[way][i].to;
  printf("%s: %s from %s with %s, among %d solids and %d fans of %d\n", t->recipe->name, what,
         route_names[p->route], kernel_name(p->kernel), t->level.count, t->fans, t->fan_size);
  printf("  from (%.9g, %.9g, %.9g) to (%.9g, %.9g, %.9g)\n", from.x, from.y, from.z, to.x, to.y,
         to.z);
  if (p->route == ROUTE_RAYS) print_hit(&p->hits[way][i], right);
  bounds box = bound_points((lurk_vec3[]){from, to}, 2, 0);
  if (right->suspect_count) print_solid(&t->level.solids[right->suspects[0]]);
  for (int k = 0, shown = 0; !right->suspect_count && k < t->level.count && shown < 3; k++) {
    if (!bounds_meet(&box, &t->level.solids[k].box)) continue;
    print_solid(&t->level.solids[k]);
    shown++;
  }
}

static lurk_filter_def filter_for(const trial *t, const question *q, int way) {
  lurk_filter_def filter = lurk_default_filter(NULL);
  lurk_id eye = t->actors[q->looker], end = q->target == NOBODY ? LURK_NONE : t->actors[q->target];
  filter.layers = t->fan_layers[q->looker];
  filter.looker = way ? end : eye;
  filter.target = way ? eye : end;
  return filter;
}

static void query_batch(const pass *p, int first, uint32_t count, int way) {
  lurk_filter_def filter = filter_for(p->trial, &p->trial->rays[first].question, way);
  const lurk_filter_def *given = p->trial->recipe->changing ? &filter : NULL;
  const lurk_line *lines = p->lines[way] + first;
  bool *clear = p->clear[way] + first;
  lurk_hit *hits = p->hits[way] + first;
  if (p->route == ROUTE_LINES) {
    must(p->world, lurk_test_lines(p->world, lines, count, given, clear));
    return;
  }
  must(p->world, lurk_cast_rays(p->world, lines, count, given, hits));
  for (uint32_t i = 0; i < count; i++) clear[i] = hits[i].solid == LURK_NONE;
}

static void query(const pass *p) {
  const trial *t = p->trial;
  for (int first = 0, end = 0; first < t->ray_count; first = end) {
    end = first < OWNING_RAYS ? first + 1 : (first / t->fan_size + 1) * t->fan_size;
    for (int way = 0; way < 2; way++) query_batch(p, first, (uint32_t)(end - first), way);
  }
}

static void read_percepts(const pass *p, int actor, lurk_percept *percepts) {
  const trial *t = p->trial;
  uint32_t count = 0;
  must(p->world,
       lurk_get_percepts(p->world, t->actors[actor], percepts, (uint32_t)t->actor_count, &count));
  int way = actor >= t->fans;
  for (uint32_t k = 0; k < count; k++) {
    int i = (way ? actor : (int)percepts[k].target_user) - t->fans;
    int eye = way ? (int)percepts[k].target_user : actor;
    if (i < 0 || i / t->fan_size != eye)
      complain(p, &p->total->faults[p->kernel][ROUTE_STEP].leaks, "an unwatched target", 0, 0);
    else
      p->clear[way][i] = percepts[k].current;
  }
}

static void step(const pass *p) {
  const trial *t = p->trial;
  lurk_percept *percepts = zeroed((size_t)t->actor_count, sizeof *percepts);
  must(p->world, lurk_step(p->world, 1.0 / 60));
  for (int i = 0; i < t->ray_count; i++) p->clear[0][i] = p->clear[1][i] = false;
  for (int actor = 0; actor < t->actor_count; actor++) read_percepts(p, actor, percepts);
  free(percepts);
}

static void check_look(const pass *p, faults *f, int i, int way) {
  const ray *r = &p->trial->rays[i];
  const answer *right = &r->truth[way];
  bool clear = p->clear[way][i];
  f->looks++;
  if (right->blocked == YES && clear) {
    complain(p, &f->leaks, "a leak", i, way);
  } else if (right->blocked == NO && !clear) {
    complain(p, &f->false_blocks, "a false block", i, way);
  } else if (right->blocked == UNSURE && clear == r->reference) {
    complain(p, &f->disagreements, "a disagreement", i, way);
  } else if (p->route == ROUTE_RAYS) {
    const char *fault = fault_in_hit(p->trial, p->lines[way][i], right, &p->hits[way][i]);
    if (fault) complain(p, &f->bad_hits, fault, i, way);
  }
}

static void check_pass(const pass *p) {
  const trial *t = p->trial;
  faults *f = &p->total->faults[p->kernel][p->route];
  bool tried[2] = {p->route != ROUTE_STEP || t->looks[0], p->route != ROUTE_STEP || t->looks[1]};
  for (int i = 0; i < t->ray_count; i++) {
    if (p->kernel == LURK_SIMD_SCALAR && p->route == ROUTE_LINES)
      t->rays[i].reference = !p->clear[0][i];
    for (int way = 0; way < 2; way++)
      if (tried[way]) check_look(p, f, i, way);
    if (tried[0] && tried[1] && p->clear[0][i] != p->clear[1][i])
      complain(p, &f->asymmetries, "an asymmetry", i, 0);
  }
}

void compare_routes(trial *t, tally *total) {
  size_t count = (size_t)t->ray_count;
  lurk_line *lines = zeroed(2 * count, sizeof *lines);
  bool *clear = zeroed(2 * count, sizeof *clear);
  lurk_hit *hits = zeroed(2 * count, sizeof *hits);
  for (size_t i = 0; i < count; i++) {
    lines[i] = t->rays[i].question.line;
    lines[count + i] = (lurk_line){lines[i].to, lines[i].from};
  }
  for (int w = 0; w < t->world_count; w++)
    for (int r = 0; r < ROUTES; r++) {
      pass p = {t,
                total,
                t->worlds[w],
                t->kernels[w],
                (route)r,
                {lines, lines + count},
                {clear, clear + count},
                {hits, hits + count}};
      (r == ROUTE_STEP ? step : query)(&p);
      check_pass(&p);
    }
  free(lines);
  free(clear);
  free(hits);
}

uint64_t count_faults(const tally *total) {
  uint64_t sum = 0;
  for (int kernel = 0; kernel < COUNT_OF(total->faults); kernel++)
    for (int r = 0; r < ROUTES; r++) {
      const faults *f = &total->faults[kernel][r];
      sum += f->leaks + f->false_blocks + f->asymmetries + f->bad_hits + f->disagreements;
    }
  return sum;
}

void print_tally(const tally *total) {
  printf("%" PRIu64 " rays: %" PRIu64 " blocked, %" PRIu64 " exactly degenerate, %" PRIu64
         " within tolerance of a round solid, %" PRIu64 " with one right normal\n",
         total->rays, total->blocked, total->degenerate, total->unsure, total->normals);
  printf("kernel route                looks  leaks  false blocks  asymmetries  bad hits  "
         "disagreements\n");
  for (int kernel = 0; kernel < COUNT_OF(total->faults); kernel++)
    for (int r = 0; r < ROUTES; r++) {
      const faults *f = &total->faults[kernel][r];
      if (!f->looks) continue;
      printf("%-6s %-15s %10" PRIu64 " %6" PRIu64 " %13" PRIu64 " %12" PRIu64 " %9" PRIu64
             " %14" PRIu64 "\n",
             kernel_name((lurk_simd)kernel), route_names[r], f->looks, f->leaks, f->false_blocks,
             f->asymmetries, f->bad_hits, f->disagreements);
    }
}
