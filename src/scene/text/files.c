#include "files.h"

#include <string.h>

bool lks_copy_text(lks_loader *loader, const char *path, size_t megabytes, lks_span given,
                   lks_text *text) {
  *text = (lks_text){.path = path};
  if (given.length > megabytes << 20)
    return LKS_FAIL_IN(loader, path, 0, "is larger than the limit of %zu MiB", megabytes);
  given = lks_skip_mark(given);
  if (lks_trim(given).length == 0) return LKS_FAIL_IN(loader, path, 0, "is empty");
  if (memchr(given.start, 0, given.length))
    return LKS_FAIL_IN(loader, path, 0, "holds a zero byte, so it is not UTF-8 text");
  text->memory = lks_allocate(loader, given.length, 1);
  if (!text->memory) return false;
  text->rest = (lks_span){memcpy(text->memory, given.start, given.length), given.length};
  return true;
}

bool lks_next_line(lks_text *text, lks_span *line) {
  lks_span *rest = &text->rest;
  if (rest->length == 0) return false;
  size_t length = 0;
  while (length < rest->length && rest->start[length] != '\n' && rest->start[length] != '\r')
    length++;
  *line = lks_take(rest, length);
  if (rest->length && rest->start[0] == '\r') lks_take(rest, 1);
  if (rest->length && rest->start[0] == '\n') lks_take(rest, 1);
  text->line++;
  return true;
}
