// The actors, and what the host does to them in each tick.
#include "game.h"

enum { PLAYER_TEAM = 1, ENEMY_TEAM = 2, MOB = 30 };

// Every stock kind but "enemy", which is a blank.
static const char *const kinds[] = {"patroller", "guard", "melee", "ranged", "angel"};

static lurk_vec3 walkable(game_state *game, lurk_vec3 near) {
  lurk_vec3 point;
  bool found;
  MUST(game, lurk_find_walkable(game->world, game->navmesh, near, &point, &found));
  return point;
}

static lurk_actor_def actor_def(game_state *game, lurk_id actor) {
  lurk_actor_def def;
  MUST(game, lurk_get_actor(game->world, actor, &def));
  return def;
}

// Times are short, so that a short game visits every state.
void add_kinds(game_state *game) {
  lurk_world *world = game->world;
  for (uint32_t i = 0; i < COUNT(kinds); i++) {
    lurk_id kind;
    MUST(game, lurk_add_stock_kind(world, kinds[i], kinds[i], &kind));
    lurk_enemy_def enemy = lurk_default_enemy(world);
    MUST(game, lurk_get_settings(world, kind, &enemy));
    enemy.stagger_damage = 25;
    enemy.wait = enemy.alert_time = 0.2F;
    enemy.search_time = enemy.retreat_time = 0.7F;
    MUST(game, lurk_set_settings(world, kind, &enemy));
    lurk_angel_def angel = lurk_default_angel(world);
    angel.overstare_time = 0.2F;
    MUST(game, lurk_set_settings(world, kind, &angel));
  }
}

static void add_sensor(game_state *game, lurk_id actor) {
  lurk_sight_def sight = lurk_default_sight(game->world);
  sight.range = random_between(game, 4, 9);
  sight.fov = random_between(game, 100, 360);
  sight.interval = random_below(game, 5) ? 0 : 0.17F;
  sight.memory = 0.4F;
  sight.flat = random_below(game, 2);
  sight.attitudes = LURK_WATCH_ALL;
  MUST(game, lurk_add_sensor(game->world, actor, &sight, NULL));
}

static void add_shield(game_state *game, lurk_id actor) {
  lurk_solid_def def = lurk_default_solid(game->world);
  def.actor = actor;
  def.a = place(game, 0.5F, -0.4F, 0.2F);
  def.b = place(game, 0.6F, 0.4F, 1.7F);
  def.blocks = LURK_BLOCKS_SIGHT;
  MUST(game, lurk_add_solid(game->world, &def, NULL));
}

static lurk_id spawn_enemy(game_state *game, uint32_t number) {
  lurk_world *world = game->world;
  lurk_spawn_def def = lurk_default_spawn(world);
  lurk_id actor;
  // Angels are few, since each step tests them against every view.
  def.kind = lurk_find_kind(world, kinds[number % 25 ? number % 4 : 4]);
  def.position = walkable(game, random_place(game, 0.3F));
  def.facing = random_direction(game);
  def.team = ENEMY_TEAM;
  def.user = (uint64_t)number << 40 | game->now.tick;
  MUST(game, lurk_spawn(world, &def, &actor));
  add_sensor(game, actor);
  lurk_vec3 route[] = {def.position, walkable(game, random_place(game, 0.3F))};
  if (number % 3 == 0) MUST(game, lurk_set_patrol(world, actor, route, COUNT(route)));
  if (number % 37 == 0) add_shield(game, actor);
  return actor;
}

static lurk_id add_walker(game_state *game, lurk_vec3 from, lurk_vec3 to) {
  lurk_actor_def def = lurk_default_actor(game->world);
  lurk_id actor;
  def.position = walkable(game, from);
  def.facing = place(game, 0, 1, 0);
  def.team = ENEMY_TEAM;
  MUST(game, lurk_add_actor(game->world, &def, &actor));
  lurk_movement_def movement = lurk_default_movement(game->world);
  movement.opens = DOOR_LAYER;
  movement.steers = true;
  MUST(game, lurk_set_movement(game->world, actor, &movement));
  MUST(game, lurk_go_to(game->world, actor, to, 0));
  return actor;
}

static lurk_id add_player(game_state *game, uint32_t number) {
  lurk_world *world = game->world;
  lurk_vec3 points[] = {place(game, 0, 0, 1.6F), place(game, 0, 0.3F, 1), place(game, 0, -0.3F, 1)};
  lurk_actor_def def = lurk_default_actor(world);
  lurk_id actor;
  def.position = walkable(game, random_place(game, 0.3F));
  def.sight_points = points;
  def.sight_point_count = COUNT(points);
  def.max_percepts = 4;
  def.team = PLAYER_TEAM;
  MUST(game, lurk_add_actor(world, &def, &actor));
  add_sensor(game, actor);
  lurk_touch_def touch = lurk_default_touch(world);
  touch.overlaps = true;
  MUST(game, lurk_set_touch(world, actor, &touch));
  lurk_view_def view = lurk_default_view(world);
  view.owner = actor;
  if (number < 2) MUST(game, lurk_add_view(world, &view, NULL));
  return actor;
}

void add_cast(game_state *game) {
  for (uint32_t i = 0; i < PENS; i++) add_walker(game, before_pen(game, i), in_pen(game, i));
  // A crush: the mob all make for the middle of the block that they start in.
  for (uint32_t i = 0; i < MOB; i++) {
    uint32_t column = i % 6, row = i / 6;
    lurk_vec3 start = place(game, 28 + 1.3F * (float)column, 30 + 1.3F * (float)row, 0.3F);
    add_walker(game, start, place(game, 31, 33, 0.3F));
  }
  for (uint32_t i = 0; i < PLAYERS; i++) game->now.players[i] = add_player(game, i);
  for (uint32_t i = 0; i < CAST; i++) game->now.cast[i] = spawn_enemy(game, i);
  add_stealth(game);
}

static void disturb(game_state *game, lurk_id victim, lurk_id player) {
  lurk_world *world = game->world;
  lurk_vec3 from = actor_def(game, player).position;
  lurk_damage_def blow = lurk_default_damage(world);
  lurk_noise_def noise = lurk_default_noise(world);
  lurk_stimulus_def smell = lurk_default_stimulus(world);
  blow.victim = smell.observer = victim;
  blow.attacker = noise.maker = smell.target = player;
  blow.from = noise.position = smell.position = from;
  blow.amount = random_between(game, 1, 150);
  noise.radius = 9;
  smell.sense = LURK_SENSE_HOST;
  switch (random_below(game, 5)) {
  case 0: MUST(game, lurk_make_noise(world, &noise)); break;
  case 1: MUST(game, lurk_submit_stimulus(world, &smell)); break;
  case 2: MUST(game, lurk_make_contact(world, player, victim, from, LURK_ALL_LAYERS)); break;
  default: MUST(game, lurk_deal_damage(world, &blow));
  }
}

static void change_level(game_state *game) {
  game_note *now = &game->now;
  if (now->tick % 5 == 0) move_carts(game);
  if (now->tick % 13 == 0) MUST(game, lurk_enable_solid(game->world, game->gate, now->tick % 2));
  if (now->tick % 17 == 0) {
    if (now->rubble) MUST(game, lurk_remove_solid(game->world, now->rubble));
    now->rubble = add_crate(game);
  }
}

static void finish_links(game_state *game) {
  lurk_event event;
  for (uint32_t i = 0; lurk_get_events(game->world, i, &event, 1); i++)
    if (event.type == LURK_EVENT_LINK) MUST(game, lurk_finish_link(game->world, event.actor));
}

void play_tick(game_state *game) {
  game_note *now = &game->now;
  lurk_id player = now->players[now->tick % PLAYERS];
  MUST(game, lurk_go_to(game->world, player, random_place(game, 0.3F), 0));
  disturb(game, now->cast[random_below(game, CAST)], player);
  if (now->tick % 3 == 0) {
    uint32_t number = random_below(game, CAST);
    MUST(game, lurk_remove_actor(game->world, now->cast[number]));
    now->cast[number] = spawn_enemy(game, number);
  }
  if (now->tick % 20 >= 18) {
    lurk_attitude mood = now->tick % 2 ? LURK_HOSTILE : LURK_NEUTRAL;
    MUST(game, lurk_set_attitude(game->world, PLAYER_TEAM, ENEMY_TEAM, mood));
  }
  change_level(game);
  change_light(game);
  MUST(game, lurk_step(game->world, random_between(game, 0.03F, 0.09F)));
  finish_links(game);
  now->tick++;
}
