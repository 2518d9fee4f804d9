// Making, saving and removing navmeshes, and the links and barriers on them.
#include "navigation/polygons.h"
#include "world/world.h"

static lurk_status find_navmesh(lurk_world *world, lurk_id navmesh, uint32_t *index) {
  LK_NEED_WORLD(world);
  return lk_ids_find(&world->context, &world->navigation.mesh_ids, navmesh, "navmesh", index);
}

lurk_status lurk_bake_navmesh(lurk_world *world, const lurk_bake_def *def, lurk_id *id) {
  if (id) *id = LURK_NONE;
  LK_NEED_WORLD(world);
  lk_context *context = &world->context;
  lurk_bake_def bake;
  LK_TRY(lk_read(world, LURK_DEF_BAKE, def, &bake));
  if (world->bodies.space.is_3d)
    return lk_fail(context, LURK_ERROR_UNSUPPORTED,
                   "lurk_bake_navmesh is for 2D worlds: in 3D, use lurk_bake_navmesh_3d or "
                   "lurk_add_navmesh");
  if (bake.min.x == bake.max.x || bake.min.y == bake.max.y)
    return lk_refuse(context, "bake.min is %s and bake.max is %s, which leave no area to walk on",
                     lk_place(bake.min, false).text, lk_place(bake.max, false).text);
  lk_navmesh *mesh = lk_draft_navmesh(
      &world->navigation, (lk_build){bake.radius, bake.height, bake.max_step, bake.layers});
  if (!mesh) return lk_out_of_memory(context);
  mesh->allows_for = 0;
  bool fits =
      lk_lay_squares(mesh, lk_box_round((lurk_vec3[]){bake.min, bake.max}, 2), bake.plot_size) &&
      lk_index_plots(mesh);
  return lk_adopt_navmesh(&world->navigation, mesh, fits ? LURK_OK : lk_out_of_memory(context), id);
}

lurk_status lurk_add_navmesh(lurk_world *world, const lurk_navmesh_def *def, lurk_id *id) {
  if (id) *id = LURK_NONE;
  LK_NEED_WORLD(world);
  lurk_navmesh_def given;
  LK_TRY(lk_read(world, LURK_DEF_NAVMESH, def, &given));
  lk_navmesh *mesh = lk_draft_navmesh(
      &world->navigation, (lk_build){given.radius, given.height, given.max_step, given.layers});
  if (!mesh) return lk_out_of_memory(&world->context);
  return lk_adopt_navmesh(&world->navigation, mesh, lk_take_polygons(mesh, &given), id);
}

lurk_status lurk_load_navmesh(lurk_world *world, const void *bytes, uint32_t count, lurk_id *id) {
  if (id) *id = LURK_NONE;
  LK_NEED_WORLD(world);
  LK_TRY(lk_need(world, bytes));
  lk_navmesh *mesh = lk_draft_navmesh(&world->navigation, (lk_build){0});
  if (!mesh) return lk_out_of_memory(&world->context);
  return lk_adopt_navmesh(&world->navigation, mesh, lk_load_navmesh(mesh, bytes, count), id);
}

lurk_status lurk_save_navmesh(lurk_world *world, lurk_id navmesh, void *bytes, uint32_t capacity,
                              uint32_t *count) {
  uint32_t index;
  LK_TRY(find_navmesh(world, navmesh, &index));
  LK_TRY(lk_check_list(world, bytes, capacity, count));
  return lk_save_navmesh(world->navigation.meshes.at[index], bytes, capacity, count);
}

lurk_status lurk_remove_navmesh(lurk_world *world, lurk_id navmesh) {
  uint32_t index;
  LK_TRY(find_navmesh(world, navmesh, &index));
  lk_remove_navmesh(&world->navigation, index);
  lk_drop_groundless(&world->searches, &world->navigation);
  return LURK_OK;
}

static void measure_plot(const lk_navmesh *mesh, const lk_plot *plot, lurk_navmesh_info *info,
                         lk_box *box) {
  for (uint32_t i = 0; i < plot->cells.count; i++) {
    uint32_t cell = lk_cells_of(mesh, plot)[i];
    lk_xy ring[LK_MOST_CORNERS];
    uint32_t count = lk_cell_ring(&mesh->cells.at[cell], ring);
    if (mesh->cells.at[cell].locks) continue;
    info->area += lk_ring_area(ring, count, NULL) * mesh->step * mesh->step;
    for (uint32_t k = 0; k < count; k++)
      lk_box_join(box,
                  lk_box_at(lk_unlevel(mesh->terrain->space, lk_spot_in(mesh, cell, ring[k]).at)));
  }
  info->polygon_count += plot->cells.count;
}

lurk_status lurk_get_navmesh_sized(lurk_world *world, lurk_id navmesh, lurk_navmesh_info *info,
                                   size_t size) {
  uint32_t index;
  LK_TRY(find_navmesh(world, navmesh, &index));
  LK_TRY(lk_need(world, info));
  lk_navmesh *mesh = world->navigation.meshes.at[index];
  if (!lk_refresh(mesh) || !lk_find_islands(mesh)) return lk_out_of_memory(&world->context);
  lurk_navmesh_info whole = {.radius = mesh->build.radius,
                             .skin = (float)(LK_SKIN * mesh->step),
                             .island_count = lk_count_parts(mesh),
                             .dropped_count = mesh->dropped_count};
  lk_box box = lk_empty_box();
  for (uint32_t i = 0; i < mesh->plots.count; i++)
    measure_plot(mesh, &mesh->plots.at[i], &whole, &box);
  if (whole.area > 0) {
    whole.min = lurk_xyz(box.min[0], box.min[1], box.min[2]);
    whole.max = lurk_xyz(box.max[0], box.max[1], box.max[2]);
  }
  lk_copy_result(info, size, &whole, sizeof whole);
  return LURK_OK;
}

lurk_status lurk_add_link(lurk_world *world, const lurk_link_def *def, lurk_id *id) {
  lurk_id unwanted;
  *(id = id ? id : &unwanted) = LURK_NONE;
  LK_NEED_WORLD(world);
  lurk_link_def link;
  LK_TRY(lk_read(world, LURK_DEF_LINK, def, &link));
  return lk_add_link(&world->navigation, &link, id);
}

lurk_status lurk_remove_link(lurk_world *world, lurk_id link) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_ids_find(&world->context, &world->navigation.terrain.link_ids, link, "link", &index));
  lk_remove_link(&world->navigation, index);
  return LURK_OK;
}

lurk_status lurk_add_barrier(lurk_world *world, lurk_id actor, lurk_vec3 from, lurk_vec3 to,
                             lurk_id *id) {
  lurk_id unwanted;
  *(id = id ? id : &unwanted) = LURK_NONE;
  LK_NEED_WORLD(world);
  lk_space space = world->bodies.space;
  lk_barrier barrier = {.ends = {lk_level(space, lk_widen(from)), lk_level(space, lk_widen(to))}};
  LK_TRY(lk_find_actor(world, actor, "actor", &barrier.actor));
  LK_TRY(lk_check_vector(&world->context, "from", from));
  LK_TRY(lk_check_vector(&world->context, "to", to));
  return lk_add_barrier(&world->navigation, barrier, id);
}

lurk_status lurk_remove_barrier(lurk_world *world, lurk_id barrier) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_ids_find(&world->context, &world->navigation.terrain.barrier_ids, barrier, "barrier",
                     &index));
  lk_remove_barrier(&world->navigation, index);
  return LURK_OK;
}
