// Reading JSON values strictly, with errors that give the path of keys to the value at fault.
#ifndef LURK_SCENE_NODES_H
#define LURK_SCENE_NODES_H

#include "loader.h"

// A value and where it is. Its parent must outlive it.
typedef struct lks_node {
  json_t *json; // Null where the file has no such key.
  const struct lks_node *parent;
  const char *key; // Null for an item of a list.
  size_t index;
} lks_node;

lks_node lks_member(const lks_node *object, const char *key);
lks_node lks_item(const lks_node *list, size_t index);

bool lks_is_text(const json_t *value, const char *text);

// Takes over `value`, which is null if memory ran out.
bool lks_put_key(lks_loader *loader, json_t *object, const char *key, json_t *value);

// Enters a name in a table for lks_read_reference. A name that is shared leads to null.
bool lks_number_name(lks_loader *loader, json_t *numbers, const char *name, size_t index);

// Sets the error to "FILE: actors[2].sight.fov: cause".
void lks_set_node_error(lks_loader *loader, const lks_node *node, const char *format, ...)
    LKS_PRINTF(3, 4);

// The same as an expression that is false, for `return`.
#define LKS_FAIL(...) (lks_set_node_error(__VA_ARGS__), false)

// Fails with "expected WHAT, not ...", or says that the key is missing.
bool lks_expected(lks_loader *loader, const lks_node *node, const char *what);

// Passes LURK_OK. Otherwise fails with the world's own message.
bool lks_accepted(lks_loader *loader, const lks_node *node, lurk_status status);

// The keys that an object may have. All zero allows none.
typedef struct lks_keys {
  const char *names[128];
  size_t count;
} lks_keys;

// `names` is ended by null, here and below.
void lks_allow(lks_keys *keys, const char *const *names);
bool lks_is_among(const char *name, const char *const *names);

// Checks that the node is an object with no other keys.
bool lks_check_keys(lks_loader *loader, const lks_node *node, const lks_keys *keys);

// Checks that the node is a list of `min` to `max` items. `what` is their name, in the plural.
bool lks_check_list(lks_loader *loader, const lks_node *node, size_t min, size_t max,
                    const char *what);

// Each of these fails on a missing node.
bool lks_read_bool(lks_loader *loader, const lks_node *node, bool *value);
bool lks_read_number(lks_loader *loader, const lks_node *node, double min, double max,
                     double *value);
bool lks_read_whole(lks_loader *loader, const lks_node *node, double min, double max,
                    double *value);
bool lks_read_count(lks_loader *loader, const lks_node *node, uint32_t max, uint32_t *value);
bool lks_read_coordinate(lks_loader *loader, const lks_node *node, float *value);
bool lks_read_length(lks_loader *loader, const lks_node *node, float *value);
bool lks_read_string(lks_loader *loader, const lks_node *node, const char **value);
bool lks_read_name(lks_loader *loader, const lks_node *node, const char **value);
bool lks_read_reason(lks_loader *loader, const lks_node *node, const char **value);
bool lks_read_choice(lks_loader *loader, const lks_node *node, const char *const *names,
                     uint32_t *index);

// The name of a file, as a path from the scene's folder. The scene keeps it.
bool lks_read_path(lks_loader *loader, const lks_node *node, const char **path);

// Two numbers in 2D and three in 3D.
bool lks_read_point(lks_loader *loader, const lks_node *node, lurk_vec3 *point);

// Every item of a list that has been checked.
bool lks_read_points(lks_loader *loader, const lks_node *node, lurk_vec3 *points);

// A list of exactly two points.
bool lks_read_pair(lks_loader *loader, const lks_node *node, lurk_vec3 *a, lurk_vec3 *b);

// Looks up a name in a table of names and indexes. `what` is "actor" or "solid".
bool lks_read_reference(lks_loader *loader, const lks_node *node, json_t *numbers, const char *what,
                        uint32_t *index);

// The number plus 1 of any actor, and the id of one that is there from the start.
bool lks_read_actor(lks_loader *loader, const lks_node *node, uint32_t *actor);
bool lks_read_actor_id(lks_loader *loader, const lks_node *node, lurk_id *id);

#endif
