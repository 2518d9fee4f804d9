// Finding a file, telling its format by its content, and parsing it into a raw tree.
#include "reader.h"

#include "text/json_text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifndef S_ISREG
#define S_ISREG(mode) (((mode)&S_IFMT) == S_IFREG)
#endif

static char *skip_blanks(char *at, const char *end) {
  while (at < end && lks_is_blank(*at)) at++;
  return at;
}

// Jansson would spend 40 bytes on each cell of a list. So where `at` is followed by a list of plain
// digits, this rewrites it as a string of CSV. Its line breaks move behind it, and later errors
// keep their lines. Gives where to go on from.
static char *quote_cells(char *at, const char *end) {
  char *colon = skip_blanks(at, end);
  char *open = colon < end && *colon == ':' ? skip_blanks(colon + 1, end) : colon;
  if (open == colon || open == end || *open != '[') return at;
  char *first = skip_blanks(open + 1, end), *close = first;
  while (close < end && ((*close >= '0' && *close <= '9') || *close == ',' || lks_is_blank(*close)))
    close++;
  if (close == first || close == end || *close != ']') return at;
  char *to = open;
  *to++ = '"';
  for (const char *from = to; from < close; from++) {
    bool parts_digits = to[-1] >= '0' && from[1] >= '0' && from[1] <= '9';
    if (*from != '\n' || parts_digits) *to++ = (char)(lks_is_blank(*from) ? ' ' : *from);
  }
  *to++ = '"';
  memset(to, '\n', (size_t)(close + 1 - to));
  return close + 1;
}

// With its quotes.
static size_t string_length(const char *start, const char *end) {
  const char *at = start + 1;
  for (; at < end && *at != '"'; at++) at += *at == '\\' && at + 1 < end;
  return (size_t)(at - start) + (at < end);
}

// `at` is just past a string.
static bool is_key(const char *at, const char *end) {
  while (at < end && lks_is_blank(*at)) at++;
  return at < end && *at == ':';
}

// Tiled writes no comments, so a slash ends the search.
bool lks_is_tiled_json(lks_span text) {
  const char *at = text.start, *end = at + text.length;
  for (int64_t depth = 0; at < end && *at != '/';) {
    lks_span token = {at, *at == '"' ? string_length(at, end) : 1};
    depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
    at += token.length;
    bool is_telling = lks_is_word(token, "\"tilewidth\"") || lks_is_word(token, "\"tiledversion\"");
    if (depth == 1 && is_telling && is_key(at, end)) return true;
  }
  return false;
}

// Pays for the tree before Jansson builds it. Faults of syntax are left for Jansson to find.
static bool survey_json(lks_reader *reader, char *at, const char *end) {
  uint64_t elements = 0, values = 0, instances = 0;
  int64_t depth = 0;
  while (at < end) {
    if (*at == '"') {
      const char *start = at;
      at += string_length(at, end);
      instances += at - start == 10 && memcmp(start, "\"template\"", 10) == 0 && is_key(at, end);
      if (at - start == 6 && memcmp(start, "\"data\"", 6) == 0) at = quote_cells(at, end);
      continue;
    }
    char c = *at++;
    values += c == ',';
    depth -= c == '}' || c == ']';
    if (c != '{' && c != '[') continue;
    elements++;
    if (++depth > LKS_DEEPEST_NESTING)
      return LKS_REFUSE_LINE(reader, 0, "nested past the limit, a depth of %d",
                             LKS_DEEPEST_NESTING);
  }
  return lks_spend(reader, 0, LKS_COST_INSTANCES, instances) &&
         lks_spend(reader, 0, LKS_COST_ELEMENTS, elements) &&
         lks_spend(reader, 0, LKS_COST_VALUES, values);
}

static bool parse_json(lks_reader *reader, char *text, size_t length, json_t **raw) {
  if (!survey_json(reader, text, text + length)) return false;
  json_error_t error;
  *raw = lks_load_json((lks_span){text, length}, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL,
                       &error);
  if (*raw) return true;
  if (json_error_code(&error) == json_error_out_of_memory) return lks_out_of_memory(reader->loader);
  return LKS_REFUSE_LINE(reader, error.line > 0 ? (size_t)error.line : 0, "bad JSON: %s",
                         error.text);
}

static bool parse(lks_reader *reader, lks_list *file, json_t **raw) {
  const char *bytes = file->items, *end = bytes + file->count, *first = bytes;
  // Past any byte-order mark and blanks, in UTF-8 or UTF-16.
  while (first < end && (!*first || strchr("\xEF\xBB\xBF\xFE\xFF \t\r\n", *first))) first++;
  if (first == end) return LKS_REFUSE_LINE(reader, 0, "is empty");
  if (*first == '<') return lks_parse_tiled_xml(reader, (lks_span){bytes, file->count}, raw);
  if (*first != '{') return LKS_REFUSE_LINE(reader, 0, "is neither Tiled's XML nor its JSON");
  lks_span text;
  return lks_decode_text(reader->loader, reader->path, file, &text) &&
         parse_json(reader, (char *)file->items + file->count - text.length, text.length, raw);
}

// Older JSON files do not say what they are.
static const char *sort_of(const json_t *raw) {
  const char *type = json_string_value(json_object_get(raw, "type"));
  if (type) return type;
  if (json_object_get(raw, "layers") || json_object_get(raw, "orientation")) return "map";
  if (json_object_get(raw, "object")) return "template";
  return json_object_get(raw, "tilewidth") || json_object_get(raw, "source") ? "tileset" : NULL;
}

bool lks_read_document(lks_reader *reader, const char *sort, json_t **raw) {
  lks_list bytes = {0};
  *raw = NULL;
  reader->subject[0] = 0;
  bool ok = lks_read_bytes(reader->loader, reader->path, LKS_MAX_LEVEL_MEGABYTES, &bytes) &&
            lks_spend(reader, 0, LKS_COST_BYTES, bytes.count) && parse(reader, &bytes, raw);
  free(bytes.items);
  if (!ok) return false;
  const char *found = sort_of(*raw);
  if (!found) return LKS_REFUSE_RAW(reader, *raw, "is not a Tiled %s", sort);
  return strcmp(found, sort) == 0 ||
         LKS_REFUSE_RAW(reader, *raw, "expected a Tiled %s, but it holds a \"%.40s\"", sort, found);
}

// Writes each part of the path behind a slash.
static void make_plain(const char *path, char *plain) {
  size_t length = 0, removable = 0;
  if (*path == '/') plain[length++] = '/';
  while (*path) {
    size_t size = strcspn(path, "/\\");
    bool is_up = size == 2 && path[0] == '.' && path[1] == '.';
    if (is_up && removable) {
      while (plain[--length] != '/') continue;
      removable--;
    } else if (size > 1 || (size == 1 && *path != '.')) {
      plain[length++] = '/';
      memcpy(plain + length, path, size);
      length += size;
      removable += !is_up;
    }
    path += size + (path[size] != 0);
  }
  plain[length] = 0;
}

bool lks_name_file(lks_reader *reader, const json_t *raw, const char *key, lks_named_file *file) {
  const char *name = json_string_value(json_object_get(raw, key));
  *file = (lks_named_file){.name = name};
  if (!name || !*name) return LKS_REFUSE_RAW(reader, raw, "\"%s\" must name a file", key);
  if (lks_has_lone_backslash(name))
    return LKS_REFUSE_RAW(reader, raw, "the path \"%.200s\" " LKS_LONE_BACKSLASH, name);
  size_t size = strlen(reader->path) + strlen(name) + 2;
  file->path = lks_allocate(reader->loader, 2, size);
  if (!file->path) return false;
  lks_write_beside(file->path, reader->path, name);
  file->plain = file->path + size;
  make_plain(file->path, file->plain);
  return true;
}

bool lks_enter_file(lks_reader *reader, const json_t *raw, const lks_named_file *file,
                    const char *sort, json_t **document) {
  struct stat status;
  *document = NULL;
  if (stat(file->path, &status) != 0)
    return LKS_REFUSE_RAW(reader, raw, "cannot open the %s \"%.200s\": %s", sort, file->name,
                          lks_why_not_opened(file->path).text);
  // A pipe or a device might never end.
  if (!S_ISREG(status.st_mode))
    return LKS_REFUSE_RAW(reader, raw, "the %s \"%.200s\" is not a file", sort, file->name);
  reader->path = file->path;
  return lks_read_document(reader, sort, document);
}
