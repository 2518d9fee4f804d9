// The lurk program. docs/cli.md is its manual.
#include "commands.h"
#include "pictures/picture.h"
#include "print.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

enum {
  COMMON_FLAGS = FLAG_WALLS | FLAG_THREADS | FLAG_SIMD,
  SAVE_FLAGS = FLAG_SAVE | FLAG_RESUME | FLAG_STRICT,
  BODY_FLAGS = FLAG_RADIUS | FLAG_HEIGHT | FLAG_ACTOR
};

static const command commands[] = {
    {"run", "FILE", 1,
     FLAG_JSON | FLAG_POSES | FLAG_SECONDS | FLAG_PICTURE | SAVE_FLAGS | COMMON_FLAGS, run_command,
     "Simulate a scene and tell what happened",
     "It runs for the scene's \"seconds\". With --json, the last line is the \"end\" event."},
    {"play", "FILE", 1,
     FLAG_ACTOR | FLAG_INPUT | FLAG_JSON | FLAG_POSES | FLAG_SECONDS | COMMON_FLAGS, play_command,
     "Walk about in a scene, in a window",
     "The window shows its keys, and loads the file again whenever it is saved. It prints what\n"
     "happens, as \"lurk run\" does."},
    {"sight", "FILE", 1, FLAG_HITS | COMMON_FLAGS, sight_command,
     "Say whether lines are clear or blocked",
     "It reads lines of \"x y x y\" (six numbers in 3D) from standard input, and answers each\n"
     "with a line whose first word is \"clear\" or \"blocked\"."},
    {"path", "FILE", 1,
     BODY_FLAGS | FLAG_POINTS | FLAG_JSON | FLAG_SECONDS | FLAG_PICTURE | COMMON_FLAGS,
     path_command, "Find the shortest ways between points",
     "It reads lines of \"x y x y\" (six numbers in 3D) from standard input, and answers each\n"
     "with \"complete LENGTH\", \"partial LENGTH\" or \"none\"."},
    {"bake", "FILE OUTPUT", 2, BODY_FLAGS | FLAG_PICTURE | COMMON_FLAGS, bake_command,
     "Save a navmesh, for a scene or a game to load", "OUTPUT ends in .navmesh."},
    {"why", "FILE OBSERVER TARGET", 3, FLAG_JSON | FLAG_SECONDS | FLAG_PICTURE | COMMON_FLAGS,
     why_command, "Explain why one actor does or does not see another",
     "It looks at the scene as loaded, or as it stands after --seconds."},
    {"exposure", "FILE", 1,
     BODY_FLAGS | FLAG_FROM | FLAG_TO | FLAG_CELL | FLAG_JSON | FLAG_SECONDS | FLAG_PICTURE |
         COMMON_FLAGS,
     exposure_command, "Map how soon a player would be detected at each spot",
     "It plays the scene without its player, over the longest patrol round or else over "
     "--seconds.\n"
     "With --from and --to it also finds the least exposed route."},
    {"check", "FILE", 1, FLAG_STRICT | COMMON_FLAGS, check_command,
     "Warn about a set-up that would fail in silence",
     "The warnings are its result, so they go to standard output."},
    {"info", "FILE", 1, COMMON_FLAGS, info_command, "Show what was loaded",
     "It lists the first 50 actors."},
    {"schema", "", 0, 0, schema_command, "Print the JSON Schema of scenes",
     "With it, an editor can complete and check a scene."},
};

static void print_overview(FILE *file) {
  fputs("Usage: lurk COMMAND FILE [OPTIONS]\n\n", file);
  for (const command *c = commands; c < commands + COUNT(commands); c++)
    fprintf(file, "  %s %-*s%s\n", c->name, 25 - (int)strlen(c->name), c->operands, c->summary);
  fputs("\nFILE is a scene (.json) or a level by itself (.tmx, .tmj, .map, .obj, .gltf, .glb).\n"
        "Exit status: 0 done, 1 bad input, 2 bad usage.\n"
        "\"lurk COMMAND --help\" tells more, and \"lurk --version\" gives the version.\n",
        file);
}

static const char *gap_after(const char *words) { return *words ? " " : ""; }

static void print_help(const command *c) {
  if (c)
    printf("Usage: lurk %s %s%s[OPTIONS]\n\n%s.\n%s\n", c->name, c->operands,
           gap_after(c->operands), c->summary, c->details);
  else
    print_overview(stdout);
  fputs("\nOptions:\n", stdout);
  print_flags(c ? c->flags | FLAG_HELP : ~0U);
}

static const command *find_command(const char *name) {
  for (const command *c = commands; c < commands + COUNT(commands); c++)
    if (strcmp(name, c->name) == 0) return c;
  complain("unknown command \"%s\"; \"lurk --help\" lists them", name);
  return NULL;
}

static exit_status load_and_run(const command *c, const options *o) {
  if (c->operand_count == 0) return c->run(NULL, o);
  session s;
  if ((o->picture && !can_draw()) || !open_session(&s, o)) return BAD_INPUT;
  exit_status status = c->run(&s, o);
  close_session(&s);
  return status;
}

static exit_status dispatch(int count, char **words) {
  const char *name = words[0];
  if (strcmp(name, "--version") == 0) {
    printf("lurk %s\n", lurk_version());
    return DONE;
  }
  if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
    const command *topic = count > 1 ? find_command(words[1]) : NULL;
    if (count > 1 && !topic) return BAD_USAGE;
    print_help(topic);
    return DONE;
  }
  const command *c = find_command(name);
  if (!c) return BAD_USAGE;
  options o;
  if (!read_options(c, count - 1, words + 1, &o)) {
    fprintf(stderr, "Usage: lurk %s %s%s[OPTIONS]; see \"lurk %s --help\"\n", name, c->operands,
            gap_after(c->operands), name);
    return BAD_USAGE;
  }
  if (!(o.given & FLAG_HELP)) return load_and_run(c, &o);
  print_help(c);
  return DONE;
}

int main(int argc, char **argv) {
  if (argc < 2) {
    print_overview(stderr);
    return BAD_USAGE;
  }
#ifdef SIGXFSZ
  signal(SIGXFSZ, SIG_IGN); // A write past the limit on file size then fails like any other.
#endif
  exit_status status = dispatch(argc - 1, argv + 1);
  if (fflush(stdout) == 0 && !ferror(stdout)) return (int)status;
  complain("cannot write to standard output: %s", strerror(errno));
  return BAD_INPUT;
}
