// What lurk/scene.h promises a game, beyond what the program shows.
#include "harness.h"

#include <lurk/lurk.h>
#include <lurk/scene.h>
#include <stdlib.h>
#include <string.h>

static lurk_scene *load(const char *text, const lurk_world_def *host) {
  write_file("scene.json", text);
  lurk_scene *scene;
  lurk_message error;
  lurk_scene_def def = lurk_default_scene();
  def.world = host;
  if (lurk_load_scene("scene.json", &def, &scene, &error) != LURK_OK) fail_msg("%s", error.text);
  return scene;
}

static void a_failed_load_gives_no_scene_and_a_status_for_its_cause(void **state) {
  (void)state;
  lurk_scene *loaded = load("{}", NULL), *scene = loaded;
  assert_int_equal(lurk_load_scene("absent.json", NULL, &scene, NULL), LURK_ERROR_ARGUMENT);
  assert_null(scene);
  write_file("far.tmj", "{'type': 'map', 'orientation': 'orthogonal', 'width': 9000, 'height': 1, "
                        "'tilewidth': 1000, 'tileheight': 1000, 'tilesets': [], 'layers': []}");
  assert_int_equal(lurk_load_scene("far.tmj", NULL, &scene, NULL), LURK_ERROR_LIMIT);
  assert_int_equal(lurk_load_scene(NULL, NULL, &scene, NULL), LURK_ERROR_ARGUMENT);
  const lurk_world_def unstamped = {0};
  lurk_scene_def def = {0};
  assert_int_equal(lurk_load_scene("scene.json", &def, &scene, NULL), LURK_ERROR_ARGUMENT);
  def = lurk_default_scene();
  def.world = &unstamped;
  assert_int_equal(lurk_load_scene("scene.json", &def, &scene, NULL), LURK_ERROR_ARGUMENT);
  lurk_destroy_scene(loaded);
}

static void text_in_memory_loads_as_the_file_that_it_is_named_for(void **state) {
  (void)state;
  write_file("room.map", "type octile\nheight 1\nwidth 3\nmap\n.@.\n");
  static const char text[] = "\xEF\xBB\xBF{\"level\": \"room.map\", \"rate\": 20,} // Cut here.}";
  lurk_scene *scene;
  lurk_scene_info info;
  lurk_message error;
  lurk_scene_def def = lurk_default_scene();
  def.text = text;
  def.text_size = sizeof text - 1;
  assert_int_equal(lurk_load_scene("absent.tmx", &def, &scene, &error), LURK_OK);
  lurk_get_scene(scene, &info);
  assert_true(info.rate == 20 && info.solid_count == 1);
  lurk_destroy_scene(scene);
  static const struct {
    const char *text;
    uint32_t length;
    const char *says;
  } refused[] = {{"{\n}", 2, "a.json:2: bad JSON"},
                 {"{}", 3, "a.json: holds a zero byte"},
                 {"{}", 0, "a.json: is empty"},
                 {NULL, 2, "text is null"}};
  for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
    def.text = refused[i].text;
    def.text_size = refused[i].length;
    assert_int_equal(lurk_load_scene("a.json", &def, &scene, &error), LURK_ERROR_ARGUMENT);
    assert_null(scene);
    assert_non_null(strstr(error.text, refused[i].says));
  }
}

static void a_failed_call_leaves_its_message_with_the_scene(void **state) {
  (void)state;
  lurk_scene *scene = load("{'actors': [{'name': 'ada', 'at': [0, 0]}]}", NULL);
  assert_string_equal(lurk_get_scene_error(scene), "");
  assert_int_equal(lurk_find_scene_actor(scene, "adda", NULL), LURK_ERROR_ID);
  assert_non_null(strstr(lurk_get_scene_error(scene), "did you mean \"ada\""));
  assert_int_equal(lurk_check_scene(scene, NULL, 0, NULL), LURK_ERROR_ARGUMENT);
  assert_non_null(strstr(lurk_get_scene_error(scene), "null"));
  assert_int_equal(lurk_step_scene(NULL), LURK_ERROR_ARGUMENT);
  assert_string_equal(lurk_get_scene_error(NULL), "scene is null");
  assert_int_equal(lurk_destroy_scene(scene), LURK_OK);
}

static void destroy_own_scene(void *context, lurk_world *world, const lurk_gather_batch *batch) {
  (void)world;
  (void)batch;
  assert_int_equal(lurk_destroy_scene(context), LURK_ERROR_BUSY);
}

static void a_hook_cannot_destroy_the_scene_that_runs_it(void **state) {
  (void)state;
  lurk_scene *scene = load("{'actors': [{'name': 'ada', 'at': [0, 0], 'sight': {}}]}", NULL);
  lurk_set_gatherer(lurk_get_scene_world(scene), destroy_own_scene, scene);
  assert_int_equal(lurk_step_scene(scene), LURK_OK);
  assert_non_null(strstr(lurk_get_scene_error(scene), "scene.json"));
  assert_int_equal(lurk_destroy_scene(scene), LURK_OK);
}

static void the_hosts_settings_hold_unless_the_file_gives_them(void **state) {
  (void)state;
  lurk_world_def host = lurk_default_world(), used;
  host.simd = LURK_SIMD_SCALAR;
  host.units_per_metre = 32;
  host.blocking_layers = 1;
  lurk_scene *scene = load("{'blocking_layers': 6}", &host);
  assert_int_equal(lurk_get_world(lurk_get_scene_world(scene), &used), LURK_OK);
  assert_int_equal(used.simd, LURK_SIMD_SCALAR);
  assert_true(used.units_per_metre == 32);
  assert_int_equal(used.blocking_layers, 6);
  lurk_destroy_scene(scene);
}

static void the_script_passes_over_an_actor_that_the_game_removed(void **state) {
  (void)state;
  lurk_scene *scene =
      load("{'actors': [{'name': 'a'}], 'script': [{'time': 0, 'actor': 'a', 'team': 1}]}", NULL);
  lurk_id id;
  assert_int_equal(lurk_find_scene_actor(scene, "a", &id), LURK_OK);
  assert_int_equal(lurk_remove_actor(lurk_get_scene_world(scene), id), LURK_OK);
  assert_int_equal(lurk_step_scene(scene), LURK_OK);
  lurk_scene_actor actor = {0};
  assert_true(lurk_get_scene_actor(scene, 0, &actor));
  assert_string_equal(actor.name, "a");
  assert_false(lurk_get_scene_actor(scene, 1, &actor));
  lurk_destroy_scene(scene);
}

static void a_result_is_cut_to_the_size_of_the_callers_struct(void **state) {
  (void)state;
  lurk_scene *scene = load("{'rate': 30, 'seconds': 2}", NULL);
  lurk_scene_info info = {.seconds = -1};
  assert_true(lurk_get_scene_sized(scene, &info, offsetof(lurk_scene_info, seconds)));
  assert_true(info.rate == 30 && info.seconds == -1);
  lurk_destroy_scene(scene);
}

static uint32_t count_navmeshes(const lurk_scene *scene) {
  lurk_scene_info info = {0};
  assert_true(lurk_get_scene(scene, &info));
  return info.navmesh_count;
}

static void navmeshes_are_baked_only_when_needed_and_once_for_each_size(void **state) {
  (void)state;
  lurk_scene *scene = load("{'bounds': [[-5, -5], [5, 5]], 'actors': [{'radius': 2},"
                           " {'kind': 'patroller', 'radius': 0.5}]}",
                           NULL);
  assert_int_equal(count_navmeshes(scene), 0);
  assert_int_equal(lurk_step_scene(scene), LURK_OK);
  lurk_scene_navmesh first = {0};
  assert_true(lurk_get_scene_navmesh(scene, 0, &first));
  lurk_id id;
  assert_int_equal(lurk_make_scene_navmesh(scene, 0.5F, 9, &id), LURK_OK);
  assert_int_equal(id, first.id);
  assert_int_equal(count_navmeshes(scene), 1);
  assert_int_equal(lurk_make_scene_navmesh(scene, 0.25F, 9, NULL), LURK_OK);
  assert_int_equal(lurk_make_scene_navmesh(scene, -1, 9, &id), LURK_ERROR_ARGUMENT);
  assert_int_equal(count_navmeshes(scene), 2);
  lurk_destroy_scene(scene);
}

static void a_solid_is_movable_if_it_is_a_door_or_the_script_changes_it(void **state) {
  (void)state;
  lurk_scene *scene = load("{'solids': [{'name': 'noted', 'segment': [[0, 0], [1, 0]]},"
                           " {'name': 'pinned', 'segment': [[0, 0], [1, 0]], 'movable': false},"
                           " {'segment': [[0, 0], [1, 0]], 'door': true},"
                           " {'name': 'moved', 'segment': [[0, 0], [1, 0]]}],"
                           " 'script': [{'time': 1, 'solid': 'noted', 'note': 'A wall.'},"
                           " {'time': 1, 'solid': 'pinned', 'enabled': false},"
                           " {'time': 1, 'solid': 'moved', 'rotation': 5}]}",
                           NULL);
  for (uint32_t i = 0; i < 4; i++) {
    lurk_scene_solid listed = {0};
    lurk_solid_info solid;
    assert_true(lurk_get_scene_solid(scene, i, &listed));
    assert_int_equal(lurk_get_solid(lurk_get_scene_world(scene), listed.id, &solid), LURK_OK);
    assert_int_equal(solid.movable, i >= 2);
  }
  lurk_destroy_scene(scene);
}

static const char *kind_of(lurk_scene *scene, const char *actor) {
  lurk_id id;
  assert_int_equal(lurk_find_scene_actor(scene, actor, &id), LURK_OK);
  lurk_world *world = lurk_get_scene_world(scene);
  return lurk_get_kind_name(world, lurk_get_kind(world, id));
}

static void actors_share_their_kind_unless_they_change_its_brain(void **state) {
  (void)state;
  lurk_scene *scene = load(
      "{'kinds': {'dog': {'kind': 'guard', 'speed': 7}}, 'actors': [{'name': 'a', 'kind': 'dog'},"
      " {'name': 'b', 'kind': 'dog', 'health': 5, 'sight': {'fov': 9}, 'patrol': [[1, 1]]},"
      " {'name': 'c', 'kind': 'dog', 'attack': {'reach': 3}}, {'name': 'd', 'kind': 'melee'}]}",
      NULL);
  assert_string_equal(kind_of(scene, "a"), "dog");
  assert_string_equal(kind_of(scene, "b"), "dog");
  assert_string_equal(kind_of(scene, "c"), "dog/c");
  assert_string_equal(kind_of(scene, "d"), "melee");
  lurk_world *world = lurk_get_scene_world(scene);
  lurk_actor_def body = lurk_default_actor(world);
  assert_int_equal(lurk_get_settings(world, lurk_find_kind(world, "dog"), &body), LURK_OK);
  assert_true(body.speed == 7);
  lurk_scene_kind kind = {0};
  assert_true(lurk_get_scene_kind(scene, 0, &kind));
  assert_int_equal(kind.actor_count, 2);
  assert_false(lurk_get_scene_kind(scene, 3, &kind));
  lurk_destroy_scene(scene);
}

static void long_names_that_differ_only_at_the_end_get_kinds_of_their_own(void **state) {
  (void)state;
  char names[2][LURK_MAX_NAME + 1] = {"", ""}, text[1024];
  memset(names[0], 'a', LURK_MAX_NAME);
  memset(names[1], 'a', LURK_MAX_NAME - 1);
  snprintf(text, sizeof text,
           "{'actors': [{'name': '%s', 'kind': 'guard', 'wait': 1},"
           " {'name': '%s', 'kind': 'guard', 'wait': 2}]}",
           names[0], names[1]);
  lurk_scene *scene = load(text, NULL);
  assert_string_not_equal(kind_of(scene, names[0]), kind_of(scene, names[1]));
  lurk_destroy_scene(scene);
}

// `context` counts down to the one allocation that fails.
static void *allocate_but_once(void *context, size_t size) {
  return (*(long *)context)-- == 0 ? NULL : malloc(size);
}

static void release(void *context, void *memory, size_t size) {
  (void)context;
  (void)size;
  free(memory);
}

static void the_tick_keeps_to_the_worlds_time_whichever_allocation_fails(void **state) {
  (void)state;
  long left = -1;
  lurk_world_def host = lurk_default_world();
  host.allocate = allocate_but_once;
  host.release = release;
  host.context = &left;
  uint32_t counted_failures = 0;
  for (long failing = 0; left < 0; failing++) {
    lurk_scene *scene =
        load("{'rate': 4, 'actors': [{'team': 2, 'at': [1, 0]}], 'script': [{'time':"
             " 0.5, 'spawn': {'kind': 'melee', 'team': 1, 'count': 20}}]}",
             &host);
    lurk_world *world = lurk_get_scene_world(scene);
    lurk_scene_info info = {0};
    size_t spawned = 0;
    for (left = failing; info.tick < 6;) {
      uint64_t before = info.tick;
      lurk_status status = lurk_step_scene(scene);
      assert_true(status == LURK_OK || status == LURK_ERROR_MEMORY);
      assert_true(lurk_get_scene(scene, &info) && (double)info.tick == 4 * lurk_get_time(world));
      counted_failures += status != LURK_OK && info.tick > before;
      lurk_event event;
      for (uint32_t i = 0; info.tick > before && lurk_get_events(world, i, &event, 1); i++)
        spawned += event.type == LURK_EVENT_SPAWNED;
    }
    assert_int_equal(spawned, 20);
    lurk_destroy_scene(scene);
  }
  assert_true(counted_failures > 0);
}

static const char saved_scene[] =
    "{'bounds': [[0, 0], [20, 10]], 'solids': [{'box': [[9, 0], [10, 10]]}],"
    " 'links': [{'from': [8, 5], 'to': [11, 5], 'waits': true}],"
    " 'actors': [{'name': 'a', 'at': [7, 5]}],"
    " 'script': [{'time': 0, 'actor': 'a', 'go_to': [15, 5]}, {'time': 1, 'note': 'hello'},"
    "  {'time': 1, 'spawn': {'kind': 'guard', 'at': [2, 2]}}, {'time': 2, 'actor': 'a', 'remove': "
    "true}]}";

static uint64_t hash_after(lurk_scene *scene, int ticks) {
  for (int i = 0; i < ticks; i++) assert_int_equal(lurk_step_scene(scene), LURK_OK);
  uint64_t hash;
  assert_int_equal(lurk_get_scene_hash(scene, &hash), LURK_OK);
  return hash;
}

static void a_scene_rolls_back_in_place(void **state) {
  (void)state;
  static char bytes[1 << 16];
  uint32_t size;
  lurk_scene *scene = load(saved_scene, NULL);
  uint64_t then = hash_after(scene, 40);
  assert_int_equal(lurk_save_scene(scene, bytes, sizeof bytes, &size), LURK_OK);
  uint64_t soon = hash_after(scene, 70), later = hash_after(scene, 70);
  assert_int_equal(lurk_restore_scene(scene, bytes, size - 1, true), LURK_ERROR_ARGUMENT);
  assert_true(hash_after(scene, 0) == later);
  assert_int_equal(lurk_restore_scene(scene, bytes, size, true), LURK_OK);
  assert_null(lurk_get_scene_mismatch(scene, 0));
  assert_true(hash_after(scene, 0) == then);
  hash_after(scene, 21);
  assert_string_equal(lurk_get_scene_note(scene, 0), "hello");
  assert_true(hash_after(scene, 49) == soon);
  assert_true(hash_after(scene, 70) == later);
  lurk_destroy_scene(scene);
}

// The world puts a sound checksum on whatever note it is given.
static lurk_status restore_with_note(const char *sound, uint32_t size, const char *note,
                                     uint32_t length) {
  static char bytes[1 << 16];
  lurk_scene *scene = load(saved_scene, NULL);
  assert_int_equal(lurk_restore_scene(scene, sound, size, true), LURK_OK);
  assert_int_equal(
      lurk_save_snapshot(lurk_get_scene_world(scene), note, length, bytes, sizeof bytes, &size),
      LURK_OK);
  lurk_status status = lurk_restore_scene(scene, bytes, size, false);
  hash_after(scene, 30);
  lurk_destroy_scene(scene);
  return status;
}

static void a_damaged_record_of_the_scene_is_refused_or_harmless(void **state) {
  (void)state;
  static char bytes[1 << 16], note[1 << 10];
  uint32_t size, length;
  const void *sound;
  lurk_scene *scene = load(saved_scene, NULL);
  hash_after(scene, 40);
  assert_int_equal(lurk_save_scene(scene, bytes, sizeof bytes, &size), LURK_OK);
  lurk_destroy_scene(scene);
  assert_int_equal(lurk_find_snapshot_note(bytes, size, &sound, &length, NULL), LURK_OK);
  assert_true(length <= sizeof note);
  memcpy(note, sound, length);
  assert_int_equal(restore_with_note(bytes, size, note, length), LURK_OK);
  for (uint32_t i = 0; i < length; i++) {
    assert_int_equal(restore_with_note(bytes, size, note, i), LURK_ERROR_ARGUMENT);
    note[i] ^= 0x41;
    restore_with_note(bytes, size, note, length);
    note[i] ^= 0x41;
  }
  note[sizeof "lurk scene"]++;
  assert_int_equal(restore_with_note(bytes, size, note, length), LURK_ERROR_UNSUPPORTED);
}

static void a_person_takes_over_the_deeds_that_are_by_an_actor(void **state) {
  (void)state;
  write_file("scene.json", "{'lamps': [{'name': 'porch', 'at': [0, 0]}], 'actors': [{'name': "
                           "'p'}], 'script': [{'time': 0, 'lamp': 'porch', 'enabled': false, 'by': "
                           "'p'}, {'time': 0, 'lamp': 'porch', 'range': 3}]}");
  lurk_scene *scene;
  lurk_id player;
  lurk_scene_prop prop;
  lurk_lamp_def lamp;
  assert_int_equal(lurk_load_scene("scene.json", NULL, &scene, NULL), LURK_OK);
  assert_int_equal(lurk_find_scene_actor(scene, "p", &player), LURK_OK);
  assert_int_equal(lurk_take_over_scene_actor(scene, player), LURK_OK);
  assert_int_equal(lurk_step_scene(scene), LURK_OK);
  assert_false(lurk_get_scene_prop(scene, 1, &prop));
  assert_true(lurk_get_scene_prop(scene, 0, &prop));
  assert_string_equal(prop.name, "porch");
  assert_int_equal(lurk_get_lamp(lurk_get_scene_world(scene), prop.id, &lamp), LURK_OK);
  assert_true(lamp.enabled && lamp.range == 3);
  lurk_destroy_scene(scene);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_failed_load_gives_no_scene_and_a_status_for_its_cause),
      cmocka_unit_test(text_in_memory_loads_as_the_file_that_it_is_named_for),
      cmocka_unit_test(a_failed_call_leaves_its_message_with_the_scene),
      cmocka_unit_test(a_hook_cannot_destroy_the_scene_that_runs_it),
      cmocka_unit_test(the_hosts_settings_hold_unless_the_file_gives_them),
      cmocka_unit_test(the_script_passes_over_an_actor_that_the_game_removed),
      cmocka_unit_test(a_result_is_cut_to_the_size_of_the_callers_struct),
      cmocka_unit_test(navmeshes_are_baked_only_when_needed_and_once_for_each_size),
      cmocka_unit_test(actors_share_their_kind_unless_they_change_its_brain),
      cmocka_unit_test(long_names_that_differ_only_at_the_end_get_kinds_of_their_own),
      cmocka_unit_test(the_tick_keeps_to_the_worlds_time_whichever_allocation_fails),
      cmocka_unit_test(a_solid_is_movable_if_it_is_a_door_or_the_script_changes_it),
      cmocka_unit_test(a_scene_rolls_back_in_place),
      cmocka_unit_test(a_damaged_record_of_the_scene_is_refused_or_harmless),
      cmocka_unit_test(a_person_takes_over_the_deeds_that_are_by_an_actor),
  };
  return RUN_TESTS(tests);
}
