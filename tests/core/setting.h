// Numbers that the environment gives to a test. A bad one ends the program.
#ifndef LURK_TESTS_SETTING_H
#define LURK_TESTS_SETTING_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static inline uint64_t setting_between(const char *name, uint64_t least, uint64_t most,
                                       uint64_t otherwise) {
  const char *text = getenv(name);
  if (!text || !*text) return otherwise;
  char *end = NULL;
  uint64_t value = strtoull(text, &end, 10);
  if (*text >= '0' && *text <= '9' && !*end && value >= least && value <= most) return value;
  fprintf(stderr, "%s must be a whole number from %llu to %llu, not \"%s\"\n", name,
          (unsigned long long)least, (unsigned long long)most, text);
  exit(2);
}

static inline uint64_t setting(const char *name, uint64_t otherwise) {
  return setting_between(name, 0, UINT64_MAX, otherwise);
}

// $LURK_ROUNDS, or 1. It multiplies the number of generated cases, so with 0 none would be checked.
static inline uint32_t rounds(void) {
  return (uint32_t)setting_between("LURK_ROUNDS", 1, 100000, 1);
}

#endif
