// Loads a scene and bakes its floor, which takes the scene library, Jansson and Recast.
#include <lurk/recast.h>
#include <lurk/scene.h>

#include <stdio.h>

int main(void) {
  static const char text[] = "{\"space\": \"3d\", \"solids\": [{\"box\": [[0, 0, 0], [5, 1, 5]]}]}";
  lurk_scene *scene = NULL;
  lurk_message error;
  lurk_id navmesh = LURK_NONE;
  if (lurk_load_scene_text(text, sizeof text - 1, "floor.json", NULL, &scene, &error) != LURK_OK ||
      lurk_make_scene_navmesh(scene, 0.4f, 1.8f, &navmesh, &error) != LURK_OK)
    puts(error.text);
  lurk_destroy_scene(scene);
  return navmesh == LURK_NONE;
}
