// What the parts of reading a Tiled map share.
//
// A file of either format is first parsed into a raw tree, in the shape of Tiled's JSON. The tree
// that map.h describes is then built from that, and takes only the keys that it knows.
#ifndef LURK_SCENE_TILED_READER_H
#define LURK_SCENE_TILED_READER_H

#include "map.h"
#include "text/nodes.h"

// In a raw tree from XML, the line of each element. It is an integer, which no file can supply.
#define LKS_RAW_LINE "@"

#define LKS_LARGEST_REAL 1e12

enum {
  LKS_DEEPEST_NESTING = 256, // Of XML elements, or of JSON objects and lists.
};

// What is limited, over a map and all the files that it names.
typedef enum lks_cost {
  LKS_COST_PARTS, // Tilesets and templates.
  LKS_COST_INSTANCES,
  LKS_COST_BYTES,
  LKS_COST_ELEMENTS,
  LKS_COST_VALUES,
  LKS_COST_CELLS,
  LKS_COST_COUNT
} lks_cost;

typedef struct lks_reader {
  lks_loader *loader;
  lks_tiled_map *map;
  const char *path; // Of the file being read.
  char subject[80]; // The part of it being read, such as `layer "Walls": `, or empty.
  uint64_t spent[LKS_COST_COUNT];
  bool is_infinite;
  lks_list tilesets;        // tilesets.c
  json_t *tileset_numbers;  // From a file's plain path to its index in `tilesets`.
  lks_list templates;       // templates.c
  json_t *template_numbers; // Likewise.
  lks_list instances;       // templates.c: the objects that use a template.
  lks_list packed;          // cells.c: the data of each of the map's chunks.
  uint32_t lowest_tile;     // The first that a tileset of the map has, or 0 if it has none.
  uint32_t highest_tile;    // Of those that the map uses.
  uint32_t stray_tile;      // One that was read as empty, or 0.
} lks_reader;

// reader.c

size_t lks_raw_line(const json_t *raw); // 0 if it has none.

// Sets the error to "FILE:LINE: subject: cause".
void lks_set_reader_error(lks_reader *reader, size_t line, const char *format, ...)
    LKS_PRINTF(3, 4);
#define LKS_REFUSE_LINE(...) (lks_set_reader_error(__VA_ARGS__), false)
#define LKS_REFUSE_RAW(reader, raw, ...) LKS_REFUSE_LINE(reader, lks_raw_line(raw), __VA_ARGS__)

void lks_set_subject(lks_reader *reader, const char *noun, const json_t *raw);

uint64_t lks_left_to_spend(const lks_reader *reader, lks_cost cost);
bool lks_spend(lks_reader *reader, size_t line, lks_cost cost, uint64_t amount);

// Both take over `value`, which is null if making it ran out of memory.
bool lks_put_json(lks_reader *reader, json_t *object, const char *key, json_t *value);
bool lks_push_json(lks_reader *reader, json_t *list, json_t *value);

// documents.c

// Parses the file at `reader->path`, which must hold a "map", "tileset" or "template".
bool lks_read_document(lks_reader *reader, const char *sort, json_t **raw);

// A file that another names.
typedef struct lks_named_file {
  const char *name; // As written.
  char *path;       // To open.
  char *plain;      // Without "." and "..", to tell whether two names mean one file.
} lks_named_file;

// Takes the name from `raw[key]`. Free `path` even after a failure, which frees `plain` too.
bool lks_name_file(lks_reader *reader, const json_t *raw, const char *key, lks_named_file *file);

// Parses it, and leaves `reader->path` pointing at its path. A missing file is blamed on `raw`.
bool lks_enter_file(lks_reader *reader, const json_t *raw, const lks_named_file *file,
                    const char *sort, json_t **document);

// xml.c. Release the tree even after a failure. Its "type" is the name of the root element.
bool lks_parse_tiled_xml(lks_reader *reader, lks_span bytes, json_t **raw);

// values.c

typedef enum lks_value_sort {
  LKS_VALUE_TEXT,
  LKS_VALUE_FLAG,
  LKS_VALUE_REAL,
  LKS_VALUE_INTEGER, // Of 32 bits.
  LKS_VALUE_COUNT,   // The same, and not negative.
  LKS_VALUE_TILE,    // Of 32 bits, unsigned.
} lks_value_sort;

// A table of these ends with a null key.
typedef struct lks_tiled_key {
  const char *key;
  lks_value_sort sort;
  double usual; // What leaving it out means. For text, that is the empty string.
} lks_tiled_key;

lks_span lks_span_of_json(const json_t *text); // Empty for any other value.

// Leaves `value` alone if the key is missing.
bool lks_get_tiled_number(lks_reader *reader, const json_t *raw, const char *key,
                          lks_value_sort sort, double *value);

// Each gives null if the key is missing.
bool lks_get_tiled_list(lks_reader *reader, const json_t *raw, const char *key, json_t **list);
bool lks_get_tiled_part(lks_reader *reader, const json_t *raw, const char *key, json_t **part);

bool lks_copy_tiled_keys(lks_reader *reader, const json_t *raw, const lks_tiled_key *keys,
                         json_t *out);
void lks_drop_usual_keys(const lks_tiled_key *keys, json_t *out);

// Both of those.
bool lks_read_tiled_keys(lks_reader *reader, const json_t *raw, const lks_tiled_key *keys,
                         json_t *out);

// For a tile or an object, whose class most versions of Tiled call its "type".
bool lks_read_tiled_class(lks_reader *reader, const json_t *raw, json_t *out);

// properties.c
bool lks_read_tiled_properties(lks_reader *reader, const json_t *raw, json_t *out);

// layers.c. These empty the raw lists as they go, to save memory.

typedef enum lks_object_home { LKS_IN_MAP, LKS_IN_TILE, LKS_IN_TEMPLATE } lks_object_home;

extern const lks_tiled_key lks_tiled_object_keys[];

bool lks_read_tiled_layers(lks_reader *reader, const json_t *raw, unsigned depth, json_t *out);
bool lks_read_tile_shapes(lks_reader *reader, const json_t *raw, json_t *out);
bool lks_read_tiled_object(lks_reader *reader, const json_t *raw, lks_object_home home,
                           json_t *out);

// cells.c. All chunks are declared before any is unpacked, so a map that is too large costs
// nothing.
bool lks_declare_chunks(lks_reader *reader, json_t *raw_layer, json_t *out);
bool lks_unpack_chunks(lks_reader *reader);
void lks_forget_packed(lks_reader *reader);

// compression.c. `method` is a layer's "compression". It must give exactly `size` bytes.
bool lks_decompress_cells(lks_reader *reader, size_t line, const char *method, lks_span packed,
                          void *bytes, size_t size);

// tilesets.c

bool lks_read_map_tilesets(lks_reader *reader, const json_t *raw_map);

// Checks a cell or a "gid" of the map. One that no tileset has becomes 0 if `is_forgiven`.
bool lks_use_tile(lks_reader *reader, size_t line, bool is_forgiven, uint32_t *cell);

// Gives the number of the tileset that a template's entry names, and makes it span `tile`.
bool lks_borrow_tileset(lks_reader *reader, const json_t *entry, uint32_t tile, size_t *number);

// Numbers the borrowed tilesets' tiles after all of the map's, and writes "tilesets".
bool lks_list_tilesets(lks_reader *reader);
uint32_t lks_first_tile_of(const lks_reader *reader, size_t number);
void lks_forget_tilesets(lks_reader *reader);

// templates.c. As with chunks, every use is paid for before any is applied.
bool lks_use_template(lks_reader *reader, const json_t *raw, lks_object_home home, json_t *object);
bool lks_apply_templates(lks_reader *reader);
void lks_forget_templates(lks_reader *reader);

#endif
