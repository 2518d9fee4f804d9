// Turns Tiled's XML into a raw tree. Attributes stay text.
#include "reader.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

typedef enum element {
  UNKNOWN = 0,
  DOCUMENT = 1 << 0,
  MAP = 1 << 1,
  TEMPLATE = 1 << 2,
  TILESET = 1 << 3,
  TILE = 1 << 4,
  GROUP = 1 << 5,
  TILE_LAYER = 1 << 6,
  OBJECT_LAYER = 1 << 7,
  OBJECT = 1 << 8,
  PROPERTIES = 1 << 9,
  PROPERTY = 1 << 10,
  DATA = 1 << 11,
  CHUNK = 1 << 12,
  TEXT = 1 << 13,
  IMAGE_LAYER = 1 << 14,
  LEAF = 1 << 15,
  LAYER = GROUP | TILE_LAYER | OBJECT_LAYER | IMAGE_LAYER,
} element;

typedef enum placement {
  ROOT,    // It is the tree.
  LISTED,  // It joins the parent's list at `key`.
  MEMBER,  // It is the parent's `key`.
  FLAG,    // The parent's `key` is true.
  MERGED,  // Its attributes and children are the parent's.
  PICTURE, // Its attributes are the parent's, under other names.
  CELL,    // It adds to the parent's text.
} placement;

typedef struct rule {
  const char *name;
  unsigned parents;
  element sort;
  placement placed;
  const char *key, *type;
} rule;

// Any other element is skipped, with all that is in it.
static const rule rules[] = {
    {"tile", DATA | CHUNK, LEAF, CELL, NULL, NULL},
    {"object", OBJECT_LAYER, OBJECT, LISTED, "objects", NULL},
    {"property", PROPERTIES, PROPERTY, LISTED, "properties", NULL},
    {"properties", MAP | TILESET | TILE | LAYER | OBJECT | PROPERTY, PROPERTIES, MERGED, NULL,
     NULL},
    {"item", PROPERTY, PROPERTY, LISTED, "items", NULL},
    {"map", DOCUMENT, MAP, ROOT, NULL, "map"},
    {"tileset", DOCUMENT, TILESET, ROOT, NULL, "tileset"},
    {"template", DOCUMENT, TEMPLATE, ROOT, NULL, "template"},
    {"tileset", MAP, TILESET, LISTED, "tilesets", NULL},
    {"tileset", TEMPLATE, TILESET, MEMBER, "tileset", NULL},
    {"object", TEMPLATE, OBJECT, MEMBER, "object", NULL},
    {"tile", TILESET, TILE, LISTED, "tiles", NULL},
    {"tileoffset", TILESET, LEAF, MEMBER, "tileoffset", NULL},
    {"grid", TILESET, LEAF, MEMBER, "grid", NULL},
    {"image", TILESET | TILE, LEAF, PICTURE, NULL, NULL},
    {"objectgroup", TILE, OBJECT_LAYER, MEMBER, "objectgroup", "objectgroup"},
    {"layer", MAP | GROUP, TILE_LAYER, LISTED, "layers", "tilelayer"},
    {"objectgroup", MAP | GROUP, OBJECT_LAYER, LISTED, "layers", "objectgroup"},
    {"imagelayer", MAP | GROUP, IMAGE_LAYER, LISTED, "layers", "imagelayer"},
    {"group", MAP | GROUP, GROUP, LISTED, "layers", "group"},
    {"data", TILE_LAYER, DATA, MEMBER, "data", NULL},
    {"chunk", DATA, CHUNK, LISTED, "chunks", NULL},
    {"ellipse", OBJECT, LEAF, FLAG, "ellipse", NULL},
    {"capsule", OBJECT, LEAF, FLAG, "capsule", NULL},
    {"point", OBJECT, LEAF, FLAG, "point", NULL},
    {"polygon", OBJECT, LEAF, MEMBER, "polygon", NULL},
    {"polyline", OBJECT, LEAF, MEMBER, "polyline", NULL},
    {"text", OBJECT, TEXT, MEMBER, "text", NULL},
};

typedef struct frame {
  element sort;
  json_t *json;
  size_t text_start; // In the builder's `text`.
  bool has_cells;
} frame;

typedef struct builder {
  lks_reader *reader;
  XML_Parser parser;
  json_t **root; // Null in a pass that only counts.
  frame open[LKS_DEEPEST_NESTING + 1];
  size_t depth;
  lks_list text; // Of all the open elements.
  bool has_failed;
} builder;

static size_t line_of(const builder *build) {
  return (size_t)XML_GetCurrentLineNumber(build->parser);
}

static void stop_unless(builder *build, bool ok) {
  if (ok) return;
  build->has_failed = true;
  XML_StopParser(build->parser, XML_FALSE);
}

static bool add_text(builder *build, const char *text, size_t length) {
  char *room = lks_append(build->reader->loader, &build->text, length, 1);
  if (room) memcpy(room, text, length);
  return room != NULL;
}

static const char *attribute(const char **attributes, const char *name) {
  for (; *attributes; attributes += 2)
    if (strcmp(*attributes, name) == 0) return attributes[1];
  return NULL;
}

// The cells become CSV.
static bool add_cell(builder *build, frame *parent, const char **attributes) {
  const char *gid = attribute(attributes, "gid");
  if (!gid || !*gid) gid = "0";
  if (gid[strspn(gid, "0123456789")])
    return LKS_REFUSE_LINE(build->reader, line_of(build), "\"%.40s\" is not a tile id", gid);
  if (!parent->has_cells) build->text.count = parent->text_start;
  parent->has_cells = true;
  return add_text(build, gid, strlen(gid)) && add_text(build, ",", 1);
}

static bool add_picture(builder *build, json_t *parent, const char **attributes) {
  static const char *const names[][2] = {
      {"source", "image"}, {"width", "imagewidth"}, {"height", "imageheight"}};
  for (size_t i = 0; i < LKS_COUNT(names); i++) {
    const char *value = attribute(attributes, names[i][0]);
    if (value && !lks_put_json(build->reader, parent, names[i][1], json_string_nocheck(value)))
      return false;
  }
  return true;
}

static bool attach(builder *build, const rule *how, json_t *parent, json_t *child) {
  if (how->placed == ROOT)
    return (*build->root = child) || lks_out_of_memory(build->reader->loader);
  if (how->placed == MEMBER) return lks_put_json(build->reader, parent, how->key, child);
  if (!json_is_array(json_object_get(parent, how->key)))
    json_object_set_new_nocheck(parent, how->key, json_array()); // If this fails, so does the push.
  return lks_push_json(build->reader, json_object_get(parent, how->key), child);
}

static bool add_element(builder *build, const rule *how, const char **attributes) {
  lks_reader *reader = build->reader;
  frame *own = &build->open[build->depth], *parent = own - 1;
  own->json = parent->json;
  if (how->placed == CELL) return add_cell(build, parent, attributes);
  if (how->placed == PICTURE) return add_picture(build, parent->json, attributes);
  if (how->placed == FLAG) return lks_put_json(reader, parent->json, how->key, json_true());
  if (how->placed == MERGED) return true;
  own->json = json_object();
  if (!attach(build, how, parent->json, own->json)) return false;
  for (; *attributes; attributes += 2)
    if (!lks_put_json(reader, own->json, attributes[0], json_string_nocheck(attributes[1])))
      return false;
  return lks_put_json(reader, own->json, LKS_RAW_LINE, json_integer((json_int_t)line_of(build))) &&
         (!how->type || lks_put_json(reader, own->json, "type", json_string_nocheck(how->type)));
}

static bool open_element(builder *build, const char *name, const char **attributes) {
  lks_reader *reader = build->reader;
  if (build->depth == LKS_DEEPEST_NESTING)
    return LKS_REFUSE_LINE(reader, line_of(build), "nested past the limit, a depth of %d",
                           LKS_DEEPEST_NESTING);
  element parent = build->open[build->depth].sort;
  const rule *how = NULL;
  for (size_t i = 0; i < LKS_COUNT(rules) && !how; i++)
    if ((rules[i].parents & parent) && strcmp(rules[i].name, name) == 0) how = &rules[i];
  build->open[++build->depth] = (frame){how ? how->sort : UNKNOWN, NULL, build->text.count, false};
  if (!how)
    return parent != DOCUMENT ||
           LKS_REFUSE_LINE(reader, line_of(build), "is not Tiled's XML: it starts with <%.40s>",
                           name);
  if (build->root) return add_element(build, how, attributes);
  uint64_t count = (uint64_t)XML_GetSpecifiedAttributeCount(build->parser) / 2;
  return how->placed == CELL ||
         (lks_spend(reader, 0, LKS_COST_ELEMENTS, 1) &&
          lks_spend(reader, 0, LKS_COST_VALUES, count) &&
          lks_spend(reader, 0, LKS_COST_INSTANCES, attribute(attributes, "template") != NULL));
}

// An element's text goes under "#", and "#cells" says that it came from <tile> elements.
static bool close_element(builder *build) {
  const frame *own = &build->open[build->depth--];
  size_t length = build->text.count - own->text_start;
  if (!length || !(own->sort & (DATA | CHUNK | PROPERTY | TEXT))) return true;
  build->text.count = own->text_start;
  json_t *text = json_stringn_nocheck((char *)build->text.items + own->text_start, length);
  return lks_put_json(build->reader, own->json, "#", text) &&
         (!own->has_cells || lks_put_json(build->reader, own->json, "#cells", json_true()));
}

static void XMLCALL on_start(void *context, const char *name, const char **attributes) {
  builder *build = context;
  if (!build->has_failed) stop_unless(build, open_element(build, name, attributes));
}

static void XMLCALL on_end(void *context, const char *name) {
  builder *build = context;
  (void)name;
  if (!build->has_failed) stop_unless(build, close_element(build));
}

static void XMLCALL on_text(void *context, const char *text, int length) {
  builder *build = context;
  const frame *own = &build->open[build->depth];
  if (!build->has_failed && !own->has_cells && (own->sort & (DATA | CHUNK | PROPERTY | TEXT)))
    stop_unless(build, add_text(build, text, (size_t)length));
}

// Old maps name an outside DTD, which is never read. Tiled writes no declarations of its own.
static void XMLCALL on_doctype(void *context, const char *name, const char *system,
                               const char *public_id, int has_declarations) {
  builder *build = context;
  (void)name, (void)system, (void)public_id;
  stop_unless(build, !has_declarations ||
                         LKS_REFUSE_LINE(build->reader, line_of(build),
                                         "a DOCTYPE may not declare entities or anything else"));
}

// An editor that saves with a byte-order mark leaves the declaration as it was, so the mark wins.
static const char *marked_encoding(lks_span bytes) {
  unsigned char first = (unsigned char)bytes.start[0];
  return first == 0xEF ? "UTF-8" : first >= 0xFE ? "UTF-16" : NULL;
}

static bool run_pass(lks_reader *reader, lks_span bytes, json_t **root) {
  builder build = {reader, XML_ParserCreate(marked_encoding(bytes)), root,
                   .open[0].sort = DOCUMENT};
  if (!build.parser) return lks_out_of_memory(reader->loader);
  XML_SetUserData(build.parser, &build);
  XML_SetElementHandler(build.parser, on_start, on_end);
  XML_SetStartDoctypeDeclHandler(build.parser, on_doctype);
  if (root) XML_SetCharacterDataHandler(build.parser, on_text);
  bool ok = XML_Parse(build.parser, bytes.start, (int)bytes.length, XML_TRUE) == XML_STATUS_OK;
  enum XML_Error error = XML_GetErrorCode(build.parser);
  if (error == XML_ERROR_NO_MEMORY)
    lks_out_of_memory(reader->loader);
  else if (!ok && !build.has_failed)
    lks_set_reader_error(reader, line_of(&build), "bad XML: %s",
                         error == XML_ERROR_NO_ELEMENTS ? "it is cut short"
                                                        : XML_ErrorString(error));
  XML_ParserFree(build.parser);
  free(build.text.items);
  return ok && !build.has_failed;
}

// The first pass pays for the tree, and the second builds it.
bool lks_parse_tiled_xml(lks_reader *reader, lks_span bytes, json_t **raw) {
  return run_pass(reader, bytes, NULL) && run_pass(reader, bytes, raw);
}
