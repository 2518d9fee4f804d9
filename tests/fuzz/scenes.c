// Scene files. One is refused with a message, or else it can be prepared, played and rolled back.
#include "files.h"

#include <stdio.h>
#include <string.h>

static void put_levels(void) {
  static bool are_put;
  if (are_put) return;
  are_put = true;
  buffer text = read_own_file("tests/fuzz/seeds/level.map");
  put_file("level.map", text.bytes, text.size);
  text = read_own_file("tests/fuzz/seeds/level.obj");
  put_file("level.obj", text.bytes, text.size);
}

static bool run(const uint8_t *bytes, size_t size) {
  if (could_stray(bytes, size)) return false;
  put_levels();
  put_file("scene.json", bytes, size);
  return play_file("scene.json");
}

static void make_seeds(seed_fn *keep) {
  static const char *const paths[] = {"tests/fuzz/seeds/flat.json",
                                      "tests/fuzz/seeds/machines.json",
                                      "tests/fuzz/seeds/shapes.json",
                                      "tests/fuzz/seeds/floors.json",
                                      "tests/fuzz/seeds/stealth.json",
#ifdef READS_MESHES
                                      "tests/fuzz/seeds/ready.json",
#endif
                                      "scenes/stealth.json"};
  for (uint32_t i = 0; i < LENGTH(paths); i++) {
    buffer text = read_own_file(paths[i]);
    keep(text.bytes, text.size);
  }
}

static void write_value(char *text, size_t size, const lurk_field *field) {
  static const char *const others[] = {"null", "[]",     "{}",        "\"\"",       "\"all\"",
                                       "[1]",  "[1, 2]", "[1, 0, 2]", "\"player\"", "false"};
  double usual = field->initial[0], number = roll(2) ? awkward_real(usual) : usual * roll(9) / 4;
  if (roll(4) == 0) number = roll(2) ? field->min : field->max;
  if (roll(8) == 0 || field->type == LURK_FIELD_VEC3 || field->type == LURK_FIELD_ID)
    snprintf(text, size, "%s", ANY_OF(others));
  else if (field->type == LURK_FIELD_BOOL)
    snprintf(text, size, "%s", roll(2) ? "true" : "false");
  else
    snprintf(text, size, "%.9g", number);
}

// Puts a setting from the field tables first in an object that the word before it suggests.
static void add_setting(buffer *input) {
  static const struct {
    const char *after;
    lurk_def_type type;
  } places[] = {{"\"actors\"", LURK_DEF_ACTOR},  {"\"actors\"", LURK_DEF_MOVEMENT},
                {"\"actors\"", LURK_DEF_ENEMY},  {"\"script\"", LURK_DEF_ACTOR},
                {"\"solids\"", LURK_DEF_SOLID},  {"\"sight\"", LURK_DEF_SIGHT},
                {"\"view\"", LURK_DEF_VIEW},     {"\"attack\"", LURK_DEF_ATTACK},
                {"\"angel\": ", LURK_DEF_ANGEL}, {"\"links\"", LURK_DEF_LINK},
                {"\"bake\"", LURK_DEF_BAKE},     {"", LURK_DEF_WORLD}};
  char text[128], value[40];
  uint32_t place = roll(LENGTH(places)), count = 0;
  if (!splice(input, input->size, 0, "", 1)) return;
  const char *start = (char *)input->bytes, *at = strstr(start, places[place].after);
  for (uint32_t left = 1 + (roll(2) ? roll(4) : 0); at && left > 0; left--)
    at = strchr(at, '{') ? strchr(at, '{') + 1 : NULL;
  input->size--;
  while (lurk_get_field(places[place].type, count)) count++;
  const lurk_field *field = lurk_get_field(places[place].type, roll(count));
  write_value(value, sizeof value, field);
  snprintf(text, sizeof text, "\"%s\": %s, ", field->name, value);
  if (at) splice(input, (size_t)(at - start), 0, text, strlen(text));
}

static void mutate(buffer *input) {
  static const char *const words[] = {"true",  "false",  "null",  "[]",   "{}",     "guard",
                                      "melee", "ranged", "angel", "dead", "player", "any",
                                      "enemy", "remove", "spawn", "3d",   "all",    NULL};
  if (roll(4) == 0)
    add_setting(input);
  else
    mutate_text(input, words);
}

const fuzz_target target = {run, make_seeds, mutate, 600};
