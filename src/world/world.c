// Making and freeing a world, and its own settings.
#include "world/world.h"

const char *lurk_version(void) { return LURK_VERSION; }

void lurk_init_def(const lurk_world *world, lurk_def_type type, void *def, size_t size) {
  lk_fill_def(type, world ? world->def.units_per_metre : 1, def, size);
}

static lurk_status read_world_def(lk_context *context, const lurk_world_def *given,
                                  lurk_world_def *def) {
  LK_TRY(lk_read_def((lk_def_reader){context, 1}, LURK_DEF_WORLD, given, def));
  context->log = def->log;
  context->user = def->context;
  if (!def->allocate != !def->release)
    return lk_refuse(context, "world.allocate and world.release must be given together");
  context->allocate = def->allocate;
  context->release = def->release;
  context->ledger->limit = def->memory_limit;
  if (lurk_has_simd((lurk_simd)def->simd)) return LURK_OK;
  const char *const names[] = {"best", "scalar", "sse2", "avx2", "neon", "wasm"};
  return lk_fail(context, LURK_ERROR_UNSUPPORTED,
                 "world.simd is %s, which this build or this processor cannot run",
                 names[def->simd]);
}

static void connect_layers(lurk_world *world) {
  lurk_world_def *def = &world->def;
  const lk_kernels *kernels = lk_find_kernels((lurk_simd)def->simd);
  def->simd = kernels->simd;
  bool is_3d = def->space == LURK_3D, y_is_up = is_3d && def->up == LURK_UP_Y;
  lk_space space = {is_3d, y_is_up ? 2 : 1, y_is_up ? 1 : 2};
  world->jobs =
      (lk_jobs){def->threads > 1 ? def->parallel_for : NULL, def->job_context, def->threads};
  world->bodies = (lk_bodies){.space = space, .ids.kind = LK_ACTOR};
  world->solids = (lk_solids){.context = &world->context,
                              .bodies = &world->bodies,
                              .kernels = kernels,
                              .space = space,
                              .ids.kind = LK_SOLID,
                              .trees = {{.is_3d = is_3d}, {.is_3d = is_3d}}};
  world->perception = (lk_perception){.context = &world->context,
                                      .jobs = &world->jobs,
                                      .bodies = &world->bodies,
                                      .solids = &world->solids,
                                      .world = world,
                                      .blocking_layers = def->blocking_layers,
                                      .lighting = lk_make_lighting(space, def->ambient)};
  lk_navigation_start(&world->navigation, &world->context, &world->bodies, &world->solids,
                      def->units_per_metre);
  world->view_ids.kind = LK_VIEW;
  world->evidence.ids.kind = LK_EVIDENCE;
  lk_start_brains(world);
}

static lurk_status start(lurk_world *world) {
  connect_layers(world);
  if (!lk_perception_create(&world->perception)) return lk_out_of_memory(&world->context);
  lk_start_sound(world);
  if (world->def.threads == 1 || world->def.parallel_for) return LURK_OK;
  LK_TRY(lk_pool_start(&world->context, world->def.threads, &world->pool));
  world->jobs = (lk_jobs){lk_pool_run, world->pool, world->def.threads};
  return LURK_OK;
}

static lurk_status create(lk_context *context, const lurk_world_def *given, lurk_world **world) {
  LK_TRY(lk_check_given(context, "world", world));
  *world = NULL;
  lurk_world_def def;
  LK_TRY(read_world_def(context, given, &def));
  lurk_world *made = lk_allocate_zeroed(context, 1, sizeof *made);
  if (!made) return lk_out_of_memory(context);
  made->context = *context;
  made->ledger = *context->ledger;
  made->context.ledger = &made->ledger;
  made->def = def;
  lurk_status status = start(made);
  context->error = made->context.error;
  if (status == LURK_OK)
    *world = made;
  else
    lurk_destroy_world(made);
  return status;
}

lurk_status lurk_create_world(const lurk_world_def *def, lurk_world **world, lurk_message *error) {
  lk_ledger ledger = {0};
  lk_context context = {.ledger = &ledger};
  lurk_status status = create(&context, def, world);
  if (error) *error = context.error;
  return status;
}

lurk_status lk_check_not_in_hook(lurk_world *world, const char *call) {
  if (!world->perception.in_hook) return LURK_OK;
  return lk_fail(&world->context, LURK_ERROR_BUSY, "%s cannot be called from inside a hook", call);
}

lurk_status lk_check_idle(lurk_world *world, const char *call) {
  LK_TRY(lk_check_not_in_hook(world, call));
  if (!world->stepping && world->host.depth > 0)
    return lk_fail(&world->context, LURK_ERROR_BUSY, "%s cannot be called from inside a state",
                   call);
  if (!world->stepping) return LURK_OK;
  return lk_fail(&world->context, LURK_ERROR_BUSY, "%s cannot be called during a step", call);
}

lurk_status lurk_destroy_world(lurk_world *world) {
  if (!world) return LURK_OK;
  LK_TRY(lk_check_idle(world, "lurk_destroy_world"));
  // An exit hook may give brains, but those have no hooks to run.
  while (world->brain_count > 0)
    for (uint32_t i = 0; i < lk_body_count(&world->bodies); i++) lk_drop_brain(world, i);
  lk_context context = world->context;
  lk_pool_stop(&context, world->pool);
  lk_release_kinds(world);
  lk_release(&context, world->turns.at);
  lk_release(&context, world->responses.at);
  lk_release_evidence(&context, &world->evidence);
  lk_release_journal(&context, &world->journal);
  lk_perception_release(&world->perception);
  lk_release_searches(&context, &world->searches);
  lk_navigation_release(&world->navigation);
  lk_ripple_release(&context, &world->ripple);
  lk_release_crowd(&context, &world->crowd);
  lk_solids_release(&world->solids);
  lk_bodies_release(&context, &world->bodies);
  lk_ids_release(&context, &world->view_ids);
  lk_release(&context, world->lenses.at);
  lk_release_drawing(&context, &world->drawing);
  void *const arrays[] = {world->brains.at,
                          world->alarms.at,
                          world->bookmarks.at,
                          world->thinkers.at,
                          world->mismatches.at,
                          world->lives.at,
                          world->blows.at,
                          world->path_points.at,
                          world->path_links.at,
                          world->leavers.at,
                          world->roster.at,
                          world->outline.at,
                          world};
  for (size_t i = 0; i < LK_COUNT(arrays); i++) lk_release(&context, arrays[i]);
  return LURK_OK;
}

lurk_status lurk_get_world_sized(lurk_world *world, lurk_world_def *def, size_t size) {
  LK_NEED_WORLD(world);
  return lk_write_def(&world->context, LURK_DEF_WORLD, &world->def, def, size);
}

lurk_status lurk_set_blocking_layers(lurk_world *world, uint32_t layers) {
  LK_NEED_WORLD(world);
  world->def.blocking_layers = world->perception.blocking_layers = layers;
  return LURK_OK;
}

lurk_status lurk_set_path_budget(lurk_world *world, uint32_t work) {
  LK_NEED_WORLD(world);
  LK_TRY(lk_check_number(&world->context, "work", work, 1, UINT32_MAX));
  world->def.path_budget = work;
  return LURK_OK;
}

lurk_status lurk_set_ray_budget(lurk_world *world, uint32_t rays) {
  LK_NEED_WORLD(world);
  LK_TRY(lk_check_number(&world->context, "rays", rays, 1, UINT32_MAX));
  world->def.ray_budget = rays;
  return LURK_OK;
}

double lurk_get_time(const lurk_world *world) { return world ? world->perception.time : 0; }

const char *lurk_get_error(const lurk_world *world) {
  return world ? world->context.error.text : "world is null";
}

lurk_status lurk_set_error(lurk_world *world, lurk_status status, const char *message) {
  LK_NEED_WORLD(world);
  LK_TRY(lk_need(world, message));
  return lk_fail(&world->context, status, "%s", message);
}

bool lurk_exists(const lurk_world *world, lurk_id id) {
  if (!world) return false;
  const lk_navigation *nav = &world->navigation;
  const lk_ids *const kinds[] = {&world->bodies.ids,
                                 &world->solids.ids,
                                 &world->perception.sensor_ids,
                                 &world->perception.hook_ids,
                                 &nav->mesh_ids,
                                 &nav->terrain.link_ids,
                                 &nav->terrain.barrier_ids,
                                 &world->kind_ids,
                                 &world->perception.lighting.lamp_ids,
                                 &world->perception.lighting.smoke_ids,
                                 &world->view_ids,
                                 &world->evidence.ids};
  for (size_t i = 0; i < LK_COUNT(kinds); i++)
    if (lk_ids_has(kinds[i], id)) return true;
  return false;
}
