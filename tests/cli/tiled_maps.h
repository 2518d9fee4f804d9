// Reading a Tiled map into its tree, without making a level of it.
#ifndef LURK_TESTS_CLI_TILED_MAPS_H
#define LURK_TESTS_CLI_TILED_MAPS_H

#include "harness.h"
#include "packing.h"
#include "tiled/map.h"

// The starts of maps of 3 x 2 tiles, whose one tileset has the ids 5 to 14.
#define XML_HEAD                                                                                   \
  "<map orientation='orthogonal' width='3' height='2' tilewidth='8' tileheight='8'>\n"
#define XML_MAP XML_HEAD "<tileset firstgid='5' tilecount='10'/>\n"
#define JSON_HEAD "{'orientation':'orthogonal','width':3,'height':2,'tilewidth':8,'tileheight':8,\n"
#define JSON_MAP JSON_HEAD "'tilesets':[{'firstgid':5,'tilecount':10}],\n"

// Each is valid until the next read.
const lks_tiled_map *try_map(const char *path); // Null if it is refused.
const lks_tiled_map *read_map(const char *path);
const lks_tiled_map *map_of(const char *text);
const char *map_error(void);
size_t count_map_warnings(void);

// Of the file "map". `cause` is a part of the error.
void assert_map_refused(const char *text, const char *cause);

// `path` leads from the root, as in "layers/0/objects".
void assert_part(const lks_tiled_map *map, const char *path, const char *json);

#endif
