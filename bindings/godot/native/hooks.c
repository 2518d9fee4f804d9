// Callables as the world's occluder and classifier.
#include "results.h"

#include <string.h>

static gd_variant wrap_layers(const uint32_t *layers, size_t count) {
  void *items;
  gd_variant array = gd_packed(GD(PACKED_INT64_ARRAY), count, &items);
  for (size_t i = 0; items && i < count; i++) ((int64_t *)items)[i] = layers[i];
  return array;
}

static bool is_array_of(const gd_variant *answer, gd_type type, size_t count) {
  return gd_type_of(answer) == type && gd_count(answer) == count;
}

static bool occlude(void *context, lurk_world *world, const lurk_occlude_batch *batch) {
  (void)world;
  core *self = context;
  if (self->is_closing || !gd_can_call(&self->occluder.callable)) return true;
  uint32_t count = batch->count;
  gd_variant arguments[] = {wrap_ids(batch->observers, count), wrap_ids(batch->targets, count),
                            wrap_points(self, batch->eyes, count),
                            wrap_points(self, batch->points, count),
                            wrap_layers(batch->layers, count)};
  gd_variant answer;
  bool called = gd_invoke(&self->occluder.callable, arguments, 5, &answer);
  bool answered = called && is_array_of(&answer, GD(PACKED_BYTE_ARRAY), count);
  const uint8_t *blocked = answered ? gd_items(&answer) : NULL;
  for (uint32_t i = 0; blocked && i < count; i++) batch->blocked[i] = blocked[i] != 0;
  if (!called)
    report(self, "occluder", "it must take observers, targets, eyes, points and layers");
  else if (!answered && gd_type_of(&answer) != GD(NIL))
    report(self, "occluder", "it must return a PackedByteArray with a flag for each line, or null");
  gd_drop(&answer);
  return answered;
}

static void classify(void *context, lurk_world *world, const lurk_classify_batch *batch) {
  (void)world;
  core *self = context;
  uint32_t count = batch->count;
  if (count == 0 || self->is_closing || !gd_can_call(&self->classifier.callable)) return;
  gd_variant arguments[] = {
      wrap_ids(batch->observers, count), wrap_ids(batch->targets, count),
      wrap_packed(GD(PACKED_INT32_ARRAY), batch->attitudes, count, sizeof(int32_t))};
  gd_variant answer;
  if (!gd_invoke(&self->classifier.callable, arguments, 3, &answer))
    report(self, "classifier", "it must take observers, targets and attitudes");
  else if (!is_array_of(&answer, GD(PACKED_INT32_ARRAY), count))
    report(self, "classifier", "it must return a PackedInt32Array with an attitude for each pair");
  else
    memcpy(batch->attitudes, gd_items(&answer), count * sizeof(int32_t));
  gd_drop(&answer);
}

static lurk_status keep_callable(call *c, stage_hook *hook) {
  if (hook->id != LURK_NONE && !gd_can_call(c->in[0].variant)) {
    TRY(lurk_remove_hook(c->world, hook->id));
    hook->id = LURK_NONE;
  }
  gd_variant old = hook->callable;
  hook->callable = gd_wrap(GD(NIL), c->in[0].variant);
  gd_drop(&old);
  return LURK_OK;
}

static lurk_status set_occluder(call *c) {
  stage_hook *hook = &c->core->occluder;
  if (hook->id == LURK_NONE && gd_can_call(c->in[0].variant))
    TRY(lurk_add_occluder(c->world, occlude, c->core, &hook->id));
  return keep_callable(c, hook);
}

static lurk_status set_classifier(call *c) {
  stage_hook *hook = &c->core->classifier;
  if (hook->id == LURK_NONE && gd_can_call(c->in[0].variant))
    TRY(lurk_add_classifier(c->world, classify, c->core, 0, &hook->id));
  return keep_callable(c, hook);
}

const method hook_methods[] = {
    METHOD(set_occluder, SUCCESS, ARG(CALLABLE, occluder)),
    METHOD(set_classifier, SUCCESS, ARG(CALLABLE, classifier)),
    {0},
};
