// Errors and limits.
#include "reader.h"

#include "text/c_locale.h"

#include <stdarg.h>
#include <stdio.h>

static const struct {
  uint64_t most;
  const char *words;
} limits[LKS_COST_COUNT] = {
    [LKS_COST_PARTS] = {10000, "10,000 tilesets and templates"},
    [LKS_COST_INSTANCES] = {200000, "200,000 uses of templates"},
    [LKS_COST_BYTES] = {(uint64_t)LKS_MAX_LEVEL_MEGABYTES << 20, "256 MiB of files"},
    [LKS_COST_ELEMENTS] = {1000000, "1,000,000 elements (objects, points, properties and so on)"},
    [LKS_COST_VALUES] = {5000000, "5,000,000 values"},
    [LKS_COST_CELLS] = {(uint64_t)8192 * 8192, "67,108,864 cells in all layers"},
};

size_t lks_raw_line(const json_t *raw) {
  return (size_t)json_integer_value(json_object_get(raw, LKS_RAW_LINE));
}

void lks_set_reader_error(lks_reader *reader, size_t line, const char *format, ...) {
  lurk_message cause;
  va_list arguments;
  va_start(arguments, format);
  lks_format(&cause, format, arguments);
  va_end(arguments);
  lks_set_error(reader->loader, reader->path, line, "%s%s", reader->subject, cause.text);
}

void lks_set_subject(lks_reader *reader, const char *noun, const json_t *raw) {
  lks_span name = lks_span_of_json(json_object_get(raw, "name"));
  const json_t *id = json_object_get(raw, "id");
  double number = json_number_value(id);
  bool has_id = json_is_number(id) || lks_parse_decimal(lks_span_of_json(id), &number);
  if (name.length)
    snprintf(reader->subject, sizeof reader->subject, "%s \"%.*s\": ", noun, lks_shown(name),
             name.start);
  else if (has_id && number >= 0 && number <= UINT32_MAX)
    snprintf(reader->subject, sizeof reader->subject, "%s %u: ", noun, (unsigned)number);
  else
    snprintf(reader->subject, sizeof reader->subject, "%s: ", noun);
}

uint64_t lks_left_to_spend(const lks_reader *reader, lks_cost cost) {
  return limits[cost].most - reader->spent[cost];
}

bool lks_spend(lks_reader *reader, size_t line, lks_cost cost, uint64_t amount) {
  if (amount > lks_left_to_spend(reader, cost))
    return LKS_REFUSE_LINE(reader, line, "the map passes the limit of %s", limits[cost].words);
  reader->spent[cost] += amount;
  return true;
}

bool lks_put_json(lks_reader *reader, json_t *object, const char *key, json_t *value) {
  return lks_put_key(reader->loader, object, key, value);
}

bool lks_push_json(lks_reader *reader, json_t *list, json_t *value) {
  return json_array_append_new(list, value) == 0 || lks_out_of_memory(reader->loader);
}
