// The "bounds" of a scene: its own, else its level's, else a generous box round everything.
#include "parts.h"
#include "play.h"

#include <math.h>

enum { MARGIN_METRES = 10 };

typedef struct box {
  lurk_vec3 min, max;
} box;

static void include(box *b, lurk_vec3 p) {
  b->min = lurk_xyz(fminf(b->min.x, p.x), fminf(b->min.y, p.y), fminf(b->min.z, p.z));
  b->max = lurk_xyz(fmaxf(b->max.x, p.x), fmaxf(b->max.y, p.y), fmaxf(b->max.z, p.z));
}

static box round_everything(const lurk_scene *scene) {
  box b = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
  for (uint32_t i = 0; i < scene->info.solid_count; i++) {
    lurk_solid_info solid;
    if (lurk_get_solid(scene->world, scene->solids[i].id, &solid) != LURK_OK) continue;
    if (solid.min.x > solid.max.x) continue;
    include(&b, solid.min);
    include(&b, solid.max);
  }
  for (uint32_t i = 0; i < scene->info.actor_count; i++) {
    const lurk_scene_actor *actor = &scene->actors[i];
    lurk_actor_def def;
    if (lurk_get_actor(scene->world, actor->id, &def) == LURK_OK) include(&b, def.position);
    for (uint32_t k = 0; k < actor->patrol_count; k++) include(&b, actor->patrol[k]);
  }
  for (size_t i = 0; i < scene->actions.count; i++) {
    const lks_action *action = (const lks_action *)scene->actions.items + i;
    if (action->play == lks_play_go_to) include(&b, action->as.walk.goal);
    if (action->play == lks_play_teleport) include(&b, action->as.vector);
  }
  return b.min.x <= b.max.x ? b : (box){{0, 0, 0}, {0, 0, 0}};
}

static float shifted(float coordinate, float by) {
  return fminf(fmaxf(coordinate + by, -LURK_MAX_COORDINATE), LURK_MAX_COORDINATE);
}

static box widened(box b, float margin, bool is_3d) {
  float deep = is_3d ? margin : 0;
  return (box){{shifted(b.min.x, -margin), shifted(b.min.y, -margin), shifted(b.min.z, -deep)},
               {shifted(b.max.x, margin), shifted(b.max.y, margin), shifted(b.max.z, deep)}};
}

static bool read_bounds(lks_loader *loader, const lks_node *node, box *b) {
  lurk_vec3 corner;
  if (!lks_read_pair(loader, node, &b->min, &corner)) return false;
  b->max = b->min;
  include(b, corner);
  return loader->settings.space == LURK_3D || (b->min.x < b->max.x && b->min.y < b->max.y) ||
         LKS_FAIL(loader, node, "has no area; give two opposite corners");
}

bool lks_load_bounds(lks_loader *loader, const lks_node *root) {
  lurk_scene_info *info = &loader->scene->info;
  lks_node node = lks_member(root, "bounds");
  box b = {info->min, info->max};
  if (node.json && !read_bounds(loader, &node, &b)) return false;
  if (!node.json && !*info->level)
    b = widened(round_everything(loader->scene), MARGIN_METRES * loader->settings.units_per_metre,
                loader->settings.space == LURK_3D);
  info->min = b.min;
  info->max = b.max;
  return true;
}
