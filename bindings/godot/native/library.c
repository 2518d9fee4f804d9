// The library's entry, and the life of a LurkCore.
#include "call.h"
#include "wall_watch.h"

#include <stdlib.h>

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

enum { NOTIFICATION_POSTINITIALIZE = 0 };

static const method *const tables[] = {
    world_methods,    solid_methods,      sense_methods, stealth_methods,
    hook_methods,     machine_methods,    kind_methods,  navigation_methods,
    tracking_methods, wall_watch_methods, cell_methods,
};

static gd_opaque class_name, parent_name;
static bool is_registered;

static GDExtensionObjectPtr create_core(void *unused, GDExtensionBool notify) {
  (void)unused;
  core *self = calloc(1, sizeof *self);
  if (!self) return NULL;
  self->object = gd.classdb_construct_object2(&parent_name);
  gd.object_set_instance(self->object, &class_name, self);
  if (notify) {
    int64_t what = NOTIFICATION_POSTINITIALIZE;
    GDExtensionBool reversed = false;
    gd_call(gd.notification, self->object, (const void *[]){&what, &reversed}, NULL);
  }
  return self->object;
}

static void release_core(void *unused, GDExtensionClassInstancePtr instance) {
  (void)unused;
  core *self = instance;
  self->is_closing = true;
  lurk_destroy_machine(self->machine);
  lurk_destroy_chart(self->chart);
  lurk_destroy_world(self->world);
  release_tracker(self);
  release_wall_watch(self);
  release_state_hooks(self);
  gd_drop(&self->occluder.callable);
  gd_drop(&self->classifier.callable);
  free(self);
}

static void initialize(void *library, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE || !gd_load_classes()) return;
  class_name = gd_bare_name("LurkCore");
  parent_name = gd_bare_name("RefCounted");
  GDExtensionClassCreationInfo4 info = {
      .is_exposed = true, .create_instance_func = create_core, .free_instance_func = release_core};
  gd.classdb_register_extension_class4(library, &class_name, &parent_name, &info);
  for (size_t i = 0; i < sizeof tables / sizeof tables[0]; i++)
    register_methods(library, &class_name, tables[i]);
  register_constants(library, &class_name);
  is_registered = true;
}

static void deinitialize(void *library, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  if (is_registered) {
    gd.classdb_unregister_extension_class(library, &class_name);
    gd_release(GD(STRING_NAME), &class_name);
    gd_release(GD(STRING_NAME), &parent_name);
    is_registered = false;
  }
  gd_unload();
}

EXPORTED GDExtensionBool lurk_godot_init(GDExtensionInterfaceGetProcAddress find,
                                         GDExtensionClassLibraryPtr library,
                                         GDExtensionInitialization *initialization);

GDExtensionBool lurk_godot_init(GDExtensionInterfaceGetProcAddress find,
                                GDExtensionClassLibraryPtr library,
                                GDExtensionInitialization *initialization) {
  if (!gd_load_functions(find)) return false;
  *initialization =
      (GDExtensionInitialization){.minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE,
                                  .userdata = library,
                                  .initialize = initialize,
                                  .deinitialize = deinitialize};
  return true;
}
