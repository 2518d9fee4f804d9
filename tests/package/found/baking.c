// Loads a scene and bakes its floor, which takes the scene library, Jansson and Recast.
#include <lurk/recast.h>
#include <lurk/scene.h>

#include <stdio.h>

int main(void) {
  static const char text[] = "{\"space\": \"3d\", \"solids\": [{\"box\": [[0, 0, 0], [5, 1, 5]]}]}";
  lurk_scene_def def = lurk_default_scene();
  def.text = text;
  def.text_size = sizeof text - 1;
  lurk_scene *scene = NULL;
  lurk_message error;
  if (lurk_load_scene("floor.json", &def, &scene, &error) != LURK_OK) {
    puts(error.text);
    return 1;
  }
  lurk_id navmesh = LURK_NONE;
  if (lurk_make_scene_navmesh(scene, 0.4f, 1.8f, &navmesh) != LURK_OK)
    puts(lurk_get_error(lurk_get_scene_world(scene)));
  lurk_destroy_scene(scene);
  return navmesh == LURK_NONE;
}
