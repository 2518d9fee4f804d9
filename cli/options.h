// The command line.
#ifndef LURK_CLI_OPTIONS_H
#define LURK_CLI_OPTIONS_H

#include <lurk/lurk.h>

typedef enum exit_status { DONE = 0, BAD_INPUT = 1, BAD_USAGE = 2 } exit_status;

enum {
  FLAG_JSON = 1 << 0,
  FLAG_POSES = 1 << 1,
  FLAG_SECONDS = 1 << 2,
  FLAG_PICTURE = 1 << 3,
  FLAG_HITS = 1 << 4,
  FLAG_STRICT = 1 << 5,
  FLAG_THREADS = 1 << 6,
  FLAG_SIMD = 1 << 7,
  FLAG_HELP = 1 << 8,
  FLAG_RADIUS = 1 << 9,
  FLAG_HEIGHT = 1 << 10,
  FLAG_ACTOR = 1 << 11,
  FLAG_POINTS = 1 << 12,
  FLAG_INPUT = 1 << 13,
  FLAG_SAVE = 1 << 14,
  FLAG_RESUME = 1 << 15,
  FLAG_FROM = 1 << 16,
  FLAG_TO = 1 << 17,
  FLAG_CELL = 1 << 18,
  FLAG_WALLS = 1 << 19,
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

// The name that --simd takes for these kernels. Null past the last.
const char *simd_name(uint32_t simd);

#endif
