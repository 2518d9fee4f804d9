// The hooks by which a game takes part in the stages of sight.
#include "world/world.h"

lurk_status lurk_set_gatherer(lurk_world *world, lurk_gather_fn *gather, void *context) {
  LK_NEED_WORLD(world);
  LK_TRY(lk_check_not_in_hook(world, "lurk_set_gatherer"));
  world->perception.gather = gather;
  world->perception.gather_context = context;
  return LURK_OK;
}

lurk_status lurk_add_candidate(lurk_world *world, uint32_t index, lurk_id actor) {
  LK_NEED_WORLD(world);
  uint32_t candidate;
  LK_TRY(lk_find_actor(world, actor, "actor", &candidate));
  return lk_add_candidate(&world->perception, index, candidate);
}

static lurk_status add_hook(lurk_world *world, const char *call, const char *what, lk_hook hook,
                            lurk_id *id) {
  lurk_id unwanted;
  *(id = id ? id : &unwanted) = LURK_NONE;
  LK_NEED_WORLD(world);
  LK_TRY(lk_check_not_in_hook(world, call));
  LK_TRY(lk_check_given(&world->context, what, hook.occlude || hook.classify));
  return lk_add_hook(&world->perception, hook, id);
}

lurk_status lurk_add_occluder(lurk_world *world, lurk_occlude_fn *occlude, void *context,
                              lurk_id *id) {
  return add_hook(world, "lurk_add_occluder", "occlude",
                  (lk_hook){.occlude = occlude, .context = context}, id);
}

lurk_status lurk_add_classifier(lurk_world *world, lurk_classify_fn *classify, void *context,
                                int32_t order, lurk_id *id) {
  return add_hook(world, "lurk_add_classifier", "classify",
                  (lk_hook){.classify = classify, .context = context, .order = order}, id);
}

lurk_status lurk_remove_hook(lurk_world *world, lurk_id hook) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_check_not_in_hook(world, "lurk_remove_hook"));
  LK_TRY(lk_ids_find(&world->context, &world->perception.hook_ids, hook, "hook", &index));
  lk_remove_hook(&world->perception, hook);
  return LURK_OK;
}
