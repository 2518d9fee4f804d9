// The scene with its players taken out, and a stand-in to ask about.
#include "print.h"
#include "roster.h"
#include "survey.h"

#include <math.h>

#define FASTEST_RATE 10.0F

enum { MOST_SENSORS = 16 };

static uint32_t count_sensors(const session *s, lurk_id actor) {
  uint32_t count = 0;
  lurk_get_sensors(s->world, actor, NULL, 0, &count);
  return count;
}

static bool is_hunted(const session *s, uint32_t team) {
  lurk_actor_def other;
  for (uint32_t i = 0; i < s->info.actor_count; i++)
    if (get_actor(s, i, &other) && count_sensors(s, actor_of(s, i + 1).id) > 0 &&
        lurk_get_attitude(s->world, other.team, team) == LURK_HOSTILE)
      return true;
  return false;
}

// One with a view, or else one with no brain and no eyes that a watcher is hostile to.
static lurk_id likeliest_player(const session *s) {
  lurk_id found = LURK_NONE;
  if (lurk_find_scene_actor(s->scene, "player", &found) == LURK_OK && found) return found;
  uint32_t unhunted = LURK_NO_TEAM;
  for (uint32_t i = 0; i < s->info.actor_count; i++) {
    lurk_scene_actor actor = actor_of(s, i + 1);
    lurk_actor_def def;
    uint32_t views = 0;
    if (actor.has_brain || !get_actor(s, i, &def)) continue;
    lurk_get_views(s->world, actor.id, NULL, 0, &views);
    if (views) return actor.id;
    if (found || def.team == unhunted || count_sensors(s, actor.id) > 0) continue;
    if (is_hunted(s, def.team))
      found = actor.id;
    else
      unhunted = def.team;
  }
  return found;
}

static bool find_player(const session *s, const char *name, lurk_id *id) {
  if (!name) {
    *id = likeliest_player(s);
    return true;
  }
  if (!scene_succeeded(s, lurk_find_scene_actor(s->scene, name, id))) return false;
  if (!*id) complain("%s: \"%s\" is not there until the script spawns it", s->path, name);
  return *id != LURK_NONE;
}

// It is on a team of its own, and stands where the first actor does, if there is one.
static lurk_actor_def stranger(const session *s) {
  lurk_actor_def body = lurk_default_actor(s->world), other;
  body.team = UINT32_MAX;
  body.position = get_actor(s, 0, &other) ? other.position : s->info.min;
  return body;
}

static bool add_stand_in(survey *v, const options *o, lurk_id player) {
  session *s = v->s;
  lurk_movement_def movement = lurk_default_movement(s->world);
  v->body = stranger(s);
  movement.opens = LURK_ALL_LAYERS;
  if (player && !(succeeded(s, lurk_get_actor(s->world, player, &v->body)) &&
                  succeeded(s, lurk_get_movement(s->world, player, &movement))))
    return false;
  v->body_name = actor_of(s, v->body.user).name;
  if (o->given & FLAG_RADIUS) v->body.radius = o->radius;
  if (o->given & FLAG_HEIGHT) v->body.height = o->height;
  if (v->body.speed == 0) v->body.speed = lurk_default_actor(s->world).speed;
  v->body.name = "stand-in";
  v->body.user = 0;
  v->body.perceivable = v->body.hidden = v->body.debug = false;
  if (!scene_succeeded(
          s, lurk_make_scene_navmesh(s->scene, v->body.radius, v->body.height, &v->navmesh)))
    return false;
  movement.navmesh = v->navmesh;
  return succeeded(s, lurk_add_actor(s->world, &v->body, &v->stand_in)) &&
         succeeded(s, lurk_set_movement(s->world, v->stand_in, &movement));
}

static bool retarget(const survey *v, lurk_id watcher, lurk_id player) {
  lurk_world *world = v->s->world;
  lurk_id sensors[MOST_SENSORS];
  uint32_t count = 0;
  lurk_get_sensors(world, watcher, sensors, MOST_SENSORS, &count);
  for (uint32_t i = 0; i < count && i < MOST_SENSORS; i++) {
    lurk_sight_def sight;
    if (lurk_get_sensor(world, sensors[i], &sight) != LURK_OK || sight.target != player) continue;
    sight.target = v->stand_in;
    if (!succeeded(v->s, lurk_set_sensor(world, sensors[i], &sight))) return false;
  }
  return true;
}

// The players are the one that is copied, and its team-mates that have no brain.
static bool remove_if_player(const survey *v, uint32_t index, lurk_id player) {
  lurk_scene_actor actor = actor_of(v->s, index + 1);
  lurk_actor_def def;
  if (!get_actor(v->s, index, &def)) return true;
  bool is_mate = !actor.has_brain && def.team == v->body.team && def.team != LURK_NO_TEAM;
  return (actor.id != player && !is_mate) ||
         succeeded(v->s, lurk_remove_actor(v->s->world, actor.id));
}

static bool note_start(survey *v) {
  lurk_status status = lurk_save_scene(v->s->scene, NULL, 0, &v->start_size);
  if (status == LURK_OK && !(v->start = allocate(v->start_size, 1))) return false;
  if (status == LURK_OK)
    status = lurk_save_scene(v->s->scene, v->start, v->start_size, &v->start_size);
  if (status != LURK_OK) complain("%s: %s", v->s->path, lurk_get_scene_error(v->s->scene));
  return status == LURK_OK;
}

bool cast_stand_in(survey *v, const options *o) {
  session *s = v->s;
  lurk_id player;
  v->forecasts = allocate(s->info.actor_count, sizeof *v->forecasts);
  v->awarenesses = allocate(s->info.actor_count, sizeof *v->awarenesses);
  if (!v->forecasts || !v->awarenesses || !find_player(s, o->actor, &player) ||
      !prepare_session(s) || !add_stand_in(v, o, player))
    return false;
  for (uint32_t i = 0; player && i < s->info.actor_count; i++)
    if (actor_of(s, i + 1).id && !retarget(v, actor_of(s, i + 1).id, player)) return false;
  for (uint32_t i = 0; i < s->info.actor_count; i++)
    if (!remove_if_player(v, i, player)) return false;
  // The sight points were the player's.
  return succeeded(s, lurk_get_actor(s->world, v->stand_in, &v->body)) && note_start(v);
}

bool rewind_scene(survey *v) {
  lurk_status status = lurk_restore_scene(v->s->scene, v->start, v->start_size, false);
  lurk_get_scene(v->s->scene, &v->s->info);
  if (status != LURK_OK) complain("%s: %s", v->s->path, lurk_get_scene_error(v->s->scene));
  return status == LURK_OK && succeeded(v->s, lurk_get_actor(v->s->world, v->stand_in, &v->body));
}

static bool set_perceivable(survey *v, bool perceivable) {
  if ((bool)v->body.perceivable == perceivable) return true;
  lurk_world *world = v->s->world;
  v->body.perceivable = perceivable;
  return succeeded(v->s, lurk_set_actor(world, v->stand_in, &v->body)) &&
         succeeded(v->s, lurk_get_actor(world, v->stand_in, &v->body));
}

bool step_unseen(survey *v) {
  if (!set_perceivable(v, false) || !step_session(v->s)) return false;
  lurk_event event;
  for (uint32_t i = 0; lurk_get_events(v->s->world, i, &event, 1); i++)
    if (event.type == LURK_EVENT_SPAWNED &&
        !remove_if_player(v, (uint32_t)event.actor_user - 1, LURK_NONE))
      return false;
  return true;
}

bool step_to_sample(survey *v) {
  for (uint32_t i = 0; i < v->stride; i++)
    if (!step_unseen(v)) return false;
  return set_perceivable(v, true);
}

// A camera with no team is neutral to everyone, and is still there to watch.
static bool is_watcher(const session *s, const lurk_forecast *forecast) {
  return forecast->attitude == LURK_HOSTILE ||
         (forecast->attitude == LURK_NEUTRAL && !actor_of(s, forecast->observer_user).has_brain);
}

// The script may have removed the observer by the time that its sightings are timed.
static void note_awareness(survey *v, const lurk_forecast *forecast) {
  lurk_awareness_def *def = &v->awarenesses[forecast->observer_user - 1];
  if (def->stamp.size) return;
  bool found;
  *def = lurk_default_awareness(v->s->world);
  lurk_get_actor_settings(v->s->world, forecast->observer, def, &found);
}

bool look_at(survey *v, lurk_vec3 place, lurk_vec3 velocity, uint32_t *count) {
  const session *s = v->s;
  uint32_t all;
  *count = 0;
  if (!succeeded(s, lurk_forecast_sight(s->world, v->stand_in, place, velocity, v->forecasts,
                                        s->info.actor_count, &all)))
    return false;
  for (uint32_t i = 0; i < all && i < s->info.actor_count; i++) {
    if (!is_watcher(s, &v->forecasts[i])) continue;
    note_awareness(v, &v->forecasts[i]);
    v->forecasts[(*count)++] = v->forecasts[i];
  }
  return true;
}

float fastest_rate(const survey *v, uint32_t count) {
  float fastest = 0;
  for (uint32_t i = 0; i < count; i++) fastest = fmaxf(fastest, v->forecasts[i].rate);
  return fminf(fastest, FASTEST_RATE);
}
