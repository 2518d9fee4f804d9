// The command line.
#ifndef LURK_CLI_OPTIONS_H
#define LURK_CLI_OPTIONS_H

#include <lurk/lurk.h>

typedef enum exit_status { DONE = 0, BAD_INPUT = 1, BAD_USAGE = 2 } exit_status;

enum {
  FLAG_JSON = 1,
  FLAG_POSES = 2,
  FLAG_SECONDS = 4,
  FLAG_PICTURE = 8,
  FLAG_HITS = 16,
  FLAG_STRICT = 32,
  FLAG_THREADS = 64,
  FLAG_SIMD = 128,
  FLAG_HELP = 256,
  FLAG_RADIUS = 512,
  FLAG_HEIGHT = 1024,
  FLAG_ACTOR = 2048,
  FLAG_POINTS = 4096,
  FLAG_INPUT = 8192,
  FLAG_SAVE = 16384,
  FLAG_RESUME = 32768,
  FLAG_FROM = 65536,
  FLAG_TO = 131072,
  FLAG_CELL = 262144,
  FLAG_WALLS = 1 << 20,
};

enum { MOST_OPERANDS = 3 };

typedef struct given_point {
  lurk_vec3 point;
  int count; // Of the numbers that were written: 2 or 3.
} given_point;

typedef struct options {
  const char *operands[MOST_OPERANDS]; // The file comes first.
  unsigned given;                      // FLAG_* flags.
  double seconds;
  uint32_t threads;
  lurk_simd simd;
  const char *picture;
  float radius, height;
  const char *actor;
  const char *input;
  const char *walls;
  const char *save, *resume;
  given_point from, to;
  float cell;
} options;

struct session;

typedef struct command {
  const char *name;
  const char *operands; // As shown in the help.
  int operand_count;
  unsigned flags; // Those that it takes.
  exit_status (*run)(struct session *s, const options *o);
  const char *summary, *details;
} command;

// Reads the words after the command's name. Explains, and returns false, if they are wrong.
bool read_options(const command *c, int count, char **words, options *o);

// Prints a line for each of these flags.
void print_flags(unsigned flags);

// The name that --simd takes for these kernels.
const char *simd_name(uint32_t simd);

#endif
