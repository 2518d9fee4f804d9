// Short ways to light the plan (see runner.h), and to give and read awareness.
#ifndef LURK_TESTS_LIGHTING_H
#define LURK_TESTS_LIGHTING_H

#include "support.h"

// The height of a default sight point, and of the lamps and smoke here.
#define WAIST 0.9

#define SET_LAMP(id, field, value)                                                                 \
  do {                                                                                             \
    lurk_lamp_def edited;                                                                          \
    assert_ok(lurk_get_lamp(world, id, &edited));                                                  \
    edited.field = (value);                                                                        \
    assert_ok(lurk_set_lamp(world, id, &edited));                                                  \
  } while (0)

void set_ambient(float light);
lurk_id add_lamp(double x, double y, double range);

// A lamp that an actor holds before it, with a cone 60 degrees wide.
lurk_id add_torch(lurk_id owner, double range);

// A ball.
lurk_id add_smoke(double x, double y, double radius, double depth);

float light_at(double x, double y);
float light_on(lurk_id actor);

// The defaults.
void give_awareness(lurk_id actor);
lurk_awareness awareness_of(lurk_id observer, lurk_id target);

// Three sight points in a row across its facing, `spread` apart.
void give_shoulders(lurk_id actor, double spread);

#endif
