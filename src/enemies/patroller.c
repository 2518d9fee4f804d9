// The patroller: it walks its route, and chases exactly while it sees a hostile.
#include "base/fields.h"
#include "base/maths.h"
#include "lurk/lurk.h"

typedef struct patroller {
  float wait;
  double waited; // At the point that it has reached.
  uint32_t next;
  bool chasing;
  bool sent; // To the next point.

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
  bool going = false;
  lurk_is_going(world, actor, &going);
  if (going || lk_length(offset) > reach * 1.05) lurk_go_to(world, actor, prey, reach);
}

static void look_level(lurk_world *world, lurk_id actor) {
  stance self = stance_of(world, actor);
  lk_vec facing = lk_widen(self.actor.facing);
  lurk_set_pose(world, actor, self.actor.position,
                lk_round(lk_sub(facing, lk_scale(self.up, lk_dot(facing, self.up)))));
}

// An order can also end because the game stopped it.
static bool has_arrived(lurk_world *world, lurk_id actor, bool *going) {
  lurk_intent intent = {0};
  lurk_get_intent(world, actor, &intent);
  *going = intent.progress != LURK_IDLE && intent.progress != LURK_ARRIVED;
  return intent.progress == LURK_ARRIVED;
}

static void patrol(lurk_world *world, lurk_id actor, patroller *self, double seconds) {
  bool going, arrived = has_arrived(world, actor, &going);
  lurk_vec3 route[LURK_MAX_PATROL_POINTS];
  uint32_t count = 0;
  if (!going) lurk_get_patrol(world, actor, route, LURK_MAX_PATROL_POINTS, &count);
  if (count == 0) return;
  // With one point it has nowhere else to go, unless it has been moved from there.
  if (self->sent && arrived) {
    if (count == 1 || self->waited < self->wait * (1 - 1e-6)) {
      self->waited += seconds;
      return;
    }
    self->next++;
  }
  self->waited = 0;
  self->next %= count;
  self->sent = lurk_go_to(world, actor, route[self->next], 0) == LURK_OK;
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

  lurk_vec3 old_route[LURK_MAX_PATROL_POINTS];
  uint32_t old_count;
  LK_TRY(lurk_get_patrol(world, actor, old_route, LURK_MAX_PATROL_POINTS, &old_count));
  LK_TRY(lurk_set_patrol(world, actor, given.patrol, given.patrol_count));
  patroller self = {.wait = given.wait};
  status = lurk_set_brain(world, actor, think, "patrol", &self, sizeof self);
  if (status != LURK_OK) lurk_set_patrol(world, actor, old_route, old_count);
  return status;
}
