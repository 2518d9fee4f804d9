// The schema and the loader agree on the keys of every object, and on ranges and defaults.
#include "harness.h"

#include <lurk/scene.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ACTOR(keys) "{'actors': [{'kind': 'guard', " keys "}]}"
#define ENTRY(keys)                                                                                \
  "{'actors': [{'name': 'a', 'kind': 'guard'}], 'solids': [{'name': 'a', 'box': [[0, 0], [1, "     \
  "1]]}], 'lamps': [{'name': 'a', 'at': [0, 0]}], 'smoke': [{'name': 'a', 'box': [[0, 0], [1, "    \
  "1]]}], 'evidence': [{'name': 'a', 'at': [0, 0]}], 'script': [{'time': 0, 'note': 'n', " keys    \
  "}]}"

// For each sort of object, a sound scene in which one has the key "@".
static const char *const homes[][2] = {
    {"scene", "{'@': 0}"},
    {"solid", "{'solids': [{'box': [[0, 0], [1, 1]], '@': 0}]}"},
    {"turn", "{'space': '3d', 'solids': [{'box': [[0, 0, 0], [1, 1, 1]], 'rotation': {'axis': [1, "
             "0, 0], 'degrees': 1, '@': 0}}]}"},
    {"lamp", "{'lamps': [{'at': [0, 0], '@': 0}]}"},
    {"smoke", "{'smoke': [{'circle': [0, 0], 'radius': 1, '@': 0}]}"},
    {"trace", "{'evidence': [{'at': [0, 0], '@': 0}]}"},
    {"attitude", "{'attitudes': [{'team': 1, 'other': 2, 'attitude': 'neutral', '@': 0}]}"},
    {"link", "{'links': [{'from': [0, 0], 'to': [1, 0], 'waits': true, '@': 0}]}"},
    {"navmesh", "{'navmesh': {'file': 'a.obj', '@': 0}}"},
    {"bake", "{'bake': {'@': 0}}"},
    {"kind", "{'kinds': {'k': {'kind': 'guard', '@': 0}}}"},
    {"actor", ACTOR("'@': 0")},
    {"sight", ACTOR("'sight': {'@': 0}")},
    {"hearing", ACTOR("'hearing': {'@': 0}")},
    {"touch", ACTOR("'touch': {'@': 0}")},
    {"view", ACTOR("'view': {'@': 0}")},
    {"awareness", ACTOR("'awareness': {'@': 0}")},
    {"vigilance", ACTOR("'vigilance': {'@': 0}")},
    {"attack", ACTOR("'attack': {'@': 0}")},
    {"angel", ACTOR("'angel': {'@': 0}")},
    {"search", ACTOR("'search': {'@': 0}")},
    {"stop", ACTOR("'patrol': [{'at': [0, 0], '@': 0}]")},
    {"rule", ACTOR("'rules': [{'from': 'any', 'to': 'idle', 'when': 'done', '@': 0}]")},
    {"removed_rule", ACTOR("'remove_rules': [{'to': 'idle', '@': 0}]")},
    {"spawn", ENTRY("'spawn': {'kind': 'guard', '@': 0}")},
    {"unwatched", ENTRY("'spawn': {'unwatched': {'from': 'a', '@': 0}}")},
    {"call", ENTRY("'actor': 'a', 'call': {'@': 0}")},
    {"actor_entry", ENTRY("'actor': 'a', '@': 0")},
    {"solid_entry", ENTRY("'solid': 'a', '@': 0")},
    {"lamp_entry", ENTRY("'lamp': 'a', '@': 0")},
    {"smoke_entry", ENTRY("'smoke': 'a', '@': 0")},
    {"evidence_entry", ENTRY("'evidence': 'a', '@': 0")},
    {"world_entry", ENTRY("'@': 0")},
};

static json_t *schema;

static json_t *properties_of(const char *name) {
  json_t *object = strcmp(name, "scene") == 0
                       ? schema
                       : json_object_get(json_object_get(schema, "definitions"), name);
  return json_object_get(object, "properties");
}

// The object with the key "@", which loses it.
// NOLINTNEXTLINE(misc-no-recursion): the homes nest only a few deep.
static json_t *find_mark(json_t *json) {
  if (json_is_object(json) && json_object_del(json, "@") == 0) return json;
  json_t *found = NULL;
  for (void *at = json_object_iter(json); at && !found; at = json_object_iter_next(json, at))
    found = find_mark(json_object_iter_value(at));
  for (size_t i = 0; i < json_array_size(json) && !found; i++)
    found = find_mark(json_array_get(json, i));
  return found;
}

// The loader's error once the key has the value, which is released. It is empty if the scene loads.
static lurk_message refusal(size_t home, const char *key, json_t *value) {
  char text[1024];
  snprintf(text, sizeof text, "%s", homes[home][1]);
  for (char *c = strchr(text, '\''); c; c = strchr(c, '\'')) *c = '"';
  json_t *root = json_loads(text, 0, NULL);
  assert_int_equal(json_object_set_new(find_mark(root), key, value), 0);
  remove("scene.json"); // Overwriting it would make some file systems wait for the disk.
  assert_int_equal(json_dump_file(root, "scene.json", 0), 0);
  json_decref(root);
  lurk_scene *scene;
  lurk_message error = {""};
  lurk_load_scene("scene.json", NULL, &scene, &error);
  lurk_destroy_scene(scene);
  return error;
}

static void every_object_of_the_schema_is_tried(void **state) {
  (void)state;
  json_t *definitions = json_object_get(schema, "definitions");
  for (void *at = json_object_iter(definitions); at; at = json_object_iter_next(definitions, at)) {
    const char *name = json_object_iter_key(at);
    bool is_tried = !properties_of(name);
    for (size_t i = 0; i < COUNT(homes); i++) is_tried |= strcmp(homes[i][0], name) == 0;
    if (!is_tried) fail_msg("add \"%s\" to the homes", name);
  }
}

// Every key of the schema and every field of a def, as the keys of an object.
static json_t *all_words(void) {
  json_t *words = json_object();
  for (size_t i = 0; i < COUNT(homes); i++)
    assert_int_equal(json_object_update(words, properties_of(homes[i][0])), 0);
  for (lurk_def_type type = 0; lurk_def_name(type); type++)
    for (uint32_t i = 0; lurk_get_field(type, i); i++)
      json_object_set_new(words, lurk_get_field(type, i)->name, json_null());
  return words;
}

// No key takes this value, so one that is read at all gives an error.
static json_t *nonsense(void) { return json_pack("[[[[n]]]]"); }

static void the_loader_reads_the_keys_of_the_schema_and_no_others(void **state) {
  (void)state;
  json_t *words = all_words();
  for (size_t i = 0; i < COUNT(homes); i++) {
    for (void *at = json_object_iter(words); at; at = json_object_iter_next(words, at)) {
      const char *key = json_object_iter_key(at);
      lurk_message error = refusal(i, key, nonsense());
      bool is_listed = json_object_get(properties_of(homes[i][0]), key) != NULL;
      bool is_unknown = strstr(error.text, "unknown key") != NULL;
      // In a script, a key of another sort of entry has errors of its own.
      bool is_astray =
          strstr(homes[i][0], "_entry") && (json_object_get(properties_of("actor_entry"), key) ||
                                            json_object_get(properties_of("solid_entry"), key) ||
                                            json_object_get(properties_of("world_entry"), key) ||
                                            properties_of(key) || strcmp(key, "evidence") == 0);
      if (!*error.text || (is_listed ? is_unknown : !is_unknown && !is_astray))
        fail_msg("%s.%s is %sin the schema, but: <%s>", homes[i][0], key, is_listed ? "" : "not ",
                 error.text);
    }
  }
  json_decref(words);
}

static void check_limit(size_t home, const char *key, const json_t *limit, double outwards) {
  if (!limit) return;
  double end = json_number_value(limit);
  double beyond =
      end + outwards * (end == floor(end) ? fmax(1, fabs(end) * 1e-6) : fabs(end) * 1e-6);
  lurk_message error = refusal(home, key, json_real(beyond));
  if (!*error.text) fail_msg("%s.%s takes %g", homes[home][0], key, beyond);
  // It may be refused for how it goes with other keys, but not for its range.
  error = refusal(home, key, json_real(end));
  if (strstr(error.text, "number from")) fail_msg("%s.%s: %s", homes[home][0], key, error.text);
}

static void ranges_defaults_and_choices_are_the_loaders(void **state) {
  (void)state;
  for (size_t i = 0; i < COUNT(homes); i++) {
    json_t *properties = properties_of(homes[i][0]);
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at)) {
      const char *key = json_object_iter_key(at);
      json_t *about = json_object_iter_value(at), *initial = json_object_get(about, "default");
      json_t *choices = json_object_get(about, "enum");
      assert_true(json_string_length(json_object_get(about, "description")) > 0);
      check_limit(i, key, json_object_get(about, "minimum"), -1);
      check_limit(i, key, json_object_get(about, "maximum"), 1);
      for (size_t k = 0; k < json_array_size(choices); k++)
        assert_string_equal(refusal(i, key, json_incref(json_array_get(choices, k))).text, "");
      if (!initial) continue;
      lurk_message error = refusal(i, key, json_incref(initial));
      if (!strstr(error.text, "does not apply")) assert_string_equal(error.text, "");
    }
  }
}

static void a_short_buffer_gets_the_start_of_the_schema(void **state) {
  (void)state;
  char text[8] = "-------";
  uint32_t count;
  assert_int_equal(lurk_write_scene_schema(text, 6, &count), LURK_OK);
  assert_string_equal(text, "{\n \"$s-");
  assert_int_equal(count + 1, strlen(output_of("schema")));
  assert_int_equal(lurk_write_scene_schema(NULL, 1, &count), LURK_ERROR_ARGUMENT);
}

static int read_schema(void **state) {
  if (enter_scratch_folder(state) != 0) return -1;
  schema = json_loads(output_of("schema"), JSON_REJECT_DUPLICATES, NULL);
  return schema ? 0 : -1;
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_object_of_the_schema_is_tried),
      cmocka_unit_test(the_loader_reads_the_keys_of_the_schema_and_no_others),
      cmocka_unit_test(ranges_defaults_and_choices_are_the_loaders),
      cmocka_unit_test(a_short_buffer_gets_the_start_of_the_schema),
  };
  int failures = cmocka_run_group_tests(tests, read_schema, leave_scratch_folder);
  json_decref(schema);
  return failures;
}
