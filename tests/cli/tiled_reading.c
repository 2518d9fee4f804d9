// Tiled's formats, against trees worked out from its format reference.
#include "tiled_maps.h"

#include <ftw.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const uint32_t cells[] = {5, 0, 0x80000006, 300, 0xF000000E, 0};
static const uint8_t cell_bytes[24] = {5, 0,    0,  0, 0, 0, 0,  0, 6, 0,
                                       0, 0x80, 44, 1, 0, 0, 14, 0, 0, 0xF0};

static void assert_chunk(const lks_tiled_map *map, size_t index, int32_t x, int32_t y) {
  assert_true(index < map->chunks.count);
  const lks_chunk *chunk = (const lks_chunk *)map->chunks.items + index;
  assert_true(chunk->x == x && chunk->y == y && chunk->columns == 3 && chunk->rows == 2);
  assert_memory_equal(chunk->cells, cells, sizeof cells);
}

static void assert_cells(const char *text) {
  const lks_tiled_map *map = map_of(text);
  assert_part(map, "layers", "[{'type':'tilelayer','chunks':[0]}]");
  assert_chunk(map, 0, 0, 0);
}

#define XML_LAYER(data) XML_MAP "<layer width='3' height='2'>" data "</layer></map>"
#define JSON_LAYER(data) JSON_MAP "'layers':[{'type':'tilelayer','width':3,'height':2," data "}]}"

static void every_encoding_gives_the_same_cells(void **state) {
  (void)state;
  assert_cells(
      XML_LAYER("<data encoding='csv'>\r\n5,0,2147483654,\r\n300, 4026531854,0\r\n</data>"));
  assert_cells(XML_LAYER("<data>\n<tile gid='5'/> <tile/><tile gid='2147483654'/><tile gid='300'/>"
                         "<tile gid='4026531854'/>\n</data>"));
  assert_cells(JSON_LAYER("'data' : [ 5, 0, 2147483654,\r\n 300,4026531854,0\n]"));
  assert_cells(JSON_LAYER("'data':[5.0,0,-2147483642,3e2,4026531854,2147483648]"));
  static const char *const methods[] = {"", "zlib", "gzip", "zstd"};
  for (size_t i = 0; i < COUNT(methods); i++) {
    char text[1024], *data = pack_bytes(methods[i], cell_bytes, sizeof cell_bytes);
    snprintf(text, sizeof text,
             XML_LAYER("<data encoding='base64' compression='%s'>\n %s\n</data>"), methods[i],
             data);
    assert_cells(text);
    snprintf(text, sizeof text, JSON_LAYER("'encoding':'base64','compression':'%s','data':'%s'"),
             methods[i], data);
    assert_cells(text);
    free(data);
  }
}

static void chunks_may_be_billions_apart(void **state) {
  (void)state;
  static const char *const texts[] = {
      "<map infinite='1' tilewidth='8' tileheight='8'><tileset firstgid='5'/><layer><data "
      "encoding='csv'>\n"
      "<chunk x='-2000000000' y='16' width='3' height='2'>5,0,2147483654,300,4026531854,0</chunk>\n"
      "<chunk x='0' y='2000000000' width='3' height='2'>5,0,2147483654,300,4026531854,0</chunk>\n"
      "</data></layer></map>",
      "{'infinite':true,'tilewidth':8,'tileheight':8,'tilesets':[{'firstgid':5}],'layers':[{"
      "'type':'tilelayer','width':4000000000,'chunks':["
      "{'x':-2000000000,'y':16,'width':3,'height':2,'data':[5,0,2147483654,300,4026531854,0]},"
      "{'x':0,'y':2000000000,'width':3,'height':2,'data':[5,0,2147483654,300,4026531854,0]}]}]}"};
  for (size_t i = 0; i < COUNT(texts); i++) {
    const lks_tiled_map *map = map_of(texts[i]);
    assert_part(map, "layers/0/chunks", "[0,1]");
    assert_chunk(map, 0, -2000000000, 16);
    assert_chunk(map, 1, 0, 2000000000);
  }
}

static void groups_objects_and_properties_are_alike_in_both_formats(void **state) {
  (void)state;
  static const char *const texts[] = {
      XML_MAP
      "<group name='g' class='c' offsetx='-1.5' visible='0'><imagelayer/><objectgroup>"
      "<object id='1' type='door' x='.5' y='2.5e1'><polygon points='0,0 1.5,-2'/><properties>"
      "<property name='s'>a\n&lt;b</property><property name='digits' value='12'/>"
      "<property name='i' type='int' value='-3'/><property name='f' type='float' value='1e+30'/>"
      "<property name='b' type='bool' value='false'/><property name='o' type='object' value='2'/>"
      "<property name='c' type='color' value='#ff001122'/><property name='e' type='file'/>"
      "<property name='k' type='class'><properties><property name='o' type='object' value='2'/>"
      "<property name='n' type='class'/></properties></property>"
      "<property name='l' type='list'><item type='int' value='1'/><item value='x'/></property>"
      "</properties></object><object class='sign'><text wrap='1'>hi</text></object>"
      "<object width='4'><capsule/><future><object/></future></object></objectgroup></group></map>",
      JSON_MAP
      "'layers':[{'type':'group','name':'g','class':'c','offsetx':-1.5,'visible':false,"
      "'x':0,'opacity':1,'layers':[{'type':'imagelayer','name':''},{'type':'objectgroup','objects':"
      "["
      "{'id':1,'type':'door','x':0.5,'y':25,'rotation':0,'visible':true,"
      "'polygon':[{'x':0,'y':0},{'x':1.5,'y':-2}],'properties':["
      "{'name':'s','type':'string','value':'a\\n<b'},{'name':'digits','value':'12'},"
      "{'name':'i','type':'int','value':-3},{'name':'f','type':'float','value':1e30},"
      "{'name':'b','type':'bool','value':false},{'name':'o','type':'object','value':2},"
      "{'name':'c','type':'color','value':'#ff001122'},{'name':'e','type':'file','value':''},"
      "{'name':'k','type':'class','value':{'o':2,'n':{}}},"
      "{'name':'l','type':'list','value':[{'type':'int','value':1},{'type':'string','value':'x'}]}]"
      "},"
      "{'class':'sign','text':{'text':'hi','wrap':true}},"
      "{'width':4,'capsule':true,'ellipse':false,'type':'','properties':[]}]}]}]}"};
  for (size_t i = 0; i < COUNT(texts); i++)
    assert_part(
        map_of(texts[i]), "layers",
        "[{'type':'group','name':'g','class':'c','offsetx':-1.5,'visible':false,'layers':["
        "{'type':'imagelayer'},{'type':'objectgroup','objects':[{'id':1,'class':'door','x':0.5,"
        "'y':25,'polygon':[{'x':0,'y':0},{'x':1.5,'y':-2}],'properties':{'s':'a\\n<b',"
        "'digits':'12','i':-3,'f':1e30,'b':false,'o':{'object':2},'c':'#ff001122','e':'',"
        "'k':{'o':2,'n':{}},'l':[1,'x']}},{'class':'sign','text':{'text':'hi'}},"
        "{'width':4,'capsule':true}]}]}]");
}

static void tilesets_are_known_by_content_in_old_forms_too(void **state) {
  (void)state;
  static const char *const texts[] = {
      "<!DOCTYPE tileset SYSTEM 'absent.dtd'><tileset tilewidth='8'><tileoffset x='1' y='0'/>"
      "<image source='absent.png' width='64'/><tile id='10'><properties>"
      "<property name='solid' type='bool' value='true'/></properties></tile><tile id='3'/>"
      "<tile id='2' type='wall'><objectgroup><object width='3'/></objectgroup></tile></tileset>",
      "{'tilewidth':8,'tileoffset':{'x':1,'y':0},'image':'absent.png','imagewidth':64,'tiles':["
      "{'id':2,'class':'wall','objectgroup':{'type':'objectgroup','objects':[{'width':3}]}},"
      "{'id':10,'properties':[{'name':'solid','type':'bool','value':true}]}]}",
      "{'tilewidth':8,'tileoffset':{'x':1,'y':0},'image':'absent.png','imagewidth':64,"
      "'tileproperties':{'10':{'solid':'true'}},'tilepropertytypes':{'10':{'solid':'bool'}},'tiles'"
      ":"
      "{'2':{'type':'wall','objectgroup':{'type':'objectgroup','objects':[{'width':3}]}}}}"};
  for (size_t i = 0; i < COUNT(texts); i++) {
    write_file("set.tsx", texts[i]);
    assert_part(
        map_of(XML_HEAD "<tileset firstgid='20' source='set.tsx'/><tileset firstgid='1'/></map>"),
        "tilesets",
        "[{'firstgid':1,'tiles':[]},{'firstgid':20,'tilewidth':8,'tileoffset':{'x':1},"
        "'image':'absent.png','imagewidth':64,'tiles':[{'id':2,'class':'wall','objectgroup':"
        "{'type':'objectgroup','objects':[{'width':3}]}},{'id':10,'properties':{'solid':true}}]}]");
  }
}

static void an_instance_overrides_its_template(void **state) {
  (void)state;
  static const char *const texts[] = {
      "<template><object id='9' x='7' name='n' type='k' width='10' height='20' rotation='30' "
      "visible='0'><ellipse/><properties><property name='a' value='1'/>"
      "<property name='b' value='2'/></properties></object></template>",
      "{'object':{'id':9,'x':7,'name':'n','type':'k','width':10,'height':20,'rotation':30,"
      "'visible':false,'ellipse':true,'properties':{'a':'1','b':'2'}}}"};
  for (size_t i = 0; i < COUNT(texts); i++) {
    write_file("t.tx", texts[i]);
    assert_part(map_of(XML_MAP
                       "<objectgroup><object template='t.tx' name='m' width='1' height='2' "
                       "rotation='0' visible='1'><point/><properties><property name='b' value='3'/>"
                       "</properties></object><object template='t.tx' name='' width='5' y='1'/>"
                       "</objectgroup></map>"),
                "layers/0/objects",
                "[{'name':'m','class':'k','width':1,'height':2,'point':true,"
                "'properties':{'a':'1','b':'3'}},{'name':'n','class':'k','y':1,'width':10,"
                "'height':20,'rotation':30,'visible':false,'ellipse':true,"
                "'properties':{'a':'1','b':'2'}}]");
  }
}

#define TILE_TEMPLATE(set, gid)                                                                    \
  "<template><tileset firstgid='3' source='" set "'/><object gid='" gid "'/></template>"

static void the_tile_of_a_template_is_renumbered(void **state) {
  (void)state;
  assert_int_equal(mkdir("modèles à part", 0700), 0);
  write_file("shared.tsx", "<tileset name='shared' tilecount='9'/>");
  write_file("modèles à part/own.tsj", "{'type':'tileset','name':'own','tilecount':4}");
  write_file("modèles à part/a.tx", TILE_TEMPLATE("..\\shared.tsx", "2147483652"));
  write_file("modèles à part/b.tx", TILE_TEMPLATE("own.tsj", "5"));
  write_file("modèles à part/c.tx", TILE_TEMPLATE("../shared.tsx", "11"));
  const lks_tiled_map *map = map_of(
      XML_HEAD
      "<tileset firstgid='10' source='./shared.tsx'/><tileset firstgid='15' tilecount='2'/>"
      "<objectgroup><object template='modèles à part\\a.tx'/><object template='modèles à "
      "part/b.tx'/>"
      "<object template='modèles à part/b.tx' gid='40'/><object template='modèles à part/c.tx'/>"
      "</objectgroup></map>");
  // The map uses ids up to 40, and has left no room for the shared tileset's tile 8.
  assert_part(map, "layers/0/objects", "[{'gid':2147483659},{'gid':43},{'gid':40},{'gid':53}]");
  assert_part(map, "tilesets/2", "{'firstgid':41,'name':'own','tilecount':4,'tiles':[]}");
  assert_part(map, "tilesets/3", "{'firstgid':45,'name':'shared','tilecount':9,'tiles':[]}");
}

static void marks_and_utf16_change_nothing(void **state) {
  (void)state;
  static const char latin[] =
      "<?xml version='1.0' encoding='UTF-8'?>\r\n" XML_MAP "<group name='\xE9'/></map>";
  for (size_t order = 0; order < 2; order++) {
    uint8_t bytes[2 * sizeof latin] = {0};
    bytes[order] = 0xFF;
    bytes[1 - order] = 0xFE;
    for (size_t i = 0; latin[i]; i++) bytes[2 + 2 * i + order] = (uint8_t)latin[i];
    write_bytes("map", bytes, sizeof bytes);
    assert_part(read_map("map"), "layers/0/name", "'é'");
  }
  static const char json[] =
      "{\"type\":\"map\",\"tilewidth\":8,\"tileheight\":8,\"class\":\"\xE9\"}";
  uint8_t wide[2 * sizeof json] = {0xFF, 0xFE};
  for (size_t i = 0; json[i]; i++) wide[2 + 2 * i] = (uint8_t)json[i];
  write_bytes("map", wide, sizeof wide);
  assert_part(read_map("map"), "class", "'é'");
  assert_part(map_of("\xEF\xBB\xBF" XML_MAP "<group name='é'/></map>"), "layers/0/name", "'é'");
  assert_cells("\xEF\xBB\xBF\r\n" JSON_LAYER("'data':[5,0,2147483654,300,4026531854,0]"));
}

static void a_tile_without_a_tileset_is_treated_as_tiled_treats_it(void **state) {
  (void)state;
  assert_map_refused(XML_LAYER("<data encoding='csv'>4,0,0,0,0,0</data>"),
                     "map:3: layer: no tileset has the tile 4");
  assert_map_refused(XML_MAP "<objectgroup><object id='7' gid='4'/></objectgroup></map>",
                     "map:3: object 7: no tileset has the tile 4");
  assert_cells(JSON_LAYER("'data':[5,4,2147483654,300,4026531854,0]"));
  assert_int_equal(count_map_warnings(), 1);
}

// XML has six significant digits where JSON has all of them.
static bool are_alike(json_t *a, json_t *b) {
  const char *key;
  json_t *member;
  if (!b || json_typeof(a) != json_typeof(b) || json_object_size(a) != json_object_size(b) ||
      json_array_size(a) != json_array_size(b))
    return false;
  if (json_is_real(a))
    return fabs(json_real_value(a) - json_real_value(b)) <= 5e-6 * fabs(json_real_value(a));
  for (size_t i = 0; i < json_array_size(a); i++)
    if (!are_alike(json_array_get(a, i), json_array_get(b, i))) return false;
  json_object_foreach(a, key, member) {
    if (!are_alike(member, json_object_get(b, key))) return false;
  }
  return json_is_array(a) || json_is_object(a) || json_equal(a, b);
}

static json_t *tree_with_cells(const char *path) {
  const lks_tiled_map *map = read_map(path);
  json_t *all = json_pack("[O]", map->root);
  for (size_t i = 0; i < map->chunks.count; i++) {
    const lks_chunk *chunk = (const lks_chunk *)map->chunks.items + i;
    json_array_append_new(all, json_pack("[iii]", chunk->x, chunk->y, (int)chunk->columns));
    for (size_t k = 0; k < (size_t)chunk->columns * chunk->rows; k++)
      json_array_append_new(all, json_integer(chunk->cells[k]));
  }
  return all;
}

static size_t real_maps, real_twins;

static int check_real_map(const char *path, const struct stat *status, int sort) {
  (void)status, (void)sort;
  const char *dot = strrchr(path, '.');
  if (!dot || (strcmp(dot, ".tmx") != 0 && strcmp(dot, ".tmj") != 0 && !strstr(path, "/map.json") &&
               !strstr(path, "/tilemaps/")))
    return 0;
  real_maps++;
  if (strstr(path, "example-city.tmj")) {
    assert_null(try_map(path));
    assert_contains(map_error(), "cannot open the template 'cone.tx'");
    return 0;
  }
  json_t *tree = tree_with_cells(path);
  char twin[1024];
  snprintf(twin, sizeof twin, "%.*s.tmx", (int)(dot - path), path);
  // That pair was saved with different properties.
  if (strcmp(twin, path) != 0 && !strstr(path, "orthogonal-infinite.tmj")) {
    json_t *other = tree_with_cells(twin);
    if (!are_alike(tree, other)) fail_msg("%s differs from its twin", path);
    json_decref(other);
    real_twins++;
  }
  json_decref(tree);
  return 0;
}

static void real_maps_are_read_and_twins_agree(void **state) {
  (void)state;
  if (!has_levels("tiled")) skip();
  assert_int_equal(ftw("levels/tiled", check_real_map, 16), 0);
  assert_true(real_maps >= 60 && real_twins >= 12);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_encoding_gives_the_same_cells),
      cmocka_unit_test(chunks_may_be_billions_apart),
      cmocka_unit_test(groups_objects_and_properties_are_alike_in_both_formats),
      cmocka_unit_test(tilesets_are_known_by_content_in_old_forms_too),
      cmocka_unit_test(an_instance_overrides_its_template),
      cmocka_unit_test(the_tile_of_a_template_is_renumbered),
      cmocka_unit_test(marks_and_utf16_change_nothing),
      cmocka_unit_test(a_tile_without_a_tileset_is_treated_as_tiled_treats_it),
      cmocka_unit_test(real_maps_are_read_and_twins_agree),
  };
  return cmocka_run_group_tests(
      tests, has_levels("tiled") ? enter_with_levels : enter_scratch_folder, leave_scratch_folder);
}
