// Lending the navmesh to hearing, and asking who would hear a noise.
#include "perception/hearing.h"
#include "world/check.h"

// The narrowest, which has the most gaps. Null if there is none.
static lk_navmesh *navmesh_for_sound(const lk_navigation *nav) {
  lk_navmesh *best = NULL;
  for (uint32_t i = 0; i < nav->meshes.count; i++) {
    lk_navmesh *mesh = nav->meshes.at[i];
    if (mesh && (!best || mesh->build.radius < best->build.radius)) best = mesh;
  }
  return best;
}

static bool copy_way(lurk_world *world, lurk_vec3 from, lurk_vec3 to, lk_vectors *way) {
  const lk_waypoints *path = &world->ripple.path;
  if (!lk_reserve(&world->context, *way, path->count + 2)) return false;
  lk_push(*way, from);
  for (uint32_t i = 0; i < path->count; i++) {
    lurk_vec3 point = lk_unlevel(world->bodies.space, path->at[i].at);
    if (!lk_same(point, from) && !lk_same(point, to)) lk_push(*way, point);
  }
  lk_push(*way, to);
  return true;
}

static bool find_ways(lurk_world *world, lk_sound *sound, lurk_vec3 listener, double limit,
                      lk_ways *ways) {
  lk_ripple *ripple = &world->ripple;
  lk_space space = world->bodies.space;
  lk_navmesh *mesh = navmesh_for_sound(&world->navigation);
  ways->points[0].count = ways->points[1].count = 0;
  if (!mesh) return true;
  lk_vec source = lk_level(space, lk_widen(sound->noise.position));
  if (!sound->has_spread && !(lk_refresh(mesh) && lk_begin_ripple(ripple, mesh, source)))
    return false;
  sound->has_spread = true;
  ways->lift = LK_MAX(mesh->build.height / 2, mesh->build.max_step);
  lk_arrival arrival;
  if (!lk_ripple_to(ripple, lk_level(space, lk_widen(listener)), limit, &arrival)) return false;
  for (int i = 0; i < 2; i++)
    if (arrival.knots[i] != LK_NO &&
        !(lk_trace_ripple(ripple, arrival.knots[i], arrival.end) &&
          copy_way(world, sound->noise.position, listener, &ways->points[i])))
      return false;
  return true;
}

void lk_start_sound(lurk_world *world) {
  lk_start_hearing(&world->perception, &world->def, find_ways);
}

lurk_status lurk_forecast_noise_sized(lurk_world *world, const lurk_noise_def *def,
                                      lurk_listener *listeners, uint32_t capacity, uint32_t *count,
                                      size_t size) {
  LK_NEED_WORLD(world);
  lk_perception *p = &world->perception;
  lk_sound sound = {0};
  LK_TRY(lk_read_noise(world, def, &sound.noise));
  LK_TRY(lk_check_list(world, listeners, capacity, count));
  LK_TRY(lk_check_not_in_hook(world, "lurk_forecast_noise"));
  uint32_t found = 0;
  for (uint32_t i = 0; i < lk_body_count(&world->bodies); i++) {
    if (!lk_is_in_earshot(&sound.noise, lk_ears_of(p, i), lk_body_position(p->bodies, i))) continue;
    lk_earful earful;
    if (!lk_hear(p, &sound, i, true, &earful)) return lk_out_of_memory(&world->context);
    if (!earful.is_heard || found++ >= capacity) continue;
    lurk_listener whole = lk_locate_sound(p, &sound, i, &earful);
    lk_copy_result((char *)listeners + (found - 1) * size, size, &whole, sizeof whole);
  }
  *count = found;
  return LURK_OK;
}

static bool has_muffling_walls(const lk_solids *solids) {
  for (uint32_t i = 0; i < solids->ids.slots.count; i++) {
    const lk_solid *solid = &solids->all.at[i];
    if (lk_ids_live(&solids->ids, i) && solid->blocks & LURK_BLOCKS_SOUND &&
        solid->transmission < 1 && solid->actor == LK_NO)
      return true;
  }
  return false;
}

void lk_check_sound(lurk_world *world, lk_warnings *list) {
  if (navmesh_for_sound(&world->navigation) || !has_muffling_walls(&world->solids)) return;
  for (uint32_t i = 0; i < lk_body_count(&world->bodies); i++) {
    const lk_traits *ears = &world->perception.traits.at[i];
    if (!ears->hears_walls || !ears->hearing_layers) continue;
    lk_warn(list, LURK_WARNING_NO_WAY_ROUND, lk_ids_at(&world->bodies.ids, i),
            "%s hears only in straight lines, which walls muffle: bake a navmesh to carry sound "
            "round corners",
            lk_body_name(&world->bodies, i).text);
    return;
  }
}
