// What holds for the stock kinds in any level, whatever the players and the game do.
//
// A seed fixes the cast and all that the game does, so a fight can be run again with one thing
// changed.
#include "arena.h"
#include "level.h"

enum { ENEMIES = 6, STEPS = 500, RIVALS = 3 };
enum { PLAIN, WAKEFUL, OTHER_GHOST };

// The angle whose cosine a float cannot tell from 1.
#define FLOAT_DEGREES 0.03

static const char *const stocks[] = {"guard", "guard", "melee", "ranged", "patroller"};

typedef struct enemy {
  lurk_id id, kind;
  char state[16];
  lurk_id victim; // Of a wind-up that has not ended.
  double due;
  bool is_cancelled, is_dead;
  int dead_steps, entered;
  lurk_actor_def before;
} enemy;

static enemy cast[ENEMIES];
static lurk_id ghost; // The player whom nobody senses.
static lurk_vec3 heading;
static uint64_t trail[STEPS];
static int totals[LURK_EVENT_FOUND + 1];

// With this on, every kind may have any part of stealth, and the level has lamps, smoke and
// evidence.
static bool has_stealth;
static lurk_id lamps[3];

// How often each part came into play.
static struct {
  int in_dark, in_smoke, unheard; // The ghost.
  int round_corners, clues[LURK_CLUE_TRACE + 1], claims, waits, suspicions, drowses;
} uses;

// Counts the hooks of the stock state in its context.
static lurk_state_def originals[ENEMIES][16];

static void call_original(const lurk_moment *now, lurk_state_fn *hook) {
  lurk_moment inner = *now;
  inner.context = ((const lurk_state_def *)now->context)->context;
  if (hook) hook(&inner);
}

static void count_enter(const lurk_moment *now) {
  require(cast[now->user].entered++ == 0, "Two enters in a row");
  call_original(now, ((const lurk_state_def *)now->context)->enter);
}

static void count_exit(const lurk_moment *now) {
  require(cast[now->user].entered-- == 1, "Two exits in a row");
  call_original(now, ((const lurk_state_def *)now->context)->exit);
}

static void pass_update(const lurk_moment *now) {
  call_original(now, ((const lurk_state_def *)now->context)->update);
}

static void wrap_states(lurk_chart *chart, lurk_state_def *kept) {
  for (uint32_t i = 0; lurk_get_state_name(chart, i); i++) {
    assert_ok(lurk_find_state(chart, lurk_get_state_name(chart, i), &kept[i]));
    lurk_state_def def = kept[i];
    def.context = &kept[i];
    def.enter = count_enter;
    def.exit = count_exit;
    if (def.update) def.update = pass_update;
    assert_ok(lurk_swap_state(chart, lurk_get_state_name(chart, i), &def));
  }
}

static lurk_vec3 somewhere(void) {
  lurk_vec3 found;
  return find_free_place(&found) ? found : random_place();
}

static void teach_stealth(lurk_id id) {
  lurk_search_def search = lurk_default_search(world);
  assert_ok(lurk_set_settings(world, id, &search));
  TUNE(id, awareness, rise_time, 0.2F * (float)random_int(0, 3));
  TUNE(id, vigilance, interval, one_in(3) ? 0 : 0.25F);
  TUNE(id, hearing, walls, true);
  TUNE(id, hearing, channels, (uint32_t)random_int(0, 3));
  TUNE(id, enemy, radio, (uint32_t)random_int(0, 1));
  TUNE(id, enemy, shout_radius, 10);
  TUNE(id, enemy, alarm_time, (float)random_int(0, 3));
  TUNE(id, enemy, drowsy_time, (float)random_int(1, 4));
  TUNE(id, attack, max_attackers, (uint32_t)random_int(1, 2));
}

static void add_piece(lurk_id door) {
  lurk_evidence_def def = lurk_default_evidence(world);
  def.door = door;
  def.position = somewhere();
  assert_ok(lurk_add_evidence(world, &def, NULL));
}

static void dress_level(void) {
  assert_ok(lurk_set_ambient(world, one_in(2) ? 0.05F : 0.4F));
  for (uint32_t i = 0; i < COUNT(lamps); i++) {
    lurk_lamp_def lamp = lurk_default_lamp(world);
    lamp.owner = i == 0 ? cast[1].id : LURK_NONE;
    if (i > 0) lamp.position = somewhere();
    lamp.fov = i == 0 ? 60 : 360;
    lamp.range = 10;
    assert_ok(lurk_add_lamp(world, &lamp, &lamps[i]));
  }
  lurk_smoke_def smoke = lurk_default_smoke(world);
  smoke.radius = smoke.depth = 1.5F;
  for (int i = 0; i < 3; i++) {
    smoke.a = smoke.b = somewhere();
    assert_ok(lurk_add_smoke(world, &smoke, NULL));
  }
  for (uint32_t i = 0; i < level.shape_count; i++)
    if (level.shapes[i].id) add_piece(level.shapes[i].id);
}

static lurk_id add_random_kind(uint32_t number) {
  lurk_id id = LURK_NONE;
  assert_ok(lurk_add_stock_kind(world, (char[]){(char)('a' + number), 0},
                                stocks[random_int(0, COUNT(stocks) - 1)], &id));
  wrap_states(lurk_get_chart(world, id), originals[number]);
  TUNE(id, actor, radius, level.radius);
  TUNE(id, health, health, (float)random_int(20, 100));
  TUNE(id, sight, interval, one_in(3) ? 0.3F : 0);
  TUNE(id, movement, turn_rate, one_in(2) ? 240 : 1e9F);
  TUNE(id, movement, host_moves, one_in(4));
  TUNE(id, enemy, back_and_forth, one_in(2));
  TUNE(id, enemy, wait, 0.5F * (float)random_int(0, 2));
  TUNE(id, enemy, calm_pace, one_in(2) ? 0.5F : 1);
  TUNE(id, enemy, stagger_damage, (float)random_int(5, 20));
  TUNE(id, enemy, search_time, (float)random_int(0, 4));
  TUNE(id, enemy, immunity, one_in(3) ? 1 : 0);
  TUNE(id, attack, windup, 0.25F * (float)random_int(0, 3));
  if (has_stealth) teach_stealth(id);
  return id;
}

static void set_random_route(lurk_id actor) {
  lurk_vec3 route[3];
  for (int i = 0; i < 3; i++) route[i] = somewhere();
  assert_ok(lurk_set_patrol(world, actor, route, (uint32_t)random_int(0, 3)));
}

static void add_fighters(void) {
  for (uint32_t i = 0; i < ENEMIES; i++) {
    lurk_spawn_def def = lurk_default_spawn(world);
    def.kind = add_random_kind(i);
    def.user = i;
    def.team = i == 0 ? RIVALS : GUARDS;
    def.position = somewhere();
    cast[i] = (enemy){.kind = def.kind};
    assert_ok(lurk_spawn(world, &def, &cast[i].id));
    if (one_in(2)) set_random_route(cast[i].id);
    if (one_in(3)) give_touch(cast[i].id);
  }
  player = add_actor(0, 0, PLAYERS);
  move_to(player, somewhere());
  ghost = add_actor(500, 0, PLAYERS);
  give_health(player, 100);
  heading = somewhere();
  if (has_stealth) dress_level();
}

static void reset(enemy *one) {
  assert_ok(lurk_reset_actor(world, one->id));
  one->is_dead = false;
  one->state[0] = 0;
  one->dead_steps = 0;
  one->is_cancelled = true;
}

static void swing_a_door(void) {
  if (level.shape_count == 0) return;
  lurk_id solid = level.shapes[random_int(0, (int)level.shape_count - 1)].id;
  if (solid) assert_ok(lurk_enable_solid(world, solid, !is_enabled(solid)));
}

static void meddle(enemy *one) {
  switch (random_int(0, 150)) {
  case 0:
  case 1:
  case 2: wound(one->id, one_in(3) ? LURK_NONE : player, (float)random_int(1, 25)); break;
  case 3:
  case 4: make_noise(one_in(2) ? LURK_NONE : player, position_of(player), 8); break;
  case 5: assert_ok(lurk_heal(world, one->id, 30)); break;
  case 6: assert_ok(lurk_suspend_brain(world, one->id, one_in(4))); break;
  case 7: go_to(one->id, somewhere()); break;
  case 8: assert_ok(lurk_shove(world, one->id, lurk_xy(1, 1), 0.2F)); break;
  case 9: assert_ok(lurk_finish_state(lurk_get_brain(world, one->id), NULL)); break;
  case 10: set_random_route(one->id); break;
  case 11:
    if (one_in(3)) reset(one);
    break;
  case 12: assert_ok(lurk_stop(world, one->id)); break;
  case 13: move_to(one->id, somewhere()); break;
  case 14: SET_ACTOR(player, team, one_in(4) ? GUARDS : PLAYERS); break;
  case 15: assert_ok(lurk_reset_actor(world, player)); break;
  case 16: assert_ok(lurk_look_at(world, one->id, somewhere())); break;
  case 17:
  case 18: swing_a_door(); break;
  case 19: TUNE(one->kind, enemy, calm_pace, 0.5F * (float)random_int(1, 2)); break;
  case 20: SET_ACTOR(one->id, speed, (float)random_int(0, 4)); break;
  default: break;
  }
}

static uint32_t count_listeners(const lurk_noise_def *noise, bool counts_corners) {
  lurk_listener listeners[ENEMIES];
  uint32_t count;
  assert_ok(lurk_forecast_noise(world, noise, listeners, ENEMIES, &count));
  for (uint32_t i = 0; counts_corners && i < count; i++)
    uses.round_corners += listeners[i].way == LURK_SOUND_ROUND;
  return count;
}

static lurk_noise_def noise_of(lurk_id maker, float radius) {
  lurk_noise_def noise = lurk_default_noise(world);
  noise.maker = maker;
  noise.position = position_of(maker);
  noise.radius = radius;
  return noise;
}

static void meddle_by_stealth(void) {
  lurk_id lamp = lamps[random_int(0, COUNT(lamps) - 1)];
  lurk_lamp_def def;
  lurk_noise_def noise = noise_of(player, 12);
  assert_ok(lurk_get_lamp(world, lamp, &def));
  def.enabled = !def.enabled || !one_in(3);
  if (one_in(30)) assert_ok(lurk_set_lamp(world, lamp, &def));
  if (one_in(200)) add_piece(LURK_NONE);
  if (one_in(80) && count_listeners(&noise, true)) assert_ok(lurk_make_noise(world, &noise));
}

static void count_uses(lurk_id actor) {
  lurk_search search;
  lurk_turn turn;
  uint32_t alertness;
  assert_ok(lurk_get_turn(world, actor, &turn));
  assert_ok(lurk_get_alertness(world, actor, &alertness));
  assert_ok(lurk_get_search(world, actor, &search));
  uses.claims += search.has_place;
  uses.waits += turn.target && !turn.held;
  uses.drowses += alertness == LURK_ALERTNESS_DROWSY;
}

// It drifts through walls, which makes it come and go from view.
static void move_player(double seconds) {
  lurk_vec3 here = position_of(player);
  if (one_in(60)) heading = somewhere();
  float share = (float)fmin(1, 2 * seconds / (distance_between(here, heading) + 1e-3));
  move_to(player,
          lurk_xy(here.x + share * (heading.x - here.x), here.y + share * (heading.y - here.y)));
}

static bool could_be_sensed(lurk_id actor) {
  for (uint32_t i = 0; i < ENEMIES; i++) {
    lurk_actor_def eye = actor_def(cast[i].id);
    lurk_vec3 there = position_of(actor);
    double ahead =
        eye.facing.x * (there.x - eye.position.x) + eye.facing.y * (there.y - eye.position.y);
    if (distance_between(eye.position, there) < eye.radius + 0.5) return true;
    if (ahead >= 0 && distance_between(eye.position, there) < 12.5 && is_clear(eye.position, there))
      return true;
  }
  return false;
}

// Right at an enemy's back, or failing that, far off.
static void haunt(int number) {
  lurk_actor_def host = actor_def(cast[number / 40 % ENEMIES].id);
  float gap = (0.6F + (float)(number % 7) / 3) / hypotf(host.facing.x, host.facing.y);
  move_to(ghost,
          lurk_xy(host.position.x - gap * host.facing.x, host.position.y - gap * host.facing.y));
  if (could_be_sensed(ghost)) move_to(ghost, lurk_xy(-500, (float)number));
}

// Before an enemy's very eyes wherever darkness or smoke hides it, making noises that nobody hears.
static void haunt_by_stealth(int number) {
  const enemy *host = &cast[number / 40 % ENEMIES];
  lurk_actor_def eye = actor_def(host->id);
  float gap = (2 + (float)(number % 7)) / hypotf(eye.facing.x, eye.facing.y);
  move_to(ghost, lurk_xy(eye.position.x + gap * eye.facing.x, eye.position.y + gap * eye.facing.y));
  bool is_sensed = false;
  for (uint32_t i = 0; i < ENEMIES; i++)
    is_sensed |= why(cast[i].id, ghost).verdict == LURK_VERDICT_SEEN ||
                 distance_between(position_of(cast[i].id), position_of(ghost)) < level.radius + 0.5;
  if (is_sensed) haunt(number);
  uses.in_dark += why(host->id, ghost).verdict == LURK_VERDICT_TOO_DARK;
  uses.in_smoke += why(host->id, ghost).verdict == LURK_VERDICT_OBSCURED;
  lurk_noise_def noise = noise_of(ghost, 3);
  if (count_listeners(&noise, false) > 0) return;
  assert_ok(lurk_make_noise(world, &noise));
  uses.unheard += !is_sensed;
}

static void follow_attack(enemy *one, const lurk_event *event) {
  if (event->type == LURK_EVENT_WINDUP) {
    require(!one->victim && !one->is_dead, "A wind-up began too soon");
    one->victim = event->target;
    one->due = lurk_get_time(world) + event->amount - 1e-5;
    one->is_cancelled = false;
    return;
  }
  require(one->victim == event->target, "A %s had no wind-up", lurk_event_name(event->type));
  one->victim = LURK_NONE;
  if (event->type == LURK_EVENT_MISS) return;
  require(!one->is_cancelled && !one->is_dead, "A hit came of a cancelled wind-up");
  require(lurk_get_time(world) >= one->due, "A hit came early");
  require(!vitals_of(event->target).dead, "The dead were hit");
  require(actor_def(event->target).team != one->before.team, "A friend was hit");
}

static void follow_event(const lurk_event *event) {
  totals[event->type]++;
  require(event->target != ghost, "The ghost was sensed");
  require(event->type != LURK_EVENT_LOOPED, "A stock brain looped");
  enemy *one = &cast[event->actor_user];
  if (event->actor != one->id) return;
  lurk_finding find;
  assert_ok(lurk_get_finding(world, one->id, &find));
  uses.clues[find.clue] += event->type == LURK_EVENT_FOUND;
  uses.suspicions += event->type == LURK_EVENT_STATE && strstr(event->reason, "suspicious");
  if (event->type >= LURK_EVENT_WINDUP && event->type <= LURK_EVENT_MISS) follow_attack(one, event);
  require(!one->is_dead || event->type == LURK_EVENT_LOST || event->type == LURK_EVENT_FORGOTTEN ||
              event->type == LURK_EVENT_MISS || event->type == LURK_EVENT_STATE ||
              event->type == LURK_EVENT_ATTITUDE || event->type == LURK_EVENT_AWARENESS,
          "The dead had the event %s", lurk_event_name(event->type));
  one->is_dead |= event->type == LURK_EVENT_DIED;
  if (event->type == LURK_EVENT_DAMAGED) {
    lurk_enemy_def settings = lurk_default_enemy(world);
    assert_ok(lurk_get_settings(world, one->kind, &settings));
    one->is_cancelled |= settings.immunity == 0;
  }
  if (event->type != LURK_EVENT_STATE) return;
  require(strcmp(event->from, "dead") != 0, "Something left dead");
  require(!one->state[0] || strcmp(event->from, one->state) == 0, "A transition went untold");
  require(!one->victim, "A wind-up outlived its state");
  (void)snprintf(one->state, sizeof one->state, "%s", event->to);
}

static void check_body(enemy *one, double seconds) {
  lurk_actor_def after = actor_def(one->id), before = one->before;
  require(one->is_dead == (strcmp(state_of(one->id), "dead") == 0), "It is half dead");
  double turn =
      fabs(atan2(
          (double)before.facing.x * after.facing.y - (double)before.facing.y * after.facing.x,
          (double)before.facing.x * after.facing.x + (double)before.facing.y * after.facing.y)) *
      180 / PI;
  float rate = movement_def(one->id).turn_rate;
  require(rate == 1e9F || turn <= rate * seconds + FLOAT_DEGREES, "It turned %g degrees in %g s",
          turn, seconds);
  if (!one->is_dead) return;
  require(distance_between(after.position, before.position) == 0 && turn < 0.01, "The dead moved");
  require(one->dead_steps++ == 0 || !sees(one->id, player), "The dead saw");
}

static uint64_t run_step(int number, int variant) {
  double seconds = level.seed % 2 ? 0.05 : 0.01 * random_int(0, 10);
  move_player(seconds);
  meddle(&cast[random_int(0, ENEMIES - 1)]);
  if (has_stealth) meddle_by_stealth();
  if (variant == OTHER_GHOST) (has_stealth ? haunt_by_stealth : haunt)(number);
  for (uint32_t i = 0; i < ENEMIES; i++) {
    cast[i].before = actor_def(cast[i].id);
    if (variant == WAKEFUL) assert_ok(lurk_wake(lurk_get_brain(world, cast[i].id)));
  }
  step(seconds);
  for (uint32_t i = 0; i < lurk_count_events(world); i++) {
    lurk_event event = event_at(i);
    follow_event(&event);
  }
  uint64_t hash = hash_events(0);
  for (uint32_t i = 0; i < ENEMIES; i++) {
    if (movement_def(cast[i].id).host_moves) follow_intent(cast[i].id, seconds);
    check_body(&cast[i], seconds);
    count_uses(cast[i].id);
    lurk_actor_def pose = actor_def(cast[i].id);
    hash =
        hash_point(hash_point(hash, pose.position), pose.facing) + (uint8_t)*state_of(cast[i].id);
  }
  return hash;
}

static bool has_missed(const enemy *one) {
  return strstr(events_of(one->id, one->victim), "miss") != NULL;
}

static void run_fight(int variant) {
  build_level();
  seed_random(level.seed);
  add_fighters();
  for (int i = 0; i < STEPS; i++) {
    uint64_t hash = run_step(i, variant);
    if (variant == PLAIN) trail[i] = hash;
    require(trail[i] == hash, "The two runs part at step %d", i);
  }
  require(!logged[0], "A call failed: %s", logged);
  for (uint32_t i = 0; i < ENEMIES; i++) assert_ok(lurk_remove_actor(world, cast[i].id));
  tick();
  for (uint32_t i = 0; i < ENEMIES; i++) {
    require(cast[i].entered == 0, "An enter had no exit");
    require(!cast[i].victim || has_missed(&cast[i]), "A wind-up never ended");
  }
}

static void check_levels(void (*check)(void)) {
  memset(totals, 0, sizeof totals);
  has_stealth = false;
  for_each_level(20, check);
  assert_true(totals[LURK_EVENT_HIT] > 200 && totals[LURK_EVENT_MISS] > 50 &&
              totals[LURK_EVENT_DIED] > 20);
}

static void check_stealth_levels(void (*check)(void)) {
  memset(totals, 0, sizeof totals);
  memset(&uses, 0, sizeof uses);
  has_stealth = true;
  for_each_level(15, check);
  const int counts[] = {totals[LURK_EVENT_HIT],
                        totals[LURK_EVENT_CALLED],
                        totals[LURK_EVENT_TOLD],
                        uses.suspicions,
                        uses.round_corners,
                        uses.clues[LURK_CLUE_BODY],
                        uses.clues[LURK_CLUE_DOOR],
                        uses.clues[LURK_CLUE_TRACE],

                        uses.claims,
                        uses.waits,
                        uses.drowses};
  for (uint32_t i = 0; i < COUNT(counts); i++)
    if (counts[i] < 5) fail_msg("Part %u came into play %d times", (unsigned)i, counts[i]);
}

// Once there is nobody to fight, nobody stays frozen in a fighting state.
static void check_peace(void) {
  build_level();
  seed_random(level.seed);
  add_fighters();
  for (int i = 0; i < STEPS; i++) trail[i] = run_step(i, PLAIN);
  move_to(player, lurk_xy(-500, 0));
  assert_ok(lurk_remove_actor(world, cast[0].id));
  for (uint32_t i = 1; i < ENEMIES; i++) {
    assert_ok(lurk_suspend_brain(world, cast[i].id, false));
    SET_ACTOR(cast[i].id, speed, 3);
    assert_ok(lurk_set_vigilance(world, cast[i].id, NULL)); // Each new find would be another alarm.
  }
  for (int steps = 0; steps < 600; steps++) {
    step(0.1);
    for (uint32_t i = 1; i < ENEMIES; i++)
      if (movement_def(cast[i].id).host_moves) follow_intent(cast[i].id, 0.1);
  }
  for (uint32_t i = 1; i < ENEMIES; i++)
    require(strstr("idle patrol dead", state_of(cast[i].id)),
            "Enemy %u is still in %s, with progress %u", (unsigned)i, state_of(cast[i].id),
            (unsigned)intent_of(cast[i].id).progress);
}

static void check_ghost(void) {
  run_fight(PLAIN);
  run_fight(OTHER_GHOST);
}

static void check_sleep(void) {
  run_fight(PLAIN);
  run_fight(WAKEFUL);
}

static void where_an_unsensed_player_goes_changes_nothing(void) { check_levels(check_ghost); }

static void an_unsensed_player_changes_nothing_with_every_part_of_stealth_on(void) {
  check_stealth_levels(check_ghost);
  assert_true(uses.in_dark > 100 && uses.in_smoke > 100 && uses.unheard > 100);
}

static void stock_brains_do_the_same_asleep_as_woken_in_every_step(void) {
  check_levels(check_sleep);
  check_stealth_levels(check_sleep);
}

static void every_enemy_calms_down_once_it_is_left_alone(void) {
  check_levels(check_peace);
  check_stealth_levels(check_peace);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIGHT(where_an_unsensed_player_goes_changes_nothing, IN_2D),
      FIGHT(an_unsensed_player_changes_nothing_with_every_part_of_stealth_on, IN_2D),
      FIGHT(stock_brains_do_the_same_asleep_as_woken_in_every_step, IN_2D),
      FIGHT(every_enemy_calms_down_once_it_is_left_alone, IN_2D),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
