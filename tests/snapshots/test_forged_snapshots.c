// Snapshots with a good checksum and one member that no world could have written.
#include "directory.h"

// Every row of the table gets the value. The error names `part`, or with none, the table.
typedef struct forgery {
  const char *table, *member;
  double value;
  const char *part;
} forgery;

#define FAR 1e12
#define NOBODY 5000 // A slot or a count that is beyond any in the game.
#define SAME (-0.5) // Stands for the first row's value, in a table of several.

static const forgery forgeries[] = {
    {"world", "time", -1, "times"},
    {"world", "ambient", 2, "lights"},
    {"world", "closed_count", NOBODY, "leavers"},
    {"kinds", "state_count", 1, NULL},
    {"kinds", "fact_count", NOBODY, "kind names"},
    {"kind names", "byte", 'x', "kinds"},
    {"kind sight", "range", NAN, NULL},
    {"states", "member_count", NOBODY, NULL},
    {"members", "type", 99, NULL},
    {"leavers", "index", NOBODY, "actor ids"},
    {"actor ids", "id", 0, NULL},
    {"free actor slots", "index", NOBODY, "actor ids"},
    {"actor names", "byte", 'x', "actors"},
    {"actors", "position", FAR, NULL},
    {"actors", "velocity", INFINITY, NULL},
    {"actors", "radius", -1, NULL},
    {"actors", "sight_point_count", 1, "sight points"},
    {"actors", "facing", 0, "bodies"},
    {"bodies", "kind", NOBODY, NULL},
    {"bodies", "body.level_facing", FAR, NULL},
    {"bodies", "life.vitals.health", -1, NULL},
    {"bodies", "life.is_reset", 2, NULL},
    {"views", "owner", NOBODY, NULL},
    {"views", "fov", -1, NULL},
    {"views", "fov", NAN, NULL},
    {"views", "forward", 0, NULL},
    {"lamps", "direction", 0, NULL},
    {"altered solids", "key", SAME, NULL},
    {"path requests", "actor", SAME, NULL},
    {"footings", "actor", SAME, NULL},
    {"turns", "actor", SAME, NULL},
    {"gauges", "pair", SAME, NULL},
    {"view ids", "id", 0, NULL},
    {"percept counts", "count", NOBODY, NULL},
    {"observers", "traits.hearing_memory", -1, NULL},
    {"observers", "traits.touch_memory", -1, NULL},
    {"observers", "traits.hears_walls", 2, NULL},
    {"observers", "sensor_count", 0, "sensors"},
    {"sensors", "mount", NOBODY, NULL},
    {"sensors", "slot", 0, NULL},
    {"sensors", "is_urgent", 2, NULL},
    {"sensors", "seen_count", NOBODY, "sightings"},
    {"sensors", "has_own_def", 0, "sights"},
    {"sights", "range", -1, NULL},
    {"sights", "range", NAN, NULL},
    {"sights", "target", NOBODY, NULL},
    {"sightings", "index", NOBODY, NULL},
    {"percepts", "target", NOBODY, NULL},
    {"percepts", "attitude", 3, NULL},
    {"percepts", "sense", 7, NULL},
    {"percepts", "forget_at", NAN, NULL},
    {"percepts", "is_live", 2, NULL},
    {"beliefs", "sensed_at", FAR, NULL},
    {"beliefs", "position", NAN, NULL},
    {"beliefs", "position", FAR, NULL},
    {"beliefs", "velocity", INFINITY, NULL},
    {"places last seen", "position", FAR, NULL},
    {"poses beheld", "target", NOBODY, NULL},
    {"poses beheld", "target", SAME, NULL},
    {"poses beheld", "position", FAR, NULL},
    {"poses beheld", "velocity", INFINITY, NULL},
    {"lamps", "owner", NOBODY, NULL},
    {"lamps", "range", -1, NULL},
    {"lamps", "range", NAN, NULL},
    {"smokes", "radius", -1, NULL},
    {"smokes", "radius", NAN, NULL},
    {"watchers", "actor", NOBODY, NULL},
    {"watchers", "light", 2, NULL},
    {"observers", "alertness", 3, NULL},
    {"awareness settings", "attitudes", 99, NULL},
    {"gauges", "value", 2, NULL},
    {"gauges", "level", 3, NULL},
    {"stimuli", "sense", LURK_SENSE_SIGHT, NULL},
    {"noises", "maker", NOBODY, NULL},
    {"noises", "radius", -1, NULL},
    {"fleeting percepts", "pair", FAR, NULL},
    {"blows", "amount", -1, NULL},
    {"events", "type", LURK_EVENT_STATE, NULL},
    {"attitudes", "attitude", 3, NULL},
    {"calls", "shout.maker", NOBODY, NULL},
    {"calls", "tidings.sensed_at", FAR, NULL},
    {"origins", "observer", NOBODY, NULL},
    {"origins", "target", NOBODY, NULL},
    {"origins", "origin.distance", -1, NULL},
    {"brains", "state", 200, NULL},
    {"brains", "wanted", 200, NULL},
    {"brains", "lost", INFINITY, NULL},
    {"brain data", "byte", 0xFF, NULL},
    {"facts", "value", NAN, NULL},
    {"transitions", "to", 200, NULL},
    {"transitions", "phrase", 200, NULL},
    {"phrases", "byte", 'x', NULL},
    {"reasons", "byte", 'x', NULL},
    {"solid ids", "id", 0, NULL},
    {"altered solids", "placement.position", FAR, NULL},
    {"altered solids", "is_removed", 2, NULL},
    {"added solids", "placement.rotation", 0, NULL},
    {"added solids", "door", 2, NULL},
    {"added solids", "actor", NOBODY, NULL},
    {"added solids", "recipe_size", 4, "shapes"},
    {"added solids", "transmission", 2, "shapes"},
    {"links", "from", FAR, NULL},
    {"links", "from", NAN, NULL},
    {"barriers", "actor", NOBODY, NULL},
    {"barriers", "ends", FAR, NULL},
    {"footings", "actor", NOBODY, NULL},
    {"footings", "holds", 2, NULL},
    {"footings", "waypoint_count", NOBODY, "waypoints"},
    {"movers", "order.goal", FAR, NULL},
    {"movers", "place", FAR, NULL},
    {"movers", "spot.at", FAR, NULL},
    {"movers", "course.goal", FAR, NULL},
    {"movers", "transit.to", FAR, NULL},
    {"movers", "manner.shove", FAR, NULL},
    {"movers", "facing", 2e9, NULL},
    {"movers", "manner.look", 2e9, NULL},
    {"movers", "turn_rate", 2e9, NULL},
    {"movers", "turn_rate", -1, NULL},
    {"movers", "patrol_count", LURK_MAX_PATROL_POINTS + 1, NULL},
    {"cruises", "place", FAR, NULL},
    {"cruises", "seconds", -1, NULL},
    {"movers", "speed", 0x1.000002p60, NULL},
    {"movers", "course.drift", -0x1.0000000000001p60, NULL},
    {"movers", "steering.swerve", INFINITY, NULL},
    {"movers", "velocity", INFINITY, NULL},
    {"cruises", "unheeded", 1e30, NULL},
    {"movers", "manner.pace", 101, NULL},
    {"movers", "mesh", NOBODY, NULL},
    {"movers", "course.outcome", LURK_PATH_COMPLETE, "waypoints"},
    {"waypoints", "at", FAR, NULL},
    {"waypoints", "along", -1, NULL},
    {"waypoints", "link", NOBODY, NULL},
    {"waypoints", "along", INFINITY, NULL},
    {"patrol points", "position", 2e9, NULL},
    {"patrol points", "look", 2e9, NULL},
    {"patrol points", "wait", INFINITY, NULL},
    {"searches", "heaviest", 2, NULL},
    {"searches", "looker", NOBODY, NULL},
    {"search cells", "weight", 2, NULL},
    {"search cells", "way_count", 9, NULL},
    {"searchers", "actor", NOBODY, NULL},
    {"path requests", "actor", NOBODY, NULL},
    {"planner", "restarts", NOBODY, "search"},
    {"planner", "client", NOBODY, "search"},
    {"path requests", "x", NAN, NULL},
    {"search", "spot.at", FAR, NULL},
    {"turns", "target", NOBODY, NULL},
    {"turns", "most", 0, NULL},
    {"responses", "actor", NOBODY, NULL},
    {"pieces of evidence", "exhibit.def.position", FAR, NULL},
    {"finders", "actor", NOBODY, NULL},
    {"finders", "vigil.interval", -1, NULL},
    {"finds", "key", 0, NULL},
};

static snapshot whole, forged;

static column find_column(const listing *table, const char *name) {
  for (uint32_t i = 0; i < table->member_count; i++)
    if (strcmp(table->members[i].name, name) == 0) return table->members[i];
  fail_msg("%s have no %s", table->name, name);
  return (column){0};
}

static uint64_t bits_of(double value, uint32_t type) {
  float single = (float)value;
  uint32_t narrow;
  uint64_t wide;
  memcpy(&narrow, &single, sizeof narrow);
  memcpy(&wide, &value, sizeof wide);
  if (type == LURK_MEMBER_FLOAT) return narrow;
  return type == LURK_MEMBER_DOUBLE ? wide : (uint64_t)value;
}

static void expect_refusal(const forgery *lie) {
  uint64_t before = state_hash();
  char words[LURK_TEXT_SIZE];
  snprintf(words, sizeof words, "%s make no sense", lie->part ? lie->part : lie->table);
  lurk_status status = lurk_restore_snapshot(world, forged.bytes, forged.count, false);
  if (status != LURK_ERROR_ARGUMENT || !strstr(lurk_get_error(world), words))
    fail_msg("%s with %s at %g: %s", lie->table, lie->member, lie->value,
             status == LURK_OK ? "accepted" : lurk_get_error(world));
  assert_int_equal(state_hash(), before);
}

// False if the table has no row to forge.
static bool forge(const forgery *lie) {
  listing table;
  if (!find_table(&whole, lie->table, &table) || table.rows < (lie->value == SAME ? 2 : 1))
    return false;
  column numbers = find_column(&table, lie->member);
  uint64_t bits = lie->value == SAME ? 0 : bits_of(lie->value, numbers.type);
  uint32_t width = width_of(numbers.type), start = table.start + numbers.offset;
  forged = whole;
  for (uint32_t row = 0; row < table.rows; row++)
    for (uint32_t i = 0; i < numbers.count * width; i++)
      forged.bytes[start + row * table.row_size + i] =
          lie->value == SAME ? whole.bytes[start + i] : (uint8_t)(bits >> 8 * (i % width));
  reseal(&forged);
  return true;
}

static bool try_forgery(const forgery *lie) {
  listing table;
  if (!forge(lie) || !find_table(&whole, lie->table, &table)) return false;
  expect_refusal(lie);
  if (holds_bytes(&table)) return true;
  add_first_member(&forged, &table, WIDE);
  expect_refusal(lie);
  return true;
}

// Neither takes its direction from an owner.
static void add_camera_and_spotlight(void) {
  lurk_view_def view = lurk_default_view(world);
  lurk_lamp_def lamp = lurk_default_lamp(world);
  lamp.fov = 60;
  assert_ok(lurk_add_view(world, &view, NULL));
  assert_ok(lurk_add_lamp(world, &lamp, NULL));
}

static void each_impossible_member_is_refused_by_name_and_changes_nothing(void) {
  bool is_tried[COUNT(forgeries)] = {false};
  uint32_t left = COUNT(forgeries);
  for (uint64_t seed = 1; seed <= 10 && left > 0; seed++) {
    open_brawl(seed);
    add_camera_and_spotlight();
    for (int i = 0; i < 100; i++) play_half_tick();
    for (int i = 0; i < 400 && left > 0; i++) {
      play_half_tick();
      save(&whole);
      for (uint32_t k = 0; k < COUNT(forgeries); k++)
        if (!is_tried[k]) left -= is_tried[k] = try_forgery(&forgeries[k]);
    }
  }
  for (uint32_t k = 0; k < COUNT(forgeries); k++)
    if (!is_tried[k]) fail_msg("no game had any %s", forgeries[k].table);
}

static void an_impossible_search_for_a_path_is_refused(void) {
  static const forgery lies[] = {{"planner", "goal", FAR, "search"},
                                 {"planner", "outcome", LURK_PATH_NONE, "search"},
                                 {"planner", "mesh", NOBODY, "search"}};
  open_maze();
  begin_search();
  save(&whole);
  for (uint32_t i = 0; i < COUNT(lies); i++) assert_true(try_forgery(&lies[i]));
}

static void a_removed_actor_with_a_sense_is_refused(void) {
  static const forgery lies[] = {{"observers", "traits.hearing_layers", 1, NULL},
                                 {"observers", "traits.channels", 1, NULL},
                                 {"observers", "traits.touch_layers", 1, NULL},
                                 {"observers", "traits.feels_overlaps", 1, NULL},
                                 {"observers", "alertness", LURK_ALERTNESS_ALERT, NULL}};
  lurk_id leaver = add_actor(0, 0, GUARDS);
  give_hearing(leaver);
  give_touch(leaver);
  assert_ok(lurk_remove_actor(world, leaver));
  for (int steps = 0; steps < 3; steps++, tick()) {
    save(&whole);
    for (uint32_t i = 0; i < COUNT(lies); i++) assert_true(try_forgery(&lies[i]));
    restore(&whole);
  }
}

// A restore allows for movement having carried it there.
static void an_actor_past_the_last_coordinate_is_sensed_at_it_and_can_be_saved(void) {
  const lurk_vec3 corner = lurk_xy(LURK_MAX_COORDINATE, LURK_MAX_COORDINATE);
  lurk_noise_def noise = lurk_default_noise(world);
  lurk_damage_def blow = lurk_default_damage(world);
  lurk_stimulus_def smell = lurk_default_stimulus(world);
  lurk_vitals vitals;
  blow.victim = smell.observer = add_actor(0, 0, GUARDS);
  blow.attacker = noise.maker = smell.target = add_actor(1, 0, GUARDS);
  blow.amount = 1;
  save(&whole);
  assert_true(forge(&(forgery){"actors", "position", 2.0 * LURK_MAX_COORDINATE, NULL}));
  restore(&forged);
  assert_ok(lurk_make_noise(world, &noise));
  assert_ok(lurk_submit_stimulus(world, &smell));
  assert_ok(lurk_deal_damage(world, &blow));
  for (int steps = 0; steps < 2; steps++, tick()) {
    save(&whole);
    restore(&whole);
  }
  assert_ok(lurk_get_vitals(world, blow.victim, &vitals));
  assert_memory_equal(&vitals.from, &corner, sizeof corner);
}

// It is refused at its last table, when all the rest has been built beside the world.
static void a_world_goes_on_the_same_after_a_refusal(void) {
  enum { HALVES = 200 };
  uint64_t seen[HALVES];
  listing finders;
  open_brawl(2);
  for (int i = 0; i < HALVES; i++) {
    seen[i] = play_half_tick();
    if (i == HALVES / 2) save(&forged);
  }
  uint64_t last = state_hash();
  assert_true(find_table(&forged, "finders", &finders) && finders.rows > 0);
  set_word(&forged, finders.start + find_column(&finders, "actor").offset, NOBODY);
  open_brawl(2);
  for (int i = 0; i < HALVES; i++) {
    assert_int_equal(play_half_tick(), seen[i]);
    assert_bad(lurk_restore_snapshot(world, forged.bytes, forged.count, false), "finders");
  }
  assert_int_equal(state_hash(), last);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(each_impossible_member_is_refused_by_name_and_changes_nothing, IN_2D),
      TEST(an_impossible_search_for_a_path_is_refused, IN_2D),
      TEST(a_removed_actor_with_a_sense_is_refused, IN_2D),
      TEST(an_actor_past_the_last_coordinate_is_sensed_at_it_and_can_be_saved, IN_2D),
      TEST(a_world_goes_on_the_same_after_a_refusal, IN_2D | Y_UP),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
