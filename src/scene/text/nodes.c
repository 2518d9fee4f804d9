#include "nodes.h"

#include "files.h"
#include "spelling.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

enum { DEEPEST_PATH = 16 };

lks_node lks_member(const lks_node *object, const char *key) {
  return (lks_node){json_object_get(object->json, key), object, key, 0};
}

lks_node lks_item(const lks_node *list, size_t index) {
  return (lks_node){json_array_get(list->json, index), list, NULL, index};
}

bool lks_is_text(const json_t *value, const char *text) {
  return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

bool lks_put_key(lks_loader *loader, json_t *object, const char *key, json_t *value) {
  return json_object_set_new_nocheck(object, key, value) == 0 || lks_out_of_memory(loader);
}

bool lks_number_name(lks_loader *loader, json_t *numbers, const char *name, size_t index) {
  bool is_shared = json_object_get(numbers, name) != NULL;
  return lks_put_key(loader, numbers, name,
                     is_shared ? json_null() : json_integer((json_int_t)index));
}

// Such as "actors[2].sight". It is empty for the root.
static lurk_message path_of(const lks_node *node) {
  const lks_node *steps[DEEPEST_PATH];
  size_t depth = 0;
  for (; node->parent && depth < DEEPEST_PATH; node = node->parent) steps[depth++] = node;
  lurk_message path = {""};
  while (depth > 0) {
    const lks_node *step = steps[--depth];
    lurk_message before = path;
    if (step->key)
      lks_say(&path, "%s%s%.60s", before.text, before.text[0] ? "." : "", step->key);
    else
      lks_say(&path, "%s[%zu]", before.text, step->index);
  }
  return path;
}

// Sets the error, if the path leads into something that a Tiled map gave.
static bool blame_map(lks_loader *loader, const char *path, const char *cause) {
  for (size_t end = 1; loader->origins && path[end - 1]; end++) {
    if (path[end] && path[end] != '.' && path[end] != '[') continue;
    lurk_message stem;
    lks_say(&stem, "%.*s", (int)end, path);
    const char *label = json_string_value(json_object_get(loader->origins, stem.text));
    const char *level = loader->scene->info.level;
    if (!label) continue;
    if (!*label)
      lks_set_error(loader, level, 0, "property \"%s\": %s", path, cause);
    else if (!path[end] || strcmp(path + end, ".name") == 0)
      lks_set_error(loader, level, 0, "%s: %s", label, cause);
    else
      lks_set_error(loader, level, 0, "%s: property \"%s\": %s", label, path + end + 1, cause);
    return true;
  }
  return false;
}

void lks_set_node_error(lks_loader *loader, const lks_node *node, const char *format, ...) {
  lurk_message cause, path = path_of(node);
  va_list arguments;
  va_start(arguments, format);
  lks_format(&cause, format, arguments);
  va_end(arguments);
  if (blame_map(loader, path.text, cause.text)) return;
  lks_set_error(loader, loader->scene->path, 0, "%s%s%s", path.text, path.text[0] ? ": " : "",
                cause.text);
}

static lurk_message describe(const json_t *json) {
  lurk_message words = {"null"};
  if (json_is_object(json)) lks_say(&words, "an object");
  if (json_is_array(json)) lks_say(&words, "a list of %zu", json_array_size(json));
  if (json_is_string(json)) lks_say(&words, "the text \"%.60s\"", json_string_value(json));
  if (json_is_number(json)) lks_say(&words, "%.15g", json_number_value(json));
  if (json_is_boolean(json)) lks_say(&words, "%s", json_is_true(json) ? "true" : "false");
  return words;
}

bool lks_expected(lks_loader *loader, const lks_node *node, const char *what) {
  if (!node->json) return LKS_FAIL(loader, node, "is missing; expected %s", what);
  lurk_message found = describe(node->json);
  return LKS_FAIL(loader, node, "expected %s, not %s", what, found.text);
}

bool lks_accepted(lks_loader *loader, const lks_node *node, lurk_status status) {
  if (status == LURK_OK) return true;
  loader->status = status;
  return LKS_FAIL(loader, node, "%s", lurk_get_error(loader->world));
}

void lks_allow(lks_keys *keys, const char *const *names) {
  for (; *names && keys->count + 1 < LKS_COUNT(keys->names); names++)
    keys->names[keys->count++] = *names;
}

bool lks_is_among(const char *name, const char *const *names) {
  for (; names && *names; names++)
    if (strcmp(name, *names) == 0) return true;
  return false;
}

static const char *nearest_key(const char *written, const lks_keys *keys) {
  // Words that people reach for, and that no measure of spelling would connect.
  static const char *const meant[][2] = {
      {"position", "at"},      {"pos", "at"},           {"at", "position"},  {"owner", "actor"},
      {"angle", "fov"},        {"duration", "seconds"}, {"walls", "solids"}, {"facing", "face"},
      {"wait", "waits"},       {"hp", "health"},        {"range", "far"},    {"range", "reach"},
      {"far_distance", "far"}, {"if", "when"},          {"face", "look"},    {"facing", "look"}};
  for (size_t i = 0; i < LKS_COUNT(meant); i++)
    if (strcmp(written, meant[i][0]) == 0 && lks_is_among(meant[i][1], keys->names))
      return meant[i][1];
  lks_guess guess = {.written = written};
  for (size_t i = 0; i < keys->count; i++) lks_offer(&guess, keys->names[i]);
  return guess.nearest ? guess.nearest : "";
}

bool lks_check_keys(lks_loader *loader, const lks_node *node, const lks_keys *keys) {
  if (!json_is_object(node->json)) return lks_expected(loader, node, "an object");
  for (void *at = json_object_iter(node->json); at; at = json_object_iter_next(node->json, at)) {
    const char *key = json_object_iter_key(at);
    if (lks_is_among(key, keys->names)) continue;
    return LKS_FAIL(loader, node, "unknown key \"%.60s\"; did you mean \"%s\"?", key,
                    nearest_key(key, keys));
  }
  return true;
}

bool lks_check_list(lks_loader *loader, const lks_node *node, size_t min, size_t max,
                    const char *what) {
  size_t size = json_array_size(node->json);
  if (json_is_array(node->json) && size >= min && size <= max) return true;
  lurk_message wanted;
  if (min == max)
    lks_say(&wanted, "a list of %zu %s", min, what);
  else if (size > max)
    lks_say(&wanted, "a list of at most %zu %s", max, what);
  else if (min > 0)
    lks_say(&wanted, "a list of %zu or more %s", min, what);
  else
    lks_say(&wanted, "a list of %s", what);
  return lks_expected(loader, node, wanted.text);
}

bool lks_read_bool(lks_loader *loader, const lks_node *node, bool *value) {
  *value = json_is_true(node->json);
  return json_is_boolean(node->json) || lks_expected(loader, node, "true or false");
}

static bool is_within(const json_t *json, double min, double max) {
  return json_is_number(json) && json_number_value(json) >= min && json_number_value(json) <= max;
}

bool lks_read_number(lks_loader *loader, const lks_node *node, double min, double max,
                     double *value) {
  bool ok = is_within(node->json, min, max);
  *value = ok ? json_number_value(node->json) : 0;
  if (ok) return true;
  lurk_message wanted;
  lks_say(&wanted, "a number from %g to %g", min, max);
  return lks_expected(loader, node, wanted.text);
}

bool lks_read_whole(lks_loader *loader, const lks_node *node, double min, double max,
                    double *value) {
  double number = json_number_value(node->json);
  bool ok = is_within(node->json, min, max) && number == floor(number);
  *value = ok ? number : 0;
  if (ok) return true;
  lurk_message wanted;
  lks_say(&wanted, "a whole number from %.0f to %.0f", min, max);
  return lks_expected(loader, node, wanted.text);
}

bool lks_read_count(lks_loader *loader, const lks_node *node, uint32_t max, uint32_t *value) {
  double number;
  bool ok = lks_read_whole(loader, node, 0, max, &number);
  *value = (uint32_t)number;
  return ok;
}

bool lks_read_coordinate(lks_loader *loader, const lks_node *node, float *value) {
  double number;
  bool ok = lks_read_number(loader, node, -LURK_MAX_COORDINATE, LURK_MAX_COORDINATE, &number);
  *value = (float)number;
  return ok;
}

bool lks_read_length(lks_loader *loader, const lks_node *node, float *value) {
  double number;
  bool ok = lks_read_number(loader, node, 0, LURK_MAX_COORDINATE, &number);
  *value = (float)number;
  return ok;
}

bool lks_read_string(lks_loader *loader, const lks_node *node, const char **value) {
  *value = json_is_string(node->json) ? json_string_value(node->json) : "";
  return **value || lks_expected(loader, node, "some text in quotes");
}

bool lks_read_path(lks_loader *loader, const lks_node *node, const char **path) {
  const char *name;
  if (!lks_read_string(loader, node, &name)) return false;
  if (lks_has_lone_backslash(name)) return LKS_FAIL(loader, node, LKS_LONE_BACKSLASH);
  *path = lks_beside(loader, loader->scene->path, name);
  return *path != NULL;
}

static bool read_short_string(lks_loader *loader, const lks_node *node, size_t most,
                              const char **value) {
  return lks_read_string(loader, node, value) &&
         (strlen(*value) <= most ||
          LKS_FAIL(loader, node, "is longer than the limit of %zu bytes", most));
}

bool lks_read_name(lks_loader *loader, const lks_node *node, const char **value) {
  return read_short_string(loader, node, LURK_MAX_NAME, value);
}

bool lks_read_reason(lks_loader *loader, const lks_node *node, const char **value) {
  return read_short_string(loader, node, LURK_MAX_REASON, value);
}

bool lks_read_choice(lks_loader *loader, const lks_node *node, const char *const *names,
                     uint32_t *index) {
  const char *text = json_string_value(node->json);
  for (*index = 0; text && names[*index]; ++*index)
    if (strcmp(text, names[*index]) == 0) return true;
  *index = 0;
  lurk_message wanted = {""};
  for (size_t i = 0; names[i]; i++) {
    lurk_message before = wanted;
    const char *joint = names[i + 1] ? ", " : " or ";
    lks_say(&wanted, "%s%s\"%s\"", before.text, i ? joint : "", names[i]);
  }
  return lks_expected(loader, node, wanted.text);
}

bool lks_read_point(lks_loader *loader, const lks_node *node, lurk_vec3 *point) {
  bool is_3d = loader->settings.space == LURK_3D;
  size_t count = is_3d ? 3 : 2;
  float parts[3] = {0};
  *point = lurk_xy(0, 0);
  if (json_array_size(node->json) > 3)
    return lks_expected(loader, node,
                        is_3d ? "[x, y, z], with decimals written as 1.5"
                              : "[x, y], with decimals written as 1.5");
  if (json_array_size(node->json) != count)
    return lks_expected(loader, node,
                        is_3d ? "[x, y, z], as \"space\" is \"3d\""
                              : "[x, y], as \"space\" is \"2d\"");
  for (size_t i = 0; i < count; i++) {
    lks_node part = lks_item(node, i);
    if (!lks_read_coordinate(loader, &part, &parts[i])) return false;
  }
  *point = lurk_xyz(parts[0], parts[1], parts[2]);
  return true;
}

bool lks_read_points(lks_loader *loader, const lks_node *node, lurk_vec3 *points) {
  for (size_t i = 0; i < json_array_size(node->json); i++) {
    lks_node item = lks_item(node, i);
    if (!lks_read_point(loader, &item, &points[i])) return false;
  }
  return true;
}

bool lks_read_pair(lks_loader *loader, const lks_node *node, lurk_vec3 *a, lurk_vec3 *b) {
  lks_node first = lks_item(node, 0), second = lks_item(node, 1);
  return lks_check_list(loader, node, 2, 2, "points") && lks_read_point(loader, &first, a) &&
         lks_read_point(loader, &second, b);
}

bool lks_read_reference(lks_loader *loader, const lks_node *node, json_t *numbers, const char *what,
                        uint32_t *index) {
  const char *name;
  *index = 0;
  if (!lks_read_name(loader, node, &name)) return false;
  const json_t *number = json_object_get(numbers, name);
  if (json_is_null(number))
    return LKS_FAIL(loader, node, "more than one %s is named \"%.60s\"", what, name);
  *index = (uint32_t)json_integer_value(number);
  if (number) return true;
  lks_guess guess = {.written = name};
  lks_offer_keys(&guess, numbers);
  if (!guess.nearest) return LKS_FAIL(loader, node, "no %s is named \"%.60s\"", what, name);
  return LKS_FAIL(loader, node, "no %s is named \"%.60s\"; did you mean \"%.60s\"?", what, name,
                  guess.nearest);
}

bool lks_read_actor(lks_loader *loader, const lks_node *node, uint32_t *actor) {
  bool ok = lks_read_reference(loader, node, loader->scene->actor_numbers, "actor", actor);
  *actor += ok;
  return ok;
}

bool lks_read_actor_id(lks_loader *loader, const lks_node *node, lurk_id *id) {
  uint32_t number;
  *id = LURK_NONE;
  if (!lks_read_actor(loader, node, &number)) return false;
  const lurk_scene_actor *actor = &loader->scene->actors[number - 1];
  *id = actor->id;
  return !actor->is_spawned ||
         LKS_FAIL(loader, node, "\"%.60s\" is not there until the script spawns it", actor->name);
}
