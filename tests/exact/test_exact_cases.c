// Lines whose answers were worked out on paper. They hold round solids to exactness where floats
// can state a tangent or a point on the surface, and they hold the oracle itself to the rule.
#include "harness.h"
#include "judge.h"

typedef struct worked {
  lurk_shape shape;
  lurk_vec3 a, b; // A round solid's radius is 5.
  lurk_line line;
  bool blocked;
} worked;

#define CIRCLE                                                                                     \
  LURK_SHAPE_CIRCLE, {0, 0, 0}, { 0, 0, 0 }
#define SPHERE                                                                                     \
  LURK_SHAPE_SPHERE, {0, 0, 0}, { 0, 0, 0 }
#define CAPSULE                                                                                    \
  LURK_SHAPE_CAPSULE, {-8, 0, 0}, { 0, 0, 0 }
#define SLANTED                                                                                    \
  LURK_SHAPE_CAPSULE, {0, 0, 0}, { 8, 6, 0 }
#define CYLINDER                                                                                   \
  LURK_SHAPE_CYLINDER, {0, 0, -8}, { 0, 0, 0 }
#define BOX                                                                                        \
  LURK_SHAPE_BOX, {0, 0, -4}, { 4, 4, 4 }
#define HAIR 0x1p-6f // Two ulps at 100,000.

static const worked tangents_2d[] = {
    {CIRCLE, {{-9, 5, 0}, {7, 5, 0}}, true},
    {CIRCLE, {{-9, 5 + HAIR, 0}, {7, 5 + HAIR, 0}}, false},
    {CIRCLE, {{7, 1, 0}, {-5, 10, 0}}, true}, // Touches at (3, 4).
    {CIRCLE, {{7, 1, 0}, {-5, 10 + HAIR, 0}}, false},
    {CAPSULE, {{-20, 5, 0}, {7, 5, 0}}, true},
    {CAPSULE, {{-6, 5, 0}, {-1, 5, 0}}, true},
    {CAPSULE, {{7, 1, 0}, {-5, 10, 0}}, true},
    {SLANTED, {{-7, 1, 0}, {9, 13, 0}}, true}, // Along the side from (-3, 4) to (5, 10).
    {SLANTED, {{-7, 1 + HAIR, 0}, {9, 13 + HAIR, 0}}, false},
};

static const worked ends_2d[] = {
    {CIRCLE, {{3, 4, 0}, {9, 9, 0}}, false},
    {CIRCLE, {{3, 4, 0}, {7, 1, 0}}, false}, // Leaves along the tangent.
    {CIRCLE, {{3, 4, 0}, {4, 3, 0}}, true},  // A chord.
    {CIRCLE, {{3, 4 - HAIR, 0}, {9, 9, 0}}, true},
    {CIRCLE, {{1, 1, 0}, {1, 1, 0}}, false},
    {CAPSULE, {{-3, 5, 0}, {1, 9, 0}}, false},
    {CAPSULE, {{0, 5, 0}, {6, 5, 0}}, false},
    {CAPSULE, {{-3, 5, 0}, {-3, -5, 0}}, true},
    {CAPSULE, {{5, 0, 0}, {9, 0, 0}}, false},
    {SLANTED, {{1, 7, 0}, {0, 12, 0}}, false},
};

static const worked tangents_3d[] = {
    {SPHERE, {{-9, 3, 4}, {7, 3, 4}}, true},
    {SPHERE, {{-9, 3, 4 + HAIR}, {7, 3, 4 + HAIR}}, false},
    {SPHERE, {{7, 1, 2}, {-5, 10, -4}}, true}, // Touches at (3, 4, 0).
    {CAPSULE, {{-20, 3, 4}, {7, 3, 4}}, true},
    {CAPSULE, {{-5, 7, 1}, {-2, -5, 10}}, true}, // Touches at (-4, 3, 4).
    {CAPSULE, {{-5, 7, 1}, {-2, -5, 10 + HAIR}}, false},
    {CYLINDER, {{3, 4, -20}, {3, 4, 9}}, true},
    {CYLINDER, {{7, 1, -5}, {-5, 10, -2}}, true},
    {CYLINDER, {{-9, 1, 0}, {9, 2, 0}}, true}, // In a cap.
    {CYLINDER, {{-9, 1, HAIR}, {9, 2, HAIR}}, false},
    {CYLINDER, {{0, 0, 2}, {6, 8, -2}}, true}, // Touches the rim at (3, 4, 0).
    {CYLINDER, {{0, 0, 2 + HAIR}, {6, 8, -2}}, false},
};

static const worked ends_3d[] = {
    {SPHERE, {{0, 3, 4}, {2, 9, 9}}, false},    {SPHERE, {{0, 3, 4}, {6, 3, 4}}, false},
    {SPHERE, {{0, 3, 4}, {3, 4, 0}}, true},     {CAPSULE, {{-3, 3, 4}, {-1, 9, 9}}, false},
    {CAPSULE, {{-3, 3, 4}, {-3, 7, 1}}, false}, {CAPSULE, {{-3, 3, 4}, {-1, 4, 3}}, true},
    {CYLINDER, {{1, 1, 0}, {2, 3, 7}}, false},  {CYLINDER, {{1, 1, -HAIR}, {2, 3, 7}}, true},
    {CYLINDER, {{3, 4, -2}, {9, 9, 1}}, false}, {CYLINDER, {{3, 4, 0}, {3, 4, 6}}, false},
    {CYLINDER, {{3, 4, 0}, {6, 8, 0}}, false},  {CYLINDER, {{3, 4, 0}, {0, 0, 0}}, true},
};

static const worked boxes[] = {
    {BOX, {{1, 1, 0}, {3, 3, 0}}, true},
    {BOX, {{1, 1, 0}, {1, 1, 0}}, false},
    {BOX, {{-1, 1, 0}, {1, -1, 0}}, true}, // Through a corner.
    {BOX, {{-1, 1, 0}, {1, -1 - HAIR, 0}}, false},
    {BOX, {{-2, 4, 0}, {6, 4, 0}}, true}, // Along a side.
    {BOX, {{4, 4, 0}, {6, 4, 0}}, false},
    {BOX, {{4, 2, 0}, {6, 3, 0}}, false},
    {BOX, {{0, 0, 0}, {4, 4, 0}}, true},
};

static const site sites[] = {{{{0, 0, 0}}, 1},
                             {{{1e5, -1e5, 1e5}}, 1},
                             {{{0, 0, 0}}, 3},
                             {{{0, 0, 0}}, 0x1p-100},
                             {{{0, 0, 0}}, 0x1p24}};

static lurk_world *open_world(int axes, lurk_simd kernel) {
  lurk_world_def def = lurk_default_world();
  def.space = axes == 2 ? LURK_2D : LURK_3D;
  def.simd = kernel;
  return must_create(&def);
}

static bool step_finds_clear(lurk_world *world, lurk_line line) {
  const lurk_vec3 feet = {0, 0, 0};
  lurk_id looker = LURK_NONE, target = LURK_NONE;
  lurk_actor_def actor = lurk_default_actor(world);
  actor.sight_points = &feet;
  actor.sight_point_count = 1;
  actor.position = line.from;
  must(world, lurk_add_actor(world, &actor, &looker));
  actor.position = line.to;
  must(world, lurk_add_actor(world, &actor, &target));
  lurk_sight_def sight = lurk_default_sight(world);
  sight.range = LURK_MAX_COORDINATE;
  sight.fov = 360;
  sight.eye_height = 0;
  must(world, lurk_add_sensor(world, looker, &sight, NULL));
  must(world, lurk_step(world, 1));
  lurk_percept percept;
  bool found = false;
  must(world, lurk_find_percept(world, looker, target, &percept, &found));
  return found;
}

// Out of six: three routes, in both directions.
static int count_blocks(lurk_world *world, lurk_line line) {
  int blocks = 0;
  for (int way = 0; way < 2; way++) {
    bool clear = false;
    lurk_hit hit;
    must(world, lurk_test_line(world, line.from, line.to, NULL, &clear));
    must(world, lurk_cast_ray(world, line.from, line.to, NULL, &hit));
    blocks += !clear + (hit.solid != LURK_NONE) + !step_finds_clear(world, line);
    line = (lurk_line){line.to, line.from};
  }
  return blocks;
}

static lurk_vec3 at_site(const level *lv, lurk_vec3 point, vec origin) {
  vec moved = plus(origin, times(widen(point), lv->site.step));
  if (lv->axes == 2) moved.at[2] = 0;
  return narrow(moved);
}

static solid solid_of(const level *lv, const worked *w) {
  const vec local = {{0}};
  solid s = {.def = lurk_default_solid(NULL), .id = 1, .owner = NOBODY};
  s.def.shape = w->shape;
  s.def.a = at_site(lv, w->a, local);
  s.def.b = at_site(lv, w->b, local);
  s.def.radius = (float)(5 * lv->site.step);
  s.def.position = at_site(lv, lurk_xy(0, 0), lv->site.origin);
  place_solid(lv, &s);
  return s;
}

// The oracle may be unsure only of a round solid.
static bool oracle_agrees(const level *lv, lurk_line line, const worked *w) {
  judge oracle = open_oracle();
  question q = {line, LURK_ALL_LAYERS, NOBODY, NOBODY};
  uint32_t blocked = oracle.ask(oracle.context, lv, &q).blocked;
  close_oracle(oracle);
  return blocked == (w->blocked ? YES : NO) || (blocked == UNSURE && w->shape != LURK_SHAPE_BOX);
}

static bool holds(const worked *w, int axes, site where) {
  solid s;
  level lv = {.axes = axes, .site = where, .solids = &s, .count = 1};
  s = solid_of(&lv, w);
  lurk_line line = {at_site(&lv, w->line.from, where.origin),
                    at_site(&lv, w->line.to, where.origin)};
  bool right = oracle_agrees(&lv, line, w);
  lurk_simd kernels[MAX_KERNELS];
  for (int k = list_kernels(kernels) - 1; k >= 0; k--) {
    lurk_world *world = open_world(axes, kernels[k]);
    must(world, lurk_add_solid(world, &s.def, NULL));
    right = right && count_blocks(world, line) == (w->blocked ? 6 : 0);
    must(world, lurk_destroy_world(world));
  }
  free_solid(&s);
  return right;
}

static void check(const worked *cases, int count, int axes) {
  int wrong = 0;
  for (int i = 0; i < count; i++)
    for (int k = 0; k < COUNT_OF(sites); k++) {
      if (holds(&cases[i], axes, sites[k])) continue;
      print_error("row %d fails in %dD at site %d\n", i, axes, k);
      wrong++;
    }
  assert_int_equal(wrong, 0);
}

static void a_tangent_to_a_round_solid_is_blocked(void **state) {
  (void)state;
  check(tangents_2d, COUNT_OF(tangents_2d), 2);
  check(tangents_3d, COUNT_OF(tangents_3d), 3);
}

static void an_end_on_a_round_surface_does_not_block_by_itself(void **state) {
  (void)state;
  check(ends_2d, COUNT_OF(ends_2d), 2);
  check(ends_3d, COUNT_OF(ends_3d), 3);
}

static void the_oracle_and_lurk_both_give_the_answers_on_paper_for_a_box(void **state) {
  (void)state;
  check(boxes, COUNT_OF(boxes), 2);
  check(boxes, COUNT_OF(boxes), 3);
}

// Boxes of different sizes share the face x = 0, so the index has no reason to keep their order.
static lurk_id add_boxes_with_one_face(lurk_world *world, dice *d) {
  lurk_id first = LURK_NONE;
  for (int i = 0; i < 40; i++) {
    lurk_solid_def def = lurk_default_solid(world);
    def.a = narrow(minus(whole_vec(d, 3, 7), (vec){{0, 12, 12}}));
    def.a.x = 0;
    def.b = narrow(plus(whole_vec(d, 3, 7), (vec){{12, 12, 12}}));
    must(world, lurk_add_solid(world, &def, i == 0 ? &first : NULL));
  }
  return first;
}

static void of_solids_hit_at_the_same_place_the_first_by_id_wins(void **state) {
  (void)state;
  dice d = {1};
  lurk_simd kernels[MAX_KERNELS];
  int kernel_count = list_kernels(kernels), wrong = 0;
  for (int round = 0; round < 20 * kernel_count; round++) {
    lurk_world *world = open_world(2 + round / kernel_count % 2, kernels[round % kernel_count]);
    lurk_id first = add_boxes_with_one_face(world, &d);
    for (int i = 0; i < 20; i++) {
      lurk_vec3 from = narrow(uniform_vec(&d, 3, 4));
      lurk_vec3 to = narrow(uniform_vec(&d, 3, 4));
      to.x = 4.5f;
      lurk_hit hit;
      must(world, lurk_cast_ray(world, from, to, NULL, &hit));
      wrong += hit.solid != first;
    }
    must(world, lurk_destroy_world(world));
  }
  assert_int_equal(wrong, 0);
}

static lurk_vec3 normal_hit(lurk_shape shape, lurk_vec3 a, lurk_vec3 b, lurk_line line) {
  lurk_world *world = open_world(2, LURK_SIMD_BEST);
  lurk_solid_def def = lurk_default_solid(world);
  def.shape = shape;
  def.a = a;
  def.b = b;
  def.radius = 32;
  lurk_hit hit;
  must(world, lurk_add_solid(world, &def, NULL));
  must(world, lurk_cast_ray(world, line.from, line.to, NULL, &hit));
  must(world, lurk_destroy_world(world));
  return hit.normal;
}

static void a_ray_all_but_along_a_wall_gets_the_normal_of_its_own_side(void **state) {
  (void)state;
  lurk_vec3 normal = normal_hit(LURK_SHAPE_SEGMENT, lurk_xy(0, 96), lurk_xy(96, 0),
                                (lurk_line){{96, -1e-45f, 0}, {1e-45f, 96, 0}});
  assert_float_equal(normal.x, -sqrt(0.5), 1e-6);
  assert_float_equal(normal.y, -sqrt(0.5), 1e-6);
}

static void a_capsule_has_no_flat_cap_where_its_side_meets_its_end(void **state) {
  (void)state;
  lurk_vec3 normal =
      normal_hit(LURK_SHAPE_CAPSULE, lurk_xy(0, 0), lurk_xy(0, 128),
                 (lurk_line){{-253.730804f, -40.5902481f, 0}, {-4.28364944f, 5.07378101f, 0}});
  assert_float_equal(normal.x, -1, 1e-6);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_tangent_to_a_round_solid_is_blocked),
      cmocka_unit_test(an_end_on_a_round_surface_does_not_block_by_itself),
      cmocka_unit_test(the_oracle_and_lurk_both_give_the_answers_on_paper_for_a_box),
      cmocka_unit_test(a_ray_all_but_along_a_wall_gets_the_normal_of_its_own_side),
      cmocka_unit_test(a_capsule_has_no_flat_cap_where_its_side_meets_its_end),
      cmocka_unit_test(of_solids_hit_at_the_same_place_the_first_by_id_wins),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
