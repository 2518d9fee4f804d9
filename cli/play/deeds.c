#include "deeds.h"

#include <stdio.h>

// In metres and seconds. docs/play.md lists them.
#define STRIKE_REACH 1.4 // From the player's edge to the victim's.
#define STRIKE_DAMAGE 35
#define STRIKE_TIME 0.4
#define STRIKE_NOISE 3
#define THROW_RANGE 12
#define THROW_TIME 1
#define THROW_NOISE 6
#define SHOUT_NOISE 10
#define DOOR_REACH 1.2
#define LINK_REACH 0.8
#define FOOTFALL_TIME 0.33

typedef struct gait {
  double pace;  // Times the actor's speed.
  double noise; // Metres.
} gait;

static gait gait_of(const controls *keys) {
  if (is_held(keys, SNEAK)) return (gait){0.5, 0};
  return is_held(keys, RUN) ? (gait){1.7, RUNNING_NOISE} : (gait){1, 1.8};
}

static bool make_noise(game *g, lurk_id maker, lurk_vec3 at, double radius_in_metres) {
  lurk_noise_def noise = lurk_default_noise(g->s->world);
  noise.maker = maker;
  noise.position = at;
  noise.radius = (float)metres(g->s, radius_in_metres);
  return succeeded(g->s, lurk_make_noise(g->s->world, &noise));
}

// Whether `seconds` have passed since this was last true.
static bool is_ready(const game *g, double *next, double seconds) {
  if (session_time(g->s) < *next) return false;
  *next = session_time(g->s) + seconds;
  return true;
}

static spot to_pointer(const game *g, const body *self) {
  return minus(under_pixel(&g->eye, g->keys.pointer), on_plane(g->s, self->def.position));
}

// Until the mouse is used, the player faces the way that it walks.
static bool walk(game *g, body *self) {
  const session *s = g->s;
  gait how = gait_of(&g->keys);
  spot way = held_direction(&g->keys);
  double rate = s->info.rate;
  lurk_vec3 from = self->def.position;
  lurk_vec3 to =
      slide(s, &g->hero, self, along((spot){0, 0}, way, self->def.speed * how.pace / rate));
  lurk_vec3 velocity = lurk_xyz((float)((to.x - from.x) * rate), (float)((to.y - from.y) * rate),
                                (float)((to.z - from.z) * rate));
  self->def.position = to;
  lurk_vec3 facing =
      level_with(s, unit(g->keys.has_pointer ? to_pointer(g, self) : way), lurk_xy(0, 0), 0);
  lurk_poses_def pose = lurk_default_poses(s->world);
  pose.count = 1;
  pose.actors = &self->id;
  pose.positions = &to;
  pose.facings = &facing;
  pose.velocities = &velocity;
  if (!succeeded(s, lurk_set_poses(s->world, &pose)) || !get_body(s, self->id, self)) return false;
  bool audible =
      how.noise > 0 && distance(from, to) > 0 && is_ready(g, &g->hero.next_footfall, FOOTFALL_TIME);
  return !audible || make_noise(g, self->id, to, how.noise);
}

static bool is_in_swing(const session *s, const body *self, const body *other) {
  spot offset = minus(on_plane(s, other->def.position), on_plane(s, self->def.position));
  double gap = length_of(offset) - self->def.radius - other->def.radius;
  lurk_line line = {middle_of(s, &self->def), middle_of(s, &other->def)};
  return other->id != self->id && !other->vitals.dead && gap <= metres(s, STRIKE_REACH) &&
         dot(offset, unit(on_plane(s, self->def.facing))) >= length_of(offset) * cos(HALF_SWING) &&
         share_a_floor(s, self, other) &&
         !first_obstacle(s, line, LURK_BLOCKS_MOVEMENT, self->id, other->id).solid;
}

bool can_take_down(const session *s, const body *self, const body *other) {
  lurk_awareness awareness;
  uint32_t attitude = lurk_get_attitude(s->world, other->def.team, self->def.team);
  return other->vitals.full_health > 0 && lurk_has_awareness(s->world, other->id, attitude) &&
         lurk_get_awareness(s->world, other->id, self->id, &awareness) == LURK_OK &&
         awareness.level == LURK_AWARENESS_UNAWARE && is_in_swing(s, self, other);
}

// A take-down is silent.
static bool strike(game *g, const body *self) {
  const session *s = g->s;
  add_effect(&g->shown, s,
             (effect){.type = SWING,
                      .from = self->def.position,
                      .angle = angle_of(on_plane(s, self->def.facing)),
                      .size = self->def.radius + metres(s, STRIKE_REACH),
                      .colour = PLAYER_COLOUR});
  lurk_damage_def blow = lurk_default_damage(s->world);
  blow.attacker = self->id;
  blow.from = self->def.position;
  bool loud = false;
  body other;
  for (uint32_t i = 0; next_body(s, &i, &other);) {
    if (!is_in_swing(s, self, &other)) continue;
    bool takes_down = can_take_down(s, self, &other);
    loud |= !takes_down;
    blow.victim = other.id;
    blow.amount = takes_down ? other.vitals.health : STRIKE_DAMAGE;
    if (!succeeded(s, lurk_deal_damage(s->world, &blow))) return false;
  }
  return !loud || make_noise(g, self->id, self->def.position, STRIKE_NOISE);
}

// A stone lands at the pointer, or short of the first wall. It clears what sound does, such as a
// railing. Nobody can tell who threw it.
static bool throw_stone(game *g, const body *self) {
  const session *s = g->s;
  spot way = g->keys.has_pointer ? to_pointer(g, self) : on_plane(s, self->def.facing);
  double range = fmin(g->keys.has_pointer ? length_of(way) : INFINITY, metres(s, THROW_RANGE));
  lurk_vec3 hand = middle_of(s, &self->def);
  lurk_line line = {hand, level_with(s, along(on_plane(s, hand), unit(way), range), hand, 0)};
  lurk_hit hit = first_obstacle(s, line, LURK_BLOCKS_SOUND, self->id, LURK_NONE);
  if (hit.solid) range = fmax(hit.distance - metres(s, 0.5), 0);
  lurk_vec3 lands =
      level_with(s, along(on_plane(s, hand), unit(way), range), self->def.position, 0);
  add_effect(&g->shown, s,
             (effect){.type = SHOT, .from = hand, .to = lands, .colour = NOISE_COLOUR});
  return make_noise(g, LURK_NONE, lands, THROW_NOISE);
}

lurk_id door_in_reach(const game *g, lurk_solid_info *door) {
  const session *s = g->s;
  body self;
  if (!get_body(s, g->hero.id, &self) || self.vitals.dead) return LURK_NONE;
  lurk_id id, nearest = LURK_NONE;
  double least = metres(s, DOOR_REACH);
  lurk_vec3 hand = middle_of(s, &self.def);
  lurk_solid_info solid;
  for (uint32_t i = first_prop(s); next_solid(s, &i, &id, &solid);) {
    if (!solid.door || gap_to_solid(s, &self, &solid) > least) continue;
    lurk_line line = {hand, nearest_in(&solid, hand)};
    lurk_hit hit = first_obstacle(s, line, LURK_BLOCKS_MOVEMENT, self.id, LURK_NONE);
    // A door's ends are often sunk in its frame.
    if (hit.solid && hit.solid != id && distance(hit.point, line.to) > metres(s, 0.05)) continue;
    least = gap_to_solid(s, &self, &solid);
    nearest = id;
    *door = solid;
  }
  return nearest;
}

near_lamp lamp_to_use(const game *g) {
  body self;
  if (!get_body(g->s, g->hero.id, &self) || self.vitals.dead) return (near_lamp){0};
  near_lamp lamp = lamp_in_reach(g->s, &self);
  lurk_solid_info door;
  bool door_is_nearer =
      lamp.id && door_in_reach(g, &door) && gap_to_solid(g->s, &self, &door) < lamp.gap;
  return door_is_nearer ? (near_lamp){0} : lamp;
}

bool link_in_reach(const game *g, lurk_scene_link *link) {
  const session *s = g->s;
  lurk_vec3 at = g->hero.position;
  for (uint32_t i = 0; lurk_get_scene_link(s->scene, i, link); i++) {
    lurk_vec3 from = link->from;
    if (link->two_way && distance(at, link->to) < distance(at, from)) {
      link->from = link->to;
      link->to = from;
    }
    if (distance(at, link->from) <= metres(s, LINK_REACH)) return true;
  }
  return false;
}

static bool is_doorway_clear(const session *s, const lurk_solid_info *door) {
  body b;
  for (uint32_t i = 0; next_body(s, &i, &b);)
    if (!b.vitals.dead && gap_to_solid(s, &b, door) < -0.5 * b.def.radius) return false;
  return true;
}

// With no door in reach, it takes a link.
static bool use_door(game *g, const body *self) {
  lurk_solid_info door;
  lurk_id id = door_in_reach(g, &door);
  lurk_scene_link link;
  if (!id && link_in_reach(g, &link)) place_player(g->s, &g->hero, link.to);
  if (!id) return true;
  char text[LURK_TEXT_SIZE];
  bool moves = door.enabled || is_doorway_clear(g->s, &door);
  snprintf(text, sizeof text, "%.200s %s %.200s%s", self->def.name,
           !moves         ? "cannot shut"
           : door.enabled ? "opened"
                          : "shut",
           door.name, moves ? "" : ": someone is in the way");
  report(g, text);
  if (!moves) show_notice(g, text);
  return !moves || succeeded(g->s, lurk_enable_solid(g->s->world, id, !door.enabled));
}

static bool use_lamp(game *g, const body *self, near_lamp lamp) {
  char text[LURK_TEXT_SIZE];
  snprintf(text, sizeof text, "%.200s %s %.200s", self->def.name,
           lamp.def.enabled ? "put out" : "lit", lamp.name);
  report(g, text);
  lamp.def.enabled = !lamp.def.enabled;
  return succeeded(g->s, lurk_set_lamp(g->s->world, lamp.id, &lamp.def));
}

bool play_tick(game *g) {
  controls *keys = &g->keys;
  bool strikes = take_press(keys, STRIKE) || is_held(keys, STRIKE);
  bool throws = take_press(keys, THROW), shouts = take_press(keys, SHOUT);
  bool uses = take_press(keys, USE), drops = take_press(keys, DROP_BOMB);
  body self;
  if (!get_body(g->s, g->hero.id, &self) || self.vitals.dead) return true;
  if (!walk(g, &self)) return false;
  g->hero.position = self.def.position;
  if (strikes && is_ready(g, &g->hero.next_strike, STRIKE_TIME) && !strike(g, &self)) return false;
  if (throws && is_ready(g, &g->hero.next_throw, THROW_TIME) && !throw_stone(g, &self))
    return false;
  if (shouts && !make_noise(g, self.id, self.def.position, SHOUT_NOISE)) return false;
  if (drops && !drop_bomb(&g->pouch, g->s, &self)) return false;
  if (!uses) return true;
  near_lamp lamp = lamp_to_use(g);
  return lamp.id ? use_lamp(g, &self, lamp) : use_door(g, &self);
}
