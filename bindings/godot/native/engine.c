#include "engine.h"

#include <stdio.h>
#include <string.h>

// The hashes by which Godot knows the signatures of its methods.
#define HASH_SIZE 3173160232
#define HASH_RESIZE 848867239
#define HASH_PUSH_BACK 3316032543
#define HASH_KEYS 4144163970
#define HASH_IS_VALID 3918633141
#define HASH_NOTIFICATION 4023243586
#define HASH_IS_INSIDE_TREE 36873697
#define HASH_GLOBAL_TRANSFORM_2D 3814499831
#define HASH_GLOBAL_TRANSFORM_3D 3229777777

typedef struct type_functions {
  GDExtensionVariantFromTypeConstructorFunc wrap;
  GDExtensionTypeFromVariantConstructorFunc unwrap;
  GDExtensionVariantGetInternalPtrFunc inside;
  GDExtensionPtrConstructor construct;
  GDExtensionPtrDestructor destroy; // Null for plain data.
  GDExtensionPtrBuiltInMethod size, resize;
} type_functions;

gd_engine gd;
static type_functions types[GD(PACKED_VECTOR3_ARRAY) + 1];
static GDExtensionPtrBuiltInMethod push_back, keys, is_valid;
static GDExtensionPtrConstructor string_from_name;
static gd_opaque call_name;

static bool need(bool found, const char *what) {
  if (found || !gd.print_error) return found;
  char text[256];
  snprintf(text, sizeof text, "Lurk needs Godot 4.4 or later, and this Godot lacks %s.", what);
  gd.print_error(text, "lurk_godot_init", "Lurk", 0, true);
  return false;
}

// A double-precision Godot copies all four of these floats as one Vector2.
static bool has_single_precision(void) {
  float given[4] = {1, 1, 1, 1}, copied[4] = {0};
  gd_variant room[2];
  types[GD(VECTOR2)].wrap(room, given);
  types[GD(VECTOR2)].unwrap(copied, room);
  if (copied[3] == 0) return true;
  gd.print_error("Lurk does not support Godot built with precision=double.", "lurk_godot_init",
                 "Lurk", 0, true);
  return false;
}

bool gd_load_functions(GDExtensionInterfaceGetProcAddress find) {
  bool found = true;
#define GD_FIND(type, name)                                                                        \
  gd.name = (GDExtensionInterface##type)(void (*)(void))find(#name);                               \
  found = found && need(gd.name != NULL, #name);
  GD_FUNCTIONS(GD_FIND)
#undef GD_FIND
  for (gd_type type = GD(BOOL); found && type <= GD(PACKED_VECTOR3_ARRAY); type++) {
    type_functions *t = &types[type];
    t->wrap = gd.get_variant_from_type_constructor(type);
    t->unwrap = gd.get_variant_to_type_constructor(type);
    t->inside = gd.variant_get_ptr_internal_getter(type);
    t->construct = gd.variant_get_ptr_constructor(type, 0);
    t->destroy = gd.variant_get_ptr_destructor(type);
    found = need(t->wrap && t->unwrap && t->inside && t->construct, "a conversion of Variants");
  }
  return found && has_single_precision();
}

static GDExtensionPtrBuiltInMethod find_builtin(gd_type type, const char *name, int64_t hash) {
  gd_opaque bare = gd_bare_name(name);
  GDExtensionPtrBuiltInMethod method = gd.variant_get_ptr_builtin_method(type, &bare, hash);
  gd_release(GD(STRING_NAME), &bare);
  need(method != NULL, name);
  return method;
}

GDExtensionMethodBindPtr gd_find_method(const char *class_name, const char *name, int64_t hash) {
  gd_opaque bare_class = gd_bare_name(class_name), bare = gd_bare_name(name);
  GDExtensionMethodBindPtr method = gd.classdb_get_method_bind(&bare_class, &bare, hash);
  gd_release(GD(STRING_NAME), &bare_class);
  gd_release(GD(STRING_NAME), &bare);
  need(method != NULL, name);
  return method;
}

void *gd_find_class(const char *name) {
  gd_opaque bare = gd_bare_name(name);
  void *tag = gd.classdb_get_class_tag(&bare);
  gd_release(GD(STRING_NAME), &bare);
  need(tag != NULL, name);
  return tag;
}

bool gd_load_classes(void) {
  call_name = gd_bare_name("call");
  for (gd_type type = GD(ARRAY); type <= GD(PACKED_VECTOR3_ARRAY); type++) {
    types[type].size = find_builtin(type, "size", HASH_SIZE);
    types[type].resize = find_builtin(type, "resize", HASH_RESIZE);
    if (!types[type].size || !types[type].resize) return false;
  }
  push_back = find_builtin(GD(ARRAY), "push_back", HASH_PUSH_BACK);
  keys = find_builtin(GD(DICTIONARY), "keys", HASH_KEYS);
  is_valid = find_builtin(GD(CALLABLE), "is_valid", HASH_IS_VALID);
  string_from_name = gd.variant_get_ptr_constructor(GD(STRING), 2);
  gd.notification = gd_find_method("Object", "notification", HASH_NOTIFICATION);
  gd.is_inside_tree = gd_find_method("Node", "is_inside_tree", HASH_IS_INSIDE_TREE);
  gd.global_transform_2d =
      gd_find_method("CanvasItem", "get_global_transform", HASH_GLOBAL_TRANSFORM_2D);
  gd.global_transform_3d =
      gd_find_method("Node3D", "get_global_transform", HASH_GLOBAL_TRANSFORM_3D);
  gd.canvas_item = gd_find_class("CanvasItem");
  gd.node_3d = gd_find_class("Node3D");
  return need(string_from_name != NULL, "String(StringName)") && push_back && keys && is_valid &&
         gd.notification && gd.is_inside_tree && gd.global_transform_2d && gd.global_transform_3d &&
         gd.canvas_item && gd.node_3d;
}

void gd_unload(void) { gd_release(GD(STRING_NAME), &call_name); }

gd_opaque gd_bare_string(const char *text) {
  gd_opaque bare = {0};
  gd.string_new_with_utf8_chars(&bare, text ? text : "");
  return bare;
}

gd_opaque gd_bare_name(const char *text) {
  gd_opaque bare = {0};
  gd.string_name_new_with_utf8_chars(&bare, text);
  return bare;
}

void gd_release(gd_type type, void *bare) {
  if (types[type].destroy) types[type].destroy(bare);
}

gd_variant gd_wrap(gd_type type, const void *bare) {
  gd_variant value = {0};
  if (type == GD(NIL))
    gd.variant_new_copy(&value, bare);
  else
    types[type].wrap(&value, (void *)bare);
  return value;
}

static gd_variant wrap_and_release(gd_type type, void *bare) {
  gd_variant value = gd_wrap(type, bare);
  gd_release(type, bare);
  return value;
}

gd_variant gd_default(gd_type type) {
  if (type == GD(NIL)) return (gd_variant){0};
  gd_opaque bare[4] = {0}; // As large as any built-in type.
  types[type].construct(bare, NULL);
  return wrap_and_release(type, bare);
}

gd_variant gd_bool(bool value) { return gd_wrap(GD(BOOL), &(GDExtensionBool){value}); }
gd_variant gd_int(int64_t value) { return gd_wrap(GD(INT), &value); }
gd_variant gd_float(double value) { return gd_wrap(GD(FLOAT), &value); }

gd_variant gd_string(const char *text) {
  gd_opaque bare = gd_bare_string(text);
  return wrap_and_release(GD(STRING), &bare);
}

gd_variant gd_dictionaries(void) {
  gd_variant array = gd_default(GD(ARRAY)), no_script = {0};
  gd_opaque no_class = gd_bare_name("");
  gd.array_set_typed((void *)gd_inside(&array), GD(DICTIONARY), &no_class, &no_script);
  gd_release(GD(STRING_NAME), &no_class);
  return array;
}

gd_variant gd_packed(gd_type type, size_t count, void **items) {
  gd_variant array = gd_default(type);
  int64_t size = (int64_t)count, error = 0;
  types[type].resize((void *)gd_inside(&array), &(const void *){&size}, &error, 1);
  // Nothing shares the elements yet, so they may be written.
  *items = (void *)gd_items(&array);
  return array;
}

void gd_drop(gd_variant *value) {
  // Dropping an object can run a script, which must find the value gone already.
  gd_variant old = *value;
  *value = (gd_variant){0};
  gd.variant_destroy(&old);
}

void gd_put(gd_variant *dictionary, const char *key, gd_variant value) {
  gd_variant name = gd_string(key);
  gd_variant *slot = gd.dictionary_operator_index((void *)gd_inside(dictionary), &name);
  gd_drop(slot);
  *slot = value;
  gd_drop(&name);
}

void gd_append(gd_variant *array, gd_variant value) {
  push_back((void *)gd_inside(array), &(const void *){&value}, NULL, 1);
  gd_drop(&value);
}

void gd_unwrap(gd_type type, gd_variant value, void *bare) {
  if (type == GD(NIL)) {
    gd_drop(bare);
    memcpy(bare, &value, sizeof value);
    return;
  }
  gd_release(type, bare);
  types[type].unwrap(bare, &value);
  gd_drop(&value);
}

const void *gd_inside(const gd_variant *value) {
  return types[gd_type_of(value)].inside((void *)value);
}

size_t gd_count(const gd_variant *array) {
  int64_t count = 0;
  types[gd_type_of(array)].size((void *)gd_inside(array), NULL, &count, 0);
  return (size_t)count;
}

const void *gd_items(const gd_variant *array) {
  if (gd_count(array) == 0) return NULL;
  const void *bare = gd_inside(array);
  switch (gd_type_of(array)) {
  case GD(ARRAY): return gd.array_operator_index_const(bare, 0);
  case GD(PACKED_BYTE_ARRAY): return gd.packed_byte_array_operator_index_const(bare, 0);
  case GD(PACKED_INT32_ARRAY): return gd.packed_int32_array_operator_index_const(bare, 0);
  case GD(PACKED_INT64_ARRAY): return gd.packed_int64_array_operator_index_const(bare, 0);
  case GD(PACKED_FLOAT32_ARRAY): return gd.packed_float32_array_operator_index_const(bare, 0);
  case GD(PACKED_VECTOR2_ARRAY): return gd.packed_vector2_array_operator_index_const(bare, 0);
  case GD(PACKED_VECTOR3_ARRAY): return gd.packed_vector3_array_operator_index_const(bare, 0);
  default: return NULL;
  }
}

gd_variant gd_keys(const gd_variant *dictionary) {
  gd_variant array = gd_default(GD(ARRAY));
  keys((void *)gd_inside(dictionary), NULL, (void *)gd_inside(&array), 0);
  return array;
}

gd_variant gd_get(const gd_variant *dictionary, const gd_variant *key) {
  gd_variant value = {0};
  GDExtensionBool found = false;
  gd.variant_get_keyed(dictionary, key, &value, &found);
  return value;
}

static size_t write_string(const void *bare, char *text, size_t size) {
  size_t length = (size_t)gd.string_to_utf8_chars(bare, text, size ? (int64_t)size - 1 : 0);
  if (size) text[length < size ? length : size - 1] = '\0';
  return length;
}

size_t gd_text(const gd_variant *value, char *text, size_t size) {
  if (gd_type_of(value) == GD(STRING)) return write_string(gd_inside(value), text, size);
  gd_opaque bare = {0};
  string_from_name(&bare, &(const void *){gd_inside(value)});
  size_t length = write_string(&bare, text, size);
  gd_release(GD(STRING), &bare);
  return length;
}

void gd_type_name(gd_type type, char *text, size_t size) {
  gd_opaque bare = {0};
  gd.variant_get_type_name(type, &bare);
  write_string(&bare, text, size);
  gd_release(GD(STRING), &bare);
}

bool gd_can_call(const gd_variant *callable) {
  GDExtensionBool valid = false;
  if (gd_type_of(callable) == GD(CALLABLE)) is_valid((void *)gd_inside(callable), NULL, &valid, 0);
  return valid;
}

bool gd_invoke(const gd_variant *callable, gd_variant *arguments, int count, gd_variant *result) {
  // The Callable may replace itself while it runs.
  gd_variant own = gd_wrap(GD(NIL), callable);
  GDExtensionConstVariantPtr pointers[GD_MOST_ARGUMENTS];
  for (int i = 0; i < count; i++) pointers[i] = &arguments[i];
  GDExtensionCallError error = {0};
  gd.variant_call(&own, &call_name, pointers, count, result, &error);
  for (int i = 0; i < count; i++) gd_drop(&arguments[i]);
  gd_drop(&own);
  return error.error == GDEXTENSION_CALL_OK;
}
