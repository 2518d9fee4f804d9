// The players' cameras, and whether they show an actor.
#include "base/random.h"
#include "world/world.h"

// The random points that a search for an unwatched one tries.
enum { SPAWN_TRIES = 64 };

// A body for the views to look for.
typedef struct subject {
  uint32_t actor; // Or LK_NO.
  lurk_vec3 position;
  lk_figure figure;
  bool all_round; // Each view counts wherever it points.
} subject;

lurk_status lk_check_view(lk_context *context, lk_space space, const lurk_view_def *def) {
  if (space.is_3d && def->fov >= 180)
    return lk_refuse(context, "view.fov is %s, but in 3D it must be below 180",
                     lk_number(def->fov).text);
  if (!(def->follows && def->owner) && lk_same(lk_in_space(space, def->forward), lurk_xy(0, 0)))
    return lk_refuse(context, "view.forward is %s, which is no direction",
                     lk_place(def->forward, space.is_3d).text);
  return LURK_OK;
}

static lurk_status read_view(lurk_world *world, const lurk_view_def *given, lk_lens *lens) {
  lurk_view_def def;
  uint32_t owner;
  lk_space space = world->bodies.space;
  LK_TRY(lk_read(world, LURK_DEF_VIEW, given, &def));
  LK_TRY(lk_find_optional_actor(world, def.owner, "view.owner", &owner));
  LK_TRY(lk_check_view(&world->context, space, &def));
  *lens = lk_lens_of(space, &def);
  return LURK_OK;
}

static lurk_status find_view(lurk_world *world, lurk_id view, uint32_t *index) {
  LK_NEED_WORLD(world);
  return lk_ids_find(&world->context, &world->view_ids, view, "view", index);
}

lurk_status lurk_add_view(lurk_world *world, const lurk_view_def *def, lurk_id *id) {
  if (id) *id = LURK_NONE;
  LK_NEED_WORLD(world);
  lk_lens lens;
  uint32_t index;
  LK_TRY(read_view(world, def, &lens));
  LK_TRY(lk_ids_prepare(&world->context, &world->view_ids, &index));
  if (!lk_reserve(&world->context, world->lenses, index + 1))
    return lk_out_of_memory(&world->context);
  lurk_id made = lk_ids_issue(&world->view_ids);
  world->lenses.at[index] = lens;
  if (id) *id = made;
  return LURK_OK;
}

static void remove_view(lurk_world *world, uint32_t index) {
  world->lenses.at[index] = (lk_lens){0};
  lk_ids_remove(&world->view_ids, index);
}

lurk_status lurk_remove_view(lurk_world *world, lurk_id view) {
  uint32_t index;
  LK_TRY(find_view(world, view, &index));
  remove_view(world, index);
  return LURK_OK;
}

void lk_remove_views_of(lurk_world *world, lurk_id owner) {
  for (uint32_t i = 0; i < world->view_ids.slots.count; i++)
    if (world->lenses.at[i].def.owner == owner) remove_view(world, i);
}

lurk_status lurk_get_view_sized(lurk_world *world, lurk_id view, lurk_view_def *def, size_t size) {
  uint32_t index;
  LK_TRY(find_view(world, view, &index));
  return lk_write_def(&world->context, LURK_DEF_VIEW, &world->lenses.at[index].def, def, size);
}

lurk_status lurk_set_view(lurk_world *world, lurk_id view, const lurk_view_def *def) {
  uint32_t index;
  lk_lens lens;
  LK_TRY(find_view(world, view, &index));
  LK_TRY(read_view(world, def, &lens));
  world->lenses.at[index] = lens;
  return LURK_OK;
}

lurk_status lurk_get_views(lurk_world *world, lurk_id owner, lurk_id *views, uint32_t capacity,
                           uint32_t *count) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_optional_actor(world, owner, "owner", &index));
  LK_TRY(lk_check_list(world, views, capacity, count));
  *count = 0;
  for (uint32_t i = 0; i < world->view_ids.slots.count; i++) {
    if (!lk_ids_live(&world->view_ids, i) || (owner && world->lenses.at[i].def.owner != owner))
      continue;
    if (*count < capacity) views[*count] = lk_ids_at(&world->view_ids, i);
    ++*count;
  }
  return LURK_OK;
}

static lurk_status check_may_ask(lurk_world *world) {
  if (world->perception.occluders.count == 0) return LURK_OK;
  return lk_check_not_in_hook(world, "a query about views");
}

static lurk_status find_subject(lurk_world *world, lurk_id actor, bool all_round, subject *body) {
  LK_NEED_WORLD(world);
  LK_TRY(lk_find_actor(world, actor, "actor", &body->actor));
  body->position = lk_body_position(&world->bodies, body->actor);
  body->figure = lk_figure_of(&world->bodies, body->actor, body->position);
  body->all_round = all_round;
  return check_may_ask(world);
}

// An occluder may change the views, so the camera is a copy.
static bool view_shows(lurk_world *world, uint32_t view, const subject *body, lk_camera *camera) {
  const lk_lens *lens = &world->lenses.at[view];
  if (!lens->def.enabled || (lens->def.owner && lk_id_index(lens->def.owner) == body->actor))
    return false;
  *camera = lk_camera_of(&world->perception, lens, body->actor);
  if (body->all_round) camera->wedge_count = 0;
  float min_light = lens->def.min_light;
  lk_subject lit = {.actor = body->actor, .position = body->position};
  return lk_shows(&world->perception, camera, body->figure) &&
         lk_is_figure_lit(&world->perception, &lit, body->figure, camera->eye, min_light);
}

static bool any_view_shows(lurk_world *world, const subject *body) {
  lk_camera camera;
  for (uint32_t i = 0, count = world->view_ids.slots.count; i < count; i++)
    if (view_shows(world, i, body, &camera)) return true;
  return false;
}

lurk_status lurk_is_watched(lurk_world *world, lurk_id actor, bool *watched) {
  subject body;
  LK_TRY(find_subject(world, actor, false, &body));
  LK_TRY(lk_need(world, watched));
  *watched = any_view_shows(world, &body);
  return LURK_OK;
}

static lurk_status suppose(lurk_world *world, lurk_vec3 position, float radius, subject *body) {
  LK_TRY(lk_check_vector(&world->context, "position", position));
  LK_TRY(lk_check_number(&world->context, "radius", radius, 0, LURK_MAX_COORDINATE));
  body->figure = lk_figure_of(&world->bodies, body->actor, position);
  body->figure.radius = radius;
  body->position = position;
  return LURK_OK;
}

lurk_status lurk_would_be_watched(lurk_world *world, lurk_id actor, lurk_vec3 position,
                                  float radius, bool *watched) {
  subject body;
  LK_TRY(find_subject(world, actor, false, &body));
  LK_TRY(suppose(world, position, radius, &body));
  LK_TRY(lk_need(world, watched));
  *watched = any_view_shows(world, &body);
  return LURK_OK;
}

lurk_status lurk_would_be_exposed(lurk_world *world, lurk_id actor, lurk_vec3 position,
                                  float radius, bool *exposed) {
  subject body;
  LK_TRY(find_subject(world, actor, true, &body));
  LK_TRY(suppose(world, position, radius, &body));
  LK_TRY(lk_need(world, exposed));
  *exposed = any_view_shows(world, &body);
  return LURK_OK;
}

static lurk_status get_watch(lurk_world *world, lurk_id actor, bool all_round, lurk_watch *watch,
                             size_t size) {
  subject body;
  LK_TRY(find_subject(world, actor, all_round, &body));
  LK_TRY(lk_need(world, watch));
  lurk_watch whole = {0};
  for (uint32_t i = 0, count = world->view_ids.slots.count; i < count; i++) {
    lk_camera camera;
    lurk_id view = lk_ids_at(&world->view_ids, i);
    if (!view_shows(world, i, &body, &camera)) continue;
    uint32_t clear = lk_sightlines(&world->perception, &camera, body.figure);
    if (!whole.watched)
      whole = (lurk_watch){
          .view = view, .eye = camera.eye, .watched = true, .common_sightlines = clear};
    whole.watcher_count++;
    whole.sightlines |= clear;
    whole.common_sightlines &= clear;
  }
  lk_copy_result(watch, size, &whole, sizeof whole);
  return LURK_OK;
}

lurk_status lurk_get_watch_sized(lurk_world *world, lurk_id actor, lurk_watch *watch, size_t size) {
  return get_watch(world, actor, false, watch, size);
}

lurk_status lurk_get_exposure_sized(lurk_world *world, lurk_id actor, lurk_watch *watch,
                                    size_t size) {
  return get_watch(world, actor, true, watch, size);
}

// The walker must be valid. A navmesh stands for the largest body that it serves.
static subject walker_at(const lurk_world *world, lurk_id walker, lurk_vec3 position) {
  uint32_t index = lk_id_index(walker);
  if (lk_id_kind(walker) != LK_NAVMESH)
    return (subject){index, position, lk_figure_of(&world->bodies, index, position), false};
  const lk_build *build = &world->navigation.meshes.at[index]->build;
  return (subject){LK_NO, position,
                   lk_figure_at(world->bodies.space, position, build->radius, build->height),
                   false};
}

lurk_status lurk_find_unwatched_point(lurk_world *world, lurk_id walker, lurk_vec3 from,
                                      float min_range, float max_range, uint64_t seed,
                                      lurk_vec3 *point, bool *found) {
  LK_NEED_WORLD(world);
  LK_TRY(lk_check_number(&world->context, "max_range", max_range, 0, LURK_MAX_COORDINATE));
  LK_TRY(lk_check_number(&world->context, "min_range", min_range, 0, max_range));
  LK_TRY(lk_need(world, point));
  LK_TRY(lk_need(world, found));
  LK_TRY(check_may_ask(world));
  lk_random random = {seed};
  lurk_vec3 place;
  bool has_ground = true, suits = false;
  for (int i = 0; i < SPAWN_TRIES && has_ground && !suits; i++) {
    LK_TRY(lurk_find_random_point(world, walker, from, max_range, lk_random_bits(&random), &place,
                                  &has_ground));
    subject body = walker_at(world, walker, place);
    suits = has_ground &&
            lk_length(lk_on_ground(world->bodies.space, lk_between(from, place))) >= min_range &&
            !any_view_shows(world, &body);
  }
  *point = suits ? place : from;
  *found = suits;
  return LURK_OK;
}
