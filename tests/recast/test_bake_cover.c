// The repair of Recast's triangles, which no small level is sure to call for.
#include "recast/cover.h"
#include "support.h"

// A square, a point on each of two of its sides, and one inside.
static const lurk_vec3 square[] = {{0, 0, 0}, {0, 0, 10}, {10, 0, 10}, {10, 0, 0},
                                   {0, 1, 4}, {7, 1, 10}, {6, 2, 3}};

// A triangulation of n points, of which h are on the outline, has 2n - h - 2 triangles.
static void check_cover(lkr_patch patch, uint32_t on_outline, double side) {
  lkr_cover cover;
  lkr_cover_patch(patch, &cover);
  assert_int_equal(cover.count, 2 * patch.point_count - on_outline - 2);
  for (int i = 0; i < 200; i++) {
    lurk_vec3 point = {(float)(side * (random_int(0, 998) + 0.3183) / 1000), 0,
                       (float)(side * (random_int(0, 998) + 0.7071) / 1000)};
    int over = 0;
    for (uint32_t f = 0; f < cover.count; f++) {
      const uint8_t *corners = cover.faces[f].corners;
      bool inside = true;
      for (int k = 0; k < 3; k++)
        inside &= lkr_turn(patch.points[corners[k]], patch.points[corners[(k + 1) % 3]], point) > 0;
      over += inside;
    }
    assert_int_equal(over, 1);
  }
}

static void holes_overlaps_and_triangles_on_edge_are_mended(void) {
  const uint8_t hole[] = {0, 1, 2, 0}, overlap[] = {0, 1, 2, 0, 0, 2, 3, 0, 0, 6, 3, 0};
  const uint8_t on_edge[] = {0, 1, 2, 0, 0, 2, 3, 0, 0, 4, 1, 0};
  check_cover((lkr_patch){square, hole, 4, COUNT(square), 1}, 6, 10);
  check_cover((lkr_patch){square, overlap, 4, COUNT(square), 3}, 6, 10);
  check_cover((lkr_patch){square, on_edge, 4, COUNT(square), 3}, 6, 10);
}

// Every four neighbours lie on a circle, and many points on each line.
static void a_lattice_of_points_is_covered(void) {
  lurk_vec3 points[121] = {{0, 0, 0}, {0, 0, 250}, {250, 0, 250}, {250, 0, 0}};
  uint32_t count = 4;
  for (int x = 0; x <= 250; x += 25)
    for (int z = 0; z <= 250; z += 25)
      if (x % 250 || z % 250) points[count++] = lurk_xyz((float)x, 0, (float)z);
  check_cover((lkr_patch){points, NULL, 4, count, 0}, 40, 250);
}

static void a_thin_patch_is_crossed_the_short_way(void) {
  const lurk_vec3 diamond[] = {{0, 0, 1}, {50, 9, 2}, {100, 0, 1}, {50, 9, 0}};
  const uint8_t lengthways[] = {0, 1, 2, 0, 0, 2, 3, 0};
  lkr_cover cover;
  lkr_cover_patch((lkr_patch){diamond, lengthways, 4, 4, 2}, &cover);
  assert_int_equal(cover.count, 2);
  for (uint32_t f = 0; f < 2; f++) {
    assert_non_null(memchr(cover.faces[f].corners, 1, 3));
    assert_non_null(memchr(cover.faces[f].corners, 3, 3));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(holes_overlaps_and_triangles_on_edge_are_mended, Y_UP),
      TEST(a_lattice_of_points_is_covered, Y_UP),
      TEST(a_thin_patch_is_crossed_the_short_way, Y_UP),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
