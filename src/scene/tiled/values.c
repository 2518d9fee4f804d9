// Single values of a raw tree. As in Tiled, a number or a flag may be written as text.
#include "reader.h"

#include <math.h>

static const struct {
  double least, most;
  const char *words;
} ranges[] = {
    [LKS_VALUE_FLAG] = {-INFINITY, INFINITY, "true or false"},
    [LKS_VALUE_REAL] = {-LKS_LARGEST_REAL, LKS_LARGEST_REAL, "a number within the limit of 1e12"},
    [LKS_VALUE_INTEGER] = {INT32_MIN, INT32_MAX, "a whole number within the limit of 2147483647"},
    [LKS_VALUE_COUNT] = {0, INT32_MAX, "a whole number from 0 to the limit of 2147483647"},
    [LKS_VALUE_TILE] = {0, UINT32_MAX, "a tile id"},
};

lks_span lks_span_of_json(const json_t *text) {
  return (lks_span){json_is_string(text) ? json_string_value(text) : "", json_string_length(text)};
}

static bool is_missing(const json_t *value) {
  return !value || json_is_null(value) || lks_is_text(value, "");
}

// Scripts write null for a number that went wrong, and to take it for 0 would move or thin a wall.
static bool is_left_out(const json_t *value, lks_value_sort sort) {
  return sort == LKS_VALUE_REAL ? !value : is_missing(value);
}

static bool to_number(const json_t *value, lks_value_sort sort, double *number) {
  lks_span text = lks_span_of_json(value);
  bool is_true = json_is_true(value) || lks_is_word(text, "true");
  if (sort == LKS_VALUE_FLAG && (is_true || json_is_false(value) || lks_is_word(text, "false"))) {
    *number = is_true;
    return true;
  }
  *number = json_number_value(value);
  return (json_is_number(value) || lks_parse_decimal(text, number)) &&
         *number >= ranges[sort].least && *number <= ranges[sort].most &&
         (sort == LKS_VALUE_REAL || *number == floor(*number));
}

bool lks_get_tiled_number(lks_reader *reader, const json_t *raw, const char *key,
                          lks_value_sort sort, double *value) {
  const json_t *found = json_object_get(raw, key);
  if (is_left_out(found, sort) || to_number(found, sort, value)) return true;
  lks_span text = lks_span_of_json(found);
  if (!text.length)
    return LKS_REFUSE_RAW(reader, raw, "\"%s\" must be %s", key, ranges[sort].words);
  return LKS_REFUSE_RAW(reader, raw, "\"%s\" must be %s, not \"%.*s\"", key, ranges[sort].words,
                        lks_shown(text), text.start);
}

bool lks_get_tiled_list(lks_reader *reader, const json_t *raw, const char *key, json_t **list) {
  json_t *found = json_object_get(raw, key);
  *list = json_is_array(found) ? found : NULL;
  bool ok = *list || is_missing(found);
  for (size_t i = 0; ok && i < json_array_size(found); i++)
    ok = json_is_object(json_array_get(found, i));
  return ok || LKS_REFUSE_RAW(reader, raw, "\"%s\" must be a list of objects", key);
}

bool lks_get_tiled_part(lks_reader *reader, const json_t *raw, const char *key, json_t **part) {
  json_t *found = json_object_get(raw, key);
  *part = json_is_object(found) ? found : NULL;
  return *part || is_missing(found) || LKS_REFUSE_RAW(reader, raw, "\"%s\" must be an object", key);
}

static bool copy_key(lks_reader *reader, const json_t *raw, const lks_tiled_key *key, json_t *out) {
  json_t *value = json_object_get(raw, key->key);
  double number = 0;
  if (is_left_out(value, key->sort)) return true;
  if (key->sort == LKS_VALUE_TEXT)
    return json_is_string(value) ? lks_put_json(reader, out, key->key, json_incref(value))
                                 : LKS_REFUSE_RAW(reader, raw, "\"%s\" must be text", key->key);
  return lks_get_tiled_number(reader, raw, key->key, key->sort, &number) &&
         lks_put_json(reader, out, key->key,
                      key->sort == LKS_VALUE_FLAG ? json_boolean(number != 0) : json_real(number));
}

bool lks_copy_tiled_keys(lks_reader *reader, const json_t *raw, const lks_tiled_key *keys,
                         json_t *out) {
  for (; keys->key; keys++)
    if (!copy_key(reader, raw, keys, out)) return false;
  return true;
}

void lks_drop_usual_keys(const lks_tiled_key *keys, json_t *out) {
  for (; keys->key; keys++) {
    const json_t *value = json_object_get(out, keys->key);
    double number = json_is_true(value) ? 1 : json_number_value(value);
    if (value && keys->sort != LKS_VALUE_TEXT && number == keys->usual)
      json_object_del(out, keys->key);
  }
}

bool lks_read_tiled_keys(lks_reader *reader, const json_t *raw, const lks_tiled_key *keys,
                         json_t *out) {
  if (!lks_copy_tiled_keys(reader, raw, keys, out)) return false;
  lks_drop_usual_keys(keys, out);
  return true;
}

bool lks_read_tiled_class(lks_reader *reader, const json_t *raw, json_t *out) {
  const char *key = is_missing(json_object_get(raw, "class")) ? "type" : "class";
  json_t *value = json_object_get(raw, key);
  if (is_missing(value)) return true;
  return json_is_string(value) ? lks_put_json(reader, out, "class", json_incref(value))
                               : LKS_REFUSE_RAW(reader, raw, "\"%s\" must be text", key);
}
