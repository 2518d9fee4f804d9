#include "markings.h"

#include "text/json_text.h"

#include <string.h>

#define USUAL                                                                                      \
  "layer:Collision,layer:Collisions,layer:Colliders,layer:Walls,property:solid,"                   \
  "property:collidable,property:collides,property:bodyType=static,class:collision,class:wall,"     \
  "shapes"

static const struct {
  const char *word;
  lks_marking_sort sort;
} prefixes[] = {{"layer", LKS_BY_LAYER}, {"class", LKS_BY_CLASS}, {"property", LKS_BY_PROPERTY}};

static char *keep_trimmed(lks_loader *loader, lks_span span) {
  span = lks_trim(span);
  char *copy = lks_keep(loader, span.length + 1, 1);
  if (copy) memcpy(copy, span.start, span.length);
  return copy;
}

// Takes what comes before `mark` off the front of `rest`, with the mark. False if it has none.
static bool split(lks_span *rest, char mark, lks_span *before) {
  const char *at = memchr(rest->start, mark, rest->length);
  if (!at) return false;
  *before = (lks_span){rest->start, (size_t)(at - rest->start)};
  *rest = (lks_span){at + 1, rest->length - before->length - 1};
  return true;
}

static bool add_marking(lks_loader *loader, lks_span text, lks_markings *markings) {
  if (markings->count == LKS_MAX_MARKINGS)
    return LKS_FAIL_IN(loader, loader->scene->path, 0, "walls: more than the limit of %d markings",
                       LKS_MAX_MARKINGS);
  lks_marking marking = {.sorts = LKS_BY_LAYER | LKS_BY_CLASS | LKS_BY_PROPERTY};
  if (lks_is_word(lks_trim(text), "shapes")) marking.sorts = LKS_BY_SHAPES;
  lks_span name = text, rest = text, prefix;
  bool has_prefix = split(&rest, ':', &prefix);
  for (size_t i = 0; has_prefix && i < LKS_COUNT(prefixes); i++) {
    if (!lks_is_word(lks_trim(prefix), prefixes[i].word)) continue;
    marking.sorts = prefixes[i].sort;
    name = rest;
  }
  rest = name;
  if ((marking.sorts & LKS_BY_PROPERTY) && split(&rest, '=', &name)) {
    marking.sorts = LKS_BY_PROPERTY;
    marking.value = keep_trimmed(loader, rest);
  }
  marking.text = keep_trimmed(loader, text);
  marking.name = keep_trimmed(loader, name);
  if (loader->status != LURK_OK) return false;
  markings->items[markings->count++] = marking;
  return *marking.name || LKS_FAIL_IN(loader, loader->scene->path, 0,
                                      "walls: \"%.*s\" names no layer, class or property",
                                      lks_shown(text), text.start);
}

static bool add_markings(lks_loader *loader, const char *text, lks_markings *markings) {
  lks_span rest = {text, strlen(text)};
  for (lks_span first; split(&rest, ',', &first);)
    if (!add_marking(loader, first, markings)) return false;
  return add_marking(loader, rest, markings);
}

bool lks_read_markings(lks_loader *loader, const lks_node *walls, lks_markings *markings) {
  markings->are_chosen = loader->walls || walls->json;
  if (loader->walls) return add_markings(loader, loader->walls, markings);
  if (!walls->json) return add_markings(loader, USUAL, markings);
  if (json_is_string(walls->json))
    return add_markings(loader, json_string_value(walls->json), markings);
  if (!json_is_array(walls->json))
    return lks_expected(loader, walls, "the name of a layer, class or property, or a list of them");
  for (size_t i = 0; i < json_array_size(walls->json); i++) {
    lks_node item = lks_item(walls, i);
    const char *text;
    if (!lks_read_string(loader, &item, &text) ||
        !add_marking(loader, (lks_span){text, strlen(text)}, markings))
      return false;
  }
  return true;
}

// 1 for true, 0 for false, and -1 for a value that is neither.
static int truth_of_text(const char *text) {
  static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
  for (int i = 0; i < (int)LKS_COUNT(words); i++)
    if (lks_is_word(lks_trim((lks_span){text, strlen(text)}), words[i])) return i % 2;
  return -1;
}

static int truth_of(const json_t *value) {
  if (json_is_boolean(value)) return json_is_true(value);
  if (json_is_number(value)) return json_number_value(value) != 0;
  return json_is_string(value) ? truth_of_text(json_string_value(value)) : -1;
}

static bool has_value(const json_t *value, const char *wanted) {
  if (json_is_string(value)) return lks_same_words(json_string_value(value), wanted);
  if (json_is_boolean(value)) return truth_of_text(wanted) == json_is_true(value);
  json_t *number = lks_load_json((lks_span){wanted, strlen(wanted)},
                                 JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
  bool is_equal = json_is_number(value) && json_is_number(number) &&
                  json_number_value(value) == json_number_value(number);
  json_decref(number);
  return is_equal;
}

// Where properties disagree, it is a wall.
static int judge_properties(const lks_markings *markings, json_t *properties) {
  int verdict = LKS_UNMARKED;
  for (int i = 0; properties && i < markings->count; i++) {
    const lks_marking *marking = &markings->items[i];
    if (!(marking->sorts & LKS_BY_PROPERTY)) continue;
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at)) {
      if (!lks_same_words(json_object_iter_key(at), marking->name)) continue;
      const json_t *value = json_object_iter_value(at);
      if (marking->value ? has_value(value, marking->value) : truth_of(value) == 1) return i;
      if (!marking->value && truth_of(value) == 0) verdict = LKS_NO_WALL;
    }
  }
  return verdict;
}

static int find_marking(const lks_markings *markings, lks_marking_sort sort, const char *name) {
  for (int i = 0; i < markings->count; i++)
    if ((markings->items[i].sorts & sort) && lks_same_words(markings->items[i].name, name))
      return i;
  return LKS_UNMARKED;
}

int lks_judge(const lks_markings *markings, const json_t *json) {
  return lks_verdict_or(judge_properties(markings, json_object_get(json, "properties")),
                        find_marking(markings, LKS_BY_CLASS, lks_text_at(json, "class")));
}

static int judge_layer_alone(lks_markings *markings, const lks_layer *layer) {
  int *verdict = &markings->layers[layer->depth].verdict;
  if (markings->layers[layer->depth].json == layer->json) return *verdict;
  markings->layers[layer->depth].json = layer->json;
  *verdict = lks_verdict_or(lks_judge(markings, layer->json),
                            find_marking(markings, LKS_BY_LAYER, lks_text_at(layer->json, "name")));
  return *verdict;
}

int lks_judge_layer(lks_markings *markings, const lks_layer *layer) {
  int verdict = LKS_UNMARKED;
  for (; layer && verdict == LKS_UNMARKED; layer = layer->group)
    verdict = judge_layer_alone(markings, layer);
  return verdict;
}

int lks_judge_shapes(const lks_markings *markings) {
  return find_marking(markings, LKS_BY_SHAPES, "shapes");
}
