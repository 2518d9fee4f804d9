// Views, awareness, light, smoke and vigilance.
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

FORWARD(add_view, c->in[0].def, &c->out.id)
FORWARD(remove_view, c->in[0].id)
FORWARD(is_watched, c->in[0].id, &c->out.flag)
FORWARD(set_awareness, c->in[0].id, c->in[1].def)
FORWARD(set_ambient, c->in[0].real)
FORWARD(add_lamp, c->in[0].def, &c->out.id)
FORWARD(remove_lamp, c->in[0].id)
FORWARD(add_smoke, c->in[0].def, &c->out.id)
FORWARD(remove_smoke, c->in[0].id)
FORWARD(get_light, c->in[0].id, &c->out.real)
FORWARD(set_vigilance, c->in[0].id, c->in[1].def)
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

static lurk_status get_awareness(call *c) {
  lurk_awareness awareness;
  TRY(lurk_get_awareness(c->world, c->in[0].id, c->in[1].id, &awareness));
  return give_struct(c, awareness_members, &awareness);
}

const method stealth_methods[] = {
    METHOD(add_view, ID, DEF(VIEW)),
    METHOD(remove_view, SUCCESS, ARG(ID, view)),
    METHOD(get_view, DICTIONARY, ARG(ID, view)),
    METHOD(set_view, SUCCESS, ARG(ID, view), ARG(DICTIONARY, changes)),
    METHOD(get_views, IDS, ARG(ID, owner)),
    METHOD(is_watched, BOOL, ARG(ID, actor)),
    METHOD(set_awareness, SUCCESS, ARG(ID, actor), OPTIONAL_DEF(AWARENESS)),
    METHOD(get_awareness, DICTIONARY, ARG(ID, observer), ARG(ID, target)),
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
    METHOD(get_light, FLOAT, ARG(ID, actor)),
    METHOD(set_vigilance, SUCCESS, ARG(ID, actor), OPTIONAL_DEF(VIGILANCE)),
    {0},
};
