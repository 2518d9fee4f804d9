// Errors and memory.
#include "bake.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

// What the host's locale puts between digits, a comma or U+066B, becomes a point.
static void use_points(char *text) {
  for (; *text; text++) {
    if (!is_digit(*text)) continue;
    size_t length = strspn(text + 1, ",\xD9\xAB");
    const char *rest = text + 1 + length;
    if (length == 0 || !is_digit(*rest)) continue;
    text[1] = '.';
    memmove(text + 2, rest, strlen(rest) + 1);
  }
}

lurk_status lkr_fail(lkr_bake *bake, lurk_status status, const char *format, ...) {
  lurk_message message;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message.text, sizeof message.text, format, arguments);
  va_end(arguments);
  use_points(message.text);
  return lurk_set_error(bake->world, status, message.text);
}

lurk_status lkr_out_of_memory(lkr_bake *bake) {
  return lkr_fail(bake, LURK_ERROR_MEMORY, "out of memory");
}

lurk_status lkr_grow(lkr_bake *bake, void *pointer, uint32_t *capacity, uint64_t wanted,
                     size_t size) {
  if (wanted <= *capacity) return LURK_OK;
  uint64_t room = LKR_MAX(wanted, LKR_MIN(2 * (uint64_t)*capacity, UINT32_MAX));
  if (room > UINT32_MAX || room > SIZE_MAX / size) return lkr_out_of_memory(bake);
  size_t bytes = (size_t)room * size;
  void *old,
      *grown = bake->host.allocate ? bake->host.allocate(bake->host.context, bytes) : malloc(bytes);
  if (!grown) return lkr_out_of_memory(bake);
  memcpy(&old, pointer, sizeof old);
  if (old) memcpy(grown, old, *capacity * size);
  lkr_free(bake, old, *capacity * size);
  memcpy(pointer, &grown, sizeof grown);
  *capacity = (uint32_t)room;
  return LURK_OK;
}

void lkr_free(lkr_bake *bake, void *memory, size_t size) {
  if (!bake->host.release)
    free(memory);
  else if (memory)
    bake->host.release(bake->host.context, memory, size);
}
