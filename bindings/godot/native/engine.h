// Godot's C interface, and its values. Everything here is in Godot 4.4.
#ifndef LURK_GODOT_ENGINE_H
#define LURK_GODOT_ENGINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "gdextension_interface.h"

#define GD(type) GDEXTENSION_VARIANT_TYPE_##type

typedef GDExtensionVariantType gd_type;

// A Variant. All zero is null. Whoever makes one hands it on or calls gd_drop.
typedef struct gd_variant {
  uint64_t opaque[3];
} gd_variant;

// Room for a String, StringName, Array, Dictionary, Callable or packed array.
typedef struct gd_opaque {
  uint64_t opaque[2];
} gd_opaque;

// The interface functions in use: the end of each one's type, and its name.
#define GD_FUNCTIONS(X)                                                                            \
  X(PrintError, print_error)                                                                       \
  X(VariantNewCopy, variant_new_copy)                                                              \
  X(VariantDestroy, variant_destroy)                                                               \
  X(VariantCall, variant_call)                                                                     \
  X(VariantGetType, variant_get_type)                                                              \
  X(VariantGetTypeName, variant_get_type_name)                                                     \
  X(VariantGetKeyed, variant_get_keyed)                                                            \
  X(VariantGetObjectInstanceId, variant_get_object_instance_id)                                    \
  X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                              \
  X(GetVariantToTypeConstructor, get_variant_to_type_constructor)                                  \
  X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                                 \
  X(VariantGetPtrBuiltinMethod, variant_get_ptr_builtin_method)                                    \
  X(VariantGetPtrConstructor, variant_get_ptr_constructor)                                         \
  X(VariantGetPtrDestructor, variant_get_ptr_destructor)                                           \
  X(StringNewWithUtf8Chars, string_new_with_utf8_chars)                                            \
  X(StringToUtf8Chars, string_to_utf8_chars)                                                       \
  X(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                                   \
  X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)                     \
  X(PackedInt32ArrayOperatorIndexConst, packed_int32_array_operator_index_const)                   \
  X(PackedInt64ArrayOperatorIndexConst, packed_int64_array_operator_index_const)                   \
  X(PackedFloat32ArrayOperatorIndexConst, packed_float32_array_operator_index_const)               \
  X(PackedVector2ArrayOperatorIndexConst, packed_vector2_array_operator_index_const)               \
  X(PackedVector3ArrayOperatorIndexConst, packed_vector3_array_operator_index_const)               \
  X(ArrayOperatorIndexConst, array_operator_index_const)                                           \
  X(ArraySetTyped, array_set_typed)                                                                \
  X(DictionaryOperatorIndex, dictionary_operator_index)                                            \
  X(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                                           \
  X(ObjectSetInstance, object_set_instance)                                                        \
  X(ObjectCastTo, object_cast_to)                                                                  \
  X(ObjectGetInstanceFromId, object_get_instance_from_id)                                          \
  X(ClassdbConstructObject2, classdb_construct_object2)                                            \
  X(ClassdbGetMethodBind, classdb_get_method_bind)                                                 \
  X(ClassdbGetClassTag, classdb_get_class_tag)                                                     \
  X(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)                             \
  X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                  \
  X(ClassdbRegisterExtensionClassIntegerConstant,                                                  \
    classdb_register_extension_class_integer_constant)                                             \
  X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)

typedef struct gd_engine {
#define GD_MEMBER(type, name) GDExtensionInterface##type name;
  GD_FUNCTIONS(GD_MEMBER)
#undef GD_MEMBER
  // The engine's methods, for gd_call.
  GDExtensionMethodBindPtr notification, is_inside_tree, global_transform_2d, global_transform_3d;
  // Classes, for object_cast_to.
  void *canvas_item, *node_3d;
} gd_engine;

// Written only while the library loads.
extern gd_engine gd;

// Loading. Each says in Godot's log what is wrong before it returns false.
bool gd_load_functions(GDExtensionInterfaceGetProcAddress find);
bool gd_load_classes(void);
void gd_unload(void);

// For gd_load_classes and its like. `hash` is the method's in extension_api.json. When Godot has no
// such thing, they log it and return null.
GDExtensionMethodBindPtr gd_find_method(const char *class_name, const char *name, int64_t hash);
void *gd_find_class(const char *name);

// Calls an engine method. Arguments and result are bare values: int64_t for any int, double for a
// float, GDExtensionBool, and floats for vectors and transforms.
static inline void gd_call(GDExtensionMethodBindPtr method, GDExtensionObjectPtr object,
                           const GDExtensionConstTypePtr *arguments, void *result) {
  gd.object_method_bind_ptrcall(method, object, arguments, result);
}

// Bare values. Each needs gd_release.
gd_opaque gd_bare_string(const char *text);
gd_opaque gd_bare_name(const char *text);
void gd_release(gd_type type, void *bare);

// Making Variants.
gd_variant gd_wrap(gd_type type, const void *bare); // A copy. For NIL, `bare` is a Variant.
gd_variant gd_default(gd_type type);
gd_variant gd_bool(bool value);
gd_variant gd_int(int64_t value);
gd_variant gd_float(double value);
gd_variant gd_string(const char *text); // Null is "".
gd_variant gd_dictionaries(void);       // An empty Array[Dictionary].
// A packed array, whose elements are to be written at *items. That is null if memory ran out.
gd_variant gd_packed(gd_type type, size_t count, void **items);
void gd_drop(gd_variant *value);

// These take over `value`.
void gd_put(gd_variant *dictionary, const char *key, gd_variant value);
void gd_append(gd_variant *array, gd_variant value);
void gd_unwrap(gd_type type, gd_variant value, void *bare); // In place of what `bare` held.

// Reading Variants.
static inline gd_type gd_type_of(const gd_variant *value) { return gd.variant_get_type(value); }
const void *gd_inside(const gd_variant *value); // The bare value. Not for null or an object.
size_t gd_count(const gd_variant *array);       // Of an Array or a packed array.
const void *gd_items(const gd_variant *array);  // Null when it is empty.
gd_variant gd_keys(const gd_variant *dictionary);
gd_variant gd_get(const gd_variant *dictionary, const gd_variant *key); // Null if it has none.
// Writes a String or StringName as snprintf would, and returns its whole length in bytes.
size_t gd_text(const gd_variant *value, char *text, size_t size);
void gd_type_name(gd_type type, char *text, size_t size);

// Whether this is a Callable that is neither empty nor of a freed object.
bool gd_can_call(const gd_variant *callable);
// Takes over up to GD_MOST_ARGUMENTS arguments. False if they do not suit the Callable.
enum { GD_MOST_ARGUMENTS = 8 };
bool gd_invoke(const gd_variant *callable, gd_variant *arguments, int count, gd_variant *result);

// The rest of the frame pushes the nodes out of the cache, so each starts to load some turns early.
// Its layout is not known, but what the getters read is mostly near its start.
enum { GD_LEAD = 6 };

static inline void gd_prefetch(const char *object) {
#ifdef __GNUC__
  enum { PREFETCHED_BYTES = 896, CACHE_LINE = 64 };
  for (int at = 0; object && at < PREFETCHED_BYTES; at += CACHE_LINE)
    __builtin_prefetch(object + at);
#else
  (void)object;
#endif
}

#endif
