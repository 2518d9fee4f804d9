#include "reader.h"

#include <stdlib.h>

enum { LONGEST_SIDE = 1000000 }; // Of a finite map in tiles, and of its tiles in pixels.

static const lks_tiled_key map_keys[] = {{"orientation", LKS_VALUE_TEXT, 0},
                                         {"class", LKS_VALUE_TEXT, 0},
                                         {"width", LKS_VALUE_COUNT, 0},
                                         {"height", LKS_VALUE_COUNT, 0},
                                         {"tilewidth", LKS_VALUE_COUNT, 0},
                                         {"tileheight", LKS_VALUE_COUNT, 0},
                                         {"infinite", LKS_VALUE_FLAG, 0},
                                         {"hexsidelength", LKS_VALUE_INTEGER, 0},
                                         {"staggeraxis", LKS_VALUE_TEXT, 0},
                                         {"staggerindex", LKS_VALUE_TEXT, 0},
                                         {"skewx", LKS_VALUE_REAL, 0},
                                         {"skewy", LKS_VALUE_REAL, 0},
                                         {0}};

static bool check_side(lks_reader *reader, const json_t *raw, const char *key, int least) {
  double side = json_number_value(json_object_get(reader->map->root, key));
  return (side >= least && side <= LONGEST_SIDE) ||
         LKS_REFUSE_RAW(reader, raw, "\"%s\" must be from %d to the limit of %d, not %d", key,
                        least, LONGEST_SIDE, (int)side);
}

static bool read_header(lks_reader *reader, const json_t *raw) {
  json_t *root = reader->map->root;
  if (!lks_read_tiled_keys(reader, raw, map_keys, root)) return false;
  reader->is_infinite = json_is_true(json_object_get(root, "infinite"));
  return check_side(reader, raw, "tilewidth", 1) && check_side(reader, raw, "tileheight", 1) &&
         (reader->is_infinite ||
          (check_side(reader, raw, "width", 0) && check_side(reader, raw, "height", 0))) &&
         lks_read_tiled_properties(reader, raw, root);
}

static bool read_map(lks_reader *reader) {
  json_t *raw;
  bool ok = lks_read_document(reader, "map", &raw) && read_header(reader, raw) &&
            lks_read_map_tilesets(reader, raw) &&
            lks_read_tiled_layers(reader, raw, 0, reader->map->root);
  json_decref(raw);
  return ok && lks_unpack_chunks(reader) && lks_list_tilesets(reader) &&
         lks_apply_templates(reader) &&
         (!reader->stray_tile ||
          lks_warn(reader->loader, reader->path, "no tileset has the tile %u, so it is left out",
                   reader->stray_tile));
}

bool lks_read_tiled_map(lks_loader *loader, const char *path, lks_tiled_map *map) {
  *map = (lks_tiled_map){.path = path, .root = json_object()};
  lks_reader reader = {.loader = loader,
                       .map = map,
                       .path = path,
                       .tileset_numbers = json_object(),
                       .template_numbers = json_object()};
  bool ok = map->root && reader.tileset_numbers && reader.template_numbers
                ? read_map(&reader)
                : lks_out_of_memory(loader);
  lks_forget_packed(&reader);
  lks_forget_tilesets(&reader);
  lks_forget_templates(&reader);
  return ok;
}

void lks_free_tiled_map(lks_tiled_map *map) {
  lks_chunk *chunks = map->chunks.items;
  for (size_t i = 0; i < map->chunks.count; i++) free(chunks[i].cells);
  free(chunks);
  json_decref(map->root);
  *map = (lks_tiled_map){0};
}
