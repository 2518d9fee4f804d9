// The keys of scenes, read from the schema. A form is one of its definitions, or "scene".
#include "tool.h"

#include <jansson.h>

enum { PATH_SIZE = 128 };

// Stands for no limit.
#define ENDLESS 1e300

static json_t *load_forms(void) {
  static char text[1 << 20];
  uint32_t count;
  if (lurk_write_scene_schema(text, sizeof text, &count) != LURK_OK || count > sizeof text)
    fail("cannot get the schema");
  json_t *schema = json_loadb(text, count, 0, NULL);
  json_t *forms = json_copy(json_object_get(schema, "definitions"));
  if (json_object_set_new(forms, "scene", schema) != 0) fail("cannot read the schema");
  return forms;
}

static const char *form_named_by(const json_t *node) {
  const char *reference = json_string_value(json_object_get(node, "$ref"));
  return reference ? strrchr(reference, '/') + 1 : NULL;
}

static json_t *branches_of(const json_t *node) {
  json_t *branches = json_object_get(node, "anyOf");
  return branches ? branches : json_object_get(node, "allOf");
}

static void print_json(const char *path, const char *verb, const json_t *value) {
  if (!value) return;
  printf("key %s %s ", path, verb);
  json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(9));
  putchar('\n');
}

static double limit_of(const json_t *node, const char *key, double otherwise) {
  const json_t *limit = json_object_get(node, key);
  return limit ? json_number_value(limit) : otherwise;
}

static void print_type(const char *path, const json_t *node) {
  static const char *const limits[][3] = {{"number", "minimum", "maximum"},
                                          {"integer", "minimum", "maximum"},
                                          {"string", "minLength", "maxLength"},
                                          {"array", "minItems", "maxItems"}};
  const char *type = json_string_value(json_object_get(node, "type"));
  if (!type) return;
  printf("key %s takes %s", path, type);
  for (int i = 0; i < 4; i++)
    if (strcmp(type, limits[i][0]) == 0)
      printf(" from %.16g to %.16g", limit_of(node, limits[i][1], i < 2 ? -ENDLESS : 0),
             limit_of(node, limits[i][2], ENDLESS));
  putchar('\n');
}

// `path` is lengthened in place for what the node holds, and then put back.
// NOLINTNEXTLINE(misc-no-recursion): the schema nests only a few deep.
static void print_node(char *path, const json_t *node) {
  if (!json_is_object(node)) return;
  size_t i, length = strlen(path);
  const char *key;
  json_t *item, *properties = json_object_get(node, "properties");
  if (form_named_by(node)) printf("key %s takes %s\n", path, form_named_by(node));
  print_type(path, node);
  print_json(path, "defaults to", json_object_get(node, "default"));
  print_json(path, "takes", json_object_get(node, "const"));
  print_json(path, "needs", json_object_get(node, "required"));
  if (properties && !json_object_get(node, "required")) printf("key %s needs []\n", path);
  json_array_foreach(json_object_get(node, "enum"), i, item) print_json(path, "takes", item);
  json_array_foreach(branches_of(node), i, item) print_node(path, item);
  json_object_foreach(properties, key, item) {
    snprintf(path + length, PATH_SIZE - length, ".%s", key);
    print_node(path, item);
  }
  snprintf(path + length, PATH_SIZE - length, "[]");
  print_node(path, json_object_get(node, "items"));
  snprintf(path + length, PATH_SIZE - length, ".*");
  print_node(path, json_object_get(node, "additionalProperties"));
  path[length] = '\0';
}

void print_keys(void) {
  json_t *forms = load_forms(), *form;
  const char *name;
  json_object_foreach(forms, name, form) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s", name);
    print_node(path, form);
  }
  json_decref(forms);
}

// Kinds and spawns take an actor's keys, so one use serves for all three.
static void mark_used(json_t *forms, const char *form, const char *key) {
  static const char *const alike[] = {"actor", "kind", "spawn"};
  bool is_alike = false;
  for (int i = 0; i < 3; i++) is_alike |= strcmp(form, alike[i]) == 0;
  for (int i = 0; i < 3; i++) {
    json_t *keys =
        json_object_get(json_object_get(forms, is_alike ? alike[i] : form), "properties");
    json_object_set_new(json_object_get(keys, key), "used", json_true());
  }
}

static bool fits(const json_t *node, json_t *value) {
  size_t i;
  const char *key;
  json_t *item, *properties = json_object_get(node, "properties");
  json_array_foreach(json_object_get(node, "required"), i, item) {
    if (!json_object_get(value, json_string_value(item))) return false;
  }
  json_object_foreach(value, key, item) {
    if (properties && !json_object_get(properties, key)) return false;
  }
  return true;
}

// NOLINTNEXTLINE(misc-no-recursion): so does a scene.
static void follow(json_t *forms, const char *form, const json_t *node, json_t *value) {
  if (form_named_by(node)) {
    form = form_named_by(node);
    node = json_object_get(forms, form);
  }
  if (!json_is_object(node) || !fits(node, value)) return;
  size_t i;
  const char *key;
  json_t *item;
  json_array_foreach(branches_of(node), i, item) follow(forms, form, item, value);
  json_array_foreach(value, i, item) follow(forms, form, json_object_get(node, "items"), item);
  json_object_foreach(value, key, item) {
    const json_t *known = json_object_get(json_object_get(node, "properties"), key);
    if (known) mark_used(forms, form, key);
    follow(forms, form, known ? known : json_object_get(node, "additionalProperties"), item);
  }
}

// A scene with comments is not JSON, and counts for nothing here.
int print_unused_keys(char **paths, int count) {
  json_t *forms = load_forms(), *form, *node;
  for (int i = 0; i < count; i++) {
    json_t *scene = json_load_file(paths[i], 0, NULL);
    follow(forms, "scene", json_object_get(forms, "scene"), scene);
    json_decref(scene);
  }
  int unused = 0;
  const char *name, *key;
  json_object_foreach(forms, name, form) {
    json_object_foreach(json_object_get(form, "properties"), key, node) {
      if (json_object_get(node, "used")) continue;
      printf("%s.%s\n", name, key);
      unused++;
    }
  }
  json_decref(forms);
  return unused;
}
