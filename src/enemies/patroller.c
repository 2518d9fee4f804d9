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

// It walks until the two would touch, and from there only turns to follow.
static void chase(lurk_world *world, lurk_id actor, lurk_vec3 prey) {
  lurk_actor_def self;
  lurk_world_def level;
  if (lurk_get_actor(world, actor, &self) != LURK_OK || lurk_get_world(world, &level) != LURK_OK)
    return;
  lk_vec offset = lk_between(self.position, prey);
  if (level.space == LURK_2D) offset.z = 0;
  float reach = LK_MIN(2 * self.radius, LURK_MAX_COORDINATE);
  if (lk_length(offset) > reach * 1.05) {
    lurk_go_to(world, actor, prey, reach);
  } else {
    lurk_stop(world, actor);
    lurk_set_pose(world, actor, self.position, lk_round(offset));
  }
}

static void patrol(lurk_world *world, lurk_id actor, patroller *self, double seconds) {
  bool going = false;
  if (self->count == 0 || lurk_is_going(world, actor, &going) != LURK_OK || going) return;
  if (self->sent) {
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
