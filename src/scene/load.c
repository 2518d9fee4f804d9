// Opening a file, and the top level of a scene. A level by itself loads as an empty scene round it.
#include "forms/forms.h"
#include "forms/settings.h"
#include "levels/level.h"
#include "parts.h"
#include "saves/fingerprints.h"
#include "text/json_text.h"
#include "tiled/placing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FORMAT_VERSION 1
#define DEFAULT_RATE 60.0
#define DEFAULT_SECONDS 10.0

static bool check_format(lks_loader *loader, const lks_node *root) {
  lks_node version = lks_member(root, "version");
  if (version.json && json_number_value(version.json) != FORMAT_VERSION)
    return lks_expected(loader, &version, "1, the only version that this Lurk reads");
  lks_node schema = lks_member(root, "$schema");
  const char *address;
  return lks_check_form(loader, root, &lks_scene_form) &&
         (!schema.json || lks_read_string(loader, &schema, &address));
}

static bool find_level(lks_loader *loader, const lks_node *root) {
  lks_node node = lks_member(root, "level");
  return !node.json || lks_read_path(loader, &node, &loader->scene->info.level);
}

static bool make_world(lks_loader *loader, const lks_node *root) {
  const char *level = loader->scene->info.level;
  uint32_t level_space = lks_is_mesh(level) ? LURK_3D : LURK_2D;
  loader->settings.space = level_space;
  if (!lks_read_settings(loader, root, LURK_DEF_WORLD, &loader->settings)) return false;
  lks_node space = lks_member(root, "space");
  if ((lks_is_level(level) || loader->tiled) && loader->settings.space != level_space)
    return LKS_FAIL(loader, &space, "must be \"%s\" for the level %s",
                    level_space == LURK_3D ? "3d" : "2d", lks_file_name(level));
  lurk_message why;
  loader->status = lurk_create_world(&loader->settings, &loader->scene->world, &why);
  loader->world = loader->scene->world;
  loader->scene->ambient = loader->settings.ambient;
  return loader->status == LURK_OK || LKS_FAIL(loader, root, "%s", why.text);
}

static bool read_rate_and_seed(lks_loader *loader, const lks_node *root) {
  lurk_scene_info *info = &loader->scene->info;
  lks_node rate = lks_member(root, "rate"), seed = lks_member(root, "seed");
  double number = loader->settings.seed;
  if (rate.json && !lks_read_number(loader, &rate, LKS_SLOWEST_RATE, LKS_FASTEST_RATE, &info->rate))
    return false;
  if (seed.json && !lks_read_whole(loader, &seed, 0, LKS_LARGEST_SEED, &number)) return false;
  info->seed = (uint64_t)number;
  loader->settings.seed = (uint32_t)(info->seed ^ info->seed >> 32);
  return true;
}

// Long enough for the last script entry to play and have a second to take effect.
static double default_seconds(const lurk_scene *scene) {
  if (scene->actions.count == 0) return DEFAULT_SECONDS;
  const lks_action *last = &lks_actions(scene)[scene->actions.count - 1];
  double wanted = fmax(DEFAULT_SECONDS, last->time + fmax(1, 1 / scene->info.rate));
  return fmin(wanted, fmin(LURK_MAX_SCENE_SECONDS, LURK_MAX_SCENE_TICKS / scene->info.rate));
}

static bool read_seconds(lks_loader *loader, const lks_node *root) {
  lurk_scene *scene = loader->scene;
  lks_node node = lks_member(root, "seconds");
  scene->info.seconds = default_seconds(scene);
  if (!node.json) return true;
  uint64_t ticks;
  return lks_read_number(loader, &node, 0, LURK_MAX_SCENE_SECONDS, &scene->info.seconds) &&
         (lurk_count_scene_ticks(scene, scene->info.seconds, &ticks) == LURK_OK ||
          LKS_FAIL(loader, &node, "%s", scene->error.text));
}

static bool load_root(lks_loader *loader, json_t *json) {
  const lks_node root = {.json = json};
  return check_format(loader, &root) && find_level(loader, &root) &&
         lks_open_level(loader, &root) && lks_place_objects(loader, json) &&
         read_rate_and_seed(loader, &root) && make_world(loader, &root) &&
         lks_load_actors(loader, &root) && lks_skim_script(loader, &root) &&
         lks_load_solids(loader, &root) && lks_load_props(loader, &root) &&
         lks_load_attitudes(loader, &root) && lks_load_script(loader, &root) &&
         read_seconds(loader, &root) && lks_load_links(loader, &root) &&
         lks_load_navigation(loader, &root) && lks_load_bounds(loader, &root) &&
         lks_add_warnings(loader) && lks_accepted(loader, &root, lurk_seal_level(loader->world));
}

// Tiled also saves its maps as .json. One of those is a level by itself.
static bool read_root(lks_loader *loader, const char *path, const lks_span *given, json_t **root) {
  lks_text text;
  bool ok = given ? lks_copy_text(loader, path, LKS_MAX_SCENE_MEGABYTES, *given, &text)
                  : lks_read_text(loader, path, LKS_MAX_SCENE_MEGABYTES, &text);
  if (ok && !given && lks_is_tiled_json(text.rest)) {
    loader->scene->info.level = loader->scene->path;
    ok = (*root = json_object()) || lks_out_of_memory(loader);
  } else {
    ok = ok && lks_parse_json(loader, &text, root);
  }
  free(text.memory);
  return ok;
}

// `given`, unless null, is a scene's text, which takes the place of the file's.
static bool load_file(lks_loader *loader, const char *path, const lks_span *given) {
  lurk_scene *scene = loader->scene;
  const char *kept = lks_keep_text(loader, path);
  if (!kept) return false;
  scene->path = kept;
  bool is_level = !given && lks_is_level(path);
  scene->info = (lurk_scene_info){.level = is_level ? kept : "", .rate = DEFAULT_RATE};
  scene->actor_numbers = json_object();
  loader->solid_numbers = json_object();
  loader->changed_solids = json_object();
  loader->kind_numbers = json_object();
  loader->wave_sizes = json_object();
  json_t *root = is_level ? json_object() : NULL;
  bool ok = scene->actor_numbers && loader->solid_numbers && loader->changed_solids &&
            loader->kind_numbers && loader->wave_sizes && (root || !is_level);
  ok = (ok || lks_out_of_memory(loader)) && (is_level || read_root(loader, path, given, &root)) &&
       load_root(loader, root);
  if (ok) lks_fingerprint_file(scene, root);
  json_decref(root);
  json_decref(loader->solid_numbers);
  json_decref(loader->changed_solids);
  json_decref(loader->kind_numbers);
  json_decref(loader->wave_sizes);
  for (int i = 0; i < LKS_SORT_COUNT; i++) json_decref(loader->prop_numbers[i]);
  free(loader->blueprints.items);
  json_decref(loader->origins);
  json_decref(loader->placed);
  lks_close_tiled_level(loader);
  return ok;
}

// Lays `given` over the defaults in `def`. The game may have been built with a shorter def.
static lurk_status take_def(lurk_def_type type, const void *given, void *def, lurk_message *error) {
  if (!given) return LURK_OK;
  lurk_status status = lurk_validate_def(type, given, error);
  if (status != LURK_OK) return status;
  const lurk_stamp *theirs = given;
  lurk_stamp *ours = def;
  uint32_t size = theirs->size < ours->size ? theirs->size : ours->size;
  memcpy(ours + 1, theirs + 1, size - sizeof *ours);
  return LURK_OK;
}

static lurk_status load(const char *path, const lurk_scene_def *def, lurk_scene **scene,
                        lurk_message *error) {
  lks_loader loader = {.walls = def->walls, .settings = lurk_default_world()};
  lurk_status status = take_def(LURK_DEF_WORLD, def->world, &loader.settings, error);
  if (status != LURK_OK) return status;
  loader.scene = calloc(1, sizeof *loader.scene);
  if (!loader.scene) {
    lks_say(error, "%s: out of memory", path);
    return LURK_ERROR_MEMORY;
  }
  loader.scene->path = path;
  if (load_file(&loader, path, def->text ? &(lks_span){def->text, def->text_size} : NULL)) {
    *scene = loader.scene;
    return LURK_OK;
  }
  lurk_destroy_scene(loader.scene);
  if (error) *error = loader.error;
  return loader.status;
}

lurk_status lurk_load_scene(const char *path, const lurk_scene_def *def, lurk_scene **scene,
                            lurk_message *error) {
  if (scene) *scene = NULL;
  lurk_scene_def whole = lurk_default_scene();
  lurk_status status = take_def(LURK_DEF_SCENE, def, &whole, error);
  if (status != LURK_OK) return status;
  if (path && scene && (whole.text || whole.text_size == 0))
    return load(path, &whole, scene, error);
  lks_say(error, "lurk_load_scene: %s is null", !path ? "path" : !scene ? "scene" : "scene.text");
  return LURK_ERROR_ARGUMENT;
}
