// Navmeshes, paths, orders and patrols.
#include "results.h"

static const member navmesh_info_members[] = {
    MEMBER(lurk_navmesh_info, area),
    MEMBER(lurk_navmesh_info, min),
    MEMBER(lurk_navmesh_info, max),
    MEMBER(lurk_navmesh_info, radius),
    MEMBER(lurk_navmesh_info, skin),
    MEMBER(lurk_navmesh_info, polygon_count),
    MEMBER(lurk_navmesh_info, island_count),
    MEMBER(lurk_navmesh_info, dropped_count),
    {0},
};

static const member path_members[] = {
    MEMBER(lurk_path, length),
    MEMBER(lurk_path, outcome),
    MEMBER(lurk_path, work),
    {0},
};

static const member intent_members[] = {
    MEMBER(lurk_intent, link),     MEMBER(lurk_intent, navmesh),
    MEMBER(lurk_intent, velocity), MEMBER(lurk_intent, facing),
    MEMBER(lurk_intent, next),     MEMBER(lurk_intent, progress),
    MEMBER(lurk_intent, goal),     {0},
};

FORWARD(bake_navmesh, c->in[0].def, &c->out.id)
FORWARD(add_navmesh, c->in[0].def, &c->out.id)
FORWARD(remove_navmesh, c->in[0].id)
FORWARD(add_link, c->in[0].def, &c->out.id)
FORWARD(remove_link, c->in[0].id)
FORWARD(go_to, c->in[0].id, c->in[1].vector, c->in[2].real)
FORWARD(stop, c->in[0].id)
FORWARD(look_at, c->in[0].id, c->in[1].vector)
FORWARD(set_pace, c->in[0].id, c->in[1].real)
FORWARD(shove, c->in[0].id, c->in[1].vector, c->in[2].real)
FORWARD(limit_stride, c->in[0].id, c->in[1].real)
FORWARD(is_going, c->in[0].id, &c->out.flag)
FORWARD(set_patrol, c->in[0].id, c->in[1].span.items, c->in[1].span.count)
GET_AND_SET(movement, lurk_movement_def, LURK_DEF_MOVEMENT)

static lurk_status get_navmesh(call *c) {
  lurk_navmesh_info info;
  TRY(lurk_get_navmesh(c->world, c->in[0].id, &info));
  return give_struct(c, navmesh_info_members, &info);
}

static lurk_status give_path(call *c, const lurk_path *path) {
  c->result = wrap_struct(c->core, path_members, path);
  gd_put(&c->result, "points", wrap_points(c->core, path->points, path->point_count));
  gd_put(&c->result, "links", wrap_ids(path->links, path->point_count));
  return LURK_OK;
}

static lurk_status find_path(call *c) {
  lurk_path path;
  TRY(lurk_find_path(c->world, c->in[0].id, c->in[1].vector, c->in[2].vector, &path));
  return give_path(c, &path);
}

static lurk_status get_path(call *c) {
  lurk_path path;
  TRY(lurk_get_path(c->world, c->in[0].id, &path));
  return give_path(c, &path);
}

static lurk_status find_walkable(call *c) {
  lurk_vec3 point;
  bool found;
  TRY(lurk_find_walkable(c->world, c->in[0].id, c->in[1].vector, &point, &found));
  return give_point(c, found, point);
}

static lurk_status get_intent(call *c) {
  lurk_intent intent;
  TRY(lurk_get_intent(c->world, c->in[0].id, &intent));
  return give_struct(c, intent_members, &intent);
}

static lurk_status get_patrol(call *c) {
  list found = {.size = sizeof(lurk_vec3)};
  while (make_room(c, &found)) found.status = lurk_get_patrol(c->world, c->in[0].id, ROOM(found));
  return give_points(c, &found);
}

static lurk_status set_patrol_point(call *c) {
  lurk_patrol_point point = {c->in[2].vector, c->in[3].vector, c->in[4].real};
  return lurk_set_patrol_point(c->world, c->in[0].id, c->in[1].count, point);
}

const method navigation_methods[] = {
    METHOD(bake_navmesh, ID, DEF(BAKE)),
    METHOD(add_navmesh, ID, DEF(NAVMESH)),
    METHOD(remove_navmesh, SUCCESS, ARG(ID, navmesh)),
    METHOD(get_navmesh, DICTIONARY, ARG(ID, navmesh)),
    METHOD(add_link, ID, DEF(LINK)),
    METHOD(remove_link, SUCCESS, ARG(ID, link)),
    METHOD(find_path, DICTIONARY, ARG(ID, walker), ARG(VECTOR, from), ARG(VECTOR, to)),
    METHOD(find_walkable, ANY, ARG(ID, walker), ARG(VECTOR, near)),
    METHOD(get_movement, DICTIONARY, ARG(ID, actor)),
    METHOD(set_movement, SUCCESS, ARG(ID, actor), ARG(DICTIONARY, changes)),
    METHOD(go_to, SUCCESS, ARG(ID, actor), ARG(VECTOR, goal), ARG(FLOAT, distance)),
    METHOD(stop, SUCCESS, ARG(ID, actor)),
    METHOD(look_at, SUCCESS, ARG(ID, actor), ARG(VECTOR, place)),
    METHOD(set_pace, SUCCESS, ARG(ID, actor), ARG(FLOAT, pace)),
    METHOD(shove, SUCCESS, ARG(ID, actor), ARG(VECTOR, offset), ARG(FLOAT, seconds)),
    METHOD(limit_stride, SUCCESS, ARG(ID, actor), ARG(FLOAT, length)),
    METHOD(is_going, BOOL, ARG(ID, actor)),
    METHOD(get_intent, DICTIONARY, ARG(ID, actor)),
    METHOD(get_path, DICTIONARY, ARG(ID, actor)),
    METHOD(set_patrol, SUCCESS, ARG(ID, actor), ARG(POINTS, points)),
    METHOD(get_patrol, ANY, ARG(ID, actor)),
    METHOD(set_patrol_point, SUCCESS, ARG(ID, actor), ARG(COUNT, index), ARG(VECTOR, position),
           ARG(VECTOR, look), ARG(FLOAT, wait)),
    {0},
};
