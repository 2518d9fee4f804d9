// Guards with the search map against guards who wander, over generated levels. docs/search.md gives
// the method and the rates.
#include "arena.h"

enum { ROOMS = 5, CRATES = 40, SQUAD = 3, LEVELS = 200 };

#define ROOM 8.0
#define DOORWAY 1.6
#define STEP 0.1
#define SEARCH_SECONDS 20
#define PLAYER_SPEED 4.5F

static lurk_vec3 crates[CRATES];
static lurk_id squad[SQUAD];

static double between(double low, double high) {
  return low + (high - low) * random_int(0, 1024) / 1024.0;
}

static void add_stretch(bool runs_north, double across, double from, double to) {
  if (runs_north)
    add_wall(across - 0.15, from, across + 0.15, to);
  else
    add_wall(from, across - 0.15, to, across + 0.15);
}

static void add_side(bool runs_north, double across, double from, bool has_doorway) {
  double gap = from + between(0.5, ROOM - DOORWAY - 0.5);
  add_stretch(runs_north, across, from, has_doorway ? gap : from + ROOM);
  if (has_doorway) add_stretch(runs_north, across, gap + DOORWAY, from + ROOM);
}

// Each room opens to the west or to the south, which joins them all, and half open both ways.
static void build_level(void) {
  navmesh = add_floor(0, 0, ROOMS * ROOM, ROOMS * ROOM, BODY);
  for (int x = 0; x < ROOMS; x++)
    for (int y = 0; y < ROOMS; y++) {
      bool west = y == 0 || (x > 0 && one_in(2)), both = one_in(2);
      if (x > 0) add_side(true, x * ROOM, y * ROOM, west || both);
      if (y > 0) add_side(false, y * ROOM, x * ROOM, !west || both);
    }
  for (int i = 0; i < CRATES; i++) {
    double x = random_int(0, ROOMS - 1) * ROOM;
    double y = random_int(0, ROOMS - 1) * ROOM;
    x += between(2, ROOM - 2);
    y += between(2, ROOM - 2);
    double half = between(0.5, 0.9);
    add_wall(x - half, y - half, x + half, y + half);
    crates[i] = at(x, y);
  }
}

// Behind a crate, as seen from the way in, and a run of 12 to 30 m away.
static bool find_hiding_place(lurk_vec3 from, lurk_vec3 *hide) {
  for (int i = 0; i < CRATES; i++) {
    lurk_path path = find_path(navmesh, from, crates[i]);
    if (path.point_count < 3) continue;
    lurk_vec3 way_in = path.points[path.point_count - 2];
    double far = 1.4 / distance_between(way_in, crates[i]);
    *hide = find_walkable(navmesh, at(crates[i].x + (crates[i].x - way_in.x) * far,
                                      crates[i].y + (crates[i].y - way_in.y) * far));
    path = find_path(navmesh, from, *hide);
    if (path.outcome == LURK_PATH_COMPLETE && path.length >= 12 && path.length <= 30) return true;
  }
  return false;
}

// With a radius of 0, the guards have the map.
static bool set_scene(uint64_t seed, float radius) {
  restart();
  seed_random(seed);
  build_level();
  kind = stock_kind("guard");
  TUNE(kind, enemy, search_time, SEARCH_SECONDS);
  if (radius > 0) {
    assert_ok(lurk_remove_settings(world, kind, LURK_DEF_SEARCH));
    TUNE(kind, enemy, search_radius, radius);
  }
  double x = random_int(1, ROOMS - 2) * ROOM;
  double y = (random_int(1, ROOMS - 2) + 0.5) * ROOM;
  for (int i = 0; i < SQUAD; i++) squad[i] = spawn(kind, at(x + 0.65, y + i - 1), GUARDS);
  lurk_vec3 start = find_walkable(navmesh, at(x + 6, y)), hide;
  player = add_actor(start.x, start.y, PLAYERS);
  SET_ACTOR(player, speed, PLAYER_SPEED);
  if (!find_hiding_place(start, &hide)) return false;
  for (int i = 0; i < 30 && !is_in(squad[1], "chase"); i++) step(STEP);
  go_to(player, hide);
  return is_in(squad[1], "chase");
}

static int count_in(const char *state) {
  int count = 0;
  for (int i = 0; i < SQUAD; i++) count += is_in(squad[i], state);
  return count;
}

typedef enum ending { NO_SEARCH, FOUND, NOT_FOUND } ending;

// The clock starts when the player has hidden and all three are searching. A player who is in sight
// on getting there, or soon after, has not hidden.
static ending play_level(uint64_t seed, float radius) {
  if (!set_scene(seed, radius)) return NO_SEARCH;
  for (int i = 0; i < 100 && is_going(player); i++) step(STEP);
  if (is_going(player) || count_in("search") < SQUAD) return NO_SEARCH;
  for (long i = lround(SEARCH_SECONDS / STEP); i > 0; i--) {
    step(STEP);
    if (count_in("chase") > 0) return FOUND;
  }
  return NOT_FOUND;
}

static void guards_with_the_map_find_a_hiding_player_more_often_than_wanderers(void) {
  static const float radii[] = {0, 3, 6, 12, 24};
  int found[COUNT(radii)] = {0}, levels = 0, best_rival = 0;
  uint64_t seed = 1;
  for (; levels < LEVELS; seed++) {
    assert_in_range(seed, 1, 5 * LEVELS);
    ending endings[COUNT(radii)];
    uint32_t played = 0;
    while (played < COUNT(radii) &&
           (endings[played] = play_level(seed, radii[played])) != NO_SEARCH)
      played++;
    if (played < COUNT(radii)) continue;
    levels++;
    for (uint32_t i = 0; i < COUNT(radii); i++) found[i] += endings[i] == FOUND;
  }
  print_message("Of %d levels, out of %d made, the map finds %d\n", LEVELS, (int)seed - 1,
                found[0]);
  for (uint32_t i = 1; i < COUNT(radii); i++) {
    print_message("Wandering within %g m finds %d\n", (double)radii[i], found[i]);
    best_rival = found[i] > best_rival ? found[i] : best_rival;
  }
  // The difference of two such counts has a standard error of at most 10.
  assert_true(found[0] >= best_rival + 40);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIGHT(guards_with_the_map_find_a_hiding_player_more_often_than_wanderers, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
