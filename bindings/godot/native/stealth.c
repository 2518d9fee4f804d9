// Views, awareness, light, smoke and evidence.
#include "results.h"

static const member awareness_members[] = {
    MEMBER(lurk_awareness, target),
    MEMBER(lurk_awareness, target_user),
    MEMBER(lurk_awareness, value),
    MEMBER(lurk_awareness, rate),
    MEMBER(lurk_awareness, level),
    MEMBER(lurk_awareness, position),
    {0},
};

static const member forecast_members[] = {
    MEMBER(lurk_forecast, observer), MEMBER(lurk_forecast, observer_user),
    MEMBER(lurk_forecast, attitude), MEMBER(lurk_forecast, rate),
    MEMBER(lurk_forecast, seconds),  {0},
};

FORWARD(add_view, c->in[0].def, &c->out.id)
FORWARD(remove_view, c->in[0].id)
FORWARD(is_watched, c->in[0].id, &c->out.flag)
FORWARD(set_awareness, c->in[0].id, c->in[1].def)
FORWARD(set_alertness, c->in[0].id, c->in[1].count)
FORWARD(set_ambient, c->in[0].real)
FORWARD(add_lamp, c->in[0].def, &c->out.id)
FORWARD(remove_lamp, c->in[0].id)
FORWARD(add_smoke, c->in[0].def, &c->out.id)
FORWARD(remove_smoke, c->in[0].id)
FORWARD(set_light, c->in[0].id, c->in[1].real)
FORWARD(get_light, c->in[0].id, &c->out.real)
FORWARD(measure_light, c->in[0].vector, &c->out.real)
FORWARD(measure_clarity, c->in[0].vector, c->in[1].vector, &c->out.real)
FORWARD(set_vigilance, c->in[0].id, c->in[1].def)
FORWARD(add_evidence, c->in[0].def, &c->out.id)
FORWARD(remove_evidence, c->in[0].id)
GET_AND_SET(view, lurk_view_def, LURK_DEF_VIEW)
GET_AND_SET(lamp, lurk_lamp_def, LURK_DEF_LAMP)
GET_AND_SET(smoke, lurk_smoke_def, LURK_DEF_SMOKE)

static lurk_status get_views(call *c) {
  list ids = {.size = sizeof(lurk_id)};
  while (make_room(c, &ids)) ids.status = lurk_get_views(c->world, c->in[0].id, ROOM(ids));
  return give_ids(c, &ids);
}

static lurk_status get_lamps(call *c) {
  list ids = {.size = sizeof(lurk_id)};
  while (make_room(c, &ids)) ids.status = lurk_get_lamps(c->world, ROOM(ids));
  return give_ids(c, &ids);
}

static lurk_status get_smokes(call *c) {
  list ids = {.size = sizeof(lurk_id)};
  while (make_room(c, &ids)) ids.status = lurk_get_smokes(c->world, ROOM(ids));
  return give_ids(c, &ids);
}

static lurk_status find_unwatched_point(call *c) {
  lurk_vec3 point;
  bool found;
  TRY(lurk_find_unwatched_point(c->world, c->in[0].id, c->in[1].vector, c->in[2].real,
                                c->in[3].real, c->in[4].id, &point, &found));
  return give_point(c, found, point);
}

static lurk_status has_awareness(call *c) {
  c->out.flag = lurk_has_awareness(c->world, c->in[0].id, c->in[1].count);
  return LURK_OK;
}

static lurk_status get_awareness(call *c) {
  lurk_awareness awareness;
  TRY(lurk_get_awareness(c->world, c->in[0].id, c->in[1].id, &awareness));
  return give_struct(c, awareness_members, &awareness);
}

static lurk_status get_alertness(call *c) {
  lurk_alertness alertness;
  TRY(lurk_get_alertness(c->world, c->in[0].id, &alertness));
  c->out.count = alertness;
  return LURK_OK;
}

static lurk_status forecast_sight(call *c) {
  list found = {.size = sizeof(lurk_forecast)};
  while (make_room(c, &found))
    found.status =
        lurk_forecast_sight(c->world, c->in[0].id, c->in[1].vector, c->in[2].vector, ROOM(found));
  return give_structs(c, forecast_members, &found);
}

const method stealth_methods[] = {
    METHOD(add_view, ID, DEF(VIEW)),
    METHOD(remove_view, SUCCESS, ARG(ID, view)),
    METHOD(get_view, DICTIONARY, ARG(ID, view)),
    METHOD(set_view, SUCCESS, ARG(ID, view), ARG(DICTIONARY, changes)),
    METHOD(get_views, IDS, ARG(ID, owner)),
    METHOD(is_watched, BOOL, ARG(ID, actor)),
    METHOD(find_unwatched_point, ANY, ARG(ID, walker), ARG(VECTOR, from), ARG(FLOAT, min_range),
           ARG(FLOAT, max_range), ARG(ID, seed)),
    METHOD(set_awareness, SUCCESS, ARG(ID, actor), OPTIONAL_DEF(AWARENESS)),
    METHOD(has_awareness, BOOL, ARG(ID, observer), ARG(COUNT, attitude)),
    METHOD(get_awareness, DICTIONARY, ARG(ID, observer), ARG(ID, target)),
    METHOD(set_alertness, SUCCESS, ARG(ID, actor), ARG(COUNT, alertness)),
    METHOD(get_alertness, COUNT, ARG(ID, actor)),
    METHOD(forecast_sight, DICTIONARIES, ARG(ID, target), ARG(VECTOR, position),
           ARG(VECTOR, velocity)),
    METHOD(set_ambient, SUCCESS, ARG(FLOAT, light)),
    METHOD(add_lamp, ID, DEF(LAMP)),
    METHOD(remove_lamp, SUCCESS, ARG(ID, lamp)),
    METHOD(get_lamp, DICTIONARY, ARG(ID, lamp)),
    METHOD(set_lamp, SUCCESS, ARG(ID, lamp), ARG(DICTIONARY, changes)),
    METHOD(get_lamps, IDS, NO_ARGS),
    METHOD(add_smoke, ID, DEF(SMOKE)),
    METHOD(remove_smoke, SUCCESS, ARG(ID, smoke)),
    METHOD(get_smoke, DICTIONARY, ARG(ID, smoke)),
    METHOD(set_smoke, SUCCESS, ARG(ID, smoke), ARG(DICTIONARY, changes)),
    METHOD(get_smokes, IDS, NO_ARGS),
    METHOD(set_light, SUCCESS, ARG(ID, actor), ARG(FLOAT, light)),
    METHOD(get_light, FLOAT, ARG(ID, actor)),
    METHOD(measure_light, FLOAT, ARG(VECTOR, point)),
    METHOD(measure_clarity, FLOAT, ARG(VECTOR, from), ARG(VECTOR, to)),
    METHOD(set_vigilance, SUCCESS, ARG(ID, actor), OPTIONAL_DEF(VIGILANCE)),
    METHOD(add_evidence, ID, DEF(EVIDENCE)),
    METHOD(remove_evidence, SUCCESS, ARG(ID, evidence)),
    {0},
};
