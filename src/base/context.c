#include "base/context.h"

#include "base/maths.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNED_FROM = 256, HEADER_ROOM = 16 };

// Sits just before each block, so that callers need not remember its size.
typedef struct header {
  void *start;
  size_t size;
} header;

void *lk_allocate(lk_context *context, size_t count, size_t size) {
  if (size != 0 && count > (SIZE_MAX / 2) / size) return NULL;
  size_t bytes = count * size;
  bool aligned = bytes >= ALIGNED_FROM;
  header head = {.size = bytes + HEADER_ROOM + (aligned ? LK_CACHE_LINE : 0)};
  lk_ledger *ledger = context->ledger;
  if (ledger) ledger->at_limit = ledger->held + head.size > ledger->limit;
  if (ledger && ledger->at_limit) return NULL;
  head.start = context->allocate ? context->allocate(context->user, head.size) : malloc(head.size);
  if (!head.start) return NULL;
  if (ledger) ledger->held += head.size;

  char *block = (char *)head.start + HEADER_ROOM;
  if (aligned) block += (LK_CACHE_LINE - (uintptr_t)block % LK_CACHE_LINE) % LK_CACHE_LINE;
  memcpy(block - sizeof head, &head, sizeof head);
  return block;
}

void *lk_allocate_zeroed(lk_context *context, size_t count, size_t size) {
  void *block = lk_allocate(context, count, size);
  if (block) memset(block, 0, count * size);
  return block;
}

void *lk_duplicate(lk_context *context, const void *source, size_t count, size_t size) {
  void *block = lk_allocate(context, count, size);
  if (block && count > 0) memcpy(block, source, count * size);
  return block;
}

void lk_release(lk_context *context, void *memory) {
  if (!memory) return;
  header head;
  memcpy(&head, (char *)memory - sizeof head, sizeof head);
  if (context->ledger) context->ledger->held -= head.size;
  if (context->release)
    context->release(context->user, head.start, head.size);
  else
    free(head.start);
}

bool lk_copy_name(lk_context *context, const char *name, char **copy) {
  *copy = NULL;
  if (!name || !*name) return true;
  *copy = lk_duplicate(context, name, strlen(name) + 1, 1);
  return *copy != NULL;
}

void lk_complain(lk_context *context, const char *format, ...) {
  // The arguments may quote the previous message.
  lurk_message message;
  va_list arguments;
  va_start(arguments, format);
  lk_format_list(message.text, format, arguments);
  va_end(arguments);
  context->error = message;
  if (context->log) context->log(context->user, message.text);
}

void lk_note_shortage(lk_context *context) {
  context->shortages++;
  if (context->ledger && context->ledger->at_limit)
    lk_complain(context, "out of memory: world.memory_limit is %" PRIu64 " bytes",
                context->ledger->limit);
  else
    lk_complain(context, "out of memory");
}

void lk_log(lk_context *context, const char *format, ...) {
  if (!context->log) return;
  char line[LURK_TEXT_SIZE];
  va_list arguments;
  va_start(arguments, format);
  lk_format_list(line, format, arguments);
  va_end(arguments);
  context->log(context->user, line);
}
