// What a fuzz target defines, and what its two drivers give it. libfuzzer.c makes the long runs,
// and replay.c the short seeded one.
#ifndef LURK_TESTS_FUZZ_H
#define LURK_TESTS_FUZZ_H

#include <lurk/lurk.h>

#define LENGTH(array) ((uint32_t)(sizeof(array) / sizeof *(array)))

enum { LONGEST_INPUT = 1 << 16 };

typedef struct buffer {
  uint8_t *bytes; // Room for LONGEST_INPUT.
  size_t size;
} buffer;

typedef void seed_fn(const void *bytes, size_t size);

typedef struct fuzz_target {
  // Aborts on a fault. True if the library took the input, and false if it refused it.
  bool (*run)(const uint8_t *bytes, size_t size);
  void (*make_seeds)(seed_fn *keep);
  void (*mutate)(buffer *input); // One change that knows the format.
  uint32_t short_run;            // How many mutations CI tries.
} fuzz_target;

extern const fuzz_target target;

#define REQUIRE(condition) ((condition) ? (void)0 : give_up(#condition, __FILE__, __LINE__))
_Noreturn void give_up(const char *what, const char *file, int line);

// With $LURK_VERBOSE, targets print what they do and why an input is refused.
bool is_verbose(void);

// Mutations: mutate.c.

void seed_dice(uint64_t seed);
uint32_t roll(size_t sides); // From 0 to sides - 1, or 0 for no sides.
#define ANY_OF(array) ((array)[roll(LENGTH(array))])

// Replaces `old_size` bytes with a copy of `bytes`, which may be part of the input. False, and no
// change, if there is no room.
bool splice(buffer *input, size_t at, size_t old_size, const void *bytes, size_t size);

// These give a value near `old`, or one at some edge.
uint32_t awkward_integer(uint32_t old);
double awkward_real(double old);

void mutate_bytes(buffer *input);

// Changes a number, or repeats or drops a line, or puts in one of `words`, which ends with null.
void mutate_text(buffer *input, const char *const *words);

uint32_t load_u32(const uint8_t *at);
void store_u32(uint8_t *at, uint32_t value);

#endif
