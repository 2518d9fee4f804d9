#include "options.h"

#include "print.h"
#include "words.h"

#include <lurk/scene.h>
#include <math.h>
#include <string.h>

static const lurk_field *world_field(size_t offset) {
  uint32_t i = 0;
  while (lurk_get_field(LURK_DEF_WORLD, i)->offset != offset) i++;
  return lurk_get_field(LURK_DEF_WORLD, i);
}

const char *simd_name(uint32_t simd) {
  const char *const *name = world_field(offsetof(lurk_world_def, simd))->names;
  for (; *name && simd > 0; simd--) name++;
  return *name;
}

static bool read_seconds(const char *text, options *o) {
  if (read_number(text, &o->seconds) && o->seconds >= 0 && o->seconds <= LURK_MAX_SCENE_SECONDS)
    return true;
  complain("--seconds takes a number from 0 to the limit of %.0f, such as 2.5, not \"%s\"%s",
           LURK_MAX_SCENE_SECONDS, text, advice_on_lookalikes(text));
  return false;
}

static bool read_threads(const char *text, options *o) {
  double count, most = world_field(offsetof(lurk_world_def, threads))->max;
  if (read_number(text, &count) && count >= 1 && count <= most && count == floor(count)) {
    o->threads = (uint32_t)count;
    return true;
  }
  complain("--threads takes a whole number from 1 to %.0f, not \"%s\"", most, text);
  return false;
}

static bool read_simd(const char *text, options *o) {
  for (uint32_t i = 0; simd_name(i); i++) {
    if (strcmp(text, simd_name(i)) != 0) continue;
    o->simd = (lurk_simd)i;
    if (o->simd == LURK_SIMD_BEST || lurk_has_simd(o->simd)) return true;
    complain("--simd %s: this build cannot run those kernels on this processor", text);
    return false;
  }
  complain("--simd takes scalar, sse2, avx2, neon or best, not \"%s\"", text);
  return false;
}

static bool read_picture(const char *text, options *o) {
  o->picture = text;
  if (has_extension(text, ".png") || has_extension(text, ".svg")) return true;
  complain("--picture takes a file name that ends in .png or .svg, not \"%s\"", text);
  return false;
}

static bool read_length(const char *name, const char *text, float *length) {
  double value;
  if (read_number(text, &value) && value >= 0 && value <= LURK_MAX_COORDINATE) {
    *length = (float)fabs(value);
    return true;
  }
  complain("%s takes a number from 0 to 1e9, such as 0.4, not \"%s\"%s", name, text,
           advice_on_lookalikes(text));
  return false;
}

static bool read_radius(const char *text, options *o) {
  return read_length("--radius", text, &o->radius);
}

static bool read_height(const char *text, options *o) {
  return read_length("--height", text, &o->height);
}

static bool read_cell(const char *text, options *o) {
  double size;
  o->cell = read_number(text, &size) && size > 0 && size <= LURK_MAX_COORDINATE ? (float)size : 0;
  if (o->cell == 0)
    complain("--cell takes a length above 0, such as 0.5, not \"%s\"%s", text,
             advice_on_lookalikes(text));
  return o->cell > 0;
}

static bool read_point(const char *name, const char *text, given_point *given) {
  float parts[3] = {0};
  const char *rest = text;
  for (int count = 1; count <= 3; count++) {
    char word[64];
    size_t length = strcspn(rest, ",");
    double value;
    snprintf(word, sizeof word, "%.*s", (int)length, rest);
    if (length >= sizeof word || !read_number(word, &value) || fabs(value) > LURK_MAX_COORDINATE)
      break;
    parts[count - 1] = (float)value;
    *given = (given_point){lurk_xyz(parts[0], parts[1], parts[2]), count};
    if (!rest[length] && count > 1) return true;
    rest += length + (rest[length] == ',');
  }
  complain("%s takes a point, such as 2.5,8 or in 3D 2.5,0,8, not \"%s\"%s", name, text,
           advice_on_lookalikes(text));
  return false;
}

static bool read_from(const char *text, options *o) { return read_point("--from", text, &o->from); }

static bool read_to(const char *text, options *o) { return read_point("--to", text, &o->to); }

static bool read_actor(const char *text, options *o) {
  o->actor = text;
  return true;
}

static bool read_walls(const char *text, options *o) {
  bool is_sound = *text && strncmp(text, "--", 2) != 0 && !o->walls;
  if (!is_sound)
    complain("--walls takes one list of layers, classes or properties, such as Trees,Rocks");
  o->walls = text;
  return is_sound;
}

static bool read_input_path(const char *text, options *o) {
  o->input = text;
  return true;
}

static bool read_save_path(const char *name, const char *text, const char **path) {
  *path = text;
  if (*text && strncmp(text, "--", 2) != 0 && strcmp(text, "-") != 0) return true;
  complain("%s takes a file name, not \"%s\"", name, text);
  return false;
}

static bool read_save(const char *text, options *o) {
  return read_save_path("--save", text, &o->save);
}

static bool read_resume(const char *text, options *o) {
  return read_save_path("--resume", text, &o->resume);
}

typedef struct flag {
  unsigned bit;
  const char *name, *value; // The value is "" for a flag that takes none.
  bool (*read)(const char *text, options *o);
  const char *help;
} flag;

static const flag all_flags[] = {
    {FLAG_RADIUS, "--radius", "R", read_radius,
     "The body's radius (default 0 in 2D, an actor's in 3D)"},
    {FLAG_HEIGHT, "--height", "H", read_height, "The body's height, in 3D (default an actor's)"},
    {FLAG_ACTOR, "--actor", "NAME", read_actor, "Take this actor as the body"},
    {FLAG_INPUT, "--input", "FILE", read_input_path,
     "Work the keys and mouse from a file, or from -"},
    {FLAG_FROM, "--from", "X,Y", read_from, "Where the least exposed route starts (X,Y,Z in 3D)"},
    {FLAG_TO, "--to", "X,Y", read_to, "Where it ends"},
    {FLAG_CELL, "--cell", "SIZE", read_cell, "The side of a cell of the map"},
    {FLAG_POINTS, "--points", "", NULL, "Add the points of each path"},
    {FLAG_JSON, "--json", "", NULL, "Print JSON Lines"},
    {FLAG_POSES, "--poses", "", NULL, "Add every actor's pose after each tick"},
    {FLAG_SECONDS, "--seconds", "S", read_seconds, "Stop at scene time S"},
    {FLAG_PICTURE, "--picture", "FILE", read_picture, "Draw the outcome as a .png or .svg file"},
    {FLAG_HITS, "--hits", "", NULL, "Say where each line is blocked, and by what"},
    {FLAG_SAVE, "--save", "FILE", read_save, "Save the scene's state at the end"},
    {FLAG_RESUME, "--resume", "FILE", read_resume, "Go on from a save"},
    {FLAG_STRICT, "--strict", "", NULL, "Exit with 1 on a warning of check, or of --resume"},
    {FLAG_WALLS, "--walls", "NAMES", read_walls,
     "The layers, classes or properties of a Tiled map's walls"},
    {FLAG_THREADS, "--threads", "N", read_threads, "Share the work among N threads (default 1)"},
    {FLAG_SIMD, "--simd", "NAME", read_simd, "Use the scalar, sse2, avx2 or neon kernels"},
    {FLAG_HELP, "--help", "", NULL, "Print this help"},
};

void print_flags(unsigned flags) {
  for (const flag *f = all_flags; f < all_flags + COUNT(all_flags); f++)
    if (flags & f->bit)
      printf("  %s %-*s%s\n", f->name, 16 - (int)strlen(f->name), f->value, f->help);
}

// Whether the word is `name` or `name=VALUE`.
static bool is_named(const char *word, const char *name) {
  size_t length = strcspn(word, "=");
  return length == strlen(name) && strncmp(word, name, length) == 0;
}

static const flag *find_flag(const command *c, const char *word) {
  for (const flag *f = all_flags; f < all_flags + COUNT(all_flags); f++) {
    if (!is_named(word, f->name) && !(f->bit == FLAG_HELP && is_named(word, "-h"))) continue;
    if ((c->flags | FLAG_HELP) & f->bit) return f;
    complain("\"lurk %s\" does not take %s", c->name, f->name);
    return NULL;
  }
  complain("unknown option \"%s\"", word);
  return NULL;
}

// Moves *at on to the flag's value, if that is a word of its own.
static bool read_flag(const command *c, int count, char **words, int *at, options *o) {
  const flag *f = find_flag(c, words[*at]);
  if (!f) return false;
  o->given |= f->bit;
  const char *equals = strchr(words[*at], '=');
  if (!f->read) {
    if (equals) complain("%s takes no value", f->name);
    return !equals;
  }
  if (equals) return f->read(equals + 1, o);
  if (++*at < count) return f->read(words[*at], o);
  complain("%s needs a value: %s %s", f->name, f->name, f->value);
  return false;
}

bool read_options(const command *c, int count, char **words, options *o) {
  *o = (options){.threads = 1, .simd = LURK_SIMD_BEST};
  int operands = 0;
  bool flags_ended = false;
  for (int i = 0; i < count && !(o->given & FLAG_HELP); i++) {
    if (!flags_ended && strcmp(words[i], "--") == 0) {
      flags_ended = true;
    } else if (!flags_ended && words[i][0] == '-') {
      if (!read_flag(c, count, words, &i, o)) return false;
    } else if (operands < c->operand_count) {
      o->operands[operands++] = words[i];
    } else {
      complain("unexpected \"%s\" after %s%s", words[i], *c->operands ? c->operands : c->name,
               advice_on_lookalikes(words[i]));
      return false;
    }
  }
  if (o->given & FLAG_HELP) return true;
  if ((o->given & FLAG_ACTOR) && (o->given & (FLAG_RADIUS | FLAG_HEIGHT))) {
    complain("--actor gives the body's size, so it cannot go with --radius or --height");
    return false;
  }
  if ((c->flags & FLAG_RESUME) && (o->given & FLAG_STRICT) && !o->resume) {
    complain("--strict only goes with --resume");
    return false;
  }
  if (!(o->given & FLAG_FROM) != !(o->given & FLAG_TO)) {
    complain("--from and --to go together");
    return false;
  }
  if (operands == c->operand_count) return true;
  complain("\"lurk %s\" needs %s", c->name, c->operands);
  return false;
}
