#include "fuzz.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t dice;

void give_up(const char *what, const char *file, int line) {
  fprintf(stderr, "%s:%d: not true: %s\n", file, line, what);
  abort();
}

bool is_verbose(void) { return getenv("LURK_VERBOSE") != NULL; }

void seed_dice(uint64_t seed) { dice = seed * 0x9E3779B97F4A7C15U; }

uint32_t roll(size_t sides) {
  dice = dice * 6364136223846793005U + 1442695040888963407U;
  return sides ? (uint32_t)((dice >> 32) % sides) : 0;
}

uint32_t load_u32(const uint8_t *at) {
  return (uint32_t)at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

void store_u32(uint8_t *at, uint32_t value) {
  for (int i = 0; i < 4; i++) at[i] = (uint8_t)(value >> 8 * i);
}

bool splice(buffer *input, size_t at, size_t old_size, const void *bytes, size_t size) {
  static uint8_t copy[LONGEST_INPUT];
  if (at + old_size > input->size || input->size - old_size + size > LONGEST_INPUT) return false;
  memcpy(copy, bytes, size);
  memmove(input->bytes + at + size, input->bytes + at + old_size, input->size - at - old_size);
  memcpy(input->bytes + at, copy, size);
  input->size = input->size - old_size + size;
  return true;
}

uint32_t awkward_integer(uint32_t old) {
  static const uint32_t edges[] = {
      0, 1, 255, 256, 65535, 1 << 24, INT32_MAX, 0x80000000U, UINT32_MAX - 1, UINT32_MAX};
  switch (roll(5)) {
  case 0: return old + 1;
  case 1: return old - 1;
  case 2: return old ^ 1U << roll(32);
  case 3: return roll(20);
  default: return ANY_OF(edges);
  }
}

double awkward_real(double old) {
  static const double edges[] = {0,   1,   0.5, 1e-45, 1e-30, 1e-9, 1e-4,    180,     360,     1e4,
                                 1e6, 1e9, 4e9, 1e15,  1e30,  NAN,  FLT_MAX, DBL_MAX, INFINITY};
  switch (roll(6)) {
  case 0: return -old;
  case 1: return old * pow(10, (int)roll(13) - 6);
  case 2: return old + ((int)roll(33) - 16) / 8.0;
  case 3: return ((int)roll(201) - 100) / 8.0;
  default: return ANY_OF(edges) * (roll(4) ? 1 : -1);
  }
}

void mutate_bytes(buffer *input) {
  size_t at = roll(input->size), length = 1 + roll(24), from = roll(input->size);
  uint8_t byte = (uint8_t)roll(256);
  switch (roll(6)) {
  case 0: splice(input, at, length, "", 0); break;
  case 1: splice(input, at, 0, &byte, 1); break;
  case 2:
    if (from + length <= input->size) splice(input, at, 0, input->bytes + from, length);
    break;
  case 3:
    if (at + 4 <= input->size)
      store_u32(input->bytes + at, awkward_integer(load_u32(input->bytes + at)));
    break;
  default: splice(input, at, 1, &byte, 1);
  }
}

static bool is_in_number(int c) { return isdigit(c) || c == '.' || c == '-'; }
static bool is_in_word(int c) { return isalnum(c) || c == '_'; }
static bool is_in_line(int c) { return c != '\n'; }

typedef struct span {
  size_t at, size;
} span;

// A run of such bytes, at or after a random place. It is empty if there is none.
static span any_run(const buffer *input, bool (*belongs)(int)) {
  size_t start = roll(input->size);
  while (start < input->size && !belongs(input->bytes[start])) start++;
  size_t end = start;
  while (start > 0 && belongs(input->bytes[start - 1])) start--;
  while (end < input->size && belongs(input->bytes[end])) end++;
  return (span){start, end - start};
}

static void change_number(buffer *input) {
  char text[40] = "";
  span old = any_run(input, is_in_number);
  memcpy(text, input->bytes + old.at, old.size < sizeof text ? old.size : sizeof text - 1);
  double value = strtod(text, NULL);
  if (roll(3))
    snprintf(text, sizeof text, "%.9g", awkward_real(value));
  else
    snprintf(text, sizeof text, "%u", awkward_integer(value >= 0 && value < 1e9 ? value : 0));
  splice(input, old.at, old.size, text, strlen(text));
}

void mutate_text(buffer *input, const char *const *words) {
  span line = any_run(input, is_in_line), word = any_run(input, is_in_word), other;
  size_t count = 0;
  while (words[count]) count++;
  const char *text = words[roll(count)];
  REQUIRE(text);
  line.size += line.at + line.size < input->size;
  switch (roll(8)) {
  case 0: splice(input, line.at, line.size, "", 0); break;
  case 1: splice(input, any_run(input, is_in_line).at, 0, input->bytes + line.at, line.size); break;
  case 2: splice(input, word.at, word.size, text, strlen(text)); break;
  case 3:
    other = any_run(input, is_in_word);
    splice(input, word.at, word.size, input->bytes + other.at, other.size);
    break;
  default: change_number(input);
  }
}
