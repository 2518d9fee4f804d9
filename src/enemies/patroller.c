// The patroller: it walks its route, and chases exactly while it sees a hostile.
#include "base/fields.h"
#include "base/maths.h"
#include "lurk/lurk.h"

#include <string.h>

typedef struct patroller {
  float wait;
  double waited; // At the point that it has reached.
  uint32_t count, next;
  bool chasing;
  bool sent;                               // To the next point.
  lurk_vec3 route[LURK_MAX_PATROL_POINTS]; // The world holds only the first `count`.
} patroller;

// An actor as it stands, in a world whose up axis is `up`: zero in 2D.
typedef struct stance {
  lurk_actor_def actor;
  lk_vec up;
} stance;

static stance stance_of(lurk_world *world, lurk_id actor) {
  stance self = {0};
  lurk_world_def level = {0};
  lurk_get_actor(world, actor, &self.actor);
  lurk_get_world(world, &level);
  if (level.space == LURK_3D)
    self.up = level.up == LURK_UP_Y ? (lk_vec){0, 1, 0} : (lk_vec){0, 0, 1};
  return self;
}

static lk_vec offset_to(const stance *self, lurk_vec3 place) {
  lk_vec offset = lk_between(self->actor.position, place);
  if (lk_dot(self->up, self->up) == 0) offset.z = 0;
  return offset;
}

// From its eyes down to the middle of someone its own size, as a share of its height.
#define EYE_TO_MIDDLE 0.39

// It walks until the two would touch. It looks at the prey's middle, which would otherwise sink out
// of a narrow cone as it closes in.
static void chase(lurk_world *world, lurk_id actor, lurk_vec3 prey) {
  stance self = stance_of(world, actor);
  lk_vec offset = offset_to(&self, prey);
  lk_vec gaze = lk_sub(offset, lk_scale(self.up, EYE_TO_MIDDLE * self.actor.height));
  lurk_set_pose(world, actor, self.actor.position, lk_round(lk_unit(gaze)));
  float reach = LK_MIN(2 * self.actor.radius, LURK_MAX_COORDINATE);
  if (lk_length(offset) > reach * 1.05)
    lurk_go_to(world, actor, prey, reach);
  else
    lurk_stop(world, actor);
}

static void look_level(lurk_world *world, lurk_id actor) {
  stance self = stance_of(world, actor);
  lk_vec facing = lk_widen(self.actor.facing);
  lurk_set_pose(world, actor, self.actor.position,
                lk_round(lk_sub(facing, lk_scale(self.up, lk_dot(facing, self.up)))));
}

// Its walk may also have ended because the game stopped it.
static bool has_reached(lurk_world *world, lurk_id actor, lurk_vec3 point) {
  stance self = stance_of(world, actor);
  return lk_length(offset_to(&self, point)) <= self.actor.radius;
}

static void patrol(lurk_world *world, lurk_id actor, patroller *self, double seconds) {
  bool going = false;
  if (self->count == 0 || lurk_is_going(world, actor, &going) != LURK_OK || going) return;
  if (self->sent && has_reached(world, actor, self->route[self->next])) {
    // With one point it has nowhere else to go.
    if (self->count == 1 || self->waited < self->wait * (1 - 1e-6)) {
      self->waited += seconds;
      return;
    }
    self->next = (self->next + 1) % self->count;
  }
  self->waited = 0;
  self->sent = lurk_go_to(world, actor, self->route[self->next], 0) == LURK_OK;
}

static void think(lurk_world *world, lurk_id actor, void *data, double seconds,
                  lurk_decision *decision) {
  patroller *self = data;
  lurk_percept prey;
  bool sees = false;
  lurk_find_nearest(world, actor, LURK_SENSE_SIGHT, LURK_HOSTILE, &prey, &sees);
  if (sees != self->chasing) {
    *decision = sees ? (lurk_decision){"chase", "sees a hostile"}
                     : (lurk_decision){"patrol", "sees no hostile"};
    self->chasing = sees;
    self->sent = false;
    lurk_stop(world, actor);
    look_level(world, actor);
  }
  if (sees)
    chase(world, actor, prey.position);
  else
    patrol(world, actor, self, seconds);
}

static lurk_status read_patroller(lk_context *context, const lurk_patroller_def *given,
                                  lurk_patroller_def *def) {
  LK_TRY(lk_read_def((lk_def_reader){context, 1}, LURK_DEF_PATROLLER, given, def));
  return lk_check_vectors(context, "patroller.patrol", def->patrol, def->patrol_count);
}

lurk_status lurk_make_patroller(lurk_world *world, lurk_id actor, const lurk_patroller_def *def) {
  lk_context context = {0};
  lurk_patroller_def given;
  lurk_status status = read_patroller(&context, def, &given);
  if (status != LURK_OK) return lurk_set_error(world, status, context.error.text);

  patroller self = {.wait = given.wait, .count = given.patrol_count};
  size_t route_size = given.patrol_count * sizeof *self.route;
  if (route_size > 0) memcpy(self.route, given.patrol, route_size);
  return lurk_set_brain(world, actor, think, "patrol", &self,
                        offsetof(patroller, route) + route_size);
}
