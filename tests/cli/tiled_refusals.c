// Broken and hostile Tiled maps. Each is refused with its file, its line and its cause.
#include "tiled_maps.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define LAYER(data) XML_MAP "<layer name='L' width='3' height='2'>\n" data "</layer></map>"
#define OBJECTS(objects) XML_MAP "<objectgroup>\n" objects "</objectgroup></map>"
#define JSON_LAYER(data)                                                                           \
  JSON_MAP "'layers':[{'type':'tilelayer','name':'L','width':3,'height':2," data "}]}"

static void assert_all_refused(const char *const cases[][2], size_t count) {
  for (size_t i = 0; i < count; i++) assert_map_refused(cases[i][0], cases[i][1]);
}

static void write_repeated(const char *path, const char *head, const char *part, size_t count,
                           const char *tail) {
  char *text = malloc(strlen(head) + count * strlen(part) + strlen(tail) + 1);
  if (!text) abort();
  char *end = stpcpy(text, head);
  while (count--) end = stpcpy(end, part);
  stpcpy(end, tail);
  write_file(path, text);
  free(text);
}

static void broken_text_is_refused(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {" \n", "map: is empty"},
      {"type octile", "map: is neither"},
      {"<html/>", "map:1: is not Tiled"},
      {"<tileset/>", "map:1: expected a Tiled map, but it holds a 'tileset'"},
      {XML_MAP, "map:3: bad XML: it is cut short"},
      {XML_MAP "<group></map>", "map:3: bad XML: mismatched tag"},
      {JSON_LAYER("'data':[5,\n5,\n5,5,5,5\n],\n?"), "map:7: bad JSON"},
      {JSON_LAYER("'width':3"), "map:3: bad JSON: duplicate"},
      {JSON_MAP "'layers':[7]}", "'layers' must be a list of objects"},
      {OBJECTS("<object name='o' x='1,5'/>"), "map:4: object 'o': 'x' must be a number"},
      {OBJECTS("<object width='' height='8'/>"), "'width' must be a number"},
      {JSON_MAP "'layers':[{'type':'objectgroup','objects':[{'width':null,'height':8}]}]}",
       "'width' must be a number"},
      {JSON_MAP "'layers':[{'type':'objectgroup','objects':[{'polygon':[{'x':null,'y':8}]}]}]}",
       "'x' must be a number"},
      {OBJECTS("<object y='nan'/>"), "'y' must be a number"},
      {OBJECTS("<object>\n<polygon points='0,0 1'/></object>"), "map:5: object: expected a point"},
      {LAYER("<data encoding='csv'>5,5,5,5,5</data>"),
       "map:4: layer 'L': the data has 5 cells, but 3 x 2 needs 6"},
      {LAYER("<data><tile/><tile/><tile/><tile/><tile/><tile/><tile/></data>"), "has 7 cells"},
      {LAYER("<data encoding='csv'>\n5,5,5,\n5,x,5</data>"),
       "map:6: layer 'L': 'x' is not a tile id"},
      {LAYER("<data encoding='csv'>5,5,5,5,5,4294967301</data>"), "'4294967301' is not a tile id"},
      {LAYER("<data encoding='hex'>5</data>"), "must be csv or base64, not 'hex'"},
      {LAYER("<data encoding='base64'>AAAA</data>"), "has 3 bytes, but 3 x 2 needs 24"},
      {LAYER("<data encoding='base64'>AA?A</data>"), "is not base64"},
      {LAYER("<data encoding='base64' compression='lz4'>AAAA</data>"), "zstd, not 'lz4'"},
      {JSON_LAYER("'data':[]"), "map: layer 'L': the data has 0 cells"},
      {JSON_LAYER("'data':[5,5,5,5,5,1\n2]"), "'1 2' is not a tile id"},
      {JSON_LAYER("'data':[5,5,5,5,5,5.5]"), "data[5] is not a tile id"},
  };
  assert_all_refused(cases, COUNT(cases));
}

static void a_missing_or_circular_file_is_named(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {XML_HEAD "<tileset firstgid='1' source='gone.tsx'/></map>",
       "map:2: cannot open the tileset 'gone.tsx'"},
      {OBJECTS("<object template='gone.tx'/>"),
       "map:4: object: cannot open the template 'gone.tx'"},
      {OBJECTS("<object template='lost.tx'/>"), "lost.tx:2: cannot open the tileset 'gone.tsx'"},
      {OBJECTS("<object template='bare.tx'/>"), "bare.tx:1: no tileset has the tile 1"},
      {OBJECTS("<object template='self.tx'/>"),
       "self.tx:1: object: a template may not refer to itself"},
      {XML_HEAD "<tileset firstgid='1' source='self.tsx'/></map>",
       "self.tsx:1: a tileset file may not refer to itself"},
      {XML_HEAD "<tileset firstgid='1' source='map'/></map>", "expected a Tiled tileset"},
      {OBJECTS("<object template='pipe'/>"), "the template 'pipe' is not a file"},
  };
  write_file("lost.tx",
             "<template>\n<tileset firstgid='1' source='gone.tsx'/><object gid='1'/></template>");
  write_file("bare.tx", "<template><object gid='1'/></template>");
  write_file("self.tx", "<template><object template='self.tx'/></template>");
  write_file("self.tsx", "<tileset source='self.tsx'/>");
  assert_int_equal(mkfifo("pipe", 0600), 0);
  assert_all_refused(cases, COUNT(cases));
}

static void a_tile_may_take_its_shape_from_a_template_of_itself(void **state) {
  (void)state;
  write_file(
      "a.tx",
      "<template><tileset firstgid='1' source='a.tsx'/><object gid='1' width='2'/></template>");
  write_file("a.tsx", "<tileset><tile id='0'><objectgroup><object "
                      "template='a.tx'/></objectgroup></tile></tileset>");
  const lks_tiled_map *map = map_of(OBJECTS("<object template='a.tx'/>"));
  assert_part(map, "layers/0/objects", "[{'gid':15,'width':2}]");
  assert_part(map, "tilesets/1/tiles/0/objectgroup/objects", "[{'width':2}]");
}

static void assert_packed_refused(const char *method, size_t size, size_t cut, const char *cause) {
  void *zeros = calloc(size, 1);
  if (!zeros) abort();
  char *data = pack_bytes(method, zeros, size), head[512];
  data[strlen(data) - cut] = 0;
  snprintf(head, sizeof head,
           XML_MAP "<layer width='3' height='2'><data encoding='base64' compression='%s'>", method);
  write_repeated("map", head, data, 1, "</data></layer></map>");
  assert_map_refused(NULL, cause);
  free(zeros);
  free(data);
}

static void compressed_data_must_have_the_length_of_its_layer(void **state) {
  (void)state;
  static const char *const methods[] = {"zlib", "gzip", "zstd"};
  for (size_t i = 0; i < COUNT(methods); i++) {
    assert_packed_refused(methods[i], 20, 0, "has 5 cells, but its size needs 6");
    assert_packed_refused(methods[i], 25, 0, "has more than the 6 cells");
    assert_packed_refused(methods[i], 4 << 20, 0, "has more than the 6 cells");
    assert_packed_refused(methods[i], 24, 8, "is corrupt or cut short");
  }
}

static void entities_and_absurd_sizes_are_refused(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"<!DOCTYPE map [<!ENTITY a 'x'><!ENTITY b '&a;&a;'>]><map class='&b;'/>",
       "map:1: a DOCTYPE may not declare entities"},
      {"<!DOCTYPE map [<!ENTITY a SYSTEM 'other.txt'>]><map>&a;</map>", "may not declare entities"},
      {"<map width='2000000000' tilewidth='8' tileheight='8'/>",
       "'width' must be from 0 to the limit"},
      {"<map tilewidth='0' tileheight='8'/>", "'tilewidth' must be from 1"},
      {OBJECTS("<object width='1e300'/>"), "within the limit of 1e12"},
      {XML_HEAD "<tileset firstgid='0'/></map>", "needs a 'firstgid' from 1"},
      {XML_MAP "<layer width='65536' height='65536'><data encoding='csv'>0</data></layer></map>",
       "the limit of 67,108,864 cells"},
      // The sum is refused before the first layer's data is looked at.
      {XML_MAP "<layer width='8000' height='8000'><data encoding='csv'>0</data></layer>\n"
               "<layer width='8000' height='8000'><data encoding='csv'>0</data></layer></map>",
       "map:4: layer: the map passes the limit"},
      {LAYER("<data encoding='csv'><chunk x='2147483647' width='1' height='1'>0</chunk></data>"),
       "a chunk reaches past the limit"},
  };
  assert_all_refused(cases, COUNT(cases));
}

static void deep_nesting_is_refused(void **state) {
  (void)state;
  char closing[65 * 8 + 8], *end = closing;
  for (int i = 0; i < 65; i++) end = stpcpy(end, "</group>");
  stpcpy(end, "</map>");
  write_repeated("map", XML_MAP, "<group>", 64, closing + 8);
  read_map("map");
  write_repeated("map", XML_MAP, "<group>", 65, closing);
  assert_map_refused(NULL, "groups are nested past the limit, a depth of 64");
  write_repeated("map", XML_MAP, "<a>", 100000, "");
  assert_map_refused(NULL, "map:3: nested past the limit, a depth of 256");
  write_repeated("map", JSON_MAP "'layers':", "[", 100000, "");
  assert_map_refused(NULL, "nested past the limit, a depth of 256");
}

static void multitudes_are_refused(void **state) {
  (void)state;
  write_repeated("map", XML_MAP "<objectgroup>", "<object/>", 1000000, "</objectgroup></map>");
  assert_map_refused(NULL, "the limit of 1,000,000 elements");
  write_repeated("map", JSON_MAP "'layers':[", "{},", 1000000, "{}]}");
  assert_map_refused(NULL, "the limit of 1,000,000 elements");
  write_repeated("map", JSON_MAP "'other':[", "0,0,0,0,0,", 1000000, "0]}");
  assert_map_refused(NULL, "the limit of 5,000,000 values");
  write_repeated("map", XML_MAP, "<tileset firstgid='1'/>", 10000, "</map>");
  assert_map_refused(NULL, "the limit of 10,000 tilesets and templates");
  write_repeated("map", XML_MAP "<objectgroup>", "<object template='a'/>", 200001,
                 "</objectgroup></map>");
  assert_map_refused(NULL, "the limit of 200,000 uses of templates");
  write_repeated("map", JSON_MAP "'layers':[{'objects':[", "{'template':'a'},", 200001, "{}]}]}");
  assert_map_refused(NULL, "the limit of 200,000 uses of templates");
  write_repeated("big.tx", "<template><object><polygon points='", "1,1 ", 10000,
                 "'/></object></template>");
  write_repeated("map", XML_MAP "<objectgroup>", "<object template='big.tx'/>", 100,
                 "</objectgroup></map>");
  assert_map_refused(NULL, "counting each use of 'big.tx', the map passes the limit");
}

static void a_map_saved_as_json_has_the_same_limits(void **state) {
  (void)state;
  write_repeated("map.json", "{'layers':[", "{},", 1000000, "{}],'tilewidth':8}");
  assert_refused("info map.json", 1, "the limit of 1,000,000 elements");
  write_file("scene.json", "{'kinds':{'tilewidth':{}} // 'tilewidth': 8\n}");
  output_of("info scene.json");
}

static size_t allocations_left;

static void *allocate_until_one_fails(size_t size) {
  return allocations_left-- ? malloc(size) : NULL;
}

static void any_part_of_the_tree_may_fail_to_be_allocated(void **state) {
  (void)state;
  write_file("a.tsx", "<tileset><tileoffset x='1'/><image width='8'/><tile "
                      "id='0'><objectgroup><object/></objectgroup></tile></tileset>");
  write_file("a.tx", "<template><tileset firstgid='1' source='a.tsx'/><object "
                     "gid='1'><properties><property name='a' type='list'><item type='int' "
                     "value='1'/></property></properties></object></template>");
  write_file("map", XML_MAP
             "<layer width='1' height='1'><data><tile gid='5'/></data></layer><objectgroup><object "
             "template='a.tx'><polygon points='0,1'/><properties><property name='b' "
             "type='class'/></properties></object></objectgroup></map>");
  json_t *whole = json_incref(read_map("map")->root);
  bool has_failed = true;
  size_t refusals = 0;
  for (size_t turn = 0; has_failed; turn++) {
    allocations_left = turn;
    json_set_alloc_funcs(allocate_until_one_fails, free);
    const lks_tiled_map *map = try_map("map");
    json_set_alloc_funcs(malloc, free);
    has_failed = allocations_left > turn;
    if (map) assert_true(json_equal(map->root, whole));
    if (!map) assert_contains(map_error(), "out of memory");
    refusals += !map;
  }
  json_decref(whole);
  assert_true(refusals > 20);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(broken_text_is_refused),
      cmocka_unit_test(a_missing_or_circular_file_is_named),
      cmocka_unit_test(a_tile_may_take_its_shape_from_a_template_of_itself),
      cmocka_unit_test(compressed_data_must_have_the_length_of_its_layer),
      cmocka_unit_test(entities_and_absurd_sizes_are_refused),
      cmocka_unit_test(deep_nesting_is_refused),
      cmocka_unit_test(any_part_of_the_tree_may_fail_to_be_allocated),
      cmocka_unit_test(multitudes_are_refused),
      cmocka_unit_test(a_map_saved_as_json_has_the_same_limits),
  };
  return RUN_TESTS(tests);
}
