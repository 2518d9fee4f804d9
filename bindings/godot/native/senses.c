// Sight, hearing, touch and damage, what actors make of them, and why.
#include "results.h"

static const member report_members[] = {
    MEMBER(lurk_report, target),
    MEMBER(lurk_report, target_user),
    FLAG(lurk_report, can_see),
    FLAG(lurk_report, has_line_of_sight),
    MEMBER(lurk_report, distance),
    MEMBER(lurk_report, position),
    FLAG(lurk_report, has_last_seen),
    MEMBER(lurk_report, last_seen),
    {0},
};

static const member percept_members[] = {
    MEMBER(lurk_percept, target),    MEMBER(lurk_percept, target_user),
    MEMBER(lurk_percept, sense),     MEMBER(lurk_percept, attitude),
    FLAG(lurk_percept, current),     MEMBER(lurk_percept, age),
    MEMBER(lurk_percept, position),  MEMBER(lurk_percept, velocity),
    FLAG(lurk_percept, dead),        MEMBER(lurk_percept, error),
    MEMBER(lurk_percept, direction), MEMBER(lurk_percept, teller),
    MEMBER(lurk_percept, witness),   {0},
};

static const member explanation_members[] = {
    MEMBER(lurk_explanation, sensor),
    MEMBER(lurk_explanation, blocker),
    MEMBER(lurk_explanation, blocker_user),
    MEMBER(lurk_explanation, verdict),
    FLAG(lurk_explanation, seen),
    MEMBER(lurk_explanation, distance),
    MEMBER(lurk_explanation, range),
    MEMBER(lurk_explanation, angle),
    MEMBER(lurk_explanation, half_fov),
    MEMBER(lurk_explanation, points_passed),
    MEMBER(lurk_explanation, points_needed),
    MEMBER(lurk_explanation, eye),
    MEMBER(lurk_explanation, point),
    MEMBER(lurk_explanation, blocked_at),
    MEMBER(lurk_explanation, attitude),
    MEMBER(lurk_explanation, light),
    MEMBER(lurk_explanation, clarity),
    MEMBER(lurk_explanation, awareness),
    MEMBER(lurk_explanation, rate),
    MEMBER(lurk_explanation, text),
    {0},
};

static const member warning_members[] = {
    MEMBER(lurk_warning, subject),
    MEMBER(lurk_warning, type),
    MEMBER(lurk_warning, text),
    {0},
};

FORWARD(add_sensor, c->in[0].id, c->in[1].def, &c->out.id)
FORWARD(remove_sensor, c->in[0].id)
FORWARD(set_hearing, c->in[0].id, c->in[1].def)
FORWARD(set_touch, c->in[0].id, c->in[1].def)
FORWARD(make_noise, c->in[0].def)
FORWARD(deal_damage, c->in[0].def)
GET_AND_SET(sensor, lurk_sight_def, LURK_DEF_SIGHT)

static lurk_status get_report(call *c) {
  lurk_report found;
  TRY(lurk_get_report(c->world, c->in[0].id, c->in[1].id, &found));
  return give_struct(c, report_members, &found);
}

static lurk_status get_outline(call *c) {
  list fan = {.size = sizeof(lurk_vec3)};
  while (make_room(c, &fan)) fan.status = lurk_get_outline(c->world, c->in[0].id, ROOM(fan));
  return give_points(c, &fan);
}

static lurk_status get_percepts(call *c) {
  list found = {.size = sizeof(lurk_percept)};
  while (make_room(c, &found)) found.status = lurk_get_percepts(c->world, c->in[0].id, ROOM(found));
  return give_structs(c, percept_members, &found);
}

static lurk_status find_percept(call *c) {
  lurk_percept percept;
  bool found;
  TRY(lurk_find_percept(c->world, c->in[0].id, c->in[1].id, &percept, &found));
  return found ? give_struct(c, percept_members, &percept) : LURK_OK;
}

static lurk_status why(call *c) {
  lurk_explanation explanation;
  TRY(lurk_why(c->world, c->in[0].id, c->in[1].id, &explanation));
  return give_struct(c, explanation_members, &explanation);
}

static lurk_status check(call *c) {
  list found = {.size = sizeof(lurk_warning)};
  while (make_room(c, &found)) found.status = lurk_check(c->world, ROOM(found));
  return give_structs(c, warning_members, &found);
}

const method sense_methods[] = {
    METHOD(add_sensor, ID, ARG(ID, owner), DEF(SIGHT)),
    METHOD(remove_sensor, SUCCESS, ARG(ID, sensor)),
    METHOD(get_sensor, DICTIONARY, ARG(ID, sensor)),
    METHOD(set_sensor, SUCCESS, ARG(ID, sensor), ARG(DICTIONARY, changes)),
    METHOD(get_report, DICTIONARY, ARG(ID, sensor), ARG(ID, target)),
    METHOD(get_outline, ANY, ARG(ID, sensor)),
    METHOD(set_hearing, SUCCESS, ARG(ID, actor), OPTIONAL_DEF(HEARING)),
    METHOD(set_touch, SUCCESS, ARG(ID, actor), OPTIONAL_DEF(TOUCH)),
    METHOD(make_noise, SUCCESS, DEF(NOISE)),
    METHOD(deal_damage, SUCCESS, DEF(DAMAGE)),
    METHOD(get_percepts, DICTIONARIES, ARG(ID, observer)),
    METHOD(find_percept, ANY, ARG(ID, observer), ARG(ID, target)),
    METHOD(why, DICTIONARY, ARG(ID, observer), ARG(ID, target)),
    METHOD(check, DICTIONARIES, NO_ARGS),
    {0},
};
