// A small game on Chipmunk2D, in which Lurk is given no geometry at all. The physics engine's index
// gathers candidates, its rays block sight, and its contacts are what the guard feels.
//
//     ========== wall =========     A rolling barrel knocks the thief's crate away, and the guard
//                      barrel       sees him. He runs behind the wall, creeps round, and bumps into
//     guard >          crate thief  the guard's back. The guard turns round. He leans on a post
//     post                          throughout, and never feels that.
#include "lurk/lurk.h"

#include <chipmunk/chipmunk.h>
#include <stdio.h>
#include <stdlib.h>

#define TICK (1.0 / 60)
#define BODY_RADIUS 0.5
#define THIEF_SPEED 5.0

// The same bits serve as Chipmunk's categories and as Lurk's layers.
enum { SCENERY = 1, PEOPLE = 2 };

typedef struct person {
  lurk_id actor;
  cpBody *body; // Its user data points back here.
} person;

typedef struct game {
  cpSpace *space;
  lurk_world *world;
  person guard, thief;
  size_t waypoint; // The thief's next.
  cpShape *shapes[6];
  size_t shape_count;
} game;

static void must(const lurk_world *world, lurk_status status) {
  if (status == LURK_OK) return;
  fprintf(stderr, "%s\n", lurk_get_error(world));
  exit(EXIT_FAILURE);
}

static cpVect to_chipmunk(lurk_vec3 v) { return cpv(v.x, v.y); }

static lurk_vec3 to_lurk(cpVect v) { return lurk_xy((float)v.x, (float)v.y); }

static cpShapeFilter only(uint32_t layers) {
  return cpShapeFilterNew(CP_NO_GROUP, CP_ALL_CATEGORIES, layers);
}

static lurk_id actor_of(const cpShape *shape) {
  const person *owner = cpBodyGetUserData(cpShapeGetBody(shape));
  return owner ? owner->actor : LURK_NONE;
}

// Gather: ask Chipmunk's index who is near each eye.

typedef struct search {
  lurk_world *world;
  uint32_t index;
} search;

static void offer(cpShape *shape, void *context) {
  const search *near = context;
  must(near->world, lurk_add_candidate(near->world, near->index, actor_of(shape)));
}

static void gather(void *space, lurk_world *world, const lurk_gather_batch *batch) {
  for (uint32_t i = 0; i < batch->count; i++) {
    cpBB reach = cpBBNewForCircle(to_chipmunk(batch->eyes[i]), batch->reaches[i]);
    cpSpaceBBQuery(space, reach, only(PEOPLE), offer, &(search){world, i});
  }
}

// Occlude: cast a Chipmunk ray along each line that has passed range and cone.

static bool occlude(void *space, lurk_world *world, const lurk_occlude_batch *batch) {
  (void)world;
  for (uint32_t i = 0; i < batch->count; i++) {
    cpVect eye = to_chipmunk(batch->eyes[i]), point = to_chipmunk(batch->points[i]);
    batch->blocked[i] =
        cpSpaceSegmentQueryFirst(space, eye, point, 0, only(batch->layers[i]), NULL) != NULL;
  }
  return true;
}

// Touch: pass on every contact of a body. The actor's own mask decides which it feels.

static void report_contact(cpBody *body, cpArbiter *contact, void *world) {
  (void)body;
  if (cpArbiterGetCount(contact) == 0) return;
  cpShape *own, *other;
  cpArbiterGetShapes(contact, &own, &other);
  lurk_vec3 point = to_lurk(cpArbiterGetPointA(contact, 0));
  must(world, lurk_make_contact(world, actor_of(own), actor_of(other), point,
                                cpShapeGetFilter(other).categories));
}

// The rest is an ordinary game.

static cpBody *add_body(game *self, cpFloat mass, cpVect position) {
  cpBody *body = cpSpaceAddBody(self->space, cpBodyNew(mass, INFINITY));
  cpBodySetPosition(body, position);
  return body;
}

static void add_shape(game *self, cpShape *shape, uint32_t layer) {
  cpShapeSetFilter(shape, cpShapeFilterNew(CP_NO_GROUP, layer, CP_ALL_CATEGORIES));
  self->shapes[self->shape_count++] = cpSpaceAddShape(self->space, shape);
}

static void add_scenery(game *self) {
  cpBody *ground = cpSpaceGetStaticBody(self->space);
  cpBody *crate = add_body(self, 5, cpv(5, 0)), *barrel = add_body(self, 50, cpv(5, 2));
  cpBodySetVelocity(barrel, cpv(0, -1.5));
  add_shape(self, cpSegmentShapeNew(ground, cpv(-3, 3), cpv(6, 3), 0.2), SCENERY);
  add_shape(self, cpCircleShapeNew(ground, 0.25, cpv(0, -0.7)), SCENERY);
  add_shape(self, cpBoxShapeNew(crate, 1.5, 1.5, 0), SCENERY);
  add_shape(self, cpCircleShapeNew(barrel, 0.6, cpvzero), SCENERY);
}

static void add_person(game *self, person *who, const char *name, cpFloat mass, cpVect position) {
  who->body = add_body(self, mass, position);
  cpBodySetUserData(who->body, who);
  add_shape(self, cpCircleShapeNew(who->body, BODY_RADIUS, cpvzero), PEOPLE);
  lurk_actor_def actor = lurk_default_actor(self->world);
  actor.name = name;
  must(self->world, lurk_add_actor(self->world, &actor, &who->actor));
}

static void add_senses(game *self) {
  lurk_world *world = self->world;
  must(world, lurk_set_gatherer(world, gather, self->space));
  must(world, lurk_add_occluder(world, occlude, self->space, NULL));
  lurk_sight_def sight = lurk_default_sight(world);
  sight.blocking_layers = SCENERY;
  sight.memory = 2;
  must(world, lurk_add_sensor(world, self->guard.actor, &sight, NULL));
  lurk_touch_def touch = lurk_default_touch(world);
  touch.layers = PEOPLE;
  touch.overlaps = false;
  must(world, lurk_set_touch(world, self->guard.actor, &touch));
}

static void steer_thief(game *self) {
  static const cpVect route[] = {{7, 4.5}, {-5, 4.5}, {-5, 0}, {-0.9, 0}};
  cpVect velocity = cpvzero;
  if (lurk_get_time(self->world) > 3 && self->waypoint < sizeof route / sizeof *route) {
    cpVect way = cpvsub(route[self->waypoint], cpBodyGetPosition(self->thief.body));
    velocity = cpvmult(cpvnormalize(way), THIEF_SPEED);
    if (cpvlength(way) < 2 * THIEF_SPEED * TICK) self->waypoint++;
  }
  cpBodySetVelocity(self->thief.body, velocity);
}

static void write_pose(game *self, const person *who) {
  must(self->world, lurk_set_pose(self->world, who->actor, to_lurk(cpBodyGetPosition(who->body)),
                                  to_lurk(cpBodyGetRotation(who->body))));
}

static void react(game *self, const lurk_event *event) {
  printf("%.2f s: %s %s by %s at (%.1f, %.1f)\n", lurk_get_time(self->world),
         lurk_event_name(event->type), event->target == self->thief.actor ? "thief" : "something",
         lurk_sense_name(event->sense), event->at.x, event->at.y);
  if (event->type != LURK_EVENT_NOTICED || event->sense != LURK_SENSE_TOUCH) return;
  cpVect way = cpvsub(to_chipmunk(event->at), cpBodyGetPosition(self->guard.body));
  cpBodySetAngle(self->guard.body, cpvtoangle(way));
}

static void tick(game *self) {
  steer_thief(self);
  cpSpaceStep(self->space, TICK);

  write_pose(self, &self->guard);
  write_pose(self, &self->thief);
  cpBodyEachArbiter(self->guard.body, report_contact, self->world);
  must(self->world, lurk_step(self->world, TICK));

  lurk_event event;
  for (uint32_t i = 0; lurk_get_events(self->world, i, &event, 1); i++) react(self, &event);
}

static void explain(game *self) {
  lurk_explanation why;
  must(self->world, lurk_why(self->world, self->guard.actor, self->thief.actor, &why));
  puts(why.text);
}

static void free_game(game *self) {
  lurk_destroy_world(self->world);
  for (size_t i = 0; i < self->shape_count; i++) {
    cpBody *body = cpShapeGetBody(self->shapes[i]);
    cpSpaceRemoveShape(self->space, self->shapes[i]);
    cpShapeFree(self->shapes[i]);
    if (body == cpSpaceGetStaticBody(self->space)) continue;
    cpSpaceRemoveBody(self->space, body);
    cpBodyFree(body);
  }
  cpSpaceFree(self->space);
}

int main(void) {
  game self = {0};
  lurk_world_def settings = lurk_default_world();
  if (lurk_create_world(&settings, &self.world, NULL) != LURK_OK) return EXIT_FAILURE;
  self.space = cpSpaceNew();
  add_scenery(&self);
  add_person(&self, &self.guard, "guard", 1000, cpv(0, 0));
  add_person(&self, &self.thief, "thief", 60, cpv(7, 0));
  add_senses(&self);

  tick(&self);
  explain(&self);
  while (lurk_get_time(self.world) < 9) tick(&self);
  explain(&self);
  free_game(&self);
  return EXIT_SUCCESS;
}
