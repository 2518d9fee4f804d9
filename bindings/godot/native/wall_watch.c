// A watched node keeps a digest of what a few of its getters last gave, for each kind of change.
#include "wall_watch.h"
#include "results.h"

#include <stdlib.h>
#include <string.h>

// The first three are the bits of WALL_MOVED and so on. What is too RARE to read in every poll is
// read for one body in turn, and its getters come last.
enum { MOVED, SWITCHED, RESHAPED, RARE, CHANGE_COUNT };
enum { MOST_GETTERS = 6 };

// A plain result's number is its size in 64-bit words.
typedef enum form {
  WORD = 1,
  VECTOR_3D,
  TRANSFORM_2D = 3,
  TRANSFORM_3D = 6,
  FLAG,
  RESOURCE,
  POLYGON,
  INTEGERS
} form;

typedef struct getter {
  const char *class_name, *name; // Null ends a list.
  int64_t hash;
  form gives;
  int change;
} getter;

// clang-format off
#define PLACE_2D {"CanvasItem", "get_global_transform", 3814499831, TRANSFORM_2D, MOVED}
#define PLACE_3D {"Node3D", "get_global_transform", 3229777777, TRANSFORM_3D, MOVED}
#define OFFSET_2D {"CanvasItem", "get_transform", 3814499831, TRANSFORM_2D, RESHAPED}
#define OFFSET_3D {"Node3D", "get_transform", 3229777777, TRANSFORM_3D, RESHAPED}
#define CAN_PROCESS {"Node", "can_process", 36873697, FLAG, SWITCHED}
#define LAYER(owner) {owner, "get_collision_layer", 3905245786, WORD, SWITCHED}
#define DISABLED(owner) {owner, "is_disabled", 36873697, FLAG, RESHAPED}
#define OWNERS(owner) {owner, "get_shape_owners", 969006518, INTEGERS, RARE}
#define OUTLINE(owner) {owner, "get_polygon", 2961356807, POLYGON, RESHAPED}

// A node must be of the class of its sort's first getter, which has the others too.
static const getter getters[SORT_COUNT][MOST_GETTERS] = {
    [AS_PLACE_2D] = {PLACE_2D},
    [AS_BODY_2D] = {LAYER("CollisionObject2D"), PLACE_2D, CAN_PROCESS, OWNERS("CollisionObject2D"),
                    {"CollisionObject2D", "get_disable_mode", 3172846349, WORD, RARE}},
    [AS_SHAPE_2D] = {DISABLED("CollisionShape2D"), OFFSET_2D,
                     {"CollisionShape2D", "get_shape", 522005891, RESOURCE, RESHAPED}},
    [AS_POLYGON_2D] = {DISABLED("CollisionPolygon2D"), OFFSET_2D, OUTLINE("CollisionPolygon2D"),
                       {"CollisionPolygon2D", "get_build_mode", 3044948800, WORD, RESHAPED}},
    [AS_BODY_3D] = {LAYER("CollisionObject3D"), PLACE_3D, CAN_PROCESS, OWNERS("CollisionObject3D"),
                    {"CollisionObject3D", "get_disable_mode", 410164780, WORD, RARE}},
    [AS_SHAPE_3D] = {DISABLED("CollisionShape3D"), OFFSET_3D,
                     {"CollisionShape3D", "get_shape", 3214262478, RESOURCE, RESHAPED}},
    [AS_POLYGON_3D] = {DISABLED("CollisionPolygon3D"), OFFSET_3D, OUTLINE("CollisionPolygon3D"),
                       {"CollisionPolygon3D", "get_depth", 1740695150, WORD, RESHAPED}},
    [AS_GRID] = {LAYER("GridMap"), PLACE_3D},
    // Each rebuild of a CSG shape gives it a new mesh as its base.
    [AS_CSG] = {LAYER("CSGShape3D"), PLACE_3D,
                {"CSGShape3D", "is_using_collision", 36873697, FLAG, RESHAPED},
                {"VisualInstance3D", "get_base", 2944877500, WORD, RESHAPED}},
    [AS_SCALE_2D] = {{"Node2D", "get_scale", 3341600327, WORD, RESHAPED}},
    [AS_SCALE_3D] = {{"Node3D", "get_scale", 3360562783, VECTOR_3D, RESHAPED}},
};
// clang-format on

typedef struct watched {
  GDObjectInstanceID node;     // 0 in a free slot.
  GDExtensionObjectPtr object; // Found afresh for each poll.
  uint64_t key;
  uint64_t digests[CHANGE_COUNT];
  uint32_t sort;
  uint32_t next_free; // A slot's number is its index plus 1, and 0 is none.
} watched;

// A sort is looked up when it is first used, since Godot can be built without grid maps or CSG.
typedef struct sort {
  void *class_tag;
  GDExtensionMethodBindPtr methods[MOST_GETTERS];
} sort;

typedef struct wall_watch {
  watched *slots;
  uint64_t *found; // Room for a key and flags from each slot.
  uint32_t count, capacity, first_free;
  uint32_t turn; // The index from which to look for the next body to read in full.
  sort sorts[SORT_COUNT];
  GDExtensionMethodBindPtr unreference;
} wall_watch;

void release_wall_watch(core *self) {
  if (!self->wall_watch) return;
  free(self->wall_watch->slots);
  free(self->wall_watch->found);
  free(self->wall_watch);
}

// One to one in each argument, so a change of a single word always shows.
static uint64_t mix(uint64_t digest, uint64_t word) {
  uint64_t mixed = (digest ^ word) * 0x9E3779B97F4A7C15U;
  return mixed ^ (mixed >> 29);
}

// Takes over a packed array whose items are `words` 32-bit words each.
static uint64_t mix_array(uint64_t digest, gd_type type, size_t words, void *bare) {
  gd_variant array = gd_wrap(type, bare);
  const char *items = gd_items(&array);
  size_t count = gd_count(&array) * words;
  for (size_t i = 0; i < count; i++) {
    uint32_t word;
    memcpy(&word, items + i * sizeof word, sizeof word);
    digest = mix(digest, word);
  }
  gd_drop(&array);
  gd_release(type, bare);
  return mix(digest, count);
}

static void read_node(const wall_watch *watch, uint32_t sort_index, GDExtensionObjectPtr node,
                      bool in_full, uint64_t digests[CHANGE_COUNT]) {
  const GDExtensionMethodBindPtr *methods = watch->sorts[sort_index].methods;
  for (const getter *row = getters[sort_index]; row->name && (in_full || row->change != RARE);
       row++) {
    // Zeros are also a null reference and an empty array.
    union {
      uint64_t words[TRANSFORM_3D];
      GDExtensionBool flag;
      GDExtensionObjectPtr resource;
    } result = {{0}};
    gd_call(*methods++, node, NULL, &result);
    uint64_t digest = digests[row->change];
    if (row->gives == FLAG) {
      digest = mix(digest, result.flag);
    } else if (row->gives == POLYGON) {
      digest = mix_array(digest, GD(PACKED_VECTOR2_ARRAY), 2, &result);
    } else if (row->gives == INTEGERS) {
      digest = mix_array(digest, GD(PACKED_INT32_ARRAY), 1, &result);
    } else if (row->gives == RESOURCE) {
      digest = mix(digest, result.words[0]);
      GDExtensionBool was_last; // Never, as the node holds it.
      if (result.resource) gd_call(watch->unreference, result.resource, NULL, &was_last);
    } else {
      for (int i = 0; i < (int)row->gives; i++) digest = mix(digest, result.words[i]);
    }
    digests[row->change] = digest;
  }
}

static bool load_sort(wall_watch *watch, uint32_t index) {
  sort *loaded = &watch->sorts[index];
  if (loaded->class_tag) return true;
  watch->unreference = gd_find_method("RefCounted", "unreference", 2240911060);
  for (int i = 0; getters[index][i].name; i++) {
    const getter *row = &getters[index][i];
    loaded->methods[i] = gd_find_method(row->class_name, row->name, row->hash);
    if (!loaded->methods[i] || !watch->unreference) return false;
  }
  loaded->class_tag = gd_find_class(getters[index][0].class_name);
  return loaded->class_tag != NULL;
}

// Returns 0 if memory runs out.
static uint32_t take_slot(wall_watch *watch) {
  uint32_t slot = watch->first_free;
  if (slot) {
    watch->first_free = watch->slots[slot - 1].next_free;
    return slot;
  }
  if (watch->count == watch->capacity) {
    uint32_t capacity = 2 * watch->capacity + 64;
    watched *slots = realloc(watch->slots, capacity * sizeof *slots);
    if (!slots) return 0;
    watch->slots = slots;
    uint64_t *found = realloc(watch->found, sizeof *found * 2 * capacity);
    if (!found) return 0;
    watch->found = found;
    watch->capacity = capacity;
  }
  return ++watch->count;
}

// Gives the number of a slot. The node must stay in the tree until it is unwatched.
static lurk_status watch_wall(call *c) {
  uint32_t index = c->in[1].count;
  if (index >= SORT_COUNT) return refuse(c, "%u is no sort of node", index);
  if (!c->core->wall_watch) c->core->wall_watch = calloc(1, sizeof(wall_watch));
  wall_watch *watch = c->core->wall_watch;
  if (!watch) return out_of_memory(c);
  const char *class_name = getters[index][0].class_name;
  if (!load_sort(watch, index)) return refuse(c, "this Godot lacks a method of %s", class_name);
  GDExtensionObjectPtr node = gd.object_get_instance_from_id(c->in[0].id);
  if (!gd.object_cast_to(node, watch->sorts[index].class_tag))
    return refuse(c, "the node is no %s", class_name);
  c->out.count = take_slot(watch);
  if (!c->out.count) return out_of_memory(c);
  watched *slot = &watch->slots[c->out.count - 1];
  *slot = (watched){.node = c->in[0].id, .key = c->in[2].id, .sort = index};
  read_node(watch, index, node, true, slot->digests);
  return LURK_OK;
}

static lurk_status unwatch_wall(call *c) {
  wall_watch *watch = c->core->wall_watch;
  uint32_t slot = c->in[0].count;
  if (!watch || slot == 0 || slot > watch->count || !watch->slots[slot - 1].node)
    return refuse(c, "slot %u watches nothing", slot);
  watch->slots[slot - 1] = (watched){.next_free = watch->first_free};
  watch->first_free = slot;
  return LURK_OK;
}

// The index of the body whose turn it is to be read in full, or the count if there is none.
static uint32_t take_turn(wall_watch *watch) {
  for (uint32_t tried = 0; tried < watch->count; tried++) {
    uint32_t index = watch->turn % watch->count;
    watch->turn = index + 1;
    const watched *slot = &watch->slots[index];
    if (slot->node && (slot->sort == AS_BODY_2D || slot->sort == AS_BODY_3D)) return index;
  }
  return watch->count;
}

// Gives a key and WALL_* flags for each node that has changed since it was last read.
static lurk_status poll_walls(call *c) {
  wall_watch *watch = c->core->wall_watch;
  uint32_t in_full = watch ? take_turn(watch) : 0;
  size_t count = 0;
  for (uint32_t i = 0; watch && i < watch->count; i++) {
    watched *slot = &watch->slots[i];
    slot->object = slot->node ? gd.object_get_instance_from_id(slot->node) : NULL;
  }
  for (uint32_t i = 0; watch && i < watch->count; i++) {
    watched *slot = &watch->slots[i];
    if (i + GD_LEAD < watch->count) gd_prefetch(slot[GD_LEAD].object);
    if (!slot->object) continue;
    uint64_t digests[CHANGE_COUNT] = {0}, flags = 0;
    read_node(watch, slot->sort, slot->object, i == in_full, digests);
    if (i != in_full) digests[RARE] = slot->digests[RARE];
    if (digests[RARE] != slot->digests[RARE]) flags = WALL_SWITCHED | WALL_RESHAPED;
    for (int change = 0; change < RARE; change++)
      flags |= (uint64_t)(digests[change] != slot->digests[change]) << change;
    if (!flags) continue;
    memcpy(slot->digests, digests, sizeof digests);
    watch->found[count++] = slot->key;
    watch->found[count++] = flags;
  }
  c->result = wrap_ids(count ? watch->found : NULL, count);
  return LURK_OK;
}

const method wall_watch_methods[] = {
    METHOD(watch_wall, COUNT, ARG(OBJECT, node), ARG(COUNT, sort), ARG(ID, key)),
    METHOD(unwatch_wall, SUCCESS, ARG(COUNT, slot)),
    METHOD(poll_walls, IDS, NO_ARGS),
    {0},
};
