// Tilesets, and the numbering of their tiles across a map.
#include "reader.h"

#include <math.h>
#include <stdlib.h>

typedef struct tileset {
  json_t *json;
  uint32_t first; // 0 for one that only templates name, until it is listed.
  uint32_t span;  // How many ids it needs.
} tileset;

static const lks_tiled_key tileset_keys[] = {{"name", LKS_VALUE_TEXT, 0},
                                             {"class", LKS_VALUE_TEXT, 0},
                                             {"tilewidth", LKS_VALUE_COUNT, 0},
                                             {"tileheight", LKS_VALUE_COUNT, 0},
                                             {"tilecount", LKS_VALUE_INTEGER, 0},
                                             {"columns", LKS_VALUE_INTEGER, 0},
                                             {"spacing", LKS_VALUE_INTEGER, 0},
                                             {"margin", LKS_VALUE_INTEGER, 0},
                                             {"image", LKS_VALUE_TEXT, 0},
                                             {"imagewidth", LKS_VALUE_INTEGER, 0},
                                             {"imageheight", LKS_VALUE_INTEGER, 0},
                                             {"objectalignment", LKS_VALUE_TEXT, 0},
                                             {"tilerendersize", LKS_VALUE_TEXT, 0},
                                             {"fillmode", LKS_VALUE_TEXT, 0},
                                             {0}};
static const lks_tiled_key offset_keys[] = {
    {"x", LKS_VALUE_REAL, 0}, {"y", LKS_VALUE_REAL, 0}, {0}};
static const lks_tiled_key grid_keys[] = {{"orientation", LKS_VALUE_TEXT, 0},
                                          {"width", LKS_VALUE_COUNT, 0},
                                          {"height", LKS_VALUE_COUNT, 0},
                                          {0}};
static const lks_tiled_key tile_keys[] = {
    {"image", LKS_VALUE_TEXT, 0},          {"imagewidth", LKS_VALUE_INTEGER, 0},
    {"imageheight", LKS_VALUE_INTEGER, 0}, {"x", LKS_VALUE_INTEGER, 0},
    {"y", LKS_VALUE_INTEGER, 0},           {"width", LKS_VALUE_INTEGER, 0},
    {"height", LKS_VALUE_INTEGER, 0},      {0}};

typedef struct ranked {
  double rank;
  size_t place;
  json_t *json;
} ranked;

static int compare_ranked(const void *left, const void *right) {
  const ranked *a = left, *b = right;
  if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
  return (a->place > b->place) - (a->place < b->place);
}

// Puts a list of objects in order of `key`. Of those that share a number, the last stays.
static bool sort_by(lks_reader *reader, json_t *out, const char *list_key, const char *key) {
  json_t *list = json_object_get(out, list_key);
  size_t count = json_array_size(list);
  ranked *items = lks_allocate(reader->loader, count, sizeof *items);
  if (!items) return false;
  for (size_t i = 0; i < count; i++) {
    json_t *item = json_array_get(list, i);
    items[i] = (ranked){json_number_value(json_object_get(item, key)), i, item};
  }
  qsort(items, count, sizeof *items, compare_ranked);
  json_t *sorted = json_array();
  bool ok = true;
  for (size_t i = 0; ok && i < count; i++)
    if (i + 1 == count || items[i].rank != items[i + 1].rank)
      ok = lks_push_json(reader, sorted, json_incref(items[i].json));
  free(items);
  return lks_put_json(reader, out, list_key, sorted) && ok;
}

static bool read_part(lks_reader *reader, const json_t *raw, const char *key,
                      const lks_tiled_key *keys, json_t *out) {
  json_t *part;
  if (!lks_get_tiled_part(reader, raw, key, &part)) return false;
  if (!part) return true;
  json_t *copy = json_object();
  return lks_put_json(reader, out, key, copy) && lks_read_tiled_keys(reader, part, keys, copy);
}

static bool read_tile(lks_reader *reader, const json_t *raw, tileset *set, json_t *tiles) {
  json_t *shapes, *out = json_object();
  double id = 0;
  lks_set_subject(reader, "tile", raw);
  if (!lks_push_json(reader, tiles, out) ||
      !lks_get_tiled_number(reader, raw, "id", LKS_VALUE_COUNT, &id) ||
      !lks_put_json(reader, out, "id", json_real(id)) ||
      !lks_read_tiled_keys(reader, raw, tile_keys, out) ||
      !lks_read_tiled_class(reader, raw, out) || !lks_read_tiled_properties(reader, raw, out) ||
      !lks_get_tiled_part(reader, raw, "objectgroup", &shapes))
    return false;
  if (id >= LKS_TILE_MASK)
    return LKS_REFUSE_RAW(reader, raw, "its id is past the limit of %u", LKS_TILE_MASK - 1);
  if (id >= set->span) set->span = (uint32_t)id + 1;
  if (!shapes)
    return json_object_size(out) > 1 || !json_array_remove(tiles, json_array_size(tiles) - 1);
  json_t *layer = json_object();
  return lks_put_json(reader, out, "objectgroup", layer) &&
         lks_read_tile_shapes(reader, shapes, layer);
}

// Before Tiled 1.2, JSON had an object from ids to tiles, and two more for their properties.
static bool modernise_tiles(lks_reader *reader, json_t *raw) {
  json_t *old = json_object_get(raw, "tiles"), *value, *properties;
  const char *id;
  if (json_is_array(old)) return true;
  if (!lks_get_tiled_part(reader, raw, "tileproperties", &properties) ||
      !lks_get_tiled_part(reader, raw, "tiles", &old) ||
      (!old && !lks_put_json(reader, raw, "tiles", old = json_object())))
    return false;
  json_object_foreach(properties, id, value) {
    json_t *tile = json_object_get(old, id);
    json_t *types = json_object_get(json_object_get(raw, "tilepropertytypes"), id);
    if ((!json_is_object(tile) && !lks_put_json(reader, old, id, tile = json_object())) ||
        !lks_put_json(reader, tile, "properties", json_incref(value)) ||
        (types && !lks_put_json(reader, tile, "propertytypes", json_incref(types))))
      return false;
  }
  json_t *list = json_array();
  bool ok = true;
  json_object_foreach(old, id, value) {
    ok = ok && (!json_is_object(value) || lks_put_json(reader, value, "id", json_string(id))) &&
         lks_push_json(reader, list, json_incref(value));
  }
  return lks_put_json(reader, raw, "tiles", list) && ok;
}

static bool read_whole(lks_reader *reader, json_t *raw, tileset *set) {
  json_t *list, *tiles = json_array(), *out = set->json;
  lks_set_subject(reader, "tileset", raw);
  if (!lks_put_json(reader, out, "tiles", tiles) ||
      !lks_read_tiled_keys(reader, raw, tileset_keys, out) ||
      !read_part(reader, raw, "tileoffset", offset_keys, out) ||
      !read_part(reader, raw, "grid", grid_keys, out) ||
      !lks_read_tiled_properties(reader, raw, out) || !modernise_tiles(reader, raw) ||
      !lks_get_tiled_list(reader, raw, "tiles", &list))
    return false;
  set->span = (uint32_t)fmax(json_number_value(json_object_get(out, "tilecount")), 1);
  for (size_t i = 0; i < json_array_size(list); i++)
    if (!read_tile(reader, json_array_get(list, i), set, tiles)) return false;
  return sort_by(reader, out, "tiles", "id");
}

static bool has_source(const json_t *raw) {
  const json_t *source = json_object_get(raw, "source");
  return source && !json_is_null(source) && !lks_is_text(source, "");
}

static tileset *add_tileset(lks_reader *reader) {
  if (!lks_spend(reader, 0, LKS_COST_PARTS, 1)) return NULL;
  tileset *set = lks_append(reader->loader, &reader->tilesets, 1, sizeof *set);
  return set && ((set->json = json_object()) || lks_out_of_memory(reader->loader)) ? set : NULL;
}

static bool read_external(lks_reader *reader, const json_t *entry, const lks_named_file *file,
                          tileset *set) {
  const char *outer = reader->path;
  json_t *raw, *number = json_integer((json_int_t)reader->tilesets.count - 1);
  if (!lks_put_json(reader, reader->tileset_numbers, file->plain, number)) return false;
  bool ok = lks_enter_file(reader, entry, file, "tileset", &raw) &&
            (!has_source(raw) ||
             LKS_REFUSE_RAW(reader, raw, "a tileset file may not refer to itself or to another")) &&
            read_whole(reader, raw, set);
  json_decref(raw);
  reader->path = outer;
  return ok;
}

static bool read_entry(lks_reader *reader, json_t *entry) {
  double first = 0;
  reader->subject[0] = 0;
  if (!lks_get_tiled_number(reader, entry, "firstgid", LKS_VALUE_COUNT, &first)) return false;
  if (first < 1 || first > LKS_TILE_MASK)
    return LKS_REFUSE_RAW(reader, entry, "a tileset needs a \"firstgid\" from 1 to %u",
                          LKS_TILE_MASK);
  tileset *set = add_tileset(reader);
  if (!set) return false;
  set->first = (uint32_t)first;
  if (!reader->lowest_tile || set->first < reader->lowest_tile) reader->lowest_tile = set->first;
  if (!has_source(entry)) return read_whole(reader, entry, set);
  lks_named_file file;
  bool ok =
      lks_name_file(reader, entry, "source", &file) && read_external(reader, entry, &file, set);
  free(file.path);
  return ok;
}

bool lks_read_map_tilesets(lks_reader *reader, const json_t *raw_map) {
  json_t *list;
  if (!lks_get_tiled_list(reader, raw_map, "tilesets", &list)) return false;
  for (size_t i = 0; i < json_array_size(list); i++)
    if (!read_entry(reader, json_array_get(list, i))) return false;
  return true;
}

// As in Tiled, an id past the end of a tileset is still that tileset's.
bool lks_use_tile(lks_reader *reader, size_t line, bool is_forgiven, uint32_t *cell) {
  uint32_t tile = *cell & LKS_TILE_MASK;
  if (reader->lowest_tile && tile >= reader->lowest_tile) {
    if (tile > reader->highest_tile) reader->highest_tile = tile;
    return true;
  }
  if (tile && !is_forgiven)
    return LKS_REFUSE_LINE(reader, line, "no tileset has the tile %u", tile);
  if (tile) reader->stray_tile = tile;
  *cell = 0;
  return true;
}

// A tileset can have grown since the map was saved, into ids that the map gives to the next.
static bool has_room(const lks_reader *reader, const json_t *number, uint32_t tile) {
  const tileset *sets = reader->tilesets.items, *own = sets + json_integer_value(number);
  for (const tileset *other = sets; own->first && other < sets + reader->tilesets.count; other++)
    if (other != own && other->first >= own->first && other->first <= own->first + tile)
      return false;
  return own->first + tile <= LKS_TILE_MASK;
}

bool lks_borrow_tileset(lks_reader *reader, const json_t *entry, uint32_t tile, size_t *number) {
  lks_named_file file;
  bool ok = lks_name_file(reader, entry, "source", &file);
  const json_t *known = ok ? json_object_get(reader->tileset_numbers, file.plain) : NULL;
  if (ok && !(known && has_room(reader, known, tile))) {
    tileset *added = add_tileset(reader);
    ok = added && read_external(reader, entry, &file, added);
  }
  if (ok) {
    *number = (size_t)json_integer_value(json_object_get(reader->tileset_numbers, file.plain));
    tileset *set = (tileset *)reader->tilesets.items + *number;
    if (tile >= set->span) set->span = tile + 1;
  }
  free(file.path);
  return ok;
}

bool lks_list_tilesets(lks_reader *reader) {
  tileset *sets = reader->tilesets.items;
  json_t *list = json_array();
  uint64_t next = (uint64_t)reader->highest_tile + 1;
  reader->subject[0] = 0;
  if (!lks_put_json(reader, reader->map->root, "tilesets", list)) return false;
  // The map's own come first.
  for (size_t i = 0; i < reader->tilesets.count; i++) {
    if (!sets[i].first && next + sets[i].span - 1 > LKS_TILE_MASK)
      return LKS_REFUSE_LINE(reader, 0, "its templates' tiles take its ids past the limit of %u",
                             LKS_TILE_MASK);
    if (!sets[i].first) sets[i].first = (uint32_t)next;
    uint64_t end = (uint64_t)sets[i].first + sets[i].span;
    if (end > next) next = end;
    if (!lks_put_json(reader, sets[i].json, "firstgid", json_real(sets[i].first)) ||
        !lks_push_json(reader, list, json_incref(sets[i].json)))
      return false;
  }
  return sort_by(reader, reader->map->root, "tilesets", "firstgid");
}

uint32_t lks_first_tile_of(const lks_reader *reader, size_t number) {
  return ((const tileset *)reader->tilesets.items)[number].first;
}

void lks_forget_tilesets(lks_reader *reader) {
  tileset *sets = reader->tilesets.items;
  for (size_t i = 0; i < reader->tilesets.count; i++) json_decref(sets[i].json);
  free(reader->tilesets.items);
  json_decref(reader->tileset_numbers);
}
