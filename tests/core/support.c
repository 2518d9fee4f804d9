#include "support.h"

lurk_id guard, player, sensor;

void check_ok(lurk_status status, const char *file, int line) {
  if (status == LURK_OK) return;
  print_error("Status %d: %s\n", (int)status, lurk_get_error(world));
  _fail(file, line);
}

bool check_got_through(lurk_status status, const char *file, int line) {
  if (status == LURK_ERROR_MEMORY && heap.refuse > 0 && heap.requests >= heap.refuse) return false;
  check_ok(status, file, line);
  return true;
}

void check_near(double value, double expected, double error, const char *file, int line) {
  if (fabs(value - expected) <= error) return;
  print_error("%.9g is not within %g of %.9g\n", value, error, expected);
  _fail(file, line);
}

void check_at(lurk_vec3 point, lurk_vec3 expected, const char *file, int line) {
  if (distance_between(point, expected) <= slack()) return;
  print_error("(%.9g, %.9g, %.9g) is not at (%.9g, %.9g, %.9g)\n", point.x, point.y, point.z,
              expected.x, expected.y, expected.z);
  _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
  if (strstr(text, part)) return;
  print_error("\"%s\" lacks \"%s\"\n", text, part);
  _fail(file, line);
}

void assert_all_bad(const lurk_status *statuses, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (statuses[i] != LURK_ERROR_ARGUMENT)
      fail_msg("Call %u gave %d", (unsigned)i, (int)statuses[i]);
}

bool is_zeroed(const void *object, size_t size) {
  const unsigned char *bytes = object;
  for (size_t i = 0; i < size; i++)
    if (bytes[i]) return false;
  return true;
}

double distance_between(lurk_vec3 a, lurk_vec3 b) {
  return hypot(hypot((double)a.x - b.x, (double)a.y - b.y), (double)a.z - b.z);
}

static lurk_id add_named(const char *name, uint64_t user, lurk_vec3 position, uint32_t team) {
  lurk_actor_def def = lurk_default_actor(world);
  def.name = name;
  def.user = user;
  def.position = position;
  def.facing = towards(1, 0, 0);
  def.team = team;
  lurk_id id = LURK_NONE;
  assert_ok(lurk_add_actor(world, &def, &id));
  return id;
}

void add_cast(double player_x, double player_y) {
  guard = add_named("guard", GUARD_USER, at(0, 0), GUARDS);
  player = add_named("player", PLAYER_USER, at(player_x, player_y), PLAYERS);
  sensor = add_sensor(guard, level_sight());
}

lurk_id add_actor(double x, double y, uint32_t team) { return add_named(NULL, 0, at(x, y), team); }

lurk_actor_def actor_def(lurk_id actor) {
  lurk_actor_def def;
  assert_ok(lurk_get_actor(world, actor, &def));
  return def;
}

void move_to(lurk_id actor, lurk_vec3 position) {
  assert_ok(lurk_set_pose(world, actor, position, lurk_xyz(0, 0, 0)));
}

void face(lurk_id actor, double x, double y) {
  assert_ok(lurk_set_pose(world, actor, actor_def(actor).position, towards(x, y, 0)));
}

lurk_sight_def level_sight(void) {
  lurk_sight_def def = lurk_default_sight(world);
  def.eye_height = lurk_default_actor(world).height / 2;
  return def;
}

lurk_id add_sensor(lurk_id owner, lurk_sight_def def) {
  lurk_id id = LURK_NONE;
  assert_ok(lurk_add_sensor(world, owner, &def, &id));
  return id;
}

lurk_sight_def sensor_def(lurk_id id) {
  lurk_sight_def def;
  assert_ok(lurk_get_sensor(world, id, &def));
  return def;
}

lurk_solid_def solid_def(lurk_shape shape) {
  lurk_solid_def def = lurk_default_solid(world);
  def.shape = shape;
  def.position = at(0, 0);
  def.rotation = turned(0);
  return def;
}

lurk_id add_solid(lurk_solid_def def) {
  lurk_id id = LURK_NONE;
  assert_ok(lurk_add_solid(world, &def, &id));
  return id;
}

lurk_solid_def wall_def(double x0, double y0, double x1, double y1) {
  lurk_solid_def def = solid_def(LURK_SHAPE_BOX);
  def.a = local(x0, y0, -1);
  def.b = local(x1, y1, 3);
  return def;
}

lurk_id add_wall(double x0, double y0, double x1, double y1) {
  return add_solid(wall_def(x0, y0, x1, y1));
}

lurk_id add_body(lurk_id actor, double ahead) {
  lurk_solid_def def = wall_def(-0.5, -0.5, 0.5, 0.5);
  def.actor = actor;
  def.follows = true;
  def.position = local(ahead, 0, 0);
  def.rotation = (lurk_quat){0, 0, 0, 1};
  return add_solid(def);
}

void give_hearing(lurk_id actor) {
  lurk_hearing_def def = lurk_default_hearing(world);
  assert_ok(lurk_set_hearing(world, actor, &def));
}

void give_touch(lurk_id actor) {
  lurk_touch_def def = lurk_default_touch(world);
  assert_ok(lurk_set_touch(world, actor, &def));
}

void give_health(lurk_id actor, float amount) {
  lurk_health_def def = lurk_default_health(world);
  def.health = amount;
  assert_ok(lurk_set_health(world, actor, &def));
}

void make_noise(lurk_id maker, lurk_vec3 position, float radius) {
  lurk_noise_def def = lurk_default_noise(world);
  def.maker = maker;
  def.position = position;
  def.radius = radius;
  assert_ok(lurk_make_noise(world, &def));
}

void deal_damage(lurk_id victim, lurk_id attacker, lurk_vec3 from) {
  lurk_damage_def def = lurk_default_damage(world);
  def.victim = victim;
  def.attacker = attacker;
  def.from = from;
  def.amount = 0;
  assert_ok(lurk_deal_damage(world, &def));
}

lurk_id stock_kind(const char *name) {
  lurk_id kind = lurk_find_kind(world, name);
  if (!kind) assert_ok(lurk_add_stock_kind(world, name, name, &kind));
  return kind;
}

void give_reflex(lurk_id actor, lurk_state_fn *update) {
  lurk_id kind = lurk_find_kind(world, "reflex");
  if (!kind) {
    lurk_state_def state = lurk_default_state();
    state.update = update;
    state.data_size = sizeof(int);
    assert_ok(lurk_add_kind(world, "reflex", LURK_NONE, &kind));
    assert_ok(lurk_add_state(lurk_get_chart(world, kind), "idle", &state));
  }
  assert_ok(lurk_set_brain(world, actor, kind));
}

void step(double seconds) { assert_ok(lurk_step(world, seconds)); }

void tick(void) { step(TICK); }

void run_ticks(int count) {
  for (int i = 0; i < count; i++) tick();
}

void save_and_restore(void) {
  static uint8_t bytes[1 << 23];
  uint32_t count;
  assert_ok(lurk_save_snapshot(world, NULL, 0, bytes, sizeof bytes, &count));
  assert_ok(lurk_restore_snapshot(world, bytes, count, true));
}

bool is_clear_with(lurk_vec3 from, lurk_vec3 to, const lurk_filter_def *filter) {
  const lurk_line back = {to, from};
  bool clear = false;
  bool clear_back = false;
  lurk_hit hit;
  assert_ok(lurk_test_line(world, from, to, filter, &clear));
  assert_ok(lurk_test_lines(world, &back, 1, filter, &clear_back));
  assert_ok(lurk_cast_ray(world, from, to, filter, &hit));
  assert_int_equal(clear, clear_back);
  assert_int_equal(clear, hit.solid == LURK_NONE);
  return clear;
}

bool is_clear(lurk_vec3 from, lurk_vec3 to) { return is_clear_with(from, to, NULL); }

lurk_hit cast_ray(lurk_vec3 from, lurk_vec3 to) {
  lurk_hit hit;
  assert_ok(lurk_cast_ray(world, from, to, NULL, &hit));
  return hit;
}

bool knows(lurk_id observer, lurk_id target) {
  lurk_percept percept;
  bool found = false;
  assert_ok(lurk_find_percept(world, observer, target, &percept, &found));
  return found;
}

lurk_percept percept_of(lurk_id observer, lurk_id target) {
  lurk_percept percept;
  bool found = false;
  assert_ok(lurk_find_percept(world, observer, target, &percept, &found));
  assert_true(found);
  return percept;
}

bool sees(lurk_id observer, lurk_id target) {
  if (!knows(observer, target)) return false;
  lurk_percept percept = percept_of(observer, target);
  return percept.current && percept.sense == LURK_SENSE_SIGHT;
}

uint32_t count_percepts(lurk_id observer) {
  uint32_t count = 0;
  assert_ok(lurk_get_percepts(world, observer, NULL, 0, &count));
  return count;
}

lurk_report report_of(lurk_id id, lurk_id target) {
  lurk_report report;
  memset(&report, 0xFF, sizeof report);
  assert_ok(lurk_get_report(world, id, target, &report));
  return report;
}

lurk_explanation why(lurk_id observer, lurk_id target) {
  lurk_explanation explanation;
  assert_ok(lurk_why(world, observer, target, &explanation));
  return explanation;
}

const char *state_of(lurk_id actor) {
  const char *state = NULL;
  assert_ok(lurk_get_state(world, actor, &state));
  return state;
}

lurk_verdict look(void) {
  tick();
  lurk_explanation explanation = why(guard, player);
  if ((explanation.verdict == LURK_VERDICT_SEEN) != sees(guard, player))
    fail_msg("The step disagrees with: %s", explanation.text);
  return (lurk_verdict)explanation.verdict;
}

lurk_verdict look_at(lurk_vec3 player_position) {
  move_to(player, player_position);
  return look();
}

static const char *detail_of(const lurk_event *event) {
  if (event->type == LURK_EVENT_NOTICED || event->type == LURK_EVENT_LOST)
    return lurk_sense_name(event->sense);
  if (event->type == LURK_EVENT_ATTITUDE) return lurk_attitude_name(event->attitude);
  return event->type == LURK_EVENT_STATE ? event->to : "";
}

const char *events_of(lurk_id actor, lurk_id target) {
  static char text[256];
  text[0] = '\0';
  lurk_event event;
  for (uint32_t i = 0; lurk_get_events(world, i, &event, 1); i++) {
    if (event.actor != actor || event.target != target) continue;
    size_t used = strlen(text);
    const char *detail = detail_of(&event);
    (void)snprintf(text + used, sizeof text - used, "%s%s%s%s", used ? ", " : "",
                   lurk_event_name(event.type), *detail ? " " : "", detail);
  }
  return text;
}

lurk_event event_at(uint32_t index) {
  lurk_event event;
  assert_int_equal(lurk_get_events(world, index, &event, 1), 1);
  return event;
}

uint32_t count_events(lurk_event_type type) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < lurk_count_events(world); i++) count += event_at(i).type == type;
  return count;
}

int ticks_until(lurk_event_type type, int limit) {
  for (int ticks = 1; ticks <= limit; ticks++) {
    tick();
    if (count_events(type)) return ticks;
  }
  return 0;
}

uint64_t hash_events(uint64_t hash) {
  lurk_event event;
  for (uint32_t i = 0; lurk_get_events(world, i, &event, 1); i++) {
    uint32_t bits[3];
    memcpy(bits, &event.at, sizeof bits);
    const uint64_t parts[] = {event.actor,    event.target, event.type, event.sense,
                              event.attitude, bits[0],      bits[1],    bits[2]};
    for (uint32_t k = 0; k < COUNT(parts); k++) hash = (hash ^ parts[k]) * 1099511628211U + 1;
  }
  return hash * 31;
}

void gather_roster(void *context, lurk_world *caller, const lurk_gather_batch *batch) {
  const roster *offered = context;
  for (uint32_t k = 0; k < offered->count; k++) {
    if (!lurk_exists(caller, offered->actors[k])) continue;
    for (uint32_t i = 0; i < batch->count; i++)
      assert_ok(lurk_add_candidate(caller, i, offered->actors[k]));
  }
}

bool occlude_nothing(void *context, lurk_world *caller, const lurk_occlude_batch *batch) {
  (void)context, (void)caller, (void)batch;
  return true;
}

void classify_nothing(void *context, lurk_world *caller, const lurk_classify_batch *batch) {
  (void)context, (void)caller, (void)batch;
}
