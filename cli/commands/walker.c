#include "walker.h"

#include "print.h"

static bool make_navmesh(session *s, float radius, float height, lurk_id *id) {
  lurk_status status = lurk_make_scene_navmesh(s->scene, radius, height, id);
  lurk_get_scene(s->scene, &s->info);
  return scene_succeeded(s, status);
}

static bool find_actor(const session *s, const char *name, lurk_id *id) {
  if (!scene_succeeded(s, lurk_find_scene_actor(s->scene, name, id))) return false;
  if (!lurk_exists(s->world, *id)) complain("%s: \"%s\" has been removed by then", s->path, name);
  return lurk_exists(s->world, *id);
}

static bool take_actor(session *s, const char *name, walker *w) {
  lurk_actor_def actor;
  lurk_movement_def movement;
  if (!find_actor(s, name, &w->id) || !succeeded(s, lurk_get_actor(s->world, w->id, &actor)) ||
      !succeeded(s, lurk_get_movement(s->world, w->id, &movement)))
    return false;
  if (!movement.navmesh && !make_navmesh(s, actor.radius, actor.height, &movement.navmesh))
    return false;
  w->navmesh = movement.navmesh;
  return succeeded(s, lurk_set_movement(s->world, w->id, &movement));
}

bool find_walker(session *s, const options *o, walker *w) {
  if (o->actor) return take_actor(s, o->actor, w);
  lurk_actor_def usual = lurk_default_actor(s->world);
  float radius = o->given & FLAG_RADIUS ? o->radius : s->is_3d ? usual.radius : 0;
  if (!make_navmesh(s, radius, o->given & FLAG_HEIGHT ? o->height : usual.height, &w->navmesh))
    return false;
  w->id = w->navmesh;
  return true;
}
