// Solids, and lines among them.
#include "results.h"

static const member solid_info_members[] = {
    MEMBER(lurk_solid_info, user),
    MEMBER(lurk_solid_info, actor),
    MEMBER(lurk_solid_info, name),
    MEMBER(lurk_solid_info, shape),
    MEMBER(lurk_solid_info, layers),
    MEMBER(lurk_solid_info, blocks),
    FLAG(lurk_solid_info, enabled),
    MEMBER(lurk_solid_info, position),
    MEMBER(lurk_solid_info, rotation),
    MEMBER(lurk_solid_info, min),
    MEMBER(lurk_solid_info, max),
    MEMBER(lurk_solid_info, triangle_count),
    FLAG(lurk_solid_info, movable),
    FLAG(lurk_solid_info, door),
    MEMBER(lurk_solid_info, cost),
    MEMBER(lurk_solid_info, transmission),
    {0},
};

static const member hit_members[] = {
    MEMBER(lurk_hit, solid),      MEMBER(lurk_hit, solid_user), MEMBER(lurk_hit, actor),
    MEMBER(lurk_hit, actor_user), MEMBER(lurk_hit, point),      MEMBER(lurk_hit, normal),
    MEMBER(lurk_hit, fraction),   MEMBER(lurk_hit, distance),   {0},
};

FORWARD(add_solid, c->in[0].def, &c->out.id)
FORWARD(remove_solid, c->in[0].id)
FORWARD(move_solid, c->in[0].id, c->in[1].vector, c->in[2].rotation)
FORWARD(enable_solid, c->in[0].id, c->in[1].flag)
FORWARD(set_solid_blocking, c->in[0].id, c->in[1].count, c->in[2].count)
FORWARD(test_line, c->in[0].vector, c->in[1].vector, c->in[2].def, &c->out.flag)

static lurk_status get_solid(call *c) {
  lurk_solid_info info;
  TRY(lurk_get_solid(c->world, c->in[0].id, &info));
  return give_struct(c, solid_info_members, &info);
}

static lurk_status get_solids(call *c) {
  list ids = {.size = sizeof(lurk_id)};
  while (make_room(c, &ids)) ids.status = lurk_get_solids(c->world, ROOM(ids));
  return give_ids(c, &ids);
}

// Three points for each triangle.
static lurk_status get_solid_surface(call *c) {
  list found = {.size = sizeof(lurk_triangle)};
  while (make_room(c, &found))
    found.status = lurk_get_solid_surface(c->world, c->in[0].id, ROOM(found));
  return give_points(c, &found);
}

static lurk_status cast_ray(call *c) {
  lurk_hit hit;
  TRY(lurk_cast_ray(c->world, c->in[0].vector, c->in[1].vector, c->in[2].def, &hit));
  return give_struct(c, hit_members, &hit);
}

const method solid_methods[] = {
    METHOD(add_solid, ID, DEF(SOLID)),
    METHOD(remove_solid, SUCCESS, ARG(ID, solid)),
    METHOD(move_solid, SUCCESS, ARG(ID, solid), ARG(VECTOR, position), ARG(ROTATION, rotation)),
    METHOD(enable_solid, SUCCESS, ARG(ID, solid), ARG(BOOL, enabled)),
    METHOD(set_solid_blocking, SUCCESS, ARG(ID, solid), ARG(COUNT, layers), ARG(COUNT, blocks)),
    METHOD(get_solid, DICTIONARY, ARG(ID, solid)),
    METHOD(get_solids, IDS, NO_ARGS),
    METHOD(get_solid_surface, ANY, ARG(ID, solid)),
    METHOD(test_line, BOOL, ARG(VECTOR, from), ARG(VECTOR, to), OPTIONAL_DEF(FILTER)),
    METHOD(cast_ray, DICTIONARY, ARG(VECTOR, from), ARG(VECTOR, to), OPTIONAL_DEF(FILTER)),
    {0},
};
