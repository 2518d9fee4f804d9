#include "guests.h"

#include "footing.h"
#include "posts.h"
#include "print.h"
#include "roster.h"

#include <stdio.h>

#define SIGHT_METRES 8.0
#define CALM_PACE 0.5F
#define WAIT_SECONDS 1.5F
#define TURN_RATE 240.0F

static const char *const guard_names[] = {"guard.1", "guard.2", "guard.3", "guard.4"};
enum { MOST_GUARDS = COUNT(guard_names) };
_Static_assert(MOST_GUARDS + 1 <= MOST_GUESTS, "a session holds the player and every guard");

// The stock guard, at a pace and with a sight that leave room to sneak.
static lurk_status add_guard_kind(const session *s, float radius, lurk_id *kind) {
  lurk_world *world = s->world;
  lurk_actor_def actor = lurk_default_actor(world);
  lurk_sight_def sight = lurk_default_sight(world);
  lurk_enemy_def enemy = lurk_default_enemy(world);
  lurk_movement_def movement = lurk_default_movement(world);
  void *const defs[] = {&actor, &sight, &enemy, &movement};

  lurk_status status = lurk_add_stock_kind(world, "guard/guest", "guard", kind);
  for (size_t i = 0; status == LURK_OK && i < COUNT(defs); i++)
    status = lurk_get_settings(world, *kind, defs[i]);
  actor.radius = radius;
  sight.range = (float)metres(s, SIGHT_METRES);
  sight.lose_range = 1.25F * sight.range;
  enemy.calm_pace = CALM_PACE;
  enemy.wait = WAIT_SECONDS;
  movement.turn_rate = TURN_RATE;
  movement.opens = LURK_ALL_LAYERS;
  for (size_t i = 0; status == LURK_OK && i < COUNT(defs); i++)
    status = lurk_set_settings(world, *kind, defs[i]);
  return status;
}

static lurk_status add_guard(session *s, lurk_id kind, const char *name, const post *place) {
  lurk_spawn_def spawn = lurk_default_spawn(s->world);
  spawn.kind = kind;
  spawn.name = name;
  spawn.user = count_actors(s) + 1;
  spawn.position = place->near;
  spawn.facing = place->facing;
  lurk_id id;
  lurk_status status = lurk_spawn(s->world, &spawn, &id);
  if (status != LURK_OK) return status;
  lurk_vec3 *patrol = s->guest_patrols[s->guest_count];
  patrol[0] = place->far;
  patrol[1] = place->near;
  s->guests[s->guest_count++] = (lurk_scene_actor){.id = id,
                                                   .name = name,
                                                   .kind = "guard",
                                                   .patrol = patrol,
                                                   .patrol_count = 2,
                                                   .has_brain = true};
  return lurk_set_patrol(s->world, id, patrol, 2);
}

static lurk_status add_guards(session *s, lurk_id navmesh, const lurk_actor_def *hero) {
  post posts[MOST_GUARDS];
  uint32_t count = choose_posts(s, navmesh, hero, metres(s, SIGHT_METRES), posts, MOST_GUARDS);
  lurk_id kind = LURK_NONE;
  lurk_status status = count ? add_guard_kind(s, hero->radius, &kind) : LURK_OK;
  for (uint32_t i = 0; status == LURK_OK && i < count; i++)
    status = add_guard(s, kind, guard_names[i], &posts[i]);
  return status;
}

static bool is_team_taken(const session *s, uint32_t team) {
  body b;
  for (uint32_t i = 0; next_body(s, &i, &b);)
    if (b.def.team == team) return true;
  return false;
}

// The team after the highest, since a scene may set attitudes for lower ones that have no members.
static uint32_t unused_team(const session *s) {
  uint32_t highest = 1;
  body b;
  for (uint32_t i = 0; next_body(s, &i, &b);)
    if (b.def.team > highest) highest = b.def.team;
  if (highest < UINT32_MAX) return highest + 1;
  while (is_team_taken(s, highest)) highest--;
  return highest;
}

// The player is on a team of its own, so that everyone with a team is hostile.
lurk_status add_guests(session *s, lurk_id *player_id) {
  bool is_bare = s->info.actor_count == 0;
  lurk_actor_def hero = lurk_default_actor(s->world);
  hero.name = "player";
  hero.user = s->info.actor_count + 1;
  hero.team = unused_team(s);

  if (is_bare) hero.radius = fitting_radius(s);
  lurk_id navmesh = navmesh_for(s, &hero);
  hero.position = find_start(s, navmesh);
  lurk_status status = lurk_add_actor(s->world, &hero, player_id);
  if (status != LURK_OK) return status;
  s->guests[s->guest_count++] = (lurk_scene_actor){.id = *player_id, .name = hero.name, .kind = ""};
  return is_bare && navmesh ? add_guards(s, navmesh, &hero) : LURK_OK;
}

lurk_message describe_guests(const session *s) {
  lurk_message news = {""};
  if (s->info.actor_count > 0 || s->guest_count == 0) return news;
  uint32_t guards = s->guest_count - 1;
  if (guards)
    snprintf(news.text, sizeof news.text,
             "The level has no actors, so Lurk put in a player and %u guard%s.", guards,
             plural(guards));
  else if (s->is_3d && s->info.navmesh_count == 0)
    snprintf(news.text, sizeof news.text,
             "Lurk put in a player, but cannot bake ground for guards. \"lurk bake\" says why.");
  else
    snprintf(news.text, sizeof news.text,
             "The level has no actors, so Lurk put in a player. It found no room for guards.");
  return news;
}
