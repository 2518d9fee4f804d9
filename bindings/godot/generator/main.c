// Usage: godot-settings FOLDER
// Chooses the classes and their sections, and writes a script for each into the folder.
#include "generator.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define DEF(TYPE, name) LURK_DEF_##TYPE, sizeof(lurk_##name##_def)

// A sense that is a resource of its own.
typedef struct sense {
  const char *name, *brief;
  bool has_lengths; // Then each space has a class.
  section part;
} sense;

static const sense senses[] = {
    {"sight",
     "How a sensor sees",
     true,
     {DEF(SIGHT, sight), "", "enabled eye_height eye_offset", NULL, NULL}},
    {"hearing", "How a sensor hears", false, {DEF(HEARING, hearing), "", "", NULL, NULL}},
    {"touch", "How a sensor feels", false, {DEF(TOUCH, touch), "", "", NULL, NULL}},
    {"awareness",
     "Makes a sensor notice what it sees by degrees, and not at once",
     true,
     {DEF(AWARENESS, awareness), "", "", NULL, NULL}},
};

static const section kind_parts[] = {
    {DEF(HEALTH, health), "", "", NULL, NULL},
    {DEF(ACTOR, actor), "",
     "sight_point_count position facing velocity radius height team layers max_percepts "
     "perceivable hidden debug",
     NULL, NULL},
    {DEF(MOVEMENT, movement), "", "host_moves", NULL, NULL},
    {DEF(ENEMY, enemy), "", "", "Behaviour", NULL},
    {DEF(ANGEL, angel), "angel_", "", "Angel", NULL},
    {DEF(ATTACK, attack), "attack_", "", "Attack", NULL},
    {DEF(SIGHT, sight), "sight_", "enabled eye_offset", "Sight", "Off: it is blind"},
    {DEF(HEARING, hearing), "hearing_", "", "Hearing", "Off: it is deaf"},
    {DEF(TOUCH, touch), "touch_", "", "Touch", "On: it feels whoever touches it"},
    {DEF(AWARENESS, awareness), "awareness_", "", "Awareness",
     "On: it notices what it sees by degrees. Off: at once"},
    {DEF(VIGILANCE, vigilance), "vigilance_", "", "Vigilance",
     "On: it looks out for bodies, open doors and traces"},
    {DEF(SEARCH, search), "search_map_", "", "Search Map",
     "On: it searches where its target could have gone. Off: it wanders"},
};

static const char *const kind_briefs[][2] = {
    {"patroller", "Walks its patrol, and chases a hostile for as long as it sees one"},
    {"guard", "Patrols, grows suspicious, investigates, chases, attacks, searches and retreats"},
    {"melee", "Chases a hostile and strikes it from close by"},
    {"ranged", "Keeps its distance from a hostile and shoots at it"},
    {"angel", "Stalks its prey, but moves only while no view watches it"},
    {"enemy", "Has the stock facts and no state but [code]dead[/code], for assembling your own"},
};

// Room for any def.
typedef struct any_def {
  uint64_t words[64];
} any_def;

static void require(bool holds, const char *what, const char *name) {
  if (holds) return;
  fprintf(stderr, "godot-settings: %s %s\n", what, name);
  exit(EXIT_FAILURE);
}

static const char *space_of(const script *s) { return s->is_3d ? "3D" : "2D"; }

// Starts the class Lurk + `name` + `space`, which is "2D", "3D" or "".
static void begin(script *s, const char *folder, const char *name, const char *space,
                  const char *base, const char *brief) {
  char path[FILENAME_MAX];
  int length = snprintf(path, sizeof path, "%s/%s%s%.1s%s.gd", folder, name, *space ? "_" : "",
                        space, *space ? "d" : "");
  s->file = length < (int)sizeof path ? fopen(path, "wb") : NULL;
  require(s->file, "cannot write", path);
  fputs("# The build writes this script from Lurk's field tables.\n@tool\n", s->file);
  fprintf(s->file, "class_name Lurk%c%s%s\nextends %s\n", toupper((unsigned char)*name), name + 1,
          space, base);
  write_comment(s, brief);
}

static void end(const script *s, const char *name) {
  require(!ferror(s->file) && fclose(s->file) == 0, "cannot finish the script for", name);
}

static any_def default_def(const script *s, const section *part) {
  any_def def;
  require(part->size <= sizeof def, "has no room for", lurk_def_name(part->type));
  lurk_init_def(s->world, part->type, &def, part->size);
  return def;
}

static void write_sense(script *s, const char *folder, const sense *it) {
  any_def def = default_def(s, &it->part);
  begin(s, folder, it->name, it->has_lengths ? space_of(s) : "", "Resource", it->brief);
  fputs("\n", s->file);
  write_properties(s, &it->part, &def);
  fputs("\n\n# The settings, by their names in the C API.\n"
        "func _to_def() -> Dictionary:\n\treturn {\n",
        s->file);
  write_entries(s, &it->part, "\t\t");
  fputs("\t}\n", s->file);
  end(s, it->name);
}

static void write_base_kind(script *s, const char *folder) {
  begin(s, folder, "kind", "", "Resource",
        "The base of the kinds of enemy. Give a brain a stock kind, such as [LurkGuard2D]");
  fputs("\n\n# The stock kind whose states and rules it has. A base class has none.\n"
        "func _get_stock() -> String:\n\treturn \"\"\n"
        "\n\n# A Dictionary of settings for each def's name, or null for a def that it lacks.\n"
        "func _to_defs() -> Dictionary:\n\treturn {}\n",
        s->file);
  end(s, "kind");
}

static bool is_offered(const script *s, lurk_id kind, const section *part) {
  return part->type != LURK_DEF_ANGEL || lurk_has_settings(s->world, kind, part->type);
}

static void write_kind_properties(const script *s, lurk_id kind, const section *part) {
  any_def def = default_def(s, part);
  require(lurk_get_settings(s->world, kind, &def) == LURK_OK, "a kind cannot hold",
          lurk_def_name(part->type));
  if (part->group) fprintf(s->file, "\n@export_group(\"%s\", \"%s\")\n", part->group, part->prefix);
  if (part->presence)
    write_switch(s, part->prefix, "enabled", part->presence,
                 lurk_has_settings(s->world, kind, part->type));
  write_properties(s, part, &def);
}

static void write_kind_functions(const script *s, lurk_id kind, const char *stock) {
  fprintf(s->file, "\n\nfunc _get_stock() -> String:\n\treturn \"%s\"\n", stock);
  fputs("\n\nfunc _to_defs() -> Dictionary:\n\tvar defs := {}\n", s->file);
  for (const section *part = kind_parts; part < kind_parts + COUNT(kind_parts); part++) {
    const char *name = lurk_def_name(part->type);
    if (!is_offered(s, kind, part)) continue;
    fprintf(s->file, "\tdefs[\"%s\"] = {\n", name);
    write_entries(s, part, "\t\t");
    fputs("\t}\n", s->file);
    if (part->presence)
      fprintf(s->file, "\tif not %senabled:\n\t\tdefs[\"%s\"] = null\n", part->prefix, name);
  }
  fputs("\treturn defs\n", s->file);
}

static void write_kind(script *s, const char *folder, const char *stock) {
  const char *brief = NULL;
  for (size_t i = 0; i < COUNT(kind_briefs); i++)
    if (strcmp(kind_briefs[i][0], stock) == 0) brief = kind_briefs[i][1];
  require(brief, "has no description of the stock kind", stock);
  lurk_id kind;
  require(lurk_add_stock_kind(s->world, stock, stock, &kind) == LURK_OK, "cannot add", stock);
  begin(s, folder, stock, space_of(s), s->is_3d ? "LurkKind3D" : "LurkKind2D", brief);
  fputs("\n", s->file);
  for (size_t i = 0; i < COUNT(kind_parts); i++)
    if (is_offered(s, kind, &kind_parts[i])) write_kind_properties(s, kind, &kind_parts[i]);
  write_kind_functions(s, kind, stock);
  end(s, stock);
}

static void write_space(const char *folder, bool is_3d) {
  script s = {.is_3d = is_3d};
  lurk_world_def def = lurk_default_world();
  def.space = is_3d ? LURK_3D : LURK_2D;
  def.units_per_metre = is_3d ? 1 : PIXELS_A_METRE;
  require(lurk_create_world(&def, &s.world, NULL) == LURK_OK, "cannot make a world in",
          space_of(&s));
  for (size_t i = 0; i < COUNT(senses); i++)
    if (senses[i].has_lengths || !is_3d) write_sense(&s, folder, &senses[i]);
  if (!is_3d) write_base_kind(&s, folder);
  begin(&s, folder, "kind", space_of(&s), "LurkKind",
        is_3d ? "The base of the kinds whose lengths are metres, such as [LurkGuard3D]"
              : "The base of the kinds whose lengths are pixels, such as [LurkGuard2D]");
  end(&s, "kind");
  for (uint32_t i = 0; lurk_get_stock_kind_name(i); i++)
    write_kind(&s, folder, lurk_get_stock_kind_name(i));
  lurk_destroy_world(s.world);
}

int main(int count, char **arguments) {
  require(count == 2, "takes one argument:", "the folder to write into");
  write_space(arguments[1], false);
  write_space(arguments[1], true);
  return EXIT_SUCCESS;
}
