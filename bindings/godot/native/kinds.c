// Kinds, their settings, brains and health.
#include "results.h"

#include <string.h>

static const member focus_members[] = {
    MEMBER(lurk_focus, target), MEMBER(lurk_focus, position), MEMBER(lurk_focus, velocity),
    FLAG(lurk_focus, known),    FLAG(lurk_focus, sensed),     {0},
};

static const member vitals_members[] = {
    MEMBER(lurk_vitals, health),     MEMBER(lurk_vitals, full_health), FLAG(lurk_vitals, dead),
    MEMBER(lurk_vitals, blow_count), MEMBER(lurk_vitals, attacker),    MEMBER(lurk_vitals, from),
    MEMBER(lurk_vitals, damage),     MEMBER(lurk_vitals, age),         {0},
};

FORWARD(add_stock_kind, c->in[0].text, c->in[1].text, &c->out.id)
FORWARD(set_brain, c->in[0].id, c->in[1].id)
FORWARD(get_state, c->in[0].id, &c->out.text)
FORWARD(suspend_brain, c->in[0].id, c->in[1].flag)
FORWARD(reset_actor, c->in[0].id)
FORWARD(set_health, c->in[0].id, c->in[1].def)
FORWARD(heal, c->in[0].id, c->in[1].real)

static lurk_status remove_kind(call *c) {
  lurk_id kind = c->in[0].id;
  const lurk_chart *chart = lurk_get_chart(c->world, kind);
  TRY(lurk_remove_kind(c->world, kind));
  drop_state_hooks(c->core, chart);
  return LURK_OK;
}

static lurk_status find_kind(call *c) {
  c->out.id = lurk_find_kind(c->world, c->in[0].text);
  return LURK_OK;
}

static lurk_status get_kind(call *c) {
  c->out.id = lurk_get_kind(c->world, c->in[0].id);
  return LURK_OK;
}

static lurk_status get_kind_name(call *c) {
  c->out.text = lurk_get_kind_name(c->world, c->in[0].id);
  return LURK_OK;
}

static lurk_status find_def_type(call *c, lurk_def_type *type) {
  const char *name;
  for (*type = LURK_DEF_WORLD; (name = lurk_def_name(*type)); ++*type)
    if (strcmp(name, c->in[1].text) == 0) return LURK_OK;
  return refuse(c, "there is no def called \"%s\"", c->in[1].text);
}

static lurk_status fetch_settings(call *c, lurk_def_type *type, void **def) {
  TRY(find_def_type(c, type));
  TRY(make_def(c, *type, def));
  return lurk_get_settings(c->world, c->in[0].id, *def);
}

static lurk_status get_settings(call *c) {
  lurk_def_type type;
  void *def;
  TRY(fetch_settings(c, &type, &def));
  return give_def(c, type, def, false);
}

static lurk_status set_settings(call *c) {
  lurk_def_type type;
  void *def;
  TRY(fetch_settings(c, &type, &def));
  TRY(read_def(c, type, c->in[2].variant, def));
  return lurk_set_settings(c->world, c->in[0].id, def);
}

static lurk_status has_settings(call *c) {
  lurk_def_type type;
  TRY(find_def_type(c, &type));
  c->out.flag = lurk_has_settings(c->world, c->in[0].id, type);
  return LURK_OK;
}

static lurk_status remove_settings(call *c) {
  lurk_def_type type;
  TRY(find_def_type(c, &type));
  return lurk_remove_settings(c->world, c->in[0].id, type);
}

static lurk_status get_focus(call *c) {
  lurk_focus focus;
  TRY(lurk_get_focus(c->world, c->in[0].id, &focus));
  return give_struct(c, focus_members, &focus);
}

static lurk_status get_vitals(call *c) {
  lurk_vitals vitals;
  TRY(lurk_get_vitals(c->world, c->in[0].id, &vitals));
  return give_struct(c, vitals_members, &vitals);
}

const method kind_methods[] = {
    METHOD(add_stock_kind, ID, ARG(TEXT, name), ARG(TEXT, stock)),
    METHOD(remove_kind, SUCCESS, ARG(ID, kind)),
    METHOD(find_kind, ID, ARG(TEXT, name)),
    METHOD(get_kind_name, TEXT, ARG(ID, kind)),
    METHOD(get_settings, DICTIONARY, ARG(ID, kind), ARG(TEXT, def_name)),
    METHOD(set_settings, SUCCESS, ARG(ID, kind), ARG(TEXT, def_name), ARG(DICTIONARY, changes)),
    METHOD(has_settings, BOOL, ARG(ID, kind), ARG(TEXT, def_name)),
    METHOD(remove_settings, SUCCESS, ARG(ID, kind), ARG(TEXT, def_name)),
    METHOD(set_brain, SUCCESS, ARG(ID, actor), ARG(ID, kind)),
    METHOD(get_kind, ID, ARG(ID, actor)),
    METHOD(get_state, TEXT, ARG(ID, actor)),
    METHOD(suspend_brain, SUCCESS, ARG(ID, actor), ARG(BOOL, suspended)),
    METHOD(reset_actor, SUCCESS, ARG(ID, actor)),
    METHOD(get_focus, DICTIONARY, ARG(ID, actor)),
    METHOD(set_health, SUCCESS, ARG(ID, actor), OPTIONAL_DEF(HEALTH)),
    METHOD(heal, SUCCESS, ARG(ID, actor), ARG(FLOAT, amount)),
    METHOD(get_vitals, DICTIONARY, ARG(ID, actor)),
    {0},
};
