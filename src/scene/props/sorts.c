// How each sort of prop is written in a file, and kept in the world.
#include "forms/forms.h"
#include "forms/settings.h"
#include "props.h"

static bool read_lamp(lks_loader *loader, const lks_node *node, lks_prop_def *def) {
  lks_node at = lks_member(node, "at");
  return lks_check_form(loader, node, &lks_lamp_form) &&
         lks_read_settings(loader, node, LURK_DEF_LAMP, def) &&
         (at.json || def->lamp.owner ||
          LKS_FAIL(loader, node, "needs a place, \"at\", or an \"owner\" to carry it"));
}

static lurk_status add_lamp(lurk_world *world, const lks_prop_def *def, lurk_id *id) {
  return lurk_add_lamp(world, &def->lamp, id);
}

static lurk_status get_lamp(lurk_world *world, lurk_id id, lks_prop_def *def) {
  return lurk_get_lamp(world, id, &def->lamp);
}

static lurk_status set_lamp(lurk_world *world, lurk_id id, const lks_prop_def *def) {
  return lurk_set_lamp(world, id, &def->lamp);
}

enum { BOX, CAPSULE, CIRCLE, SPHERE };
static const char *const smoke_shapes[] = {"box", "capsule", "circle", "sphere", NULL};

static bool find_smoke_shape(lks_loader *loader, const lks_node *node, int *shape) {
  *shape = -1;
  for (int i = 0; smoke_shapes[i]; i++) {
    if (!json_object_get(node->json, smoke_shapes[i])) continue;
    if (*shape >= 0)
      return LKS_FAIL(loader, node, "has two shapes, \"%s\" and \"%s\"", smoke_shapes[*shape],
                      smoke_shapes[i]);
    *shape = i;
  }
  bool is_3d = loader->settings.space == LURK_3D;
  if (*shape < 0)
    return LKS_FAIL(loader, node, "needs a shape: \"%s\", \"capsule\" or \"box\"",
                    smoke_shapes[is_3d ? SPHERE : CIRCLE]);
  lks_node geometry = lks_member(node, smoke_shapes[*shape]);
  return *shape != (is_3d ? CIRCLE : SPHERE) ||
         LKS_FAIL(loader, &geometry, "needs \"space\" to be \"%s\"", is_3d ? "2d" : "3d");
}

static bool read_smoke_shape(lks_loader *loader, const lks_node *node, int shape,
                             lurk_smoke_def *smoke) {
  lks_node geometry = lks_member(node, smoke_shapes[shape]), radius = lks_member(node, "radius");
  if (shape == BOX) {
    smoke->radius = 0;
    return radius.json ? LKS_FAIL(loader, &radius, "does not apply to \"box\"")
                       : lks_read_pair(loader, &geometry, &smoke->a, &smoke->b);
  }
  if (!lks_read_length(loader, &radius, &smoke->radius)) return false;
  if (smoke->radius == 0) return lks_expected(loader, &radius, "a number above 0");
  if (shape == CAPSULE) return lks_read_pair(loader, &geometry, &smoke->a, &smoke->b);
  return lks_read_point(loader, &geometry, &smoke->a) &&
         lks_read_point(loader, &geometry, &smoke->b);
}

static bool read_smoke(lks_loader *loader, const lks_node *node, lks_prop_def *def) {
  int shape;
  return lks_check_form(loader, node, &lks_smoke_form) && find_smoke_shape(loader, node, &shape) &&
         read_smoke_shape(loader, node, shape, &def->smoke) &&
         lks_read_settings(loader, node, LURK_DEF_SMOKE, def);
}

static lurk_status add_smoke(lurk_world *world, const lks_prop_def *def, lurk_id *id) {
  return lurk_add_smoke(world, &def->smoke, id);
}

static lurk_status get_smoke(lurk_world *world, lurk_id id, lks_prop_def *def) {
  return lurk_get_smoke(world, id, &def->smoke);
}

static lurk_status set_smoke(lurk_world *world, lurk_id id, const lks_prop_def *def) {
  return lurk_set_smoke(world, id, &def->smoke);
}

// One that an actor drops needs no place.
static bool read_trace(lks_loader *loader, const lks_node *node, lks_prop_def *def) {
  lks_node at = lks_member(node, "at");
  bool is_dropped = !at.json && json_object_get(node->parent->json, "actor");
  return lks_check_form(loader, node, &lks_trace_form) &&
         (is_dropped || lks_read_point(loader, &at, &def->evidence.position)) &&
         lks_read_settings(loader, node, LURK_DEF_EVIDENCE, def);
}

static lurk_status add_evidence(lurk_world *world, const lks_prop_def *def, lurk_id *id) {
  return lurk_add_evidence(world, &def->evidence, id);
}

const lks_sort lks_sorts[LKS_SORT_COUNT] = {
    [LKS_LAMP] = {LURK_DEF_LAMP, sizeof(lurk_lamp_def), "lamp", "lamps", "add_lamp", read_lamp,
                  add_lamp, get_lamp, set_lamp, lurk_remove_lamp},
    [LKS_SMOKE] = {LURK_DEF_SMOKE, sizeof(lurk_smoke_def), "smoke", "smoke", "add_smoke",
                   read_smoke, add_smoke, get_smoke, set_smoke, lurk_remove_smoke},
    [LKS_EVIDENCE] = {LURK_DEF_EVIDENCE, sizeof(lurk_evidence_def), "evidence", "evidence",
                      "add_evidence", read_trace, add_evidence, NULL, NULL, lurk_remove_evidence},
};
