// The cells of tile layers, in every encoding.
#include "reader.h"

#include <stdlib.h>
#include <string.h>

// A chunk's data, as the file has it.
typedef struct packed {
  json_t *layer; // Raw. It owns the rest.
  const json_t *data;
  const char *compression; // Null unless the data is base64.
  size_t line;
  bool is_elements; // It was <tile> elements, which may stop early.
} packed;

static size_t cell_count(const lks_chunk *chunk) { return (size_t)chunk->columns * chunk->rows; }

static bool refuse_length(lks_reader *reader, const packed *source, const lks_chunk *chunk,
                          size_t count) {
  return LKS_REFUSE_LINE(reader, source->line, "the data has %zu cells, but %u x %u needs %zu",
                         count, chunk->columns, chunk->rows, cell_count(chunk));
}

static bool allocate_cells(lks_reader *reader, lks_chunk *chunk) {
  chunk->cells = lks_allocate(reader->loader, cell_count(chunk), sizeof *chunk->cells);
  return chunk->cells != NULL;
}

static size_t line_at(const packed *source, const char *at) {
  size_t line = source->line;
  for (const char *c = json_string_value(source->data); line && c < at; c++) line += *c == '\n';
  return line;
}

// Moves past one number and its comma. The text ends with a zero.
static bool take_cell(const char **text, uint32_t *cell) {
  const char *at = *text;
  uint64_t value = 0;
  for (; *at >= '0' && *at <= '9' && value <= UINT32_MAX; at++)
    value = value * 10 + (uint64_t)(*at - '0');
  if (at == *text || value > UINT32_MAX) return false;
  while (lks_is_blank(*at)) at++;
  if (*at && *at != ',') return false;
  *text = at + (*at == ',');
  *cell = (uint32_t)value;
  return true;
}

static bool unpack_csv(lks_reader *reader, const packed *source, lks_chunk *chunk) {
  lks_span text = lks_trim(lks_span_of_json(source->data));
  size_t count = text.start[text.length - 1] != ',';
  for (size_t i = 0; i < text.length; i++) count += text.start[i] == ',';
  if (count > cell_count(chunk) || (count < cell_count(chunk) && !source->is_elements))
    return refuse_length(reader, source, chunk, count);
  if (!allocate_cells(reader, chunk)) return false;
  const char *at = text.start;
  for (size_t i = 0; i < count; i++) {
    while (lks_is_blank(*at)) at++;
    if (!take_cell(&at, &chunk->cells[i]))
      return LKS_REFUSE_LINE(reader, line_at(source, at), "\"%.*s\" is not a tile id",
                             lks_shown((lks_span){at, strcspn(at, ",\n")}), at);
  }
  return true;
}

static bool unpack_list(lks_reader *reader, const packed *source, lks_chunk *chunk) {
  size_t count = json_array_size(source->data);
  if (count != cell_count(chunk)) return refuse_length(reader, source, chunk, count);
  if (!allocate_cells(reader, chunk)) return false;
  for (size_t i = 0; i < count; i++) {
    const json_t *item = json_array_get(source->data, i);
    double value = json_number_value(item);
    // Some tools write the flags as a sign.
    if (!json_is_number(item) || value < INT32_MIN || value > UINT32_MAX ||
        value != (double)(int64_t)value)
      return LKS_REFUSE_LINE(reader, source->line, "data[%zu] is not a tile id", i);
    chunk->cells[i] = (uint32_t)(int64_t)value;
  }
  return true;
}

static int sextet(char c) {
  if (c >= 'A' && c <= 'Z') return c - 'A';
  if (c >= 'a' && c <= 'z') return c - 'a' + 26;
  if (c >= '0' && c <= '9') return c - '0' + 52;
  return c == '+' ? 62 : c == '/' ? 63 : -1;
}

static bool decode_base64(lks_reader *reader, const packed *source, char *bytes, size_t *size) {
  uint32_t bits = 0, bit_count = 0;
  bool has_ended = false;
  for (const char *at = json_string_value(source->data); *at; at++) {
    int value = sextet(*at);
    has_ended |= *at == '=';
    if (value < 0 && (*at == '=' || lks_is_blank(*at))) continue;
    if (value < 0 || has_ended)
      return LKS_REFUSE_LINE(reader, line_at(source, at), "the data is not base64");
    bits = (bits & 0xFF) << 6 | (uint32_t)value;
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    bytes[(*size)++] = (char)(bits >> bit_count & 0xFF);
  }
  return true;
}

static bool unpack_bytes(lks_reader *reader, const packed *source, lks_span bytes,
                         lks_chunk *chunk) {
  size_t size = 4 * cell_count(chunk);
  if (!*source->compression && bytes.length != size)
    return LKS_REFUSE_LINE(reader, source->line, "the data has %zu bytes, but %u x %u needs %zu",
                           bytes.length, chunk->columns, chunk->rows, size);
  if (!allocate_cells(reader, chunk)) return false;
  if (!*source->compression)
    memcpy(chunk->cells, bytes.start, size);
  else if (!lks_decompress_cells(reader, source->line, source->compression, bytes, chunk->cells,
                                 size))
    return false;
  for (size_t i = 0; i < size / 4; i++) {
    const uint8_t *at = (const uint8_t *)&chunk->cells[i];
    chunk->cells[i] = at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
  }
  return true;
}

static bool unpack_base64(lks_reader *reader, const packed *source, lks_chunk *chunk) {
  char *bytes = lks_allocate(reader->loader, json_string_length(source->data) / 4 + 1, 3);
  size_t size = 0;
  bool ok = bytes && decode_base64(reader, source, bytes, &size) &&
            unpack_bytes(reader, source, (lks_span){bytes, size}, chunk);
  free(bytes);
  return ok;
}

static bool unpack(lks_reader *reader, const packed *source, lks_chunk *chunk) {
  lks_set_subject(reader, "layer", source->layer);
  bool ok = json_is_array(source->data) ? unpack_list(reader, source, chunk)
            : source->compression       ? unpack_base64(reader, source, chunk)
                                        : unpack_csv(reader, source, chunk);
  // Tiled opens a JSON list with tiles that no tileset has, and no other encoding.
  bool is_forgiven = !source->line && !source->compression;
  for (size_t i = 0; ok && i < cell_count(chunk); i++)
    ok = !chunk->cells[i] || lks_use_tile(reader, source->line, is_forgiven, &chunk->cells[i]);
  return ok;
}

bool lks_unpack_chunks(lks_reader *reader) {
  packed *sources = reader->packed.items;
  lks_chunk *chunks = reader->map->chunks.items;
  for (size_t i = 0; i < reader->packed.count; i++) {
    if (!unpack(reader, &sources[i], &chunks[i])) return false;
    json_decref(sources[i].layer);
    sources[i].layer = NULL;
  }
  return true;
}

void lks_forget_packed(lks_reader *reader) {
  packed *sources = reader->packed.items;
  for (size_t i = 0; i < reader->packed.count; i++) json_decref(sources[i].layer);
  free(reader->packed.items);
}

// `raw` has the rectangle. A layer's own "x" and "y" are no part of that.
static bool read_rectangle(lks_reader *reader, const json_t *raw, bool is_layer, lks_chunk *chunk) {
  double x = 0, y = 0, columns = 0, rows = 0;
  if (!lks_get_tiled_number(reader, raw, "width", LKS_VALUE_COUNT, &columns) ||
      !lks_get_tiled_number(reader, raw, "height", LKS_VALUE_COUNT, &rows))
    return false;
  if (!is_layer && (!lks_get_tiled_number(reader, raw, "x", LKS_VALUE_INTEGER, &x) ||
                    !lks_get_tiled_number(reader, raw, "y", LKS_VALUE_INTEGER, &y)))
    return false;
  if (x + columns > INT32_MAX || y + rows > INT32_MAX)
    return LKS_REFUSE_RAW(reader, raw, "a chunk reaches past the limit of %d tiles", INT32_MAX);
  *chunk = (lks_chunk){(int32_t)x, (int32_t)y, (uint32_t)columns, (uint32_t)rows, NULL};
  return lks_spend(reader, lks_raw_line(raw), LKS_COST_CELLS,
                   (uint64_t)chunk->columns * chunk->rows);
}

// `holder` has the data: a chunk, a JSON layer or a <data> element.
static bool declare(lks_reader *reader, packed source, const json_t *holder, bool is_layer,
                    json_t *indexes) {
  source.line = lks_raw_line(holder);
  source.data = json_object_get(holder, source.line ? "#" : "data");
  source.is_elements = source.line && json_object_get(holder, "#cells");
  if (source.is_elements) source.compression = NULL;
  if (!source.data || json_is_null(source.data)) return true;
  if (!json_is_string(source.data) && !json_is_array(source.data))
    return LKS_REFUSE_RAW(reader, holder, "\"data\" must be a list or text");
  bool is_list = json_is_array(source.data);
  if (is_list ? reader->is_infinite && !json_array_size(source.data)
              : !lks_trim(lks_span_of_json(source.data)).length)
    return true;
  lks_chunk rectangle;
  if (!read_rectangle(reader, is_layer ? source.layer : holder, is_layer, &rectangle)) return false;
  lks_list *chunks = &reader->map->chunks;
  if (!lks_push_json(reader, indexes, json_real((double)chunks->count))) return false;
  lks_chunk *chunk = lks_append(reader->loader, chunks, 1, sizeof *chunk);
  packed *slot = chunk ? lks_append(reader->loader, &reader->packed, 1, sizeof *slot) : NULL;
  if (!slot) return false;
  *chunk = rectangle;
  *slot = source;
  json_incref(source.layer);
  return true;
}

bool lks_declare_chunks(lks_reader *reader, json_t *raw_layer, json_t *out) {
  const json_t *holder = lks_raw_line(raw_layer) ? json_object_get(raw_layer, "data") : raw_layer;
  lks_span encoding = lks_span_of_json(json_object_get(holder, "encoding"));
  packed source = {.layer = raw_layer};
  if (lks_is_word(encoding, "base64"))
    source.compression = lks_span_of_json(json_object_get(holder, "compression")).start;
  else if (encoding.length && !lks_is_word(encoding, "csv"))
    return LKS_REFUSE_RAW(reader, holder, "the encoding must be csv or base64, not \"%.*s\"",
                          lks_shown(encoding), encoding.start);
  json_t *list, *indexes = json_array();
  if (!lks_put_json(reader, out, "chunks", indexes) ||
      !lks_get_tiled_list(reader, holder, "chunks", &list) ||
      !declare(reader, source, holder, true, indexes))
    return false;
  for (size_t i = 0; i < json_array_size(list); i++)
    if (!declare(reader, source, json_array_get(list, i), false, indexes)) return false;
  return true;
}
