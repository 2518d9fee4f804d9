// The world itself: its step, actors, events, snapshots and drawing.
#include "results.h"

static const member event_members[] = {
    MEMBER(lurk_event, actor),       MEMBER(lurk_event, actor_user),
    MEMBER(lurk_event, target),      MEMBER(lurk_event, target_user),
    MEMBER(lurk_event, from),        MEMBER(lurk_event, to),
    MEMBER(lurk_event, reason),      MEMBER(lurk_event, type),
    MEMBER(lurk_event, sense),       MEMBER(lurk_event, attitude),
    MEMBER(lurk_event, at),          MEMBER(lurk_event, amount),
    MEMBER(lurk_event, level),       MEMBER(lurk_event, teller),
    MEMBER(lurk_event, teller_user), {0},
};

static const member mark_members[] = {
    MEMBER(lurk_mark, subject),
    MEMBER(lurk_mark, text),
    MEMBER(lurk_mark, shape),
    MEMBER(lurk_mark, part),
    MEMBER(lurk_mark, detail),
    MEMBER(lurk_mark, amount),
    {0},
};

static lurk_status create_world(call *c) {
  if (c->world || c->core->chart) return refuse(c, "this core has a world or a chart already");
  const lurk_world_def *def = c->in[0].def;
  lurk_message error;
  if (lurk_create_world(def, &c->core->world, &error) != LURK_OK)
    return refuse(c, "%s", error.text);
  c->core->units_per_metre = def->units_per_metre;
  c->core->is_3d = def->space == LURK_3D;
  return LURK_OK;
}

static lurk_status get_error(call *c) {
  c->out.text = c->core->error.text;
  return LURK_OK;
}

static lurk_status set_quiet(call *c) {
  c->core->is_quiet = c->in[0].flag;
  return LURK_OK;
}

static lurk_status version(call *c) {
  c->out.text = lurk_version();
  return LURK_OK;
}

static lurk_status exists(call *c) {
  c->out.flag = lurk_exists(c->world, c->in[0].id);
  return LURK_OK;
}

FORWARD(step, c->in[0].number)
FORWARD(set_blocking_layers, c->in[0].count)
FORWARD(add_actor, c->in[0].def, &c->out.id)
FORWARD(set_attitude, c->in[0].count, c->in[1].count, c->in[2].count)
GET_AND_SET(actor, lurk_actor_def, LURK_DEF_ACTOR)

// Its state's exit hook runs in between, and may read poses or track it again.
static lurk_status remove_actor(call *c) {
  untrack_actor(c->core, c->in[0].id);
  TRY(lurk_remove_actor(c->world, c->in[0].id));
  untrack_actor(c->core, c->in[0].id);
  return LURK_OK;
}

static lurk_status get_attitude(call *c) {
  c->out.count = lurk_get_attitude(c->world, c->in[0].count, c->in[1].count);
  return LURK_OK;
}

static lurk_status get_event(call *c) {
  lurk_event event;
  if (!lurk_get_events(c->world, c->in[0].count, &event, 1))
    return refuse(c, "there is no event %u: the last step made %u", c->in[0].count,
                  lurk_count_events(c->world));
  return give_struct(c, event_members, &event);
}

static lurk_status get_event_keys(call *c) {
  size_t count = lurk_count_events(c->world);
  void *items;
  c->result = gd_packed(GD(PACKED_INT64_ARRAY), count * EVENT_KEYS, &items);
  if (!items) return count == 0 ? LURK_OK : out_of_memory(c);
  uint64_t *key = items;
  lurk_event event;
  for (uint32_t i = 0; lurk_get_events(c->world, i, &event, 1); i++) {
    *key++ = event.type;
    *key++ = event.actor;
    *key++ = event.target;
    *key++ = event.sense;
    *key++ = event.attitude;
    *key++ = event.level;
  }
  return LURK_OK;
}

static lurk_status seal_level(call *c) { return lurk_seal_level(c->world); }

static lurk_status save_snapshot(call *c) {
  span note = c->in[0].span;
  list bytes = {.size = 1};
  while (make_room(c, &bytes))
    bytes.status = lurk_save_snapshot(c->world, note.items, note.count, ROOM(bytes));
  return give_bytes(c, &bytes);
}

static lurk_status find_snapshot_note(call *c) {
  span bytes = c->in[0].span;
  const void *note;
  uint32_t size;
  lurk_message error;
  if (lurk_find_snapshot_note(bytes.items, bytes.count, &note, &size, &error) != LURK_OK)
    return refuse(c, "%s", error.text);
  return give_bytes(c, &(list){.items = (void *)note, .count = size});
}

static lurk_status restore_snapshot(call *c) {
  TRY(lurk_restore_snapshot(c->world, c->in[0].span.items, c->in[0].span.count, c->in[1].flag));
  release_tracker(c->core);
  return LURK_OK;
}

static gd_variant wrap_colour(uint32_t rgba) {
  float parts[4];
  for (int i = 0; i < 4; i++) parts[i] = (float)(rgba >> (24 - 8 * i) & 255) / 255;
  return gd_wrap(GD(COLOR), parts);
}

static lurk_status draw(call *c) {
  TRY(lurk_draw(c->world, c->in[0].def));
  c->result = gd_dictionaries();
  lurk_mark mark;
  for (uint32_t i = 0; lurk_get_marks(c->world, i, &mark, 1); i++) {
    gd_variant entry = wrap_struct(c->core, mark_members, &mark);
    gd_put(&entry, "points", wrap_points(c->core, mark.points, mark.point_count));
    gd_put(&entry, "colour", wrap_colour(mark.colour));
    gd_append(&c->result, entry);
  }
  return LURK_OK;
}

const method world_methods[] = {
    WORLDLESS(create_world, SUCCESS, DEF(WORLD)),
    WORLDLESS(get_error, TEXT, NO_ARGS),
    WORLDLESS(set_quiet, SUCCESS, ARG(BOOL, quiet)),
    WORLDLESS(version, TEXT, NO_ARGS),
    METHOD(step, SUCCESS, ARG(DOUBLE, seconds)),
    METHOD(set_blocking_layers, SUCCESS, ARG(COUNT, layers)),
    METHOD(exists, BOOL, ARG(ID, id)),
    METHOD(add_actor, ID, DEF(ACTOR)),
    METHOD(remove_actor, SUCCESS, ARG(ID, actor)),
    METHOD(get_actor, DICTIONARY, ARG(ID, actor)),
    METHOD(set_actor, SUCCESS, ARG(ID, actor), ARG(DICTIONARY, changes)),
    METHOD(set_attitude, SUCCESS, ARG(COUNT, team), ARG(COUNT, other), ARG(COUNT, attitude)),
    METHOD(get_attitude, COUNT, ARG(COUNT, team), ARG(COUNT, other)),
    METHOD(get_event, DICTIONARY, ARG(COUNT, index)),
    METHOD(get_event_keys, IDS, NO_ARGS),
    METHOD(seal_level, SUCCESS, NO_ARGS),
    METHOD(save_snapshot, BYTES, ARG(BYTES, note)),
    WORLDLESS(find_snapshot_note, ANY, ARG(BYTES, bytes)),
    METHOD(restore_snapshot, SUCCESS, ARG(BYTES, bytes), ARG(BOOL, strict)),
    METHOD(draw, DICTIONARIES, OPTIONAL_DEF(DRAW)),
    {0},
};
