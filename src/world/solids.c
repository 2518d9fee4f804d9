// Adding, changing and reading back solids, and telling the navmeshes of each change.
#include "geometry/surface.h"
#include "world/world.h"

static lurk_status find_solid(lurk_world *world, lurk_id solid, uint32_t *index) {
  LK_NEED_WORLD(world);
  return lk_ids_find(&world->context, &world->solids.ids, solid, "solid", index);
}

lurk_status lurk_add_solid(lurk_world *world, const lurk_solid_def *def, lurk_id *id) {
  lurk_id unwanted;
  *(id = id ? id : &unwanted) = LURK_NONE;
  LK_NEED_WORLD(world);
  lurk_solid_def solid;
  uint32_t actor;
  LK_TRY(lk_read(world, LURK_DEF_SOLID, def, &solid));
  LK_TRY(lk_find_optional_actor(world, solid.actor, "solid.actor", &actor));
  LK_TRY(lk_solids_add(&world->solids, &solid, actor, id));
  lk_note_solid(&world->navigation, lk_id_index(*id), false);
  return LURK_OK;
}

lurk_status lurk_remove_solid(lurk_world *world, lurk_id solid) {
  uint32_t index;
  LK_TRY(find_solid(world, solid, &index));
  lk_note_solid(&world->navigation, index, true);
  lk_solids_remove(&world->solids, index);
  return LURK_OK;
}

lurk_status lurk_move_solid(lurk_world *world, lurk_id solid, lurk_vec3 position,
                            lurk_quat rotation) {
  uint32_t index;
  LK_TRY(find_solid(world, solid, &index));
  LK_TRY(lk_check_vector(&world->context, "position", position));
  LK_TRY(lk_check_rotation(&world->context, "rotation", rotation));
  if (lk_solid_is_at(&world->solids.all.at[index], position, rotation)) return LURK_OK;
  LK_TRY(lk_solids_prepare_move(&world->solids, index, rotation));
  lk_note_solid(&world->navigation, index, true);
  lk_solids_move(&world->solids, index, position, rotation);
  lk_note_solid(&world->navigation, index, false);
  return LURK_OK;
}

static void refilter(lurk_world *world, uint32_t index, bool enabled, uint32_t layers,
                     uint32_t blocks) {
  lk_solid *solid = &world->solids.all.at[index];
  if (solid->enabled == enabled && solid->layers == layers && solid->blocks == blocks) return;
  lk_note_solid(&world->navigation, index, true);
  if (enabled && !solid->enabled) lk_note_shutting(world, lk_ids_at(&world->solids.ids, index));
  solid->enabled = enabled;
  solid->layers = layers;
  solid->blocks = (uint8_t)blocks;
  lk_solids_refilter(&world->solids, index);
  lk_note_solid(&world->navigation, index, false);
}

lurk_status lurk_enable_solid(lurk_world *world, lurk_id solid, bool enabled) {
  uint32_t index;
  LK_TRY(find_solid(world, solid, &index));
  const lk_solid *own = &world->solids.all.at[index];
  refilter(world, index, enabled, own->layers, own->blocks);
  return LURK_OK;
}

lurk_status lurk_set_solid_blocking(lurk_world *world, lurk_id solid, uint32_t layers,
                                    uint32_t blocks) {
  uint32_t index;
  LK_TRY(find_solid(world, solid, &index));
  if (blocks > LURK_BLOCKS_ALL)
    return lk_refuse(&world->context, "blocks is %u, which has an unknown flag", (unsigned)blocks);
  refilter(world, index, world->solids.all.at[index].enabled, layers, blocks);
  return LURK_OK;
}

lurk_status lurk_get_solid_sized(lurk_world *world, lurk_id solid, lurk_solid_info *info,
                                 size_t size) {
  uint32_t index;
  LK_TRY(find_solid(world, solid, &index));
  LK_TRY(lk_need(world, info));
  const lk_solid *found = &world->solids.all.at[index];
  lk_box box = found->bounds;
  lk_space space = world->solids.space;
  lurk_solid_info whole = {
      .user = found->user,
      .actor = lk_ids_at(&world->bodies.ids, found->actor),
      .name = found->name ? found->name : "",
      .shape = found->given_shape,
      .layers = found->layers,
      .blocks = found->blocks,
      .enabled = found->enabled,
      .position = found->position,
      .rotation = found->rotation,
      .min = lk_in_space(space, lurk_xyz(box.min[0], box.min[1], box.min[2])),
      .max = lk_in_space(space, lurk_xyz(box.max[0], box.max[1], box.max[2])),
      .triangle_count = found->shape.form == LK_FORM_MESH ? found->shape.mesh->triangle_count : 0,
      .movable = lk_is_movable(found),
      .door = found->door,
      .cost = found->cost,
      .transmission = found->transmission};
  lk_copy_result(info, size, &whole, sizeof whole);
  return LURK_OK;
}

lurk_status lurk_get_solids(lurk_world *world, lurk_id *solids, uint32_t capacity,
                            uint32_t *count) {
  LK_NEED_WORLD(world);
  return lk_list_ids(world, &world->solids.ids, solids, capacity, count);
}

lurk_status lurk_get_solid_surface(lurk_world *world, lurk_id solid, lurk_triangle *triangles,
                                   uint32_t capacity, uint32_t *count) {
  uint32_t index;
  LK_TRY(find_solid(world, solid, &index));
  LK_TRY(lk_check_list(world, triangles, capacity, count));
  if (!world->solids.space.is_3d)
    return lk_refuse(&world->context, "the world is 2D, so its solids have no surface");
  *count = lk_shape_surface(world->solids.space, &world->solids.all.at[index].shape, triangles,
                            capacity);
  return LURK_OK;
}
