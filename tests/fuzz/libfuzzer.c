// The driver for long runs. Most mutations are the target's own, and the rest are libFuzzer's.
#include "fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  if (size <= LONGEST_INPUT) target.run(bytes, size);
  return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
  static uint8_t room[LONGEST_INPUT];
  seed_dice(seed);
  if (roll(5) == 0 || size > sizeof room) return LLVMFuzzerMutate(bytes, size, capacity);
  buffer input = {memcpy(room, bytes, size), size};
  target.mutate(&input);
  if (input.size > capacity) return size;
  memcpy(bytes, room, input.size);
  return input.size;
}
