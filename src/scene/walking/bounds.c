// The "bounds" of a scene: its own, else its level's, else a generous box round everything.
#include "navigation.h"
#include "parts.h"
#include "script/play.h"

#include <math.h>
#include <string.h>

enum { MARGIN_METRES = 10, MARGIN_RADII = 4 };

// An actor that cannot walk, and is this far from all else, has been put out of the way. A navmesh
// that reached it would only lose precision.
enum { OFFSTAGE_METRES = 1000 };

// A navmesh's corners shape the last digits of every path on it. So that an unsensed player cannot
// sway an enemy through them, they lie this far out from what the enemies know.
enum { ROAMING_METRES = 100 };

// Which actors a box holds.
typedef enum cast { EVERYONE, WALKERS, BRAINS } cast;

typedef struct box {
  lurk_vec3 min, max;
} box;

static void include(box *b, lurk_vec3 p) {
  b->min = lurk_xyz(fminf(b->min.x, p.x), fminf(b->min.y, p.y), fminf(b->min.z, p.z));
  b->max = lurk_xyz(fmaxf(b->max.x, p.x), fmaxf(b->max.y, p.y), fmaxf(b->max.z, p.z));
}

static float shifted(float coordinate, float by) {
  return fminf(fmaxf(coordinate + by, -LURK_MAX_COORDINATE), LURK_MAX_COORDINATE);
}

static box widened(box b, float margin, bool is_3d) {
  float deep = is_3d ? margin : 0;
  return (box){{shifted(b.min.x, -margin), shifted(b.min.y, -margin), shifted(b.min.z, -deep)},
               {shifted(b.max.x, margin), shifted(b.max.y, margin), shifted(b.max.z, deep)}};
}

static bool find_solid(const lurk_scene *scene, lurk_id id, lurk_solid_info *solid) {
  return lurk_exists(scene->world, id) && lurk_get_solid(scene->world, id, solid) == LURK_OK &&
         solid->min.x <= solid->max.x;
}

static double farthest(float low, float high, float from) {
  return fmax((double)high - from, (double)from - low);
}

// Where the script moves or turns a solid to, with room for it to face any way there.
static void include_move(box *b, const lurk_scene *scene, const lks_action *action, bool is_3d) {
  uint32_t field = action->as.patch.field->offset;
  bool moves = field == offsetof(lurk_solid_def, position);
  lurk_solid_info solid;
  if (!moves && field != offsetof(lurk_solid_def, rotation)) return;
  if (!find_solid(scene, action->subject, &solid) || solid.actor) return;
  lurk_vec3 at = solid.position;
  double x = farthest(solid.min.x, solid.max.x, at.x), y = farthest(solid.min.y, solid.max.y, at.y);
  double z = farthest(solid.min.z, solid.max.z, at.z);
  if (moves) memcpy(&at, action->as.patch.bytes, sizeof at);
  box swept = widened((box){at, at}, (float)sqrt(x * x + y * y + z * z), is_3d);
  include(b, swept.min);
  include(b, swept.max);
}

// For one that is to be found a place, room for it to keep its least distance.
static void include_spawn(box *b, const lurk_scene *scene, const lks_action *action, bool is_3d) {
  const lks_spawn *spawn = &action->as.spawn;
  lurk_vec3 at = spawn->is_unwatched ? spawn->from : scene->roles[spawn->index].position;
  if (action->other_actor) at = scene->roles[action->other_actor - 1].position;
  box room = widened((box){at, at}, spawn->min_range, is_3d);
  include(b, room.min);
  include(b, room.max);
}

static bool is_among(const lurk_scene *scene, uint32_t index, cast who) {
  return who == EVERYONE ||
         (who == WALKERS ? scene->navigation.walks[index] : scene->actors[index].has_brain);
}

// With nothing to hold, the box is inside out.
static box round_things(const lurk_scene *scene, bool is_3d, cast who) {
  box b = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
  for (uint32_t i = 0; i < scene->info.solid_count; i++) {
    lurk_solid_info solid;
    if (!find_solid(scene, scene->solids[i].id, &solid)) continue;
    include(&b, solid.min);
    include(&b, solid.max);
  }
  for (uint32_t i = 0; i < scene->info.link_count; i++) {
    include(&b, scene->links[i].from);
    include(&b, scene->links[i].to);
  }
  for (uint32_t i = 0; i < scene->info.actor_count; i++) {
    const lurk_scene_actor *actor = &scene->actors[i];
    lurk_vec3 position;
    if (!is_among(scene, i, who)) continue;
    if (lurk_exists(scene->world, actor->id) &&
        lurk_get_pose(scene->world, actor->id, &position, NULL) == LURK_OK)
      include(&b, position);
    for (uint32_t k = 0; k < actor->patrol_count; k++) include(&b, actor->patrol[k]);
  }
  for (size_t i = 0; i < scene->actions.count; i++) {
    const lks_action *action = &lks_actions(scene)[i];
    if (action->play == lks_play_go_to && is_among(scene, action->actor - 1, who))
      include(&b, action->as.walk.goal);
    if (action->play == lks_play_teleport && is_among(scene, action->actor - 1, who))
      include(&b, action->as.vector);
    if (action->play == lks_play_spawn && is_among(scene, action->as.spawn.index, who))
      include_spawn(&b, scene, action, is_3d);
    if (action->play == lks_play_patch_solid) include_move(&b, scene, action, is_3d);
  }
  return b;
}

static box round_everything(const lurk_scene *scene, bool is_3d) {
  box b = round_things(scene, is_3d, EVERYONE);
  return b.min.x <= b.max.x ? b : (box){{0, 0, 0}, {0, 0, 0}};
}

static bool read_bounds(lks_loader *loader, const lks_node *node, box *b) {
  lurk_vec3 corner;
  if (!lks_read_pair(loader, node, &b->min, &corner)) return false;
  b->max = b->min;
  include(b, corner);
  return loader->settings.space == LURK_3D || (b->min.x < b->max.x && b->min.y < b->max.y) ||
         LKS_FAIL(loader, node, "has no area; give two opposite corners");
}

static float default_margin(const lks_loader *loader) {
  const lks_list *sizes = &loader->scene->navigation.sizes;
  float widest = sizes->count ? ((const lks_size *)sizes->items)->radius : 0;
  return fmaxf(MARGIN_METRES * loader->settings.units_per_metre, MARGIN_RADII * widest);
}

bool lks_load_bounds(lks_loader *loader, const lks_node *root) {
  lurk_scene_info *info = &loader->scene->info;
  lks_node node = lks_member(root, "bounds");
  box b = {info->min, info->max};
  if (node.json && !read_bounds(loader, &node, &b)) return false;
  bool is_3d = loader->settings.space == LURK_3D;
  loader->scene->navigation.bounded = node.json || (*info->level && !is_3d);
  if (!node.json && !*info->level)
    b = widened(round_everything(loader->scene, is_3d), default_margin(loader), is_3d);
  info->min = b.min;
  info->max = b.max;
  return true;
}

static box at_every_height(const lks_loader *loader, box b) {
  box all = round_things(loader->scene, true, BRAINS);
  if (all.min.x > all.max.x) all = round_everything(loader->scene, true);
  all = widened(all, loader->settings.units_per_metre, true);
  if (loader->settings.up == LURK_UP_Y)
    return (box){{b.min.x, all.min.y, b.min.z}, {b.max.x, all.max.y, b.max.z}};
  return (box){{b.min.x, b.min.y, all.min.z}, {b.max.x, b.max.y, all.max.z}};
}

static box on_stage(const lks_loader *loader, box b) {
  box stage = round_things(loader->scene, false, WALKERS);
  if (stage.min.x > stage.max.x) return b;
  stage = widened(stage,
                  fmaxf(OFFSTAGE_METRES * loader->settings.units_per_metre, default_margin(loader)),
                  false);
  return (box){lurk_xy(fmaxf(b.min.x, stage.min.x), fmaxf(b.min.y, stage.min.y)),
               lurk_xy(fminf(b.max.x, stage.max.x), fminf(b.max.y, stage.max.y))};
}

static box with_room_to_roam(const lks_loader *loader, box b) {
  const lurk_scene *scene = loader->scene;
  bool has_brain = false;
  for (uint32_t i = 0; i < scene->info.actor_count; i++) has_brain |= scene->actors[i].has_brain;
  box known = round_things(scene, false, BRAINS);
  if (!has_brain || known.min.x > known.max.x) return b;
  known = widened(known, ROAMING_METRES * loader->settings.units_per_metre, false);
  include(&b, known.min);
  include(&b, known.max);
  return b;
}

void lks_set_bake_box(const lks_loader *loader, lurk_bake_def *def) {
  const lurk_scene *scene = loader->scene;
  box b = {scene->info.min, scene->info.max};
  if (loader->settings.space == LURK_3D)
    b = scene->navigation.bounded ? at_every_height(loader, b) : (box){{0, 0, 0}, {0, 0, 0}};
  else if (!scene->navigation.bounded)
    b = with_room_to_roam(
        loader, widened(on_stage(loader, b),
                        fmaxf(MARGIN_RADII * def->radius - default_margin(loader), 0), false));
  def->min = b.min;
  def->max = b.max;
}
