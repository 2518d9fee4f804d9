// Lamps and smoke coming, moving and going.
#include "perception/state.h"

lk_lighting lk_make_lighting(lk_space space, float ambient) {
  return (lk_lighting){.ambient = ambient,
                       .lamp_ids.kind = LK_LAMP,
                       .smoke_ids.kind = LK_SMOKE,
                       .lamp_tree.is_3d = space.is_3d,
                       .smoke_tree.is_3d = space.is_3d};
}

void lk_release_lighting(lk_context *context, lk_lighting *lighting) {
  lk_ids_release(context, &lighting->lamp_ids);
  lk_ids_release(context, &lighting->smoke_ids);
  lk_tree_release(context, &lighting->lamp_tree);
  lk_tree_release(context, &lighting->smoke_tree);
  lk_release(context, lighting->lamps.at);
  lk_release(context, lighting->smokes.at);
  lk_release(context, lighting->carried.at);
}

lurk_status lk_check_lamp(lk_context *context, lk_space space, const lurk_lamp_def *def) {
  if (!lk_same(lk_in_space(space, def->direction), lurk_xy(0, 0))) return LURK_OK;
  return lk_refuse(context, "lamp.direction is %s, which is no direction",
                   lk_place(def->direction, space.is_3d).text);
}

static lk_tree *fixture_tree(lk_lighting *lighting, lurk_def_type type) {
  return type == LURK_DEF_LAMP ? &lighting->lamp_tree : &lighting->smoke_tree;
}

bool lk_reserve_fixture(lk_perception *p, lurk_def_type type, uint32_t count) {
  lk_lighting *lighting = &p->lighting;
  bool fits = type == LURK_DEF_LAMP ? lk_reserve(p->context, lighting->lamps, count) &&
                                          lk_reserve(p->context, lighting->carried, count)
                                    : lk_reserve(p->context, lighting->smokes, count);
  return fits && lk_tree_reserve_moving(p->context, fixture_tree(lighting, type), count, 1);
}

static lurk_vec3 place_of(const lk_perception *p, const lurk_lamp_def *def,
                          const lk_subject *subject) {
  if (!def->owner) return lk_in_space(p->bodies->space, def->position);
  uint32_t owner = lk_id_index(def->owner);
  bool is_subject = subject && subject->actor == owner;
  return lk_body_point_from(p->bodies, owner,
                            is_subject ? subject->position : p->bodies->positions.at[owner],
                            lk_widen(def->position));
}

static lk_box box_of(const lk_perception *p, uint32_t lamp) {
  const lurk_lamp_def *def = &p->lighting.lamps.at[lamp].def;
  return lk_box_grown(lk_box_at(place_of(p, def, NULL)), def->range);
}

// This and the next return its box.
static lk_box store_lamp(lk_perception *p, uint32_t lamp, const lurk_lamp_def *def) {
  p->lighting.lamps.at[lamp] = (lk_lamp){*def, lk_angle_of(def->fov / 2.0)};
  if (def->owner) lk_push(p->lighting.carried, lamp);
  return box_of(p, lamp);
}

static lk_box store_smoke(lk_perception *p, uint32_t smoke, const lurk_smoke_def *def) {
  lk_space space = p->bodies->space;
  const lurk_vec3 ends[] = {lk_in_space(space, def->a), lk_in_space(space, def->b)};
  p->lighting.smokes.at[smoke] = *def;
  return lk_box_grown(lk_box_round(ends, 2), def->radius);
}

void lk_place_fixture(lk_perception *p, lurk_def_type type, uint32_t slot, const void *def) {
  lk_box box = type == LURK_DEF_LAMP ? store_lamp(p, slot, def) : store_smoke(p, slot, def);
  lk_tree_insert(fixture_tree(&p->lighting, type), slot, box);
}

void lk_lift_fixture(lk_perception *p, lurk_def_type type, uint32_t slot) {
  lk_indices *carried = &p->lighting.carried;
  lk_tree_remove(fixture_tree(&p->lighting, type), slot);
  if (type != LURK_DEF_LAMP || !p->lighting.lamps.at[slot].def.owner) return;
  uint32_t place = carried->count - 1;
  while (carried->at[place] != slot) place--;
  carried->at[place] = carried->at[--carried->count];
}

void lk_remove_fixture(lk_perception *p, lurk_def_type type, uint32_t slot) {
  lk_lift_fixture(p, type, slot);
  lk_ids_remove(lk_fixture_ids(&p->lighting, type), slot);
}

// In slot order, since that decides which ids come next.
void lk_remove_lamps_of(lk_perception *p, uint32_t actor) {
  const lk_lighting *lighting = &p->lighting;
  lurk_id owner = lk_ids_at(&p->bodies->ids, actor);
  for (uint32_t i = 0; lighting->carried.count > 0 && i < lighting->lamp_ids.slots.count; i++)
    if (lk_ids_live(&lighting->lamp_ids, i) && lighting->lamps.at[i].def.owner == owner)
      lk_remove_fixture(p, LURK_DEF_LAMP, i);
}

void lk_follow_lamps(lk_perception *p) {
  const lk_indices carried = p->lighting.carried;
  for (uint32_t i = 0; i < carried.count; i++)
    lk_tree_move(&p->lighting.lamp_tree, carried.at[i], box_of(p, carried.at[i]));
}

void lk_give_light(lk_perception *p, uint32_t actor, float light) {
  lk_traits *traits = &p->traits.at[actor];
  p->lighting.given_count -= traits->has_light;
  traits->has_light = light >= 0;
  traits->light = traits->has_light ? light : 0;
  p->lighting.given_count += traits->has_light;
}

lk_camera lk_lamp_camera(const lk_perception *p, uint32_t lamp, const lk_subject *subject) {
  const lk_lamp *own = &p->lighting.lamps.at[lamp];
  const lurk_lamp_def *def = &own->def;
  lk_space space = p->bodies->space;
  uint32_t owner = def->owner ? lk_id_index(def->owner) : LK_NO;
  lk_camera camera = {.eye = place_of(p, def, subject),
                      .ahead = lk_unit(lk_widen(lk_in_space(space, def->direction))),
                      .fog = def->range,
                      .filter = {lk_layers_or_world(p, def->blocking_layers), LURK_BLOCKS_SIGHT,
                                 owner, owner, subject ? subject->actor : LK_NO}};
  if (def->owner) camera.ahead = lk_turn(space, lk_body_heading(p->bodies, owner), camera.ahead);
  if (def->fov >= (space.is_3d ? 180 : 360)) return camera;
  // In 3D, the square pyramid round its cone.
  lk_vec side = lk_cross(camera.ahead, lk_compose(space, 0, 0, 1));
  side = lk_dot(side, side) > 1e-12 ? lk_unit(side)
                                    : lk_unit(lk_cross(camera.ahead, (lk_vec){1, 0, 0}));
  camera.wedges[0] = (lk_wedge){side, own->half_fov};
  camera.wedges[1] = (lk_wedge){lk_cross(side, camera.ahead), own->half_fov};
  camera.wedge_count = space.is_3d ? 2 : 1;
  return camera;
}
