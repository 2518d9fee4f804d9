#include "keys.h"

#include "forms/settings.h"
#include "text/json_text.h"
#include "text/spelling.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 200 }; // With its dots. A longer one is no key.

// The keys of an actor that hold the settings of a def.
static const struct {
  const char *key;
  lurk_def_type type;
} groups[] = {{"sight", LURK_DEF_SIGHT},         {"hearing", LURK_DEF_HEARING},
              {"touch", LURK_DEF_TOUCH},         {"view", LURK_DEF_VIEW},
              {"awareness", LURK_DEF_AWARENESS}, {"vigilance", LURK_DEF_VIGILANCE},
              {"attack", LURK_DEF_ATTACK},       {"angel", LURK_DEF_ANGEL},
              {"search", LURK_DEF_SEARCH},       {"bake", LURK_DEF_BAKE}};

// Keys that an object's own name, class and place stand for.
static const char *const given_keys[] = {"name", "kind", "at", "position", "rotation", NULL};

// Keys whose text is a name, even if it looks like a number.
static const char *const name_keys[] = {"owner", "actor", "target", "mount", "start", "kind", NULL};

lks_id_text lks_spell_id(double id) {
  lks_id_text spelt;
  snprintf(spelt.text, sizeof spelt.text, "%.0f", id >= 0 && id < 1e18 ? id : 0);
  return spelt;
}

double lks_referred_id(const json_t *value) {
  const json_t *id = json_object_get(value, "object");
  return json_object_size(value) == 1 && json_is_number(id) ? json_number_value(id) : -1;
}

bool lks_refuse_property(const lks_holder *holder, const char *name, const char *cause) {
  return LKS_FAIL_IN(holder->loader, holder->loader->scene->info.level, 0,
                     "%s%sproperty \"%.100s\": %s", holder->label, *holder->label ? ": " : "", name,
                     cause);
}

// Short words are one slip from too many others.
static bool warn_if_misspelt(const lks_holder *holder, const char *name, const char *part,
                             const lks_keys *keys) {
  lks_guess guess = {.written = part};
  size_t length = strlen(part);
  unsigned slips = length >= 8 ? 2 : length >= 4;
  for (size_t i = 0; i < keys->count; i++) {
    size_t other = strlen(keys->names[i]);
    if (other <= length + slips && length <= other + slips &&
        !lks_is_among(keys->names[i], given_keys))
      lks_offer(&guess, keys->names[i]);
  }
  return !guess.nearest || guess.distance > slips ||
         lks_warn(holder->loader, holder->loader->scene->info.level,
                  "%s%sproperty \"%.100s\" is ignored; did you mean \"%s\"?", holder->label,
                  *holder->label ? ": " : "", name, guess.nearest);
}

// Checks the first two parts of a dotted name.
static bool check_name(const lks_holder *holder, const char *name, bool *is_key) {
  char first[LONGEST_NAME + 1], *second = first + strcspn(name, ".");
  memcpy(first, name, strlen(name) + 1);
  if (*second) *second++ = '\0';
  second[strcspn(second, ".")] = '\0';
  *is_key = lks_is_among(first, holder->keys->names) && !lks_is_among(first, given_keys);
  if (!*is_key) return warn_if_misspelt(holder, name, first, holder->keys);
  for (size_t i = 0; *second && i < LKS_COUNT(groups); i++) {
    if (strcmp(groups[i].key, first) != 0) continue;
    lks_keys inner = {0};
    lks_allow_settings(&inner, groups[i].type);
    *is_key = lks_is_among(second, inner.names);
    if (!*is_key) return warn_if_misspelt(holder, name, second, &inner);
  }
  return true;
}

// Tiled has no lists, and makes a new property text. So text that is JSON is read as JSON.
static bool read_text(const lks_holder *holder, const char *name, const char *key,
                      const json_t *text, json_t **value) {
  const char *start = json_string_value(text);
  bool is_nested = *start == '[' || *start == '{';
  if (is_nested || !(lks_is_among(key, name_keys) || strcmp(key, "patrol") == 0)) {
    json_error_t error;
    *value =
        lks_load_json((lks_span){start, strlen(start)},
                      JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY, &error);
    if (*value) return true;
    lurk_message cause;
    lks_say(&cause, "bad JSON at column %d: %s", error.column, error.text);
    if (is_nested) return lks_refuse_property(holder, name, cause.text);
  }
  *value = json_deep_copy(text);
  return true;
}

// `*value` is null if memory ran out.
static bool read_value(const lks_holder *holder, const char *name, const json_t *given,
                       json_t **value) {
  const char *key = strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
  if (json_is_string(given)) return read_text(holder, name, key, given, value);
  double id = lks_referred_id(given);
  if (id >= 0 && strcmp(name, "patrol") != 0) {
    given = json_object_get(holder->actor_names, lks_spell_id(id).text);
    lurk_message cause;
    lks_say(&cause, "no actor has the id %s", lks_spell_id(id).text);
    if (!given) return lks_refuse_property(holder, name, cause.text);
  }
  *value = json_deep_copy(given);
  return true;
}

static bool set_key(const lks_holder *holder, const char *name, const json_t *given, json_t *keys) {
  char parts[LONGEST_NAME + 1], *key = parts;
  memcpy(parts, name, strlen(name) + 1);
  for (char *dot; json_is_object(keys) && (dot = strchr(key, '.')) != NULL; key = dot + 1) {
    *dot = '\0';
    if (!json_object_get(keys, key) && !lks_put_key(holder->loader, keys, key, json_object()))
      return false;
    keys = json_object_get(keys, key);
  }
  const json_t *earlier = json_object_get(keys, key);
  if (json_is_object(earlier) && json_is_object(given) && !json_object_size(given)) return true;
  if (earlier || !json_is_object(keys))
    return lks_refuse_property(holder, name, "another property sets the same thing");
  json_t *value = NULL;
  return read_value(holder, name, given, &value) && lks_put_key(holder->loader, keys, key, value);
}

// Empty text and a reference to nothing are how Tiled saves a property that was left unset.
static bool is_unset(const json_t *value) {
  return (json_is_string(value) && !*json_string_value(value)) || lks_referred_id(value) == 0;
}

// NOLINTNEXTLINE(misc-no-recursion): each level lengthens the name, which has a limit.
static bool read_members(const lks_holder *holder, const char *stem, json_t *members,
                         json_t *keys) {
  for (void *at = json_object_iter(members); at; at = json_object_iter_next(members, at)) {
    json_t *value = json_object_iter_value(at);
    char name[LONGEST_NAME + 1];
    int length =
        snprintf(name, sizeof name, "%s%s%s", stem, *stem ? "." : "", json_object_iter_key(at));
    if (length < 1 || length > LONGEST_NAME || is_unset(value)) continue;
    bool is_key, is_class = json_object_size(value) > 0 && lks_referred_id(value) < 0;
    if (!check_name(holder, name, &is_key)) return false;
    if (is_key &&
        !(is_class ? read_members(holder, name, value, keys) : set_key(holder, name, value, keys)))
      return false;
  }
  return true;
}

bool lks_take_properties(const lks_holder *holder, const json_t *properties, json_t *keys) {
  json_t *own = json_object(), *members = properties ? json_deep_copy(properties) : json_object();
  bool ok = ((own && members) || lks_out_of_memory(holder->loader)) &&
            read_members(holder, "", members, own) &&
            (json_object_update_recursive(keys, own) == 0 || lks_out_of_memory(holder->loader));
  json_decref(own);
  json_decref(members);
  return ok;
}
