// Takes the place of all that reads files and levels, in a build without a file system.
#include "levels/level.h"
#include "tiled/placing.h"

static bool refuse(lks_loader *loader, const char *path) {
  loader->status = LURK_ERROR_UNSUPPORTED;
  return LKS_FAIL_IN(loader, path, 0,
                     "this build of Lurk reads no files, so a scene must hold its own solids");
}

bool lks_read_text(lks_loader *loader, const char *path, size_t megabytes, lks_text *text) {
  (void)megabytes;
  *text = (lks_text){.path = path};
  return refuse(loader, path);
}

bool lks_read_bytes(lks_loader *loader, const char *path, size_t megabytes, lks_list *bytes) {
  (void)megabytes;
  (void)bytes;
  return refuse(loader, path);
}

bool lks_read_mesh(lks_loader *loader, const char *path, lks_mesh *mesh) {
  (void)mesh;
  return refuse(loader, path);
}

bool lks_is_tiled_json(lks_span text) {
  (void)text;
  return false;
}

bool lks_open_level(lks_loader *loader, const lks_node *root) {
  if (*loader->scene->info.level) return lks_add_level(loader, root);
  lks_node walls = lks_member(root, "walls");
  return !walls.json || LKS_FAIL(loader, &walls, LKS_WALLS_NEED_TILED);
}

bool lks_add_level(lks_loader *loader, const lks_node *root) {
  (void)root;
  return refuse(loader, loader->scene->info.level);
}

bool lks_place_objects(lks_loader *loader, json_t *root) {
  (void)loader;
  (void)root;
  return true;
}

void lks_close_tiled_level(lks_loader *loader) { (void)loader; }
