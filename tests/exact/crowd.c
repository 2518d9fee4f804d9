// Steps one crowd in many worlds: one for each kernel, and one for each way of sharing out a step.
#include "crowd.h"

#include "../core/backwards.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 6, MAX_WORLDS = MAX_KERNELS + 3, MOST_PRINTED = 4 };

// Ids are given out alike in every world, as the events must bear out.
typedef struct venue {
  lurk_world *worlds[MAX_WORLDS];
  int count;
  lurk_id *actors;
  lurk_actor_def *told; // What the worlds last heard of each person's traits.
} venue;

static void open_worlds(venue *v, const level *lv) {
  lurk_simd kernels[MAX_KERNELS];
  int kernel_count = list_kernels(kernels);
  lurk_world_def def = lurk_default_world();
  def.space = lv->axes == 2 ? LURK_2D : LURK_3D;
  def.up = lv->up;
  def.threads = 1;
  for (int k = 0; k < kernel_count; k++) {
    def.simd = kernels[k];
    v->worlds[v->count++] = must_create(&def);
  }
  def.threads = 2;
  v->worlds[v->count++] = must_create(&def);
  def.threads = 7;
  v->worlds[v->count++] = must_create(&def);
  def.threads = 5;
  def.parallel_for = run_backwards;
  v->worlds[v->count++] = must_create(&def);
}

static void fill_world(lurk_world *world, crowd *c, lurk_id *actors) {
  for (int i = 0; i < c->level.count; i++)
    must(world, lurk_add_solid(world, &c->level.solids[i].def, &c->level.solids[i].id));
  for (int i = 0; i < c->count; i++)
    must(world, lurk_add_actor(world, &c->people[i].def, &actors[i]));
  for (int i = 0; i < c->sensor_count; i++) {
    const sensor *s = &c->sensors[i];
    lurk_sight_def def = s->def;
    if (s->mount != s->owner) def.mount = actors[s->mount];
    if (s->target != NOBODY) def.target = actors[s->target];
    must(world, lurk_add_sensor(world, actors[s->owner], &def, NULL));
  }
  for (uint32_t team = 1; team < TEAMS; team++)
    for (uint32_t other = 1; other < TEAMS; other++)
      if (c->attitudes[team][other] != (team == other ? LURK_FRIENDLY : LURK_HOSTILE))
        must(world, lurk_set_attitude(world, team, other, c->attitudes[team][other]));
}

static bool same_traits(const lurk_actor_def *a, const lurk_actor_def *b) {
  return a->team == b->team && a->layers == b->layers && a->hidden == b->hidden &&
         a->perceivable == b->perceivable;
}

static void step_world(lurk_world *world, const venue *v, const crowd *c) {
  for (int i = 0; i < c->count; i++)
    if (!same_traits(&v->told[i], &c->people[i].def))
      must(world, lurk_set_actor(world, v->actors[i], &c->people[i].def));
  lurk_poses_def poses = lurk_default_poses(world);
  poses.count = (uint32_t)c->count;
  poses.actors = v->actors;
  poses.positions = &c->people[0].def.position;
  poses.facings = &c->people[0].facing;
  poses.position_stride = poses.facing_stride = sizeof(person);
  must(world, lurk_set_poses(world, &poses));
  must(world, lurk_step(world, 1.0 / 60));
}

static void print_pair(const crowd *c, int owner, int target) {
  const person *p = &c->people[target];
  for (uint32_t k = 0; k == 0 || k < p->def.sight_point_count; k++) {
    vec at = sight_point_of(c, p, (int)k).at;
    printf("  point (%.9g, %.9g, %.9g)\n", at.at[0], at.at[1], at.at[2]);
  }
  for (const sensor *s = c->sensors; s < c->sensors + c->sensor_count; s++) {
    if (s->owner != owner) continue;
    const lurk_sight_def *def = &s->def;
    lurk_vec3 eye = narrow(eye_of(c, s).at), facing = c->people[s->mount].def.facing;
    printf(
        "  eye (%.9g, %.9g, %.9g), facing (%.9g, %.9g, %.9g), up axis %d, range %.9g, lose %.9g, "
        "notice %.9g, aggro %.9g, fov %.9g, flat %u, cone %u, needs %u\n",
        eye.x, eye.y, eye.z, facing.x, facing.y, facing.z, up_axis(&c->level), def->range,
        def->lose_range, def->notice_radius, def->aggro_radius, def->fov, def->flat, def->cone,
        def->points_needed);
  }
}

// An owner sees whatever any of its sensors does.
static void combine_sensors(const crowd *c, int owner, truth *right, crowd_tally *total) {
  bool looks = false;
  for (int target = 0; target < c->count; target++) right[target] = NO;
  for (const sensor *s = c->sensors; s < c->sensors + c->sensor_count; s++) {
    if (s->owner != owner) continue;
    looks = true;
    for (int target = 0; target < c->count; target++)
      if (s->sees[target] > right[target]) right[target] = s->sees[target];
  }
  for (int target = 0; looks && target < c->count; target++) {
    total->pairs++;
    total->seen += right[target] == YES;
    total->unsure += right[target] == UNSURE;
  }
}

static void read_seen(lurk_world *world, lurk_id observer, int count, bool *seen) {
  uint32_t known = 0;
  must(world, lurk_get_percepts(world, observer, NULL, 0, &known));
  lurk_percept *percepts = zeroed(known, sizeof *percepts);
  must(world, lurk_get_percepts(world, observer, percepts, known, &known));
  for (int target = 0; target < count; target++) seen[target] = false;
  for (uint32_t i = 0; i < known; i++) seen[percepts[i].target_user] = percepts[i].current;
  free(percepts);
}

static void check_observer(const venue *v, const crowd *c, int owner, crowd_tally *total) {
  truth *right = zeroed((size_t)c->count, sizeof *right);
  bool *seen = zeroed((size_t)c->count, sizeof *seen);
  combine_sensors(c, owner, right, total);
  for (int w = 0; w < v->count; w++) {
    read_seen(v->worlds[w], v->actors[owner], c->count, seen);
    for (int target = 0; target < c->count; target++) {
      if (right[target] != (seen[target] ? NO : YES)) continue;
      ++*(seen[target] ? &total->imagined : &total->missed);
      if (total->imagined + total->missed > MOST_PRINTED) continue;
      printf("%s: in world %d, of %d people, %d %s %d\n", c->recipe->name, w, c->count, owner,
             seen[target] ? "wrongly sees" : "fails to see", target);
      print_pair(c, owner, target);
    }
  }
  free(right);
  free(seen);
}

static bool same_event(const lurk_event *a, const lurk_event *b) {
  return a->type == b->type && a->actor == b->actor && a->target == b->target &&
         a->actor_user == b->actor_user && a->target_user == b->target_user &&
         a->sense == b->sense && a->attitude == b->attitude && same_point(a->at, b->at);
}

static bool same_events(const lurk_world *a, const lurk_world *b) {
  enum { BATCH = 64 };
  lurk_event ours[BATCH], theirs[BATCH];
  if (lurk_count_events(a) != lurk_count_events(b)) return false;
  for (uint32_t first = 0; first < lurk_count_events(a); first += BATCH) {
    uint32_t count = lurk_get_events(a, first, ours, BATCH);
    if (lurk_get_events(b, first, theirs, BATCH) != count) return false;
    for (uint32_t i = 0; i < count; i++)
      if (!same_event(&ours[i], &theirs[i])) return false;
  }
  return true;
}

static void run_step(venue *v, crowd *c, int step, judge j, crowd_tally *total) {
  for (int i = 0; i < c->count; i++) v->told[i] = c->people[i].def;
  move_crowd(c, step);
  for (int w = 0; w < v->count; w++) step_world(v->worlds[w], v, c);
  for (int i = 0; i < c->sensor_count; i++) look(c, &c->sensors[i], j, total);
  for (int owner = 0; owner < c->count; owner++) check_observer(v, c, owner, total);
  total->events += lurk_count_events(v->worlds[0]);
  for (int w = 1; w < v->count; w++)
    total->different_steps += !same_events(v->worlds[0], v->worlds[w]);
}

static void run_crowd(crowd *c, judge j, crowd_tally *total) {
  venue v = {.actors = zeroed((size_t)c->count, sizeof(lurk_id)),
             .told = zeroed((size_t)c->count, sizeof(lurk_actor_def))};
  open_worlds(&v, &c->level);
  for (int w = 0; w < v.count; w++) fill_world(v.worlds[w], c, v.actors);
  for (int step = 0; step < STEPS; step++) run_step(&v, c, step, j, total);
  for (int w = 0; w < v.count; w++) must(v.worlds[w], lurk_destroy_world(v.worlds[w]));
  free(v.actors);
  free(v.told);
}

void run_crowds(const crowd_recipe *r, uint64_t seed, int count, judge j, crowd_tally *total) {
  seed = seed_for(r->name, seed);
  for (int i = 0; i < count; i++) {
    crowd c = make_crowd(r, scramble(seed++));
    run_crowd(&c, j, total);
    free_crowd(&c);
  }
}

void print_crowd_tally(const crowd_tally *total) {
  printf("%" PRIu64 " pairs: %" PRIu64 " seen, %" PRIu64 " left open by rounding; %" PRIu64
         " points exactly on a radius, %" PRIu64 " on a cone's edge\n",
         total->pairs, total->seen, total->unsure, total->on_range_edge, total->on_cone_edge);
  printf("%" PRIu64 " wrongly unseen, %" PRIu64 " wrongly seen; %" PRIu64 " events, and %" PRIu64
         " steps in which they differ between worlds\n",
         total->missed, total->imagined, total->events, total->different_steps);
}
